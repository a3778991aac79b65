"""A game as one document. The scorebook and each phone hold a copy; `join` makes one of two."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from .entry import Entry
from .game import Game
from .round import Mark, Round
from .rules import RuleSet

# What a player can change about a game besides its rounds. Each part has its own count of edits.
PARTS = ("seating", "rules", "start", "target", "ending", "removal", "evening")


@dataclass(frozen=True, kw_only=True)
class GameCopy(Game):
    entries: tuple[Entry, ...] = field(init=False)
    dealers: tuple[int | None, ...] = field(init=False)
    rounds: tuple[Round, ...] = ()
    player_ids: tuple[str, ...]
    # A side keeps its id whoever comes to sit in it, and wherever. It is the id of its first player
    # when the game began.
    side_ids: tuple[str, ...]
    carried: tuple[str, ...] = ()  # for each side, the id of the earlier side that it continues
    played_on: bool = False  # the game that carries this one on has a round
    removed: bool = False
    evening_uid: str
    played: int  # when it last had a new round, in milliseconds by that phone's clock
    edits: Mapping[str, int] = field(default_factory=dict)  # by part
    seated_by: str = ""  # the id of the phone that began it
    distinct: bool = False  # a player has said that it is not the same as a game just like it

    def __post_init__(self) -> None:
        standing = tuple([entry for one in self.rounds if (entry := one.entry)])
        object.__setattr__(self, "entries", standing)
        object.__setattr__(self, "dealers", tuple([one.dealer for one in self.rounds if one.entry]))

    @property
    def open(self) -> bool:
        return super().open and not self.removed

    @property
    def shut(self) -> bool:
        """Ended by the players or removed, whatever its rounds say."""
        return self.abandoned or self.called is not None or self.removed

    def parts(self) -> dict[str, object]:
        setup = self.setup
        return {
            "seating": (self.player_ids, setup.sides, setup.dealer),
            "rules": (setup.rules.preset, setup.rules.points),
            "start": (setup.opening, self.carried),
            "target": (setup.rules.target, setup.usual_target),
            "ending": (self.abandoned, self.called),
            "removal": self.removed,
            "evening": self.evening_uid,
        }

    def edited_from(self, before: "GameCopy") -> Self:
        """With one more edit counted for each part that differs from `before`."""
        was, now = before.parts(), self.parts()
        moved_along = before.seated_as(self).parts()  # these only follow a change of seats
        was |= {"start": moved_along["start"], "ending": moved_along["ending"]}
        counts = {part: before.edits.get(part, 0) + 1 for part in PARTS if was[part] != now[part]}
        return replace(self, edits={**before.edits, **counts})

    def seated_as(self, other: "GameCopy") -> Self:
        """This game in the other's seats. Points follow their sides into the new columns."""
        seats = other.setup
        setup = replace(self.setup, players=seats.players, sides=seats.sides, dealer=seats.dealer)
        seated = replace(self, setup=setup, player_ids=other.player_ids, side_ids=other.side_ids)
        if other.player_ids != self.player_ids:
            seated = replace(
                seated, rounds=tuple(self._dealt_in(other, one) for one in self.rounds)
            )
        if seats.sides != self.setup.sides:
            blank = replace(seated, setup=replace(setup, start=()), called=None, carried=())
            return blank._without_numbers()
        if set(other.side_ids) == set(self.side_ids):
            order = tuple(map(self.side_ids.index, other.side_ids))
        else:  # two phones began it separately, with their players in other seats
            order = seats.sides_from(self.setup)
        if order == tuple(range(seats.sides)):
            return seated
        return replace(
            seated,
            setup=replace(setup, start=setup.start and tuple(setup.start[was] for was in order)),
            called=None if self.called is None else order.index(self.called),
            carried=self.carried and tuple(self.carried[was] for was in order),
            rounds=tuple(one.moved(order) for one in seated.rounds),
        )

    def _dealt_in(self, other: "GameCopy", one: Round) -> Round:
        """A round's dealer follows their player. A newcomer takes over those of their seat."""
        if one.dealer is None:
            return one
        seats = {uid: seat for seat, uid in enumerate(other.player_ids)}
        return replace(one, dealer=seats.get(self.player_ids[one.dealer], one.dealer % len(seats)))

    def with_dealers(self) -> Self:
        """Rounds from an earlier release keep the dealers that it showed."""
        if None not in self.dealers:
            return self
        seats = map(self.dealer, range(len(self.entries)))
        rounds = (replace(one, dealer=next(seats)) if one.entry else one for one in self.rounds)
        return replace(self, rounds=tuple(rounds))

    def ruled_by(self, rules: RuleSet) -> Self:
        ruled = replace(self, setup=replace(self.setup, rules=rules))
        return ruled if rules.points == self.setup.rules.points else ruled._without_numbers()

    def _without_numbers(self) -> Self:
        """Removed rounds do not fit other sides or rules. Their ids stay, to say that they went."""
        emptied = (replace(one, revisions=(Mark.REMOVED,), dealer=None) for one in self.rounds)
        return replace(self, rounds=tuple(emptied))

    def following(self, earlier: "GameCopy") -> Self:
        """With the start that the game which it carries on now gives it."""
        totals = dict(zip(earlier.side_ids, earlier.result.totals, strict=True))
        start = tuple(map(totals.get, self.carried, self.setup.opening))
        return replace(self, setup=replace(self.setup, start=start if any(start) else ()))
