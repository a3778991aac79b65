"""What the plain forms do to rounds. Each form says which round it saw, and at which revision."""

from dataclasses import replace
from typing import NamedTuple

from ..scoring.calendar import Moment
from ..scoring.comparison import same_numbers
from ..scoring.entry import Entry
from ..scoring.message import refusal, say
from ..scoring.round import Mark, Round
from . import games
from .books import Book, new_id
from .database import NotFound
from .game_rows import SavedGame


class Basis(NamedTuple):
    """What a form knew. A program may leave any of it out, and so give up that protection."""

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


def add(book: Book, number: int, entry: Entry, basis: Basis, now: Moment) -> Change:
    with games.editing(book, number) as game:
        check_sides(game, basis)
        saved_since = (slot for slot in game.slots if basis.slot and slot >= basis.slot)
        slot = next(saved_since, game.next_slot)
        if _is_saved(game, slot, entry):
            return Change(game, game, slot)
        if slot != game.next_slot or not game.open:
            raise Conflict(game, slot, entry)
        rounds = (*game.rounds, Round(new_id(), (entry,), now.at, dealer=game.dealer()))
        games.edit(book, game, replace(games.played_at(book, game, now), rounds=rounds))
        return Change(game, games.get(book, number), slot)


def correct(book: Book, number: int, entry: Entry | None, basis: Basis) -> Change:
    """Replace a round's entry or, with None, remove the round."""
    with games.editing(book, number) as game:
        check_sides(game, basis)
        if not (old := game.round_in(basis.slot or 0)):
            raise NotFound
        revision = entry or Mark.REMOVED
        stale = basis.seen not in (None, len(old.revisions))
        if old.revisions[-1] == revision or (stale and _is_saved(game, old.slot, entry)):
            return Change(game, game, old.slot)
        if stale:
            raise Conflict(game, old.slot, entry)
        rounds = tuple(one.revised(revision) if one is old else one for one in game.rounds)
        games.edit(book, game, replace(game, rounds=rounds))
        return Change(game, games.get(book, number), old.slot)


def undo(book: Book, game: SavedGame, basis: Basis, back_to: int | None) -> Change:
    """Give a round one of its earlier revisions again. Revision 0 is no round at all."""
    old = game.round_in(basis.slot or 0)
    if not old or back_to is None or back_to > len(old.revisions):
        raise NotFound
    revision = old.revisions[back_to - 1] if back_to else None
    entry = revision if isinstance(revision, Entry) else None
    return correct(book, game.number, entry, basis._replace(sides=game.setup.sides))


def check_sides(game: SavedGame, basis: Basis) -> None:
    if basis.sides not in (None, game.setup.sides):
        raise refusal(say("The sides of this game have just changed. Check the round again."))


def _is_saved(game: SavedGame, slot: int, entry: Entry | None) -> bool:
    saved = game.entry_in(slot)
    return bool(saved and entry and same_numbers(game.setup.rules, saved, entry))
