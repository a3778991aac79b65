"""Rule tables: what a round scores, and the reason given."""

import pytest

from scorekeeper.scoring.game import Game, score
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.setup import Setup
from scorekeeper.web.language import Voice

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread

NAMES = ("Anna", "Beppe", "Carla", "Dino")
SKIPPED = {"cards_winner": "tie", "diamonds_winner": "tie", "settebello": 0}


def setup_for(sides=2, **rules):
    return Setup(NAMES[:sides], sides, 0, rule_set(**rules))


def entry(setup, fields):
    found, problems = read_round(setup.rules, setup.sides, fields)
    assert not problems
    return found


def game(*rounds, sides=2, **rules):
    setup = setup_for(sides, **rules)
    return Game(setup, tuple(entry(setup, fields) for fields in rounds))


@pytest.fixture
def judge(app):
    """One point's awards as (side, points), with its reason."""

    def judge(name, rows, sides=2, **rules):
        setup = setup_for(sides, **rules)
        [point] = [point for point in setup.rules.points if point.name == name]
        found = read_round(setup.rules, sides, spread(rows)).entry
        with app.test_request_context():
            reason = Voice(setup)(point.reason(found))
        return [(award.side, award.points) for award in point.awards(found)], reason

    return judge


@pytest.mark.parametrize(
    ("cards", "awards", "reason"),
    [
        ([23, 17], [(0, 1)], "Anna has the most cards, 23 to 17"),
        ([20, 20], [], "Cards tied 20-20; no point"),
        ([13, 14, 13], [(1, 1)], "Beppe has the most cards, 14 to 13"),
        ([15, 15, 10], [], "Cards tied 15-15; no point"),
        ([10, 10, 20], [(2, 1)], "Carla has the most cards, 20 to 10"),
    ],
)
def test_most_is_the_single_highest_count(judge, cards, awards, reason):
    assert judge("cards", {"cards": cards}, len(cards)) == (awards, reason)


@pytest.mark.parametrize(
    ("sevens", "sixes", "awards", "reason"),
    [
        ([3, 1], [0, 4], [(0, 1)], "Anna has the most sevens, 3 to 1"),
        ([2, 2], [3, 1], [(0, 1)], "Sevens tied 2-2; Anna has more sixes"),
        ([2, 2], [2, 2], [], "Sevens tied 2-2, sixes tied 2-2; no point"),
        ([2, 2, 0], [0, 1, 3], [(1, 1)], "Sevens tied 2-2; Beppe has more sixes"),
        ([2, 2, 0], [0, 0, 4], [], "Sevens tied 2-2, sixes tied 0-0; no point"),
        ([1, 1, 1, 1], [1, 0, 1, 2], [(3, 1)], "Sevens tied 1-1-1-1; Dino has more sixes"),
    ],
)
def test_tied_sevens_go_to_most_sixes_among_the_tied(judge, sevens, sixes, awards, reason):
    assert judge("sevens", {"sevens": sevens, "sixes": sixes}, len(sevens)) == (awards, reason)


def test_sevens_with_no_tie_break_ignore_sixes(judge):
    rows = {"sevens": [2, 2], "sixes": [3, 1]}
    assert judge("sevens", rows, fourth_point="sevens") == ([], "Sevens tied 2-2; no point")


@pytest.mark.parametrize(
    ("best", "awards", "reason"),
    [
        ([[7, 6], [7, 6], [6, 7], [6, 7]], [], "Primiera tied 78-78; no point"),
        ([[7, 6], [7, 1], [6, 7], [6, 7]], [(0, 1)], "Primiera to Anna, 78 to 76"),
        (
            [[7, 10], [7, 9], [7, 8], [0, 7]],
            [(1, 1)],
            "Primiera to Beppe, 51 (a suit is missing for Anna)",
        ),
        ([[7, 0], [0, 7], [7, 6], [7, 6]], [], "Primiera: every side lacks a suit; no point"),
    ],
)
def test_primiera_shows_its_sums(judge, best, awards, reason):
    suits = ("diamonds", "hearts", "spades", "clubs")
    rows = {f"primiera-{suit}": cards for suit, cards in zip(suits, best, strict=True)}
    assert judge("primiera", rows, fourth_point="primiera") == (awards, reason)


def test_a_verdict_scores_without_counts(judge):
    assert judge("cards", {"cards_winner": 1}) == ([(1, 1)], "Cards to Beppe")
    played = game(spread(SKIPPED | {"sevens_winner": 1}))
    assert played.result.totals == (1, 1)
    assert set(played.entries[0].counts) == {"scopas"}


def test_a_presets_own_word_names_its_row_and_is_not_in_the_reason(app):
    setup = setup_for(name="escoba")
    point, found = setup.rules.points[1], entry(setup, ANNA_4)
    with app.test_request_context():
        assert Voice(setup).title(point.rows()[0].title) == "Oros"
        assert Voice(setup)(point.reason(found)) == "Anna has the most diamonds, 6 to 4"


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        ({"cards": [23, None]}, {"cards": [23, 17]}),
        ({"cards": [None, 10, 12]}, {"cards": [18, 10, 12]}),
        ({"sevens": [None, 4, None]}, {"sevens": [0, 4, 0], "settebello": 1}),
        ({"sevens": [2, 2], "diamonds": [0, 10]}, {"settebello": 1}),
        ({"cards": [3, 37], "diamonds": [2, 8], "sevens": [2, 2]}, {"settebello": 0}),
        ({"scopas": [None, 2]}, {"scopas": [0, 2]}),
    ],
)
def test_blanks_that_follow_are_filled(typed, filled):
    sides = len(next(iter(typed.values())))
    found = read_round(rule_set(), sides, spread(typed)).entry.to_json()
    assert {row: found[row] for row in filled} == filled


def test_primiera_fills_the_other_seven_and_tells_the_settebello():
    typed = {"primiera_diamonds": [6, None], "primiera_hearts": [None, "A"]}
    found = read_round(rule_set("classic"), 2, spread(typed)).entry.to_json()
    assert found["primiera-diamonds"] == [6, 7]
    assert found["primiera-hearts"] == [7, 1]
    assert found["settebello"] == 1


def test_a_grande_that_follows_from_a_worked_out_donna_is_scored():
    best = {"diamonds": [1, 7, 8], "hearts": [4, 7, 1], "spades": [4, 2, 7], "clubs": [6, 4, 7]}
    rows = {f"primiera-{suit}": cards for suit, cards in best.items()}
    rows |= {"cards": [5, 16, 19], "diamonds": [1, 6, 3], "re-bello": 2}
    played = game(spread(rows), sides=3, name="classic", extras=["grande", "re-bello", "donna"])
    assert played.result.totals == (0, 2, 8)


def test_the_first_to_lead_at_the_target_wins_and_later_rounds_do_not_count():
    played = game(ANNA_4, ANNA_4, BEPPE_4, target=8)
    assert (played.result.winner, played.result.totals) == (0, (8, 0))
    assert [one.counted for one in played.result.rounds] == [True, True, False]


def test_the_highest_wins_when_several_pass_the_target():
    assert game(TWO_EACH | {"scopas-1": "1"}, target=2).result.winner == 1


def test_level_leaders_play_on_and_anyone_may_then_win():
    level = spread(SKIPPED | {"sevens_winner": 1})
    assert game(level, sides=3, target=1).level
    overtaken = game(level, level | {"scopas-2": "3"}, sides=3, target=1)
    assert (overtaken.result.winner, overtaken.level) == (2, False)


@pytest.mark.parametrize(
    ("rules", "rows", "points"),
    [
        ({"extras": ["napola"]}, {"napola": 1, "napola_length": 10}, [0, 12]),
        ({"extras": ["napola"]}, {"diamonds": [0, 10], "diamonds_winner": None}, [0, 12]),
        ({"name": "cirulla"}, {"diamonds": [0, 10], "diamonds_winner": None}, [0, 14]),
        ({"name": "cirulla"}, {"napola": 1, "napola_length": 7, "grande": 1}, [0, 14]),
    ],
)
def test_all_ten_diamonds_win_at_once_even_from_behind(rules, rows, points):
    quiet = SKIPPED | {"sevens_winner": "tie", "primiera_winner": "tie"}
    ahead = spread(quiet | {"cards_winner": 0, "scopas": [16, 0]})
    sweep = spread(quiet | {"settebello": 1, "diamonds_winner": 1} | rows)
    played = game(ahead, sweep, **rules)
    assert score(played.setup, played.entries[1])[1] == points
    assert (played.result.winner, played.result.outright) == (1, True)
    assert played.result.totals[0] > played.result.totals[1]


def test_the_deal_moves_one_seat_each_round_and_on_into_the_next_game():
    setup = Setup(NAMES, 2, 3, rule_set())
    played = Game(setup, (entry(setup, ANNA_4),) * 2)
    assert [played.dealer(n) for n in range(3)] == [3, 0, 1]
    assert played.rematch().dealer == 1
