"""Real cards are dealt: no split of the deck is refused, and impossible totals always are."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.scoring.game import Game
from scorekeeper.scoring.presets import FOURTH_POINTS, PRESETS, rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup

from ..support import deals
from ..support.clients import soup, text
from ..support.deals import ANNA_4, spread

extras = st.builds(
    lambda run, others: {*run, *others},
    st.sampled_from([(), ("napola",), ("piccola",)]),
    st.sets(st.sampled_from(["grande", "re-bello", "donna", "extra"])),
)


@settings(max_examples=1500)
@given(
    deals.deals(),
    st.sampled_from(list(PRESETS)),
    st.sampled_from(list(FOURTH_POINTS)),
    extras,
    st.sets(st.sampled_from(["cards", "diamonds", "fourth"])),
)
@pytest.mark.slow
def test_every_split_is_accepted_and_scored_right(deal, preset, fourth, extras, verdicts):
    fields, sides = deal.fields(), len(deal.scopas)
    for row in verdicts:
        if row == "fourth":
            winner, dropped = deals.fourth_point_winner(deal, fourth), ("sevens", "sixes", "prim")
            row = fourth.removesuffix("-sixes")
        else:
            winner, dropped = deals.sole_top(deal.counts(row)), row
        fields = {name: value for name, value in fields.items() if not name.startswith(dropped)}
        fields[f"{row}-winner"] = "tie" if winner is None else str(winner)
    rules = rule_set(preset, target=201, fourth_point=fourth, extras=extras)

    entry, problems = read_round(rules, sides, fields)

    assert not problems
    result = Game(Setup(tuple("ABCDEF"[:sides]), sides, 0, rules), (entry,)).result
    assert result.rounds[0].points == deals.points(deal, fourth, extras)
    if "diamonds" not in verdicts:
        assert result.outright == (deal.run == 10 and (preset == "cirulla" or "napola" in extras))
    assert read_round(rules, sides, entry.fields()) == (entry, [])


@settings(max_examples=600)
@given(deals.deals(), st.sampled_from(list(FOURTH_POINTS)), extras, st.randoms())
@pytest.mark.slow
def test_a_blank_is_never_filled_with_a_guess(deal, fourth, extras, dice):
    truth, rules = deal.fields(), rule_set(fourth_point=fourth, extras=extras)
    typed = {
        name: value for name, value in truth.items() if "scopas" in name or dice.random() < 0.8
    }
    entry, problems = read_round(rules, len(deal.scopas), typed)
    assert all(problem.unfinished for problem in problems)
    assert problems or read_round(rules, len(deal.scopas), entry.fields()).entry == entry
    for name, value in entry.fields().items():
        if name.startswith("napola-length") and "piccola" in extras:
            assert min(int(value), 7) == min(deal.run, 7)
        elif not name.startswith("extra"):
            assert value == truth[name]


@pytest.mark.slow
def test_two_sided_totals_are_accepted_exactly_when_a_deck_can_give_them():
    # Anna's pile: the 7 and 6 of diamonds or not, then other diamonds, sevens, sixes and the rest.
    piles = product((0, 1), (0, 1), range(9), range(4), range(4), range(25))
    possible = {
        (bello + six + d + s + x + rest, bello + six + d, bello + s, six + x, bello)
        for bello, six, d, s, x, rest in piles
    }
    without_sixes = {(c, d, s, None, bello) for c, d, s, _, bello in possible if s != 2}
    rules = rule_set()
    for totals in product(range(41), range(11), range(5), (*range(5), None), (0, 1)):
        *counts, bello = totals
        typed = dict(zip(("cards-0", "diamonds-0", "sevens-0", "sixes-0"), counts, strict=True))
        problems = read_round(rules, 2, spread(typed | {"settebello": 1 - bello})).problems
        assert (not problems) == (totals in possible or totals in without_sixes), totals


@settings(max_examples=1000)
@given(st.integers(3, 6), st.randoms(use_true_random=True))
@pytest.mark.slow
def test_totals_for_more_sides_are_accepted_exactly_when_the_cards_fit(sides, dice):
    def split(total):
        cuts = sorted(dice.choices(range(total + 1), k=sides - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]

    rows = {"cards": split(40), "diamonds": split(10), "sevens": split(4), "sixes": split(4)}
    holder = dice.randrange(sides)

    def fits(side, six_holder):
        cards, diamonds, sevens, sixes = (row[side] for row in rows.values())
        bello, six = side == holder, side == six_holder
        plain = cards - diamonds - (sevens - bello) - (sixes - six)
        return min(plain, diamonds - bello - six, sevens - bello, sixes - six) >= 0

    possible = any(all(fits(side, six) for side in range(sides)) for six in range(sides))
    problems = read_round(rule_set(), sides, spread(rows | {"settebello": holder})).problems
    assert (not problems) == possible


@settings(max_examples=400)
@given(deals.deals(), st.randoms(use_true_random=True))
def test_a_primiera_is_accepted_exactly_when_the_cards_can_be_dealt_to_fit(deal, dice):
    sides = range(len(deal.scopas))
    rows = {row: deal.counts(row) for row in ("cards", "diamonds")}
    for counts in rows.values():  # true best cards, with piles of other sizes
        giver, taker = dice.sample(sides, 2)
        moved = dice.randint(0, counts[giver]) * dice.randrange(2)
        counts[giver], counts[taker] = counts[giver] - moved, counts[taker] + moved
    best = {suit: deal.best(suit) for suit in deals.SUITS}

    def may_hold(side, rank, suit):
        own = best[suit][side]
        return own == rank or (
            rank not in best[suit] and deals.WORTH.get(own, 0) >= deals.WORTH[rank]
        )

    # A place in a pile for each card, filled by augmenting paths.
    places = [(s, n < rows["diamonds"][s], n) for s in sides for n in range(rows["cards"][s])]
    filled = {}

    def put(card, tried):
        for place in places:
            if (
                place not in tried
                and place[1] == (card[1] == "diamonds")
                and may_hold(place[0], *card)
            ):
                tried.add(place)
                if place not in filled or put(filled[place], tried):
                    filled[place] = card
                    return True
        return False

    typed = spread(rows | {f"primiera-{suit}": cards for suit, cards in best.items()})
    problems = read_round(rule_set("classic"), len(sides), typed).problems
    assert (not problems) == all(put(card, set()) for card in deals.DECK)


@pytest.mark.parametrize("fourth", ["sevens-sixes", "primiera"])
def test_recorded_rounds_score_as_recorded_through_the_form(forms, fourth, sweep):
    for deal in deals.recorded()[:: sweep(5, 1)]:
        names = "ABCD"[: len(deal.scopas)]
        game = forms.start(*names, fourth_point=fourth, with_napola=1)
        forms.play(game, deal.fields())
        last = fourth.removesuffix("-sixes")
        winners = [deal.winners[point] for point in ("cards", "diamonds", "settebello")]
        winners.append(deal.winners.get(last, deals.fourth_point_winner(deal, fourth)))
        expected = [winners.count(s) + deal.scopas[s] + deal.napola[s] for s in range(len(names))]
        assert forms.totals(game) == expected


PRIMIERA = {
    "primiera_diamonds": [7, 6],
    "primiera_hearts": [7, 6],
    "primiera_spades": [6, 7],
    "primiera_clubs": [5, 7],
}
CLASSIC, NAPOLA = {"rules": "classic"}, {"with_napola": 1}


@pytest.mark.parametrize(
    ("choices", "rows", "message"),
    [
        ({}, {"cards": [24, 17]}, "Cards add up to 41; the deck has 40. Count again: Anna 24 and"),
        ({}, {"diamonds": [6, 3]}, "Diamonds add up to 9; the deck has 10"),
        ({}, {"cards": ["", ""]}, "Enter the cards for Anna and Beppe."),
        ({}, {"cards": ["1_0", ""]}, "Cards for Anna: enter a whole number from 0 to 40."),
        ({}, {"cards": ["9" * 400, ""]}, "Cards for Anna: enter a whole number"),
        ({}, {"sevens": [2, 2]}, "Sevens tied 2-2, so the sixes decide."),
        ({}, {"settebello": ""}, "Settebello: choose who took it."),
        ({}, {"settebello": 2}, "Settebello: choose one of the sides."),
        ({}, {"sevens": [0, 4]}, "Anna cannot have the settebello with sevens at 0"),
        ({}, {"cards": [7, 33]}, "Anna cannot have cards at 7: the other rows take at least 8"),
        ({}, {"scopas": [0, 9]}, "Beppe cannot have scopas at 9 with cards at 17"),
        ({}, {"diamonds": [1, 9], "sixes": [4, 0]}, "Nobody holds the 6 of diamonds"),
        ({}, {"cards_winner": 1}, "Cards: the counts and the verdict disagree."),
        ({}, {"cards": ["", ""], "cards_winner": 0, "scopas": [11, 10]}, "Scopas add up to 21"),
        (CLASSIC, {"primiera_hearts": [7, 7]}, "The 7 of hearts is entered twice: for Anna"),
        (CLASSIC, {"primiera_clubs": [5, 6]}, "Nobody holds the 7 of clubs"),
        (CLASSIC, {"primiera_diamonds": [7, 0]}, "Beppe cannot have diamonds at 4"),
        (
            CLASSIC,
            {"cards": [31, 9], "diamonds": [7, 3]}
            | {f"primiera_{suit}": [7, 0] for suit in ("hearts", "spades", "clubs")},
            "No deal can give the cards, diamonds, best heart, best spade and best club",
        ),
        (CLASSIC, {"settebello": 1}, "The 7 of diamonds is entered twice"),
        (NAPOLA, {"napola": 1, "napola_length": 5}, "Beppe cannot have the napola with diamonds"),
        (NAPOLA, {"napola": 1, "napola_length": 7}, "for Anna (settebello) and for Beppe (napola)"),
        (NAPOLA, {"napola": 0, "napola_length": 2}, "enter a whole number from 3 to 10"),
        (NAPOLA, {"napola": 0}, "Napola: enter the card that it runs up to."),
        (NAPOLA, {"napola_length": 3}, "Napola: choose who took it."),
        (
            NAPOLA,
            {"diamonds": [8, 2], "napola": 0, "napola_length": 6},
            "The settebello gives Anna the 7 of diamonds, but the napola does not.",
        ),
        ({"with_donna": 1}, {}, "Donna: choose who took it."),
        (
            {"with_donna": 1, "with_grande": 1},
            {"donna": 1, "grande": 0},
            "9 of diamonds is entered",
        ),
    ],
)
def test_impossible_entries_are_refused_by_name_and_kept(forms, choices, rows, message):
    game, typed = forms.start(**choices), ANNA_4 | spread(PRIMIERA | rows)
    reply = forms.post(game, typed)
    assert reply.status_code == 422
    assert message in text(reply, ".problems")
    page = soup(reply)
    for cell in page.select(".cell input[inputmode]"):
        assert cell["value"] == typed.get(cell["name"], "")
    for link in page.select(".problems a"):
        assert page.select_one(link["href"])
    assert forms.json(f"{game}.json")["rounds"] == []


def test_an_untouched_form_is_not_saved(forms):
    assert forms.post(forms.start(), {}).status_code == 422
