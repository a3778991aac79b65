"""A scorebook's players, and the seats that they take in games."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from ..scoring.message import refusal, say
from ..scoring.names import fold
from .books import Book
from .database import NotFound

_SELECT = "SELECT id, name, hidden FROM players WHERE book_id = ?"


class Player(NamedTuple):
    id: int
    name: str
    hidden: bool  # from the new-game form only


def every(book: Book) -> list[Player]:
    with book.database.reading() as db:
        return [Player(*row) for row in db.execute(f"{_SELECT} ORDER BY folded", [book.id])]


def get(book: Book, player_id: int) -> Player:
    with book.database.reading() as db:
        return _get(db, book, player_id)


def find_or_add(db: sqlite3.Connection, book: Book, name: str, hidden: bool = False) -> int:
    if known := _named(db, book, name):
        return known.id
    [(player_id,)] = db.execute(
        "INSERT INTO players (book_id, name, folded, hidden) VALUES (?, ?, ?, ?) RETURNING id",
        [book.id, name, fold(name), hidden],
    )
    return int(player_id)


def seat(db: sqlite3.Connection, book: Book, game_id: int, names: Sequence[str]) -> None:
    db.executemany(
        "INSERT INTO seats (game_id, seat, player_id) VALUES (?, ?, ?)",
        [(game_id, place, find_or_add(db, book, name)) for place, name in enumerate(names)],
    )


def reseat(db: sqlite3.Connection, book: Book, game_id: int, names: Sequence[str]) -> None:
    """Whoever is left with no game at all was a slip of the thumb, and is forgotten."""
    were = db.execute("DELETE FROM seats WHERE game_id = ? RETURNING player_id", [game_id])
    left = were.fetchall()
    # Retyping "anna" as "Anna" in her own game corrects her spelling.
    db.executemany(
        "UPDATE players SET name = ? WHERE id = ? AND folded = ?",
        [(name, player_id, fold(name)) for name in names for (player_id,) in left],
    )
    seat(db, book, game_id, names)
    db.executemany(
        "DELETE FROM players WHERE id = ?"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)",
        left,
    )


def rename(book: Book, player_id: int, name: str) -> None:
    with book.writing() as db:
        player = _get(db, book, player_id)
        if (other := _named(db, book, name)) and other.id != player.id:
            message = say(
                "There is already a player called %(name)s. If they are one person, merge them.",
                name=other.name,
            )
            raise refusal(message, "name")
        db.execute(
            "UPDATE players SET name = ?, folded = ? WHERE id = ?", [name, fold(name), player.id]
        )


def set_hidden(book: Book, player_id: int, hidden: bool) -> None:
    with book.writing() as db:
        player = _get(db, book, player_id)
        db.execute("UPDATE players SET hidden = ? WHERE id = ?", [hidden, player.id])


def merge(book: Book, player_id: int, into_id: int) -> None:
    """Give one player's games to another. The seats remember, so that `unmerge` can undo it."""
    with book.writing() as db:
        player, into = _get(db, book, player_id), _get(db, book, into_id)
        shared = db.execute(
            "SELECT number FROM seats a JOIN seats b USING (game_id) JOIN games ON id = game_id"
            " WHERE a.player_id = ? AND b.player_id = ? LIMIT 1",
            [player.id, into.id],
        ).fetchone()
        if shared:
            message = say(
                "%(one)s and %(other)s both sat in game %(game)s, so they are two people.",
                one=player.name,
                other=into.name,
                game=shared[0],
            )
            raise refusal(message, "into")
        db.execute(
            "UPDATE seats SET player_id = ?, merged_from = coalesce(merged_from, ?)"
            " WHERE player_id = ?",
            [into.id, player.name, player.id],
        )
        db.execute("DELETE FROM players WHERE id = ?", [player.id])


def merged_names(book: Book, player: Player) -> list[str]:
    query = "SELECT DISTINCT merged_from FROM seats WHERE player_id = ? AND merged_from NOT NULL"
    with book.database.reading() as db:
        return sorted(name for (name,) in db.execute(query, [player.id]))


def unmerge(book: Book, player_id: int, name: str) -> None:
    with book.writing() as db:
        seats = [_get(db, book, player_id).id, name]
        where = "WHERE player_id = ? AND merged_from = ?"
        if not db.execute(f"SELECT 1 FROM seats {where}", seats).fetchone():
            return
        if _named(db, book, name):
            message = say("Another player is now called %(name)s. Rename them first.", name=name)
            raise refusal(message)
        db.execute(
            f"UPDATE seats SET player_id = ?, merged_from = NULL {where}",
            [find_or_add(db, book, name), *seats],
        )


def _get(db: sqlite3.Connection, book: Book, player_id: int) -> Player:
    if row := db.execute(f"{_SELECT} AND id = ?", [book.id, player_id]).fetchone():
        return Player(*row)
    raise NotFound


def _named(db: sqlite3.Connection, book: Book, name: str) -> Player | None:
    row = db.execute(f"{_SELECT} AND folded = ?", [book.id, fold(name)]).fetchone()
    return Player(*row) if row else None
