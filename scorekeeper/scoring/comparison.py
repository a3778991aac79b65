"""Whether two rounds are the same."""

from .entry import Entry, Row
from .rules import RuleSet


def same_numbers(rules: RuleSet, one: Entry, other: Entry) -> bool:
    return one == other or not differing_rows(rules, one, other)


def differing_rows(rules: RuleSet, one: Entry, other: Entry) -> list[str]:
    """Where either round has a verdict, only who took the point can be compared."""
    found = []
    for point in (rules := rules.for_round({*one.counts, *other.counts})).points:
        rows = rules.rows_of[point.name]
        if not any(row.verdict in entry.picks for row in rows for entry in (one, other)):
            found += [row.name for row in rows if not _same_in(row, one, other)]
        elif point.awards(one) != point.awards(other):
            found.append(point.name)
    return found


def _same_in(row: Row, one: Entry, other: Entry) -> bool:
    if not row.per_side:
        return one.picks.get(row.name) == other.picks.get(row.name)
    ours, theirs = one.counts.get(row.name), other.counts.get(row.name)
    if ours and theirs:
        return ours == theirs
    # Sixes that decide nothing may be left out. Scopas that are left out are none.
    return bool(row.after) or not any(ours or theirs or ())
