"""The table in Chromium on a slow link and a slow phone."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from .rig import Phone, Site, progress, report, scorekeeper

YARDSTICK = "7608c26"  # the commit whose first visit sets the limit
ROUND_TRIP = 0.150
LINK = {"latency": ROUND_TRIP * 1000, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
SLOWER = 4  # how many times the phone's processor is slowed
VISITS, ROUNDS = 9, 15
IDLE_SECONDS = 10  # a page looks at its storage every five, so any such spell has two looks

# When the pad's keys are first there, by the clock that this process shares.
USABLE = """new MutationObserver(() => {
  if (document.querySelector(".keys button")) window.usable ??= Date.now();
}).observe(document, { childList: true, subtree: true })"""

# From the tap to the end of the first frame that follows it.
TAP = """(query) => new Promise((done) => {
  const began = performance.now();
  document.querySelector(query).click();
  requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
})"""


def phone() -> None:
    with sync_playwright() as playwright, scorekeeper(0) as now, _yardstick() as then:
        browser = chromium(playwright)
        links = [f"http://scopa.test:{site.port}{site.homes[0]}" for site in (now, then)]
        for site in (now, then):
            Phone(site).start(rounds=8)
        visits = [
            [visit(new_page(browser), link) for link in links]
            for _ in progress(range(VISITS), "visits")
        ]
        first, before = map(statistics.median, zip(*visits, strict=True))

        page = new_page(browser)
        visit(page, links[0])
        scopas, points, saves = zip(
            *(play(page) for _ in progress(range(ROUNDS), "rounds")), strict=True
        )
        seen = _scopas_seen(page, browser, links[0])
        now.process.suspend()  # connections are accepted, and nothing is answered
        try:
            page.goto("about:blank")
            second = visit(page, links[0])
        finally:
            now.process.resume()
    report("first visit / the yardstick's", first, before, 1.1)
    report("a scopa on its own phone / round trip", statistics.median(scopas), ROUND_TRIP, 0.33)
    report("last tap to the points / round trip", statistics.median(points), ROUND_TRIP, 0.33)
    report("Save to the next round / round trip", statistics.median(saves), ROUND_TRIP, 0.33)
    report("slowest scopa to a watcher / 2 s", max(seen), 2, 1)
    print(f"  second visit, with no request answered: usable after {second * 1000:.0f} ms")


def chromium(playwright: Playwright) -> Browser:
    rules = "--host-resolver-rules=MAP scopa.test 127.0.0.1, MAP * ~NOTFOUND"
    path = shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", {"offline": False, **LINK})
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    page.add_init_script(USABLE)
    return page


def visit(page: Page, link: str) -> float:
    for other in page.context.browser.contexts if page.context.browser else ():
        if other is not page.context:
            other.close()
    began = time.time()
    page.goto(link, wait_until="commit")
    time.sleep(2.5)  # asking sooner would take the processor from the page
    return float(page.evaluate("window.usable")) / 1000 - began


class Taps(NamedTuple):
    """Seconds."""

    scopa: float
    last_key: float
    save: float


def play(page: Page) -> Taps:
    """Two points each, and a scopa."""
    times = []
    keys = (f".keys [data-value='{key}']" for key in (23, 6, 1, 1))
    for query in (".sweep", *keys, "#save"):
        time.sleep(0.5)
        times.append(page.evaluate(TAP, query))
    return Taps(times[0], *times[-2:])


def busy_time(page: Page) -> Callable[[], float]:
    """Returns a reading of the seconds that the page has been busy."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def reading() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    return reading


def idle_second(page: Page, busy: Callable[[], float]) -> float:
    """The garbage of play is collected first. Left to itself, the browser does that once, some
    seconds later, and it costs as much as the whole spell that it happens to fall in.
    """
    time.sleep(1)
    page.request_gc()
    time.sleep(1)
    before = busy()
    time.sleep(IDLE_SECONDS)
    return (busy() - before) / IDLE_SECONDS


def _scopas_seen(scorer: Page, browser: Browser, link: str) -> list[float]:
    """How long each takes to show on a second slow phone, wherever in its second of polling."""
    watcher = new_page(browser)
    watcher.goto(link)
    watcher.wait_for_selector(".swept", state="attached")
    times = []
    for count in progress(range(1, 11), "scopas"):
        time.sleep(1 + count / 10)
        began = time.time()
        scorer.evaluate(TAP, ".sweep")
        shows = "(count) => parseInt(document.querySelector('.swept').textContent) === count"
        watcher.wait_for_function(shows, arg=count)
        times.append(time.time() - began)
    watcher.context.close()
    return times


@contextmanager
def _yardstick() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(__file__).parents[1]
        subprocess.run(["git", "clone", "-qn", root, folder], check=True)
        subprocess.run(["git", "checkout", "-q", YARDSTICK], cwd=folder, check=True)
        command = [sys.executable, "-m", "scorekeeper", "--host", "127.0.0.1", "--port", "0"]
        command += ["--data", f"{folder}/data"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                told = next(line for line in server.stdout or () if "http://" in line)
                port, path = told.strip().rsplit(":", 1)[1].split("/", 1)
                yield Site(int(port), [f"/{path}"], psutil.Process(server.pid))
            finally:
                server.terminate()
