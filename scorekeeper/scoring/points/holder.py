"""The settebello, re bello, donna and grande."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..deck import card_name
from ..entry import Entry, Row
from ..form import Form
from ..holdings import Holdings
from ..message import Message, Side, Word, say, say_n
from ..point import Award, Point


@dataclass(frozen=True)
class Holder(Point):
    """Points for holding given cards. One card always has a holder; several may have none."""

    cards: tuple[str, ...] = ()
    points: int = 1

    def awards(self, entry: Entry) -> Sequence[Award]:
        side = entry.picks.get(self.name)
        return () if side is None else (Award(self.name, side, self.points),)

    def reason(self, entry: Entry) -> Message | None:
        if self.name not in entry.picks:
            return None
        return say("%(Row)s to %(side)s", row=Word(self.name), side=Side(entry.picks[self.name]))

    def rows(self) -> tuple[Row, ...]:
        several = len(self.cards) > 1
        hint = say("if anyone") if several else card_name(self.cards[0])
        return (Row(self.name, "side", Word(self.name), hint, cards=self.cards, optional=several),)

    def claim(self, form: Form, holdings: Holdings) -> None:
        if self.name in form.picks:
            holdings.held[form.picks[self.name]].update(dict.fromkeys(self.cards, self.name))

    def complete(self, form: Form, holdings: Holdings) -> None:
        if self.name in form.picks:
            return
        first, *others = self.cards
        if others:
            side = holdings.sure_holder(first)
            if side is not None and all(holdings.sure_holder(card) == side for card in others):
                form.picks[self.name] = side
            return
        sides = holdings.holders(first)
        if len(sides) > 1:
            sides = [s for s in sides if holdings.giving(first, s, self.name).possible()]
        if len(sides) == 1:
            form.picks[self.name] = sides[0]
        else:
            message = say("%(Row)s: choose who took it.", row=Word(self.name))
            form.refuse(self.name, self.name, message, unfinished=True)

    def explain(self) -> Message:
        return say_n(
            "%(num)s point for taking the %(cards)s.",
            "%(num)s points for taking the %(cards)s.",
            self.points,
            cards=tuple(map(card_name, self.cards)),
        )
