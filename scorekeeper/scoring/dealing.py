"""Whether the forty cards can be split among the sides so that given conditions all hold.

"Anna has most sevens" is a condition with two ways to hold: she has at least 2 and every other side
at most 1, or she has at least 3. The search tries one way of each condition together.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple, TypeAlias

from .deck import DECK, GROUPS, SUITS, cards_of

# The cards are shared out in lots, such as a suit, and what these leave goes last.
LOTS = {suit: cards_of(suit) for suit in SUITS} | {row: GROUPS[row] for row in ("sevens", "sixes")}


class Limit(NamedTuple):
    what: str  # one card, a key of LOTS, or "cards" for the whole pile
    side: int
    least: int
    most: int = len(DECK)


Way: TypeAlias = list[Limit]  # all of them hold
Condition: TypeAlias = list[Way]  # at least one of them holds


def holds(side: int, card: str) -> Limit:
    return Limit(card, side, 1)


def lacks(side: int, what: str) -> Limit:
    return Limit(what, side, 0, 0)


def can_be_dealt(sides: int, conditions: Sequence[Condition]) -> bool:
    certain = [limit for ways in conditions if len(ways) == 1 for limit in ways[0]]
    choices = [ways for ways in conditions if len(ways) != 1]
    return _fits(sides, certain) and _search(sides, certain, choices)


def _search(sides: int, limits: Way, conditions: Sequence[Condition]) -> bool:
    # Each condition is first tried alone, so that a dead end is seen before the others multiply it.
    alive = []
    for ways in conditions:
        alive.append(list(dropwhile(lambda way: not _fits(sides, limits + way), ways)))
        if not alive[-1]:
            return False
    return len(alive) < 2 or any(
        _fits(sides, limits + way) and _search(sides, limits + way, alive[1:]) for way in alive[0]
    )


def _fits(sides: int, limits: Way) -> bool:
    """Exact once it is settled who holds each card that two limited lots share, such as the 7d.

    A set of sides is a number with a bit for each. `room[group]` is the most cards that the sides
    in that set can have between them. The cards fit if everyone together has room for them all, and
    the empty set does not need any.
    """
    groups = range(2**sides)
    takers = dict.fromkeys(DECK, groups[-1])
    counted: dict[str, Way] = {}
    for limit in limits:
        if limit.what in takers:
            takers[limit.what] &= 1 << limit.side if limit.least else ~(1 << limit.side)
        else:
            counted.setdefault(limit.what, []).append(limit)

    piles, left = [0 for _ in groups], DECK
    for name, cards in (*LOTS.items(), ("rest", DECK)):
        if name not in counted and name != "rest":
            continue
        lot = Counter(takers[card] for card in cards & left)
        room = [sum(count for who, count in lot.items() if who & group) for group in groups]
        earlier = [takers[card] for card in cards - left]
        for _, side, least, most in counted.get(name, ()):
            may_have, has = sum(who >> side & 1 for who in earlier), earlier.count(1 << side)
            _narrow(room, side, least - may_have, most - has)
        if room[0] < 0 or room[-1] < lot.total():
            return False
        piles, left = [a + b for a, b in zip(piles, room, strict=True)], left - cards
    for _, side, least, most in counted.get("cards", ()):
        _narrow(piles, side, least, most)
    return piles[0] == 0 and piles[-1] == len(DECK)


def _narrow(room: list[int], side: int, least: int, most: int) -> None:
    """A side adds at most `most` to any others' room, and needs `least` of the room they share."""
    for others in range(len(room)):
        if not others >> side & 1:
            both = others | 1 << side
            room[both] = min(room[both], room[others] + most)
            room[others] = min(room[others], room[both] - least)
