"""Reading games for the computer's own pages: each part of a first version, with its number."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from typing import Any

from ..scoring.game import Game
from ..scoring.round import Round
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from ..scoring.sheets import Sheet, sheet_of
from ..scoring.strangers import yields_to
from ..scoring.versions import Part, Version, parts_of
from . import players
from .books import Book

_SELECT = """SELECT g.*, d.versions, e.number AS evening, e.uid AS evening_uid, e.date
    FROM games g JOIN documents d ON d.id = document_id JOIN evenings e ON e.id = evening_id"""


@dataclass(frozen=True, kw_only=True)
class SavedGame(Game):
    versions: Sequence[Version]  # of the whole game
    number: int
    rounds: tuple[Round, ...]
    player_ids: tuple[str, ...]
    side_ids: tuple[str, ...]
    evening: int  # its number
    evening_uid: str
    date: date  # its evening's

    @property
    def whole_uid(self) -> str:
        """The id by which the table knows the game, whichever part this is."""
        return str(self.versions[0]["id"])

    def round_number(self, one: Round) -> int:
        """The number that the round has, or would have if it counted."""
        return sum(bool(other.entry) for other in self.rounds[: self.rounds.index(one)]) + 1


def select(book: Book, rest: str, *values: object) -> list[SavedGame]:
    return _read(book, f"WHERE g.book_id = ? {rest}", book.id, *values)


def find(book: Book, uid: str) -> SavedGame | None:
    return next(iter(select(book, "AND g.uid = ?", uid)), None)


def in_evenings(book: Book, evening_ids: Sequence[int]) -> list[SavedGame]:
    """In the order that the table lists and counts them: as they were begun, part by part."""

    def place(game: SavedGame) -> tuple[int, int, str, int]:
        whole = game.versions[0]
        parts = [part["part"] for part in parts_of(whole)]
        return whole["begun"], whole["played"], whole["id"], parts.index(game.uid)

    where = f"WHERE g.evening_id IN ({', '.join('?' * len(evening_ids))})"
    return sorted(_read(book, where, *evening_ids), key=place)


def sheets_of(book: Book, games: Iterable[SavedGame]) -> dict[str, Sheet]:
    """The whole games that these are parts of, by id."""
    player = partial(players.shown_uid, book)
    return {game.whole_uid: sheet_of(game.versions[0], player, game.date) for game in games}


def listed(book: Book, games: Sequence[SavedGame]) -> Sequence[SavedGame]:
    """An evening's games, less the empty ones that the table does not list either."""
    if all(game.has_play or not game.open for game in games):
        return games
    sheets = sheets_of(book, games)
    return [
        game
        for game in games
        if not any(yields_to(sheets[game.whole_uid], other) for other in sheets.values())
    ]


def new_part(
    uid: str, setup: Setup, player_ids: Sequence[str], played: int, **fields: object
) -> Part:
    seats = zip(player_ids, setup.players, strict=True)
    return {
        "part": uid,
        "players": [{"id": player_id, "name": name} for player_id, name in seats],
        "sides": setup.sides,
        "side_ids": list(player_ids[: setup.sides]),
        "dealer": setup.dealer,
        "rules": setup.rules.to_json(),
        "start": list(setup.opening),
        "usual_target": setup.usual_target,
        "carried": [],
        "rounds": [],
        "abandoned": False,
        "called": None,
        "played": played,
    } | fields


def _read(book: Book, rest: str, *values: object) -> list[SavedGame]:
    with book.database.reading():
        rows = book.database.rows(f"{_SELECT} {rest}", *values)
        seated = [players.in_game(book, row["id"]) for row in rows]
    return [_build(book, row, seats) for row, seats in zip(rows, seated, strict=True)]


def _build(book: Book, row: dict[str, Any], seats: dict[str, str]) -> SavedGame:
    versions = json.loads(row["versions"])
    parts = parts_of(versions[0])
    place = [part["part"] for part in parts].index(row["uid"])
    part = parts[place]
    rounds = tuple([Round.from_json(one) for one in part["rounds"]])
    rules, start = _rules(json.dumps(part["rules"])), _start(part["start"])
    game = SavedGame(
        Setup(
            tuple(seats.values()), part["sides"], part["dealer"], rules, start, part["usual_target"]
        ),
        tuple([one.entry for one in rounds if one.entry]),
        dealers=tuple([one.dealer for one in rounds if one.entry]),
        abandoned=part["abandoned"],
        called=part["called"],
        carried_on=place < len(parts) - 1,
        uid=row["uid"],
        versions=versions,
        number=row["number"],
        rounds=rounds,
        player_ids=tuple(seats),
        side_ids=tuple(part["side_ids"]),
        removed=versions[0]["removed"],
        played=part["played"],
        evening=row["evening"],
        evening_uid=row["evening_uid"],
        date=date.fromisoformat(row["date"]),
    )
    earlier = place and find(book, parts[place - 1]["part"])
    return _following(game, earlier, part["carried"]) if earlier else game


def _following(game: SavedGame, earlier: SavedGame, carried: Sequence[str]) -> SavedGame:
    """With the start that its earlier part now gives it."""
    places = {uid: place for place, uid in enumerate(earlier.side_ids)}
    earlier_sides, start = tuple(map(places.get, carried)), list(game.setup.opening)
    for side, place in enumerate(earlier_sides):
        if place is not None:
            start[side] = earlier.result.totals[place]
    setup = replace(game.setup, start=_start(start))
    return replace(game, setup=setup, continues=earlier.uid, earlier_sides=earlier_sides)


def _start(points: Sequence[int]) -> tuple[int, ...]:
    return tuple(points) if any(points) else ()


@lru_cache(maxsize=256)
def _rules(text: str) -> RuleSet:
    return RuleSet.from_json(json.loads(text))
