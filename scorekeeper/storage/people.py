"""Players as two scorebooks can compare them: this one's, and those of a file or a phone."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..scoring.names import loosely
from .books import Book

_SELECT = """SELECT *, EXISTS (SELECT 1 FROM players own JOIN seats ON player_id = own.id
    WHERE own.shown_as = p.id) AS sits FROM players p WHERE book_id = ?"""
# The names of those who were at a player's table until a seat was corrected, and so are others.
_NOT = """SELECT DISTINCT now.id, had.value AS name FROM players old
    JOIN former_seats f ON f.player_id = old.id JOIN seats s ON s.game_id = f.game_id
    JOIN players now ON now.id = s.player_id
    JOIN players was ON was.id IN (old.id, old.shown_as), json_each(was.names) had
    WHERE old.book_id = ? AND old.shown_as != now.shown_as
        AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = f.game_id AND player_id = old.id)"""


@dataclass(eq=False)
class Person:
    id: str
    name: str  # with a number, if the last of their `names` was taken when they came in
    names: list[str]  # the oldest first
    hidden: bool = False
    hidden_edits: int = 0
    merge_edits: int = 0
    into: str = ""  # the id of the player whom they were merged into
    shown_as: "Person | None" = None  # that one, or whomever that one is shown as
    also: list[str] = field(default_factory=list)  # other ids that mean them
    is_not: list[str] = field(default_factory=list)  # names of people who are known to be others
    # Only of this scorebook's:
    number: int = 0  # their row
    sits: bool = False  # in a game, even a removed one

    @property
    def shown(self) -> "Person":
        return self.shown_as or self

    @cached_property
    def answers_to(self) -> set[str]:
        return {loosely(name) for name in (self.name, *self.names)}

    @property
    def is_a_guess(self) -> bool:
        """No player merged them. They are shown as another only because of where they sat."""
        return bool(self.shown_as and not self.merge_edits)


def by_id(people: Iterable[Person]) -> dict[str, Person]:
    return {uid: one for one in people for uid in (*one.also, one.id)}


def every(book: Book) -> list[Person]:
    """Merged ones too, and those who sit in no game."""
    with book.database.reading():
        rows = book.database.rows(_SELECT, book.id)
        aliases, others = book.rows("aliases", kind="player"), book.database.rows(_NOT, book.id)
    also = defaultdict(list)
    for alias in aliases:
        also[alias["means"]].append(alias["uid"])
    found = {row["id"]: _person(row, also[row["uid"]]) for row in rows}
    for row in (row for row in rows if row["shown_as"] != row["id"]):
        found[row["id"]].into = found[row["merged_into"]].id
        found[row["id"]].shown_as = found[row["shown_as"]]
    for row in others:
        found[row["id"]].is_not.append(row["name"])
    return list(found.values())


def _person(row: dict[str, Any], also: list[str]) -> Person:
    own = {key: row[key] for key in ("name", "hidden_edits", "merge_edits", "sits")}
    names, hidden = json.loads(row["names"]), bool(row["hidden"])
    return Person(row["uid"], names=names, hidden=hidden, also=also, number=row["id"], **own)
