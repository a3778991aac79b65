"""Times as the database and the exports keep them: in UTC, so that they sort as text."""

import time
from datetime import UTC, date, datetime, timedelta

from ..scoring.calendar import Moment

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now() -> Moment:
    """By this computer's clock and time zone."""
    seconds = time.time()
    return Moment(date.fromtimestamp(seconds), int(seconds * 1000))


def milliseconds(moment: datetime) -> int:
    return (moment.astimezone(UTC) - _EPOCH) // _MILLISECOND


def stamp(at: int) -> str:
    return (_EPOCH + at * _MILLISECOND).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read_stamp(stamped: str) -> int:
    return milliseconds(datetime.fromisoformat(stamped))
