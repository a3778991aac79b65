"""Each earlier release's real page and storage, when the computer comes back as today's."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from ..support import DATA
from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH
from .phone import HOST

everywhere = pytest.mark.parametrize("host", [HOST, "localhost"])


@pytest.fixture
def old_phone(new_phone, serve, release, tmp_path):
    """Gives a release's server, and a phone that has opened Anna and Beppe's game to 8 there."""

    def open_game(version, host=HOST):
        server = serve(tmp_path / "data", cwd=release(version))
        forms = server.forms()
        forms.play(game := forms.start(target=8), ANNA_4)
        phone = new_phone(host=host, computer=server).open(game)
        phone.sees("How many cards for Anna?")
        if host == "localhost" and version > 1:
            phone.page.wait_for_function("async () => await caches.match('table')")
            phone.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            phone.page.reload()  # from now on the service worker supplies the page
        return server, phone

    return open_game


def upgrade(server, phone):
    """With no tap, the phone gets today's page, which sends everything."""
    server.start_in(None)
    release = server.forms().json("sync")["release"]
    is_todays = "(release) => document.querySelector('#about')?.textContent.includes(release)"
    phone.page.wait_for_function(is_todays, arg=release)
    phone.page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => /^(round|table|book):/.test(key))"
    )
    phone.sent()


def games_in(server):
    forms = server.forms()
    [evening] = forms.json("export.json")["evenings"]
    return [forms.points(f"games/{number + 1}") for number in range(len(evening["games"]))]


@pytest.mark.parametrize("version", [3, 4])
def test_scopas_tapped_on_an_old_page_are_kept_and_reach_a_watcher(old_phone, new_phone, version):
    server, phone = old_phone(version)
    phone.cell("scopas-1")
    upgrade(server, phone)
    phone.sees("How many cards for Anna?")
    assert phone.values("scopas") == ["0", "1"]
    new_phone(computer=server).open().sees("1 scopa", ".scoreboard")


@everywhere
@pytest.mark.parametrize("version", [2, 3, 4])
def test_an_evening_with_the_computer_away_arrives_with_no_tap(old_phone, version, host):
    server, phone = old_phone(version, host)
    server.kill()
    phone.play(BEPPE_4, ANNA_4)
    phone.press("Play again")
    phone.play(TWO_EACH)
    phone.cell("scopas-1")
    phone.key(23)
    upgrade(server, phone)
    phone.sees("How many diamonds for Anna?")
    assert (phone.values("cards"), phone.values("scopas")) == (["23", "17"], ["0", "1"])
    assert games_in(server) == [[[4, 0], [0, 4], [4, 0]], [[2, 2]]]
    phone.play(ANNA_4)
    phone.sees_totals(6, 3)
    phone.sees_no("Two sheets")


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_half_round_after_a_latecomer_stays_on_the_screen(old_phone, version):
    server, phone = old_phone(version)
    server.kill()
    phone.press("Menu", "Change this game")
    phone.tap(".player.new")
    phone.page.locator(".players input:placeholder-shown").first.fill("Carla")
    phone.press("Carry on")
    phone.key(14)
    upgrade(server, phone)
    phone.sees("How many cards for Beppe?")
    assert phone.values("cards")[0] == "14"
    phone.sees_no("Another phone")
    assert server.forms().totals("games/2") == [4, 0, 0]


@everywhere
@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_round_that_waits_on_the_first_releases_page_arrives_once(old_phone, host, lost):
    server, phone = old_phone(1, host)
    phone.page.context.set_offline(True)
    for key in (17, 4, 1, 1):
        phone.tap(f".keys [value='{key}']")
    phone.tap("#save")
    [draft] = map(json.loads, phone.page.evaluate("Object.values(localStorage)"))
    if lost == "reply":
        server.forms().play(draft["path"], draft["values"] | draft["basis"])
    server.kill()
    phone.page.context.set_offline(False)
    upgrade(server, phone)
    phone.sees_totals(4, 4)
    assert games_in(server) == [[[4, 0], [0, 4]]]


def test_a_page_that_format_4_had_left_stuck_renews(old_phone, release):
    server, phone = old_phone(3, "localhost")
    server.kill()
    phone.play(BEPPE_4)
    with phone.page.expect_response(lambda reply: reply.request.method == "POST"):
        phone.page.evaluate("addEventListener('unhandledrejection', (one) => one.preventDefault())")
        server.start_in(release(4))
    upgrade(server, phone)
    phone.sees_totals(4, 4)
    assert games_in(server) == [[[4, 0], [0, 4]]]


def test_old_play_stays_where_it_is_until_todays_storage_or_the_scorebook_has_it(old_phone):
    server, phone = old_phone(3)
    server.kill()
    phone.play(BEPPE_4)
    phone.page.add_init_script("""if (!sessionStorage.mended) {
        indexedDB.open = Storage.prototype.setItem = () => { throw new Error("full"); }; }""")

    def lose_todays_posts(route):
        route.abort() if '"protocol":3' in (route.request.post_data or "") else route.fallback()

    phone.page.route("**/sync", lose_todays_posts)
    server.start_in(None)
    phone.sees("storage is full or blocked")
    phone.sees_totals(4, 4)
    assert games_in(server) == [[[4, 0]]]
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.page.evaluate("sessionStorage.mended = 1")
    phone.page.reload()
    phone.page.unroute_all(behavior="ignoreErrors")
    upgrade(server, phone)
    assert games_in(server) == [[[4, 0], [0, 4]]]


@pytest.mark.parametrize("answer", [{"scorekeeper": 500}, {"scorekeeper": 200, "games": [[]]}])
def test_todays_page_renews_though_its_sync_fails_or_throws(phone, forms, answer):
    phone.page.add_init_script("window.reportError = () => {}")
    phone.page.add_init_script("onunhandledrejection = (event) => event.preventDefault()")
    phone.open(game := forms.start()).sees("How many cards for Anna?")
    phone.page.route(
        "**/sync",
        lambda route: route.fulfill(json=answer) if route.request.post_data else route.fallback(),
    )
    phone.play(ANNA_4)
    # The release has the language in it, so this is another for the page.
    phone.page.context.add_cookies([{"name": "language", "value": "it", "url": phone.home}])
    phone.sees("Quante carte per Anna?")
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.sent()
    assert forms.totals(game) == [4, 0]


FILL_STORAGE = """async ({ localStorage: storage, indexedDB: databases }) => {
    Object.assign(localStorage, storage);
    for (const [name, rows] of Object.entries(databases)) {
        const opening = indexedDB.open(name);
        const keyPath = "name";
        opening.onupgradeneeded = () => opening.result.createObjectStore("all", { keyPath });
        await new Promise((done) => { opening.onsuccess = done; });
        const writing = opening.result.transaction("all", "readwrite");
        for (const row of rows) writing.objectStore("all").put(row);
        await new Promise((done) => { writing.oncomplete = done; });
    }
}"""


@pytest.mark.parametrize("lost", ["nothing", "localStorage", "old games"])
def test_what_format_4_stored_in_a_browser_opens_whole(new_phone, serve, tmp_path, lost):
    """That release could lose old games from its database, and keep its place in the news."""
    released = DATA / "format-4"
    stored = json.loads((released / "phone.json").read_text("utf-8"))
    [rows] = stored["indexedDB"].values()
    if lost == "localStorage":
        stored["localStorage"] = {}
    if lost == "old games":
        rows[:] = [row for row in rows if row["name"] != "game/g"]
    shutil.copy(released / "scorekeeper.db", tmp_path)
    server = serve(tmp_path)
    phone = new_phone(computer=server)
    phone.page.goto(phone.home.split("/b/")[0] + "/robots.txt")
    phone.page.evaluate(FILL_STORAGE, stored)

    phone.open("table#game/open").sees_totals(*((6, 2) if lost == "localStorage" else (7, 3)))
    if lost != "localStorage":
        assert (phone.values("cards"), phone.values("scopas")) == (["23", "17"], ["0", "1"])
    phone.sent()
    games = server.forms().whole_book()[0]
    assert [len(version["rounds"]) for version in games["open"]] == [2]
    phone.open("table#game/asked").sees("Two sheets for this game")
    phone.open("table#menu")
    with phone.page.expect_download() as saved:
        phone.press("Save a backup")
    backup = json.loads(Path(saved.value.path()).read_text("utf-8"))["phone"]
    assert Counter(game["id"] for game in backup["games"]) == {
        uid: len(versions) for uid, versions in games.items()
    }


@everywhere
def test_the_front_page_leads_on_a_phone_that_has_only_had_an_earlier_release(old_phone, host):
    server, phone = old_phone(4, host)
    phone.wait_until_kept()
    phone.page.goto("about:blank")
    server.start_in(None)
    phone.page.goto(phone.home.split("/b/")[0] + "/?list")
    phone.choose("Anna, Beppe")
    phone.sees("How many cards for Anna?")


@pytest.mark.parametrize("version", [2, 3, 4])
def test_an_earlier_releases_unsent_play_is_saved_from_the_list_at_a_fresh_computer(
    old_phone, serve, tmp_path, version
):
    old, phone = old_phone(version)
    old.kill()
    phone.play(BEPPE_4)
    fresh = serve(tmp_path / "fresh", port=old.port)
    phone.page.goto(phone.home.split("/b/")[0])
    phone.sees("It has play that is only on this phone.")
    with phone.page.expect_download() as saving:
        # Those releases did not record whether a phone had every game.
        phone.press("Save a backup", "Save what it has as a file")
    forms = fresh.forms()
    forms.follow(forms.upload(saving.value.path().read_bytes()))
    assert forms.totals("games/1") == [4, 4]
