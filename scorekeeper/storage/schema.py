"""The database's migrations. Add new ones at the end; never edit one that has been released."""

from sqlite_utils import Database, Migrations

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


@migrations()
def first_schema(db: Database) -> None:
    # One at a time: executescript would commit the migration's transaction.
    for statement in FIRST_SCHEMA.split(";"):
        db.execute(statement)
