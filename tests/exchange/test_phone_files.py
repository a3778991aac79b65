"""A phone's play that goes by file, and what earlier releases left on phones."""

import json
import math
import random
import re
import shutil
from collections import defaultdict

import pytest

from scorekeeper.storage import books

from ..support import DATA
from ..support.clients import Forms, text
from ..support.damage import ODD, changed, paths
from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import AT, edited, evening, game, phone_file, revision, saved, send

PREFIXES = {"1": "round:", "2": r"table:\d+@.*?Z:", "3": r"book:\d+@.*?Z:"}
OPEN_GAME = "hQitMEvHMbb_iSIRbVIJSw"  # games/4 in formats 2 and 3, which their phones played on


def imported(forms, file):
    return text(forms.follow(forms.upload(file)))


def corrected(version, number, typed):
    rounds = list(version["rounds"])
    old = rounds[number - 1]
    rounds[number - 1] = old | {"revisions": [*old["revisions"], revision(typed)]}
    return edited(version, f"correction-{number}", rounds=rounds)


def test_a_file_brings_a_correction_and_the_win_and_a_later_sync_adds_nothing(forms):
    send(forms, first := game("g", ANNA_4, BEPPE_4, target=9))
    games = saved(corrected(first, 2, ANNA_4), "r", ANNA_4), game("h", BEPPE_4, names=("C", "Anna"))
    summary = imported(forms, phone_file(*games))
    for fact in ("New games 1", "New rounds 2", "Games completed 1"):
        assert fact in summary
    assert (forms.points("games/1"), forms.points("games/2")) == ([[4, 0]] * 3, [[0, 4]])
    export = forms.get("export.json").text
    assert "Nothing new came in" in imported(forms, phone_file(*games))
    assert (send(forms, *games)["refused"], forms.get("export.json").text) == ({}, export)


def test_a_file_knows_a_player_who_was_renamed_since(forms):
    send(forms, first := game("g", target=4))
    forms.post("players/2/rename", {"name": "Giuseppe"})
    file = phone_file(saved(first, "r", BEPPE_4), game("h", BEPPE_4, target=4))
    assert "New players" not in imported(forms, file)
    assert forms.json("evening.json")["games_won"] == {"Giuseppe": 2, "Anna": 0}


def test_a_file_asks_before_it_corrects_a_game_that_came_in_by_an_export(forms, other_forms):
    send(forms, first := game("g", ANNA_4, ANNA_4))
    imported(other_forms, forms.get("export.json").text)
    imported(other_forms, phone_file(saved(corrected(first, 1, BEPPE_4), "r", BEPPE_4)))
    assert other_forms.points("games/1") == [[4, 0], [4, 0]]
    keep_the_later_sheet(other_forms, questions(other_forms)["g"])
    assert other_forms.points("games/1") == [[0, 4], [4, 0], [0, 4]]


def test_a_file_that_lacks_a_round_of_an_ordinary_export_does_not_replace_it(forms, other_forms):
    send(forms, saved(first := game("g", ANNA_4), "r", BEPPE_4))
    imported(other_forms, forms.get("export.json").text)
    imported(other_forms, phone_file(first))
    assert other_forms.points("games/1") == [[4, 0], [0, 4]]


def test_a_file_whose_accents_an_editor_has_split_off_reads_the_same(forms):
    version = game("g", ANNA_4, names=("Anna", "Beppe"), target=4)
    imported(forms, phone_file(version).replace('"Anna"', '"Nicolo\u0300"'))
    assert forms.json("evening.json")["winners"] == ["Nicolò"]


def test_two_phones_files_of_one_night_make_one_evening(forms):
    for phone, names in (("A", ("Anna", "Beppe")), ("B", ("Carla", "Dino"))):
        version = game(f"g{phone}", evening=phone, phone=phone, names=names)
        imported(forms, phone_file(version, evenings=[evening(phone)]))
    assert forms.json("evening.json")["games"] == [1, 2]


def test_a_game_that_a_file_cannot_bring_is_named_and_holds_up_no_other(forms):
    file = phone_file(game("g", ANNA_4), game("h", BEPPE_4, names=("Carla", "Dino")))
    reply = forms.upload(file.replace("[23, 17]", "[24, 17]"))
    assert reply.status_code == 422
    assert "Anna and Beppe, round 1: Cards add up to 41" in text(reply, ".problems")
    assert "The file's other games were imported." in text(reply)
    assert forms.points("games/1") == [[0, 4]]


@pytest.fixture
def released(make_app, tmp_path):
    """Opens the database of that format."""

    def start(version):
        shutil.copy(DATA / f"format-{version}/scorekeeper.db", tmp_path)
        app = make_app(tmp_path)
        return Forms(app.test_client(), f"/b/{books.at_home(app.extensions['database']).key}/")

    return start


def fixture(version, name):
    return json.loads((DATA / f"format-{version}/{name}.json").read_text("utf-8"))


def storage(version):
    """By release, as the page reads it."""
    keys = fixture(version, "drafts" if version == 1 else "phone")
    return {
        release: {
            re.sub(prefix, "", key): value if version == 1 else json.loads(value)
            for key, value in keys.items()
            if re.match(prefix, key)
        }
        for release, prefix in PREFIXES.items()
    }


def hand_over(forms, stored):
    """Returns what the phone keeps."""
    found = forms.send_json("upgrade", stored).json
    payload = {key: found[key] for key in ("games", "evenings", "respelled")}
    assert forms.sync(**payload)["refused"] == {}
    return found["kept"]


def questions(forms):
    return {uid: found for uid, found in forms.whole_book()[0].items() if len(found) > 1}


def keep_the_later_sheet(forms, versions):
    edits = [edit for one in versions for edit in one["edits"]]
    assert not forms.sync(games=[versions[-1] | {"edits": [*edits, "answer"]}])["refused"]


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("way", ["sync", "sync twice", "file", "file, then sync"])
def test_what_a_release_left_unsent_arrives_whole(released, version, way):
    forms = released(version)
    asked_before = questions(forms)
    if "file" in way:
        imported(forms, json.dumps(fixture(version, "unsent")))
    if "sync" in way:
        for _ in range(1 + ("twice" in way)):
            hand_over(forms, storage(version))
    if version == 2 and "file" in way:  # it has no history, so its corrected round is a question
        keep_the_later_sheet(forms, questions(forms)[OPEN_GAME])
    assert questions(forms) == asked_before
    for path, wanted in fixture(version, "unsent-expected").items():
        found = forms.json(path)
        assert {key: found[key] for key in wanted} == wanted, path


@pytest.mark.parametrize("version", [4, 5])
def test_a_backup_arrives_whole(released, version):
    forms = released(version)
    imported(forms, json.dumps(fixture(version, "unsent")))
    for path, wanted in fixture(version, "unsent-expected").items():
        found = forms.json(path)
        assert {key: found[key] for key in wanted} == wanted, path


def test_a_backup_has_its_players_names_and_merges(released, forms):
    def players(scorebook):
        return [
            (one["id"], one.get("names", [one["name"]]), one["hidden"], one["also"])
            for one in scorebook.roster()
        ]

    imported(forms, json.dumps(fixture(5, "unsent")))
    assert players(forms) == players(released(5))


@pytest.mark.parametrize("version", [2, 3])
def test_a_draft_and_the_phones_table_stay_with_their_game(released, version):
    forms = released(version)
    kept = hand_over(forms, storage(version))
    [table] = forms.whole_book()[0][kept["table"]]
    draft = kept[f"draft/{table['id']}/next"]
    assert (draft["typed"], draft["after"]) == ({"scopas-2": "1", "cards-0": "12"}, "")
    assert [side["id"] for side in draft["sides"]] == table["side_ids"]


def test_a_round_that_format_1_left_waiting_is_saved_once(released):
    forms = released(1)
    for _ in range(2):
        assert hand_over(forms, storage(1)) == {}
        assert forms.points("games/7") == [[4, 0], [2, 2]]


def test_a_round_that_format_1_left_half_entered_stays_a_draft(released):
    forms, stored = released(1), storage(1)
    [old] = stored["1"].values()
    del old["waiting"]
    [(name, draft)] = hand_over(forms, stored).items()
    [held] = forms.whole_book()[0][old["basis"]["game"]]
    assert (name, draft["typed"]) == (f"draft/{held['id']}/next", old["typed"])
    assert (draft["after"], forms.points("games/7")) == (held["rounds"][-1]["id"], [[4, 0]])


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("meanwhile", ["a round", "a correction", "the target", "a removal"])
def test_an_old_copy_that_did_not_only_go_further_is_a_second_version(released, version, meanwhile):
    forms = released(version)
    match meanwhile:
        case "a round":
            forms.remove_round("games/4", 2)
            forms.play("games/4", BEPPE_4)
        case "a correction":
            forms.play("games/4/rounds/1", BEPPE_4)
        case "the target":
            forms.retarget("games/4", 31)
        case "a removal":
            forms.remove("games/4")
    before = forms.json("games/4.json")
    hand_over(forms, storage(version))
    assert len(questions(forms)[OPEN_GAME]) == 2
    assert forms.json("games/4.json")["rounds"] == before["rounds"]


def test_an_old_copy_with_other_numbers_in_a_round_is_a_second_version(released):
    forms, stored = released(3), storage(3)
    stored["3"][f"game/{OPEN_GAME}"]["game"]["rounds"][0]["revisions"][0] = revision(BEPPE_4)
    hand_over(forms, stored)
    assert len(questions(forms)[OPEN_GAME]) == 2


def test_an_old_copy_that_is_behind_changes_nothing(released):
    forms, stored = released(3), storage(3)
    unsent = {
        name: held | {"edited": ["changed"]}
        for name, held in stored["3"].items()
        if "game/" in name
    }
    hand_over(forms, stored)
    before = forms.get("export.json").text, questions(forms).keys()
    unsent[f"game/{OPEN_GAME}"]["game"]["rounds"].pop()
    hand_over(forms, stored | {"3": stored["3"] | unsent})
    assert (forms.get("export.json").text, questions(forms).keys()) == before


def test_a_round_that_format_3_had_set_aside_is_a_second_version(released, other_forms):
    opened = released(3)
    imported(other_forms, json.dumps(fixture(3, "export")))
    for forms in (opened, other_forms):
        [(ours, theirs)] = questions(forms).values()
        assert ours["rounds"] != theirs["rounds"] or ours["earlier"] != theirs["earlier"]


def test_a_round_set_aside_on_an_old_phone_is_a_second_version(released):
    forms, stored = released(3), storage(3)
    rounds = stored["3"][f"game/{OPEN_GAME}"]["game"]["rounds"]
    aside = {"id": "x", "at": AT, "revisions": [revision(BEPPE_4), "aside"]}
    rounds.append(aside | {"differs_from": [rounds[-1]["id"]]})
    hand_over(forms, stored)
    last_rounds = [one["rounds"][-1]["id"] for one in questions(forms)[OPEN_GAME]]
    assert (last_rounds, forms.totals("games/4")) == ([rounds[-2]["id"], "x"], [8, 1])


def test_a_damaged_game_in_an_old_file_is_named_and_holds_up_no_other(released):
    forms, file = released(3), fixture(3, "unsent")
    [damaged] = [one for one in file["phone"]["games"] if one["id"] == OPEN_GAME]
    damaged["rounds"][0]["revisions"][0]["entry"]["cards"] = [40]
    assert "Beppe and Nicolò" in text(forms.upload(json.dumps(file)), ".problems")
    assert forms.json("evenings/4.json")["games"] == [8, 9, 10]


DRAFT = "draft/355f9c325c0b6fe1/next"
DAMAGE = [
    (("players",), [], "at least two names"),
    (("id",), 2**63, "“id” must be text"),
    (("continues",), 2**63, "“continues” must be text"),
    (("played",), 2**63, "“played” must be a time"),
    (("edits",), {"target": 2**63}, "“target” must be a whole number"),
    (("rounds", 0, "at"), 2**63, "“at” must be a time"),
    (("rounds", 0, "revisions"), [], "“revisions” must be"),
]


@pytest.mark.parametrize(("path", "value", "cause"), DAMAGE)
def test_a_damaged_old_game_is_refused_with_its_cause(released, path, value, cause):
    forms, file = released(3), fixture(3, "unsent")
    place = [one["id"] for one in file["phone"]["games"]].index(OPEN_GAME)
    reply = forms.upload(json.dumps(changed(file, ("phone", "games", place, *path), value)))
    assert reply.status_code == 422
    assert cause in text(reply, ".problems")
    stored = changed(storage(3), ("3", f"game/{OPEN_GAME}", "game", *path), value)
    reply = forms.send_json("upgrade", stored)
    assert reply.status_code == 400
    assert re.match(f"“game/{OPEN_GAME}”: .*{cause}", reply.json["trouble"])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("own",), 2**63, "“own” must be text"),
        (("own",), [], "“own” must be text"),
        ((DRAFT,), 7, f"“{DRAFT}”: It is not as an earlier Scorekeeper wrote it"),
        ((DRAFT, "game"), {}, f"“{DRAFT}”: “game” must be text"),
        ((DRAFT, "typed"), [], f"“{DRAFT}”: “typed” must be an object"),
    ],
)
def test_a_damaged_draft_or_table_is_refused_with_its_cause(released, path, value, cause):
    reply = released(3).send_json("upgrade", changed(storage(3), ("3", *path), value))
    assert reply.status_code == 400
    assert cause in reply.json["trouble"]


@pytest.mark.parametrize("left", [1, 2, 3, "file"])
def test_nothing_that_an_old_phone_sends_is_a_fault_of_the_server(released, sweep, left):
    forms, dice = released(3 if left == "file" else left), random.Random(1)
    sample = fixture(3, "unsent") if left == "file" else storage(left)
    # Each kind of value as often as any other, however many of it there are.
    kinds = defaultdict(list)
    for path in list(paths(sample))[1:]:
        kinds[tuple(str(key).split("/")[0] for key in path if type(key) is str)].append(path)
    for _ in range(sweep(20, 1500)):
        path = dice.choice(dice.choice(list(kinds.values())))
        damaged = changed(sample, path, value := dice.choice([*ODD, 2**63, math.inf]))
        if left == "file":
            assert forms.upload(json.dumps(damaged)).status_code in (303, 422), (path, value)
        else:
            assert forms.send_json("upgrade", damaged).status_code in (200, 400), (path, value)


def test_a_draft_for_a_later_part_that_the_phone_no_longer_holds_stays_with_its_game(released):
    forms, stored = released(3), storage(3)
    later = stored["3"]["game/c20c3725e0298c39"]["game"]
    seen = [one["id"] for one in later["rounds"]]
    draft = stored["3"][DRAFT] | {"game": later["id"], "seen": seen}
    kept = hand_over(forms, stored | {"3": {"own": later["id"], "draft/x/next": draft}})
    assert kept["table"] == later["continues"]
    assert kept[f"draft/{later['continues']}/next"]["after"] == seen[-1]


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_brings_what_its_phone_had_yet_to_have_converted(released, a, version):
    forms, left = released(version), fixture(version, "phone")
    a.storage({re.sub(r":\d+@.*?Z:", ":old:", key): text for key, text in left.items()})
    a.reload()
    assert "not a backup" in imported(forms, a.file())
    for path, wanted in fixture(version, "unsent-expected").items():
        found = forms.json(path)
        assert {key: found[key] for key in wanted} == wanted, path


def test_half_filled_seating_forms_are_kept(released):
    forms, stored = released(2), storage(2)
    seats = [{"name": "Anna", "box": False}, {"name": "Ugo", "box": True}]
    stored["2"]["seating"] = {"seats": seats, "sides": "", "dealer": "", "start": {}, "choices": {}}
    stored["3"][f"plan/{OPEN_GAME}"] = {"seats": []}
    kept = hand_over(forms, stored)
    tapped, typed = kept["plan/new"]["seats"]
    assert (tapped["player"]["name"], typed["text"]) == ("Anna", "Ugo")
    assert kept[f"plan/{OPEN_GAME}"] == {"seats": []}
