"""What the tests of every folder share: clients, phones without pages, and rounds to play."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


def missing(what):
    """A missing program is a skip on a contributor's machine, and a failure in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(what)
    pytest.skip(what)
