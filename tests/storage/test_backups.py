"""Backups by hand and by themselves, and putting one back."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper import simulation
from scorekeeper.storage import backups, books, importing
from scorekeeper.storage.database import Database, back_up
from scorekeeper.storage.errors import Unusable

from ..support.clients import Forms, one_line, run, text
from ..support.deals import ANNA_4


def test_a_backup_that_is_cut_short_leaves_nothing_under_its_name(app, book, tmp_path):
    importing.add(book, simulation.evenings(games=100))

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    failed = run("backup", tmp_path / "copy.db", "--data", app.instance_path, before=small_disk)
    assert "Cannot write" in one_line(failed)
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_a_backup_that_is_killed_leaves_nothing_under_its_name(app, book, tmp_path):
    importing.add(book, simulation.evenings(games=100))
    program = f"""import resource, signal, pathlib
from scorekeeper.storage.database import back_up
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the system ends it at the 50,000th byte
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
back_up(pathlib.Path({str(book.database.path)!r}), pathlib.Path("copy.db"))"""
    assert subprocess.call([sys.executable, "-c", program], cwd=tmp_path) == -signal.SIGXFSZ
    assert not (tmp_path / "copy.db").exists()


@pytest.mark.parametrize("database", ["damaged", "started afresh"])
def test_a_restore_finds_the_new_link_in_the_daily_copies(make_app, app, forms, tmp_path, database):
    path = app.extensions["database"].path
    back_up(path, tmp_path / "copy.db")
    link = forms.post("link").location.removesuffix("invite")
    app.extensions["opened"].close()
    path.write_bytes(b"x" * 999)
    if database == "started afresh":
        path.unlink()
        with closing(Database(path)) as empty:
            books.create(empty)
    backups.restore(tmp_path / "copy.db", path.parent)
    assert f"/b/{books.at_home(make_app(path.parent).extensions['database']).key}/" == link


def test_days_with_play_leave_a_few_dated_copies(app, forms, wait):
    daily = app.extensions["backups"]
    for _ in range(backups.DAYS_KEPT + 2):
        forms.finished()
        daily.close()
        wait(hours=48)
        forms.get("evening")
        daily.close()
    kept = backups.dated(daily.folder)
    assert (len(kept), len(list(daily.folder.iterdir()))) == (backups.DAYS_KEPT,) * 2
    with Database(kept[0]).reading() as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (backups.DAYS_KEPT + 2,)
    assert str(daily.folder) in text(forms.get("scorebook"))


def test_a_copy_follows_play_without_being_asked(app, forms, monkeypatch):
    monkeypatch.setattr(backups, "FIRST_WAIT", 0)
    forms.finished()
    deadline = time.monotonic() + 20
    while not backups.dated(app.extensions["backups"].folder):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.slow
def test_a_restore_waits_for_the_server_keeps_what_it_replaces_and_revives_no_link(serve, tmp_path):
    server = serve(tmp_path / "data")
    forms, backup, data = server.forms(), tmp_path / "copy.db", ("--data", server.data)
    game = forms.start()
    assert run("backup", backup, *data).returncode == 0
    forms.play(game, ANNA_4)
    link = forms.post("link").headers["Location"].removesuffix("invite")
    assert "Stop it first" in one_line(run("restore", backup, *data))
    server.kill()
    told = run("restore", backup, *data).stdout
    server.start()
    assert (server.path, server.forms().totals(game)) == (link, [0, 0])
    server.kill()
    assert run("restore", told.split(" is ")[-1].strip(), *data).returncode == 0
    server.start()
    assert server.forms().totals(game) == [4, 0]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "holds no scorebook"), (b"x" * 999, "damaged")]
)
def test_a_restore_checks_the_file_first(tmp_path, content, cause):
    (data := tmp_path / "data").mkdir()
    books.create(Database(data / "scorekeeper.db"))
    before = (data / "scorekeeper.db").read_bytes()
    (tmp_path / "bad.db").write_bytes(content)
    assert cause in one_line(run("restore", tmp_path / "bad.db", "--data", data))
    assert (data / "scorekeeper.db").read_bytes() == before
    assert sorted(os.listdir(data)) == ["in-use", "scorekeeper.db"]  # noqa: PTH208


def games_in(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM games").fetchone()[0]


def delete_every_row(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM books")


LOSSES = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "a blank line": lambda path: path.write_bytes(b"\n"),
    "without its rows": delete_every_row,
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_database_stops_the_start_until_it_is_restored(make_app, app, forms, loss):
    game, data = forms.finished(), Path(app.instance_path)
    app.extensions["opened"].close()
    LOSSES[loss](data / "scorekeeper.db")
    [copy] = backups.dated(data / "copies")
    for _ in range(2):
        with pytest.raises(Unusable, match="begin afresh") as refused:
            make_app(data)
    assert f'scorekeeper restore "{copy}"' in str(refused.value)
    backups.restore(copy, data)
    assert Forms(make_app(data).test_client(), forms.home).totals(game) == [4, 0]


@pytest.mark.slow
def test_every_command_tells_of_a_lost_database_and_none_makes_a_new_one(app, forms, tmp_path):
    forms.finished()
    app.extensions["opened"].close()
    (path := app.extensions["database"].path).write_bytes(b"")
    hosted = ("serve", "--public-url", "https://a.example")
    for command in (("links",), ("backup", tmp_path / "x.db"), ("serve",), hosted):
        assert "there are copies" in one_line(run(*command, "--data", path.parent))
    assert path.read_bytes() == b""
    (path.parent / "copies").rename(tmp_path / "elsewhere")
    backups.check_not_lost(path.parent, hosted=False)


def test_a_host_whose_last_scorebook_was_deleted_still_starts(make_app, tmp_path):
    app = make_app(tmp_path, "http://localhost")
    book = books.create(app.extensions["database"])
    Forms(app.test_client(), f"/b/{book.key}/").finished()
    app.extensions["opened"].close()
    delete_every_row(tmp_path / "scorekeeper.db")
    assert make_app(tmp_path, "http://localhost").test_client().get("/").status_code == 200


@pytest.mark.parametrize("restored", ["another scorebook", "an earlier state"])
def test_a_copy_gives_way_only_to_a_later_state_of_its_database(
    make_app, app, forms, tmp_path, wait, restored
):
    data, source = Path(app.instance_path), app
    if restored == "another scorebook":
        source = make_app(tmp_path / "other")
    back_up(source.extensions["database"].path, tmp_path / "backup.db")
    for _ in range(20):
        forms.finished()
    app.extensions["opened"].close()
    backups.restore(tmp_path / "backup.db", data)
    app = make_app(data)
    forms = Forms(app.test_client(), f"/b/{books.at_home(app.extensions['database']).key}/")
    for _ in range(backups.DAYS_KEPT + 1):
        forms.finished()
        app.extensions["backups"].close()
        wait(hours=48)
    assert sorted(map(games_in, (data / "copies").iterdir())) == [2, 3, 4, 5, 6, 7, 8, 20]


def test_the_copy_catches_up_at_the_start_after_a_kill(serve, tmp_path):
    server = serve(tmp_path)
    for games in (1, 2):
        server.forms().finished()
        server.kill()
        server.start()
        assert games_in(backups.dated(tmp_path / "copies")[0]) == games
