"""What every kind of point can do. The kinds themselves are in `points`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .dealing import Condition
from .entry import TIE, Entry, Row
from .form import Form
from .holdings import Holdings
from .message import Message, Side, Word, say


class Award(NamedTuple):
    point: str
    side: int
    points: int
    outright: bool = False  # wins the game at once


@dataclass(frozen=True)
class Point(ABC):
    """A kind's fields are stored with every game, so their meaning must never change.

    `awards` and `reason` also take an unfinished entry, and are silent on what it lacks.
    """

    name: str

    def rows(self) -> tuple[Row, ...]:
        """What the form asks."""
        return ()

    def claim(self, form: Form, holdings: Holdings) -> None:  # noqa: B027
        """Add what the input says about the piles."""

    def complete(self, form: Form, holdings: Holdings) -> None:  # noqa: B027
        """Fill in what follows, and refuse what is missing or impossible."""

    @abstractmethod
    def awards(self, entry: Entry) -> Sequence[Award]: ...

    @abstractmethod
    def reason(self, entry: Entry) -> Message | None: ...

    @abstractmethod
    def explain(self) -> Message:
        """The rule, for the "How to play" page."""


@dataclass(frozen=True)
class Contest(Point):
    """One point for the best side, found by counting or given by the players' verdict."""

    @property
    def verdict(self) -> str:
        return f"{self.name}-winner"

    @abstractmethod
    def counted_winner(self, entry: Entry) -> int | None:
        """A side, TIE, or None if the counts do not tell yet."""

    @abstractmethod
    def counted_reason(self, entry: Entry, winner: int) -> Message: ...

    @abstractmethod
    def ask(self, form: Form) -> None:
        """Ask for the counts that are missing."""

    @abstractmethod
    def won_by(self, winner: int, sides: int) -> list[Condition]:
        """What a verdict, for a side or TIE, says about the piles."""

    def claim(self, form: Form, holdings: Holdings) -> None:
        if self.verdict in form.picks and self.counted_winner(form.entry()) is None:
            won = self.won_by(form.picks[self.verdict], form.sides)
            holdings.conditions[self.name] = won
            holdings.fields[self.name] = self.verdict

    def complete(self, form: Form, holdings: Holdings) -> None:
        verdict = form.picks.get(self.verdict)
        if verdict is None:
            self.ask(form)
        elif (counted := self.counted_winner(form.entry())) is None:
            for row in self.rows():
                del form.cells[row.name]
        elif counted == verdict:
            del form.picks[self.verdict]
        else:
            message = say(
                "%(Row)s: the counts and the verdict disagree. Clear one of them.",
                row=Word(self.name),
            )
            form.refuse(self.name, self.verdict, message)

    def awards(self, entry: Entry) -> Sequence[Award]:
        side = self.counted_winner(entry)
        if side is None:
            side = entry.picks.get(self.verdict, TIE)
        return () if side == TIE else (Award(self.name, side, 1),)

    def reason(self, entry: Entry) -> Message | None:
        if (winner := self.counted_winner(entry)) is not None:
            return self.counted_reason(entry, winner)
        if (verdict := entry.picks.get(self.verdict)) is None:
            return None
        row = Word(self.name)
        if verdict == TIE:
            return say("%(Row)s tied; no point", row=row)
        return say("%(Row)s to %(side)s", row=row, side=Side(verdict))


def leader(scores: Sequence[int]) -> int:
    """The side with the single highest score, or TIE."""
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else TIE


def tied(scores: Sequence[int]) -> str:
    """The scores that share the top, as in "2-2"."""
    top = max(scores)
    return "-".join([str(top)] * scores.count(top))
