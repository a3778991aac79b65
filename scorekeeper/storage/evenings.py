"""Evenings: which one is tonight, and the past ones with their games."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from ..scoring.calendar import EveningCopy, Moment
from . import aliases, clock, game_rows
from .books import NEXT_VERSION, Book, new_id
from .errors import NotFound
from .game_rows import SavedGame

BATCH = 25  # evenings whose games are read in one turn at the database

# An evening that was joined to another keeps its row only so that its number leads there.
_SELECT = """SELECT * FROM evenings e WHERE book_id = ? AND NOT EXISTS
    (SELECT 1 FROM aliases WHERE book_id = e.book_id AND kind = 'evening' AND uid = e.uid)"""
_HAS_GAMES = "EXISTS (SELECT 1 FROM games WHERE evening_id = e.id AND NOT removed)"
_NEWEST_FIRST = "ORDER BY date DESC, played DESC, number DESC"

# Plain SQL, since it runs for every round and sqlite-utils would look at the schema each time.
_WRITE = f"""INSERT INTO evenings
    (book_id, uid, date, begun, played, ended, date_edits, ended_edits, changed, number)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, {NEXT_VERSION},
        (SELECT coalesce(max(number), 0) + 1 FROM evenings WHERE book_id = ?1))
    ON CONFLICT (book_id, uid) DO UPDATE SET date = ?3, begun = ?4, played = ?5, ended = ?6,
        date_edits = ?7, ended_edits = ?8, changed = excluded.changed"""


@dataclass(frozen=True, kw_only=True)
class Evening(EveningCopy):
    number: int
    over: bool  # by this computer's clock
    every_game: Sequence[SavedGame]  # in the order begun, removed ones too

    @property
    def games(self) -> list[SavedGame]:
        return [game for game in self.every_game if not game.removed]


def uid_of(book: Book, number: int) -> str:
    """Its own, even if it has since become one with another."""
    for row in book.rows("evenings", number=number):
        return str(row["uid"])
    raise NotFound


def get(book: Book, number: int) -> Evening:
    uid = aliases.resolve(book, "evening", uid_of(book, number))
    return next(_with_games(book, "AND uid = ?", uid))


def find(book: Book, uid: str) -> EveningCopy | None:
    means = "SELECT means FROM aliases WHERE book_id = ?1 AND kind = 'evening' AND uid = ?2"
    return next(iter(_copies(book, f"AND uid = coalesce(({means}), ?2)", uid)), None)


def changed(book: Book, since: int, also: Collection[str]) -> list[EveningCopy]:
    """Those written after that version, and those that have these ids or are meant by them."""
    uids = """SELECT value FROM json_each(?3) UNION SELECT means FROM aliases
        WHERE book_id = ?1 AND kind = 'evening' AND uid IN (SELECT value FROM json_each(?3))"""
    ids = f"""SELECT id FROM evenings WHERE book_id = ?1 AND changed > ?2
        UNION SELECT id FROM evenings WHERE book_id = ?1 AND uid IN ({uids})"""
    query = f"SELECT * FROM evenings WHERE id IN ({ids})"
    return [_copy(row) for row in book.database.rows(query, book.id, since, json.dumps([*also]))]


def recent_ids(book: Book, today: date) -> list[int]:
    """The row ids of the evenings around today, and of the latest."""
    around = book.database.rows(
        f"{_SELECT} AND date BETWEEN ? AND ?", book.id, *_days_around(today)
    )
    last = book.database.rows(f"{_SELECT} AND {_HAS_GAMES} {_NEWEST_FIRST} LIMIT 1", book.id)
    return [row["id"] for row in around + last]


def under_way(book: Book, now: Moment) -> EveningCopy | None:
    """The evening that a game begun now belongs to."""
    recent = _copies(book, f"AND date BETWEEN ? AND ? {_NEWEST_FIRST}", *_days_around(now.date))
    return next((evening for evening in recent if evening.is_on(now)), None)


def tonight(book: Book) -> Evening | None:
    """The evening under way, once it has a game."""
    if not (evening := under_way(book, clock.now())):
        return None
    return next(_with_games(book, f"AND uid = ? AND {_HAS_GAMES}", evening.uid), None)


def latest(book: Book) -> Evening | None:
    by_date = _with_games(book, f"AND {_HAS_GAMES} {_NEWEST_FIRST} LIMIT 1")
    return tonight(book) or next(by_date, None)


def every(book: Book) -> Iterator[Evening]:
    """Oldest first, and built a few at a time, since there may be thousands."""
    return _with_games(book, "ORDER BY date, played, number")


def in_use(book: Book) -> list[EveningCopy]:
    """Those that have a game."""
    return _copies(book, f"AND {_HAS_GAMES}")


def holding(book: Book, games: Collection[str]) -> set[str]:
    """The ids of those that these games are in."""
    query = """SELECT DISTINCT e.uid FROM games g JOIN evenings e ON e.id = evening_id
        WHERE g.book_id = ? AND g.uid IN (SELECT value FROM json_each(?))"""
    return {row["uid"] for row in book.database.rows(query, book.id, json.dumps([*games]))}


def write(book: Book, evening: EveningCopy) -> None:
    """Add an evening, or bring the one of that id up to date."""
    begun = None if evening.begun is None else clock.stamp(evening.begun)
    times = [evening.date.isoformat(), begun, clock.stamp(evening.played)]
    edits = [evening.date_edits, evening.ended_edits]
    with book.writing() as db:
        db.execute(_WRITE, [book.id, evening.uid, *times, evening.ended, *edits])


def update(book: Book, sent: EveningCopy) -> EveningCopy | None:
    """Join another's copy with the scorebook's, if it has one. Returns that as it was before."""
    with book.writing():
        if (saved := find(book, sent.uid)) and (joined := saved.joined_with(sent)) != saved:
            write(book, joined)
        return saved


def receive(book: Book, sent: EveningCopy, knew: Collection[str], apart: Collection[str]) -> None:
    """As `update`, but an unknown evening is matched by its hours, or else added.

    `knew` has the evenings that the phone held when it began this one, which are others. So are
    those that are `apart`.
    """
    with book.writing():
        if not find(book, sent.uid):
            if same := _same_evening(book, sent, knew, apart):
                aliases.add(book, "evening", sent.uid, same.uid)
            else:
                write(book, sent)
        update(book, sent)


def note_play(book: Book, now: Moment) -> EveningCopy:
    """The evening under way, or a new one, with `played` moved on to after all its other play."""
    if evening := under_way(book, now):
        evening = replace(evening, played=max(now.at, evening.played + 1))
    else:
        evening = EveningCopy(uid=new_id(), date=now.date, begun=now.at, played=now.at)
    write(book, evening)
    return evening


def set_date(book: Book, number: int, day: date) -> bool:
    """Returns whether there was an evening on that date, which this one has now joined."""
    with book.writing():
        evening = get(book, number)
        if day == evening.date:
            return False
        write(book, replace(evening, date=day, date_edits=evening.date_edits + 1))
        return join_to_its_date(book, evening.uid)


def _same_evening(
    book: Book, sent: EveningCopy, knew: Collection[str], apart: Collection[str]
) -> EveningCopy | None:
    """A saved evening of the same hours. Of two, the nearer in time."""
    others = {aliases.resolve(book, "evening", uid) for uid in knew}
    near = _copies(book, f"AND date BETWEEN ? AND ? AND {_HAS_GAMES}", *_days_around(sent.date))
    found = (
        one for one in near if one.uid not in others and one.uid not in apart and one.may_be(sent)
    )
    return min(found, key=lambda one: abs(one.played - sent.played), default=None)


def join_to_its_date(book: Book, uid: str, apart: Collection[str] = ()) -> bool:
    """Returns whether a re-dated evening has joined another of that date, which is not `apart`."""
    evening = find(book, uid)
    if not evening or not evening.date_edits:
        return False
    rest = f"AND date = ? AND uid != ? AND {_HAS_GAMES} {_NEWEST_FIRST}"
    hosts = _copies(book, rest, evening.date.isoformat(), evening.uid)
    if host := next((one for one in hosts if one.uid not in apart), None):
        join(book, evening, host)
    return bool(host)


def join(book: Book, evening: EveningCopy, host: EveningCopy) -> None:
    write(book, replace(host, date_edits=max(host.date_edits, evening.date_edits)))
    aliases.add(book, "evening", evening.uid, host.uid)
    row = "(SELECT id FROM evenings WHERE book_id = ? AND uid = ?)"
    with book.writing() as db:
        query = f"UPDATE games SET evening_id = {row} WHERE evening_id = {row}"
        db.execute(query, [book.id, host.uid, book.id, evening.uid])


def _days_around(day: date) -> tuple[str, str]:
    return (day - timedelta(days=1)).isoformat(), (day + timedelta(days=1)).isoformat()


def _copies(book: Book, rest: str, *values: object) -> list[EveningCopy]:
    return [_copy(row) for row in book.database.rows(f"{_SELECT} {rest}", book.id, *values)]


def _copy(row: dict[str, Any]) -> EveningCopy:
    return EveningCopy(
        uid=row["uid"],
        date=date.fromisoformat(row["date"]),
        begun=row["begun"] and clock.read_stamp(row["begun"]),
        played=clock.read_stamp(row["played"]),
        ended=bool(row["ended"]),
        date_edits=row["date_edits"],
        ended_edits=row["ended_edits"],
    )


def _with_games(book: Book, rest: str, *values: object) -> Iterator[Evening]:
    rows = book.database.rows(f"{_SELECT} {rest}", book.id, *values)
    now = clock.now()
    for first in range(0, len(rows), BATCH):
        batch = rows[first : first + BATCH]
        games = defaultdict(list)
        for game in game_rows.in_evenings(book, [row["id"] for row in batch]):
            games[game.evening].append(game)
        for row in batch:
            copy, number = _copy(row), row["number"]
            listed = game_rows.listed(book, games[number])
            yield Evening(**vars(copy), number=number, over=not copy.is_on(now), every_game=listed)
