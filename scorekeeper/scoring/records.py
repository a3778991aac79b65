"""Each player's record over many evenings. Only finished games count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .evening import games_won, leaders
from .game import Game
from .message import Word


@dataclass
class Tally:
    won: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def rate(self) -> float:
        return self.won / self.played if self.played else 0.0

    def add(self, won: bool) -> None:
        self.won += won
        self.lost += not won


@dataclass
class Record:
    evenings: Tally = field(default_factory=Tally)
    games: Tally = field(default_factory=Tally)
    streak: int = 0  # games won in a row, up to the latest
    best_streak: int = 0
    rounds: int = 0
    scopas: int = 0
    taken: Counter[str] = field(default_factory=Counter)  # rounds in which a point was taken
    offered: Counter[str] = field(default_factory=Counter)  # rounds in which it was in the rules
    # Against a rival, a game counts only if one of the two won it.
    rivals: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    partners: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def point_shares(self) -> list[tuple[Word, int, int]]:
        """Each point, the rounds in which it was taken, and the rounds played for it."""
        return [
            (Word(point), self.taken[point], rounds)
            for point, rounds in self.offered.items()
            if point not in ("scopas", "extra", "sweep")
        ]


def records(evenings: Iterable[tuple[Sequence[Game], bool]]) -> dict[str, Record]:
    """From each evening's games and whether it is over, oldest first. The best player leads."""
    found: defaultdict[str, Record] = defaultdict(Record)
    for games, over in evenings:
        for game in games:
            if game.winners:
                _add_game(found, game)
        if over:
            wins = games_won(games)
            winners = leaders(wins)
            for name in wins:
                found[name].evenings.add(name in winners)

    def rank(name: str) -> tuple[int, int, float, str]:
        record = found[name]
        return -record.evenings.won, -record.games.won, -record.games.rate, name.casefold()

    return {name: found[name] for name in sorted(found, key=rank)}


def _add_game(found: defaultdict[str, Record], game: Game) -> None:
    counted, winners, setup = game.counted, game.winners, game.setup
    taken = [dict.fromkeys([point.name for point in setup.rules.points], 0) for _ in setup.teams]
    scopas = [0] * setup.sides
    for played in counted:
        for point, side, points, _ in played.awards:
            taken[side][point] += 1
            if point == "scopas":
                scopas[side] += points
    for side, team in enumerate(setup.teams):
        won = team == winners
        for name in team:
            record = found[name]
            record.games.add(won)
            record.streak = record.streak + 1 if won else 0
            record.best_streak = max(record.best_streak, record.streak)
            record.rounds += len(counted)
            record.scopas += scopas[side]
            for point, rounds in taken[side].items():
                record.taken[point] += rounds
                record.offered[point] += len(counted)
            for other in setup.players:
                if other not in team and (won or other in winners):
                    record.rivals[other].add(won)
                elif other in team and other != name:
                    record.partners[other].add(won)


class TalkingPoints(NamedTuple):
    streak: list[str]  # who has the longest, if it is one
    sweepers: list[str]  # who has the most scopas a round
    rivalry: tuple[str, str] | None  # the pair that has met most often, the leader first
    partners: tuple[str, str] | None  # the pair that has won most together


def talking_points(found: Mapping[str, Record]) -> TalkingPoints:
    streaks = {name: record.best_streak for name, record in found.items() if record.best_streak > 1}
    rivalries = {
        (name, other): (tally.played, tally.won)
        for name, record in found.items()
        for other, tally in record.rivals.items()
    }
    partnerships = {
        (name, other): (tally.won, tally.rate)
        for name, record in found.items()
        for other, tally in record.partners.items()
        if tally.won
    }
    return TalkingPoints(
        leaders(streaks),
        leaders({name: record.scopas / record.rounds for name, record in found.items()}),
        max(rivalries, key=rivalries.__getitem__, default=None),
        max(partnerships, key=partnerships.__getitem__, default=None),
    )
