"""Players' names: what is kept of the typing, and when two are the same person."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from .message import refusal, say

LONGEST_NAME = 30

# Control codes, lone surrogates, zero-width spaces and marks that reorder the text around them.
# Joiners stay: emoji and several scripts need them.
_UNWANTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)


def tidy(text: str) -> str:
    """The name as it will be shown; empty if nothing in it can be seen."""
    words = (_UNWANTED.sub("", word) for word in text.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    return name if fold(name) else ""


def fold(name: str) -> str:
    """Equal for " anna" and "Anna", but not for "Nicolo" and "Nicolò"."""
    visible = "".join(
        char for char in name if unicodedata.category(char) != "Cf" and char != "\ufe0f"
    )
    return unicodedata.normalize("NFKC", visible.casefold()).casefold().strip()


def loosely(name: str) -> str:
    """As `fold`, and equal for D'Amico and D’Amico, which is how an iPhone types it."""
    return re.sub("[‘’ʼ`′]", "'", fold(name.replace("´", "'")))


def read_name(text: str, field: str) -> str:
    name = tidy(text)
    if not name:
        raise refusal(say("Enter a name."), field)
    if len(name) > LONGEST_NAME:
        message = say(
            "“%(start)s…” has %(length)s characters. Shorten it to %(most)s.",
            start=name[:12],
            length=len(name),
            most=LONGEST_NAME,
        )
        raise refusal(message, field)
    return name


def numbered_apart(names: Iterable[str]) -> tuple[str, ...]:
    """The same names, with a number after any that an earlier one already has."""
    found: dict[str, str] = {}
    for name in names:
        tries = (f"{name[: LONGEST_NAME - 2].rstrip()} {n}" if n > 1 else name for n in count(1))
        free = next(one for one in tries if loosely(one) not in found)
        found[loosely(free)] = free
    return tuple(found.values())
