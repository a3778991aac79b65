"""Adding whole evenings at once, from an import or a simulation."""

import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ..scoring.game import Game
from ..scoring.names import fold
from . import clock, evenings, players, saved
from .books import Book, next_number


@dataclass(frozen=True, kw_only=True)
class ArchivedGame(Game):
    uid: str
    played: str
    removed: bool = False


@dataclass(frozen=True)
class ArchivedEvening:
    uid: str
    date: date
    played: str
    ended: bool
    games: Sequence[ArchivedGame]


@dataclass(frozen=True)
class Archive:
    evenings: Sequence[ArchivedEvening]
    hidden: Collection[str] = ()  # players


class Summary(NamedTuple):
    counts: dict[str, int]
    different: list[int]  # the numbers of the games that were left as they are here


class _Ready(NamedTuple):
    """A new game with its JSON written out, which need not be done inside the lock."""

    game: ArchivedGame
    evening: ArchivedEvening
    rules: str
    entries: list[str]


def add(book: Book, archive: Archive) -> Summary:
    """Add the games that the scorebook lacks, all or none, and leave its own as they are."""
    incoming = {g.uid: (g, evening) for evening in archive.evenings for g in evening.games}
    total, different = len(incoming), []
    for evening in evenings.every(book):
        for here in evening.every_game:
            if (twin := incoming.pop(here.uid, None)) and _essence(twin[0]) != _essence(here):
                different.append(here.number)
    ready = [
        _Ready(
            game,
            evening,
            saved.compact(game.setup.rules.to_json()),
            [saved.compact(entry.to_json()) for entry in game.entries],
        )
        for game, evening in incoming.values()
    ]
    with book.writing() as db:
        # The same file may have come in from another phone in the meantime.
        known = {uid for (uid,) in db.execute("SELECT uid FROM games WHERE book_id = ?", [book.id])}
        ready = [new for new in ready if new.game.uid not in known]
        before = _count(db, book, "evenings"), _count(db, book, "players")
        _insert(db, book, ready, {fold(name) for name in archive.hidden})
        counts = {
            "evenings": _count(db, book, "evenings") - before[0],
            "games": len(ready),
            "rounds": sum(len(new.entries) for new in ready),
            "players": _count(db, book, "players") - before[1],
            "same": total - len(ready) - len(different),
            "different": len(different),
        }
    return Summary(counts, different)


def _essence(game: ArchivedGame | saved.SavedGame) -> tuple[object, ...]:
    setup = game.setup
    table = [fold(name) for name in setup.players], setup.sides, setup.dealer, setup.rules
    return *table, game.entries, game.abandoned, game.removed


def _count(db: sqlite3.Connection, book: Book, table: str) -> int:
    [(count,)] = db.execute(f"SELECT count(*) FROM {table} WHERE book_id = ?", [book.id])
    return int(count)


def _insert(db: sqlite3.Connection, book: Book, ready: list[_Ready], hidden: set[str]) -> None:
    names = dict.fromkeys(name for new in ready for name in new.game.setup.players)
    player_ids = {n: players.find_or_add(db, book, n, fold(n) in hidden) for n in names}
    evening_ids = _insert_evenings(db, book, {new.evening.uid: new.evening for new in ready})
    [(last_id,)] = db.execute("SELECT coalesce(max(id), 0) FROM games")
    number = next_number(db, book, "games")
    games: list[tuple[object, ...]] = []
    seats: list[tuple[int, int, int]] = []
    entries: list[tuple[int, int, str]] = []
    for game_id, (game, evening, rules, rounds) in enumerate(ready, last_id + 1):
        place = game_id, book.id, number + len(games), game.uid, evening_ids[evening.uid]
        state = game.played, game.abandoned, game.removed
        games.append((*place, game.setup.sides, game.setup.dealer, rules, *state))
        seats += [(game_id, seat, player_ids[name]) for seat, name in enumerate(game.setup.players)]
        entries += [(game_id, slot, data) for slot, data in enumerate(rounds, 1)]
    db.executemany(
        "INSERT INTO games (id, book_id, number, uid, evening_id, sides, dealer, rules,"
        " played, abandoned, removed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        games,
    )
    db.executemany("INSERT INTO seats (game_id, seat, player_id) VALUES (?, ?, ?)", seats)
    db.executemany(
        "INSERT INTO entries (game_id, slot, revision, token, data) VALUES (?, ?, 1, '', ?)",
        entries,
    )


def _insert_evenings(
    db: sqlite3.Connection, book: Book, wanted: dict[str, ArchivedEvening]
) -> dict[str, int]:
    # An evening from elsewhere must not take over from the one being played here.
    playing, cutoff = evenings.tonight_id(db, book), clock.now(-evenings.QUIET_HOURS)
    query = "SELECT uid, id FROM evenings WHERE book_id = ?"
    known = dict(db.execute(query, [book.id]))
    new = [evening for uid, evening in wanted.items() if uid not in known]
    rows = []
    for number, evening in enumerate(new, next_number(db, book, "evenings")):
        ended = evening.ended or bool(playing and evening.played > cutoff)
        rows.append((book.id, number, evening.uid, evening.date.isoformat(), evening.played, ended))
    db.executemany(
        "INSERT INTO evenings (book_id, number, uid, date, played, ended)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        rows,
    )
    return dict(db.execute(query, [book.id]))
