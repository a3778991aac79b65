"""A game as the database holds it, with every version of every round."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.names import numbered_apart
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
    evening: int
    evening_uid: str
    date: date  # its evening's
    played: str
    removed: bool
    token: str
    player_uids: Sequence[str]
    history: Mapping[int, Sequence[Revision]]  # by slot in playing order; oldest first
    round_uids: Mapping[int, str]  # by slot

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

    @property
    def mending(self) -> bool:
        """Its next round would replace a removed one: the last, or one that it was won with."""
        pasts = list(self.history.values())
        while pasts and pasts[-1][-1].entry:
            pasts.pop()
        kept = (next((e for _, e in reversed(past) if e), None) for past in pasts)
        as_it_was = replace(self, entries=tuple(filter(None, kept)))
        return 0 < len(pasts) == len(self.history) or bool(as_it_was.winners)

    def entry_in(self, slot: int) -> Entry | None:
        return self.history[slot][-1].entry if slot in self.history else None

    def revision(self, slot: int) -> int:
        return len(self.history.get(slot, ()))

    def round_number(self, slot: int) -> int:
        earlier = takewhile(lambda other: other != slot, self.history)
        return sum(bool(self.entry_in(other)) for other in earlier) + 1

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


class GameRow(NamedTuple):
    """The columns of `games`, and then those that `_JOINED` adds."""

    id: int
    number: int
    uid: str
    played: str
    removed: int
    token: str
    abandoned: int
    called: int | None
    continues: str
    sides: int
    dealer: int
    rules: str
    start: str
    usual_target: int
    evening: int
    evening_uid: str
    date: str
    seats: list[Any]
    entries: list[Any]


_JOINED = {
    "evening": "e.number",
    "evening_uid": "e.uid",
    "date": "e.date",
    "seats": """json((SELECT json_group_array(json_array(seat, p.name, p.uid, own.name, own.uid))
        FROM seats JOIN players own ON own.id = player_id JOIN players p ON p.id = own.shown_as
        WHERE game_id = g.id))""",
    "entries": """json((SELECT json_group_array(json_array(
            revision, coalesce(place, slot), slot, uid, token, json(data), json(typed)))
        FROM entries WHERE game_id = g.id))""",
}
_COLUMNS = ", ".join(_JOINED.get(name, f"g.{name}") for name in GameRow._fields)
_GAMES = "games g JOIN evenings e ON e.id = g.evening_id"


def fetch(db: sqlite3.Connection, book: Book, rest: str, *values: object) -> list[GameRow]:
    """For `build` to turn into games once the lock is free. In no given order."""
    source = f"{_GAMES} WHERE g.id IN (SELECT id FROM games g WHERE g.book_id = ? {rest})"
    return list(map(GameRow._make, all_at_once(db, _COLUMNS, source, [book.id, *values])))


def fetch_evenings(db: sqlite3.Connection, ids: Sequence[int]) -> list[GameRow]:
    source = f"{_GAMES} WHERE g.evening_id IN (SELECT value FROM json_each(?))"
    return list(map(GameRow._make, all_at_once(db, _COLUMNS, source, [compact(ids)])))


def build(row: GameRow) -> SavedGame:
    history: dict[int, list[Revision]] = {}
    round_uids: dict[int, str] = {}
    for _, _, slot, round_uid, sender, data, typed in sorted(row.entries):
        entry = None if data is None else Entry.from_json(data, typed)
        history.setdefault(slot, []).append(Revision(sender, entry))
        round_uids.setdefault(slot, round_uid or f"slot-{slot}")  # saved before rounds had ids
    _, names, player_uids, own_names, own_uids = zip(*sorted(row.seats), strict=True)
    if len(set(player_uids)) < len(names):  # two of a removed game's players have been merged
        names, player_uids = numbered_apart(own_names), own_uids
    start = tuple(json.loads(row.start))
    return SavedGame(
        setup=Setup(names, row.sides, row.dealer, _rules(row.rules), start, row.usual_target),
        entries=tuple([entry for past in history.values() if (entry := past[-1].entry)]),
        abandoned=bool(row.abandoned),
        called=row.called,
        continues=row.continues,
        id=row.id,
        number=row.number,
        uid=row.uid,
        evening=row.evening,
        evening_uid=row.evening_uid,
        date=date.fromisoformat(row.date),
        played=row.played,
        removed=bool(row.removed),
        token=row.token,
        player_uids=player_uids,
        history=history,
        round_uids=round_uids,
    )


def setup_columns(setup: Setup) -> dict[str, object]:
    """All of a setup but its players, as the games table holds it."""
    return {
        "sides": setup.sides,
        "dealer": setup.dealer,
        "rules": compact(setup.rules.to_json()),
        "start": compact(setup.start),
        "usual_target": setup.usual_target,
    }


def entry_columns(entry: Entry | None) -> tuple[str | None, str | None]:
    """The entries table's `data` and `typed`."""
    if not entry:
        return None, None
    return compact(entry.to_json()), None if entry.typed is None else compact(entry.typed)


def update(db: sqlite3.Connection, game: SavedGame, **columns: object) -> None:
    changes = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE games SET {changes} WHERE id = ?", [*columns.values(), game.id])


def load(db: sqlite3.Connection, book: Book, number: int) -> SavedGame:
    """One game, inside the transaction that is about to change it."""
    for row in fetch(db, book, "AND g.number = ?", number):
        return build(row)
    raise NotFound


def select(book: Book, rest: str, *values: object) -> list[SavedGame]:
    """The game played last comes first."""
    with book.database.reading() as db:
        rows = fetch(db, book, rest, *values)
    return sorted(map(build, rows), key=lambda game: (game.played, game.number), reverse=True)


def all_at_once(
    db: sqlite3.Connection, columns: str, source: str, values: Sequence[object]
) -> list[Any]:
    """Many rows in one step. Fetched one by one, each waits its turn behind any busy thread."""
    [(rows,)] = db.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", values)
    return list(json.loads(rows))


def unpacked(count: int) -> str:
    """For a query over `json_each` of many rows: the first so many items of each."""
    return ", ".join(f"value ->> {index}" for index in range(count))


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


@lru_cache(maxsize=256)
def _rules(text: str) -> RuleSet:
    return RuleSet.from_json(json.loads(text))
