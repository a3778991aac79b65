"""Taking in a payload's games, one at a time."""

from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from ..scoring.message import Refused
from ..scoring.sheets import Difference, differences, sheet_of
from ..scoring.versions import Version, merge
from . import combining, documents, evenings, players
from .books import Book
from .combining import Read
from .payload import Payload, Refusal
from .placing import Placing


class Change(NamedTuple):
    before: Sequence[Version]
    after: Sequence[Version]
    left: Sequence[Difference] = ()  # what an export has otherwise


class Outcome(NamedTuple):
    changes: dict[str, Change]  # by game
    refused: dict[str, Refusal]
    read: Read


def receive(book: Book, payload: Payload) -> Outcome:
    """An export is all or nothing. Of a phone's games, one that is refused leaves nothing behind,
    and holds up no other.
    """
    outcome = Outcome({}, dict(payload.unreadable), _reader(book, payload))
    with book.writing():
        placing = Placing(book, payload)
        for uid in payload.games:
            try:
                with book.database.attempt():
                    change = _change(book, payload, uid, outcome.read)
                    for version in (one for one in change.after if one not in change.before):
                        placing.add(version["evening"], uid in payload.had)
                    documents.write(book, change.after, change.before)
            except Refused as refused:
                if payload.is_an_export:
                    raise
                outcome.refused[uid] = Refusal(refused.problems[0].message)
            else:
                outcome.changes[uid] = change
        placing.join()
        for uid, name in payload.respelled.items():
            players.respell(book, uid, name)
    return outcome


def _change(book: Book, payload: Payload, uid: str, read: Read) -> Change:
    ours, theirs = documents.read(book, uid), payload.games[uid]
    if not ours:
        return Change(ours, merge(theirs))
    if not payload.is_an_export:
        return Change(ours, combining.from_a_phone(book, ours, theirs, read))
    evening = payload.evenings[theirs[0]["evening"]]
    sent = read(theirs[0])._replace(date=evening.date)
    left = min((differences(read(one), sent) for one in ours), key=len)
    asks = payload.source == "unsent export"
    if left and (after := combining.from_an_export(book, ours, theirs[0], read, asks)) != ours:
        return Change(ours, after)
    saved = evenings.find(book, evening.uid)
    if saved and saved.uid == evening.uid and saved.ended != evening.ended:
        left.append(Difference("ended"))
    return Change(ours, ours, left)


def _reader(book: Book, payload: Payload) -> Read:
    """Reads a version as this scorebook would show it, whatever ids it has."""
    player = cache(partial(players.shown_uid, book))

    @cache
    def date_of(uid: str) -> date | None:
        means = payload.matches.get(uid, uid)
        evening = evenings.find(book, means) or payload.evenings.get(means)
        return evening.date if evening else None

    return lambda version: sheet_of(version, player, date_of(version["evening"]))
