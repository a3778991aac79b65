"""Backups: those made by themselves on days with play, and putting one back."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from . import books, clock
from .database import FILE_NAME, Database, Unusable, back_up, whole_or_nothing

FOLDER = "copies"
DAYS_KEPT = 7  # with play, however far apart
FIRST_WAIT, LATER_WAIT = 5, 600  # seconds from a change to the copy that holds it


class DailyBackups:
    """Keeps today's copy close behind the database, in a thread of its own."""

    def __init__(self, database: Database) -> None:
        self._database, self.folder = database, database.path.with_name(FOLDER)
        self._lock, self._copying = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None
        database.changed = self._soon

    def close(self) -> None:
        with self._lock:
            timer = self._timer
        if timer:
            timer.cancel()
        self._copy()

    def _soon(self) -> None:
        with self._lock:
            if not self._timer:
                wait = LATER_WAIT if self._todays().exists() else FIRST_WAIT
                self._timer = threading.Timer(wait, self._copy)
                self._timer.daemon = True
                self._timer.start()

    def _todays(self) -> Path:
        return self.folder / f"scorekeeper-{clock.now().date}.db"

    def _copy(self) -> None:
        with self._copying:
            with self._lock:
                due, self._timer = self._timer, None
            if not due:
                return
            try:
                self.folder.mkdir(mode=0o700, exist_ok=True)
                with whole_or_nothing(today := self._todays()) as partial:
                    self._database.copy_to(partial)
                others = [copy for copy in dated(self.folder) if copy != today]
                for old in [*others[DAYS_KEPT - 1 :], *self.folder.glob("*.partial")]:
                    old.unlink()
            except (OSError, Unusable) as error:
                logging.getLogger(__name__).warning("No copy was made today: %s", error)


def dated(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob("scorekeeper-????-??-??.db"), reverse=True)


def restore(backup: Path, folder: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced is."""
    path = folder / FILE_NAME
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    kept = path.with_name(f"before-restore-{stamp}.db") if path.exists() else None
    with _not_serving(folder), whole_or_nothing(path) as partial:
        back_up(backup, partial, replace=True)
        with closing(Database(partial, upgrade_copy=False, shown_as=backup)) as restored:
            if not books.every(restored):
                raise Unusable(f"{backup} holds no scorebook. Nothing was changed.")
            # The database may be damaged, or a new empty one, so the copies are asked too.
            for copy in reversed(dated(folder / FOLDER)):
                books.keep_links(restored, _links(copy, "changed"))
            books.keep_links(restored, _links(path, "NULL"))
        for suffix in ("", "-journal") if kept else ():
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept


def _links(path: Path, when: str) -> list[tuple[str, int, str, float | None]]:
    """For `books.keep_links`, if the file can be read."""
    if path.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as db:
            return db.execute(f"SELECT key, id, created, {when} FROM books").fetchall()
    return []


def _mark(folder: Path) -> sqlite3.Connection:
    """An empty file that SQLite locks, the same way on every system and never past a crash."""
    (folder / "in-use").touch(mode=0o600)
    return sqlite3.connect(
        folder / "in-use", timeout=0, isolation_level=None, check_same_thread=False
    )


def serving(folder: Path) -> sqlite3.Connection:
    """Holds off any restore until it is closed."""
    mark = _mark(folder)
    try:
        mark.execute("BEGIN")
        mark.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.OperationalError as error:
        raise Unusable(f"A backup is being restored in {folder}. Start again after.") from error
    return mark


@contextmanager
def _not_serving(folder: Path) -> Iterator[None]:
    with closing(_mark(folder)) as mark:
        try:
            mark.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise Unusable(f"Scorekeeper is serving from {folder}. Stop it first.") from error
        yield
