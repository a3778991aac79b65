"""Two phones that could not see each other, and mending evenings."""

import pytest
from playwright.sync_api import expect

from ..deals import ANNA_4, BEPPE_4, TWO_EACH, spread

ANNA_4_OF_THREE = spread(
    {"cards": [20, 10, 10], "diamonds": [6, 2, 2], "sevens": [3, 1, 0], "settebello": 0}
)
LONG_AGO = "2026-06-12"


def let_join(phone, name):
    phone.press("Menu", "Change this game", "+ New player")
    phone.page.keyboard.type(name)
    phone.press("Carry on")


def test_two_phones_score_one_evening_apart_and_one_question_settles_it(new_phone, server, forms):
    forms.start(target=15)
    one, other = new_phone().open(), new_phone().open()
    for phone in (one, other):
        phone.sees("How many cards for Anna?")
    server.kill()
    for phone in (one, other):
        phone.play(ANNA_4, TWO_EACH, BEPPE_4)
    one.press("Score sheet")
    one.choose("Round 1")
    one.cell("scopas-0")
    one.save()
    one.press("Score round 4")
    other.press("The last round", "Remove", "Score round 3")
    for phone, scopas in ((one, "0"), (other, "1")):
        let_join(phone, "Carla")
        phone.play(ANNA_4_OF_THREE | {"scopas-2": scopas})
        phone.play(ANNA_4_OF_THREE | {"cards-0": "21", "cards-1": "9"})
    one.sees("Anna wins")

    other.set_hidden(True)
    server.start()
    one.sent()
    other.set_hidden(False)
    for phone in (one, other):
        phone.sees("Which is right?")
        expect(phone.page.get_by_role("checkbox")).to_have_count(2)
    other.choose("Use the other phone's")
    for phone in (other, one):
        phone.sees("Anna wins")
        phone.sees_totals(15, 2, 1)
        phone.sees_no("Something to settle")
    assert forms.points("games/1") == [[5, 0], [2, 2]]
    found = forms.json("evening.json")
    assert (found["games"], found["games_won"]) == ([1, 2], {"Anna": 1, "Beppe": 0, "Carla": 0})


@pytest.fixture
def disputed(phone, forms):
    """The scorebook has Anna's 4, and the phone had Beppe's."""
    game = forms.start(target=4)
    phone.open().sees("How many cards for Anna?")
    phone.page.context.set_offline(True)
    phone.play(BEPPE_4)
    forms.play(game, ANNA_4)
    phone.page.context.set_offline(False)
    phone.sees("Which is right?")
    return game


def test_the_totals_and_the_winner_follow_the_ticks(phone, forms, disputed):
    phone.sees("Anna wins the game", ".felt")
    phone.press("Decide later", "Something to settle")
    for tick in phone.page.get_by_role("checkbox").all():
        phone.tap(tick)
    phone.sees_totals(0, 4)
    phone.sees("Beppe wins the game", ".felt")
    phone.press("Count the ticked rounds")
    phone.sent()
    assert forms.points(disputed) == [[0, 4]]
    phone.press("Undo")
    phone.sees("Which is right?")


def test_they_were_two_games(phone, forms, disputed):
    phone.press("They were two games")
    phone.sent()
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Beppe": 1}


@pytest.mark.slow
def test_the_evening_asks_about_two_games_that_are_alike(phone, forms):
    forms.finished()
    phone.open("games/new").press("Start the game")
    phone.play(ANNA_4)
    phone.press("Evening")
    phone.sees("Was it one game?")
    phone.press("Remove one")
    phone.sent()
    assert forms.json("evening.json")["games"] == [1]


@pytest.mark.slow
def test_a_paper_score_is_entered_for_an_earlier_day_and_a_game_is_moved_there(phone, forms):
    forms.finished()
    tonights = forms.start("Carla", "Dino")
    phone.open().press("Menu", "New game")
    phone.seat("Beppe", "Anna")
    phone.unfold("Start from a score")
    phone.page.fill("#start-0", "21")
    phone.page.fill("#start-1", "15")
    phone.unfold("Played on an earlier day")
    phone.page.fill("#date", "0026-06-12")
    phone.press("Save")
    phone.sees("is that the right date?")
    phone.press("Cancel")
    phone.page.fill("#date", LONG_AGO)
    phone.press("Save")
    phone.sees("Beppe wins")
    phone.page.goto("about:blank")
    phone.open(forms.table("games/1", "change")).unfold("Move it to another date")
    phone.page.fill("#date", LONG_AGO)
    phone.press("Save")
    phone.sent()
    assert forms.json("evenings/2.json")["games_won"] == {"Anna": 1, "Beppe": 1}
    assert forms.get().headers["Location"].endswith(tonights)


@pytest.mark.slow
def test_a_new_date_that_has_an_evening_says_so_and_joins_the_two(phone, forms):
    forms.finished()
    forms.post("evenings/1/date", {"date": LONG_AGO})
    forms.finished(winner=1)
    phone.open("evening").press("More", "Change the date")
    with phone.page.expect_response(lambda reply: LONG_AGO in (reply.request.post_data or "")):
        phone.page.fill("[type=date]", LONG_AGO)
    phone.press("Save the date")
    phone.sees("There is already an evening on")
    phone.press("Make the two one evening")
    phone.sees("share the evening")
    phone.sent()
    assert forms.json("evening.json")["games"] == [1, 2]


def test_a_phone_400_days_behind_asks_for_the_date(phone, forms, dates):
    phone.page.add_init_script("{ const now = Date.now; Date.now = () => now() - 400 * 864e5; }")
    phone.open().sees("What is today's date?")
    phone.choose(".*as on the computer")
    phone.seat("Anna", "Beppe")
    phone.press("Start the game")
    phone.sent()
    assert forms.json("evening.json")["date"] in dates()
