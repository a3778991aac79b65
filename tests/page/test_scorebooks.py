"""A phone's scorebooks: the list, going between them, and forgetting one."""

import json

import pytest
from playwright.sync_api import expect

from ..support import wait_until
from ..support.clients import Direct, Forms
from ..support.deals import ANNA_4
from ..support.hosting import spare_port, start_a_scorebook
from .phone import HOST

LEFT = """async () => {
    const kept = window.caches ? await (await caches.open("table")).keys() : [];
    const workers = (await navigator.serviceWorker?.getRegistrations()) ?? [];
    return [
        ...Object.entries(localStorage).flat(),
        ...(await indexedDB.databases()).map(({ name }) => name),
        ...kept.map(({ url }) => url),
        ...workers.map(({ scope }) => scope),
    ].sort();
}"""
HAS_UNSENT_ON_DISK = """() => new Promise((resolve) => {
    const { book } = JSON.parse(document.getElementById("about").textContent);
    indexedDB.open(`score:${book}`).onsuccess = ({ target: { result: database } }) => {
        database.transaction("all").objectStore("all").getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(target.result.some(({ text }) => text.includes('"era":0')));
        };
    };
})"""
FORGOTTEN = "The scorebook is forgotten on this phone."


def slow_fetch(milliseconds):
    return f"""{{
        const send = fetch;
        const later = () => new Promise((resolve) => setTimeout(resolve, {milliseconds}));
        window.fetch = (...given) => later().then(() => send(...given));
    }}"""


class Host:
    """A hosted server with a family's scorebook and a club's, and a phone that has opened both."""

    def __init__(self, serve, new_phone, folder, name):
        self.origin = f"http://{name}:{(port := spare_port())}"
        self.server = serve(folder, "--public-url", self.origin, port=port)
        self.phone = new_phone(computer=self.server)
        self.family, self.club = self.add("Anna", "Beppe"), self.add("Zoé", "Yann", "Xavier")

    def add(self, *names):
        path = start_a_scorebook(Direct(), self.server.origin).headers["Location"]
        forms = Forms(Direct(), self.server.origin + path)
        forms.link, forms.key = self.origin + path, path.split("/")[2]
        forms.start(*names)
        self.open(forms).wait_for_the_whole_book()
        self.phone.wait_until_kept()
        return forms

    def open(self, forms):
        self.phone.home = forms.link
        return self.phone.open()

    def front(self, query=""):
        self.phone.page.goto(f"{self.origin}/{query}")
        return self.phone

    def listed(self, *names):
        expect(self.phone.page.locator(".scorebook .line b:first-child")).to_have_text(list(names))

    def forget_on_the_list(self, player):
        card = self.phone.page.locator(".scorebook", has_text=player)
        self.phone.tap(card.get_by_role("button", name="Forget"))

    def left(self):
        return self.phone.page.evaluate(LEFT)

    def wait_for_no_trace_of_the_club(self):
        traces = (self.club.key, "Zoé", ":2@")
        wait_until(lambda: not any(trace in " ".join(self.left()) for trace in traces))


@pytest.fixture(params=[HOST, "localhost"])  # only localhost has a service worker
def host(request, serve, new_phone, tmp_path):
    return Host(serve, new_phone, tmp_path, request.param)


def test_the_front_page_lists_them_and_tells_the_computer_of_none(host):
    asked = []
    host.phone.page.goto("about:blank")
    host.phone.page.on("request", lambda request: asked.append(request.url))
    phone = host.front()
    host.listed("Anna, Beppe", "Xavier, Yann, Zoé")
    assert not [url for url in asked if "/b/" in url or "@" in url]
    phone.choose("Anna, Beppe")
    phone.sees("How many cards for Anna?")
    assert not [url for url in asked if host.club.key in url]

    phone.press("Menu", "Start another scorebook")
    expect(phone.control("Start a scorebook")).to_be_in_viewport()
    phone.press("Start a scorebook")
    phone.sees("Start the game")
    phone.press("More", "Scorebooks on this phone")
    expect(phone.page.locator(".scorebook").last).to_contain_text("No players yet")


def test_a_phone_moves_between_them_with_the_computer_away(host):
    host.server.kill()
    phone = host.open(host.family)
    phone.play(ANNA_4)
    phone.press("Menu", "Xavier, Yann, Zoé")
    phone.sees("How many cards for Zoé?")
    host.server.start()
    phone.press("Menu")
    phone.choose("Another scorebook has play that is only on this phone")
    phone.choose("Anna, Beppe")
    phone.sent()
    assert host.family.totals("games/1") == [4, 0]


@pytest.mark.parametrize("where", ["More", "the list"])
def test_forgetting_leaves_nothing_of_one_and_all_of_the_other(host, where):
    phone, other_tab = host.phone, host.phone.page.context.new_page()
    other_tab.goto(host.club.link)
    phone.press("Menu", "Evening", "More")
    if where == "the list":
        phone.press("Scorebooks on this phone")
        host.forget_on_the_list("Zoé")
    else:
        phone.press("Forget this scorebook")
    phone.sees("To come back, you will need its link.")
    phone.press("Delete them")
    for page in (phone.page, other_tab):
        expect(page.locator(".notice")).to_have_text(FORGOTTEN)
    host.listed("Anna, Beppe")
    host.wait_for_no_trace_of_the_club()

    for _ in range(2):
        phone.page.go_back(wait_until="commit")
        expect(phone.page.locator(".notice")).to_have_text(FORGOTTEN)
    host.wait_for_no_trace_of_the_club()

    host.server.kill()
    for path in ("", "table"):
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            phone.page.context.new_page().goto(host.club.link + path)
    host.open(host.family).sees("How many cards for Anna?")
    host.server.start()
    host.front().sees("How many cards for Anna?")
    host.open(host.club).sees("How many cards for Zoé?")  # its link still works
    phone.page.reload()
    phone.sees("How many cards for Zoé?")


@pytest.mark.parametrize("door", ["kept", "lost"])  # as when the browser is killed
def test_an_old_forgetting_deletes_nothing_that_was_played_since(host, door):
    phone, forgetter = host.phone, host.phone.page
    phone.press("Menu", "Forget this scorebook", "Delete them")
    host.listed("Anna, Beppe")
    phone.page = forgetter.context.new_page()
    host.open(host.club).wait_until_kept()
    host.server.kill()
    phone.press("Just the points")
    phone.key(4, 0, 0)
    phone.save()
    wait_until(lambda: phone.page.evaluate(HAS_UNSENT_ON_DISK))
    phone.page.goto("about:blank")
    host.server.start()
    if door == "lost":
        forgetter.evaluate("""() => Object.keys(localStorage).filter((key) => key.includes(":2@"))
            .forEach((key) => localStorage.removeItem(key))""")
    forgetter.route("**/sync", lambda route: route.abort())
    forgetter.go_back()
    forgetter.wait_for_timeout(500)
    host.open(host.club)
    wait_until(lambda: host.club.totals("games/1") == [4, 0, 0])


def test_no_other_tab_brings_a_forgotten_scorebook_back(host):
    phone, earlier = host.phone, host.phone.page
    phone.press("Menu", "Anna, Beppe")
    phone.sees("How many cards for Anna?")
    invitation = phone.page.context.new_page()
    invitation.goto(f"{host.club.link}invite")
    phone.page = phone.page.context.new_page()
    host.front()
    host.forget_on_the_list("Zoé")
    phone.press("Delete them")
    expect(invitation.locator(".notice")).to_have_text(FORGOTTEN)
    earlier.go_back(wait_until="commit")
    expect(earlier.locator(".notice")).to_have_text(FORGOTTEN)
    host.wait_for_no_trace_of_the_club()


def test_forgetting_drops_the_page_of_a_replaced_link_too(host):
    phone = host.open(host.club).open("link")
    phone.press("Replace the link", "Play")
    phone.sees("How many cards for Zoé?")
    phone.press("Menu", "Forget this scorebook", "Delete them")
    host.listed("Anna, Beppe")
    phone.page.goto(host.club.link)
    phone.sees("No such page")


def test_a_refusal_to_start_another_is_seen_by_a_phone_with_one(host):
    host.phone.press("Menu", "Forget this scorebook", "Delete them")
    host.listed("Anna, Beppe")
    while start_a_scorebook(Direct(), host.server.origin).status_code != 429:
        pass
    host.phone.press("Start a scorebook")
    host.phone.sees("Too many new scorebooks")
    host.listed("Anna, Beppe")
    expect(host.phone.page.locator(".problems")).to_be_in_viewport()


@pytest.mark.parametrize("where", ["More", "the list"])
def test_a_slow_way_to_another_scorebook_is_given_up_when_the_player_moves_on(host, where):
    phone = host.phone
    phone.page.add_init_script(slow_fetch(800))
    if where == "More":
        host.open(host.club).press("Menu", "Anna, Beppe")
        phone.page.evaluate("history.back()")
    else:
        host.front().choose("Anna, Beppe")
        host.forget_on_the_list("Zoé")
    phone.page.wait_for_timeout(2000)
    assert host.family.key not in phone.page.url


def test_a_double_tap_on_a_slow_link_still_follows_it(new_phone):
    phone = new_phone(shielded=True)
    phone.page.add_init_script(slow_fetch(800))
    link = phone.open("table#menu").control("Scorebooks on this phone")
    link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
    link.click(trial=True)  # which waits for any shield to go
    box = link.bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.page.wait_for_url("**/?list")


def test_going_to_another_scorebook_does_not_name_this_one(host):
    asked = []
    host.phone.page.on("request", lambda request: asked.append(request))
    host.phone.press("Menu", "Anna, Beppe")
    host.phone.sees("How many cards for Anna?")
    referrers = [one.headers.get("referer", "") for one in asked if host.family.key in one.url]
    assert referrers
    assert host.club.key not in " ".join(referrers)


def test_forgetting_with_the_computer_away_warns_of_unsent_play_and_says_when_it_is_done(host):
    host.server.kill()
    phone = host.open(host.family)
    phone.play(ANNA_4)
    phone.press("Menu", "Forget this scorebook")
    phone.sees("Some play is only on this phone, and would be lost.")
    phone.press("Cancel", "Forget this scorebook", "Delete them")
    phone.sees(FORGOTTEN)
    phone.page.wait_for_url("**/?forgotten")
    host.server.start()
    phone.page.wait_for_timeout(1500)  # a poll would have come by now
    assert not [one for one in host.left() if ":1@" in one or host.family.key in one]
    phone.press("Xavier, Yann, Zoé")
    phone.sees("How many cards for Zoé?")


@pytest.mark.parametrize("reply", ["arrives", "is slow", "is lost"])
def test_deleting_a_scorebook_forgets_it_on_that_phone(host, reply):
    phone = host.open(host.club).open("delete")
    phone.page.check("#sure")
    if reply == "is slow":
        phone.page.add_init_script(slow_fetch(2000))
    if reply == "is lost":
        phone.page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
        host.club.post("delete", {"sure": "1"})
    phone.press("Delete the scorebook")
    if reply == "is lost":
        phone.page = phone.page.context.new_page()
        host.front()
    phone.sees(FORGOTTEN)
    host.listed("Anna, Beppe")
    host.wait_for_no_trace_of_the_club()


@pytest.mark.parametrize("since", ["nothing", "play that was sent", "unsent play"])
def test_a_deleting_that_never_arrived_forgets_nothing(host, since):
    phone = host.open(host.family).open("delete")
    phone.page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    phone.page.check("#sure")
    phone.press("Delete the scorebook")
    if since == "unsent play":
        host.server.kill()
    if since != "nothing":
        host.open(host.family).play(ANNA_4)
        if since == "play that was sent":
            phone.sent()
            phone.page.wait_for_function(
                "() => !Object.values(localStorage).join().includes('deleting')"
            )
        phone.page.goto("about:blank")
        if since == "unsent play":
            host.server.start()
        host.family.post("link")
    host.front()
    host.listed("Anna, Beppe", "Xavier, Yann, Zoé")


def test_forgetting_holds_after_the_storage_was_cleared_under_the_page(host):
    phone = host.phone
    phone.page.evaluate("localStorage.clear()")
    phone.wait_until_kept()
    phone.press("Menu", "Forget this scorebook", "Delete them")
    phone.sees(FORGOTTEN, ".notice")
    phone.page.go_back(wait_until="commit")
    phone.sees(FORGOTTEN, ".notice")
    host.wait_for_no_trace_of_the_club()


def test_the_list_warns_of_play_that_a_restore_has_taken_from_the_computer(host):
    phone = host.open(host.family)
    earlier = host.server.backup()
    phone.play(ANNA_4)
    phone.sent()
    host.server.restore(earlier)
    phone.sees("The scorebook has lost play")
    phone.wait_for_the_whole_book()
    host.front()
    host.forget_on_the_list("Anna")
    phone.sees("Some play is only on this phone, and would be lost.")


@pytest.mark.quick
def test_a_fresh_computer_at_the_old_address_hides_no_unsent_play(serve, new_phone, tmp_path):
    old = serve(tmp_path / "old")
    old.forms().finished()
    phone = new_phone(computer=old).open(old.forms().start())
    phone.wait_for_the_whole_book()
    old.kill()
    phone.play(ANNA_4)
    fresh = serve(tmp_path / "fresh", port=old.port)
    phone.page.goto(phone.home.split("/b/")[0])
    phone.sees("It has play that is only on this phone.")
    phone.sees("Its link no longer works.")

    phone.home = phone.home.replace(old.path, fresh.path)
    phone.open().choose("Another scorebook has play that is only on this phone")
    with phone.page.expect_download() as saving:
        phone.tap(phone.page.get_by_role("button", name="Save a backup").first)
    assert saving.value.suggested_filename.startswith("scorebook-")
    forms = fresh.forms()
    forms.follow(forms.upload(saving.value.path().read_bytes()))
    assert [forms.totals(f"games/{number}") for number in (1, 2)] == [[4, 0], [4, 0]]


def test_the_list_calls_no_part_of_a_scorebook_a_backup(host):
    phone = host.front()
    phone.page.evaluate("void (indexedDB.open = () => { throw new Error('no'); })")
    phone.press("Save a backup")
    phone.sees("This phone does not have the whole scorebook.")
    with phone.page.expect_download() as saving:
        phone.press("Save what it has as a file")
    assert saving.value.suggested_filename.startswith("part-of-scorebook-")
    assert json.loads(saving.value.path().read_text())["phone"]["partial"]
    host.forget_on_the_list("Zoé")
    phone.press("Delete them")
    phone.sees("the games are not deleted")
    host.listed("Anna, Beppe", "Xavier, Yann, Zoé")
