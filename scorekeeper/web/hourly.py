"""Limits on how often strangers may ask a host for something costly."""

import math
import threading
import time
from collections import deque

HOUR = 3600


class HourlyLimit:
    def __init__(self, each: int, in_all: float = math.inf) -> None:
        self._each, self._in_all = each, in_all
        self._lock = threading.Lock()
        self._turns: deque[tuple[float, str]] = deque()  # when each stops counting, and whose it is

    def seconds_to_wait(self, who: str) -> int:
        """0 means now, and counts as a turn."""
        with self._lock:
            now = time.time()
            while self._turns and self._turns[0][0] <= now:
                self._turns.popleft()
            own = [until for until, other in self._turns if other == who]
            if len(own) >= self._each:
                return math.ceil(own[0] - now)
            if len(self._turns) >= self._in_all:
                return math.ceil(self._turns[0][0] - now)
            self._turns.append((now + HOUR, who))
            return 0
