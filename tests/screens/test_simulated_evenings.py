"""Seeded evenings of mishaps against the real server. The scorebook must end as what was played.

The players tap only what their screens offer. They know which deal a round is, as real ones do.
"""

import json
import random
from collections import Counter
from typing import NamedTuple

import pytest

from scorekeeper import simulation
from scorekeeper.scoring.game import score
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup
from scorekeeper.scoring.versions import counts, rounds_of

BAD_LINES = ["requests lost", "replies lost", "sign-in page"]
DATABASES = ["good", "failing", "hanging", "full"]
NAMES = ("Anna", "Beppe", "Carla")
TARGET = 13


class Deal(NamedTuple):
    number: tuple[int, int]  # its game's, and its own
    points: list[int]
    scopas: list[int]
    answers: dict[str, str]  # to whatever the pad may ask: counted, picked or just the points


def any_deal(number, sides, dice):
    """Half are a clean sweep for one side, so that two deals often give the same points."""
    fields = simulation.play_round(sides, sides, dice)
    if dice.random() < 0.5:
        lucky = dice.randrange(sides)
        fields = {"settebello": str(lucky), f"scopas-{lucky}": str(dice.randrange(2))}
        for row, whole, others in (("cards", 40, 8), ("diamonds", 10, 2), ("sevens", 4, 0)):
            own = whole - others * (sides - 1)
            fields |= {f"{row}-{n}": str(own if n == lucky else others) for n in range(sides)}
    entry = read_round(rule_set(), sides, fields).entry
    awards, points = score(Setup(NAMES[:sides], sides, 0, rule_set()), entry)
    fields |= {f"{row}-winner": "tie" for row in ("cards", "diamonds", "sevens")}
    fields |= {f"{award.point}-winner": str(award.side) for award in awards}
    fields |= {f"points-{side}": str(n) for side, n in enumerate(points)}
    return Deal(number, points, list(entry.counts["scopas"]), fields)


def scopas_in(entry, sides):
    return entry.get("scopas", [0] * sides)


def counting(game):
    return [one["id"] for one in rounds_of(game) if counts(one)]


def how_far(sheet):
    return not sheet["removed"], any(rounds_of(sheet)), sheet["sides"], sheet["called"] is not None


class Evening:
    """One table, whose pencil goes from phone to phone. Players answer truthfully."""

    def __init__(self, seed, phones, connected):
        self.dice, self.phones, self.connected = random.Random(seed), phones, connected
        self.mishaps = random.Random(seed)
        self.phone, self.seen = phones[0], Counter()
        self.truth = []  # for each game, its deals
        self.game_of, self.deal_of = {}, {}  # by a game's id, and by a round's
        self.totals = []
        self.had = {phone.name: set() for phone in phones}  # the rounds that each has had

    def play(self):
        for _ in range(2):
            self.truth.append([])
            self.totals = [0, 0]
            while self.winner is None:
                if self.truth[-1] and len(self.totals) == 2 and self.dice.random() < 0.2:
                    self.totals.append(0)
                self.deal()
                for phone in self.phones:
                    self.get_in_touch(phone)
                    self.try_its_storage(phone)
            self.call_it()
        for phone in self.phones * 3:
            self.sync(phone.do("database_is", "good").do("mend"))
            phone.sync()

    @property
    def winner(self):
        top = max(self.totals)
        return self.totals.index(top) if top >= TARGET and self.totals.count(top) == 1 else None

    def own_game(self):
        """This game on the scorer's phone, if it has it."""
        own = (one for one in self.phone.games if self.game_of.get(one["id"]) == len(self.truth))
        return next((one for one in own if not one["removed"] and not one["yields"]), None)

    def call_it(self):
        """A phone that lacks some rounds does not see that the game is won."""
        if (game := self.own_game())["open"]:
            self.sit_down(game).go("end").tap(NAMES[self.winner])

    def sit_down(self, game):
        phone = self.phone.go("game", game=game["id"])
        if phone.screen_name == "watch":
            phone.tap("take")
        while question := phone.scope.get("question"):
            self.seen["about a draft"] += 1
            phone.tap(question["answers"][0]["label"])  # it is cleared, or its scopas are put right
        return phone

    def get_the_form(self, is_given_totals):
        """The game is begun on this phone, or carried on, if it has not been."""
        phone, names = self.phone, NAMES[: len(self.totals)]
        self.answer_all(phone)
        if (game := self.own_game()) and (is_given_totals or not game["open"]):
            self.put_right(game)
        if not (game := self.own_game()):
            phone.go("seating").seat(*names).type("typeTarget", str(TARGET))
            # Other players from nought would be another game, for all that a phone can know.
            self.submit(self.totals if is_given_totals or len(names) > 2 else ())
            if phone.scope.get("question"):
                phone.tap("Start another")
            self.game_of[phone.game["id"]] = len(self.truth)
            return
        self.sit_down(game)
        is_given_totals |= not game["open"]  # for want of a round, it has a winner too soon
        if game["sides"] < len(names):
            phone.go("change").add("Carla")
            self.submit(self.totals if is_given_totals else ())
        elif is_given_totals and game["totals"] != self.totals:
            columns = zip(game["start"], self.totals, game["totals"], strict=True)
            phone.go("change")
            self.submit([start + true - shown for start, true, shown in columns])
        self.sit_down(phone.game)

    def submit(self, start):
        self.seen["typed totals"] += any(start)
        for side, points in enumerate(start):
            self.phone.type(f"start-{side}", str(points))
        self.phone.tap("submit")

    def hand_over(self, scopas):
        """With these scopas in play. The next player may type the last deal again."""
        if self.connected:
            self.sync(self.phone)
        self.phone = self.dice.choice(self.phones)
        if self.connected:
            self.sync(self.phone)
        self.get_the_form(is_given_totals=False)
        if self.connected:
            assert self.shown_scopas() == scopas
            self.seen["scopas handed over"] += any(scopas)
        last = self.truth[-1][-1:]
        has = [self.deal_of.get(uid) for uid in counting(self.phone.game)]
        fits = (
            last and len(last[0].points) == len(self.totals) and not any(self.phone.game["start"])
        )
        if fits and last[0] not in has and self.dice.random() < 0.5:
            self.save(last[0])
        self.get_the_form(is_given_totals=self.dice.random() < 0.6)

    def shown_scopas(self):
        return [int(count) for count in self.phone.values("scopas")]

    def tap_scopas(self, scopas):
        for side, (shown, true) in enumerate(zip(self.shown_scopas(), scopas, strict=True)):
            for _ in range(abs(true - shown)):
                action = "do" if true > shown else "less"
                self.phone.do("call", ["roundScreen", "scopas", 0, "cells", side, action])

    def deal(self):
        deal = any_deal((len(self.truth), len(self.truth[-1])), len(self.totals), self.dice)
        if not self.connected and self.dice.random() < 0.2:
            self.phone = self.dice.choice(self.phones)
        self.get_the_form(is_given_totals=self.dice.random() < 0.3)
        so_far = [self.dice.randint(0, count) for count in deal.scopas]
        self.tap_scopas(so_far)
        if self.dice.random() < 0.4:
            self.phone.do("line", self.dice.choice(["good", *BAD_LINES])).sync()
            self.hand_over(so_far)
        luck = self.dice.random()
        if luck < 0.15:  # a round that never was, which is removed again
            self.save(deal, is_played=False)
            self.send_without_an_answer()
            self.put_right(self.phone.game)
            self.get_the_form(is_given_totals=False)
        if luck > 0.8:
            self.deal_of[self.save(self.mistyped(deal))] = deal
            self.send_without_an_answer()
            self.put_right(self.phone.game)
        else:
            self.save(deal, in_flight=luck > 0.6)
        self.truth[-1].append(deal)
        self.totals = [total + gain for total, gain in zip(self.totals, deal.points, strict=True)]

    def answer_the_pad(self, deal):
        phone = self.phone
        self.tap_scopas(deal.scopas)
        for way in ("writing", "counting"):
            if phone.screen.get(way) and self.dice.random() < 0.25:
                phone.tap(phone.screen[way]["text"])
        while phone.asked:
            phone.key(deal.answers[phone.asked])

    def save(self, deal, is_played=True, in_flight=False):
        phone = self.phone
        self.answer_the_pad(deal)
        before = {*counting(phone.game)}
        if in_flight:
            phone.do("line", "replies lost").do("sync_during", ["roundScreen", "save"])
        else:
            phone.tap("save")
        [uid] = {*counting(phone.game)} - before
        self.deal_of[uid] = deal if is_played else None
        return uid

    def mistyped(self, deal):
        """With a scopa too many."""
        side = int(deal.answers["settebello"])
        scopas = [count + (n == side) for n, count in enumerate(deal.scopas)]
        answers = deal.answers | {f"points-{side}": str(deal.points[side] + 1)}
        return deal._replace(scopas=scopas, answers=answers)

    def put_right(self, game):
        """Remove each round that never was, and correct each that was mistyped."""
        for one in filter(counts, rounds_of(game)):
            deal, entry = self.deal_of[one["id"]], one["revisions"][-1]["entry"]
            if deal and scopas_in(entry, len(deal.scopas)) == deal.scopas:
                continue
            phone = self.phone.go("round", game=game["id"], round=one["id"])
            if phone.screen_name == "watch":
                phone.tap("take")
            if not deal:
                phone.tap("remove")
                continue
            self.tap_scopas(deal.scopas)
            if "points" in entry:
                side = int(deal.answers["settebello"])
                phone.tap(f"points-{side}").key(deal.points[side])
            phone.tap("save")

    def send_without_an_answer(self):
        self.phone.do("line", "replies lost").sync()
        if (other := self.dice.choice(self.phones)) is not self.phone:
            self.get_in_touch(other)

    def get_in_touch(self, phone):
        if self.dice.random() < 0.35:
            self.sync(phone)
        else:
            phone.do("line", self.dice.choice(BAD_LINES)).sync()

    def try_its_storage(self, phone):
        """Whatever befalls it, a file has every round that the phone has had, or says not."""
        if (luck := self.mishaps.random()) < 0.3:
            phone.do("database_is", self.mishaps.choice(DATABASES))
        elif luck < 0.5:
            phone.do(self.mishaps.choice(["wipe", "empty_database"])).do("mend")
        elif luck < 0.7:
            phone.open(line="requests lost")
        file = json.loads(phone.do("file").result)["phone"]
        rounds = {one["id"] for game in file["games"] for one in rounds_of(game)}
        assert file["partial"] or rounds >= self.had[phone.name]
        self.had[phone.name] |= rounds

    def sync(self, phone):
        self.answer_all(phone.do("line", "good").sync())

    def answer_all(self, phone):
        while phone.go("evening").scope["twoSheets"]:
            self.answer(phone.do("call", ["twoSheets", 0, "do"]))

    def answer(self, phone):
        pair, choices = phone.question["pair"], phone.question["choices"]
        self.seen["two sheets"] += 1
        if len({self.game_of[sheet["id"]] for sheet in pair}) > 1:
            return phone.tap("two")
        wanted = self.true_ticks(pair[0], choices)
        if phone.screen["deals"]:
            deals = [[self.deal_of[uid] for uid in counting(sheet)] for sheet in pair]
            if all(wanted) or (deals[0] == deals[1] and all(deals[0])):
                self.seen[answer := "twoDeals" if all(wanted) else "same"] += 1
                return phone.tap(answer)
            phone.tap("seeBoth")
        if not phone.screen["both"]:  # they have the same rounds, or one has none
            further = max(pair, key=how_far)
            return phone.do("call", ["sheetsScreen", "sheets", pair.index(further), "keep"])
        starts = [line["heading"] for line in phone.tap("both").screen["lines"]].count("Start")
        wanted = [False] * starts + wanted  # no game here has a handicap
        for place, on in enumerate(wanted):
            if phone.screen["lines"][place]["on"] != on:
                phone.do("call", ["bothScreen", "lines", place, "do"])
        return phone.tap("save")

    def true_ticks(self, sheet, choices):
        """For each line: each deal once, with its right numbers if either sheet has them."""
        in_question = {choice["id"] for choice in choices}
        counted = [None, *(self.deal_of[uid] for uid in counting(sheet) if uid not in in_question)]
        ticks = []
        for choice in choices:
            deal, entries = self.deal_of[choice["id"]], [one["entry"] for one in choice["options"]]
            chosen = None
            if deal not in counted:
                counted.append(deal)
                scopas = [scopas_in(entry, len(deal.scopas)) for entry in entries]
                chosen = scopas.index(deal.scopas) if deal.scopas in scopas else 0
            ticks += [place == chosen for place in range(len(entries))]
        return ticks


def play_and_check(seed, phones, connected, forms):
    evening = Evening(seed, phones, connected)
    evening.play()
    truth = [[(deal.points, deal.scopas) for deal in game] for game in evening.truth]
    stored = [
        [(one["points"], scopas_in(one["entry"], len(one["points"]))) for one in rounds]
        for rounds in forms.rounds_by_game()
    ]
    assert stored == truth, seed
    winners = Counter()
    for game in evening.truth:
        totals = [
            sum(deal.points[side] for deal in game if deal.points[side:]) for side in range(3)
        ]
        winners[NAMES[totals.index(max(totals))]] += 1
    assert +Counter(forms.json("evening.json")["games_won"]) == winners, seed
    for phone in phones:
        games = [game for game in phone.games if not game["removed"] and counting(game)]
        assert [[evening.deal_of[uid] for uid in counting(game)] for game in games] == evening.truth
        assert [game["totals"] for game in games][-1] == evening.totals, seed
        assert not phone.go("evening").scope["twoSheets"], seed
        assert not phone.go("menu").screen["unsent"], seed
        phone.do("wipe")
    return evening.seen


@pytest.mark.parametrize(
    ("phones", "connected"),
    [
        pytest.param("A", False, marks=pytest.mark.slow),
        ("AB", True),
        ("AB", False),
        pytest.param("ABC", False, marks=pytest.mark.slow),
    ],
)
def test_the_scorebook_ends_as_the_evening_that_was_played(
    server, new_tab, sweep, phones, connected
):
    seen = Counter()
    for seed in range(sweep(2, 20)):
        server.empty()
        seen += play_and_check(seed, [new_tab(name) for name in phones], connected, server.forms())
    is_apart = len(phones) > 1 and not connected
    assert bool(seen["two sheets"]) == is_apart
    assert is_apart or not seen["about a draft"]  # a note causes no question
    assert seen["scopas handed over" if connected else "typed totals"] or len(phones) == 1
