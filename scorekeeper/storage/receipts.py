"""How each form that worked was answered, so that it is answered the same way when sent again."""

import json
from typing import Any, NamedTuple

from .books import Book


class Receipt(NamedTuple):
    digest: str  # of all that the form held
    location: str
    notice: Any
    version: int  # the scorebook's, just afterwards


def find(book: Book, form_id: str) -> Receipt | None:
    """The last that worked, of the forms with this one-time id."""
    query = "SELECT answer FROM receipts WHERE book_id = ? AND form_id = ?"
    rows = book.database.rows(query, book.id, form_id)
    return Receipt(*json.loads(rows[0]["answer"])) if rows else None


def keep(book: Book, form_id: str, receipt: Receipt) -> None:
    with book.writing() as db:
        query = "INSERT OR REPLACE INTO receipts (book_id, form_id, answer) VALUES (?, ?, ?)"
        db.execute(query, [book.id, form_id, json.dumps(receipt)])
