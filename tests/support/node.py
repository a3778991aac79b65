"""Running the scripts without a page, bundled and minified as phones get them."""

import json
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import playwright
import rjsmin

from scorekeeper.web import bundling
from scorekeeper.web.shortening import shortened
from scorekeeper.web.table.page import translated

# Playwright brings a Node of its own, so the tests need none installed.
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver") or "node"


@cache
def _minified(name):
    return shortened(
        rjsmin.jsmin(bundling.bundled_script(Path(__file__).parent / "scripts" / name))
    )


@contextmanager
def running(name, language="en"):
    """A function that gives the script in scripts/ an order, and returns its answer."""
    source = translated(_minified(name), language)
    with tempfile.TemporaryDirectory() as folder:
        (program := Path(folder) / name).write_text(source, "utf-8")
        with taking_orders(program) as order:
            yield order


@contextmanager
def taking_orders(program):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([NODE, program], **pipes) as process:

        def order(*given):
            print(json.dumps(given), file=process.stdin, flush=True)
            reply = json.loads(process.stdout.readline())
            assert "error" not in reply, reply["error"]
            return reply["answer"]

        try:
            yield order
        finally:
            process.kill()
