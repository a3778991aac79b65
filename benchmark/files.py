"""Export and import with 1,000 games and with 10,000."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

from scorekeeper import create_app

from .rig import (
    Phone,
    Site,
    announcing,
    fill,
    medians,
    progress,
    report,
    scorekeeper,
    timed,
    until_done,
)

SIZES = SMALL, LARGE = 1_000, 10_000
WHOLE = ("export.json", "export.csv")


def files() -> None:
    with scorekeeper(SMALL, empty_books=4) as small, scorekeeper(LARGE, empty_books=4) as large:
        sites = {SMALL: small, LARGE: large}
        phones = {size: Phone(site) for size, site in sites.items()}

        def reading(*paths: str) -> dict[tuple[str, int], Callable[[], object]]:
            return {(path, n): partial(phones[n].get, path) for path in paths for n in SIZES}

        cost = medians(reading(*WHOLE), turns=7)
        exports = {size: phone.text("export.json").encode() for size, phone in phones.items()}
        cost |= medians(
            {
                ("import", n): partial(_import, sites[n], iter(range(1, 5)), exports[n])
                for n in SIZES
            },
            turns=3,
        )

    memory = {size: _memory(size, exports[size]) for size in SIZES}
    for name in (*WHOLE, "import"):
        report(f"{name} time, 10,000 / 1,000", cost[name, LARGE], cost[name, SMALL], 12)
        report(f"{name} memory", memory[LARGE][name], memory[SMALL][name], 12, "MB")


def neighbours() -> None:
    """A scorer's longest wait while other scorebooks on the host do their heaviest work."""
    with scorekeeper(LARGE) as source:
        export = Phone(source).text("export.json").encode()
    with scorekeeper(SMALL, empty_books=3) as site, ThreadPoolExecutor(5) as pool:
        readers, scorer = [Phone(site) for _ in range(4)], Phone(site, 2)
        with announcing("importing alone"):
            alone = timed(partial(Phone(site, 3).upload, export))
        importing = pool.submit(Phone(site, 1).upload, export)

        def read(phone: Phone, busy: Callable[[], bool]) -> None:
            while busy():
                phone.get("export.json")

        reading = pool.submit(read, readers[0], lambda: not importing.done())
        during_import = _longest_wait(scorer, [importing, reading])
        until = time.monotonic() + 10
        four = [pool.submit(read, one, lambda: time.monotonic() < until) for one in readers]
        during_exports = _longest_wait(scorer, four)
    report("wait, import and exports / import", during_import, alone, 0.25)
    report("wait, four exports / import", during_exports, alone, 0.25)


def _longest_wait(scorer: Phone, others: Sequence[Future[Any]]) -> float:
    """For a poll or a save, one after the other until the others are done. Any failure raises."""
    waits, game = [], dict[str, Any]()
    scorer.catch_up()
    for _ in until_done(others, "waits"):
        if game and len(game["game"]["rounds"]) == 30:
            game.clear()
        waits += [timed(partial(scorer.get, "sync")), timed(partial(scorer.save, game))]
        time.sleep(0.2)
    for other in others:
        other.result()
    return max(waits)


def _import(site: Site, empty_books: Iterator[int], export: bytes) -> None:
    Phone(site, next(empty_books)).upload(export)


def _memory(games: int, export: bytes) -> dict[str, int]:
    """The most that Python has allocated at once in each request, with no server in between."""
    with tempfile.TemporaryDirectory() as data:
        home, empty = fill(data, games, empty_books=1)
        app = create_app(data, public_url="")
        app.config["WTF_CSRF_ENABLED"] = False
        client = app.test_client()
        client.get(f"{empty}import")  # compiles the templates
        jobs = {path: partial(client.get, home + path) for path in WHOLE}
        jobs["import"] = partial(
            client.post, f"{empty}import", data={"file": (BytesIO(export), "a")}
        )
        peaks = {}
        for name, job in progress(jobs.items(), f"memory, {games:,} games"):
            tracemalloc.start()
            if (status := job().status_code) not in (200, 303):
                raise RuntimeError(f"{name} answered {status}")
            peaks[name] = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        app.extensions["opened"].close()
    return peaks
