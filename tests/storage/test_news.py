"""What sync tells a phone, and what a saved round costs."""

import shutil
from contextlib import contextmanager

import pytest

from scorekeeper import simulation
from scorekeeper.storage import evenings, importing, news

from ..support.clients import Forms
from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import AT, MINUTE, edited, evening, game, joined, note, saved, send

TWO_EACH = {"cards-0": "23", "diamonds-0": "6", "sevens-0": "1", "settebello": "1"}


def ids(reply):
    return [versions[0]["id"] for versions in reply["games"]]


@contextmanager
def statements(book):
    run = []
    (db := book.database.open().conn).set_trace_callback(run.append)
    yield run
    db.set_trace_callback(None)


def test_a_version_comes_back_as_it_was_sent_and_a_repeat_changes_nothing(forms):
    first = send(forms, sent := game("g", ANNA_4))
    assert first["games"] == [[sent]]
    assert send(forms, sent)["version"] == first["version"]


def test_the_line_that_came_first_counts_until_an_answer_takes_in_both(forms):
    base = game("g", ANNA_4)
    ours, theirs = saved(base, "a", ANNA_4), saved(base, "b", BEPPE_4)
    for version in (ours, theirs, base, further := saved(ours, "c", ANNA_4)):
        reply = send(forms, version)
    assert (reply["games"], forms.totals("games/1")) == ([[further, theirs]], [12, 0])
    answer = theirs | {"edits": [*further["edits"], "b", "answer"]}
    assert (send(forms, answer)["games"], forms.totals("games/1")) == ([[answer]], [4, 4])


def test_a_saved_round_takes_20_statements_and_reaches_a_watcher_in_5_kb(forms, book):
    importing.add(book, simulation.evenings(games=40))
    playing = game("g", *[TWO_EACH] * 7)
    send(forms, playing, game("h", ANNA_4, names=("Carla", "Dino")))
    for table in range(6):  # each with scopas in play, and ids as long as a phone's
        other, uid = game(f"{table:021}", names=(f"Eva{table}", "Ivo")), "x" * 21
        send(forms, other, notes=[note(uid, other, phone=uid) | {"trail": uid}])
    place = send(forms, place="")["place"]
    later = AT + 5 * MINUTE
    with statements(book) as storing:
        sent = saved(playing, "last", TWO_EACH) | {"played": later}
        send(forms, sent, evenings=[evening(played=later)], place=place)
    with statements(book) as watching:
        forms.get("sync")
        reply = forms.send_json("sync", {"protocol": 3, "today": "2026-06-12", "place": place})
    assert (reply.json["games"], reply.json["roster"]) == ([[sent]], None)
    assert (len(reply.json["notes"]), len(reply.data) <= 5000) == (6, True)
    assert max(len(storing), len(watching)) <= 20


def test_a_new_phone_gets_the_latest_evening_at_once_and_the_rest_in_pages(
    forms, book, monkeypatch
):
    monkeypatch.setattr(news, "PAGE", 10)
    importing.add(book, simulation.evenings(games=40))
    latest = {one.whole_uid for one in evenings.latest(book).games}
    assert {*ids(forms.sync())} == latest
    replies = [forms.sync(place="")]
    assert latest < {*ids(replies[0])}
    forms.remove_round("games/1", 1)  # already listed, so it must come again
    while replies[-1]["more"]:
        replies.append(forms.sync(place=replies[-1]["place"]))
    held = {versions[0]["id"]: versions for reply in replies for versions in reply["games"]}
    assert (len(held), held) == (40, forms.whole_book()[0])
    assert [reply["afresh"] for reply in replies] == [True, False, False, False, False]
    for reply in replies:
        assert len(reply["games"]) <= 10 + len(latest)
        assert {one["evening"] for [one] in reply["games"]} <= {e["id"] for e in reply["evenings"]}
    assert forms.sync(place=replies[-1]["place"])["games"] == []


def test_the_players_are_sent_again_only_when_they_have_changed(forms):
    place = send(forms, game("g"), place="")["place"]
    assert forms.sync(place=place)["roster"] is None
    forms.post("players/1/rename", {"name": "Annina"})
    roster = forms.sync(place=place)["roster"]
    assert [one["name"] for one in roster["players"]] == ["Annina", "Beppe"]


@pytest.mark.parametrize("edits_since", [0, 5])
def test_a_place_that_a_restore_took_away_begins_the_list_afresh(server, edits_since):
    forms, first = server.forms(), game("g", ANNA_4)
    early, backup = send(forms, first, place="")["place"], server.backup()
    late = send(forms, saved(first, "lost", BEPPE_4), place=early)["place"]
    server.restore(backup)
    for number in range(edits_since):  # the count of versions passes the phone's again
        forms.post("players/1/rename", {"name": f"Anna {number}"})
    reply = forms.sync(place=late)
    assert (reply["afresh"], reply["games"], bool(reply["roster"])) == (True, [[first]], True)
    assert not forms.sync(place=early)["afresh"]


def test_a_restart_keeps_a_phones_place(server):
    place = send(server.forms(), first := game("g"), place="")["place"]
    server.kill()
    server.start()
    assert not send(server.forms(), saved(first, "r", ANNA_4), place=place)["afresh"]


@pytest.mark.parametrize("order", [1, -1])
def test_two_phones_evenings_on_either_side_of_midnight_are_one(forms, order):
    before, after = AT + 234 * MINUTE, AT + 282 * MINUTE  # 23:24 and 00:12
    phones = [("A", "2026-06-12", before), ("B", "2026-06-13", after)]
    for phone, date, at in phones[::order]:
        version = game(f"g{phone}", ANNA_4, evening=phone, phone=phone, target=4, played=at)
        reply = send(forms, version, evenings=[evening(phone, date, at)])
    [only] = forms.json("export.json")["evenings"]
    assert (only["date"], len(only["games"])) == ("2026-06-12", 2)
    assert reply["roster"]["matches"] == {phone: only["id"]}
    assert forms.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 0}


@pytest.fixture
def carried_on():
    """Anna is 0-6 down with no scopa, makes two, and then three more once Carla has joined."""
    first = game("g", BEPPE_4 | {"scopas-1": "2"}, ANNA_4 | {"scopas-0": "2"}, target=13)
    typed = {"cards-0": "20", "cards-1": "10", "diamonds-0": "10", "sevens-0": "4"}
    return first, joined(first, "h", typed | {"scopas-0": "3"})


def test_a_joined_game_is_moved_and_removed_whole(forms, carried_on):
    send(forms, whole := carried_on[1])
    past = evening("past", "2026-05-01", begun=None)
    send(forms, whole := edited(whole, "moved", evening="past"), evenings=[past])
    [only] = forms.json("export.json")["evenings"]
    assert (only["date"], len(only["games"])) == ("2026-05-01", 2)
    send(forms, edited(whole, "removal", removed=True))
    assert [forms.json(f"games/{n}.json")["removed"] for n in (1, 2)] == [True, True]
    forms.put_back("games/1")
    assert forms.json("evening.json")["games"] == [1, 2]


def test_undoing_a_latecomer_leaves_no_game_behind(forms, carried_on):
    first, whole = carried_on
    send(forms, whole)
    send(forms, first | {"edits": [*whole["edits"], "undo"]})
    assert (forms.json("evening.json")["games"], forms.get("games/2").status_code) == ([1], 404)


def test_a_data_folder_that_is_put_back_begins_the_list_afresh(make_app, app, forms, tmp_path):
    send(forms, first := game("g", ANNA_4), place="")
    shutil.copytree(app.instance_path, tmp_path / "snapshot")
    late = send(forms, saved(first, "lost", BEPPE_4), place="")["place"]
    forms = Forms(make_app(tmp_path / "snapshot").test_client(), forms.home)
    for number in range(5):
        forms.post("players/1/rename", {"name": f"Anna {number}"})
    assert forms.sync(place=late)["afresh"]
