"""What the tests of every folder share: clients, phones without pages, and rounds to play."""

import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


def missing(what):
    """A missing program is a skip on a contributor's machine, and a failure in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(what)
    pytest.skip(what)


def wait_until(is_so, pause=0.02):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(pause)
