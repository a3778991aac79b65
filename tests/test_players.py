from datetime import date

import pytest

from .clients import soup, text
from .deals import ANNA_4, BEPPE_4


@pytest.fixture
def season(forms, wait):
    forms.play(forms.start(target=4), ANNA_4 | {"scopas-0": "2"})
    forms.finished()
    forms.finished(winner=1)
    wait(hours=24 * 366)
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    forms.play(forms.start(), BEPPE_4)  # unfinished
    wait(hours=7)


def test_empty_standings_say_what_will_appear(forms):
    assert "will appear here" in text(forms.get("standings"))


@pytest.mark.usefixtures("season")
def test_standings_for_all_time_and_one_year(forms):
    page = forms.get("standings")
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
    first_year = date.fromisoformat(forms.json("evenings/1.json")["date"]).year
    page = forms.get(f"standings?year={first_year}")
    assert text(page, ".standings bdi") == "Anna Beppe"


@pytest.mark.usefixtures("season")
def test_a_players_record_follows_a_correction_at_once(forms):
    anna = forms.player("Anna")
    record = text(forms.get(anna))
    for fact in (
        "Games won 3 of 4",
        "now 1",
        "Anna 3 1 Beppe",
        "Carla 1 of 1",
        "Cards 75% of 4 rounds",
    ):
        assert fact in record
    forms.post("games/3/rounds/1", ANNA_4)
    assert "Longest streak 4" in text(forms.get(anna))


def test_renaming_shows_in_old_games_and_refuses_a_name_in_use(forms):
    game = forms.finished()
    anna = forms.player("Anna")
    refused = forms.post(f"{anna}/rename", {"name": "BEPPE"})
    assert refused.status_code == 422
    assert "already a player called Beppe" in text(refused)
    forms.post(f"{anna}/rename", {"name": " Annina "})
    assert forms.json(f"{game}.json")["sides"] == [["Annina"], ["Beppe"]]


def test_merging_can_be_undone_and_is_refused_for_two_who_met(forms):
    forms.finished()
    forms.finished("Annie", "Beppe")
    anna, annie, beppe = (forms.player(name) for name in ("Anna", "Annie", "Beppe"))
    into = {"into": anna.rsplit("/")[-1]}
    assert "both sat in this game" in text(forms.post(f"{beppe}/merge", into), ".problems")
    page = forms.follow(forms.post(f"{annie}/merge", into))
    assert forms.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 0}
    forms.press(page, "Separate again")
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Annie": 1, "Beppe": 0}


def test_each_of_a_chain_of_merges_can_be_undone(forms):
    for name in "ABC":
        forms.finished(name, "Zio")
    a, b, c = (forms.player(name) for name in "ABC")
    for one, other in ((a, b), (b, c)):
        forms.post(f"{one}/merge", {"into": other.rsplit("/")[-1]})
    for name in "AB":
        forms.post(f"{c}/unmerge", {"was": name})
    assert forms.json("evening.json")["games_won"] == {"A": 1, "B": 1, "C": 1, "Zio": 0}


def test_a_hidden_player_leaves_only_the_picker(forms):
    forms.finished()
    edit = forms.player("Anna") + "/edit"
    forms.press(forms.get(edit), "Hide")
    assert text(forms.get("games/new"), "#known option") == "Beppe"
    assert "Anna" in text(forms.get("standings"), ".standings")
    forms.press(forms.get(edit), "Show again")
    assert text(forms.get("games/new"), "#known option") == "Anna Beppe"


def test_head_to_head_leaves_out_games_that_a_third_player_won(forms):
    game = forms.start("Anna", "Beppe", "Carla")
    forms.post(f"{game}/end", {"winner": 2})
    assert text(forms.get(forms.player("Anna")), ".rivalry") == "Anna 0 1 Carla"


def test_ties_name_everyone_and_halves_round_up(forms):
    for winner in (0, 0, 0, 0, 0, 1, 1, 1):
        forms.finished(winner=winner)
        forms.finished("Carla", "Dino", winner=winner)
    page = forms.get("standings")
    assert text(page, ".rank > i") == "1 1 3 3"
    assert "5 of 8 games 63%" in text(page, ".wins")
    assert text(page, ".rivalry") == "Anna 5 3 Beppe Carla 5 3 Dino"
    streaks = soup(page).select(".highlights a")[-2:]
    assert [(a.text.split(",")[0], a["href"].split("/")[-2]) for a in streaks] == [
        ("Anna", "9"),
        ("Carla", "10"),
    ]
    assert soup(page).select_one(".form")["aria-label"] == "Won 2 of the last 5 games"
