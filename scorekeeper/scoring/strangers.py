"""Two games that two phones began, neither knowing of the other's, and that may be one.

The table decides this in static/scoring/sheets.js. The computer's pages and exports must agree.
"""

from math import inf

from .game import Game
from .ids import derived_id
from .sheets import Sheet
from .versions import Version


def is_split_off(version: Version) -> bool:
    """An answer has made it out of another game's second sheet."""
    return bool(version["seated_by"] == version["id"])


def yields_to(game: Sheet, other: Sheet) -> bool:
    """Only the other has been played, so this one is listed nowhere."""
    if _has_play(game) or not _is_open(game):
        return False
    if f"yielded-{derived_id(*game.version['edits'][-1:])}" in other.version["edits"]:
        return True
    is_for_them = _people(game.parts[0]) in (_people(other.parts[0]), _people(other.parts[-1]))
    if not is_for_them or not _has_play(other) or is_split_off(other.version):
        return False
    return _were_begun_apart(game, other) and _went_on_after(other, game)


def may_be_one_game(one: Sheet, other: Sheet) -> bool:
    """Both have been played, at one time or with the same points. The table asks about that."""
    if not (_were_begun_apart(one, other) and _has_play(one) and _has_play(other)):
        return False
    overlap = _went_on_after(one, other) and _went_on_after(other, one)
    return overlap or _have_the_same_points(one.parts[-1], other.parts[-1])


def _were_begun_apart(one: Sheet, other: Sheet) -> bool:
    """By two phones, for the same players. Both still count."""
    ours, theirs = one.version, other.version
    two_phones = "" != ours["seated_by"] != theirs["seated_by"] != ""
    known = theirs["id"] in ours["distinct"] or ours["id"] in theirs["distinct"]
    if not two_phones or known or one.removed or other.removed:
        return False
    same_people = any(_people(a) == _people(b) for a in one.parts for b in other.parts)
    return same_people or _may_carry_on(one, other) or _may_carry_on(other, one)


def _may_carry_on(one: Sheet, other: Sheet) -> bool:
    """It was begun from typed totals, for the other's players with one more or one fewer."""
    ours, theirs = _people(one.parts[0]), _people(other.parts[-1])
    return any(one.parts[0].setup.opening) and (ours <= theirs or theirs <= ours)


def _went_on_after(one: Sheet, other: Sheet) -> bool:
    """After the other was begun. An unfinished game may have gone on elsewhere."""
    until = inf if _is_open(one) else one.version["played"]
    return bool(until >= other.version["begun"])


def _have_the_same_points(one: Game, other: Game) -> bool:
    if one.setup.sides != other.setup.sides or not one.entries:
        return False
    order = one.setup.sides_from(other.setup)
    theirs = [[played.points[side] for side in order] for played in other.result.rounds]
    return theirs == [played.points for played in one.result.rounds]


def _people(part: Game) -> set[str]:
    return set(part.setup.players)


def _has_play(sheet: Sheet) -> bool:
    return len(sheet.parts) > 1 or sheet.parts[0].has_play


def _is_open(sheet: Sheet) -> bool:
    return sheet.parts[-1].open and not sheet.removed
