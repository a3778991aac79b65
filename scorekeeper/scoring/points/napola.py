"""Runs of diamonds: the napola and the piccola."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..deck import RANKS, card
from ..entry import Entry, Row
from ..form import Form
from ..holdings import Holdings
from ..message import Message, Side, Word, refusal, say
from ..point import Award, Point
from .all_diamonds import AllDiamonds, all_diamonds

RUN = tuple(card(rank, "diamonds") for rank in RANKS)
SHORTEST_RUN = 3


@dataclass(frozen=True)
class Run(Point):
    """Diamonds in unbroken order from the ace: a point each, from three up to `longest`.

    Napola and piccola are the same run, so they share their form fields.
    """

    longest: int = len(RUN)

    def awards(self, entry: Entry) -> Sequence[Award]:
        if "napola" not in entry.picks or "napola-length" not in entry.picks:
            return ()
        length = min(entry.picks["napola-length"], self.longest)
        return (Award(self.name, entry.picks["napola"], length, outright=length == len(RUN)),)

    def reason(self, entry: Entry) -> Message | None:
        for award in self.awards(entry):
            if award.outright:
                return all_diamonds(award.side)
            return say(
                "%(Row)s to %(side)s, ace to %(length)s",
                row=Word(self.name),
                side=Side(award.side),
                length=Word(str(award.points)),
            )
        return None

    def rows(self) -> tuple[Row, ...]:
        start = RUN[:SHORTEST_RUN]
        return (
            Row("napola", "side", Word(self.name), say("if anyone"), cards=start, optional=True),
            Row(
                "napola-length",
                "length",
                say("up to"),
                say("its last card"),
                most=self.longest,
                least=SHORTEST_RUN,
                cards=RUN,
                after="napola",
            ),
        )

    def claim(self, form: Form, holdings: Holdings) -> None:
        holdings.fields[self.name] = "napola"
        if "napola" in form.picks:
            side, length = form.picks["napola"], form.picks.get("napola-length")
            holdings.held[side].update(dict.fromkeys(RUN[: length or SHORTEST_RUN], self.name))
            if length and length < self.longest:
                holdings.lacked[side].setdefault(RUN[length], self.name)

    def complete(self, form: Form, holdings: Holdings) -> None:
        self._fill(form, holdings)
        row = Word(self.name)
        if "napola" in form.picks and "napola-length" not in form.picks:
            message = say("%(Row)s: enter the card that it runs up to.", row=row)
            form.refuse("napola-length", "napola-length", message, unfinished=True)
        elif "napola" not in form.picks and "napola-length" in form.picks:
            message = say("%(Row)s: choose who took it.", row=row)
            form.refuse("napola", "napola", message, unfinished=True)

    def _fill(self, form: Form, holdings: Holdings) -> None:
        """The side, where the other rows prove a run, and the length, where they prove that too."""
        side = holdings.sure_holder(RUN[0])
        if side is None:
            return
        length = 1
        while length < self.longest and holdings.sure_holder(RUN[length]) == side:
            length += 1
        if length < SHORTEST_RUN:
            return
        ends = length == self.longest or not holdings.can_hold(side, RUN[length])
        if ends:
            form.picks.setdefault("napola-length", length)
        if ends or not holdings.as_stored:
            form.picks.setdefault("napola", side)

    def explain(self) -> Message:
        rule = say(
            "3 points for the ace, 2 and 3 of %(suit)s, and 1 more for each"
            " that follows without a gap, up to the %(last)s.",
            suit=Word("diamonds"),
            last=Word(str(self.longest)),
        )
        if self.longest < len(RUN):
            return rule
        return Message("%(rule)s %(more)s", {"rule": rule, "more": AllDiamonds("sweep").explain()})


def choose_one_run(asked: dict[str, str]) -> None:
    """In the new-game form's choices, turning on napola or piccola turns off the other."""
    if asked["napola"] == asked["piccola"] == "1":
        message = say("Napola and piccola score the same run of diamonds. Choose one of them.")
        raise refusal(message, "with-piccola")
    for run, rival in (("napola", "piccola"), ("piccola", "napola")):
        if asked[run] == "1":
            asked[rival] = "0"
