"""A real browser's storage when it is emptied, full or failing, and handing over files."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import past_evenings

NO_DATABASE = "indexedDB.open = () => { throw new DOMException('lost', 'UnknownError'); }"


@pytest.fixture
def whole(phone, forms):
    """A phone that has ten past evenings in its database, and tonight's game to 8 open."""
    past_evenings(forms, 10)
    phone.open(forms.start(target=8)).wait_for_the_whole_book()
    return phone


def tell_browser(phone, command, **given):
    session = phone.page.context.new_cdp_session(phone.page)
    session.send(command, {"origin": phone.home.split("/b/")[0], **given})
    return session


def reopen_with_the_computer_away(phone):
    phone.page.route("**/sync", lambda route: route.abort())
    phone.page.reload()


def sees_whole_standings(phone, record):
    phone.page.evaluate("location.hash = 'standings'")
    phone.sees(record)
    phone.sees_no("Incomplete")


@pytest.mark.parametrize("kinds", ["all", "indexeddb"])
def test_clearing_the_sites_data_under_an_open_page_loses_nothing(whole, kinds):
    tell_browser(whole, "Storage.clearDataForOrigin", storageTypes=kinds)
    whole.play(BEPPE_4, BEPPE_4)
    whole.sent()
    whole.wait_for_the_whole_book()
    reopen_with_the_computer_away(whole)
    sees_whole_standings(whole, "10 of 11 games")


def test_a_full_database_is_told_and_its_writes_are_made_up(phone, forms):
    past_evenings(forms, 10)
    session = tell_browser(phone, "Storage.overrideQuotaForOrigin", quotaSize=1)
    phone.open(forms.start(target=8)).play(BEPPE_4, BEPPE_4)
    phone.sees("storage is full or failing")
    session.send("Storage.overrideQuotaForOrigin", {"origin": phone.home.split("/b/")[0]})
    phone.sees_no("storage is full or failing")
    phone.wait_for_the_whole_book()
    reopen_with_the_computer_away(phone)
    sees_whole_standings(phone, "10 of 11 games")


def test_with_no_database_and_no_computer_nothing_passes_for_the_whole_book(whole):
    whole.page.add_init_script(NO_DATABASE)
    reopen_with_the_computer_away(whole)
    whole.press("Menu", "Records")
    whole.sees("Incomplete")
    whole.press("More", "Save a backup")
    whole.sees("It has 3 games")
    with whole.page.expect_download() as saved:
        whole.press("Save what it has as a file")
    assert saved.value.suggested_filename.startswith("part-of-scorebook-")
    assert json.loads(Path(saved.value.path()).read_text())["phone"]["partial"]
    whole.sees("None has been saved on this phone")


def test_a_damaged_row_in_the_database_is_fetched_again(whole):
    whole.page.evaluate("""async () => {
        const [{ name }] = await indexedDB.databases();
        const opening = indexedDB.open(name);
        await new Promise((done) => { opening.onsuccess = done; });
        const writing = opening.result.transaction("all", "readwrite");
        writing.objectStore("all").put({ name: "game/g-e0", text: "{" });
        await new Promise((done) => { writing.oncomplete = done; });
    }""")
    whole.page.reload()
    sees_whole_standings(whole, "10 of 10 games")
    whole.wait_for_the_whole_book()
    reopen_with_the_computer_away(whole)
    sees_whole_standings(whole, "10 of 10 games")


@pytest.mark.quick
def test_a_phone_can_score_before_its_database_has_answered(phone, forms):
    phone.page.add_init_script("indexedDB.open = () => ({})")
    phone.open(game := forms.start()).play(ANNA_4)
    phone.sent()
    assert forms.totals(game) == [4, 0]


def test_a_scorebook_whose_link_is_gone_is_forgotten_by_every_tab_or_says_not(phone, forms):
    phone.open(forms.start("Segreta", "Dino")).sees("Segreta")
    forms.post("link")
    first, phone.page = phone.page, phone.page.context.new_page()
    phone.page.goto(first.url)  # the browser has kept it
    phone.page.evaluate("void (IDBObjectStore.prototype.clear = () => { throw new Error('no'); })")
    phone.press("Forget this scorebook", "Delete them")
    phone.sees("the games are not deleted")
    phone.page.goto("about:blank")
    phone.page.goto(first.url)
    phone.press("Forget this scorebook", "Delete them")
    for page in (phone.page, first):
        expect(page.locator("body")).to_contain_text("scorekeeper links")
    assert not [key for key in first.evaluate("Object.keys(localStorage)") if "score:" in key]


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })",
        "try { for (let n = 0; ; n++) localStorage[n] = 'x'.repeat(10_000); } catch {}",
    ],
    ids=["refused", "full"],
)
def test_the_player_is_told_of_bad_storage_before_the_first_tap(phone, forms, storage):
    phone.page.add_init_script(storage)
    phone.open(game := forms.start()).sees("storage is full or blocked")
    phone.play(ANNA_4)
    phone.sees("Round 1 saved.")
    assert forms.totals(game) == [4, 0]


@pytest.fixture
def icon(phone, forms):
    """An iPhone's home-screen icon, on plain HTTP."""
    phone.page.add_init_script("""navigator.standalone = true;
        addEventListener("copy", (event) => { window.copied = event.target.value; })""")
    phone.page.on("download", lambda download: pytest.fail("It would have saved nothing"))
    return phone.open(forms.finished())


def copied(phone):
    phone.sees("this phone cannot save a file")
    phone.press("Copy it as text")
    phone.sees("Copied")
    return phone.page.evaluate("copied")


def test_an_iphones_icon_offers_each_file_in_a_way_that_works_there(icon):
    icon.press("More", "Save a backup")
    assert len(json.loads(copied(icon))["phone"]["games"]) == 1
    icon.press("Close")
    icon.sees("None has been saved on this phone")

    icon.press("Evening", "Share", "As a picture")
    icon.sees("Touch and hold the picture")
    icon.page.wait_for_function("() => document.querySelector('dialog img').naturalWidth > 0")
    icon.press("Close", "More", "Data and link", "Download as JSON")
    assert json.loads(copied(icon))["evenings"][0]["games"][0]["players"] == ["Anna", "Beppe"]
    icon.press("Close", "Download a spreadsheet")
    assert copied(icon).startswith("date,evening")


def test_unsent_play_can_be_saved_while_the_computer_hangs(whole):
    whole.page.add_init_script(NO_DATABASE)
    whole.page.route("**/sync", lambda route: None)
    whole.page.reload()
    whole.press("Menu", "Save a backup")
    whole.sees("Save what it has as a file")
    whole.page.unroute_all(behavior="ignoreErrors")
