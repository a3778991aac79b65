"""Gunicorn and uWSGI with three workers, run as docs/hosting.md says."""

import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest
import requests

from scorekeeper.storage import backups
from scorekeeper.web.access import NEW_BOOKS_PER_ADDRESS

from .support import DATA, wait_until
from .support.clients import Direct, one_line, run
from .support.deals import ANNA_4, BEPPE_4, TWO_EACH
from .support.hosting import WORKERS, Workers, start_a_scorebook
from .support.tabs import Tab

pytestmark = pytest.mark.slow


@pytest.fixture(params=["gunicorn", "gunicorn --preload", "uwsgi"])
def new_host(request, tmp_path):
    made = []

    def new(**options):
        made.append(Workers(tmp_path, request.param, **options))
        return made[-1]

    yield new
    for host in made:
        host.kill()
        assert "Traceback" not in host.log.read_text()


@pytest.fixture
def host(new_host):
    return new_host().start()


def rows(path, query):
    with closing(sqlite3.connect(path, timeout=60)) as db:
        return db.execute(query).fetchall()


def test_a_first_start_makes_one_scorebook_and_one_secret(new_host):
    host = new_host(public_url="").start()
    [(key,)] = rows(host.data / "scorekeeper.db", "SELECT key FROM books")
    host.path = f"/b/{key}/"
    forms = host.forms()
    with ThreadPoolExecutor(6) as pool:  # so that every worker has to accept one form's token
        assert forms.token
        assert len(set(pool.map(lambda _: forms.start(), range(30)))) == 30
    assert not host.has_data_open(psutil.Process(host.process.pid))


def test_one_worker_upgrades_and_the_others_wait(new_host):
    host = new_host(public_url="")
    host.data.mkdir()
    shutil.copy(DATA / "format-1/scorekeeper.db", host.data)
    [(key, games)] = rows(
        host.data / "scorekeeper.db", "SELECT key, (SELECT count(*) FROM games) FROM books"
    )
    host.start().path = f"/b/{key}/"
    exported = host.forms().json("export.json")["evenings"]
    assert sum(len(evening["games"]) for evening in exported) == games > 0
    assert len(list(host.data.glob("before-*.db"))) == 1


def test_racing_saves_are_all_kept_in_one_run_and_in_one_whole_copy(host):
    game = host.new_scorebook().start(target=201)
    everyone = [host.forms() for _ in range(6)]

    def own_game(forms):
        forms.play(own := forms.start(), *[TWO_EACH] * 10)
        return forms.totals(own)

    def same_round(forms, basis, scopas):
        return forms.post(game, basis | TWO_EACH | {"scopas-0": scopas}).status_code

    bases = [forms.basis(game) for forms in everyone]
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(same_round, everyone, bases, range(6))) == [303] + [409] * 5
        assert list(pool.map(own_game, everyone)) == [[20, 20]] * 6
    host.stop()

    database, games = host.data / "scorekeeper.db", "SELECT * FROM documents"
    assert rows(database, "SELECT count(*) FROM runs") == [(1,)]
    [copy] = (host.data / backups.FOLDER).iterdir()
    assert rows(copy, games) == rows(database, games)
    assert "No copy" not in host.log.read_text()


def test_killed_workers_lose_nothing_and_double_nothing(host):
    host.new_scorebook()
    everyone, all_killed = [host.forms() for _ in range(6)], threading.Event()

    def save_rounds(forms, game):
        """Each is sent until it is acknowledged."""
        saved, is_waiting = 0, True
        while is_waiting or (saved < 200 and not all_killed.is_set()):
            form = {"token": f"{game} {saved}", "points-0": 1, "points-1": 1}
            try:
                assert forms.post(game, form).status_code == 303
                saved, is_waiting = saved + 1, False
            except requests.RequestException:
                is_waiting = True
        return saved

    games = [forms.start(target=201) for forms in everyone]
    with ThreadPoolExecutor(6) as pool:
        saving = pool.map(save_rounds, everyone, games)
        for worker in host.workers():
            wait_until((host.data / "scorekeeper.db-journal").exists, pause=0)  # in mid-write
            worker.kill()
        all_killed.set()
        acknowledged = list(saving)
    assert [len(host.forms().points(game)) for game in games] == acknowledged
    assert rows(host.data / "scorekeeper.db", "PRAGMA integrity_check") == [("ok",)]


def test_the_daily_copy_catches_up_after_killed_workers(host):
    host.new_scorebook().finished()
    for worker in host.workers():
        worker.kill()
    host.wait_for_every_worker()
    host.stop()
    [copy] = backups.dated(host.data / backups.FOLDER)
    assert rows(copy, "SELECT count(*) FROM games") == [(1,)]


def test_two_phones_play_and_put_back_what_a_restore_took(host, node_with_phones, tmp_path):
    forms, backup, data = host.new_scorebook(), tmp_path / "backup.db", ("--data", host.data)
    a, b = (Tab(node_with_phones("tabs.js"), name, host) for name in "AB")
    a.seat("Anna", "Beppe").tap("submit").play(ANNA_4).sync()
    assert run("backup", backup, *data).returncode == 0
    b.open().tap("take").sync().play(BEPPE_4, TWO_EACH).sync()
    assert a.sync().game["rounds"] == b.game["rounds"]
    assert "Stop it first" in one_line(run("restore", backup, *data))

    host.stop()
    assert run("restore", backup, *data).returncode == 0
    host.start()
    assert forms.totals("games/1") == [4, 0]
    for _ in range(10):  # the count of versions passes the phones' again
        forms.finished("Carla", "Dino")
    a.sync().tap("Put back 1 game").sync()
    assert forms.totals("games/1") == [6, 6]


def test_visitors_are_told_apart_by_what_the_proxy_says(host):
    def start_as(address):
        headers = {"X-Forwarded-For": f"203.0.113.9, {address}"}
        return start_a_scorebook(Direct(), host.origin, headers=headers).status_code

    most = WORKERS * NEW_BOOKS_PER_ADDRESS
    assert 429 in [start_as("192.0.2.1") for _ in range(most + 1)]
    assert {start_as("192.0.2.2") for _ in range(10)} == {303}
