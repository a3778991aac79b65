"""The scorekeeper command, in a real process."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from .support.clients import Direct, one_line, run, text
from .support.deals import ANNA_4, TWO_EACH

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_it_says_where_things_are_keeps_them_private_and_stops_cleanly(serve, tmp_path, stop):
    stop = getattr(signal, stop)
    # A shell's background job would pass on its habit of ignoring Ctrl-C.
    server = serve(tmp_path / "new", preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    server.forms().finished()
    assert f"Data: {server.data.resolve()}" in server.output
    server.process.send_signal(stop)
    assert (server.process.communicate(timeout=20)[0], server.process.returncode) == ("", 0)
    [copy] = (server.data / "copies").iterdir()
    modes = {path.stat().st_mode & 0o777 for path in (copy, *server.data.iterdir())}
    assert modes == {0o700, 0o600}


@pytest.mark.parametrize(("encoding", "ink"), [("utf-8", "▀"), ("cp1252", "\x1b[40m")])
def test_it_prints_the_phone_link_and_a_qr_code_on_any_console(tmp_path, encoding, ink):
    script = (
        "from scorekeeper import cli, network, server;"
        "network.phone_hosts = lambda host: ['192.168.1.9']; server.run = lambda *_: None;"
        f"cli.main(['--host', '127.0.0.1', '--port', '0', '--data', {str(tmp_path)!r}])"
    )
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    output = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, encoding=encoding
    )
    assert "same Wi-Fi: http://192.168.1.9:" in output
    assert ink in output


@pytest.mark.slow
def test_what_stops_a_start_gets_one_clear_line(server, tmp_path):
    assert "already in use" in one_line(run("--data", tmp_path, SCOREKEEPER_PORT=server.port))
    (tmp_path / "file").write_text("precious")
    assert "Cannot write to" in one_line(run(SCOREKEEPER_DATA=str(tmp_path / "file" / "data")))
    (tmp_path / "scorekeeper.db").write_text("precious" * 100)
    assert "is damaged" in one_line(run("serve", "--data", tmp_path))
    assert (tmp_path / "scorekeeper.db").read_text() == "precious" * 100
    assert "must look like https://" in one_line(run("--data", tmp_path, "--public-url", "scopa"))


@pytest.mark.parametrize("headers", [{}, {"Host": "localhost:8021"}, {"Via": "1.1 proxy"}])
def test_the_front_page_gives_nobody_the_link_and_says_where_it_is(server, headers):
    reply = Direct().get(server.origin, headers=headers)
    assert server.path not in f"{reply.headers} {reply.text}"
    assert "prints the link" in text(reply)
    assert "scorekeeper links" in text(reply)


@pytest.mark.slow
def test_sixteen_racing_writers(server):
    forms = [server.forms() for _ in range(16)]
    start = threading.Barrier(16)

    def race(jobs):
        def run_one(forms, job):
            forms.token  # noqa: B018
            start.wait()
            return job(forms)

        with ThreadPoolExecutor(16) as pool:
            return list(pool.map(run_one, forms, jobs))

    game = forms[0].start(target=201)
    same = [forms.basis(game) | TWO_EACH for forms in forms]
    assert (
        race([lambda t, form=form: t.post(game, form).status_code for form in same]) == [303] * 16
    )
    scopas = [{"scopas-0": str(n % 4), "scopas-1": str(n // 4)} for n in range(16)]
    different = [t.basis(game) | TWO_EACH | extra for t, extra in zip(forms, scopas, strict=True)]
    statuses = race([lambda t, form=form: t.post(game, form).status_code for form in different])
    assert sorted(statuses) == [303] + [409] * 15
    assert len(forms[0].json(f"{game}.json")["rounds"]) == 2

    def own_game(forms):
        forms.play(game := forms.start(), *[TWO_EACH] * 10)
        return game, forms.totals(game)

    played = dict(race([own_game] * 16))
    assert list(played.values()) == [[20, 20]] * 16
    new = {"token": "one form", "player-0": "Eva", "player-1": "Ivo"}
    assert len(set(race([lambda t: t.post("games/new", new).headers["Location"]] * 16))) == 1


@pytest.mark.slow
def test_every_acknowledged_round_survives_the_server_being_killed(server):
    def write(forms, game):
        acknowledged = 0
        try:
            while acknowledged < 400:
                forms.play(game, TWO_EACH)
                acknowledged += 1
        except requests.RequestException:
            pass
        return acknowledged

    for _ in range(3):
        forms = [server.forms() for _ in range(8)]
        games = [forms.start(target=201) for forms in forms]
        with ThreadPoolExecutor(8) as pool:
            writers = pool.map(write, forms, games)
            time.sleep(0.3)
            deadline = time.monotonic() + 10
            while not (server.data / "scorekeeper.db-journal").exists():  # a write is under way
                assert time.monotonic() < deadline
            server.kill()
            acknowledged = list(writers)
        server.start()
        stored = [len(server.forms().json(f"{game}.json")["rounds"]) for game in games]
        assert sum(acknowledged)
        assert all(0 <= kept - told <= 1 for kept, told in zip(stored, acknowledged, strict=True))


@pytest.mark.slow
def test_a_backup_taken_while_serving_restores(server, serve, tmp_path):
    forms, copy = server.forms(), tmp_path / "copy.db"
    game = forms.finished()
    with ThreadPoolExecutor(1) as pool:
        backing_up = pool.submit(run, "backup", copy, "--data", server.data)
        while not backing_up.done():
            forms.play(forms.start(), ANNA_4)
    assert backing_up.result().returncode == 0
    assert "already exists" in one_line(run("backup", copy, "--data", server.data))
    assert "no database" in one_line(run("backup", tmp_path / "x.db", "--data", tmp_path))

    shutil.copy(copy, tmp_path / "scorekeeper.db")
    restored = serve(tmp_path)
    assert (restored.path, restored.forms().totals(game)) == (server.path, [4, 0])


def test_links_recovers_a_lost_link(server):
    server.forms().finished()
    [line] = run(
        "links", "--data", server.data, "--public-url", "https://a.example"
    ).stdout.splitlines()
    assert line.startswith(f"https://a.example{server.path}")
    assert line.endswith("Anna, Beppe")


@posix
def test_the_demo_is_marked_and_leaves_nothing_behind(serve, tmp_path):
    environment = {"SCOREKEEPER_DATA": str(tmp_path / "real"), "TMPDIR": str(tmp_path)}
    demo = serve(None, "demo", env=os.environ | environment)
    forms = demo.forms()
    assert "Demo: simulated evenings" in text(forms.get("scorebook"))
    assert len(forms.json("export.json")["evenings"]) == 17
    assert "Round" in text(forms.follow(forms.get()), "h1")
    assert Direct().get(demo.origin, headers={"Via": "proxy"}).headers["Location"] == demo.path
    assert all("demo" in cookie.name for cookie in forms.client.cookies)
    demo.process.terminate()
    demo.process.communicate(timeout=20)
    assert list(tmp_path.iterdir()) == []
