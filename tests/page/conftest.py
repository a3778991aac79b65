import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ..support import missing
from .phone import HOST, UNSHIELDED, Phone

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def chromium():
    """Playwright's launcher, and the options for it."""
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing(f"No Chromium. Install one: {sys.executable} -m playwright install chromium")
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
        options = [rules, "--no-proxy-server", "--disable-gpu"]
        options.append("--ignore-certificate-errors")  # or our own would allow no service worker
        yield playwright.chromium, {"executable_path": path, "args": options}


@pytest.fixture(scope="session")
def browser(chromium):
    return chromium[0].launch(**chromium[1])


@pytest.fixture
def new_phone(chromium, browser, server):
    """Each phone has its own cookies and storage. A script error on any fails the test."""
    contexts, errors = [], []

    def new(profile=None, host=HOST, shielded=False, computer=server, **options):
        """With a profile folder, it is a browser of its own that can be closed and opened again."""
        usual = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        if profile:
            context = chromium[0].launch_persistent_context(profile, **chromium[1], **usual)
        else:
            context = browser.new_context(**usual | options)
        contexts.append(context)
        if not shielded:
            context.add_init_script(UNSHIELDED)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
        return Phone(context.new_page(), computer, host)

    yield new
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def forms(server):
    return server.forms()
