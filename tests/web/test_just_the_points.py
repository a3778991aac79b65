"""A round of just the points, through the documented form and the exports."""

import csv
import io

import pytest

from ..support import DATA
from ..support.clients import text
from ..support.deals import ANNA_4

FOUR_TO_TWO = {"points-0": "4", "points-1": "2"}


def test_it_counts_and_can_be_corrected_into_a_counted_round_and_back(forms):
    forms.play(game := forms.start(), FOUR_TO_TWO, {"points-1": "99"})
    assert forms.points(game) == [[4, 2], [0, 99]]
    for fields, points in ((ANNA_4, [4, 0]), (FOUR_TO_TWO, [4, 2])):
        forms.play(f"{game}/rounds/1", fields)
        assert forms.points(game)[0] == points
    assert "Points: Anna 4 and Beppe 2" in text(forms.get(game))


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"points-0": "0", "points-1": "0"}, "at least one point"),
        ({"points-0": "100"}, "Points for Anna: enter a whole number from 0 to 99"),
        (FOUR_TO_TWO | {"scopas-1": "3"}, "Beppe: the points must include the scopas, which are 3"),
        ({"points-0": "30", "scopas-0": "15", "points-1": "9", "scopas-1": "6"}, "at most 20"),
        (FOUR_TO_TWO | {"cards-winner": "0"}, "not both"),
        (FOUR_TO_TWO | {"settebello": "0"}, "not both"),
    ],
)
def test_what_is_refused(forms, fields, why):
    reply = forms.post(game := forms.start(), fields)
    assert (reply.status_code, why in text(reply, ".problems"), forms.points(game)) == (
        422,
        True,
        [],
    )


def test_the_exports_version_rises_only_where_it_is_used(forms, other_forms):
    forms.play(game := forms.start(), ANNA_4)
    assert forms.json("export.json")["version"] == 1
    forms.play(game, FOUR_TO_TWO | {"scopas-0": "0"})
    assert forms.json("export.json")["version"] == 5
    forms.play(game, FOUR_TO_TWO | {"scopas-1": "2"})
    export = forms.json("export.json")
    assert (export["version"], export["evenings"][0]["games"][0]["rounds"][1:]) == (
        6,
        [{"points": [4, 2]}, {"points": [4, 2], "scopas": [0, 2]}],
    )
    for _ in range(2):
        other_forms.follow(other_forms.upload(forms.get("export.json").text))
    assert other_forms.get("export.json").text == forms.get("export.json").text


def test_the_spreadsheet_has_its_points_and_claims_nothing_else(forms):
    forms.play(forms.start(), FOUR_TO_TWO)
    rows = list(csv.DictReader(io.StringIO(forms.get("export.csv").text)))
    assert [(row["points"], row["settebello"], row["cards-points"]) for row in rows] == [
        ("4", "", ""),
        ("2", "", ""),
    ]


def test_its_points_include_its_scopas(forms):
    forms.play(game := forms.start(), FOUR_TO_TWO | {"scopas-1": "2"}, FOUR_TO_TWO)
    assert forms.points(game) == [[4, 2], [4, 2]]
    assert "Scopas included: Beppe 2" in text(forms.get(game))
    rows = csv.DictReader(io.StringIO(forms.get("export.csv").text))
    cells = [(row["points"], row["scopas"]) for row in rows]
    assert cells == [("4", "0"), ("2", "2"), ("4", ""), ("2", "")]


def test_a_released_export_with_such_a_round_opens_whole(forms):
    export = DATA / "format-4/export-version-5.json"
    forms.follow(forms.upload(export.read_bytes()))
    assert (forms.points("games/1"), forms.json("games/1.json")["winner"]) == ([[4, 0], [4, 2]], 0)
