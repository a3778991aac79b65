"""Picked winners and extras are refused exactly when no deal gives them. Both scorers are asked."""

import random
from itertools import product

import pytest

from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup

from ..support.clients import soup, text
from ..support.deals import sole_top, spread
from .test_port import NAMES, as_json

PICKED = {"cards_winner": 0, "diamonds_winner": 0, "sevens_winner": 0, "settebello": 0}
NAPOLA, CLASSIC = {"with_napola": 1}, {"rules": "classic"}
CIRULLA = spread(
    {"cards": [24, None], "primiera_diamonds": [7, 4], "primiera_hearts": [7, 6]}
    | {"primiera_spades": [6, 7], "primiera_clubs": [6, 7]}
)


@pytest.mark.parametrize(
    ("choices", "rows", "named"),
    [
        (
            {},
            {"cards": [40, 0], "diamonds_winner": 1, "sevens_winner": 1},
            ["cards and diamonds", "cards and sevens"],
        ),
        (NAPOLA, {"diamonds_winner": 1, "napola": 0, "napola_length": 7}, ["diamonds and napola"]),
        (NAPOLA, {"diamonds_winner": 1, "napola": 0, "napola_length": 10}, ["diamonds and napola"]),
        ({}, {"scopas": [0, 12]}, ["cards and scopas"]),
        (CLASSIC, {"diamonds": [10, 0], "primiera_winner": 1}, ["diamonds and primiera"]),
        (CLASSIC, {"cards": [37, 3], "primiera_winner": "tie"}, ["cards and primiera"]),
    ],
)
def test_a_refusal_names_the_rows_that_cannot_go_together(forms, choices, rows, named):
    game = forms.start(**choices)
    picked = {name: side for name, side in PICKED.items() if name.split("_")[0] not in rows}
    reply = forms.post(game, spread(picked | rows))
    assert (reply.status_code, forms.points(game)) == (422, [])
    told = [f"No deal can give the {rows} as entered. Change one of them." for rows in named]
    assert text(reply, ".problems") == " ".join(told)
    assert all(soup(reply).select(link["href"]) for link in soup(reply).select(".problems a"))


def test_cirullas_scopas_are_not_bounded_by_the_pile(forms):
    game = forms.start(rules="cirulla")
    forms.play(game, spread(PICKED | {"primiera_winner": 0, "scopas": [0, 12]}))
    assert forms.totals(game) == [4, 12]


def test_a_piccola_and_a_grande_cannot_both_be_nobodys_with_two_diamonds_against_them(forms):
    game, typed = forms.start(rules="cirulla"), CIRULLA | {"diamonds-0": "8"}
    assert "Piccola: choose who took it." in text(forms.post(game, typed), ".problems")
    assert forms.post(game, typed | {"napola": "nobody", "grande": "nobody"}).status_code == 422
    forms.play(game, typed | {"napola": "nobody"})
    assert forms.totals(game) == [4 + 5, 0]


def test_the_form_that_corrects_a_round_shows_the_extras_that_were_filled_in(forms):
    game = forms.start(rules="cirulla")
    forms.play(game, CIRULLA | {"diamonds-0": "9"})
    checked = soup(forms.get(f"{game}/rounds/1")).select("[checked]")
    assert [(box["name"], box["value"]) for box in checked] == [("napola", "0"), ("grande", "0")]


def test_an_impossible_round_that_was_saved_earlier_keeps_its_points(forms, other_forms):
    forms.play(forms.start(), spread(PICKED))
    export = forms.get("export.json").text.replace('"scopas":[0,0]', '"scopas":[0,12]')
    assert other_forms.upload(export).status_code == 303
    assert other_forms.totals("games/1") == [4, 12]


def winner(scores):
    return "tie" if sole_top(scores) is None else sole_top(scores)


def extras(diamonds):
    """What players would enter, given the side that has each diamond from the ace up."""
    run = next((n for n in range(10) if diamonds[n] != diamonds[0]), 10)
    grande = diamonds[7] if len(set(diamonds[7:])) == 1 else "nobody"
    napola = (diamonds[0], run) if run >= 3 else ("nobody", None)
    return napola, grande, diamonds[6]


def accepted(js_port, rules, sides, cases):
    game = as_json(Setup(NAMES[:sides], sides, 0, rules))
    found = []
    for typed, theirs in zip(
        cases, js_port("round", [{"game": game, "typed": one} for one in cases]), strict=True
    ):
        entry, problems = read_round(rules, sides, typed)
        assert (theirs["entry"], len(theirs["problems"])) == (entry.to_json(), len(problems))
        found.append(not problems)
    assert len(cases) / 20 < sum(found) < len(cases) * 0.95
    return found


def test_two_sided_verdicts_against_every_deal(js_port, sweep):
    real = set()
    said = {(extras(one), one.count(0), one[5] == 0) for one in product((0, 1), repeat=10)}
    for (told, diamonds, six), sevens, sixes, rest in product(said, range(4), range(4), range(25)):
        cards, own = diamonds + sevens + sixes + rest, (sevens + (told[2] == 0), sixes + six)
        picks = winner([diamonds, 10 - diamonds]), winner([own, (4 - own[0], 4 - own[1])])
        real.add((told, *picks, cards))

    dice, cases, expected, in_order = random.Random(2), [], [], sorted(said, key=str)
    for _ in range(sweep(100, 3000)):
        told = (napola, length), grande, bello = dice.choice(in_order)[0]
        most, diamonds, sevens = dice.choices([0, 1, "tie"], k=3)
        scopas = [dice.choice([0, 0, dice.randint(0, 12)]) for _ in "AB"]
        piles = [n for n in range(41) if winner([n, 40 - n]) == most]
        rows = {"cards_winner": most}
        if dice.random() < 0.5:
            piles = [dice.choice([*range(8), *range(33, 41)])]
            rows = {"cards": [*piles, None]}
        rows |= {"diamonds_winner": diamonds, "sevens_winner": sevens, "settebello": bello}
        rows |= {"napola": napola, "napola_length": length, "grande": grande, "scopas": scopas}
        cases.append(spread(rows))
        piles = [n for n in piles if 2 * scopas[0] <= n <= 40 - 2 * scopas[1]]
        expected.append(any((told, diamonds, sevens, n) in real for n in piles))
    assert accepted(js_port, rule_set(extras=["napola", "grande"]), 2, cases) == expected


def test_three_sided_extras_against_every_split_of_the_diamonds(js_port, sweep):
    real = set()
    for diamonds in product(range(3), repeat=10):
        counts = tuple(map(diamonds.count, range(3)))
        real |= {(extras(diamonds), diamonds[9], told) for told in (counts, winner(counts))}
    columns = [sorted(set(column), key=str) for column in zip(*real, strict=True)]
    dice, cases, expected = random.Random(3), [], []
    for _ in range(sweep(100, 3000)):
        case = ((napola, length), grande, bello), re, told = tuple(map(dice.choice, columns))
        rows = {"diamonds": list(told)} if isinstance(told, tuple) else {"diamonds_winner": told}
        rows |= {"napola": napola, "napola_length": length, "grande": grande, "re_bello": re}
        cases.append(spread(rows | {"cards_winner": 0, "sevens_winner": 0, "settebello": bello}))
        expected.append(case in real)
    rules = rule_set(extras=["napola", "grande", "re-bello"])
    assert accepted(js_port, rules, 3, cases) == expected
