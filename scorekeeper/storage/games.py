"""Finding games, and what the plain forms do to one besides its rounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..scoring.calendar import Moment
from ..scoring.copy import GameCopy
from ..scoring.ids import first_free_id
from ..scoring.message import refusal, say
from ..scoring.setup import Setup
from . import evenings, game_rows, players
from .books import Book, new_id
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


def following(book: Book, game: SavedGame) -> SavedGame | None:
    """A later game that the same players are now playing."""
    tonight = evenings.tonight(book)
    later = [one for one in tonight.games if one.number > game.number] if tonight else []
    theirs = (one for one in later if set(one.player_ids) == set(game.player_ids))
    return next((one for one in theirs if one.open), None)


@contextmanager
def editing(book: Book, number: int) -> Iterator[SavedGame]:
    """The game as it stands, which nobody else can change until the block is left."""
    with book.writing():
        yield get(book, number)


def edit(book: Book, before: SavedGame, after: GameCopy) -> None:
    """Only inside `editing`."""
    game_rows.write(book, after.edited_from(before), before)


def start(book: Book, setup: Setup, now: Moment, uid: str = "") -> int:
    """Returns the new game's number."""
    with book.writing():
        evening = evenings.note_play(book, now)
        player_ids = players.ids_for(book, setup.players)
        game = GameCopy(
            setup,
            uid=uid or new_id(),
            player_ids=player_ids,
            side_ids=player_ids[: setup.sides],
            evening_uid=evening.uid,
            played=evening.played,
        )
        game_rows.write(book, game, None)
        [saved] = game_rows.select(book, "AND g.uid = ?", game.uid)
        return saved.number


def play_again(book: Book, number: int, now: Moment) -> int:
    """Start a game's rematch, or join the one that its players have begun."""
    with editing(book, number) as game:
        if begun := following(book, game):
            return begun.number
        day = (evenings.under_way(book, now) or now).date.isoformat()
        uid = first_free_id(lambda uid: game_rows.find(book, uid), game.uid, "again", day)
        return start(book, game.rematch(), now, uid)


def reseat(book: Book, number: int, seating: Setup, rounds_seen: int = 0) -> None:
    """Put names, teams and the dealer right. `seating.dealer` deals after `rounds_seen` rounds."""
    with editing(book, number) as game:
        same_sides = seating.sides == game.setup.sides
        if not same_sides and any(one.entry or one.aside for one in game.rounds):
            message = say(
                "The rounds so far were scored for %(sides)s sides. Keep %(sides)s sides,"
                " or start a new game.",
                sides=game.setup.sides,
            )
            raise refusal(message, "sides")
        player_ids = players.ids_for(book, seating.players)
        for uid, name in zip(player_ids, seating.players, strict=True):
            if uid in game.player_ids:
                players.respell(book, uid, name)
        side_ids = player_ids[: seating.sides]
        if same_sides:
            side_ids = tuple(game.side_ids[was] for was in seating.sides_from(game.setup))
        setup = replace(seating, dealer=(seating.dealer - rounds_seen) % len(seating.players))
        seats = replace(game, setup=setup, player_ids=player_ids, side_ids=side_ids)
        edit(book, game, game.seated_as(seats))


def set_target(book: Book, number: int, target: int) -> None:
    with editing(book, number) as game:
        edit(book, game, replace(game, setup=game.retargeted(target)))


def abandon(book: Book, number: int) -> None:
    with editing(book, number) as game:
        if game.open:
            edit(book, game, replace(game, abandoned=True))


def call(book: Book, number: int, winner: int | None, now: Moment) -> None:
    """End an open game now, in favour of that side."""
    with editing(book, number) as game:
        if winner is None or not 0 <= winner < game.setup.sides:
            raise refusal(say("Choose the side that wins."), "winner")
        if game.open:
            edit(book, game, replace(played_at(book, game, now), called=winner))
        elif game.result.winner != winner:
            raise refusal(say("This game is already over."), "winner")


def resume(book: Book, number: int, now: Moment) -> None:
    """Take back a call or carrying on, or take up an unfinished game and bring it to tonight."""
    with editing(book, number) as game:
        for later in game_rows.later_parts(book, game.uid):
            if later.entries:
                raise refusal(say("This game was carried on. Remove the next one first."))
            edit(book, later, replace(later, removed=True))
        resumed = replace(game, abandoned=False, called=None, carried_on=False)
        if resumed.open and game.called is None:
            evening = evenings.note_play(book, now)
            resumed = replace(resumed, evening_uid=evening.uid, played=evening.played)
        edit(book, game, resumed)


def set_removed(book: Book, number: int, removed: bool) -> None:
    with editing(book, number) as game:
        edit(book, game, replace(game, removed=removed))


def played_at(book: Book, game: SavedGame, now: Moment) -> SavedGame:
    """Note play in tonight's game. A past evening's game stays as old as it is."""
    tonight = evenings.under_way(book, now)
    if tonight and tonight.uid == game.evening_uid:
        return replace(game, played=evenings.note_play(book, now).played)
    return game
