"""A round as it was entered, and the rows of the form that enters it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from .message import Message, Word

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


@dataclass(frozen=True, slots=True)
class Entry:
    counts: Mapping[str, tuple[int, ...]]  # rows with a number for each side
    picks: Mapping[str, int]  # rows with one value: a holder, a length, a verdict

    def agrees_with(self, other: Self) -> bool:
        """The same round, though one of the two may leave out sixes that decide nothing."""
        return (
            self.picks == other.picks
            and self.counts.keys() ^ other.counts.keys() <= {"sixes"}
            and all(other.counts.get(row, counts) == counts for row, counts in self.counts.items())
        )

    def to_json(self) -> dict[str, Any]:
        return {row: list(counts) for row, counts in self.counts.items()} | {
            name: "tie" if value == TIE else value for name, value in self.picks.items()
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_json` wrote. Anything from outside goes through `read_round`."""
        counts, picks = {}, {}
        for name, value in data.items():
            if type(value) is list:
                counts[name] = tuple(value)
            else:
                picks[name] = TIE if value == "tie" else value
        return cls(counts, picks)

    def fields(self) -> dict[str, str]:
        return as_fields(self.to_json())


def as_fields(data: Mapping[str, Any]) -> dict[str, str]:
    """A round's JSON as the form would have sent it."""
    fields: dict[str, str] = {}
    for name, value in data.items():
        if isinstance(value, list):
            fields |= {f"{name}-{side}": str(count) for side, count in enumerate(value)}
        else:
            fields[name] = str(value)
    return fields
