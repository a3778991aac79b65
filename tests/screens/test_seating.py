"""The seating holds players, not names, and what it shows is what starts."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4

FOUR = ("Anna", "Beppe", "Giuseppe", "Dino")


def sides(tab, forms, number):
    tab.sync()
    return forms.json(f"games/{number}.json")["sides"]


@pytest.mark.parametrize(
    ("change", "fields", "seated"),
    [
        ("rename", {"name": "Peppe"}, "Peppe"),
        ("merge", {"into": "3"}, "Giuseppe"),
        ("hide", {"hidden": "1"}, "Beppe"),
    ],
)
def test_a_seated_player_is_followed_and_keeps_a_button(new_tab, forms, change, fields, seated):
    forms.finished()
    forms.finished("Giuseppe", "Anna")
    a = new_tab().seat("Anna", "Beppe")
    forms.post(f"players/2/{change}", fields)
    assert a.sync().seated == ["Anna", seated]
    assert "Beppe" not in [chip["name"] for chip in a.tap(seated).screen["chips"]]
    assert a.seated == ["Anna"]


def test_a_renamed_player_who_was_seated_is_not_made_again(new_tab, forms):
    forms.finished()
    a = new_tab().seat("Beppe", "Anna")
    forms.post("players/2/rename", {"name": "Peppe"})
    assert sides(a.tap("submit"), forms, 2) == [["Peppe"], ["Anna"]]


@pytest.mark.parametrize(
    ("leaver", "teams", "totals"),
    [
        (1, [["Anna", "Giuseppe"], ["Dino"]], [12, 7]),
        (0, [["Beppe", "Dino"], ["Giuseppe"]], [7, 12]),
    ],
)
def test_players_keep_their_sides_when_one_leaves(new_tab, forms, leaver, teams, totals):
    forms.play(forms.start(*FOUR, sides=2, start_0=8, start_1=7), ANNA_4)
    a = new_tab().go("change").do("call", ["seatingScreen", "boxes", leaver, "leave"])
    assert (sides(a.tap("submit"), forms, 2), forms.totals("games/2")) == (teams, totals)


def test_three_players_after_a_game_in_teams_each_play_alone(new_tab, forms):
    forms.finished(*FOUR, sides=2)
    assert len(sides(new_tab().tap("Dino", "submit"), forms, 2)) == 3


def test_only_choices_made_on_this_form_outlive_a_change_of_preset(new_tab, forms):
    forms.finished(*FOUR[:2], with_napola=1)
    a = new_tab()
    assert a.screen["detail"].startswith("Sevens, then sixes · napola")
    a.tap("Re bello", "Cirulla")
    assert a.screen["rules"] == "Cirulla, to 51"
    assert a.screen["detail"].startswith("Primiera · piccola · grande · re bello · extra points")


def test_scopone_seats_four_in_teams_after_a_game_alone(new_tab, forms):
    forms.post(f"{forms.start(*FOUR)}/end", {"winner": "0"})
    a = new_tab()
    assert a.screen["ways"]["text"] == "Each plays alone"
    assert len(sides(a.tap("Scopone", "submit"), forms, 2)) == 2


def test_the_rules_can_be_changed_until_the_first_round_is_saved(new_tab, forms):
    game = forms.start()
    a = new_tab().tap("scopas-1").key(23).go("change").tap("Classic Scopa", "submit").sync()
    assert (a.values("cards"), a.values("scopas")) == (["23", "17"], ["0", "1"])
    assert forms.json(f"{game}.json")["target"] == 11
    assert forms.post(game, ANNA_4).status_code == 422  # it has no primiera
    forms.play(game, ANNA_4 | {"primiera-winner": "0"})
    assert not a.sync().go("change").screen["choosing"]


def test_regulars_come_first_and_typing_suggests_known_players(new_tab, forms):
    for name in ("Aldo", "Nonna Pia", "Bice"):
        forms.finished("Zita", name)
    a = new_tab()
    assert [chip["name"] for chip in a.screen["chips"]] == ["Zita", "Aldo", "Bice", "Nonna Pia"]
    assert a.add("pi").tap("Nonna Pia?").seated == ["Zita", "Bice", "Nonna Pia"]


def test_the_first_dealer_can_be_drawn(new_tab):
    a = new_tab().seat("Anna", "Beppe")
    drawn = {a.tap("Draw lots").screen["detail"].split(" · ")[-1] for _ in range(40)}
    assert drawn == {"Anna deals", "Beppe deals"}


def test_starting_scores_outlast_a_letter_and_a_newcomer(new_tab):
    a = new_tab().seat("Ana", "Beppe").type("start-0", "12").type("start-1", "7")
    assert a.type("player-0", "Anna").add("Carla").tap("submit").game["totals"] == [12, 7, 0]


def test_a_half_filled_change_outlasts_a_reload(new_tab, forms):
    forms.start()
    a = new_tab().go("change").type("player-1", "Peppe").type("typeTarget", "31").reload()
    assert (a.seated, a.screen["target"]) == (["Anna", "Peppe"], "31")
    assert a.tap("cancel").go("change").seated == ["Anna", "Beppe"]


def test_changing_a_won_games_start_warns_and_can_be_undone(new_tab, forms):
    game = forms.start(start_0=17)
    a = new_tab().play(ANNA_4).tap("change").type("start-0", "7")
    assert a.screen["notes"] == ["The game is open again."]
    a.tap("submit", "undo").sync()
    assert (forms.totals(game), forms.json(f"{game}.json")["winner"]) == ([21, 0], 0)


def test_a_name_that_is_retyped_with_a_capital_is_corrected(new_tab, forms):
    game = forms.start("anna", "Beppe")
    new_tab().go("change").type("player-0", "Anna").tap("submit").sync()
    assert forms.json(f"{game}.json")["sides"] == [["Anna"], ["Beppe"]]


def test_a_change_is_not_saved_unseen_over_another_phones(new_tab, forms):
    game = forms.start()
    a = new_tab().go("change").type("player-1", "Carla")
    forms.retarget(game, 31)
    assert "This game has changed" in a.sync().tap("submit").screen["problem"]
    assert sides(a, forms, 1) == [["Anna"], ["Beppe"]]


def test_a_seat_follows_a_player_whom_two_phones_added(new_tab):
    a, b = [new_tab(name).seat("Anna", name).tap("submit") for name in ("Beppe", "Carla")]
    a.sync()
    chips = b.go("seating").seat("Carla", "Anna").sync().screen["chips"]
    assert (sorted(chip["name"] for chip in chips), b.seated) == (
        ["Anna", "Beppe", "Carla"],
        ["Carla", "Anna"],
    )


def test_another_tables_game_does_not_change_an_untouched_form(new_tab, forms):
    forms.finished()
    a = new_tab()
    forms.start("Carla", "Dino", rules="cirulla")
    assert (a.sync().seated, a.screen["rules"]) == (["Anna", "Beppe"], "Family Scopa, to 4")


def starts(tab):
    return {
        start["label"]: start["text"] for start in tab.screen["starting"]["groups"][-1]["boxes"]
    }


def test_starting_scores_follow_their_players_to_other_seats(new_tab, forms):
    forms.finished("Anna", "Elena")
    a = new_tab().type("typeTarget", "21").type("start-0", "10").type("start-1", "5")
    a.seat("Elena", "Anna")
    assert (starts(a), a.screen["notes"]) == ({"Elena": "5", "Anna": "10"}, [])
    a.add("Carla").type("start-2", "3").tap("swap").reload().tap("submit")
    assert dict(zip(a.names, a.game["totals"], strict=True)) == {"Elena": 5, "Carla": 3, "Anna": 10}


def test_new_partners_get_no_starting_score_and_are_told(new_tab):
    a = new_tab().seat(*FOUR).type("start-0", "10").type("start-1", "5").tap("swap")
    assert starts(a) == {"Anna & Dino": "", "Giuseppe & Beppe": ""}
    assert "no starting score for Anna & Dino and Giuseppe & Beppe." in a.screen["notes"][0]
    assert (starts(a.tap("swap", "swap")), a.screen["notes"]) == (
        {"Anna & Giuseppe": "10", "Beppe & Dino": "5"},
        [],
    )


def test_another_player_in_the_same_seat_does_not_get_its_score(new_tab, forms):
    forms.finished("Carla", "Dino")
    forms.finished("Anna", "Elena")
    a = new_tab().type("start-0", "10").type("start-1", "5").tap("Anna", "Carla")
    assert starts(a) == {"Carla": "", "Elena": "5"}


@pytest.mark.parametrize("answer", ["Tonight", "Tuesday, 3 March 2020"])
def test_play_again_after_a_game_of_an_earlier_day_asks_when(new_tab, forms, answer):
    a = new_tab().seat("Anna", "Beppe").type("start-0", "20").type("dating", "2020-03-03")
    a.tap("submit").play(ANNA_4).tap("again", answer).sync()
    evenings = [forms.json(f"games/{number}.json")["evening"] for number in (1, 2)]
    assert evenings == ([1, 2] if answer == "Tonight" else [1, 1])


def test_a_paper_evening_is_copied_one_final_score_after_another(new_tab, forms):
    a = new_tab().seat("Anna", "Beppe").type("typeTarget", "11").type("dating", "2020-03-03")
    a.type("start-0", "11").type("start-1", "7").tap("submit", "again").type("start-1", "12")
    assert a.go("standings").go("seating").reload().screen["notes"] == [
        "Played on: Tuesday, 3 March 2020",
        "Beppe wins the game",
    ]
    a.tap("submit", "Tuesday, 3 March 2020").go("evening").tap("Play again")
    a.type("start-0", "13").tap("submit").go("evening").go("play").type("start-0", "11")
    a.tap("submit", "Tuesday, 3 March 2020").sync()
    evening = forms.json("evening.json")
    assert (evening["date"], evening["games_won"]) == ("2020-03-03", {"Anna": 3, "Beppe": 1})
    assert a.go("seating").tap("submit").screen_name == "round"


@pytest.mark.parametrize("answer", ["Tonight", "Tuesday, 3 March 2020"])
def test_a_date_that_was_left_on_the_form_is_asked_about(new_tab, forms, dates, answer):
    a = new_tab().seat("Anna", "Beppe").type("dating", "2020-03-03")
    a.go("evening").go("seating").tap("submit", answer).sync()
    assert forms.json("evening.json")["date"] in (
        dates() if answer == "Tonight" else ["2020-03-03"]
    )


@pytest.mark.parametrize("paper", [11, 13])
def test_a_score_from_paper_is_won_once_the_target_is_put_right(new_tab, paper):
    a = new_tab().seat("Carla", "Dino").type("start-0", str(paper)).type("start-1", "8")
    a.tap("submit").go("change").type("typeTarget", "11")
    assert a.screen["notes"] == ["Carla now wins the game."]
    assert a.tap("submit").screen["headline"] == "Carla wins"


def test_a_change_that_is_refused_shows_no_preview(new_tab, forms):
    forms.play(forms.start(), ANNA_4, ANNA_4)
    a = new_tab().go("change").type("typeTarget", "4")
    assert a.screen["notes"] == []
    assert "Choose a target of 8 or more" in a.tap("submit").screen["problem"]
    a.tap("cancel").play(ANNA_4).go("change").tap(11, "submit")
    assert a.screen["hasTargetBox"]


def test_the_box_for_a_target_waits_behind_a_key_and_stays_while_it_is_typed_in(new_tab):
    a = new_tab().seat("Anna", "Beppe")
    assert not a.screen["hasTargetBox"]
    assert a.tap("Other…").type("typeTarget", "11").screen["hasTargetBox"]
    assert not a.tap(16).screen["hasTargetBox"]
    assert new_tab("B").tap("Cirulla").screen["hasTargetBox"]


def parts(tab):
    return [[one["name"] for one in part["players"]] for part in [*tab.game["earlier"], tab.game]]


@pytest.mark.parametrize("rounds_since", [0, 1])
def test_a_name_that_is_respelled_after_someone_has_joined_stays_one_player(
    new_tab, forms, rounds_since
):
    forms.play(forms.start("Anna", "Bepe"), BEPPE_4)
    a = new_tab().go("change").add("Carla").tap("submit").write(*[(1, 1, 1)] * rounds_since)
    a.go("change").type("player-1", "Beppe").tap("submit").sync()
    assert parts(a) == [["Anna", "Beppe"], ["Anna", "Beppe", "Carla"]]
    assert a.game["totals"][1] == 4 + rounds_since
    assert [one["name"] for one in forms.roster()] == ["Anna", "Beppe", "Carla"]
    assert parts(a.tap("undo")) == [["Anna", "Bepe"], ["Anna", "Bepe", "Carla"]]
    a.go("change").type("player-1", "Dino").tap("carry", "submit")
    assert (parts(a)[0], parts(a)[-1]) == (["Anna", "Bepe"], ["Anna", "Dino", "Carla"])


def test_a_name_that_is_respelled_as_someone_joins_keeps_its_points(new_tab, forms):
    forms.play(forms.start("Anna", "Bepe"), BEPPE_4)
    a = new_tab().go("change").type("player-1", "Beppe").add("Carla")
    assert a.screen["notes"][0] == "Beppe takes over from Bepe, on 4."
    assert parts(a.tap("submit")) == [["Anna", "Beppe"], ["Anna", "Beppe", "Carla"]]
    assert a.game["totals"] == [0, 4, 0]
    assert parts(a.tap("undo")) == [["Anna", "Bepe"]]


def test_one_who_has_left_and_takes_anothers_place_is_not_seated_twice(new_tab, forms):
    forms.start("Anna", "Beppe", "Carla")
    a = new_tab().write((1, 2, 3)).go("change").type("player-2", "").tap("submit")
    a.go("change").type("player-1", "Carla").tap("submit").sync()
    assert parts(a) == [["Anna", "Beppe", "Carla"], ["Anna", "Carla"]]


@pytest.mark.parametrize(("taps", "first"), [([], "Beppe"), (["carry"], "Bep")])
def test_a_suggested_name_takes_over_the_points_as_someone_joins(new_tab, forms, taps, first):
    forms.finished("Beppe", "Carla")
    forms.play(forms.start("Anna", "Bep"), BEPPE_4)
    a = new_tab().go("change").type("player-1", "Bepp").tap("Beppe?", "Carla", *taps, "submit")
    assert (parts(a), a.game["totals"]) == (
        [["Anna", first], ["Anna", "Beppe", "Carla"]],
        [0, 4, 0],
    )


def test_undo_stays_when_the_scorebook_already_knew_the_new_name(new_tab, forms):
    forms.play(forms.start("Anna", "Bepe"), BEPPE_4)
    a = new_tab()
    for _ in range(2):
        a.go("change").type("player-1", "Beppe").tap("submit").sync()
        assert a.tap("undo").sync().names == ["Anna", "Bepe"]
