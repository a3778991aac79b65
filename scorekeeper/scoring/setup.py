"""Who plays, in which teams and by which rules; and the checks on the form that says so."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import TypeVar

from .message import Problem, Refused, refusal, say
from .names import fold, read_name, tidy
from .numbers import whole_number
from .points.napola import choose_one_run
from .presets import EXTRAS, FOURTH_POINTS, PRESETS, preset_of, rule_set
from .rules import RuleSet

SEATS = 6
HIGHEST_TARGET = 201

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]  # in playing order
    sides: int
    dealer: int  # the seat from which the deal is counted on, one for each round
    rules: RuleSet
    start: tuple[int, ...] = ()  # each side's points before round 1; empty if none has any
    usual_target: int = 0  # the target that a won game had, before it was played on

    @property
    def opening(self) -> tuple[int, ...]:
        return self.start or (0,) * self.sides

    @cached_property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """Each side's players. Partners sit apart: seat p plays for side p % sides."""
        return tuple(self.players[side :: self.sides] for side in range(self.sides))

    def sides_from(self, old: "Setup") -> tuple[int, ...]:
        """For each side, the old one whose points it keeps: as many as can keep their own.

        Ties go to columns that stay put, and then by name, so that changing back gives all back.
        """
        was, now = ([set(map(fold, team)) for team in setup.teams] for setup in (old, self))

        def fit(order: tuple[int, ...]) -> tuple[int, int, str]:
            kept = sorted(name for side, at in enumerate(order) for name in now[side] & was[at])
            return len(kept), sum(side == at for side, at in enumerate(order)), "\t".join(kept)

        return max(permutations(range(self.sides)), key=fit)


def read_setup(typed: Mapping[str, str], rules: RuleSet | None = None) -> Setup:
    """Read the new-game form or, if the rules are already settled, just its seating."""
    problems: list[Problem] = []

    def attempt(read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Refused as refused:
            problems.extend(refused.problems)
            return None

    seats = attempt(lambda: _read_seats(typed))
    rules = rules or attempt(lambda: _read_rules(typed))
    if seats and rules:
        sides = attempt(lambda: _read_sides(typed, len(seats), preset_of(rules).teams))
        dealer = attempt(lambda: _read_dealer(typed, list(seats)))
        start = attempt(lambda: _read_start(typed, sides or 0, rules.target))
        if sides is not None and dealer is not None and start is not None:
            return Setup(tuple(seats.values()), sides, dealer, rules, start)
    raise Refused(*problems)


def read_target(text: str) -> int:
    target = whole_number(text)
    if not target or target > HIGHEST_TARGET:
        message = say("The target must be a whole number from 1 to %(most)s.", most=HIGHEST_TARGET)
        raise refusal(message, "target")
    return target


def _read_seats(typed: Mapping[str, str]) -> dict[int, str]:
    seats: dict[int, str] = {}
    if tidy(typed.get(f"player-{SEATS}", "")):
        raise refusal(say("A game has at most %(most)s players.", most=SEATS), "player-0")
    for seat in range(SEATS):
        field = f"player-{seat}"
        if tidy(typed.get(field, "")):
            name = read_name(typed[field], field)
            if namesake := next((one for one in seats.values() if fold(one) == fold(name)), ""):
                message = say(
                    "%(name)s is in the game twice. Tell them apart with an initial.", name=namesake
                )
                raise refusal(message, field)
            seats[seat] = name
    if len(seats) < 2:
        raise refusal(say("Enter at least two names."), "player-1" if 0 in seats else "player-0")
    return seats


def _read_sides(typed: Mapping[str, str], players: int, usual: int) -> int:
    text = typed.get("sides", "").strip()
    if not text:
        return usual if usual and players % usual == 0 else players
    sides = players if text == "alone" else whole_number(text)
    if sides is None or not 2 <= sides <= SEATS:
        raise refusal(say("A game has 2 to %(most)s sides.", most=SEATS), "sides")
    if players < sides:
        message = say(
            "%(players)s players cannot make %(sides)s sides. Change the players or the teams.",
            players=players,
            sides=sides,
        )
        raise refusal(message, "sides")
    return sides


def _read_dealer(typed: Mapping[str, str], seats: list[int]) -> int:
    text = typed.get("dealer", "").strip()
    seat = whole_number(text) if text else seats[0]
    if seat is None or seat not in seats:
        raise refusal(say("The dealer's seat is empty. Choose one of the players."), "dealer")
    return seats.index(seat)


def _read_start(typed: Mapping[str, str], sides: int, target: int) -> tuple[int, ...]:
    start = []
    for side in range(SEATS if sides else 0):
        field = f"start-{side}"
        points = whole_number(typed.get(field, "").strip() or "0")
        if points is None or points >= target:
            message = say(
                "A starting score must be a whole number from 0 to %(most)s.", most=target - 1
            )
            raise refusal(message, field)
        if points and side >= sides:
            message = say("There are more starting scores than the %(sides)s sides.", sides=sides)
            raise refusal(message, field)
        start.append(points)
    return tuple(start[:sides]) if any(start) else ()


def _read_rules(typed: Mapping[str, str]) -> RuleSet:
    def choice(field: str, *allowed: str) -> str:
        text = typed.get(field, "").strip()
        if text and text not in allowed:
            message = say(
                "“%(field)s” must be one of: %(allowed)s.", field=field, allowed=", ".join(allowed)
            )
            raise refusal(message, field)
        return text

    name = choice("rules", *PRESETS) or "family"
    asked = {extra: choice(f"with-{extra}", "1", "0") for extra in EXTRAS}
    choose_one_run(asked)
    target = typed.get("target", "").strip()
    return rule_set(
        name,
        target=read_target(target) if target else None,
        fourth_point=choice("fourth-point", *FOURTH_POINTS),
        extras=[e for e in EXTRAS if (asked[e] == "1" if asked[e] else e in PRESETS[name].extras)],
    )
