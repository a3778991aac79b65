"""Seeded evenings of mishaps against the real server. The scorebook must end as what was played."""

import json
import random

import pytest

from scorekeeper import simulation
from scorekeeper.scoring.versions import parts_of

from .phones import entry

BAD_LINES = ["requests lost", "replies lost", "sign-in page"]
DISKS = ["good", "failing", "hanging", "full"]
NAMES = ["Anna", "Beppe", "Carla"]


def picked(sides, dice):
    """Picking winners gives few different rounds, so two deals often have the same numbers."""
    side = str(dice.randrange(sides))
    return dict.fromkeys(("cards-winner", "diamonds-winner", "sevens-winner", "settebello"), side)


def mistyped(fields):
    return fields | {f"scopas-{fields['settebello']}": "2"}


class Evening:
    """One table, whose pencil goes from phone to phone. Players answer truthfully."""

    def __init__(self, seed, phones, connected):
        self.dice, self.phones, self.connected = random.Random(seed), phones, connected
        self.phone, self.asked = phones[0], 0
        self.truth = []  # for each game, its deals as they should be typed, with their sides
        self.game_of, self.deal_of = {}, {}  # by a game's id, and by a round's
        self.sides = 2
        self.mishaps = random.Random(seed)
        self.seen = {phone.name: set() for phone in phones}  # the rounds that each has had

    def play(self):
        for _ in range(2):
            self.truth.append([])
            self.sides = 2
            for number in range(self.dice.randint(2, 6)):
                if number and self.sides == 2 and self.dice.random() < 0.2:
                    self.sides = 3
                if self.dice.random() < 0.4:
                    self.hand_over()
                self.deal()
                for phone in self.phones:
                    self.get_in_touch(phone)
                    self.try_its_storage(phone)
            self.phone.call(self.sheet(), 0)
        for phone in self.phones * 3:
            phone.disk_is("good")
            phone.mend()
            self.sync(phone)
            phone.sync()

    def sheet(self):
        """This game on the scorer's phone. It is begun, and carried on, if it has not been."""
        games = self.phone.look()["games"].values()
        own = [one for one in games if self.game_of.get(one["id"]) == len(self.truth)]
        uid = next((one["id"] for one in own if one["open"]), None) or self.phone.start()
        self.game_of[uid] = len(self.truth)
        if len(self.phone.game(uid)["names"]) < self.sides:
            self.phone.carry(uid, NAMES, [0, 1, None])
        return uid

    def hand_over(self):
        if self.connected:
            self.sync(self.phone)
        self.phone = self.dice.choice(self.phones)
        if self.connected:
            self.sync(self.phone)
        deals = self.truth[-1]
        if deals and deals[-1][1] == self.sides and self.dice.random() < 0.5:
            last = (len(self.truth), len(deals) - 1)
            if last not in map(self.deal_of.get, self.phone.game(self.sheet())["ids"]):
                self.deal_of[self.phone.save(self.sheet(), deals[-1][0])[0]] = last

    def deal(self):
        phone, game, luck = self.phone, self.sheet(), self.dice.random()
        fields = picked(self.sides, self.dice)
        number = len(phone.game(game)["rounds"]) + 1
        if luck < 0.15:  # a round that never was, which is removed again
            phone.save(game, fields)
            self.send_without_an_answer()
            phone.correct(game, number, None)
        if luck > 0.8:
            [uid] = phone.save(game, mistyped(fields))
            self.send_without_an_answer()
            phone.correct(game, number, fields)
        elif luck > 0.6:
            fields = simulation.play_round(self.sides, self.sides, self.dice)
            phone.line(self.dice.choice(["replies lost", "good"]))
            [uid] = phone.sync_during("save", game, fields)
        else:
            [uid] = phone.save(game, fields)
        self.deal_of[uid] = (len(self.truth), len(self.truth[-1]))
        self.truth[-1].append((fields, self.sides))

    def send_without_an_answer(self):
        self.phone.line("replies lost")
        self.phone.sync()
        if (other := self.dice.choice(self.phones)) is not self.phone:
            self.get_in_touch(other)

    def get_in_touch(self, phone):
        if self.dice.random() < 0.35:
            self.sync(phone)
        else:
            phone.line(self.dice.choice(BAD_LINES))
            phone.sync()

    def try_its_storage(self, phone):
        """Whatever befalls it, a file has every round that the phone has had, or says not."""
        if (luck := self.mishaps.random()) < 0.3:
            phone.disk_is(self.mishaps.choice(DISKS))
        elif luck < 0.5:
            self.mishaps.choice([phone.wipe, phone.empty_disk])()
            phone.mend()
        elif luck < 0.7:
            phone.reload()
        file = json.loads(phone.file())["phone"]
        parts = (part for game in file["games"] for part in parts_of(game))
        rounds = {one["id"] for part in parts for one in part["rounds"]}
        assert file["partial"] or rounds >= self.seen[phone.name]
        self.seen[phone.name] |= rounds

    def sync(self, phone):
        phone.line("good")
        phone.sync()
        while asked := phone.look()["asked"]:
            self.asked += 1
            self.answer(phone, asked[0], **phone.question(asked[0]))

    def answer(self, phone, uid, sheets, choices):
        if len({self.game_of[sheet["id"]] for sheet in sheets}) > 1:
            phone.two(uid)
        elif choices:
            phone.both(uid, self.true_picks(sheets[0], choices))
        else:  # they have the same rounds
            further = max(
                sheets, key=lambda one: (not one["removed"], one["parts"], not one["open"])
            )
            phone.keep(uid, sheets.index(further))

    def true_picks(self, sheet, choices):
        """Each deal once, with its right numbers if either sheet has them."""
        picks = {choice["id"]: -1 for choice in choices}
        counted = {None} | {self.deal_of.get(uid) for uid in sheet["ids"] if uid not in picks}
        for choice in choices:
            if (deal := self.deal_of.get(choice["id"])) not in counted:
                counted.add(deal)
                typed = [option["typed"] for option in choice["options"]]
                fields, _ = self.truth[deal[0] - 1][deal[1]]
                picks[choice["id"]] = typed.index(fields) if fields in typed else 0
        return picks


@pytest.mark.parametrize(
    ("phones", "connected"), [("A", False), ("AB", True), ("AB", False), ("ABC", False)]
)
def test_the_scorebook_ends_as_the_evening_that_was_played(
    server, new_phone, sweep, phones, connected
):
    asked = 0
    for seed in range(sweep(4, 60)):
        server.empty()
        evening = Evening(seed, [new_phone(name) for name in phones], connected)
        evening.play()
        asked += evening.asked
        truth = [[entry(*deal) for deal in game] for game in evening.truth]
        forms = server.forms()
        [exported] = forms.json("export.json")["evenings"]
        parts = [game for game in exported["games"] if not game["removed"]]
        firsts = {part["id"]: part["rounds"] for part in parts if "continues" not in part}
        for part in (part for part in parts if "continues" in part):
            firsts[part["continues"]] += part["rounds"]
        assert [*firsts.values()] in (truth, truth[::-1]), seed
        assert forms.json("evening.json")["games_won"]["Anna"] == len(truth), seed
        for phone in evening.phones:
            seen = phone.look()
            games = [game["rounds"] for game in seen["games"].values() if not game["removed"]]
            assert (games, seen["unsent"], seen["asked"]) == (truth, 0, []), seed
            phone.wipe()
    assert bool(asked) == (len(phones) > 1 and not connected)
