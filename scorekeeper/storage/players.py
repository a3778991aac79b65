"""A scorebook's players, and the seats that they take in games.

No player is ever deleted, and a merge moves no seat: it only says whom a player is shown as. So
each undo finds all that was there.
"""

import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..scoring.message import refusal, say
from ..scoring.names import fold, loosely
from . import game_rows
from .books import Book, new_id
from .database import NotFound

_COLUMNS = "p.id, p.uid, p.name, p.hidden, p.shown_as"
_SELECT = f"SELECT {_COLUMNS} FROM players p WHERE book_id = ?"
_SEATS = "players own JOIN seats ON player_id = own.id JOIN games g ON g.id = game_id"
_SITS = f"EXISTS (SELECT 1 FROM {_SEATS} WHERE own.shown_as = p.id)"


class Player(NamedTuple):
    id: int
    uid: str
    name: str
    hidden: bool  # from the new-game form only
    shown_as: int  # their own id, unless they have been merged


class Merged(NotFound):
    """The player is another now, so the page that asks was made before that."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new


def every(book: Book, removed_too: bool = False) -> list[Player]:
    """Those who sit in a game. Anyone else was a slip of the thumb, or has been merged."""
    seated = f"EXISTS (SELECT 1 FROM {_SEATS} WHERE own.shown_as = p.id AND (? OR NOT removed))"
    with book.database.reading() as db:
        source = f"players p WHERE book_id = ? AND {seated}"
        rows = game_rows.all_at_once(db, _COLUMNS, source, [book.id, removed_too])
    return sorted(map(Player._make, rows), key=lambda player: (fold(player.name), player.id))


def get(book: Book, player_id: int) -> Player:
    with book.database.reading() as db:
        player = _get(db, book, player_id)
        if player.shown_as != player.id:
            raise Merged(player.name, _get(db, book, player.shown_as).name)
    return player


def known_as(book: Book, uid: str) -> Player | None:
    """Whoever the player with this id now is."""
    with book.database.reading() as db:
        row = db.execute(f"{_SELECT} AND uid = ?", [book.id, uid]).fetchone()
        return _get(db, book, Player(*row).shown_as) if row else None


def find_or_add(db: sqlite3.Connection, book: Book, name: str, uid: str = "") -> Player:
    if known := _named(db, book, name):
        return known
    columns = {"uid": uid or new_id(), "name": name, "folded": loosely(name)}
    player_id = book.database.insert("players", book_id=book.id, **columns)
    db.execute("UPDATE players SET shown_as = id WHERE id = ?", [player_id])
    return _get(db, book, player_id)


def find_or_add_all(
    db: sqlite3.Connection, book: Book, names: Sequence[str], hidden: Collection[str]
) -> list[int]:
    """Each name's id, in a few statements however many they are. `hidden` is folded.

    If the names have both D'Amico and D’Amico, the two stay apart.
    """
    spellings = Counter(map(loosely, {fold(name) for name in names}))

    def ids() -> list[int | None]:
        source = "players p WHERE book_id = ? AND id = shown_as"
        rows = game_rows.all_at_once(db, f"{_SITS}, id, name", source, [book.id])
        rows.sort(key=lambda row: (row[0], -row[1]))  # of namesakes, the one who counts is last
        exact, alike = ({key(name): one for _, one, name in rows} for key in (fold, loosely))
        return [
            exact.get(
                fold(name), alike.get(loosely(name)) if spellings[loosely(name)] == 1 else None
            )
            for name in names
        ]

    new: dict[str, tuple[object, ...]] = {}
    for name, known in zip(names, ids(), strict=True):
        if not known:
            new.setdefault(fold(name), (new_id(), name, loosely(name), fold(name) in hidden))
    db.execute(
        "INSERT INTO players (book_id, uid, name, folded, hidden)"
        f" SELECT ?, {game_rows.unpacked(4)} FROM json_each(?)",
        [book.id, game_rows.compact(list(new.values()))],
    )
    db.execute("UPDATE players SET shown_as = id WHERE shown_as IS NULL")
    return [one for one in ids() if one]


def seat(db: sqlite3.Connection, book: Book, game_id: int, names: Sequence[str]) -> None:
    """Give a game these players. One who has sat in it before sits under the same name again,
    so that a merge can still be undone."""
    columns = "game_id, player_id"
    db.execute(
        f"INSERT INTO former_seats ({columns}) SELECT {columns} FROM seats WHERE game_id = ?",
        [game_id],
    )
    query = """SELECT shown_as, p.id FROM former_seats f JOIN players p ON p.id = player_id
        WHERE game_id = ? ORDER BY f.id"""
    were = dict(db.execute(query, [game_id]))
    seated: dict[int, Player] = {}
    for place, name in enumerate(names):
        player = find_or_add(db, book, name)
        if player.id in seated:
            message = say(
                "%(name)s is in the game twice. Tell them apart with an initial.", name=player.name
            )
            raise refusal(message, f"player-{place}")
        if player.id in were and player.name != name:  # retyped in their own game: a correction
            db.execute("UPDATE players SET name = ? WHERE id = ?", [name, player.id])
        seated[player.id] = player
    db.execute("DELETE FROM seats WHERE game_id = ?", [game_id])
    db.executemany(
        "INSERT INTO seats (game_id, seat, player_id) VALUES (?, ?, ?)",
        [(game_id, place, were.get(one, one)) for place, one in enumerate(seated)],
    )


def rename(book: Book, player_id: int, name: str) -> None:
    with book.writing() as db:
        player = get(book, player_id)
        if other := _rival(db, book, player, name):
            message = say(
                "There is already a player called %(name)s. If they are one person, merge them.",
                name=other.name,
            )
            raise refusal(message, "name")
        query = "UPDATE players SET name = ?, folded = ? WHERE id = ?"
        db.execute(query, [name, loosely(name), player.id])


def set_hidden(book: Book, player_id: int, hidden: bool) -> None:
    with book.writing() as db:
        db.execute("UPDATE players SET hidden = ? WHERE id = ?", [hidden, get(book, player_id).id])


def merge(book: Book, player_id: int, into_id: int) -> Player:
    """Show one player's games as another's. Returns the first."""
    with book.writing() as db:
        player, into = _get(db, book, player_id), get(book, into_id)
        if player.shown_as == into.id:
            return player
        games = f"SELECT g.number FROM {_SEATS} WHERE own.shown_as = ? AND NOT removed"
        both = [get(book, player.id).id, into.id]
        if shared := db.execute(f"{games} INTERSECT {games} LIMIT 1", both).fetchone():
            message = say(
                "%(one)s and %(other)s both sat in game %(game)s, so they are two people.",
                one=player.name,
                other=into.name,
                game=shared[0],
            )
            raise refusal(message, "into")
        _put_under(db, player, into.id)
        return player


def merged_into(book: Book, player: Player) -> list[Player]:
    """The newest player first."""
    query = f"{_SELECT} AND shown_as = ? AND id != shown_as ORDER BY id DESC"
    return [Player(**row) for row in book.database.rows(query, book.id, player.id)]


def unmerge(book: Book, player_id: int, name: str, uid: str = "") -> None:
    """Separate a player again, with those who had been merged into them.

    `uid` says which, if two had that name.
    """
    with book.writing() as db:
        for player in merged_into(book, get(book, player_id)):
            if player.name == name and uid in ("", player.uid):
                if _rival(db, book, player, name):
                    text = say(
                        "Another player is now called %(name)s. Rename them first.", name=name
                    )
                    raise refusal(text)
                _put_under(db, player, None)
                break


def check_apart(db: sqlite3.Connection, game_id: int) -> None:
    """A removed game's players may have been merged since."""
    query = """SELECT group_concat(name, ' = ') FROM seats JOIN players ON id = player_id
        WHERE game_id = ? GROUP BY shown_as HAVING count(*) > 1"""
    if twins := db.execute(query, [game_id]).fetchone():
        message = say(
            "Two of its players have been merged: %(names)s. Separate them first.", names=twins[0]
        )
        raise refusal(message)


def _put_under(db: sqlite3.Connection, player: Player, parent: int | None) -> None:
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", [parent, player.id])
    db.execute(
        """WITH RECURSIVE family (id) AS
            (SELECT ?1 UNION SELECT p.id FROM players p JOIN family ON merged_into = family.id)
        UPDATE players SET shown_as = ?2 WHERE id IN family""",
        [player.id, parent or player.id],
    )


def _get(db: sqlite3.Connection, book: Book, player_id: int) -> Player:
    if row := db.execute(f"{_SELECT} AND id = ?", [book.id, player_id]).fetchone():
        return Player(*row)
    raise NotFound


def _namesakes(db: sqlite3.Connection, book: Book, name: str) -> list[tuple[Player, bool]]:
    """Everyone who answers to a name, and whether they sit in any game."""
    query = f"""SELECT {_COLUMNS}, {_SITS}
        FROM players p WHERE book_id = ? AND folded = ? AND id = shown_as"""
    return [(Player(*row[:-1]), row[-1]) for row in db.execute(query, [book.id, loosely(name)])]


def _named(db: sqlite3.Connection, book: Book, name: str) -> Player | None:
    found = _namesakes(db, book, name)
    found.sort(key=lambda one: (fold(one[0].name) != fold(name), not one[1]))
    return found[0][0] if found else None


def _rival(db: sqlite3.Connection, book: Book, player: Player, name: str) -> Player | None:
    """Who else has the name. Two that a scorebook already keeps apart may stay apart."""
    alike = loosely(name) == loosely(player.name)
    others = (one for one, seated in _namesakes(db, book, name) if seated and one.id != player.id)
    return next((one for one in others if not alike or fold(one.name) == fold(name)), None)
