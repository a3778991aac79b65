"""What a round's entries say about who holds which card, and whether a deck can do that.

Every check here is true of any real split of the deck, so none refuses a possible round.
For counts and the settebello they are also enough: they refuse every impossible one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from .deck import GROUPS, card_name
from .message import Message, Problem, Side, Value, Word, say

# These cards are counted in two rows besides "cards", so a pile's size depends on who has them.
COUNTED_TWICE = {"sevens": "7d", "sixes": "6d"}


@dataclass(frozen=True)
class Holdings:
    counts: Mapping[str, tuple[int, ...]]  # the complete rows among GROUPS
    held: list[dict[str, str]]  # for each side, a card and the row that says it holds it
    lacked: list[dict[str, str]]  # likewise, for the cards that it cannot hold
    fields: dict[str, str] = field(default_factory=dict)  # where a row's is not named after it
    # A stored round keeps its points, so it is spared what its release did not work out.
    as_stored: bool = False

    @classmethod
    def of(cls, counts: Mapping[str, tuple[int, ...]], sides: int, as_stored: bool) -> Self:
        counted = {row: counts[row] for row in GROUPS if row in counts}
        held: list[dict[str, str]] = [{} for _ in range(sides)]
        return cls(counted, held, [{} for _ in held], as_stored=as_stored)

    def holders(self, card: str) -> list[int]:
        """The sides that hold a card, or else those that have room for it."""
        known = [side for side, held in enumerate(self.held) if card in held]
        return known or [
            side
            for side, held in enumerate(self.held)
            if card not in self.lacked[side]
            and all(
                counts[side] > len(held.keys() & GROUPS[row])
                for row, counts in self.counts.items()
                if card in GROUPS[row]
            )
        ]

    def can_hold(self, side: int, card: str) -> bool:
        """It has room for the card, and the rest of the deck can then still be dealt."""
        if side not in self.holders(card):
            return False
        return self.as_stored or not self.giving(card, side, "cards").contradiction()

    def sure_holder(self, card: str) -> int | None:
        """The only side that can hold a card, if there is just one."""
        sides = self.holders(card)
        if len(sides) > 1:
            sides = list(islice((side for side in sides if self.can_hold(side, card)), 2))
        return sides[0] if len(sides) == 1 else None

    def contradiction(self) -> Problem | None:
        return self.problem() or (None if self.as_stored else self.unfilled())

    def giving(self, card: str, side: int, row: str) -> Self:
        held = list(self.held)
        held[side] = {card: row} | held[side]
        return replace(self, held=held)

    def problem(self) -> Problem | None:
        """The first contradiction. One wrong number trips several checks; one message is enough."""
        for check in (self._cards_in_two_places, self._counts_out_of_reach, self._cards_nowhere):
            if found := next(check(), None):
                return found
        for row, card in COUNTED_TWICE.items():
            if row in self.counts and not any(card in held for held in self.held):
                tries = [self.giving(card, side, row).problem() for side in self.holders(card)]
                return tries[0] if all(tries) else None
        return next(self._piles_too_small(), None)

    def unfilled(self) -> Problem | None:
        """Sides that need more cards than are left for them: Hall's condition, for each group.

        With the checks above, it refuses every impossible primiera. Release 1 lacked it.
        """
        cards, diamonds = self.counts.get("cards"), self.counts.get("diamonds")
        sides = range(len(self.held))
        if not any(self.lacked):
            return None
        taken = set[str]().union(*self.held)
        open_to = [
            (GROUPS["cards"] - taken - self.lacked[s].keys()) | self.held[s].keys() for s in sides
        ]
        for mask in sorted(range(1, 2 ** len(sides)), key=int.bit_count):
            group = [side for side in sides if mask >> side & 1]
            room = set[str]().union(*(open_to[side] for side in group))
            most = len(room & GROUPS["diamonds"])
            count = sum(diamonds[side] for side in group) if diamonds else most
            row = "diamonds"
            if cards and count <= most:
                row, most = "cards", count + len(room) - most
                count = sum(cards[side] for side in group)
            if count > most:
                return Problem(
                    _at_most(tuple(map(Side, group)), row, count, most), f"{row}-{group[0]}"
                )
        return None

    def _field(self, row: str, side: int) -> str:
        per_side = row in GROUPS or row.startswith("primiera-")
        return f"{row}-{side}" if per_side else self.fields.get(row, row)

    def _cards_in_two_places(self) -> Iterator[Problem]:
        owners: dict[str, int] = {}
        for side, held in enumerate(self.held):
            for card, row in held.items():
                if (first := owners.setdefault(card, side)) != side:
                    message = say(
                        "The %(card)s is entered twice: for %(first)s (%(first_row)s)"
                        " and for %(side)s (%(row)s). Change one of them.",
                        card=card_name(card),
                        first=Side(first),
                        first_row=Word(self.held[first][card]),
                        side=Side(side),
                        row=Word(row),
                    )
                    yield Problem(message, self._field(row, side))
                if other := self.lacked[side].get(card):
                    message = say(
                        "The %(row)s gives %(side)s the %(card)s, but the %(other)s does not."
                        " Change one of them.",
                        row=Word(row),
                        side=Side(side),
                        card=card_name(card),
                        other=Word(other),
                    )
                    yield Problem(message, self._field(other, side))

    def _counts_out_of_reach(self) -> Iterator[Problem]:
        for row, counts in self.counts.items():
            for side, held in enumerate(self.held):
                if len(own := held.keys() & GROUPS[row]) > counts[side]:
                    message = say(
                        "%(side)s cannot have the %(rows)s with %(row)s at %(count)s:"
                        " that takes at least %(least)s. Change one of them.",
                        side=Side(side),
                        rows=tuple(dict.fromkeys(Word(held[c]) for c in held if c in own)),
                        row=Word(row),
                        count=counts[side],
                        least=len(own),
                    )
                    yield Problem(message, f"{row}-{side}")
        taken = set[str]().union(*self.held)
        for row, counts in self.counts.items():
            for side, lacked in enumerate(self.lacked):
                gone = GROUPS[row] & (lacked.keys() | (taken - self.held[side].keys()))
                if (most := len(GROUPS[row]) - len(gone)) < counts[side]:
                    yield Problem(_at_most(Side(side), row, counts[side], most), f"{row}-{side}")

    def _cards_nowhere(self) -> Iterator[Problem]:
        doubts = {card: row for row, card in COUNTED_TWICE.items() if row in self.counts}
        for lacked in self.lacked:
            doubts |= lacked
        for card, row in doubts.items():
            if not self.holders(card):
                message = say(
                    "Nobody holds the %(card)s, yet someone took it."
                    " Check the %(row)s of each side.",
                    card=card_name(card),
                    row=Word(row),
                )
                yield Problem(message, self._field(row, 0))

    def _piles_too_small(self) -> Iterator[Problem]:
        parts = [row for row in self.counts if row != "cards"]
        for side, cards in enumerate(self.counts.get("cards", ())):
            least = sum(self.counts[row][side] for row in parts)
            # A known card adds one if no row has counted it, and takes one off if two have.
            least += sum(1 - sum(card in GROUPS[row] for row in parts) for card in self.held[side])
            if cards < least:
                message = say(
                    "%(side)s cannot have %(row)s at %(count)s: the other rows take"
                    " at least %(least)s. Raise it, or check those rows.",
                    side=Side(side),
                    row=Word("cards"),
                    count=cards,
                    least=least,
                )
                yield Problem(message, f"cards-{side}")


def _at_most(side: Value, row: str, count: int, most: int) -> Message:
    return say(
        "%(side)s cannot have %(row)s at %(count)s: the other rows leave"
        " at most %(most)s. Lower it, or check those rows.",
        side=side,
        row=Word(row),
        count=count,
        most=most,
    )
