"""What the last import did, kept so that its page can name all of it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

from ..scoring.calendar import EveningCopy
from ..scoring.names import loosely
from ..scoring.sheets import differences, goes_further
from . import evenings, people, players
from .books import Book
from .combining import Read
from .people import Person
from .receiving import Change, Outcome


class State(NamedTuple):
    names: dict[str, str]  # as they are shown, by the id of each player who sits in a game
    evenings: dict[str, EveningCopy]

    @classmethod
    def of(cls, book: Book) -> Self:
        names = {one.uid: one.name for one in players.every(book, removed_too=True)}
        return cls(names, {one.uid: one for one in evenings.in_use(book)})


def last(book: Book) -> dict[str, Any]:
    return next((json.loads(row["summary"]) for row in book.rows("imports")), {})


def keep(
    book: Book, before: State, outcome: Outcome, found: Mapping[Person, Person], partial: bool
) -> None:
    after, counts, games = State.of(book), Counter[str](), []
    for uid, change in outcome.changes.items():
        kinds, rounds, told = _what_became_of(change, outcome.read)
        counts.update(kinds, rounds=rounds)
        if kinds[-1] not in ("games", "same"):
            games.append({"id": uid, "kind": kinds[-1], "differences": told})
    counts["players"] = len(after.names.keys() - before.names.keys())
    counts["evenings"] = len(after.evenings.keys() - before.evenings.keys())
    kept = [
        (old, after.evenings[uid]) for uid, old in before.evenings.items() if uid in after.evenings
    ]
    counts["ended"] = sum(new.ended and not old.ended for old, new in kept)
    summary = {
        "counts": +counts,
        "games": games,
        "evenings": list(_changed_evenings(book, before, after)),
        "players": list(_changed_players(book, before, after, found)),
        "partial": partial,
    }
    row = {"book_id": book.id, "summary": json.dumps(summary)}
    book.database.table("imports").insert(row, replace=True)


def _what_became_of(change: Change, read: Read) -> tuple[list[str], int, list[Any]]:
    """What a game counts as, how many rounds it has gained, and what is to be said of it."""
    before, after, left = change
    is_asked = len(after) > max(1, len(before))
    if after == before:
        return ["different" if left else "same"], 0, list(left)
    now = read(after[0])
    if not before:
        return ["games", *["unsettled"] * is_asked], len(now.entries), []
    was = read(before[0])
    gained = max(0, len(now.entries) - len(was.entries))
    if is_asked:
        return ["unsettled"], gained, list(differences(now, read(after[-1])))
    found = differences(was, now)
    if gained or goes_further(was, now):
        return ["completed"], gained, list(found)
    return ["changed" if found or len(after) < len(before) else "same"], 0, list(found)


def _changed_evenings(book: Book, before: State, after: State) -> Iterator[dict[str, str]]:
    for uid, old in before.evenings.items():
        new = after.evenings.get(uid) or evenings.find(book, uid) or old
        about = {"id": new.uid, "old": old.date.isoformat(), "new": new.date.isoformat()}
        if new.uid != uid:
            yield about | {"kind": "joined"}
        elif new.date != old.date:
            yield about | {"kind": "date"}
        elif old.ended and not new.ended:
            yield about | {"kind": "reopened"}


def _changed_players(
    book: Book, before: State, after: State, found: Mapping[Person, Person]
) -> Iterator[dict[str, object]]:
    by_id = people.by_id(people.every(book))
    for uid, old in before.names.items():
        if (now := by_id[uid].shown).name != old:
            yield {"kind": "renamed", "old": old, "new": now.name, "number": now.number}
    for one, player in ((one, by_id[player.id]) for one, player in found.items()):
        now, name = player.shown, loosely(one.name)
        was_renamed = name in now.answers_to and now.name == now.names[-1]
        if not (was_renamed or one.shown_as or name == loosely(now.name)) and now.id in after.names:
            yield {"kind": "matched", "old": one.name, "new": now.name, "number": now.number}
