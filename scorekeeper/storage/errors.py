"""What can go wrong with the stored data."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal


class Unusable(Exception):
    """The data cannot be opened or copied. The text is one line for whoever runs the server."""


class NotWritten(Exception):
    """A change was not taken, and all of it was rolled back."""

    def __init__(self, full: Literal["disk", "scorebook", ""]) -> None:
        self.full = full  # empty if the disk did not say why


class NotFound(Exception):
    """No such thing in this scorebook."""


def damaged(path: Path) -> Unusable:
    return Unusable(f'{path} is damaged and was left untouched. See "scorekeeper restore".')


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"Cannot use {path}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise Unusable(f"Cannot use {path}: {error}.") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise damaged(path) from error
