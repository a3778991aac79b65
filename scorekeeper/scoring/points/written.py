"""Just the points: a round that the players have scored themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..entry import Entry, Row
from ..form import Form, each_side
from ..holdings import Holdings
from ..message import Message, Side, Word, say
from ..point import Award, Point
from .each import Each


@dataclass(frozen=True)
class Written(Point):
    """It is in no rule set. In a round that has it, it scores for all the others."""

    def awards(self, entry: Entry) -> Sequence[Award]:
        counts = entry.counts.get(self.name, ())
        return [Award(self.name, side, count) for side, count in enumerate(counts) if count]

    def reason(self, entry: Entry) -> Message | None:
        counts = each_side({award.side: award.points for award in self.awards(entry)})
        return say("%(Row)s: %(counts)s", row=Word(self.name), counts=counts) if counts else None

    def rows(self) -> tuple[Row, ...]:
        hint = say("in this round")
        return (Row(self.name, "number", Word(self.name), hint, most=99, optional=True),)

    def complete(self, form: Form, holdings: Holdings) -> None:
        if not any(form.cells[self.name]):
            form.refuse(self.name, f"{self.name}-0", self.explain())

    def explain(self) -> Message:
        return say("Every round gives at least one point.")


WRITTEN = Written("points")


@dataclass(frozen=True)
class Included(Each):
    """The scopas of such a round. They are among its points already, and so add none."""

    def awards(self, entry: Entry) -> Sequence[Award]:
        return []

    def reason(self, entry: Entry) -> Message | None:
        counts = each_side({award.side: award.points for award in super().awards(entry)})
        if not counts:
            return None
        return say("%(Row)s included: %(counts)s", row=Word(self.name), counts=counts)

    def claim(self, form: Form, holdings: Holdings) -> None:
        """Such a round says nothing about the piles."""

    def complete(self, form: Form, holdings: Holdings) -> None:
        super().complete(form, holdings)
        for side, scopas in enumerate(form.cells[self.name]):
            if scopas and scopas > (form.cells[WRITTEN.name][side] or 0):
                message = say(
                    "%(side)s: the points must include the %(row)s, which are %(scopas)s.",
                    side=Side(side),
                    row=Word(self.name),
                    scopas=scopas,
                )
                form.refuse(WRITTEN.name, f"{WRITTEN.name}-{side}", message)
        if not any(form.cells[self.name]):
            del form.cells[self.name]  # so that it stays a round which earlier releases can read
