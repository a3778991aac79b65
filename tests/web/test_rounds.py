"""Saving and correcting with the plain forms, and what happens when two forms meet."""

import pytest

from scorekeeper.storage import documents

from ..support.clients import soup, text
from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH, spread


@pytest.fixture
def game(forms):
    return forms.start()


def test_the_page_gives_each_point_with_its_reason(forms, game):
    forms.play(game, ANNA_4 | spread({"sevens": [2, 2], "sixes": [3, 1], "scopas": [0, 2]}))
    line = text(forms.get(game), ".line")
    assert "round 1: 4–2" in line
    assert "Sevens tied 2-2; Anna has more sixes" in line
    assert "Scopas: Beppe 2" in line


def test_a_verdict_stays_a_verdict(forms, game):
    forms.play(game, ANNA_4 | {"cards-0": "", "cards-1": "", "cards-winner": "1"})
    assert "Cards to Beppe" in text(forms.get(game), ".line")
    assert (
        soup(forms.get(f"{game}/rounds/1")).select_one("#cards-winner [selected]")["value"] == "1"
    )


def test_a_correction_says_when_it_changes_the_winner(forms):
    game = forms.finished()
    page = forms.follow(forms.post(f"{game}/rounds/1", BEPPE_4))
    assert "Round 1 corrected. The winner changes from Anna to Beppe." in text(page, "#notice")
    page = forms.follow(forms.post(f"{game}/rounds/1", TWO_EACH))
    assert "The game is open again." in text(page, "#notice")


def test_a_correction_that_ends_the_game_early_keeps_the_later_rounds(forms):
    game = forms.start(target=4)
    forms.play(game, TWO_EACH, TWO_EACH)
    assert "Anna now wins the game." in text(forms.follow(forms.post(f"{game}/rounds/1", ANNA_4)))
    assert [played["counted"] for played in forms.json(f"{game}.json")["rounds"]] == [True, False]
    assert "Not counted" in text(forms.get(game))


def test_a_correction_finds_its_round_after_an_earlier_one_is_removed(forms, game):
    forms.play(game, ANNA_4, BEPPE_4, TWO_EACH)
    third = forms.basis(f"{game}/rounds/3")
    forms.remove_round(game, 2)
    forms.follow(forms.post(f"{game}/rounds/3", third | TWO_EACH | {"scopas-0": "1"}))
    assert forms.points(game) == [[4, 0], [3, 2]]


def test_a_repeated_correction_does_not_undo_a_later_one(forms, game):
    forms.play(game, ANNA_4)
    form = forms.basis(correction := f"{game}/rounds/1") | BEPPE_4
    forms.play(correction, form, TWO_EACH, form)
    assert forms.points(game) == [[2, 2]]


def test_a_repeat_changes_nothing_even_after_a_correction(forms, game):
    form = forms.basis(game) | ANNA_4
    forms.play(game, form, form)
    forms.post(f"{game}/rounds/1", BEPPE_4)
    forms.play(game, form)
    assert forms.points(game) == [[0, 4]]


def test_the_same_numbers_from_two_phones_give_one_round(forms, game):
    one, other = forms.basis(game), forms.basis(game)
    blanks = {"cards-1": "17", "diamonds-0": "6", "sevens-0": "3", "settebello": "0"}
    forms.play(game, one | ANNA_4 | {"sixes-0": "2"}, other | blanks)
    assert forms.points(game) == [[4, 0]]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("Use mine for round 1", [[0, 4]]),
        ("Both are right: add mine as round 2", [[4, 0], [0, 4]]),
    ],
)
def test_different_numbers_show_both_and_the_player_chooses(forms, game, choice, expected):
    one, other = forms.basis(game), forms.basis(game)
    forms.play(game, one | ANNA_4)
    conflict = forms.post(game, other | BEPPE_4)
    assert conflict.status_code == 409
    assert "Cards 23–17" in text(conflict, ".card:nth-of-type(1)")
    assert "Cards 17–23" in text(conflict, ".card:nth-of-type(2)")
    assert forms.points(game) == [[4, 0]]
    for _ in range(2):
        forms.follow(forms.press(conflict, choice))
    assert forms.points(game) == expected


def test_two_corrections_conflict_only_on_the_same_round(forms, game):
    forms.play(game, ANNA_4, ANNA_4)
    first, stale, following = (forms.basis(f"{game}{p}") for p in ("/rounds/1", "/rounds/1", ""))
    second = forms.basis(f"{game}/rounds/2")
    forms.follow(forms.post(f"{game}/rounds/1", first | BEPPE_4))
    assert forms.post(f"{game}/rounds/1", stale | TWO_EACH).status_code == 409
    forms.follow(forms.post(f"{game}/rounds/2", second | TWO_EACH))
    forms.play(game, following | ANNA_4)
    assert forms.points(game) == [[0, 4], [2, 2], [4, 0]]


def test_a_round_for_a_finished_game_is_a_conflict_that_shows_it(forms):
    game = forms.finished()
    conflict = forms.post(game, BEPPE_4)
    assert conflict.status_code == 409
    assert "the game is over" in text(conflict)
    assert "Cards 17–23" in text(conflict)


def test_phones_agree_on_the_next_round_after_the_last_one_is_removed(forms, game):
    before = forms.basis(game)
    forms.play(game, ANNA_4)
    forms.remove_round(game, 1)
    forms.play(game, forms.basis(game) | BEPPE_4, before | BEPPE_4)
    assert forms.points(game) == [[0, 4]]


def test_a_waiting_round_is_not_doubled_when_an_earlier_one_is_removed(forms, game):
    forms.play(game, ANNA_4, ANNA_4)
    waiting = forms.basis(game) | BEPPE_4
    forms.remove_round(game, 2)
    forms.play(game, forms.basis(game) | BEPPE_4, waiting)
    assert forms.points(game) == [[4, 0], [0, 4]]


def test_resending_a_round_that_was_removed_does_not_bring_it_back(forms, game):
    forms.play(game, form := forms.basis(game) | ANNA_4)
    forms.remove_round(game, 1)
    forms.play(game, form)
    assert forms.points(game) == []


def test_a_round_entered_before_the_sides_changed_is_not_saved_unseen(forms, game):
    forms.play(game, ANNA_4)
    forms.remove_round(game, 1)
    form = forms.basis(game) | BEPPE_4
    forms.reseat(game, "Anna", "Carla", "Beppe")
    assert "sides of this game have just changed" in text(forms.post(game, form), ".problems")
    assert forms.points(game) == []


def test_a_form_for_another_game_of_the_same_number_is_not_saved(forms, game):
    reply = forms.post(game, ANNA_4 | {"game": "from-before-a-restore"})
    assert reply.status_code == 409
    assert "This was not saved: cards-0: 23" in text(reply)


def test_a_game_has_a_limit_of_rounds(forms, game, monkeypatch):
    monkeypatch.setattr(documents, "MOST_ROUNDS", 2)
    forms.play(game, TWO_EACH, TWO_EACH)
    assert "A game holds at most 2 rounds." in text(forms.post(game, TWO_EACH), ".problems")


def test_a_form_left_open_overnight_and_through_a_restart_saves(make_app, app, forms, game, wait):
    form = forms.basis(game) | ANNA_4
    cookie = forms.client.get_cookie("scorekeeper")
    assert cookie.expires
    wait(hours=20)
    forms.client = make_app(app.instance_path).test_client()
    forms.client.set_cookie("scorekeeper", cookie.value)
    forms.play(game, form)
    assert forms.points(game) == [[4, 0]]


def test_a_form_that_lost_its_cookie_can_be_sent_again(forms, game):
    forms.client.delete_cookie("scorekeeper")
    refused = forms.post(game, ANNA_4)
    assert (refused.status_code, forms.points(game)) == (400, [])
    again = {field["name"]: field["value"] for field in soup(refused).select("main input")}
    forms.play(game, again)
    assert forms.points(game) == [[4, 0]]


def test_a_full_disk_says_so_and_keeps_the_form(forms, book):
    game = forms.start(target=201)
    with book.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")  # no more pages than it has now
    saved = 0
    while (reply := forms.post(game, TWO_EACH)).status_code == 303:
        saved += 1
    assert reply.status_code == 507
    assert "disk is full" in text(reply, ".problems")
    assert soup(reply).select_one("[name=cards-0]")["value"] == "23"
    assert len(forms.points(game)) == saved
    with book.database.reading() as db:
        db.execute("PRAGMA max_page_count = 100000")
    forms.play(game, TWO_EACH)
    assert len(forms.points(game)) == saved + 1


def test_the_same_counts_with_another_settebello_are_another_round(forms, game):
    one, other = forms.basis(game), forms.basis(game)
    forms.play(game, one | ANNA_4)
    assert forms.post(game, other | ANNA_4 | {"settebello": "1"}).status_code == 409


@pytest.mark.parametrize("imported", [False, True])
def test_a_correction_starts_from_what_was_typed(forms, other_forms, game, imported):
    forms.play(game, {"cards-0": "23", "diamonds-0": "6", "sevens-0": "4"})
    if imported:
        other_forms.upload(forms.get("export.json").text)
        forms = other_forms
    form = soup(forms.get(f"{game}/rounds/1")).select(".cell input, [checked]")
    typed = {box["name"]: box["value"] for box in form if box["value"]}
    assert typed == {"cards-0": "23", "diamonds-0": "6", "sevens-0": "4"}
    assert "Settebello: choose who" in text(
        forms.post(f"{game}/rounds/1", typed | {"sevens-0": "3"})
    )


def test_a_napola_can_go_to_nobody_whatever_its_length_says(forms):
    game = forms.start(with_napola=1)
    forms.play(game, ANNA_4 | {"napola": "nobody", "napola-length": "3"})
    assert forms.totals(game) == [4, 0]


def test_a_form_that_knew_a_round_which_a_restore_has_taken_is_refused(server):
    forms = server.forms()
    forms.play(game := forms.start(), ANNA_4)
    backup = server.backup()
    forms.play(game, ANNA_4)
    forms.play(f"{game}/rounds/1", BEPPE_4)
    opened = {path: forms.basis(path) for path in (game, f"{game}/rounds/1", f"{game}/rounds/2")}
    server.restore(backup)
    assert [forms.post(path, opened[path] | TWO_EACH).status_code for path in opened] == [409] * 3
    assert forms.points(game) == [[4, 0]]
