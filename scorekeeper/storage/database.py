"""Opening, upgrading and copying the database, and taking turns on its one connection."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlite_utils
from sqlite_utils import Migrations

from . import clock
from .schema import migrations

FILE_NAME = "scorekeeper.db"
_DISK_ERRORS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


class Unusable(Exception):
    """The data cannot be opened or copied. The text is one line for whoever runs the server."""


class NotWritten(Exception):
    """The disk did not take a change, and all of it was rolled back."""

    def __init__(self, disk_full: bool) -> None:
        self.disk_full = disk_full


class NotFound(Exception):
    """No such thing in this scorebook."""


class Database:
    """One connection behind a lock: writers queue here, so none fails as "locked"."""

    def __init__(self, path: Path, migrations: Migrations = migrations) -> None:
        self._lock = threading.Lock()
        with _explained(path):
            if not path.exists():
                path.touch(mode=0o600)
            self._connection = _connect(path)
            try:
                self._prepare(path, migrations)
            except BaseException:
                self._connection.close()
                raise

    def _prepare(self, path: Path, migrations: Migrations) -> None:
        _check(self._connection, path)
        db = sqlite_utils.Database(self._connection, execute_plugins=False)
        applied = {migration.name for migration in migrations.applied(db)}
        if not applied and set(db.table_names()) - {migrations.migrations_table}:
            raise Unusable(f"{path} is not a Scorekeeper database. It was left untouched.")
        every = migrations.pending(sqlite_utils.Database(memory=True))
        if applied - {migration.name for migration in every}:
            raise Unusable(
                f"{path} comes from a newer Scorekeeper and was left untouched. Upgrade to open it."
            )
        path.chmod(0o600)
        # EXTRA also syncs the journal's removal, so a commit survives a power cut.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA secure_delete = ON")
        if pending := migrations.pending(db):
            if applied:
                stamp = "".join(filter(str.isdigit, clock.now()))
                back_up(path, path.with_name(f"before-{pending[0].name}-{stamp}.db"))
            migrations.apply(db)
        db.execute("PRAGMA foreign_keys = ON")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Fetch inside; compute outside."""
        with self._lock:
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk by the time that the block is left."""
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.OperationalError as error:
                code = error.sqlite_errorcode & 0xFF
                if code in _DISK_ERRORS:
                    raise NotWritten(disk_full=code == sqlite3.SQLITE_FULL) from error
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy, even while a server is saving rounds. Never overwrites."""
    if not path.exists():
        raise Unusable(f"There is no database at {path}. Name its folder with --data.")
    with _explained(path), closing(_connect(path)) as connection:
        _check(connection, path)
        try:
            copy.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            raise Unusable(f"{copy} already exists. Choose another name.") from None
        except OSError as error:
            raise Unusable(f"Cannot write {copy}: {error.strerror}.") from error
        try:
            connection.execute("VACUUM INTO ?", [str(copy.resolve())])
        except sqlite3.Error as error:
            copy.unlink()
            raise Unusable(f"Cannot write {copy}: {error}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    # The long timeout lets a save wait for a backup, which reads from another process.
    return sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)


def _check(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _damaged(path)


def _damaged(path: Path) -> Unusable:
    return Unusable(f"{path} is damaged and was left untouched. Restore a backup in its place.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"Cannot use {path}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise Unusable(f"Cannot use {path}: {error}.") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise _damaged(path) from error
