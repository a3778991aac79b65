"""Whom an export's names mean, where a player has since been renamed or merged.

An export has no ids for its players, but it has for its games. Whoever sits in Anna's seat, in
the games that both have, is the file's Anna.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..scoring.game import Game
from ..scoring.names import fold
from .books import Book

_SEATS = """SELECT g.uid AS game, own.name AS own, shown.name AS shown FROM games g
    JOIN {table} ON game_id = g.id JOIN players own ON own.id = player_id
    JOIN players shown ON shown.id = own.shown_as WHERE g.book_id = ? {order}"""


class Seat(NamedTuple):
    own: str  # the name that its player has, or had until a merge
    shown: str


def names_here(book: Book, games: Sequence[Game]) -> dict[str, str]:
    """For each name in the file's games, the name that its player has here."""
    seats = _seats(book, "seats", "ORDER BY seat")
    former_seats = _seats(book, "former_seats")
    meant: defaultdict[str, set[Seat]] = defaultdict(set)
    for game in games:
        for name, seat in _seated(game.setup.players, seats[game.uid], former_seats[game.uid]):
            meant[name].add(seat)

    here = {name: name for game in games for name in game.setup.players}
    for name, sat in meant.items():
        if len({seat.shown for seat in sat}) == 1:
            here[name] = min(sat).shown
    # Two names are one player only by a merge. Otherwise the file has put somebody else in a seat.
    claims = Counter(map(fold, here.values()))
    for name, sat in meant.items():
        if claims[fold(here[name])] > 1 and all(fold(seat.own) != fold(name) for seat in sat):
            here[name] = name
    for game in games:  # and two who sat in one game are two people
        if len({fold(here[name]) for name in game.setup.players}) < len(game.setup.players):
            here |= {name: name for name in game.setup.players}
    return here


def _seated(
    names: Sequence[str], now: list[Seat], former: list[Seat]
) -> Iterator[tuple[str, Seat]]:
    """A name that has had a seat in the game is that player. The rest take the others, in order."""
    known = {fold(name): seat for seat in (*former, *now) for name in seat}
    found = {name: known[fold(name)] for name in names if fold(name) in known}
    yield from found.items()
    strangers = [name for name in names if name not in found]
    free = [seat for seat in now if seat not in found.values()]
    if len(strangers) == len(free):
        yield from zip(strangers, free, strict=True)


def _seats(book: Book, table: str, order: str = "") -> defaultdict[str, list[Seat]]:
    """By the game's id."""
    found = defaultdict(list)
    for row in book.database.rows(_SEATS.format(table=table, order=order), book.id):
        found[row["game"]].append(Seat(row["own"], row["shown"]))
    return found
