"""History, standings, export and import with 1,000 games and with 10,000."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO

from scorekeeper import create_app

from .rig import ROUND, Phone, Site, fill, medians, report, scorekeeper, timed

SIZES = SMALL, LARGE = 1_000, 10_000
WHOLE = ("standings", "export.json", "export.csv")


def records() -> None:
    with scorekeeper(SMALL, empty_books=4) as small, scorekeeper(LARGE, empty_books=6) as large:
        sites = {SMALL: small, LARGE: large}
        phones = {size: Phone(site) for size, site in sites.items()}

        def reading(*paths: str) -> dict[tuple[str, int], Callable[[], object]]:
            return {(path, n): partial(phones[n].get, path) for path in paths for n in SIZES}

        cost = medians(reading("evenings"), turns=20, burst=10) | medians(reading(*WHOLE), turns=7)
        exports = {size: phone.text("export.json").encode() for size, phone in phones.items()}
        cost |= medians(
            {
                ("import", n): partial(_import, sites[n], iter(range(1, 5)), exports[n])
                for n in SIZES
            },
            turns=3,
        )
        game = partial(phones[SMALL].get, phones[SMALL].start(rounds=10))
        standings = partial(phones[SMALL].get, "standings")
        pair = medians({"game": game, "standings": standings}, turns=5, burst=20)
        waits = _saves_during_import(large, exports[LARGE])

    report("history, 10,000 games / 1,000", cost["evenings", LARGE], cost["evenings", SMALL], 1.2)
    report("standings at 1,000 / game page", pair["standings"], pair["game"], 100)
    memory = {size: _memory(size, exports[size]) for size in SIZES}
    for name in (*WHOLE, "import"):
        report(f"{name} time, 10,000 / 1,000", cost[name, LARGE], cost[name, SMALL], 12)
        report(f"{name} memory", memory[LARGE][name], memory[SMALL][name], 12, "MB")
    print(
        f"  importing 10,000 games ({len(exports[LARGE]) / 1e6:.1f} MB): another table saved"
        f" {len(waits)} rounds with no failure, and waited at most {max(waits):.2f} s"
    )


def _import(site: Site, empty_books: Iterator[int], export: bytes) -> None:
    Phone(site, next(empty_books)).upload(export)


def _saves_during_import(site: Site, export: bytes) -> list[float]:
    other, waits, game = Phone(site, 6), list[float](), ""
    games = [
        other.start() for _ in range(200)
    ]  # beforehand, so that only saves can be kept waiting
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(Phone(site, 5).upload, export)
        while not importing.done():
            if len(waits) % 30 == 0:
                game = games.pop()
            waits.append(timed(partial(other.post, game, ROUND)))
            time.sleep(0.02)
        importing.result()
    return waits


def _memory(games: int, export: bytes) -> dict[str, int]:
    """The most that Python has allocated at once in each request, with no server in between."""
    with tempfile.TemporaryDirectory() as data:
        home, empty = fill(data, games, empty_books=1)
        app = create_app(data, public_url="")
        app.config["WTF_CSRF_ENABLED"] = False
        client = app.test_client()
        client.get(f"{empty}standings")  # compiles the templates
        jobs = {path: partial(client.get, home + path) for path in WHOLE}
        jobs["import"] = partial(
            client.post, f"{empty}import", data={"file": (BytesIO(export), "a")}
        )
        peaks = {}
        for name, job in jobs.items():
            tracemalloc.start()
            if (status := job().status_code) not in (200, 303):
                raise RuntimeError(f"{name} answered {status}")
            peaks[name] = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        app.extensions["database"].close()
    return peaks
