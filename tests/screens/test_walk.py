"""A seeded walk over all that two phones can tap, with sync coming and going."""

import random
from collections import Counter
from string import ascii_letters

from scorekeeper.scoring.rules import RuleSet, read_round
from scorekeeper.scoring.versions import rounds_of

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, any_deal
from ..support.tabs import walk

NAMES = ("Anna", "Beppe", "Carla", "Dino")
NOT_TAPS = ("typed", "typeTarget")


def numbers(entry):
    """What a round says, whichever columns its sides are in."""
    return repr(sorted((row, sorted(n)) for row, n in entry.items() if type(n) is list))


def entered(drafts):
    """How many answers they hold, and how many scopas."""
    fields = [field for draft in drafts for field in draft["typed"].items()]
    scopas = [int(text) for name, text in fields if name.startswith("scopas")]
    return len(fields) - len(scopas), sum(scopas)


def is_handed_over(draft, tab):
    """Its scopas are in a round that another phone has saved, or on show in that phone's round."""
    trail = draft.get("trail")
    ids = [one["id"] for game in tab.games for one in rounds_of(game)]
    is_shown = any(game["watchesScopas"] for game in tab.games if game["id"] == draft["game"])
    return is_shown or (trail and any(uid.startswith(trail) for uid in ids))


def players(game):
    return {player["id"] for player in game["players"]}


class Walker:
    def __init__(self, tab, dice, seen):
        self.tab, self.dice, self.seen = tab, dice, seen
        self.complete_drafts = set()

    def step(self):
        tab, luck = self.tab, self.dice.random()
        if luck < 0.2:
            self.sync()
        elif tab.screen_name == "round" and not tab.scope.get("question") and luck < 0.85:
            self.answer() if tab.asked else self.tap(("roundScreen", "save"))
        elif not tab.actions() or luck > 0.95:
            tab.go("play")
        else:
            self.tap(self.any_action())
        self.note_complete_drafts()

    def any_action(self):
        """Each kind of control as often as any other, however many of it there are."""
        paths = [path for path in self.tab.actions() if path[-1] not in NOT_TAPS]
        paths = [path for path in paths if not {"languages", "dealers", "forget"} & set(path)]
        kinds = {tuple(key for key in path if type(key) is str) for path in paths}
        kind = self.dice.choice(sorted(kinds))
        return self.dice.choice([p for p in paths if tuple(k for k in p if type(k) is str) == kind])

    def answer(self):
        tab, field = self.tab, self.tab.asked
        # Few different rounds, so that the two phones often enter the same one.
        hands = [ANNA_4, BEPPE_4, TWO_EACH] if tab.game["sides"] == 2 else []
        fields = any_deal(tab.game["sides"], random.Random(1)).fields()
        value = (fields | self.dice.choice(hands or [{}])).get(field)
        keys = [key.get("value") for key in tab.screen["pad"]["keys"]]
        place = keys.index(value) if value in keys else self.dice.randrange(len(keys))
        before = self.typed()
        self.tap(("roundScreen", "pad", "keys", place, "do"))
        assert self.typed().items() - before.items() <= {(field, keys[place])}

    def typed(self):
        tab = self.tab
        rounds = {
            one["id"]: one for part in (*tab.game["earlier"], tab.game) for one in part["rounds"]
        }
        for draft in tab.drafts:
            if (draft["game"], draft.get("correcting")) == (tab.game["id"], tab.route.get("round")):
                return draft["typed"]
        correcting = rounds.get(tab.route.get("round"))
        return correcting["revisions"][-1]["typed"] if correcting else {}

    def tap(self, path):
        before = self.tab.route
        self.tab.do("call", path)
        if {"rows", "scopas", "pad", "back", "counting"} & set(path):
            assert self.tab.route == before

    def sync(self):
        tab = self.tab
        route, held = tab.route, tab.drafts
        tab.sync()
        said = (tab.scope.get("notice") or {}).get("text") or tab.screen.get("news")
        (answers, scopas), (answers_now, scopas_now) = entered(held), entered(tab.drafts)
        _, handed_over = entered(draft for draft in held if is_handed_over(draft, tab))
        assert (answers_now, scopas - handed_over <= scopas_now <= scopas) == (answers, True)
        left = next((game for game in tab.games if game["id"] == route.get("game")), None)
        if left and tab.game != left:
            assert (bool(said), players(left)) == (True, players(tab.game))
            assert not left["open"] or not left["rounds"]
            self.seen["went along"] += 1
        if "game" not in route:
            assert tab.route["screen"] == route["screen"]
        self.seen[tab.screen_name] += 1

    def note_complete_drafts(self):
        games = {game["id"]: game for game in self.tab.games}
        for draft in (draft for draft in self.tab.drafts if draft["game"] in games):
            rules, sides = RuleSet.from_json(games[draft["game"]]["rules"]), len(draft["sides"])
            # A draft keeps what no longer counts: sixes, or points from before Count was tapped.
            for unused in ((), ("sixes",), ("points",), ("sixes", "points")):
                typed = {n: text for n, text in draft["typed"].items() if not n.startswith(unused)}
                entry, problems = read_round(rules, sides, typed)
                if not problems:
                    self.complete_drafts.add(numbers(entry.to_json()))


def test_a_phone_does_only_what_was_tapped(new_tab, forms, server, sweep):
    seen = Counter()
    for seed in range(sweep(1, 12)):
        server.empty()
        forms.finished(*NAMES, sides=2)
        forms.start(target=6)
        dice = random.Random(seed)
        walkers = [Walker(new_tab(name), dice, seen) for name in ascii_letters[2 * seed :][:2]]
        given = {numbers(forms.json("games/1.json")["rounds"][0]["entry"])}
        for _ in range(400):
            dice.choice(walkers).step()
        given = given.union(*(walker.complete_drafts for walker in walkers))
        for walker in walkers:
            entries = [
                data for path, data in walk(walker.tab.sync().games) if path[-1:] == ("entry",)
            ]
            assert {numbers(entry) for entry in entries} <= given
            assert not walker.tab.scope["refusals"]
            seen["rounds"] += len(entries)
    assert all(seen[what] for what in sweep(["rounds"], ["watch", "went along"])), seen
