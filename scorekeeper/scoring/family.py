"""The three kinds of point that score Family Scopa."""

from collections.abc import Sequence
from dataclasses import dataclass

from .clues import Clues
from .deck import GROUPS, card_name
from .entry import TIE, Entry, Row
from .message import Message, Side, Word, say, say_n, say_of
from .point import Award, Contest, Point, leader, tied
from .sheet import Sheet, each_side


@dataclass(frozen=True)
class Most(Contest):
    """Most cards, diamonds or sevens. A tie scores nothing, unless `tiebreak` settles it."""

    tiebreak: str = ""

    def counted_winner(self, entry: Entry) -> int | None:
        if self.name not in entry.counts:
            return None
        winner = leader(entry.counts[self.name])
        if winner != TIE or not self.tiebreak:
            return winner
        return leader(self._among_tied(entry)) if self.tiebreak in entry.counts else None

    def _among_tied(self, entry: Entry) -> list[int]:
        """The tie-break's counts, with the sides that were not tied out of the running."""
        first, second = entry.counts[self.name], entry.counts[self.tiebreak]
        return [count if first[side] == max(first) else -1 for side, count in enumerate(second)]

    def counted_reason(self, entry: Entry, winner: int) -> Message:
        row, counts = Word(self.name), entry.counts[self.name]
        if leader(counts) != TIE:
            return say_of(
                "%(side)s has the most %(row)s, %(top)s to %(next)s",
                "%(side)s have the most %(row)s, %(top)s to %(next)s",
                side=Side(winner),
                row=row,
                top=counts[winner],
                next=sorted(counts)[-2],
            )
        if not self.tiebreak:
            return say("%(Row)s tied %(tie)s; no point", row=row, tie=tied(counts))
        if winner == TIE:
            return say(
                "%(Row)s tied %(tie)s, %(other)s tied %(other_tie)s; no point",
                row=row,
                tie=tied(counts),
                other=Word(self.tiebreak),
                other_tie=tied(self._among_tied(entry)),
            )
        return say_of(
            "%(Row)s tied %(tie)s; %(side)s has more %(other)s",
            "%(Row)s tied %(tie)s; %(side)s have more %(other)s",
            row=row,
            tie=tied(counts),
            side=Side(winner),
            other=Word(self.tiebreak),
        )

    def rows(self) -> tuple[Row, ...]:
        first = self._row(self.name, say("%(total)s in all", total=len(GROUPS[self.name])))
        if not self.tiebreak:
            return (first,)
        hint = say("if %(row)s tie", row=Word(self.name))
        return first, self._row(self.tiebreak, hint, after=self.name)

    def _row(self, name: str, hint: Message, after: str = "") -> Row:
        total = len(GROUPS[name])
        return Row(name, "count", Word(name), hint, total, verdict=self.verdict, after=after)

    def ask(self, sheet: Sheet) -> None:
        sheet.ask_for_blanks(self.name)
        if self.tiebreak and None in sheet.cells[self.tiebreak]:
            counts = sheet.entry().counts.get(self.name)
            if counts and leader(counts) == TIE:
                message = say(
                    "%(Row)s tied %(tie)s, so the %(other)s decide. Enter them.",
                    row=Word(self.name),
                    tie=tied(counts),
                    other=Word(self.tiebreak),
                )
                field = f"{self.tiebreak}-{sheet.cells[self.tiebreak].index(None)}"
                sheet.refuse(self.tiebreak, field, message, unfinished=True)

    def explain(self) -> Message:
        if self.tiebreak:
            return say(
                "1 point for the most %(row)s. Among sides that tie, the most %(other)s"
                " takes it; if those tie too, nobody does.",
                row=Word(self.name),
                other=Word(self.tiebreak),
            )
        return say(
            "1 point for the most %(row)s. If the top sides tie, nobody scores.",
            row=Word(self.name),
        )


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

    def claim(self, sheet: Sheet, clues: Clues) -> None:
        if self.name in sheet.picks:
            clues.held[sheet.picks[self.name]].update(dict.fromkeys(self.cards, self.name))

    def complete(self, sheet: Sheet, clues: Clues) -> None:
        if self.name in sheet.picks:
            return
        sides = sorted({side for card in self.cards for side in clues.holders(card)})
        if len(sides) > 1 and len(self.cards) == 1:
            sides = [s for s in sides if not clues.giving(self.cards[0], s, self.name).problem()]
        if len(sides) == 1:
            sheet.picks[self.name] = sides[0]
        elif len(self.cards) == 1:
            message = say("%(Row)s: choose who took it.", row=Word(self.name))
            sheet.refuse(self.name, self.name, message, unfinished=True)

    def explain(self) -> Message:
        return say_n(
            "%(num)s point for taking the %(cards)s.",
            "%(num)s points for taking the %(cards)s.",
            self.points,
            cards=tuple(map(card_name, self.cards)),
        )


@dataclass(frozen=True)
class Each(Point):
    """A point for each scopa, or for each point of the table's own."""

    cards_each: int = 0  # the fewest cards that one of them captures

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
        if self.cards_each:
            return (Row(self.name, "tally", title, say("+1 each"), self._most, optional=True),)
        return (Row(self.name, "number", title, say("if anyone"), self._most, optional=True),)

    def complete(self, sheet: Sheet, clues: Clues) -> None:
        counts = [cell or 0 for cell in sheet.cells[self.name]]
        for side, cards in enumerate(clues.counts.get("cards", ())):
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
                sheet.refuse(self.name, f"{self.name}-{side}", message)
        if self.cards_each and sum(counts) > self._most:
            message = say(
                "%(Row)s add up to %(total)s; a round has at most %(most)s. Take some back.",
                row=Word(self.name),
                total=sum(counts),
                most=self._most,
            )
            sheet.refuse(self.name, f"{self.name}-0", message)

    def explain(self) -> Message:
        if self.cards_each:
            return say("1 point for each time a side clears the table.")
        return say("Declarations and any other points of your table's, entered as a number.")
