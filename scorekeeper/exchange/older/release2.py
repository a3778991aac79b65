"""What release 2 left on a phone, under `table:`, as release 3 would have stored it.

It kept a log of unsent operations, and for each game in that log the base that it started from.
"""

from collections.abc import Mapping
from typing import Any

from ...scoring.entry import Entry
from ...scoring.names import tidy
from ...scoring.presets import rule_set
from ...scoring.round import REMOVED
from ...scoring.setup import Setup
from ...storage.older import Copy

# The part of a game whose count of edits goes up when a field changes.
COUNTED = {"players": "seating", "sides": "seating", "dealer": "seating", "start": "start"}
COUNTED |= {"rules": "target", "usual_target": "target", "removed": "removal"}
COUNTED |= {"abandoned": "ending", "called": "ending", "evening": "evening"}


def as_release_3(stored: Mapping[str, Any]) -> dict[str, Any]:
    snapshot = stored.get("snapshot", {"games": [], "evenings": []})
    bases = [value for name, value in stored.items() if name.startswith("base/")]
    old_games = snapshot["games"] + [base["game"] for base in bases if base["game"]]
    old_evenings = snapshot["evenings"] + [base["evening"] for base in bases if base.get("evening")]
    games = {old["id"]: _game(old) for old in old_games}
    evenings = {
        old["id"]: _evening(old["id"], old["date"], old["at"]) | {"ended": old["ended"]}
        for old in old_evenings
    }
    log = sorted(
        (op for name, op in stored.items() if name.startswith("op/")), key=lambda op: op["order"]
    )
    for uid in {op["game"] for op in log}:
        if stored.get(f"base/{uid}") == {"game": None}:  # its log begins it
            games.pop(uid, None)
    for operation in log:
        _replay(operation, games, evenings)

    unsent = {op["game"] for op in log}
    found = {name: stored[name] for name in ("own", "verdicts") if name in stored}
    found |= {f"game/{uid}": {"game": one, "edited": uid in unsent} for uid, one in games.items()}
    found |= {f"evening/{uid}": {"evening": one, "edited": False} for uid, one in evenings.items()}
    found |= {name: _draft(old) for name, old in stored.items() if name.startswith("draft/")}
    return found | ({"plan/new": _plan(stored["seating"])} if "seating" in stored else {})


def _evening(uid: str, date: str, at: float) -> dict[str, Any]:
    times = {"date": date, "begun": round(at), "played": round(at)}
    return {"id": uid, **times, "ended": False, "date_edits": 0, "ended_edits": 0}


def _game(old: Mapping[str, Any]) -> Copy:
    rounds = [
        {
            "id": one["id"],
            "at": round(one.get("at") or 0),
            "revisions": [v or REMOVED for v in one["versions"]],
        }
        for one in old.get("rounds", ())
    ]
    side_ids = [player["id"] for player in old["players"][: old["sides"]]]
    blank = {
        "abandoned": False,
        "called": None,
        "removed": False,
        "continues": "",
        "usual_target": 0,
    }
    own = {"rounds": rounds, "side_ids": side_ids, "played": round(old["at"])}
    return blank | dict(old) | own | {"carried": [], "edits": {}}


def _replay(op: Mapping[str, Any], games: dict[str, Copy], evenings: dict[str, Any]) -> None:
    at, before = round(op["at"]), games.get(op["game"])
    if not (uid := op.get("evening") or (before and before["evening"])):
        return
    if uid not in evenings:
        evenings[uid] = _evening(uid, op["date"], at) | {"knew": list(evenings)}
    evening = evenings[uid]
    if "ended" in op:
        evening |= {"ended": op["ended"], "ended_edits": evening["ended_edits"] + 1}
    elif op.get("dated"):
        evening |= {"date": op["dated"], "date_edits": evening["date_edits"] + 1}
    elif not before:
        games[op["game"]] = _game(op["set"] | {"id": op["game"], "evening": uid, "at": at})
        evening["played"] = max(at, evening["played"])
    else:
        game = games[op["game"]] = _changed(before, op.get("set", {}) | {"evening": uid})
        is_new_round = "round" in op and all(one["id"] != op["round"] for one in game["rounds"])
        if "round" in op:
            game["rounds"] = _revised(game["rounds"], op)
        if op.get("evening") or (is_new_round and not op.get("stays")):
            game["played"], evening["played"] = max(at, game["played"]), max(at, evening["played"])


def _changed(game: Copy, fields: Mapping[str, Any]) -> Copy:
    parts = {part for name, part in COUNTED.items() if fields.get(name, game[name]) != game[name]}
    changed = game | dict(fields)
    changed["edits"] = game["edits"] | {part: game["edits"].get(part, 0) + 1 for part in parts}
    if changed["sides"] != game["sides"]:
        side_ids = [player["id"] for player in changed["players"][: changed["sides"]]]
        rounds = [one | {"revisions": [REMOVED]} for one in game["rounds"]]
        return changed | {"side_ids": side_ids, "rounds": rounds}
    was, now = (
        Setup(tuple(player["id"] for player in one["players"]), one["sides"], 0, rule_set())
        for one in (game, changed)
    )
    order = now.sides_from(was)
    rounds = [
        one | {"revisions": [_moved(r, order) for r in one["revisions"]]} for one in game["rounds"]
    ]
    return changed | {"side_ids": [game["side_ids"][side] for side in order], "rounds": rounds}


def _moved(revision: Any, order: tuple[int, ...]) -> Any:
    if revision == REMOVED:
        return revision
    entry = Entry.from_json(revision["entry"], revision["typed"]).moved(order)
    return {"entry": entry.to_json(), "typed": entry.typed}


def _revised(rounds: list[Any], op: Mapping[str, Any]) -> list[Any]:
    revision, ids = op.get("version") or REMOVED, [one["id"] for one in rounds]
    if op["round"] in ids:
        return [
            one | {"revisions": [*one["revisions"], revision]} if one["id"] == op["round"] else one
            for one in rounds
        ]
    place = ids.index(op["before"]) if op.get("before") in ids else len(ids)
    new = {"id": op["round"], "at": round(op["at"]), "revisions": [revision]}
    return [*rounds[:place], new, *rounds[place:]]


def _draft(old: Mapping[str, Any]) -> dict[str, Any]:
    """Its `after` is the last round when it was begun, or the round that it corrects."""
    ids, after = [player["id"] for player in old["players"]], old["after"]
    kept = {name: old[name] for name in old.keys() - {"players", "after", "answers"}}
    return kept | {
        "sides": [{"id": ids[n], "players": ids[n :: old["sides"]]} for n in range(old["sides"])],
        "steps": old["answers"],
        "seen": [after["id"]] if after else [],
        **({"was": after["entry"]} if old.get("correcting") else {}),
    }


def _plan(old: Mapping[str, Any]) -> dict[str, Any]:
    named = [seat["name"] for seat in old["seats"] if tidy(seat["name"])]
    seats = [
        {"text": name, "start": old["start"].get(str(place)), "deals": name == old["dealer"]}
        for place, name in enumerate(named)
    ]
    return {"seats": seats, "sides": old["sides"] or None, "choices": old["choices"], "chosen": {}}
