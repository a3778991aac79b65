"""Evenings in time: which one is tonight, and making one of two copies.

Times are milliseconds since 1970, each by the clock of whoever played. No clock corrects another.
"""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

QUIET = 6 * 3_600_000  # an evening is over this long after its last new round or game


class Moment(NamedTuple):
    date: date  # where the players are
    at: int


@dataclass(frozen=True, kw_only=True)
class EveningCopy:
    uid: str
    date: date
    begun: int | None  # unknown if its games were only given a date afterwards
    played: int
    ended: bool = False  # by a player
    date_edits: int = 0
    ended_edits: int = 0

    def is_on(self, now: Moment) -> bool:
        """It may be dated yesterday, or tomorrow if `now` is in another time zone."""
        recent = abs(now.at - self.played) < QUIET and abs(now.date - self.date).days <= 1
        return recent and not self.ended

    def shares_hours_with(self, other: "EveningCopy") -> bool:
        if self.begun is None or other.begun is None:
            return True
        return self.begun - QUIET < other.played and other.begun - QUIET < self.played

    def may_be(self, other: "EveningCopy") -> bool:
        """They share a date and hours, or were both played across the same midnight."""
        by_the_clock = all(one.begun is not None and not one.date_edits for one in (self, other))
        days_apart = abs(self.date - other.date).days
        return days_apart <= int(by_the_clock) and self.shares_hours_with(other)

    def joined_with(self, sent: "EveningCopy") -> Self:
        # Ending an evening without having seen its later play is not taken.
        blind = sent.ended and sent.played < self.played
        takes_ending = sent.ended_edits > self.ended_edits and not blind
        joined = replace(
            self,
            date=sent.date if sent.date_edits > self.date_edits else self.date,
            ended=sent.ended if takes_ending else self.ended,
            date_edits=max(self.date_edits, sent.date_edits),
            ended_edits=sent.ended_edits if takes_ending else self.ended_edits,
        )
        if sent.begun is None or not self.shares_hours_with(sent):
            return joined
        if self.begun is None:
            return replace(joined, begun=sent.begun, played=sent.played)
        if sent.uid != self.uid and sent.begun < self.begun and not joined.date_edits:
            # Another phone began the same evening earlier, perhaps before midnight.
            joined = replace(joined, date=sent.date)
        return replace(
            joined, begun=min(self.begun, sent.begun), played=max(self.played, sent.played)
        )
