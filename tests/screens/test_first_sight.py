"""For people who have never seen the app or the game."""

import pytest

from scorekeeper.scoring.presets import PRESETS

from ..support.deals import ANNA_4, spread


def rank(card):
    return int(card["rank"].replace("A", "1"))


def test_the_first_screen_offers_the_help_and_family_scopa_first(new_tab):
    a = new_tab()
    assert a.screen["choosing"]["presets"][0]["text"] == "Family Scopa"
    assert a.tap("Scopone", "help").screen["deal"].startswith("Four play, in two teams.")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_presets_examples_are_captures_by_its_own_rules(new_tab, preset):
    for example in new_tab().go("help", preset=preset).screen["examples"]:
        played, taken = rank(example["played"][0]), sum(map(rank, example["taken"]))
        by_sum, by_fifteen = played == taken, played + taken == 15
        assert {"escoba": by_fifteen, "cirulla": by_sum or by_fifteen}.get(preset, by_sum)


def test_the_first_round_says_what_to_do_and_what_a_dashed_cell_is(new_tab, forms):
    forms.start("Marco", "Lia")
    a = new_tab()
    assert a.screen["news"] == "Play the round first. Then count Marco's pile."
    assert a.key(23).screen["news"] == "A dashed cell is worked out from the others."
    assert a.play(ANNA_4).key(23).screen["news"] == ""


def test_a_total_stands_alone_and_a_rounds_points_are_labelled(new_tab, forms):
    forms.play(forms.start(), ANNA_4)
    a = new_tab().enter(ANNA_4 | {"scopas-0": "1"})
    shown = [a.screen["totals"][0], *a.tap("save").screen["totals"]]
    assert [(one["total"], one["note"]) for one in shown] == [(9, "4 + 5"), (9, ""), (0, "")]
    assert a.go("sheet").screen["parts"][0]["lines"][1]["cells"][0]["gain"] == "+5 →"


def test_a_rows_name_and_a_house_rule_say_what_they_score(new_tab):
    a = new_tab().seat("Anna", "Beppe").tap("Re bello")
    assert "1 point for taking the 10 of diamonds." in a.words
    question = a.tap("submit", "explain").scope["question"]
    assert (question["text"], question["detail"][:27]) == ("Cards", "1 point for the most cards.")


def test_the_primiera_is_a_group_with_its_sums(new_tab, forms):
    forms.start(rules="classic")
    best = {f"primiera_{suit}": [7, 6] for suit in ("diamonds", "hearts", "spades", "clubs")}
    rows = new_tab().enter(spread({"cards": [23], "diamonds": [6]} | best)).screen["rows"]
    assert [row["title"] for row in rows[1:4]] == ["Diamonds", "Primiera", "Best diamond"]
    assert [(one["text"], one["won"]) for one in rows[2]["sums"]] == [("84", True), ("72", False)]


@pytest.mark.parametrize(
    ("language", "deck", "prompt", "icon", "ten"),
    [
        ("en", None, "Best diamond for Anna?", "#i-french-diamonds", "10/K"),
        ("en", "Italian suits", "Best coin for Anna?", "#i-italian-diamonds", "Re"),
        ("it", None, "Carta migliore di denari", "#i-italian-diamonds", "Re"),
        ("it", "Semi francesi", "Carta migliore di quadri", "#i-french-diamonds", "10/K"),
    ],
)
def test_either_deck_in_either_language(new_tab, forms, language, deck, prompt, icon, ten):
    forms.start(rules="classic")
    a = new_tab(language=language).go("menu").tap(*filter(None, [deck])).go("game").key(23, 6)
    assert a.screen["pad"]["prompt"].startswith(prompt)
    assert (a.screen["rows"][1]["icon"], a.screen["pad"]["keys"][7]["text"]) == (icon, ten)


@pytest.mark.parametrize(("language", "asks"), [("en", "How many cards"), ("it", "Quante carte")])
def test_a_borrowed_word_names_its_row_and_stays_out_of_sentences(new_tab, forms, language, asks):
    forms.start(rules="chkobba")
    screen = new_tab(language=language).screen
    assert (screen["rows"][0]["title"], screen["pad"]["prompt"][: len(asks)]) == ("Carta", asks)
