"""Saving rounds. Entries are only ever appended, and each form says what it was based on."""

import sqlite3
from datetime import date
from typing import NamedTuple

from ..scoring.entry import Entry
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import refusal, say
from . import games, saved
from .books import Book
from .database import NotFound
from .saved import SavedGame


class Basis(NamedTuple):
    """What a form knew. A program may leave any of it out, and so give up that protection."""

    token: str = ""  # one-time id
    slot: int | None = None  # the round that it is for
    seen: int | None = None  # that round's revision when the form was made


class Change(NamedTuple):
    before: SavedGame
    after: SavedGame  # the same object, if there was nothing to change
    slot: int


class Conflict(Exception):
    """`entry` was meant for a round that now holds something else, or for a closed game."""

    def __init__(self, game: SavedGame, slot: int, entry: Entry | None) -> None:
        self.game, self.slot, self.entry = game, slot, entry


def add(book: Book, game: SavedGame, entry: Entry, basis: Basis, today: date) -> Change:
    with book.writing() as db:
        game = _reload(db, book, game)
        slot = min(basis.slot or game.next_slot, game.next_slot)
        if game.has_had(basis.token, entry) or _agree(game.entry_in(slot), entry):
            return Change(game, game, slot)
        if slot != game.next_slot or not game.open:
            raise Conflict(game, slot, entry)
        games.bring_to_tonight(db, book, game, today)
        return _append(db, book, game, slot, entry, basis.token)


def correct(book: Book, game: SavedGame, entry: Entry | None, basis: Basis) -> Change:
    """Replace a round's entry or, with None, remove the round."""
    with book.writing() as db:
        game = _reload(db, book, game)
        if basis.slot is None or basis.slot not in game.history:
            raise NotFound
        slot, current = basis.slot, game.entry_in(basis.slot)
        stale = basis.seen not in (None, game.revision(slot))
        if (
            game.has_had(basis.token, entry)
            or current == entry
            or (stale and _agree(current, entry))
        ):
            return Change(game, game, slot)
        if stale:
            raise Conflict(game, slot, entry)
        return _append(db, book, game, slot, entry, basis.token)


def undo(book: Book, game: SavedGame, basis: Basis) -> Change:
    """Go back to what the round held before the revision `basis.seen`."""
    past = game.history.get(basis.slot or 0, ())
    if not basis.seen or basis.seen > len(past):
        raise NotFound
    return correct(book, game, past[basis.seen - 2].entry if basis.seen > 1 else None, basis)


def _reload(db: sqlite3.Connection, book: Book, read_for: SavedGame) -> SavedGame:
    game = saved.load(db, book, read_for.number)
    if game.setup.sides != read_for.setup.sides:
        raise refusal(say("The sides of this game have just changed. Check the round again."))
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
