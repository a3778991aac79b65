"""The geometry of the race to the target. templates/parts/chart.html draws it."""

from typing import NamedTuple

from ..scoring.game import Game

WIDTH, HEIGHT = 320, 190
LEFT, RIGHT, TOP, BOTTOM = 26, 206, 14, 166  # the plot; names go to its right
LABEL_HEIGHT = 15
LONGEST_LABEL = 10


class Runner(NamedTuple):
    side: int
    points: str  # for a polyline
    end: float
    label_y: float
    label: list[str]  # a line for each player


class Race(NamedTuple):
    runners: list[Runner]
    target_y: float
    ticks: list[tuple[float, int]]  # x and round


def race(game: Game) -> Race:
    totals = [game.setup.opening, *(played.totals for played in game.counted)]
    rounds, top = max(len(totals) - 1, 1), max(game.setup.rules.target, *totals[-1])

    def x(after: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * after / rounds, 1)

    def y(total: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * total / top, 1)

    order = sorted(range(game.setup.sides), key=lambda side: -totals[-1][side])
    height = LABEL_HEIGHT * len(game.setup.teams[0]) + 2
    places = _spread([y(totals[-1][side]) for side in order], height)
    runners = [
        Runner(
            side,
            " ".join(f"{x(after)},{y(standing[side])}" for after, standing in enumerate(totals)),
            y(totals[-1][side]),
            place,
            [_short(name) for name in game.setup.teams[side]],
        )
        for side, place in zip(order, places, strict=True)
    ]
    step = -(-rounds // 8)
    ticks = [(x(after), after) for after in range(step, len(totals), step)]
    return Race(runners, y(game.setup.rules.target), ticks)


def _spread(wanted: list[float], height: float) -> list[float]:
    """Move labels apart, top to bottom, while keeping the last of them in the picture."""
    places: list[float] = []
    for index, y in enumerate(wanted):
        lowest = HEIGHT + 6 - height * (len(wanted) - index)
        places.append(min(max(y, places[-1] + height) if places else y, lowest))
    return places


def _short(name: str) -> str:
    """Cut by width: capitals are broad, and East Asian letters and emoji broader."""
    used = 0.0
    for index, char in enumerate(name):
        used += (
            1.9 if ord(char) > 0x2E7F else 1.6 if char in "MWmw" else 1.3 if char.isupper() else 1
        )
        if used > LONGEST_LABEL + 1:
            return name[: index - 1] + "…"
    return name
