from scorekeeper import simulation
from scorekeeper.storage import importing

from .clients import soup, text
from .deals import ANNA_4, BEPPE_4, TWO_EACH


def standing(forms, path="evening"):
    found = forms.json(f"{path}.json")
    return found["winners"], found["games_won"]


def test_an_evening_is_empty_until_a_game_is_won(forms):
    assert standing(forms) == ([], {})
    assert "will appear here" in text(forms.get("evening"))
    forms.play(forms.start(), ANNA_4)
    assert standing(forms) == ([], {})


def test_most_games_wins_and_a_teams_win_counts_for_each_player(forms):
    forms.finished()
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    forms.finished(winner=1)
    forms.abandon(forms.start())
    assert standing(forms) == (["Anna"], {"Anna": 2, "Beppe": 1, "Carla": 1, "Dino": 0})
    page = forms.get("evening")
    assert text(page, ".hero") == "Anna leads the evening 2 games to 1"
    forms.end_evening()
    assert "Anna wins the evening" in text(forms.get("evening"))


def test_level_players_share_the_evening(forms, wait):
    forms.finished()
    forms.finished(winner=1)
    wait(hours=7)
    assert text(forms.get("evening"), ".hero h2") == "Anna and Beppe share the evening"


def test_an_evening_ends_six_hours_after_its_last_round(forms, wait):
    game = forms.start(target=6)
    for fields in (TWO_EACH, ANNA_4):
        wait(hours=5.9)
        forms.play(game, fields)
    assert forms.get().location.endswith("/evening")
    wait(hours=6.1)
    assert forms.get().location.endswith("games/new")
    forms.finished(winner=1)
    assert (standing(forms, "evenings/1")[0], standing(forms)[0]) == (["Anna"], ["Beppe"])


def test_history_pages_through_every_evening_newest_first(forms, book):
    assert "will be listed here" in text(forms.get("evenings"))
    importing.add(book, simulation.evenings(games=4 * 23))
    seen, query = [], ""
    for expected in (10, 10, 3):
        page = soup(forms.get(f"evenings{query}"))
        tiles = page.select(".tile")
        assert len(tiles) == expected
        seen += [int(tile["href"].rsplit("/")[-1]) for tile in tiles]
        query = (page.select_one("[rel=next]") or {}).get("href")
    assert (seen, query) == (list(range(23, 0, -1)), None)


def test_a_removed_game_leaves_every_page_until_put_back(forms):
    game = forms.finished()
    forms.remove(game)
    assert standing(forms) == ([], {})
    assert not soup(forms.get("evenings")).select(".tile")
    assert not soup(forms.get("standings")).select(".standings")
    forms.press(forms.get("removed"), "Put it back")
    assert standing(forms)[0] == ["Anna"]


def test_an_evenings_date_can_be_corrected(forms):
    forms.finished()
    assert "must be a date" in text(forms.post("evenings/1/date", {"date": "12/6"}), ".problems")
    forms.follow(forms.post("evenings/1/date", {"date": "2026-06-12"}))
    forms.finished()
    found = forms.json("evenings/1.json")
    assert (found["date"], found["games"]) == ("2026-06-12", [1])
    assert forms.json("evening.json")["games"] == [2]


def test_removing_and_retyping_an_old_games_last_rounds_moves_nothing(forms, wait):
    forms.play(game := forms.start(target=8), ANNA_4, ANNA_4)
    wait(hours=48)
    for _ in range(2):
        forms.remove_round(game, 1)
    forms.play(game, BEPPE_4, BEPPE_4)
    assert (standing(forms)[0], forms.json("evening.json")["number"]) == (["Beppe"], 1)


def test_history_follows_a_corrected_date(forms, wait):
    for _ in range(2):
        wait(hours=48)
        forms.finished()
    forms.post("evenings/2/date", {"date": "2001-01-07"})
    assert [tile["href"][-1] for tile in soup(forms.get("evenings")).select(".tile")] == ["1", "2"]
