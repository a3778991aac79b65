"""Saving, correcting and undoing, and what happens when two forms meet."""

import pytest

from scorekeeper.storage import game_rows

from .deals import ANNA_4, BEPPE_4, TWO_EACH, spread
from .tables import soup, text


@pytest.fixture
def game(table):
    return table.start()


def test_the_history_gives_each_point_with_its_reason(table, game):
    table.play(game, ANNA_4 | spread({"sevens": [2, 2], "sixes": [3, 1], "scopas": [0, 2]}))
    page = table.get(f"{game}/rounds")
    assert text(page, ".won") == "23 6 3 ✓"
    assert "Sevens tied 2-2; Anna has more sixes" in text(page)
    assert "Scopas: Beppe 2" in text(page)


def test_the_history_shows_a_verdict_as_a_verdict(table, game):
    table.play(game, ANNA_4 | {"cards-0": "", "cards-1": "", "cards-winner": "1"})
    assert "Cards verdict – ✓" in text(table.get(f"{game}/rounds"), "table")
    assert (
        soup(table.get(f"{game}/rounds/1")).select_one("#cards-winner [selected]")["value"] == "1"
    )


def test_a_correction_says_when_it_changes_the_winner_and_can_be_undone(table):
    game = table.finished()
    page = table.follow(table.post(f"{game}/rounds/1", BEPPE_4))
    assert "Round 1 corrected. The winner changes from Anna to Beppe." in text(page, "#notice")
    table.press(table.get(f"{game}/rounds"), "Undo")
    assert table.json(f"{game}.json")["winner"] == 0
    page = table.follow(table.post(f"{game}/rounds/1", TWO_EACH))
    assert "The game is open again." in text(page, "#notice")


def test_a_correction_that_ends_the_game_early_keeps_the_later_rounds(table):
    game = table.start(target=4)
    table.play(game, TWO_EACH, TWO_EACH)
    assert "Anna now wins the game." in text(table.follow(table.post(f"{game}/rounds/1", ANNA_4)))
    assert [played["counted"] for played in table.json(f"{game}.json")["rounds"]] == [True, False]
    assert "Not counted" in text(table.get(f"{game}/rounds"))


def test_a_removed_round_closes_up_and_goes_back_to_its_place(table, game):
    table.play(game, ANNA_4, BEPPE_4, TWO_EACH)
    third = table.basis(f"{game}/rounds/3")
    table.press(table.get(f"{game}/rounds/2"), "Remove")
    assert table.points(game) == [[4, 0], [2, 2]]
    table.follow(table.post(f"{game}/rounds/3", third | TWO_EACH | {"scopas-0": "1"}))
    table.press(table.get(f"{game}/rounds"), "Put it back")
    assert table.points(game) == [[4, 0], [0, 4], [3, 2]]


def test_a_double_tap_on_remove_takes_one_round(table, game):
    table.play(game, ANNA_4, BEPPE_4)
    page = table.get(f"{game}/rounds/1")
    assert [table.press(page, "Remove").status_code for _ in range(2)] == [303, 303]
    assert table.points(game) == [[0, 4]]


def test_a_repeat_changes_nothing_even_after_a_correction(table, game):
    form = table.basis(game) | ANNA_4
    table.play(game, form, form)
    table.post(f"{game}/rounds/1", BEPPE_4)
    table.play(game, form)
    assert table.points(game) == [[0, 4]]


def test_the_same_numbers_from_two_phones_give_one_round(table, game):
    one, other = table.basis(game), table.basis(game)
    blanks = {"cards-1": "17", "diamonds-0": "6", "sevens-0": "3", "settebello": "0"}
    table.play(game, one | ANNA_4 | {"sixes-0": "2"}, other | blanks)
    assert table.points(game) == [[4, 0]]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("Use mine for round 1", [[0, 4]]),
        ("Both are right: add mine as round 2", [[4, 0], [0, 4]]),
    ],
)
def test_different_numbers_show_both_and_the_player_chooses(table, game, choice, expected):
    one, other = table.basis(game), table.basis(game)
    table.play(game, one | ANNA_4)
    conflict = table.post(game, other | BEPPE_4)
    assert conflict.status_code == 409
    assert "≠ Cards 23 17" in text(conflict, ".card:nth-of-type(1)")
    assert "≠ Cards 17 23" in text(conflict, ".card:nth-of-type(2)")
    assert table.points(game) == [[4, 0]]
    for _ in range(2):
        table.follow(table.press(conflict, choice))
    assert table.points(game) == expected


def test_two_corrections_conflict_only_on_the_same_round(table, game):
    table.play(game, ANNA_4, ANNA_4)
    first, stale, following = (table.basis(f"{game}{p}") for p in ("/rounds/1", "/rounds/1", ""))
    second = table.basis(f"{game}/rounds/2")
    table.follow(table.post(f"{game}/rounds/1", first | BEPPE_4))
    assert table.post(f"{game}/rounds/1", stale | TWO_EACH).status_code == 409
    assert table.post(f"{game}/rounds/1/remove", stale).status_code == 409
    table.follow(table.post(f"{game}/rounds/2", second | TWO_EACH))
    table.play(game, following | ANNA_4)
    assert table.points(game) == [[0, 4], [2, 2], [4, 0]]


def test_a_round_for_a_finished_game_is_a_conflict_that_shows_it(table):
    game = table.finished()
    conflict = table.post(game, BEPPE_4)
    assert conflict.status_code == 409
    assert "the game is already won" in text(conflict)
    assert "Cards 17 23" in text(conflict)


def test_phones_agree_on_the_next_round_after_the_last_one_is_removed(table, game):
    before = table.basis(game)
    table.play(game, ANNA_4)
    table.post(f"{game}/rounds/1/remove")
    table.play(game, table.basis(game) | BEPPE_4, before | BEPPE_4)
    assert table.points(game) == [[0, 4]]
    table.press(table.get(f"{game}/rounds"), "Put it back")
    assert table.points(game) == [[4, 0], [0, 4]]


def test_a_waiting_round_is_not_doubled_when_an_earlier_one_is_removed(table, game):
    table.play(game, ANNA_4, ANNA_4)
    waiting = table.basis(game) | BEPPE_4
    table.post(f"{game}/rounds/2/remove")
    table.play(game, table.basis(game) | BEPPE_4, waiting)
    assert table.points(game) == [[4, 0], [0, 4]]


def test_undo_steps_back_through_every_correction(table, game):
    table.play(game, ANNA_4)
    for fields in (BEPPE_4, TWO_EACH):
        table.post(f"{game}/rounds/1", fields)
    for expected in ([0, 4], [4, 0]):
        table.get(game)  # takes the notice, which has an Undo of its own
        table.press(table.get(f"{game}/rounds"), "Undo")
        assert table.points(game) == [expected]
    assert "was corrected" not in text(table.get(f"{game}/rounds"))


def test_resending_a_round_that_was_removed_does_not_bring_it_back(table, game):
    table.play(game, form := table.basis(game) | ANNA_4)
    table.follow(table.post(f"{game}/rounds/1/remove"))
    assert "has not been done again" in text(table.follow(table.post(game, form)), "#notice")
    assert table.points(game) == []


def test_a_round_entered_before_the_sides_changed_is_not_saved_unseen(table, game):
    table.play(game, ANNA_4)
    table.post(f"{game}/rounds/1/remove")
    form = table.basis(game) | BEPPE_4
    seats = {"player-0": "Anna", "player-1": "Carla", "player-2": "Beppe"}
    table.follow(table.post(f"{game}/settings", seats))
    assert "sides of this game have just changed" in text(table.post(game, form), ".problems")
    assert "A removed round" not in text(table.get(f"{game}/rounds"))


def test_a_form_for_another_game_of_the_same_number_is_not_saved(table, game):
    reply = table.post(game, ANNA_4 | {"game": "from-before-a-restore"})
    assert reply.status_code == 404
    assert "This round is not saved: cards-0: 23" in text(reply)


def test_a_game_has_a_limit_of_rounds(table, game, monkeypatch):
    monkeypatch.setattr(game_rows, "MOST_ROUNDS", 2)
    table.play(game, TWO_EACH, TWO_EACH)
    assert "A game holds at most 2 rounds." in text(table.post(game, TWO_EACH), ".problems")


def test_a_form_left_open_overnight_and_through_a_restart_saves(make_app, app, table, game, wait):
    form = table.basis(game) | ANNA_4
    cookie = table.client.get_cookie("scorekeeper")
    assert cookie.expires
    wait(hours=20)
    table.client = make_app(app.instance_path).test_client()
    table.client.set_cookie("scorekeeper", cookie.value)
    table.play(game, form)
    assert table.points(game) == [[4, 0]]


def test_a_form_that_lost_its_cookie_can_be_sent_again(table, game):
    table.client.delete_cookie("scorekeeper")
    refused = table.post(game, ANNA_4)
    assert (refused.status_code, table.points(game)) == (400, [])
    again = {field["name"]: field["value"] for field in soup(refused).select("main input")}
    table.play(game, again)
    assert table.points(game) == [[4, 0]]


def test_a_full_disk_says_so_and_keeps_the_form(table, book):
    game = table.start(target=201)
    with book.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")  # no more pages than it has now
    saved = 0
    while (reply := table.post(game, TWO_EACH)).status_code == 303:
        saved += 1
    assert reply.status_code == 507
    assert "disk is full" in text(reply, ".problems")
    assert soup(reply).select_one("[name=cards-0]")["value"] == "23"
    assert len(table.points(game)) == saved
    with book.database.reading() as db:
        db.execute("PRAGMA max_page_count = 100000")
    table.play(game, TWO_EACH)
    assert len(table.points(game)) == saved + 1


def test_the_same_counts_with_another_settebello_are_another_round(table, game):
    one, other = table.basis(game), table.basis(game)
    table.play(game, one | ANNA_4)
    assert table.post(game, other | ANNA_4 | {"settebello": "1"}).status_code == 409


@pytest.mark.parametrize("imported", [False, True])
def test_a_correction_starts_from_what_was_typed(table, other_table, game, imported):
    table.play(game, {"cards-0": "23", "diamonds-0": "6", "sevens-0": "4"})
    if imported:
        other_table.upload(table.get("export.json").text)
        table = other_table
    form = soup(table.get(f"{game}/rounds/1")).select(".cell input, [checked]")
    typed = {box["name"]: box["value"] for box in form if box["value"]}
    assert typed == {"cards-0": "23", "diamonds-0": "6", "sevens-0": "4"}
    assert "Settebello: choose who" in text(
        table.post(f"{game}/rounds/1", typed | {"sevens-0": "3"})
    )


def test_a_napola_can_go_to_nobody_whatever_its_length_says(table):
    game = table.start(with_napola=1)
    table.play(game, ANNA_4 | {"napola": "nobody", "napola-length": "3"})
    assert table.totals(game) == [4, 0]
