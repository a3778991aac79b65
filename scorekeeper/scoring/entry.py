"""A round as it was entered, and the rows of the form that enters it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from .message import Message, Word
from .numbers import whole_number

TIE = -1  # in place of a side, in a verdict


@dataclass(frozen=True)
class Row:
    """One line of the round form.

    count   a number for each side; together they make `most`
    best    each side's best card in `suit`
    tally   a number for each side, tapped up and down; blank is 0
    number  a number for each side, from the pad; blank is 0
    side    the side that holds `cards`
    length  how many of its `cards` the side in the row `after` holds
    """

    name: str
    control: Literal["count", "best", "tally", "number", "side", "length"]
    title: Message | Word
    hint: Message
    most: int = 0
    least: int = 0
    cards: tuple[str, ...] = ()
    suit: str = ""
    verdict: str = ""  # the field that can stand in for this row
    after: str = ""  # the row that decides whether this one is asked
    optional: bool = False

    @property
    def per_side(self) -> bool:
        return self.control not in ("side", "length")

    def fields(self, sides: int) -> list[str]:
        return [f"{self.name}-{side}" for side in range(sides)] if self.per_side else [self.name]


@dataclass(frozen=True, slots=True)
class Entry:
    counts: Mapping[str, tuple[int, ...]]  # rows with a number for each side
    picks: Mapping[str, int]  # rows with one value: a holder, a length, a verdict
    # The form fields that all this was worked out from. Unknown for an imported round.
    typed: Mapping[str, str] | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        return {row: list(counts) for row, counts in self.counts.items()} | {
            name: "tie" if value == TIE else value for name, value in self.picks.items()
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], typed: Mapping[str, str] | None = None) -> Self:
        """Read what `to_json` wrote. Anything from outside goes through `read_round`."""
        counts, picks = {}, {}
        for name, value in data.items():
            if type(value) is list:
                counts[name] = tuple(value)
            else:
                picks[name] = TIE if value == "tie" else value
        return cls(counts, picks, typed)

    def fields(self) -> dict[str, str]:
        return as_fields(self.to_json())

    def moved(self, order: Sequence[int]) -> "Entry":
        """The same round for sides in another order: side `s` was side `order[s]`."""

        def pick(name: str, value: int) -> int:
            return value if value == TIE or name.endswith("-length") else order.index(value)

        counts = {row: tuple(own[was] for was in order) for row, own in self.counts.items()}
        picks = {name: pick(name, value) for name, value in self.picks.items()}
        return Entry(counts, picks, self.typed and moved_fields(self.typed, order))


def moved_fields(typed: Mapping[str, str], order: Sequence[int]) -> dict[str, str]:
    """As `Entry.moved`, for a round's fields. What names no side stays as it is."""

    def now(text: str) -> str:
        side = whole_number(text)
        return str(order.index(side)) if side in order else text

    moved = {}
    for name, text in typed.items():
        row, _, side = name.rpartition("-")
        if side.isdecimal():
            moved[f"{row}-{now(side)}"] = text
        else:
            moved[name] = text if side == "length" else now(text)
    return moved


def as_fields(data: Mapping[str, Any]) -> dict[str, str]:
    """A round's JSON as the form would have sent it."""
    fields: dict[str, str] = {}
    for name, value in data.items():
        if isinstance(value, list):
            fields |= {f"{name}-{side}": str(count) for side, count in enumerate(value)}
        else:
            fields[name] = str(value)
    return fields
