"""Who won an evening, and what is worth telling about it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from .game import Game

K = TypeVar("K")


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


def leaders(amounts: Mapping[K, float]) -> list[K]:
    top = max(amounts.values(), default=0)
    return [name for name, amount in amounts.items() if amount == top > 0]


def played_out(games: Sequence[Game]) -> list[Game]:
    """The games whose rounds count: those that were won, and those that they carried on from."""
    by_id, counting = {game.uid: game for game in games}, set[int]()
    for game in games:
        part = game if game.winners else None
        while part and id(part) not in counting:
            counting.add(id(part))
            part = by_id.get(part.continues) if part.continues else None
    return [game for game in games if id(game) in counting]


def highlights(games: Sequence[Game]) -> list[Highlight]:
    """From finished games only. A feat that everyone shares, or a small one, is left out."""
    least = {"scopas": 1, "settebello": 2, "round": 4, "comeback": 3}
    feats: dict[str, Counter[str]] = {kind: Counter() for kind in least}

    def reach(kind: str, names: Iterable[str], amount: int) -> None:
        for name in names:
            feats[kind][name] = max(feats[kind][name], amount)

    for game in played_out(games):
        reach("comeback", game.winners, game.comeback)
        for played in game.counted:
            for award in played.awards:
                if award.point in feats:
                    for name in game.setup.teams[award.side]:
                        feats[award.point][name] += award.points
            for team, points in zip(game.setup.teams, played.points, strict=True):
                reach("round", team, points)
    everyone = len(feats["round"].keys() | games_won(games).keys())
    return [
        Highlight(kind, names, amounts[names[0]])
        for kind, amounts in feats.items()
        if 0 < len(names := leaders(amounts)) < everyone and amounts[names[0]] >= least[kind]
    ]
