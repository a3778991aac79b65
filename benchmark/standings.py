"""The standings on a slow phone, with ten years of games and with fifty."""

import statistics
import time

from playwright.sync_api import Browser, Page, sync_playwright

from .phone import ROUND_TRIP, TAP, chromium, new_page, play
from .rig import Phone, Site, progress, report, scorekeeper
from .whole_book import open_table, until_quiet

MANY, MOST = 2_000, 10_000  # games
OPENINGS = 7

# From the tap until the ranks have been drawn, and whether progress was shown meanwhile.
OPEN = """() => new Promise((done) => {
  const began = performance.now();
  let progress = false;
  document.querySelector("[data-table=standings]").click();
  const look = () => {
    progress ||= !!document.querySelector(".empty .meter");
    if (!document.querySelector(".standings")) return requestAnimationFrame(look);
    setTimeout(() => done([(performance.now() - began) / 1000, progress]));
  };
  requestAnimationFrame(look);
})"""


def standings() -> None:
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        many, most = (_costs(browser, games) for games in (MANY, MOST))
    report("the first time / round trip", many["first"], ROUND_TRIP, 6)
    report("afterwards / round trip", many["again"], ROUND_TRIP, 1)
    report("a tap on the pad / round trip", many["tap"], ROUND_TRIP, 0.33)
    report("the first time, 10,000 / 2,000", most["first"], many["first"], 6)
    report("memory, 10,000 / 2,000", most["heap"], many["heap"], 6, "MB")
    print(f"  progress was shown with 10,000 games: {bool(most['progress'])}")


def _costs(browser: Browser, games: int) -> dict[str, float]:
    with scorekeeper(games) as site, (page := new_page(browser)).context:
        Phone(site).start(rounds=2)
        open_table(page, site)
        until_quiet(page)
        openings = [_opening(page, site) for _ in progress(range(OPENINGS), f"{games:,} games")]
        first, again, showed_progress = map(statistics.median, zip(*openings, strict=True))
        page.evaluate(TAP, "[data-table=play]")
        time.sleep(1)
        tap = play(page).scopa
        session = page.context.new_cdp_session(page)
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"]
    return {"first": first, "again": again, "tap": tap, "heap": heap, "progress": showed_progress}


def _opening(page: Page, site: Site) -> tuple[float, float, bool]:
    """On a fresh page, whose games come from the phone's database: the first time, and again."""
    page.goto("about:blank")
    open_table(page, site)
    until_quiet(page)
    page.evaluate(TAP, ".tool:last-child")
    time.sleep(1)
    first, showed_progress = page.evaluate(OPEN)
    page.evaluate(TAP, "[data-table=evening]")
    time.sleep(1)
    return first, page.evaluate(OPEN)[0], showed_progress
