"""From an uploaded file's bytes to JSON values, however an editor has saved it."""

import json
import re
from typing import Any

from ..scoring.message import Message, Refused, refusal, say

DEEPEST = 20  # an export nests 9 deep
WORTH_PARSING = 1 << 20  # characters; a longer file must first look like an export
_TOKENS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def decode(data: bytes) -> Any:
    text = _text(data)
    if not text.strip():
        raise refusal(say("The file is empty."), "file")
    if text.lstrip()[0] not in "{[":
        raise not_an_export()
    if len(text) > WORTH_PARSING and not _could_be_export(text):
        raise not_an_export()
    try:
        return json.loads(text, parse_int=_integer, parse_float=_decimal, object_pairs_hook=_object)
    except RecursionError:
        raise too_deep(data) or not_an_export() from None
    except json.JSONDecodeError as error:
        # Only a file that stops short leaves the parser with no bracket still to read.
        cut = error.msg.startswith("Unterminated") or not re.search(r"[\]}]", text[error.pos :])
        message = (
            say("The file is cut off at line %(line)s, column %(column)s. Export it again.")
            if cut
            else say("The file is not valid JSON at line %(line)s, column %(column)s.")
        )
        raise too_deep(data) or _at(message, text, error.pos) from None


def _could_be_export(text: str) -> bool:
    """Parsed, JSON takes up to 30 times its size in memory, and an export only about 7."""
    lists, objects = text.count("["), text.count("{")
    # Every round has a row's name for each list, and every game a few objects of the rules.
    dense = 12 * lists + 24 * objects + 2 * text.count(",") > 1.25 * len(text)
    return bool(re.search(r'"format"\s*:\s*"scorekeeper"', text)) and not dense


def not_an_export() -> Refused:
    message = say("This is not a Scorekeeper export. Choose the .json file that Export made.")
    return refusal(message, "file")


def too_deep(data: bytes) -> Refused | None:
    """Worth asking only of a file that has already failed, since it reads bracket by bracket."""
    text, depth = _text(data)[:WORTH_PARSING], 0
    for token in _TOKENS.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > DEEPEST:
            message = say("The file is nested too deeply at line %(line)s, column %(column)s.")
            return _at(message, text, token.start())
    return None


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.end == len(error.object):  # cut inside a character: the parser will say where
            return data.decode(json.detect_encoding(data), "ignore")
        if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] != b"{":
            raise not_an_export() from None
        message = say(
            "Line %(line)s of the file is not Unicode text. Save the file as UTF-8.",
            line=data.count(b"\n", 0, error.start) + 1,
        )
        raise refusal(message, "file") from None


def _integer(digits: str) -> int | float:
    # Python refuses very long integers; as a float, it is refused later with its place.
    return int(digits) if len(digits) < 20 else float(digits)


def _decimal(digits: str) -> int | float:
    """Some tools write 21 as 21.0."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                message = say("The file gives “%(key)s” twice in one object.", key=printable(key))
                raise refusal(message, "file")
            seen.add(key)
    return found


def printable(key: str) -> str:
    return key[:40].encode(errors="replace").decode()


def _at(message: Message, text: str, position: int) -> Refused:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return refusal(Message(message.text, {"line": line, "column": column}), "file")
