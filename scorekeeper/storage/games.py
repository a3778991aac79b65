"""Finding games, and what the plain forms do to one besides its rounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..scoring.copy import GameCopy
from ..scoring.message import refusal, say
from ..scoring.setup import Setup
from . import clock, evenings, game_rows, players
from .books import Book
from .database import NotFound
from .game_rows import SavedGame

_LAST_PLAYED_FIRST = "ORDER BY g.played DESC, g.number DESC"


def get(book: Book, number: int) -> SavedGame:
    for game in game_rows.select(book, "AND g.number = ?", number):
        return game
    raise NotFound


def recent(book: Book, count: int) -> list[SavedGame]:
    return game_rows.select(book, f"AND NOT g.removed {_LAST_PLAYED_FIRST} LIMIT ?", count)


def unsettled(book: Book, count: int) -> list[SavedGame]:
    """Games with rounds that a join has set aside."""
    return game_rows.select(book, "AND g.unsettled = 1 ORDER BY g.id DESC LIMIT ?", count)


def removed(book: Book) -> list[SavedGame]:
    return game_rows.select(book, f"AND g.removed {_LAST_PLAYED_FIRST}")


@contextmanager
def editing(book: Book, shown: SavedGame) -> Iterator[SavedGame]:
    """The game as it now stands, which nobody else can change until the block is left."""
    with book.writing():
        game = get(book, shown.number)
        if (game.side_ids, game.setup.rules.points) != (shown.side_ids, shown.setup.rules.points):
            raise refusal(say("The sides of this game have just changed. Check the round again."))
        yield game


def edit(book: Book, before: SavedGame, after: GameCopy) -> None:
    """Only inside `editing`."""
    game_rows.write(book, after.edited_from(before), before)


def start(book: Book, uid: str, setup: Setup) -> int:
    """Returns the game's number. If there is one of that id, it has been started already."""
    with book.writing():
        if not game_rows.find(book, uid):
            evening = evenings.note_play(book, clock.now())
            player_ids = players.ids_for(book, setup.players)
            game = GameCopy(
                setup,
                uid=uid,
                player_ids=player_ids,
                side_ids=player_ids[: setup.sides],
                evening_uid=evening.uid,
                played=evening.played,
            )
            game_rows.write(book, game, None)
        return game_rows.select(book, "AND g.uid = ?", uid)[0].number


def call(book: Book, shown: SavedGame, winner: int | None) -> None:
    """End an open game now, in favour of that side."""
    with editing(book, shown) as game:
        if winner is None or not 0 <= winner < game.setup.sides:
            raise refusal(say("Choose the side that wins."), "winner")
        if game.open:
            edit(book, game, replace(played_now(book, game), called=winner))
        elif game.result.winner != winner:
            raise refusal(say("This game is already over."))


def put_back(book: Book, shown: SavedGame) -> None:
    with editing(book, shown) as game:
        edit(book, game, replace(game, removed=False))


def played_now(book: Book, game: SavedGame) -> SavedGame:
    """Note play in tonight's game. A past evening's game stays as old as it is."""
    tonight = evenings.under_way(book, now := clock.now())
    if tonight and tonight.uid == game.evening_uid:
        return replace(game, played=evenings.note_play(book, now).played)
    return game
