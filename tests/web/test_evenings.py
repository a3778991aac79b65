from ..support.clients import text
from ..support.deals import ANNA_4, BEPPE_4, TWO_EACH


def standing(forms, path="evening"):
    found = forms.json(f"{path}.json")
    return found["winners"], found["games_won"]


def test_an_evening_is_empty_until_a_game_is_won(forms):
    assert standing(forms) == ([], {})
    assert "will appear here" in text(forms.get("evening"))
    forms.play(forms.start(), ANNA_4)
    assert standing(forms) == ([], {})


def test_most_games_wins_and_a_teams_win_counts_for_each_player(forms):
    forms.finished()
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    forms.finished(winner=1)
    forms.abandon(forms.start())
    assert standing(forms) == (["Anna"], {"Anna": 2, "Beppe": 1, "Carla": 1, "Dino": 0})
    page = forms.get("evening")
    assert text(page, ".hero") == "Anna leads the evening 2 of 3 games won"
    forms.end_evening()
    assert "Anna wins the evening" in text(forms.get("evening"))


def test_level_players_share_the_evening(forms, wait):
    forms.finished()
    forms.finished(winner=1)
    wait(hours=7)
    assert text(forms.get("evening"), ".hero h2") == "Anna and Beppe tie for the evening"


def test_partners_who_won_together_win_the_evening_and_do_not_tie(forms):
    forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    forms.end_evening()
    assert text(forms.get("evening"), ".hero h2") == "Anna and Carla win the evening"


def test_an_evening_ends_six_hours_after_its_last_round(forms, wait):
    game = forms.start(target=6)
    for fields in (TWO_EACH, ANNA_4):
        wait(hours=5.9)
        forms.play(game, fields)
    assert forms.get().location.endswith("/evening")
    wait(hours=6.1)
    assert forms.get().location.endswith("games/new")
    forms.finished(winner=1)
    assert (standing(forms, "evenings/1")[0], standing(forms)[0]) == (["Anna"], ["Beppe"])


def test_a_removed_game_leaves_every_page_until_put_back(forms):
    game = forms.finished()
    forms.remove(game)
    assert standing(forms) == ([], {})
    forms.put_back(game)
    assert standing(forms)[0] == ["Anna"]


def test_an_evenings_date_can_be_corrected(forms):
    forms.finished()
    assert "must be a date" in text(forms.post("evenings/1/date", {"date": "12/6"}), ".problems")
    forms.follow(forms.post("evenings/1/date", {"date": "2026-06-12"}))
    forms.finished()
    found = forms.json("evenings/1.json")
    assert (found["date"], found["games"]) == ("2026-06-12", [1])
    assert forms.json("evening.json")["games"] == [2]


def test_removing_and_retyping_an_old_games_last_rounds_moves_nothing(forms, wait):
    forms.play(game := forms.start(target=8), ANNA_4, ANNA_4)
    wait(hours=48)
    for _ in range(2):
        forms.remove_round(game, 1)
    forms.play(game, BEPPE_4, BEPPE_4)
    assert (standing(forms)[0], forms.json("evening.json")["number"]) == (["Beppe"], 1)
