"""Who won an evening."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from .game import Game

K = TypeVar("K")


def games_won(games: Iterable[Game]) -> dict[str, int]:
    """The wins of everyone who finished a game, most first."""
    wins: Counter[str] = Counter()
    for game in games:
        if game.winners:
            wins.update({name: int(name in game.winners) for name in game.setup.players})
    return dict(wins.most_common())


def leaders(amounts: Mapping[K, float]) -> list[K]:
    top = max(amounts.values(), default=0)
    return [name for name, amount in amounts.items() if amount == top > 0]


def is_shared(games: Sequence[Game]) -> bool:
    """The leaders are level with each other. Partners who won together are not: they win."""
    level = set(leaders(games_won(games)))
    won_together = any(level <= set(game.winners) for game in games)
    return len(level) > 1 and not won_together
