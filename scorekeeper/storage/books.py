"""Scorebooks and their keys. Every other query starts from a `Book`, and stays inside it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from . import clock
from .database import Database, NotFound

_SELECT = "SELECT id, key, created, version FROM books"


@dataclass(frozen=True)
class Book:
    database: Database
    id: int
    key: str
    created: str
    version: int  # moves with every change, which is how other phones notice one

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.database.writing() as db:
            if not db.execute("SELECT 1 FROM books WHERE key = ?", [self.key]).fetchone():
                raise NotFound
            before = db.total_changes
            yield db
            if db.total_changes != before:
                db.execute("UPDATE books SET version = version + 1 WHERE id = ?", [self.id])


def new_id() -> str:
    """128 random bits, in 22 characters that suit a URL."""
    return secrets.token_urlsafe(16)


def create(database: Database) -> Book:
    key, created = new_id(), clock.now()
    with database.writing() as db:
        [(book_id,)] = db.execute(
            "INSERT INTO books (key, created) VALUES (?, ?) RETURNING id", [key, created]
        )
    return Book(database, book_id, key, created, 0)


def find(database: Database, key: str) -> Book | None:
    with database.reading() as db:
        row = db.execute(f"{_SELECT} WHERE key = ?", [key]).fetchone()
    return Book(database, *row) if row else None


def every(database: Database) -> list[Book]:
    with database.reading() as db:
        return [Book(database, *row) for row in db.execute(f"{_SELECT} ORDER BY id")]


def at_home(database: Database) -> Book:
    """The family's one scorebook, made at the first start."""
    found = every(database)
    return found[0] if found else create(database)


def replace_key(book: Book) -> Book:
    key = new_id()
    with book.writing() as db:
        db.execute("UPDATE books SET key = ? WHERE id = ?", [key, book.id])
    return replace(book, key=key)


def delete(book: Book) -> None:
    with book.writing() as db:
        db.execute("DELETE FROM games WHERE book_id = ?", [book.id])
        db.execute("DELETE FROM books WHERE id = ?", [book.id])


def next_number(db: sqlite3.Connection, book: Book, table: str) -> int:
    """Games and evenings are numbered from 1 within their scorebook."""
    [(last,)] = db.execute(f"SELECT max(number) FROM {table} WHERE book_id = ?", [book.id])
    return int(last or 0) + 1
