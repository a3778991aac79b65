"""Every undo restores exactly what was there, and stays within reach."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from scorekeeper.exchange import reader
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.setup import Setup

from ..support.clients import hidden_fields, soup
from ..support.deals import ANNA_4, BEPPE_4


def wins(forms):
    return forms.json("evening.json")["games_won"]


def merge(forms, name, into):
    return forms.post(f"{forms.player(name)}/merge", {"into": forms.player(into).rsplit("/")[-1]})


def test_undoing_the_second_of_two_merges_leaves_the_first(forms):
    for name in ("Bepe", "Beppe", "Dino"):
        forms.finished(name, "Zio")
    forms.post(f"{forms.player('Beppe')}/hide", {"hidden": 1})
    merge(forms, "Bepe", "Beppe")
    before = forms.get("export.json").text
    merge(forms, "Beppe", "Dino")
    forms.reseat("games/1", "Dino", "Zia")
    forms.post(f"{forms.player('Dino')}/unmerge", {"was": "Beppe"})
    forms.reseat("games/1", "Beppe", "Zio")
    assert wins(forms) == {"Beppe": 2, "Dino": 1, "Zio": 0}
    assert forms.get("export.json").text == before
    forms.post(f"{forms.player('Beppe')}/unmerge", {"was": "Bepe"})
    assert wins(forms) == {"Bepe": 1, "Beppe": 1, "Dino": 1, "Zio": 0}


def test_a_removed_game_blocks_no_merge_and_still_exports(forms, other_forms):
    mistake = forms.finished("Anna", "Annie")
    for name in ("Anna", "Annie"):
        forms.finished(name, "Zio")
    forms.remove(mistake)
    forms.follow(merge(forms, "Annie", "Anna"))
    with pytest.raises(AssertionError, match="Separate them first"):
        forms.put_back(mistake)
    other_forms.follow(other_forms.upload(forms.get("export.json").text))
    assert wins(other_forms) == {"Anna": 2, "Zio": 0}
    forms.follow(forms.post(f"{forms.player('Anna')}/rename", {"name": "Annie"}))
    [evening] = reader.read(forms.get("export.json").data).evenings
    assert evening.games[0].setup.players == ("Annie", "Annie 2")


@pytest.mark.parametrize(("players", "sides"), [(4, 2), (4, 3), (5, 2), (5, 3), (6, 2), (6, 3)])
def test_changing_seats_back_gives_each_side_its_own_points(players, sides):
    old = Setup(tuple("ABCDEF"[:players]), sides, 0, rule_set())
    for seats in permutations("ABCDEFG", players):
        new = replace(old, players=seats)
        there, back = new.sides_from(old), old.sides_from(new)
        assert [there[side] for side in back] == list(range(sides)), seats


def test_an_old_export_does_not_bring_back_a_round_that_was_removed(forms):
    forms.play(game := forms.start(), ANNA_4, ANNA_4)
    old = forms.get("export.json").text
    forms.post(f"{game}/rounds/2", BEPPE_4)
    forms.remove_round(game, 2)
    forms.follow(forms.upload(old))
    assert forms.totals(game) == [4, 0]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 16))]
)
def test_any_changes_and_their_undos_in_reverse_leave_the_export_as_it_began(forms, seed):
    dice, names = (
        random.Random(seed),
        ["Anna", "Beppe", "Carla", "Dino", "Eva", "Gigi", "Ivo", "Lia"],
    )
    games = [forms.start(*dice.sample(names, 2)) for _ in range(6)]
    for game in games:
        forms.play(game, ANNA_4)

    def someone():
        player = dice.choice(soup(forms.get("games/new")).select("#known option") or [None])
        return player and forms.player(player.text)

    def posting(path, fields):
        return lambda: forms.follow(forms.post(path, fields))

    def by_its_notice(reply):
        page = forms.follow(reply) if reply.status_code == 303 else reply
        form = soup(page).select_one("#undo")
        return form and posting(form["action"], hidden_fields(form))

    def reseat(game):
        found = forms.json(f"{game}.json")
        seats = [name for [name] in found["sides"]]
        new = [dice.choice(["Nuovo", *names]), seats[1]] if dice.random() < 0.7 else seats[::-1]
        if found["removed"] or new[0] == new[1]:
            return None
        return forms.reseat(game, *new)

    def hide(player):
        forms.post(f"{player}/hide", {"hidden": 1})
        return posting(f"{player}/hide", {"hidden": 0})

    def remove(game):
        if forms.json(f"{game}.json")["removed"]:
            return None
        forms.remove(game)
        return lambda: forms.put_back(game)

    undos, began = [], forms.get("export.json").text
    for _ in range(25):
        if not (one := someone()):
            break
        into, game = someone().rsplit("/")[-1], dice.choice(games)
        name = dice.choice([*names, "Nuovo", "Altro"])
        match dice.choice(["rename", "merge", "merge", "hide", "reseat", "reseat", "remove"]):
            case "rename":
                undos.append(by_its_notice(forms.post(f"{one}/rename", {"name": name})))
            case "merge":
                undos.append(by_its_notice(forms.post(f"{one}/merge", {"into": into})))
            case "hide":
                undos.append(hide(one))
            case "reseat":
                undos.append(reseat(game))
            case "remove":
                undos.append(remove(game))
    assert forms.get("export.json").text != began
    for undo in filter(None, reversed(undos)):
        undo()
    assert forms.get("export.json").text == began
