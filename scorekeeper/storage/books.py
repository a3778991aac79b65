"""Scorebooks and their keys. Every other query starts from a `Book`, and stays inside it."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from . import clock, runs
from .database import Database, SqlTable
from .errors import NotFound, NotWritten

# In a statement inside `writing`, whose first value is the scorebook's id: the version being made.
NEXT_VERSION = "(SELECT version + 1 FROM books WHERE id = ?1)"
_SELECT = "SELECT id, key, created, run, version, roster FROM books"


@dataclass(frozen=True)
class Book:
    database: Database
    id: int
    key: str
    created: str
    # Where it stood when it was looked up. See runs.py.
    run: str
    version: int
    roster: int  # the version in which its players or its matched ids last changed

    @property
    def uid(self) -> str:
        """What phones file their unsent play under. It outlasts a replaced link."""
        return f"{self.id}@{self.created}"

    @contextmanager
    def writing(self, limited: bool = True) -> Iterator[sqlite3.Connection]:
        """If anything is written, the scorebook's version goes up by one.

        What is not `limited` takes no room, and so is not counted towards the scorebook's size.
        """
        is_outermost = not self.database.is_writing  # that block keeps the accounts
        with self.database.writing() as db:
            if not is_outermost:
                yield db
                return
            if not (before := find(self.database, self.key)):
                raise NotFound
            changes = self.database.changes
            yield db
            if written := self.database.changes - changes:
                _count_version(db, before, written, limited)

    def grow(self, rounds: int) -> None:
        """Only inside `writing`. A game is one row, so its rounds are counted apart."""
        with self.database.reading() as db:
            db.execute("UPDATE books SET size = size + ? WHERE id = ?", [rounds, self.id])

    def note_roster(self) -> None:
        """Only inside `writing`. Phones will be sent the players and the matched ids again."""
        with self.database.reading() as db:
            db.execute("UPDATE books SET roster = version + 1 WHERE id = ?", [self.id])

    def rows(self, table: SqlTable, **where: object) -> list[dict[str, Any]]:
        """Its own rows of that table that have these values."""
        matches = " AND ".join(f"{name} = :{name}" for name in ("book_id", *where))
        with self.database.reading():
            found = self.database.table(table).rows_where(matches, where | {"book_id": self.id})
            return list(found)

    def count(self, table: SqlTable) -> int:
        return self.database.table(table).count_where("book_id = ?", [self.id])


def _count_version(db: sqlite3.Connection, before: Book, written: int, limited: bool) -> None:
    database, run = before.database, before.run
    if not runs.was_left_at(database.path.parent, before.id, run, before.version):
        ended = "INSERT INTO runs SELECT id, run, version FROM books WHERE id = ?"
        db.execute(ended, [before.id])
        run = secrets.token_hex(6)
    runs.leave_at(database.path.parent, before.id, run, before.version + 1)
    query = """UPDATE books SET run = ?, version = version + 1, size = size + ?, changed = ?
        WHERE id = ? RETURNING size"""
    growth = written if limited else 0
    for (size,) in db.execute(query, [run, growth, time.time(), before.id]).fetchall():
        if limited and size > database.most_rows:
            raise NotWritten("scorebook")


def has_been(book: Book, run: str, version: int) -> bool:
    """False for a version that a restore has taken away, or that is another copy's."""
    if run == book.run:
        return version <= book.version
    query = "SELECT 1 FROM runs WHERE book_id = ? AND run = ? AND last_version >= ?"
    return bool(book.database.rows(query, book.id, run, version))


def new_id() -> str:
    """128 random bits, in 22 characters that suit a URL."""
    return secrets.token_urlsafe(16)


def create(database: Database) -> Book:
    key, created = new_id(), clock.stamp(clock.now().at)
    with database.writing():
        database.table("books").insert({"key": key, "created": created})
        return Book(database, **database.rows(f"{_SELECT} WHERE key = ?", key)[0])


def find(database: Database, key: str) -> Book | None:
    rows = database.rows(f"{_SELECT} WHERE key = ?", key)
    return Book(database, **rows[0]) if rows else None


def every(database: Database) -> list[Book]:
    return [Book(database, **row) for row in database.rows(f"{_SELECT} ORDER BY id")]


def at_home(database: Database) -> Book:
    """The family's one scorebook, made at the first start."""
    found = every(database)
    return found[0] if found else create(database)


def keep_links(restored: Database, links: list[tuple[str, int, str, float | None]]) -> None:
    """Give a backup's scorebooks the keys that they have had since.

    Each link is a key, the scorebook's id and start, and when it had that key; None is now.
    """
    with restored.writing() as db:
        same = "id = ? AND created = ? AND changed <= coalesce(?, changed)"
        db.executemany(f"UPDATE books SET key = ? WHERE {same}", links)


def replace_key(book: Book, key: str) -> Book:
    with book.writing(limited=False):
        book.database.table("books").update(book.id, {"key": key})
    return replace(book, key=key)


def delete(book: Book) -> None:
    with book.writing(limited=False) as db:
        db.execute("DELETE FROM games WHERE book_id = ?", [book.id])
        db.execute("DELETE FROM books WHERE id = ?", [book.id])
