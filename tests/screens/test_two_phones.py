"""Awkward moments for two phones: each must end at the right table, with the right winner."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread

THREE = spread({"cards": [20, 10], "diamonds": [6, 2], "sevens": [3, 1], "settebello": 0})


def start(tab, *names, target=8):
    return tab.go("seating").seat(*names).type("typeTarget", str(target)).tap("submit")


def sync(*tabs):
    for tab in tabs * 2:
        tab.sync()


def standing(tab):
    live = [game for game in tab.games if not game["removed"]]
    return sorted(([p["name"] for p in game["players"]], game["totals"]) for game in live)


def keep(tab, place):
    return tab.go("sheets", game=tab.game["id"]).do(
        "call", ["sheetsScreen", "sheets", place, "keep"]
    )


def two(tab):
    return tab.go("sheets", game=tab.game["id"]).tap("two")


def test_resuming_an_old_game_while_connected_asks_nothing(new_tab):
    a = new_tab("A").do("clock", 20)
    old = start(a, "Anna", "Beppe").play(ANNA_4).sync().game["id"]
    a.do("clock", 0)
    b = start(new_tab("B"), "Anna", "Beppe").play(BEPPE_4, BEPPE_4).sync()
    b.go("seating").do("call", ["seatingScreen", "unfinished", "resumable", 0, "do"]).sync()
    assert b.game["id"] == old
    b.play(ANNA_4).sync()
    assert (b.scope["twoSheets"], b.screen["standing"]["headline"]) == (
        [],
        "Anna and Beppe are level",
    )


def test_one_phone_stays_at_a_resumed_game_once_it_is_won(new_tab):
    a = new_tab("A").do("clock", 20)
    start(a, "Anna", "Beppe").play(ANNA_4).sync().do("clock", 0)
    start(a, "Anna", "Beppe").play(BEPPE_4, BEPPE_4).sync()
    a.go("seating").do("call", ["seatingScreen", "unfinished", "resumable", 0, "do"]).sync()
    a.play(ANNA_4).sync()
    assert a.go("play").screen["headline"] == "Anna wins"


def test_a_latecomer_while_connected_asks_nothing(new_tab):
    start(new_tab("A"), "Anna", "Beppe", "Carla", target=11).play(THREE).sync()
    b = start(new_tab("B"), "Anna", "Beppe", target=11).play(BEPPE_4).sync()
    b.go("change").tap("Carla", "submit").sync()
    assert b.scope["twoSheets"] == []


def test_a_new_game_whose_players_are_changed_stays_a_new_game(new_tab):
    start(new_tab("A"), "Anna", "Beppe", "Carla", target=11).play(THREE).sync()
    b = start(new_tab("B"), "Anna", "Beppe", target=11).sync()
    assert b.go("change").tap("Carla", "submit").sync().game["totals"] == [0, 0, 0]


def test_one_phone_that_undoes_a_latecomer_is_not_asked(new_tab):
    a = start(new_tab(), "Anna", "Beppe", target=11).play(ANNA_4)
    a.go("change").add("Carla").tap("submit").play(THREE | {"scopas-0": "1"}).tap("undo")
    a.go("sheet").tap("undoCarrying").go("game")
    assert not a.scope.get("question")


def test_an_undone_round_that_another_phone_put_back_is_not_offered_again(new_tab):
    a = start(new_tab(), "Anna", "Beppe").play(ANNA_4).tap("undo").sync()
    new_tab("B").tap("take").go("sheet").tap("Removed: it was round 1").sync()
    a.sync().tap("take")
    if not a.scope.get("question"):
        a.tap("save")
    assert a.game["totals"] == [4, 0]


@pytest.mark.parametrize("attempt", range(3))  # ids, which are random, say which keeps the game's
def test_after_two_games_the_other_phone_is_at_its_own(new_tab, attempt):
    a = start(new_tab(), "Anna", "Beppe").sync()
    b = new_tab("B").tap("take").go("change").type("player-0", "Carla").type("player-1", "Dario")
    b.tap("submit").play(BEPPE_4).tap("scopas-0")
    a.play(ANNA_4)
    sync(a, b)
    two(a)
    sync(a, b)
    assert (a.names, b.names, b.go("play").names) == (["Anna", "Beppe"], *[["Carla", "Dario"]] * 2)


def test_a_phone_whose_copy_was_not_kept_stays_with_its_players(new_tab):
    a, b, c = (new_tab(name) for name in "ABC")
    start(c, "Carla", "Dario").play(ANNA_4).sync()
    start(a, "Anna", "Beppe", target=4)
    start(b, "Anna", "Beppe", target=4)
    own = a.play(ANNA_4).game["id"]
    b.play(ANNA_4)
    sync(a, b)
    keep(a.go("game", game=own), 0)
    sync(a, b)
    b.go("play")
    a.tap("again")
    sync(a, b)
    assert b.go("play").names == ["Anna", "Beppe"]


def test_the_scorer_goes_on_when_the_other_phone_settles_two_games(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, "Anna", "Beppe", target=11)
    start(b, "Anna", "Beppe", target=11)
    a.play(ANNA_4)
    b.play(ANNA_4).tap("scopas-0")
    sync(a, b)
    keep(a, 0)
    sync(a, b)
    assert b.game["id"] == a.game["id"], b.words


@pytest.mark.parametrize("attempt", range(3))  # ids, which are random, say which keeps the game's
def test_two_games_answered_while_the_other_plays_on(new_tab, attempt):
    a = start(new_tab(), "Anna", "Beppe").sync()
    b = new_tab("B").tap("take").play(BEPPE_4)
    a.play(ANNA_4, ANNA_4)
    sync(a, b)
    two(a)
    b.play(BEPPE_4)
    sync(a, b)
    while b.go("evening").scope["twoSheets"]:
        totals = [one["total"] for one in b.do("call", ["twoSheets", 0, "do"]).screen["sheets"]]
        if any(total.startswith("8") for total in totals):
            b.tap("two")
        else:  # two states of B's game
            b.do("call", ["sheetsScreen", "sheets", totals.index(max(totals)), "keep"])
    sync(a, b)
    assert [totals for _, totals in standing(b)] == [[0, 8], [8, 0]]


@pytest.mark.parametrize("attempt", range(3))  # ids, which are random, say which keeps the game's
def test_two_games_on_one_phone_and_keep_on_the_other(new_tab, forms, attempt):
    a = start(new_tab(), "Anna", "Beppe", target=4).sync()
    b = new_tab("B").tap("take").play(BEPPE_4)
    a.play(ANNA_4)
    sync(a, b)
    two(a)
    keep(b, 0)
    sync(a, b)
    for _ in range(4):
        if banners := b.go("evening").scope["twoSheets"]:
            b.do("call", ["twoSheets", 0, "do"])
            notes = [one["notes"] for one in b.screen["sheets"]]
            wanted = ["Beppe wins the game"], ["This game was removed"]
            keep(b, next(notes.index(one) for one in wanted if one in notes))
            sync(b, a)
    assert (banners, forms.json("evening.json")["games_won"]) == ([], {"Anna": 0, "Beppe": 1})


def test_a_phone_stays_on_its_last_edit_when_another_puts_back_what_it_left_out(new_tab, server):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    backup = server.backup()
    a.play(ANNA_4, ANNA_4).sync()
    b = new_tab("B")
    server.restore(backup)
    a.sync().tap("Leave them out").sync().play(BEPPE_4).sync()
    b.sync().tap("Put back 1 game").sync()
    assert a.sync().game["totals"] == [4, 4]


def test_a_second_tab_is_not_told_of_a_loss_after_all_is_put_back(new_tab, server):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    backup = server.backup()
    a.play(ANNA_4).sync()
    a2 = new_tab("A2")
    server.restore(backup)
    a.sync().tap("Put back 1 game").sync()
    a2.do("reread").sync()
    a.do("reread").play(BEPPE_4).sync()
    assert not a2.do("reread").scope.get("question")


def test_evenings_joined_on_a_phone_only_if_the_computer_joins_them(new_tab, forms):
    a = new_tab()
    for day, deal in (("2026-06-13", ANNA_4), ("2026-06-11", BEPPE_4)):
        a.go("seating").seat("Anna", "Beppe").type("typeTarget", "4").type("dating", day)
        a.tap("submit").play(deal).sync()
    b = new_tab("B")
    first, _ = (game["evening"] for game in a.games)
    a.go("date", evening=first).type("dateScreen", "2026-06-11").tap(
        "save", "Make the two one evening"
    )
    b.go("date", evening=first).type("dateScreen", "2026-06-12").tap("save")
    sync(b, a)
    a.reload()
    assert [game["evening"] for game in a.games] == [game["evening"] for game in b.games]


def test_new_games_of_another_phone_reach_the_first_tab_after_leaving_out(new_tab, server, forms):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    backup = server.backup()
    a.play(ANNA_4).sync()
    a2 = new_tab("A2")
    server.restore(backup)
    a.sync()
    a2.do("reread").sync().tap("Leave them out").sync()
    a.do("reread").sync()
    forms.play("games/1", BEPPE_4)
    assert a.sync().reload().sync().game["totals"] == [4, 4]


def test_the_rounds_of_both_keeps_a_call(new_tab):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    b = new_tab("B").tap("take")
    a.play(ANNA_4).go("end").tap("Anna")
    b.go("sheet").tap("Round 1", "scopas-1", "save").go("game").play(TWO_EACH)
    sync(a, b)
    b.go("sheets", game=b.game["id"]).tap("both", "save")
    assert b.screen_name == "result"


def test_a_deal_before_the_latecomer_counts_once_both_are_woven(new_tab, forms):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    b = new_tab("B").tap("take")
    a.play(BEPPE_4)
    b.go("change").add("Carla").tap("swap", "submit").play(THREE)
    sync(a, b)
    a.go("sheets", game=a.game["id"]).tap("both", "save")
    sync(a, b)
    assert dict(zip(b.names, b.game["totals"], strict=True)) == {"Anna": 8, "Beppe": 4, "Carla": 0}
    assert forms.totals("games/2") == b.game["totals"]


def test_both_seated_and_one_has_a_latecomer_and_the_other_takes_over(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, "Anna", "Beppe", target=8).play(ANNA_4)
    start(b, "Anna", "Beppe", "Carla", target=8)
    a.go("change").add("Carla").tap("submit").play(THREE)
    b.play(THREE, THREE)
    sync(a, b)
    assert b.scope["twoSheets"]


def test_a_phone_whose_empty_game_yielded_stays_with_the_other_when_a_player_is_replaced(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, "Anna", "Beppe").sync()
    start(b, "Anna", "Beppe").sync()
    a.sync().play(ANNA_4)
    sync(a, b)
    a.go("change").type("player-1", "Bruno").tap("submit")
    sync(a, b)
    assert b.go("play").names == ["Anna", "Bruno"]


def test_a_phone_that_removes_its_game_is_not_seated_at_another_table(new_tab):
    c = start(new_tab("C"), "Carla", "Dario").play(ANNA_4).sync()
    a = start(new_tab("A"), "Anna", "Beppe").play(ANNA_4).sync()
    b = new_tab("B").tap("offer")
    b.do("call", ["question", "answers", 1, "do"])
    a.go("change").tap("remove")
    sync(a, b, c)
    assert b.go("play").screen_name == "seating"
    a.tap("Put the game back")
    sync(a, b)
    assert b.go("play").names == ["Anna", "Beppe"]


def test_a_next_game_begun_apart_is_not_swallowed_by_a_stale_open_game(new_tab):
    a = start(new_tab(), "Anna", "Beppe", target=4).play(ANNA_4).sync()
    b = new_tab("B").go("game", game=a.game["id"])
    a.tap("again").play(ANNA_4).tap("again").play(TWO_EACH)
    b.tap("again")
    sync(a, b)
    assert (b.game["id"], b.go("play").game["id"]) == (a.game["id"],) * 2


def test_a_draft_survives_its_round_being_retyped_and_kept(new_tab):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4).sync()
    b = new_tab("B").tap("take").play(BEPPE_4)
    a.play(TWO_EACH).tap("scopas-0")
    sync(a, b)
    keep(a, 1)
    assert a.scope["question"]


def test_one_phone_and_the_forms_are_not_asked_about_a_resumed_game(new_tab, forms):
    a = new_tab("A").do("clock", 20)
    start(a, "Anna", "Beppe").play(ANNA_4).sync().do("clock", 0)
    forms.finished()
    a.sync().go("seating").do("call", ["seatingScreen", "unfinished", "resumable", 0, "do"]).sync()
    assert a.scope["twoSheets"] == []


def test_the_other_phones_copy_is_not_taken_for_the_next_game(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, "Anna", "Beppe")
    start(b, "Anna", "Beppe")
    own = a.play(ANNA_4, ANNA_4).game["id"]
    b.play(ANNA_4)
    sync(a, b)
    assert (a.game["id"], a.screen.get("next")) == (own, None)


def test_no_winner_is_announced_while_two_games_name_different_ones(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, "Anna", "Beppe", target=4)
    start(b, "Anna", "Beppe", target=4)
    a.play(ANNA_4)
    b.play(BEPPE_4)
    sync(a, b)
    assert a.screen["headline"] == b.screen["headline"] == "The winner waits for an answer"


@pytest.mark.parametrize("attempt", range(3))
def test_a_sheet_that_is_split_off_does_not_swallow_the_next_game(new_tab, attempt):
    a = start(new_tab(), "Anna", "Beppe", target=4).sync()
    b = new_tab("B").tap("take").play(TWO_EACH)
    first = a.play(ANNA_4).game["id"]
    rematch = a.tap("again").game["id"]
    sync(a, b)
    two(a.go("game", game=first))
    assert (a.go("play").game["id"], a.go("evening").scope["twoSheets"]) == (rematch, [])


def test_taking_back_the_call_of_an_imported_game_asks_nothing(new_tab, forms, other_forms):
    other_forms.post(f"{other_forms.start(start_0=5)}/end", {"winner": 0})
    forms.follow(forms.post("import", files={"file": other_forms.get("export.json").text}))
    a = new_tab()
    a.go("game", game=a.games[0]["id"]).tap("Take back the call").sync()
    assert (a.scope["twoSheets"], forms.json("games/1.json")["winner"]) == ([], None)
