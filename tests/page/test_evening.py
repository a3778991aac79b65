"""Whole games, played in a browser, and all that a table does between its rounds."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..support import deals
from ..support.deals import ANNA_4, BEPPE_4
from .sizes import sized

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


def saved(phone, forms, game="games/1"):
    phone.sent()
    return forms.json(f"{game}.json")


def test_an_evening_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    page, rounds = phone.page, iter(TWO_SIDED)

    def press(label):
        phone.control(label).tap()

    def by_keyboard(fields):
        for row in ("cards-0", "diamonds-0", "sevens-0", "sixes-0", "scopas-0", "scopas-1"):
            page.fill(f"#{row}", fields[row])
        page.check(f"[name=settebello][value='{fields['settebello']}']")
        press("Save round")

    page.goto(phone.home)
    for label, value in (("Player 1", "Anna"), ("Player 2", "Beppe"), ("Target", "11")):
        page.get_by_label(label, exact=True).fill(value)
    press("Start the game")
    winner = ["Anna", "Beppe"][play_to(11, phone, by_keyboard, rounds)]
    phone.sees(f"{winner} wins", "h1")
    phone.tap(page.get_by_role("link", name="Correct round 1:"))
    press("Save round")
    phone.sees("Round 1 corrected.")
    press("Evening")
    phone.sees(f"{winner} leads the evening")
    press("More")
    press("Italiano")
    phone.sees("Dati e link")


@pytest.mark.parametrize(
    ("rules", "target", "extras"),
    [
        ("Scopa classica", 11, ()),
        ("Cirulla", 51, ("piccola", "grande")),
    ],
)
def test_a_game_in_italian(new_phone, rules, target, extras):
    phone = new_phone(locale="it-IT").open()
    phone.seat("Anna", "Beppe")
    phone.unfold("Scopa di famiglia")
    phone.press(rules, "Inizia la partita")
    phone.sees("Quante carte per Anna?")

    def play_round(fields):
        phone.enter({"napola": "nobody"} | fields)
        for row in ("napola", "grande") if extras else ():
            if row in fields and not phone.page.locator(f"[data-row={row}] .won").count():
                phone.cell(f"{row}-{fields[row]}")
                if phone.asked():
                    phone.key(min(int(fields["napola-length"]), 7))
        phone.sees("Primiera p", ".preview")
        phone.save()

    winner = play_to(target, phone, play_round, TWO_SIDED, fourth_point="primiera", extras=extras)
    phone.sees(f"Vince {['Anna', 'Beppe'][winner]}")


def test_seating_opens_with_the_last_table_and_names_stay_put(phone, forms):
    forms.finished("Carla", "Dino", "Eva", "Zio", sides=2)
    last = int(forms.finished().removeprefix("games/"))
    chips = phone.open("games/new").page.locator("button.player[aria-pressed]")
    places = [chip.bounding_box() for chip in chips.all()]
    phone.press("Dino", "Carla")
    phone.sees("Anna &\nDino\n\nBeppe &\nCarla", ".teams")
    phone.press("Change partners")
    phone.sees("Anna &\nCarla\n\nDino &\nBeppe", ".teams")
    phone.press("Eva", "+ New player")
    assert [chip.bounding_box() for chip in chips.all()] == places
    phone.unfold("Each plays alone")
    phone.press("Two teams")
    phone.unfold("Family Scopa")
    phone.play_to(31)
    phone.press("Re bello", "Classic Scopa", "Beppe", "Start the game")
    found = saved(phone, forms, f"games/{last + 1}")
    assert found["sides"] == [["Anna", "Carla", "Eva"], ["Dino", "Beppe"]]
    assert (found["target"], found["dealer"]) == (31, "Beppe")
    phone.key(23)
    phone.sees("Re bello")


def test_a_refused_seating_names_the_cause(phone):
    phone.open().seat("Anna", " ANNA")
    phone.press("Start the game")
    phone.sees("Anna is in the game twice")
    expect(phone.page.locator("#player-1")).to_be_focused()


def test_a_game_starts_from_a_score_and_can_be_called_and_played_on(phone, forms):
    phone.open().seat("Anna", "Beppe")
    phone.unfold("Copy from paper")
    phone.page.fill("#start-0", "19")
    phone.page.fill("#start-1", "6")
    phone.press("Start the game", "Menu", "End the game now")
    phone.choose("Beppe")
    phone.sees("called by the table")
    assert saved(phone, forms)["called"]
    assert forms.json("evening.json")["winners"] == ["Beppe"]
    phone.press("Undo")
    phone.play(ANNA_4)
    phone.press("Score sheet")
    phone.sees("Start\nfrom paper\nAnna\n19")
    phone.press("See the result", "Play on to 31")
    phone.play(ANNA_4, ANNA_4)
    phone.press("Play again")
    found = saved(phone, forms, "games/2")
    assert (found["target"], found["start"], forms.totals("games/1")) == (21, [0, 0], [31, 6])


def test_one_tap_beside_play_again_changes_partners(phone, forms):
    phone.open(forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)).press("Change partners")
    phone.sees("Anna & Dino against Carla & Beppe")
    phone.press("Play again")
    assert saved(phone, forms, "games/2")["sides"] == [["Anna", "Dino"], ["Carla", "Beppe"]]


@pytest.mark.quick
def test_one_save_changes_a_name_the_seats_and_the_target(phone, forms):
    forms.play(game := forms.start("Anna", "Bepe"), ANNA_4)
    phone.open(game).cell("scopas-0")
    phone.press("Menu", "Change this game")
    phone.page.fill("#player-1", "Beppe")
    phone.sees("Beppe takes over from Bepe, on 0.")
    phone.play_to(31)
    phone.press("Change seats", "Save")
    found = saved(phone, forms)
    assert (found["sides"], found["totals"], found["target"]) == ([["Beppe"], ["Anna"]], [0, 4], 31)
    assert (found["dealer"], phone.values("scopas")) == ("Beppe", ["0", "1"])


def test_a_change_made_on_a_stale_form_is_not_saved(phone, forms):
    phone.open(forms.table(forms.start("Ana", "Beppe"), "change")).press("Beppe")
    forms.post("players/1/rename", {"name": "Anna"})
    phone.page.wait_for_function("() => JSON.stringify(localStorage).includes('Anna')")
    phone.press("Save")
    found = saved(phone, forms)
    assert (found["sides"], found["dealer"]) == ([["Anna"], ["Beppe"]], "Beppe")


def test_changing_sides_in_round_1_keeps_the_scopas(phone, forms):
    phone.open(forms.start("Anna", "Beppe", "Carla", "Dino")).cell("scopas-3")
    phone.press("Menu", "Change this game")
    phone.unfold("Each plays alone")
    phone.press("Two teams", "Save")
    phone.play(ANNA_4)
    assert saved(phone, forms)["totals"] == [4, 1]


def test_a_latecomer_joins_and_one_win_is_counted(phone, server, forms):
    forms.play(game := forms.start(target=9), ANNA_4, BEPPE_4, ANNA_4)
    phone.open(game).press("Menu", "Change this game", "+ New player")
    server.kill()
    phone.page.keyboard.type("Carla")
    phone.press("Carry on")
    phone.sees_totals(8, 4, 0)
    phone.play({"cards-0": 20, "cards-1": 10, "diamonds-0": 10, "sevens-0": 4})
    server.start()
    phone.sent()
    forms = server.forms()
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Beppe": 0, "Carla": 0}
    assert [len(forms.points(f"games/{number}")) for number in (1, 2)] == [3, 1]
    phone.press("Evening")
    phone.sees_no("Game 2")
    phone.press("Records")
    phone.choose("2 Beppe")
    phone.sees("of 4 rounds")
    phone.open("games/1/rounds/1").cell("scopas-1")
    phone.save()
    assert saved(phone, forms, "games/2")["start"] == [8, 5, 0]


def test_games_are_numbered_within_their_evening(phone, forms):
    forms.finished()
    forms.end_evening()
    phone.open(forms.finished()).sees("Game 1", "h1")


def test_an_evenings_date_is_corrected_and_the_evening_reopened(phone, forms):
    forms.finished()
    forms.end_evening()
    phone.open("evenings/1").press("Reopen the evening")
    phone.sent()
    assert not forms.json("evening.json")["over"]
    phone.press("More", "Change the date")
    phone.page.get_by_label("Date").fill("2025-06-12")
    phone.press("Save the date")
    phone.sees("Thursday, 12 June 2025")
    phone.sent()
    found = forms.json("evening.json")
    assert (found["date"], found["over"]) == ("2025-06-12", True)


def test_the_recap_is_copied_on_plain_http_and_saved_as_a_picture(phone, forms):
    forms.finished()
    page = phone.open("evening").page
    assert page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    phone.press("Share", "As text")
    phone.sees("Copied")
    with page.expect_download() as picture:
        phone.press("Share", "As a picture")
    assert Path(picture.value.path()).read_bytes()[:24].hex().endswith(f"{1080:08x}{1156:08x}")
    phone.open("games/new").press("+ New player")
    page.keyboard.press("ControlOrMeta+v")
    assert "🏆 Anna 4 – Beppe 0" in page.locator(".box input").input_value()


def test_each_question_total_and_win_is_spoken_once(phone, forms):
    phone.open(forms.start(target=8)).page.evaluate("""() => {
      const live = document.querySelector("#spoken");
      window.heard = [live.textContent];
      new MutationObserver(() => heard.push(live.textContent)).observe(live, { childList: true });
    }""")
    phone.play(ANNA_4)
    phone.sees("Round 1 saved.")
    phone.play(ANNA_4)
    phone.sees("Round 2 saved.")
    heard = phone.page.evaluate("heard")
    assert [line[:22] for line in heard[:4]] == [
        "How many cards for Ann",
        "How many diamonds for ",
        "How many sevens for An",
        "Settebello: who took i",
    ]
    assert heard[5] == "Round 1: Anna\xa04, Beppe\xa00. How many cards for Anna?"
    assert heard[10:] == ["Anna wins. Anna\xa08, Beppe\xa00"]
    assert phone.page.locator("[aria-live]").count() == 1


def test_correcting_never_moves_a_game_and_resuming_does(phone, forms):
    won, unfinished = forms.finished(), forms.start()
    forms.post("evenings/1/date", {"date": "2025-10-03"})
    forms.end_evening()
    phone.open(f"{won}/rounds/1").press("Remove", "Score round 1")
    phone.sees("3 October 2025", ".offer")
    phone.play(BEPPE_4)
    phone.sees("Beppe wins the evening")
    phone.sent()
    phone.open(unfinished).choose(".*Resume tonight")
    phone.play(ANNA_4)
    assert [saved(phone, forms, game)["evening"] for game in (won, unfinished)] == [1, 2]
    phone.open(forms.table(won, "sheet")).choose("Friday")
    phone.sees("wins the evening")


def test_playing_on_can_be_undone(phone, forms):
    forms.play(game := forms.start(target=3), ANNA_4)
    phone.open(game).press("Play on to 11", "Undo")
    assert saved(phone, forms)["target"] == 3


@pytest.mark.parametrize("screen", ["evening", "table#standings"])
def test_sharing_says_what_happened_within_view(new_phone, forms, screen):
    forms.finished()
    phone = sized(new_phone, "text 200%").open(screen)

    def says(way, words):
        phone.press("Share", way)
        expect(phone.page.get_by_text(words)).to_be_in_viewport(ratio=1)

    says("As text", "Copied: paste it in the chat")
    says("As a picture", "The picture is in your downloads")
    phone.page.evaluate("() => { document.execCommand = () => false; }")
    says("As text", "This browser would not copy it.")
    phone.sees("Scopa ·", ".question")
    phone.press("Close")
    phone.page.evaluate("() => { navigator.share = async () => {}; }")
    says("As text", "Shared")
    phone.page.evaluate("() => { navigator.share = () => Promise.reject({ name: 'AbortError' }); }")
    says("As text", "Nothing was shared")


def test_back_from_a_page_of_the_desk_goes_in_no_circle(phone, forms):
    forms.finished()
    phone.open("table#standings").tap(phone.page.locator(".rank").first)
    phone.press("Rename, merge or hide")
    phone.page.fill("#name", "Annina")
    phone.press("Rename")
    phone.sees("Anna is now Annina.")
    phone.press("Back")
    phone.sees("Latest games")
    phone.press("Back")
    phone.sees("Standings")
    phone.press("More", "Invite")
    phone.page.wait_for_selector(".qr")
    phone.press("Back")
    phone.sees("At the table")
    phone.press("Back")
    phone.page.wait_for_selector("[data-table=play][aria-current]")
