import pytest

from ..support.clients import hidden_fields, soup, text
from ..support.deals import ANNA_4, TWO_EACH

TWO = {"player-0": "Anna", "player-1": "Beppe"}


def test_two_names_start_family_scopa_to_21(forms):
    assert forms.get().location.endswith("games/new")
    game = forms.start("Anna", "Beppe")
    found = forms.json(f"{game}.json")
    assert (found["sides"], found["target"], found["winner"]) == ([["Anna"], ["Beppe"]], 21, None)
    assert forms.get().location.endswith(game)


@pytest.mark.parametrize(
    ("names", "choices", "sides"),
    [
        ("ABCD", {"sides": 2}, ["AC", "BD"]),
        ("ABCDEF", {"sides": 3}, ["AD", "BE", "CF"]),
        ("ABCDE", {"sides": 2}, ["ACE", "BD"]),
        ("ABCDEF", {}, "ABCDEF"),
        ("ABCD", {"rules": "scopone"}, ["AC", "BD"]),
        ("ABCD", {"rules": "scopone", "sides": "alone"}, "ABCD"),
        ("ABC", {"rules": "scopone"}, "ABC"),
        (["A", "", "B"], {}, "AB"),
    ],
)
def test_seats_make_sides(forms, names, choices, sides):
    assert forms.json(f"{forms.start(*names, **choices)}.json")["sides"] == list(map(list, sides))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"player-1": " \u200b "}, "Enter at least two names."),
        ({"player-1": " aNNa"}, "Anna is in the game twice."),
        ({"player-0": "Nicolò", "player-1": "Nicolo\u0300"}, "Nicolò is in the game twice."),
        ({"player-1": "x" * 31}, "has 31 characters. Shorten it to 30."),
        ({"player-6": "Gigi"}, "at most 6 players"),
        ({"sides": "3"}, "2 players cannot make 3 sides."),
        ({"sides": "1"}, "A game has 2 to 6 sides."),
        ({"start-0": "21"}, "A starting score must be a whole number from 0 to 20."),
        ({"start-2": "1"}, "more starting scores than the 2 sides"),
        ({"dealer": "4"}, "The dealer's seat is empty."),
        ({"target": "0"}, "from 1 to 201"),
        ({"target": "202"}, "from 1 to 201"),
        ({"rules": "briscola"}, "“rules” must be one of: family, classic"),
        ({"with-napola": "1", "with-piccola": "1"}, "Choose one of them."),
    ],
)
def test_a_refused_game_names_the_cause_and_keeps_the_names(forms, fields, message):
    reply = forms.post("games/new", TWO | fields)
    assert reply.status_code == 422
    assert message in text(reply, ".problems")
    assert soup(reply).select_one("#player-1")["value"] == (TWO | fields)["player-1"]


def test_names_are_known_again_and_stay_text(forms):
    names = ["Anna", "Zoë 👨‍👩‍👧", "李明", "<b>'\"%(x)s{}"]
    forms.start(*names)
    game = forms.start(" anna", "ZOË 👨‍👩‍👧", *names[2:])
    assert forms.json(f"{game}.json")["sides"] == [[name] for name in names]
    assert [name.text for name in soup(forms.get(game)).select(".team bdi")] == names
    assert sorted(b.text for b in soup(forms.get("games/new")).select("#known option")) == sorted(
        names
    )


def test_a_double_tap_starts_one_game_but_back_and_other_names_start_another(forms):
    fields = hidden_fields(soup(forms.get("games/new")).select_one("#seating")) | TWO
    first, again = (forms.post("games/new", fields).location for _ in range(2))
    assert first == again != forms.post("games/new", fields | {"player-1": "Carla"}).location


def test_level_at_the_target_is_stated(forms):
    game = forms.start(target=4)
    forms.play(game, TWO_EACH, TWO_EACH)
    assert "Level at 4: play another round" in text(forms.get(game))


def test_a_start_counts_in_the_totals_and_in_no_rounds_record(forms):
    game = forms.start(target=11, start_0=9, start_1=6)
    forms.play(game, TWO_EACH)
    found = forms.json(f"{game}.json")
    assert (found["start"], found["totals"], found["winner"]) == ([9, 6], [11, 8], 0)


def test_a_called_game_counts(forms):
    game = forms.start()
    assert "Choose the side that wins" in text(
        forms.post(f"{game}/end", {"winner": 2}), ".problems"
    )
    assert text(forms.follow(forms.post(f"{game}/end", {"winner": 1})), "h1") == "Beppe wins"
    assert (forms.json(f"{game}.json")["called"], forms.json("evening.json")["winners"]) == (
        True,
        ["Beppe"],
    )
    assert forms.post(f"{game}/end", {"winner": 0}).status_code == 422


def test_points_follow_their_players_and_so_does_a_form_left_open(forms):
    forms.play(game := forms.start(start_1=2), ANNA_4)
    waiting = forms.basis(game) | ANNA_4 | {"scopas-0": "1"}
    forms.reseat(game, "Beppe", "Anna")
    forms.play(game, waiting)
    found = forms.json(f"{game}.json")
    assert (found["totals"], found["start"]) == ([2, 9], [2, 0])


@pytest.mark.parametrize("scopas", [13, 21])
def test_cirulla_takes_declarations_marked_as_scopas(forms, scopas):
    rows = {"cards-0": 18, "diamonds-0": 5, "primiera-winner": "tie", "settebello": 1}
    forms.play(game := forms.start(rules="cirulla"), rows | {"scopas-0": scopas})
    assert forms.totals(game) == [scopas, 2]


def test_escoba_with_primiera_keeps_its_words(forms):
    rows = text(forms.get(forms.start(rules="escoba", fourth_point="primiera")), "legend")
    assert "Mejor copa" in rows
    assert "best diamond" not in rows.lower()


def test_an_iphones_apostrophe_makes_no_second_player(forms):
    forms.start("D'Amico", "Zio")
    assert forms.json(f"{forms.start('d’Amico', 'Zio')}.json")["sides"][0] == ["D'Amico"]
    reply = forms.post("games/new", {"player-0": "D'Amico", "player-1": "D’Amico"})
    assert "in the game twice" in text(reply, ".problems")


def test_the_pages_link_to_each_other(forms):
    forms.play(forms.start(), ANNA_4)
    seen, waiting = set(), {forms.home + "games/new"}
    while waiting:
        seen.add(url := waiting.pop())
        reply = forms.get(url, follow_redirects=True)
        assert reply.status_code == 200, url
        links = {a["href"] for a in soup(reply).select("a[href]")}
        waiting |= {link for link in links if link.startswith(forms.home)} - seen
    documented = "games/1 games/1/rounds/1 evening evenings/1 export.json export.csv import".split()
    assert {forms.home + path for path in documented} <= seen
