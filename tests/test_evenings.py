from datetime import UTC

from scorekeeper import simulation
from scorekeeper.storage import importing

from .deals import ANNA_4, BEPPE_4, TWO_EACH
from .tables import soup, text


def standing(table, path="evening"):
    found = table.json(f"{path}.json")
    return found["winners"], found["games_won"]


def test_an_evening_is_empty_until_a_game_is_won(table):
    assert standing(table) == ([], {})
    assert "will appear here" in text(table.get("evening"))
    table.play(table.start(), ANNA_4)
    assert standing(table) == ([], {})


def test_most_games_wins_and_a_teams_win_counts_for_each_player(table):
    table.finished()
    table.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    table.finished(winner=1)
    table.post(f"{table.start()}/abandon")
    assert standing(table) == (["Anna"], {"Anna": 2, "Beppe": 1, "Carla": 1, "Dino": 0})
    page = table.get("evening")
    assert text(page, ".hero") == "after 3 games Anna leads the evening 2 games to 1"
    assert "Anna wins the evening" in text(table.follow(table.press(page, "End the evening")))


def test_level_players_share_the_evening(table, wait):
    table.finished()
    table.finished(winner=1)
    wait(hours=7)
    assert text(table.get("evening"), ".hero h2") == "Anna and Beppe share the evening"


def test_an_evening_ends_six_hours_after_its_last_round(table, wait):
    game = table.start(target=6)
    for fields in (TWO_EACH, ANNA_4):
        wait(hours=5.9)
        table.play(game, fields)
    assert table.get().location.endswith("/evening")
    wait(hours=6.1)
    assert table.get().location.endswith("games/new")
    table.finished(winner=1)
    assert (standing(table, "evenings/1")[0], standing(table)[0]) == (["Anna"], ["Beppe"])


def test_ending_an_evening_can_be_undone_until_the_next_begins(table):
    table.finished()
    table.post("evenings/1/end")
    table.post("evenings/1/reopen")
    assert not table.json("evening.json")["over"]
    table.post("evenings/1/end")
    table.finished()
    assert "too late" in text(table.follow(table.post("evenings/1/reopen")))
    assert table.json("evening.json")["number"] == 2


def test_a_resumed_game_counts_on_the_later_evening_and_a_correction_moves_nothing(table, wait):
    old, unfinished = table.finished(), table.start(target=4)
    wait(hours=48)
    table.post(f"{old}/rounds/1", BEPPE_4)
    assert table.json("evening.json")["number"] == 1
    assert table.press(table.get("games/new"), "Resume").location.endswith(unfinished)
    table.play(unfinished, ANNA_4)
    assert [table.json(f"evenings/{n}.json")["games"] for n in (1, 2)] == [[1], [2]]
    assert (standing(table, "evenings/1")[0], standing(table)[0]) == (["Beppe"], ["Anna"])


def test_a_round_that_waited_overnight_counts_on_the_evening_it_was_played(table, wait):
    game = table.start(target=4)
    wait(hours=12)
    table.play(game, ANNA_4 | {"waited": 11 * 3600})
    assert (standing(table)[0], table.json("evening.json")["number"]) == (["Anna"], 1)


def test_the_date_is_the_tables(table, dates):
    for minutes in (-12 * 60, 14 * 60):
        table.client.set_cookie("utc-offset", str(minutes))
        table.start()
        evening = table.json("evening.json")
        assert evening["date"] in dates(-minutes / 60, UTC)
        table.post(f"evenings/{evening['number']}/end")


def test_the_recap_is_true_and_holds_no_key(table, book):
    game = table.start(target=9)
    table.play(game, BEPPE_4 | {"scopas-1": "2"}, ANNA_4, ANNA_4 | {"scopas-0": "1"})
    table.play(table.start(), ANNA_4 | {"scopas-0": "9"})  # unfinished, so not told
    recap = soup(table.get("evening")).select_one("#recap").text
    assert recap.splitlines()[1:] == [
        "Anna leads the evening, 1 game to 0",
        "",
        "🏆 Anna 9 – Beppe 6",
        "",
        "Most scopas: Beppe, 2",
        "Settebello most often: Anna, 2 times",
        "Best round: Beppe, 6 points",
        "Biggest comeback: Anna, from 6 points behind",
    ]
    assert book.key not in recap


def test_the_chart_labels_its_lines_and_has_a_table(table):
    game = table.start(target=6)
    table.play(game, TWO_EACH, ANNA_4)
    page = table.get(game)
    assert text(page, ".chart [class^=side] text") == "Beppe 2 Anna 6"
    assert text(page, ".chart + details tr") == "Anna Beppe Round 1 2 2 Round 2 6 2"


def test_history_pages_through_every_evening_newest_first(table, book):
    assert "will be listed here" in text(table.get("evenings"))
    importing.add(book, simulation.evenings(games=4 * 23))
    seen, query = [], ""
    for expected in (10, 10, 3):
        page = soup(table.get(f"evenings{query}"))
        tiles = page.select(".tile")
        assert len(tiles) == expected
        seen += [int(tile["href"].rsplit("/")[-1]) for tile in tiles]
        query = (page.select_one("[rel=next]") or {}).get("href")
    assert (seen, query) == (list(range(23, 0, -1)), None)


def test_a_removed_game_leaves_every_page_until_put_back(table):
    game = table.finished()
    page = table.follow(table.post(f"{game}/remove"))
    assert standing(table) == ([], {})
    assert not soup(table.get("evenings")).select(".tile")
    assert not soup(table.get("standings")).select(".standings")
    table.press(page, "Put it back")
    assert standing(table)[0] == ["Anna"]


def test_an_evenings_date_can_be_corrected(table):
    table.finished()
    assert "must be a date" in text(table.post("evenings/1/date", {"date": "12/6"}), ".problems")
    table.follow(table.post("evenings/1/date", {"date": "2026-06-12"}))
    table.finished()
    found = table.json("evenings/1.json")
    assert (found["date"], found["games"]) == ("2026-06-12", [1])
    assert table.json("evening.json")["games"] == [2]


def test_an_evening_that_went_quiet_can_be_reopened(table, wait):
    table.finished()
    wait(hours=7)
    table.press(table.get("evening"), "Reopen the evening")
    table.finished()
    assert table.json("evening.json")["games"] == [1, 2]


def test_the_recap_marks_a_winner_who_has_fewer_points(table):
    game = table.start(rules="cirulla", start_0=30)
    table.play(game, {"cards-0": 20, "diamonds-0": 0, "primiera-winner": 1})
    assert (
        "Anna 30 – 🏆 Beppe 15 (all ten diamonds)"
        in soup(table.get("evening")).select_one("#recap").text
    )


def test_removing_and_retyping_an_old_games_last_rounds_moves_nothing(table, wait):
    table.play(game := table.start(target=8), ANNA_4, ANNA_4)
    wait(hours=48)
    for _ in range(2):
        table.post(f"{game}/rounds/1/remove")
    table.play(game, BEPPE_4, BEPPE_4)
    assert (standing(table)[0], table.json("evening.json")["number"]) == (["Beppe"], 1)


def test_history_follows_a_corrected_date(table, wait):
    for _ in range(2):
        wait(hours=48)
        table.finished()
    table.post("evenings/2/date", {"date": "2001-01-07"})
    assert [tile["href"][-1] for tile in soup(table.get("evenings")).select(".tile")] == ["1", "2"]
