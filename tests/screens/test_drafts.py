"""What was tapped is kept, and nothing else is saved."""

import pytest

from ..scoring.test_impossible import CIRULLA
from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread

NAPOLA = {"napola": "0", "napola-length": "5"}


@pytest.mark.parametrize(
    ("answer", "totals"), [("Clear mine", [4, 0]), ("Keep mine as round 2", [8, 0])]
)
def test_a_draft_is_asked_about_when_a_round_has_come_in_however_well_it_agrees(
    new_tab, forms, answer, totals
):
    game = forms.start()
    b = new_tab().enter(ANNA_4)
    forms.play(game, ANNA_4)
    assert b.sync().scope["question"]["detail"].startswith("Round 1: Anna 4 and Beppe 0 (cards")
    assert [side["total"] for side in b.screen["totals"]] == [4, 0]
    assert "question" not in b.tap(answer).tap("save").sync().scope
    assert forms.totals(game) == totals


def test_a_draft_waits_while_another_phone_has_the_pencil(new_tab, forms):
    forms.start()
    a, b = new_tab("A"), new_tab("B").key(23)
    a.play(ANNA_4).sync()
    assert (b.sync().screen_name, "question" in b.scope) == ("watch", False)
    assert b.tap("take", "Keep mine as round 2").values("cards") == ["23", "17"]


@pytest.mark.parametrize("sheet", [0, 1])
def test_a_dispute_about_an_earlier_round_leaves_the_draft_untouched(new_tab, forms, sheet):
    game = forms.start()
    a, b = new_tab("A"), new_tab("B")
    a.play(ANNA_4).sync()
    before = b.play(BEPPE_4).key(23).drafts
    assert (b.sync().screen_name, b.values("cards")) == ("round", ["23", "17"])
    b.tap("Two sheets for this game").do("call", ["sheetsScreen", "sheets", sheet, "keep"]).sync()
    assert (b.drafts, forms.points(game)) == (before, [[4, 0] if sheet else [0, 4]])
    assert ("question" in b.scope) == bool(sheet)


def test_a_draft_is_the_next_round_again_when_the_one_that_beat_it_is_removed(new_tab, forms):
    game = forms.start()
    b = new_tab().tap("scopas-1")
    forms.play(game, BEPPE_4)
    b.sync()
    forms.remove_round(game, 1)
    assert b.sync().values("scopas") == ["0", "1"]


def test_a_correction_does_not_write_over_another_phones_unseen(new_tab, forms):
    forms.play(game := forms.start(), ANNA_4)
    b = new_tab().tap("previous", "scopas-0")
    forms.post(f"{game}/rounds/1", TWO_EACH)
    b.sync().tap("Clear mine")
    assert (b.values("sevens"), b.values("scopas")) == (["1", "3"], ["0", "0"])


def test_putting_a_round_back_leaves_the_scopa_tapped_since(new_tab, forms):
    forms.play(forms.start(), ANNA_4, BEPPE_4)
    a = new_tab().tap("previous", "remove", "play", "scopas-0").go("sheet")
    a.tap("Removed: it was round 2", "play").sync()
    assert (a.scope["title"], a.values("scopas")) == ("Round 3", ["1", "0"])


def test_calling_out_asks_about_the_scopas_tapped(new_tab, forms):
    game = forms.start(start_0=20)
    a = new_tab().tap("scopas-0").go("end").tap("Anna")
    assert a.scope["question"]["text"].endswith("not in the totals yet: Anna 1.")
    a.tap("Finish the round first").play(BEPPE_4).sync()
    assert forms.totals(game) == [21, 4]


def test_calling_out_with_nothing_tapped_asks_nothing(new_tab, forms):
    forms.start()
    assert new_tab().go("end").tap("Anna").screen["how"] == "called by the table"


def test_scopas_survive_carrying_on_and_undoing_it(new_tab, forms):
    three = spread({"cards": [20, 10], "diamonds": [6, 2], "sevens": [3, 1], "settebello": 0})
    forms.play(forms.start("Anna", "Beppe", "Carla"), three)
    a = new_tab().tap("scopas-1", "scopas-2").key(12).go("change")
    a.do("call", ["seatingScreen", "boxes", 1, "leave"]).tap("submit")
    assert (a.names, a.values("scopas")) == (["Anna", "Carla"], ["0", "1"])
    a.tap("undo")
    assert (a.values("scopas"), a.values("cards")[0]) == (["0", "1", "1"], "12")


def test_a_slip_in_a_correction_is_shown_and_the_napola_stays(new_tab, forms):
    forms.play(game := forms.start(with_napola=1), ANNA_4 | NAPOLA)
    a = new_tab().tap("previous", "diamonds-0").key(2)
    assert "Anna cannot have the" in a.screen["problem"]
    a.tap("diamonds-0").key(7).tap("save").sync()
    assert forms.totals(game) == [9, 0]


def test_sixes_that_no_longer_matter_block_no_correction(new_tab, forms):
    tied = {"cards": [6, 34], "diamonds": [0, 10], "sevens": [2, 2], "sixes": [3, 1]}
    forms.play(game := forms.start(), spread(tied))
    a = new_tab().tap("previous", "sevens-0").key(3).tap("cards-0").key(4)
    a.tap("save").sync()
    assert forms.totals(game) == [1, 3]


def test_a_round_that_is_undone_erased_and_retyped_leaves_no_removed_one(new_tab, forms):
    game = forms.start()
    a = new_tab().play(ANNA_4).tap("undo")
    assert a.go("sheet").screen["removed"] == []
    a.tap("play", *["back"] * 4)
    assert a.asked == "cards-0"
    assert a.play(BEPPE_4).sync().go("sheet").screen["removed"] == []
    assert forms.points(game) == [[0, 4]]


def test_the_back_key_takes_back_a_stray_tap_before_any_answer(new_tab, forms):
    forms.start()
    a = new_tab().key(23, 6).tap("cards-1", "back")
    assert (a.values("diamonds"), a.asked) == (["6", "4"], "sevens-0")


def test_the_pad_asks_for_the_length_of_a_proven_run_and_offers_what_it_can_be(new_tab, forms):
    game = forms.start(rules="classic", with_napola=1, target=21)
    a = new_tab().key(23, 8).tap("primiera-diamonds-1").key(10, 7, 6, 7, 6, 7, 6)
    assert [key["text"] for key in a.screen["pad"]["keys"]] == ["7", "8"]
    a.key(8).tap("save").sync()
    assert forms.totals(game)[0] == 4 + 8


def test_a_question_goes_when_the_seats_change_under_it(new_tab, forms):
    game = forms.start()
    b = new_tab().tap("scopas-0").go("end").tap("Anna")
    forms.reseat(game, "Beppe", "Anna")
    assert "question" not in b.sync().scope
    assert b.go("game").values("scopas") == ["0", "1"]


def test_answers_that_other_sides_cannot_take_are_lost_with_a_word_however_late(new_tab, forms):
    game = forms.start()
    b = new_tab().key(23).go("evening")
    forms.reseat(game, "Anna", "Beppe", "Carla")
    assert b.sync().go("play").screen["news"].startswith("The sides or the rules have changed.")


def test_the_sheet_marks_a_correction_that_was_left_unsaved(new_tab, forms):
    forms.play(forms.start(), ANNA_4)
    a = new_tab().tap("previous", "scopas-0").open().go("sheet")
    assert a.screen["parts"][0]["lines"][0]["note"] == "change not saved"


@pytest.mark.parametrize("way", ["previous", "undo"])
@pytest.mark.parametrize(
    ("diamonds", "asked", "answers", "total"),
    [
        (8, ["napola"], ["nobody"], 4 + 5),  # the grande then follows
        (8, ["napola", "grande"], [0, "nobody"], 4 + 3),
        (7, ["napola", "grande"], ["nobody", "nobody"], 4),
    ],
)
def test_a_correction_asks_what_became_of_extras_that_it_leaves_unproven(
    new_tab, forms, way, diamonds, asked, answers, total
):
    forms.start(rules="cirulla")
    a = new_tab().play(CIRULLA | {"diamonds-0": "9"})
    assert a.game["totals"] == [12, 0]
    a.tap(way, "diamonds-0").key(diamonds)
    assert a.screen["pad"]["prompt"] == "Piccola was saved for Anna. Whose now?"
    for field, answer in zip(asked, answers, strict=True):
        assert (a.asked, a.screen["unready"]) == (field, True)
        a.key(answer)
    assert a.tap("save").game["totals"] == [total, 0]


def test_the_pad_refuses_a_winner_picked_for_an_empty_pile_and_marks_the_row(new_tab, forms):
    forms.start()
    a = new_tab().key(23).tap("counting").key(1, 0, 0).tap("cards-0").key(40)
    assert a.screen["problem"].startswith("No deal can give the cards and diamonds")
    assert [row["name"] for row in a.screen["rows"] if row["wrong"]] == ["diamonds"]


@pytest.mark.parametrize("choices", [{}, {"rules": "classic"}, {"player_2": "Carla"}])
def test_after_undo_answers_are_taken_back_as_the_pad_asked_for_them(new_tab, forms, choices):
    forms.start(**choices)
    a, asked = new_tab(), []
    while a.asked:
        asked.append(a.asked)
        keys = [key["value"] for key in a.screen["pad"]["keys"] if "value" in key]
        a.key(keys[len(keys) // 2 if a.asked.startswith(("cards", "diamonds", "s")) else 1])
    a.tap("save").sync().tap("undo")  # the scorebook's copy has its fields in alphabetical order
    assert [a.tap("back").asked for _ in asked] == asked[::-1]
