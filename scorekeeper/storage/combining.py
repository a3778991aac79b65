"""What becomes of a game that is here, when a phone or a file has it too.

Two with a history in common are merged. For any others, one comparison says how they stand now.
docs/data.md has this as a table.
"""

import json
from collections.abc import Callable, Sequence

from ..scoring.ids import derived_id
from ..scoring.sheets import Sheet, differences, goes_further
from ..scoring.strangers import is_split_off
from ..scoring.versions import Version, counts, edited, merge, parts_of, rounds_of, with_parts
from . import aliases, documents, game_rows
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
        + [one["revisions"][-1]["entry"] for one in part["rounds"] if counts(one)]
        for part in parts_of(sheet)
    ]
    facts = [play, sheet["rules"], parts_of(sheet)[0]["start"], sheet["removed"]]
    edit = f"{IMPORTED}-{derived_id(json.dumps(facts, sort_keys=True))}"
    return sheet | {"edits": [*sheet["edits"], edit]}


def have_history_in_common(one: Version, other: Version) -> bool:
    """An edit, or a round's id. An earlier release's import of a game with no round has neither."""
    if not one["edits"] and not rounds_of(one):
        return bool(_by_players(other)) and not other["seated_by"]
    ids = ({*own["edits"], *(played["id"] for played in rounds_of(own))} for own in (one, other))
    return bool(set.intersection(*ids))


def from_a_phone(
    book: Book, ours: list[Version], theirs: Sequence[Version], read: Read
) -> list[Version]:
    for sheet in theirs:
        if not sheet["edits"] and not any(have_history_in_common(sheet, one) for one in ours):
            sheet = with_its_own_edit(sheet)
        ours = _with_a_sheet(book, ours, sheet, theirs, read)
    return ours


def _with_a_sheet(
    book: Book, ours: list[Version], sheet: Version, theirs: Sequence[Version], read: Read
) -> list[Version]:
    if any(_has_edits_of(one, sheet) for one in ours):
        return merge(ours, [sheet])
    if earlier := [one for one in ours if _has_grown_from(sheet, one)]:
        return merge(ours, [_with_edits_of(sheet, *earlier)])

    # History cannot tell, so they are compared. The phone's own sheets are not, with each other.
    sent = read(sheet)
    own = {edit for one in theirs for edit in one["edits"][-1:]}
    strangers = [
        one for one in ours if _needs_comparing(one, sheet) and own.isdisjoint(one["edits"][-1:])
    ]
    for one in strangers:
        if _is_the_same(read(one), sent):
            kept, other = (sheet, one) if _by_players(sheet) else (one, sheet)
            return merge(ours, [_with_edits_of(kept, other)])
    for one in ours:
        if _has_answered(book, one, sheet, is_in_question=len(theirs) > 1):
            return merge(ours, [_with_edits_of(one, sheet)])
    for one in strangers:
        here = read(one)
        is_further = goes_further(here, sent) or _gives_way(here, sent)
        if is_further and sheet["played"] > one["played"]:
            return merge(ours, [_with_edits_of(sheet, one)])
    return _as_two_sheets(ours, sheet)


def from_an_export(
    book: Book, ours: list[Version], theirs: Version, read: Read, asks: bool
) -> list[Version]:
    """`asks`: it is a phone's file of version 2, in which a difference is a question."""
    here, sent = read(ours[0]), read(theirs)
    is_later = theirs["played"] > ours[0]["played"]
    takes_its_place = is_later and _gives_way(here, sent) and not _by_players(ours[0])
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


def _needs_comparing(ours: Version, theirs: Version) -> bool:
    """They have no history in common, or an import has written in ours since."""
    lacks = {*ours["edits"]} - {*theirs["edits"]}
    return not have_history_in_common(ours, theirs) or not lacks <= {*_by_players(ours)}


def _has_answered(book: Book, ours: Version, theirs: Version, is_in_question: bool) -> bool:
    """Theirs was asked about here, as an export had it. Or the sheet that an answer did not keep is
    here as a game of its own, under the id that sheets.js gives it.
    """
    was_asked = is_in_question and with_its_own_edit(theirs)["edits"][-1] in ours["edits"]
    not_kept = derived_id(theirs["id"], derived_id(*sorted(theirs["edits"])))
    return was_asked or bool(documents.read(book, not_kept))


def _is_the_same(one: Sheet, other: Sheet) -> bool:
    """Who deals is no question, as no sheet shows it. Nor is who sat in a removed game."""
    unasked = ("dealer", "players") if one.removed else ("dealer",)
    return all(found.what in unasked for found in differences(one, other))


def _gives_way(ours: Sheet, theirs: Sheet) -> bool:
    """Ours is no more than a seating, and theirs has been played."""
    is_empty = len(ours.parts) == 1 and not ours.parts[0].has_play and not ours.removed
    return is_empty and theirs.parts[0].has_play


def _was_taken_back(book: Book, ours: Version, theirs: Version) -> bool:
    """An old export still has the round that was removed here, the ending that was undone, or the
    sheet that was not kept. Play that is later than all of ours is none of those.
    """
    not_kept = _sheets_not_kept(book, ours, theirs["evening"])
    if all(theirs["played"] > one["played"] for one in (ours, *not_kept)):
        return False
    rounds = rounds_of(ours)
    if theirs["part"] == ours["part"] and len(rounds_of(theirs)) > sum(map(counts, rounds)):
        return bool(not_kept) or not all(map(counts, rounds))
    return bool(_by_players(ours)) or theirs["played"] < ours["played"]


def _sheets_not_kept(book: Book, ours: Version, evening: str) -> list[Version]:
    """Each became a game that is seated by itself, and has the answer's edit as ours does."""
    games = game_rows.select(book, "AND e.uid = ?", aliases.resolve(book, "evening", evening))
    split_off = (game.versions[0] for game in games if is_split_off(game.versions[0]))
    return [one for one in split_off if one != ours and {*one["edits"]} & {*ours["edits"]}]


def _completed(ours: Version, theirs: Version, is_empty: bool) -> Version:
    """What is here keeps its ids and its history, and what the export has beyond that follows."""
    *earlier, last = parts_of(ours)
    same, *later = parts_of(theirs)[len(earlier) :]
    more = same["rounds"][sum(map(counts, last["rounds"])) :]
    kept = {"rounds": [*last["rounds"], *more], "played": max(last["played"], same["played"])}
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
