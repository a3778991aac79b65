"""What sync refuses, that a refusal holds up nothing, and that all it takes can be exported."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.exchange import game_fields
from scorekeeper.storage import books

from ..support.clients import Forms, text
from ..support.damage import ODD, changed, paths
from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import edited, evening, game, joined, one_round, part, phone_file, saved, send

GAME = game("g", ANNA_4)
ROUND = one_round("r", ANNA_4)
ENTRY = ROUND["revisions"][0]["entry"]
OF_THREE = {"cards-0": "20", "cards-1": "10", "diamonds-0": "10", "sevens-0": "4"}


def request(*games, **changes):
    return {"protocol": 3, "today": "2026-06-12", "evenings": [evening()], "games": games} | changes


def post(forms, body, path="sync"):
    data = body if isinstance(body, str) else json.dumps(body)
    return forms.client.post(forms.home + path, data=data, content_type="application/json")


def with_entry(entry):
    return {"rounds": [ROUND | {"revisions": [{"entry": entry, "typed": None}]}]}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[" * 2000 + "]" * 2000, ""),
        (json.dumps(request()).replace('"games": []', f'"games": {"[" * 2000}{"]" * 2000}'), ""),
        (request(GAME, game("\ud800")), "“id” must be 1 to 64 letters"),
        (request(GAME, matches={"e": "\ud800"}), "must be 1 to 64 letters"),
        (request(GAME, place=1), "“place” must be text"),
        (request(GAME, today="9999-12-31"), "must be a date"),
    ],
    ids=["deep", "deep games", "id", "matches", "place", "year 9999"],
)
def test_a_request_that_makes_no_sense_is_refused_whole(forms, body, cause):
    reply = post(forms, body)
    assert (reply.status_code, reply.json["scorekeeper"]) == (400, 400)
    assert cause in reply.json.get("trouble", "")
    assert forms.json("export.json")["evenings"] == []


@pytest.mark.parametrize("body", ["[]", "{}", '{"1":{},"2":{},"3":{"game/x":1}}', '{"1":{"a":1}}'])
def test_storage_that_no_release_wrote_is_refused(forms, body):
    assert "earlier Scorekeeper" in post(forms, body, "upgrade").json["trouble"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"earlier": [part("g")]}, "The id g is used twice"),
        ({"part": "x"}, "“part” must be g."),
        ({"earlier": [part("g")], "part": "h"}, "The id h is another game's."),
        ({"played": 10**18}, "“played” must be a time"),
        ({"evening": "other"}, "“evening” is missing."),
        ({"called": 2}, "“called” must be one of the sides."),
        ({"number": 2}, "“number” does not belong here."),
        ({"players": [{"id": "a", "name": "Anna"}, {"id": "a", "name": "Zio"}]}, "twice"),
        ({"rounds": [ROUND | {"revisions": []}]}, "Round 1: “revisions” must be"),
        (with_entry(ENTRY | {"cards": [15, 1]}), "Round 1: Cards add up to 16"),
        (with_entry({row: ENTRY[row] for row in ENTRY.keys() - {"scopas"}}), "“scopas” is missing"),
    ],
)
def test_a_game_that_is_refused_holds_up_no_other(forms, changes, cause):
    reply = send(forms, game("h"), GAME | changes)
    assert cause in reply["refused"]["g"]
    assert [one["id"] for [one] in reply["games"]] == ["h"]
    assert send(forms, GAME | changes)["version"] == reply["version"]


def test_an_evening_that_is_refused_holds_up_only_its_own_games(forms):
    evenings = [evening(), evening("old", "0001-01-01")]
    reply = send(forms, game("g", evening="old"), game("h"), evenings=evenings)
    assert "must be a date" in reply["refused"]["old"]
    assert (reply["refused"].keys(), [*forms.whole_book()[0]]) == ({"old", "g"}, ["h"])


def test_a_correction_clears_the_refusal_of_a_round(forms):
    wrong = GAME | with_entry(ENTRY | {"cards": [15, 1]})
    assert send(forms, wrong)["refused"]
    revisions = wrong["rounds"][0]["revisions"] + ROUND["revisions"]
    assert not send(forms, edited(wrong, "x", rounds=[ROUND | {"revisions": revisions}]))["refused"]
    assert forms.points("games/1") == [[4, 0]]


def test_a_refusal_goes_when_its_cause_in_the_scorebook_has(forms):
    send(forms, GAME, game("h", names=("Carla", "Dino")))
    forms.post("players/3/merge", {"into": "1"})
    both = game("i", names=("Anna", "Carla"))
    assert "Anna is in the game twice" in send(forms, both)["refused"]["i"]
    forms.post("players/1/unmerge", {"was": "Carla"})
    assert send(forms, both)["refused"] == {}


@pytest.fixture
def rounds_read(monkeypatch):
    """Checking a round against the deck is the costly part of taking it in."""
    read, original = [], game_fields.read_round

    def counted(*arguments, **options):
        read.append(arguments)
        return original(*arguments, **options)

    monkeypatch.setattr(game_fields, "read_round", counted)
    return read


def many(count, **changes):
    return [ROUND | {"id": f"r{n}"} | changes for n in range(count)]


TOO_MUCH = {
    "1000 rounds, counting removed ones": {"rounds": many(4000, revisions=["removed"])},
    "2000 saves and corrections": {"rounds": many(1, revisions=ROUND["revisions"] * 2001)},
    "5000 edits": {"edits": [f"e{n}" for n in range(5001)]},
    "30 changes of players": {"earlier": [part(f"p{n}", ANNA_4) for n in range(30)]},
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_game_over_a_limit_is_refused_before_any_of_its_rounds_is_read(forms, rounds_read, limit):
    reply = send(forms, GAME | TOO_MUCH[limit], game("h", BEPPE_4))
    assert reply["refused"] == {"g": f"A game holds at most {limit}."}
    assert (len(rounds_read), forms.points("games/1")) == (1, [[0, 4]])


def test_a_game_has_a_limit_of_versions_at_once_and_over_time(forms):
    versions = [saved(GAME, f"r{n}", ANNA_4) for n in range(13)]
    assert "at most 12 sheets" in send(forms, *versions)["refused"]["g"]
    assert send(forms, *versions[:12])["refused"] == {}
    assert "at most 12 sheets" in send(forms, versions[12])["refused"]["g"]
    assert forms.whole_book()[0]["g"] == versions[:12]


@pytest.mark.parametrize("version", [3, 4])
def test_50000_rounds_in_a_phones_file_are_refused_unread_and_by_name(forms, rounds_read, version):
    games = [GAME | {"rounds": many(50_000)}, game("h", BEPPE_4, names=("Carla", "Dino"))]
    if version == 3:
        games = [one | {"edits": {}, "continues": ""} for one in games]
    reply = forms.upload(phone_file(*games).replace('"version": 4', f'"version": {version}'))
    assert reply.status_code == 422
    assert "2026-06-12, Anna and Beppe: A game holds at most 1000" in text(reply, ".problems")
    assert (len(rounds_read), forms.points("games/1")) == (1, [[0, 4]])


@pytest.mark.parametrize(("key", "one"), [("rounds", ENTRY), ("aside", {"round": ENTRY})])
def test_50000_rounds_in_an_export_are_refused_unread(forms, other_forms, rounds_read, key, one):
    other_forms.start()
    export = other_forms.json("export.json")
    export["evenings"][0]["games"][0][key] = [one] * 50_000
    reply = forms.upload(json.dumps(export))
    assert "Evening 1, game 1: A game holds at most" in text(reply, ".problems")
    assert rounds_read == []


def test_an_export_that_carries_a_game_on_too_often_is_refused_by_its_place(forms, other_forms):
    other_forms.start()
    export = other_forms.json("export.json")
    [first] = games = export["evenings"][0]["games"]
    games += [first | {"id": f"p{n}", "continues": f"p{n - 1}"} for n in range(31)]
    reply = forms.upload(json.dumps(export))
    assert "Evening 1, game 2: A game holds at most 30 changes" in text(reply, ".problems")


@pytest.mark.parametrize(("protocol", "status"), [(1, 200), (2, 426), (99, 426), (None, 426)])
def test_a_page_of_another_protocol_is_told_of_the_release_and_nothing_is_taken(
    forms, protocol, status
):
    reply = send(forms, GAME, protocol=protocol)
    assert forms.json("export.json")["evenings"] == []
    assert (reply["scorekeeper"], reply.keys() & {"games", "snapshot", "done"}) == (status, set())
    assert f'"{reply["release"]}"' in forms.get("table").text


def sample():
    carried_on = joined(GAME, "h", OF_THREE, usual_target=11, called=0)
    return json.loads(json.dumps(request(carried_on, saved(GAME, "s", BEPPE_4))))


def results(forms):
    numbers = range(1, sum(len(one["games"]) for one in forms.json("export.json")["evenings"]) + 1)
    return [forms.json(f"games/{number}.json") for number in numbers]


PATHS = [path for path in paths(sample()) if path not in ((), ("protocol",))]


@pytest.mark.slow
@settings(max_examples=150)
@given(path=st.sampled_from(PATHS), value=st.sampled_from(ODD))
def test_whatever_sync_takes_exports_and_imports_with_the_same_results(app, path, value):
    forms, other = (
        Forms(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")
        for _ in range(2)
    )
    body = changed(sample(), path, value)
    assert post(forms, body).status_code in (200, 400)
    other.follow(other.upload(export := forms.get("export.json").text))
    assert (other.get("export.json").text, results(other)) == (export, results(forms))
