"""Work on a whole scorebook takes turns, so that threads are always free for play."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import abort
from flask.typing import ResponseReturnValue

P = ParamSpec("P")
WAITING = 6  # of each kind, the one at work included; any more are told to try again
THREADS = 2 * WAITING + 4


def _one_at_a_time() -> Callable[
    [Callable[P, ResponseReturnValue]], Callable[P, ResponseReturnValue]
]:
    queue, turn = threading.Semaphore(WAITING), threading.Lock()

    def decorate(view: Callable[P, ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
        @wraps(view)
        def in_turn(*args: P.args, **kwargs: P.kwargs) -> ResponseReturnValue:
            if not queue.acquire(blocking=False):
                abort(503)
            try:
                with turn:
                    return view(*args, **kwargs)
            finally:
                queue.release()

        return in_turn

    return decorate


# Apart, so that nobody's export waits for somebody's import.
reading, importing = _one_at_a_time(), _one_at_a_time()
