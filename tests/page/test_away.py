"""The table with the computer away, and coming back."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.web.language import LANGUAGES

from ..support import DATA
from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH

A_DAY_AGO = "{ const now = Date.now; Date.now = () => now() - 86_400_000; }"


def test_a_whole_evening_with_the_server_stopped_arrives_the_next_day(
    new_phone, server, tmp_path, dates
):
    def open_browser(yesterday, path):
        phone = new_phone(tmp_path / "profile")
        if yesterday:
            phone.page.add_init_script(A_DAY_AGO)
        return phone.open(path)

    phone = open_browser(yesterday=True, path="")
    phone.sees("Who is playing?", ignore_case=True)
    server.kill()
    phone.seat("Anna", "Beppe")
    phone.unfold("Family Scopa")
    phone.play_to(8)
    phone.press("Start the game")
    phone.play(ANNA_4, BEPPE_4)
    phone.sees("Round 2 is on this phone.")
    phone.press("Correct round 2")
    phone.cell("cards-0")
    phone.key(23)
    phone.save()
    phone.press("Score round 3")
    phone.play(ANNA_4)
    phone.sees("Anna wins")
    for names in (("Carla", "Beppe"), ("Anna", "Carla", "Dino", "Beppe")):
        phone.press("New game")
        phone.seat(*names)
        phone.press("Start the game")
        phone.play(ANNA_4, ANNA_4)
    phone.sees("Anna & Dino win")
    phone.press("Saved on this phone")
    phone.sees("3 games have play that is only on this phone")
    assert phone.page.url.startswith(f"{phone.home}table#")
    phone.page.context.close()

    for path in ("table", ""):  # a bookmark, and the link itself
        phone = open_browser(yesterday=True, path=path)
        phone.press("Evening")
        phone.sees("Anna\nleads the evening")
        phone.page.context.close()

    server.start()
    phone = open_browser(yesterday=False, path="table")
    phone.sees("Anna won the evening, 2 of 2 games won.")
    phone.sent()
    [evening] = server.forms().json("export.json")["evenings"]
    assert evening["date"] in dates(24)
    assert [server.forms().points(f"games/{number}") for number in (1, 2, 3)] == [
        [[4, 0], [1, 3], [4, 0]],
        *[[[4, 0], [4, 0]]] * 2,
    ]
    assert len(evening["games"]) == 3


def test_on_localhost_the_table_survives_a_reload(new_phone, server, forms):
    phone = new_phone(host="localhost").open(forms.start())
    phone.page.wait_for_function("async () => await caches.match('table')")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.kill()
    phone.play(ANNA_4)
    phone.key(23)
    phone.page.reload()
    phone.sees_totals(5, 0)
    assert phone.values("cards") == ["23", "17"]
    phone.open("invite").sees("That page needs the computer")


def test_records_work_with_the_computer_away_and_what_needs_it_says_so(phone, server, forms):
    phone.open(forms.finished()).sees("Anna wins")
    server.kill()
    phone.press("Records")
    phone.choose("1 Anna")
    phone.press("Rename, merge or hide")
    phone.sees("That page needs the computer")
    phone.sees("No connection")
    phone.press("More", "Italiano")
    phone.sees("Another language needs the computer", "#away")
    expect(phone.page.locator("#away")).to_be_in_viewport()
    server.start()
    phone.sees_no("No connection")


def test_a_link_to_a_sleeping_computer_answers_beside_the_finger_and_never_opens(phone, forms):
    phone.open(forms.finished())
    hanging = []
    phone.page.route("**/sync", lambda route: hanging.append(route))
    phone.press("More", "Invite")
    phone.sees("That page needs the computer")
    note, link = phone.page.locator("#away").bounding_box(), phone.control("Invite").bounding_box()
    assert 0 <= link["y"] - note["y"] - note["height"] < 20
    phone.page.unroute_all(behavior="ignoreErrors")  # the computer wakes, and answers them all
    phone.press("Back", "Play again")
    phone.sent()
    assert "/table" in phone.page.url


@pytest.mark.quick
def test_a_sign_in_page_replaces_nothing(phone, forms):
    phone.open(game := forms.start())
    phone.page.route(
        "**/sync", lambda route: route.fulfill(body="<h1>Log in", content_type="text/html")
    )
    phone.play(ANNA_4)
    phone.sees("Saved on this phone")
    phone.page.unroute_all()
    phone.sees("Round 1 saved.")
    assert forms.totals(game) == [4, 0]


def test_a_restore_is_noticed_however_many_changes_follow_it(phone, server, forms, tmp_path):
    game, database = forms.start(), server.data / "scorekeeper.db"
    shutil.copy(database, tmp_path / "backup")
    forms.play(game, ANNA_4)
    phone.open(game).sees_totals(4, 0)
    phone.set_hidden(True)
    server.kill()
    shutil.copy(tmp_path / "backup", database)
    server.start()
    server.forms().play(game, BEPPE_4)
    phone.set_hidden(False)
    phone.sees("Put back 1 game")
    phone.press("Leave them out")
    phone.sees_totals(0, 4)


def test_rounds_that_were_saved_offline_survive_the_browser_being_killed(
    new_phone, server, tmp_path
):
    profile, game = tmp_path / "profile", server.forms().start()
    phone = new_phone(profile).open()
    phone.sees("How many cards for Anna?")
    phone.page.context.set_offline(True)
    phone.play(ANNA_4, BEPPE_4)
    phone.sees("Saved on this phone")
    phone.page.wait_for_timeout(500)
    # A copy of a running browser's files is what a kill leaves.
    shutil.copytree(profile, tmp_path / "killed", ignore=shutil.ignore_patterns("Singleton*"))
    phone.page.context.close()
    new_phone(tmp_path / "killed").open().sees_totals(4, 4)
    new_phone().open().sees_totals(4, 4)
    assert server.forms().points(game) == [[4, 0], [0, 4]]


def test_a_replaced_link_keeps_unsent_play_for_the_new_one_and_for_a_file(phone, server, forms):
    phone.open(game := forms.start()).wait_for_the_whole_book()
    phone.page.context.set_offline(True)
    phone.play(ANNA_4)
    link = forms.post("link").headers["Location"].removesuffix("invite")
    phone.page.context.set_offline(False)
    phone.sees("This link no longer works")
    with phone.page.expect_download() as saved:
        phone.press("Save a backup")
    [unsent] = json.loads(Path(saved.value.path()).read_text())["phone"]["games"]
    assert len(unsent["rounds"]) == 1
    phone.home, server.path = phone.home.replace(server.path, link), link
    phone.open().sent()
    assert server.forms().totals(game) == [4, 0]


def test_the_bare_address_leads_on_only_a_browser_whose_link_still_works(new_phone, forms):
    forms.start()
    replacer, guest, stranger = new_phone().open(), new_phone().open("invite"), new_phone()
    front = guest.home.split("/b/")[0]
    for phone in (guest, stranger):
        phone.page.goto(front)
    guest.sees("How many cards for Anna?")
    stranger.sees("scorekeeper links")
    replacer.open("link").press("Replace the link")
    replacer.sees("This is the new one")
    replacer.page.goto(front)
    replacer.sees("How many cards for Anna?")
    with guest.page.expect_response(lambda reply: reply.status == 404):
        guest.page.goto(front)
    guest.sees("scorekeeper links")


def test_after_the_link_is_replaced_no_page_shows_the_old_one(new_phone, server, forms):
    forms.start()
    replacer, other = new_phone().open(), new_phone().open("invite")
    playing = replacer.page
    replacer.page = playing.context.new_page()
    replacer.open("link").press("Replace the link")
    replacer.sees("This is the new one")
    link = replacer.page.url.removesuffix("invite")
    other.sees("The link may be mistyped or replaced")
    playing.wait_for_url(f"{link}table*")
    replacer.page = playing
    replacer.sees("How many cards for Anna?")


def test_a_new_release_or_language_replaces_the_kept_page(phone, server, forms):
    phone.open("games/new").seat("Anna", "Beppe")
    phone.press("More", "Italiano")
    phone.press("Gioca", "Inizia la partita")  # the names are still there
    phone.sees("Quante carte per Anna?")
    phone.sent()
    server.kill()
    phone.page.goto("about:blank")
    phone.open("table").sees("Quante carte per Anna?")


@pytest.mark.parametrize("state", ["waiting", "reply lost", "half entered"])
def test_a_round_that_format_1_left_on_a_phone_is_delivered(new_phone, server, state):
    released = DATA / "format-1"
    server.kill()
    shutil.copy(released / "scorekeeper.db", server.data)
    server.start()
    phone, forms = new_phone(), server.forms()
    [(key, draft)] = json.loads((released / "drafts.json").read_text()).items()
    if state == "reply lost":
        forms.play(draft["path"], draft["values"] | draft["basis"])
    if state == "half entered":
        del draft["waiting"], draft["typed"]["settebello"]
    phone.page.goto(phone.home.split("/b/")[0] + "/robots.txt")
    phone.page.evaluate("(left) => { Object.assign(localStorage, left) }", {key: json.dumps(draft)})
    phone.open().page.wait_for_function("(key) => !(key in localStorage)", arg=key)
    if state == "half entered":
        phone.choose("Game 3")
        phone.key(1)
        phone.save()
    phone.sent()
    assert forms.points(draft["path"]) == [[4, 0], [2, 2]]


def test_a_draft_and_unsent_play_that_format_2_left_on_a_phone_are_taken_over(new_phone, server):
    released = DATA / "format-2"
    server.kill()
    shutil.copy(released / "scorekeeper.db", server.data)
    server.start()
    phone, left = new_phone(), json.loads((released / "phone.json").read_text("utf-8"))
    seats = [{"name": "Anna", "box": False}, {"name": "Ugo", "box": True}]
    choices = {"preset": "classic", "target": "", "fourth": "", "extras": {}}
    seating = {"seats": seats, "sides": "", "dealer": "Ugo", "start": {1: "3"}, "choices": choices}
    left[next(iter(left)).split("Z:")[0] + "Z:seating"] = json.dumps(seating)
    phone.page.goto(phone.home.split("/b/")[0] + "/robots.txt")
    phone.page.evaluate("(left) => { Object.assign(localStorage, left) }", left)
    phone.open().sent()
    assert server.forms().totals("games/6") == [12, 5, 0]
    phone.open("games/7").sees("How many cards for Rita?")
    assert (phone.values("cards")[0], phone.values("scopas")) == ("12", ["0", "0", "1"])
    assert not set(left) & set(phone.page.evaluate("Object.keys(localStorage)"))
    phone.open("games/new").sees("Classic Scopa, to 11\nPrimiera · Ugo deals")
    phone.sees("0–3")


def test_a_page_polls_each_second_not_at_all_while_hidden_and_at_once_on_waking(phone, forms):
    requests, page, game = [], phone.page, forms.start()
    page.clock.install()
    phone.open(game)
    page.clock.pause_at(datetime.now() + timedelta(minutes=1))
    page.wait_for_timeout(500)
    with page.expect_response("**/sync"):
        page.clock.run_for(1000)
    page.wait_for_timeout(300)
    phone.set_hidden(True)
    page.on("request", lambda request: request.url.endswith("sync") and requests.append(request))
    forms.play(game, ANNA_4)
    page.clock.run_for(30_000)
    page.wait_for_timeout(300)
    assert requests == []
    phone.set_hidden(False)  # the clock stays stopped
    phone.sees_totals(4, 0)


def test_a_half_entered_round_is_shared_by_tabs_and_survives_them(phone, forms):
    phone.open(game := forms.start()).cell("scopas-1")
    phone.key(23)
    first, phone.page = phone.page, phone.page.context.new_page()
    phone.open().key(6)
    expect(first.locator("[data-cell=diamonds-1] > span")).to_have_text("4")
    first.close()
    phone.play(TWO_EACH)
    phone.sent()
    assert forms.points(game) == [[2, 3]]


def test_the_page_holds_no_scores_or_token_and_varies_with_no_cookie(forms):
    forms.finished("Segreta", "Nascosto")
    page = forms.get("table")
    assert "Segreta" not in page.text and "csrf" not in page.text  # noqa: PT018
    assert "Cookie" not in page.headers.get("Vary", "")
    assert "immutable" in page.headers["Cache-Control"]


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_first_visit_stays_under_100_kb(new_phone, forms, locale):
    forms.play(forms.start(), *[ANNA_4, BEPPE_4] * 4)
    phone, sizes, polls = new_phone(locale=locale), [], set()

    def begun(event):
        sizes.append(event.get("redirectResponse", {}).get("encodedDataLength", 0))
        if event["request"]["method"] == "GET" and event["request"]["url"].endswith("/sync"):
            polls.add(event["requestId"])

    def finished(event):
        if event["requestId"] not in polls:  # how many there are depends on the machine's speed
            sizes.append(event["encodedDataLength"])

    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.on("Network.requestWillBeSent", begun)
    session.on("Network.loadingFinished", finished)
    phone.open()
    # A headless browser may skip these two, which a phone fetches.
    for link in ("icon", "manifest"):
        phone.page.evaluate(
            f"fetch(document.querySelector('[rel={link}]').href).then(r => r.text())"
        )
    phone.page.wait_for_timeout(200)
    print(f"first visit ({locale}): {sum(sizes)} bytes")
    assert 20_000 < sum(sizes) <= 100_000
