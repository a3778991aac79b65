"""Games and evenings as phones hold them. static/types.d.ts has the same shapes."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..scoring.calendar import EveningCopy
from ..scoring.copy import PARTS, GameCopy
from ..scoring.entry import Entry
from ..scoring.message import refusal, say
from ..scoring.round import Mark, Revision, Round
from ..scoring.setup import Setup
from ..storage.game_rows import SavedGame, round_to_json
from ..storage.receiving import Parcel, Refusal
from . import shapes
from .game_parts import Unreadable, read_called, read_entry, read_game_setup, read_seat, within
from .shapes import count, flag, get, identifier, identifiers, items, wrong

LONGEST_TYPING = 20  # characters in a field's name, or in what was typed there


def evening_to_json(evening: EveningCopy) -> dict[str, Any]:
    return {
        "id": evening.uid,
        "date": evening.date.isoformat(),
        "begun": evening.begun,
        "played": evening.played,
        "ended": evening.ended,
        "date_edits": evening.date_edits,
        "ended_edits": evening.ended_edits,
    }


def game_to_json(game: SavedGame) -> dict[str, Any]:
    setup = game.setup
    seated = zip(game.player_ids, setup.players, strict=True)
    return {
        "id": game.uid,
        "number": game.number,
        "evening": game.evening_uid,
        "played": game.played,
        "players": [{"id": uid, "name": name} for uid, name in seated],
        "sides": setup.sides,
        "side_ids": game.side_ids,
        "dealer": setup.dealer,
        "rules": setup.rules.to_json(),
        "start": setup.opening,
        "usual_target": setup.usual_target,
        "abandoned": game.abandoned,
        "called": game.called,
        "removed": game.removed,
        "continues": game.continues,
        "carried": game.carried,
        "carried_on": game.carried_on,
        "played_on": game.played_on,
        "edits": game.edits,
        "seated_by": game.seated_by,
        "distinct": game.distinct,
        "rounds": [round_to_json(one) for one in game.rounds],
    }


def read_parcel(data: dict[str, Any]) -> Parcel:
    """A game that cannot be read is left out, with the reason."""
    evenings, knew = {}, {}
    for evening in items(data, "evenings", dict, optional=True):
        uid = identifier(evening, "id")
        evenings[uid], knew[uid] = _evening(evening, uid), identifiers(evening, "knew")
    games, unreadable, respelled = [], {}, dict[str, str]()
    for sent in items(data, "games", dict, optional=True):
        uid = identifier(sent, "id")
        try:
            with within():
                game = _game(sent, uid)
                if game.evening_uid not in evenings:
                    raise refusal(say("“%(key)s” is missing.", key="evening"))
        except Unreadable as error:
            unreadable[uid] = Refusal(error.message, error.setup, tuple(error.place))
            continue
        games.append(game)
        seated = zip(sent["players"], game.setup.players, strict=True)
        respelled |= {player["id"]: name for player, name in seated if player.get("respelled")}
    return Parcel(games, evenings, knew, respelled, unreadable)


def _evening(data: dict[str, Any], uid: str) -> EveningCopy:
    return EveningCopy(
        uid=uid,
        date=shapes.day(data, "date"),
        begun=None if data.get("begun") is None else shapes.milliseconds(data, "begun"),
        played=shapes.milliseconds(data, "played"),
        ended=flag(data, "ended"),
        date_edits=count(data, "date_edits"),
        ended_edits=count(data, "ended_edits"),
    )


def _game(data: dict[str, Any], uid: str) -> GameCopy:
    players, edits = items(data, "players", dict), get(data, "edits", dict)
    setup = read_game_setup(data, [get(player, "name", str) for player in players])
    carried = identifiers(data, "carried", blanks=True)
    if len(carried) not in (0, setup.sides):
        raise wrong("carried", say("a list with a number for each side"))
    return GameCopy(
        setup,
        abandoned=flag(data, "abandoned"),
        called=read_called(data, setup),
        continues=identifier(data, "continues", optional=True),
        uid=uid,
        rounds=_rounds(data, setup),
        player_ids=tuple(identifier(player, "id") for player in players),
        side_ids=identifiers(data, "side_ids"),
        carried=carried,
        played_on=flag(data, "played_on"),
        removed=flag(data, "removed"),
        evening_uid=identifier(data, "evening"),
        played=shapes.milliseconds(data, "played"),
        edits={part: number for part in PARTS if (number := count(edits, part))},
        seated_by=identifier(data, "seated_by", optional=True),
        distinct=flag(data, "distinct"),
    )


def _rounds(data: dict[str, Any], setup: Setup) -> tuple[Round, ...]:
    rounds: dict[str, Round] = {}
    for sent in items(data, "rounds", dict):
        number = sum(bool(one.entry) for one in rounds.values()) + 1
        with within(say("round %(number)s", number=number)):
            if (uid := identifier(sent, "id")) in rounds:
                raise refusal(say("The id %(id)s is used twice in the file.", id=uid))
            rounds[uid] = Round(
                uid,
                _revisions(get(sent, "revisions", list), setup),
                shapes.milliseconds(sent, "at"),
                identifiers(sent, "other_ids"),
                identifiers(sent, "differs_from"),
                dealer=read_seat(shapes.maybe(sent, "dealer", int), setup),
            )
    return tuple(rounds.values())


def _revisions(sent: list[Any], setup: Setup) -> tuple[Revision, ...]:
    """Earlier numbers that are refused are left out, so that a correction clears a refusal."""
    revisions = []
    for data in sent[:-1]:
        with suppress(Unreadable), within():
            revisions.append(_revision(data, setup))
    newest = _revision(sent[-1] if sent else None, setup)
    if newest is Mark.ASIDE and not any(isinstance(one, Entry) for one in revisions):
        newest = Mark.REMOVED
    return (*revisions, newest)


def _revision(data: Any, setup: Setup) -> Revision:
    if data in ("removed", "aside"):
        return Mark(data)
    if not isinstance(data, dict):
        raise wrong("revisions", say("an object"))
    return replace(read_entry(get(data, "entry", dict), setup), typed=_typing(data.get("typed")))


def _typing(typed: Any) -> dict[str, str] | None:
    """A round is whole without it, so odd typing is taken as unknown."""
    texts = [*typed, *typed.values()] if isinstance(typed, dict) else [None]
    plain = (
        type(text) is str and len(text) <= LONGEST_TYPING and text.isprintable() for text in texts
    )
    return typed if all(plain) else None
