from ..support.clients import hidden_fields, soup, text


def test_renaming_shows_in_old_games_and_refuses_a_name_in_use(forms):
    game = forms.finished()
    anna = forms.player("Anna")
    refused = forms.post(f"{anna}/rename", {"name": "BEPPE"})
    assert refused.status_code == 422
    assert "already a player called Beppe" in text(refused)
    forms.post(f"{anna}/rename", {"name": " Annina "})
    assert forms.json(f"{game}.json")["sides"] == [["Annina"], ["Beppe"]]


def test_merging_can_be_undone_and_is_refused_for_two_who_met(forms):
    forms.finished()
    forms.finished("Annie", "Beppe")
    anna, annie, beppe = (forms.player(name) for name in ("Anna", "Annie", "Beppe"))
    into = {"into": anna.rsplit("/")[-1]}
    assert "both sat in this game" in text(forms.post(f"{beppe}/merge", into), ".problems")
    page = forms.follow(forms.post(f"{annie}/merge", into))
    assert forms.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 0}
    forms.press(page, "Separate again")
    assert forms.json("evening.json")["games_won"] == {"Anna": 1, "Annie": 1, "Beppe": 0}


def test_each_of_a_chain_of_merges_can_be_undone(forms):
    for name in "ABC":
        forms.finished(name, "Zio")
    a, b, c = (forms.player(name) for name in "ABC")
    for one, other in ((a, b), (b, c)):
        forms.post(f"{one}/merge", {"into": other.rsplit("/")[-1]})
    for name in "AB":
        forms.post(f"{c}/unmerge", {"was": name})
    assert forms.json("evening.json")["games_won"] == {"A": 1, "B": 1, "C": 1, "Zio": 0}


def test_a_hidden_player_leaves_only_the_picker(forms):
    forms.finished()
    edit = forms.player("Anna") + "/edit"
    forms.press(forms.get(edit), "Hide")
    assert text(forms.get("games/new"), "#known option") == "Beppe"
    assert forms.json("evening.json")["winners"] == ["Anna"]
    forms.press(forms.get(edit), "Show again")
    assert text(forms.get("games/new"), "#known option") == "Anna Beppe"


def test_a_player_who_is_only_in_a_removed_game_gives_up_their_name(forms):
    forms.remove(removed := forms.finished("Beppe", "Bepe"))
    game = forms.finished("Anna", "Bepe")
    forms.follow(forms.post(f"{forms.player('Bepe')}/rename", {"name": "Beppe"}))
    assert forms.json(f"{game}.json")["sides"] == [["Anna"], ["Beppe"]]
    forms.put_back(removed)
    assert forms.json(f"{removed}.json")["sides"] == [["Beppe 2"], ["Beppe"]]


def test_undoing_that_gives_the_name_back(forms):
    forms.remove(removed := forms.finished())
    forms.finished("Anna", "Bepe")
    page = forms.follow(forms.post(f"{forms.player('Bepe')}/rename", {"name": "Beppe"}))
    undo = soup(page).select_one("#undo")
    forms.post(undo["action"], hidden_fields(undo))
    assert forms.json(f"{removed}.json")["sides"] == [["Anna"], ["Beppe"]]
