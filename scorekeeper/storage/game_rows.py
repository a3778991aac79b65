"""Reading games for the computer's own pages: each part of a first version, with its number."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from ..scoring.game import Game
from ..scoring.ids import derived_id
from ..scoring.round import Round
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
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

    @property
    def is_split_off(self) -> bool:
        """An answer has made it out of another game's second sheet."""
        return bool(self.versions[0]["seated_by"] == self.whole_uid)

    def round_number(self, one: Round) -> int:
        """The number that the round has, or would have if it counted."""
        return sum(bool(other.entry) for other in self.rounds[: self.rounds.index(one)]) + 1

    def yields_to(self, other: "SavedGame") -> bool:
        """Two phones each began this game, and only the other has been played."""
        if self.has_play or not self.open:
            return False
        ours, theirs = self.versions[0], other.versions[0]
        # As `markOfYielding` in sheets.js has it.
        if f"yielded-{derived_id(*ours['edits'][-1:])}" in theirs["edits"]:
            return True
        if {*self.player_ids} != {*other.player_ids} or not other.has_play or other.is_split_off:
            return False
        return self._was_begun_apart_from(other) and other._went_on_after(self)

    def may_be(self, other: "SavedGame") -> bool:
        """Both have been played, at one time or with the same points. The table asks about that."""
        if not (self.has_play and other.has_play and self._was_begun_apart_from(other)):
            return False
        ours, theirs = ([sorted(one.points) for one in game.counted] for game in (self, other))
        overlap = self._went_on_after(other) and other._went_on_after(self)
        return overlap or (bool(ours) and ours == theirs)

    def _was_begun_apart_from(self, other: "SavedGame") -> bool:
        ours, theirs = self.versions[0], other.versions[0]
        unknown = theirs["id"] not in ours["distinct"] and ours["id"] not in theirs["distinct"]
        two_phones = "" != ours["seated_by"] != theirs["seated_by"] != ""
        same_people = {*self.player_ids} == {*other.player_ids}
        one_table = same_people or self._may_carry_on(other) or other._may_carry_on(self)
        return unknown and two_phones and one_table and not (self.removed or other.removed)

    def _may_carry_on(self, other: "SavedGame") -> bool:
        """It was begun from typed totals, with a latecomer or without a leaver."""
        ours, theirs = {*self.player_ids}, {*other.player_ids}
        return bool(self.setup.start and not self.continues) and (ours <= theirs or theirs <= ours)

    def _went_on_after(self, other: "SavedGame") -> bool:
        """After the other was begun."""
        return self.open or self.played >= other.versions[0]["begun"]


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
