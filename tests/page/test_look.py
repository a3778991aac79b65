"""Every screen at every size: nothing clipped, split or overlapping, and nothing that axe minds."""

from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorekeeper.web import assets, bundling
from scorekeeper.web.language import LANGUAGES

from ..support import deals
from ..support.deals import ANNA_4, BEPPE_4, spread
from .sizes import LONG, SIZES, sized

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
FAULTS = f"() => {{ {(Path(__file__).parent / 'faults.js').read_text('utf-8')}; return faults(); }}"

SCROLLS = """() => [document.documentElement, ...document.querySelectorAll(".scrolls, .asking")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className || "page")"""

# A copy of this one, whose games are unsent and whose link does not work.
ANOTHER_SCOREBOOK = """() => {
  const id = "2@2099-12-28T20:00:00.000Z";
  for (const [key, text] of Object.entries(localStorage))
    localStorage[key.replace(/1@.*?Z/, id)] = text.replace(/"era":\\d+/, '"era":0');
  localStorage[`door:${id}`] = JSON.stringify({ links: [`/b/${"x".repeat(22)}/`] });
}"""


def level_round(sides):
    rows = {"cards_winner": 0, "diamonds_winner": 1, "sevens_winner": 0, "settebello": 1}
    return spread(rows | {"scopas": [0] * sides})


def walk(phone, forms, check):
    """Every screen, by selectors, since the words change with the language."""

    def visit(*paths):
        for path in paths:
            phone.open(path)
            check(path)

    def tap(selector, name):
        phone.tap(phone.page.locator(selector).first)
        check(name)

    visit("games/new", "evening", "table#standings")
    forms.play(forms.start(*LONG[:4], sides=2, target=104, start_0=100, start_1=101), ANNA_4)
    forms.finished(*LONG[2:4])
    forms.abandon(forms.start(*LONG[:2]))
    forms.remove(forms.start(*LONG[:3]))
    six = deals.Deal([n % 6 for n in range(40)], [1, 0, 0, 0, 0, 0]).fields()
    starts = {f"start_{side}": 100 + side for side in range(6)}
    forms.play(forms.start(*LONG, rules="cirulla", target=201, **starts), six)
    forms.play(forms.start(*LONG[:4], rules="escoba", target=150, start_2=120), level_round(4))
    forms.play(game := forms.start(*LONG[:2]), ANNA_4, BEPPE_4)
    visit(
        "games/1",
        "games/3",
        "games/6",
        forms.table("games/5", "sheet"),
        "games/5/rounds/1",
        "games/5",
    )
    phone.enter(six)
    check("Cirulla's preview")
    visit(
        forms.table("games/1", "sheet"),
        forms.table("games/1", "change"),
        "table#board",
        "evening",
        "games/new",
    )
    phone.seat(*LONG[:4])
    for summary in phone.page.locator("summary").all():
        phone.tap(summary)
    check("seating, unfolded")
    visit("table#standings")
    tap("summary", "the period")
    tap(".rank", "a player")
    tap(".rivalry", "a rivalry")
    visit("players/1/edit", "table#removed", forms.table("games/5", "help"))
    visit("table#evenings", forms.table("games/6", "help"))
    forms.upload(forms.get("export.json").text.replace('"removed":true', '"removed":false'))
    visit("invite", "scorebook", "link", "import", "imported", "games/99")
    visit(f"{game}/rounds/1", game)
    tap(".sweep", "a scopa")
    phone.tap(".unsweep")
    phone.open_pad()
    tap(".writing", "just the points")
    phone.tap(".writing")
    tap(".counting", "verdict")
    tap(".counting", "counting")
    phone.key(23)
    tap(".label", "a row's rule")
    phone.tap(".question .link")
    phone.enter(ANNA_4)
    check("preview")
    phone.page.context.set_offline(True)
    tap("#save", "unsent")
    tap(".pill", "menu")
    phone.page.go_back()
    forms.play(game, BEPPE_4)
    phone.page.context.set_offline(False)
    phone.page.wait_for_selector(".offer")
    check("a banner")
    tap(".offer", "two sheets")
    tap(".option", "the rounds of both")
    phone.tap(".actions .button")
    phone.cell("scopas-0")
    forms.play(game, BEPPE_4)
    phone.page.wait_for_selector(".question")
    check("a draft that a round has come in before")
    phone.tap(phone.page.locator(".question .button").first)
    forms._edit(game, lambda held: {"scorer": "another"})
    phone.page.wait_for_selector(".watch")
    check("watching")
    phone.tap(".actions .button")
    phone.tap(phone.page.locator(".tool").last)
    tap(".card .line:last-child", "ending the game")
    phone.tap("[data-table=evening]")
    tap(".actions .quiet", "question")
    tap(".question .button", "the evening won")
    phone.page.evaluate(ANOTHER_SCOREBOOK)
    phone.open("table#menu").page.reload()
    phone.page.wait_for_selector("a.offer")
    check("another scorebook's unsent play")
    phone.tap("a.offer")
    phone.tap(phone.page.locator(".scorebook .line").last)
    phone.page.wait_for_selector(".scorebook .problems")
    check("front")
    tap(".scorebook:has(.notice) .link:last-child", "forgetting")


@pytest.mark.parametrize(
    ("size", "locale"),
    [
        *((size, "it") for size in SIZES),
        *product(("usual", "narrow", "text 200%"), ("en", "es", "fr")),
        *product(("text 150%",), ("es", "fr")),
    ],
)
def test_no_screen_is_clipped_split_overlapping_or_too_wide(new_phone, forms, size, locale):
    phone, found = sized(new_phone, size, locale=locale), {}

    def check(name):
        phone.page.wait_for_function(
            "() => [...document.querySelectorAll('link[rel=stylesheet]')].every((l) => l.sheet)"
        )
        for fault in phone.page.evaluate(FAULTS):
            found.setdefault(fault, name)

    walk(phone, forms, check)
    assert not found, "\n" + "\n".join(f"{name}: {fault}" for fault, name in found.items())


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "it")])
def test_axe_minds_no_screen(new_phone, forms, scheme, locale):
    phone, found = sized(new_phone, "usual", color_scheme=scheme, locale=locale), {}

    def check(name):
        phone.page.wait_for_timeout(100)
        for one in Axe().run(phone.page, options={"runOnly": TAGS}).response["violations"]:
            found.setdefault((one["id"], one["nodes"][0]["html"][:150]), name)

    walk(phone, forms, check)
    assert not found, "\n".join(map(str, found.items()))


@pytest.mark.parametrize(
    ("size", "players", "sides"),
    [("small iPhone", 2, 2), ("usual", 3, 3), ("usual", 4, 4), ("usual", 6, 2), ("usual", 6, 3)],
)
def test_a_round_fits_without_scrolling_notices_included(new_phone, forms, size, players, sides):
    phone = sized(new_phone, size, locale="it")
    forms.play(game := forms.start(*LONG[:players], sides=sides, target=2), level_round(sides))
    assert phone.open(game).page.evaluate(SCROLLS) == []  # with the line "Level at 2"
    forms.retarget(game, 21)
    phone.sees("a 21")
    phone.page.context.set_offline(True)
    phone.enter(next(deal for deal in deals.recorded() if len(deal.scopas) == sides).fields())
    assert phone.page.evaluate(SCROLLS) == []
    phone.save()
    assert phone.page.evaluate(SCROLLS) == []


@pytest.mark.quick
def test_ten_rounds_fit_the_score_sheet(phone, forms):
    forms.play(game := forms.start(target=201), *[ANNA_4, BEPPE_4] * 5)
    last = phone.open(forms.table(game, "sheet")).page.locator("button.entry").nth(9).bounding_box()
    assert last["y"] + last["height"] <= phone.page.locator(".actions").bounding_box()["y"]


@pytest.mark.parametrize("size", ["usual", "narrow", "text 200%"])
@pytest.mark.parametrize("players", [2, 4, 6])
def test_similar_names_are_told_apart_over_their_columns(new_phone, forms, size, players):
    phone = sized(new_phone, size).open(forms.start(*LONG[:players]))
    phone.open_pad()
    phone.key(8)
    heads = phone.page.locator(".totals .team > span")
    assert len(set(heads.all_inner_texts())) == players
    assert not heads.evaluate_all(
        "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
    )


@pytest.mark.parametrize("size", ["text 200%", "zoom 200%"])
def test_a_game_is_played_with_large_text(new_phone, forms, size):
    phone = sized(new_phone, size).open()
    phone.seat("Anna", "Beppe")
    phone.press("Start the game")
    phone.enter(ANNA_4 | {"scopas-1": "1"})
    save = phone.page.locator("#save").bounding_box()
    assert save["y"] + save["height"] <= SIZES[size][1]
    phone.save()
    phone.sees_totals(4, 1)


def test_the_evenings_winner_comes_into_view_with_large_text(new_phone, forms):
    forms.finished()
    phone = sized(new_phone, "text 200%").open("evening")
    phone.press("End the evening")
    expect(phone.page.locator(".triumph h2")).to_be_in_viewport()


@pytest.mark.parametrize("name", assets.STYLES)
def test_minifying_leaves_every_selector_as_it_was(phone, name):
    selectors = """(text) => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(text);
        const within = ({ cssRules = [] }) =>
            [...cssRules].flatMap((rule) => [rule.selectorText, ...within(rule)]);
        return within(sheet);
    }"""
    whole = bundling.bundled_styles(assets.bundled("static") / "styles" / name)
    expected = phone.page.evaluate(selectors, whole)
    assert len(expected) > 100
    assert phone.page.evaluate(selectors, assets.text_of(name)) == expected


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_buttons_beside_save_keep_to_one_line(new_phone, forms, locale):
    phone = sized(new_phone, "usual", locale=locale).open(forms.start())
    phone.key(23)
    lines = """(buttons) => buttons.map((button) => {
        const range = new Range();
        range.selectNodeContents(button);
        return range.getClientRects().length;
    })"""
    assert phone.page.locator(".counting, #save").evaluate_all(lines) == [1, 1]
