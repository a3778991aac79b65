"""The standings, players and evenings, as the phone counts them."""

import json
import shutil

import pytest

from scorekeeper import simulation
from scorekeeper.storage import importing

from ..support import DATA
from ..support.clients import InProcess, text
from ..support.deals import ANNA_4, BEPPE_4, spread

FOUR = ("Anna", "Beppe", "Carla", "Dino")


def ranks(tab):
    found = tab.go("standings").screen["standings"]["ranking"]["ranks"]
    return [(one["rank"], one["name"], one["figure"], *one["details"]) for one in found]


def bests(tab):
    found = tab.go("standings").screen["standings"]["ranking"]["bests"]
    return {one["heading"]: one["detail"].split(", ")[0] for one in found}


def rivalries(scope):
    return [f"{one['ours']} {one['theirs']}".replace("\xa0", " ") for one in scope["rivalries"]]


def evenings_won_by(forms, *evenings):
    for number, winners in enumerate(evenings, 1):
        for winner in winners:
            forms.finished(winner=winner)
        forms.post(f"evenings/{number}/date", {"date": f"2025-08-{number:02}"})


def test_the_demos_figures_are_those_that_python_counted(app, book, new_tab):
    """tests/data/demo-records.json is from a second, independent count of the same games."""
    expected = json.loads((DATA / "demo-records.json").read_text())
    importing.add(book, simulation.demo())
    with InProcess(app) as computer:
        a = new_tab(computer=computer)
    assert [name for _, name, *_ in ranks(a)] == list(expected["players"])
    for name, own in expected["players"].items():
        shown = a.go("standings").tap(name).screen["record"]["figures"]
        (won, played), (games_won, games) = own["evenings"], own["games"]
        assert [fact["value"] for fact in shown["facts"]] == [
            f"{won} of {played}",
            str(own["shared"]),
            f"{games_won} of {games}",
            f"{int(100 * games_won / games + 0.5)}%",
            *map(str, own["streaks"]),
            f"{own['scopas'] / own['rounds'] + 1e-9:.2f}",
        ]
        assert {*rivalries(shown)} == {
            f"{name} {w} {n - w} {other}" for other, (w, n) in own["rivals"].items()
        }
        assert {one["name"]: one["record"] for one in shown["partners"]["pairs"]} == {
            other: f"{w} of {n} games won" for other, (w, n) in own["partners"].items()
        }
        assert {one["name"].lower(): one["share"] for one in shown["points"]} == {
            point: taken / rounds for point, (taken, rounds) in own["points"].items()
        }
    for (heading, who), (amount, teams) in zip(
        bests(a).items(), expected["bests"].values(), strict=False
    ):
        assert f" {amount}" in heading
        assert sorted(sorted(team.split(" & ")) for team in who.split(" · ")) == teams


def test_empty_records_say_what_will_appear(new_tab, forms):
    forms.start()
    a = new_tab()
    assert "will appear here" in a.go("standings").screen["nothing"]
    assert a.tap("Anna").screen["record"]["edit"] == f"{forms.player('Anna')}/edit"
    assert "will be listed here" in a.go("evenings").screen["nothing"]


def test_a_first_evening_leads_with_games_and_has_no_main_rivalry_yet(new_tab, forms):
    forms.finished()
    assert ranks(a := new_tab()) == [
        (1, "Anna", "1 game won", "100% of 1 played"),
        (2, "Beppe", "0 games won", "0% of 1 played"),
    ]
    assert not a.screen["standings"]["ranking"]["rivalry"]
    for winner in (0, 1):
        forms.finished(winner=winner)
    assert rivalries(a.sync().screen["standings"]["ranking"]["rivalry"]) == ["Anna 2 1 Beppe"]


def test_the_order_is_said_and_can_be_switched_and_the_bar_shows_it(new_tab, forms):
    evenings_won_by(forms, [1], [1], [0] * 6)
    a = new_tab()
    assert [row[:3] for row in ranks(a)] == [
        (1, "Beppe", "2 evenings won"),
        (2, "Anna", "1 evening won"),
    ]
    assert [one["share"] for one in a.screen["standings"]["ranking"]["ranks"]] == [1, 0.5]
    ranking = a.tap("Share of games won").screen["standings"]["ranking"]
    assert [(one["name"], one["figure"], one["share"]) for one in ranking["ranks"]] == [
        ("Anna", "75% won", 0.75),
        ("Beppe", "25% won", 0.25),
    ]
    assert ranking["explanation"] == "In order of the share of games won."


@pytest.mark.parametrize(
    ("order", "first_three"),
    [
        ("Evenings won", ["Elena", "Anna", "Carla"]),  # one each, so by games won
        ("Games won", ["Elena", "Anna", "Carla"]),  # Carla's one is a larger share than Beppe's
        ("Share of games won", ["Elena", "Carla", "Anna"]),  # Elena has won more than Carla
    ],
)
def test_each_order_breaks_a_tie_by_a_second_figure(new_tab, forms, order, first_three):
    games = {("Anna", "Beppe"): [0, 0, 1], ("Carla", "Dino"): [0], ("Elena", "Dino"): [0, 0, 0]}
    for names, winners in games.items():
        for winner in winners:
            forms.finished(*names, winner=winner)
        if order == "Evenings won":  # until one is over, games are offered in its place
            forms.end_evening()
    found = new_tab().go("standings").tap(order).screen["standings"]["ranking"]["ranks"]
    expected = enumerate([*first_three, "Beppe", "Dino"], 1)
    assert [(one["rank"], one["name"]) for one in found] == [*expected]


def test_a_period_limits_every_screen_and_what_is_shared(new_tab, forms):
    evenings_won_by(forms, [0], [1], [0, 1], [0])
    a = (
        new_tab()
        .go("standings")
        .tap("Other dates…")
        .type("typeFrom", "2025-08-02")
        .type("typeTo", "2025-08-03")
    )
    assert a.tap("shareThem", "As text").shared[0].splitlines() == [
        "Scopa · 2 August 2025 – 3 August 2025",
        "In order of evenings won or tied, then of games won.",
        "",
        "1. Beppe: 2 evenings won, 1 of them tied, 2 of 3 games won",
        "2. Anna: 1 evening won, 1 of them tied, 1 of 3 games won",
    ]
    assert json.loads(a.tap("shareThem", "As a picture").shared[1])["names"] == "Beppe"
    assert len(a.go("evenings").screen["list"]["evenings"]) == 2
    assert len(a.tap("2025").screen["list"]["evenings"]) == 4
    assert (
        "in this period"
        in a.go("standings").tap("Other dates…").type("typeTo", "2025-07-31").screen["nothing"]
    )


def test_level_players_share_a_rank_and_ties_name_everyone(new_tab, forms):
    for winner in (0, 0, 0, 0, 0, 1, 1, 1):
        forms.finished(winner=winner)
        forms.finished("Carla", "Dino", winner=winner)
    a = new_tab()
    assert [(row[0], row[3]) for row in ranks(a)] == [(1, "63% of 8 played")] * 2 + [
        (3, "38% of 8 played")
    ] * 2
    assert bests(a)["Most wins in a row: 5 games"] == "Carla · Anna"


def test_regular_pairs_have_a_table_and_a_tally_against_other_pairs(new_tab, forms):
    for _ in range(3):
        forms.play(forms.start(*FOUR, sides=2, target=4), ANNA_4 | {"scopas-0": "2"})
    forms.finished("Anna", "Carla", "Beppe", "Dino", sides=2)
    a = new_tab()
    assert bests(a)["Best average: 1.50 scopas a round"] == "Anna · Carla"
    pairs = a.screen["standings"]["ranking"]["pairs"]["ranks"]
    assert [(one["name"], one["figure"]) for one in pairs] == [
        ("Anna & Carla", "3 games won"),
        ("Beppe & Dino", "0 games won"),
    ]
    assert rivalries(a.tap("Anna & Carla").screen["record"]["figures"]) == [
        "Anna & Carla 3 0 Beppe & Dino"
    ]


def test_changing_partners_credits_no_scopa_to_one_alone_and_gives_no_score_to_one(new_tab, forms):
    for names in (FOUR, ("Anna", "Carla", "Beppe", "Dino")):
        forms.play(forms.start(*names, sides=2, target=4), ANNA_4 | {"scopas-0": "1"})
    evening = new_tab().go("evening").screen
    assert (evening["headline"], evening["score"]) == ("Anna leads the evening", "2 of 2 games won")
    scopas = evening["highlights"]["feats"][0]
    assert (scopas["label"], scopas["figure"], scopas["names"]) == (
        "Most scopas, for one side",
        "1 scopa",
        "Anna & Carla · Anna & Beppe",
    )


def test_a_rivalry_has_its_tally_above_its_games_and_leaves_out_a_third_players_wins(
    new_tab, forms
):
    for _ in range(21):
        forms.finished()
    forms.post(f"{forms.start('Anna', 'Beppe', 'Carla')}/end", {"winner": 2})
    a = new_tab().go("standings")
    listed = a.do(
        "call", ["recordsScreen", "standings", "ranking", "rivalry", "rivalries", 0, "do"]
    ).screen["list"]
    assert (rivalries(listed), len(listed["games"])) == (["Anna 21 0 Beppe"], 20)
    assert len(a.tap("more").screen["list"]["games"]) == 21


def test_records_follow_unsent_play_and_count_a_joined_game_whole(new_tab):
    a = (
        new_tab()
        .do("line", "requests lost")
        .seat("Anna", "Beppe")
        .type("typeTarget", "13")
        .tap("submit")
    )
    a.play(BEPPE_4 | {"scopas-1": "2"}, ANNA_4 | {"scopas-0": "2"}).go("change").add("Carla").tap(
        "submit"
    )
    a.play(spread({"cards": [20, 10], "diamonds": [10], "sevens": [4]}) | {"scopas-0": "3"})
    assert (bests(a)["Comeback: from 6 points behind"], bests(a)["Most scopas in a game: 5"]) == (
        "Anna",
        "Anna",
    )


def test_a_removed_game_counts_nowhere_until_it_is_put_back(new_tab, forms):
    forms.remove(forms.finished())
    a = new_tab()
    assert (
        a.go("standings").screen["standings"]["ranking"],
        a.go("evenings").screen["list"]["evenings"],
    ) == (False, [])
    a.tap("removed").do("call", ["recordsScreen", "list", "games", 0, "do"]).tap(
        "Put the game back"
    )
    assert ranks(a)[0][1] == "Anna"


@pytest.mark.parametrize(("typed", "meant"), [("Car", "Carla"), ("Annie", "Anna")])
def test_a_hidden_players_name_or_a_merged_ones_suggests_that_player(new_tab, forms, typed, meant):
    for name in ("Anna", "Annie", "Carla"):
        forms.finished(name, "Beppe")
    forms.post(f"{forms.player('Carla')}/hide", {"hidden": 1})
    forms.post(f"{forms.player('Annie')}/merge", {"into": forms.player("Anna").split("/")[1]})
    assert new_tab().seat("Beppe").add(typed).tap(f"{meant}?").seated == ["Beppe", meant]


def test_a_scorebook_whose_folder_is_gone_is_recovered_from_a_phone(new_tab, serve, tmp_path):
    old = serve(tmp_path / "data")
    forms = old.forms()
    evenings_won_by(forms, [0], [1, 1])
    for name in ("Annie", "Carla", "Dino"):
        forms.finished(name, "Beppe")
        forms.end_evening()
    forms.post(f"{forms.player('Annie')}/merge", {"into": forms.player("Anna").split("/")[1]})
    forms.post(f"{forms.player('Carla')}/hide", {"hidden": 1})
    forms.post(f"{forms.player('Dino')}/rename", {"name": "Nonno"})
    a = new_tab("A", computer=old)
    old.kill()
    shutil.rmtree(tmp_path / "data")
    a.seat("Anna", "Ugo").tap("submit", "A new evening").play(ANNA_4).sync()

    def all_of_it(tab):
        chips = [chip["name"] for chip in tab.go("seating").screen["chips"]]
        evenings = tab.go("evenings").screen["list"]["evenings"]
        return ranks(tab), sorted(chips), evenings, [game["totals"] for game in tab.games]

    before, [backup] = all_of_it(a), a.go("menu").tap("backup").shared
    new = serve(tmp_path / "data")
    forms = new.forms()
    for _ in range(2):
        forms.follow(forms.post("import", files={"file": backup}))
    assert all_of_it(new_tab("B", computer=new)) == before
    assert (
        all_of_it(new_tab("A", computer=new)) == before
    )  # with its unsent game still in localStorage
    assert sum(len(one["games"]) for one in forms.json("export.json")["evenings"]) == 7
    forms.press(forms.get(f"{forms.player('Anna')}/edit"), "Separate again")
    assert "Annie" in [one["name"] for one in forms.roster()]


def test_an_evenings_score_is_true_of_each_winner(new_tab, forms):
    for _ in range(2):
        forms.finished(*FOUR, sides=2)
    forms.finished("Elena", "Carla")
    screen = new_tab().go("evening").screen
    assert (screen["headline"], screen["score"]) == (
        "Anna and Carla lead the evening",
        "2 games won each",
    )
    assert "2 games won each" in text(forms.get("evening"), ".hero")
    assert [one["record"] for one in screen["ranking"]["ranks"][:2]] == [
        "2 of 2 games won",
        "2 of 3 games won",
    ]


def test_the_best_average_is_a_players_over_all_their_games(new_tab, forms):
    for partner in ("Carla", "Elena", "Franco"):
        game = forms.start("Anna", "Beppe", partner, "Dino", sides=2, target=4)
        forms.play(game, ANNA_4 | {"scopas-0": "2"})
    assert bests(new_tab())["Best average: 2.00 scopas a round"] == "Anna"


def test_a_late_partner_has_no_share_in_the_scopas_from_before(new_tab, forms):
    forms.play(forms.start(target=11), ANNA_4 | {"scopas-0": "3"})
    a = new_tab().go("change").add("Carla").add("Dino").tap("submit")
    assert bests(a.play(ANNA_4 | {"scopas-0": "2"}))["Most scopas in a game: 5"] == "Anna"


def test_games_from_paper_leave_no_card_empty(new_tab):
    a = new_tab().seat("Anna", "Beppe").type("start-0", "21").tap("submit")
    assert not a.screen.get("lastRound")
    assert not a.go("standings").screen["standings"]["ranking"]["hasBests"]
    assert not a.tap("Anna").screen["record"]["figures"]["taking"]


def test_a_player_who_left_keeps_their_best_and_has_no_empty_record(new_tab, forms):
    forms.start("Anna", "Beppe", "Carla", target=9)
    a = new_tab().tap(*["scopas-2"] * 3).write((1, 1, 3)).go("change").type("player-2", "")
    assert bests(a.tap("submit").write((8, 0)))["Most scopas in a game: 3"] == "Carla"
    assert (a.sync().tap("Carla").screen["record"]["figures"], a.screen["nothing"]) == (
        False,
        "No game was finished in this period.",
    )
