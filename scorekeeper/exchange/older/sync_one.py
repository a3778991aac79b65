"""A page that speaks protocol 1 is only told that there is a new release.

It then fetches the new page, which takes over its unsent play: see static/book/older/.
"""

from typing import Any

from ...scoring.message import Message, say

PROTOCOL = 1


def note_for(asked: dict[str, Any]) -> Message | str:
    """A page whose storage is full does not reload by itself, and goes on showing this."""
    if not asked.get("log"):
        return ""
    return say(
        "Scorekeeper has been upgraded. If this stays, choose “Save as a file” under More, and"
        " import it."
    )
