"""An evening in WebKit and in Firefox, and reopening in those and Chromium."""

import glob
import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from ..support import missing
from ..support.deals import ANNA_4, BEPPE_4
from .phone import HOST, UNHURRIED

NARROW = (
    "toolbar *, entry, button { min-width: 0; padding: 0; }"  # or the window is 447 px at least
)


def webkit_on_a_screen(folder, stack):
    """The browser's program, and an environment that keeps its files in `folder`."""
    found = glob.glob("/usr/lib/*/webkit2gtk-4.?/MiniBrowser")  # noqa: PTH207
    if not (found and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("No WebKit. Install it: apt-get install webkit2gtk-driver xvfb")
    # Without -noreset it restarts when one browser closes, and may turn the next away.
    screen = stack.enter_context(
        subprocess.Popen(["Xvfb", "-noreset", "-displayfd", "1"], stdout=subprocess.PIPE)
    )
    stack.callback(screen.terminate)
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW)
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
    return found[0], os.environ | homes | {"DISPLAY": f":{int(screen.stdout.readline())}"}


def webkit(server, folder, stack):
    program, environment = webkit_on_a_screen(folder, stack)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program
    options.add_argument("--automation")
    # With the app as its proxy, the made-up name needs no looking up.
    options.set_capability(
        "proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}
    )
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options=options, service=service)


def firefox(server, folder, stack):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (binary and shutil.which("geckodriver")):
        missing("No Firefox or geckodriver. .ci/run shows where to get them.")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def chromium(server, folder, stack):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        missing("No ChromeDriver. Install it: apt-get install chromium chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    for argument in ("--headless", "--no-proxy-server", rules, f"--user-data-dir={folder}"):
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


@pytest.mark.parametrize(
    ("engine", "tab"),
    [(webkit, "same"), (firefox, "same"), (chromium, "same"), (firefox, "new"), (chromium, "new")],
)
def test_a_kept_address_reopens(engine, tab, server, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    forms, origin = server.forms(), f"http://{HOST}:{server.port}"
    forms.start()
    with ExitStack() as stack:
        browser = engine(server, tmp_path, stack)
        stack.callback(browser.quit)
        until = WebDriverWait(browser, 15, 0.05, [WebDriverException]).until

        def opens(address):
            browser.get(address)
            until(lambda _: "cards for Anna" in browser.find_element("id", "prompt").text, address)

        opens(link := origin + server.path)
        bookmark, icon = (
            browser.current_url,
            origin + forms.json("manifest.webmanifest")["start_url"],
        )
        server.kill()
        until(lambda _: browser.find_element("class name", "pill"))
        for address in (bookmark, icon, link):
            if tab == "new":
                browser.switch_to.new_window("tab")
            opens(address)
            opens(address)


def test_a_kept_address_reopens_in_a_new_webkit(server, tmp_path):
    """A driven WebKit is private, and its tabs share no cache, so this one runs by itself.

    With the server gone and nothing answered, only a page that has opened can ask for a sync.
    """
    link, asked = f"http://{HOST}:{server.port}{server.path}", []

    class Unanswered(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)

        do_POST = do_GET

    def page_is_on_disk():
        """It has two records that name it: the link's redirect, and then its own."""
        records = tmp_path.glob("**/Records/*/Resource/*")
        return sum(f"{link}table".encode() in record.read_bytes() for record in records) == 2

    with ExitStack() as stack:
        program, environment = webkit_on_a_screen(tmp_path, stack)

        def visit(address, done):
            command = [program, f"--proxy=http://127.0.0.1:{server.port}", address]
            with subprocess.Popen(command, env=environment) as browser:
                try:
                    WebDriverWait(None, 60, 0.2, [OSError]).until(lambda _: done(), address)
                finally:
                    browser.terminate()

        visit(link, page_is_on_disk)
        server.kill()
        stand_in = stack.enter_context(
            ThreadingHTTPServer(("127.0.0.1", int(server.port)), Unanswered)
        )
        Thread(target=stand_in.serve_forever).start()
        stack.callback(stand_in.shutdown)
        for address in (f"{link}table#at-bookmark", f"{link}table#home", link, f"{link}table"):
            asked.clear()
            visit(address, lambda: any("/sync" in path for path in asked))


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_an_evening_partly_with_the_server_away_and_then_forgetting(
    engine, server, tmp_path, monkeypatch
):
    monkeypatch.setenv("no_proxy", "*")
    with ExitStack() as stack:
        browser = engine(server, tmp_path, stack)
        stack.callback(browser.quit)
        browser.set_window_size(360, 760)
        until = WebDriverWait(browser, 30, 0.05, [WebDriverException]).until

        def tap(path):
            def attempt(_):
                target = browser.find_element("xpath", path)
                browser.execute_script(
                    f"{UNHURRIED}; arguments[0].scrollIntoView({{block: 'center'}})", target
                )
                target.click()
                return True

            until(attempt, path)

        def press(label):
            tap(f'(//button|//a)[normalize-space()="{label}" or @aria-label="{label}"]')

        def sees(words):
            until(lambda _: words in browser.find_element("tag name", "body").text, words)

        def play(fields):
            for name in ("cards-0", "diamonds-0", "sevens-0", "settebello"):
                tap(f"//*[@data-field='{name}']//*[@data-value='{fields[name]}']")
            press("Save round")

        browser.get(f"http://{HOST}:{server.port}{server.path}")
        for seat, name in enumerate(("Anna", "Beppe")):
            until(lambda _, seat=seat: browser.find_element("id", f"player-{seat}")).send_keys(name)
        tap("//summary")
        press("Other…")
        browser.find_element("id", "target").send_keys("5")
        press("Start the game")
        play(ANNA_4)
        sees("Round 1 saved.")
        assert not browser.execute_script("return isSecureContext")
        fits = "return document.documentElement.scrollHeight <= innerHeight"
        assert browser.execute_script(fits)

        server.kill()
        play(BEPPE_4)
        press("Correct round 2")
        tap("//*[@data-cell='scopas-1']")
        press("Save round")
        sees("Beppe now wins the game.")
        press("See the result")
        press("Play again")
        for _ in range(2):
            play(BEPPE_4)
        press("Evening")
        press("End the evening")
        sees("wins the evening")

        server.start()
        forms, deadline = server.forms(), time.monotonic() + 30
        while not forms.json("evening.json")["over"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert [forms.totals(f"games/{number}") for number in (1, 2)] == [[4, 5], [0, 8]]

        press("More")
        press("Scorebooks on this phone")
        sees("Anna, Beppe")
        press("Forget")
        press("Delete them")
        sees("The scorebook is forgotten on this phone.")
        browser.back()
        until(lambda _: browser.current_url.endswith("/?list"))
        until(lambda _: browser.execute_script("return Object.keys(localStorage)") == ["ended"])
