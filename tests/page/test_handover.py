"""A battery dies, and another phone takes over: from the first scopa to the scorebook."""

import pytest
from playwright.sync_api import expect

from ..support.deals import ANNA_4, BEPPE_4


def test_three_phones_and_a_tv_make_one_game_with_every_round_once(new_phone, server):
    a = new_phone().open()
    a.seat("Anna", "Beppe")
    a.press("Start the game")
    a.play(ANNA_4)
    a.sent()
    b, c = new_phone().open(), new_phone().open()
    tv = new_phone(viewport={"width": 1280, "height": 720}).open("table#board")
    c.wait_for_the_whole_book()
    c.set_hidden(True)  # in a pocket
    for scopas in ("1 scopa", "2 scopas"):
        a.cell("scopas-0")
        for watcher in (b, tv):
            watcher.sees(scopas, ".scoreboard")

    b.press("Score on this phone")
    assert b.values("scopas") == ["2", "0"]
    a.sees("Another phone is keeping the score.")
    b.play(BEPPE_4)
    for watcher in (a, tv):
        watcher.sees_totals(6, 4)
        watcher.sees_no("2 scopas")

    server.kill()
    b.play(BEPPE_4, ANNA_4)
    b.sees_totals(10, 8)
    c.set_hidden(False)
    c.sees_totals(4, 0)
    c.press("Score on this phone", "Menu", "Change this game")
    c.unfold("Starting score")
    for side, total in enumerate((10, 8)):
        c.page.locator(f"#total-{side}").fill(str(total))
    c.press("Save")
    c.sees_totals(10, 8)
    c.play(*[ANNA_4] * 3)
    c.sees("Anna wins")

    server.start()
    c.choose("Two sheets")
    c.choose("The rounds of both")
    c.sees_totals(22, 8)
    c.sees_no("other totals")
    c.press("Save")
    for phone in (a, b, c, tv):
        phone.sees("Anna wins")
        expect(phone.page.get_by_text("Two sheets for")).to_have_count(0)
    forms = server.forms()
    assert forms.json("evening.json")["games"] == [1]
    assert forms.points("games/1") == [[4, 0], [2, 4], [0, 4], *[[4, 0]] * 4]
    assert forms.totals("games/1") == [22, 8]


@pytest.mark.quick
def test_a_scopa_shows_on_its_own_phone_while_no_request_is_answered(phone, forms):
    phone.open(forms.start()).sees("How many cards for Anna?")
    phone.page.route("**/sync", lambda route: None)
    phone.cell("scopas-1")
    assert phone.values("scopas") == ["0", "1"]
