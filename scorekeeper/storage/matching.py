"""Who is who: which of this scorebook's players each of a file's is.

By id. Else by the games that both have: a name at that table is that player, in any seat, and seats
pair only the names that are left over, where all those games agree. Else by name, unless another
of the file's people has claimed that player.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from ..scoring.names import fold, loosely
from .people import Person, by_id


class Table(NamedTuple):
    """One part of one of the file's games."""

    theirs: tuple[Person, ...]
    ours: tuple[Person, ...]  # nobody, if it is not here
    has_history: bool  # in common, so other people in a seat are a correction and not a rename
    removed: bool


class Matching:
    def __init__(
        self, theirs: Sequence[Person], ours: Sequence[Person], tables: Counter[Table]
    ) -> None:
        ids = by_id(ours)
        self.own = {one: ids[uid] for one in theirs for uid in (*one.also, one.id) if uid in ids}
        self.meant: dict[Person, Person] = {}
        self.claims: defaultdict[Person, list[Person]] = defaultdict(list)  # by who is shown
        # How often the two had one name at a table, and whose seats each has had.
        self.named: Counter[tuple[Person, Person]] = Counter()
        self._seats: defaultdict[Person, set[Person | None]] = defaultdict(set)
        self._met = {
            pair for one in tables if not one.removed for pair in permutations(one.theirs, 2)
        }
        self._has_new_games = {seat for one in tables if not one.ours for seat in one.theirs}
        for table, games in tables.items():
            self._count(table, games)

        for one, player in self.own.items():
            if one.shown_as or not player.is_a_guess:  # a guess is made afresh with each file
                self._claim(one, player)
        for (one, player), _ in self.named.most_common():
            self._try(one, player)
        for one, (seat, *others) in self._seats.items():
            if seat and not others:
                self._try(one, seat, by_seat=True)
        self._match_by_name(theirs, ours)

    def is_claimed(self, player: Person) -> bool:
        return any(self.meant[one] is player for one in self.claims[player.shown])

    def _count(self, table: Table, games: int) -> None:
        paired: dict[int, int] = {}
        for *_, seat, our_seat, one, player in sorted(self._alike(table), key=lambda x: x[:5]):
            if seat not in paired and our_seat not in paired.values():
                paired[seat] = our_seat
                self.named[one, player] += games
        left = [seat for seat in range(len(table.theirs)) if seat not in paired]
        free = [seat for seat in range(len(table.ours)) if seat not in paired.values()]
        if len(left) == len(free) and not table.has_history:
            paired |= zip(left, free, strict=True)
        for seat, one in enumerate(table.theirs if table.ours else ()):
            self._seats[one.shown].add(table.ours[paired[seat]].shown if seat in paired else None)

    def _alike(self, table: Table) -> Iterator[tuple[bool, bool, bool, int, int, Person, Person]]:
        """Pairs with an id or a name in common. They sort with the surest first."""
        for (seat, theirs), (our_seat, ours) in product(*map(enumerate, table[:2])):
            for one, player in product((theirs, theirs.shown), (ours, ours.shown)):
                same_id = self.own.get(one) is player
                if same_id or (one.answers_to & player.answers_to and not table.has_history):
                    renamed = fold(one.name) != fold(player.name)
                    yield not same_id, seat != our_seat, renamed, seat, our_seat, one, player

    def _match_by_name(self, theirs: Sequence[Person], ours: Sequence[Person]) -> None:
        """The same spelling goes first, so that a file's D'Amico and D’Amico stay apart."""
        for spelled in (fold, loosely):
            called = defaultdict(list)
            for player in sorted(ours, key=lambda one: bool(one.shown_as)):
                called[spelled(player.name)].append(player)
            for one in theirs:
                for player in called[spelled(one.name)]:
                    if not self.is_claimed(player):
                        self._try(one, player)

    def _try(self, one: Person, player: Person, by_seat: bool = False) -> None:
        if one in self.meant or player is self.own.get(one):
            return
        if by_seat and _are_two(one, player):
            return
        for other in self.claims[player.shown]:
            if (one, other) in self._met:
                return
            # They would have been merged here since, so the file can have no later game of theirs.
            is_a_merge = other.shown is not one.shown and (by_seat or self.meant[other] is player)
            if is_a_merge and (one in self._has_new_games or _are_two(one, other)):
                return
        self._claim(one, player)

    def _claim(self, one: Person, player: Person) -> None:
        self.meant[one] = player
        self.claims[player.shown].append(one)


def _are_two(*pair: Person) -> bool:
    """One was given the other's seat, by a correction."""
    return any(loosely(name) in b.answers_to for a, b in permutations(pair) for name in a.is_not)
