"""Starting games, and changing anything about one but its rounds."""

import sqlite3
from dataclasses import replace
from datetime import date

from ..scoring.message import refusal, say
from ..scoring.names import fold
from ..scoring.setup import Setup
from . import clock, evenings, players, saved
from .books import Book, new_id, next_number
from .database import NotFound
from .saved import SavedGame


def get(book: Book, number: int) -> SavedGame:
    for game in saved.select(book, "AND g.number = ?", number):
        return game
    raise NotFound


def recent(book: Book, count: int) -> list[SavedGame]:
    """The games played last, newest first."""
    return saved.select(
        book, "AND NOT g.removed ORDER BY g.played DESC, g.number DESC LIMIT ?", count
    )


def start(book: Book, setup: Setup, token: str, today: date) -> int:
    """Start a game, unless this very form has just started it. Returns its number."""
    with book.writing() as db:
        for game in _open_tonight(db, book):
            if token and game.token == token and _same_table(game.setup, setup):
                return game.number
        return _insert(db, book, setup, token, today)


def play_again(book: Book, number: int, today: date) -> int:
    """Start a game's rematch, or join the one that another phone has started."""
    with book.writing() as db:
        setup = saved.load(db, book, number).rematch()
        for game in _open_tonight(db, book):
            if game.number > number and set(game.setup.players) == set(setup.players):
                return game.number
        return _insert(db, book, setup, "", today)


def following(book: Book, game: SavedGame) -> SavedGame | None:
    """The game that this one's players have moved on to, if they are still playing it."""
    tonight = evenings.tonight(book)
    later = [g for g in tonight.games if g.number > game.number and g.open] if tonight else []
    together = (other for other in later if set(other.setup.players) & set(game.setup.players))
    return max(together, key=lambda other: other.number, default=None)


def reseat(book: Book, number: int, setup: Setup, rounds_seen: int) -> None:
    """Put names, teams and the dealer right. `setup.dealer` deals after `rounds_seen` rounds."""
    with book.writing() as db:
        game = saved.load(db, book, number)
        if game.entries and setup.sides != game.setup.sides:
            message = say(
                "The rounds so far were scored for %(sides)s sides. Keep %(sides)s sides,"
                " or start a new game.",
                sides=game.setup.sides,
            )
            raise refusal(message, "sides")
        if setup.sides != game.setup.sides:  # removed rounds could no longer be put back
            db.execute("DELETE FROM entries WHERE game_id = ?", [game.id])
        dealer = (setup.dealer - rounds_seen) % len(setup.players)
        db.execute(
            "UPDATE games SET sides = ?, dealer = ? WHERE id = ?", [setup.sides, dealer, game.id]
        )
        if setup.players != game.setup.players:
            players.reseat(db, book, game.id, setup.players)


def set_target(book: Book, number: int, target: int) -> None:
    with book.writing() as db:
        game = saved.load(db, book, number)
        rules = saved.compact(game.retargeted(target).rules.to_json())
        db.execute("UPDATE games SET rules = ? WHERE id = ?", [rules, game.id])


def abandon(book: Book, number: int) -> None:
    with book.writing() as db:
        if (game := saved.load(db, book, number)).open:
            db.execute("UPDATE games SET abandoned = 1 WHERE id = ?", [game.id])


def resume(book: Book, number: int, today: date) -> None:
    with book.writing() as db:
        game = saved.load(db, book, number)
        db.execute("UPDATE games SET abandoned = 0 WHERE id = ?", [game.id])
        if replace(game, abandoned=False).open:
            bring_to_tonight(db, book, game, today)


def set_removed(book: Book, number: int, removed: bool) -> None:
    with book.writing() as db:
        game = saved.load(db, book, number)
        db.execute("UPDATE games SET removed = ? WHERE id = ?", [removed, game.id])


def bring_to_tonight(db: sqlite3.Connection, book: Book, game: SavedGame, today: date) -> None:
    db.execute(
        "UPDATE games SET evening_id = ?, played = ? WHERE id = ?",
        [evenings.carry_on(db, book, today), clock.now(), game.id],
    )


def _open_tonight(db: sqlite3.Connection, book: Book) -> list[SavedGame]:
    tonight = evenings.tonight_id(db, book)
    rows = saved.fetch_evenings(db, book, [tonight] if tonight else [])
    return [game for game in map(saved.build, rows) if game.open]


def _same_table(one: Setup, other: Setup) -> bool:
    same_players = list(map(fold, one.players)) == list(map(fold, other.players))
    return same_players and (one.sides, one.rules) == (other.sides, other.rules)


def _insert(db: sqlite3.Connection, book: Book, setup: Setup, token: str, today: date) -> int:
    number = next_number(db, book, "games")
    evening_id = evenings.carry_on(db, book, today)
    rules = saved.compact(setup.rules.to_json())
    [(game_id,)] = db.execute(
        "INSERT INTO games (book_id, number, uid, evening_id, sides, dealer, rules, played, token)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        [
            book.id,
            number,
            new_id(),
            evening_id,
            setup.sides,
            setup.dealer,
            rules,
            clock.now(),
            token,
        ],
    )
    players.seat(db, book, game_id, setup.players)
    return number
