"""All that earlier releases left in a phone's storage, as static/book/older.js reads it."""

from typing import Any

from ...storage.books import Book
from . import format1, format2, format3


def convert(book: Book, left: Any) -> dict[str, Any]:
    """See `format3.from_storage`. Format 1's waiting rounds are saved at once."""
    with format3.as_it_was_written():
        first, second, third = ({**left[number]} for number in "123")
    found = format3.from_storage(book, format2.as_format_3(second) | third)
    found["kept"] |= format1.take(book, first)
    return found
