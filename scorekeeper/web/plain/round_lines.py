"""A round laid out by category, for the history, the preview and comparisons."""

from collections.abc import Mapping
from typing import NamedTuple

from ...scoring.entry import TIE, Entry, Row
from ...scoring.message import Message, Word
from ...scoring.point import leader
from ...scoring.setup import Setup


class Line(NamedTuple):
    row: Row
    title: Message | Word
    cells: list[str]  # a number, "✓" for a holder or a verdict's winner, "=" for a tied verdict
    verdict: bool = False


def lines(setup: Setup, fields: Mapping[str, str]) -> dict[str, Line]:
    """The rows that these form fields say something about, by name."""
    found, sides = {}, range(setup.sides)
    for point in setup.rules.points:
        rows = setup.rules.rows_of[point.name]
        for row in rows:
            if verdict := fields.get(row.verdict):
                cells = ["=" for _ in sides] if verdict == "tie" else _marked(verdict, "✓", sides)
                found[rows[0].name] = Line(row, Word(point.name), cells, verdict=True)
                break
            if row.per_side:
                cells = [shown(row, fields.get(f"{row.name}-{side}", "")) for side in sides]
            else:
                holder = fields.get(row.after or row.name)
                mark = fields.get(row.name, "") if row.after else "✓"
                cells = _marked(holder, mark, sides)
            if any(cells) and (row.control != "number" or set(cells) != {"0"}):
                title = Word(row.name) if row.control == "best" else row.title
                found[row.name] = Line(row, title, cells)
    return found


def _marked(holder: str | None, mark: str, sides: range) -> list[str]:
    return [mark if holder == str(side) else "" for side in sides]


def differences(
    setup: Setup, one: Mapping[str, str], other: Mapping[str, str]
) -> dict[str, tuple[Line | None, Line | None]]:
    first, second = lines(setup, one), lines(setup, other)
    pairs = {row.name: (first.get(row.name), second.get(row.name)) for row in setup.rules.rows}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def shown(row: Row, value: str) -> str:
    return "A" if row.control == "best" and value == "1" else value


def marks(setup: Setup, entry: Entry) -> set[str]:
    """The cells that won their point, as "cards-0": the sixes only where they decided."""
    found = set()
    for point in setup.rules.points:
        for award in point.awards(entry):
            for row in setup.rules.rows_of[point.name]:
                if row.control == "count":
                    counts = entry.counts.get(row.after or row.name)
                    tied = bool(counts and leader(counts) == TIE)
                    decides = tied if row.after else not tied
                else:
                    decides = row.control in ("best", "side")
                if decides:
                    found.add(f"{row.name}-{award.side}")
    return found
