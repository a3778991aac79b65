"""Changing a game, its rounds and its evening, on one phone."""

from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH


def saved(tab, forms, number=1):
    tab.sync()
    return forms.json(f"games/{number}.json")


def test_the_last_choices_are_remembered(new_tab, forms):
    game = forms.start(*"ABCD", sides=2, rules="cirulla", target=31, with_grande=0, with_donna=1)
    forms.abandon(game)
    seating = new_tab().screen
    assert (seating["rules"], seating["ways"]["text"]) == ("Cirulla, to 31", "Two teams")
    assert seating["detail"].startswith("Primiera · piccola · donna · extra points")


def test_names_and_the_dealer_are_put_right_keeping_the_rounds(new_tab, forms):
    forms.play(forms.start("Anna", "Carla", "Bepe", "Dino", sides=2), ANNA_4)
    a = new_tab().go("change").type("player-2", "Beppe")
    found = saved(a.do("call", ["seatingScreen", "dealers", 3, "do"]).tap("submit"), forms)
    assert found["sides"] == [["Anna", "Beppe"], ["Carla", "Dino"]]
    assert (found["totals"], found["dealer"]) == ([4, 0], "Dino")
    assert "Bepe" not in [chip["name"] for chip in a.go("seating").screen["chips"]]


def test_fixing_a_name_while_a_round_is_saved_leaves_the_deal_alone(new_tab, forms):
    game = forms.start("Anna", "Bepe")
    a = new_tab().go("change").type("player-1", "Beppe")
    forms.play(game, ANNA_4)
    assert saved(a.sync().tap("submit"), forms)["dealer"] == "Beppe"


def test_a_rematch_moves_the_deal_on_from_nil_to_the_usual_target(new_tab, forms):
    forms.start(target=5, start_0=1)
    a = new_tab().play(ANNA_4).tap("Play on to 11").play(ANNA_4, ANNA_4)
    forms.start("Carla", "Dino")
    found = saved(a.sync().tap("again"), forms, 3)
    assert (found["sides"], found["dealer"]) == ([["Anna"], ["Beppe"]], "Beppe")
    assert (found["start"], found["target"]) == ([0, 0], 5)


def test_a_new_target_never_takes_back_a_counted_round(new_tab, forms):
    forms.play(forms.start(), ANNA_4, BEPPE_4)
    a = new_tab().go("change")
    for target, least in (("3", 4), ("4", 5)):
        problem = a.type("typeTarget", target).tap("submit").screen["problem"]
        assert problem == f"The leader already has 4. Choose a target of {least} or more."
    assert saved(a.type("typeTarget", "5").tap("submit"), forms)["target"] == 5


def test_an_abandoned_game_takes_no_rounds_until_resumed(new_tab, forms):
    game = forms.start()
    a = new_tab().go("end").tap("abandon").sync()
    assert forms.post(game, ANNA_4).status_code == 409
    assert saved(a.tap("Resume").play(ANNA_4), forms)["totals"] == [4, 0]


def test_a_call_can_be_taken_back(new_tab, forms):
    forms.start()
    a = new_tab().go("end").tap("Beppe")
    assert saved(a, forms)["winner"] == 1
    found = saved(a.tap("Take back the call"), forms)
    assert (found["called"], found["winner"]) == (False, None)


def test_the_help_builds_its_scoring_from_the_games_rules(new_tab, forms):
    forms.start(rules="escoba", with_napola=1, target=31)
    screen = new_tab().go("menu").tap("help").screen
    titles = " ".join(point["title"] for point in screen["points"])
    assert titles == "Cartas Oros Sietes Siete de oros Napola Escobas"
    assert ("add up to 15" in screen["capture"], screen["rules"]) == (True, "Escoba, to 31")


def test_a_removed_round_closes_up_and_goes_back_to_its_place(new_tab, forms):
    forms.play(game := forms.start(), ANNA_4, BEPPE_4, TWO_EACH)
    a = new_tab().go("sheet").tap("Round 2", "remove").sync()
    assert forms.points(game) == [[4, 0], [2, 2]]
    a.tap("Removed: it was round 2").sync()
    assert forms.points(game) == [[4, 0], [0, 4], [2, 2]]


def test_undo_steps_back_through_every_correction(new_tab, forms):
    forms.play(game := forms.start(), ANNA_4)
    forms.play(f"{game}/rounds/1", BEPPE_4, TWO_EACH)
    a = new_tab().go("sheet")
    for expected in ([0, 4], [4, 0]):
        a.tap("Round 1", "undoCorrection").sync()
        assert forms.points(game) == [expected]
    assert "undoCorrection" not in a.tap("Round 1").screen


def test_ending_an_evening_can_be_undone_until_the_next_begins(new_tab, forms):
    forms.finished()
    a = new_tab().go("evening").tap("end", "reopen").sync()
    assert not forms.json("evening.json")["over"]
    first = a.tap("end").sync().games[0]["evening"]
    forms.finished()
    assert not a.sync().go("evening", evening=first).screen["reopen"]


def test_an_evening_that_went_quiet_can_be_reopened(new_tab, forms):
    forms.finished()
    a = new_tab().do("clock", -7).go("evening").tap("reopen", "Play again").sync()
    assert forms.json("evenings/1.json")["games"] == [1, 2]
    assert a.screen_name == "round"


def test_partners_who_lead_together_win_the_evening_and_do_not_share_it(new_tab, forms):
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    evening = new_tab().go("evening").tap("end").screen
    assert (evening["headline"], evening["score"]) == (
        "Anna and Carla win the evening",
        "1 game to 0",
    )
    assert "decider" not in evening


def test_the_decider_is_offered_as_soon_as_the_evening_is_level_and_until_it_has_begun(
    new_tab, forms
):
    for winner in (0, 2):
        forms.post(f"{forms.start('Anna', 'Beppe', 'Carla')}/end", {"winner": winner})
    a, b = new_tab().go("evening"), new_tab("B").go("evening")
    b.go("game", game=b.games[-1]["id"])
    assert a.screen["decider"]
    assert b.tap("decider").sync().names == ["Anna", "Carla"]
    assert not a.sync().screen.get("decider")


def test_level_pairs_play_the_decider_as_pairs(new_tab, forms):
    for first, second in (("Anna", "Carla"), ("Beppe", "Dino")):
        forms.finished(first, "Elena", second, "Franco", sides=2)
    a = new_tab().go("evening").tap("decider")
    assert [side["full"] for side in a.screen["totals"]] == ["Anna & Carla", "Beppe & Dino"]
