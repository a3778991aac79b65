from datetime import date

import pytest

from .deals import ANNA_4, BEPPE_4
from .tables import soup, text


def page_of(table, name):
    [link] = [a for a in soup(table.get("standings")).select("main a") if a.text.strip() == name]
    return link["href"]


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
    assert text(page, ".standings td, .standings [scope=row]") == (
        "Anna 2 3 75% of 4 Carla 1 1 100% of 1 Beppe 0 1 25% of 4 Dino 0 0 0% of 1"
    )
    assert text(page, ".highlights") == (
        "Biggest rivalry: Anna 3, Beppe 1 Longest streak: Anna, 2 games"
        " Best partners: Anna and Carla, 1 of 1 Most scopas a round: Anna, 0.50"
    )
    first_year = date.fromisoformat(table.json("evenings/1.json")["date"]).year
    page = table.get(f"standings?year={first_year}")
    assert text(page, ".standings [scope=row]") == "Anna Beppe"


@pytest.mark.usefixtures("season")
def test_a_players_record_follows_a_correction_at_once(table):
    anna = page_of(table, "Anna")
    record = text(table.get(anna))
    for fact in ("Games won 3 of 4", "now 1", "Beppe 3–1", "Carla 1 of 1", "Cards 75% of 4 rounds"):
        assert fact in record
    table.post("games/3/rounds/1", ANNA_4)
    assert "Longest streak 4" in text(table.get(anna))


def test_renaming_shows_in_old_games_and_refuses_a_name_in_use(table):
    game = table.finished()
    anna = page_of(table, "Anna")
    refused = table.post(f"{anna}/rename", {"name": "BEPPE"})
    assert refused.status_code == 422
    assert "already a player called Beppe" in text(refused)
    table.post(f"{anna}/rename", {"name": " Annina "})
    assert table.json(f"{game}.json")["sides"] == [["Annina"], ["Beppe"]]


def test_merging_can_be_undone_and_is_refused_for_two_who_met(table):
    table.finished()
    table.finished("Annie", "Beppe")
    anna, annie, beppe = (page_of(table, name) for name in ("Anna", "Annie", "Beppe"))
    into = {"into": anna.rsplit("/")[-1]}
    assert "both sat in game 1" in text(table.post(f"{beppe}/merge", into), ".problems")
    page = table.follow(table.post(f"{annie}/merge", into))
    assert table.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 0}
    table.press(page, "Separate again")
    assert table.json("evening.json")["games_won"] == {"Anna": 1, "Annie": 1, "Beppe": 0}


def test_each_of_a_chain_of_merges_can_be_undone(table):
    for name in "ABC":
        table.finished(name, "Zio")
    a, b, c = (page_of(table, name) for name in "ABC")
    for one, other in ((a, b), (b, c)):
        table.post(f"{one}/merge", {"into": other.rsplit("/")[-1]})
    for name in "AB":
        table.post(f"{c}/unmerge", {"was": name})
    assert table.json("evening.json")["games_won"] == {"A": 1, "B": 1, "C": 1, "Zio": 0}


def test_a_hidden_player_leaves_only_the_picker(table):
    table.finished()
    edit = page_of(table, "Anna") + "/edit"
    table.press(table.get(edit), "Hide")
    assert text(table.get("games/new"), "#known button") == "Beppe"
    assert "Anna" in text(table.get("standings"), ".standings")
    table.press(table.get(edit), "Show again")
    assert text(table.get("games/new"), "#known button") == "Anna Beppe"
