"""Two scorers, one result: static/scoring against scorekeeper/scoring, on seeded input."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from scorekeeper.scoring.evening import games_won
from scorekeeper.scoring.game import Game, score
from scorekeeper.scoring.ids import derived_id
from scorekeeper.scoring.names import fold, tidy
from scorekeeper.scoring.presets import EXTRAS, FOURTH_POINTS, PRESETS, rule_set
from scorekeeper.scoring.round import Round
from scorekeeper.scoring.rules import read_round, typed_for
from scorekeeper.scoring.setup import Setup, read_setup
from scorekeeper.scoring.sheets import sheet_of
from scorekeeper.scoring.strangers import may_be_one_game, yields_to
from scorekeeper.scoring.versions import merge
from scorekeeper.web.language import Voice

from ..support import deals, wire

NAMES = ("Anna", "Beppe", "Carla", "Dino", "علي", "Eva")
JUNK = (
    "",
    " ",
    "x",
    "-1",
    "1.5",
    "99",
    "41",
    "11",
    "A",
    "tie",
    "nobody",
    "9" * 12,
    " 2 ",
    "٢",
    "２３",
)


def any_setup(dice):
    extras = [e for e in ("grande", "re-bello", "donna", "extra") if dice.random() < 0.3]
    extras += dice.choice([[], ["napola"], ["piccola"]])
    own = {"fourth_point": dice.choice(list(FOURTH_POINTS)), "extras": extras}
    rules = rule_set(dice.choice(list(PRESETS)), **dice.choice([own, own, {}]))
    sides = dice.choice([2, 2, 3, 4, 5, 6])
    return Setup(NAMES[: dice.randint(sides, 6)], sides, 0, rules)


def as_json(setup):
    players = [{"id": name, "name": name} for name in setup.players]
    seating = {"players": players, "sides": setup.sides, "dealer": setup.dealer}
    return seating | {"rules": setup.rules.to_json(), "start": setup.opening, "usual_target": 0}


def any_typing(setup, dice):
    """A real round, and then perhaps blanks, verdicts, slips of the thumb and nonsense."""
    typed = deals.any_deal(setup.sides, dice).fields()
    kept = dice.choice([1, 1, 0.9, 0.7, 0.4])
    typed = {name: value for name, value in typed.items() if dice.random() < kept}
    for row in ("cards", "diamonds", "sevens", "primiera"):
        if dice.random() < 0.12:
            if dice.random() < 0.7:
                typed = {name: value for name, value in typed.items() if not name.startswith(row)}
            typed[f"{row}-winner"] = dice.choice([*map(str, range(setup.sides)), "tie"])
    fields = [field for row in setup.rules.rows for field in row.fields(setup.sides)]
    for _ in range(dice.choice([0, 0, 0, 1, 1, 3])):
        one = dice.choice(fields)
        other = f"{one[:-1]}{dice.randrange(setup.sides)}"
        if one in typed and other in typed:  # the sum stays right, so the deeper checks are reached
            typed[one], typed[other] = typed[other], typed[one]
        else:
            typed[one] = str(dice.randrange(dice.choice([setup.sides, 11, 21])))
    if dice.random() < 0.08:  # just the points, alone or with the rest
        typed = typed if dice.random() < 0.3 else {}
        fields = [f"points-{side}" for side in range(setup.sides)]
        typed |= {field: dice.choice(["0", "0", "", "4", "99", "100"]) for field in fields}
        typed |= {f"scopas-{side}": dice.choice(["", "0", "1", "15"]) for side in range(2)}
    if dice.random() < 0.1:
        typed[dice.choice([*fields, "cards-winner"])] = dice.choice(JUNK)
    return typed


@pytest.mark.parametrize("js_port", ["en", "it"], indirect=True)
def test_rounds_get_the_same_entries_refusals_points_and_reasons(js_port, request, sweep):
    dice, cases, expected = random.Random(request.node.name), [], []
    said = Counter()
    for _ in range(sweep(400, 12_000)):
        typed = any_typing(setup := any_setup(dice), dice)
        entry, problems = read_round(setup.rules, setup.sides, typed)
        voice, (awards, points) = Voice(setup), score(setup, entry)
        reasons = [point.reason(entry) for point in setup.rules.for_round(entry.counts).points]
        cases.append({"game": as_json(setup), "typed": typed})
        expected.append(
            {
                "entry": entry.to_json(),
                "problems": [[voice(p.message), p.field, p.unfinished] for p in problems],
                "points": points,
                "outright": [award.side for award in awards if award.outright],
                "reasons": [reason and voice(reason) for reason in reasons],
            }
        )
        said.update([problem.message.text for problem in problems] or ["accepted"])
    for case, ours, theirs in zip(cases, expected, js_port("round", cases), strict=True):
        assert theirs == ours, case
    assert said["accepted"] > len(cases) / 5
    assert len(said) >= 17  # nearly every refusal that there is


def test_games_replay_the_same(js_port, sweep):
    dice, cases, expected = random.Random(7), [], []
    for _ in range(sweep(15, 1000)):
        setup = any_setup(dice)
        start = tuple(dice.choice([0, 0, 0, 4, 4, 12]) for _ in range(setup.sides))
        setup = replace(setup, rules=setup.rules.to_target(dice.randint(5, 21)), start=start)
        typings = [deals.any_deal(setup.sides, dice).fields() for _ in range(dice.randint(1, 5))]
        entries = [read_round(setup.rules, setup.sides, typed).entry for typed in typings]
        game = Game(setup, tuple(entries), dice.random() < 0.1, dice.choice([None, None, 1]))
        seating = replace(setup, players=tuple(dice.sample(NAMES, len(setup.players))))
        uid = dice.choice(["g", "Zoë 👵", "x" * 64])
        rounds = [{"revisions": [{"entry": e.to_json(), "typed": e.typed}]} for e in entries]
        state = {"id": uid, "abandoned": game.abandoned, "called": game.called, "rounds": rounds}
        cases.append({"game": as_json(setup) | state, "seating": as_json(seating)})
        result, moved = game.result, entries[0].moved(seating.sides_from(setup))
        counted = [played.counted for played in result.rounds]
        expected.append(
            {
                "result": [
                    list(result.totals),
                    result.winner,
                    result.called,
                    counted,
                    game.dealer(),
                ],
                "wins": games_won([game]),
                "moved": [moved.to_json(), moved.typed],
                "follows": typed_for(setup.rules, setup.sides, replace(entries[0], typed=None)),
                "rematch": derived_id(uid, "again"),
            }
        )
    for case, ours, theirs in zip(cases, expected, js_port("game", cases), strict=True):
        assert theirs == ours, case


def any_history(dice):
    """Versions of one game, each grown from one or two earlier ones."""
    versions = [{"edits": [], "scorer": ""}]
    for number in range(dice.randint(1, 9)):
        parents = dice.sample(versions, min(len(versions), dice.choice([1, 1, 1, 2])))
        edits = list(dict.fromkeys(edit for parent in parents for edit in parent["edits"]))
        for scorer in dice.sample("AB", dice.choice([1, 1, 2])):  # two phones may answer alike
            versions.append({"edits": [*edits, str(number)], "scorer": scorer})
    return versions


def test_merging_is_the_same_in_both_languages_in_any_order_and_any_number_of_times(js_port):
    dice, cases = random.Random(3), []
    for _ in range(300):
        versions = any_history(dice)
        latest = [
            one
            for one in versions
            if not any({*one["edits"]} < {*other["edits"]} for other in versions)
            and one | {"scorer": "B"} not in (other for other in versions if other is not one)
        ]
        for _ in range(3):
            shuffled = dice.sample(versions * 2, 2 * len(versions))
            cut = dice.randrange(len(shuffled))
            cases.append([merge(shuffled[:cut]), shuffled[cut:], dice.sample(versions, 2)])
            assert sorted(merge(*cases[-1]), key=str) == sorted(latest, key=str)
    merged = js_port("merge", cases)
    assert merged == [merge(*copies) for copies in cases]
    assert {1, 2, 3} <= {len(versions) for versions in merged}


def any_game(uid, other_uid, dice):
    """One of two that may have been begun for one table."""
    names = dice.choice([["Anna", "Beppe"]] * 4 + [["Beppe", "Anna"], ["Anna", "Dino"]])
    rounds = dice.choice([[], [], [deals.ANNA_4], [deals.BEPPE_4], [deals.ANNA_4, deals.BEPPE_4]])
    start = dice.choice([[0, 0], [0, 0], [0, 0], [2, 1]])
    version = wire.game(uid, *rounds, names=names, target=dice.choice([4, 21]), start=start)
    for name in dice.choice([[], [], [], ["Carla"], ["Carla", "Eva"]]):
        version = wire.joined(version, f"{uid}-{name}", name=name, played=dice.randrange(4))
    rare = {
        "seated_by": dice.choice(["", "A", uid]),
        "distinct": [other_uid],
        "edits": [f"yielded-{derived_id(f'{other_uid}-begun')}"],
        "removed": True,
        "abandoned": True,
        "called": 0,
    }
    usual = {"seated_by": f"{uid}'s phone", "begun": dice.randrange(4), "played": dice.randrange(4)}
    return version | usual | {name: value for name, value in rare.items() if dice.random() < 0.08}


def test_the_same_empty_games_yield_and_the_same_pairs_are_asked_about(js_port, sweep):
    dice = random.Random(5)
    cases = [[any_game("g", "h", dice), any_game("h", "g", dice)] for _ in range(sweep(300, 5000))]
    found = js_port("strangers", cases)
    for case, theirs in zip(cases, found, strict=True):
        one, other = (sheet_of(version, lambda uid, name: uid, None) for version in case)
        assert [yields_to(one, other), may_be_one_game(one, other)] == theirs, case
    assert {(True, False), (False, True), (False, False)} == set(map(tuple, found))


def test_undoing_a_correction_steps_over_those_that_were_undone(js_port):
    x, y, z = (read_round(rule_set(), 2, deals.ANNA_4 | {"scopas-0": n}).entry for n in "012")
    histories = [(x,), (x, y), (x, y, x), (x, y, z, y), (x, None, x), (x, y, x, z)]
    rounds = [Round("r", history, 0, 0) for history in histories]
    found = js_port("uncorrected", [one.to_json() for one in rounds])
    assert found == [None, x.to_json()] * 3


def test_the_same_choices_give_the_same_rules_and_rows(js_port):
    changes = [{}, *({extra: on} for extra in EXTRAS for on in (True, False))]
    cases = [
        {"preset": preset, "target": target, "fourth": fourth, "extras": extras}
        for preset, target, fourth, extras in product(
            PRESETS, ("", "31"), ("", *FOURTH_POINTS), changes
        )
    ]
    for case, found in zip(cases, js_port("rules", cases), strict=True):
        form = {"player-0": "A", "player-1": "B", "rules": case["preset"], "target": case["target"]}
        form |= {f"with-{extra}": str(int(on)) for extra, on in case["extras"].items()}
        rules = read_setup(form | {"fourth-point": case["fourth"]}).rules
        voice = Voice(rules)
        rows = [[row.name, row.control, voice(row.title), voice(row.hint)] for row in rules.rows]
        assert found == {"rules": rules.to_json(), "again": rules.to_json(), "rows": rows}


def test_the_same_names_are_the_same_player(js_port):
    names = [
        " anna ",
        "A\u200bnna\tMaria",
        "Nicolo\u0300",
        "Ｚoë 👨‍👩‍👧",
        "\u200d",
        "STRAßE",
        "ΟΔΟΣ",
        "D’Amico",
    ]
    assert js_port("name", names) == [[tidy(name), fold(tidy(name))] for name in names]


@pytest.mark.parametrize(
    ("names", "room", "short"),
    [
        (["Nonna Maria Grazia", "Nonna Maria Teresa"], 13, ["N. Grazia", "N. Teresa"]),
        (["Alessandro", "Alessandra", "Mario", "Maria"], 5, ["A…dro", "A…dra", "Mario", "Maria"]),
        (["Massimiliano", "Giovanni Paolo"], 9, ["Massimil…", "Giovanni"]),
        (["Giovanni Battista", "Giovanni Paolo"], 7, ["G. Bat…", "G. Pao…"]),
    ],
)
def test_similar_names_stay_apart_in_a_narrow_column(js_port, names, room, short):
    assert js_port("apart", [{"names": names, "room": room}]) == [short]
