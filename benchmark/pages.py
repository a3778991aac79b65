"""The pages of play in a small scorebook against a huge one."""

from collections.abc import Callable
from functools import partial

from .rig import ROUND, Phone, medians, report, scorekeeper


def pages() -> None:
    with scorekeeper(10) as small, scorekeeper(10_000) as large:
        reads: dict[str, Callable[[], object]] = {}
        saves: dict[str, Callable[[], object]] = {}
        syncs: dict[str, Callable[[], object]] = {}
        for size, site in (("small", small), ("large", large)):
            phone = Phone(site)
            game = phone.start(rounds=10)
            for name, path in (("game", game), ("evening", "evening"), ("poll", "sync")):
                reads[f"{name} {size}"] = partial(phone.get, path)
            reads[f"first reply {size}"] = Phone(site).sync
            phone.catch_up()
            reads[f"news {size}"] = phone.sync
            saves[f"save {size}"] = partial(_save, phone, [])
            syncs[f"sync {size}"] = partial(phone.save, {})
        cost = medians(reads, turns=40, burst=25) | medians(syncs, turns=100)
        cost |= medians(saves, turns=300)
    for name in ("game", "evening", "save", "poll", "first reply", "news", "sync"):
        report(f"{name}, 10,000 games / 10", cost[f"{name} large"], cost[f"{name} small"], 1.2)


def _save(phone: Phone, still_to_play: list[str]) -> None:
    """Games last 30 rounds. The few saves that also start one do not move the median."""
    if not still_to_play:
        still_to_play += [phone.start()] * 30
    phone.post(still_to_play.pop(), ROUND)
