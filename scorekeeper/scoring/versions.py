"""A game as a document, and all that syncing does to one. docs/versions.md explains it.

The database, the wire and the phone hold the same JSON, and nobody rewrites it on the way.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from .message import refusal, say
from .round import REMOVED

# The stretch of a game that one set of players played. A latecomer begins another.
Part: TypeAlias = dict[str, Any]
PART_FIELDS = (
    "part",  # its id, which for the first part is the game's
    "players",  # an id and a name for each seat
    "sides",  # how many
    "side_ids",  # a side keeps its id whoever comes to sit in it, and wherever
    "dealer",  # the seat that deals first
    "rules",
    "start",  # the sides' points before round 1
    "usual_target",  # the target before the players played on to a higher one, or 0
    "carried",  # for each side, the id of the earlier part's side that it continues, or ""
    "rounds",
    "abandoned",
    "called",  # the side that the players named the winner, or None
    "played",  # when it last had a new round, in milliseconds by that phone's clock
)

# One state of a game: the fields of its last part, and these.
Version: TypeAlias = dict[str, Any]
GAME_FIELDS = (
    "id",
    "edits",  # an id for each edit that led to it
    "scorer",  # the last phone to have made one, if any did
    "seated_by",  # the phone that began it
    "distinct",  # games of its evening that it is known not to be
    "begun",  # which gives an evening's games their order
    "evening",
    "removed",
    "earlier",  # its other parts
)

MOST_PARTS, MOST_VERSIONS = 30, 12
MOST_KEPT_ROUNDS, MOST_REVISIONS, MOST_EDITS = 1000, 2000, 5000


def merge(*copies: Iterable[Version]) -> list[Version]:
    """Keep each version that no other has grown from. It takes the place of those that it has."""
    kept: list[Version] = []
    for new in (version for copy in copies for version in copy):
        if not any(_covers(old, new) for old in kept):
            place = next((n for n, old in enumerate(kept) if _covers(new, old)), len(kept))
            kept = [old for old in kept if not _covers(new, old)]
            kept.insert(place, new)
    return kept


def _covers(one: Version, other: Version) -> bool:
    """Two phones that answer a question alike make the same edit. One of them gets the pencil."""
    ours, theirs = set(one["edits"]), set(other["edits"])
    return ours > theirs or (ours == theirs and one["scorer"] >= other["scorer"])


def edited(versions: Sequence[Version], changed: Version, edit: str) -> list[Version]:
    """After the computer has changed the first version, and so any that say the same."""
    same = (one for one in versions if says_the_same(one, versions[0]))
    edits = dict.fromkeys(uid for one in same for uid in one["edits"])
    return merge(versions, [changed | {"edits": [*edits, edit]}])


def says_the_same(one: Version, other: Version) -> bool:
    unseen = {"edits": [], "scorer": "", "played": 0}
    return one | unseen == other | unseen


def parts_of(version: Version) -> list[Part]:
    return [*version["earlier"], {name: version[name] for name in PART_FIELDS}]


def rounds_of(version: Version) -> list[dict[str, Any]]:
    """In all its parts, and removed ones too."""
    return [one for part in (*version["earlier"], version) for one in part["rounds"]]


def counts(one: dict[str, Any]) -> bool:
    """Whether a round does, or has been removed."""
    return bool(one["revisions"][-1] != REMOVED)


def with_parts(version: Version, parts: Sequence[Part]) -> Version:
    return version | parts[-1] | {"earlier": list(parts[:-1])}


def new_version(parts: Sequence[Part], evening: str, **fields: object) -> Version:
    """With no edits, unless `fields` gives some."""
    blank = {"edits": [], "scorer": "", "seated_by": "", "distinct": [], "removed": False}
    placed = {"id": parts[0]["part"], "begun": parts[0]["played"], "evening": evening}
    return with_parts(blank | placed | fields, parts)


def check_size(parts: int = 0, rounds: int = 0, revisions: int = 0, edits: int = 0) -> None:
    for count, most, what in (
        (parts, MOST_PARTS, say("changes of players")),
        (rounds, MOST_KEPT_ROUNDS, say("rounds, counting removed ones")),
        (revisions, MOST_REVISIONS, say("saves and corrections")),
        (edits, MOST_EDITS, say("edits")),
    ):
        if count > most:
            raise refusal(say("A game holds at most %(most)s %(what)s.", most=most, what=what))


def check_count(versions: Sequence[Version]) -> None:
    if len(versions) > MOST_VERSIONS:
        text = say(
            "A game can have at most %(most)s sheets. Answer Two sheets first.", most=MOST_VERSIONS
        )
        raise refusal(text)
