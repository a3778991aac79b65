"""All that the table does with the computer away."""

import json

import pytest

from ..deals import ANNA_4, BEPPE_4, TWO_EACH


@pytest.fixture
def away(new_tab, forms):
    """A phone that has opened a new game with these choices, and then lost the computer."""

    def open_game(*names, **choices):
        forms.start(*names, **choices)
        return new_tab().do("line", "requests lost").sync()

    return open_game


def test_the_recap_is_true_and_holds_no_key(away, server):
    a = away(target=9).play(BEPPE_4 | {"scopas-1": "2"}, ANNA_4, ANNA_4 | {"scopas-0": "1"})
    a.tap("again").play(ANNA_4 | {"scopas-0": "4"})  # unfinished, so not told
    [recap] = a.go("evening").tap("share", "As text").shared
    assert recap.splitlines()[1:] == [
        "Anna leads the evening, 1 game to 0",
        "",
        "🏆 Anna 9 – Beppe 6",
        "",
        "Most scopas: Beppe, 2",
        "Settebello most often: Anna, 2 times",
        "Best round: Beppe, 6 points",
        "Biggest comeback: Anna, from 6 points behind",
    ]
    assert server.path not in recap
    assert [feat["amount"] for feat in a.screen["highlights"]["feats"]] == [2, 2, 6, 6]


def test_the_picture_has_the_scores_and_marks_a_winner_with_fewer_points(away):
    a = away(rules="cirulla", start_0=30).key(20, 0).tap("counting").key(1).tap("save")
    [picture] = a.go("evening").tap("share", "As a picture").shared
    assert json.loads(picture)["games"] == ["Anna 30 – ★ Beppe 15 (all ten diamonds)"]


def test_a_paper_score_is_no_highlight_but_an_earlier_parts_rounds_are(away):
    a = away(start_0=19, start_1=12).play(TWO_EACH).go("evening")
    assert not a.screen["highlights"]
    a.tap("Play again").play(ANNA_4).go("change").add("Carla").tap("submit")
    a.go("end").tap("Carla").go("evening")
    assert "Best round: Anna, 4 points" in a.words


def test_the_chart_labels_its_lines(away):
    chart = away(target=6).play(TWO_EACH, ANNA_4).screen["chart"]
    assert [runner["labels"][0]["text"] for runner in chart["runners"]] == ["Beppe 2", "Anna 6"]
    assert chart["runners"][1]["points"].startswith("26,166 116,115.3")


def test_a_team_is_one_line_until_partners_change(away):
    a = away("Anna", "Beppe", "Carla", "Dino", sides=2, target=4).play(ANNA_4)
    ranks = a.go("evening").screen["ranking"]["ranks"]
    assert [(one["rank"], one["name"]) for one in ranks] == [
        (1, "Anna & Carla"),
        (2, "Beppe & Dino"),
    ]
    a.go("play").tap("swap", "again").play(ANNA_4)
    assert len(a.go("evening").screen["ranking"]["ranks"]) == 4
