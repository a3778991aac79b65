"""Finding games, and what the plain forms do to one besides its rounds."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..scoring.message import refusal, say
from ..scoring.setup import Setup
from ..scoring.versions import PART_FIELDS, edited, new_version, parts_of, with_parts
from . import clock, documents, evenings, game_rows, players
from .books import Book, new_id
from .errors import NotFound
from .game_rows import SavedGame


def get(book: Book, number: int) -> SavedGame:
    for game in game_rows.select(book, "AND g.number = ?", number):
        return game
    raise NotFound


@contextmanager
def editing(book: Book, shown: SavedGame) -> Iterator[SavedGame]:
    """The game as it now stands, which nobody else can change until the block is left."""
    with book.writing():
        game = get(book, shown.number)
        if (game.side_ids, game.setup.rules.points) != (shown.side_ids, shown.setup.rules.points):
            raise refusal(say("The sides of this game have just changed. Check the round again."))
        yield game


def edit(book: Book, game: SavedGame, **fields: object) -> None:
    """Only inside `editing`. Each field is the whole game's, or else this part's."""
    first = game.versions[0]
    of_part = {name: value for name, value in fields.items() if name in PART_FIELDS}
    parts = [part | of_part if part["part"] == game.uid else part for part in parts_of(first)]
    changed = with_parts(first | fields, parts)
    documents.write(book, edited(game.versions, changed, new_id()[:8]), game.versions)


def start(book: Book, uid: str, setup: Setup) -> int:
    """Returns the game's number. If there is one of that id, it has been started already."""
    with book.writing():
        if not game_rows.find(book, uid):
            evening = evenings.note_play(book, clock.now())
            player_ids = players.ids_for(book, setup.players)
            part = game_rows.new_part(uid, setup, player_ids, evening.played)
            tonight = game_rows.select(book, "AND e.book_id = ?1 AND e.uid = ?2", evening.uid)
            known = [one.whole_uid for one in tonight]
            game = new_version([part], evening.uid, edits=[uid], seated_by="forms", distinct=known)
            documents.write(book, [game], [])
        return game_rows.select(book, "AND g.uid = ?", uid)[0].number


def call(book: Book, shown: SavedGame, winner: int | None) -> None:
    """End an open game now, in favour of that side."""
    with editing(book, shown) as game:
        if winner is None or not 0 <= winner < game.setup.sides:
            raise refusal(say("Choose the side that wins."), "winner")
        if game.open:
            edit(book, game, called=winner, played=played_now(book, game))
        elif game.result.winner != winner:
            raise refusal(say("This game is already over."))


def played_now(book: Book, game: SavedGame) -> int:
    """Note play in tonight's game. A past evening's game stays as old as it is."""
    tonight = evenings.under_way(book, now := clock.now())
    if tonight and tonight.uid == game.evening_uid:
        return evenings.note_play(book, now).played
    return game.played
