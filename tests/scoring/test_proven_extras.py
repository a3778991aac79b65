"""Points that the cards prove are never left to nobody. The proof here is by trying every deal."""

import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup

from ..support.deals import Deal, any_deal, spread
from .test_port import NAMES, as_json

EXTRAS = ("napola", "napola-length", "grande")
SEVEN_AND_TEN = {"cards": [23, 17], "primiera_diamonds": [7, 10]} | {
    f"primiera_{suit}": [6, 7] for suit in ("hearts", "spades", "clubs")
}


def splits_by_what_is_entered(sides, dice):
    """Every split of the diamonds. The other thirty cards lie as in one real deal."""
    rest = any_deal(sides, dice).holders[10:]
    groups = defaultdict(list)
    for diamonds in product(range(sides), repeat=10):
        counts = Counter(diamonds)
        by_worth = [diamonds[rank - 1] for rank in (7, 6, 1, 5, 4, 3, 2)]
        best = [by_worth.index(side) if side in by_worth else None for side in range(sides)]
        key = (tuple(counts[side] for side in range(sides)), tuple(best))
        groups[key].append(Deal([*diamonds, *rest], [0] * sides))
    return groups.values()


def proven(deals, longest):
    """What every one of these deals agrees on, of the extras."""
    found = [
        {
            "napola": deal.diamond(1) if deal.run >= 3 else None,
            "napola-length": min(deal.run, longest) if deal.run >= 3 else None,
            "grande": deal.diamond(8) if len(set(deal.holders[7:10])) == 1 else None,
        }
        for deal in deals
    ]
    agreed = (name for name in EXTRAS if len({one[name] for one in found}) == 1)
    return {name: found[0][name] for name in agreed if found[0][name] is not None}


def holds_its_best(deal, entered):
    """Of the 8, 9 and 10, which are worth the same, a player names any that they hold."""
    return all(not rank or deal.diamond(rank) == side for side, rank in enumerate(entered))


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize(("run", "longest"), [("napola", 10), ("piccola", 7)])
def test_both_scorers_fill_in_exactly_what_the_cards_prove(js_port, sweep, sides, run, longest):
    dice, rules = random.Random(sides), rule_set("classic", extras=[run, "grande"])
    groups = list(splits_by_what_is_entered(sides, dice))
    cases, expected = [], []
    for group in dice.sample(groups, min(len(groups), sweep(40, 2000))):
        deal = dice.choice(group)
        alike = [other for other in group if holds_its_best(other, deal.best("diamonds"))]
        typed = {name: text for name, text in deal.fields().items() if name not in EXTRAS}
        entry, problems = read_round(rules, sides, typed)
        wanted = proven(alike, longest)
        assert {name: entry.picks[name] for name in EXTRAS if name in entry.picks} == wanted, typed
        length_is_open = "napola" in wanted and "napola-length" not in wanted
        one_or_the_other = not wanted and all(proven([one], longest) for one in alike)
        asked = ["napola-length"] * length_is_open + ["napola"] * one_or_the_other
        assert [problem.field for problem in problems] == asked
        cases.append({"game": as_json(Setup(NAMES[:sides], sides, 0, rules)), "typed": typed})
        expected.append(entry.to_json())
    assert [found["entry"] for found in js_port("round", cases)] == expected
    assert all(any(name in entry for entry in expected) for name in EXTRAS)


def test_seven_diamonds_against_the_court_cards_are_a_napola_and_a_grande(forms):
    game = forms.start(rules="cirulla", with_napola=1)
    forms.play(game, spread(SEVEN_AND_TEN | {"diamonds": [7, 3]}))
    assert forms.totals(game) == [4 + 7, 5]


def test_a_stored_round_keeps_its_points():
    rules = rule_set("classic", extras=["napola", "grande"])
    for diamonds in ([7, 3], [8, 2]):
        typed = spread(SEVEN_AND_TEN | {"diamonds": diamonds})
        entry, problems = read_round(rules, 2, typed, as_stored=True)
        assert (entry.picks, problems) == ({"settebello": 0}, [])
