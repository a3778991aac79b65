"""Taking in what a phone holds, whether it comes by sync or as a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.round import REMOVED
from ..scoring.setup import Setup
from ..scoring.versions import Version, merge, parts_of
from . import aliases, documents, evenings, players
from .books import Book


class Refusal(NamedTuple):
    message: Message
    setup: Setup | None = None  # has the names and the words for the message
    place: tuple[Message, ...] = ()  # such as "round 3"


@dataclass(frozen=True)
class Parcel:
    """A phone's versions, and what only that phone knows about them."""

    games: Mapping[str, Sequence[Version]]  # by id
    evenings: Mapping[str, EveningCopy]
    knew: Mapping[str, Sequence[str]]  # see `evenings.receive`
    matches: Mapping[str, str]  # evenings' ids that the phone takes to mean another
    respelled: Mapping[str, str]  # players' names, by id
    unreadable: Mapping[str, Refusal]  # why, by the game's id


@dataclass
class Outcome:
    refused: dict[str, Refusal]  # by game
    counts: Counter[str] = field(default_factory=Counter)  # as an import reports them


def receive(book: Book, parcel: Parcel) -> Outcome:
    """A game that is refused leaves nothing behind, and holds up no other."""
    outcome = Outcome(dict(parcel.unreadable))
    with book.writing():
        # A new evening is only added along with a game.
        known = {uid for uid, sent in parcel.evenings.items() if evenings.update(book, sent)}
        for uid, sent in parcel.games.items():
            try:
                with book.database.attempt():
                    for evening in {version["evening"] for version in sent} - known:
                        _add_evening(book, parcel, evening)
                    before = documents.read(book, uid)
                    after = merge([_guarded(one, sent) for one in before], sent)
                    documents.write(book, after, before)
            except Refused as refused:
                outcome.refused[uid] = Refusal(refused.problems[0].message)
            else:
                outcome.counts.update(_summary(before, after))
        for uid in known:  # one that was given a new date may now have another to join
            evenings.join_to_its_date(book, uid, parcel.evenings.keys() - known)
        for uid, name in parcel.respelled.items():
            players.respell(book, uid, name)
    return outcome


def _add_evening(book: Book, parcel: Parcel, uid: str) -> None:
    if evenings.find(book, uid):
        return
    means = parcel.matches.get(uid, uid)
    if means not in parcel.evenings:
        raise refusal(say("“%(key)s” is missing.", key="evening"))
    known_as = evenings.receive(book, parcel.evenings[means], parcel.knew[means])
    if means != uid:
        aliases.add(book, "evening", uid, known_as)


def _guarded(saved: Version, sent: Sequence[Version]) -> Version:
    """A game from an export has no edits, so any version would replace it. Only one that has had
    all its rounds and its ending may. Otherwise it gets an edit of its own, and players are asked.
    """
    if saved["edits"] or any(not one["edits"] or _has_had(one, saved) for one in sent):
        return saved
    return saved | {"edits": ["imported"]}


def _has_had(version: Version, imported: Version) -> bool:
    ids = {one["id"] for part in parts_of(version) for one in part["rounds"]}
    histories = (
        [revision["entry"] for revision in one["revisions"] if revision != REMOVED]
        for part in parts_of(version)
        for one in part["rounds"]
    )
    rounds = _standing(imported)
    if (rounds or not ids) and all(
        one["id"] in ids for one in rounds
    ):  # the phone has edited this very game
        return True
    in_order = all(any(one["revisions"][-1]["entry"] in had for had in histories) for one in rounds)
    endings = ("abandoned", "called", "removed")
    is_open = not imported["abandoned"] and imported["called"] is None and not imported["removed"]
    return in_order and (is_open or all(version[name] == imported[name] for name in endings))


def _standing(version: Version) -> list[Version]:
    rounds = (one for part in parts_of(version) for one in part["rounds"])
    return [one for one in rounds if one["revisions"][-1] != REMOVED]


def _summary(before: Sequence[Version], after: Sequence[Version]) -> dict[str, int]:
    had = len(_standing(before[0])) if before else 0
    counts = {"rounds": max(0, len(_standing(after[0])) - had)}
    if len(after) > max(1, len(before)):
        return counts | {"unsettled": 1}
    return counts | ({"same" if after == before else "completed": 1} if before else {})
