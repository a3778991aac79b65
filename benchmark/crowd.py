"""Fifty families with four phones for one minute, all on loopback."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from .rig import Phone, newest_game, scorekeeper, timed, until_done

FAMILIES, PHONES, SECONDS, SAVE_EVERY = 50, 4, 60, 10
SCOPAS_AFTER = (3, 6)  # seconds after each save


def crowd() -> None:
    with (
        scorekeeper(0, empty_books=FAMILIES) as site,
        ThreadPoolExecutor(FAMILIES * PHONES) as pool,
    ):
        games = [Phone(site, family + 1).start() for family in range(FAMILIES)]
        begin = time.monotonic() + 1
        running = [
            pool.submit(
                _play,
                Phone(site, family + 1),
                begin + (family * PHONES + seat) / (FAMILIES * PHONES),
                family % SAVE_EVERY if seat == 0 else None,
            )
            for family in range(FAMILIES)
            for seat in range(PHONES)
        ]
        memory = 0
        for _ in until_done(running, "readings of memory"):
            memory = max(memory, site.process.memory_info().rss)
            time.sleep(0.25)
        errors = [error for phone in running if (error := phone.exception())]
        saves = [save for phone in running if not phone.exception() for save in phone.result()]
        stored = sum(
            len(json.loads(Phone(site, family + 1).text(f"{game}.json"))["rounds"])
            for family, game in enumerate(games)
        )
    print(f"  {len(errors)} errors, {len(saves)} saves, {stored} rounds stored", *errors[:3])
    print(f"  peak memory {memory / 1e6:.0f} MB  (under 150)")
    print(f"  95th percentile of a save {statistics.quantiles(saves, n=20)[-1] * 1e3:.1f} ms")


def _play(phone: Phone, begin: float, saves_at: int | None) -> list[float]:
    """Poll each second and fetch the news when there is any, as static/book/sync.js does."""
    saves, version, game = [], "", dict[str, Any]()
    phone.place = ""
    for second in range(SECONDS):
        time.sleep(max(0, begin + second - time.monotonic()))
        if json.loads(phone.get("sync"))["version"] != version:
            reply = phone.sync()
            version, game = reply["version"], newest_game(reply) if reply["games"] else game
        if second % SAVE_EVERY == saves_at:
            saves.append(timed(partial(phone.save, game)))
        elif saves_at is not None and (since := (second - saves_at) % SAVE_EVERY) in SCOPAS_AFTER:
            phone.tap_scopa(game["game"], SCOPAS_AFTER.index(since) + 1)
    return saves
