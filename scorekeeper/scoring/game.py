"""A game: its entries, replayed into points, totals and a winner."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from operator import add
from typing import NamedTuple

from .entry import TIE, Entry
from .point import Award, leader
from .setup import Setup

MOST_ROUNDS = 500


class Played(NamedTuple):
    """A round as it was scored."""

    entry: Entry
    awards: list[Award]
    points: list[int]
    totals: tuple[int, ...]  # after this round
    counted: bool  # false once the game was decided


class Result(NamedTuple):
    rounds: list[Played]
    totals: tuple[int, ...]
    winner: int | None
    outright: bool
    called: bool  # the players named the winner


def score(setup: Setup, entry: Entry) -> tuple[list[Award], list[int]]:
    """A round's awards, and the points that they make for each side."""
    rules = setup.rules.for_round(entry.counts)
    awards = [award for point in rules.points for award in point.awards(entry)]
    points = [0] * setup.sides
    for award in awards:
        points[award.side] += award.points
    return awards, points


@dataclass(frozen=True)
class Game:
    """One part of a game, ready to be scored. `__init__.py` compares it with the other shapes."""

    setup: Setup
    entries: tuple[Entry, ...] = ()
    abandoned: bool = False
    called: int | None = None  # the side that the players named, if the rounds decide nothing
    _: KW_ONLY
    uid: str = ""
    dealers: tuple[int, ...] = ()  # of `entries`, if known
    played: int = 0  # when it last had a new round
    removed: bool = False
    continues: str = ""  # the id of the earlier part, whose totals it carries on
    earlier_sides: tuple[int | None, ...] = ()  # for each side, the one there that it continues
    carried_on: bool = False  # a later part continues it, and only that one can be won

    @cached_property
    def result(self) -> Result:
        rounds = []
        totals = self.setup.opening
        winner, outright = self._winner_on(totals), False
        for entry in self.entries:
            awards, points = score(self.setup, entry)
            counted = winner == TIE
            if counted:
                totals = tuple(map(add, totals, points))
                winner = self._winner_on(totals)
                for award in awards:
                    if award.outright:
                        winner, outright = award.side, True
            rounds.append(Played(entry, awards, points, totals, counted))
        if self.abandoned or self.carried_on:
            return Result(rounds, totals, None, outright, called=False)
        if winner == TIE:
            return Result(rounds, totals, self.called, outright, called=self.called is not None)
        return Result(rounds, totals, winner, outright, called=False)

    def _winner_on(self, totals: tuple[int, ...]) -> int:
        return leader(totals) if max(totals) >= self.setup.rules.target else TIE

    @property
    def counted(self) -> list[Played]:
        return [played for played in self.result.rounds if played.counted]

    @property
    def winners(self) -> tuple[str, ...]:
        winner = self.result.winner
        return () if winner is None else self.setup.teams[winner]

    @property
    def open(self) -> bool:
        has_stopped = self.abandoned or self.carried_on or self.removed
        return self.result.winner is None and not has_stopped

    @property
    def level(self) -> bool:
        """The leaders have reached the target together, so another round decides."""
        return self.open and max(self.result.totals) >= self.setup.rules.target

    @property
    def has_play(self) -> bool:
        """It is more than a seating."""
        return (
            bool(self.entries or any(self.setup.opening) or self.continues)
            or self.called is not None
        )

    def dealer(self, rounds_played: int | None = None) -> int:
        """The seat that deals after so many rounds; by default, the next one."""
        if rounds_played is not None and rounds_played < len(self.dealers):
            return self.dealers[rounds_played]
        played = len(self.counted) if rounds_played is None else rounds_played
        return (self.setup.dealer + played) % len(self.setup.players)

    def rematch(self) -> Setup:
        setup = self.setup
        rules = setup.rules.to_target(setup.usual_target or setup.rules.target)
        return Setup(setup.players, setup.sides, self.dealer(), rules)
