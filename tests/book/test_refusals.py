"""What the scorebook refuses stays on the phone, which says why, and holds up nothing else."""

import pytest

from ..support.phones import entries, entry, hand, hands, stored


def test_a_refused_round_stays_on_the_phone_and_its_message_goes_with_its_cause(a, server):
    """As when the server has been upgraded, and checks more than the phone's page does."""
    uid = a.start()
    a.revise(uid, "r", {"entry": entry(hand(1)) | {"cards": [15, 1]}, "typed": None})
    a.save(a.start("Carla", "Dino"), hand(2))
    a.sync()
    assert "Round 1: Cards add up to 16" in a.look()["refused"][uid]
    posts = a.look()["posts"]
    a.sync()
    assert (stored(server.forms()), a.look()["posts"]) == (entries(2), posts)
    a.correct(uid, 1, hand(3))
    assert a.look()["refused"] == {}
    a.sync()
    assert (stored(server.forms(), 2), a.look()["unsent"]) == (entries(3), 0)


def test_a_refused_round_of_an_old_evening_stays_on_a_phone_whose_database_fails(a):
    old, *_ = (a.start(date=f"2026-06-0{day}") for day in range(1, 7))
    a.sync()
    a.database_is("failing")
    a.revise(old, "r", {"entry": entry(hand(1)) | {"cards": [15, 1]}, "typed": None})
    a.sync()
    a.reload()
    assert a.game(old)["ids"] == ["r"]


def test_a_refused_evening_still_waits_to_be_sent(a):
    game = a.start()
    a.sync()
    a.redate(game, "2026-02-31")
    a.sync()
    assert ([*a.look()["refused"]], a.look()["unsent"]) == ([a.game(game)["evening"]], 1)


def test_a_refusal_goes_when_its_cause_in_the_scorebook_has(a, server):
    forms = server.forms()
    for names in (("Anna", "Beppe"), ("Carla", "Dino")):
        forms.finished(*names)
    a.sync()
    uid = a.start("Anna", "Carla")
    forms.post("players/3/merge", {"into": "1"})
    a.sync()
    assert "Anna is in the game twice" in a.look()["refused"][uid]
    forms.post("players/1/unmerge", {"was": "Carla"})
    a.sync()
    assert (a.look()["refused"], a.look()["unsent"]) == ({}, 0)


def test_a_game_over_the_size_limit_is_not_taken_for_the_computer_being_away(a, server):
    uid = a.start()
    a.revise(uid, "r", {"entry": entry(hand(1)), "typed": {"cards-0": "1" * 1_100_000}})
    a.save(a.start("Carla", "Dino"), hand(2))
    a.sync()
    assert (a.look()["server"], stored(server.forms())) == ("here", entries(2))
    assert "too large" in str(a.look()["refused"][uid])


def test_a_bad_id_on_the_phone_holds_up_no_other_game(a, server):
    uid, good = a.start(), a.start("Carla", "Dino")
    a.save(good, *hands(1, 2))
    held = a.storage()[f"score:game/{uid}"]
    a.storage({"score:game/\ud800": held.replace(uid, "\\ud800")})
    a.sync()
    assert (stored(server.forms(), 2), len(a.look()["refused"])) == (entries(1, 2), 1)


@pytest.mark.parametrize("name", ["game/x", "evening/x", "roster", "table", "clock"])
@pytest.mark.parametrize("stored_text", ["null", "{"])
def test_a_storage_key_that_holds_nothing_usable_is_passed_over(a, server, name, stored_text):
    a.save(a.start(), hand(1))
    a.storage({f"score:{name}": stored_text})
    a.reload()
    a.sync()
    assert (stored(server.forms()), a.look()["unsent"]) == (entries(1), 0)
