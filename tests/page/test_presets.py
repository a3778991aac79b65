import threading
from types import SimpleNamespace

from werkzeug.serving import make_server

from scorekeeper.exchange import game_fields
from scorekeeper.scoring.message import say
from scorekeeper.scoring.points.holder import Holder
from scorekeeper.scoring.presets import PRESETS, Preset

from ..support.clients import Forms, text
from ..support.deals import ANNA_4
from .phone import Phone


def test_a_preset_is_added_in_one_place(app, book, other_forms, phone, monkeypatch, request):
    """The example in docs/rules.md."""
    preset = Preset(
        say("Zio's Scopa"),
        say("Two points for the fante of swords. To 16."),
        target=16,
        also=(Holder("fante", ("8s",), points=2),),
        words={"fante": "fante di spade"},
    )
    monkeypatch.setitem(PRESETS, "zio", preset)
    game_fields._offered.cache_clear()
    request.addfinalizer(game_fields._offered.cache_clear)
    server, forms = (
        make_server("127.0.0.1", 0, app, threaded=True),
        Forms(app.test_client(), f"/b/{book.key}/"),
    )
    threading.Thread(target=server.serve_forever).start()
    request.addfinalizer(server.shutdown)

    phone = Phone(phone.page, SimpleNamespace(port=server.port, path=forms.home)).open()
    phone.seat("Anna", "Beppe")
    phone.unfold("Family Scopa")
    phone.press("Zio's Scopa", "Start the game")
    phone.key(23, 10, 3)  # all the diamonds say nothing about a spade
    phone.sees("Fante di spade: who took it?")
    phone.key(1)
    phone.save()
    phone.sent()
    phone.open(forms.table("games/1", "help")).sees("2 points for taking the 8 of spades.")
    phone.page.close()
    assert "Fante di spade: choose who took it." in text(forms.post("games/1", ANNA_4))
    assert "Fante di spade to Beppe" in text(forms.get("games/1"))
    assert "fante-points" in forms.get("export.csv").text
    other_forms.follow(other_forms.upload(forms.get("export.json").text))
    assert other_forms.totals("games/1") == [4, 2]

    monkeypatch.delitem(PRESETS, "zio")  # the game carries its own rules
    assert (forms.totals("games/1"), forms.json("games/1.json")["target"]) == ([4, 2], 16)
    assert forms.get("games/1").status_code == forms.get("games/new").status_code == 200
