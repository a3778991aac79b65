"""Who is who: which of this scorebook's players each of a file's is.

By id. Else by the games that both have: a name at that table is that player, in any seat, and seats
pair only the names that are left over, where all those games agree. Else by name, unless another
of the file's people has claimed that player.

To pair seats is to guess that a player was renamed or merged after the file was saved. So a backup
that may be the latest file of all is spared it, wherever it knows better.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Literal, NamedTuple

from ..scoring.names import fold, loosely
from .people import Person, by_id

# A file is older than an export that has been here, or later than all that is here, or neither.
Age = Literal["older", "unknown", "later"]


class Table(NamedTuple):
    """One part of one of the file's games."""

    theirs: tuple[Person, ...]
    ours: tuple[Person, ...]  # nobody, if it is not here
    has_history: bool  # in common, so other people in a seat are a correction and not a rename
    removed: bool  # so two of its players may have been merged


class Matching:
    def __init__(
        self, theirs: Sequence[Person], ours: Sequence[Person], tables: Counter[Table], age: Age
    ) -> None:
        self.age = age
        self.seated = {one.shown for table in tables for one in table.theirs}
        self._heard_of = {name for one in theirs for name in one.answers_to}
        ids = by_id(ours)
        self.own = {one: ids[uid] for one in theirs for uid in (*one.also, one.id) if uid in ids}
        self.meant: dict[Person, Person] = {}
        self.named: Counter[tuple[Person, Person]] = Counter()  # in how many games
        self._claims: defaultdict[Person, list[Person]] = defaultdict(list)  # by who is shown
        self._seats: defaultdict[Person, set[Person | None]] = defaultdict(set)  # whose each had
        counting = ([one.shown for one in table.theirs] for table in tables if not table.removed)
        self._met = {pair for seats in counting for pair in permutations(seats, 2)}
        self._has_new_games = {
            one.shown for table in tables if not table.ours for one in table.theirs
        }
        self._seen: set[Person] = set()  # ours whom the file has in a seat, under whatever name
        for table, games in tables.items():
            self._count(table, games)

        for one, player in self.own.items():
            if one.shown_as or not player.is_a_guess:  # a guess is made afresh with each file
                self._claim(one, player)
        for (one, player), _ in self.named.most_common():
            self._try(one, player)
        has_a_name = {one for one, player in self.named if player is not self.own.get(one)}
        for one, (seat, *others) in self._seats.items():
            if seat and not others and one not in has_a_name and not _are_two(one, seat):
                self._try(one, seat, by_seat=True)
        self._match_by_name(theirs, ours)

    def is_claimed(self, player: Person) -> bool:
        return any(self.meant[one] is player for one in self._claims[player.shown])

    def _count(self, table: Table, games: int) -> None:
        paired: dict[int, int] = {}
        for _, seat, our_seat, one, player in sorted(self._alike(table), key=lambda pair: pair[:3]):
            if seat not in paired and our_seat not in paired.values():
                paired[seat] = our_seat
                self.named[one, player] += games
        left = [seat for seat in range(len(table.theirs)) if seat not in paired]
        free = [seat for seat in range(len(table.ours)) if seat not in paired.values()]
        if len(left) == len(free) and not table.has_history:
            paired |= zip(left, free, strict=True)
        self._seen.update(table.ours[seat] for seat in paired.values())
        for seat, one in enumerate(table.theirs if table.ours else ()):
            self._seats[one.shown].add(table.ours[paired[seat]].shown if seat in paired else None)

    def _alike(self, table: Table) -> Iterator[tuple[int, int, int, Person, Person]]:
        """Pairs with an id or a name in common, each after a rank: the lower, the surer. A name
        that one of them no longer has may be another's now, so it counts only in the same seat.
        """
        seats = product(enumerate(table.theirs), enumerate(table.ours))
        for (seat, theirs), (our_seat, ours) in seats:
            for one, player in product((theirs.shown, theirs), (ours.shown, ours)):
                if self.own.get(one) is player:
                    yield 0, seat, our_seat, one, player
                elif not table.has_history:
                    if seat == our_seat and one.answers_to & player.answers_to:
                        yield 1, seat, our_seat, one, player
                    elif loosely(one.name) == loosely(player.name):
                        yield 2, seat, our_seat, one, player

    def _match_by_name(self, theirs: Sequence[Person], ours: Sequence[Person]) -> None:
        """The same spelling goes first, so that a file's D'Amico and D’Amico stay apart."""
        free = [one for one in ours if not (one.shown_as and one in self._seen)]
        for spelled in (fold, loosely):
            called = defaultdict(list)
            for player in sorted(free, key=lambda one: (bool(one.shown_as), not one.sits)):
                called[spelled(player.name)].append(player)
            for one in theirs:
                for player in called[spelled(one.name)]:
                    if not self.is_claimed(player):
                        self._try(one, player)

    def _try(self, one: Person, player: Person, by_seat: bool = False) -> None:
        if one in self.meant or player is self.own.get(one):
            return
        others = [other for other in self._claims[player.shown] if other.shown is not one.shown]
        if any((one.shown, other.shown) in self._met for other in others):
            return
        if rivals := [other for other in others if by_seat or self.meant[other] is player]:
            is_likely = (by_seat or self.age == "older") and self._may_be_merged(one, rivals)
        else:
            is_unheard_of = player.answers_to.isdisjoint(self._heard_of)
            is_likely = not by_seat or self.age != "unknown" or is_unheard_of
        if is_likely:
            self._claim(one, player)

    def _may_be_merged(self, one: Person, others: Sequence[Person]) -> bool:
        """Since the file was saved, so that a later export has brought them here under one name."""
        if self.age == "later" or one.shown in self._has_new_games:
            return False
        return not any(self.meant[other].id == other.id or _are_two(one, other) for other in others)

    def _claim(self, one: Person, player: Person) -> None:
        self.meant[one] = player
        self._claims[player.shown].append(one)


def _are_two(*pair: Person) -> bool:
    """One was given the other's seat, by a correction."""
    return any(loosely(name) in b.answers_to for a, b in permutations(pair) for name in a.is_not)
