"""Phones without pages: tests/support/scripts/phones.js has all that they can be told to do."""

from functools import partial

from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round

from .deals import spread


def hand(number, scopas=0):
    """A round unlike that of any other number, up to 100."""
    rows = {"cards": [14 + number % 13, None], "diamonds": [1 + number // 13, None]}
    return spread(rows | {"sevens": [3, None], "settebello": 0, "scopas": [scopas, None]})


def hands(*numbers):
    return [hand(number) for number in numbers]


def entry(fields, sides=2):
    return read_round(rule_set(), sides, fields).entry.to_json()


def entries(*numbers):
    return [entry(hand(number)) for number in numbers]


def stored(forms, number=1):
    return [one["entry"] for one in forms.json(f"games/{number}.json")["rounds"]]


def sync(*phones):
    for phone in phones:
        phone.sync()


class Phone:
    """Nothing is sent until `sync` is called, so until then two phones cannot see each other."""

    def __init__(self, order, name, server):
        self._order, self.name, self._server = order, name, server
        self.reload()

    def __getattr__(self, act):
        return partial(self._order, self.name, act)

    def reload(self):
        self._order(self.name, "open", self._server.origin + self._server.path)

    def start(self, *names, target=201, sides=None, start=None, date=None, preset="family"):
        names = names or ("Anna", "Beppe")
        sides = sides or len(names)
        rules = rule_set(preset, target=target).to_json()
        setup = {"sides": sides, "dealer": 0, "rules": rules, "usual_target": 0}
        return self.begin(names, setup | {"start": start or [0] * sides}, date)

    def figures(self, which):
        """One figure of the standings, by each player's name."""
        return {name: own[which] for name, own in self.standings()["players"]}

    def game(self, uid):
        return self.look()["games"][uid]
