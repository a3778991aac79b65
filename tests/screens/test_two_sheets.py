"""Two phones score apart. Whatever they did, one of the answers gives the game that was played."""

import pytest

from ..support.deals import ANNA_4


def start(tab, *names, target=21, totals=()):
    tab.go("seating").seat(*names or ("Anna", "Beppe")).type("typeTarget", str(target))
    return with_totals(tab, *totals)


def with_totals(tab, *totals):
    for side, total in enumerate(totals):
        tab.type(f"start-{side}", str(total))
    return tab.tap("submit")


def sync(*tabs):
    for tab in tabs * 2:
        tab.sync()


def banners(tab):
    return [banner["text"] for banner in tab.go("evening").scope["twoSheets"]]


def question(tab, place=0):
    return tab.go("evening").do("call", ["twoSheets", place, "do"])


def keep(tab, place):
    return tab.do("call", ["sheetsScreen", "sheets", place, "keep"])


def scorebook(forms):
    """Each game that counts, as the points of its rounds."""
    return [[tuple(one["points"]) for one in rounds] for rounds in forms.rounds_by_game()]


@pytest.fixture
def table(new_tab):
    """Both have a game at 4-1, and then lose touch. B takes the pencil."""
    a = start(new_tab("A")).write((4, 1)).sync()
    return a, new_tab("B").tap("take")


def test_totals_typed_at_a_latecomers_arrival_stand_for_the_rounds_before(table, forms):
    a, b = table
    a.write((3, 2)).go("change").add("Carla").tap("submit").write((6, 1, 4))
    with_totals(b.go("change").add("Carla"), 13, 4, 4).write((2, 1, 8), (1, 1, 9))
    sync(a, b)
    assert not question(a).tap("both").screen.get("otherTotals")
    a.tap("save").sync()
    assert (a.screen["headline"], a.game["totals"]) == ("Carla wins", [16, 6, 21])
    assert scorebook(forms) == [[(4, 1), (3, 2), (6, 1, 4), (2, 1, 8), (1, 1, 9)]]
    assert forms.json("evening.json")["games_won"] == {"Anna": 0, "Beppe": 0, "Carla": 1}


@pytest.mark.parametrize("way", ["from paper", "corrected", "with a latecomer"])
def test_a_typed_start_stands_for_the_other_phones_rounds(new_tab, forms, way):
    b, a = new_tab("B"), start(new_tab("A"))
    later = [(2, 2), (1, 4), (0, 5)]
    if way == "corrected":
        sync(a, b)
    a.write(*[(3, 1)] * 4)
    if way == "corrected":
        with_totals(b.go("play").tap("take").go("change"), 12, 4)
    elif way == "from paper":
        start(b, totals=(12, 4))
    else:
        start(b, "Anna", "Beppe", "Carla", totals=(12, 4))
        later = [(*points, 1) for points in later]
    b.write(*later)
    sync(a, b)
    question(b).tap("both", "save").sync()
    assert (scorebook(forms), b.game["totals"][:2]) == ([[(3, 1)] * 4 + later], [15, 15])


@pytest.mark.parametrize("way", ["from paper", "the score now"])
def test_a_phone_that_has_some_rounds_is_given_the_totals_as_they_stand(table, forms, way):
    a, b = table
    a.write((3, 1), (5, 2))
    if way == "from paper":
        start(b, "Beppe", "Anna", totals=(4, 12)).tap("Join that game, at 4–12")
    else:
        b.go("change").type("total-0", "12").type("total-1", "4").tap("submit")
    assert b.game["totals"] == [12, 4]
    b.write((2, 2))
    sync(a, b)
    question(b).tap("both", "save").sync()
    assert (scorebook(forms), b.game["totals"]) == ([[(4, 1), (3, 1), (5, 2), (2, 2)]], [14, 6])


def test_totals_below_what_the_rounds_give_are_refused_and_stay_typed(table):
    _, b = table
    start(b, totals=(3, 7)).tap("Join that game, at 3–7")
    assert [box["text"] for box in b.screen["starting"]["groups"][0]["boxes"]] == ["3", "7"]
    assert ("give 4 already" in b.screen["problem"], b.game["totals"]) == (True, [4, 1])


def test_so_are_totals_that_would_stop_a_round_from_counting(table):
    _, b = table
    start(b.write((0, 4)), totals=(21, 23)).tap("Join that game, at 21–23")
    assert ("End the game now" in b.screen["problem"], b.game["totals"]) == (True, [4, 5])


@pytest.mark.parametrize("first", ["A", "B"])
def test_a_scopa_in_play_follows_its_player_through_the_same_deal(new_tab, first):
    a, b = new_tab("A"), new_tab("B")
    start(a).write((4, 1))
    start(b, "Beppe", "Anna").write((1, 4)).tap("scopas-0")
    sync(*(a, b)[:: 1 if first == "A" else -1])
    question(b).tap("same")
    assert dict(zip(b.names, b.values("scopas"), strict=True)) == {"Anna": "0", "Beppe": "1"}
    assert not b.scope.get("question")


def test_the_preview_says_if_the_rounds_do_not_give_the_typed_totals(table):
    a, b = table
    a.write((3, 2))
    with_totals(b.go("change"), 5, 4).write((1, 3))  # a round that neither phone has, too
    sync(a, b)
    assert question(a).tap("both").screen["otherTotals"].endswith("Anna\xa010, Beppe\xa08.")


def test_points_that_no_round_gives_can_be_kept(table, forms):
    a, b = table
    a.write((3, 2))
    with_totals(b.go("change"), 5, 4).write((1, 3))
    sync(a, b)
    assert not question(a).tap("both", "In no round").screen.get("otherTotals")
    assert a.tap("save").sync().game["totals"] == [10, 8]
    assert scorebook(forms) == [[(4, 1), (3, 2), (1, 3)]]


def test_so_can_a_latecomers_head_start(table):
    a, b = table
    a.write((3, 2)).go("change").add("Carla").tap("submit")
    with_totals(b.go("change").add("Carla"), 7, 3, 3).write((1, 1, 2))
    sync(a, b)
    assert question(b).tap("both", "In no round", "save").sync().game["totals"] == [8, 4, 5]


@pytest.mark.parametrize("games", [1, 2])
def test_the_same_deals_keep_the_scopas_that_either_phone_has(new_tab, forms, games):
    b, a = new_tab("B"), start(new_tab("A"))
    if games == 1:
        sync(a, b)
        b.go("play").tap("take")
    else:
        start(b, "Beppe", "Anna")
    step = 1 if games == 1 else -1
    a.tap("scopas-0").write((3, 2), (2, 4))
    b.write((3, 2)[::step]).tap(f"scopas-{2 - games}").write((2, 4)[::step])
    sync(a, b)
    question(a).tap("same").sync()
    [rounds] = forms.rounds_by_game()
    assert [one["entry"].get("scopas") for one in rounds] in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])


@pytest.mark.parametrize(("shown", "is_ticked"), [((3, 2), False), ((4, 2), True)])
def test_each_phone_was_given_totals_for_the_others_rounds(new_tab, forms, shown, is_ticked):
    a = start(new_tab()).sync()
    b = new_tab("B").tap("take")
    a.write((4, 1))
    with_totals(b.go("change"), 4, 1).write((3, 2))
    with_totals(a.go("change"), *shown).write((0, 4))
    sync(a, b)
    first = question(a).tap("both").screen["lines"][0]
    assert (first["heading"], first["on"]) == ("Start", is_ticked)
    a.tap(*["Start"] * is_ticked, "save").sync()
    assert (scorebook(forms), forms.totals("games/1")) == ([[(4, 1), (3, 2), (0, 4)]], [7, 7])


def test_even_if_those_totals_were_the_same(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a).write((4, 0))
    start(b, totals=(4, 0)).write((4, 0))
    with_totals(a.go("change"), 4, 0).write((1, 3))
    sync(a, b)
    assert question(a).tap("both", "Start", "save").game["totals"] == [9, 3]


def test_a_handicap_from_before_the_phones_were_apart_stays(new_tab):
    a = start(new_tab()).write((4, 1))
    with_totals(a.go("change").add("Carla"), 2, 1, 3).sync()
    b = new_tab("B").tap("take").write((0, 0, 5))
    a.write((1, 1, 1))
    sync(a, b)
    assert question(a).tap("both", "save").game["totals"] == [3, 2, 9]


def test_parts_are_paired_by_who_plays_in_them(new_tab, forms):
    a = start(new_tab()).sync()
    b = new_tab("B").tap("take")
    a.write((3, 1), (2, 2)).go("change").add("Carla").tap("submit")
    b.go("change").add("Carla").tap("submit").write((1, 1, 2), (0, 1, 3))
    sync(a, b)
    assert question(b).tap("both", "save").sync().game["totals"] == [6, 5, 5]
    assert scorebook(forms) == [[(3, 1), (2, 2), (1, 1, 2), (0, 1, 3)]]


def test_typing_the_true_totals_later_does_not_make_it_another_game(new_tab, forms):
    a, b = new_tab("A"), new_tab("B")
    start(a).write((4, 1))
    start(b, "Anna", "Beppe", "Carla").write((1, 1, 2))
    sync(a, b)
    with_totals(b.go("change"), 4, 1, 0)
    assert question(b).tap("both", "save").sync().game["totals"] == [5, 2, 2]
    assert scorebook(forms) == [[(4, 1), (1, 1, 2)]]


def test_a_game_begun_with_another_in_view_stays_another_whoever_joins(new_tab):
    start(new_tab("A"), "Anna", "Beppe", "Carla").write((1, 1, 2)).sync()
    b = start(new_tab("B"))
    b.write((4, 1)).go("change").add("Carla").tap("submit").sync()
    assert (len(b.games), banners(b)) == (2, [])


def test_a_game_that_is_out_of_sight_is_not_in_view(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, target=4)
    start(b)
    a.write((4, 1))
    b.sync()
    a.sync().sync().tap("again").write((2, 2))
    b.write((1, 3))
    sync(a, b)
    question(a).tap("two")  # from the game that is over
    assert question(a).tap("both", "save").game["totals"] == [3, 5]


def test_a_round_that_both_have_removed_does_not_order_the_parts(new_tab, forms):
    a = start(new_tab()).write((5, 5))
    a.go("round", game=a.game["id"], round=a.game["rounds"][0]["id"]).tap("remove").sync().go(
        "play"
    )
    b = new_tab("B").tap("take")
    a.write((4, 1))
    b.go("change").add("Carla").tap("submit").write((1, 1, 2))
    sync(a, b)
    question(b).tap("both", "save").sync()
    assert scorebook(forms) == [[(4, 1), (1, 1, 2)]]


def test_a_sheet_with_no_round_has_none_to_give(new_tab):
    a = start(new_tab()).sync()
    b = new_tab("B").tap("take")
    with_totals(a.go("change"), 1, 3)
    b.go("change").add("Carla").tap("submit").write((1, 1, 2))
    sync(a, b)
    assert not question(b).screen["both"]


def test_a_phone_that_missed_a_players_leaving_and_return(new_tab, forms):
    a = start(new_tab(), "Anna", "Beppe", "Carla").write((1, 1, 2)).sync()
    b = new_tab("B").tap("take")
    a.go("change").type("player-2", "").tap("submit").write((3, 1))
    with_totals(a.go("change").tap("Carla"), 4, 2, 2)
    with_totals(b.go("change"), 3, 1, 0).write((0, 1, 3))
    sync(a, b)
    assert question(b).tap("both", "save").sync().game["totals"] == [4, 3, 5]
    assert scorebook(forms) == [[(1, 1, 2), (3, 1), (0, 1, 3)]]


def test_a_seat_that_one_phone_corrected_does_not_split_the_game(table, forms):
    a, b = table
    a.write((3, 2))
    b.go("change").type("player-1", "Bruno").tap("submit").write((0, 4))
    sync(a, b)
    assert question(a).tap("both", "save").sync().names == ["Anna", "Bruno"]
    assert scorebook(forms) == [[(4, 1), (3, 2), (0, 4)]]


@pytest.mark.parametrize("seated_by", ["A", "B"])
@pytest.mark.parametrize("hands", [[(0, 4), (1, 3)], [(0, 4), (1, 8)]])
def test_a_rematchs_hands_that_were_entered_in_the_game_before_are_asked_about(
    new_tab, forms, seated_by, hands
):
    first = start(new_tab(seated_by), target=12).write((4, 1)).sync()
    second = new_tab("C").tap("take")
    a, b = (first, second) if seated_by == "A" else (second, first)
    a.write((8, 0)).tap("again").write(*hands)
    b.write(*hands)
    sync(a, b)
    question(a).tap("two")
    assert len(banners(a)) == 1
    totals = [sheet["total"][0] for sheet in question(a).screen["sheets"]]
    keep(a, totals.index("1")).sync()
    assert (scorebook(forms), banners(a)) == ([[(4, 1), (8, 0)], hands], [])


@pytest.mark.parametrize("kept", [(0, 0), (0, 1), (1, 0), (1, 1)])
@pytest.mark.parametrize("rematch", [(1, 4), (4, 1)])
def test_a_rematch_is_set_against_a_rematch(new_tab, forms, kept, rematch):
    a, b = (new_tab(name) for name in "AB")
    start(a, target=4)
    start(b, target=4)
    a.write((4, 1)).tap("again")
    b.write((4, 1)).tap("again")
    a.write(rematch)
    b.write(rematch)
    sync(a, b)
    games = [game["id"] for game in a.games]
    for place, like in zip(kept, (games[:2], games[2:]), strict=True):
        assert {sheet["id"] for sheet in question(a).question["pair"]} == {*like}
        keep(a.tap("seeBoth"), place)
    assert (banners(a.sync()), scorebook(forms)) == ([], [[(4, 1)], [rematch]])


@pytest.mark.parametrize("then", ["undo", "change", "remove", "move"])
def test_an_empty_game_that_has_yielded_stays_away(new_tab, forms, then):
    a, b = new_tab("A"), new_tab("B")
    start(a)
    start(b)
    sync(a, b)
    played = a.play(ANNA_4).game["id"]
    if then == "undo":
        a.sync().tap("undo")
    elif then == "change":
        a.sync().go("change").type("player-1", "Bruno").tap("submit")
    elif then == "remove":
        a.sync().go("change").tap("remove")
    else:
        a.sync().go("change").type("dating", "2026-06-12").tap("submit")
    sync(a, b)
    assert (b.game["id"], len(b.go("evening").screen["games"])) == (played, 1)
    exported = forms.json("export.json")["evenings"]
    assert [game["id"] for evening in exported for game in evening["games"]] == [played]


def test_it_comes_back_if_somebody_plays_in_it(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a)
    start(b)
    sync(a, b)
    a.write((4, 1), (2, 2))
    b.write((0, 4))
    sync(a, b)
    assert banners(a) == ["Two sheets: Game 1"]


def test_keeping_a_sheet_with_the_same_hands_tells_the_other_phone_one_true_line(table):
    a, b = table
    for tab in table:
        tab.write((3, 2), (2, 2))
    sync(b, a)
    keep(question(a).tap("seeBoth"), 0).sync()
    assert b.sync().scope["notice"]["text"] == "Another phone has settled the two sheets."


def test_when_each_keeps_its_own_game_the_question_names_it(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a).write((4, 1))
    start(b).write((0, 4))
    sync(a, b)
    keep(question(a), 0)
    keep(question(b), 1)
    sync(a, b)
    assert banners(a) == ["Two sheets: Game 1", "Two sheets: Anna and Beppe"]
    assert [question(a, place).screen["game"] for place in (0, 1)] == ["Game 1", "Anna and Beppe"]


@pytest.mark.parametrize("way", ["its own page", "the other's sheet", "putting it back"])
def test_the_rounds_of_a_game_removed_while_in_question_are_easy_to_get_back(new_tab, forms, way):
    a, b = new_tab("A"), new_tab("B")
    start(a).write((4, 1))
    start(b).write((0, 4))
    sync(a, b)
    a.go("change").tap("remove").sync()
    if way == "its own page":
        a.tap("removedSheet")
    elif way == "the other's sheet":
        a.go("evening").tap("Game 1", "removedSheet")
    else:
        question(a.tap("Put the game back")).tap("both")
    a.tap("save").sync()
    assert (scorebook(forms), a.go("sheet").screen.get("removedSheet")) == (
        [[(4, 1), (0, 4)]],
        None,
    )


@pytest.mark.parametrize(
    ("answer", "rounds"), [("same", [(4, 1), (4, 0)]), ("twoDeals", [(4, 1), (4, 0), (4, 0)])]
)
def test_rounds_with_the_same_points_get_the_plain_question(table, forms, answer, rounds):
    a, b = table
    a.write((4, 0))
    b.tap("Count").play(ANNA_4)
    sync(a, b)
    deals = question(a).screen["deals"]
    assert deals["text"] == "Both phones have a round 2 with these points."
    scores = [deals[one]["score"].replace("\xa0", " ") for one in ("same", "twoDeals")]
    assert scores == ["Anna 8, Beppe 1", "Anna 12, Beppe 1"]
    for tab in (a, question(b)):
        tab.tap(answer)
    sync(a, b)
    assert (scorebook(forms), banners(a)) == ([rounds], [])
    assert "cards" in forms.json("games/1.json")["rounds"][-1]["entry"]


@pytest.mark.parametrize("difference", ["points", "one more", "target", "call"])
def test_any_other_difference_gets_both_sheets(table, difference):
    a, b = table
    a.write((3, 2))
    b.write((2, 3) if difference == "points" else (3, 2))
    if difference == "one more":
        b.write((1, 3))
    elif difference == "target":
        b.go("change").type("typeTarget", "31").tap("submit")
    elif difference == "call":
        b.go("end").tap("Anna")
    sync(a, b)
    assert (question(a).screen["deals"], a.screen["sideBySide"]) == (False, True)


def test_until_the_answer_a_game_in_question_is_one_win(new_tab):
    a, b = new_tab("A"), new_tab("B")
    start(a, target=4).write((4, 1))
    start(b, target=4).write((4, 1))
    sync(a, b)
    assert a.tap("again").screen["totals"][0]["wins"]["label"] == "1 game won this evening"
    assert "1 game won | 100% of 1 played" in a.go("standings").words
