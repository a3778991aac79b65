"""Times as the database keeps them."""

import time
from datetime import UTC, datetime


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now(hours: float = 0) -> str:
    """The time, or so many hours from it."""
    return stamp(datetime.fromtimestamp(time.time() + hours * 3600, UTC))
