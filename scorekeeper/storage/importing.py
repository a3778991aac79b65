"""Adding whole evenings at once, from an import or a simulation."""

import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from ..scoring.comparison import Difference, carries_on, differences
from ..scoring.game import Game
from ..scoring.names import fold
from . import clock, evenings, game_rows, games, players, rounds
from .books import Book, next_number

_GAME_COLUMNS = (
    "uid played abandoned called continues removed sides dealer rules start usual_target".split()
)


@dataclass(frozen=True, kw_only=True)
class ArchivedGame(Game):
    played: str
    removed: bool = False


@dataclass(frozen=True)
class ArchivedEvening:
    uid: str
    date: date
    played: str
    ended: bool
    games: Sequence[ArchivedGame]


@dataclass(frozen=True)
class Archive:
    evenings: Sequence[ArchivedEvening]
    hidden: Collection[str] = ()  # players
    unsent: bool = False  # from a phone, which may know an evening here by an id of its own


class Summary(NamedTuple):
    counts: dict[str, int]
    different: dict[int, list[Difference]]  # by number: games that were left as they are here


def add(book: Book, archive: Archive) -> Summary:
    """Add the games and rounds that the scorebook lacks, all or none, and change no others."""
    theirs = [_as_known(book, one) if archive.unsent else one for one in archive.evenings]
    incoming = {game.uid: (game, evening) for evening in theirs for game in evening.games}
    total, different, further = len(incoming), {}, []
    for evening in evenings.every(book):
        for here in evening.every_game:
            if twin := incoming.pop(here.uid, None):
                if _is_further(twin[0], here):
                    further.append(twin)
                elif found := _differences(twin[0], here):
                    different[here.number] = found
    new = list(incoming.values())
    staged = _staged(new)
    with book.writing() as db:
        # A phone may have sent some of the same games in the meantime.
        rows = game_rows.all_at_once(db, "uid", "games WHERE book_id = ?", [book.id])
        if known := incoming.keys() & {uid for (uid,) in rows}:
            new = [pair for pair in new if pair[0].uid not in known]
            staged = _staged(new)
        before = _count(db, book, "evenings"), _count(db, book, "players")
        _insert(db, book, new, staged, {fold(name) for name in archive.hidden})
        added = [_complete(db, book, *twin) for twin in further]
        counts = {
            "evenings": _count(db, book, "evenings") - before[0],
            "games": len(new),
            "rounds": staged.rounds + sum(added),
            "players": _count(db, book, "players") - before[1],
            "completed": len(further),
            "same": total - len(new) - len(different) - len(further),
            "different": len(different),
        }
    return Summary(counts, different)


def _as_known(book: Book, evening: ArchivedEvening) -> ArchivedEvening:
    if any(one.uid == evening.uid for one in evenings.holding(book, [evening.uid])):
        return evening
    uid = evenings.uid_near(book, evening.date, evening.played)
    return replace(evening, uid=uid) if uid else evening


class _Staged(NamedTuple):
    """New games as JSON for SQLite to unpack, so that other tables wait for three statements."""

    games: str  # each has `_GAME_COLUMNS`, and then its evening's id
    seats: str  # by 1000 times the game's index, plus the seat
    entries: str  # likewise, plus the slot
    names: list[str]
    rounds: int


def _staged(new: Sequence[tuple[ArchivedGame, ArchivedEvening]]) -> _Staged:
    names: dict[str, int] = {}
    rows, seats, entries = [], {}, {}
    for index, (game, evening) in enumerate(new):
        columns = vars(game) | game_rows.setup_columns(game.setup)
        rows.append([*(columns[name] for name in _GAME_COLUMNS), evening.uid])
        for seat, name in enumerate(game.setup.players):
            seats[index * 1000 + seat] = names.setdefault(name, len(names))
        for slot, entry in enumerate(game.entries, 1):
            entries[index * 1000 + slot] = game_rows.compact(entry.to_json())
    written = game_rows.compact(rows), game_rows.compact(seats), game_rows.compact(entries)
    return _Staged(*written, list(names), len(entries))


def _differences(game: ArchivedGame, here: game_rows.SavedGame) -> list[Difference]:
    return differences(here, game) + [Difference("state")] * (game.removed != here.removed)


def _is_further(game: ArchivedGame, here: game_rows.SavedGame) -> bool:
    """Not so for an old export, which still has a round or an ending that was taken back here."""
    if game.removed or here.removed or not carries_on(here, game):
        return False
    more = game.entries[len(here.entries) :]
    if not more:
        return game.played > here.played
    gone = (entry for slot in here.removed_rounds for _, entry in here.history[slot] if entry)
    return not any(entry.agrees_with(more[0]) for entry in gone)


def _complete(
    db: sqlite3.Connection, book: Book, game: ArchivedGame, evening: ArchivedEvening
) -> int:
    """Bring a game as far as the file has it. Returns the number of rounds that this added."""
    here = games.find(book, game.uid)
    if not here or not _is_further(game, here):
        return 0
    more = game.entries[len(here.entries) :]
    for slot, entry in enumerate(more, here.next_slot):
        rounds.append(db, here, slot, entry)
    if game.played > here.played:
        _insert_evenings(db, book, {evening.uid: evening})
        query = "SELECT id FROM evenings WHERE book_id = ? AND uid = ?"
        [(evening_id,)] = db.execute(query, [book.id, evening.uid])
        game_rows.update(db, here, evening_id=evening_id, played=game.played)
    ending = {"abandoned": game.abandoned, "called": game.called}
    game_rows.update(db, here, **game_rows.setup_columns(game.setup), **ending)
    return len(more)


def _count(db: sqlite3.Connection, book: Book, table: str) -> int:
    [(count,)] = db.execute(f"SELECT count(*) FROM {table} WHERE book_id = ?", [book.id])
    return int(count)


def _insert(
    db: sqlite3.Connection,
    book: Book,
    new: Sequence[tuple[ArchivedGame, ArchivedEvening]],
    staged: _Staged,
    hidden: set[str],
) -> None:
    player_ids = players.find_or_add_all(db, book, staged.names, hidden)
    _insert_evenings(db, book, {evening.uid: evening for _, evening in new})
    [(first_id,)] = db.execute("SELECT coalesce(max(id), 0) + 1 FROM games")
    db.execute(
        f"""INSERT INTO games (id, book_id, number, {", ".join(_GAME_COLUMNS)}, evening_id)
        SELECT ?1 + key, ?2, ?3 + key, {game_rows.unpacked(len(_GAME_COLUMNS))},
            (SELECT id FROM evenings WHERE book_id = ?2 AND uid = value ->> '$[#-1]')
        FROM json_each(?4)""",
        [first_id, book.id, next_number(db, book, "games"), staged.games],
    )
    db.execute(
        """INSERT INTO seats (game_id, seat, player_id)
        SELECT ?1 + key / 1000, key % 1000, ?2 ->> value FROM json_each(?3)""",
        [first_id, game_rows.compact(player_ids), staged.seats],
    )
    db.execute(
        """INSERT INTO entries (game_id, slot, revision, token, data, uid)
        SELECT ?1 + key / 1000, key % 1000, 1, '', value, lower(hex(randomblob(8)))
        FROM json_each(?2)""",
        [first_id, staged.entries],
    )


def _insert_evenings(
    db: sqlite3.Connection, book: Book, wanted: dict[str, ArchivedEvening]
) -> None:
    # An evening from elsewhere must not take over from the one being played here.
    playing = evenings.tonight_id(db, book)
    cutoff = clock.stamp(book.database.clock() - evenings.QUIET)
    known = dict(game_rows.all_at_once(db, "uid, id", "evenings WHERE book_id = ?", [book.id]))
    rows = [
        (uid, one.date.isoformat(), one.played, one.ended or bool(playing and one.played > cutoff))
        for uid, one in wanted.items()
        if uid not in known
    ]
    db.execute(
        "INSERT INTO evenings (book_id, number, uid, date, played, ended)"
        f" SELECT ?, ? + key, {game_rows.unpacked(4)} FROM json_each(?)",
        [book.id, next_number(db, book, "evenings"), game_rows.compact(rows)],
    )
    db.executemany(
        "UPDATE evenings SET played = ?1, ended = ended OR ?2 WHERE id = ?3 AND played < ?1",
        [(one.played, one.ended, known[uid]) for uid, one in wanted.items() if uid in known],
    )
