"""A 360x640 phone, and a player who answers whatever its pad asks."""

import re

from playwright.sync_api import expect

from ..support import wait_until

# Not localhost, which browsers trust with things that a phone on plain HTTP never gets.
HOST = "scopa.test"

# A player never taps one spot twice within the shield's moment. Tests have no time to wait.
UNHURRIED = "document.querySelectorAll('.shield').forEach((shield) => shield.remove())"
UNSHIELDED = f"""new MutationObserver(() => {UNHURRIED})
    .observe(document, {{ childList: true, subtree: true }})"""


class Phone:
    def __init__(self, page, server, host=HOST):
        self.page, self.taps = page, 0
        self.home = f"http://{host}:{server.port}{server.path}"

    def open(self, path=""):
        self.page.goto(self.home + path, wait_until="commit")
        self.page.wait_for_selector("main:not(.waiting):not(html[data-table] *)")
        return self

    def tap(self, target):
        self.taps += 1
        target = self.page.locator(target) if isinstance(target, str) else target
        target.tap()

    def control(self, label):
        name = {"name": label, "exact": True}
        found = self.page.get_by_role("button", **name).or_(self.page.get_by_role("link", **name))
        return found.last

    def press(self, *labels):
        for label in labels:
            self.tap(self.control(label))

    def choose(self, start):
        """A button or a link with more words after these."""
        name = {"name": re.compile(f"^{start}")}
        found = self.page.get_by_role("button", **name).or_(self.page.get_by_role("link", **name))
        self.tap(found.last)

    def unfold(self, words):
        self.tap(self.page.locator("summary", has_text=words))

    def cell(self, field):
        self.tap(f"[data-cell={field}]")

    def key(self, *values):
        for value in values:
            self.page.wait_for_selector(".keys button")
            if not self.page.locator(f".keys [data-value='{value}']").count():
                self.tap(".keys button:not([data-value])")
            self.tap(f".keys [data-value='{value}']")

    def asked(self):
        return self.page.evaluate("document.querySelector('.pad')?.dataset.field")

    def enter(self, fields):
        """Tap the scopas, then give what the pad asks for and nothing else."""
        self.page.wait_for_selector(".scoring")
        for name, count in fields.items():
            for _ in range(int(count) if name.startswith("scopas") else 0):
                self.cell(name)
        self.open_pad()
        while name := self.asked():
            self.key(fields[name])

    def open_pad(self):
        """In large text it waits behind "Score the round", whatever that is called."""
        for button in self.page.locator("#open-pad").all():
            self.tap(button)

    def save(self):
        self.tap("#save:not(.unready)")

    def play(self, *rounds):
        for fields in rounds:
            self.enter(fields)
            self.save()

    def seat(self, *names):
        """On the seating screen: just these players, in this order."""
        chosen = self.page.locator(".player[aria-pressed=true]")
        self.page.wait_for_selector(".players")
        while chosen.count():
            self.tap(chosen.first)
        for name in names:
            if self.control(name).count():
                self.press(name)
                continue
            blank = self.page.locator(".players input:placeholder-shown")
            if not blank.count():
                self.tap(".player.new")
            blank.first.fill(name)

    def play_to(self, target):
        """In the seating's rules, which are unfolded."""
        self.press("Other…")
        self.page.fill("#target", str(target))

    def values(self, row):
        return self.page.locator(f"[data-cell^={row}-] > span").all_inner_texts()

    def sees(self, text, within="body", **options):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True, **options)

    def sees_no(self, text, within="body"):
        expect(self.page.locator(within)).not_to_contain_text(text, use_inner_text=True)

    def sees_totals(self, *totals):
        figures = self.page.locator(".total .figure b")
        expect(figures).to_have_text([re.compile(f"^{total}$") for total in totals])

    def sent(self):
        """Wait until the scorebook has all of this phone's play."""
        unsent = """/"era":0|"unsent":true/.test(Object.values(localStorage).join())"""
        self.page.wait_for_function(f"() => !{unsent}")

    def wait_for_the_whole_book(self):
        """A new phone shows the pad before its database has every game."""
        self.page.wait_for_function("""() => Object.keys(localStorage).some(
            (key) => key.endsWith(":heard") && JSON.parse(localStorage[key]).disk)""")

    def wait_until_kept(self):
        """From then on the page opens with the computer away."""
        is_kept = """async () => {
            const link = new URL(".", location.href).pathname;
            if (!Object.values(localStorage).join().includes(link)) return false;
            if (!isSecureContext) return true;
            return !!(await navigator.serviceWorker.ready) && !!(await caches.match("table"));
        }"""
        wait_until(lambda: self.page.evaluate(is_kept))

    def set_hidden(self, hidden):
        """Headless Chromium never hides a page by itself."""
        self.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )
