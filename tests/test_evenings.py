from datetime import UTC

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
    forms.post(f"{forms.start()}/abandon")
    assert standing(forms) == (["Anna"], {"Anna": 2, "Beppe": 1, "Carla": 1, "Dino": 0})
    page = forms.get("evening")
    assert text(page, ".hero") == "after 3 games Anna leads the evening 2 games to 1"
    assert "Anna wins the evening" in text(forms.follow(forms.press(page, "End the evening")))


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


def test_ending_an_evening_can_be_undone_until_the_next_begins(forms):
    forms.finished()
    forms.post("evenings/1/end")
    forms.post("evenings/1/reopen")
    assert not forms.json("evening.json")["over"]
    forms.post("evenings/1/end")
    forms.finished()
    assert "too late" in text(forms.follow(forms.post("evenings/1/reopen")))
    assert forms.json("evening.json")["number"] == 2


def test_a_resumed_game_counts_on_the_later_evening_and_a_correction_moves_nothing(forms, wait):
    old, unfinished = forms.finished(), forms.start(target=4, start_1=1)
    forms.start("Carla", "Dino")  # at 0–0, it is not offered
    wait(hours=48)
    forms.post(f"{old}/rounds/1", BEPPE_4)
    assert forms.json("evening.json")["number"] == 1
    assert forms.press(forms.get("games/new"), "Resume").location.endswith(unfinished)
    forms.play(unfinished, ANNA_4)
    assert [forms.json(f"evenings/{n}.json")["games"] for n in (1, 2)] == [[1, 3], [2]]
    assert (standing(forms, "evenings/1")[0], standing(forms)[0]) == (["Beppe"], ["Anna"])


def test_a_round_that_waited_overnight_counts_on_the_evening_it_was_played(forms, wait):
    game = forms.start(target=4)
    wait(hours=12)
    forms.play(game, ANNA_4 | {"waited": 11 * 3600})
    assert (standing(forms)[0], forms.json("evening.json")["number"]) == (["Anna"], 1)


def test_the_date_is_the_tables(forms, dates):
    for minutes in (-12 * 60, 14 * 60):
        forms.client.set_cookie("utc-offset", str(minutes))
        forms.start()
        evening = forms.json("evening.json")
        assert evening["date"] in dates(-minutes / 60, UTC)
        forms.post(f"evenings/{evening['number']}/end")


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
    page = forms.follow(forms.post(f"{game}/remove"))
    assert standing(forms) == ([], {})
    assert not soup(forms.get("evenings")).select(".tile")
    assert not soup(forms.get("standings")).select(".standings")
    forms.press(page, "Put it back")
    assert standing(forms)[0] == ["Anna"]


def test_an_evenings_date_can_be_corrected(forms):
    forms.finished()
    assert "must be a date" in text(forms.post("evenings/1/date", {"date": "12/6"}), ".problems")
    forms.follow(forms.post("evenings/1/date", {"date": "2026-06-12"}))
    forms.finished()
    found = forms.json("evenings/1.json")
    assert (found["date"], found["games"]) == ("2026-06-12", [1])
    assert forms.json("evening.json")["games"] == [2]


def test_an_evening_that_went_quiet_can_be_reopened(forms, wait):
    forms.finished()
    wait(hours=7)
    forms.press(forms.get("evening"), "Reopen the evening")
    forms.finished()
    assert forms.json("evening.json")["games"] == [1, 2]


def test_removing_and_retyping_an_old_games_last_rounds_moves_nothing(forms, wait):
    forms.play(game := forms.start(target=8), ANNA_4, ANNA_4)
    wait(hours=48)
    for _ in range(2):
        forms.post(f"{game}/rounds/1/remove")
    forms.play(game, BEPPE_4, BEPPE_4)
    assert (standing(forms)[0], forms.json("evening.json")["number"]) == (["Beppe"], 1)


def test_history_follows_a_corrected_date(forms, wait):
    for _ in range(2):
        wait(hours=48)
        forms.finished()
    forms.post("evenings/2/date", {"date": "2001-01-07"})
    assert [tile["href"][-1] for tile in soup(forms.get("evenings")).select(".tile")] == ["1", "2"]
