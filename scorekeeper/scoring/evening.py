"""Who won an evening, and what is worth telling about it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .game import Game


class Highlight(NamedTuple):
    kind: str  # "scopas", "settebello", "round" or "comeback"
    names: list[str]
    amount: int


def games_won(games: Iterable[Game]) -> dict[str, int]:
    """The wins of everyone who finished a game, most first."""
    wins: Counter[str] = Counter()
    for game in games:
        if game.winners:
            wins.update({name: int(name in game.winners) for name in game.setup.players})
    return dict(wins.most_common())


def leaders(amounts: Mapping[str, float]) -> list[str]:
    top = max(amounts.values(), default=0)
    return [name for name, amount in amounts.items() if amount == top > 0]


def highlights(games: Sequence[Game]) -> list[Highlight]:
    """From finished games only. A feat that everyone shares, or a small one, is left out."""
    least = {"scopas": 1, "settebello": 2, "round": 4, "comeback": 3}
    feats: dict[str, Counter[str]] = {kind: Counter() for kind in least}
    for game in games:
        if (winner := game.result.winner) is None:
            continue
        for played in game.counted:
            for award in played.awards:
                if award.point in feats:
                    for name in game.setup.teams[award.side]:
                        feats[award.point][name] += award.points
            for team, points in zip(game.setup.teams, played.points, strict=True):
                feats["round"] |= Counter(dict.fromkeys(team, points))
            behind = max(played.totals) - played.totals[winner]
            feats["comeback"] |= Counter(dict.fromkeys(game.winners, behind))
    everyone = len(games_won(games))
    return [
        Highlight(kind, names, amounts[names[0]])
        for kind, amounts in feats.items()
        if 0 < len(names := leaders(amounts)) < everyone and amounts[names[0]] >= least[kind]
    ]
