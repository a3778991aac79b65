"""Who dealt a round is history, and stays as it was."""

import csv
import io

import pytest

from ..support.clients import Forms
from ..support.deals import TWO_EACH


def dealers(tab):
    """Those of the sheet, and then whoever deals next."""
    dealt = [line["note"] for line in tab.go("sheet").screen["parts"][0]["lines"]]
    return [words.split()[0] for words in (*dealt, tab.go("game").screen["dealing"])]


def remove(tab, number):
    return tab.go("sheet").tap(f"Round {number}", "remove")


def choose_dealer(tab, seat):
    return tab.go("change").do("call", ["seatingScreen", "dealers", seat, "do"]).tap("submit")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda tab: choose_dealer(tab, 0), "Elena Anna Elena Elena"),
        (lambda tab: choose_dealer(tab, 0).play(TWO_EACH), "Elena Anna Elena Elena Anna"),
        (lambda tab: choose_dealer(tab, 0).play(TWO_EACH).tap("undo"), "Elena Anna Elena Elena"),
        (lambda tab: remove(tab, 1), "Anna Elena Anna"),
        (lambda tab: remove(tab, 2), "Elena Elena Anna"),
        (lambda tab: remove(tab, 3), "Elena Anna Elena"),
        (lambda tab: remove(tab, 2).tap("undo"), "Elena Anna Elena Anna"),
        (lambda tab: remove(tab, 3).tap("undo"), "Elena Anna Elena Anna"),
        (lambda tab: tab.go("change").tap("swap", "submit"), "Elena Anna Elena Anna"),
    ],
)
def test_past_dealers_stay_on_the_sheet_and_in_both_exports(
    new_tab, forms, app, book, change, expected
):
    forms.play(forms.start("Elena", "Anna"), TWO_EACH)
    a = change(new_tab().play(TWO_EACH, TWO_EACH))
    assert dealers(a) == dealers(a.sync()) == expected.split()

    elsewhere = Forms(app.test_client(), f"/b/{book.key}/")
    elsewhere.upload(forms.get("export.json").content)
    rows = csv.DictReader(io.StringIO(elsewhere.get("export.csv").text))
    dealt = [row["dealer"] for row in rows if row["side"] == "0"]
    assert [*dealt, elsewhere.json("games/1.json")["dealer"]] == expected.split()
