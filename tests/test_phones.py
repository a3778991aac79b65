"""Phones that score one game apart and come back, against a real server. No page is involved."""

import pytest

from scorekeeper.scoring.presets import rule_set

from .deals import ANNA_4, BEPPE_4, TWO_EACH
from .phones import entries, entry, hand, hands, stored, sync

ANNA_3 = ANNA_4 | {"cards-0": "20", "cards-1": "20"}
THREE = {"cards-0": "20", "cards-1": "10", "diamonds-0": "6", "diamonds-1": "2"}
ANNA_4_OF_THREE = THREE | {"sevens-0": "3", "sevens-1": "1", "settebello": "0"}
WITH_CARLA = (["Anna", "Beppe", "Carla"], [0, 1, None])


@pytest.fixture
def forms(server):
    return server.forms()


@pytest.fixture
def begun(a, b):
    """Starts a game that both phones have seen."""

    def start(*names, **choices):
        uid = a.start(*names, **choices)
        sync(a, b)
        return uid

    return start


def wins(forms):
    return forms.json("evening.json")["games_won"]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ([1, 2], [2], [1, 2]),
        ([2], [1, 2], [1, 2]),
        ([1, 2], [1, 2, 3], [1, 2, 3]),
        ([1, 3], [1, 2, 3], [1, 2, 3]),
        ([1], [1, 1], [1, 1]),
    ],
)
def test_runs_that_agree_are_joined_unasked(a, b, begun, forms, first, second, joined):
    a.save(game := begun(), *hands(*first))
    b.save(game, *hands(*second))
    sync(a, b)
    assert (b.game(game)["aside"], b.look()["unsent"]) == ([], 0)
    assert b.game(game)["rounds"] == stored(forms) == entries(*joined)


def test_a_round_that_was_corrected_since_is_still_the_same_round(a, b, begun, forms):
    a.save(game := begun(), hand(1))
    a.sync()
    a.correct(game, 1, hand(1, scopas=1))
    b.save(game, *hands(1, 2))
    sync(a, b)
    assert stored(forms) == [entry(hand(1, scopas=1)), entry(hand(2))]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_round_that_both_scored_and_one_removed_stays_removed(a, b, begun, forms, order):
    game = begun()
    for phone in (a, b):
        phone.save(game, *hands(1, 2))
    a.correct(game, 2, None)
    sync(*({"a": a, "b": b}[name] for name in order * 2))
    assert a.game(game)["rounds"] == b.game(game)["rounds"] == stored(forms) == entries(1)
    assert a.game(game)["aside"] == []


def test_a_game_removed_on_a_phone_is_removed_everywhere_until_put_back(a, b, begun, forms):
    a.save(game := begun(target=4), ANNA_4)
    sync(a, b)
    for removed in (True, False):
        a.change(game, {"removed": removed})
        sync(a, b)
        assert forms.json("games/1.json")["removed"] is removed


def test_rounds_that_were_both_played_count_in_the_order_of_play(a, b, begun, forms):
    game = begun(target=21, start=[17, 17])
    a.clock(0.1)
    a.save(game, ANNA_3)
    b.save(game, second := TWO_EACH | {"scopas-1": "2"})
    sync(b, a)
    a.settle(game, entry(ANNA_3), entry(second))
    a.sync()
    assert (forms.totals("games/1"), wins(forms)) == ([22, 21], {"Anna": 1, "Beppe": 0})


def test_each_of_two_rounds_that_differ_can_be_chosen_and_any_phone_may_answer(a, b, begun, forms):
    a.save(game := begun(), *hands(1, 2, 3))
    b.save(game, *hands(11, 2, 13))
    sync(a, b, a)
    assert (a.game(game)["aside"], stored(forms)) == (entries(11, 13), entries(1, 2, 3))
    a.settle(game, *entries(1, 13))
    sync(a, b)
    assert (b.game(game)["aside"], stored(forms)) == ([], entries(1, 2, 13))


def test_rounds_that_are_set_aside_can_become_a_game_on_both_phones_at_once(a, b, begun, forms):
    a.save(game := begun(), hand(1))
    b.save(game, *hands(2, 3))
    sync(a, b, a)
    assert a.split(game) == b.split(game)
    sync(a, b)
    assert (stored(forms, 1), stored(forms, 2)) == (entries(1), entries(2, 3))
    assert forms.json("evening.json")["games"] == [1, 2]


def test_a_question_that_is_answered_both_ways_drops_no_round(a, b, begun, forms):
    a.save(game := begun(), hand(1))
    b.save(game, hand(2))
    sync(a, b, a)
    a.settle(game, *entries(1))
    b.settle(game, *entries(1, 2))
    sync(a, b)
    assert stored(forms) == entries(1, 2)


def test_two_corrections_of_one_round_are_asked_about(a, b, begun, forms):
    a.save(game := begun(), hand(1))
    sync(a, b)
    a.correct(game, 1, hand(2))
    b.correct(game, 1, hand(3))
    sync(a, b)
    assert (stored(forms), b.game(game)["aside"]) == (entries(2), entries(3))
    b.settle(game, *entries(3))
    b.sync()
    assert stored(forms) == entries(3)


@pytest.mark.parametrize("line", ["requests lost", "replies lost", "sign-in page"])
def test_retries_from_two_tabs_give_each_round_once(a, begun, new_phone, forms, line):
    game, tab = begun(), new_phone("A2")
    a.line(line)
    for _ in range(2):
        a.save(game, hand(1))
        a.sync()
    assert (a.look()["server"], len(a.game(game)["rounds"])) == ("away", 2)
    tab.save(game, hand(2))
    a.line("good")
    sync(tab, a)
    assert (stored(forms), a.look()["unsent"]) == (entries(1, 1, 2), 0)


def test_a_change_whose_reply_was_lost_does_not_undo_a_later_one(a, b, begun):
    a.change(game := begun(), {"abandoned": True})
    a.line("replies lost")
    sync(a, b)
    b.reopen(game)
    a.line("good")
    sync(b, a)
    assert (a.game(game)["open"], a.look()["unsent"]) == (True, 0)


def test_two_phones_that_both_tap_play_again_play_one_game(a, b, begun, forms):
    game = begun()
    a.save(a.again(game), hand(1))
    b.save(b.again(game), *hands(1, 2))
    sync(a, b)
    assert (forms.json("evening.json")["games"], stored(forms, 2)) == ([1, 2], entries(1, 2))


def test_a_round_that_is_saved_while_a_request_is_in_flight_is_kept(a, begun, forms):
    a.save(game := begun(), hand(1))
    a.sync_during("save", game, hand(2))
    assert a.game(game)["rounds"] == stored(forms) == entries(1, 2)


def test_games_seated_separately_stay_two_and_their_likeness_is_noticed(a, b):
    a.save(a.start("Carla", "Beppe", target=12), ANNA_4, ANNA_4, ANNA_4)
    b.save(second := b.start("Beppe", "Carla", target=12), BEPPE_4, BEPPE_4, BEPPE_4)
    sync(a, b)
    assert b.look()["twins"]
    b.change(second, {"distinct": True})
    sync(b, a)
    assert not a.look()["twins"]


def test_one_phone_that_plays_the_same_rounds_twice_is_not_asked(a):
    for _ in range(2):
        a.save(a.start(target=4), ANNA_4)
    a.sync()
    assert not a.look()["twins"]


@pytest.mark.parametrize("path", ["abandon", "end", "remove", "won"])
def test_rounds_for_a_game_that_ended_elsewhere_are_set_aside(b, begun, forms, path):
    b.save(game := begun(target=9), *hands(1, 2))
    forms.play("games/1", hand(1))
    if path == "won":
        forms.post("games/1/rounds/1", hand(1, scopas=7))
    elif path == "end":
        forms.post("games/1/end", {"winner": 1})
    else:
        getattr(forms, path)("games/1")
    b.sync()
    assert (len(stored(forms)), b.game(game)["aside"]) == (1, entries(2))


def test_an_ending_made_without_seeing_later_rounds_gives_way_and_says_so(a, b, begun, forms):
    b.call(game := begun(), 1)
    a.save(game, hand(1))
    sync(a, b)
    assert (b.game(game)["open"], b.look()["overruled"]) == (True, [game])
    a.call(game, 0)  # a phone that never heard of the first call
    a.sync()
    assert (wins(forms), a.look()["overruled"]) == ({"Anna": 1, "Beppe": 0}, [])


def test_of_two_new_targets_the_higher_stands(a, b, begun, forms):
    game = begun(target=21)
    a.change(game, {"rules": rule_set(target=31).to_json()})
    b.change(game, {"rules": rule_set(target=41).to_json()})
    sync(b, a)
    assert (forms.json("games/1.json")["target"], a.look()["overruled"]) == (41, [game])


def test_a_waiting_round_follows_its_players_to_their_new_seats_and_names(b, begun, forms):
    b.save(game := begun(), ANNA_4)
    b.again(game)
    forms.reseat("games/1", "Beppe", "Anna")
    forms.post("players/1/rename", {"name": "Annina"})
    b.sync()
    found = forms.json("games/1.json")
    assert (found["sides"], found["totals"]) == ([["Beppe"], ["Annina"]], [0, 4])
    assert forms.json("games/2.json")["sides"] == [["Annina"], ["Beppe"]]


def test_rounds_for_other_sides_become_a_game_of_their_own(a, b, begun, forms):
    a.reseat(game := begun(), ["Anna", "Beppe", "Carla"], 3)
    b.save(game, ANNA_4)
    b.line("replies lost")
    sync(a, b)
    b.line("good")
    b.sync()
    assert (forms.totals("games/1"), forms.totals("games/2")) == ([0, 0, 0], [4, 0])
    assert (len(b.look()["games"]), b.look()["unsent"]) == (2, 0)


def test_a_latecomer_who_joins_on_both_phones_makes_one_win(a, b, begun, forms):
    game = begun(target=8)
    for phone in (a, b):
        phone.save(game, ANNA_4)
        phone.save(phone.carry(game, *WITH_CARLA), ANNA_4_OF_THREE)
    sync(a, b)
    assert wins(forms) == {"Anna": 1, "Beppe": 0, "Carla": 0}
    assert forms.json("evening.json")["games"] == [1, 2]


@pytest.mark.parametrize("a_plays_on", [False, True])
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_the_old_part_played_to_its_win_elsewhere_leaves_one_winner(
    a, b, begun, forms, order, a_plays_on
):
    a.save(game := begun(target=8), ANNA_4)
    sync(a, b)
    later = a.carry(game, *WITH_CARLA)
    a.save(later, *[ANNA_4_OF_THREE] * a_plays_on)
    b.save(game, ANNA_4)
    sync(*({"a": a, "b": b}[name] for name in order * 2))
    assert wins(forms) == {"Anna": 1, "Beppe": 0, "Carla": 0}
    for phone in (a, b):
        assert (phone.game(game)["winners"], phone.game(later)["winners"]) == ([], ["Anna"])
        assert (len(phone.game(game)["aside"]), phone.look()["refused"]) == (a_plays_on, {})


def test_a_side_follows_the_one_earlier_side_that_it_continues(a, forms):
    game = a.start("Hugo", "Ida", "Lia", start=[3, 7, 10])
    tied = {"cards-winner": "tie", "diamonds-winner": "tie", "sevens-winner": "tie"}
    a.save(game, tied | {"settebello": "2"})
    later = a.carry(game, ["Hugo", "Ida", "Lia", "Mo"], [2, 1])
    assert a.game(later)["totals"] == [11, 7]
    a.correct(game, 1, tied | {"settebello": "0"})
    assert a.game(later)["totals"] == [10, 7]
    a.sync()
    assert forms.totals("games/2") == [10, 7]


def test_a_correction_to_the_target_and_its_undo_leave_the_start_as_it_was(a, forms):
    a.save(game := a.start("Elio", "Fabio", target=21, start=[16, 0]), ANNA_4)
    later = a.carry(game, ["Elio", "Fabio", "Gino"], [0, 1, None])
    a.correct(game, 1, ANNA_4 | {"scopas-0": "1"})
    a.sync()
    assert wins(forms) == {"Elio": 1, "Fabio": 0, "Gino": 0}
    a.correct(game, 1, ANNA_4)
    a.sync()
    assert a.game(later)["totals"] == forms.totals("games/2") == [20, 0, 0]


@pytest.mark.parametrize("way", ["start", "form", "late phone"])
def test_the_later_part_follows_the_earlier_however_that_changes(a, b, begun, forms, way):
    a.save(game := begun(), ANNA_4)
    sync(a, b)
    a.save(later := a.carry(game, *WITH_CARLA), ANNA_4_OF_THREE)
    a.sync()
    if way == "start":
        a.change(game, {"start": [1, 0]})
    elif way == "form":
        forms.post("games/1/rounds/1", ANNA_4 | {"scopas-0": "1"})
    else:
        b.correct(game, 1, ANNA_4 | {"scopas-0": "1"})
    sync(b, a)
    assert a.game(later)["totals"] == forms.totals("games/2") == [9, 0, 0]


def test_a_later_part_that_is_put_back_takes_the_win_from_the_earlier(a, forms):
    a.save(game := a.start(target=8), ANNA_4)
    later = a.carry(game, *WITH_CARLA)
    a.reopen(game)
    a.save(game, ANNA_4)
    a.change(later, {"removed": False})
    a.save(later, ANNA_4_OF_THREE)
    a.sync()
    assert wins(forms) == {"Anna": 1, "Beppe": 0, "Carla": 0}


def test_a_latecomer_can_join_a_game_that_is_level_at_the_target(a, forms, other_forms):
    a.save(game := a.start(target=21, start=[19, 19]), TWO_EACH)
    later = a.carry(game, *WITH_CARLA)
    a.sync()
    assert (a.game(later)["open"], forms.totals("games/2")) == (True, [21, 21, 0])
    other_forms.follow(other_forms.upload(forms.get("export.json").text))
    assert other_forms.json("games/2.json") == forms.json("games/2.json")


@pytest.mark.parametrize("backed_up", ["before the game", "after round 1"])
def test_unsent_play_brings_back_what_a_restore_took_from_under_it(a, server, forms, backed_up):
    backups = {"before the game": server.backup()}
    a.save(game := a.start(), hand(1))
    a.sync()
    backups["after round 1"] = server.backup()
    a.save(game, hand(2))
    a.sync()
    a.save(game, hand(3))
    a.again(game)
    server.restore(backups[backed_up])
    a.sync()
    assert (stored(forms, 1), stored(forms, 2), a.look()["unsent"]) == (entries(1, 2, 3), [], 0)


def test_a_replaced_link_wipes_the_snapshot_and_keeps_unsent_play(a, server, forms):
    a.start("Segreta", "Dino", date="2026-06-12")
    game = a.start()
    a.sync()
    a.save(game, hand(1))
    link = forms.post("link").headers["Location"].removesuffix("invite")
    a.sync()
    assert (a.look()["server"], list(a.look()["games"])) == ("gone", [game])
    assert "Segreta" not in str(a.storage())
    server.path = link
    a.reload()
    a.sync()
    assert stored(server.forms(), 2) == entries(1)


def test_many_waiting_games_take_a_few_requests_and_keep_their_order(a, forms):
    for number in range(40):
        a.save(a.start(), *hands(*range(number, number + 10)))
    a.sync()
    assert (a.look()["unsent"], a.look()["posts"]) == (0, 3)
    assert [stored(forms, number + 1)[0] for number in range(40)] == entries(*range(40))
