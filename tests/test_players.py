from datetime import date

import pytest

from .deals import ANNA_4, BEPPE_4
from .tables import soup, text


@pytest.fixture
def season(table, wait):
    table.play(table.start(target=4), ANNA_4 | {"scopas-0": "2"})
    table.finished()
    table.finished(winner=1)
    wait(hours=24 * 366)
    table.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    table.play(table.start(), BEPPE_4)  # unfinished
    wait(hours=7)


def test_empty_standings_say_what_will_appear(table):
    assert "will appear here" in text(table.get("standings"))


@pytest.mark.usefixtures("season")
def test_standings_for_all_time_and_one_year(table):
    page = table.get("standings")
    assert text(page, ".standings") == (
        "1 Anna 2 evenings 3 of 4 games 75% 2 Carla 1 evening 1 of 1 game 100%"
        " 3 Beppe 0 evenings 1 of 4 games 25% 4 Dino 0 evenings 0 of 1 game 0%"
    )
    assert text(page, ".rivalry") == "Anna 3 1 Beppe"
    for best in (
        "Best round: 6 points Anna, ",
        "Longest streak: 2 games Anna, ",
        "Best partners: 1 of 1 Anna and Carla Most scopas a round: 0.50 Anna",
    ):
        assert best in text(page, ".highlights")
    first_year = date.fromisoformat(table.json("evenings/1.json")["date"]).year
    page = table.get(f"standings?year={first_year}")
    assert text(page, ".standings bdi") == "Anna Beppe"


@pytest.mark.usefixtures("season")
def test_a_players_record_follows_a_correction_at_once(table):
    anna = table.player("Anna")
    record = text(table.get(anna))
    for fact in (
        "Games won 3 of 4",
        "now 1",
        "Anna 3 1 Beppe",
        "Carla 1 of 1",
        "Cards 75% of 4 rounds",
    ):
        assert fact in record
    table.post("games/3/rounds/1", ANNA_4)
    assert "Longest streak 4" in text(table.get(anna))


def test_renaming_shows_in_old_games_and_refuses_a_name_in_use(table):
    game = table.finished()
    anna = table.player("Anna")
    refused = table.post(f"{anna}/rename", {"name": "BEPPE"})
    assert refused.status_code == 422
    assert "already a player called Beppe" in text(refused)
    table.post(f"{anna}/rename", {"name": " Annina "})
    assert table.json(f"{game}.json")["sides"] == [["Annina"], ["Beppe"]]


def test_merging_can_be_undone_and_is_refused_for_two_who_met(table):
    table.finished()
    table.finished("Annie", "Beppe")
    anna, annie, beppe = (table.player(name) for name in ("Anna", "Annie", "Beppe"))
    into = {"into": anna.rsplit("/")[-1]}
    assert "both sat in this game" in text(table.post(f"{beppe}/merge", into), ".problems")
    page = table.follow(table.post(f"{annie}/merge", into))
    assert table.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 0}
    table.press(page, "Separate again")
    assert table.json("evening.json")["games_won"] == {"Anna": 1, "Annie": 1, "Beppe": 0}


def test_each_of_a_chain_of_merges_can_be_undone(table):
    for name in "ABC":
        table.finished(name, "Zio")
    a, b, c = (table.player(name) for name in "ABC")
    for one, other in ((a, b), (b, c)):
        table.post(f"{one}/merge", {"into": other.rsplit("/")[-1]})
    for name in "AB":
        table.post(f"{c}/unmerge", {"was": name})
    assert table.json("evening.json")["games_won"] == {"A": 1, "B": 1, "C": 1, "Zio": 0}


def test_a_hidden_player_leaves_only_the_picker(table):
    table.finished()
    edit = table.player("Anna") + "/edit"
    table.press(table.get(edit), "Hide")
    assert text(table.get("games/new"), "#known option") == "Beppe"
    assert "Anna" in text(table.get("standings"), ".standings")
    table.press(table.get(edit), "Show again")
    assert text(table.get("games/new"), "#known option") == "Anna Beppe"


def test_head_to_head_leaves_out_games_that_a_third_player_won(table):
    game = table.start("Anna", "Beppe", "Carla")
    table.post(f"{game}/end", {"winner": 2})
    assert text(table.get(table.player("Anna")), ".rivalry") == "Anna 0 1 Carla"


def test_ties_name_everyone_and_halves_round_up(table):
    for winner in (0, 0, 0, 0, 0, 1, 1, 1):
        table.finished(winner=winner)
        table.finished("Carla", "Dino", winner=winner)
    page = table.get("standings")
    assert text(page, ".rank > i") == "1 1 3 3"
    assert "5 of 8 games 63%" in text(page, ".wins")
    assert text(page, ".rivalry") == "Anna 5 3 Beppe Carla 5 3 Dino"
    streaks = soup(page).select(".highlights a")[-2:]
    assert [(a.text.split(",")[0], a["href"].split("/")[-2]) for a in streaks] == [
        ("Anna", "9"),
        ("Carla", "10"),
    ]
    assert soup(page).select_one(".form")["aria-label"] == "Won 2 of the last 5 games"
