"""A version as players see it, and how two such sheets of one game stand to each other."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from .comparison import differing_rows
from .entry import Entry
from .game import Game
from .rules import RuleSet
from .setup import Setup
from .versions import Part, Version, counts, parts_of


class Sheet(NamedTuple):
    parts: list[Game]  # whose players are ids, so that no rename makes a difference
    version: Version
    date: date | None  # its evening's

    @property
    def removed(self) -> bool:
        return bool(self.version["removed"])

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts for entry in part.entries]


class Difference(NamedTuple):
    what: str  # a key of `DIFFERENCES` in web/desk/summary.py
    round: int = 0
    rows: tuple[str, ...] = ()


def sheet_of(version: Version, player: Callable[[str, str], str], day: date | None) -> Sheet:
    """`player` is given a seat's id and name, and says who that is."""
    games: list[Game] = []
    side_ids: list[str] = []
    for part in parts_of(version):
        totals = dict(zip(side_ids, games[-1].result.totals, strict=True)) if games else {}
        games.append(_game(part, player, totals))
        side_ids = part["side_ids"]
    return Sheet(games, version, day)


def _game(part: Part, player: Callable[[str, str], str], totals: dict[str, int]) -> Game:
    sides = zip(part["carried"] or [""] * part["sides"], part["start"], strict=True)
    start = tuple(totals.get(carried, points) for carried, points in sides)
    seated = tuple(player(seat["id"], seat["name"]) for seat in part["players"])
    setup = Setup(seated, part["sides"], part["dealer"], RuleSet.from_json(part["rules"]), start)
    newest = (one["revisions"][-1] for one in part["rounds"] if counts(one))
    entries = tuple(Entry.from_json(one["entry"]) for one in newest)
    return Game(setup, entries, part["abandoned"], part["called"], uid=part["part"])


def differences(one: Sheet, other: Sheet) -> list[Difference]:
    pairs = list(zip(one.parts, other.parts, strict=False))
    ours, theirs = (_facts(sheet, len(pairs)) for sheet in (one, other))
    found = [Difference(what) for what in ours if ours[what] != theirs[what]]
    played = 0
    for part, other_part in pairs:
        if _columns(part) == _columns(other_part):
            rounds = enumerate(zip(part.entries, other_part.entries, strict=False), played + 1)
            for number, (entry, other_entry) in rounds:
                rows = entry != other_entry and differing_rows(part.setup.rules, entry, other_entry)
                found += [Difference("round", number, tuple(rows))] if rows else []
        played += len(part.entries)
    return found


def _columns(part: Game) -> tuple[object, ...]:
    return part.setup.sides, part.setup.rules.points


def _facts(sheet: Sheet, shared_parts: int) -> dict[str, object]:
    setups = [part.setup for part in sheet.parts[:shared_parts]]
    return {
        "players": [(setup.players, setup.sides) for setup in setups],
        "parts": [part.uid for part in sheet.parts],
        "dealer": [setup.dealer for setup in setups],
        "rules": [setup.rules for setup in setups],
        "start": [setup.start for setup in setups],
        "state": (sheet.parts[-1].abandoned, sheet.parts[-1].called, sheet.removed),
        "length": [len(part.entries) for part in sheet.parts if part.entries],
        "date": sheet.date,
    }


def goes_further(earlier: Sheet, later: Sheet) -> bool:
    """`later` has more rounds or parts, perhaps to a higher target, or has an ending. It may have
    been resumed on another evening, and is otherwise the same.
    """
    if earlier.removed or len(later.parts) < len(earlier.parts):
        return False
    *before, same = later.parts[: len(earlier.parts)]
    last = earlier.parts[-1]
    target = last.setup.rules.target
    if len(later.entries) > len(earlier.entries) or len(later.parts) > len(earlier.parts):
        if same.setup.rules.target < target:
            return False
    elif same.setup.rules.target != target or same.open or not last.open:
        return False
    setup = replace(same.setup, rules=same.setup.rules.to_target(target))
    as_far = Game(setup, same.entries[: len(last.entries)], uid=same.uid)
    return not differences(earlier, Sheet([*before, as_far], later.version, earlier.date))
