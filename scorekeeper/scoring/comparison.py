"""Whether two rounds are the same, and where two games differ."""

from dataclasses import replace
from typing import NamedTuple

from .entry import Entry, Row
from .game import Game
from .names import loosely
from .rules import RuleSet


class Difference(NamedTuple):
    what: str  # a key of `DIFFERENCES` in web/records/imports.py
    round: int = 0
    rows: tuple[str, ...] = ()


def same_numbers(rules: RuleSet, one: Entry, other: Entry) -> bool:
    return one == other or not differing_rows(rules, one, other)


def differing_rows(rules: RuleSet, one: Entry, other: Entry) -> list[str]:
    """Where either round has a verdict, only who took the point can be compared."""
    found = []
    for point in (rules := rules.for_round({*one.counts, *other.counts})).points:
        rows = rules.rows_of[point.name]
        if not any(row.verdict in entry.picks for row in rows for entry in (one, other)):
            found += [row.name for row in rows if not _same_in(row, one, other)]
        elif point.awards(one) != point.awards(other):
            found.append(point.name)
    return found


def _same_in(row: Row, one: Entry, other: Entry) -> bool:
    if not row.per_side:
        return one.picks.get(row.name) == other.picks.get(row.name)
    ours, theirs = one.counts.get(row.name), other.counts.get(row.name)
    if ours and theirs:
        return ours == theirs
    # Sixes that decide nothing may be left out. Scopas that are left out are none.
    return bool(row.after) or not any(ours or theirs or ())


def differences(one: Game, other: Game) -> list[Difference]:
    def facts(game: Game) -> dict[str, object]:
        setup = game.setup
        return {
            "players": ([loosely(name) for name in setup.players], setup.sides),
            "dealer": setup.dealer,
            "rules": setup.rules,
            "start": setup.start,
            "state": (game.abandoned, game.called),
            "length": len(game.entries),
        }

    others = facts(other)
    found = [Difference(what) for what, fact in facts(one).items() if fact != others[what]]
    for number, (ours, theirs) in enumerate(zip(one.entries, other.entries, strict=False), 1):
        if ours != theirs and (rows := differing_rows(one.setup.rules, ours, theirs)):
            found.append(Difference("round", number, tuple(rows)))
    return found


def goes_further(earlier: Game, later: Game) -> bool:
    """`later` is `earlier` with more rounds, perhaps to a higher target, or with an ending."""
    target, played = earlier.setup.rules.target, len(earlier.entries)
    if len(later.entries) > played:
        if later.setup.rules.target < target:
            return False
    elif later.setup.rules.target != target or later.open or not earlier.open:
        return False
    setup = replace(later.setup, rules=later.setup.rules.to_target(target))
    return not differences(earlier, Game(setup, later.entries[:played]))
