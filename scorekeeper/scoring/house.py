"""The kinds of point that house rules and Scopa's relatives add."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from .clues import Clues
from .deck import GROUPS, RANKS, SUITS, card
from .entry import TIE, Entry, Row
from .message import Message, Side, Value, Word, say, say_of
from .point import Award, Contest, Point, leader, tied
from .sheet import Sheet

# What each rank is worth in the primiera, best first. Rank 0 is no card in the suit.
PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10, 0: 0}
BEST = {f"primiera-{suit}": suit for suit in SUITS}
ITALIAN_SUITS = {
    "diamonds": say("or coins"),
    "hearts": say("or cups"),
    "spades": say("or swords"),
    "clubs": say("or batons"),
}
RUN = tuple(card(rank, "diamonds") for rank in RANKS)
SHORTEST_RUN = 3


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
            Row(row, "best", SUITS[suit], ITALIAN_SUITS[suit], 10, suit=suit, verdict=self.verdict)
            for row, suit in BEST.items()
        )

    def claim(self, sheet: Sheet, clues: Clues) -> None:
        for row, suit in BEST.items():
            for side, best in enumerate(sheet.cells.get(row, ())):
                if best is not None:
                    better = (rank for rank in RANKS if PRIMIERA[rank] > PRIMIERA[best])
                    clues.lacked[side].update({card(rank, suit): row for rank in better})
                if best:
                    clues.held[side][card(best, suit)] = row

    def complete(self, sheet: Sheet, clues: Clues) -> None:
        if self.verdict not in sheet.picks:
            self._fill(sheet, clues)
        super().complete(sheet, clues)

    def _fill(self, sheet: Sheet, clues: Clues) -> None:
        for row, suit in BEST.items():
            cells = sheet.cells[row]
            for side in (side for side, cell in enumerate(cells) if cell is None):
                if any(clues.counts[r][side] == 0 for r in ("cards", suit) if r in clues.counts):
                    cells[side] = 0
                elif clues.holders(card(7, suit)) == [side]:
                    cells[side] = 7

    def ask(self, sheet: Sheet) -> None:
        for row in BEST:
            sheet.ask_for_blanks(row)

    def explain(self) -> Message:
        return say(
            "1 point for the best primiera. Each side adds up its best card in each suit:"
            " %(scale)s. A side that lacks a suit cannot win it, and a tie scores nothing.",
            scale=tuple(f"{'A' if r == 1 else r}\xa0=\xa0{n}" for r, n in PRIMIERA.items() if r),
        )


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
                return _all_diamonds(award.side)
            return say(
                "%(Row)s to %(side)s, ace to %(length)s",
                row=Word(self.name),
                side=Side(award.side),
                length=award.points,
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

    def claim(self, sheet: Sheet, clues: Clues) -> None:
        if "napola" in sheet.picks:
            side, length = sheet.picks["napola"], sheet.picks.get("napola-length")
            clues.held[side].update(dict.fromkeys(RUN[: length or SHORTEST_RUN], self.name))
            if length and length < self.longest:
                clues.lacked[side].setdefault(RUN[length], self.name)

    def complete(self, sheet: Sheet, clues: Clues) -> None:
        if certain := self._certain_run(clues):
            sheet.picks.setdefault("napola", certain[0])
            sheet.picks.setdefault("napola-length", certain[1])
        row = Word(self.name)
        if "napola" in sheet.picks and "napola-length" not in sheet.picks:
            message = say("%(Row)s: enter the card that it runs up to.", row=row)
            sheet.refuse("napola-length", "napola-length", message, unfinished=True)
        elif "napola" not in sheet.picks and "napola-length" in sheet.picks:
            message = say("%(Row)s: choose who took it.", row=row)
            sheet.refuse("napola", "napola", message, unfinished=True)

    def _certain_run(self, clues: Clues) -> tuple[int, int] | None:
        """The side and the length, where the other rows leave no doubt about either."""
        owner = clues.holders(RUN[0])
        if len(owner) != 1:
            return None
        length = 1
        while length < self.longest and clues.holders(RUN[length]) == owner:
            length += 1
        ends = length == self.longest or owner[0] not in clues.holders(RUN[length])
        return (owner[0], length) if ends and length >= SHORTEST_RUN else None

    def explain(self) -> Message:
        rule = say(
            "3 points for the ace, 2 and 3 of diamonds, and 1 more for each"
            " that follows without a gap, up to the %(last)s.",
            last=self.longest,
        )
        if self.longest < len(RUN):
            return rule
        return Message("%(rule)s %(more)s", {"rule": rule, "more": Sweep("sweep").explain()})


@dataclass(frozen=True)
class Sweep(Point):
    """All ten diamonds win the game at once."""

    def awards(self, entry: Entry) -> Sequence[Award]:
        counts, picks = entry.counts.get("diamonds", ()), entry.picks
        if len(GROUPS["diamonds"]) in counts:
            return (Award(self.name, leader(counts), 0, outright=True),)
        # With the diamonds given as a verdict, the run and the grande may still show all ten.
        if "napola" in picks:
            needed = 7 if picks.get("grande") == picks["napola"] else len(RUN)
            if picks.get("napola-length", 0) >= needed:
                return (Award(self.name, picks["napola"], 0, outright=True),)
        return ()

    def reason(self, entry: Entry) -> Message | None:
        return next((_all_diamonds(award.side) for award in self.awards(entry)), None)

    def explain(self) -> Message:
        return say("A side that takes all ten diamonds wins the game at once, even from behind.")


def _all_diamonds(side: int) -> Message:
    return say_of(
        "%(side)s has all ten diamonds, which wins the game",
        "%(side)s have all ten diamonds, which wins the game",
        side=Side(side),
    )
