"""What the plain forms do to rounds. A program may leave out what its form saw, as None."""

from dataclasses import replace

from ..scoring.comparison import same_numbers
from ..scoring.entry import Entry
from ..scoring.round import Round
from . import clock, games
from .books import Book
from .errors import NotFound
from .game_rows import SavedGame


class Conflict(Exception):
    """`mine` was meant for a round that is now `rival`, or for a game that is over."""

    def __init__(self, game: SavedGame, rival: Round | None, mine: Entry) -> None:
        self.game, self.rival, self.mine = game, rival, mine


def find(game: SavedGame, uid: str) -> Round:
    for one in game.rounds:
        if one.id == uid:
            return one
    raise NotFound


def add(book: Book, shown: SavedGame, uid: str, entry: Entry, after: str | None) -> None:
    """`after` is the id of the last round that the form knew of, or empty before the first."""
    with games.editing(book, shown) as game:
        if any(one.id == uid for one in game.rounds):
            return
        known = game.rounds.index(find(game, after)) + 1 if after else 0
        since = [] if after is None else [one for one in game.rounds[known:] if one.entry]
        if since and _holds(game, since[0], entry):
            return
        if since or not game.open:
            last = [one for one in game.rounds if one.entry][-1:]
            raise Conflict(game, next(iter(since + last), None), entry)
        new = Round(uid, (entry,), clock.now().at, game.dealer())
        rounds = [one.to_json() for one in (*game.rounds, new)]
        games.edit(book, game, rounds=rounds, played=games.played_now(book, game))


def correct(book: Book, shown: SavedGame, uid: str, entry: Entry, seen: int | None) -> None:
    """`seen` is how many revisions the round had when the form was made."""
    with games.editing(book, shown) as game:
        old = find(game, uid)
        since = () if seen is None else old.revisions[seen:]
        if seen is not None and seen > len(old.revisions):
            raise NotFound
        if old.entry == entry or since[:1] == (entry,) or (since and _holds(game, old, entry)):
            return
        if since:
            raise Conflict(game, old, entry)
        new = replace(old, revisions=(*old.revisions, entry))
        games.edit(
            book, game, rounds=[(new if one is old else one).to_json() for one in game.rounds]
        )


def _holds(game: SavedGame, one: Round, entry: Entry) -> bool:
    return bool(one.entry and same_numbers(game.setup.rules, one.entry, entry))
