"""The pencil changes hands in the middle of a round, and each scopa counts once."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4

PICKED = dict.fromkeys(("cards-winner", "diamonds-winner", "sevens-winner", "settebello"), "0")


@pytest.fixture
def table(new_tab):
    """A has saved a round and tapped two scopas for Anna, and B has heard of all that."""
    a = new_tab("A").seat("Anna", "Beppe").tap("submit").play(ANNA_4)
    return a.tap("scopas-0", "scopas-0").sync(), new_tab("B")


def swept(tab):
    return [side["swept"] for side in tab.screen["totals"]]


def counts(tab):
    return [answer["label"] for answer in (tab.screen.get("bothCounts") or {}).get("answers", [])]


def is_clean(tab):
    """It takes the pencil, and starts the round with no scopa and no question."""
    shown = counts(tab)
    return (shown, tab.tap("take").scope.get("question"), tab.values("scopas")) == (
        [],
        None,
        ["0", "0"],
    )


def test_watchers_and_the_scoreboard_show_each_scopa_until_the_round_is_saved(table, new_tab):
    a, b = table
    assert swept(b) == ["2 scopas", ""]
    a.tap("scopas-1").do("call", ["roundScreen", "totals", 0, "sweep", "less"]).sync()
    [game] = new_tab("T").go("board").screen["games"]
    assert swept(b.sync()) == [side["swept"] for side in game["totals"]] == ["1 scopa"] * 2
    a.play(BEPPE_4).sync()
    assert swept(b.sync()) == ["", ""]


@pytest.mark.parametrize("sleeps", [False, True])
def test_the_phone_that_takes_over_counts_them_once(table, forms, sleeps):
    a, b = table
    assert b.tap("take").sync().values("scopas") == ["2", "0"]
    if not sleeps:
        assert (a.sync().screen_name, swept(a), a.drafts) == ("watch", ["2 scopas", ""], [])
    b.tap("scopas-1").play(BEPPE_4).sync()
    assert (forms.points("games/1"), is_clean(a.sync())) == ([[4, 0], [2, 5]], True)


def test_so_does_one_that_takes_over_with_the_computer_away(table, forms):
    a, b = table
    b.do("line", "requests lost").tap("take").sync().play(BEPPE_4).do("line", "good").sync()
    assert (forms.points("games/1"), is_clean(a.sync())) == ([[4, 0], [2, 4]], True)


def test_a_scopa_that_the_next_phone_takes_back_stays_taken_back(table):
    a, b = table
    b.tap("take")
    for _ in range(2):
        b.do("call", ["roundScreen", "totals", 0, "sweep", "less"]).sync()
    assert is_clean(a.sync())


def test_the_pencil_can_go_back_and_forth(table):
    a, b = table
    for taker, other, scopas in ((b, a, "1"), (a, b, "2"), (b, a, "3")):
        taker.tap("take", "scopas-1").sync()
        assert (taker.values("scopas"), other.sync().screen_name) == (["2", scopas], "watch")
        assert not counts(other)


@pytest.mark.parametrize("line", ["requests lost", "replies lost"])
def test_a_phone_that_wakes_late_takes_nothing_from_anyone(table, new_tab, line):
    a, b = table
    b.do("line", line).tap("take").sync()
    c = new_tab("C").tap("take", "scopas-1").sync()
    for _ in range(2):
        assert b.do("line", "good").sync().screen_name == a.sync().screen_name == "watch"
        assert (c.sync().values("scopas"), b.drafts, counts(b)) == (["2", "1"], [], [])


def test_a_scopa_whose_reply_was_lost_was_handed_over_too(table):
    a, b = table
    a.do("line", "replies lost").tap("scopas-0").sync()
    b.sync().tap("take", "scopas-1").sync()
    assert (swept(a.do("line", "good").sync()), a.drafts) == (["3 scopas", "1 scopa"], [])


@pytest.fixture
def unsent(table):
    """A's third scopa never left it, and B has taken over and tapped one for Beppe."""
    a, b = table
    a.tap("scopas-0")
    b.tap("take", "scopas-1").sync()
    return a, b


MINE, THEIRS = "This phone: Anna 3 and Beppe 0", "The other phone: Anna 2 and Beppe 1"


def test_scopas_that_were_never_sent_are_shown_beside_the_others(unsent):
    a, b = unsent
    assert (counts(a.sync().reload()), b.sync().screen_name) == ([MINE, THEIRS], "round")
    assert (a.tap(THEIRS).sync().drafts, b.sync().values("scopas")) == ([], ["2", "1"])


def test_choosing_this_phones_takes_the_pencil_with_them(unsent):
    a, b = unsent
    assert a.sync().tap(MINE).sync().values("scopas") == ["3", "0"]
    assert (swept(b.sync()), counts(b)) == (["3 scopas", ""], [])


@pytest.mark.parametrize(("answer", "scopas"), [(MINE, ["3", "0"]), (THEIRS, ["2", "1"])])
def test_taking_the_pencil_without_choosing_asks(unsent, answer, scopas):
    a, _ = unsent
    assert a.sync().tap("take").sync().tap(answer).sync().values("scopas") == scopas
    assert not a.scope.get("question")


def test_if_the_round_is_saved_without_them_they_can_correct_it(unsent, forms):
    a, b = unsent
    b.play(BEPPE_4).tap("scopas-1").sync()
    a.sync().tap(MINE, "save").sync().go("game")
    assert (forms.points("games/1"), a.values("scopas")) == ([[4, 0], [3, 4]], ["0", "1"])


def test_they_can_also_after_taking_the_pencil_back(unsent, forms):
    a, b = unsent
    b.play(BEPPE_4).sync()
    a.sync().tap("take", "Put my scopas in round 2", "save").sync()
    assert forms.points("games/1") == [[4, 0], [3, 4]]


def test_they_can_also_if_that_round_has_ended_the_game(new_tab, forms):
    a = new_tab("A").seat("Anna", "Beppe").tap("submit").write((18, 18)).sync()
    b = new_tab("B")
    a.tap("scopas-1", "scopas-1")
    b.tap("take").write((3, 2)).sync()
    assert a.sync().screen["headline"] == "Anna wins"
    a.tap("This phone: Anna 0 and Beppe 2", "points-1").key(4).tap("save").sync().go("game")
    assert (a.screen["headline"], counts(a), a.drafts) == ("Beppe wins", [], [])


def test_a_game_that_is_called_in_the_middle_of_a_round_asks_nothing(table):
    a, _ = table
    a.go("end").tap("Anna").tap("End the game without them")
    assert (a.screen_name, counts(a)) == ("result", [])


def test_both_counts_may_be_right_if_mine_are_the_next_deals(table):
    a, b = table
    a.play(BEPPE_4).sync()
    b.tap("take", "scopas-1")
    for _ in range(2):
        b.do("call", ["roundScreen", "totals", 0, "sweep", "less"])
    assert b.sync().tap("Keep mine as round 3").sync().values("scopas") == ["0", "1"]
    assert swept(a.sync()) == ["", "1 scopa"]


@pytest.mark.parametrize(
    ("answer", "scopas"),
    [("Yes, clear them", ["0", "0"]), ("No, they are this round's", ["2", "0"])],
)
def test_true_totals_may_include_the_scopas_that_were_taken_over(table, answer, scopas):
    _, b = table
    b.tap("take").go("change").type("total-0", "6").type("total-1", "4").tap("submit")
    assert b.tap(answer).sync().values("scopas") == scopas
    assert not b.scope.get("question")


@pytest.mark.parametrize(("box", "is_asked"), [("total-0", True), ("start-0", False)])
def test_a_phones_own_scopas_may_be_in_the_score_now_but_in_no_handicap(table, box, is_asked):
    a, _ = table
    assert bool(a.go("change").type(box, "6").tap("submit").scope.get("question")) == is_asked


def test_a_sleeping_phone_knows_its_scopas_after_the_next_phones_edit(table):
    a, b = table
    b.tap("take").go("change").tap("swap", "submit").play(BEPPE_4).sync()
    assert is_clean(a.sync())


def test_a_watcher_who_answers_two_sheets_has_the_scopas_with_the_pencil(table, new_tab):
    a, b = table
    a.play(BEPPE_4)
    b.tap("take").play(BEPPE_4)
    a.sync()
    b.sync()
    a.sync().tap("scopas-1").sync()
    c = new_tab("C").go("evening").do("call", ["twoSheets", 0, "do"]).tap("same").sync()
    assert (c.values("scopas"), c.scope.get("question")) == (["0", "1"], None)
    assert (swept(a.sync()), counts(a)) == (["", "1 scopa"], [])


def test_scopas_of_the_next_deal_outlast_a_round_that_arrives_late(table):
    a, b = table
    a.play(BEPPE_4)
    b.tap("take", "scopas-1").sync()
    a.sync()
    b.sync().tap("take", "Keep mine as round 3")
    assert b.values("scopas") == ["2", "1"]


def test_an_edit_in_the_middle_of_a_round_leaves_its_scopas_in_view(table):
    a, b = table
    a.go("change").tap("swap", "submit").sync()
    assert dict(zip(b.sync().names, swept(b), strict=True)) == {"Anna": "2 scopas", "Beppe": ""}


def test_an_undone_rounds_scopas_are_in_play_again(table):
    a, b = table
    a.play(BEPPE_4).sync().tap("undo").sync()
    assert b.sync().tap("take").values("scopas") == ["2", "0"]


def test_clearing_an_old_draft_starts_from_the_tables_scopas(table):
    a, b = table
    a.key(23)
    b.tap("take").play(BEPPE_4).tap("scopas-1").sync()
    assert a.sync().tap("take", "Clear mine").values("scopas") == ["0", "1"]


def test_a_phone_that_loses_its_draft_gets_the_scopas_back(new_tab):
    a = new_tab().seat("Anna", "Beppe").tap("submit").sync()
    before = a.do("storage").result
    a.tap("scopas-1").sync().do("rewind", before).reload()
    assert a.values("scopas") == ["0", "1"]


def test_each_table_has_its_own_note(table, new_tab):
    a, b = table
    c = new_tab("C").go("seating").seat("Carla", "Dino").tap("submit", "scopas-1").sync()
    games = b.sync().go("board").screen["games"]
    assert [[side["swept"] for side in game["totals"]] for game in games] == [
        ["2 scopas", ""],
        ["", "1 scopa"],
    ]
    assert (a.sync().values("scopas"), c.sync().values("scopas")) == (["2", "0"], ["0", "1"])


def test_a_note_is_in_no_version_export_or_backup(table, forms):
    a, b = table
    before = forms.whole_book()[0], forms.get("export.json").text
    b.tap("take", "scopas-1").sync()
    assert (forms.whole_book()[0], forms.get("export.json").text) == before
    assert "trail" not in a.sync().go("menu").tap("backup").shared[-1]


@pytest.mark.parametrize(
    ("taps", "fields", "asked"),
    [
        (["Just the points"], {"points-0": 3, "points-1": 1}, "points-0"),
        (["Pick who has most"], PICKED, "cards-winner"),
        ([], BEPPE_4, "cards-0"),
    ],
)
def test_a_phone_that_takes_over_goes_on_as_the_last_round_was_scored(table, taps, fields, asked):
    a, b = table
    b.tap("take", "Just the points" if not taps else "Pick who has most").sync()
    a.sync().tap("take", *taps).play(fields).sync()
    assert b.sync().tap("take").asked == asked


def test_going_to_a_game_from_the_evening_seats_a_watcher_there(table, new_tab):
    _, b = table
    new_tab("C").go("seating").seat("Carla", "Dino").tap("submit").sync()
    b.sync().go("evening").tap("Game 2")
    assert b.go("play").names == ["Anna", "Beppe"]
    b.go("evening").tap("Game 2", "play")
    assert b.go("play").names == ["Carla", "Dino"]


def test_the_banner_for_a_new_game_can_be_dismissed(table, forms):
    _, b = table
    forms.start("Carla", "Anna")
    assert not b.sync().tap("dismiss").reload().scope.get("newerGame")
    forms.start("Dino", "Anna")
    assert "Dino" in b.sync().scope["newerGame"]["text"]
