"""Saving rounds. Entries are only ever appended, and each form says what it was based on."""

import sqlite3
from datetime import date
from typing import NamedTuple

from ..scoring.entry import Entry
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import refusal, say
from . import clock, games, saved
from .books import Book
from .database import NotFound
from .evenings import QUIET_HOURS
from .saved import SavedGame


class Basis(NamedTuple):
    """What a form knew. A program may leave any of it out, and so give up that protection."""

    token: str = ""  # one-time id
    slot: int | None = None  # the round that it is for
    seen: int | None = None  # that round's revision when the form was made
    sides: int | None = None


class Change(NamedTuple):
    before: SavedGame
    after: SavedGame  # the same object, if there was nothing to change
    slot: int


class Conflict(Exception):
    """`entry` was meant for a round that now holds something else, or for a closed game."""

    def __init__(self, game: SavedGame, slot: int, entry: Entry | None) -> None:
        self.game, self.slot, self.entry = game, slot, entry


def add(
    book: Book, number: int, entry: Entry, basis: Basis, today: date, waited_hours: float = 0
) -> Change:
    with book.writing() as db:
        game = _load(db, book, number, basis)
        repeated = game.slot_that_had(basis.token, entry)
        slot = repeated or game.slot_for(basis.slot)
        if repeated or _agree(game.entry_in(slot), entry):
            return Change(game, game, slot)
        if slot != game.next_slot or not game.open:
            raise Conflict(game, slot, entry)
        # A round that sat on a phone overnight belongs to the evening that it was played on.
        held_up = waited_hours > 0.25 and game.played > clock.now(-waited_hours - QUIET_HOURS)
        if not held_up:
            games.bring_to_tonight(db, book, game, today)
        return _append(db, book, game, slot, entry, basis.token)


def correct(book: Book, number: int, entry: Entry | None, basis: Basis) -> Change:
    """Replace a round's entry or, with None, remove the round."""
    with book.writing() as db:
        game = _load(db, book, number, basis)
        if basis.slot is None or basis.slot not in game.history:
            raise NotFound
        slot, current = basis.slot, game.entry_in(basis.slot)
        stale = basis.seen not in (None, game.revision(slot))
        same = current == entry or (stale and _agree(current, entry))
        if same or game.slot_that_had(basis.token, entry):
            return Change(game, game, slot)
        if stale:
            raise Conflict(game, slot, entry)
        return _append(db, book, game, slot, entry, basis.token)


def undo(book: Book, game: SavedGame, basis: Basis, back_to: int | None) -> Change:
    """Give a round one of its earlier revisions again. Revision 0 is no round at all."""
    past = game.history.get(basis.slot or 0, ())
    if back_to is None or back_to > len(past):
        raise NotFound
    entry = past[back_to - 1].entry if back_to else None
    return correct(book, game.number, entry, basis._replace(sides=game.setup.sides))


def check_sides(game: SavedGame, basis: Basis) -> None:
    if basis.sides not in (None, game.setup.sides):
        raise refusal(say("The sides of this game have just changed. Check the round again."))


def _load(db: sqlite3.Connection, book: Book, number: int, basis: Basis) -> SavedGame:
    game = saved.load(db, book, number)
    check_sides(game, basis)
    return game


def _agree(one: Entry | None, other: Entry | None) -> bool:
    return one is not None and other is not None and one.agrees_with(other)


def _append(
    db: sqlite3.Connection, book: Book, game: SavedGame, slot: int, entry: Entry | None, token: str
) -> Change:
    if entry and not game.entry_in(slot) and len(game.entries) >= MOST_ROUNDS:
        raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))
    db.execute(
        "INSERT INTO entries (game_id, slot, revision, token, data) VALUES (?, ?, ?, ?, ?)",
        [game.id, slot, game.revision(slot) + 1, token, entry and saved.compact(entry.to_json())],
    )
    return Change(game, saved.load(db, book, game.number), slot)
