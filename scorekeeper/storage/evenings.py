"""Evenings: which one is tonight, and the past ones with their games."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from . import clock, game_rows
from .books import Book, new_id, next_number
from .clock import Moment
from .database import NotFound
from .game_rows import SavedGame

QUIET = 6 * clock.HOUR  # an evening ends this long after its last new round or game
PAGE = 10
BATCH = 25  # evenings read in one turn at the database

_COLUMNS = "id, number, uid, date, played, ended"
_SELECT = f"SELECT {_COLUMNS} FROM evenings e WHERE book_id = ?"
_HAS_GAMES = "AND EXISTS (SELECT 1 FROM games WHERE evening_id = e.id AND NOT removed)"
_NEWEST = "ORDER BY played DESC, number DESC"
_BY_DATE = "ORDER BY date DESC, played DESC, number DESC"
_OPEN = "AND NOT ended AND played > ? AND played < ?"


@dataclass(frozen=True)
class Evening:
    number: int
    uid: str
    date: date  # at the table, when it began
    played: str
    ended: bool  # by a player
    over: bool  # ended, or quiet for too long
    every_game: Sequence[SavedGame]  # in the order last played, removed ones too

    @property
    def games(self) -> list[SavedGame]:
        return [game for game in self.every_game if not game.removed]

    def place_of(self, game: SavedGame) -> int:
        """A game's number as players see it, counted within the evening."""
        return sum(other.number < game.number for other in self.games) + 1


def _window(book: Book) -> tuple[str, str]:
    # Bounded above too, so that a time from a wrong clock cannot keep an evening open for years.
    now = book.database.clock()
    return clock.stamp(now - QUIET), clock.stamp(now + QUIET)


def tonight_id(db: sqlite3.Connection, book: Book) -> int | None:
    row = db.execute(f"{_SELECT} {_OPEN} {_NEWEST} LIMIT 1", [book.id, *_window(book)]).fetchone()
    return row[0] if row else None


def carry_on(db: sqlite3.Connection, book: Book, moment: Moment) -> int:
    """Note play at that moment, starting an evening if it falls in none. Returns its id."""
    if evening_id := _evening_at(db, book, moment):
        query = "UPDATE evenings SET played = max(played, ?) WHERE id = ?"
        db.execute(query, [moment.time(), evening_id])
        return evening_id
    taken = db.execute(f"{_SELECT} AND uid = ?", [book.id, moment.evening]).fetchone()
    uid = moment.evening if moment.evening and not taken else new_id()
    return book.database.insert(
        "evenings",
        book_id=book.id,
        number=next_number(db, book, "evenings"),
        uid=uid,
        date=moment.date.isoformat(),
        played=moment.time(),
    )


def _evening_at(db: sqlite3.Connection, book: Book, moment: Moment) -> int | None:
    """By the time, unless the table's date shows that this computer's clock is or was wrong."""
    near = f"""{_SELECT} AND played > ? AND (played < ? OR EXISTS
        (SELECT 1 FROM games g WHERE evening_id = e.id AND +g.played < ?)) ORDER BY played"""
    last = f"{_SELECT} ORDER BY number DESC LIMIT 1"
    window = moment.time(-QUIET), moment.time(QUIET), moment.time(QUIET)
    found = []
    for evening_id, _, uid, day, played, ended in db.execute(near, [book.id, *window]).fetchall():
        if uid == moment.evening:
            return int(evening_id)
        # One that has been ended still takes what was played during it.
        during = not ended or (moment.late and played > moment.time())
        if during and not (moment.evening and abs(moment.date - date.fromisoformat(day)).days > 1):
            found.append(evening_id)
    for evening_id, _, uid, day, played, ended in db.execute(last, [book.id]).fetchall():
        began = date.fromisoformat(day)
        stamped_early = (began - date.fromisoformat(played[:10])).days > 1
        days_on = (0, 1) if uid == moment.evening else (0,)  # its own phones play past midnight
        if stamped_early and not ended and (moment.date - began).days in days_on:
            found.append(evening_id)
    return found[0] if found else None


def uid_near(book: Book, day: date, played: str) -> str | None:
    """The id of an evening of that date that was played within six hours of that time."""
    window = (clock.stamp(clock.seconds(played) + hours) for hours in (-QUIET, QUIET))
    query = f"{_SELECT} AND played > ? AND played < ? AND date = ?"
    return next((row["uid"] for row in book.database.rows(query, book.id, *window, str(day))), None)


def get(book: Book, number: int) -> Evening:
    for evening in _select(book, "AND number = ?", number):
        return evening
    raise NotFound


def holding(book: Book, uids: Sequence[str]) -> list[Evening]:
    """Tonight, and the evenings that have one of these ids or a game that has. Oldest first."""
    listed = "book_id = ?1 AND uid IN (SELECT value FROM json_each(?2))"
    ids = (
        f"SELECT evening_id FROM games WHERE {listed} UNION SELECT id FROM evenings WHERE {listed}"
    )
    rest = f"AND number IN (SELECT number FROM evenings WHERE id IN ({ids} UNION SELECT ?3))"
    with book.database.reading() as db:
        playing = tonight_id(db, book)
    found = _select(book, rest, game_rows.compact(uids), playing)
    return sorted(found, key=lambda evening: (evening.played, evening.number))


def tonight(book: Book) -> Evening | None:
    return next(_select(book, f"{_OPEN} {_HAS_GAMES} {_NEWEST} LIMIT 1", *_window(book)), None)


def latest(book: Book) -> Evening | None:
    return tonight(book) or next(_select(book, f"{_HAS_GAMES} {_NEWEST} LIMIT 1"), None)


def page(book: Book, before: int | None) -> tuple[list[Evening], bool]:
    """The newest evenings, or those older than the given one; and whether more follow."""
    older, values = "", []
    if before is not None:
        older = (
            "AND (date, played, number) <"
            " (SELECT date, played, number FROM evenings WHERE book_id = ? AND number = ?)"
        )
        values = [book.id, before]
    found = list(_select(book, f"{older} {_HAS_GAMES} {_BY_DATE} LIMIT {PAGE + 1}", *values))
    return found[:PAGE], len(found) > PAGE


def every(book: Book, year: int | None = None) -> Iterator[Evening]:
    """Oldest first, and built one at a time, since there may be thousands."""
    pattern = f"{year:04}-%" if year else "%"
    return _select(book, "AND date LIKE ? ORDER BY date, played, number", pattern)


def years(book: Book) -> list[int]:
    query = f"SELECT DISTINCT substr(date, 1, 4) FROM ({_SELECT} {_HAS_GAMES}) ORDER BY 1 DESC"
    with book.database.reading() as db:
        return [int(year) for (year,) in db.execute(query, [book.id])]


def end(book: Book, number: int, moment: Moment) -> None:
    """End an evening, unless play has gone on since it was asked for."""
    with book.writing() as db:
        if not moment.late or get(book, number).played < moment.time(clock.SLACK):
            query = "UPDATE evenings SET ended = 1 WHERE book_id = ? AND number = ?"
            db.execute(query, [book.id, number])


def reopen(book: Book, number: int, moment: Moment) -> None:
    """Let an evening go on, unless the next one has begun."""
    with book.writing() as db:
        last = latest(book)
        if last and last.number == number:
            played = last.played if last.played > moment.time(-QUIET) else moment.time()
            db.execute(
                "UPDATE evenings SET ended = 0, played = ? WHERE book_id = ? AND number = ?",
                [played, book.id, number],
            )


def set_date(book: Book, number: int, day: date) -> None:
    with book.writing() as db:
        query = "UPDATE evenings SET date = ? WHERE book_id = ? AND number = ?"
        db.execute(query, [day.isoformat(), book.id, number])


def _select(book: Book, rest: str, *values: object) -> Iterator[Evening]:
    with book.database.reading() as db:
        rows = game_rows.all_at_once(db, _COLUMNS, f"({_SELECT} {rest})", [book.id, *values])
    earliest, latest = _window(book)
    for first in range(0, len(rows), BATCH):
        batch, games = rows[first : first + BATCH], defaultdict(list)
        with book.database.reading() as db:
            fetched = game_rows.fetch_evenings(db, [row[0] for row in batch])
        for game in sorted(map(game_rows.build, fetched), key=lambda g: (g.played, g.number)):
            games[game.evening].append(game)
        for _, number, uid, day, played, ended in batch:
            over = bool(ended) or not earliest < played < latest
            yield Evening(
                number, uid, date.fromisoformat(day), played, bool(ended), over, games[number]
            )
