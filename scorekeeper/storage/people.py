"""Players as two scorebooks can compare them: this one's, and those of a file or a phone."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..scoring.names import loosely
from .books import Book

# The names of those who were at a player's table until a seat was corrected, and so are others.
_NOT = """SELECT DISTINCT now.id, had.value AS name FROM players old
    JOIN former_seats f ON f.player_id = old.id JOIN seats s ON s.game_id = f.game_id
    JOIN players now ON now.id = s.player_id, json_each(old.names) had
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
    number: int = 0  # their row, if they are this scorebook's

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
        rows = book.database.rows("SELECT * FROM players WHERE book_id = ?", book.id)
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
    counts = {key: row[key] for key in ("hidden_edits", "merge_edits")}
    names, hidden = json.loads(row["names"]), bool(row["hidden"])
    return Person(row["uid"], row["name"], names, hidden, **counts, also=also, number=row["id"])
