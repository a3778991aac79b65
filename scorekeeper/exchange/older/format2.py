"""What format 2 left on a phone, under `table:`, as format 3 would have stored it.

It kept a log of unsent operations, and for each game in that log the base that it started from.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from ...scoring.entry import Entry
from ...scoring.message import refusal, say
from ...scoring.names import tidy
from ...scoring.presets import rule_set
from ...scoring.round import REMOVED
from ...scoring.setup import SEATS, Setup
from ...storage.older import Copy
from ..shapes import identifier
from .format3 import reading

# The setting of a game whose count of edits goes up when a field changes.
COUNTED = {"players": "seating", "sides": "seating", "dealer": "seating", "start": "start"}
COUNTED |= {"rules": "target", "usual_target": "target", "removed": "removal"}
COUNTED |= {"abandoned": "ending", "called": "ending", "evening": "evening"}


def as_format_3(stored: Mapping[str, Any]) -> dict[str, Any]:
    games, evenings = _as_last_sent(stored)
    orders = {}
    for name, operation in _named(stored, "op/"):
        with reading(name):
            orders[name] = float(operation["order"])
            if stored.get(f"base/{identifier(operation, 'game')}") == {"game": None}:
                games.pop(operation["game"], None)  # its log begins it
    for name in sorted(orders, key=orders.__getitem__):
        with reading(name):
            _replay(stored[name], games, evenings)

    unsent = {stored[name]["game"] for name in orders}
    found = {name: stored[name] for name in ("own", "verdicts") if name in stored}
    for uid, game in games.items():
        edited = ["changed", *game["edits"]] if uid in unsent else []
        found[f"game/{uid}"] = {"game": game, "edited": edited}
    found |= {f"evening/{uid}": {"evening": one, "edited": []} for uid, one in evenings.items()}
    for name, old in _named(stored, "draft/"):
        with reading(name):
            found[name] = _draft(old)
    if "seating" in stored:
        with reading("seating"):
            known = [*stored.get("snapshot", {}).get("players", ())]
            known += [player for game in games.values() for player in game["players"]]
            found["plan/new"] = _plan(stored["seating"], known)
    return found


def _named(stored: Mapping[str, Any], prefix: str) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in stored.items() if name.startswith(prefix)]


def _as_last_sent(stored: Mapping[str, Any]) -> tuple[dict[str, Copy], dict[str, Any]]:
    """Games and evenings, by id."""
    games, evenings = {}, {}

    def add(old_games: Iterable[Any], old_evenings: Iterable[Any]) -> None:
        for old in filter(None, old_games):
            games[old["id"]] = _game(old)
        for old in filter(None, old_evenings):
            evening = _evening(old["id"], old["date"], old["at"])
            evenings[old["id"]] = evening | {"ended": old["ended"]}

    for name, snapshot in _named(stored, "snapshot"):
        with reading(name):
            add(snapshot["games"], snapshot["evenings"])
    for name, base in _named(stored, "base/"):
        with reading(name):
            add([base["game"]], [base.get("evening")])
    return games, evenings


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
    settings = {
        setting for name, setting in COUNTED.items() if fields.get(name, game[name]) != game[name]
    }
    changed = game | dict(fields)
    changed["edits"] = game["edits"] | {
        setting: game["edits"].get(setting, 0) + 1 for setting in settings
    }
    if not 2 <= changed["sides"] <= len(changed["players"]) <= SEATS:
        raise refusal(say("A game has 2 to %(most)s sides.", most=SEATS))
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


def _plan(old: Mapping[str, Any], known: Iterable[Any]) -> dict[str, Any]:
    """It had only the name of a player who was tapped."""
    players = {one["name"]: {"id": one["id"], "name": one["name"]} for one in known}
    seats = []
    for place, seat in enumerate(one for one in old["seats"] if tidy(one["name"])):
        name = seat["name"]
        who = {"player": players[name]} if name in players and not seat["box"] else {"text": name}
        seats.append(who | {"start": old["start"].get(str(place)), "deals": name == old["dealer"]})
    return {"seats": seats, "sides": old["sides"] or None, "choices": old["choices"], "chosen": {}}
