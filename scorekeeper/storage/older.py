"""Games as release 3 stored them, in the database or on a phone, turned into versions.

Such a copy had no edits, so they are derived from what it holds: one for each revision of each
round, and one for each of its other parts as it was last edited. A copy that only went further than
another therefore has all its edits, and any other difference is a question.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from ..scoring.entry import Entry
from ..scoring.ids import derived_id
from ..scoring.round import REMOVED
from ..scoring.versions import PART_FIELDS, Part, Version, new_version

Copy: TypeAlias = dict[str, Any]
Resolve: TypeAlias = Callable[[str], str]  # the scorebook's own id for a player, evening or round
ASIDE = "aside"  # a revision by which a round waited for a player's answer


def chains(copies: Iterable[Copy]) -> list[list[Copy]]:
    """Each game's parts, in order. A later part that was removed alone is a game by itself."""
    by_id = {copy["id"]: copy for copy in copies}
    later: dict[str, Copy] = {}
    for copy in sorted(by_id.values(), key=lambda one: one["removed"]):
        earlier = by_id.get(copy["continues"])
        if earlier and earlier["removed"] == copy["removed"]:
            later.setdefault(earlier["id"], copy)
    found: list[list[Copy]] = []
    named = {copy["id"] for copy in later.values()}
    # The first parts come first. Any that is left after those has been in a circle.
    for first in sorted(by_id.values(), key=lambda one: one["id"] in named):
        chain, uid = [], first["id"]
        while uid in by_id:
            chain.append(by_id.pop(uid))
            uid = later.get(uid, {}).get("id")
        found += [chain] if chain else []
    return found


def versions_of(
    chain: Sequence[Copy], resolve: Resolve, saved: Iterable[str] = ()
) -> list[Version]:
    """One, and a second if rounds were set aside. `saved` has the edits of the scorebook's copy."""
    chain = [
        copy | {"rounds": [one | {"id": resolve(one["id"])} for one in copy["rounds"]]}
        for copy in chain
    ]
    edits = [edit for copy in chain for edit in _edits(copy, resolve, list(saved))]
    rounds = [one for copy in chain for one in copy["rounds"]]
    waiting = [one["id"] for one in rounds if one["revisions"][-1] == ASIDE]
    answered = [
        one["id"] for one in rounds if ASIDE in one["revisions"] and one["id"] not in waiting
    ]
    edits += [derived_id(uid, answer) for uid in answered for answer in ("kept", "aside")]

    def version(parts: list[Part], marker: str) -> Version:
        marked = dict.fromkeys(edits + [derived_id(uid, marker) for uid in waiting])
        last = chain[-1]
        return new_version(parts, last["evening"], edits=list(marked), removed=last["removed"])

    kept = version([_part(copy, left_out=waiting) for copy in chain], "kept")
    if not waiting:
        return [kept]
    rivals = [
        resolve(uid)
        for one in rounds
        if one["id"] in waiting
        for uid in one.get("differs_from", ())
    ]
    other = version([_part(copy, left_out=rivals) for copy in chain], "aside")
    if not rivals:  # they were played after the game had ended elsewhere
        other |= {"abandoned": False, "called": None}
    return [kept, other]


def _part(copy: Copy, left_out: Sequence[str]) -> Part:
    rounds, counted, seats = [], 0, len(copy["players"])
    for one in copy["rounds"]:
        if one["id"] not in left_out:
            revisions = _revisions(one)
            dealer = (
                (copy["dealer"] + counted) % seats if one.get("dealer") is None else one["dealer"]
            )
            rounds.append(
                {"id": one["id"], "at": one["at"], "dealer": dealer, "revisions": revisions}
            )
            counted += revisions[-1] != REMOVED
    players = [{"id": player["id"], "name": player["name"]} for player in copy["players"]]
    own = {"part": copy["id"], "players": players, "rounds": rounds}
    own["start"] = copy["start"] or [0] * copy["sides"]
    return {name: own[name] if name in own else copy[name] for name in PART_FIELDS}


def _revisions(one: Mapping[str, Any]) -> list[Any]:
    return [revision for revision in one["revisions"] if revision != ASIDE] or [REMOVED]


def _edits(copy: Copy, resolve: Resolve, saved: Sequence[str]) -> Iterator[str]:
    """Sides go in the order of their ids, so that a change of seats changes nothing else."""
    sides = [resolve(uid) for uid in copy["side_ids"]]
    order = sorted(range(len(sides)), key=sides.__getitem__)
    for one in copy["rounds"]:
        for place, revision in enumerate(_revisions(one)):
            numbers = (
                revision != REMOVED and Entry.from_json(revision["entry"]).moved(order).to_json()
            )
            yield _hashed(one["id"], place, numbers)
    start = copy["start"] or [0] * len(sides)
    carried = copy["carried"] or [""] * len(sides)
    values = {
        "seating": [
            [resolve(player["id"]) for player in copy["players"]],
            len(sides),
            copy["dealer"],
        ],
        "rules": [copy["rules"]["preset"], copy["rules"]["points"]],
        "start": [resolve(carried[side]) or start[side] for side in order],
        "target": [copy["rules"]["target"], copy["usual_target"]],
        "ending": [copy["abandoned"], copy["called"] is not None and sides[copy["called"]]],
        "removal": copy["removed"],
        "evening": resolve(copy["evening"]),
    }
    for part, value in values.items():
        # Release 3 counted each part's edits, and the higher count stood. So it does here.
        name, count = derived_id(copy["id"], part)[:6], copy["edits"].get(part, 0)
        yield f"{name}-{count}-{_hashed(value)[:6]}"
        yield from (
            one for one in saved if one.startswith(f"{name}-") and int(one.split("-")[1]) < count
        )


def _hashed(*values: object) -> str:
    return derived_id(json.dumps(values, sort_keys=True))[:10]
