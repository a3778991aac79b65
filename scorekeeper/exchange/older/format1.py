"""Rounds that format 1 left on a phone, under `round:`. Its forms named a round by its slot."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...scoring.ids import derived_id
from ...scoring.message import Refused, say
from ...scoring.numbers import whole_number
from ...scoring.rules import read_round
from ...storage import game_rows, rounds
from ...storage.books import Book
from ...storage.errors import NotFound
from ...storage.game_rows import SavedGame
from ..shapes import get, identifier, wrong
from .format3 import reading


def take(book: Book, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Save those that were waiting. Returns the rest as drafts, by name, for the phone to keep."""
    for name, old in stored.items():
        with reading(name):
            _check(name, old)
    drafts, saved = {}, dict[tuple[str, int], str]()
    for name, old in sorted(stored.items(), key=lambda item: int(item[1]["basis"]["slot"])):
        basis, slot = old["basis"], int(old["basis"]["slot"])
        if not (game := game_rows.find(book, basis["game"])):
            continue  # it went with a restore
        correcting = f"slot-{slot}" if name.startswith("edit:") else ""
        after = saved.get((game.uid, slot - 1)) or (f"slot-{slot - 1}" if slot > 1 else "")
        uid = correcting or derived_id(name)
        if (
            old.get("waiting")
            and int(basis["sides"]) == game.setup.sides
            and _save(book, game, old, uid, after)
        ):
            saved[game.uid, slot] = uid if uid in _ids(book, game) else f"slot-{slot}"
        else:
            draft = _draft(game, old["typed"], after) | ({"correcting": uid} if correcting else {})
            drafts[f"draft/{game.whole_uid}/{correcting or 'next'}"] = draft
    return drafts


def _check(name: str, old: dict[str, Any]) -> None:
    basis = get(old, "basis", dict)
    identifier(basis, "game")
    for key in ("slot", "sides", *(["seen"] if name.startswith("edit:") else [])):
        if whole_number(str(basis.get(key))) is None:
            raise wrong(key, say("a whole number"))
    for fields in (get(old, "typed", dict), get(old, "values", dict)):
        for field in fields:
            get(fields, field, str)


def _ids(book: Book, game: SavedGame) -> list[str]:
    return [
        one.id for now in game_rows.select(book, "AND g.uid = ?", game.uid) for one in now.rounds
    ]


def _save(book: Book, game: SavedGame, old: Mapping[str, Any], uid: str, after: str) -> bool:
    for fields in (old["typed"], old["values"]):
        entry, problems = read_round(game.setup.rules, game.setup.sides, fields)
        if not problems:
            with suppress(rounds.Conflict, NotFound, Refused):
                if uid.startswith("slot-"):
                    rounds.correct(book, game, uid, entry, int(old["basis"]["seen"]))
                else:
                    rounds.add(book, game, uid, entry, after)
                return True
    return False


def _draft(game: SavedGame, typed: Mapping[str, str], after: str) -> dict[str, Any]:
    teams = [game.player_ids[side :: game.setup.sides] for side in range(game.setup.sides)]
    sides = [{"id": uid, "players": team} for uid, team in zip(game.side_ids, teams, strict=True)]
    blank = {"steps": [], "counted": [], "verdicts": False, "remembered": False}
    return {"game": game.whole_uid, "sides": sides, "after": after, "typed": typed, **blank}
