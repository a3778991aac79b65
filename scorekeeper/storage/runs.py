"""Noticing that a scorebook has been put back to an earlier state.

After a restore its versions come round to the same numbers again. So they belong to a run, which
lasts while the server finds the scorebook as it left it. Where it left each one is noted beside the
database and not in it, so that every worker can read it and no restore brings it back.
"""

import shutil
from contextlib import suppress
from pathlib import Path

FOLDER = "last-written"


def end_all(folder: Path) -> None:
    """While nobody was serving, even the whole data folder may have been put back."""
    shutil.rmtree(folder / FOLDER, ignore_errors=True)


def was_left_at(folder: Path, book: int, run: str, version: int) -> bool:
    """Only inside a transaction, which keeps the other workers from writing the file."""
    file = folder / FOLDER / str(book)
    return file.exists() and file.read_text("latin-1") == f"{run}.{version}"


def leave_at(folder: Path, book: int, run: str, version: int) -> None:
    with suppress(OSError):  # on a full disk, the next write just begins another run
        (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
        (folder / FOLDER / str(book)).write_text(f"{run}.{version}", "latin-1")
