"""Opening, upgrading and copying the database, and taking turns on a process's one connection."""

import math
import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Literal

import sqlite_utils
from sqlite_utils import Migrations
from sqlite_utils.db import Table

from . import clock, locks
from .errors import NotWritten, Unusable, damaged, explained
from .schema import migrations

FILE_NAME = "scorekeeper.db"
PATIENCE = 300  # seconds to wait for another process, which may be in a backup or a large import
SqlTable = Literal["books", "players", "evenings", "documents", "games", "aliases", "imports"]
_DISK_ERRORS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


class _Restarted(Exception):
    """Another process has written to the database, so SQLite begins a copy of it again."""


class Database:
    """One connection behind a lock: writers queue here, so none fails as "locked".

    If it is used after `close`, it opens again. So it can be closed before a server forks its
    workers, and each of them then has a connection of its own, as SQLite demands.
    """

    def __init__(
        self,
        path: Path,
        migrations: Migrations = migrations,
        upgrade_copy: bool = True,
        shown_as: Path | None = None,
        served: bool = False,  # if so, it holds off a restore whenever it is open
    ) -> None:
        self.path = path
        self._served = served
        self._lock = threading.RLock()
        self._db: sqlite_utils.Database | None = None
        self._held = ExitStack()
        self._rolled_back = 0
        self._only_reading = False
        self.most_rows = math.inf  # that one scorebook may write
        self.changed: Callable[[], None] = lambda: None
        with explained(shown_as or path):
            if not path.exists():
                path.touch(mode=0o600)
            try:
                self._prepare(shown_as or path, migrations, upgrade_copy)
            finally:
                self.close()

    def open(self) -> sqlite_utils.Database:
        with self._lock, ExitStack() as held:
            if self._db is None:
                if self._served:
                    held.enter_context(locks.serving(self.path.parent))
                connection = held.enter_context(closing(_connect(self.path)))
                # EXTRA also syncs the journal's removal, so a commit survives a power cut.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the cache
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("PRAGMA temp_store = MEMORY")  # that folder may be full
                connection.execute("PRAGMA foreign_keys = ON")
                self._db = sqlite_utils.Database(connection, execute_plugins=False)
                self._held = held.pop_all()
            return self._db

    def close(self) -> None:
        with self._lock:
            self._db = None
            self._held.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection = (self._db or self.open()).conn
        return connection

    def _prepare(self, path: Path, migrations: Migrations, upgrade_copy: bool) -> None:
        db = self.open()
        _check(db.conn, path)
        applied = {migration.name for migration in migrations.applied(db)}
        if not applied and set(db.table_names()) - {migrations.migrations_table}:
            raise Unusable(f"{path} is not a Scorekeeper database. It was left untouched.")
        every = migrations.pending(sqlite_utils.Database(memory=True))
        if applied - {migration.name for migration in every}:
            raise Unusable(
                f"{path} comes from a newer Scorekeeper and was left untouched. Upgrade to open it."
            )
        self.path.chmod(0o600)
        if pending := migrations.pending(db):
            if applied and upgrade_copy:
                stamp = "".join(filter(str.isdigit, clock.stamp(clock.now().at)))
                back_up(path, path.with_name(f"before-{pending[0].name}-{stamp}.db"))
            db.execute("PRAGMA foreign_keys = OFF")  # a migration may replace a table
            migrations.apply(db)

    @property
    def changes(self) -> int:
        """The rows written so far, less those of blocks that failed inside a transaction."""
        return self._connection.total_changes - self._rolled_back

    @property
    def is_writing(self) -> bool:
        """Whether this thread is inside `writing`."""
        with self._lock:
            return self._connection.in_transaction and not self._only_reading

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """All that is read is of one moment, in every process. Fetch inside; compute outside."""
        with self._lock:
            if self._connection.in_transaction:
                yield self._connection
                return
            self._only_reading = True
            try:
                with self._connection:
                    self._connection.execute("BEGIN")
                    yield self._connection
            finally:
                self._only_reading = False

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk by the time that the outermost such block is left."""
        with self._lock:
            if self.is_writing:
                yield self._connection
                return
            before = self.changes
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.OperationalError as error:
                code = error.sqlite_errorcode & 0xFF
                if code in _DISK_ERRORS:
                    raise NotWritten("disk" if code == sqlite3.SQLITE_FULL else "") from error
                raise
            if self.changes != before:
                self.changed()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Only inside `writing`. If this block fails, it alone is rolled back."""
        self._connection.execute("SAVEPOINT step")
        before = self.changes
        try:
            yield
        except BaseException:
            self._rolled_back += self.changes - before
            if self._connection.in_transaction:  # a full disk has already rolled everything back
                self._connection.execute("ROLLBACK TO step")
            raise
        finally:
            if self._connection.in_transaction:
                self._connection.execute("RELEASE step")

    def rows(self, query: str, *values: object) -> list[dict[str, Any]]:
        """A few rows, by their columns' names."""
        with self._lock:  # not by sqlite-utils, which puts a savepoint around each query
            cursor = self._connection.execute(query, values)
            names = [name for name, *_ in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def table(self, name: SqlTable) -> Table:
        """Only inside `reading` or `writing`."""
        return Table(self.open(), name)

    def copy_to(self, path: Path) -> None:
        """A little at a time, with play served in between; the copy follows their saves.

        It cannot follow another process's, and might never end. It is then made in one go.
        """
        copied = 0

        def between_steps(status: int, remaining: int, pages: int) -> None:
            nonlocal copied
            if remaining and pages - remaining <= copied:
                raise _Restarted
            copied = pages - remaining
            self._lock.release()
            time.sleep(0.005)
            self._lock.acquire()

        with closing(_connect(path)) as copy, self._lock:
            copy.execute("PRAGMA synchronous = OFF")  # `whole_or_nothing` syncs, outside the lock
            try:
                self._connection.backup(copy, pages=256, progress=between_steps)
            except _Restarted:
                self._connection.backup(copy)


def back_up(path: Path, copy: Path, replace: bool = False) -> None:
    """Write a consistent copy, even while a server is saving rounds."""
    if not path.is_file():
        raise Unusable(f"There is no database at {path}.")
    if copy.exists() and not replace:
        raise Unusable(f"{copy} already exists. Choose another name.")
    with explained(path), closing(_connect(path)) as connection:
        _check(connection, path)
        with whole_or_nothing(copy) as partial:
            connection.execute("VACUUM INTO ?", [str(partial)])


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes its final name only once all of it is on disk."""
    try:
        handle, name = tempfile.mkstemp(".partial", ".scorekeeper-", path.resolve().parent)
        os.close(handle)
        try:
            yield Path(name)
            with Path(name).open("rb+") as written:
                os.fsync(written.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < (3, 38):  # it would take a sound database for a damaged one
        raise Unusable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Scorekeeper needs 3.38 or"
            " newer. Install a newer Python. Your data is untouched."
        )
    return sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)


def _check(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise damaged(path)
