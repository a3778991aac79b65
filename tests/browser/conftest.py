import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from ..conftest import missing
from .phone import HOST, Phone

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing(f"No Chromium. Install one: {sys.executable} -m playwright install chromium")
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def new_phone(browser, server):
    """Each phone has its own cookies and storage. A script error on any fails the test."""
    contexts, errors = [], []

    def new(**options):
        usual = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        contexts.append(context := browser.new_context(**usual | options))
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
        return Phone(context.new_page(), server)

    yield new
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def table(server):
    return server.table()
