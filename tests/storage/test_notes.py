"""Which notes the computer takes, and what they cost."""

import pytest

from scorekeeper.storage import notes

from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import game, note, saved, send

GAME = game("g", ANNA_4)


def held(reply):
    return [(one["id"], one["scopas"]) for one in reply["notes"]]


@pytest.mark.parametrize(
    ("second", "is_taken"),
    [
        (note("n2", GAME, phone="B", replaces="n1"), True),
        (note("n2", GAME, phone="A", replaces="older"), True),
        (note("n2", GAME, phone="B"), False),
        (note("n2", GAME, phone="B", replaces="older"), False),
        (note("n2", GAME, replaces="n1") | {"on": "an-older-edit"}, False),
        (note("n2", GAME, scopas=[0, 0, 1]), False),
        (note("n2", game("unknown")), False),
    ],
)
def test_a_note_is_taken_unless_its_phone_has_missed_something(forms, second, is_taken):
    send(forms, GAME, notes=[note("n1", GAME)])
    assert held(send(forms, notes=[second])) == [("n2" if is_taken else "n1", [1, 0])]


def test_a_repeat_changes_nothing_and_the_next_edit_ends_it(forms):
    first = send(forms, GAME, notes=[note("n", GAME)])
    assert send(forms, GAME, notes=[note("n", GAME)])["version"] == first["version"]
    forms.play("games/1", BEPPE_4)
    assert held(send(forms, notes=[note("n", GAME)])) == []


def test_a_note_on_one_sheet_holds_up_none_on_the_other(forms):
    ours, theirs = saved(GAME, "a", ANNA_4), saved(GAME, "b", BEPPE_4)
    send(forms, ours, theirs, notes=[note("n1", ours)])
    assert held(send(forms, notes=[note("n2", theirs, phone="B")])) == [("n2", [1, 0])]


def test_a_note_stays_in_its_own_scorebook(forms, other_forms):
    send(other_forms, GAME)
    send(forms, GAME, notes=[note("n", GAME)])
    assert held(send(other_forms)) == []


GOOD = note("n", GAME)


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ("text", "“notes” must be a list"),
        ([None], "“note” must be an object"),
        ([GOOD] * 21, "at most 20 notes"),
        ([{}], "“id” is missing"),
        ([GOOD | {"more": 1}], "“more” does not belong"),
        ([GOOD | {"phone": "<b>"}], "“phone” must be"),
        ([GOOD | {"trail": "x" * 65}], "“trail” must be"),
        ([GOOD | {"on": 7}], "“on” must be"),
        *(([GOOD | {"scopas": bad}], "“scopas") for bad in (3, [1, "2"], [-1, 0], [100, 0])),
    ],
)
def test_a_malformed_note_is_refused_and_holds_up_no_game(forms, sent, why):
    reply = send(forms, GAME, notes=sent)
    [reason] = reply["refused"].values()
    assert (why in reason, held(reply), forms.totals("games/1")) == (True, [], [4, 0])


def test_notes_take_none_of_a_hosted_scorebooks_room(forms, book):
    send(forms, GAME)
    query = "SELECT size FROM books"
    [before] = book.database.rows(query)
    book.database.most_rows = before["size"]
    assert held(send(forms, notes=[GOOD])) == [("n", [1, 0])]
    assert book.database.rows(query) == [before]


def test_a_note_that_cannot_be_written_holds_up_no_news(forms, book):
    send(forms, GAME)
    with book.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    reply = forms.sync(notes=[GOOD], place="")
    assert (held(reply), reply["games"]) == ([], [[GAME]])


def test_only_the_latest_games_notes_are_listed(forms):
    for number in range(notes.MOST_NOTES + 1):
        reply = send(forms, one := game(f"g{number}"), notes=[note(f"n{number}", one)])
    assert {uid for uid, _ in held(reply)} == {f"n{n + 1}" for n in range(notes.MOST_NOTES)}


def test_a_note_outlasts_a_restart(server):
    send(server.forms(), GAME, notes=[GOOD])
    server.kill()
    server.start()
    assert held(send(server.forms())) == [("n", [1, 0])]
