"""Scopas and extra points."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..dealing import Limit
from ..deck import GROUPS
from ..entry import Entry, Row
from ..form import Form, each_side
from ..holdings import Holdings
from ..message import Message, Side, Word, say
from ..point import Award, Point


@dataclass(frozen=True)
class Each(Point):
    """A point for each scopa, or for each point that the house rules add."""

    cards_each: int = 0  # the fewest cards that one of them captures; 0 is no limit

    def awards(self, entry: Entry) -> Sequence[Award]:
        counts = entry.counts.get(self.name, ())
        return [Award(self.name, side, count) for side, count in enumerate(counts) if count]

    def reason(self, entry: Entry) -> Message | None:
        scored = {award.side: award.points for award in self.awards(entry)}
        if not scored:
            return None
        return say("%(Row)s: %(counts)s", row=Word(self.name), counts=each_side(scored))

    @property
    def _most(self) -> int:
        return len(GROUPS["cards"]) // self.cards_each if self.cards_each else 99

    def rows(self) -> tuple[Row, ...]:
        title = Word(self.name)
        if self.name == "scopas":
            return (Row(self.name, "tally", title, say("+1 each"), self._most, optional=True),)
        return (Row(self.name, "number", title, say("if anyone"), self._most, optional=True),)

    def claim(self, form: Form, holdings: Holdings) -> None:
        least = [(cell or 0) * self.cards_each for cell in form.cells[self.name]]
        if any(least):
            piles = [Limit("cards", side, cards) for side, cards in enumerate(least)]
            holdings.conditions[self.name] = [[piles]]

    def complete(self, form: Form, holdings: Holdings) -> None:
        counts = [cell or 0 for cell in form.cells[self.name]]
        for side, cards in enumerate(holdings.counts.get("cards", ())):
            if counts[side] * self.cards_each > cards:
                message = say(
                    "%(side)s cannot have %(row)s at %(count)s with %(other)s at %(cards)s:"
                    " each takes at least %(each)s cards. Change one of them.",
                    side=Side(side),
                    row=Word(self.name),
                    count=counts[side],
                    other=Word("cards"),
                    cards=cards,
                    each=self.cards_each,
                )
                form.refuse(self.name, f"{self.name}-{side}", message)
        if self.cards_each and sum(counts) > self._most:
            message = say(
                "%(Row)s add up to %(total)s; a round has at most %(most)s. Take some back.",
                row=Word(self.name),
                total=sum(counts),
                most=self._most,
            )
            form.refuse(self.name, f"{self.name}-0", message)

    def explain(self) -> Message:
        if self.cards_each:
            return say("1 point for each time a side clears the table.")
        if self.name == "scopas":
            return say("1 point for each time a side clears the table, or marks a declaration.")
        return say("Declarations and any other points of your table's, entered as a number.")
