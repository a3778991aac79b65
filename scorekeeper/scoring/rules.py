"""A rule set, which is a target and a list of points, and the reading of a round by it."""

from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from .entry import Entry, Row
from .form import NOBODY, Form
from .holdings import Holdings
from .message import Problem, say
from .point import Point
from .points.all_diamonds import AllDiamonds
from .points.each import Each
from .points.holder import Holder
from .points.most import Most
from .points.napola import Run
from .points.primiera import Primiera
from .points.written import WRITTEN, Included

KINDS: dict[str, type[Point]] = {
    "most": Most,
    "holder": Holder,
    "each": Each,
    "primiera": Primiera,
    "run": Run,
    "sweep": AllDiamonds,
}


@dataclass(frozen=True)
class RuleSet:
    preset: str  # lends its title and its words; scoring never looks at it
    target: int
    points: tuple[Point, ...]

    @cached_property
    def rows_of(self) -> dict[str, tuple[Row, ...]]:
        return {point.name: point.rows() for point in self.points}

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(row for point in self.points for row in point.rows())

    @cached_property
    def written(self) -> Self:
        each = (point for point in self.points if isinstance(point, Each))
        scopas = [Included(one.name, one.cards_each) for one in each if one.name == "scopas"]
        return replace(self, points=(WRITTEN, *scopas))

    def for_round(self, rows: Container[str]) -> Self:
        """A round of just the points has only those, and the scopas among them."""
        return self.written if WRITTEN.name in rows else self

    def to_target(self, target: int) -> Self:
        return replace(self, target=target)

    def to_json(self) -> dict[str, Any]:
        points = [point_to_json(point) for point in self.points]
        return {"preset": self.preset, "target": self.target, "points": points}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_json` wrote."""
        return cls(data["preset"], data["target"], tuple(map(_point_from_json, data["points"])))


def point_to_json(point: Point) -> dict[str, Any]:
    kind = next(name for name, kind in KINDS.items() if type(point) is kind)
    return {"kind": kind} | {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(point).items()
    }


def _point_from_json(data: Mapping[str, Any]) -> Point:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    return KINDS[fields.pop("kind")](**fields)


class Reading(NamedTuple):
    entry: Entry  # fit to save only if there are no problems
    problems: list[Problem]


def read_round(
    rules: RuleSet, sides: int, typed: Mapping[str, str], as_stored: bool = False
) -> Reading:
    """Check a round's form fields and fill their blanks. Every round comes in through here.

    `as_stored` leaves out what an earlier release did not check or fill in, since it may have
    taken the round.
    """
    if any(typed.get(field, "").strip() for field in WRITTEN.rows()[0].fields(sides)):
        return _read_written(rules, sides, typed)
    return _read(rules, sides, typed, as_stored)


def _read_written(rules: RuleSet, sides: int, typed: Mapping[str, str]) -> Reading:
    entry, problems = _read(rules.written, sides, typed, as_stored=True)
    rows = (row for row in rules.rows if row not in rules.written.rows)
    fields = (field for row in rows for field in (*row.fields(sides), row.verdict))
    if other := next((field for field in fields if field and typed.get(field, "").strip()), ""):
        problems = [
            Problem(say("Enter either just the points or the other rows, not both."), other)
        ]
    return Reading(entry, problems)


def _read(rules: RuleSet, sides: int, typed: Mapping[str, str], as_stored: bool) -> Reading:
    form = Form(rules.rows, sides, typed)
    holdings = Holdings.of(form.entry().counts, sides, as_stored)
    for point in rules.points:
        point.claim(form, holdings)
        for row in _untaken(form, point):
            if typed.get(row.name) == NOBODY:
                holdings.deny(point.name, row.cards)
    # Rows that may stay blank go last, when all that could prove them is known.
    for point in sorted(rules.points, key=lambda p: any(r.optional for r in rules.rows_of[p.name])):
        if point.name not in holdings.denied:
            point.complete(form, holdings)
            point.claim(form, holdings)
    problems = form.problems
    if slip := holdings.problem():
        problems = [slip, *problems]
    if all(problem.unfinished for problem in problems):
        problems = holdings.conflicts() + problems
    return Reading(form.entry(), problems or _someones(rules, form, holdings))


def _untaken(form: Form, point: Point) -> list[Row]:
    """The row of a napola or a grande that no side has been given."""
    return [
        row for row in point.rows() if row.optional and row.cards and row.name not in form.picks
    ]


def _someones(rules: RuleSet, form: Form, holdings: Holdings) -> list[Problem]:
    """A blank napola or grande is nobody's, unless every deal gives one or the other to someone."""
    blank = []
    for point in rules.points:
        for row in _untaken(form, point):
            if point.name not in holdings.denied:
                holdings.deny(point.name, row.cards)
                blank.append(row)
    if not blank or holdings.as_stored or holdings.possible():
        return []
    message = say("%(Row)s: choose who took it.", row=blank[0].title)
    return [Problem(message, blank[0].name, unfinished=True)]


def saved_extras(rules: RuleSet, entry: Entry) -> dict[str, str]:
    """The fields of its napola and grande, which a blank would give to nobody."""
    rows = (row for row in rules.rows if not row.per_side and (row.optional or row.after))
    return {row.name: str(entry.picks[row.name]) for row in rows if row.name in entry.picks}


def typed_for(rules: RuleSet, sides: int, entry: Entry) -> Mapping[str, str]:
    """What a correction starts from. If the typing is unknown: all that does not follow."""
    if entry.typed is not None:
        return entry.typed
    typed = entry.fields()
    for row in reversed(rules.rows):
        for field in reversed(row.fields(sides)):
            rest = {name: value for name, value in typed.items() if name != field}
            if field in typed and read_round(rules, sides, rest) == (entry, []):
                typed = rest
    return typed
