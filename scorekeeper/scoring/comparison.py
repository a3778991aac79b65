"""Two copies of one game: whether one has only gone further, or else where they differ."""

from dataclasses import replace
from typing import NamedTuple

from .game import Game
from .names import loosely


class Difference(NamedTuple):
    what: str  # "players", "dealer", "rules", "start", "state", "length" or "round"
    round: int = 0
    rows: tuple[str, ...] = ()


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
        if ours != theirs and not ours.agrees_with(theirs):
            first, second = ours.to_json(), theirs.to_json()
            rows = (row for row in first | second if first.get(row) != second.get(row))
            names = dict.fromkeys(row.removesuffix("-winner") for row in rows)
            found.append(Difference("round", number, tuple(names)))
    return found


def carries_on(earlier: Game, later: Game) -> bool:
    """`later` is `earlier` with more rounds, perhaps to a higher target, or with an ending."""
    target, played = earlier.setup.rules.target, len(earlier.entries)
    if len(later.entries) > played:
        if later.setup.rules.target < target:
            return False
    elif later.setup.rules.target != target or later.open or not earlier.open:
        return False
    setup = replace(later.setup, rules=later.setup.rules.to_target(target))
    return not differences(earlier, Game(setup, later.entries[:played]))
