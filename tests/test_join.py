"""The join's promises, for any two copies that phones can make of one game."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.scoring.comparison import same_numbers
from scorekeeper.scoring.copy import GameCopy
from scorekeeper.scoring.join import join
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.round import Mark, Round
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup

from .deals import ANNA_4
from .phones import hand

RULES = rule_set(target=201)
# Few, so that many rounds are alike.
ENTRIES = [read_round(RULES, 2, hand(1, scopas)).entry for scopas in range(4)]
BEGUN = GameCopy(
    Setup(("Anna", "Beppe"), 2, 0, RULES),
    uid="g",
    player_ids=("a", "b"),
    side_ids=("a", "b"),
    evening_uid="e",
    played=0,
)

entries = st.sampled_from(ENTRIES)
acts = st.lists(
    st.tuples(st.just("save"), entries)
    | st.tuples(st.just("revise"), st.integers(0, 5), entries | st.just(Mark.REMOVED))
    | st.tuples(st.sampled_from(["swap seats", "raise target", "abandon"])),
    max_size=5,
)


def played(game, phone, acts):
    for number, (act, *details) in enumerate(acts):
        rounds, setup = list(game.rounds), game.setup
        after = game
        if act == "save":
            after = replace(game, rounds=(*rounds, Round(f"{phone}{number}", (*details,), number)))
        elif act == "revise" and rounds:
            place = details[0] % len(rounds)
            if rounds[place].revisions[-1] != details[1]:
                rounds[place] = rounds[place].revised(details[1])
            after = replace(game, rounds=tuple(rounds))
        elif act == "swap seats":
            ids, seats = game.player_ids[::-1], replace(setup, players=setup.players[::-1])
            after = game.seated_as(replace(game, setup=seats, player_ids=ids, side_ids=ids))
        elif act == "raise target":
            after = game.ruled_by(setup.rules.to_target(setup.rules.target + 1))
        elif act == "abandon":
            after = replace(game, abandoned=True)
        game = after.edited_from(game)
    return game


@st.composite
def copies(draw):
    base = played(BEGUN, "base", [act for act in draw(acts) if act != ("abandon",)])
    return base, played(base, "a", draw(acts)), played(base, "b", draw(acts))


def asks(game):
    return any(one.aside for one in game.rounds)


def totals(game):
    return dict(zip(game.side_ids, game.result.totals, strict=True))


@settings(max_examples=400)
@given(copies())
def test_a_join_does_nothing_the_second_time(three):
    base, one, other = three
    joined = join(join(base, one), other)
    assert join(joined, other) == joined
    assert join(joined, joined) == joined
    assert join(joined, base) == joined


@settings(max_examples=400)
@given(copies())
def test_a_join_drops_no_round(three):
    _, one, other = three
    joined = join(one, other)
    for copy in (one, other):
        for sent in copy.seated_as(joined).rounds:
            assert any(sent.id in kept.ids for kept in joined.rounds)
            assert not sent.entry or any(sent.entry in kept.entries for kept in joined.rounds)


@settings(max_examples=400)
@given(copies())
def test_the_totals_are_the_same_in_either_order_unless_it_asks(three):
    base, one, other = three
    first, second = join(join(base, one), other), join(join(base, other), one)
    assert asks(first) or asks(second) or totals(first) == totals(second)


@given(acts, acts)
def test_one_phone_alone_is_never_asked(first, second):
    sent = played(BEGUN, "a", first)
    later = played(sent, "b", second)  # the reply to the first was lost
    joined = join(join(BEGUN, sent), later)
    assert (joined.entries, joined.parts(), asks(joined)) == (later.entries, later.parts(), False)


def test_rounds_are_the_same_by_counts_or_by_who_took_a_verdicts_point():
    def same(changes, leaving_out=""):
        rest = {k: v for k, v in ANNA_4.items() if not leaving_out or leaving_out not in k}
        one, other = (read_round(RULES, 2, fields).entry for fields in (ANNA_4, rest | changes))
        return same_numbers(RULES, one, other)

    assert same({"scopas-0": "0", "sixes-0": "1"})
    assert same({"cards-winner": "0"}, leaving_out="cards")
    assert not same({"cards-winner": "tie"}, leaving_out="cards")
    assert not same({"cards-0": "24", "cards-1": "16"})
    assert not same({"scopas-1": "1"})
