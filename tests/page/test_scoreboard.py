"""The scoreboard, measured: what is in view, how large it is, and how far apart."""

from itertools import combinations
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..support.deals import ANNA_4
from .sizes import LONG, set_font, sized

BOXES = f"() => {{ {(Path(__file__).parent / 'boxes.js').read_text('utf-8')}; return boxes(); }}"
SHORT = ("Anna", "Beppe", "Carla", "Dino", "Elena", "Franco")
TEXT_SIZES = ["usual", "text 150%", "text 200%"]


def begun(forms, names, sides):
    """A game in its second round. Every side has two digits, and the last is near the target."""
    starts = {f"start_{side}": 10 + side for side in range(sides - 1)} | {f"start_{sides - 1}": 18}
    game = forms.start(*names, sides=sides, **starts)
    forms.play(game, {f"points-{side}": "1" for side in range(sides)})
    return game


def boards(phone):
    phone.page.wait_for_selector(".scoreboard")
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return phone.page.evaluate(BOXES)


def gap(one, other):
    across = max(one["left"], other["left"]) - min(one["right"], other["right"])
    down = max(one["top"], other["top"]) - min(one["bottom"], other["bottom"])
    return max(across, down)


def check(board, least_name, least_total):
    words = board["names"] + board["totals"] + board["notes"]
    assert [one["text"] for one in words if not one["seen"]] == []
    assert min(one["size"] for one in board["names"]) >= least_name
    assert min(one["size"] for one in board["totals"]) >= least_total
    for total in board["totals"]:
        assert [one["text"] for one in words if one is not total and gap(total, one) < 6] == []
    # Closer than half a digit, two totals read as one number.
    assert all(gap(*pair) > pair[0]["size"] / 5 for pair in combinations(board["totals"], 2))


@pytest.mark.parametrize("size", TEXT_SIZES)
@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 4), (4, 2), (6, 3)])
@pytest.mark.parametrize(
    ("names", "locale", "least_name"), [(SHORT, "en", 18), (LONG, "it", 14)], ids=["short", "long"]
)
def test_every_name_and_total_is_in_view_for_the_scorer_a_watcher_and_the_scoreboard(
    new_phone, forms, size, players, sides, names, locale, least_name
):
    begun(forms, names[:players], sides)
    scorer, watcher = (sized(new_phone, size, locale=locale).open() for _ in range(2))
    scorer.cell(f"scopas-{sides - 1}")
    watcher.sees("1 scopa")
    [scored], [watched] = boards(scorer), boards(watcher)
    [shown] = boards(watcher.open("table#board"))
    for board in (scored, watched, shown):
        assert (len(board["names"]), len(board["totals"])) == (players, sides)
        check(board, least_name, least_total=56)
        first, last = board["totals"][0], board["totals"][-1]
        assert (first["top"] == last["top"]) == (sides == 2)
    for kind in ("names", "totals"):
        assert shown[kind][0]["size"] >= scored[kind][0]["size"]


@pytest.mark.parametrize("size", TEXT_SIZES)
def test_four_sides_stay_in_view_with_a_notice_and_the_computer_away(new_phone, forms, size):
    begun(forms, SHORT[:4], 4)
    phone = sized(new_phone, size, locale="it").open()
    phone.page.context.set_offline(True)
    phone.open_pad()
    phone.tap(".writing")
    phone.key(1, 1, 1, 1)
    phone.save()
    phone.page.wait_for_selector(".pill:not(.brief)")
    check(*boards(phone), least_name=18, least_total=56)


@pytest.mark.parametrize("size", TEXT_SIZES)
def test_six_sides_begin_with_the_first_and_scroll_to_the_last(new_phone, forms, size):
    begun(forms, SHORT, 6)
    phone = sized(new_phone, size).open()
    assert all(one["seen"] for one in boards(phone)[0]["totals"][:4])
    phone.page.locator(".sweep").last.scroll_into_view_if_needed()
    assert boards(phone)[0]["totals"][-1]["seen"]


@pytest.mark.parametrize("tables", [1, 2, 4, 6])
def test_up_to_six_tables_fit_a_tv(new_phone, forms, tables):
    seatings = [(4, 4), (2, 2), (6, 6), (4, 2), (3, 3), (6, 3)][:tables]
    for table, (players, sides) in enumerate(seatings):
        begun(forms, [f"{name} {'ABCDEF'[table]}" for name in SHORT[:players]], sides)
    tv = sized(new_phone, "TV").open("table#board")
    assert len(boards(tv)) == tables
    for board in boards(tv):
        check(board, least_name=15, least_total=34)
    assert tv.page.evaluate("document.documentElement.scrollHeight") == 720
    assert not tv.page.locator(".tabs").count()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_buttons_of_a_notice_on_the_tv_can_be_read(new_phone, forms, scheme):
    forms.start()
    tv = sized(new_phone, "TV", color_scheme=scheme).open("table#board")
    forms.post("link")
    tv.sees("Forget this scorebook")
    found = Axe().run(tv.page, options={"runOnly": ["color-contrast"]}).response
    assert (found["violations"], bool(found["passes"])) == ([], True)


def test_in_large_text_the_pad_waits_and_a_slip_is_taken_back(new_phone, forms):
    game = forms.start()
    phone = sized(new_phone, "text 150%").open()
    assert not phone.asked()
    phone.press("Score the round")
    assert (phone.asked(), phone.page.locator(".scoreboard").count()) == ("cards-0", 0)
    phone.press("Take back the last answer", "Score the round")
    phone.play(ANNA_4)
    check(*boards(phone), least_name=24, least_total=100)
    phone.press("Score the round", "Take back the last answer")
    assert not phone.control("Undo").count()  # it would be where ⌫ was
    phone.press("Score the round", "Just the points")
    phone.key(2)
    phone.open().key(3)  # half entered, so the pad is there
    phone.save()
    phone.sent()
    assert (forms.points(game), phone.asked()) == ([[4, 0], [2, 3]], None)


def test_the_screen_follows_a_change_of_text_size(new_phone, forms):
    begun(forms, SHORT[:4], 4)
    phone = sized(new_phone, "usual").open()
    boards(phone)
    set_font(phone, 32)
    phone.sees("Score the round")
    check(*boards(phone), least_name=18, least_total=56)


@pytest.mark.parametrize("size", [*TEXT_SIZES, "on its side"])
def test_a_watcher_sees_four_sides_with_the_computer_away(new_phone, forms, size):
    begun(forms, SHORT[:4], 4)
    scorer, watcher = (sized(new_phone, size, locale="it").open() for _ in range(2))
    scorer.cell("scopas-3")
    watcher.sees("1 scopa")
    watcher.page.context.set_offline(True)
    watcher.page.wait_for_selector(".pill")
    check(*boards(watcher), least_name=16, least_total=40)
    expect(watcher.page.locator(".actions .button")).to_be_in_viewport(ratio=1)
