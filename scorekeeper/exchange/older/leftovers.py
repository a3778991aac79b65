"""All that earlier releases left in a phone's storage, as static/book/older.js reads it."""

from typing import Any

from ...storage.books import Book
from . import release1, release2, release3


def convert(book: Book, left: Any) -> dict[str, Any]:
    """See `release3.from_storage`. The first release's waiting rounds are saved at once."""
    with release3.as_it_was_written():
        first, second, third = ({**left[release]} for release in "123")
    found = release3.from_storage(book, release2.as_release_3(second) | third)
    found["kept"] |= release1.take(book, first)
    return found
