"""Evenings: which one is tonight, and the past ones with their games."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from . import clock, saved
from .books import Book, new_id, next_number
from .database import NotFound
from .saved import SavedGame

QUIET_HOURS = 6  # an evening ends this long after its last new round or game
PAGE = 10

_SELECT = "SELECT id, number, uid, date, played, ended FROM evenings e WHERE book_id = ?"
_HAS_GAMES = "AND EXISTS (SELECT 1 FROM games WHERE evening_id = e.id AND NOT removed)"
_NEWEST = "ORDER BY played DESC, number DESC"
_OPEN = "AND NOT ended AND played > ? AND played < ?"


@dataclass(frozen=True)
class Evening:
    number: int
    uid: str
    date: date  # at the table, when it began
    played: str
    ended: bool  # by a player
    every_game: Sequence[SavedGame]  # in the order last played, removed ones too

    @property
    def games(self) -> list[SavedGame]:
        return [game for game in self.every_game if not game.removed]

    @property
    def recent(self) -> bool:
        earliest, latest = _window()
        return earliest < self.played < latest

    @property
    def over(self) -> bool:
        return self.ended or not self.recent


def _window() -> tuple[str, str]:
    # Bounded above too, so that a time from a wrong clock cannot keep an evening open for years.
    return clock.now(-QUIET_HOURS), clock.now(QUIET_HOURS)


def tonight_id(db: sqlite3.Connection, book: Book) -> int | None:
    row = db.execute(f"{_SELECT} {_OPEN} {_NEWEST} LIMIT 1", [book.id, *_window()]).fetchone()
    return row[0] if row else None


def carry_on(db: sqlite3.Connection, book: Book, today: date) -> int:
    """Note that play goes on tonight, starting an evening if none is open. Returns its id."""
    if evening_id := tonight_id(db, book):
        db.execute("UPDATE evenings SET played = ? WHERE id = ?", [clock.now(), evening_id])
        return evening_id
    [(started,)] = db.execute(
        "INSERT INTO evenings (book_id, number, uid, date, played)"
        " VALUES (?, ?, ?, ?, ?) RETURNING id",
        [book.id, next_number(db, book, "evenings"), new_id(), today.isoformat(), clock.now()],
    )
    return int(started)


def get(book: Book, number: int) -> Evening:
    for evening in _select(book, "AND number = ?", number):
        return evening
    raise NotFound


def tonight(book: Book) -> Evening | None:
    return next(_select(book, f"{_OPEN} {_HAS_GAMES} {_NEWEST} LIMIT 1", *_window()), None)


def latest(book: Book) -> Evening | None:
    return tonight(book) or next(_select(book, f"{_HAS_GAMES} {_NEWEST} LIMIT 1"), None)


def page(book: Book, before: int | None) -> tuple[list[Evening], bool]:
    """The newest evenings, or those older than the given one; and whether more follow."""
    older, values = "", []
    if before is not None:
        older = (
            "AND (played, number) <"
            " (SELECT played, number FROM evenings WHERE book_id = ? AND number = ?)"
        )
        values = [book.id, before]
    found = list(_select(book, f"{older} {_HAS_GAMES} {_NEWEST} LIMIT {PAGE + 1}", *values))
    return found[:PAGE], len(found) > PAGE


def every(book: Book, year: int | None = None) -> Iterator[Evening]:
    """Oldest first, and built one at a time, since there may be thousands."""
    pattern = f"{year:04}-%" if year else "%"
    return _select(book, "AND date LIKE ? ORDER BY played, number", pattern)


def years(book: Book) -> list[int]:
    query = f"SELECT DISTINCT substr(date, 1, 4) FROM ({_SELECT} {_HAS_GAMES}) ORDER BY 1 DESC"
    with book.database.reading() as db:
        return [int(year) for (year,) in db.execute(query, [book.id])]


def set_ended(book: Book, number: int, ended: bool) -> None:
    """End an evening, or take that back unless the next one has begun."""
    with book.writing() as db:
        if ended or not tonight_id(db, book):
            db.execute(
                "UPDATE evenings SET ended = ? WHERE book_id = ? AND number = ?",
                [ended, book.id, number],
            )


def _select(book: Book, rest: str, *values: object) -> Iterator[Evening]:
    with book.database.reading() as db:
        rows = db.execute(f"{_SELECT} {rest}", [book.id, *values]).fetchall()
        game_rows = saved.fetch_evenings(db, book, [row[0] for row in rows])
    by_evening: defaultdict[int, list[Sequence[Any]]] = defaultdict(list)
    for game_row in game_rows:
        by_evening[game_row[3]].append(game_row)
    for _, number, uid, day, played, ended in rows:
        games = sorted(map(saved.build, by_evening[number]), key=lambda g: (g.played, g.number))
        yield Evening(number, uid, date.fromisoformat(day), played, bool(ended), games)
