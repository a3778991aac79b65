"""The primiera."""

from dataclasses import dataclass
from functools import reduce

from ..dealing import Condition, Limit, lacks
from ..deck import RANKS, SUITS, card
from ..entry import TIE, Entry, Row
from ..form import Form
from ..holdings import Holdings
from ..message import Message, Side, Value, Word, say
from ..point import Contest, leader, tied

# What each rank is worth in the primiera, best first. Rank 0 is no card in the suit.
PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10, 0: 0}
BEST = {f"primiera-{suit}": suit for suit in SUITS}


@dataclass(frozen=True)
class Primiera(Contest):
    """The highest sum of best cards, one from each suit. A side that lacks a suit is out."""

    def _sums(self, entry: Entry) -> list[int] | None:
        if not BEST.keys() <= entry.counts.keys():
            return None
        hands = zip(*[entry.counts[row] for row in BEST], strict=True)
        return [0 if 0 in hand else sum(map(PRIMIERA.__getitem__, hand)) for hand in hands]

    def counted_winner(self, entry: Entry) -> int | None:
        sums = self._sums(entry)
        return None if sums is None else leader(sums)

    def counted_reason(self, entry: Entry, winner: int) -> Message:
        row, sums = Word(self.name), self._sums(entry) or []
        if not any(sums):
            return say("%(Row)s: every side lacks a suit; no point", row=row)
        if winner == TIE:
            reason = say("%(Row)s tied %(tie)s; no point", row=row, tie=tied(sums))
        else:
            ranked: list[Value] = [*sorted(filter(None, sums), reverse=True)]
            score = reduce(lambda high, low: say("%(high)s to %(low)s", high=high, low=low), ranked)
            reason = say("%(Row)s to %(side)s, %(score)s", row=row, side=Side(winner), score=score)
        if out := tuple(Side(side) for side, total in enumerate(sums) if not total):
            return say("%(reason)s (a suit is missing for %(sides)s)", reason=reason, sides=out)
        return reason

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(row, "best", Word(suit), say("best card"), 10, suit=suit, verdict=self.verdict)
            for row, suit in BEST.items()
        )

    def claim(self, form: Form, holdings: Holdings) -> None:
        for row, suit in BEST.items():
            for side, best in enumerate(form.cells.get(row, ())):
                if best is not None:
                    better = (rank for rank in RANKS if PRIMIERA[rank] > PRIMIERA[best])
                    holdings.lacked[side].update({card(rank, suit): row for rank in better})
                if best:
                    holdings.held[side][card(best, suit)] = row
        super().claim(form, holdings)

    def won_by(self, winner: int, sides: int) -> list[Condition]:
        """A winner has every suit. In a tie, no side is the only one that has."""
        every_suit = [[Limit(suit, side, 1) for suit in SUITS] for side in range(sides)]
        if winner != TIE:
            return [[every_suit[winner]]]
        return [
            [*(other for other in every_suit if other != own), *([lacks(side, s)] for s in SUITS)]
            for side, own in enumerate(every_suit)
        ]

    def complete(self, form: Form, holdings: Holdings) -> None:
        if self.verdict not in form.picks:
            self._fill(form, holdings)
        super().complete(form, holdings)

    def _fill(self, form: Form, holdings: Holdings) -> None:
        for row, suit in BEST.items():
            cells = form.cells[row]
            for side in (side for side, cell in enumerate(cells) if cell is None):
                if any(
                    holdings.counts[r][side] == 0 for r in ("cards", suit) if r in holdings.counts
                ):
                    cells[side] = 0
                elif holdings.holders(card(7, suit)) == [side]:
                    cells[side] = 7

    def ask(self, form: Form) -> None:
        for row in BEST:
            form.ask_for_blanks(row)

    def explain(self) -> Message:
        return say(
            "1 point for the best primiera. Each side adds up its best card in each suit:"
            " %(scale)s. A side that lacks a suit cannot win it, and a tie scores nothing.",
            scale=tuple(_worth(rank) for rank in PRIMIERA if rank),
        )


def _worth(rank: int) -> Message:
    """By the deck's own name for it: the card that Spain prints as a 10 is the 8."""
    card = "A" if rank == 1 else Word(str(rank))
    return Message("%(card)s\xa0=\xa0%(worth)s", {"card": card, "worth": PRIMIERA[rank]})
