"""What a phone's work costs with a long holiday unsent, against the same with nothing."""

import json
import statistics
import time
from datetime import date, timedelta
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from .phone import ROUNDS, SLOWER, busy_time, chromium, idle_second, play
from .rig import Phone, new_round, newest_game, progress, report, scorekeeper

FEW, MANY = 600, 6_000  # rounds
ROUNDS_A_GAME, GAMES_AN_EVENING = 10, 4
TURNS = 3
DAY = 86_400_000


def unsent() -> None:
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        turns = [(n, _costs(browser, n)) for n in progress((0, FEW, MANY) * TURNS, "phones")]

    def median(rounds: int, what: str) -> float:
        return statistics.median(costs[what] for n, costs in turns if n == rounds)

    for what in ("a tap", "Save", "an idle second"):
        report(f"{what}, 6,000 unsent / none", median(MANY, what), median(0, what), 1.5)
    report("sending 6,000 / 600", median(MANY, "sending"), median(FEW, "sending"), 12)


def _costs(browser: Browser, rounds: int) -> dict[str, float]:
    phone = browser.new_context(viewport={"width": 360, "height": 640})
    with scorekeeper(0) as site, phone:
        (client := Phone(site)).start(rounds=2)
        page = phone.new_page()
        page.goto(f"http://scopa.test:{site.port}{site.homes[0]}")
        page.wait_for_selector(".keys button")
        page.wait_for_timeout(1500)  # until the browser has kept the page
        phone.set_offline(True)
        page.evaluate(
            """(items) => {
              const key = Object.keys(localStorage).find((one) => one.endsWith(":roster"));
              for (const [name, text] of items) localStorage[key.replace(/roster$/, name)] = text;
              dispatchEvent(new Event("pageshow"));
            }""",
            _holiday(rounds, **newest_game(client.sync())),
        )
        session = phone.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        busy = busy_time(page)
        _, taps, saves = zip(*(play(page) for _ in progress(range(ROUNDS), "rounds")), strict=True)
        idle = idle_second(page, busy)
        before = busy()
        phone.set_offline(False)
        while page.locator(".pill").count():
            time.sleep(1)
        costs = {"a tap": statistics.median(taps), "Save": statistics.median(saves)}
        return costs | {"an idle second": idle, "sending": busy() - before}


def _holiday(rounds: int, game: Any, evening: Any) -> list[tuple[str, str]]:
    """Won games like this one, on the evenings before it, as the phone's storage holds them."""
    items: dict[str, object] = {}
    for number in range(rounds // ROUNDS_A_GAME):
        days_ago = rounds // ROUNDS_A_GAME // GAMES_AN_EVENING - number // GAMES_AN_EVENING
        at = evening["played"] - days_ago * DAY
        day = (date.fromisoformat(evening["date"]) - timedelta(days_ago)).isoformat()
        its_evening = evening | {"id": f"e{days_ago}", "date": day, "begun": at, "played": at}
        played = [new_round(at) for _ in range(ROUNDS_A_GAME)]
        uid, edits = f"g{number}", [one["id"][:8] for one in played]
        own = {"id": uid, "part": uid, "edits": edits, "evening": its_evening["id"]}
        version = game | own | {"begun": at + number, "played": at, "rounds": played, "called": 0}
        items[f"evening/e{days_ago}"] = {"evening": its_evening, "unsent": True, "stamp": 1}
        # A copy that was never sent, as static/book/items.js has it.
        items[f"game/{uid}"] = {"game": uid, "copies": [{"version": version, "era": 0}]}
    return [(name, json.dumps(value, separators=(",", ":"))) for name, value in items.items()]
