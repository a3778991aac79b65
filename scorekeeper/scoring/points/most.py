"""Most cards, diamonds or sevens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from ..dealing import Condition, Limit, Way
from ..deck import GROUPS
from ..entry import TIE, Entry, Row
from ..form import Form
from ..holdings import Holdings
from ..message import Message, Side, Word, say, say_of
from ..point import Contest, leader, tied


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

    def claim(self, form: Form, holdings: Holdings) -> None:
        super().claim(form, holdings)
        for row in self.rows():
            if counts := holdings.counts.get(row.name):
                exact = [Limit(row.name, side, count, count) for side, count in enumerate(counts)]
                holdings.conditions.setdefault(row.name, []).append([exact])

    def won_by(self, winner: int, sides: int) -> list[Condition]:
        if not self.tiebreak:
            return [_ways_to_win(self.name, winner, range(sides))]
        ways = [] if winner == TIE else _ways_to_win(self.name, winner, range(sides))
        for level, way in _ties(self.name, range(sides)):
            if winner == TIE or winner in level:
                ways += [way + more for more in _ways_to_win(self.tiebreak, winner, level)]
        return [ways]

    def ask(self, form: Form) -> None:
        form.ask_for_blanks(self.name)
        if self.tiebreak and None in form.cells[self.tiebreak]:
            counts = form.entry().counts.get(self.name)
            if counts and leader(counts) == TIE:
                message = say(
                    "%(Row)s tied %(tie)s, so the %(other)s decide. Enter them.",
                    row=Word(self.name),
                    tie=tied(counts),
                    other=Word(self.tiebreak),
                )
                field = f"{self.tiebreak}-{form.cells[self.tiebreak].index(None)}"
                form.refuse(self.tiebreak, field, message, unfinished=True)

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


def _ways_to_win(row: str, winner: int, among: Sequence[int]) -> list[Way]:
    """For each number that the top may reach: one side reaches it alone, or two have just that."""
    half = len(GROUPS[row]) // 2
    if winner != TIE:
        rivals = [side for side in among if side != winner]
        return [
            [Limit(row, winner, top), *(Limit(row, side, 0, top - 1) for side in rivals)]
            for top in range(half + 1, 0, -1)
        ]
    return [
        [Limit(row, side, top if side in pair else 0, top) for side in among]
        for top in range(half, -1, -1)
        for pair in combinations(among, 2)
    ]


def _ties(sevens: str, sides: Sequence[int]) -> Iterator[tuple[tuple[int, ...], Way]]:
    """Four cards tie as two each for two sides, or as one each for four."""
    for size in (2, 4):
        for level in combinations(sides, size):
            yield level, [Limit(sevens, side, 4 // size) for side in level]
