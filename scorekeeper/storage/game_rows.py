"""A game as the database holds it: one row, with its rounds as JSON, and a row for each seat."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from ..scoring.copy import GameCopy
from ..scoring.entry import Entry
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import refusal, say
from ..scoring.round import Mark, Revision, Round
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from . import clock, players
from .books import Book, next_number

_SELECT = """SELECT g.*, e.number AS evening, e.uid AS evening_uid, e.date,
    (SELECT max(rounds != '[]') FROM games
        WHERE book_id = g.book_id AND continues = g.uid AND NOT removed) AS later_part_has_rounds
    FROM games g JOIN evenings e ON e.id = g.evening_id"""


@dataclass(frozen=True, kw_only=True)
class SavedGame(GameCopy):
    id: int
    number: int
    evening: int  # its number
    date: date  # its evening's
    # For each side, the place of the one that it continues among the earlier game's sides.
    earlier_sides: tuple[int | None, ...] = ()

    def round_number(self, one: Round) -> int:
        """The number that the round has, or would have if it counted."""
        return sum(bool(other.entry) for other in self.rounds[: self.rounds.index(one)]) + 1


def select(book: Book, rest: str, *values: object) -> list[SavedGame]:
    return _read(book, f"WHERE g.book_id = ? {rest}", book.id, *values)


def find(book: Book, uid: str) -> SavedGame | None:
    return next(iter(select(book, "AND g.uid = ?", uid)), None)


def later_parts(book: Book, uid: str) -> list[SavedGame]:
    """The games that carry this one on, and are not removed. There is hardly ever a second."""
    return select(book, "AND g.continues = ? AND NOT g.removed", uid)


def in_evenings(book: Book, evening_ids: Sequence[int]) -> list[SavedGame]:
    """In the order last played."""
    where = f"WHERE g.evening_id IN ({', '.join('?' * len(evening_ids))})"
    return _read(book, f"{where} ORDER BY g.played, g.number", *evening_ids)


def write(book: Book, game: GameCopy, before: SavedGame | None) -> None:
    """Store a game in place of `before`. Sync, import and the plain forms all end here."""
    if game == before:
        return
    if len(game.entries) > MOST_ROUNDS:
        raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))
    with book.writing() as db:
        [evening] = book.rows("evenings", uid=game.evening_uid)
        table, columns = (
            book.database.table("games"),
            _columns(game) | {"evening_id": evening["id"]},
        )
        if before:
            table.update(game_id := before.id, columns)
        else:
            new = {"book_id": book.id, "uid": game.uid, "number": next_number(db, book, "games")}
            game_id = table.insert(new | columns).last_rowid or 0
        if not before or game.player_ids != before.player_ids:
            players.seat(db, book, game_id, game.player_ids)
        if before and before.removed and not game.removed:
            _check_can_come_back(book, before)
        book.grow(max(0, _revisions(game) - _revisions(before)))


def _check_can_come_back(book: Book, game: SavedGame) -> None:
    players.check_apart(book, game.id)
    if game.continues and len(later_parts(book, game.continues)) > 1:
        raise refusal(say("Another game carries on from the same one. Remove that first."))


def _revisions(game: GameCopy | None) -> int:
    return sum(len(one.revisions) for one in game.rounds) if game else 0


def _columns(game: GameCopy) -> dict[str, object]:
    setup = game.setup
    return {
        "sides": setup.sides,
        "side_ids": compact(game.side_ids),
        "dealer": setup.dealer,
        "rules": _rules_text(setup.rules),
        "start": compact(setup.start),
        "usual_target": setup.usual_target,
        "continues": game.continues,
        "carried": compact(game.carried),
        "rounds": compact([round_to_json(one) for one in _with_slots(game.rounds)]),
        "unsettled": any(one.aside for one in game.rounds) and not game.removed,
        "abandoned": game.abandoned,
        "called": game.called,
        "removed": game.removed,
        "played": clock.stamp(game.played),
        "edits": compact(game.edits),
        "seated_by": game.seated_by,
        "is_distinct": game.distinct,
    }


def _with_slots(rounds: Sequence[Round]) -> list[Round]:
    last = max((one.slot for one in rounds), default=0)
    free = iter(range(last + 1, last + 1 + len(rounds)))
    return [one if one.slot else replace(one, slot=next(free)) for one in rounds]


def _read(book: Book, rest: str, *values: object) -> list[SavedGame]:
    with book.database.reading():
        rows = book.database.rows(f"{_SELECT} {rest}", *values)
        seated = [players.in_game(book, row["id"]) for row in rows]
    return [_build(book, row, seats) for row, seats in zip(rows, seated, strict=True)]


def _build(book: Book, row: dict[str, Any], seats: dict[str, str]) -> SavedGame:
    player_ids, names = tuple(seats), tuple(seats.values())
    start = tuple(json.loads(row["start"]))
    game = SavedGame(
        setup=Setup(
            names, row["sides"], row["dealer"], _rules(row["rules"]), start, row["usual_target"]
        ),
        rounds=tuple([_round(one) for one in json.loads(row["rounds"])]),
        player_ids=player_ids,
        side_ids=tuple(json.loads(row["side_ids"])),
        continues=row["continues"],
        carried=tuple(json.loads(row["carried"])),
        carried_on=row["later_part_has_rounds"] is not None,
        played_on=bool(row["later_part_has_rounds"]),
        abandoned=bool(row["abandoned"]),
        called=row["called"],
        removed=bool(row["removed"]),
        played=clock.read_stamp(row["played"]),
        edits=json.loads(row["edits"]),
        seated_by=row["seated_by"],
        distinct=bool(row["is_distinct"]),
        id=row["id"],
        uid=row["uid"],
        number=row["number"],
        evening=row["evening"],
        evening_uid=row["evening_uid"],
        date=date.fromisoformat(row["date"]),
    ).with_dealers()
    if game.carried and (earlier := find(book, game.continues)):
        places = {uid: place for place, uid in enumerate(earlier.side_ids)}
        return replace(game.following(earlier), earlier_sides=tuple(map(places.get, game.carried)))
    return game


def round_to_json(one: Round) -> dict[str, Any]:
    """As the database and the phones both hold it."""
    rare = {"other_ids": one.other_ids, "differs_from": one.differs_from}
    revisions = [_revision_to_json(revision) for revision in one.revisions]
    usual = {
        "id": one.id,
        "slot": one.slot,
        "at": one.at,
        "dealer": one.dealer,
        "revisions": revisions,
    }
    return usual | {name: ids for name, ids in rare.items() if ids}


def _revision_to_json(revision: Revision) -> object:
    if isinstance(revision, Mark):
        return revision.value
    return {"entry": revision.to_json(), "typed": revision.typed}


def _round(data: dict[str, Any]) -> Round:
    revisions = [
        Mark(one) if isinstance(one, str) else Entry.from_json(one["entry"], one["typed"])
        for one in data["revisions"]
    ]
    other_ids, differs_from = tuple(data.get("other_ids", ())), tuple(data.get("differs_from", ()))
    slot, dealer = data["slot"], data.get("dealer")
    return Round(data["id"], tuple(revisions), data["at"], other_ids, differs_from, slot, dealer)


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


@lru_cache(maxsize=256)
def _rules(text: str) -> RuleSet:
    return RuleSet.from_json(json.loads(text))


@lru_cache(maxsize=256)
def _rules_text(rules: RuleSet) -> str:
    return compact(rules.to_json())
