"""What the last import did, kept so that its page can name all of it."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from ..scoring.calendar import EveningCopy
from ..scoring.names import loosely
from ..scoring.sheets import Difference, differences, goes_further
from ..scoring.strangers import may_be_one_game
from ..scoring.versions import Version, counts, rounds_of, says_the_same
from . import evenings, game_rows, people
from .books import Book
from .combining import Read
from .people import Person
from .receiving import Change, Outcome


class Told(NamedTuple):
    kind: Literal["new", "same", "completed", "changed", "unsettled", "different"]
    differences: Sequence[Difference] = ()


class State(NamedTuple):
    players: dict[str, Person]  # by id, those who sit in a game or are merged into one who does
    evenings: dict[str, EveningCopy]

    @classmethod
    def of(cls, book: Book) -> Self:
        players = {one.id: one for one in people.every(book) if one.shown.sits}
        return cls(players, {one.uid: one for one in evenings.in_use(book)})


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
        players=sum(
            not one.shown_as for uid, one in after.players.items() if uid not in before.players
        ),
        evenings=len(after.evenings.keys() - before.evenings.keys()),
        ended=sum(not before.evenings.get(one.uid, one).ended for one in ended),
    )
    others = [*_changed_evenings(book, before, after), *_changed_players(before, after)]
    touched = (games[uid] for uid, change in changes.items() if change.after != change.before)
    summary = {
        "has_news": bool(others or totals["ended"]) or any(one.kind != "same" for one in touched),
        "counts": totals,
        "games": {uid: told for uid, told in games.items() if told.kind not in ("new", "same")},
        "others": [*others, *_called_otherwise(after, found)],
        "partial": partial,
    }
    row = {"book_id": book.id, "summary": json.dumps(summary)}
    book.database.table("imports").insert(row, replace=True)


def _what_became_of(change: Change, read: Read) -> Told:
    before, after, left = change
    if others := [one for one in after[1:] if not says_the_same(one, after[0])]:
        return Told("unsettled", differences(read(after[0]), read(others[-1])))
    if not before:
        return Told("new")
    if after == before:
        return Told("different" if left else "same", left)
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
        sheets = game_rows.sheets_of(book, games)
        old = [sheet for uid, sheet in sheets.items() if uid not in new]
        for uid, sheet in sheets.items():
            if uid in new and any(may_be_one_game(sheet, other) for other in old):
                yield uid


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


def _changed_players(before: State, after: State) -> Iterator[dict[str, object]]:
    for uid, old in before.players.items():
        new = after.players.get(uid, old)
        about = {"old": old.shown.name, "new": new.shown.name, "number": new.shown.number}
        if old.shown_as and not new.shown_as and old.shown.name != new.name:
            yield about | {"kind": "separated"}
        elif not old.shown_as and old.name != new.shown.name:
            yield about | {"kind": "renamed"}
        if old.hidden != new.hidden and not new.shown_as:
            yield about | {"kind": "hidden" if new.hidden else "offered"}


def _called_otherwise(after: State, found: Mapping[Person, Person]) -> Iterator[dict[str, object]]:
    """The file's people who go by a name here that is not simply a later one of their own."""
    for one, player in found.items():
        if player.id in after.players and not one.shown_as:
            now, name = after.players[player.id].shown, loosely(one.name)
            was_renamed = name in now.answers_to and now.name == now.names[-1]
            if not was_renamed and name != loosely(now.name):
                yield {"kind": "matched", "old": one.name, "new": now.name, "number": now.number}
