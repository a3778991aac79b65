"""From an uploaded file's bytes to JSON values."""

import json
from collections import Counter
from typing import Any

from ..scoring.message import refusal, say

# Each takes memory once it is parsed. An export of the largest size has about four million.
MOST_BRACKETS = 5_000_000


def decode(data: bytes) -> Any:
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        text = say("The file has over %(most)s lists and objects.", most=MOST_BRACKETS)
        raise refusal(text)
    try:
        return json.loads(data, object_pairs_hook=_object)
    except UnicodeDecodeError:
        text = say("The file is not Unicode text. Choose an export, saved as UTF-8.")
    except json.JSONDecodeError as error:
        text = say(
            "The file is not valid JSON at line %(line)s, column %(column)s."
            " It may be cut off, or not be an export.",
            line=error.lineno,
            column=error.colno,
        )
    except RecursionError:
        text = say("The file is nested too deeply.")
    except ValueError:  # Python's limit on digits
        text = say("The file has a number that is too long.")
    raise refusal(text)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise refusal(say("The file gives “%(key)s” twice in one object.", key=printable(key)))
    return found


def printable(key: str) -> str:
    return key[:40].encode(errors="replace").decode()
