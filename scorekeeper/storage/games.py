"""Starting games, and changing anything about one but its rounds."""

import sqlite3
from dataclasses import replace

from ..scoring.game import Game, rematch_id
from ..scoring.message import refusal, say
from ..scoring.names import fold
from ..scoring.setup import Setup
from . import evenings, game_rows, players
from .books import Book, new_id, next_number
from .clock import Moment
from .database import NotFound
from .game_rows import SavedGame


def find(book: Book, uid: str) -> SavedGame | None:
    return next(iter(game_rows.select(book, "AND g.uid = ?", uid)), None)


def get(book: Book, number: int) -> SavedGame:
    for game in game_rows.select(book, "AND g.number = ?", number):
        return game
    raise NotFound


def recent(book: Book, count: int) -> list[SavedGame]:
    """The games played last, newest first."""
    return game_rows.select(
        book, "AND NOT g.removed ORDER BY g.played DESC, g.number DESC LIMIT ?", count
    )


def removed(book: Book) -> list[SavedGame]:
    return game_rows.select(book, "AND g.removed")


def start(book: Book, setup: Setup, token: str, moment: Moment) -> int:
    """Start a game, unless this very form has just started it. Returns its number."""
    with book.writing() as db:
        for game in _open_tonight(db, book):
            if token and game.token == token and _same_table(game.setup, setup):
                return game.number
        return add(book, Game(setup), new_id(), moment, token)


def play_again(book: Book, number: int, moment: Moment) -> int:
    """Start a game's rematch, or join the one that another phone has started."""
    with book.writing() as db:
        parent = game_rows.load(db, book, number)
        for game in _open_tonight(db, book):
            if game.number > number and set(game.setup.players) == set(parent.setup.players):
                return game.number
        uid = rematch_id(parent.uid)
        while find(book, uid):
            uid = rematch_id(uid)
        return add(book, Game(parent.rematch()), uid, moment)


def add(book: Book, game: Game, uid: str, moment: Moment, token: str = "") -> int:
    """Add a game that has no rounds yet. Returns its number."""
    with book.writing() as db:
        number, evening_id = next_number(db, book, "games"), evenings.carry_on(db, book, moment)
        # Last in its evening, even if a clock that is behind makes it look the earlier.
        [(played,)] = db.execute("SELECT played FROM evenings WHERE id = ?", [evening_id])
        columns = game_rows.setup_columns(game.setup) | {
            "book_id": book.id,
            "number": number,
            "uid": uid,
            "evening_id": evening_id,
            "played": played,
            "token": token,
            "continues": game.continues,
        }
        game_id = book.database.insert("games", **columns)
        players.seat(db, book, game_id, game.setup.players)
        return number


def following(book: Book, game: SavedGame) -> SavedGame | None:
    """The game that this one's players have moved on to, if they are still playing it."""
    tonight = evenings.tonight(book)
    later = [g for g in tonight.games if g.number > game.number and g.open] if tonight else []
    together = (other for other in later if set(other.setup.players) & set(game.setup.players))
    return max(together, key=lambda other: other.number, default=None)


def reseat(book: Book, number: int, seating: Setup, rounds_seen: int = 0) -> None:
    """Put names, teams and the dealer right. `seating.dealer` deals after `rounds_seen` rounds."""
    with book.writing() as db:
        game = game_rows.load(db, book, number)
        old = game.setup
        if game.entries and seating.sides != old.sides:
            message = say(
                "The rounds so far were scored for %(sides)s sides. Keep %(sides)s sides,"
                " or start a new game.",
                sides=old.sides,
            )
            raise refusal(message, "sides")
        dealer = (seating.dealer - rounds_seen) % len(seating.players)
        game_rows.update(db, game, sides=seating.sides, dealer=dealer)
        if seating.sides != old.sides:  # removed rounds could no longer be put back
            db.execute("DELETE FROM entries WHERE game_id = ?", [game.id])
            game_rows.update(db, game, start="[]", called=None)
        elif (order := seating.sides_from(old)) != tuple(range(old.sides)):
            _move_points(db, game, order)
        if seating.players != old.players:
            players.seat(db, book, game.id, seating.players)


def _move_points(db: sqlite3.Connection, game: SavedGame, order: tuple[int, ...]) -> None:
    """Points follow their players into the new columns."""
    start = [game.setup.start[was] for was in order if game.setup.start]
    called = None if game.called is None else order.index(game.called)
    game_rows.update(db, game, start=game_rows.compact(start), called=called)
    db.executemany(
        "UPDATE entries SET data = ?, typed = ? WHERE game_id = ? AND slot = ? AND revision = ?",
        [
            (*game_rows.entry_columns(entry.moved(order)), game.id, slot, revision)
            for slot, past in game.history.items()
            for revision, (_, entry) in enumerate(past, 1)
            if entry
        ],
    )


def set_target(book: Book, number: int, target: int) -> None:
    with book.writing() as db:
        game = game_rows.load(db, book, number)
        game_rows.update(db, game, **game_rows.setup_columns(game.retargeted(target)))


def set_start(book: Book, number: int, start: tuple[int, ...]) -> None:
    with book.writing() as db:
        game_rows.update(db, game_rows.load(db, book, number), start=game_rows.compact(start))


def abandon(book: Book, number: int) -> None:
    with book.writing() as db:
        if (game := game_rows.load(db, book, number)).open:
            game_rows.update(db, game, abandoned=True)


def call(book: Book, number: int, winner: int | None, moment: Moment) -> None:
    """End an open game now, in favour of that side."""
    with book.writing() as db:
        game = game_rows.load(db, book, number)
        if winner is None or not 0 <= winner < game.setup.sides:
            raise refusal(say("Choose the side that wins."), "winner")
        if game.open:
            game_rows.update(db, game, called=winner)
            note_play(db, book, game, moment, mending=True)
        elif game.result.winner != winner:
            raise refusal(say("This game is already over."), "winner")


def resume(book: Book, number: int, moment: Moment) -> None:
    """Take back abandoning a game, or calling its winner."""
    with book.writing() as db:
        game = game_rows.load(db, book, number)
        for row in (
            game_rows.fetch(db, book, "AND continues = ? AND NOT removed", game.uid)
            if game.abandoned
            else ()
        ):
            if (sequel := game_rows.build(row)).entries:
                raise refusal(say("This game was carried on. Remove the next one first."))
            game_rows.update(db, sequel, removed=True)
        game_rows.update(db, game, abandoned=False, called=None)
        if replace(game, abandoned=False, called=None).open:
            note_play(db, book, game, moment, mending=game.called is not None)


def set_removed(book: Book, number: int, removed: bool) -> None:
    with book.writing() as db:
        game = game_rows.load(db, book, number)
        if not removed:
            players.check_apart(db, game.id)
        game_rows.update(db, game, removed=removed)


def note_play(
    db: sqlite3.Connection, book: Book, game: SavedGame, moment: Moment, mending: bool = False
) -> None:
    """A game belongs to the evening on which it was last played, whenever the news comes.

    Putting a past evening's game right is not play.
    """
    if mending and evenings.get(book, game.evening).over:
        return
    if not moment.late or moment.time() > game.played:
        evening_id = evenings.carry_on(db, book, moment)
        game_rows.update(db, game, evening_id=evening_id, played=moment.time())


def _open_tonight(db: sqlite3.Connection, book: Book) -> list[SavedGame]:
    tonight = evenings.tonight_id(db, book)
    rows = game_rows.fetch_evenings(db, [tonight] if tonight else [])
    return sorted((one for one in map(game_rows.build, rows) if one.open), key=lambda g: g.number)


def _same_table(one: Setup, other: Setup) -> bool:
    same_players = list(map(fold, one.players)) == list(map(fold, other.players))
    return same_players and replace(one, players=(), dealer=0) == replace(
        other, players=(), dealer=0
    )
