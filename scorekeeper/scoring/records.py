"""Each player's record over many evenings. Only finished games count."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .evening import games_won, is_shared, leaders, played_out
from .game import Game
from .message import Word

LEAST_BESTS = {"round": 1, "comeback": 3, "scopas": 2, "streak": 2}  # worth a line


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
    rank: int = 0  # shared by those level on evenings and on games
    evenings: Tally = field(default_factory=Tally)  # one that is shared counts as won
    shared: int = 0
    games: Tally = field(default_factory=Tally)
    streak: int = 0  # games won in a row, up to the latest
    best_streak: int = 0
    latest: deque[Game] = field(default_factory=lambda: deque(maxlen=5))  # oldest first
    rounds: int = 0
    scopas: int = 0
    taken: Counter[str] = field(default_factory=Counter)  # rounds in which a point was taken
    offered: Counter[str] = field(default_factory=Counter)  # rounds in which it was in the rules
    # Against a rival, a game counts only if one of the two won it.
    rivals: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    partners: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def scopas_a_round(self) -> float:
        return self.scopas / self.rounds if self.rounds else 0.0

    def point_shares(self) -> list[tuple[Word, int, int]]:
        """Each point, the rounds in which it was taken, and the rounds played for it."""
        return [
            (Word(point), self.taken[point], rounds)
            for point, rounds in self.offered.items()
            if rounds and point not in ("scopas", "extra", "sweep")
        ]


@dataclass
class Best:
    """An all-time best, with each side that reached it and the game in which it last did."""

    amount: int
    holders: dict[tuple[str, ...], Game] = field(default_factory=dict)

    def offer(self, amount: int, names: Iterable[str], game: Game) -> None:
        if amount > self.amount:
            self.amount, self.holders = amount, {}
        if amount == self.amount:
            self.holders[tuple(sorted(names))] = game


class Records(NamedTuple):
    players: dict[str, Record]  # the best first
    bests: dict[str, Best]


def records(evenings: Iterable[tuple[Sequence[Game], bool]]) -> Records:
    """From each evening's games and whether it is over, oldest first."""
    found: defaultdict[str, Record] = defaultdict(Record)
    bests = {kind: Best(least) for kind, least in LEAST_BESTS.items()}
    for games, over in evenings:
        for game in played_out(games):
            _add_rounds(found, game)
            if game.winners:
                _add_result(found, game)
            _add_bests(bests, found, game)
        if over:
            wins = games_won(games)
            winners = leaders(wins)
            shared = is_shared(games)
            for name in wins:
                found[name].shared += shared and name in winners
                found[name].evenings.add(name in winners)

    def rank(name: str) -> tuple[int, int, float, str]:
        record = found[name]
        return -record.evenings.won, -record.games.won, -record.games.rate, name.casefold()

    ranked, places = sorted(found, key=rank), dict[tuple[int, int], int]()
    for place, name in enumerate(ranked, 1):
        found[name].rank = places.setdefault(rank(name)[:2], place)
    reached = {kind: best for kind, best in bests.items() if best.holders}
    return Records({name: found[name] for name in ranked}, reached)


def _add_bests(bests: dict[str, Best], found: Mapping[str, Record], game: Game) -> None:
    counted = game.counted
    for side, team in enumerate(game.setup.teams):
        bests["round"].offer(max((one.points[side] for one in counted), default=0), team, game)
        whole = [(one.entry.counts.get("scopas"), own) for one, own in game.rounds_of(team)]
        if game.winners:  # and not for each part of a game that someone joined
            bests["scopas"].offer(sum(counts[own] for counts, own in whole if counts), team, game)
    bests["comeback"].offer(game.comeback, game.winners, game)
    for name in game.winners:
        bests["streak"].offer(found[name].streak, [name], game)


def _add_rounds(found: defaultdict[str, Record], game: Game) -> None:
    counted, setup = game.counted, game.setup
    taken = [dict.fromkeys([point.name for point in setup.rules.points], 0) for _ in setup.teams]
    scopas = [0] * setup.sides
    for played in counted:
        for point, side, points, _ in played.awards:
            taken[side][point] += 1
            if point == "scopas":
                scopas[side] += points
    for seat, name in enumerate(setup.players):
        record, side = found[name], seat % setup.sides
        record.rounds += len(counted)
        record.scopas += scopas[side]
        for point, rounds in taken[side].items():
            record.taken[point] += rounds
            record.offered[point] += len(counted)


def _add_result(found: defaultdict[str, Record], game: Game) -> None:
    winners = game.winners
    for team in game.setup.teams:
        won = team == winners
        for name in team:
            record = found[name]
            record.games.add(won)
            record.latest.append(game)
            record.streak = record.streak + 1 if won else 0
            record.best_streak = max(record.best_streak, record.streak)
            for other in game.setup.players:
                if decided_between(game, name, other):
                    record.rivals[other].add(won)
                elif other in team and other != name:
                    record.partners[other].add(won)


def decided_between(game: Game, one: str, other: str) -> bool:
    """They were on different sides, and one of the two won."""
    both_sat = {one, other} <= set(game.setup.players)
    return both_sat and (one in game.winners) != (other in game.winners)


class TalkingPoints(NamedTuple):
    sweepers: list[str]  # who has the most scopas a round
    rivalries: list[tuple[str, str]]  # the pairs that have met most often, each leader first
    partners: list[tuple[str, str]]  # the pairs that have won most together


def talking_points(found: Mapping[str, Record]) -> TalkingPoints:
    rivalries = {
        (name, other): tally.played
        for name, record in found.items()
        for other, tally in record.rivals.items()
        if (tally.won, other) > (tally.lost, name)
    }
    partnerships = {
        (name, other): tally.won
        for name, record in found.items()
        for other, tally in record.partners.items()
        if name < other
    }
    sweepers = leaders({name: record.scopas_a_round for name, record in found.items()})
    return TalkingPoints(sweepers, leaders(rivalries), leaders(partnerships))
