"""Evenings that were played on format 3's own scripts and server, and left unsent at the upgrade.

They must end as they would have if that server had come back, and raise no question.
"""

import csv
import json
import random
import sqlite3
from contextlib import closing, contextmanager

import pytest

from scorekeeper import simulation

from ..support import node
from ..support.clients import InProcess, Server
from ..support.phones import Phone, hand, hands

NAMES = ["Anna", "Beppe", "Carla", "Dino"]
OF_THREE = dict.fromkeys(("cards-winner", "diamonds-winner", "sevens-winner", "settebello"), "2")


class OldTable:
    """Format 3's server and two of its phones."""

    def __init__(self, server, order, upgraded):
        self.server, self._upgraded = server, upgraded
        self.phones = [Phone(order, name, server) for name in "AB"]
        for phone in self.phones:
            phone.wipe()
            phone.reload()
            phone.sync()
        self.phone = self.phones[0]

    def copies(self):
        """The games that the scorer's phone holds, with what it shows of each."""
        stored = (text for key, text in self.phone.storage().items() if ":game/" in key)
        shown = self.phone.look()["games"]
        games = {one["game"]["id"]: one["game"] for one in map(json.loads, stored)}
        later = {one["continues"] for one in games.values() if not one["removed"]}
        for uid, game in games.items():
            holds_later = any(one["continues"] == uid for one in games.values())
            game["carried_on"] = uid in later if holds_later else game.get("carried_on")
        return [games[uid] | summary for uid, summary in shown.items()]

    def upgrade(self, way="sync"):
        """Returns the upgraded phone, and the forms of today's server."""
        stored, file = self.phone.storage(), self.phone.file()
        with self._upgraded(self.server.backup()) as (phone, forms):
            for step in way.split(", "):
                if step == "file":
                    forms.follow(forms.upload(file))
                    continue
                phone.wipe()
                phone.storage({k.replace("book:", "book:old:"): v for k, v in stored.items()})
                phone.reload()
                phone.sync()
            phone.sync()
            return Outcome(phone.look(), results(forms))

    def without_the_upgrade(self):
        """None if that server would have refused a game, or set a round aside."""
        self.phone.line("good")
        self.phone.sync()
        seen = self.phone.look()
        is_in_doubt = seen["refused"] or any(game["aside"] for game in seen["games"].values())
        return None if is_in_doubt else results(self.server.forms())


class Outcome:
    def __init__(self, seen, results):
        self.asked, self.refused, self.results = seen["asked"], seen["refused"], results
        self.games = [game for game in seen["games"].values() if not game["removed"]]
        self.round_ids = [uid for game in seen["games"].values() for uid in game["ids"]]


def results(forms):
    """Each round of each game that counts, with its points and how the game ended."""
    columns = ("players", "round", "counted", "points", "game_result", "target")
    rows = csv.DictReader(forms.get("export.csv").content.decode("utf-8-sig").splitlines())
    return sorted(tuple(row[name] for name in columns) for row in rows if row["round"] != "0")


@pytest.fixture(scope="module")
def old_server(release, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("old"), cwd=release(3))
    yield server, server.backup()
    server.kill()


@pytest.fixture
def new_table(old_server, release, make_app, tmp_path_factory):
    server, empty = old_server

    @contextmanager
    def upgraded(backup):
        data = tmp_path_factory.mktemp("upgraded")
        with closing(sqlite3.connect(data / "scorekeeper.db")) as db:
            backup.backup(db)
        with InProcess(make_app(data)) as today:
            phone = Phone(order, "A", today)
            phone.wipe()
            phone.reload()
            yield phone, today.forms()

    def new():
        server.restore(empty)
        return OldTable(server, old_order, upgraded)

    old_script = release(3) / "tests/scripts/phones.js"
    with node.taking_orders(old_script) as old_order, node.running("phones.js") as order:
        yield new


def check(table, way="sync", note=""):
    shown = [game for game in table.copies() if not game["removed"] and not game["carried_on"]]
    found = table.upgrade(way)
    assert not found.refused, note
    if '"aside"' in table.server.forms().get("export.json").text:
        assert found.asked, note  # that server had a question already
        return found
    assert not found.asked, note
    assert len(found.round_ids) == len(set(found.round_ids)), note
    left = [[game[key] for key in ("names", "totals", "winners", "open")] for game in found.games]
    for game in shown:
        wanted = [game[key] for key in ("names", "totals", "winners", "open")]
        assert wanted in left, note
        left.remove(wanted)
    assert table.without_the_upgrade() in (found.results, None), note
    return found


WAYS = ["sync", "sync, sync", "file", "file, sync"]
each_way = pytest.mark.parametrize(
    "way", [WAYS[0], *(pytest.param(way, marks=pytest.mark.slow) for way in WAYS[1:])]
)


def won_by_a_latecomer(phone):
    """Returns the ids of its two parts."""
    first = phone.start(target=8)
    phone.save(first, hand(1))
    later = phone.carry(first, NAMES[:3], [0, 1, None])
    phone.save(later, OF_THREE, OF_THREE)
    return first, later


@each_way
def test_a_won_later_part_outlives_the_removal_of_its_first(new_table, way):
    table = new_table()
    first, _ = won_by_a_latecomer(table.phone)
    table.phone.sync()
    table.phone.change(first, {"removed": True})
    [game] = check(table, way).games
    assert (game["winners"], game["totals"]) == (["Carla"], [2, 2, 8])


@each_way
@pytest.mark.parametrize("removed", [[0], [1], [0, 1]], ids=["first", "later", "both"])
def test_a_joined_game_that_is_put_back_is_one_game_again(new_table, way, removed):
    table = new_table()
    parts = won_by_a_latecomer(table.phone)
    for is_removed in (True, False):
        table.phone.sync()
        for place in removed:
            table.phone.change(parts[place], {"removed": is_removed})
        if is_removed:
            table.phone.sync()
    [game] = check(table, way).games
    assert (game["winners"], game["parts"], len(game["rounds"])) == (["Carla"], 2, 3)


@each_way
def test_a_third_player_after_the_only_round_was_removed_is_no_question(new_table, way):
    table = new_table()
    table.phone.save(game := table.phone.start(), hand(1))
    table.phone.sync()
    table.phone.correct(game, 1, None)
    table.phone.reseat(game, NAMES[:3], 3)
    table.phone.save(game, OF_THREE)
    assert [one["totals"] for one in check(table, way).games] == [[0, 0, 4]]


def test_a_later_part_keeps_the_start_that_its_removed_first_part_last_gave_it(new_table):
    table = new_table()
    first, _ = won_by_a_latecomer(table.phone)
    table.phone.sync()
    table.phone.correct(first, 1, hand(1, scopas=3))
    table.phone.change(first, {"removed": True})
    table.phone.sync()
    assert [one["totals"] for one in check(table).games] == [[5, 2, 8]]


@each_way
@pytest.mark.parametrize("moved", [0, 1], ids=["later held", "first held"])
def test_a_part_that_the_phone_does_not_hold_stays_in_its_game(new_table, way, moved):
    table = new_table()
    parts = won_by_a_latecomer(other := table.phones[1])
    other.move(parts[moved], "2020-06-12")
    other.sync()
    table.phone.sync()
    assert [one["id"] for one in table.copies()] == [parts[1 - moved]]
    table.phone.correct(
        parts[1 - moved], 1, OF_THREE | {"scopas-2": "1"} if moved == 0 else hand(2)
    )
    assert [one["parts"] for one in check(table, way).games] == [2]


@pytest.mark.parametrize("elsewhere", ["a round", "a latecomer", "other sides"])
def test_play_that_the_old_phone_had_not_heard_of_is_a_question(new_table, elsewhere):
    table = new_table()
    ours, theirs = table.phones
    ours.save(game := ours.start(), hand(1))
    ours.sync()
    theirs.sync()
    if elsewhere == "a latecomer":
        theirs.save(theirs.carry(game, NAMES[:3], [0, 1, None]), OF_THREE)
    else:
        theirs.save(game, hand(2))
    theirs.sync()
    if elsewhere == "other sides":
        ours.correct(game, 1, None)
        ours.reseat(game, NAMES[:3], 3)
    else:
        ours.save(game, *hands(3))
    before = results(table.server.forms())
    found = table.upgrade()
    assert (found.asked, found.results) == ([game], before)
    assert [one["totals"] for one in found.games] == [ours.game(game)["totals"]]


class Walk:
    """Whatever that release's screens let a player do, at random."""

    def __init__(self, table, seed):
        self.table, self.dice = table, random.Random(seed)

    def play(self):
        table, dice = self.table, self.dice
        for _ in range(dice.randint(0, 30)):
            self.step()
            if dice.random() < 0.3:
                table.phone.sync()
                table.phone = dice.choice(table.phones)
                table.phone.sync()
        table.phone.sync()
        table.phone.line("replies lost")
        for _ in range(dice.randint(1, 10)):
            self.step()
            if dice.random() < 0.1:
                table.phone.sync()

    def step(self):
        games = self.table.copies()
        if not games or self.dice.random() < 0.04:
            names = self.dice.sample(NAMES, self.dice.choice([2, 2, 3]))
            self.table.phone.start(*names, target=self.dice.choice([6, 11]))
        else:
            self.dice.choice(self.options(self.dice.choice(games[-3:]), games))()

    def options(self, game, games):
        phone, dice, uid = self.table.phone, self.dice, game["id"]
        names, sides, rounds = game["names"], game["sides"], len(game["rounds"])
        deal = simulation.play_round(sides, sides, dice)
        others = dice.sample(NAMES, dice.choice([n for n in (2, 3, 4) if n != sides]))
        later = [one for one in games if one["continues"] == uid and not one["removed"]]
        higher = {"rules": game["rules"] | {"target": game["rules"]["target"] + 5}}
        date = f"2020-06-1{dice.randrange(3)}"

        found = [lambda: phone.change(uid, higher)]
        found += [lambda: phone.reseat(uid, dice.sample(names, sides), sides)]
        if dice.random() < 0.3:
            found += [lambda: phone.move(uid, date), lambda: phone.end_evening(uid)]
        if not game["removed"]:
            found += [lambda: phone.change(uid, {"removed": True})] * 2
        elif not any(one["id"] == game["continues"] and one["carried_on"] for one in games):
            found += [lambda: phone.change(uid, {"removed": False})] * 4
        if game["open"]:
            found += [lambda: phone.save(uid, deal)] * 8
            found += [lambda: phone.call(uid, 0), lambda: phone.change(uid, {"abandoned": True})]
        if game["open"] and rounds:
            sources = [names.index(name) if name in names else None for name in others]
            found += [lambda: phone.change(phone.carry(uid, others, sources), {"dealer": 0})] * 5
        if rounds:
            found += [lambda: phone.correct(uid, dice.randint(1, rounds), deal)]
            found += [lambda: phone.correct(uid, dice.randint(1, rounds), None)] * 2
        else:
            found += [lambda: self.with_other_sides(uid, others)] * 2
        if game["winners"] and not game["removed"]:
            found += [lambda: phone.again(uid)] * 4
        if not game["removed"] and not game["open"] and not any(one["rounds"] for one in later):
            found += [lambda: phone.resume(uid)] * 2
        return found

    def with_other_sides(self, uid, names):
        self.table.phone.change(uid, {"dealer": 0})
        self.table.phone.reseat(uid, names, len(names))


@each_way
def test_random_evenings_end_as_they_would_have_without_the_upgrade(new_table, sweep, way):
    for seed in range(WAYS.index(way), sweep(3, 60), len(WAYS)):
        Walk(table := new_table(), seed).play()
        check(table, way, f"seed {seed}")
