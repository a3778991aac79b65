"""A phone stays at its table."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4


def test_a_phone_at_the_seating_is_only_offered_another_tables_game(new_tab, forms):
    forms.start(target=4)
    a = new_tab().play(ANNA_4).tap("seat").sync()
    forms.again(forms.finished("Carla", "Dino"))
    assert a.sync().screen_name == "seating"
    assert a.tap("offer").names == ["Carla", "Dino"]


def test_a_phone_that_has_abandoned_its_game_stays_with_it(new_tab, forms):
    forms.start()
    a = new_tab().go("end").tap("abandon").sync()
    forms.start("Carla", "Dino")
    assert (a.sync().names, a.scope.get("newerGame")) == (["Anna", "Beppe"], None)
    assert a.go("play").names == ["Anna", "Beppe"]


@pytest.mark.parametrize("names", [("Carla", "Anna"), ("Beppe", "Anna")])
def test_an_unfinished_game_is_never_left_but_a_newer_one_is_offered(new_tab, forms, names):
    forms.start()
    a = new_tab()
    forms.start(*names)
    assert a.sync().names == ["Anna", "Beppe"]
    assert a.tap("newerGame").names == list(names)


def test_a_phone_whose_table_lost_a_player_to_another_stays_on_its_result(new_tab, forms):
    forms.start("Anna", "Beppe", "Carla", "Dino", sides=2, target=4)
    a = new_tab().play(ANNA_4).sync()
    forms.start("Eva", "Dino")
    assert a.sync().screen_name == "result"
    assert "A new game has begun: Eva\xa00, Dino\xa00" in a.words


def test_a_game_that_is_split_off_takes_no_phone_along(new_tab, forms):
    forms.start(target=4)
    a, b = new_tab("A"), new_tab("B")
    a.play(ANNA_4).sync()
    b.play(BEPPE_4).sync().tap("Two sheets for this game", "two").sync()
    assert (b.game["totals"], len(b.games)) == ([0, 4], 2)
    assert a.sync().go("play").game["totals"] == [4, 0]


def test_a_phone_on_a_result_goes_along_with_its_players_and_says_so(new_tab, forms):
    game = forms.start(target=4)
    a = new_tab()
    forms.play(game, BEPPE_4)
    forms.again(game)
    assert a.sync().game == a.games[1]
    assert a.screen["news"] == "Beppe wins the game. The next game has begun."


def test_a_phone_that_slept_through_a_later_part_and_a_rematch_catches_up(new_tab, forms):
    forms.play(forms.start(), ANNA_4)
    a, b = new_tab("A"), new_tab("B")
    b.go("change").add("Carla").tap("submit").go("end").tap("Carla", "again").sync()
    assert (a.sync().game, a.names) == (a.games[1], ["Anna", "Beppe", "Carla"])


def test_a_scopa_goes_along_when_another_phone_carries_the_game_on(new_tab, forms):
    forms.play(forms.start(), ANNA_4)
    a, b = new_tab("A").tap("scopas-1"), new_tab("B")
    b.go("change").add("Carla").tap("submit").sync()
    assert a.sync().scope["notice"]["text"] == "Another phone changed this game."
    assert a.tap("take").values("scopas") == ["0", "1", "0"]


def test_a_phone_on_the_score_sheet_is_told_of_the_next_game(new_tab, forms):
    game = forms.start(target=4)
    a = new_tab().go("sheet")
    forms.play(game, ANNA_4)
    forms.again(game)
    assert a.sync().screen_name == "sheet"
    assert a.tap("newerGame").game == a.games[1]


@pytest.fixture
def three_tables(new_tab):
    """Each has a phone of its own, and a game to 4."""
    tabs = [new_tab(name) for name in "ABC"]
    for tab, names in zip(tabs, ("Anna Beppe", "Carla Dino", "Eva Fabio"), strict=True):
        tab.go("seating").seat(*names.split()).type("typeTarget", "4").tap("submit").sync()
    return [tab.sync() for tab in tabs]


def test_a_finished_tables_phone_that_reopens_the_link_is_at_its_own_table(three_tables):
    a, b, _ = three_tables
    b.play(ANNA_4).sync()
    a.play(ANNA_4).sync()
    assert (a.open().names, a.screen_name) == (["Anna", "Beppe"], "result")


def test_looking_at_another_tables_result_as_they_play_again_changes_no_table(three_tables):
    a, b, _ = three_tables
    theirs = b.play(ANNA_4).sync().game["id"]
    a.sync().go("game", game=theirs)
    b.tap("again").sync()
    assert a.sync().game["id"] == theirs
    assert a.tap("next").screen_name == "watch"
    assert a.go("play").names == a.open().names == ["Anna", "Beppe"]


def test_answering_another_tables_question_changes_no_table(three_tables):
    a, b, c = three_tables
    c.go("game", game=b.game["id"]).tap("take").play(BEPPE_4).sync()
    b.play(ANNA_4).sync()
    a.sync().go("evening").tap("Two sheets: Game 2", "keep")
    assert a.go("play").names == a.open().names == ["Anna", "Beppe"]


def test_a_phone_that_knew_of_no_game_tonight_joins_the_one_that_it_hears_of(new_tab, forms):
    a = new_tab()
    forms.start()
    assert a.open().names == ["Anna", "Beppe"]


def test_someone_reading_an_earlier_game_is_not_pulled_away(new_tab, forms):
    forms.finished()
    later = forms.start(target=4)
    a = new_tab()
    a.go("game", game=a.games[0]["id"])
    forms.play(later, BEPPE_4)
    forms.again(later)
    assert a.sync().game == a.games[0]
    assert a.tap("next").game == a.games[2]


def test_the_link_leads_to_the_own_game_else_the_only_one_else_the_seating(new_tab, forms):
    forms.start()
    a = new_tab("A")
    forms.start("Carla", "Dino")
    assert a.open().names == ["Anna", "Beppe"]
    assert new_tab("B").screen["offer"]["text"] == "2 games are being played"


def test_a_change_from_elsewhere_is_named(new_tab, forms):
    game = forms.start(target=8)
    a = new_tab()
    forms.play(game, ANNA_4, BEPPE_4)
    assert a.sync().screen["news"] == "Another phone saved rounds 1 and 2."
    forms.post(f"{game}/rounds/2", ANNA_4)
    assert "Another phone corrected round 2. Anna now wins the game." in a.sync().words
    forms.remove_round(game, 1)
    assert a.sync().screen["news"] == "Another phone removed round 1. The game is open again."


def test_a_phone_alone_hears_of_no_other(new_tab):
    a = new_tab().seat("Anna", "Beppe").tap("submit")
    for _ in range(3):
        assert "saved." in a.play(ANNA_4).sync().screen["news"]
    assert a.game["totals"] == [12, 0]


def test_a_phone_whose_game_went_with_a_restore_offers_to_put_it_back(new_tab, forms, server):
    forms.start("Carla", "Dino")
    backup = server.backup()
    b = new_tab().go("seating").seat("Anna", "Beppe").tap("submit").play(ANNA_4).sync()
    server.restore(backup)
    assert "another phone" not in b.sync().words.lower()
    assert b.tap("Put back 1 game").sync().names == ["Anna", "Beppe"]
    assert (forms.totals("games/2"), "question" in b.scope) == ([4, 0], False)


def test_a_mangled_link_holds_up_no_play(new_tab, forms):
    game = forms.start()
    new_tab().go("sheet", game="abc).").go("play").play(ANNA_4).sync()
    assert forms.totals(game) == [4, 0]


def test_typing_a_year_digit_by_digit_keeps_an_old_evening_on_the_phone(new_tab, forms):
    forms.finished()
    a = new_tab()
    a.go("date", evening=a.games[0]["evening"])
    forms.post("evenings/1/date", {"date": "2025-06-12"})
    forms.finished()
    for year in ("0002", "0020", "0202", "2020", "2021"):
        assert a.type("dateScreen", f"{year}-06-12").sync().screen_name == "date"
