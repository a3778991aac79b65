"""A scorebook used the way a browser would, through Flask's test client or over real HTTP."""

import io
import json
import os
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from datetime import date
from urllib.parse import urlsplit
from uuid import uuid4

import requests
from bs4 import BeautifulSoup
from werkzeug.datastructures import FileStorage
from werkzeug.serving import make_server
from werkzeug.test import encode_multipart

from scorekeeper.scoring.round import Round
from scorekeeper.storage import books

from .deals import ANNA_4, BEPPE_4

COMMAND = (sys.executable, "-m", "scorekeeper")


def soup(reply):
    return BeautifulSoup(reply.text, "html.parser")


def text(reply, selector="body"):
    return " ".join(" ".join(found.get_text(" ") for found in soup(reply).select(selector)).split())


def hidden_fields(form):
    return {field["name"]: field["value"] for field in form.select("input[type=hidden]")}


class Forms:
    def __init__(self, client, home):
        self.client, self.home = client, home
        self._token = None

    def get(self, path="", **options):
        return self.client.get(self._url(path), **options)

    def json(self, path):
        reply = self.get(path)
        assert reply.status_code == 200
        return reply.json() if callable(reply.json) else reply.json

    @property
    def token(self):
        if not self._token:
            self._token = re.search('name="csrf_token" value="(.*?)"', self.get("import").text)[1]
        return self._token

    def post(self, path, fields=(), **options):
        data = {"csrf_token": self.token, **dict(fields)}
        return self.client.post(self._url(path), data=data, **options)

    def press(self, reply, label):
        """Submit the form of the button with this label."""
        [button] = [b for b in soup(reply).select("form button") if b.get_text().strip() == label]
        form = button.find_parent("form")
        return self.post(form["action"], hidden_fields(form))

    def follow(self, reply):
        assert reply.status_code == 303, text(reply, ".problems")
        return self.get(reply.headers["Location"])

    def start(self, *names, **choices):
        """Start a game and return its path, such as "games/1"."""
        fields = {f"player-{seat}": name for seat, name in enumerate(names or ("Anna", "Beppe"))}
        fields |= {name.replace("_", "-"): value for name, value in choices.items()}
        reply = self.post("games/new", fields)
        assert reply.status_code == 303, text(reply, ".problems")
        return re.search(r"games/\d+", reply.headers["Location"])[0]

    def play(self, game, *rounds):
        for fields in rounds:
            reply = self.post(game, fields)
            assert reply.status_code == 303, text(reply, ".problems")
        return reply

    def finished(self, *names, winner=0, **choices):
        """A two-sided game to 4, won in one round."""
        game = self.start(*names, target=4, **choices)
        self.play(game, BEPPE_4 if winner else ANNA_4)
        return game

    def basis(self, path):
        """What a phone's round form at this path carries besides the numbers."""
        fields = hidden_fields(soup(self.get(path)).select_one("form.round"))
        return {name: value for name, value in fields.items() if name != "csrf_token"}

    def upload(self, content):
        data = content if isinstance(content, bytes) else content.encode()
        file = FileStorage(io.BytesIO(data), "scorebook.json")
        boundary, body = encode_multipart({"csrf_token": self.token, "file": file})
        kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        return self.client.post(self._url("import"), data=body, headers=kind)

    def roster(self):
        return self.sync()["roster"]["players"]

    def player(self, name):
        """The path under which a player's forms are."""
        return next(f"players/{one['number']}" for one in self.roster() if one["name"] == name)

    def table(self, game, screen):
        """The path of one of the table's screens for this game."""
        return f"table#{screen}/{self._held(game)[0]['id']}"

    def again(self, game):
        found = self._held(game)[0]
        names, target = [player["name"] for player in found["players"]], found["rules"]["target"]
        return self.start(*names, sides=found["sides"], target=target, dealer=1)

    # What only the table can do is done here as another phone would.

    def abandon(self, game):
        self._edit(game, lambda held: {"abandoned": True})

    def remove(self, game):
        self._edit(game, lambda held: {"removed": True})

    def put_back(self, game):
        self._edit(game, lambda held: {"removed": False})

    def retarget(self, game, target):
        self._edit(game, lambda held: {"rules": held["rules"] | {"target": target}})

    def remove_round(self, game, number):
        def removed(held):
            counting = [one for one in held["rounds"] if one["revisions"][-1] != "removed"]
            counting[number - 1]["revisions"].append("removed")
            return {}

        self._edit(game, removed)

    def reseat(self, game, *names):
        """Each alone. Points follow a player who stays, and a newcomer takes over the seat's.

        Returns its Undo, which seats the same ids again, whomever they have been merged into.
        """
        shown = [name for team in self.json(f"{game}.json")["sides"] for name in team]

        def seated(held):
            ids = {name: seat["id"] for name, seat in zip(shown, held["players"], strict=True)}
            players = [{"id": ids.get(name, uuid4().hex), "name": name} for name in names]
            seats = {"players": players, "sides": len(names)}
            if len(names) != held["sides"]:
                side_ids = [player["id"] for player in players]
                return seats | {"side_ids": side_ids, "rounds": [], "start": [0] * len(names)}
            was = [shown.index(name) if name in shown else n for n, name in enumerate(names)]
            rounds = [Round.from_json(one) for one in held["rounds"]]
            for sent, one in zip(held["rounds"], rounds, strict=True):
                moved = tuple(entry and entry.moved(was) for entry in one.revisions)
                sent |= replace(one, revisions=moved).to_json()
            return seats | {key: [held[key][side] for side in was] for key in ("side_ids", "start")}

        before = self._held(game)[0]
        self._edit(game, seated)
        seating = {key: before[key] for key in ("players", "sides", "side_ids", "start", "rounds")}
        return lambda: self._edit(game, lambda held: seating)

    def end_evening(self):
        evening = max(self._sync()["evenings"], key=lambda one: one["played"])
        self._sync(evenings=[evening | {"ended": True, "ended_edits": evening["ended_edits"] + 1}])

    def _held(self, game):
        """The first version of the game at this path, and the scorebook's evenings."""
        uid = re.search('data-table="[^"]*/(.*?)"', self.get(game).text)[1]
        games, evenings = self.whole_book()
        return games[uid][0], evenings

    def _edit(self, game, change):
        held, evenings = self._held(game)
        edited = held | change(held) | {"edits": [*held["edits"], uuid4().hex[:8]]}
        self._sync(games=[edited], evenings=evenings)

    def whole_book(self):
        """Each game's versions by its id, and the evenings, as a new phone is given them."""
        games, evenings, reply = {}, {}, {"place": "", "more": True}
        while reply["more"]:
            reply = self._sync(place=reply["place"])
            games |= {versions[0]["id"]: versions for versions in reply["games"]}
            evenings |= {one["id"]: one for one in reply["evenings"]}
        return games, list(evenings.values())

    def send_json(self, path, data):
        return self.client.post(self._url(path), json=data)

    def sync(self, **asked):
        asked = {"protocol": 3, "today": date.today().isoformat()} | asked
        return json.loads(self.send_json("sync", asked).text)

    def _sync(self, **asked):
        reply = self.sync(**asked)
        assert reply.get("refused") == {}, reply.get("refused", reply)
        return reply

    def points(self, game):
        return [played["points"] for played in self.json(f"{game}.json")["rounds"]]

    def rounds_by_game(self):
        """The latest evening's, with each game's parts put together."""
        exported = self.json("export.json")["evenings"][-1]["games"]
        parts = [part for part in exported if not part["removed"]]
        games = []
        for part, number in zip(parts, self.json("evening.json")["games"], strict=True):
            rounds = self.json(f"games/{number}.json")["rounds"]
            games += [games.pop() + rounds] if "continues" in part else [rounds]
        return games

    def totals(self, game):
        return self.json(f"{game}.json")["totals"]

    def _url(self, path):
        if path.startswith("/"):
            return self.home.removesuffix(urlsplit(self.home).path) + path
        return self.home + path


def run(*arguments, before=None, **environment):
    """The scorekeeper command, to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        preexec_fn=before,
        env=os.environ | {"SCOREKEEPER_HOST": "127.0.0.1", "SCOREKEEPER_PORT": "0"} | environment,
    )


def one_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


class Direct(requests.Session):
    """Like the test client, it follows no redirect."""

    def __init__(self):
        super().__init__()
        self.trust_env = False

    def request(self, *arguments, **options):
        return super().request(*arguments, **options | {"allow_redirects": False, "timeout": 60})


class InProcess:
    """A server in this process, so that the `wait` fixture moves its clock and not the phones'."""

    def __init__(self, app):
        self._http = make_server("127.0.0.1", 0, app, threaded=True)
        self.origin = f"http://127.0.0.1:{self._http.port}"
        self.path = f"/b/{books.at_home(app.extensions['database']).key}/"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *error):
        self._http.shutdown()
        self._http.server_close()

    def forms(self):
        return Forms(Direct(), self.origin + self.path)


class Server:
    """The real command, in a process of its own, on loopback."""

    def __init__(self, data, *options, command=COMMAND, port=0, **popen):
        self._command = [*command, *options, "--host", "127.0.0.1"]
        self._command += ["--data", str(data)] if data else []
        self._popen, self.data, self.port = popen, data, port
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **self._popen,
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl-C" in line:
                break
        else:
            raise AssertionError(self.output)
        self.port, self.path = re.search(r"http://127.0.0.1:(\d+)(\S*)", self.output).groups()
        self.origin = f"http://127.0.0.1:{self.port}"

    def start_in(self, release):
        """As another release, at the same address and with the same data. None is today's."""
        self.kill()
        self._popen["cwd"] = release
        self.start()

    def forms(self):
        return Forms(Direct(), self.origin + self.path)

    def empty(self):
        """Much quicker than starting another."""
        with closing(sqlite3.connect(self.data / "scorekeeper.db")) as db, db:
            db.execute("PRAGMA foreign_keys = ON")
            for name in "games documents evenings players aliases sqlite_sequence".split():
                db.execute(f"DELETE FROM {name}")
            self.path = "/b/{}/".format(*db.execute("SELECT key FROM books").fetchone())

    def replace_key(self):
        self.path = f"/b/{(key := books.new_id())}/"
        with closing(sqlite3.connect(self.data / "scorekeeper.db")) as db, db:
            db.execute("UPDATE books SET key = ?", [key])

    def backup(self):
        with closing(sqlite3.connect(self.data / "scorekeeper.db")) as db:
            db.backup(copy := sqlite3.connect(":memory:"))
        return copy

    def restore(self, backup):
        with closing(sqlite3.connect(self.data / "scorekeeper.db")) as db:
            backup.backup(db)

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.output += self.process.communicate()[0]
