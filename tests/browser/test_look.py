"""What fits on a phone, what axe says, and what a first visit weighs."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from .. import deals
from ..deals import ANNA_4, BEPPE_4, spread

LONG = ("Massimiliano Alessandro Bianch", "Nonna Maria Concetta 👵", "علي", "W" * 30, "Eva", "李明")
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

MEASURE = """() => {
  const shown = (query) => [...document.querySelectorAll(query)].filter((e) => e.offsetParent);
  const box = (e) => e.getBoundingClientRect();
  const root = document.documentElement, rows = document.querySelector(".rows");
  return {
    sideways: root.scrollWidth > root.clientWidth || rows.scrollWidth > rows.clientWidth,
    scrolls: root.scrollHeight > root.clientHeight || rows.scrollHeight > rows.clientHeight,
    save: box(document.querySelector("#save")).bottom <= root.clientHeight,
    small: shown("main input, main button, nav > a, nav > details > summary")
      .filter((e) => Math.min(box(e).width, box(e).height) < 44).map((e) => e.outerHTML),
  };
}"""

# Names may end in an ellipsis; the app's own words may not be cut or stick out.
CLIPPED = """() => [...document.querySelectorAll("body *")]
  .filter((e) => e.checkVisibility() && !e.closest("svg, bdi, select, textarea, .unseen, .fan"))
  .filter((e) => e.scrollWidth > e.clientWidth + 1 && e.clientWidth
    || e.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
  .map((e) => e.outerHTML.slice(0, 120))"""


def level_round(sides):
    rows = {"cards_winner": 0, "diamonds_winner": 1, "sevens_winner": 0, "settebello": 1}
    return spread(rows | {"scopas": [0] * sides})


@pytest.mark.parametrize("locale", ["en", "it"])
@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 4), (4, 2), (6, 3), (6, 2)])
def test_a_round_fits_360_by_640(new_phone, table, players, sides, locale):
    phone = new_phone(locale=locale).open(
        game := table.start(*LONG[:players], sides=sides, target=2)
    )
    table.play(game, level_round(sides))  # adds the line "Level at 2"
    phone.page.wait_for_selector(".level")
    fits = {"sideways": False, "scrolls": False, "save": True, "small": []}
    phone.tap(".add[data-field=scopas-0]")
    assert phone.page.evaluate(MEASURE) == fits
    phone.enter(next(deal for deal in deals.recorded() if len(deal.scopas) == sides).fields())
    phone.page.wait_for_selector(".outcome")
    assert phone.page.evaluate(MEASURE) == fits
    table.post(f"{game}/target", {"target": "21"})
    phone.save()
    assert phone.page.evaluate(MEASURE) == fits


@pytest.mark.parametrize("size", [(360, 480), (360, 640), (640, 360), (768, 1024), (1280, 720)])
def test_six_sides_and_house_rules_stay_usable_on_any_screen(new_phone, table, size):
    phone = new_phone(viewport={"width": size[0], "height": size[1]})
    phone.open(table.start(*LONG, rules="cirulla"))
    deal = deals.Deal([n % 6 for n in range(40)], [1, 0, 0, 0, 0, 0])
    found = phone.page.evaluate(MEASURE)
    assert (found["sideways"], found["save"], found["small"]) == (False, True, [])
    phone.play(deal.fields())
    phone.sees_totals(*deals.points(deal, "primiera"))


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "it")])
def test_no_page_has_axe_violations_or_clipped_words(new_phone, table, scheme, locale):
    phone = new_phone(color_scheme=scheme, locale=locale, reduced_motion="reduce")
    page, found = phone.page, {}

    def check(name):
        page.wait_for_timeout(150)
        result = Axe().run(page, options={"runOnly": TAGS}).response["violations"]
        faults = [(v["id"], v["nodes"][0]["html"]) for v in result] + page.evaluate(CLIPPED)
        found.update({name: faults} if faults else {})

    def visit(*paths):
        for path in paths:
            phone.open(path)
            check(path)

    visit("games/new", "evening", "evenings", "standings", "board")
    table.finished(*LONG[:4], sides=2)
    table.finished()
    table.post(f"{table.start()}/abandon")
    table.start("Anna", "Beppe", "Carla", "Dino", rules="cirulla", with_donna=1, with_re_bello=1)
    table.start("Anna", "Beppe", "Carla", rules="chkobba")
    table.play(game := table.start(), ANNA_4, BEPPE_4)
    visit("games/1", "games/3", "games/4", "games/5", "games/1/rounds", "games/4/help", "games/new")
    visit(f"{game}/rounds", f"{game}/rounds/1", f"{game}/settings", "evening", "evenings", "board")
    visit("standings", "players/1", "players/1/edit", "invite", "scorebook", "link", "import")
    visit("imported?games=2&game=1", "games/99", game)
    phone.tap(".menu summary")
    check("menu")
    phone.tap("h1")
    phone.enter(ANNA_4)
    check("preview")
    page.context.set_offline(True)
    phone.tap("#save")
    page.wait_for_selector(".waiting")
    check("waiting")
    table.play(game, BEPPE_4)
    page.context.set_offline(False)
    page.wait_for_selector(".differs")
    check("conflict")
    phone.open(game).page.wait_for_selector(".late")
    check("late draft")
    page.context.clear_cookies()
    page.goto(phone.home.split("/b/")[0])
    check("front")
    assert not found, "\n".join(map(str, found.items()))


def test_the_first_visit_to_a_game_is_at_most_29_kb(phone, table):
    table.play(game := table.start(), *[ANNA_4, BEPPE_4] * 4)
    session, sizes = phone.page.context.new_cdp_session(phone.page), []
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    with phone.page.expect_response("**/version"):
        phone.open(game)
    # A headless browser may skip these two, which a phone fetches.
    for link in ("icon", "manifest"):
        phone.page.evaluate(
            f"fetch(document.querySelector('[rel={link}]').href).then(r => r.text())"
        )
    phone.page.wait_for_timeout(200)
    print(f"first visit: {sum(sizes)} bytes in {len(sizes)} requests")
    assert 10_000 < sum(sizes) <= 29_000
