"""The table's screens without a page: what a player would see there, and could tap."""

import json
import re

ACTION = "()"  # stands for a function, in a screen's data
LABELS = ("text", "label", "name", "heading", "field", "full", "id")


def walk(data, path=()):
    """Each value in a screen's data, with the keys that lead to it."""
    yield path, data
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from walk(value, (*path, key))


class Tab:
    """Nothing is sent until `sync` is called, so until then two phones cannot see each other."""

    def __init__(self, order, name, server, language="en"):
        self._order, self.name, self._link = order, name, server.origin + server.path
        page = server.forms().get("table", headers={"Accept-Language": language})
        self._about = json.loads(re.search('id="about">(.*?)</script>', page.text)[1])
        self.open()

    def do(self, act, *given):
        vars(self).update(self._order(self.name, act, *given))
        return self

    def open(self, route=None, line="good"):
        self.do("open", self._link, self._about, route or {"screen": "home"})
        return self.do("line", line).sync()

    def reload(self):
        return self.open(self.route)

    def sync(self):
        return self.do("sync")

    def go(self, screen, **where):
        """One of the tabs at the foot, or another screen of the same game."""
        of_game = screen in ("menu", "sheet", "change", "end", "game")
        return self.do("go", (self.route if of_game else {}) | {"screen": screen} | where)

    @property
    def screen_name(self):
        return next(key for key, on in self.scope.items() if key.endswith("Screen") and on)[:-6]

    @property
    def screen(self):
        return self.scope[f"{self.screen_name}Screen"]

    @property
    def game(self):
        return next((game for game in self.games if game["id"] == self.route.get("game")), None)

    @property
    def names(self):
        return [player["name"] for player in self.game["players"]]

    @property
    def words(self):
        return " | ".join(text for _, text in walk(self.scope) if isinstance(text, str))

    @property
    def asked(self):
        return (self.screen.get("pad") or {}).get("field")

    def values(self, row):
        [found] = [one for one in self.screen["rows"] + self.screen["scopas"] if one["name"] == row]
        return [cell["text"] for cell in found["cells"]]

    def actions(self):
        """By path. While a question is up, only its own can be tapped."""
        paths = [path for path, value in walk(self.scope) if value == ACTION]
        return [path for path in paths if path[0] == "question" or not self.scope.get("question")]

    def _find(self, wanted, action):
        data = dict(walk(self.scope))
        for path in self.actions():
            labels = [data[path[:-1]].get(key) for key in LABELS]
            if path[-1] == wanted or (path[-1] == action and wanted in (*labels, *path[-2:-1])):
                return path
        raise AssertionError(f"Nothing is called {wanted!r} in: {self.words}")

    def tap(self, *labels):
        """Each by the words on it, by a cell's field, or by its action's name."""
        for label in labels:
            self.do("call", self._find(label, "do"))
        return self

    def type(self, box, text):
        return self.do("call", self._find(box, "typed"), text)

    def key(self, *values):
        for value in map(str, values):
            if value not in self._keys():
                self.tap("…")
            place = self._keys().index(value)
            self.do("call", ["roundScreen", "pad", "keys", place, "do"])
        return self

    def _keys(self):
        return [key.get("value") for key in self.screen["pad"]["keys"]]

    def enter(self, fields):
        """Tap the scopas, then give what the pad asks for and nothing else."""
        for name, count in fields.items():
            self.tap(*[name] * int(count) if name.startswith("scopas") else ())
        while self.asked:
            self.key(fields[self.asked])
        return self

    def write(self, *rounds):
        """Each is just the points, by side."""
        for points in rounds:
            if self.asked != "points-0":
                self.tap("Just the points")
            self.key(*points).tap("save")
        return self

    def play(self, *rounds):
        for fields in rounds:
            self.enter(fields).tap("save")
        return self

    @property
    def seated(self):
        chips = [chip for chip in self.screen["chips"] if chip["on"]]
        seats = sorted(chips + self.screen["boxes"], key=lambda seat: seat["number"])
        return [seat["name"] for seat in seats if seat["name"]]

    def seat(self, *names):
        """On the seating screen: just these players, in this order."""
        self.tap(*[chip["name"] for chip in self.screen["chips"] if chip["on"]])
        for name in names:
            if any(chip["name"] == name for chip in self.screen["chips"]):
                self.tap(name)
            else:
                self.add(name)
        return self

    def add(self, name):
        if all(box["name"] for box in self.screen["boxes"]):
            self.tap("add")
        return self.type(next(box["id"] for box in self.screen["boxes"] if not box["name"]), name)
