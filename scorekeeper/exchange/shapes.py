"""Taking values out of JSON from outside, and refusing by name those of the wrong shape."""

import re
from datetime import date
from typing import Any, TypeVar

from ..scoring.message import Message, Refused, refusal, say

T = TypeVar("T")
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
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


def flag(data: dict[str, Any], key: str) -> bool:
    return key in data and get(data, key, bool)


def items(data: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> list[T]:
    found = [] if optional and key not in data else get(data, key, list)
    for index, item in enumerate(found):
        if type(item) is not kind:
            raise wrong(f"{key}[{index}]", _EXPECTED[kind])
    return found


def identifier(data: dict[str, Any], key: str, optional: bool = False) -> str:
    if optional and not data.get(key):
        return ""
    if not _ID.fullmatch(text := get(data, key, str)):
        raise wrong(key, say("1 to 64 letters, digits, - or _"))
    return text


def day(data: dict[str, Any], key: str) -> date:
    try:
        return date.fromisoformat(get(data, key, str).strip())
    except ValueError:
        raise wrong(key, say("a date such as %(example)s", example="2026-06-12")) from None


def wrong(key: str, expected: Message) -> Refused:
    return refusal(say("“%(key)s” must be %(expected)s.", key=key, expected=expected), key)
