"""After a restore, Put back returns all that the phone has had: games, evenings and players."""

import pytest

from ..storage.test_one_way_in import merge, rename
from ..support.deals import ANNA_4, BEPPE_4
from .test_two_phones import start, sync

JUNE_5, JUNE_12, JUNE_19 = "2026-06-05", "2026-06-12", "2026-06-19"


def play_on(tab, day, *names):
    tab.go("seating").seat(*names).type("typeTarget", "4").type("dating", day)
    return tab.tap("submit").play(ANNA_4).sync().game["evening"]


def redate(tab, evening, day, *answer):
    tab.go("date", evening=evening).type("dateScreen", day).tap("save", *answer).sync()


def put_back(tab):
    return tab.do("call", ["question", "answers", 0, "do"]).sync().sync()


def state(forms):
    players = [(one["name"], one["hidden"], len(one["merged"])) for one in forms.roster()]
    return forms.get("export.json").text, players


def shown(tab):
    return tab.go("standings").sync().screen, tab.go("evenings").sync().screen


@pytest.fixture
def restored(new_tab, server, forms):
    """Gives the phone, and the scorebook as it was copied and as it was last."""
    a = new_tab()
    old = play_on(a, JUNE_12, "Annie", "Beppe")
    play_on(a, JUNE_19, "Carla", "Beppe")
    start(a, "Anna", "Beppe", target=4).play(ANNA_4).sync()
    copy, copied = server.backup(), state(forms)
    a.go("evening").tap("end").sync()
    redate(a, old, JUNE_5)
    play_on(a, JUNE_12, "Beppe", "Anna")
    rename(forms, "Carla", "Carlotta")
    merge(forms, "Annie", "Anna")
    forms.post(f"{forms.player('Beppe')}/hide", {"hidden": 1})
    last = state(forms), shown(a.sync())
    server.restore(copy)
    return a, copied, last


@pytest.mark.parametrize("opened", ["all along", "afterwards", "again before the answer"])
def test_all_of_it_returns_and_the_question_says_what_it_covers(restored, new_tab, forms, opened):
    a, _, (scorebook, screens) = restored
    if opened != "afterwards":
        a.sync()
    if opened != "all along":
        a.reload().sync()
    question = a.scope["question"]
    assert question["answers"][0]["label"] == "Put back 1 game, 2 evenings and 3 players"
    assert "5 June" in question["detail"]
    assert "renamed, merged or hidden: Annie, Beppe and Carlotta." in question["detail"]
    assert not put_back(a).scope.get("question")
    assert (state(forms), shown(a), shown(new_tab("B"))) == (scorebook, screens, screens)


def test_a_lost_reply_changes_nothing(restored, forms):
    a, _, (scorebook, screens) = restored
    put_back(a.sync().do("line", "replies lost")).reload().sync()
    assert (state(forms), shown(a), a.scope.get("question")) == (scorebook, screens, None)


def test_what_is_left_out_stays_out(restored, new_tab, forms):
    a, copied, _ = restored
    a.sync().tap("Leave them out").sync()
    for _ in range(2):
        assert (state(forms), a.scope.get("question")) == (copied, None)
        assert shown(a) == shown(new_tab("B"))
        a.reload().sync()


def test_what_was_changed_after_the_restore_is_not_taken_back(restored, forms):
    a, *_ = restored
    rename(forms, "Carla", "Lotta")
    put_back(a.sync())
    assert [one["name"] for one in forms.roster()] == ["Anna", "Beppe", "Lotta"]


def test_a_second_phone_stops_asking_once_the_first_has_answered(new_tab, server, forms):
    a = start(new_tab(), "Anna", "Beppe", target=4).play(ANNA_4).sync()
    copy = server.backup()
    rename(forms, "Anna", "Annina")
    b = new_tab("B")
    a.go("evening").tap("end")
    sync(a, b)
    server.restore(copy)
    sync(a, b)
    assert b.scope["question"]["answers"][0]["label"] == "Put back 1 evening and 1 player"
    put_back(a)
    assert not b.sync().scope.get("question")


@pytest.mark.parametrize("answer", ["put back", "leave out"])
def test_joined_evenings_and_swapped_dates(new_tab, server, forms, answer):
    a = new_tab()
    days = (JUNE_5, JUNE_12, JUNE_19, "2026-06-26")
    first, second, third, _ = (play_on(a, day, "Anna", "Beppe") for day in days)
    copy, copied = server.backup(), state(forms)
    for evening, day in ((first, "2026-06-01"), (second, JUNE_5), (first, JUNE_12)):
        redate(a, evening, day)
    redate(a, third, days[3], "Make the two one evening")
    last = state(forms)
    server.restore(copy)
    put_back(a.sync()) if answer == "put back" else a.sync().tap("Leave them out").sync()
    assert state(forms) == (last if answer == "put back" else copied)
    assert shown(a) == shown(new_tab("B"))


def test_a_new_marco_is_put_back_beside_the_renamed_one(new_tab, server, forms):
    a = start(new_tab(), "Marco", "Anna", target=4).play(ANNA_4).sync()
    copy = server.backup()
    rename(forms, "Marco", "Marcolino")
    start(a.sync(), "Marco", "Anna", target=4).play(ANNA_4).sync()
    server.restore(copy)
    put_back(a.sync())
    assert forms.json("evening.json")["games_won"] == {"Marcolino": 1, "Marco": 1, "Anna": 0}


def test_a_lost_player_who_was_typed_in_again_is_one_person(new_tab, server, forms):
    a = start(new_tab(), "Anna", "Beppe", target=4).play(ANNA_4).sync()
    copy = server.backup()
    start(a, "Carla", "Beppe", target=4).play(ANNA_4).sync()
    server.restore(copy)
    start(new_tab("B"), "Carla", "Anna", target=4).play(ANNA_4).sync()
    put_back(a.sync())
    assert forms.json("evening.json")["games_won"] == {"Carla": 2, "Anna": 1, "Beppe": 0}


def test_a_backup_has_what_put_back_has_yet_to_deliver(restored, server, forms):
    a, _, (scorebook, _) = restored
    [backup] = put_back(a.sync().do("line", "requests lost")).go("menu").tap("backup").shared
    server.empty()
    forms.follow(forms.upload(backup))
    assert state(forms) == scorebook


def test_leaving_out_is_the_answer_in_a_second_tab_too(restored, new_tab):
    a, *_ = restored
    a2 = new_tab("A2")
    a.sync().do("reread").tap("Leave them out").sync()
    assert not a2.do("reread").sync().sync().scope.get("question")
    assert shown(a2) == shown(new_tab("B"))


def test_an_ending_that_the_scorebook_did_not_take_is_no_loss(new_tab):
    a = start(new_tab(), "Anna", "Beppe", target=4).play(ANNA_4).sync()
    b = new_tab("B").go("evening").tap("end")
    a.tap("again").play(BEPPE_4).sync()
    assert not b.sync().sync().reload().scope.get("question")


def test_sheets_from_two_files_say_so_and_are_not_woven(new_tab, forms, server):
    a = start(new_tab(), "Anna", "Beppe", target=21).play(ANNA_4, ANNA_4).sync()
    export = forms.get("export.json").text
    a.go("sheet").tap("Round 2", "scopas-1", "save").sync()
    [backup] = a.go("menu").tap("backup").shared
    server.empty()
    for file in (export, backup):
        forms.follow(forms.upload(file))
    b = new_tab("B")
    screen = b.go("sheets", game=b.games[0]["id"]).screen
    assert (screen["both"], "An import has brought" in screen["lead"]) == (False, True)
    exported, phones = screen["sheets"]
    assert (exported["heading"], phones["heading"]) == ("From an export", "From a phone")
    assert [line["label"] for line in exported["lines"]] == ["Round 1", "Round 2"]
