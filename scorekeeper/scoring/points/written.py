"""Just the points: a round that the players have scored themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..entry import Entry, Row
from ..form import Form, each_side
from ..holdings import Holdings
from ..message import Message, Word, say
from ..point import Award, Point


@dataclass(frozen=True)
class Written(Point):
    """It is in no rule set. In a round that has it, it stands for all the others."""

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
