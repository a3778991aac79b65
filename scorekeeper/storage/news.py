"""What has changed in a scorebook since a phone last asked."""

import json
import re
from datetime import date
from typing import NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.versions import Version
from . import books, evenings
from .books import Book
from .payload import Payload

PAGE = 100  # games

_SELECT = """SELECT d.id, d.changed, d.versions
    FROM documents d JOIN games g ON g.book_id = d.book_id AND g.uid = d.uid"""


class Place(NamedTuple):
    """How far a phone has got."""

    run: str
    version: int  # the scorebook's, at the last reply
    changed: int = 0  # with `row`, the last game that was listed. Games go by when they changed
    row: int = 0


class News(NamedTuple):
    games: list[list[Version]]
    evenings: list[EveningCopy]
    roster_changed: bool
    place: Place
    more: bool  # games are still to be listed


def since(book: Book, place: Place | None, listing: bool, today: date, sent: Payload) -> News:
    """The next page of changed games, if `listing`, and all that the phone has sent.

    Until a phone has had every page, the recent evenings come too, so that it can play at once.
    `book` must have been looked up inside the same `reading`.
    """
    start = place or Place(book.run, book.version)
    page = []
    if listing:
        query = f"""{_SELECT} WHERE d.book_id = ? AND (d.changed, d.id) > (?, ?)
            ORDER BY d.changed, d.id LIMIT {PAGE}"""
        page = book.database.rows(query, book.id, start.changed, start.row)
    more = len(page) == PAGE or not listing
    rows = list(page)
    if sent.games:
        query = f"{_SELECT} WHERE d.book_id = ? AND d.uid IN (SELECT value FROM json_each(?))"
        rows += book.database.rows(query, book.id, json.dumps([*sent.games]))
    if more:
        query = f"{_SELECT} WHERE g.evening_id IN (SELECT value FROM json_each(?))"
        rows += book.database.rows(query, json.dumps(evenings.recent_ids(book, today)))
    last = (page[-1]["changed"], page[-1]["id"]) if page else (start.changed, start.row)
    games = [json.loads(text) for text in dict.fromkeys(row["versions"] for row in rows)]
    named = {version["evening"] for versions in games for version in versions}
    return News(
        games,
        evenings.changed(book, start.version, named.union(sent.evenings)),
        roster_changed=not place or book.roster > place.version,
        place=Place(book.run, book.version, *last),
        more=more,
    )


def known_place(book: Book, text: str) -> Place | None:
    """None if the scorebook has never stood there, as after a restore."""
    if not (
        found := re.fullmatch(r"([0-9a-f]*)\.([0-9]{1,15})\.([0-9]{1,15})\.([0-9]{1,15})", text)
    ):
        return None
    place = Place(found[1], *map(int, found.groups()[1:]))
    return place if books.has_been(book, place.run, place.version) else None
