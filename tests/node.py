"""Running the scripts without a page: joined, translated and made small, as phones get them."""

import json
import shutil
import subprocess
from functools import cache
from gettext import NullTranslations
from pathlib import Path

import playwright

from scorekeeper.web import scripts

# Playwright brings a Node of its own, so the tests need none installed.
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver") or "node"


@cache
def _minified(source):
    return scripts.minified({"a.js": source})["a.js"]


def run(name, given, catalog=None):
    """What the script in tests/scripts prints, as JSON, given this as `input`."""
    source = scripts.joined(Path(__file__).parent / "scripts" / name, catalog or NullTranslations())
    script = _minified(source)
    program = f"globalThis.input = JSON.parse({json.dumps(json.dumps(given))});\n{script}"
    done = subprocess.run([NODE, "-"], input=program, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)
