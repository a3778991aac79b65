"""All ten diamonds, which win the game at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..deck import GROUPS
from ..entry import Entry
from ..message import Message, Side, Word, say, say_of
from ..point import Award, Point, leader

TEN = len(GROUPS["diamonds"])


@dataclass(frozen=True)
class AllDiamonds(Point):
    def awards(self, entry: Entry) -> Sequence[Award]:
        counts, picks = entry.counts.get("diamonds", ()), entry.picks
        if TEN in counts:
            return (Award(self.name, leader(counts), 0, outright=True),)
        # With the diamonds given as a verdict, the run and the grande may still show all ten.
        if "napola" in picks:
            needed = 7 if picks.get("grande") == picks["napola"] else TEN
            if picks.get("napola-length", 0) >= needed:
                return (Award(self.name, picks["napola"], 0, outright=True),)
        return ()

    def reason(self, entry: Entry) -> Message | None:
        return next((all_diamonds(award.side) for award in self.awards(entry)), None)

    def explain(self) -> Message:
        return say(
            "A side that takes %(sweep)s wins the game at once, even from behind.",
            sweep=Word("sweep"),
        )


def all_diamonds(side: int) -> Message:
    return say_of(
        "%(side)s has %(sweep)s, which wins the game",
        "%(side)s have %(sweep)s, which wins the game",
        side=Side(side),
        sweep=Word("sweep"),
    )
