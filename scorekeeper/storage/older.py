"""Games as format 3 stored them, in the database or on a phone, turned into versions.

That format had each part of a game by itself, as a copy. A copy had no edits, so they are
derived from what it holds: one for each revision of each round, and one for each of its settings,
such as the seating or the target. Databases have been migrated this way, so it must never change.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.ids import derived_id
from ..scoring.round import REMOVED
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from ..scoring.versions import PART_FIELDS, Part, Version, new_version

Copy: TypeAlias = dict[str, Any]
Resolve: TypeAlias = Callable[[str], str]  # the scorebook's own id for a player, evening or round
ASIDE = "aside"  # a revision by which a round waited for a player's answer
SETTINGS = ("seating", "rules", "start", "target", "ending", "removal", "evening")
_DERIVED = re.compile(r"[0-9a-f]{10}|[0-9a-f]{6}-[0-9]+-[0-9a-f]{6}")  # a revision's, a setting's


def with_starts(copies: Iterable[Copy]) -> dict[str, Copy]:
    """By id. A later part's stored start was stale once the part before it had been corrected."""
    stored, found = {copy["id"]: copy for copy in copies}, dict[str, Copy]()

    def with_start(uid: str) -> Copy:
        if uid not in found:
            copy = found[uid] = stored[uid]  # at once, so that a circle ends
            if copy["carried"] and copy["continues"] in stored:
                totals = totals_of(with_start(copy["continues"]))
                start = list(map(totals.get, copy["carried"], _start(copy)))
                found[uid] = copy | {"start": start}
        return found[uid]

    return {uid: with_start(uid) for uid in stored}


def totals_of(copy: Copy) -> dict[str, int]:
    """By the side's id."""
    names = tuple(player["name"] for player in copy["players"])
    setup = Setup(names, copy["sides"], 0, RuleSet.from_json(copy["rules"]), tuple(copy["start"]))
    newest = (one["revisions"][-1] for one in copy["rounds"])
    entries = [Entry.from_json(one["entry"]) for one in newest if one not in (REMOVED, ASIDE)]
    return dict(zip(copy["side_ids"], Game(setup, tuple(entries)).result.totals, strict=True))


def versions_of(chain: Sequence[Copy], edits: Iterable[str]) -> list[Version]:
    """One, and a second if rounds were set aside."""
    rounds = [one for copy in chain for one in copy["rounds"]]
    waiting = [one["id"] for one in rounds if one["revisions"][-1] == ASIDE]
    answered = [
        one["id"] for one in rounds if ASIDE in one["revisions"] and one["id"] not in waiting
    ]
    shared = [*edits, *(derived_id(uid, how) for uid in answered for how in ("kept", "aside"))]

    def version(parts: list[Part], marker: str) -> Version:
        marked = dict.fromkeys(shared + [derived_id(uid, marker) for uid in waiting])
        last = chain[-1]
        return new_version(parts, last["evening"], edits=list(marked), removed=last["removed"])

    kept = version([_part(copy, left_out=waiting) for copy in chain], "kept")
    if not waiting:
        return [kept]
    rivals = [uid for one in rounds if one["id"] in waiting for uid in one.get("differs_from", ())]
    other = version([_part(copy, left_out=rivals) for copy in chain], "aside")
    if not rivals:  # they were played after the game had ended elsewhere
        other |= {"abandoned": False, "called": None}
    return [kept, other]


def edits_of(copy: Copy, resolve: Resolve, left_out: Collection[str] = ()) -> list[str]:
    """`left_out` names settings."""
    edits = [edit for history in _histories(copy, resolve).values() for edit in history]
    settings = _settings(copy, resolve).items()
    return edits + [_setting_edit(copy, *one) for one in settings if one[0] not in left_out]


def is_derived(edit: str) -> bool:
    return bool(_DERIVED.fullmatch(edit))


def counts_in(edits: Collection[str], uid: str) -> dict[str, int]:
    """How often each setting of that part had been edited, going by a version's edits."""
    counted = [edit.split("-") for edit in edits if is_derived(edit) and "-" in edit]
    return {
        setting: max((int(n) for name, n, _ in counted if name == _name(uid, setting)), default=0)
        for setting in SETTINGS
    }


def has_grown(copy: Copy, saved: Copy, saved_edits: Collection[str], resolve: Resolve) -> bool:
    """Whether a copy has all that the scorebook's has. Of two settings, the one that had been
    edited more often stood in that format, and so it does here.
    """
    counts = counts_in(saved_edits, copy["id"])
    newer = {setting for setting in SETTINGS if copy["edits"].get(setting, 0) > counts[setting]}
    theirs = _settings(saved, resolve)
    for setting, value in _settings(copy, resolve).items():
        # The edit tells what it was before the parts were joined, and the value after a merge.
        is_same = _setting_edit(copy, setting, value) in saved_edits or (
            value == theirs[setting] and copy["edits"].get(setting, 0) == counts[setting]
        )
        if setting not in newer and not is_same:
            return False
    # A change of sides or rules left nothing of a removed round but its id.
    wiped = {one["id"] for one in copy["rounds"] if one["revisions"][0] == REMOVED}
    ours = _histories(copy, resolve)
    return all(
        ours.get(uid, [])[: len(history)] == history
        or (uid in wiped and not newer.isdisjoint({"seating", "rules"}))
        for uid, history in _histories(saved, resolve).items()
    )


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
    own["start"] = _start(copy)
    return {name: own[name] if name in own else copy[name] for name in PART_FIELDS}


def _revisions(one: Mapping[str, Any]) -> list[Any]:
    return [revision for revision in one["revisions"] if revision != ASIDE] or [REMOVED]


def _start(copy: Copy) -> list[int]:
    return copy["start"] or [0] * copy["sides"]


def _order(copy: Copy, resolve: Resolve) -> list[int]:
    """Sides go in the order of their ids, so that a change of seats changes nothing else."""
    sides = [resolve(uid) for uid in copy["side_ids"]]
    return sorted(range(len(sides)), key=sides.__getitem__)


def _histories(copy: Copy, resolve: Resolve) -> dict[str, list[str]]:
    """By round, an edit for each revision."""
    order = _order(copy, resolve)

    def edit(uid: str, place: int, revision: Any) -> str:
        numbers = revision != REMOVED and Entry.from_json(revision["entry"]).moved(order).to_json()
        return _hashed(uid, place, numbers)

    return {
        one["id"]: [edit(one["id"], *revision) for revision in enumerate(_revisions(one))]
        for one in copy["rounds"]
    }


def _settings(copy: Copy, resolve: Resolve) -> dict[str, object]:
    players = [resolve(player["id"]) for player in copy["players"]]
    start, carried = _start(copy), copy["carried"] or [""] * copy["sides"]
    called = copy["called"] is not None and resolve(copy["side_ids"][copy["called"]])
    return {
        "seating": [players, copy["sides"], copy["dealer"]],
        "rules": [copy["rules"]["preset"], copy["rules"]["points"]],
        "start": [resolve(carried[side]) or start[side] for side in _order(copy, resolve)],
        "target": [copy["rules"]["target"], copy["usual_target"]],
        "ending": [copy["abandoned"], called],
        "removal": copy["removed"],
        "evening": resolve(copy["evening"]),
    }


def _setting_edit(copy: Copy, setting: str, value: object) -> str:
    return f"{_name(copy['id'], setting)}-{copy['edits'].get(setting, 0)}-{_hashed(value)[:6]}"


def _name(uid: str, setting: str) -> str:
    return derived_id(uid, setting)[:6]


def _hashed(*values: object) -> str:
    return derived_id(json.dumps(values, sort_keys=True))[:10]
