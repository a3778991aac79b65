"""A phone's play that goes by file, and what earlier releases left on phones."""

import json
import re
import shutil
from pathlib import Path

import pytest

from .clients import text
from .deals import ANNA_4, BEPPE_4
from .phones import entries, hand, hands, stored

DATA = Path(__file__).parent / "data"


@pytest.fixture
def forms(server):
    return server.forms()


def imported(forms, file):
    return text(forms.follow(forms.post("import", files={"file": file})))


def test_a_file_brings_a_correction_and_the_win_and_a_later_sync_adds_nothing(a, forms):
    a.save(game := a.start(target=9), ANNA_4, BEPPE_4)
    a.sync()
    a.correct(game, 2, ANNA_4)
    a.save(game, ANNA_4)
    a.save(a.start("Carla", "Anna"), hand(1))
    summary = imported(forms, a.file())
    for fact in ("New games 1", "New rounds 2", "New evenings 0", "Games completed 1"):
        assert fact in summary
    assert (forms.points("games/1"), stored(forms, 2)) == ([[4, 0]] * 3, entries(1))
    export = forms.get("export.json").text
    assert "Nothing new came in" in imported(forms, a.file())
    a.sync()
    assert (a.look()["unsent"], forms.get("export.json").text) == (0, export)


def test_a_file_knows_a_player_who_was_renamed_since(a, forms):
    game = a.start(target=4)
    a.sync()
    a.save(game, BEPPE_4)
    a.save(a.again(game), BEPPE_4)
    forms.post("players/2/rename", {"name": "Giuseppe"})
    assert "New players 0" in imported(forms, a.file())
    assert forms.json("evening.json")["games_won"] == {"Giuseppe": 2, "Anna": 0}


def test_a_file_completes_a_game_that_came_in_by_an_ordinary_export(a, forms, other_forms):
    a.save(game := a.start(), *hands(1, 2))
    a.sync()
    other_forms.follow(other_forms.upload(forms.get("export.json").text))
    a.correct(game, 1, hand(11))
    a.save(game, hand(3))
    other_forms.follow(other_forms.upload(a.file()))
    assert stored(other_forms) == entries(11, 2, 3)


def test_two_phones_files_of_one_night_make_one_evening(a, b, forms, to_noon):
    for phone in (a, b):
        phone.clock(to_noon)
    a.start()
    b.start("Carla", "Dino")
    for phone in (a, b):
        imported(forms, phone.file())
    assert forms.json("evening.json")["games"] == [1, 2]


def test_a_game_that_a_file_cannot_bring_is_named_and_holds_up_no_other(a, forms):
    a.save(a.start(date="2026-06-12"), hand(1))
    a.save(a.start("Carla", "Dino"), hand(2))
    reply = forms.post("import", files={"file": a.file().replace("[15,25]", "[16,25]")})
    assert reply.status_code == 422
    assert "Anna and Beppe, round 1: Cards add up to 41" in text(reply, ".problems")
    assert "The file's other games were imported." in text(reply)
    assert stored(forms) == entries(2)


@pytest.fixture
def released(server):
    """Opens the database of that format, and returns its folder."""

    def start(version):
        server.kill()
        shutil.copy(DATA / f"format-{version}/scorekeeper.db", server.data)
        server.start()
        return DATA / f"format-{version}"

    return start


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("way", ["sync", "file", "file, then sync"])
def test_what_a_release_left_unsent_arrives_whole(released, server, new_phone, version, way):
    folder, phone, forms = released(version), new_phone("A"), server.forms()
    expected = json.loads((folder / "unsent-expected.json").read_text("utf-8"))
    if "file" in way:
        imported(forms, (folder / "unsent.json").read_bytes())
    if "sync" in way:
        storage = json.loads((folder / "phone.json").read_text("utf-8"))
        phone.storage({re.sub(r":\d+@.*?Z:", ":", key): value for key, value in storage.items()})
        phone.upgrade("table:")
        phone.sync()
        assert (phone.look()["unsent"], phone.look()["refused"]) == (0, {})
        assert not [key for key in phone.storage() if key.startswith("table:")]
    elif version == 2:  # its file has no history, so a player is asked about the corrected round
        phone.sync()
        [(uid, game)] = [one for one in phone.look()["games"].items() if one[1]["aside"]]
        phone.settle(uid, *game["aside"])
        phone.sync()
    for path, wanted in expected.items():
        found = forms.json(path)
        assert {key: found[key] for key in wanted} == wanted, path
