"""Seeded evenings of mishaps against the real server. The scorebook must end as what was played."""

import random

import pytest

from scorekeeper import simulation
from scorekeeper.scoring.ids import derived_id

from .phones import entry, in_question

LINES = ["good", "good", "good", "requests lost", "replies lost", "sign-in page"]
NAMES = ["Anna", "Beppe", "Carla"]


def mistyped(fields):
    """One scopa more or less, for the side with the largest pile."""
    side = max((name for name in fields if name.startswith("cards-")), key=lambda n: int(fields[n]))
    scopas = side.replace("cards", "scopas")
    return fields | {scopas: "0" if int(fields.get(scopas, 0)) else "1"}


def piles(one):
    """What tells one deal from another, however its scopas were typed."""
    return str([one[row] for row in ("cards", "diamonds", "sevens", "settebello")])


class Evening:
    """One table. Each deal is scored on one or more phones, any of which may be out of touch."""

    def __init__(self, seed, phones, server):
        self.dice, self.phones, self.server = random.Random(seed), phones, server
        self.forms, self.minutes, self.asked = server.forms(), 0, 0
        self.dealt, self.slipped = set(), False
        self.truth = {}  # by game: the entries of its rounds

    def play(self):
        game = self.phones[0].start(*NAMES[:2])
        self.truth[game] = []
        self.everyone_syncs()
        date = self.forms.json("evening.json")["date"]
        self.play_deals(game, sides=2)
        self.survive_a_restore(game)
        later = self.begin(derived_id(game, "carried"), "carry", game, NAMES, [0, 1, None])
        self.play_deals(later, sides=3)
        self.forms.post("players/2/rename", {"name": "Giuseppe"})
        again = self.begin(derived_id(later, "again", date), "again", later)
        self.play_deals(again, sides=3)
        self.everyone_syncs()

    def deal(self, sides):
        """One that is like no other so far."""
        while True:
            fields = simulation.play_round(sides, sides, self.dice)
            if (key := piles(entry(fields, sides))) not in self.dealt:
                self.dealt.add(key)
                return fields

    def begin(self, uid, act, earlier, *given):
        self.truth[uid] = []
        able = [phone for phone in self.phones if earlier in phone.look()["games"]]
        for phone in self.dice.sample(able, self.dice.randint(1, len(able))):
            if act == "carry":
                given = ([*phone.game(earlier)["names"], NAMES[2]], given[1])
            assert getattr(phone, act)(earlier, *given) == uid
        return uid

    def play_deals(self, game, sides):
        fields = None
        for _ in range(self.dice.randint(2, 5)):
            able = [phone for phone in self.phones if game in phone.look()["games"]]
            # The design's limit: alike rounds are told apart only by a phone that has seen both.
            complete = [phone for phone in able if phone.game(game)["rounds"] == self.truth[game]]
            if fields and complete and not self.slipped and self.dice.random() < 0.2:
                able = complete
            else:
                fields = self.deal(sides)
            self.score(game, sides, fields, self.dice.sample(able, self.dice.randint(1, len(able))))
            for phone in self.phones:
                self.get_in_touch(phone)

    def score(self, game, sides, fields, scorers):
        self.minutes += 5
        self.slipped = False
        alike = entry(fields, sides) in self.truth[game]
        self.truth[game].append(entry(fields, sides))
        for phone in scorers:
            phone.clock(-self.minutes / 60)
            number, mishap = len(phone.game(game)["rounds"]) + 1, self.dice.random()
            if mishap < 0.15:  # a round that never was, which is removed again
                phone.save(game, self.deal(sides))
                self.send_without_an_answer(phone)
                phone.correct(game, number, None)
            slips = mishap > 0.7 and not alike
            self.slipped |= slips
            phone.save(game, mistyped(fields) if slips else fields)
            if slips and (phone is scorers[0] or mishap > 0.85):
                self.send_without_an_answer(phone)
                phone.correct(game, number, fields)

    def send_without_an_answer(self, phone):
        phone.line(self.dice.choice(["requests lost", "replies lost"]))
        phone.sync()

    def get_in_touch(self, phone):
        if self.dice.random() < 0.1:
            self.forms.follow(self.forms.post("import", files={"file": phone.file()}))
        elif self.dice.random() < 0.6:
            phone.line(self.dice.choice(LINES))
            phone.sync()
            self.answer(phone)

    def survive_a_restore(self, game):
        """The phone that is still scoring the game brings back the round that the backup lacks."""
        self.everyone_syncs()
        backup, phone = self.server.backup(), self.dice.choice(self.phones)
        self.score(game, 2, self.deal(2), [phone])
        self.everyone_syncs()
        self.score(game, 2, self.deal(2), [phone])
        self.server.restore(backup)

    def answer(self, phone):
        for uid, game in phone.look()["games"].items():
            if doubtful := in_question(game):
                self.asked += 1
                sure = [
                    one["entry"] for one in game["all"] if one["counts"] and one not in doubtful
                ]
                ticked = self.true_ones(self.truth[uid], sure, doubtful)
                phone.settle_by(uid, lambda one, ticked=ticked: one["id"] in ticked)

    @staticmethod
    def true_ones(truth, sure, doubtful):
        """For each deal that is not counted anyway, its right round, or else a mistyped one."""
        counted, left, ticked = [piles(one) for one in sure], list(doubtful), set()
        for true in truth:
            versions = [one for one in left if piles(one["entry"]) == piles(true)]
            if piles(true) in counted:
                counted.remove(piles(true))
            elif versions:
                left.remove(best := max(versions, key=lambda one: one["entry"] == true))
                ticked.add(best["id"])
        return ticked

    def everyone_syncs(self):
        for phone in self.phones * 4:
            phone.line("good")
            phone.sync()
            self.answer(phone)
            phone.sync()


@pytest.mark.parametrize("phones", ["A", "ABC"])
def test_the_scorebook_ends_as_the_evening_that_was_played(server, new_phone, sweep, phones):
    asked = 0
    for seed in range(sweep(4, 40)):
        server.empty()
        evening = Evening(seed, [new_phone(name) for name in phones], server)
        evening.play()
        asked += evening.asked
        [exported] = server.forms().json("export.json")["evenings"]
        assert {game["id"]: game["rounds"] for game in exported["games"]} == evening.truth, seed
        assert {name for game in exported["games"] for name in game["players"]} == {
            "Anna",
            "Giuseppe",
            "Carla",
        }
        for phone in evening.phones:
            games = phone.look()["games"]
            assert {uid: game["rounds"] for uid, game in games.items()} == evening.truth, seed
            assert (phone.look()["unsent"], any(one["aside"] for one in games.values())) == (0, 0)
            phone.wipe()
    assert bool(asked) == (len(phones) > 1)
