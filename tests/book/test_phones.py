"""Phones that score one game apart and come back, against a real server. No page is involved."""

import pytest

from scorekeeper.scoring.presets import rule_set

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH
from ..support.phones import entries, entry, hand, hands, stored, sync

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


def picked(side):
    return dict.fromkeys(("cards-winner", "diamonds-winner", "sevens-winner", "settebello"), side)


def listed(phone):
    return [game for game in phone.look()["games"].values() if not game["removed"]]


def test_two_deals_with_the_same_numbers_are_asked_about_and_both_count(a, b, begun, forms):
    a.save(game := begun(), picked("0"))
    b.save(game, picked("0"))
    sync(a, b, a)
    assert a.look()["asked"] == b.look()["asked"] == [game]
    b.both(game)
    sync(b, a)
    assert (forms.totals("games/1"), a.game(game)["totals"], a.look()["asked"]) == (
        [8, 0],
        [8, 0],
        [],
    )


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_the_rounds_of_both_count_in_the_order_of_play(a, b, begun, forms, order):
    game = begun(target=11, start=[2, 2])
    a.clock(0.1)
    a.save(game, BEPPE_4 | {"scopas-1": "1"}, ANNA_4)
    b.save(game, ANNA_4, TWO_EACH | {"scopas-1": "2"})
    sync(*({"a": a, "b": b}[name] for name in order * 2))
    a.both(game)
    a.sync()
    assert (forms.totals("games/1"), wins(forms)) == ([12, 11], {"Anna": 1, "Beppe": 0})


def test_until_the_answer_each_phone_extends_its_own_sheet(a, b, begun, new_phone, forms):
    a.save(game := begun(), hand(1))
    b.save(game, hand(2))
    sync(a, b, a)
    b.save(game, hand(3))
    sync(b, a, c := new_phone("C"))
    assert b.game(game)["rounds"] == entries(2, 3)
    assert a.game(game)["rounds"] == c.game(game)["rounds"] == stored(forms) == entries(1)


def test_a_sheet_that_is_not_kept_is_a_removed_game_that_can_be_put_back(a, b, begun, forms):
    a.save(game := begun(), hand(1))
    b.save(game, *hands(2, 3))
    sync(a, b, a)
    a.keep(game, 1)
    sync(a, b)
    [other] = b.look()["games"].keys() - {game}
    assert (stored(forms), forms.json("evening.json")["games"]) == (entries(2, 3), [1])
    b.change(other, {"removed": False})
    b.sync()
    assert (stored(forms, 2), b.look()["asked"]) == (entries(1), [])


@pytest.mark.parametrize("answer", ["both", "two", "keep"])
def test_two_phones_that_answer_alike_make_one_edit(a, b, begun, answer):
    a.save(game := begun(), hand(1))
    b.save(game, *hands(2, 3))
    sync(a, b, a)
    for place, phone in enumerate((a, b)):
        getattr(phone, answer)(game, *[place] * (answer == "keep"))
    sync(a, b, a)
    assert a.look()["games"] == b.look()["games"]
    assert (a.look()["asked"], len(listed(a))) == ([], 1 + (answer == "two"))


@pytest.mark.parametrize("seated", ["once", "twice"])
def test_two_phones_that_answer_otherwise_are_asked_again(a, b, begun, seated):
    games = [begun()] * 2 if seated == "once" else [a.start(), b.start()]
    for number, (phone, game) in enumerate(zip((a, b), games, strict=True)):
        phone.save(game, hand(number))
    sync(a, b, a)
    for phone, game in zip((a, b), games, strict=True):
        phone.keep(game, 0)
    sync(a, b, a)
    assert {*a.look()["asked"]} == {*b.look()["asked"]} == {*games}


def test_two_corrections_of_one_round_are_asked_about(a, b, begun, forms):
    [uid] = a.save(game := begun(), hand(1))
    sync(a, b)
    a.correct(game, 1, hand(2))
    b.correct(game, 1, hand(3))
    sync(a, b)
    [choice] = b.question(game)["choices"]
    options = [option["entry"] for option in choice["options"]]
    b.both(game, {uid: options.index(entry(hand(3)))})
    b.sync()
    assert (len(options), stored(forms)) == (2, entries(3))


def test_of_a_round_that_both_have_the_longer_history_stands(a, b, begun, forms):
    a.save(game := begun(), *hands(1, 2))
    sync(a, b)
    a.correct(game, 1, hand(3))
    a.correct(game, 2, None)
    b.save(game, hand(4))
    sync(a, b)
    b.both(game)
    b.sync()
    assert stored(forms) == entries(3, 4)


def test_the_same_change_on_two_phones_is_no_question(a, b, begun, forms):
    a.call(game := begun(), 1)
    b.call(game, 1)
    sync(a, b, a)
    a.reopen(game)
    sync(a, b)
    assert (b.look()["asked"], b.game(game)["open"]) == ([], True)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_round_that_one_phone_removes_does_not_take_the_others(a, b, begun, forms, order):
    game = begun()
    for phone in (a, b):
        phone.save(game, hand(1))
    a.correct(game, 1, None)
    sync(*({"a": a, "b": b}[name] for name in order * 2))
    assert (b.game(game)["rounds"], b.look()["asked"]) == (entries(1), [game])
    a.both(game)
    a.sync()
    assert stored(forms) == entries(1)


def test_a_rematch_that_one_phone_removes_does_not_take_the_others(a, b, begun, forms):
    a.save(game := begun(target=4), ANNA_4)
    sync(a, b)
    a.save(ours := a.again(game), BEPPE_4)
    b.save(b.again(game), BEPPE_4)
    a.change(ours, {"removed": True})
    sync(a, b, a)
    assert (wins(forms), a.look()["asked"]) == ({"Anna": 1, "Beppe": 1}, [])


def test_a_rematch_that_is_given_other_names_takes_no_win(a, b, begun, forms):
    a.save(game := begun(target=4), BEPPE_4)
    sync(a, b)
    a.save(a.again(game), ANNA_4)
    b.reseat(b.again(game), ["Carla", "Dario"], 2)
    sync(b, a)
    assert (wins(forms), len(listed(a))) == ({"Anna": 1, "Beppe": 1}, 3)


@pytest.mark.parametrize(
    "theirs", [[ANNA_4, ANNA_4 | {"cards-0": "24", "cards-1": "16"}], [ANNA_4]]
)
def test_a_game_that_both_seated_is_asked_about_and_makes_one_win(a, b, forms, theirs):
    ours, other = a.start(target=8), b.start(target=8)
    a.save(ours, ANNA_4, ANNA_4)
    b.save(other, *theirs)
    sync(a, b, a)
    assert a.look()["asked"] == [ours, other]
    a.keep(ours, 0)
    sync(a, b)
    assert (wins(forms), b.look()["asked"]) == ({"Anna": 1, "Beppe": 0}, [])


@pytest.fixture
def both_won(a, b):
    """Each phone seated the game, and they name different winners. Returns A's."""
    ours, other = a.start(target=4), b.start(target=4)
    a.save(ours, ANNA_4)
    b.save(other, BEPPE_4)
    sync(a, b, a)
    return ours


def test_a_game_that_both_seated_is_nobodys_win_until_they_agree_whose(a, both_won):
    assert a.figures("won") == {}
    a.keep(both_won, 1)
    assert a.figures("won") == {"Anna": 0, "Beppe": 1}


def test_an_evening_with_a_game_in_question_is_nobodys_until_the_answer(a, both_won):
    a.save(a.start("Carla", "Dino", target=4), ANNA_4)
    a.end_evening(both_won)
    assert a.figures("evenings")["Carla"] == {"won": 0, "shared": 0, "played": 0}
    a.keep(both_won, 0)
    assert a.figures("evenings")["Carla"] == {"won": 1, "shared": 1, "played": 1}


def test_a_target_that_was_raised_apart_does_not_take_a_win_unasked(a, b, begun):
    a.change(game := begun(target=4), {"rules": rule_set(target=21).to_json()})
    b.save(game, ANNA_4)
    b.save(b.again(game), BEPPE_4)
    sync(b, a, b)
    assert (b.look()["asked"], b.game(game)["winners"]) == ([game], [])
    b.keep(game, 0)
    assert b.game(game)["winners"] == ["Anna"]


@pytest.mark.parametrize("last", ["a", "b"])
def test_the_rounds_of_both_go_to_the_higher_target(a, b, begun, forms, last):
    a.change(game := begun(target=6), {"rules": rule_set(target=21).to_json()})
    for phone in (b, a) if last == "a" else (a, b):
        phone.save(game, ANNA_4)
    sync(a, b)
    b.both(game)
    b.sync()
    assert (forms.json("games/1.json")["target"], b.game(game)["open"]) == (21, True)


def test_a_game_that_is_begun_twice_at_once_is_one_game(a, b, forms):
    a.start()
    game = b.start()
    sync(a, b)
    b.save(game, ANNA_4)
    sync(b, a)
    assert (forms.json("evening.json")["games"], a.look()["asked"]) == ([2], [])


def test_a_game_removed_on_a_phone_is_removed_everywhere_until_put_back(a, b, begun, forms):
    a.save(game := begun(target=4), ANNA_4)
    sync(a, b)
    for removed in (True, False):
        a.change(game, {"removed": removed})
        sync(a, b)
        assert forms.json("games/1.json")["removed"] is removed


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


def test_a_tab_that_has_missed_anothers_round_saves_after_it(a, begun, new_phone):
    game, other = begun(), new_phone("A2")
    other.miss_other_tabs()
    a.save(game, hand(1))
    other.save(game, hand(2))
    assert (a.game(game)["rounds"], a.look()["asked"]) == (entries(1, 2), [])


def test_an_earlier_copy_in_local_storage_does_not_make_a_sent_game_unsent(a):
    key = f"score:game/{a.start()}"
    earlier = a.storage()[key]
    a.sync()
    a.storage({key: earlier})
    assert a.look()["unsent"] == 0


def test_a_change_whose_reply_was_lost_does_not_undo_a_later_one(a, b, begun):
    a.change(game := begun(), {"abandoned": True})
    a.line("replies lost")
    sync(a, b)
    b.reopen(game)
    a.line("good")
    sync(b, a)
    assert (a.game(game)["open"], a.look()["unsent"]) == (True, 0)


def test_a_round_that_is_saved_while_a_request_is_in_flight_is_kept(a, begun, forms):
    a.save(game := begun(), hand(1))
    a.sync_during("save", game, hand(2))
    assert a.game(game)["rounds"] == stored(forms) == entries(1, 2)


def test_games_seated_separately_stay_two_and_their_likeness_is_noticed(a, b):
    a.save(a.start("Carla", "Beppe", target=12), ANNA_4, ANNA_4, ANNA_4)
    b.save(second := b.start("Beppe", "Carla", target=12), BEPPE_4, BEPPE_4, BEPPE_4)
    sync(a, b)
    assert len(b.look()["asked"]) == 2
    b.two(second)
    sync(b, a)
    assert (a.look()["asked"], len(listed(a))) == ([], 2)


def test_one_phone_that_plays_the_same_rounds_twice_is_not_asked(a):
    for _ in range(2):
        a.save(a.start(target=4), ANNA_4)
    a.sync()
    assert not a.look()["asked"]


@pytest.mark.parametrize("path", ["abandon", "end", "remove", "won"])
def test_rounds_for_a_game_that_ended_elsewhere_are_asked_about(b, begun, forms, path):
    b.save(game := begun(target=9), *hands(1, 2))
    forms.play("games/1", hand(1))
    if path == "won":
        forms.post("games/1/rounds/1", hand(1, scopas=7))
    elif path == "end":
        forms.post("games/1/end", {"winner": 1})
    else:
        getattr(forms, path)("games/1")
    b.sync()
    assert (len(stored(forms)), b.look()["asked"], b.game(game)["rounds"]) == (
        1,
        [game],
        entries(1, 2),
    )


def test_a_waiting_round_follows_its_players_to_their_new_seats_and_names(b, begun, forms):
    b.save(game := begun(), ANNA_4)
    b.again(game)
    forms.reseat("games/1", "Beppe", "Anna")
    forms.post("players/1/rename", {"name": "Annina"})
    b.sync()
    b.both(game)
    b.sync()
    found = forms.json("games/1.json")
    assert sorted(zip(found["sides"], found["totals"], strict=True)) == [
        (["Annina"], 4),
        (["Beppe"], 0),
    ]
    assert forms.json("games/2.json")["sides"] == [["Annina"], ["Beppe"]]


def test_rounds_of_other_people_cannot_be_woven_but_can_be_a_game_of_their_own(a, b, begun):
    a.reseat(game := begun(), ["Carla", "Dino", "Eva"], 3)
    b.save(game, ANNA_4)
    sync(a, b)
    assert b.question(game)["choices"] == []
    b.two(game)
    sync(b, a)
    assert sorted(one["totals"] for one in listed(a)) == [[0, 0, 0], [4, 0]]


def test_a_latecomer_who_joins_on_both_phones_makes_one_win(a, b, begun, forms):
    a.save(game := begun(target=12), ANNA_4)
    sync(a, b)
    for phone in (a, b):
        phone.carry(game, *WITH_CARLA)
        phone.save(game, ANNA_4_OF_THREE)
    sync(a, b)
    b.both(game)
    b.sync()
    assert wins(forms) == {"Anna": 1, "Beppe": 0, "Carla": 0}
    assert len(forms.json("evening.json")["games"]) == 2


def test_a_game_that_someone_joined_is_moved_and_removed_whole(a, forms):
    a.save(game := a.start(), ANNA_4)
    a.carry(game, *WITH_CARLA)
    a.move(game, "2026-06-12")
    a.sync()
    assert [forms.json(f"games/{n}.json")["evening"] for n in (1, 2)] == [1, 1]
    assert forms.json("evenings/1.json")["date"] == "2026-06-12"
    a.change(game, {"removed": True})
    a.sync()
    assert [forms.json(f"games/{n}.json")["removed"] for n in (1, 2)] == [True, True]


def test_undoing_a_latecomer_leaves_nothing_behind(a, forms):
    a.save(game := a.start(), ANNA_4)
    a.carry(game, *WITH_CARLA)
    a.sync()
    a.uncarry(game)
    a.sync()
    [evening] = forms.json("export.json")["evenings"]
    assert (len(evening["games"]), len(a.look()["games"]), a.game(game)["open"]) == (1, 1, True)


def test_a_side_follows_the_one_earlier_side_that_it_continues(a, forms):
    game = a.start("Hugo", "Ida", "Lia", start=[3, 7, 10])
    tied = {"cards-winner": "tie", "diamonds-winner": "tie", "sevens-winner": "tie"}
    a.save(game, tied | {"settebello": "2"})
    a.carry(game, ["Hugo", "Ida", "Lia", "Mo"], [2, 1])
    assert a.game(game)["totals"] == [11, 7]
    a.correct(game, 1, tied | {"settebello": "0"})
    assert a.game(game)["totals"] == [10, 7]
    a.sync()
    assert forms.totals("games/2") == [10, 7]


def test_a_correction_to_the_target_and_its_undo_leave_the_start_as_it_was(a, forms):
    a.save(game := a.start("Elio", "Fabio", target=21, start=[16, 0]), ANNA_4)
    a.carry(game, ["Elio", "Fabio", "Gino"], [0, 1, None])
    a.correct(game, 1, ANNA_4 | {"scopas-0": "1"})
    a.sync()
    assert wins(forms) == {"Elio": 1, "Fabio": 0, "Gino": 0}
    a.correct(game, 1, ANNA_4)
    a.sync()
    assert a.game(game)["totals"] == forms.totals("games/2") == [20, 0, 0]


@pytest.mark.parametrize("way", ["form", "phone"])
def test_the_later_part_follows_the_earlier_however_that_changes(a, b, begun, forms, way):
    a.save(game := begun(), ANNA_4)
    sync(a, b)
    a.carry(game, *WITH_CARLA)
    a.save(game, ANNA_4_OF_THREE)
    sync(a, b)
    if way == "form":
        forms.post("games/1/rounds/1", ANNA_4 | {"scopas-0": "1"})
    else:
        b.correct(game, 1, ANNA_4 | {"scopas-0": "1"})
    sync(b, a)
    assert a.game(game)["totals"] == forms.totals("games/2") == [9, 0, 0]


def test_a_latecomer_can_join_a_game_that_is_level_at_the_target(a, forms, other_forms):
    a.save(game := a.start(target=21, start=[19, 19]), TWO_EACH)
    a.carry(game, *WITH_CARLA)
    a.sync()
    assert (a.game(game)["open"], forms.totals("games/2")) == (True, [21, 21, 0])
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


@pytest.fixture
def restored(a, server):
    """A game whose second and third rounds the scorebook has lost."""
    a.save(game := a.start(), hand(1))
    a.sync()
    backup = server.backup()
    a.save(game, *hands(2, 3))
    a.save(a.start("Carla", "Dino"), hand(4))
    a.sync()
    server.restore(backup)
    a.sync()
    return game


def test_after_a_restore_the_phone_keeps_its_games_and_can_put_them_back(a, forms, restored):
    a.reload()
    a.sync()
    assert (a.look()["lost"], a.game(restored)["rounds"]) == (2, entries(1, 2, 3))
    assert stored(forms) == entries(1)
    a.put_back()
    a.sync()
    assert (stored(forms, 1), stored(forms, 2), a.look()["lost"]) == (
        entries(1, 2, 3),
        entries(4),
        0,
    )


def test_putting_back_its_latest_play_lets_an_evening_go_on(a, server, forms):
    a.clock(7)
    game = a.start()
    a.sync()
    backup = server.backup()
    a.clock(3)
    a.save(game, hand(1))
    a.sync()
    server.restore(backup)
    a.clock(0)
    a.sync()
    assert forms.json("evening.json")["over"]
    a.put_back()
    a.sync()
    assert (stored(forms), forms.json("evening.json")["over"]) == (entries(1), False)


def test_games_that_are_left_out_stay_out(a, forms, restored):
    a.leave_out()
    for _ in range(2):
        a.sync()
        assert ([one["rounds"] for one in listed(a)], a.look()["lost"]) == ([entries(1)], 0)
        a.reload()
    a.save(restored, hand(5))
    a.sync()
    assert stored(forms) == entries(1, 5)


def test_a_link_that_no_longer_works_takes_no_game_from_the_phone(a, server, forms):
    old = a.start("Carla", "Dino", date="2026-06-12")
    game = a.start()
    a.sync()
    a.save(game, hand(1))
    link = forms.post("link").headers["Location"].removesuffix("invite")
    a.sync()
    assert (a.look()["server"], list(a.look()["games"])) == ("gone", [old, game])
    server.path = link
    a.reload()
    a.sync()
    assert stored(server.forms(), 2) == entries(1)


def test_a_phones_file_brings_its_whole_book_to_another_scorebook(a, other_forms):
    a.save(a.start(date="2026-06-12"), hand(1))
    a.sync()
    a.save(a.start(), hand(2))
    for _ in range(2):
        other_forms.follow(other_forms.upload(a.file()))
    assert (stored(other_forms, 1), stored(other_forms, 2)) == (entries(1), entries(2))
    assert other_forms.get("games/3.json").status_code == 404


@pytest.mark.parametrize("storage", ["as it was earlier", "empty"])
def test_rounds_that_local_storage_loses_to_a_kill_are_in_the_database(a, begun, forms, storage):
    game, earlier = begun(), a.storage()
    a.save(game, *hands(1, 2))
    a.rewind({} if storage == "empty" else earlier)
    a.reload()
    assert a.game(game)["rounds"] == entries(1, 2)
    a.sync()
    assert stored(forms) == entries(1, 2)


def test_a_round_that_is_saved_during_a_slow_write_reaches_the_database_too(a, begun):
    game, earlier = begun(), a.storage()
    a.database_is("slow")
    for number in (1, 2):
        a.save(game, hand(number))
    a.database_is("good")
    a.rewind(earlier)
    a.reload()
    assert a.game(game)["rounds"] == entries(1, 2)


def test_a_phone_has_the_whole_book_and_only_the_latest_evenings_in_local_storage(a, b):
    for number in range(120):
        a.save(a.start(date=f"2026-{1 + number // 20:02}-{1 + number % 20:02}"), hand(1))
    sync(a, b)
    b.line("requests lost")
    b.reload()
    assert (len(b.look()["games"]), b.look()["lost"]) == (120, 0)
    assert sum(key.startswith("score:game/") for key in b.storage()) == 3


def test_many_waiting_games_take_a_few_requests_and_keep_their_order(a, forms):
    for number in range(40):
        a.save(a.start(), *hands(*range(number, number + 10)))
    a.sync()
    assert (a.look()["unsent"], a.look()["posts"] <= 4) == (0, True)
    assert [stored(forms, number + 1)[0] for number in range(40)] == entries(*range(40))
