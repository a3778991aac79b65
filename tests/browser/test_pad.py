"""The round screen's behaviour."""

import pytest
from playwright.sync_api import expect

from .. import deals
from ..deals import ANNA_4

NAMES = ("Anna", "Beppe", "Carla", "Dino")


def recorded(sides):
    return [deal for deal in deals.recorded() if len(deal.scopas) == sides]


def offered(phone):
    return phone.page.locator(".keys button").all_inner_texts()


@pytest.mark.parametrize(("sides", "most"), [(2, 6.5), (3, 10), (4, 13.5)])
def test_mean_taps_for_a_round(phone, table, sides, most):
    game, rounds = table.start(*NAMES[:sides], target=201), recorded(sides)
    phone.open(game)
    for deal in rounds:
        phone.play(deal.fields())
    print(f"{sides} sides: {phone.taps / len(rounds):.2f} taps over {len(rounds)} rounds")
    assert phone.taps / len(rounds) <= most
    scored = [played["points"] for played in table.json(f"{game}.json")["rounds"]]
    assert scored == [deals.points(deal) for deal in rounds]


def test_mean_taps_for_a_two_sided_primiera(phone, table):
    game, rounds, taps = table.start(rules="classic", target=201), recorded(2), 0
    phone.open(game)
    for deal in rounds:
        fields = deal.fields()
        phone.key(fields["cards-0"])
        phone.key(fields["diamonds-0"])
        before = phone.taps
        phone.enter({name: value for name, value in fields.items() if "scopas" not in name})
        taps += phone.taps - before
        phone.save()
    print(f"primiera: {taps / len(rounds):.2f} taps over {len(rounds)} rounds")
    assert taps / len(rounds) <= 6.5
    for played, deal in zip(table.json(f"{game}.json")["rounds"], rounds, strict=True):
        deal.scopas = [0, 0]
        assert played["points"] == deals.points(deal, "primiera")


def test_the_pad_offers_what_is_left_and_shows_what_it_worked_out(phone, table):
    phone.open(table.start(*NAMES[:3]))
    for key in (14, 13, 7):
        phone.key(key)
    assert (offered(phone), phone.values("cards")) == (["0", "1", "2", "3"], ["14", "13", "13"])
    expect(phone.page.locator("#cards-2")).to_have_attribute("title", "worked out")
    phone.tap("#cards-2")
    phone.key(15)
    phone.sees("2 too many", "[data-name=cards]")
    phone.tap("#diamonds-0")
    assert offered(phone) == [str(n) for n in range(11)]
    for key in (10, 1, 1):
        phone.key(key)
    assert phone.asked() is None  # no sixes to break a tie, and only Anna can hold the settebello
    phone.save()
    phone.sees("Cards add up to 42; the deck has 40", ".dock")
    assert phone.values("cards") == ["14", "13", "15"]
    phone.tap("#cards-2")
    phone.key(13)
    phone.save()
    phone.sees_totals(3, 0, 1)


def test_an_untouched_form_is_not_sent_and_the_pad_never_waits_for_the_preview(phone, table):
    phone.open(game := table.start())
    phone.page.route("**/preview?*", lambda route: None)  # never answered
    phone.tap("#save")
    assert phone.asked() == "cards-0"
    phone.play(ANNA_4)
    assert table.totals(game) == [4, 0]


@pytest.mark.parametrize("sides", [2, 4])
def test_a_scopa_is_one_tap_to_add_and_one_to_take_back(phone, table, sides):
    phone.open(table.start(*NAMES[:sides]))
    for button in ("add", "add", "take"):
        phone.tap(f".{button}[data-field=scopas-1]")
    expect(phone.page.locator(".total i").nth(1)).to_have_text("+1")
    assert phone.asked() == "cards-0"


@pytest.mark.parametrize("height", [540, 640])
@pytest.mark.parametrize("rules", ["family", "classic"])
def test_plus_stays_under_the_finger(new_phone, table, rules, height):
    phone = new_phone(viewport={"width": 360, "height": height})
    phone.open(table.start(*NAMES[:3], rules=rules))
    plus = phone.page.locator(".add[data-field=scopas-0]")
    for deal in recorded(3)[:2]:  # the second time with the notice of the first
        box = plus.bounding_box()
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 22)
        expect(plus).to_have_text("2")
        phone.play(deal.fields())


def test_a_real_keyboard(new_phone, table):
    phone = new_phone(has_touch=False, is_mobile=False, viewport={"width": 1280, "height": 720})
    phone.open(table.start())
    phone.page.keyboard.type("23\n10\n2\n1\n")
    phone.sees("Sevens tied 2-2; Beppe has more sixes", ".preview")
    phone.page.keyboard.press("Enter")
    phone.sees_totals(3, 1)
    phone.page.keyboard.type("12\n4\n1\n")
    phone.page.keyboard.press("ArrowRight")
    phone.page.keyboard.type("\n\n")
    phone.sees_totals(3, 5)


def test_a_verdict_takes_the_place_of_a_count_and_gives_it_back(phone, table):
    phone.open(game := table.start())
    for side in ("1", "tie", "0"):
        phone.press("Skip counting")
        phone.key(side)
    phone.key(0)
    phone.sees("Cards to Beppe, by the table's verdict", ".preview")
    phone.tap("#diamonds-0")
    phone.press("Count instead")
    phone.key(6)
    phone.save()
    assert table.json(f"{game}.json")["rounds"][0]["entry"] == {
        "cards-winner": 1,
        "diamonds": [6, 4],
        "sevens-winner": 0,
        "settebello": 0,
        "scopas": [0, 0],
    }


def test_extras_cost_taps_only_when_scored(phone, table):
    phone.open(table.start(with_napola=1, with_extra=1, with_grande=1))
    phone.enter(ANNA_4)
    assert phone.taps == 4
    for selector in ("[name=grande][value='1']",) * 2 + ("[name=napola][value='0']",):
        phone.tap(selector)
    phone.key(4)
    phone.tap("#extra-1")
    phone.key(3)
    phone.save()
    phone.sees_totals(8, 3)


def test_a_round_is_corrected_in_three_taps_and_undone_in_one(phone, table):
    table.play(game := table.start(), ANNA_4, ANNA_4)
    phone.open(f"{game}/rounds")
    phone.tap("[href$='rounds/1#sevens-1']")
    phone.key(4)
    phone.save()
    phone.sees_totals(6, 2)  # with all the sevens, Beppe must have the settebello too
    assert phone.taps == 3
    phone.press("Undo")
    phone.sees_totals(8, 0)
