"""What the last import did, kept so that its page can name all of it."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from ..scoring.calendar import EveningCopy
from ..scoring.names import loosely
from ..scoring.sheets import Difference, differences, goes_further
from ..scoring.versions import Version, counts, rounds_of, says_the_same
from . import evenings, game_rows, people, players
from .books import Book
from .combining import Read
from .people import Person
from .receiving import Change, Outcome


class Told(NamedTuple):
    kind: Literal["new", "same", "completed", "changed", "unsettled", "different"]
    differences: Sequence[Difference] = ()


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
    after, changes = State.of(book), outcome.changes
    new = {uid for uid, change in changes.items() if not change.before}
    games = {uid: _what_became_of(change, outcome.read) for uid, change in changes.items()}
    games |= dict.fromkeys(_begun_twice(book, before, new), Told("unsettled"))
    ended = (one for one in after.evenings.values() if one.ended)
    totals = Counter(told.kind for told in games.values()) | Counter(
        games=len(new),
        rounds=sum(max(0, _rounds(now) - _rounds(was)) for was, now, _ in changes.values()),
        players=len(after.names.keys() - before.names.keys()),
        evenings=len(after.evenings.keys() - before.evenings.keys()),
        ended=sum(not before.evenings.get(one.uid, one).ended for one in ended),
    )
    summary = {
        "counts": totals,
        "games": {uid: told for uid, told in games.items() if told.kind not in ("new", "same")},
        "evenings": list(_changed_evenings(book, before, after)),
        "players": list(_changed_players(book, before, after, found)),
        "partial": partial,
    }
    row = {"book_id": book.id, "summary": json.dumps(summary)}
    book.database.table("imports").insert(row, replace=True)


def _what_became_of(change: Change, read: Read) -> Told:
    before, after, left = change
    if after == before:
        return Told("different" if left else "same", left)
    if others := [one for one in after[1:] if not says_the_same(one, after[0])]:
        return Told("unsettled", differences(read(after[0]), read(others[-1])))
    if not before:
        return Told("new")
    was, now = read(before[0]), read(after[0])
    found = differences(was, now)
    if len(now.entries) > len(was.entries) or goes_further(was, now):
        return Told("completed", found)
    return Told("changed" if found or len(after) < len(before) else "same", found)


def _rounds(versions: Sequence[Version]) -> int:
    return sum(map(counts, rounds_of(versions[0]))) if versions else 0


def _begun_twice(book: Book, before: State, new: Collection[str]) -> Iterator[str]:
    """Those of the new games that the table will ask about, since another phone began one too."""
    for evening in evenings.holding(book, new) & before.evenings.keys():
        games = game_rows.select(book, "AND e.book_id = ?1 AND e.uid = ?2", evening)
        for game in (one for one in games if one.whole_uid in new):
            if any(game.may_be(other) for other in games if other.whole_uid not in new):
                yield game.whole_uid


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
