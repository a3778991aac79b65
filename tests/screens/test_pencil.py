"""One phone scores a game and the others watch. What is scored apart is asked about."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread


@pytest.fixture
def table(new_tab):
    """A scores a game to 8, and B watches it."""
    a = new_tab("A").seat("Anna", "Beppe").type("typeTarget", "8").tap("submit")
    return a.play(ANNA_4).sync(), new_tab("B")


def test_another_phone_watches_and_is_offered_the_pencil_for_every_change(table):
    a, b = table
    assert [side["total"] for side in b.screen["totals"]] == [4, 0]
    for screen in ("game", "change", "end"):
        assert b.go(screen).screen_name == "watch"
    assert b.go("sheet").tap("Round 1").screen_name == "watch"
    assert b.screen["round"]["numbers"].startswith("cards\xa023")
    assert (b.scope["title"], "corrects the rounds" in b.screen["whose"]) == ("Round 1", True)
    assert b.tap("take").scope["title"] == "Round 1"
    assert (b.sync().screen_name, a.sync().screen_name) == ("round", "watch")


def test_the_pencil_goes_to_the_phone_that_saves(table, forms):
    a, b = table
    b.tap("take").play(BEPPE_4).sync()
    assert (a.sync().screen_name, a.scope["notice"]["text"]) == (
        "watch",
        "Another phone saved round 2.",
    )
    a.tap("take")
    b.play(TWO_EACH).sync()
    assert a.sync().screen_name == "watch"
    assert (forms.totals("games/1"), a.scope["twoSheets"]) == ([6, 6], [])


def test_the_plain_forms_leave_the_pencil_where_it_is(table, forms):
    a, b = table
    forms.play("games/1", BEPPE_4)
    assert (a.sync().screen_name, b.sync().screen_name) == ("round", "watch")


def test_any_phone_can_correct_a_finished_game_and_play_again_joins_the_next(table):
    a, b = table
    a.play(ANNA_4).sync()
    assert b.sync().go("sheet").tap("Round 1").screen_name == "round"
    a.tap("again").sync()
    assert (b.sync().go("play").game, b.screen_name) == (a.game, "watch")


def test_of_two_rematches_the_empty_one_yields_and_its_phone_goes_to_the_other(table, forms):
    a, b = table
    a.play(ANNA_4).sync()
    b.sync().tap("again", "scopas-1")
    a.tap("again").sync()
    b.sync()
    a.sync().play(BEPPE_4).sync()
    assert (b.sync().game["id"], b.screen_name) == (a.game["id"], "watch")
    assert b.tap("take", "Keep mine as round 2").values("scopas") == ["0", "1"]
    assert [game["heading"] for game in b.go("evening").screen["games"]] == ["Game 1", "Game 2"]
    assert len(b.go("board").screen["games"]) == 1
    assert len(forms.json("evening.json")["games"]) == 2


def test_no_winner_is_announced_while_two_sheets_name_different_ones(table, forms):
    a, b = table
    a.play(ANNA_4).sync()
    b.tap("take").play(BEPPE_4, BEPPE_4).sync()
    for phone in (b, a.sync()):
        assert phone.screen["headline"] == "The winner waits for an answer"
        assert phone.go("evening").screen["headline"] == "The winner waits for an answer"
    sheets = b.tap("Two sheets: Game 1").screen["sheets"]
    assert [(one["heading"], one["notes"]) for one in sheets] == [
        ("This phone's", ["Beppe wins the game"]),
        ("The other phone's", ["Anna wins the game"]),
    ]
    assert (
        b.tap("keep").sync().screen["headline"]
        == a.sync().go("play").screen["headline"]
        == "Beppe wins"
    )


def test_a_game_that_both_seated_is_asked_about_on_its_result(new_tab, forms):
    tabs = [new_tab(name).seat("Anna", "Beppe").type("typeTarget", "4") for name in "AB"]
    a, b = (tab.tap("submit") for tab in tabs)
    a.play(ANNA_4).sync()
    b.play(ANNA_4 | {"scopas-1": "1"}).sync()
    assert b.screen["standing"]["headline"] == "The winner waits for an answer"
    b.tap("Two sheets for this game").do("call", ["sheetsScreen", "sheets", 1, "keep"]).sync()
    assert (b.game["totals"], b.screen["standing"]["score"]) == ([4, 0], "1 game to 0")
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Beppe": 0}


def test_a_game_that_someone_joined_is_one_game_to_its_players(new_tab):
    a = new_tab().seat("Anna", "Beppe").type("typeTarget", "9").tap("submit")
    a.play(BEPPE_4 | {"scopas-1": "1"}, ANNA_4).go("change").add("Carla").tap("submit")
    three = {"cards": [20, 10], "diamonds": [6, 2], "sevens": [3, 1], "settebello": 0}
    assert a.scope["title"] == "Round 3"
    assert a.play(spread(three) | {"scopas-0": "1"}).screen["how"] == "in 3 rounds"
    assert len(a.go("evening").screen["games"]) == 1
    assert "Biggest comeback: Anna, from 5 points behind" in a.words
    a.tap("Game 1", "Round 2", "diamonds-0").key(3)
    assert a.screen["preview"]["outcome"] == "The game is open again."
