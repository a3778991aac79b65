"""What a slow phone's work costs with ten years of games on it, against ten games."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from playwright.sync_api import Page, sync_playwright

from .phone import busy_time, chromium, idle_second, new_page, play
from .rig import ROUND, Phone, Site, progress, report, scorekeeper

FEW, MANY = 10, 2_000  # games
# One opening or tap may take twice as long as the next, so the two phones take many turns.
OPENINGS = 21
ROUNDS = 45
IDLE_SPELLS = 7
WATCHED_ROUNDS = 5

Cost: TypeAlias = tuple[str, int, float]  # what was timed, with how many games, and its seconds


def whole_book() -> None:
    costs: dict[tuple[str, int], list[float]] = defaultdict(list)
    with sync_playwright() as playwright, scorekeeper(FEW) as few, scorekeeper(MANY) as many:
        browser = chromium(playwright)
        sites = {FEW: few, MANY: many}
        pages = {games: new_page(browser) for games in sites}
        started = {games: Phone(site).start(rounds=2) for games, site in sites.items()}
        for games, site in sites.items():
            first = open_table(pages[games], site)
            took = until_quiet(pages[games])
            print(f"  new phone, {games:,} games: pad after {first:.2f} s, all after {took:.0f} s")
            pages[games].goto("about:blank")
        for what, games, seconds in [*_openings(pages, sites), *_playing(pages, sites)]:
            costs[what, games].append(seconds)
        waits = [_to_a_watcher(pages[MANY], many, started[MANY]) for _ in range(WATCHED_ROUNDS)]
    for what in ("opening", "a tap", "Save", "an idle second"):
        with_many, with_few = (statistics.median(costs[what, games]) for games in (MANY, FEW))
        report(f"{what}, 2,000 games / ten", with_many, with_few, 1.2)
    report("a round to a watcher, slowest / 2 s", max(waits), 2, 1)


def _openings(pages: dict[int, Page], sites: dict[int, Site]) -> Iterator[Cost]:
    for _ in progress(range(OPENINGS), "openings"):
        for games, page in pages.items():
            yield "opening", games, open_table(page, sites[games])
            page.goto("about:blank")
            time.sleep(0.5)  # for the page that has gone to be cleared away


def _playing(pages: dict[int, Page], sites: dict[int, Site]) -> Iterator[Cost]:
    """Leaves both tables open."""
    for games, page in pages.items():
        open_table(page, sites[games])
        until_quiet(page)
    for _ in progress(range(ROUNDS), "rounds"):
        for games, page in pages.items():
            _, tap, save = play(page)
            yield "a tap", games, tap
            yield "Save", games, save
    for _ in progress(range(IDLE_SPELLS), "idle spells"):
        for games, page in pages.items():
            play(page)
            yield "an idle second", games, idle_second(page, busy_time(page))


def open_table(page: Page, site: Site) -> float:
    began = time.time()
    page.goto(f"http://scopa.test:{site.port}{site.homes[0]}", wait_until="commit")
    time.sleep(2.5)  # asking sooner would take the processor from the page
    return float(page.evaluate("window.usable")) / 1000 - began


def until_quiet(page: Page) -> float:
    """Returns the seconds from opening to the last reply that had more than a poll's."""
    last_news = """Math.max(...performance.getEntriesByType("resource")
      .filter((one) => one.decodedBodySize > 200).map((one) => one.responseEnd))"""
    while page.evaluate(f"performance.now() - {last_news}") < 3000:
        time.sleep(1)
    return float(page.evaluate(last_news)) / 1000


def _to_a_watcher(page: Page, site: Site, game: str) -> float:
    title, began = page.title(), time.time()
    Phone(site).post(game, ROUND)
    page.wait_for_function("(title) => document.title !== title", arg=title)
    return time.time() - began
