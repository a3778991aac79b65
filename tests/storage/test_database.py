import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sqlite_utils import Migrations

from scorekeeper.storage import books, locks, schema
from scorekeeper.storage.database import Database
from scorekeeper.storage.errors import Unusable

from ..support import DATA
from ..support.clients import Forms


def later_release(change):
    migrations = Migrations(schema.migrations.name)
    for known in schema.migrations._migrations:
        migrations(name=known.name)(known.fn)
    migrations(name="later")(change)
    return migrations


@pytest.fixture
def path(tmp_path):
    with closing(Database(tmp_path / "scorekeeper.db")) as database:
        books.create(database)
    return tmp_path / "scorekeeper.db"


def test_a_copy_is_made_before_a_migration_and_only_then(path):
    Database(path).close()
    assert not list(path.parent.glob("before-*"))
    Database(path, later_release(lambda db: db.execute("DELETE FROM books"))).close()
    [copy] = path.parent.glob("before-later-*.db")
    with closing(Database(copy)) as database:
        assert len(books.every(database)) == 1


def test_a_database_from_a_newer_release_is_refused_untouched(path):
    Database(path, later_release(lambda db: None)).close()
    before = path.read_bytes()
    with pytest.raises(Unusable, match="newer Scorekeeper"):
        Database(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / "scorekeeper.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(Unusable, match="not a Scorekeeper database"):
        Database(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:12288] + b"\xff" * 8192 + data[20480:],
    ],
    ids=["replaced", "cut", "scribbled"],
)
def test_a_damaged_database_is_refused_untouched(path, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(Unusable, match="damaged"):
        Database(path)
    assert path.read_bytes() == damaged


def test_a_phone_that_is_up_to_date_is_sent_the_players_history_after_the_upgrade(
    make_app, tmp_path
):
    shutil.copy(DATA / "format-4/scorekeeper.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as db:
        key, run, version = db.execute("SELECT key, run, version FROM books").fetchone()
    forms = Forms(make_app(tmp_path).test_client(), f"/b/{key}/")
    reply = forms.sync(place=f"{run}.{version}.{version}.999")
    assert (reply["afresh"], reply["games"]) == (False, [])
    assert {"Anna", "Beppe"} <= {one["name"] for one in reply["roster"]["players"]}
    # A phone that was further than a restored copy must not take the upgrade for what it has heard.
    assert forms.sync(place=f"{run}.{version + 1}.0.0")["afresh"]


def test_making_the_app_leaves_nothing_that_a_fork_would_carry(make_app, tmp_path):
    threads = set(threading.enumerate())
    app = make_app(tmp_path)

    def files():
        return [one for one in psutil.Process().open_files() if Path(one.path).parent == tmp_path]

    assert (files(), set(threading.enumerate()) - threads) == ([], set())
    assert not locks.is_served(tmp_path)
    app.test_client().get("/")
    assert files()
    assert locks.is_served(tmp_path)


def test_what_is_read_together_is_of_one_moment(path):
    with closing(Database(path)) as ours, closing(sqlite3.connect(path, timeout=0)) as theirs:
        with ours.reading():
            books.every(ours)
            theirs.execute("DELETE FROM books")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                theirs.commit()
        theirs.commit()
        assert books.every(ours) == []


def test_a_copy_ends_though_another_worker_never_stops_saving(path, monkeypatch):
    with closing(Database(path)) as ours, closing(Database(path)) as theirs:
        with theirs.writing() as db:
            db.execute("CREATE TABLE bulk AS SELECT zeroblob(4000000)")

        def save_meanwhile(seconds):
            assert books.create(theirs).id < 50

        monkeypatch.setattr(time, "sleep", save_meanwhile)
        ours.copy_to(copy := path.with_name("copy.db"))
        with closing(Database(copy)) as copied:
            assert len(books.every(copied)) == len(books.every(ours)) > 1
