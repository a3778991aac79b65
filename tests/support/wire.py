"""Versions and evenings as a phone sends them, for tests that need no phone."""

import json
from datetime import date, timedelta

from scorekeeper.scoring.presets import rule_set
from scorekeeper.scoring.rules import read_round
from scorekeeper.scoring.versions import new_version, parts_of, with_parts

from .deals import ANNA_4

AT = 1_781_292_600_000  # 2026-06-12, 19:30 UTC
MINUTE = 60_000


def evening(uid="e", date="2026-06-12", at=AT, **changes):
    edits = {"ended": False, "date_edits": 0, "ended_edits": 0, "knew": []}
    return {"id": uid, "date": date, "begun": at, "played": at, **edits} | changes


def revision(typed, sides=2):
    entry, problems = read_round(rule_set(), sides, typed)
    assert not problems
    return {"entry": entry.to_json(), "typed": typed}


def one_round(uid, typed, sides=2):
    return {"id": uid, "at": AT, "dealer": 0, "revisions": [revision(typed, sides)]}


def part(uid, *rounds, names=("Anna", "Beppe"), target=21, **changes):
    ids = [name.lower() for name in names]
    return {
        "part": uid,
        "players": [{"id": one, "name": name} for one, name in zip(ids, names, strict=True)],
        "sides": len(names),
        "side_ids": ids,
        "dealer": 0,
        "rules": rule_set(target=target).to_json(),
        "start": [0] * len(names),
        "usual_target": 0,
        "carried": [],
        "rounds": [one_round(f"{uid}-{n}", typed, len(names)) for n, typed in enumerate(rounds)],
        "abandoned": False,
        "called": None,
        "played": AT,
    } | changes


def game(uid, *rounds, evening="e", phone="A", **changes):
    parts = [part(uid, *rounds, **changes)]
    return new_version(parts, evening, edits=[f"{uid}-begun"], scorer=phone, seated_by=phone)


def edited(version, edit, **changes):
    return version | changes | {"edits": [*version["edits"], edit]}


def saved(version, uid, typed):
    """With one more round."""
    return edited(
        version, uid, rounds=[*version["rounds"], one_round(uid, typed, version["sides"])]
    )


def joined(version, uid, *rounds, name="Carla", **changes):
    """With a later part, in which a latecomer has a side of their own."""
    names = [*(player["name"] for player in version["players"]), name]
    carried = {"carried": [*version["side_ids"], ""], "rules": version["rules"]}
    later = part(uid, *rounds, names=names, **carried | changes)
    return edited(with_parts(version, [*parts_of(version), later]), uid)


def note(uid, version, phone="A", scopas=(1, 0), replaces=""):
    about = {"id": uid, "game": version["id"], "phone": phone, "on": version["edits"][-1]}
    return about | {"trail": "t", "scopas": scopas, "replaces": replaces}


def send(forms, *games, **asked):
    return forms.sync(**{"today": "2026-06-12", "games": games, "evenings": [evening()]} | asked)


def phone_file(*games, evenings=None):
    phone = {"games": games, "evenings": evenings or [evening()], "matches": {}, "respelled": {}}
    return json.dumps({"format": "scorekeeper", "version": 4, "phone": phone})


def past_evenings(forms, count):
    """Each has one game, which Anna won. Returns the games."""
    days = [(f"e{n}", str(date(2020, 1, 1) + timedelta(n))) for n in range(count)]
    games = [game(f"g-{uid}", ANNA_4, evening=uid, target=4) for uid, _ in days]
    evenings = [evening(*day, at=AT - (count - n) * 1440 * MINUTE) for n, day in enumerate(days)]
    assert not send(forms, *games, evenings=evenings)["refused"]
    return games
