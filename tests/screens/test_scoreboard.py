"""The round screen while the cards are in play, and the ways to score afterwards."""

import pytest

from ..support.deals import ANNA_4


def test_the_first_answer_brings_up_the_grid_and_a_scopa_does_not(new_tab, forms):
    forms.start()
    a = new_tab().tap("scopas-1")
    assert (a.screen["isAtRest"], [side["total"] for side in a.screen["totals"]]) == (True, [0, 0])
    assert [row["name"] for row in a.key(23).screen["rows"] if a.screen["hasGrid"]] == [
        "cards",
        "diamonds",
        "sevens",
        "settebello",
    ]
    assert "sixes" in [row["name"] for row in a.key(6, 2).screen["rows"]]


def test_just_the_points_is_three_taps_and_is_remembered(new_tab, forms):
    game = forms.start()
    a = new_tab().tap("Just the points").key(4, 2).tap("save").reload().key(0, 5).tap("save").sync()
    assert forms.points(game) == [[4, 2], [0, 5]]
    assert a.tap("Count").asked == "cards-0"


def test_scopas_that_were_tapped_are_never_dropped_unseen(new_tab, forms):
    game = forms.start()
    a = new_tab().tap("scopas-1", "scopas-1", "Just the points").key(4)
    assert (
        a.screen["pad"]["prompt"] == "How many points for Beppe in this round, scopas included (2)?"
    )
    assert "must include the scopas" in a.key(1).tap("save").screen["problem"]
    assert a.tap("Count").values("scopas") == ["0", "2"]
    a.play(ANNA_4).sync()
    assert forms.points(game) == [[4, 2]]


def test_just_the_points_keeps_its_scopas_for_the_totals_and_for_no_rate(new_tab, forms):
    game = forms.start(target=7)
    a = new_tab().play(ANNA_4).tap("scopas-1", "Just the points")
    assert a.screen["pad"]["prompt"] == "How many points for Anna in this round?"
    a.key(3, 2).tap("save").sync()
    assert forms.json(f"{game}.json")["rounds"][1]["entry"] == {"points": [3, 2], "scopas": [0, 1]}
    assert "Most scopas: Beppe, 1 scopa" in a.go("evening").words
    assert (
        a.go("standings").tap("Beppe").screen["record"]["figures"]["facts"][-1]["value"] == "0.00"
    )


def test_the_scopas_of_just_the_points_can_be_corrected_and_stay_when_it_is_counted(new_tab, forms):
    forms.play(game := forms.start(), {"points-0": "3", "points-1": "2", "scopas-1": "1"})
    a = new_tab().tap("previous", "scopas-0", "save").sync()
    assert forms.json(f"{game}.json")["rounds"][0]["entry"] == {"points": [3, 2], "scopas": [1, 1]}
    assert a.tap("Round 1", "Count").values("scopas") == ["1", "1"]
    a.play(ANNA_4).sync()
    assert forms.points(game) == [[5, 1]]


@pytest.mark.parametrize(
    ("taps", "keys", "counts"),
    [([], [3], "Anna 3"), (["scopas-1"], [], "Beppe 1"), (["scopas-1"], [3], "Anna 3 and Beppe 1")],
)
def test_ending_the_game_warns_of_points_that_are_half_entered(new_tab, forms, taps, keys, counts):
    forms.start()
    a = new_tab().tap(*taps, "Just the points").key(*keys).go("end").tap("Anna")
    assert a.scope["question"]["text"].endswith(f"not in the totals yet: {counts}.")


def test_a_round_is_corrected_from_points_to_counts_and_back(new_tab, forms):
    forms.play(game := forms.start(), {"points-0": "1", "points-1": "3"})
    a = new_tab().tap("previous")
    assert a.values("points") == ["1", "3"]
    a.tap("Count").play(ANNA_4).sync()
    assert forms.points(game) == [[4, 0]]
    a.tap("Round 1", "Just the points").key(2, 2).tap("save").sync()
    assert forms.points(game) == [[2, 2]]


def test_just_the_points_counts_towards_no_figure_that_it_says_nothing_about(new_tab, forms):
    forms.play(forms.start(target=9), ANNA_4 | {"scopas-0": "1"}, {"points-0": "7"})
    a = new_tab().go("standings")
    assert "Best round: 7 points" in a.words
    figures = a.tap("Anna").screen["record"]["figures"]
    assert {(one["percent"], one["rounds"]) for one in figures["points"]} == {
        ("100%", "1 of 1 round")
    }
    assert figures["facts"][-1]["value"] == "1.00"


def test_a_napola_is_offered_beside_save_only_while_it_is_possible(new_tab, forms):
    game = forms.start(with_napola=1)
    a = new_tab().enter(ANNA_4)
    assert not a.tap("Napola?").key("nobody").screen.get("extra")
    a.tap("save").enter(ANNA_4).tap("Napola?").key(0, 3).tap("save").sync()
    assert forms.points(game) == [[4, 0], [7, 0]]


def test_a_table_that_picks_winners_but_counts_the_primiera_keeps_doing_so(new_tab, forms):
    forms.start(rules="classic", target=21)
    a = new_tab().tap("Pick who has most").key(0, 0).tap("Count")
    while a.asked:
        a.key(a.screen["pad"]["keys"][0]["value"])
    assert a.tap("save").key(0, 0).asked.startswith("primiera-diamonds")


def test_each_sides_scopas_have_a_reason_of_their_own(new_tab, forms):
    forms.start()
    reasons = (
        new_tab().enter(ANNA_4 | {"scopas-0": "1", "scopas-1": "2"}).screen["preview"]["reasons"]
    )
    assert reasons[-2:] == [
        {"sign": "+1", "text": "Scopas: Anna\xa01"},
        {"sign": "+2", "text": "Scopas: Beppe\xa02"},
    ]


def test_with_several_tables_a_win_stays_on_the_scoreboard_for_a_while(new_tab, forms):
    other = forms.start("Carla", "Dino")
    forms.again(forms.finished())
    forms.play(other, ANNA_4)
    a = new_tab().go("board")
    assert "Anna wins the game" in a.words
    assert "Anna wins the game" not in a.do("clock", -0.1).words


def test_leaving_change_this_game_abandons_the_edit(new_tab, forms):
    forms.start()
    a = new_tab().go("change").type("player-0", "Carla").go("game").go("change")
    assert a.seated == ["Anna", "Beppe"]


def test_italian_court_cards_have_their_names(new_tab, forms):
    forms.start(with_re_bello=1)
    assert "re of coins" in new_tab().go("menu").tap("Italian suits").go("game").key(23).words


def test_a_side_near_the_target_is_told_how_many_are_to_go_until_the_leaders_are_level(
    new_tab, forms
):
    forms.start("Anna", "Beppe", "Carla", start_0=15, start_1=16, start_2=20)
    a = new_tab()
    assert [side["note"] for side in a.screen["totals"]] == ["", "5 to go", "1 to go"]
    assert [side["note"] for side in a.write((1, 6, 2)).screen["totals"]] == ["", "", ""]


def test_the_round_before_is_named_by_its_number(new_tab, forms):
    forms.play(forms.start(), ANNA_4, ANNA_4)
    a, b = new_tab().tap("scopas-0").sync(), new_tab("B")
    assert (
        a.tap("Correct round 2").scope["title"] == b.tap("See round 2").scope["title"] == "Round 2"
    )


def test_partners_are_given_games_won_only_if_each_has_won_that_many(new_tab, forms):
    forms.finished("Anna", "Beppe")
    forms.start("Anna", "Beppe", "Carla", "Dino", sides=2)
    assert [side["wins"] for side in new_tab().screen["totals"]] == [False, False]


def test_the_primieras_sum_shows_its_point(new_tab, forms):
    forms.start(rules="classic")
    a = new_tab().key(23, 9, 6, 7, 6, 7, 6, 7, 6)
    [sums] = [row["sums"] for row in a.screen["rows"] if row["sums"]]
    assert [one["gain"] for one in sums] == ["+1", ""]


def test_in_italian_a_napola_names_the_card_that_it_runs_to(new_tab, forms):
    game = forms.start(with_napola=1)
    forms.play(
        game, ANNA_4 | {"diamonds-0": "8", "diamonds-1": "2", "napola": "0", "napola-length": "8"}
    )
    assert "Napola per Anna, da asso a fante" in new_tab(language="it").tap("previous").words


def test_a_table_has_one_card_which_keeps_its_place(new_tab, forms):
    first = forms.finished()
    forms.start("Carla", "Dino")
    rematch, a = forms.again(first), new_tab().go("board")

    def cards():
        return [(one["line"], one["totals"][0]["full"]) for one in a.sync().screen["games"]]

    assert cards() == [("Anna wins the game", "Anna"), ("Round 1", "Carla")]
    forms.play(rematch, {"points-0": "1", "points-1": "2"})
    assert cards() == [("Round 2", "Anna"), ("Round 1", "Carla")]


def test_a_table_that_splits_has_two_cards_and_the_one_it_was_opened_from_is_marked(new_tab, forms):
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    for names in (("Elena", "Franco"), ("Anna", "Beppe"), ("Carla", "Dino")):
        forms.start(*names)
    a = new_tab()
    cards = a.go("menu", game=a.games[-1]["id"]).tap("board").screen["games"]
    own = [one["totals"][0]["full"] for one in cards if one["isOwn"]]
    assert ([one["line"] for one in cards], own) == (
        ["Round 1"] * 3,
        [a.games[-1]["players"][0]["name"]],
    )
