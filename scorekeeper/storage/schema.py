"""The database's migrations. Add new ones at the end; never edit one that has been released."""

import json
from typing import Any

from sqlite_utils import Database, Migrations

from ..scoring.chains import chains
from ..scoring.names import loosely
from . import clock, older

migrations = Migrations("scorekeeper")

# Times are UTC in ISO 8601, to the millisecond, so that they sort as text.
FIRST_SCHEMA = """
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (book_id, folded)
) STRICT;

CREATE TABLE evenings (
    id INTEGER PRIMARY KEY,
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    number INTEGER NOT NULL,
    uid TEXT NOT NULL,
    date TEXT NOT NULL,
    played TEXT NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0,
    UNIQUE (book_id, number),
    UNIQUE (book_id, uid)
) STRICT;
CREATE INDEX evenings_by_time ON evenings (book_id, played, number);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    number INTEGER NOT NULL,
    uid TEXT NOT NULL,
    evening_id INTEGER NOT NULL REFERENCES evenings,
    sides INTEGER NOT NULL,
    dealer INTEGER NOT NULL,
    rules TEXT NOT NULL,
    played TEXT NOT NULL,
    abandoned INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    token TEXT NOT NULL DEFAULT '',
    UNIQUE (book_id, number),
    UNIQUE (book_id, uid)
) STRICT;
CREATE INDEX games_by_evening ON games (evening_id);
CREATE INDEX games_by_time ON games (book_id, played, number);

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    merged_from TEXT,
    PRIMARY KEY (game_id, seat),
    UNIQUE (player_id, game_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    token TEXT NOT NULL,
    data TEXT,
    PRIMARY KEY (game_id, slot, revision)
) STRICT, WITHOUT ROWID
"""


# Rounds are in the order of their slots, unless their first revisions have a `place`.
# `past` has the ids of the operations that a scorebook has taken, and of its earlier versions.
# `books.size` counts the rows ever written, and `changed` is the clock at the last of them.
PHONES_SCORE = """
ALTER TABLE entries ADD COLUMN uid TEXT;
ALTER TABLE entries ADD COLUMN place INTEGER;
ALTER TABLE entries ADD COLUMN typed TEXT;

CREATE TABLE new_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    uid TEXT NOT NULL,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER,
    shown_as INTEGER,
    UNIQUE (book_id, uid)
) STRICT;
INSERT INTO sqlite_sequence SELECT 'new_players', seq FROM sqlite_sequence WHERE name = 'players';
INSERT INTO new_players
    SELECT id, book_id, 'player-' || id, name, loosely(name), hidden, NULL, id FROM players;
INSERT INTO new_players (book_id, uid, name, folded, merged_into, shown_as)
    SELECT book_id, 'merged-' || min(game_id) || '-' || id, merged_from, loosely(merged_from),
        id, id
    FROM seats JOIN players ON id = player_id WHERE merged_from NOT NULL GROUP BY id, merged_from;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
CREATE INDEX players_by_name ON players (book_id, folded);
CREATE INDEX players_as_shown ON players (shown_as);
CREATE INDEX players_merged ON players (merged_into);
UPDATE seats SET player_id =
    (SELECT id FROM players WHERE merged_into = seats.player_id AND name = seats.merged_from)
    WHERE merged_from NOT NULL;
ALTER TABLE seats DROP COLUMN merged_from;

ALTER TABLE books ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE books ADD COLUMN changed REAL NOT NULL DEFAULT 0;
UPDATE books SET size =
    (SELECT count(*) FROM games JOIN entries ON game_id = games.id WHERE book_id = books.id);

ALTER TABLE games ADD COLUMN start TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD COLUMN usual_target INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN called INTEGER;
ALTER TABLE games ADD COLUMN continues TEXT NOT NULL DEFAULT '';

CREATE INDEX evenings_by_date ON evenings (book_id, date, played, number);

CREATE TABLE former_seats (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players
) STRICT;
CREATE INDEX former_seats_by_game ON former_seats (game_id);
CREATE INDEX former_seats_by_player ON former_seats (player_id);

CREATE TABLE past (
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    uid TEXT NOT NULL,
    PRIMARY KEY (book_id, uid)
) STRICT, WITHOUT ROWID
"""


# A game's rounds are one JSON value. `past` keeps only a scorebook's earlier versions.
GAMES_ARE_DOCUMENTS = """
ALTER TABLE games ADD COLUMN rounds TEXT NOT NULL DEFAULT '[]';
UPDATE games SET rounds = rounds_from((
    SELECT json_group_array(json_array(
        revision, coalesce(place, slot), slot, uid, json(data), json(typed)))
    FROM entries WHERE game_id = games.id));
DROP TABLE entries;
ALTER TABLE games DROP COLUMN token;
DELETE FROM past WHERE uid NOT LIKE 'version %';

ALTER TABLE games ADD COLUMN side_ids TEXT NOT NULL DEFAULT '[]';
UPDATE games SET side_ids = (SELECT json_group_array(uid) FROM (
    SELECT iif(games.removed, own.uid, shown.uid) AS uid
    FROM seats JOIN players own ON own.id = player_id JOIN players shown ON shown.id = own.shown_as
    WHERE game_id = games.id AND seat < games.sides ORDER BY seat));
ALTER TABLE games ADD COLUMN carried TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD COLUMN edits TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN unsettled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN seated_by TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN is_distinct INTEGER NOT NULL DEFAULT 0;
UPDATE games SET continues = '' WHERE continues = uid;
CREATE INDEX games_by_earlier_part ON games (book_id, continues);
CREATE INDEX games_unsettled ON games (book_id, unsettled);

ALTER TABLE evenings ADD COLUMN begun TEXT;
UPDATE evenings SET begun =
    min(played, coalesce((SELECT min(played) FROM games WHERE evening_id = evenings.id), played));
ALTER TABLE evenings ADD COLUMN date_edits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE evenings ADD COLUMN ended_edits INTEGER NOT NULL DEFAULT 0;

CREATE TABLE aliases (
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    kind TEXT NOT NULL,
    uid TEXT NOT NULL,
    means TEXT NOT NULL,
    PRIMARY KEY (book_id, kind, uid)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    form_id TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (book_id, form_id)
) STRICT, WITHOUT ROWID
"""


# A game's versions are one JSON value, as scoring/versions.py has them, and `games` is an index of
# its parts. `changed` and `roster` are versions of the scorebook, and `runs` has its earlier runs.
VERSIONS_BEGIN = """
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    uid TEXT NOT NULL,
    changed INTEGER NOT NULL,
    versions TEXT NOT NULL,
    UNIQUE (book_id, uid)
) STRICT;
CREATE INDEX documents_by_change ON documents (book_id, changed);

CREATE TABLE runs (
    book_id INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    run TEXT NOT NULL,
    last_version INTEGER NOT NULL,
    PRIMARY KEY (book_id, run)
) STRICT, WITHOUT ROWID;

ALTER TABLE books ADD COLUMN run TEXT NOT NULL DEFAULT '';
ALTER TABLE books ADD COLUMN roster INTEGER NOT NULL DEFAULT 0;
UPDATE books SET version = 1, run = lower(hex(randomblob(6)));
ALTER TABLE evenings ADD COLUMN changed INTEGER NOT NULL DEFAULT 1;
CREATE INDEX evenings_by_change ON evenings (book_id, changed);

ALTER TABLE games ADD COLUMN document_id INTEGER NOT NULL DEFAULT 0;
DROP INDEX games_by_earlier_part;
DROP INDEX games_unsettled
"""

# `names` lists every name that a player has had. The scorebook then moves on to a new version, in
# which phones are sent that, and any evening that only a game's second sheet names.
PLAYERS_HAVE_HISTORY = """
ALTER TABLE players ADD COLUMN names TEXT NOT NULL DEFAULT '[]';
ALTER TABLE players ADD COLUMN merge_edits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN hidden_edits INTEGER NOT NULL DEFAULT 0;
UPDATE players SET names = json_array(name), merge_edits = id != shown_as, hidden_edits = hidden;

INSERT INTO runs SELECT id, run, version FROM books;
UPDATE books SET run = lower(hex(randomblob(6))), version = version + 1, roster = version + 1;
UPDATE evenings SET changed = (SELECT version FROM books WHERE id = book_id)
    WHERE id NOT IN (SELECT evening_id FROM games);

CREATE TABLE imports (
    book_id INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    summary TEXT NOT NULL
) STRICT
"""

# See notes.py.
GAMES_HAVE_NOTES = """
ALTER TABLE documents ADD COLUMN note TEXT;
CREATE INDEX documents_with_notes ON documents (book_id, changed) WHERE note NOT NULL
"""
_JSON_COLUMNS = ("rules", "start", "rounds", "side_ids", "carried", "edits")
_PLAIN_COLUMNS = ("sides", "dealer", "usual_target", "called", "continues")


@migrations()
def first_schema(db: Database) -> None:
    _run(db, FIRST_SCHEMA)


@migrations()
def phones_score(db: Database) -> None:
    db.conn.create_function("loosely", 1, loosely)
    _run(db, PHONES_SCORE)


@migrations()
def games_are_documents(db: Database) -> None:
    db.conn.create_function("rounds_from", 1, _rounds_from)
    _run(db, GAMES_ARE_DOCUMENTS)


@migrations()
def forms_carry_ids(db: Database) -> None:
    db.table("past").drop()
    db.table("receipts").drop()


@migrations()
def games_have_versions(db: Database) -> None:
    _run(db, VERSIONS_BEGIN)
    for (book_id,) in db.execute("SELECT id FROM books").fetchall():
        _make_documents(db, book_id)
    gone = (*_JSON_COLUMNS, *_PLAIN_COLUMNS, "abandoned", "unsettled", "seated_by", "is_distinct")
    for column in gone:
        db.execute(f"ALTER TABLE games DROP COLUMN {column}")


@migrations()
def players_have_history(db: Database) -> None:
    _run(db, PLAYERS_HAVE_HISTORY)


@migrations()
def games_have_notes(db: Database) -> None:
    _run(db, GAMES_HAVE_NOTES)


def _make_documents(db: Database, book_id: int) -> None:
    query = """SELECT own.uid, shown.uid FROM players own
        JOIN players shown ON shown.id = own.shown_as WHERE own.book_id = ?"""
    shown_as = dict(db.execute(query, [book_id]).fetchall())
    query = """SELECT g.*, e.uid AS evening FROM games g JOIN evenings e ON e.id = evening_id
        WHERE g.book_id = ? ORDER BY g.number"""
    copies = [_copy_from(db, row) for row in list(db.query(query, [book_id]))]

    def resolve(uid: str) -> str:
        return str(shown_as.get(uid, uid))

    for chain in chains(older.with_starts(copies).values()):
        edits = [edit for copy in chain for edit in older.edits_of(copy, resolve)]
        versions = older.versions_of(chain, edits)
        text = json.dumps(versions, separators=(",", ":"))
        query = "INSERT INTO documents (book_id, uid, changed, versions) VALUES (?, ?, 1, ?)"
        document = db.execute(query, [book_id, chain[0]["id"], text]).lastrowid
        for copy in chain:
            query = "UPDATE games SET document_id = ?, evening_id = ? WHERE id = ?"
            db.execute(query, [document, chain[-1]["evening_id"], copy["row"]])
    for one in (one for copy in copies for one in copy["rounds"]):
        for uid in one.get("other_ids", ()):  # by which a phone's unsent copy may name it
            query = "INSERT OR IGNORE INTO aliases VALUES (?, 'round', ?, ?)"
            db.execute(query, [book_id, uid, one["id"]])


def _copy_from(db: Database, row: dict[str, Any]) -> older.Copy:
    seats = """SELECT uid AS id, name FROM seats JOIN players ON players.id = player_id
        WHERE game_id = ? ORDER BY seat"""
    return {
        **{name: json.loads(row[name]) for name in _JSON_COLUMNS},
        **{name: row[name] for name in (*_PLAIN_COLUMNS, "evening", "evening_id")},
        "id": row["uid"],
        "row": row["id"],
        "players": list(db.query(seats, [row["id"]])),
        "abandoned": bool(row["abandoned"]),
        "removed": bool(row["removed"]),
        "played": clock.read_stamp(row["played"]),
    }


def _rounds_from(entries: str) -> str:
    """A game's rows in `entries`, as its `rounds`."""
    rounds: dict[int, dict[str, Any]] = {}
    for _, _, slot, uid, entry, typed in sorted(json.loads(entries)):
        unrevised = {"id": uid or f"slot-{slot}", "slot": slot, "at": 0, "revisions": []}
        revision = "removed" if entry is None else {"entry": entry, "typed": typed}
        rounds.setdefault(slot, unrevised)["revisions"].append(revision)
    return json.dumps(list(rounds.values()), separators=(",", ":"))


def _run(db: Database, script: str) -> None:
    # One at a time: executescript would commit the migration's transaction.
    for statement in script.split(";"):
        db.execute(statement)
