"""What a round's entries say about who holds which card, and whether a deck can do that.

The checks in `problem` find the usual slips, and say just what is wrong. `conflicts` searches for
a deal, and so finds the rest. Both are true of any real split of the deck.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from .dealing import Condition, can_be_dealt, holds, lacks
from .deck import GROUPS, card_name
from .message import Problem, Side, Word, say

# These cards are counted in two rows besides "cards", so a pile's size depends on who has them.
COUNTED_TWICE = {"sevens": "7d", "sixes": "6d"}


@dataclass(frozen=True)
class Holdings:
    counts: Mapping[str, tuple[int, ...]]  # the complete rows among GROUPS
    held: list[dict[str, str]]  # for each side, a card and the row that says it holds it
    lacked: list[dict[str, str]]  # likewise, for the cards that it cannot hold
    fields: dict[str, str] = field(default_factory=dict)  # where a row's is not named after it
    # By row, all else that it says about the piles.
    conditions: dict[str, list[Condition]] = field(default_factory=dict)
    denied: set[str] = field(default_factory=set)  # the points that are nobody's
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
        return self.as_stored or self.giving(card, side, "cards").possible()

    def sure_holder(self, card: str) -> int | None:
        """The only side that can hold a card, if there is just one."""
        sides = self.holders(card)
        if len(sides) > 1:
            sides = list(islice((side for side in sides if self.can_hold(side, card)), 2))
        return sides[0] if len(sides) == 1 else None

    def giving(self, card: str, side: int, row: str) -> Self:
        held = list(self.held)
        held[side] = {card: row} | held[side]
        return replace(self, held=held)

    def deny(self, row: str, cards: Sequence[str]) -> None:
        """No one side holds all these cards."""
        first, *others = cards
        sides = range(len(self.held))
        apart = [[holds(side, first), lacks(side, card)] for side in sides for card in others]
        self.conditions[row] = [apart]
        self.denied.add(row)

    def possible(self) -> bool:
        if self.as_stored:
            return not self.problem()
        return self._can_be_dealt(self._rows())

    def conflicts(self) -> list[Problem]:
        """Each row that no deal gives along with the sound rows before it, and which those are."""
        if self.as_stored or self.possible():
            return []
        sound: list[str] = []
        found = []
        for row in self._rows():
            if self._can_be_dealt([*sound, row]):
                sound.append(row)
                continue
            involved = [*sound, row]
            for other in reversed(sound):
                rest = [one for one in involved if one != other]
                involved = involved if self._can_be_dealt(rest) else rest
            message = say(
                "No deal can give the %(rows)s as entered. Change one of them.",
                rows=tuple(map(Word, involved)),
            )
            found.append(Problem(message, self._field(row, 0)))
        return found

    def _rows(self) -> list[str]:
        of_cards = (row for cards in (*self.held, *self.lacked) for row in cards.values())
        return list(dict.fromkeys([*self.conditions, *of_cards]))

    def _can_be_dealt(self, rows: Collection[str]) -> bool:
        sides = range(len(self.held))
        known = [holds(s, card) for s in sides for card, row in self.held[s].items() if row in rows]
        known += [lacks(s, c) for s in sides for c, row in self.lacked[s].items() if row in rows]
        twice = COUNTED_TWICE.values() if COUNTED_TWICE.keys() & set(rows) else ()
        who_has = [[[holds(side, card)] for side in sides] for card in twice]
        others = [one for row in rows for one in self.conditions.get(row, ())]
        return can_be_dealt(len(sides), [[known], *who_has, *others])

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

    def _field(self, row: str, side: int) -> str:
        per_side = row in (*GROUPS, "scopas") or row.startswith("primiera-")
        return self.fields.get(row, f"{row}-{side}" if per_side else row)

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
                    message = say(
                        "%(side)s cannot have %(row)s at %(count)s: the other rows leave"
                        " at most %(most)s. Lower it, or check those rows.",
                        side=Side(side),
                        row=Word(row),
                        count=counts[side],
                        most=most,
                    )
                    yield Problem(message, f"{row}-{side}")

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
        others = [row for row in self.counts if row != "cards"]
        for side, cards in enumerate(self.counts.get("cards", ())):
            least = sum(self.counts[row][side] for row in others)
            # A known card adds one if no row has counted it, and takes one off if two have.
            least += sum(1 - sum(card in GROUPS[row] for row in others) for card in self.held[side])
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
