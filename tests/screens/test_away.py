"""All that the table does with the computer away."""

import json

import pytest

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH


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
        "Most scopas: Beppe, 2 scopas",
        "Settebello most often: Anna, 2 times",
        "Best round: Beppe, 6 points",
        "Biggest comeback: Anna, from 6 points behind",
    ]
    assert server.path not in recap
    assert [feat["figure"] for feat in a.screen["highlights"]["feats"]] == [
        "2 scopas",
        "2 times",
        "6 points",
        "from 6 points behind",
    ]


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


def test_evenings_lists_a_holiday_and_who_leads_it(away):
    a = away(target=4).do("clock", 24 * 20).go("seating")
    for day, games in enumerate([[ANNA_4], [BEPPE_4], [ANNA_4, BEPPE_4], *[[BEPPE_4]] * 7]):
        for hand in games:
            a.do("clock", 24 * (20 - day)).go("seating").seat("Anna", "Beppe")
            a.type("typeTarget", "4").tap("submit").play(hand)
    assert (
        len(a.do("clock", 0).go("evenings").screen["list"]["evenings"]) == 10
    )  # tonight has no play
    ranks = a.go("standings").screen["standings"]["ranking"]["ranks"]
    assert [(one["name"], one["figure"], one["details"][0]) for one in ranks] == [
        ("Beppe", "9 evenings won", "1 of them tied"),
        ("Anna", "2 evenings won", "1 of them tied"),
    ]


def test_after_some_days_a_backup_is_suggested_until_one_is_saved(away):
    a = away(target=4).play(ANNA_4)
    assert (a.scope["pill"]["text"], a.screen["backupTip"]) == ("Saved on this phone", False)
    assert "pill" not in a.go("evening").scope
    a.do("clock", -24 * 4).do("cancel_sharing", True).go("seating").tap("save")
    assert a.screen["fresh"]["backupTip"]
    assert a.go("menu").screen["backup"]["last"] == "None has been saved on this phone"
    [file] = a.do("cancel_sharing", False).go("seating").tap("save").shared
    assert (len(json.loads(file)["phone"]["games"]), a.screen["fresh"]["backupTip"]) == (1, False)
    assert a.go("menu").screen["backup"]["last"].startswith("Last saved: ")


def test_a_backup_is_offered_when_an_evening_ends_unsent(away):
    a = away(target=4).play(ANNA_4).go("evening")
    assert not a.screen["backupTip"]
    assert a.tap("end").screen["backupTip"]
    assert not a.tap("save").screen["backupTip"]


def test_how_to_keep_it_is_shown_once_with_the_computer_on(away):
    a = away(target=4).play(ANNA_4).go("evening")
    assert not a.screen["keepingTip"]
    assert a.do("line", "good").sync().screen["keepingTip"]
    assert not a.tap("dismiss").screen["keepingTip"]


def test_a_level_evening_offers_a_decider_between_its_leaders(away):
    a = away("Anna", "Carla", target=4).play(ANNA_4).tap("seat").seat("Beppe", "Carla")
    a.tap("submit").play(ANNA_4).go("evening")
    assert a.screen["decider"]
    assert a.tap("end").screen["headline"] == "Anna and Beppe tie for the evening"
    assert a.tap("decider").names == ["Anna", "Beppe"]
    a.play(BEPPE_4).go("evening").tap("end")
    assert (a.screen["headline"], a.screen.get("decider")) == ("Beppe wins the evening", None)


def test_no_game_at_nil_is_offered_to_resume(away):
    a = away().go("seating").seat("Carla", "Dino").tap("submit").play(ANNA_4)
    resumable = a.do("clock", -24).go("seating").screen["unfinished"]["resumable"]
    assert [game["totals"][0]["full"] for game in resumable] == ["Carla"]
