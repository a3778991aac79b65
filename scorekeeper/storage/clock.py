"""Time, as a computer whose clock may be wrong can keep it."""

import threading
import time
from datetime import UTC, date, datetime
from typing import NamedTuple

HOUR = 3600
SLACK = 60  # seconds; more than any request spends on its way
# A clock that is further behind than this has more likely been put right than gone wrong.
MOST_BEHIND = 10 * 24 * HOUR


class Clock:
    """Seconds since 1970 that never run backwards: while the computer's are behind, it waits."""

    def __init__(self, latest: float) -> None:
        self._latest, self._lock = latest, threading.Lock()
        self.started = self()

    def __call__(self) -> float:
        with self._lock:
            wall = time.time()
            behind = self._latest - wall < MOST_BEHIND
            self._latest = max(wall, self._latest + 0.0011) if behind else wall
            return self._latest


class Moment(NamedTuple):
    """When something was played. A phone's clock may be wrong too, so it tells the age."""

    date: date  # at the table
    now: float
    age: float = 0  # in seconds
    evening: str = ""  # the id of the evening that the phone took it for

    @property
    def late(self) -> bool:
        """It has waited on a phone, so other things may have happened since."""
        return self.age > SLACK

    def time(self, later: float = 0) -> str:
        return stamp(self.now - self.age + later)


def stamp(moment: float | datetime) -> str:
    """As the database keeps times: in UTC, to the millisecond, so that they sort as text."""
    if not isinstance(moment, datetime):
        moment = datetime.fromtimestamp(moment, UTC)
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def seconds(stamped: str) -> float:
    return datetime.fromisoformat(stamped).timestamp()
