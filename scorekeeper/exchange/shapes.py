"""Taking values out of JSON from outside, and refusing by name those of the wrong shape."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any, TypeVar

from ..scoring.message import Message, Refused, refusal, say
from ..storage import clock
from .decode import printable

T = TypeVar("T")
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
# Without the calendar's first and last years, whose days may have no day before or after them.
_YEARS = range(2, 9999)
_TIMES = range(clock.read_stamp("0002-01-01T00:00Z"), clock.read_stamp("9999-01-01T00:00Z"))
_EXPECTED = {
    str: say("text"),
    int: say("a whole number"),
    bool: say("true or false"),
    list: say("a list"),
    dict: say("an object"),
}


def get(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise refusal(say("“%(key)s” is missing.", key=key))
    if type(value := data[key]) is not kind:
        raise wrong(key, _EXPECTED[kind])
    return value


def maybe(data: dict[str, Any], key: str, kind: type[T]) -> T | None:
    return None if data.get(key) is None else get(data, key, kind)


def exactly(data: dict[str, Any], keys: Sequence[str]) -> None:
    for key in keys:
        if key not in data:
            raise refusal(say("“%(key)s” is missing.", key=key))
    for key in data.keys() - set(keys):
        raise refusal(say("“%(key)s” does not belong here.", key=printable(key)))


def flag(data: dict[str, Any], key: str) -> bool:
    return key in data and get(data, key, bool)


def items(data: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> list[T]:
    found = [] if optional and key not in data else get(data, key, list)
    for index, item in enumerate(found):
        if type(item) is not kind:
            raise wrong(f"{key}[{index}]", _EXPECTED[kind])
    return found


def count(data: dict[str, Any], key: str) -> int:
    """0 if it is absent."""
    if not 0 <= (number := maybe(data, key, int) or 0) < 10**9:
        raise wrong(key, _EXPECTED[int])
    return number


def identifier(data: dict[str, Any], key: str, optional: bool = False) -> str:
    if optional and not data.get(key):
        return ""
    if not _ID.fullmatch(text := get(data, key, str)):
        raise wrong(key, say("1 to 64 letters, digits, - or _"))
    return text


def identifiers(data: dict[str, Any], key: str, blanks: bool = False) -> tuple[str, ...]:
    """Empty if it is absent."""
    found = items(data, key, str, optional=True)
    return tuple(identifier({key: text}, key, optional=blanks) for text in found)


def day(data: dict[str, Any], key: str) -> date:
    with suppress(ValueError):
        if (found := date.fromisoformat(get(data, key, str).strip())).year in _YEARS:
            return found
    raise wrong(key, say("a date such as %(example)s", example="2026-06-12"))


def time(data: dict[str, Any], key: str) -> int:
    """In milliseconds, from text with a time zone."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(get(data, key, str))
        if moment.tzinfo and (at := clock.milliseconds(moment)) in _TIMES:
            return at
    raise wrong(key, say("a time such as %(example)s", example="2026-06-12T19:30:00Z"))


def milliseconds(data: dict[str, Any], key: str) -> int:
    if (at := get(data, key, int)) not in _TIMES:
        raise wrong(key, say("a time such as %(example)s", example="1781292600000"))
    return at


def wrong(key: str, expected: Message) -> Refused:
    return refusal(say("“%(key)s” must be %(expected)s.", key=key, expected=expected), key)
