"""Phones that score alone and come back, against a real server. No page is involved."""

import random
import shutil

import pytest

from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round

from . import node
from .deals import ANNA_4, BEPPE_4, TWO_EACH, spread
from .tables import text


def setup(*names, target=201):
    players = [{"id": name.encode().hex(), "name": name} for name in names or ("Anna", "Beppe")]
    rules = rule_set(target=target).to_json()
    return {
        "players": players,
        "sides": 2,
        "dealer": 0,
        "rules": rules,
        "start": [0, 0],
        "usual_target": 0,
    }


def hand(number, scopas=0):
    """A round unlike that of any other number, up to 100."""
    rows = {"cards": [14 + number % 13, None], "diamonds": [1 + number // 13, None]}
    return spread(rows | {"sevens": [3, None], "settebello": 0, "scopas": [scopas, None]})


def entry(fields):
    return read_round(rule_set(), 2, fields).entry.to_json()


class Phones:
    """Each call is a new start of the browsers, with the storage that they were left with."""

    def __init__(self, server):
        self.server, self.storages = server, {}

    def __call__(self, *script):
        url = self.server.origin + self.server.path
        done = node.run("phones.js", {"url": url, "script": script, "storages": self.storages})
        self.storages = done["storages"]
        return done["seen"]

    def look(self, *script):
        return self(*script, (script[-1][0], "look"))[-1]

    def stored(self, number=1):
        return [one["entry"] for one in self.server.table().json(f"games/{number}.json")["rounds"]]


@pytest.fixture
def phones(server):
    """A and B have both seen the game "g" begin."""
    both = Phones(server)
    both(("A", "start", "g", setup()), ("A", "sync"), ("B", "sync"))
    return both


def saving(phone, *numbers, game="g"):
    return [(phone, "save", game, hand(number)) for number in numbers]


def entries(*numbers):
    return [entry(hand(number)) for number in numbers]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ([1, 2], [2], [1, 2]),
        ([2], [1, 2], [1, 2]),
        ([1, 2], [1, 2, 3], [1, 2, 3]),
        ([1, 2], [2, 3], [1, 2, 3]),
        ([1, 3], [1, 2, 3], [1, 2, 3]),
        ([1], [1, 1], [1, 1]),
    ],
)
def test_runs_that_agree_are_joined_unasked(phones, first, second, joined):
    seen = phones.look(*saving("A", *first), *saving("B", *second), ("A", "sync"), ("B", "sync"))
    assert (seen["conflicts"], seen["unsent"]) == ([], 0)
    assert seen["games"]["g"]["rounds"] == phones.stored() == entries(*joined)


def test_a_hand_that_was_corrected_since_is_still_the_same_hand(phones):
    fix = ("A", "correct", "g", 1, hand(1, scopas=1))
    phones(*saving("A", 1), ("A", "sync"), fix, ("A", "sync"), *saving("B", 1, 2), ("B", "sync"))
    assert phones.stored() == [entry(hand(1, scopas=1)), entry(hand(2))]


@pytest.mark.parametrize(
    ("choice", "games"),
    [
        ("saved", [[1, 2, 4]]),
        ("mine", [[1, 3, 4]]),
        ("both", [[1, 2, 3, 4]]),
        ("own", [[1, 2], [1, 3, 4]]),
    ],
)
def test_where_play_differs_the_player_chooses_even_offline(phones, choice, games):
    seen = phones.look(*saving("A", 1, 2), *saving("B", 1, 3, 4), ("A", "sync"), ("B", "sync"))
    assert [conflict["rounds"] for conflict in seen["conflicts"]] == [[2]]
    assert phones.stored() == entries(1, 2)
    assert phones.look(("B", "choose", choice))["conflicts"] == []
    assert phones.look(("B", "sync"))["unsent"] == 0
    assert [phones.stored(n) for n in range(1, len(games) + 1)] == [entries(*g) for g in games]


def test_a_choice_that_is_overtaken_again_is_asked_again(phones):
    phones(*saving("A", 1), *saving("B", 2), ("A", "sync"), ("B", "sync"), ("B", "choose", "mine"))
    seen = phones.look(("A", "correct", "g", 1, hand(3)), ("A", "sync"), ("B", "sync"))
    assert (len(seen["conflicts"]), phones.stored()) == (1, entries(3))


def test_a_game_stops_at_its_conflict_and_others_go_on(phones):
    other = [("B", "start", "h", setup("Carla", "Dino")), *saving("B", 5, game="h")]
    seen = phones.look(*saving("A", 1), ("A", "sync"), *saving("B", 2), *other, ("B", "sync"))
    assert (seen["unsent"], phones.stored(2)) == (1, entries(5))


@pytest.mark.parametrize("line", ["requests lost", "replies lost", "sign-in page"])
def test_retries_from_two_tabs_give_each_round_once(phones, line):
    trying = [("A", "line", line), *saving("A", 1), ("A", "sync"), *saving("A", 1), ("A", "sync")]
    seen = phones.look(*trying)
    assert (seen["server"], seen["unsent"], len(seen["games"]["g"]["rounds"])) == ("away", 2, 2)
    phones(*saving("A2", 2), ("A2", "sync"), ("A", "sync"))
    assert phones.stored() == entries(1, 1, 2)


def test_a_change_whose_reply_was_lost_does_not_undo_a_later_one(phones):
    abandon, resume = ({"set": {"abandoned": state, "called": None}} for state in (True, False))
    phones(("A", "step", "g", abandon), ("A", "line", "replies lost"), ("A", "sync"))
    seen = phones.look(("B", "sync"), ("B", "step", "g", resume), ("B", "sync"), ("A", "sync"))
    assert (seen["games"]["g"]["open"], seen["unsent"]) == (True, 0)


def test_two_phones_that_both_tap_play_again_play_one_game(phones, server):
    for phone, hands in (("A", [1]), ("B", [1, 2])):
        phones((phone, "again", "g"), *saving(phone, *hands, game="g_again1"))
    phones(("A", "sync"), ("B", "sync"))
    assert server.table().json("evening.json")["games"] == [1, 2]
    assert phones.stored(2) == entries(1, 2)


@pytest.mark.parametrize(("path", "about"), [("abandon", "shut"), ("end", "shut"), ("", "won")])
def test_rounds_for_a_game_that_ended_elsewhere_are_not_dropped_unasked(server, path, about):
    phones = Phones(server)
    phones(("B", "start", "g", setup(target=9)), ("B", "sync"), *saving("B", 1, 2))
    if path:
        server.table().post(f"games/1/{path}", {"winner": 1})
    else:
        server.table().play("games/1", hand(1))
        server.table().post("games/1/rounds/1", hand(1, scopas=7))
    [conflict] = phones.look(("B", "sync"))["conflicts"]
    assert conflict["about"] == [about]
    phones(("B", "choose", "mine"), ("B", "sync"))
    assert len(phones.stored()) == 2


def test_ending_a_game_that_went_on_elsewhere_is_asked(phones):
    call = ("B", "step", "g", {"set": {"abandoned": False, "called": 1}})
    seen = phones.look(call, *saving("A", 1), ("A", "sync"), ("B", "sync"))
    assert [conflict["about"] for conflict in seen["conflicts"]] == [["ending"]]


def test_a_waiting_round_follows_its_players_to_their_new_seats_and_names(phones, server):
    phones(("B", "save", "g", ANNA_4), ("B", "again", "g"))
    table = server.table()
    table.post("games/1/settings", {"player-0": "Beppe", "player-1": "Anna"})
    table.post("players/1/rename", {"name": "Annina"})
    phones(("B", "sync"))
    found = table.json("games/1.json")
    assert (found["sides"], found["totals"]) == ([["Beppe"], ["Annina"]], [0, 4])
    assert table.json("games/2.json")["sides"] == [["Annina"], ["Beppe"]]


@pytest.mark.parametrize("backed_up", ["before the game", "after round 1"])
def test_unsent_play_brings_back_what_a_restore_took_from_under_it(server, tmp_path, backed_up):
    phones, database = Phones(server), server.data / "scorekeeper.db"
    shutil.copy(database, tmp_path / "before the game")
    phones(("A", "start", "g", setup()), *saving("A", 1), ("A", "sync"))
    shutil.copy(database, tmp_path / "after round 1")
    phones(*saving("A", 2), ("A", "sync"), *saving("A", 3))
    server.kill()
    shutil.copy(tmp_path / backed_up, database)
    server.start()
    assert phones.look(("A", "sync"))["unsent"] == 0
    assert phones.stored() == entries(1, 2, 3)


def test_a_replaced_link_wipes_the_snapshot_and_keeps_unsent_play(phones, server):
    phones(("A", "start", "h", setup("Segreta", "Dino")), ("A", "sync"), *saving("A", 1))
    link = server.table().post("link").headers["Location"].removesuffix("invite")
    seen = phones.look(("A", "sync"))
    assert (seen["server"], list(seen["games"]), seen["unsent"]) == ("gone", ["g"], 1)
    assert "Segreta" not in str(phones.storages["A"])
    server.path = link
    phones(("A", "sync"))
    assert phones.stored() == entries(1)


def test_play_that_the_server_refuses_stays_on_the_phone_until_corrected(phones):
    """As when the server has been upgraded, and checks more than the phone's page does."""
    version = {"entry": entry(hand(1)), "typed": hand(1) | {"cards-1": "1"}}
    seen = phones.look(
        ("A", "step", "g", {"round": "r", "version": version}), *saving("A", 2), ("A", "sync")
    )
    assert "Cards add up to 16" in seen["conflicts"][0]["refused"]
    assert phones.look(("A", "correct", "g", 1, hand(3)), ("A", "sync"))["unsent"] == 0
    assert phones.stored() == entries(3, 2)


def test_evenings_arrive_on_their_own_dates_and_leave_tonight_alone(server, dates):
    phones, table = Phones(server), server.table()
    for game, hours in (("g", 49), ("h", 48), ("i", 24)):
        phones(
            ("A", "clock", hours),
            ("A", "start", game, setup(target=4)),
            ("A", "save", game, ANNA_4),
        )
    phones(("B", "clock", 47), ("B", "start", "j", setup("Carla", "Dino")))
    table.start()
    phones(("A", "sync"), ("B", "sync"))
    found = [table.json(f"evenings/{number}.json") for number in (1, 2, 3)]
    assert [(one["games"], one["over"]) for one in found] == [
        ([1], False),
        ([2, 3, 5], True),
        ([4], True),
    ]
    for evening, hours in zip(found, (0, 49, 24), strict=True):
        assert evening["date"] in dates(hours)


def test_a_late_end_of_the_evening_does_not_stop_play_that_went_on(phones, server):
    phones(("B", "clock", 1), ("B", "step", "g", {"ended": True}), *saving("A", 1), ("A", "sync"))
    assert phones.look(("B", "sync"))["unsent"] == 0
    assert not server.table().json("evening.json")["over"]


def test_a_hundred_waiting_rounds_take_a_few_requests(server):
    phones, script = Phones(server), []
    for game in "abcdefghij":
        script += [("A", "start", game, setup()), *saving("A", *range(10), game=game)]
    seen = phones.look(*script, ("A", "sync"))
    assert (seen["unsent"], seen["requests"]) == (0, 3)
    assert [phones.stored(number) for number in range(1, 11)] == [entries(*range(10))] * 10


def test_unsent_play_goes_by_file_to_a_computer_at_another_address(phones, server):
    later = [("A", "start", "h", setup("Carla", "Anna")), ("A", "save", "h", BEPPE_4)]
    file = phones(*saving("A", 1), ("A", "sync"), *saving("A", 2, 3), *later, ("A", "file"))[-1]
    table = server.table()
    summary = text(table.follow(table.post("import", files={"file": file})))
    for fact in ("New games 1", "New rounds 3", "New evenings 0", "Games completed 1"):
        assert fact in summary
    assert phones.look(("A", "sync"))["unsent"] == 0  # should the old address come back after all
    assert (phones.stored(1), phones.stored(2)) == (entries(1, 2, 3), [entry(BEPPE_4)])
    assert table.json("evening.json")["games"] == [1, 2]


def test_a_sync_is_refused_whole_if_it_makes_no_sense(table):
    start = {"id": "a", "game": "g", "age": 0, "date": "2026-06-12", "set": setup()}
    for body in (
        {"protocol": 99},
        {"protocol": 1, "log": [start, {"id": 5}]},
        [],
        {"protocol": 1, "wanted": [1]},
    ):
        assert table.client.post(f"{table.home}sync", json=body).json == {"scorekeeper": 400}
    assert table.json("export.json")["evenings"] == []
    bad = start | {"id": "b", "round": "r", "version": {"typed": TWO_EACH | {"cards-0": 1}}}
    reply = table.client.post(f"{table.home}sync", json={"protocol": 1, "log": [start, bad]}).json
    assert (reply["done"], reply["refused"]) == (["a"], {"g": "“cards-0” must be text."})


def simulated_evening(dice):
    """Three phones at one table. Each hand is scored by one or more; any may be out of touch.

    A phone scores a hand only if it has had the one before, by scoring it or by a sync, since
    nothing could tell the order of two hands that no phone has seen together.
    """
    script, truth, lines = [], {}, dict.fromkeys("ABC", "good")

    def sync(phone):
        script.append(
            (phone + dice.choice(["", "", "2"]) if lines[phone] == "good" else phone, "sync")
        )

    for game in ("g", "g_again1", "g_again2"):
        truth[game], knowing, hands = [], set("ABC"), dice.sample(range(100), 8)
        amended = set()
        for number in hands:
            phone = dice.choice("ABC")
            lines[phone] = dice.choice(
                ["good", "good", "requests lost", "replies lost", "sign-in page"]
            )
            script.append((phone, "line", lines[phone]))
            scorers = dice.sample(sorted(knowing), dice.randint(1, len(knowing)))
            for phone in scorers:
                script += [(phone, "ensure", game, setup()), (phone, "save", game, hand(number))]
            truth[game].append(hand(number))
            if (
                dice.random() < 0.3
                and (old := dice.choice(hands[: len(truth[game])])) not in amended
            ):
                amended.add(old)
                script.append((dice.choice(scorers), "amend", game, entry(hand(old)), hand(old, 1)))
            knowing, sent = set(scorers), False
            for phone in [*scorers, *sorted(set("ABC") - knowing)]:
                if dice.random() < 0.7:
                    sync(phone)
                    sent |= phone in scorers and lines[phone] == "good"
                    knowing |= {phone} if sent and lines[phone] == "good" else set()
    script += [(phone, "line", "good") for phone in "ABC"]
    return [*script, *[(phone, "sync") for phone in "ABCABC"]], truth


def test_three_phones_that_score_correct_drop_out_and_retry_end_the_same(serve, tmp_path, sweep):
    for seed in range(sweep(3, 25)):
        phones = Phones(server := serve(tmp_path / str(seed)))
        script, truth = simulated_evening(random.Random(seed))
        seen = phones(*script, *[(phone, "look") for phone in "ABC"])
        fixes = {
            str(step[2:4])
            for step, done in zip(script, seen, strict=False)
            if step[1] == "amend" and done
        }
        expected = {
            game: [
                entry(one | {"scopas-0": "1"} if str((game, entry(one))) in fixes else one)
                for one in hands
            ]
            for game, hands in truth.items()
        }
        for look in seen[-3:]:
            assert (look["unsent"], look["conflicts"]) == (0, []), seed
            assert {game: found["rounds"] for game, found in look["games"].items()} == expected, (
                seed
            )
        [evening] = server.table().json("export.json")["evenings"]
        assert {game["id"]: game["rounds"] for game in evening["games"]} == expected
        server.kill()


@pytest.mark.parametrize(("mine", "games"), [([1, 3], [[1, 2, 3]]), ([4], [[1, 2], [4]])])
def test_a_rematch_from_another_day_is_the_same_game_only_if_it_shares_a_hand(phones, mine, games):
    again = "g_again1"
    phones(("B", "clock", 24), ("B", "again", "g"), *saving("B", *mine, game=again))
    phones(("A", "again", "g"), *saving("A", 1, 2, game=again), ("A", "sync"))
    if phones.look(("B", "sync"))["conflicts"]:
        phones(("B", "choose", "both"), ("B", "sync"))
    assert [phones.stored(2 + n) for n in range(len(games))] == [entries(*g) for g in games]


def test_mending_a_refused_round_does_not_write_over_another_phones(phones):
    version = {"entry": entry(hand(1)), "typed": hand(1) | {"cards-1": "1"}}
    phones(("A", "step", "g", {"round": "r", "version": version}), ("A", "sync"))
    phones(*saving("B", 2), ("B", "sync"), ("A", "sync"), ("A", "correct", "g", 1, hand(3)))
    phones(("A", "choose", "both"), ("A", "sync"))
    assert phones.stored() == entries(2, 3)


def dates_of(server):
    """The date of each game's evening."""
    found = server.table().json("export.json")["evenings"]
    return {game["id"]: one["date"] for one in found for game in one["games"]}


@pytest.mark.parametrize("cause", ["a long log", "a rename", "a restore"])
def test_play_that_is_sent_again_keeps_the_date_of_each_round(server, tmp_path, dates, cause):
    phones, database = Phones(server), server.data / "scorekeeper.db"
    shutil.copy(database, tmp_path / "backup")
    phones(("A", "clock", 72), ("A", "start", "g", setup()), ("A", "sync"))
    filler = saving("A", *range(10, 58)) if cause == "a long log" else []
    other = [("A", "start", "h", setup("Carla", "Dino")), *saving("A", 1, game="h")]
    phones(("A", "clock", 72), *filler, ("A", "clock", 48), *saving("A", 1, 2), *other)
    phones(*saving("A", 3))
    if cause == "a rename":
        server.table().post("players/1/rename", {"name": "Annina"})
    if cause == "a restore":
        server.kill()
        shutil.copy(tmp_path / "backup", database)
        server.start()
    assert phones.look(("A", "sync"))["unsent"] == 0
    assert dates_of(server)["h"] in dates(48)
    assert dates_of(server)["g"] in dates()


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [([1, 1], [2, 1], [1]), ([2, 1], [1, 1], [1]), ([1, 2], [2, 1], [1, 2])],
)
def test_equal_hands_in_other_places_are_not_doubled_unasked(phones, first, second, asked):
    seen = phones.look(*saving("A", *first), *saving("B", *second), ("A", "sync"), ("B", "sync"))
    assert [conflict["rounds"] for conflict in seen["conflicts"]] == [asked]
    phones(("B", "choose", "mine"), ("B", "sync"))
    assert phones.stored() == entries(*second)


@pytest.mark.parametrize("ending", [{"abandoned": True}, {"abandoned": False, "called": 1}])
def test_a_game_that_is_put_back_keeps_its_ending(phones, server, ending):
    phones(*[("A", "step", "g", {"set": step}) for step in (ending, {"removed": True})])
    phones(("A", "sync"), ("A", "step", "g", {"set": {"removed": False}}))
    server.table().post("players/1/rename", {"name": "Annina"})
    assert phones.look(("A", "sync"))["unsent"] == 0
    found = server.table().json("games/1.json")
    assert (found["removed"], found["abandoned"]) == (False, ending["abandoned"])
    assert found["winner"] == ending.get("called")


def test_games_keep_their_order_when_a_restore_has_taken_the_first(server, tmp_path):
    phones, database = Phones(server), server.data / "scorekeeper.db"
    shutil.copy(database, tmp_path / "backup")
    phones(("A", "start", "g", setup()), ("A", "sync"), *saving("A", 1), ("A", "again", "g"))
    server.kill()
    shutil.copy(tmp_path / "backup", database)
    server.start()
    phones(("A", "sync"))
    assert (phones.stored(1), phones.stored(2)) == (entries(1), [])


def test_two_phones_files_of_one_night_make_one_evening(server):
    phones, table = Phones(server), server.table()
    for phone, names in (("A", ("Anna", "Beppe")), ("B", ("Carla", "Dino"))):
        script = [(phone, "clock", 24), (phone, "start", phone, setup(*names)), (phone, "file")]
        table.follow(table.post("import", files={"file": phones(*script)[-1]}))
    assert table.json("evening.json")["games"] == [1, 2]
