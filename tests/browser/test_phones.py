"""Two phones and an unreliable network. Waits are generous: the polling rate is tested apart."""

import re

import pytest
from playwright.sync_api import expect

from ..deals import ANNA_4, BEPPE_4


@pytest.fixture
def game(table):
    return table.start(target=11)


@pytest.fixture
def phones(new_phone, game):
    return new_phone().open(game), new_phone().open(game)


def rounds(table, game):
    return [played["points"] for played in table.json(f"{game}.json")["rounds"]]


def lose(phone, what):
    """Lose each save on its way to the server, or its reply on the way back."""

    def handle(route):
        if route.request.method != "POST":
            return route.fallback()
        if what == "replies":
            # The request is passed on from outside the browser, where its host has no name.
            url, headers = (
                route.request.url.replace("scopa.test", "127.0.0.1"),
                route.request.all_headers(),
            )
            assert route.fetch(url=url, headers=headers, max_redirects=0).status == 303
        return route.abort()

    phone.page.route(re.compile(r"/games/\d+$"), handle)


def test_other_phones_follow_rounds_corrections_the_win_and_the_next_game(phones, new_phone, table):
    scorer, watcher = phones
    board = new_phone(viewport={"width": 1280, "height": 720}).open("board")
    scorer.play(ANNA_4)
    watcher.sees_totals(4, 0)
    watcher.key(19)
    table.post("games/1/rounds/1", BEPPE_4)
    watcher.sees_totals(0, 4)
    assert (watcher.values("cards"), watcher.asked()) == (["19", "21"], "diamonds-0")
    table.play("games/1", BEPPE_4 | {"cards-0": "19", "cards-1": "21"}, BEPPE_4)
    for phone in (scorer, watcher, board):
        phone.sees("Beppe wins")
    scorer.press("Play again")
    expect(watcher.page).to_have_url(re.compile("games/2$"))
    board.sees_totals(0, 0)
    board.sees("Beppe leads the evening")


def test_a_page_polls_each_second_not_at_all_while_hidden_and_at_once_on_waking(phone, table, game):
    requests, page = [], phone.page
    page.clock.install(time=0)
    phone.open(game)
    page.clock.pause_at(60)
    page.wait_for_timeout(500)
    with page.expect_response("**/version"):
        page.clock.run_for(1000)
    page.wait_for_timeout(300)
    phone.set_hidden(True)
    page.on("request", lambda request: requests.append(request.url))
    table.play(game, ANNA_4)
    page.clock.run_for(30_000)
    page.wait_for_timeout(300)
    assert requests == []
    phone.set_hidden(False)  # the clock stays stopped
    phone.sees_totals(4, 0)


def test_going_back_catches_up_and_keeps_the_draft_in_its_round(phone, table, game):
    phone.open(game).key(19)
    phone.press("Evening")
    phone.sees("No game finished yet")
    table.play(game, ANNA_4)
    phone.page.go_back()
    phone.sees_totals(4, 0)
    phone.sees("Another phone saved round 1. Yours differs")
    assert phone.values("cards") == ["", ""]


def test_a_half_entered_round_survives_a_reload_a_closed_tab_and_a_restart(phone, server, game):
    phone.open(game).tap(".add[data-field=scopas-1]")
    phone.key(23)
    phone.page.reload()
    phone.key(6)
    old, phone.page = phone.page, phone.page.context.new_page()
    old.close()
    server.kill()
    server.start()
    phone.open()
    assert (phone.values("cards"), phone.values("diamonds")) == (["23", "17"], ["6", "4"])
    phone.play(ANNA_4)
    phone.sees_totals(4, 1)


@pytest.mark.parametrize("what", ["requests", "replies"])
def test_a_save_that_gets_lost_waits_through_a_reload_and_gives_one_round(phone, table, game, what):
    phone.open(game).enter(ANNA_4)
    lose(phone, what)
    phone.tap("#save")
    phone.sees(re.compile("[Nn]ot saved yet"))
    phone.page.reload()
    phone.sees(re.compile("[Nn]ot saved yet"))
    assert len(rounds(table, game)) == (what == "replies")
    phone.page.unroute_all(behavior="wait")
    expect(phone.page.locator("body")).not_to_contain_text(
        re.compile("ot saved"), use_inner_text=True
    )
    phone.sees_totals(4, 0)
    assert (rounds(table, game), phone.values("cards")) == ([[4, 0]], ["", ""])


def test_a_waiting_round_can_be_edited_and_goes_when_the_server_is_back(phone, server, game):
    phone.open(game).enter(ANNA_4)
    server.kill()
    phone.tap("#save")
    phone.press("Edit")
    phone.tap(".add[data-field=scopas-1]")
    phone.tap("#save")
    phone.press("Try again")
    phone.sees("Not saved yet")
    phone.page.context.clear_cookies()
    server.start()
    phone.sees_totals(4, 1)
    assert rounds(server.table(), game) == [[4, 1]]


def test_a_waiting_round_that_another_phone_beat_shows_both_versions(phones, table, game):
    offline, online = phones
    offline.page.context.set_offline(True)
    offline.enter(BEPPE_4)
    offline.tap("#save")
    offline.sees("Not saved yet")
    online.play(ANNA_4)
    offline.page.context.set_offline(False)
    offline.sees("Round 1 is already saved with other numbers")
    offline.press("Use mine for round 1")
    online.sees_totals(0, 4)
    offline.page.wait_for_function("() => localStorage.length === 0")
    assert rounds(table, game) == [[0, 4]]


def test_a_double_tap_on_save_gives_one_round_and_does_not_skip_the_win(phone, table):
    phone.open(game := table.start(target=4)).enter(ANNA_4)
    phone.page.dblclick("#save")
    phone.sees("Anna wins")
    assert (rounds(table, game), table.json("evening.json")["games"]) == ([[4, 0]], [1])


@pytest.mark.parametrize(
    ("choice", "totals", "carried"),
    [
        ("Correct round 1", (4, 1), "0"),
        ("Drop mine", (4, 0), "0"),
        ("Mine is round 2", (4, 0), "1"),
    ],
)
def test_a_draft_never_slides_into_the_next_round(phones, choice, totals, carried):
    scorer, other = phones
    other.tap(".add[data-field=scopas-1]")
    scorer.play(ANNA_4)
    other.sees("Another phone saved round 1. Yours differs")
    other.page.reload()
    expect(other.page.locator(".pad")).to_be_hidden()
    scopas = other.page.locator(".add[data-field=scopas-1]")
    expect(scopas).to_have_text("0")
    other.press(choice)
    scorer.sees_totals(*totals)
    other.sees_totals(*totals)
    other.page.wait_for_function(f"() => localStorage.length === {carried}")
    expect(scopas).to_have_text(carried)
    expect(other.page.locator(".late")).to_have_count(0)


def test_a_draft_that_agrees_with_the_saved_round_is_put_away(phones):
    scorer, other = phones
    other.key(23)
    scorer.play(ANNA_4)
    other.sees("It agrees with yours")
    assert other.values("cards") == ["", ""]


def test_a_draft_stays_with_its_hand_when_an_earlier_round_is_removed(phone, table, game):
    table.play(game, ANNA_4)
    phone.open(game).tap(".add[data-field=scopas-1]")
    phone.set_hidden(True)
    table.post(f"{game}/rounds/1/remove")
    table.play(game, BEPPE_4)
    phone.set_hidden(False)
    phone.sees("Another phone saved round 1. Yours differs")
    table.post(f"{game}/rounds/1/remove")  # taken back, so the draft is the next round again
    expect(phone.page.locator(".add[data-field=scopas-1]")).to_have_text("1")
    expect(phone.page.locator(".late")).to_have_count(0)


def test_a_scopa_missed_in_the_winning_round_is_raised_in_the_next_game(phone, table):
    phone.open(game := table.start(target=4)).tap(".add[data-field=scopas-1]")
    phone.page.goto("about:blank")
    table.play(game, ANNA_4)
    table.post(f"{game}/again")
    phone.open().sees("Game 1. Another phone saved round 1. Yours differs")
    phone.press("Correct round 1")
    phone.sees_totals(4, 1)
