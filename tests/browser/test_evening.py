"""Whole games, played in a browser."""

import pytest
from playwright.sync_api import expect

from .. import deals

TWO_SIDED = [deal for deal in deals.recorded() if len(deal.scopas) == 2]


def play_to(target, phone, play_round, rounds, **rules):
    """Play recorded rounds until a side has won, checking the totals. Returns that side."""
    totals = [0, 0]
    for deal in rounds:
        play_round(deal.fields())
        totals = [sum(pair) for pair in zip(totals, deals.points(deal, **rules), strict=True)]
        phone.sees_totals(*totals)
        if max(totals) >= target and totals[0] != totals[1]:
            return deals.sole_top(totals)
    raise AssertionError("nobody won")


@pytest.mark.parametrize("scripts", [True, False], ids=["with-javascript", "without"])
def test_a_whole_evening(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts).open()
    page, names = phone.page, ["Anna", "Beppe"]

    def by_keyboard(fields):
        for row in ("cards-0", "diamonds-0", "sevens-0", "sixes-0", "scopas-0", "scopas-1"):
            page.fill(f"#{row}", fields[row])
        page.check(f"[name=settebello][value='{fields['settebello']}']")
        phone.press("Save round")

    page.get_by_role("textbox", name="Player 1").fill("Anna")
    page.get_by_role("textbox", name="Player 2").fill("Beppe")
    phone.press("Start the game")
    wins, rounds = [0, 0], iter(TWO_SIDED)
    for game in range(3):
        if game:
            phone.press("Play again")
        winner = play_to(21, phone, phone.play if scripts else by_keyboard, rounds)
        phone.sees(f"{names[winner]} wins", ".hero")
        wins[winner] += 1
    phone.press("Evening")
    phone.press("End the evening")
    phone.sees(f"{names[deals.sole_top(wins)]} wins the evening")
    phone.sees(f"{max(wins)} games to {min(wins)}")


@pytest.mark.parametrize(
    ("rules", "target", "extras"), [("classic", 11, ()), ("cirulla", 51, ("piccola", "grande"))]
)
def test_a_game_in_italian(new_phone, rules, target, extras):
    phone = new_phone(locale="it-IT").open()
    phone.page.get_by_role("textbox", name="Giocatore 1").fill("Anna")
    phone.page.get_by_role("textbox", name="Giocatore 2").fill("Beppe")
    phone.page.select_option("#rules", rules)
    phone.press("Inizia la partita")
    phone.sees("Carte di Anna?")

    def play_round(fields):
        phone.enter(fields)
        for row in ("napola", "grande") if extras else ():
            if row in fields:
                phone.tap(f"[name={row}][value='{fields[row]}']")
                if phone.asked():
                    phone.key(min(int(fields["napola-length"]), 7))
        phone.sees("Primiera p", ".preview")
        phone.save()

    winner = play_to(target, phone, play_round, TWO_SIDED, fourth_point="primiera", extras=extras)
    phone.sees(f"Vince {['Anna', 'Beppe'][winner]}")


def test_known_players_are_a_tap_each_and_the_teams_show_first(phone, table):
    table.start("Anna", "Beppe", "Carla", "Dino")
    phone.open("games/new")
    for name in ("Dino", "Anna", "Beppe", "Carla"):
        phone.press(name)
    phone.sees("Dino against Anna against Beppe against Carla", "#teams")
    phone.page.select_option("#rules", "scopone")
    phone.sees("Dino & Beppe against Anna & Carla", "#teams")
    phone.tap("#seating summary")
    phone.page.select_option("#dealer", label="Beppe")
    phone.press("Start the game")
    phone.sees("Beppe deals")
    assert table.json("games/2.json")["sides"] == [["Dino", "Beppe"], ["Anna", "Carla"]]


def test_the_recap_is_copied_on_plain_http(phone, table):
    table.finished()
    page = phone.open("evening").page
    assert page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    phone.press("Share the recap")
    phone.sees("Copied")
    recap = page.locator("#recap").input_value()
    page.evaluate("document.querySelector('#recap').readOnly = false")
    page.get_by_text("See it as text").tap()
    page.fill("#recap", "")
    page.press("#recap", "ControlOrMeta+v")
    expect(page.locator("#recap")).to_have_value(recap)
    assert "Anna 4 – Beppe 0" in recap
