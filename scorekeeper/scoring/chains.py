"""Putting games together where each part stands by itself, as in an export or in format 3.

Databases have been migrated by this, so its results must never change.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

# A part: its "id", the id of the one that it "continues", and whether it is "removed".
Link: TypeAlias = dict[str, Any]


def chains(links: Iterable[Link]) -> list[list[Link]]:
    """Each game's parts, in order. A later part that was removed alone is a game by itself."""
    by_id = {link["id"]: link for link in links}
    later: dict[str, Link] = {}
    for link in sorted(by_id.values(), key=lambda one: one["removed"]):
        earlier = by_id.get(link["continues"])
        if earlier and earlier["removed"] == link["removed"]:
            later.setdefault(earlier["id"], link)
    found: list[list[Link]] = []
    named = {link["id"] for link in later.values()}
    # The first parts come first. Any that is left after those has been in a circle.
    for first in sorted(by_id.values(), key=lambda one: one["id"] in named):
        chain, uid = [], first["id"]
        while uid in by_id:
            chain.append(by_id.pop(uid))
            uid = later.get(uid, {}).get("id")
        found += [chain] if chain else []
    return found
