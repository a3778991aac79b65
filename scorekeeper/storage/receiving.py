"""Taking in games and their evenings, whether they come by sync, by Put back or in a file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from typing import Literal, NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.setup import Setup
from ..scoring.sheets import Difference, differences, sheet_of
from ..scoring.versions import Version, merge
from . import aliases, combining, documents, evenings, players
from .books import Book
from .combining import Read
from .people import Person


class Refusal(NamedTuple):
    message: Message
    setup: Setup | None = None  # has the names and the words for the message
    place: tuple[Message, ...] = ()  # such as "round 3"


@dataclass(frozen=True)
class Parcel:
    """Versions from elsewhere, and what only their phone or file knows about them."""

    games: Mapping[str, Sequence[Version]]  # by id
    evenings: Mapping[str, EveningCopy]
    knew: Mapping[str, Sequence[str]] = field(default_factory=dict)  # see `evenings.receive`
    matches: Mapping[str, str] = field(default_factory=dict)  # evenings' ids that mean another
    respelled: Mapping[str, str] = field(default_factory=dict)  # players' names, by id
    unreadable: Mapping[str, Refusal] = field(default_factory=dict)  # why, by the game's id
    players: Sequence[Person] = ()
    source: Literal["sync", "backup", "export", "unsent export"] = "sync"  # Put back is a backup

    @property
    def is_an_export(self) -> bool:
        return self.source in ("export", "unsent export")


class Change(NamedTuple):
    before: Sequence[Version]
    after: Sequence[Version]
    left: Sequence[Difference] = ()  # what an export has otherwise


class Outcome(NamedTuple):
    changes: dict[str, Change]  # by game
    refused: dict[str, Refusal]
    read: Read


def receive(book: Book, parcel: Parcel) -> Outcome:
    """An export is all or nothing. Of a phone's games, one that is refused leaves nothing behind,
    and holds up no other.
    """
    outcome = Outcome({}, dict(parcel.unreadable), _reader(book, parcel))
    with book.writing():
        # A new evening is only added along with a game.
        known = {
            uid: was for uid, one in parcel.evenings.items() if (was := evenings.update(book, one))
        }
        for uid in parcel.games:
            try:
                with book.database.attempt():
                    change = _change(book, parcel, uid, outcome.read)
                    for evening in {
                        one["evening"] for one in change.after if one not in change.before
                    }:
                        if evening not in known:
                            _add_evening(book, parcel, evening)
                    documents.write(book, change.after, change.before)
            except Refused as refused:
                if parcel.is_an_export:
                    raise
                outcome.refused[uid] = Refusal(refused.problems[0].message)
            else:
                outcome.changes[uid] = change
        if not parcel.is_an_export:
            _join_evenings(book, parcel, known)
        for uid, name in parcel.respelled.items():
            players.respell(book, uid, name)
    return outcome


def _change(book: Book, parcel: Parcel, uid: str, read: Read) -> Change:
    ours, theirs = documents.read(book, uid), parcel.games[uid]
    if not ours:
        return Change(ours, merge(theirs))
    if not parcel.is_an_export:
        return Change(ours, combining.from_a_phone(book, ours, theirs, read))
    evening = parcel.evenings[theirs[0]["evening"]]
    sent = read(theirs[0])._replace(date=evening.date)
    left = min((differences(read(one), sent) for one in ours), key=len)
    asks = parcel.source == "unsent export"
    if left and (after := combining.from_an_export(book, ours, theirs[0], read, asks)) != ours:
        return Change(ours, after)
    saved = evenings.find(book, evening.uid)
    if saved and saved.uid == evening.uid and saved.ended != evening.ended:
        left.append(Difference("ended"))
    return Change(ours, ours, left)


def _reader(book: Book, parcel: Parcel) -> Read:
    """Reads a version as this scorebook would show it, whatever ids it has."""
    player = cache(partial(players.shown_uid, book))

    @cache
    def date_of(uid: str) -> date | None:
        means = parcel.matches.get(uid, uid)
        evening = evenings.find(book, means) or parcel.evenings.get(means)
        return evening.date if evening else None

    return lambda version: sheet_of(version, player, date_of(version["evening"]))


def _add_evening(book: Book, parcel: Parcel, uid: str) -> None:
    if evenings.find(book, uid):
        return
    means = parcel.matches.get(uid, uid)
    if means not in parcel.evenings:
        raise refusal(say("“%(key)s” is missing.", key="evening"))
    if parcel.source == "export":  # it is known by its id alone
        evenings.write(book, parcel.evenings[means])
    else:
        evenings.receive(book, parcel.evenings[means], parcel.knew.get(means, ()))
    if means != uid:
        aliases.add(book, "evening", uid, aliases.resolve(book, "evening", means))


def _join_evenings(book: Book, parcel: Parcel, known: Mapping[str, EveningCopy]) -> None:
    """Only once all have their dates, since two may have changed places."""
    apart: Collection[str] = ()
    if parcel.source == "backup":  # it says which of its evenings are one
        apart = parcel.evenings.keys() - parcel.matches.keys()
        for uid, means in parcel.matches.items():
            evening, host = evenings.find(book, uid), evenings.find(book, means)
            if evening and host and host.uid != uid == evening.uid:
                evenings.join(book, evening, host)
    new_dates = {one.date for uid, one in parcel.evenings.items() if uid not in known}
    for uid, was in known.items():
        sent = parcel.evenings[uid]
        is_redated = sent.date_edits > was.date_edits and sent.date != was.date
        if is_redated or was.date in new_dates:
            evenings.join_to_its_date(book, uid, apart)
