"""An evening in WebKit and in Firefox, and reopening in those and Chromium, by way of Selenium."""

import glob
import os
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from ..conftest import missing
from ..deals import ANNA_4, BEPPE_4
from .phone import HOST, UNHURRIED

pytestmark = pytest.mark.slow
NARROW = (
    "toolbar *, entry, button { min-width: 0; padding: 0; }"  # or the window is 447 px at least
)


def webkit(server, folder, stack):
    found = glob.glob("/usr/lib/*/webkit2gtk-4.?/MiniBrowser")  # noqa: PTH207
    if not (found and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("No WebKit. Install it: apt-get install webkit2gtk-driver xvfb")
    screen = stack.enter_context(
        subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE)
    )
    stack.callback(screen.terminate)
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW)
    display = {"DISPLAY": f":{int(screen.stdout.readline())}", "XDG_CONFIG_HOME": str(folder)}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = found[0]
    options.add_argument("--automation")
    # With the app as its proxy, the made-up name needs no looking up.
    options.set_capability(
        "proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}
    )
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | display)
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


@pytest.mark.parametrize("engine", [webkit, firefox, chromium])
def test_a_kept_address_reopens_in_the_same_tab_and_a_new_one(
    engine, server, tmp_path, monkeypatch
):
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
        for address in (bookmark, bookmark, icon, icon, link, link):
            opens(address)
        for address in (bookmark, icon, link, f"{link}table"):
            browser.switch_to.new_window("tab")
            opens(address)
            opens(icon)


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_an_evening_with_the_server_away_for_part_of_it(engine, server, tmp_path, monkeypatch):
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
        browser.find_element("id", "target").send_keys("5")
        press("Start the game")
        play(ANNA_4)
        sees("Round 1 saved.")
        assert not browser.execute_script("return isSecureContext")
        fits = "return document.documentElement.scrollHeight <= innerHeight"
        assert browser.execute_script(fits)

        server.kill()
        play(BEPPE_4)
        press("The last round")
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
