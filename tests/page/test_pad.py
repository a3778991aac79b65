"""The round screen's behaviour."""

import pytest
from playwright.sync_api import expect

from ..support import deals
from ..support.deals import ANNA_4, BEPPE_4, spread

NAMES = ("Anna", "Beppe", "Carla", "Dino")


def recorded(sides):
    return [deal for deal in deals.recorded() if len(deal.scopas) == sides]


def offered(phone):
    return phone.page.locator(".keys button").all_inner_texts()


def last_entry(phone, forms, game):
    phone.sent()
    return forms.json(f"{game}.json")["rounds"][-1]["entry"]


@pytest.mark.parametrize(("sides", "most"), [(2, 6.5), (3, 10), (4, 13.5)])
def test_mean_taps_for_a_round(phone, forms, sides, most):
    game, rounds = forms.start(*NAMES[:sides], target=201), recorded(sides)
    phone.open(game).play(*(deal.fields() for deal in rounds))
    print(f"{sides} sides: {phone.taps / len(rounds):.2f} taps over {len(rounds)} rounds")
    assert phone.taps / len(rounds) <= most
    phone.sent()
    assert forms.points(game) == [deals.points(deal) for deal in rounds]


def test_mean_taps_for_a_two_sided_primiera(phone, forms):
    game, rounds, taps = forms.start(rules="classic", target=201), recorded(2), 0
    phone.open(game)
    for deal in rounds:
        deal.scopas = [0, 0]
        fields = deal.fields()
        phone.key(fields["cards-0"], fields["diamonds-0"])
        before = phone.taps
        phone.enter(fields)
        taps += phone.taps - before
        phone.save()
    print(f"primiera: {taps / len(rounds):.2f} taps over {len(rounds)} rounds")
    assert taps / len(rounds) <= 6.5
    phone.sent()
    assert forms.points(game) == [deals.points(deal, "primiera") for deal in rounds]


@pytest.mark.quick
def test_the_pad_offers_what_is_left_and_shows_what_it_worked_out(phone, forms):
    phone.open(forms.start(*NAMES[:3])).key(14, 13, 7)
    assert (offered(phone), phone.values("cards")) == (["0", "1", "2", "3"], ["14", "13", "13"])
    expect(phone.page.locator(".worked")).to_have_attribute("data-cell", "cards-2")
    phone.cell("cards-2")
    phone.key(15)
    phone.cell("diamonds-0")
    assert offered(phone) == [str(n) for n in range(11)]
    phone.key(10, 1, 1)
    assert phone.asked() is None  # no sixes to break a tie, and only Anna can hold the settebello
    phone.tap("#save")
    phone.sees("Cards add up to 42; the deck has 40", ".dock")
    phone.cell("cards-2")
    phone.key(13)
    phone.save()
    phone.sees_totals(3, 0, 1)


def test_the_preview_counts_the_earlier_rounds(phone, forms):
    forms.play(game := forms.start(target=8), ANNA_4)
    phone.open(game).enter(ANNA_4)
    phone.sees("Anna has the most cards, 23 to 17", ".preview")
    phone.sees("Anna wins the game", ".outcome")
    phone.sees("4 + 4", ".totals")


@pytest.mark.parametrize("height", [548, 640])
@pytest.mark.parametrize("rules", ["family", "classic"])
def test_plus_stays_under_the_finger(new_phone, forms, rules, height):
    phone = new_phone(viewport={"width": 360, "height": height})
    phone.open(forms.start(*NAMES[:3], rules=rules))
    plus = phone.page.locator("[data-cell=scopas-0]")
    for deal in recorded(3)[:2]:  # the second time with the notice of the first
        box = plus.bounding_box()
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 22)
        assert (phone.values("scopas")[0], plus.bounding_box()) == ("2", box)
        for _ in range(2):
            phone.tap(phone.page.locator(".unsweep").first)
        phone.play(deal.fields())


def test_a_real_keyboard(new_phone, forms):
    phone = new_phone(has_touch=False, is_mobile=False, viewport={"width": 1280, "height": 720})
    phone.open(forms.start())
    phone.page.keyboard.type("23\n10\n2\n1\n")
    phone.sees("Sevens tied 2-2; Beppe has more sixes", ".preview")
    phone.page.keyboard.press("Enter")
    phone.sees_totals(3, 1)
    phone.page.keyboard.type("12\n4\n1\n2\n")
    phone.sees_totals(3, 5)


def test_the_back_key_takes_back_answers_and_leaves_the_scopas(phone, forms):
    phone.open(forms.start()).key(23, 6)
    phone.cell("scopas-1")
    phone.cell("cards-0")
    phone.key(24)
    for cards, diamonds in (("23", "6"), ("23", "")):
        phone.press("Take back the last answer")
        assert (phone.values("cards")[0], phone.values("diamonds")[0]) == (cards, diamonds)
    phone.press("Take back the last answer")
    assert (phone.values("scopas"), phone.asked()) == (["0", "1"], "cards-0")


def test_undo_after_save_reopens_the_round_filled_in(phone, forms):
    phone.open(game := forms.start()).play(ANNA_4 | {"scopas-1": "1"})
    phone.press("Undo")
    phone.sees("Undone: round 1 is open again.")
    phone.press("Take back the last answer")
    phone.key(1)
    phone.save()
    phone.sent()
    assert forms.points(game) == [[3, 2]]
    phone.press("Score sheet")
    phone.sees_no("A removed round")


def test_a_table_that_never_counts_says_so_once(phone, forms):
    phone.open(game := forms.start(rules="classic")).press("Pick who has most")
    for _ in range(2):
        phone.page.reload()
        phone.taps = 0
        phone.cell("scopas-1")
        phone.key(0)
        for cell in ("settebello-0", "scopas-1", "diamonds-winner-1", "primiera-winner-0"):
            phone.cell(cell)
        phone.sees("Cards to Anna\n", ".preview")
        phone.save()
        assert phone.taps == 7
    phone.key(1)
    phone.cell("cards-winner-1")
    phone.press("Count")
    assert offered(phone) == [*map(str, range(14, 27)), "…"]
    phone.key(30, "tie", 0, 1)
    phone.save()
    rows = {"cards": [30, 10], "diamonds-winner": "tie", "primiera-winner": 0, "settebello": 1}
    assert last_entry(phone, forms, game) == rows | {"scopas": [0, 0]}
    assert phone.asked() == "cards-winner"


def test_skipping_one_row_leaves_a_table_that_counts_counting(phone, forms):
    phone.open(forms.start()).press("Pick who has most")
    phone.key(1)
    phone.press("Count")
    phone.play(ANNA_4)
    phone.sees_totals(3, 1)
    assert phone.asked() == "cards-0"


def test_extras_cost_taps_only_when_scored_and_can_go_to_nobody(phone, forms):
    phone.open(forms.start(with_napola=1, with_extra=1, with_grande=1)).enter(ANNA_4)
    assert phone.taps == 4
    for cell in ("napola-1", "Nobody", "grande-1", "grande-1", "Nobody", "napola-0"):
        phone.press(cell) if cell == "Nobody" else phone.cell(cell)
    phone.key(4)
    phone.cell("extra-1")
    phone.key(3)
    phone.save()
    phone.sees_totals(8, 3)


def test_a_napola_that_a_correction_rules_out_is_named_and_can_go(phone, forms):
    rows = {"cards": [14, 13, 13], "diamonds": [5, 0, 5], "sevens": [1, 1, 2], "settebello": 2}
    game = forms.start(*NAMES[:3], with_napola=1)
    forms.play(game, spread(rows | {"napola": 0, "napola_length": 3}))
    phone.open(f"{game}/rounds/1")
    for cell, key in (("diamonds-0", 0), ("diamonds-1", 5)):
        phone.cell(cell)
        phone.key(key)
    phone.sees("Anna cannot have the napola with diamonds at 0")
    phone.cell("napola-0")
    phone.press("Nobody")
    phone.save()
    phone.sent()
    assert forms.totals(game) == [1, 0, 2]


@pytest.mark.quick
def test_a_correction_withdraws_what_followed_from_the_mistake(phone, forms):
    phone.open(game := forms.start(rules="classic", with_napola=1, target=21)).key(
        23, 9, 6, 7, 6, 7, 6, 7, 6
    )
    phone.save()
    phone.sees_totals(9, 1)
    phone.taps = 0
    phone.press("Correct round 1")
    phone.cell("diamonds-0")
    phone.key(7)
    phone.sees("Napola was saved for Anna. Whose now?")
    phone.press("Nobody")
    phone.save()
    assert phone.taps == 5
    assert "napola" not in last_entry(phone, forms, game)


def test_a_settebello_that_no_longer_follows_is_asked_for(phone, forms):
    forms.play(game := forms.start(), {"cards-0": "23", "diamonds-0": "6", "sevens-0": "4"})
    phone.open(f"{game}/rounds/1").cell("sevens-0")
    phone.key(3)
    assert phone.asked() == "settebello"


def test_a_correction_warns_first_and_each_undo_says_that_it_undid(phone, forms):
    forms.play(game := forms.start(target=5), ANNA_4, BEPPE_4, BEPPE_4)
    phone.open(game).press("Score sheet")
    phone.choose("Round 1")
    phone.cell("scopas-0")
    phone.sees("The winner changes from Beppe to Anna. 2 later rounds stop counting.")
    phone.save()
    phone.sees("not counted")
    phone.press("Undo")
    phone.sees("Undone: round 1 is as it was. The winner changes from Anna to Beppe.")
    phone.choose("Round 2")
    phone.press("Remove")
    phone.sees("Round 2 removed.")
    phone.page.go_back()
    phone.sees("How many cards for Anna?")
    phone.press("Score sheet", "Put it back")
    phone.sent()
    assert forms.points(game) == [[4, 0], [0, 4], [0, 4]]


def test_the_screen_stays_awake_with_one_lock_from_when_it_is_shown_and_after_it_was_hidden(
    phone, forms
):
    phone.page.add_init_script("""window.locks = [];
      navigator.wakeLock = { async request() {
        const lock = new EventTarget();
        lock.release = () => lock.dispatchEvent(new Event("release"));
        locks.push(lock);
        return lock;
      } }""")
    forms.start()
    phone.open("table#board").sees("Anna")
    phone.press("Back")
    phone.cell("scopas-0")
    assert phone.page.evaluate("locks.length") == 1
    phone.set_hidden(True)
    phone.page.evaluate("locks[0].release()")
    phone.set_hidden(False)
    phone.page.wait_for_function("() => locks.length === 2")


def test_pulling_down_on_the_round_screen_is_held(phone, forms):
    pull = """(target) => !target.dispatchEvent(
      new TouchEvent("touchmove", { bubbles: true, cancelable: true }))"""
    assert phone.open(forms.start()).page.locator(".keys").evaluate(pull)
    phone.press("Menu")
    assert not phone.page.locator("h1").evaluate(pull)


def test_rows_that_lie_below_are_announced_in_a_correction(phone, forms):
    forms.play(game := forms.start(rules="classic"), recorded(2)[0].fields())
    rows = phone.open(f"{game}/rounds/1").page.locator(".rows")
    expect(rows).to_contain_class("more")
    rows.evaluate("(rows) => rows.scrollTo(0, 1000)")
    expect(rows).not_to_contain_class("more")


def test_the_rules_open_in_view_and_offer_the_usual_targets(phone):
    phone.open().seat("Anna", "Beppe", "Carla", "Dino")
    phone.unfold("Family Scopa")
    expect(phone.control("16")).to_be_in_viewport()
    phone.press("16", "Start the game")
    phone.sees("to 16")
