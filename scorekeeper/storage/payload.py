"""What comes in, whether by sync, by Put back or in a file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.message import Message
from ..scoring.setup import Setup
from ..scoring.versions import Version
from .people import Person


class Refusal(NamedTuple):
    message: Message
    setup: Setup | None = None  # has the names and the words for the message
    place: tuple[Message, ...] = ()  # such as "round 3"


@dataclass(frozen=True)
class Payload:
    """Versions from elsewhere, and what only their phone or file knows about them."""

    games: Mapping[str, Sequence[Version]]  # by id
    evenings: Mapping[str, EveningCopy]
    knew: Mapping[str, Sequence[str]] = field(default_factory=dict)  # see `evenings.receive`
    matches: Mapping[str, str] = field(default_factory=dict)  # evenings' ids that mean another
    respelled: Mapping[str, str] = field(default_factory=dict)  # players' names, by id
    unreadable: Mapping[str, Refusal] = field(default_factory=dict)  # why, by the game's id
    players: Sequence[Person] = ()
    had: Collection[str] = ()  # the games that a backup's own scorebook is known to have had
    source: Literal["sync", "backup", "export", "unsent export"] = "sync"  # Put back is a backup

    @property
    def is_an_export(self) -> bool:
        return self.source in ("export", "unsent export")
