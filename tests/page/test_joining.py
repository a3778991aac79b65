"""Two phones that could not see each other, and mending evenings."""

import shutil

from playwright.sync_api import expect

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread

ANNA_4_OF_THREE = spread(
    {"cards": [20, 10, 10], "diamonds": [6, 2, 2], "sevens": [3, 1, 0], "settebello": 0}
)
LONG_AGO = "2026-06-12"


def let_join(phone, name):
    phone.press("Menu", "Change this game", "+ New player")
    phone.page.keyboard.type(name)
    phone.press("Carry on")


def test_a_handover_with_the_server_stopped_and_then_a_restore_lose_nothing(
    new_phone, server, tmp_path
):
    a, b, database = new_phone().open(), new_phone(), server.data / "scorekeeper.db"
    a.seat("Anna", "Beppe")
    a.unfold("Family Scopa")
    a.play_to(14)
    a.press("Start the game")
    a.play(TWO_EACH)
    a.sent()
    b.open().sees("Another phone is keeping the score.")
    b.sees_totals(2, 2)
    server.kill()
    shutil.copy(database, tmp_path / "backup")
    a.play(BEPPE_4, ANNA_4)
    a.set_hidden(True)
    b.press("Score on this phone")
    b.play(ANNA_4, ANNA_4, ANNA_4)
    b.sees("Anna wins")

    server.start()
    b.sent()
    a.set_hidden(False)
    b.choose("Two sheets")
    b.choose("The rounds of both")
    expect(b.page.get_by_role("checkbox")).to_have_count(5)
    b.sees("not counted")
    b.tap(b.page.get_by_role("checkbox").nth(2))
    b.sees_totals(14, 6)
    b.press("Save")
    for phone in (b, a):
        phone.sees("Anna wins")
        phone.sees_totals(14, 6)
        phone.sees_no("Two sheets")
    played = [[2, 2], [0, 4], [4, 0], [4, 0], [4, 0]]
    assert server.forms().points("games/1") == played

    a.set_hidden(True)
    server.kill()
    shutil.copy(tmp_path / "backup", database)
    for left in server.data.glob("scorekeeper.db-*"):
        left.unlink()
    server.start()
    assert server.forms().points("games/1") == played[:1]
    with b.page.expect_response(lambda reply: '"edits"' in (reply.request.post_data or "")):
        b.press("Put back 1 game")
    assert server.forms().points("games/1") == played
    assert server.forms().json("evening.json")["games"] == [1]


def test_a_latecomer_on_one_phone_keeps_the_rounds_of_the_other(new_phone, server, forms):
    forms.start(target=12)
    one, other = new_phone().open(), new_phone().open()
    server.kill()
    one.play(ANNA_4)
    other.play(TWO_EACH)
    let_join(other, "Carla")
    other.play(ANNA_4_OF_THREE)
    server.start()
    one.choose("Two sheets")
    one.choose("The rounds of both")
    one.press("Save")
    other.sees_totals(10, 2, 0)
    other.press("Score sheet")
    other.sees("Round 3")


def test_they_were_two_games(phone, forms):
    game = forms.start(target=4)
    phone.open().sees("How many cards for Anna?")
    phone.page.context.set_offline(True)
    phone.play(BEPPE_4)
    forms.play(game, ANNA_4)
    phone.page.context.set_offline(False)
    phone.choose("Two sheets")
    phone.press("They were two games")
    phone.sees("Beppe wins")
    phone.sent()
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Beppe": 1}


def test_a_paper_score_is_entered_for_an_earlier_day_and_a_game_is_moved_there(phone, forms):
    forms.finished()
    tonights = forms.start("Carla", "Dino")
    phone.open().press("Menu", "New game")
    phone.seat("Beppe", "Anna")
    phone.unfold("Copy from paper")
    phone.page.fill("#start-0", "21")
    phone.page.fill("#start-1", "15")
    phone.page.fill("#date", "0026-06-12")
    phone.press("Save")
    phone.sees("is that the right date?")
    phone.press("Cancel")
    phone.page.fill("#date", LONG_AGO)
    phone.press("Save")
    phone.sees("Beppe wins")
    phone.page.goto("about:blank")
    phone.open(forms.table("games/1", "change")).unfold("Starting score and date")
    phone.page.fill("#date", LONG_AGO)
    phone.press("Save")
    phone.sent()
    assert forms.json("evenings/2.json")["games_won"] == {"Anna": 1, "Beppe": 1}
    assert forms.get().headers["Location"].endswith(tonights)


def test_a_new_date_that_has_an_evening_says_so_and_joins_the_two(phone, forms):
    forms.finished()
    forms.post("evenings/1/date", {"date": LONG_AGO})
    forms.finished(winner=1)
    phone.open("evening").press("More", "Change the date")
    phone.page.fill("[type=date]", LONG_AGO)
    phone.press("Save the date")
    phone.sees("There is already an evening on")
    phone.press("Make the two one evening")
    phone.sees("tie for the evening")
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
