"""The round in play: which phone has a game's pencil, and the scopas so far.

A note stands beside a game's versions, and the next edit clears it. docs/versions.md explains it.
"""

import json
from typing import Any, NamedTuple

from ..scoring.versions import Version
from .books import Book
from .documents import compact

MOST_NOTES = 20  # in a request, and in a reply


class Note(NamedTuple):
    id: str
    game: str
    phone: str
    on: str  # the last edit of the version that it was made on
    trail: str  # which taps its scopas come from: see static/book/scopas.js
    scopas: list[int]  # by side

    def is_on(self, version: Version) -> bool:
        return ["", *version["edits"]][-1] == self.on and version["sides"] == len(self.scopas)


def take(book: Book, note: Note, replaces: str) -> None:
    """Unless its phone has missed an edit, or another phone's note. It then takes nothing."""
    with book.writing(limited=False) as db:
        query = "SELECT id, versions, note FROM documents WHERE book_id = ? AND uid = ?"
        for row in book.database.rows(query, book.id, note.game):
            is_current = any(map(note.is_on, json.loads(row["versions"])))
            latest = row["note"] and Note(**json.loads(row["note"]))
            if is_current and (not latest or _gives_way(latest, note, replaces)):
                text = compact(note._asdict())
                db.execute("UPDATE documents SET note = ? WHERE id = ?", [text, row["id"]])


def _gives_way(latest: Note, note: Note, replaces: str) -> bool:
    is_on_another_sheet = latest.on != note.on
    is_followed = latest.id == replaces or latest.phone == note.phone
    return latest != note and (is_followed or is_on_another_sheet)


def every(book: Book) -> list[dict[str, Any]]:
    """Games that were left unfinished keep theirs, so only the latest games' are listed."""
    query = f"""SELECT note FROM documents WHERE book_id = ? AND note NOT NULL
        ORDER BY changed DESC LIMIT {MOST_NOTES}"""
    return [json.loads(row["note"]) for row in book.database.rows(query, book.id)]
