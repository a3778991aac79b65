"""Seeded months of play, with files saved along the way. Then the computer is lost."""

import random
from contextlib import suppress
from datetime import date, timedelta

import pytest

from ..support.clients import soup
from ..support.phones import sync

NAMES = ["Anna", "Beppe", "Carla", "Dino", "Marco", "Nina"]


def picked(sides, dice):
    """Picking winners gives few different rounds, so two deals often have the same numbers."""
    side = str(dice.randrange(sides))
    return dict.fromkeys(("cards-winner", "diamonds-winner", "sevens-winner", "settebello"), side)


class Family:
    """It plays on one phone, and now and then on a second that is out of touch."""

    def __init__(self, seed, forms, phone, second, to_noon):
        self.dice, self.forms, self.phone, self.second = random.Random(seed), forms, phone, second
        self.to_noon, self.files, self.new_names = (
            to_noon,
            [],
            (f"Zio {n}" for n in "ABCDEFGHIJKLMN"),
        )

    def play(self, weeks):
        changes = [
            getattr(self, name)
            for name in sorted(dir(self))
            if name.startswith(("change_", "save_"))
        ]
        for week in range(weeks, 0, -1):
            self.hours_ago = self.to_noon + 24 * 7 * week
            for _ in range(self.dice.randint(1, 3)):
                self.step(self.new_game)
                for change in self.dice.choices(changes, k=3):
                    self.step(change)
        self.step(self.save_export)
        self.step(self.save_backup)

    def step(self, act):
        """Phones that are weeks behind the computer say that they are right."""
        self.hours_ago -= 0.05
        self.phone.clock(self.hours_ago)
        self.get_in_touch(self.phone)
        act()
        self.get_in_touch(self.phone)

    def get_in_touch(self, phone):
        phone.sync()
        if phone.look()["doubt"]:
            phone.trust_phone()
            phone.sync()

    def some_game(self, **wanted):
        games = self.phone.look()["games"].values()
        games = [one for one in games if one.items() >= ({"removed": False} | wanted).items()]
        return self.dice.choice(games[-4:]) if games else None

    def some_date(self):
        return str(
            date.today() - timedelta(days=7 * self.dice.randint(1, 12) + self.dice.choice([0, 3]))
        )

    def known(self):
        return [one["name"] for one in self.forms.roster()]

    def people(self, count, besides=()):
        names = [name for name in dict.fromkeys(self.known() + NAMES) if name not in besides]
        return self.dice.sample(names[: count + 3], count)

    def deal(self, uid, phone=None):
        phone = phone or self.phone
        phone.save(uid, picked(len(phone.game(uid)["totals"]), self.dice))

    def new_game(self):
        uid = self.phone.start(*self.people(2), target=5)
        for _ in range(self.dice.choice([0, 1, 2, 9, 9, 9])):
            if self.phone.game(uid)["open"]:
                self.deal(uid)

    def save_export(self):
        self.files.append(self.forms.get("export.json").text)

    def save_backup(self):
        self.files.append(self.phone.file())

    def save_both(self):
        self.save_export()
        self.save_backup()

    def change_by_playing_on(self):
        if game := self.some_game(open=True):
            if self.dice.random() < 0.5:
                self.phone.resume(game["id"])
            while self.phone.game(game["id"])["open"]:
                self.deal(game["id"])

    def change_by_a_paper_game(self):
        self.phone.start(*self.people(2), target=5, start=[5, 2], date=self.some_date())

    def change_a_round(self):
        if (game := self.some_game(parts=1)) and game["rounds"]:
            number = self.dice.randint(1, len(game["rounds"]))
            self.phone.correct(game["id"], number, self.dice.choice([None, picked(2, self.dice)]))

    def change_a_seat(self):
        if game := self.some_game(parts=1):
            [newcomer] = self.people(1, besides=game["names"])
            self.phone.reseat(game["id"], [game["names"][0], newcomer], 2)

    def change_by_a_latecomer(self):
        if game := self.some_game(open=True, parts=1):
            names = game["names"] + self.people(1, besides=game["names"])
            self.phone.carry(game["id"], names, [0, 1, None])
            if self.dice.random() < 0.5:
                self.step(self.save_export)
            self.phone.uncarry(game["id"]) if self.dice.random() < 0.3 else self.deal(game["id"])

    def change_an_ending(self):
        if game := self.some_game(open=True):
            self.phone.call(game["id"], 0)
            if self.dice.random() < 0.5:
                self.step(self.save_export)
                self.phone.reopen(game["id"])

    def change_by_a_removal(self):
        if game := self.some_game():
            self.phone.change(game["id"], {"removed": True})

    def change_a_games_date(self):
        if game := self.some_game():
            self.phone.move(game["id"], self.some_date())

    def change_an_evenings_date(self):
        if game := self.some_game():
            self.phone.redate(game["id"], self.some_date())

    def change_a_name(self):
        """The old one is then free for a newcomer."""
        for name in self.dice.sample(known := self.known(), min(1, len(known))):
            self.forms.post(f"{self.forms.player(name)}/rename", {"name": next(self.new_names)})

    def change_by_a_merge(self):
        with suppress(ValueError):
            one, other = map(self.forms.player, self.dice.sample(self.known(), 2))
            self.forms.post(f"{one}/merge", {"into": other.split("/")[-1]})

    def change_on_two_phones(self):
        if not (game := self.some_game(open=True)):
            return
        self.second.clock(self.hours_ago)
        self.get_in_touch(self.second)
        for phone in self.dice.sample([self.phone, self.second], 2):
            self.deal(game["id"], phone)
        sync(self.second, self.phone)
        self.step(self.dice.choice([self.save_export, self.save_backup, self.save_both]))
        self.phone.keep(game["id"], self.dice.randrange(2))


def first_sheets(forms):
    """What each game's first sheet says. Its players are by their rows, which no rename changes."""
    rows = {uid: one["number"] for one in forms.roster() for uid in (one["id"], *one["also"])}
    found = {}
    for uid, (game, *_) in forms.whole_book()[0].items():
        parts = [*game["earlier"], game]
        rounds = [one["revisions"][-1] for part in parts for one in part["rounds"]]
        entries = [one["entry"] for one in rounds if one != "removed"]
        facts = [game[key] for key in ("removed", "called", "abandoned", "rules")]
        found[uid] = [entries, len(parts), *facts], [seat["id"] for seat in game["players"]]
    return found, rows


def take(forms, file):
    """Each game that it changes is named in the summary. Returns those that it asks about."""
    before, _ = first_sheets(forms)
    summary = soup(forms.follow(forms.upload(file)))
    links = [link["data-table"].split("/") for link in summary.select("a.line[data-table]")]
    after, rows = first_sheets(forms)
    for uid in before.keys() - {uid for _, uid in links}:
        (was, sat), (now, sits) = before[uid], after[uid]
        assert now == was
        assert was[2] or [*map(rows.get, sits)] == [*map(rows.get, sat)]
    return [uid for screen, uid in links if screen == "sheets"]


def answer_truthfully(phone, truth):
    """Keep the sheet that the game was on the last day. Of two that it has left behind, any."""
    while asked := phone.look()["asked"]:
        sheets = phone.question(asked[0])["sheets"]
        edits = {*truth[asked[0]]["edits"]} if asked[0] in truth else set()
        phone.keep(asked[0], max((0, 1), key=lambda n: len(edits & {*sheets[n]["edits"]})))
    phone.sync()


@pytest.fixture
def months(server, new_phone, to_noon):
    """Gives a family's files, games and standings, and leaves the computer empty."""

    def played(seed):
        server.empty()
        family = Family(seed, server.forms(), fresh(new_phone, "A"), fresh(new_phone, "B"), to_noon)
        family.play(weeks=6)
        family.phone.clock(0)
        found = family.files, family.phone.look()["games"], family.phone.standings()
        assert (family.phone.look()["asked"], family.phone.look()["unsent"]) == ([], 0)
        server.empty()
        return found

    return played


def fresh(new_phone, name):
    (phone := new_phone(name)).wipe()
    phone.reload()
    phone.sync()
    return phone


# Months that need a rule about namesakes or joined evenings which the first twenty do not.
AWKWARD = [30, 33, 37, 46, 56, 57, 94, 150, 163, 195, 271, 285, 293, 386, 387, 439, 450, 589]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in [*range(1, 20), *AWKWARD])]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_files_in_any_order_give_the_standings_of_the_day_before(
    server, new_phone, months, seed
):
    (*files, newest), games, standings = months(seed)
    dice, forms = random.Random(seed), server.forms()
    for answers_at_once in (True, False, True, False):
        server.empty()
        phone = fresh(new_phone, "C")
        chosen = [*dice.sample(files, dice.randint(1, min(5, len(files)))), newest]
        for file in dice.sample(chosen, len(chosen)):
            take(forms, file)
            phone.sync()
            if answers_at_once:
                answer_truthfully(phone, games)
        answer_truthfully(phone, games)
        assert fresh(new_phone, "D").standings() == standings


@pytest.mark.parametrize("seed", SEEDS)
def test_an_export_and_a_backup_of_one_moment_raise_no_question(server, new_phone, months, seed):
    (*_, export, backup), _, standings = months(seed)
    for files in ([export, backup], [backup, export]):
        server.empty()
        for file in files:
            assert take(server.forms(), file) == []
            phone = fresh(new_phone, "C")
            assert (phone.look()["asked"], phone.standings()) == ([], standings)
