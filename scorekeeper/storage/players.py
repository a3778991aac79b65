"""A scorebook's players, and the seats that they take in games.

No player is ever deleted, and a merge moves no seat: it only says whom a player is shown as. So
each undo finds all that was there.

A player's names are listed, and their merges and hidings counted, so that of two copies it can be
told which is the later.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..scoring.message import refusal, say
from ..scoring.names import fold, loosely, numbered_apart
from . import aliases
from .books import Book, new_id
from .errors import NotFound

MOST_NAMES = 100  # the latest that a player has had

_COLUMNS = "p.id, p.uid, p.name, p.hidden, p.shown_as, p.names, p.merge_edits, p.hidden_edits"
_SELECT = f"SELECT {_COLUMNS} FROM players p WHERE book_id = ?"
_SEATS = "players own JOIN seats ON player_id = own.id JOIN games g ON g.id = game_id"
_SITS = f"EXISTS (SELECT 1 FROM {_SEATS} WHERE own.shown_as = p.id)"


class Player(NamedTuple):
    id: int
    uid: str
    name: str
    hidden: bool  # from the new-game form only
    shown_as: int  # their own id, unless they have been merged
    names: str  # in JSON, the oldest first
    merge_edits: int
    hidden_edits: int


class SatTogether(Exception):
    """Two players cannot be one, since both sat in the game of this number."""

    def __init__(self, one: str, other: str, game: int) -> None:
        self.one, self.other, self.game = one, other, game


class Merged(NotFound):
    """The player is another now, so the page that asks was made before that."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new


def every(book: Book, removed_too: bool = False) -> list[Player]:
    """Those who sit in a game. Anyone else was a slip of the thumb, or has been merged."""
    seated = f"EXISTS (SELECT 1 FROM {_SEATS} WHERE own.shown_as = p.id AND (? OR NOT removed))"
    rows = book.database.rows(f"{_SELECT} AND {seated}", book.id, removed_too)
    return sorted((Player(**row) for row in rows), key=lambda one: (fold(one.name), one.id))


def other_ids(book: Book) -> defaultdict[int, list[str]]:
    """For each player, the ids of those who were merged into them, or matched with them by name."""
    query = """SELECT shown_as, uid FROM players WHERE book_id = ?1 AND id != shown_as
        UNION SELECT shown_as, a.uid FROM aliases a JOIN players p
            ON p.book_id = ?1 AND p.uid = means WHERE a.book_id = ?1 AND kind = 'player'"""
    found = defaultdict(list)
    for row in book.database.rows(query, book.id):
        found[row["shown_as"]].append(row["uid"])
    return found


def uid_of(book: Book, player_id: int) -> str:
    """Their own, even if they have since been merged."""
    with book.database.reading() as db:
        return _get(db, book, player_id).uid


def get(book: Book, player_id: int) -> Player:
    with book.database.reading() as db:
        player = _get(db, book, player_id)
        if player.shown_as != player.id:
            raise Merged(player.name, _get(db, book, player.shown_as).name)
    return player


def in_game(book: Book, game_id: int) -> dict[str, str]:
    """The names of a game's players by their ids, in playing order."""
    query = """SELECT shown.uid, shown.name, own.uid AS own_uid, own.name AS own_name
        FROM seats JOIN players own ON own.id = player_id
        JOIN players shown ON shown.id = own.shown_as WHERE game_id = ? ORDER BY seat"""
    seats = book.database.rows(query, game_id)
    shown = {seat["uid"]: seat["name"] for seat in seats}
    if len(shown) == len(seats):
        return shown
    # Two of a removed game's players have been merged.
    names = numbered_apart(seat["own_name"] for seat in seats)
    return {seat["own_uid"]: name for seat, name in zip(seats, names, strict=True)}


def ids_for(book: Book, names: Sequence[str]) -> tuple[str, ...]:
    """Whom a form's names mean. A new name is a new player."""
    with book.writing() as db:
        seated = [named(db, book, name) or add(db, book, name, new_id()) for name in names]
    _check_each_once(seated)
    return tuple(player.uid for player in seated)


def identify(book: Book, seats: Sequence[Mapping[str, str]], removed: bool) -> list[Player]:
    """Whom a game's seats mean: by id, and for an unknown id by name."""
    with book.writing() as db:
        own = [_identified(db, book, seat["id"], seat["name"]) for seat in seats]
        if not removed:
            _check_each_once([_get(db, book, one.shown_as) for one in own])
        elif len(set(own)) < len(own):  # its players may have been merged, and have one name
            _check_each_once(own)
    return own


def shown_uid(book: Book, uid: str, name: str) -> str:
    """Whom a seat would be shown as. Nobody is added."""
    with book.database.reading() as db:
        own = with_uid(db, book, uid) or named(db, book, name)
        return _get(db, book, own.shown_as).uid if own else uid


def respell(book: Book, uid: str, name: str) -> None:
    """A name that is retyped in the player's own game, as "Anna" for "anna", is a correction."""
    with book.writing() as db:
        player = with_uid(db, book, uid)
        retyped = player and player.name != name and loosely(player.name) == loosely(name)
        if player and retyped and not _rival(db, book, player, name):
            _call(db, book, player, name)


def seat(db: sqlite3.Connection, game_id: int, seated: Sequence[Player]) -> None:
    """Give a game these players. Who sat there before is kept: see `Person.is_not`."""
    columns = "game_id, player_id"
    query = f"INSERT INTO former_seats ({columns}) SELECT {columns} FROM seats WHERE game_id = ?"
    if db.execute(query, [game_id]).rowcount:
        db.execute("DELETE FROM seats WHERE game_id = ?", [game_id])
    db.executemany(
        "INSERT INTO seats (game_id, seat, player_id) VALUES (?, ?, ?)",
        [(game_id, place, player.id) for place, player in enumerate(seated)],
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
        _call(db, book, player, name)


def set_hidden(book: Book, player_id: int, hidden: bool) -> None:
    with book.writing():
        if (player := get(book, player_id)).hidden != hidden:
            update(book, player.id, hidden=hidden, hidden_edits=player.hidden_edits + 1)


def merge(book: Book, player_id: int, into_id: int) -> Player:
    """Show one player's games as another's. Returns the first."""
    with book.writing() as db:
        player, into = _get(db, book, player_id), get(book, into_id)
        if player.shown_as == into.id:
            return player
        games = f"SELECT g.number FROM {_SEATS} WHERE own.shown_as = ? AND NOT removed"
        both = [get(book, player.id).id, into.id]
        if shared := db.execute(f"{games} INTERSECT {games} LIMIT 1", both).fetchone():
            raise SatTogether(player.name, into.name, shared[0])
        put_under(book, player.id, into.id, player.merge_edits + 1)
        return player


def merged_into(book: Book, player: Player) -> list[Player]:
    """The newest player first. Not the same player as an export had them, by one of their names."""
    query = f"{_SELECT} AND shown_as = ? AND id != shown_as ORDER BY id DESC"
    merged = (Player(**row) for row in book.database.rows(query, book.id, player.id))
    return [one for one in merged if one.merge_edits or one.name not in json.loads(player.names)]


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
                _free_name(db, book, player, name)
                put_under(book, player.id, None, player.merge_edits + 1)
                break


def check_apart(book: Book, game_id: int) -> None:
    """A removed game's players may have been merged since."""
    query = """SELECT group_concat(name, ' = ') AS names
        FROM seats JOIN players ON id = player_id
        WHERE game_id = ? GROUP BY shown_as HAVING count(*) > 1"""
    for merged in book.database.rows(query, game_id):
        message = say(
            "Two of its players have been merged: %(names)s. Separate them first.", **merged
        )
        raise refusal(message)


def _identified(db: sqlite3.Connection, book: Book, uid: str, name: str) -> Player:
    if known := with_uid(db, book, uid):
        return known
    if not (namesake := named(db, book, name)):
        return add(db, book, name, uid)
    aliases.add(book, "player", uid, namesake.uid)
    return namesake


def add(db: sqlite3.Connection, book: Book, name: str, uid: str, hidden: bool = False) -> Player:
    called = {"name": name, "folded": loosely(name), "names": json.dumps([name])}
    own = {"book_id": book.id, "uid": uid, "hidden": hidden, "hidden_edits": hidden}
    table = book.database.table("players")
    player_id = table.insert(own | called).last_rowid or 0
    table.update(player_id, {"shown_as": player_id})
    return _get(db, book, player_id)


def _check_each_once(seated: Sequence[Player]) -> None:
    for place, player in enumerate(seated):
        if any(fold(other.name) == fold(player.name) for other in seated[:place]):
            message = say(
                "%(name)s is in the game twice. Tell them apart with an initial.", name=player.name
            )
            raise refusal(message, f"player-{place}")


def _call(db: sqlite3.Connection, book: Book, player: Player, name: str) -> None:
    if name != player.name:
        _free_name(db, book, player, name)
        names = [*json.loads(player.names), name][-MOST_NAMES:]
        update(book, player.id, name=name, folded=loosely(name), names=json.dumps(names))
        _hand_back(db, book, player.name)


def update(book: Book, player_id: int, **columns: object) -> None:
    book.database.table("players").update(player_id, columns)
    book.note_roster()


def put_under(book: Book, player_id: int, parent: int | None, merge_edits: int) -> None:
    with book.writing() as db:
        update(book, player_id, merged_into=parent, merge_edits=merge_edits)
        db.execute(
            """WITH RECURSIVE family (id) AS
                (SELECT ?1 UNION SELECT p.id FROM players p JOIN family ON merged_into = family.id)
            UPDATE players SET shown_as = (SELECT iif(?2, shown_as, id) FROM players
                WHERE id = coalesce(?2, ?1)) WHERE id IN family""",
            [player_id, parent],
        )


def _get(db: sqlite3.Connection, book: Book, player_id: int) -> Player:
    if row := db.execute(f"{_SELECT} AND id = ?", [book.id, player_id]).fetchone():
        return Player(*row)
    raise NotFound


def with_uid(db: sqlite3.Connection, book: Book, uid: str) -> Player | None:
    values = [book.id, aliases.resolve(book, "player", uid)]
    row = db.execute(f"{_SELECT} AND uid = ?", values).fetchone()
    return Player(*row) if row else None


def _namesakes(db: sqlite3.Connection, book: Book, name: str) -> list[tuple[Player, bool]]:
    """Everyone who answers to a name, and whether they sit in any game."""
    query = f"""SELECT {_COLUMNS}, {_SITS}
        FROM players p WHERE book_id = ? AND folded = ? AND id = shown_as"""
    return [(Player(*row[:-1]), row[-1]) for row in db.execute(query, [book.id, loosely(name)])]


def named(db: sqlite3.Connection, book: Book, name: str) -> Player | None:
    found = _namesakes(db, book, name)
    found.sort(key=lambda one: (fold(one[0].name) != fold(name), not one[1]))
    return found[0][0] if found else None


def _others_called(db: sqlite3.Connection, book: Book, player: Player, name: str) -> list[Player]:
    """Two that a scorebook already keeps apart may stay apart."""
    alike = loosely(name) == loosely(player.name)
    others = (one for one, seated in _namesakes(db, book, name) if seated and one.id != player.id)
    return [one for one in others if not alike or fold(one.name) == fold(name)]


def _is_shown(db: sqlite3.Connection, player: Player) -> bool:
    query = f"SELECT 1 FROM {_SEATS} WHERE own.shown_as = ? AND NOT removed"
    return bool(db.execute(query, [player.id]).fetchone())


def _rival(db: sqlite3.Connection, book: Book, player: Player, name: str) -> Player | None:
    """Who else has the name, of those whom the records show."""
    others = _others_called(db, book, player, name)
    return next((one for one in others if _is_shown(db, one)), None)


def _free_name(db: sqlite3.Connection, book: Book, player: Player, name: str) -> None:
    """Whoever has it only in removed games gets a number, in case one of those is put back."""
    for other in _others_called(db, book, player, name):
        taken = [row["name"] for row in book.rows("players")]
        numbered = numbered_apart([*taken, other.name])[-1]
        update(book, other.id, name=numbered, folded=loosely(numbered))


def _hand_back(db: sqlite3.Connection, book: Book, name: str) -> None:
    """The name is free again, so whoever was given a number for it loses that."""
    query = f"{_SELECT} AND id = shown_as AND name != names ->> '$[#-1]'"
    for one in [Player(*row) for row in db.execute(query, [book.id])]:
        own = json.loads(one.names)[-1]
        is_free = loosely(own) == loosely(name) and not _others_called(db, book, one, own)
        if is_free and not _is_shown(db, one):
            update(book, one.id, name=own, folded=loosely(own))
