"""A 360x640 phone, and a player who answers whatever its pad asks."""

import re

from playwright.sync_api import expect

# Not localhost, which browsers trust with things that a phone on plain HTTP never gets.
HOST = "scopa.test"


class Phone:
    def __init__(self, page, server):
        self.page, self.taps = page, 0
        self.home = f"http://{HOST}:{server.port}{server.path}"

    def open(self, path=""):
        self.page.goto(self.home + path)
        return self

    def tap(self, selector):
        self.taps += 1
        self.page.locator(selector).tap()

    def press(self, label):
        self.taps += 1
        target = self.page.get_by_role("button", name=label, exact=True)
        target.or_(self.page.get_by_role("link", name=label, exact=True)).first.tap()

    def key(self, value):
        self.page.wait_for_selector(".keys button")
        if not self.page.locator(f".keys [value='{value}']").count():
            self.tap(".keys [value='']")
        self.tap(f".keys [value='{value}']")

    def asked(self):
        return self.page.evaluate("document.querySelector('.cell.active input')?.name")

    def enter(self, fields):
        """Tap the scopas, then give what the pad asks for and nothing else."""
        expect(self.page.locator(".padded")).to_be_visible()
        for name, count in fields.items():
            for _ in range(int(count) if name.startswith("scopas") else 0):
                self.tap(f".add[data-field={name}]")
        while name := self.asked():
            self.key("A" if name.startswith("primiera") and fields[name] == "1" else fields[name])

    def save(self):
        """Tap Save, and wait for the page that follows."""
        self.page.evaluate("document.body.id = 'before'")
        self.tap("#save")
        expect(self.page.locator("body:not(#before)")).to_be_visible()

    def play(self, fields):
        self.enter(fields)
        self.save()

    def values(self, row):
        return [
            cell.input_value() for cell in self.page.locator(f".round input[name^={row}-]").all()
        ]

    def sees(self, text, within="body", **options):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True, **options)

    def sees_totals(self, *totals, **options):
        figures = self.page.locator(".figure b")
        expect(figures).to_have_text([re.compile(f"^{total}$") for total in totals], **options)

    def set_hidden(self, hidden):
        """Headless Chromium never hides a page by itself."""
        self.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )
