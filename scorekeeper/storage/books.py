"""Scorebooks and their keys. Every other query starts from a `Book`, and stays inside it."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from . import clock
from .database import Database, NotFound, NotWritten, SqlTable

_SELECT = "SELECT id, key, created, version FROM books"


@dataclass(frozen=True)
class Book:
    database: Database
    id: int
    key: str
    created: str
    # New with every change, which is how phones notice one. Random, since a count would come
    # round to the same number again after a restore.
    version: int

    @property
    def uid(self) -> str:
        """What phones file their unsent play under. It outlasts a replaced link."""
        return f"{self.id}@{self.created}"

    @contextmanager
    def writing(self, limited: bool = True) -> Iterator[sqlite3.Connection]:
        """If anything is written, the scorebook gets a new version."""
        with self.database.writing() as db:
            if self.database.nested:  # the outermost block keeps the accounts
                yield db
                return
            if not find(self.database, self.key):
                raise NotFound
            before = self.database.changes
            yield db
            if not (written := self.database.changes - before):
                return
            query = """UPDATE books SET version = ?, size = size + ?, changed = ? WHERE id = ?
                RETURNING size"""
            values = [secrets.randbits(63), written, time.time(), self.id]
            for (size,) in db.execute(query, values).fetchall():  # none, if it was deleted
                if limited and size > self.database.most_rows:
                    raise NotWritten("scorebook")

    def grow(self, rounds: int) -> None:
        """Only inside `writing`. A game is one row, so its rounds are counted apart."""
        with self.database.reading() as db:
            db.execute("UPDATE books SET size = size + ? WHERE id = ?", [rounds, self.id])

    def rows(self, table: SqlTable, **where: object) -> list[dict[str, Any]]:
        """Its own rows of that table that have these values."""
        matches = " AND ".join(f"{name} = :{name}" for name in ("book_id", *where))
        with self.database.reading():
            found = self.database.table(table).rows_where(matches, where | {"book_id": self.id})
            return list(found)

    def count(self, table: SqlTable) -> int:
        return self.database.table(table).count_where("book_id = ?", [self.id])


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


def next_number(db: sqlite3.Connection, book: Book, table: str) -> int:
    """Games and evenings are numbered from 1 within their scorebook."""
    [(last,)] = db.execute(f"SELECT max(number) FROM {table} WHERE book_id = ?", [book.id])
    return int(last or 0) + 1
