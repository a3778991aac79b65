"""A game: its entries, replayed into points, totals and a winner."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import add
from typing import NamedTuple

from .entry import TIE, Entry
from .message import refusal, say
from .point import Award, leader
from .setup import Setup

MOST_ROUNDS = 500


class Round(NamedTuple):
    entry: Entry
    awards: list[Award]
    points: list[int]
    totals: tuple[int, ...]  # after this round
    counted: bool  # false once the game was decided


class Result(NamedTuple):
    rounds: list[Round]
    totals: tuple[int, ...]
    winner: int | None
    outright: bool


def score(setup: Setup, entry: Entry) -> tuple[list[Award], list[int]]:
    """A round's awards, and the points that they make for each side."""
    awards = [award for point in setup.rules.points for award in point.awards(entry)]
    points = [0] * setup.sides
    for award in awards:
        points[award.side] += award.points
    return awards, points


@dataclass(frozen=True)
class Game:
    setup: Setup
    entries: tuple[Entry, ...] = ()
    abandoned: bool = False

    @cached_property
    def result(self) -> Result:
        rounds = []
        totals = (0,) * self.setup.sides
        winner, outright = TIE, False
        for entry in self.entries:
            awards, points = score(self.setup, entry)
            counted = winner == TIE
            if counted:
                totals = tuple(map(add, totals, points))
                if max(totals) >= self.setup.rules.target:
                    winner = leader(totals)
                for award in awards:
                    if award.outright:
                        winner, outright = award.side, True
            rounds.append(Round(entry, awards, points, totals, counted))
        return Result(rounds, totals, None if winner == TIE or self.abandoned else winner, outright)

    @property
    def counted(self) -> list[Round]:
        return [played for played in self.result.rounds if played.counted]

    @property
    def winners(self) -> tuple[str, ...]:
        winner = self.result.winner
        return () if winner is None else self.setup.teams[winner]

    @property
    def open(self) -> bool:
        return self.result.winner is None and not self.abandoned

    @property
    def level(self) -> bool:
        """The leaders have reached the target together, so another round decides."""
        return self.open and max(self.result.totals) >= self.setup.rules.target

    def dealer(self, rounds_played: int | None = None) -> int:
        """The seat that deals after so many rounds; by default, the next one."""
        played = len(self.counted) if rounds_played is None else rounds_played
        return (self.setup.dealer + played) % len(self.setup.players)

    def rematch(self) -> Setup:
        return replace(self.setup, dealer=self.dealer())

    def retargeted(self, target: int) -> Setup:
        """The setup with a new target, unless that would undo play that has counted."""
        if target == self.setup.rules.target:
            return self.setup
        setup = replace(self.setup, rules=replace(self.setup.rules, target=target))
        top = max(self.result.totals)
        # Even a target equal to the top total may have been reached some rounds ago.
        if target < top or len(Game(setup, self.entries).counted) < len(self.counted):
            message = say(
                "The leader already has %(top)s. Choose a target of %(least)s or more.",
                top=top,
                least=max(top, target + 1),
            )
            raise refusal(message, "target")
        return setup
