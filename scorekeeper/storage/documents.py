"""Storing a game's versions. Sync, import and the plain forms all end here.

`documents` has the JSON. `games` and `seats` follow from its first version: a row for each part,
to give it a number and to find it by.
"""

import json
import sqlite3
from collections.abc import Sequence

from ..scoring.game import MOST_ROUNDS
from ..scoring.message import refusal, say
from ..scoring.versions import Version, check_count, check_size, counts, parts_of, rounds_of
from . import clock, players
from .books import NEXT_VERSION, Book

# Plain SQL, since these run for every round and sqlite-utils would look at the schema each time.
_WRITE = f"""INSERT INTO documents (book_id, uid, versions, changed)
    VALUES (?1, ?2, ?3, {NEXT_VERSION}) ON CONFLICT DO
    UPDATE SET versions = excluded.versions, changed = excluded.changed, note = NULL RETURNING id"""
_WRITE_PART = """INSERT INTO games
    (book_id, document_id, uid, played, removed, number, evening_id)
    VALUES (?1, ?2, ?3, ?4, ?5,
        (SELECT coalesce(max(number), 0) + 1 FROM games WHERE book_id = ?1),
        (SELECT id FROM evenings WHERE book_id = ?1 AND uid = coalesce(
            (SELECT means FROM aliases WHERE book_id = ?1 AND kind = 'evening' AND uid = ?6), ?6)))
    ON CONFLICT (book_id, uid) DO UPDATE SET played = ?4, removed = ?5,
        evening_id = excluded.evening_id WHERE document_id = ?2 RETURNING id"""


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def read(book: Book, uid: str) -> list[Version]:
    """The line that the computer had first comes first."""
    query = "SELECT versions FROM documents WHERE book_id = ? AND uid = ?"
    rows = book.database.rows(query, book.id, uid)
    return [version for row in rows for version in json.loads(row["versions"])]


def ids(book: Book) -> set[str]:
    query = "SELECT uid FROM documents WHERE book_id = ?"
    return {row["uid"] for row in book.database.rows(query, book.id)}


def with_an_edit(book: Book, prefix: str) -> set[str]:
    """The ids of the games that count, and have an edit which begins so."""
    query = """SELECT DISTINCT uid FROM documents, json_each(versions, '$[0].edits') edit
        WHERE book_id = ? AND NOT versions ->> '$[0].removed' AND edit.value GLOB ? || '*'"""
    return {row["uid"] for row in book.database.rows(query, book.id, prefix)}


def write(book: Book, versions: Sequence[Version], before: Sequence[Version]) -> None:
    if versions == before:
        return
    check_count(versions)
    for version in versions:
        if version not in before:
            check_limits(version)
    with book.writing() as db:
        [(document,)] = db.execute(_WRITE, [book.id, versions[0]["id"], compact(versions)])
        _index(db, book, document, versions[0], before[0] if before else None)
        for part in (part for other in versions[1:] for part in parts_of(other)):
            players.identify(book, part["players"], removed=True)  # so that phones can match them
        book.grow(max(0, _revisions(versions) - _revisions(before)))


def check_limits(version: Version) -> None:
    rounds = rounds_of(version)
    check_size(len(parts_of(version)), len(rounds), _revisions([version]), len(version["edits"]))
    if sum(map(counts, rounds)) > MOST_ROUNDS:
        raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))


def _index(
    db: sqlite3.Connection, book: Book, document: int, game: Version, before: Version | None
) -> None:
    were = {part["part"]: part["players"] for part in parts_of(before)} if before else {}
    removal_changed = bool(before and before["removed"] != game["removed"])
    for part in parts_of(game):
        about = [clock.stamp(part["played"]), game["removed"], game["evening"]]
        if not (
            rows := db.execute(_WRITE_PART, [book.id, document, part["part"], *about]).fetchall()
        ):
            raise refusal(say("The id %(id)s is another game's.", id=part["part"]))
        [(game_id,)] = rows
        if were.pop(part["part"], None) != part["players"]:
            players.seat(db, game_id, players.identify(book, part["players"], game["removed"]))
            book.note_roster()
        elif removal_changed:
            if not game["removed"]:
                players.check_apart(book, game_id)
            book.note_roster()
    for uid in were:  # a latecomer was undone
        db.execute("DELETE FROM games WHERE book_id = ? AND uid = ?", [book.id, uid])
        book.note_roster()


def _revisions(versions: Sequence[Version]) -> int:
    return sum(len(one["revisions"]) for version in versions for one in rounds_of(version))
