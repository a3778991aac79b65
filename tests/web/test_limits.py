"""A small computer, a full folder and a busy host."""

import json
import resource
import signal
import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

import psutil
import pytest
import requests

from scorekeeper import simulation
from scorekeeper.storage import books, evenings, importing
from scorekeeper.web import turns

from ..support.clients import Forms, text
from ..support.deals import ANNA_4

HEAD = '{"format":"scorekeeper","version":1,"evenings":['
WRONG = {
    "objects": lambda: "[" + '{"a":[]},' * 6_600_000 + "0]",
    "in an export's clothes": lambda: HEAD + "{}," * 20_000_000 + "{}]}",
    "another program's": lambda: json.dumps({"rows": [{"name": "x" * 20, "n": 1}] * 1_400_000}),
}


@pytest.mark.parametrize("kind", WRONG)
@pytest.mark.slow
def test_a_wrong_60_mb_file_is_refused_within_a_gigabyte(serve, tmp_path, kind):
    def cap():  # on memory in use: RLIMIT_AS would count what each thread only reserves
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    forms = serve(tmp_path, preexec_fn=cap).forms()
    reply = forms.post("import", files={"file": WRONG[kind]()})
    assert reply.status_code == 422
    cause = "not a Scorekeeper export" if kind == "another program's" else "lists and objects"
    assert cause in text(reply, ".problems")


@pytest.mark.slow
def test_twenty_unfinished_uploads_without_a_key_take_no_memory(serve, tmp_path):
    server, megabyte = serve(tmp_path), b"x" * 1_000_000
    with ExitStack() as unfinished:
        for _ in range(20):
            upload = unfinished.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(b"POST /robots.txt HTTP/1.1\r\nContent-Length: 100000000\r\n\r\n")
            for _ in range(20):
                upload.sendall(megabyte)
        server.forms().finished()
        assert psutil.Process(server.process.pid).memory_info().rss < 100_000_000


@pytest.mark.slow
def test_a_full_temporary_folder_cuts_no_download_and_stops_only_a_large_upload(app, book, serve):
    importing.add(book, simulation.evenings(games=1600))
    app.extensions["backups"].close()

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    forms = serve(app.instance_path, preexec_fn=no_room).forms()
    export = forms.get("export.json", headers={"Accept-Encoding": "identity"}).content
    assert len(export) > 2_000_000
    assert len(json.loads(export)["evenings"]) == 400
    with pytest.raises(requests.ConnectionError):
        forms.post("import", files={"file": export})
    assert forms.get("export.json").content == export


def test_an_upload_that_the_temporary_folder_cannot_take_gives_a_507(forms, monkeypatch, tmp_path):
    body = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    body += b" " * 600_000 + b"\r\n--x--\r\n"
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    kind = "multipart/form-data; boundary=x"
    reply = forms.client.post(f"{forms.home}import", data=body, content_type=kind)
    assert (reply.status_code, "temporary folder is full" in text(reply)) == (507, True)


def test_a_hosted_scorebook_imports_only_so_often_and_is_told_how_long_to_wait(
    make_app, tmp_path, forms, wait
):
    app = make_app(tmp_path / "hosted", "http://localhost")
    database, export = app.extensions["database"], forms.get("export.json").text
    one, other = (Forms(app.test_client(), f"/b/{books.create(database).key}/") for _ in "ab")
    assert [one.upload(export).status_code for _ in range(10)] == [303] * 10
    wait(hours=0.5)
    refused = one.upload(export)
    assert (refused.status_code, "Try again in 30 minutes." in text(refused)) == (429, True)
    assert 1700 < int(refused.headers["Retry-After"]) <= 1800
    assert other.upload(export).status_code == 303
    wait(hours=0.5)
    assert one.upload(export).status_code == 303
    assert {forms.upload(export).status_code for _ in range(11)} == {303}  # at home


def test_a_hosted_scorebook_has_a_size_and_can_still_be_taken_away(make_app, tmp_path):
    app = make_app(tmp_path, "http://localhost")
    database = app.extensions["database"]
    forms, other = (Forms(app.test_client(), f"/b/{books.create(database).key}/") for _ in "ab")
    assert database.most_rows == 2_500_000
    database.most_rows = 30
    game, saved = forms.start(target=201), 0
    while (reply := forms.post(game, ANNA_4)).status_code == 303:
        saved += 1
    assert (reply.status_code, len(forms.points(game))) == (507, saved)
    assert "this scorebook is full" in text(reply)
    other.finished()
    assert forms.get("export.json").status_code == 200
    forms.follow(forms.post("delete", {"sure": "1"}))


def test_whole_scorebook_pages_queue_and_never_hold_up_a_table(app, forms, monkeypatch):
    game, going, every = forms.start(), threading.Event(), evenings.every
    monkeypatch.setattr(evenings, "every", lambda *given: going.wait(30) and every(*given))
    with ThreadPoolExecutor(turns.WAITING + 1) as pool:
        asked = [
            pool.submit(app.test_client().get, f"{forms.home}export.json")
            for _ in range(pool._max_workers)
        ]
        assert next(as_completed(asked)).result().status_code == 503
        forms.play(game, ANNA_4)
        going.set()
    assert sorted(one.result().status_code for one in asked) == [200] * turns.WAITING + [503]
    assert turns.THREADS > 2 * turns.WAITING
