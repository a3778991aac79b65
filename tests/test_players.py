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
        "Best partners: 1 game won Anna & Carla Most scopas a round: 0.50 Anna",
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
    assert "Longest streak: 5 games Anna and Carla" in text(page, ".highlights a")


def test_the_standings_keep_to_a_range_of_dates_and_tell_shared_evenings_apart(forms):
    for number, winners in enumerate([[0], [1], [0, 1], [0]], 1):
        for winner in winners:
            forms.finished(winner=winner)
        forms.post(f"evenings/{number}/date", {"date": f"2025-08-0{number}"})
    page = forms.get("standings?from=2025-08-02&to=2025-08-03")
    assert text(page, ".standings") == (
        "1 Beppe 1 evening and 1 shared 2 of 3 games 67%"
        " 2 Anna 0 evenings and 1 shared 1 of 3 games 33%"
    )
    assert text(page, "summary") == "2 August 2025 – 3 August 2025"
    assert "Games won 2 of 3" in text(forms.get(soup(page).select_one("a.rank")["href"]))
    assert text(forms.get("standings?from=soon"), "summary") == "All time"
    assert "No game was finished in this period" in text(forms.get("standings?to=2025-07-31"))


def test_a_player_has_a_list_of_games_and_a_rivalry_opens_those_behind_it(forms):
    for _ in range(21):
        forms.finished()
    forms.finished("Anna", "Carla", "Beppe", "Dino", sides=2)  # as partners
    assert len(soup(forms.get(forms.player("Anna"))).select(".scoreline")) == 5
    first = soup(forms.get(soup(forms.get("standings")).select_one("a.rivalry")["href"]))
    rest = soup(forms.get(first.select_one("[rel=next]")["href"]))
    links = [link["href"] for page in (first, rest) for link in page.select("a.line")]
    assert [int(link.split("/")[-1]) for link in links] == list(range(21, 0, -1))


def test_an_evening_with_no_play_is_not_listed(forms):
    forms.start()
    assert not soup(forms.get("evenings")).select(".tile")
