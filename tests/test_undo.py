"""Every undo restores exactly what was there, and stays within reach."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from scorekeeper.exchange import reader
from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.setup import Setup

from .deals import ANNA_4, BEPPE_4
from .tables import hidden_fields, soup, text


def wins(table):
    return table.json("evening.json")["games_won"]


def merge(table, name, into):
    return table.post(f"{table.player(name)}/merge", {"into": table.player(into).rsplit("/")[-1]})


def test_undoing_the_second_of_two_merges_leaves_the_first(table):
    for name in ("Bepe", "Beppe", "Dino"):
        table.finished(name, "Zio")
    table.post(f"{table.player('Beppe')}/hide", {"hidden": 1})
    merge(table, "Bepe", "Beppe")
    before = table.get("export.json").text
    merge(table, "Beppe", "Dino")
    table.follow(table.post("games/1/settings", {"player-0": "Dino", "player-1": "Zia"}))
    table.post(f"{table.player('Dino')}/unmerge", {"was": "Beppe"})
    table.follow(
        table.post("games/1/settings", {"player-0": "Beppe", "player-1": "Zio", "dealer": 1})
    )
    assert wins(table) == {"Beppe": 2, "Dino": 1, "Zio": 0}
    assert table.get("export.json").text == before
    table.post(f"{table.player('Beppe')}/unmerge", {"was": "Bepe"})
    assert wins(table) == {"Bepe": 1, "Beppe": 1, "Dino": 1, "Zio": 0}


def test_an_evenings_only_game_can_be_put_back_from_the_history(table):
    table.follow(table.post(f"{table.finished()}/remove"))
    assert "Anna" not in text(table.get("standings"))
    [link] = [a for a in soup(table.get("evenings")).select("a") if a.text == "Removed games"]
    table.press(table.get(link["href"]), "Put it back")
    assert wins(table) == {"Anna": 1, "Beppe": 0}


def test_a_removed_game_blocks_no_merge_and_still_exports(table, other_table):
    mistake = table.finished("Anna", "Annie")
    for name in ("Anna", "Annie"):
        table.finished(name, "Zio")
    table.post(f"{mistake}/remove")
    table.follow(merge(table, "Annie", "Anna"))
    assert "Separate them first" in text(table.post(f"{mistake}/restore"), ".problems")
    other_table.follow(other_table.upload(table.get("export.json").text))
    assert wins(other_table) == {"Anna": 2, "Zio": 0}
    table.follow(table.post(f"{table.player('Anna')}/rename", {"name": "Annie"}))
    [evening] = reader.read(table.get("export.json").data).evenings
    assert evening.games[0].setup.players == ("Annie", "Annie 2")


@pytest.mark.parametrize(("players", "sides"), [(4, 2), (4, 3), (5, 2), (5, 3), (6, 2), (6, 3)])
def test_changing_seats_back_gives_each_side_its_own_points(players, sides):
    old = Setup(tuple("ABCDEF"[:players]), sides, 0, rule_set())
    for seats in permutations("ABCDEFG", players):
        new = replace(old, players=seats)
        there, back = new.sides_from(old), old.sides_from(new)
        assert [there[side] for side in back] == list(range(sides)), seats


def test_an_old_export_does_not_bring_back_a_round_that_was_removed(table):
    table.play(game := table.start(), ANNA_4, ANNA_4)
    old = table.get("export.json").text
    table.post(f"{game}/rounds/2", BEPPE_4)
    table.post(f"{game}/rounds/2/remove")
    table.follow(table.upload(old))
    assert table.totals(game) == [4, 0]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 16))]
)
def test_any_changes_and_their_undos_in_reverse_leave_the_export_as_it_began(table, seed):
    dice, names = (
        random.Random(seed),
        ["Anna", "Beppe", "Carla", "Dino", "Eva", "Gigi", "Ivo", "Lia"],
    )
    games = [table.start(*dice.sample(names, 2)) for _ in range(6)]
    for game in games:
        table.play(game, ANNA_4)

    def someone():
        player = dice.choice(soup(table.get("games/new")).select("#known option") or [None])
        return player and table.player(player.text)

    def by_its_notice(reply):
        page = table.follow(reply) if reply.status_code == 303 else reply
        form = soup(page).select_one("#undo")
        return form and (form["action"], hidden_fields(form))

    def reseat(game):
        found = table.json(f"{game}.json")
        seats = [name for [name] in found["sides"]]
        old = {"player-0": seats[0], "player-1": seats[1], "dealer": seats.index(found["dealer"])}
        new = [dice.choice(["Nuovo", *names]), seats[1]] if dice.random() < 0.7 else seats[::-1]
        if found["removed"]:
            return None
        reply = table.post(f"{game}/settings", {"player-0": new[0], "player-1": new[1]})
        return reply.status_code == 303 and (f"{game}/settings", old)

    def hide(player):
        table.post(f"{player}/hide", {"hidden": 1})
        return f"{player}/hide", {"hidden": 0}

    def remove(game):
        return not table.json(f"{game}.json")["removed"] and by_its_notice(
            table.post(f"{game}/remove")
        )

    undos, began = [], table.get("export.json").text
    for _ in range(25):
        if not (one := someone()):
            break
        into, game = someone().rsplit("/")[-1], dice.choice(games)
        name = dice.choice([*names, "Nuovo", "Altro"])
        match dice.choice(["rename", "merge", "merge", "hide", "reseat", "reseat", "remove"]):
            case "rename":
                undos.append(by_its_notice(table.post(f"{one}/rename", {"name": name})))
            case "merge":
                undos.append(by_its_notice(table.post(f"{one}/merge", {"into": into})))
            case "hide":
                undos.append(hide(one))
            case "reseat":
                undos.append(reseat(game))
            case "remove":
                undos.append(remove(game))
    assert table.get("export.json").text != began
    for path, fields in filter(None, reversed(undos)):
        table.follow(table.post(path, fields))
    assert table.get("export.json").text == began
