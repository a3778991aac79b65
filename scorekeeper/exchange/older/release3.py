"""What release 3 left on a phone, under `book:`, or in a phone's file: copies of games."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...scoring.ids import derived_id
from ...scoring.message import Refused, refusal, say
from ...scoring.versions import MOST_KEPT_ROUNDS, MOST_REVISIONS
from ...storage import aliases, documents, game_rows, older, players
from ...storage.books import Book
from ...storage.older import Copy
from ...storage.receiving import Parcel, Refusal
from ..phones import read_parcel

AS_THEY_WERE = ("verdicts", "deck", "has-scored", "keeping-tip", "clock", "phone", "plan/new")


@contextmanager
def as_that_release_wrote_it() -> Iterator[None]:
    """The versions that come of it are checked like any others, so its own shape is not."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError):
        raise refusal(say("It is not as an earlier Scorekeeper wrote it.")) from None


def from_file(book: Book, content: dict[str, Any]) -> Parcel:
    """As from a phone's file of today. A damaged game holds up no other."""
    sound, damaged = [], {}
    with as_that_release_wrote_it():
        for chain in older.chains(content["games"]):
            try:
                with as_that_release_wrote_it():
                    older.versions_of([_in_bounds(copy) for copy in chain], str)
                sound += chain
            except Refused as refused:
                damaged[chain[0]["id"]] = Refusal(refused.problems[0].message)
        found = _parcel(book, sound, {copy["id"] for copy in sound}, content["evenings"])
    parcel = read_parcel(found)
    return replace(parcel, unreadable={**parcel.unreadable, **damaged})


def from_storage(book: Book, stored: Mapping[str, Any]) -> dict[str, Any]:
    """What was unsent, as a parcel, and under "kept" what stays on the phone, by its new name."""
    games, evenings, drafts = (
        [value for name, value in stored.items() if name.startswith(f"{kind}/")]
        for kind in ("game", "evening", "draft")
    )
    copies = [held["game"] for held in games]
    unsent = {held["game"]["id"] for held in games if held["edited"]}
    needed = {copy["evening"] for copy in copies if copy["id"] in unsent}
    evenings = [
        one["evening"] for one in evenings if one["edited"] or one["evening"]["id"] in needed
    ]
    whole = {copy["id"]: chain[0]["id"] for chain in older.chains(copies) for copy in chain}

    def whole_uid(uid: str) -> str:
        saved = game_rows.find(book, uid)
        return saved.whole_uid if saved else whole.get(uid, uid)

    kept = {name: stored[name] for name in AS_THEY_WERE if name in stored}
    if "own" in stored:
        kept["table"] = whole_uid(stored["own"])
    rounds = aliases.every(book, "round")
    # Of a game's parts, the last one's draft is the one in use.
    for draft in sorted(drafts, key=lambda one: whole.get(one["game"]) != one["game"]):
        ids = [draft.get("correcting"), draft.get("reopens") or (draft["seen"] or [""])[-1]]
        correcting, after = (rounds.get(uid, uid) for uid in ids)
        uid = whole_uid(draft["game"])
        own = {name: value for name, value in draft.items() if name not in ("seen", "trimmed")}
        own |= {"game": uid, "after": after} | ({"correcting": correcting} if correcting else {})
        kept[f"draft/{uid}/{correcting or 'next'}"] = own
    return _parcel(book, copies, unsent, evenings) | {"kept": kept}


def _parcel(
    book: Book, copies: list[Copy], unsent: Collection[str], evenings: Any
) -> dict[str, Any]:
    uid_of = {one.id: one.uid for one in players.every(book, removed_too=True)}
    known = {
        uid: uid_of.get(row, uid) for row, ids in players.other_ids(book).items() for uid in ids
    }
    known |= aliases.every(book, "evening") | aliases.every(book, "round")

    def resolve(uid: str) -> str:
        return known.get(uid, uid)

    versions = []
    for chain in older.chains(_in_bounds(copy) for copy in copies):
        first, ids = chain[0], {copy["id"] for copy in chain}
        undone = [one for one in copies if one["continues"] in ids and one["id"] not in ids]
        if not any(copy["id"] in unsent for copy in chain + undone):
            continue
        saved = [edit for one in documents.read(book, first["id"]) for edit in one["edits"]]
        if (part := game_rows.find(book, first["id"])) and part.continues:
            # The scorebook has it as a later part, and the phone has removed it since.
            chain = [first | {"id": derived_id(first["id"])}, *chain[1:]]
        # Removing a later part was an edit of the game that it carried on.
        more = [e for one in undone for e in older.versions_of([one], resolve, saved)[0]["edits"]]
        versions += [
            one | {"edits": one["edits"] + more} for one in older.versions_of(chain, resolve, saved)
        ]
    seats = (seat for copy in copies if copy["id"] in unsent for seat in copy["players"])
    respelled = {seat["id"]: seat["name"] for seat in seats if seat.get("respelled")}
    return {"games": versions, "evenings": evenings, "respelled": respelled}


def _in_bounds(copy: Copy) -> Copy:
    """Cut just past a limit, a game is refused for it as quickly as any other."""
    rounds, room = [], MOST_REVISIONS + 1
    for one in copy["rounds"][: MOST_KEPT_ROUNDS + 1]:
        rounds.append(one | {"revisions": one["revisions"][: max(room, 1)]})
        room -= len(one["revisions"])
    return copy | {"rounds": rounds}
