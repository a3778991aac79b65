"""A small computer, a full folder and a busy host."""

import json
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from scorekeeper import simulation
from scorekeeper.storage import books, evenings, importing
from scorekeeper.web import turns

from .clients import Forms, text
from .deals import ANNA_4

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
    assert "This is not a Scorekeeper export" in text(reply, ".problems")


@pytest.mark.slow
def test_a_full_temporary_folder_gives_a_507_and_cuts_no_download(app, book, serve):
    importing.add(book, simulation.evenings(games=1600))
    app.extensions["backups"].close()

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    forms = serve(app.instance_path, preexec_fn=no_room).forms()
    export = forms.get("export.json", headers={"Accept-Encoding": "identity"}).content
    assert len(export) > 2_000_000
    assert len(json.loads(export)["evenings"]) == 400
    reply = forms.post("import", files={"file": export})
    assert (reply.status_code, "temporary folder is full" in text(reply)) == (507, True)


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
            pool.submit(app.test_client().get, f"{forms.home}standings")
            for _ in range(pool._max_workers)
        ]
        assert next(as_completed(asked)).result().status_code == 503
        forms.play(game, ANNA_4)
        going.set()
    assert sorted(one.result().status_code for one in asked) == [200] * turns.WAITING + [503]
    assert turns.THREADS > 2 * turns.WAITING
