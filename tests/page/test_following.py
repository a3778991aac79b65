"""Two phones at one table, and several tables on one scorebook."""

import pytest
from playwright.sync_api import expect

from ..support.deals import ANNA_4, BEPPE_4


@pytest.fixture
def game(forms):
    return forms.start(target=11)


def test_other_phones_follow_rounds_corrections_the_win_and_the_next_game(new_phone, forms, game):
    scorer, watcher = new_phone().open(), new_phone().open()
    board = new_phone(viewport={"width": 1280, "height": 720}).open("table#board")
    scorer.play(ANNA_4)
    watcher.sees_totals(4, 0)
    forms.post(f"{game}/rounds/1", BEPPE_4)
    watcher.sees_totals(0, 4)
    scorer.sees_no("Round 1 saved")
    forms.play(game, BEPPE_4 | {"cards-0": "19", "cards-1": "21"}, BEPPE_4)
    for phone in (scorer, watcher, board):
        phone.sees("Beppe wins")
    scorer.press("Play again")
    watcher.sees("The next game has begun.")
    board.sees_totals(0, 0)
    board.sees("Beppe leads the evening")


def test_a_form_that_is_being_typed_is_offered_the_game(new_phone, forms):
    typing = new_phone().open()
    typing.seat("Beppe", "anna")
    forms.start()
    typing.sees("Join")
    expect(typing.page.locator("#player-0")).to_have_value("Beppe")
    typing.press("Start the game")
    typing.sees("These players are in a game already")
    typing.press("Join that game")
    typing.sees("How many cards for Anna?")
    assert forms.json("evening.json")["games"] == [1]


def test_a_phone_with_a_draft_is_only_offered_the_next_game(phone, forms, game):
    phone.open().key(23)
    forms.start("Carla", "Anna")
    phone.choose("A new game has begun")
    phone.sees("How many cards for Carla?")


def test_a_notice_goes_when_it_is_no_longer_true(phone, forms):
    forms.play(game := forms.start(target=3), ANNA_4)
    phone.open(f"{game}/rounds/1")
    for field, key in (("cards-0", 17), ("diamonds-0", 4), ("sevens-0", 1)):
        phone.cell(field)
        phone.key(key)
    phone.sees("The winner changes from Anna to Beppe.", ".outcome")
    phone.save()
    phone.sees("Round 1 corrected. The winner changes from Anna to Beppe.")
    phone.sent()
    forms.post(f"{game}/rounds/1", ANNA_4)
    phone.sees_no("from Anna to Beppe")


def test_each_phone_stays_with_its_own_table(new_phone, forms):
    first = forms.start(target=4)
    phone = new_phone().open()
    forms.start("Carla", "Dino", target=4)
    forms.start("Eva", "Fabio", "Gigi", "Hana", "Ivo", "Lia")
    phone.press("Menu", "Evening", "Go to the game")
    phone.sees("How many cards for Anna?")
    new_phone(viewport={"width": 1280, "height": 720}).open("table#board").sees_totals(*[0] * 10)
    forms.play(first, ANNA_4)
    forms.play("games/2", BEPPE_4)
    forms.again("games/2")
    phone.press("Evening")
    phone.sees("Game 4")
    phone.press("Play again")
    phone.sees("How many cards for Anna?")
    phone.sent()
    assert forms.json("games/5.json")["sides"] == [["Anna"], ["Beppe"]]
    newcomer = new_phone().open()
    for choice in ("3 games are being played", "Carla"):
        newcomer.choose(choice)
    newcomer.sees("How many cards for Carla?")


@pytest.mark.parametrize(("answer", "evening"), [("The same evening", 1), ("A new evening", 2)])
def test_play_soon_after_the_end_asks_whether_it_is_the_same_evening(phone, forms, answer, evening):
    forms.finished()
    game = forms.start()
    phone.open().press("Menu", "Evening", "End the evening")
    phone.sees("1 game is still being played")
    phone.press("End the evening")
    phone.sees("Anna\nwins the evening")
    phone.press("Play")
    phone.sees("The evening was ended.")
    phone.play(ANNA_4)
    phone.press(answer)
    phone.sent()
    assert forms.json(f"{game}.json")["evening"] == evening
    assert not forms.json("evening.json")["over"]


def test_two_tabs_on_two_games_come_to_rest(phone, forms, game):
    first = phone.open(game).page
    phone.page = first.context.new_page()
    phone.open(forms.start("Carla", "Dino")).sees("How many cards for Carla?")
    first.evaluate("addEventListener('storage', () => { window.heard = (window.heard ?? 0) + 1 })")
    phone.cell("scopas-0")
    first.wait_for_timeout(500)
    assert 1 <= first.evaluate("heard") < 10
