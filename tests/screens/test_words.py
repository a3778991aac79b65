"""Words stay true."""

import pytest

from ..support.clients import text
from ..support.deals import ANNA_4, TWO_EACH


def test_games_won_are_said_on_the_scoreboard(new_tab, forms):
    forms.finished()
    forms.start()
    anna, beppe = new_tab().screen["totals"]
    assert (anna["wins"], beppe["wins"]) == (
        {"text": "1 game won", "label": "1 game won this evening"},
        False,
    )


def test_no_two_games_have_one_number(new_tab, forms):
    for _ in range(3):
        forms.finished()
    forms.remove("games/2")
    games = new_tab().go("evening").screen["games"]
    assert [game["heading"] for game in games] == ["Game 1", "A removed game", "Game 2"]


def test_being_level_is_still_said_after_saving(new_tab, forms):
    forms.start(start_0=19, start_1=19)
    news = new_tab().play(TWO_EACH).sync().screen["news"]
    assert news == "Round 1 saved. Level at 21: play another round"


def test_the_scoreboard_shows_no_game_as_live_after_the_evening(new_tab, forms):
    forms.finished()
    forms.start()
    forms.end_evening()
    assert [game["line"] for game in new_tab().go("board").screen["games"]] == [
        "Anna wins the game"
    ]


def test_a_round_typed_in_other_digits_opens_on_the_table(new_tab, forms):
    forms.play(forms.start(), ANNA_4 | {"cards-0": "٢٣", "settebello": "٠"})
    a = new_tab().tap("previous")
    assert (a.values("cards"), a.screen["problem"]) == (["23", "17"], "")


@pytest.mark.parametrize(
    ("language", "team"),
    [
        ("en", "Anna & Carla"),
        ("it", "Anna e Carla"),
        ("fr", "Anna et Inès"),
        ("es", "Anna y Carla"),
        ("es", "Anna e Íñigo"),
        ("es", "Anna e Hilario"),
        ("es", "Anna y Hiedra"),
    ],
)
def test_partners_are_joined_by_their_languages_word(new_tab, forms, language, team):
    game = forms.start("Anna", "Beppe", team.split()[-1], "Dino", sides=2)
    side = new_tab(language=language).screen["totals"][0]
    assert side["full"] == "".join(one["name"] + one["and"] for one in side["names"]) == team
    assert team in text(forms.get(game, headers={"Accept-Language": language}), ".totals")


@pytest.mark.parametrize(
    ("rules", "titles"),
    [
        ("escoba", ["Cartas", "Oros", "Sietes", "Siete de oros", "Escobas"]),
        ("chkobba", ["Carta", "Dinari", "Bermila", "Sabaa el haya", "Chkobbas"]),
    ],
)
def test_a_tables_own_words_name_its_rows_and_stay_out_of_sentences(new_tab, forms, rules, titles):
    game = forms.start(rules=rules)
    a = new_tab().key(23)
    assert a.screen["pad"]["prompt"] == "How many diamonds for Anna?"
    a.enter(ANNA_4 | {"scopas-1": "2"})
    assert [row["title"] for row in a.screen["rows"] + a.screen["scopas"]] == titles
    assert [reason["text"].replace("\xa0", " ") for reason in a.screen["preview"]["reasons"]] == [
        "Anna has the most cards, 23 to 17",
        "Anna has the most diamonds, 6 to 4",
        "Anna has the most sevens, 3 to 1",
        "7 of diamonds to Anna",
        "Sweeps: Beppe 2",
    ]
    a.tap("save").sync()
    assert "7 of diamonds to Anna" in text(forms.get(game))


def test_two_teams_that_are_level_are_named_as_teams(new_tab, forms):
    for winner in (0, 1):
        forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2, winner=winner)
    headline = new_tab(language="it").go("evening").screen["headline"]
    assert headline == "Anna e Carla · Beppe e Dino sono pari"


@pytest.mark.parametrize(
    ("language", "rules", "titles"),
    [
        ("es", "escoba", ["Cartas", "Oros", "Sietes", "Velo", "Escobas"]),
        ("fr", "chkobba", ["Carta", "Dinari", "Bermila", "Sabaa el haya", "Chkobbas"]),
    ],
)
def test_a_games_own_tables_get_its_words_in_sentences_too(new_tab, forms, language, rules, titles):
    game = forms.start(rules=rules)
    a = new_tab(language=language).enter(ANNA_4 | {"scopas-1": "2"})
    assert [row["title"] for row in a.screen["rows"] + a.screen["scopas"]] == titles
    reasons = [reason["text"] for reason in a.screen["preview"]["reasons"]]
    a.tap("save").sync()
    plain = text(forms.get(game, headers={"Accept-Language": language}))
    for row in (1, 3, 4):
        assert titles[row].lower() in reasons[row].lower()
        assert " ".join(reasons[row].split()) in plain


@pytest.mark.parametrize(("language", "first"), [("es", "escoba"), ("fr", "family")])
def test_a_scorebooks_first_game_is_its_languages_and_later_ones_follow_the_last(
    new_tab, forms, language, first
):
    a = new_tab(language=language).seat("Ana", "Luis").tap("submit").sync()
    assert a.game["rules"]["preset"] == first
    forms.start("Eva", "Ivo", rules="classic")
    assert "11" in new_tab("B", language).go("seating").screen["rules"]


def test_a_spanish_phone_has_the_spanish_decks_names(new_tab, forms):
    forms.start(rules="classic")
    a = new_tab(language="es").key(23, 6)
    assert {"Sota", "Caballo", "Rey"} <= {key["text"] for key in a.screen["pad"]["keys"]}
    assert "sota\xa0=\xa010" in a.go("help", game=a.game["id"]).words


@pytest.mark.parametrize(("language", "none_won"), [("en", "0 games won"), ("fr", "0 victoire")])
def test_french_takes_the_singular_for_none(new_tab, forms, language, none_won):
    forms.finished()
    assert none_won in new_tab(language=language).go("standings").sync().words.split(" | ")
