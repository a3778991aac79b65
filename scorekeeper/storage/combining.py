"""What becomes of a game that is here, when a phone or a file has it too.

Two with a history in common are merged. For any others, one comparison says how they stand now.
docs/data.md has this as a table.
"""

import json
from collections.abc import Callable, Sequence

from ..scoring.ids import derived_id
from ..scoring.round import REMOVED
from ..scoring.sheets import Sheet, differences, goes_further
from ..scoring.versions import Version, edited, merge, parts_of, with_parts
from . import documents, game_rows
from .books import Book, new_id

IMPORTED = "imported"  # begins the id of each edit that an import has made, and no player

Read = Callable[[Version], Sheet]


def imported_edit() -> str:
    return f"{IMPORTED}-{new_id()[:8]}"


def with_its_own_edit(sheet: Version) -> Version:
    """For a sheet with no history that is put in question. The edit follows from its play, so the
    answer, which has that edit, settles it however often it comes again.
    """
    play = [
        [part[key] for key in ("part", "abandoned", "called")]
        + [one["revisions"][-1]["entry"] for one in part["rounds"] if _counts(one)]
        for part in parts_of(sheet)
    ]
    facts = [play, sheet["rules"], parts_of(sheet)[0]["start"], sheet["removed"]]
    edit = f"{IMPORTED}-{derived_id(json.dumps(facts, sort_keys=True))}"
    return sheet | {"edits": [*sheet["edits"], edit]}


def have_history_in_common(one: Version, other: Version) -> bool:
    if not one["edits"] and not _rounds(
        one
    ):  # an earlier release's import, which has no id to share
        return bool(_by_players(other)) and not other["seated_by"]
    ids = ({*own["edits"], *(played["id"] for played in _rounds(own))} for own in (one, other))
    return bool(set.intersection(*ids))


def from_a_phone(
    book: Book, ours: list[Version], theirs: Sequence[Version], read: Read
) -> list[Version]:
    for sheet in theirs:
        if not sheet["edits"] and not any(have_history_in_common(sheet, one) for one in ours):
            sheet = with_its_own_edit(sheet)
        if any(_has_edits_of(one, sheet) for one in ours):
            ours = merge(ours, [sheet])
            continue
        replaced = [one for one in ours if _has_grown_from(sheet, one)]
        others = [own for own in theirs if own["edits"]]  # those are not compared with each other
        unclaimed = (one for one in ours if not any(_has_edits_of(one, own) for own in others))
        replaced += [one for one in unclaimed if _stands_over(sheet, one, read)][:1]
        if replaced:
            ours = merge(ours, [_with_edits_of(sheet, *replaced)])
        elif settled := [one for one in ours if _settles(book, one, sheet, len(theirs), read)]:
            ours = merge(ours, [_with_edits_of(settled[0], sheet)])
        else:
            ours = _as_two_sheets(ours, sheet)
    return ours


def from_an_export(
    book: Book, ours: list[Version], theirs: Version, read: Read, asks: bool
) -> list[Version]:
    """`asks`: it is a phone's file of version 2, in which a difference is a question."""
    here, sent = read(ours[0]), read(theirs)
    takes_its_place = _gives_way(here, sent) and not _by_players(ours[0])
    is_further = goes_further(here, sent) or takes_its_place
    if is_further and not _was_taken_back(book, ours[0], theirs):
        return edited(ours, _completed(ours[0], theirs, takes_its_place), imported_edit())
    if not asks or goes_further(sent, here) or _is_the_same(here, sent._replace(date=here.date)):
        return ours
    return _as_two_sheets(ours, with_its_own_edit(theirs | {"edits": []}))


def _has_grown_from(theirs: Version, ours: Version) -> bool:
    """As in a merge. But a version that stood here took over an import's edits, which its own
    later versions lack.
    """
    needed = {*_by_players(ours), *ours["edits"][-1:]}
    return have_history_in_common(ours, theirs) and needed <= {*theirs["edits"]}


def _stands_over(theirs: Version, ours: Version, read: Read) -> bool:
    """Where history cannot tell, since ours has none in common or an import has written in it."""
    lacks = {*ours["edits"]} - {*theirs["edits"]}
    if have_history_in_common(ours, theirs) and lacks <= {*_by_players(ours)}:
        return False
    here, sent = read(ours), read(theirs)
    if _is_the_same(here, sent):
        return bool(_by_players(theirs))
    is_further = goes_further(here, sent) or _gives_way(here, sent)
    return is_further and theirs["played"] > ours["played"]


def _settles(book: Book, ours: Version, theirs: Version, sheets: int, read: Read) -> bool:
    """Ours already says all that theirs does, or theirs is a sheet that has been asked about."""
    if not _by_players(theirs):
        return _is_the_same(read(ours), read(theirs))
    was_asked = sheets > 1 and with_its_own_edit(theirs)["edits"][-1] in ours["edits"]
    not_kept = derived_id(theirs["id"], derived_id(*sorted(theirs["edits"])))  # as in sheets.js
    return was_asked or bool(documents.read(book, not_kept))


def _is_the_same(one: Sheet, other: Sheet) -> bool:
    """Two sheets would not show who deals, so that is no question."""
    return all(found.what == "dealer" for found in differences(one, other))


def _gives_way(ours: Sheet, theirs: Sheet) -> bool:
    """Ours is no more than a seating, and theirs has been played."""
    is_empty = len(ours.parts) == 1 and not ours.parts[0].has_play and not ours.removed
    return is_empty and theirs.parts[0].has_play


def _was_taken_back(book: Book, ours: Version, theirs: Version) -> bool:
    """An old export still has the round that was removed here, the ending that was undone, or the
    sheet that was not kept. Play that is later than all of ours is none of those.
    """
    others = (
        game.versions[0] for game in game_rows.select(book, "AND e.uid = ?", theirs["evening"])
    )
    not_kept = [
        one
        for one in others
        if one["id"] == one["seated_by"] != ours["id"] and {*one["edits"]} & {*ours["edits"]}
    ]
    latest = max(one["played"] for one in (ours, *not_kept))
    if theirs["played"] != latest:
        return bool(theirs["played"] < latest)
    if len(_rounds(theirs)) > sum(map(_counts, _rounds(ours))) and theirs["part"] == ours["part"]:
        return bool(not_kept) or not all(map(_counts, _rounds(ours)))
    return bool(_by_players(ours))


def _completed(ours: Version, theirs: Version, is_empty: bool) -> Version:
    """What is here keeps its ids and its history, and what the export has beyond that follows."""
    *earlier, last = parts_of(ours)
    same, *later = parts_of(theirs)[len(earlier) :]
    more = same["rounds"][sum(map(_counts, last["rounds"])) :]
    kept = {"rounds": [*last["rounds"], *more]}
    if not is_empty:
        kept |= {key: last[key] for key in ("players", "side_ids", "carried", "start")}
    completed = same | kept
    if later:
        sides = dict(zip(same["side_ids"], completed["side_ids"], strict=True))
        later[0] = later[0] | {"carried": [sides.get(side, "") for side in later[0]["carried"]]}
    evening = (theirs if theirs["played"] > ours["played"] else ours)["evening"]
    begun = (ours if evening == ours["evening"] else theirs)["begun"]
    return with_parts(ours | {"evening": evening, "begun": begun}, [*earlier, completed, *later])


def _as_two_sheets(ours: Sequence[Version], theirs: Version) -> list[Version]:
    """Each needs an edit that the other lacks."""
    return merge([one | {"edits": one["edits"] or [imported_edit()]} for one in ours], [theirs])


def _has_edits_of(one: Version, other: Version) -> bool:
    return {*one["edits"]} >= {*other["edits"]}


def _with_edits_of(kept: Version, *others: Version) -> Version:
    """Its own come last, so that the last edit is always the one that says what it holds."""
    own = {*kept["edits"]}
    taken = dict.fromkeys(edit for one in others for edit in one["edits"] if edit not in own)
    return kept | {"edits": [*taken, *kept["edits"]]} if taken else kept


def _by_players(version: Version) -> list[str]:
    return [edit for edit in version["edits"] if not edit.startswith(IMPORTED)]


def _rounds(version: Version) -> list[Version]:
    return [one for part in parts_of(version) for one in part["rounds"]]


def _counts(one: Version) -> bool:
    return bool(one["revisions"][-1] != REMOVED)
