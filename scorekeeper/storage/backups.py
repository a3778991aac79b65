"""Backups: those made by themselves on days with play, and putting one back."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from . import books, clock, locks
from .database import FILE_NAME, Database, back_up, whole_or_nothing
from .errors import Unusable

FOLDER = "copies"
DAYS_KEPT = 7  # with play, however far apart
FIRST_WAIT, LATER_WAIT = 5, 600  # seconds from a change to the copy that holds it


class DailyBackups:
    """Keeps today's copy close behind the database, in a thread of its own.

    Each of a server's workers has one, and they take turns.
    """

    def __init__(self, database: Database) -> None:
        self._database, self.folder = database, database.path.with_name(FOLDER)
        self._lock, self._copying = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None
        self._has_resumed = False
        database.changed = self._soon

    def catch_up(self) -> None:
        """The server may have been killed before its last copy was due. Only in its turn."""
        if _is_ahead_of_its_copies(self._database.path):
            self._write_copy()

    def resume(self) -> None:
        """At each request. A worker that was forked may replace one killed with its copy due."""
        if not self._has_resumed:
            self._has_resumed = True
            if _is_ahead_of_its_copies(self._database.path):
                self._soon()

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
            if due:
                self._copy_in_turn()

    def _copy_in_turn(self) -> None:
        path = self._database.path
        state = "SELECT * FROM books"
        with _only_logged(), locks.taking_turns(path.parent):
            another_worker_made_it = _read(self._todays(), state) == _read(path, state)
            if not another_worker_made_it:
                self._write_copy()

    def _write_copy(self) -> None:
        with _only_logged():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with whole_or_nothing(today := self._todays()) as partial:
                self._database.copy_to(partial)
                _keep_unless_superseded(today, by=partial)
            others = [copy for copy in dated(self.folder) if copy != today]
            for old in others[DAYS_KEPT - 1 :]:
                _keep_unless_superseded(old, by=today)
                old.unlink(missing_ok=True)
            for unfinished in self.folder.glob("*.partial"):
                unfinished.unlink()


@contextmanager
def _only_logged() -> Iterator[None]:
    try:
        yield
    except (OSError, Unusable) as error:
        logging.getLogger(__name__).warning("No copy was made today: %s", error)


def _is_ahead_of_its_copies(path: Path) -> bool:
    written = "SELECT id, created, version FROM books WHERE version"
    newest = dated(path.with_name(FOLDER))[:1]
    return _read(path, written) != [row for copy in newest for row in _read(copy, written)]


def _keep_unless_superseded(copy: Path, by: Path) -> None:
    """A copy of another database, or of play that a restore has undone, gets a name for good."""
    made = "SELECT min(applied_at) FROM _sqlite_migrations"  # to the microsecond, so it is an id
    sizes = "SELECT id, size FROM books"  # which only grow
    now = dict(_read(by, sizes))
    is_anothers = _read(copy, made) not in ([], _read(by, made))
    has_more = any(size > now.get(book, size) for book, size in _read(copy, sizes))
    if is_anothers or has_more:
        copy.rename(copy.with_stem(f"{copy.stem}-kept-{_stamp()}"))


def check_not_lost(folder: Path, hosted: bool) -> None:
    """SQLite takes a missing or empty file for a new database. With copies about, it is not."""
    path = folder / FILE_NAME
    needed = "sqlite_master" if hosted else "books"  # a host's scorebooks may all be deleted
    counts = (_read(path, f"SELECT count(*) FROM {table}") for table in ("sqlite_master", needed))
    if path.exists() and [(0,)] not in counts:
        return
    for copy in _every_copy(folder):
        if _read(copy, "SELECT 1 FROM books"):
            raise Unusable(
                f"{path} is missing or empty, but there are copies of it. To go on from the newest:"
                f' scorekeeper restore "{copy}" --data "{folder}" '
                f"(or, to begin afresh on purpose, move the folder {copy.parent} elsewhere)."
            )


def _every_copy(folder: Path) -> list[Path]:
    """Newest first, with those that are kept for good."""
    return sorted((folder / FOLDER).glob("scorekeeper-*.db"), reverse=True)


def dated(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob("scorekeeper-????-??-??.db"), reverse=True)


def restore(backup: Path, folder: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced is."""
    path = folder / FILE_NAME
    kept = path.with_name(f"before-restore-{_stamp()}.db") if path.exists() else None
    with locks.not_serving(folder), whole_or_nothing(path) as partial:
        back_up(backup, partial, replace=True)
        with closing(Database(partial, upgrade_copy=False, shown_as=backup)) as restored:
            if not books.every(restored):
                raise Unusable(f"{backup} holds no scorebook. Nothing was changed.")
            # The database may be damaged, or a new empty one, so the copies are asked too.
            for copy in reversed(_every_copy(folder)):
                books.keep_links(restored, _links(copy, "changed"))
            books.keep_links(restored, _links(path, "NULL"))
        for suffix in ("", "-journal") if kept else ():
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept


def _links(path: Path, when: str) -> list[tuple[str, int, str, float | None]]:
    """For `books.keep_links`."""
    return _read(path, f"SELECT key, id, created, {when} FROM books")


def _read(path: Path, query: str) -> list[Any]:
    """No rows if the file is missing or damaged."""
    if path.exists():
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()
    return []


def _stamp() -> str:
    return datetime.now().strftime("%Y%m%d-%H%M%S-%f")
