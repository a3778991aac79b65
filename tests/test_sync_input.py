"""What sync refuses, that a refusal loses nothing, and that whatever it takes can be exported."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.scoring.presets import rule_set
from scorekeeper.storage import books

from .clients import Forms
from .phones import entries, entry, hand, hands, stored

AT = 1_781_292_600_000
EVENING = {"id": "e", "date": "2026-06-12", "begun": AT, "played": AT}


def game(uid="g", **changes):
    revisions = [{"entry": entry(hand(1)), "typed": hand(1)}]
    return {
        "id": uid,
        "evening": "e",
        "played": AT,
        "players": [{"id": "a", "name": "Anna"}, {"id": "b", "name": "Beppe"}],
        "sides": 2,
        "side_ids": ["a", "b"],
        "dealer": 0,
        "rules": rule_set().to_json(),
        "edits": {},
        "rounds": [{"id": "r", "at": AT, "revisions": revisions}],
    } | changes


def request(*games, **changes):
    return {"protocol": 2, "today": "2026-06-12", "evenings": [EVENING], "games": games} | changes


def send(forms, body):
    data = body if isinstance(body, str) else json.dumps(body)
    return forms.client.post(f"{forms.home}sync", data=data, content_type="application/json")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[" * 2000 + "]" * 2000, ""),
        (json.dumps(request()).replace('"games": []', f'"games": {"[" * 2000}{"]" * 2000}'), ""),
        (request(game(), game("\ud800")), "“id” must be 1 to 64 letters"),
        (request(game(), wanted=["\ud800"]), "“wanted” must be 1 to 64 letters"),
        (request(game(), evenings=[EVENING | {"date": "0001-01-01"}]), "must be a date"),
        (request(game(), today="9999-12-31"), "must be a date"),
    ],
    ids=["deep", "deep games", "id", "wanted", "year 1", "year 9999"],
)
def test_a_request_that_makes_no_sense_is_refused_whole(forms, body, cause):
    reply = send(forms, body)
    assert (reply.status_code, reply.json["scorekeeper"]) == (400, 400)
    assert cause in reply.json.get("trouble", "")
    assert forms.json("export.json")["evenings"] == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"continues": "g"}, "A game cannot carry on from itself."),
        ({"continues": "x", "carried": ["a", "b"]}, "is not in the scorebook"),
        ({"played": 10**18}, "“played” must be a time"),
        ({"evening": "other"}, "“evening” is missing."),
        ({"called": 2}, "“called” must be one of the sides."),
        ({"players": [{"id": "a", "name": "Anna"}, {"id": "a", "name": "Zio"}]}, "twice"),
        ({"rounds": [{"id": "r", "at": AT, "revisions": []}]}, "Round 1: “revisions” must be"),
    ],
)
def test_a_game_that_is_refused_holds_up_no_other(forms, changes, cause):
    reply = send(forms, request(game(**changes), game("h"))).json
    assert cause in reply["refused"]["g"]
    assert [one["id"] for one in reply["snapshot"]["games"]] == ["h"]
    assert send(forms, request(game(**changes))).json["version"] == reply["version"]


@pytest.mark.parametrize("protocol", [1, 99, None])
def test_a_page_of_another_protocol_is_told_of_the_release_and_nothing_is_taken(forms, protocol):
    reply = send(forms, request(game(), protocol=protocol)).json
    assert forms.json("export.json")["evenings"] == []
    assert (reply["scorekeeper"], "snapshot" in reply, "done" in reply) == (200, False, False)
    assert f'"{reply["release"]}"' in forms.get("table").text


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def sample():
    aside = {"id": "s", "at": AT, "differs_from": ["r"]}
    aside["revisions"] = [{"entry": entry(hand(2)), "typed": None}, "aside"]
    later = game("h", continues="g", carried=["a", ""], start=[1, 30], usual_target=11, called=0)
    return json.loads(json.dumps(request(game(rounds=[*game()["rounds"], aside]), later)))


ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    500,
    10**30,
    1.5,
    "",
    "g",
    "e",
    "a",
    "\ud800",
    "aside",
    [],
    {},
    [[]],
]


def results(forms):
    numbers = range(1, sum(len(one["games"]) for one in forms.json("export.json")["evenings"]) + 1)
    return [forms.json(f"games/{number}.json") for number in numbers]


@settings(max_examples=150)
@given(path=st.sampled_from(list(paths(sample()))[1:]), value=st.sampled_from(ODD))
def test_whatever_sync_takes_exports_and_imports_with_the_same_results(app, path, value):
    forms, other = (
        Forms(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")
        for _ in range(2)
    )
    place = body = sample()
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    assert send(forms, body).status_code in (200, 400)
    other.follow(other.upload(export := forms.get("export.json").text))
    assert (other.get("export.json").text, results(other)) == (export, results(forms))


def test_a_refused_round_stays_on_the_phone_and_its_message_goes_with_its_cause(a, server):
    """As when the server has been upgraded, and checks more than the phone's page does."""
    uid = a.start()
    a.revise(uid, {"r": {"entry": entry(hand(1)) | {"cards": [15, 1]}, "typed": None}})
    a.save(a.start("Carla", "Dino"), hand(2))
    a.sync()
    assert "Round 1: Cards add up to 16" in a.look()["refused"][uid]
    posts = a.look()["posts"]
    a.sync()
    assert (stored(server.forms()), a.look()["posts"]) == (entries(2), posts)
    a.correct(uid, 1, hand(3))
    assert a.look()["refused"] == {}
    a.sync()
    assert (stored(server.forms(), 2), a.look()["unsent"]) == (entries(3), 0)


def test_a_refusal_goes_when_its_cause_in_the_scorebook_has(a, server):
    forms = server.forms()
    for names in (("Anna", "Beppe"), ("Carla", "Dino")):
        forms.finished(*names)
    a.sync()
    uid = a.start("Anna", "Carla")
    forms.post("players/3/merge", {"into": "1"})
    a.sync()
    assert "Anna is in the game twice" in a.look()["refused"][uid]
    forms.post("players/1/unmerge", {"was": "Carla"})
    a.sync()
    assert (a.look()["refused"], a.look()["unsent"]) == ({}, 0)


def test_a_game_over_the_size_limit_is_not_taken_for_the_computer_being_away(a, server):
    uid = a.start()
    a.revise(uid, {"r": {"entry": entry(hand(1)), "typed": {"cards-0": "1" * 1_100_000}}})
    a.save(a.start("Carla", "Dino"), hand(2))
    a.sync()
    assert (a.look()["server"], stored(server.forms())) == ("here", entries(2))
    assert "too large" in str(a.look()["refused"][uid])
    server.forms().post("import", files={"file": a.file()})
    assert stored(server.forms(), 2) == entries(1)


def test_a_bad_id_on_the_phone_holds_up_no_other_game(a, server):
    uid, good = a.start(), a.start("Carla", "Dino")
    a.save(good, *hands(1, 2))
    held = a.storage()[f"book:game/{uid}"]
    a.storage({f"book:game/{uid}": "null", "book:game/\ud800": held.replace(uid, "\\ud800")})
    a.sync()
    assert (stored(server.forms()), len(a.look()["refused"])) == (entries(1, 2), 1)


@pytest.mark.parametrize("name", ["game/x", "evening/x", "snapshot", "visits", "clock"])
@pytest.mark.parametrize("stored_text", ["null", "{"])
def test_a_storage_key_that_holds_nothing_usable_is_passed_over(a, server, name, stored_text):
    a.save(a.start(), hand(1))
    a.storage({f"book:{name}": stored_text})
    a.reload()
    a.sync()
    assert (stored(server.forms()), a.look()["unsent"]) == (entries(1), 0)
