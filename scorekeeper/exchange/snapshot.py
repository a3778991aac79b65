"""What a phone is told of the scorebook. static/types.d.ts has the same shapes."""

from hashlib import blake2s
from typing import Any

from ..storage import clock
from ..storage.evenings import Evening
from ..storage.game_rows import SavedGame, compact


def evening(one: Evening, now: float, started: float) -> dict[str, Any]:
    return {
        "id": one.uid,
        "date": one.date.isoformat(),
        "ended": one.ended,
        "played": one.played,
        "restarted": clock.seconds(one.played) < started,
        "age": round(now - clock.seconds(one.played), 3),
    }


def game(one: SavedGame, now: float) -> dict[str, Any]:
    play = _play(one)
    return play | {
        "id": one.uid,
        "number": one.number,
        "evening": one.evening_uid,
        "age": round(now - clock.seconds(one.played), 3),
        "stamp": _hashed(play),
    }


def stamp(one: SavedGame) -> str:
    """Changes with anything about a game that a phone's operations could have rested on."""
    return _hashed(_play(one))


def _hashed(play: dict[str, Any]) -> str:
    return blake2s(compact(play).encode(), digest_size=8).hexdigest()


def _play(one: SavedGame) -> dict[str, Any]:
    setup = one.setup
    seated = zip(one.player_uids, setup.players, strict=True)
    return {
        "players": [{"id": uid, "name": name} for uid, name in seated],
        "sides": setup.sides,
        "dealer": setup.dealer,
        "rules": setup.rules.to_json(),
        "start": setup.opening,
        "usual_target": setup.usual_target,
        "abandoned": one.abandoned,
        "called": one.called,
        "removed": one.removed,
        "continues": one.continues,
        "rounds": [
            {
                "id": one.round_uids[slot],
                "versions": [e and {"entry": e.to_json(), "typed": e.typed} for _, e in past],
            }
            for slot, past in one.history.items()
        ],
    }
