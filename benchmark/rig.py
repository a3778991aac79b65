"""A server in a process of its own, a lean client, and fair timing."""

import gzip
import itertools
import json
import multiprocessing
import re
import secrets
import socket
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import date
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

import psutil
from tqdm import tqdm

from scorekeeper import create_app, server, simulation
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.storage import books, importing
from scorekeeper.storage.archives import Archive

K = TypeVar("K")
MOST_GAMES = 10_000

# Two points each, so that a game stays open for as long as it is needed.
ROUND = {"cards-0": "23", "diamonds-0": "6", "sevens-0": "1", "settebello": "1"}
ENTRY = read_round(rule_set(), 2, ROUND).entry.to_json()


def progress(steps: Iterable[K], what: str) -> Iterable[K]:
    """With a bar on standard error, which goes when the last step is done."""
    return tqdm(steps, what, leave=False, mininterval=1)


def until_done(jobs: Sequence[Future[Any]], what: str) -> Iterator[None]:
    """Steps, with their count on show, for as long as any of the jobs is running."""
    for _ in progress(itertools.count(), what):
        if all(job.done() for job in jobs):
            return
        yield


def announcing(what: str) -> AbstractContextManager[object]:
    """As `progress`, for one long step."""
    return tqdm(desc=what, bar_format="{desc}", leave=False)


def new_round(at: int) -> dict[str, Any]:
    revisions = [{"entry": ENTRY, "typed": ROUND}]
    return {"id": secrets.token_hex(10), "at": at, "dealer": 0, "revisions": revisions}


def newest_game(reply: Any) -> dict[str, Any]:
    """With its evening, as arguments for `Phone.sync`."""
    game = max((versions[0] for versions in reply["games"]), key=lambda one: one["played"])
    [evening] = [one for one in reply["evenings"] if one["id"] == game["evening"]]
    return {"game": game, "evening": evening}


class Site(NamedTuple):
    port: int
    homes: list[str]
    process: psutil.Process


def _serve(data: str, listener: socket.socket) -> None:
    server.run(create_app(data, public_url=""), listener)


@contextmanager
def _running(data: str, homes: list[str]) -> Iterator[Site]:
    with server.listen("127.0.0.1", 0) as listener:
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=(data, listener))
        process.start()
        try:
            yield Site(listener.getsockname()[1], homes, psutil.Process(process.pid))
        finally:
            process.terminate()
            process.join()


@cache
def _every_evening() -> Archive:
    return simulation.evenings(MOST_GAMES)


def _latest(games: int) -> Archive:
    """Scorebooks of any size end with the same evenings, so that only their pasts differ."""
    if not games:
        return Archive([])  # without the wait for the simulation
    evenings, missing = [], games
    for evening in reversed(_every_evening().evenings):
        if missing <= 0:
            break
        evenings.append(replace(evening, games=evening.games[-missing:]))
        missing -= len(evening.games)
    return Archive(evenings[::-1])


def fill(data: str | Path, games: int, empty_books: int = 0) -> list[str]:
    """A scorebook of simulated games, and any empty ones beside it. Returns their links."""
    app = create_app(data, public_url="")
    database = app.extensions["database"]
    made = [books.at_home(database), *(books.create(database) for _ in range(empty_books))]
    with announcing(f"filling a scorebook with {games:,} games"):
        importing.add(made[0], _latest(games))
    app.extensions["opened"].close()
    return [f"/b/{book.key}/" for book in made]


@contextmanager
def scorekeeper(games: int, empty_books: int = 0) -> Iterator[Site]:
    with (
        tempfile.TemporaryDirectory() as data,
        _running(data, fill(data, games, empty_books)) as site,
    ):
        yield site


class Phone:
    """One kept-alive connection that sends what a browser would: cookies, language, gzip."""

    def __init__(self, site: Site, book: int = 0) -> None:
        self._connection = HTTPConnection("127.0.0.1", site.port, timeout=300)
        self._home, self._cookies, self._token = site.homes[book], dict[str, str](), ""
        self.place: str | None = None  # until it has one, it is sent the recent evenings

    def get(self, path: str) -> bytes:
        return self._send("GET", path, None, {}, 200)[0]

    def text(self, path: str) -> str:
        return _unzipped(self.get(path)).decode()

    @property
    def token(self) -> str:
        self._token = self._token or re.findall('csrf_token" value="(.*?)"', self.text("import"))[0]
        return self._token

    def post(self, path: str, fields: Mapping[str, str]) -> str:
        body = urlencode({"csrf_token": self.token, **fields}).encode()
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._send("POST", path, body, kind, 303)[1].removeprefix(self._home)

    def sync(self, game: Any = None, evening: Any = None, notes: Any = ()) -> Any:
        """As the table does: ask what has changed and, given a game, save a round in it."""
        request = {"protocol": 3, "today": date.today().isoformat(), "place": self.place}
        payload = {}
        if game:
            now = int(time.time() * 1000)
            saved = game | {"played": now, "rounds": [*game["rounds"], new_round(now)]}
            saved["edits"] = [*game["edits"], secrets.token_hex(4)]
            payload = {"games": [saved], "evenings": [evening | {"played": now}]}
        body = json.dumps(request | payload | {"notes": notes}).encode()
        sent = self._send("POST", "sync", body, {"Content-Type": "application/json"}, 200)
        reply = json.loads(_unzipped(sent[0]))
        if reply["refused"]:
            raise RuntimeError("sync did not take the round")
        if self.place is not None:
            self.place = reply["place"]
        return reply

    def catch_up(self) -> None:
        """Fetch the whole book, as a new phone does. From then on it is sent only the news."""
        self.place = self.place or ""
        while self.sync()["more"]:
            pass

    def save(self, held: dict[str, Any]) -> None:
        """Sync a round into the held game, and keep it up to date. With none, start one."""
        if not held:
            self.start()
        held.update(newest_game(self.sync(**held)))

    def tap_scopa(self, game: Any, count: int) -> None:
        note = {"id": secrets.token_hex(10), "game": game["id"], "on": game["edits"][-1]}
        note |= {"phone": "scorer", "trail": "trail", "scopas": [count, 0], "replaces": ""}
        if note["id"] not in (one["id"] for one in self.sync(notes=[note])["notes"]):
            raise RuntimeError("sync did not take the note")

    def upload(self, export: bytes) -> None:
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
        kind = {"Content-Type": "multipart/form-data; boundary=edge", "X-CSRFToken": self.token}
        self._send("POST", "import", head + export + b"\r\n--edge--\r\n", kind, 303)

    def start(self, rounds: int = 0) -> str:
        game = self.post("games/new", {"player-0": "Anna", "player-1": "Beppe", "target": "201"})
        for _ in range(rounds):
            self.post(game, ROUND)
        return game

    def _send(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str], expected: int
    ) -> tuple[bytes, str]:
        cookie = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        headers |= {"Accept-Encoding": "gzip", "Accept-Language": "en-GB,en", "Cookie": cookie}
        self._connection.request(method, self._home + path, body, headers)
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status != expected:
            raise RuntimeError(f"{method} {path} answered {reply.status}")
        for line in reply.headers.get_all("Set-Cookie", ()):
            name, _, value = line.split(";")[0].partition("=")
            self._cookies[name] = value
        return content, reply.headers.get("Location", "")


def _unzipped(body: bytes) -> bytes:
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def timed(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def medians(jobs: Mapping[K, Callable[[], object]], turns: int, burst: int = 1) -> dict[K, float]:
    """Seconds for each job. They take turns, so that a slow spell falls on all alike."""
    for job in jobs.values():
        job()
    times: dict[K, list[float]] = {name: [] for name in jobs}
    for _ in progress(range(turns), "turns"):
        for name, job in jobs.items():
            times[name] += [timed(job) for _ in range(burst)]
    return {name: statistics.median(taken) for name, taken in times.items()}


def report(what: str, cost: float, base: float, target: float, unit: str = "ms") -> None:
    scale, verdict = {"ms": 1e3, "MB": 1e-6}[unit], "" if cost <= target * base else "  MISSED"
    print(
        f"  {what:<38}{cost * scale:10.2f} /{base * scale:8.2f} {unit}"
        f" ={cost / base:6.2f}x  (at most {target:g}){verdict}"
    )
