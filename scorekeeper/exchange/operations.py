"""Applying a phone's log, through the same checks and storage functions as the forms.

An operation is applied once, and only to a game that stands as the phone last saw it. Otherwise
that game stops, and the phone merges its play with the snapshot (static/merge.js).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..scoring.game import Game
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.names import read_name
from ..scoring.rules import read_round
from ..scoring.setup import SEATS, Setup, read_target
from ..storage import books, evenings, games, players, rounds
from ..storage.books import Book
from ..storage.clock import Moment
from ..storage.game_rows import SavedGame
from . import reader, shapes, snapshot

OLDEST = 20 * 365 * 86400  # seconds; beyond this, an age comes from a clock that was set meanwhile


@dataclass
class Outcome:
    done: list[str] = field(default_factory=list)  # operations, now or earlier
    refused: dict[str, tuple[Message, Setup | None]] = field(default_factory=dict)  # by game


def apply(book: Book, log: Sequence[dict[str, Any]], seen: Mapping[str, Any]) -> Outcome:
    """`seen` has the stamp that each game had for the phone, or None for a new one."""
    outcome, going, lost = Outcome(), dict[str, bool](), False
    with book.writing() as db:
        for operation in log:
            uid, game_uid = (shapes.identifier(operation, key) for key in ("id", "game"))
            if books.has_done(db, book, uid):
                outcome.done.append(uid)
                continue
            game = games.find(book, game_uid)
            if game_uid not in going:
                # New games wait behind one that a restore has taken, and so keep their order.
                lost = lost or (not game and seen.get(game_uid) is not None)
                going[game_uid] = snapshot.stamp(game) == seen.get(game_uid) if game else not lost
            if not going[game_uid]:
                continue
            try:
                with book.writing():
                    _apply(book, game, operation, book.database.clock())
                    books.note_done(db, book, uid)
                outcome.done.append(uid)
            except Refused as refused:
                going[game_uid] = False
                outcome.refused[game_uid] = (
                    refused.problems[0].message,
                    game.setup if game else None,
                )
    return outcome


def _apply(book: Book, game: SavedGame | None, operation: dict[str, Any], now: float) -> None:
    age = min(max(shapes.get(operation, "age", int), 0), OLDEST * 1000) / 1000
    evening = shapes.identifier(operation, "evening", optional=True)
    evening = evening or (game.evening_uid if game else "")
    moment = Moment(shapes.day(operation, "date"), now, age, evening)
    if not game:
        _start(book, operation["game"], shapes.get(operation, "set", dict), moment)
    elif "round" in operation:
        _put_round(book, game, operation, moment)
    elif "set" in operation:
        _change(book, game, shapes.get(operation, "set", dict), moment)
    elif "dated" in operation:
        evenings.set_date(book, game.evening, shapes.day(operation, "dated"))
    elif shapes.get(operation, "ended", bool):
        evenings.end(book, game.evening, moment)
    else:
        evenings.reopen(book, game.evening, moment)


def _start(book: Book, uid: str, data: dict[str, Any], moment: Moment) -> None:
    rules = reader.read_rules(shapes.get(data, "rules", dict))
    setup = reader.read_table(data | {"players": _names(book, data)}, rules)
    continues = shapes.identifier(data, "continues", optional=True)
    games.add(book, Game(setup, continues=continues), uid, moment)


def _put_round(book: Book, game: SavedGame, operation: dict[str, Any], moment: Moment) -> None:
    entry = None
    if version := shapes.maybe(operation, "version", dict):
        typed = shapes.get(version, "typed", dict)
        fields = {name: shapes.get(typed, name, str) for name in typed}
        entry, problems = read_round(game.setup.rules, game.setup.sides, fields, as_stored=True)
        if problems:
            raise Refused(*problems)
    uid, before = shapes.identifier(operation, "round"), shapes.maybe(operation, "before", str)
    rounds.put(book, game, uid, entry, before or "", moment)


def _change(book: Book, game: SavedGame, data: dict[str, Any], moment: Moment) -> None:
    number = game.number
    if "players" in data:  # the whole form: who sits where, the start and the target
        target = read_target(str(shapes.get(shapes.get(data, "rules", dict), "target", int)))
        rules = game.setup.rules.to_target(target)
        setup = reader.read_table(data | {"players": _names(book, data)}, rules)
        games.reseat(book, number, setup)
        games.set_start(book, number, setup.start)
        games.set_target(book, number, target)
    removed = shapes.flag(data, "removed") if "removed" in data else game.removed
    if game.removed and not removed:  # first, since a removed game can be given no ending
        games.set_removed(book, number, False)
    if "abandoned" in data:  # how it ended, or that it goes on
        abandoned, called = shapes.flag(data, "abandoned"), shapes.maybe(data, "called", int)
        _end(book, game, abandoned, called, moment)
    if removed:
        games.set_removed(book, number, True)


def _end(book: Book, game: SavedGame, abandoned: bool, called: int | None, moment: Moment) -> None:
    if (abandoned, called) == (game.abandoned, game.called):
        return
    if game.abandoned or game.called is not None:
        games.resume(book, game.number, moment)
    if abandoned:
        games.abandon(book, game.number)
    elif called is not None:
        games.call(book, game.number, called, moment)


def _names(book: Book, data: dict[str, Any]) -> list[str]:
    """A player is known by id first, so a name changed meanwhile makes no second player."""
    if len(seated := shapes.items(data, "players", dict)) > SEATS:
        raise refusal(say("A game has at most %(most)s players.", most=SEATS))
    names = []
    for player in seated:
        uid, name = shapes.identifier(player, "id"), read_name(shapes.get(player, "name", str), "")
        if known := players.known_as(book, uid):
            name = known.name
        else:
            with book.writing() as db:
                name = players.find_or_add(db, book, name, uid=uid).name
        names.append(name)
    return names
