"""A game as the database holds it, with every version of every round."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from .books import Book
from .database import NotFound


class Revision(NamedTuple):
    token: str  # the one-time id of the form that sent it
    entry: Entry | None  # None is a removal


@dataclass(frozen=True, kw_only=True)
class SavedGame(Game):
    """A round keeps its *slot* for good; its number, as shown, closes up after a removal."""

    id: int
    number: int
    uid: str
    evening: int
    played: str
    removed: bool
    token: str
    history: Mapping[int, Sequence[Revision]]  # by slot, oldest first

    @property
    def slots(self) -> list[int]:
        """The slot of each of `entries`."""
        return [slot for slot, revisions in self.history.items() if revisions[-1].entry]

    @property
    def next_slot(self) -> int:
        return max(self.history, default=0) + 1

    @property
    def open(self) -> bool:
        return super().open and not self.removed

    def entry_in(self, slot: int) -> Entry | None:
        return self.history[slot][-1].entry if slot in self.history else None

    def revision(self, slot: int) -> int:
        return len(self.history.get(slot, ()))

    def round_number(self, slot: int) -> int:
        return sum(other < slot for other in self.slots) + 1

    def slot_for(self, asked: int | None) -> int:
        """Where a new round's form now points: at the first round saved since it was made."""
        return next((slot for slot in self.slots if asked and slot >= asked), self.next_slot)

    def slot_that_had(self, token: str, entry: Entry | None) -> int | None:
        """Where this very form went, if it has been saved before."""
        had = (slot for slot, past in self.history.items() if token and (token, entry) in past)
        return next(had, None)

    def before_correction(self, slot: int) -> int | None:
        """The revision that undoing a round's correction leads to, stepping over undone ones."""
        past, standing = self.history[slot], list[int]()
        for index, revision in enumerate(past):
            if len(standing) > 1 and past[standing[-2]].entry == revision.entry:
                standing.pop()
            else:
                standing.append(index)
        return standing[-2] + 1 if len(standing) > 1 and past[standing[-2]].entry else None

    @property
    def removed_rounds(self) -> dict[int, Entry]:
        gone = {slot: past[-2].entry for slot, past in self.history.items() if not past[-1].entry}
        return {slot: entry for slot, entry in gone.items() if entry}


_SELECT = """
    SELECT g.id, g.number, g.uid, e.number, g.played, g.removed, g.token,
        g.abandoned, g.sides, g.dealer, g.rules,
        (SELECT json_group_array(json_array(seat, name))
            FROM seats JOIN players ON players.id = player_id WHERE game_id = g.id),
        (SELECT json_group_array(json_array(slot, revision, token, json(data)))
            FROM entries WHERE game_id = g.id)
    FROM games g JOIN evenings e ON e.id = g.evening_id
"""


def fetch(db: sqlite3.Connection, book: Book, rest: str, *values: object) -> list[Sequence[Any]]:
    """Raw rows, for `build` to turn into games once the lock is free."""
    return db.execute(f"{_SELECT} WHERE g.book_id = ? {rest}", [book.id, *values]).fetchall()


def fetch_evenings(db: sqlite3.Connection, book: Book, ids: Sequence[int]) -> list[Sequence[Any]]:
    # The plus keeps SQLite from choosing to walk all of the scorebook's games.
    where = "WHERE +g.book_id = ? AND g.evening_id IN (SELECT value FROM json_each(?))"
    return db.execute(f"{_SELECT} {where}", [book.id, compact(ids)]).fetchall()


def build(row: Sequence[Any]) -> SavedGame:
    game_id, number, uid, evening, played, removed, token, *rest = row
    abandoned, sides, dealer, rules, seats, entries = rest
    history: dict[int, list[Revision]] = {}
    for slot, _, sender, data in sorted(json.loads(entries)):
        entry = None if data is None else Entry.from_json(data)
        history.setdefault(slot, []).append(Revision(sender, entry))
    return SavedGame(
        Setup(tuple(name for _, name in sorted(json.loads(seats))), sides, dealer, _rules(rules)),
        tuple([entry for past in history.values() if (entry := past[-1].entry)]),
        bool(abandoned),
        id=game_id,
        number=number,
        uid=uid,
        evening=evening,
        played=played,
        removed=bool(removed),
        token=token,
        history=history,
    )


def load(db: sqlite3.Connection, book: Book, number: int) -> SavedGame:
    """One game, inside the transaction that is about to change it."""
    for row in fetch(db, book, "AND g.number = ?", number):
        return build(row)
    raise NotFound


def select(book: Book, rest: str, *values: object) -> list[SavedGame]:
    with book.database.reading() as db:
        rows = fetch(db, book, rest, *values)
    return [build(row) for row in rows]


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


@lru_cache(maxsize=256)
def _rules(text: str) -> RuleSet:
    return RuleSet.from_json(json.loads(text))
