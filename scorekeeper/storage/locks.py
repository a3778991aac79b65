"""How the processes that share a data folder keep out of each other's way.

A lock is an empty file that SQLite locks, the same way on every system and never past a crash.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .errors import Unusable, explained

LONGEST_TURN = 3600  # seconds, which upgrading the largest database stays well within


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """One process at a time starts up, or makes the daily copy. The others wait."""
    with closing(_open(folder / "turn", LONGEST_TURN)) as lock:
        with explained(folder / "turn"):
            _take_alone(lock)
        yield


@contextmanager
def serving(folder: Path) -> Iterator[None]:
    """Any number of processes can. Each holds off a restore."""
    with closing(_open(folder / "in-use", patience=1)) as lock:  # `is_served` takes a moment
        try:
            lock.execute("BEGIN")
            lock.execute("SELECT 1 FROM sqlite_master")
        except sqlite3.OperationalError as error:
            raise Unusable(f"A backup is being restored in {folder}. Start again after.") from error
        yield


@contextmanager
def not_serving(folder: Path) -> Iterator[None]:
    with closing(_open(folder / "in-use", patience=0)) as lock:
        try:
            _take_alone(lock)
        except sqlite3.OperationalError as error:
            raise Unusable(f"Scorekeeper is serving from {folder}. Stop it first.") from error
        yield


def is_served(folder: Path) -> bool:
    try:
        with not_serving(folder):
            return False
    except Unusable:
        return True


def _open(path: Path, patience: float) -> sqlite3.Connection:
    with explained(path):
        path.touch(mode=0o600)
        return sqlite3.connect(
            path, timeout=patience, isolation_level=None, check_same_thread=False
        )


def _take_alone(lock: sqlite3.Connection) -> None:
    lock.execute("PRAGMA journal_mode = MEMORY")  # the disk may be full
    lock.execute("BEGIN EXCLUSIVE")
