"""What format 3 left on a phone, under `book:`, or in a phone's file: copies of games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...scoring.message import Message, refusal, say
from ...scoring.round import REMOVED
from ...scoring.versions import MOST_KEPT_ROUNDS, MOST_REVISIONS
from ...storage import older
from ...storage.books import Book
from ...storage.older import Copy
from ...storage.payload import Payload, Refusal
from ..decode import printable
from ..game_fields import Unreadable, within
from ..phones import read_payload
from ..shapes import count, get, identifier, identifiers, items, maybe, milliseconds, wrong
from .copies import Copies

FIELDS: dict[str, type] = {
    "sides": int,
    "dealer": int,
    "rules": dict,
    "usual_target": int,
    "carried": list,
    "continues": str,
    "abandoned": bool,
    "removed": bool,
    "edits": dict,
}
AS_THEY_WERE: dict[str, type] = {
    "verdicts": bool,
    "deck": str,
    "has-scored": bool,
    "keeping-tip": str,
    "clock": dict,
    "phone": str,
}


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Whatever is wrong with the value that a phone stored under this name is refused with it."""
    with within(Message("“%(name)s”", {"name": printable(name)})), as_it_was_written():
        yield


@contextmanager
def as_it_was_written() -> Iterator[None]:
    """For what no check has named. The versions that come of it are checked like any others."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise refusal(say("It is not as an earlier Scorekeeper wrote it.")) from None


def from_file(book: Book, content: dict[str, Any]) -> Payload:
    """As from a phone's file of today. A damaged game holds up only itself and its later parts."""
    sound, damaged = [], dict[str, Refusal]()
    for game in items(content, "games", dict):
        uid = identifier(game, "id")
        try:
            with within():
                copy = _read_copy(game)
        except Unreadable as error:
            damaged[uid] = Refusal(error.message, error.setup, tuple(error.place))
            continue
        if copy["continues"] in damaged:
            damaged[uid] = damaged[copy["continues"]]
        else:  # a file does not say what was edited
            sound.append(copy | {"edited": ["changed", *copy["edits"]]})
    with as_it_was_written():
        found = _payload(Copies(book, sound), sound, items(content, "evenings", dict))
    payload = read_payload(found)
    return replace(payload, unreadable={**payload.unreadable, **damaged})


def from_storage(book: Book, stored: dict[str, Any]) -> dict[str, Any]:
    """What was unsent, as a payload. Under "kept" is what stays on the phone, by its new name, and
    under "became" the game that each part is now in.
    """
    held, evenings, drafts = [], [], []
    for name, value in stored.items():
        with reading(name):
            if name.startswith("game/"):
                edited = items(value, "edited", str)
                held.append(_read_copy(get(value, "game", dict)) | {"edited": edited})
            elif name.startswith("evening/"):
                identifier(get(value, "evening", dict), "id")
                evenings.append((value["evening"], get(value, "edited", list)))
            elif name.startswith("draft/"):
                drafts.append(_read_draft(value))
    kept: dict[str, Any] = {
        name: get(stored, name, kind) for name, kind in AS_THEY_WERE.items() if name in stored
    }
    own = identifier(stored, "own") if stored.get("own", "") != "" else ""

    with as_it_was_written():
        copies = Copies(book, held, named=[own, *(draft["game"] for draft in drafts)])
        found = _payload(copies, held, [])
    needed = {version["evening"] for version in found["games"]}
    found["evenings"] = [one for one, edited in evenings if edited or one["id"] in needed]
    chain_of = {copy["id"]: chain for chain in copies.chains for copy in chain}
    became = {uid: copies.game_id(chain) for uid, chain in chain_of.items()}
    if own:
        kept["table"] = became.get(own, own)
    for name in (name for name in stored if name.startswith("plan/")):
        uid = name.removeprefix("plan/")  # "new", or the game that was being changed
        kept[f"plan/{became.get(uid, uid)}"] = get(stored, name, dict)
    for draft in sorted(drafts, key=lambda one: _is_last(chain_of.get(one["game"], []), one)):
        now = _todays_draft(copies, draft, chain_of.get(draft["game"], []))
        kept[f"draft/{now['game']}/{now.get('correcting', 'next')}"] = now
    return found | {"kept": kept, "became": became}


def _payload(copies: Copies, held: Sequence[Copy], evenings: Any) -> dict[str, Any]:
    versions = [version for chain in copies.chains for version in copies.versions(chain)]
    seats = (seat for copy in held if copy["edited"] for seat in copy["players"])
    respelled = {seat["id"]: seat["name"] for seat in seats if seat.get("respelled")}
    return {"games": versions, "evenings": evenings, "respelled": respelled}


def _is_last(chain: Sequence[Copy], draft: Mapping[str, Any]) -> bool:
    """Of the drafts of a game's parts, the last one's is in use."""
    return bool(chain) and chain[-1]["id"] == draft["game"]


def _todays_draft(copies: Copies, old: dict[str, Any], chain: Sequence[Copy]) -> dict[str, Any]:
    """It listed the rounds of its own part that its player had seen. Today's names the last."""
    seen = {copies.resolve(uid) for uid in (*old["seen"], old.get("reopens") or "")}
    after = ""
    for copy in chain:
        for one in copy["rounds"]:
            if copy["id"] != old["game"] or one["id"] in seen:
                after = one["id"]
        if copy["id"] == old["game"]:
            break
    draft = {name: value for name, value in old.items() if name not in ("seen", "trimmed")}
    rounds = {key: copies.resolve(old[key]) for key in ("correcting", "reopens") if old.get(key)}
    return (
        draft | rounds | {"game": copies.game_id(chain) if chain else old["game"], "after": after}
    )


def _read_draft(draft: dict[str, Any]) -> dict[str, Any]:
    """The page uses it as it is."""
    identifier(draft, "game")
    for key in ("correcting", "reopens"):
        identifier({key: maybe(draft, key, str)}, key, optional=True)
    for key in ("seen", "counted"):
        items(draft, key, str)
    for side in items(draft, "sides", dict):
        identifier(side, "id")
        items(side, "players", str)
    for state in (draft, *items(draft, "steps", dict)):
        for field in (typed := get(state, "typed", dict)):
            get(typed, field, str)
    maybe(draft, "was", dict)
    return {name: value for name, value in draft.items() if value is not None}


def _read_copy(copy: Copy) -> Copy:
    """Only its shape is checked. A game that the forms would refuse must come through, so that it
    stays on its phone to be corrected, and holds up no other.
    """
    for key, kind in FIELDS.items():
        get(copy, key, kind)
    _check_seating(copy)
    for key in ("id", "evening", "continues"):
        identifier(copy, key, optional=key == "continues")
    milliseconds(copy, "played")
    counts = {setting: count(copy["edits"], setting) for setting in older.SETTINGS}
    rounds = _in_bounds(items(copy, "rounds", dict))
    for one in rounds:
        identifier(one, "id")
        identifiers(one, "differs_from")
        milliseconds(one, "at")
        if not one["revisions"] or not all(map(_is_revision, one["revisions"])):
            raise wrong("revisions", say("an object"))
    edits = {setting: number for setting, number in counts.items() if number}
    copy = copy | {"rounds": rounds, "edits": edits}
    with as_it_was_written():
        older.versions_of([copy], older.edits_of(copy, str))
        older.totals_of(copy)
    return copy


def _check_seating(copy: Copy) -> None:
    if len(seats := items(copy, "players", dict)) < 2:
        raise refusal(say("Enter at least two names."))
    for seat in seats:
        identifier(seat, "id")
        get(seat, "name", str)
    sides = len(identifiers(copy, "side_ids"))
    if copy["sides"] != sides:
        raise wrong("side_ids", say("a list with a number for each side"))
    start, carried = items(copy, "start", int), identifiers(copy, "carried", blanks=True)
    for key, by_side in (("start", start), ("carried", carried)):
        if len(by_side) not in (0, sides):
            raise wrong(key, say("a list with a number for each side"))
    if maybe(copy, "called", int) not in (None, *range(sides)):
        raise wrong("called", say("one of the sides"))


def _is_revision(revision: Any) -> bool:
    if isinstance(revision, dict):
        return isinstance(revision.get("entry"), dict)
    return revision in (REMOVED, older.ASIDE)


def _in_bounds(rounds: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Cut just past a limit, a game is refused for it as quickly as any other."""
    found, room = [], MOST_REVISIONS + 1
    for one in rounds[: MOST_KEPT_ROUNDS + 1]:
        found.append(one | {"revisions": get(one, "revisions", list)[: max(room, 1)]})
        room -= len(one["revisions"])
    return found
