"""Reading what an export's games and a phone's have in common, through the forms' own checks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from ..scoring.entry import Entry, as_fields
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.names import read_name
from ..scoring.point import Point
from ..scoring.presets import known_points
from ..scoring.rules import RuleSet, point_to_json, read_round
from ..scoring.setup import SEATS, Setup, read_setup, read_target
from .decode import printable
from .shapes import count, get, identifier, items, maybe, wrong


class Unreadable(Exception):
    """What is wrong and where. `setup` has the names for a message about one of its rounds."""

    def __init__(self, message: Message, setup: Setup | None = None) -> None:
        self.message, self.setup = message, setup
        self.place: list[Message] = []


@contextmanager
def within(*place: Message) -> Iterator[None]:
    """Any refusal inside is an `Unreadable` that names this place."""
    try:
        try:
            yield
        except Refused as refused:
            raise Unreadable(refused.problems[0].message) from None
    except Unreadable as unreadable:
        unreadable.place[:0] = place
        raise


def read_game_setup(data: dict[str, Any], names: Sequence[str]) -> Setup:
    typed = {f"player-{n}": read_name(name, "") for n, name in enumerate(names[: SEATS + 1])}
    typed |= {key: str(get(data, key, int)) for key in ("sides", "dealer")}
    setup = read_setup(typed, _read_rules(get(data, "rules", dict)))
    # Unlike the form's, this start may have reached the target: on paper, or in an earlier part.
    given = items(data, "start", int, optional=True)
    start = tuple(count({"start": points}, "start") for points in given)
    if len(start) not in (0, setup.sides):
        raise wrong("start", say("a list with a number for each side"))
    usual = maybe(data, "usual_target", int)
    usual_target = read_target(str(usual)) if usual else 0
    return replace(setup, start=start if any(start) else (), usual_target=usual_target)


def read_called(data: dict[str, Any], setup: Setup) -> int | None:
    called = maybe(data, "called", int)
    if called is not None and not 0 <= called < setup.sides:
        raise wrong("called", say("one of the sides"))
    return called


def read_seat(seat: int, setup: Setup) -> int:
    if not 0 <= seat < len(setup.players):
        raise refusal(say("The dealer's seat is empty. Choose one of the players."))
    return seat


def check_rows(data: dict[str, Any], setup: Setup) -> None:
    """It has the shape of a round by these rules, whatever its numbers."""
    rows = {row.name: row for row in (*setup.rules.rows, *setup.rules.written.rows)}
    for key, value in data.items():
        if key not in rows and not any(key and key == row.verdict for row in rows.values()):
            raise refusal(say("“%(key)s” is not a row of this game's rules.", key=printable(key)))
        if key in rows and rows[key].per_side:
            if len(items(data, key, int)) != setup.sides:
                raise wrong(key, say("a list with a number for each side"))
        elif value != "tie":
            get(data, key, int)


def read_entry(data: dict[str, Any], setup: Setup) -> Entry:
    check_rows(data, setup)
    entry, problems = read_round(setup.rules, setup.sides, as_fields(data), as_stored=True)
    if problems:
        raise Unreadable(problems[0].message, setup)
    return replace(entry, typed=None)


def _read_rules(data: dict[str, Any]) -> RuleSet:
    preset, target = identifier(data, "preset"), read_target(str(get(data, "target", int)))
    points = []
    for number, point in enumerate(items(data, "points", dict), 1):
        known = [known for written, known in _offered() if written == point]
        if not known:
            message = say("Point %(number)s of the rules is not a known one.", number=number)
            raise refusal(message)
        points += known
    return _checked_rules(preset, target, tuple(points))


@cache
def _offered() -> list[tuple[dict[str, Any], Point]]:
    return [(point_to_json(point), point) for point in known_points()]


@lru_cache(maxsize=256)  # so that games share a rule set, and its rows
def _checked_rules(preset: str, target: int, points: tuple[Point, ...]) -> RuleSet:
    rules = RuleSet(preset, target, points)
    rows = [row.name for row in rules.rows]
    if not rows or len(set(rows)) < len(rows) or len(set(points)) < len(points):
        raise refusal(say("The rules must have points, and each of them only once."))
    return rules
