"""Saving rounds. Entries are only ever appended, and each form says what it was based on."""

import sqlite3
from typing import NamedTuple

from ..scoring.entry import Entry
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import refusal, say
from . import game_rows, games
from .books import Book, new_id
from .clock import Moment
from .database import NotFound
from .game_rows import SavedGame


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


def add(book: Book, number: int, entry: Entry, basis: Basis, moment: Moment) -> Change:
    with book.writing() as db:
        game = _load(db, book, number, basis)
        repeated = game.slot_that_had(basis.token, entry)
        slot = repeated or game.slot_for(basis.slot)
        if repeated or _agree(game.entry_in(slot), entry):
            return Change(game, game, slot)
        if slot != game.next_slot or not game.open:
            raise Conflict(game, slot, entry)
        games.note_play(db, book, game, moment, game.mending)
        append(db, game, slot, entry, basis.token)
        return Change(game, game_rows.load(db, book, number), slot)


def put(
    book: Book, game: SavedGame, uid: str, entry: Entry | None, before: str, moment: Moment
) -> None:
    """Save a round by its id, for a phone that has seen the game as it stands.

    A new one goes last, or else before the round with the id `before`.
    """
    slots = {known: slot for slot, known in game.round_uids.items()}
    slot = slots.get(uid, game.next_slot)
    if game.entry_in(slot) == entry:
        return
    with book.writing() as db:
        append(db, game, slot, entry, uid=uid)
        if uid not in slots:
            games.note_play(db, book, game, moment, game.mending)
            if before in slots:
                _move_before(db, game, slot, slots[before])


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
        append(db, game, slot, entry, basis.token)
        return Change(game, game_rows.load(db, book, number), slot)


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
    game = game_rows.load(db, book, number)
    check_sides(game, basis)
    return game


def _agree(one: Entry | None, other: Entry | None) -> bool:
    return one is not None and other is not None and one.agrees_with(other)


def append(
    db: sqlite3.Connection,
    game: SavedGame,
    slot: int,
    entry: Entry | None,
    token: str = "",
    uid: str = "",
) -> None:
    if entry and not game.entry_in(slot) and len(game.entries) >= MOST_ROUNDS:
        raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))
    uid = game.round_uids.get(slot) or uid or new_id()
    db.execute(
        "INSERT INTO entries (game_id, slot, revision, uid, token, data, typed)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [game.id, slot, game.revision(slot) + 1, uid, token, *game_rows.entry_columns(entry)],
    )


def _move_before(db: sqlite3.Connection, game: SavedGame, slot: int, later: int) -> None:
    order = list(game.history)
    order.insert(order.index(later), slot)
    db.executemany(
        "UPDATE entries SET place = ? WHERE game_id = ? AND slot = ? AND revision = 1",
        [(place, game.id, moved) for place, moved in enumerate(order, 1)],
    )
