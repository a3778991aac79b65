"""The round form while it is being read: typed text becomes numbers, and blanks get filled."""

from collections.abc import Iterable, Mapping

from .entry import TIE, Entry, Row
from .message import Message, Problem, Side, Word, say
from .numbers import whole_number

NOBODY = "nobody"  # in place of a side, for a point that may go to none


class Form:
    def __init__(self, rows: Iterable[Row], sides: int, typed: Mapping[str, str]) -> None:
        self.sides = sides
        self.cells: dict[str, list[int | None]] = {}
        self.picks: dict[str, int] = {}
        self.problems: list[Problem] = []
        self._refused: set[str] = set()  # rows that have had their complaint
        self._typed = typed
        self._used: dict[str, str] = {}  # the typed fields that these rules have
        for row in rows:
            if row.per_side:
                self._read_cells(row)
            elif not self._is_nobodys(row) and (text := self._text(row.name)):
                self._read_pick(row, text)
            if row.verdict and not row.after and (text := self._text(row.verdict)):
                self._read_verdict(row.verdict, text)

    def entry(self) -> Entry:
        """The rows that are complete so far."""
        counts = {
            row: tuple([cell for cell in cells if cell is not None])
            for row, cells in self.cells.items()
            if None not in cells and row not in self._refused
        }
        return Entry(counts, dict(self.picks), self._used)

    def refuse(self, row: str, field: str, message: Message, unfinished: bool = False) -> None:
        if row not in self._refused:
            self._refused.add(row)
            self.problems.append(Problem(message, field, unfinished))

    def ask_for_blanks(self, row: str) -> None:
        blanks = tuple(Side(side) for side, cell in enumerate(self.cells[row]) if cell is None)
        if blanks:
            message = say("Enter the %(row)s for %(sides)s.", row=Word(row), sides=blanks)
            self.refuse(row, f"{row}-{blanks[0]}", message, unfinished=True)

    def _text(self, field: str) -> str:
        if text := self._typed.get(field, "").strip():
            self._used[field] = text
        return text

    def _is_nobodys(self, row: Row) -> bool:
        """A run that nobody has has no length either, whatever its box still holds."""
        holder = row.after or (row.name if row.optional else "")
        return bool(holder) and self._typed.get(holder) == NOBODY

    def _read_cells(self, row: Row) -> None:
        cells = self.cells[row.name] = []
        for side in range(self.sides):
            field = f"{row.name}-{side}"
            text = self._text(field)
            value = 1 if row.control == "best" and text in ("A", "a") else whole_number(text)
            if text and (value is None or value > row.most):
                message = say(
                    "%(Row)s for %(side)s: enter a whole number from 0 to %(most)s.",
                    row=Word(row.name),
                    side=Side(side),
                    most=row.most,
                )
                self.refuse(row.name, field, message)
                value = None
            cells.append(0 if value is None and row.optional else value)
        if row.control == "count":
            self._fill_remainder(row, cells)

    def _fill_remainder(self, row: Row, cells: list[int | None]) -> None:
        if not self._typed.get(row.verdict, "").strip():
            for side, cards in enumerate(self.cells.get("cards", ())):
                if cards == 0 and cells[side] is None:  # an empty pile has none of anything
                    cells[side] = 0
        total = sum(filter(None, cells))
        left, blanks = row.most - total, cells.count(None)
        if left < 0 or (left and not blanks):
            message = say(
                "%(Row)s add up to %(total)s; the deck has %(most)s. Count again: %(counts)s.",
                row=Word(row.name),
                total=total,
                most=row.most,
                counts=each_side({side: n for side, n in enumerate(cells) if n is not None}),
            )
            self.refuse(row.name, f"{row.name}-0", message)
        elif blanks == 1 or not left:
            cells[:] = [left if cell is None else cell for cell in cells]

    def _read_pick(self, row: Row, text: str) -> None:
        value = whole_number(text)
        if row.control == "side":
            if value is not None and value < self.sides:
                self.picks[row.name] = value
            else:
                message = say("%(Row)s: choose one of the sides.", row=row.title)
                self.refuse(row.name, row.name, message)
        elif value is not None and row.least <= value <= len(row.cards):
            self.picks[row.name] = value
        elif value != 0:
            message = say(
                "%(Row)s: enter a whole number from %(least)s to %(most)s.",
                row=Word(row.name),
                least=row.least,
                most=row.most,
            )
            self.refuse(row.name, row.name, message)

    def _read_verdict(self, field: str, text: str) -> None:
        side = TIE if text == "tie" else whole_number(text)
        if side is not None and side < self.sides:
            self.picks[field] = side
        else:
            row = Word(field.removesuffix("-winner"))
            self.refuse(field, field, say("%(Row)s: choose one of the sides, or a tie.", row=row))


def each_side(numbers: Mapping[int, int]) -> tuple[Message, ...]:
    return tuple(Message("%(side)s %(n)s", {"side": Side(s), "n": n}) for s, n in numbers.items())
