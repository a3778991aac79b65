"""The players as phones have them, and taking in those of a file or of Put back."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from ..scoring.names import LONGEST_NAME, fold, loosely
from . import aliases, people, players
from .books import Book
from .matching import Matching
from .people import Person

_SAT_TOGETHER = """SELECT d.uid FROM documents d JOIN games g ON document_id = d.id
    WHERE NOT removed AND g.id IN (
        SELECT game_id FROM seats JOIN players ON id = player_id WHERE shown_as = ?1 INTERSECT
        SELECT game_id FROM seats JOIN players ON id = player_id WHERE shown_as = ?2)"""


def listed(book: Book) -> dict[str, list[dict[str, Any]]]:
    """Those who sit in a game that counts, and the rest, whom only a backup needs."""
    everyone, merged = people.every(book), defaultdict(list)
    for one in (one for one in everyone if one.shown_as):
        merged[one.shown].append(one)
    entries = {one.number: _entry(one, merged[one]) for one in everyone if not one.shown_as}
    seated = [entries.pop(row.id) for row in players.every(book)]
    return {"players": seated, "unseated": list(entries.values())}


def _entry(one: Person, merged: Sequence[Person]) -> dict[str, Any]:
    also = [*one.also, *(uid for old in merged for uid in (old.id, *old.also))]
    olds = [_about(old) | {"into": old.into, "also": old.also} for old in merged]
    return _about(one) | {"number": one.number, "also": also, "merged": olds}


def _about(one: Person) -> dict[str, Any]:
    """Most players have no history, and every new phone waits for this."""
    about = {"id": one.id, "name": one.name, "hidden": one.hidden}
    edits = {"merge_edits": one.merge_edits, "hidden_edits": one.hidden_edits}
    history = {"names": one.names, "name_edits": len(one.names) - 1, "is_not": one.is_not}
    has_history = one.into or one.is_not or any(edits.values()) or one.names != [one.name]
    return about | edits | history if has_history else about


def take_names(book: Book, theirs: Sequence[Person], matching: Matching) -> dict[Person, Person]:
    """An export's. Whoever is here stays as they are. Returns who each is here."""
    found = {one: matching.meant.get(one) or _add(book, one) for one in theirs}
    tell_apart(book, found.values())
    return found


def take_people(
    book: Book, theirs: Sequence[Person], matching: Matching, games: Collection[str]
) -> dict[Person, Person]:
    """A phone's, which have ids and a history. Of two copies of a player, the later stands."""
    own = _own_rows(book, theirs, matching)
    for one, player in own.items():
        _take_ids(book, one, player)
        _take_names(book, one, player, matching.age == "later")
        if one.hidden_edits > player.hidden_edits:
            players.update(book, player.number, hidden=one.hidden, hidden_edits=one.hidden_edits)
    _merge(book, _wanted_merges(matching, own), games)
    tell_apart(book, [own[one] for one in matching.seated], they_go_first=matching.age != "older")
    return own


def _own_rows(book: Book, theirs: Sequence[Person], matching: Matching) -> dict[Person, Person]:
    """A player here who has had the same name becomes theirs, as does any whom a later file means.
    Anyone else is added, even if they seem to be one of ours, so that this can still be put right.
    """
    own, taken = dict(matching.own), set(matching.own.values())
    pairs = sorted(matching.meant.items(), key=lambda pair: pair[0].name != pair[1].name)
    for one, player in pairs:
        is_theirs = one.answers_to & player.answers_to or matching.age == "later"
        if is_theirs and one not in own and player not in taken:
            own[one] = player
            taken.add(player)
    return {one: own.get(one) or _add(book, one) for one in theirs}


def _add(book: Book, one: Person) -> Person:
    with book.writing() as db:
        row = players.add(db, book, one.name, one.id, one.hidden)
        players.update(book, row.id, names=json.dumps(one.names))
    return Person(one.id, one.name, one.names, one.hidden, int(one.hidden), number=row.id)


def _take_ids(book: Book, one: Person, player: Person) -> None:
    with book.writing() as db:
        for uid in (one.id, *one.also):
            if not players.with_uid(db, book, uid):
                aliases.add(book, "player", uid, player.id)


def _take_names(book: Book, one: Person, player: Person, is_later: bool) -> None:
    """The file's player has had each of ours, in that order, and more. A rename from before format
    5 is in no history, so a later file's name also stands over one that was never changed here.
    """
    had = iter(one.names)
    has_grown = len(one.names) > len(player.names) and all(name in had for name in player.names)
    if has_grown or (is_later and len(player.names) == 1 and player.names != one.names):
        players.update(book, player.number, names=json.dumps(one.names))


def _wanted_merges(
    matching: Matching, own: Mapping[Person, Person]
) -> dict[Person, tuple[Person | None, int]]:
    """For each player here who is to change: under whom they go, and after how many edits. With
    none, it is a guess.
    """
    by_id, owners = people.by_id(own), {player: one.shown for one, player in own.items()}
    # An export may have brought a player in a second time, under another of their names.
    pairs = [(one, player) for one, player in matching.named if not matching.is_claimed(player)]
    doubles = {
        player: one
        for one, player in [*pairs, *matching.meant.items()]
        if one.answers_to & player.answers_to and player not in owners and not player.shown_as
    }
    wanted: dict[Person, tuple[Person | None, int]] = {}
    for one, player in own.items():
        is_new_merge = one.into and not player.merge_edits
        if one.merge_edits > player.merge_edits or is_new_merge:
            wanted[player] = own[by_id[one.into]] if one.into else None, one.merge_edits
        elif not player.merge_edits:
            meant = matching.meant.get(one)
            guess = meant if meant and one not in (owners.get(meant), doubles.get(meant)) else None
            if guess is not player.shown_as:
                wanted[player] = guess, 0
    return wanted | {player: (own[one], 0) for player, one in doubles.items()}


def _merge(
    book: Book, wanted: Mapping[Person, tuple[Person | None, int]], games: Collection[str]
) -> None:
    for player, (parent, edits) in wanted.items():
        players.put_under(book, player.number, None, player.merge_edits if parent else edits)
    for player, (parent, edits) in wanted.items():
        if parent and _can_merge(book, player, parent, games):
            players.put_under(book, player.number, parent.number, edits)


def _can_merge(book: Book, player: Person, parent: Person, games: Collection[str]) -> bool:
    """Not if a merge here went the other way, or both sat in a game that the file does not know."""
    [row] = book.database.rows("SELECT shown_as FROM players WHERE id = ?", parent.number)
    if row["shown_as"] == player.number:
        return False
    together = book.database.rows(_SAT_TOGETHER, player.number, row["shown_as"])
    return all(game["uid"] in games for game in together)


def tell_apart(book: Book, also: Iterable[Person] = (), they_go_first: bool = False) -> None:
    """Call everyone by the last of their names, with a number if somebody else has it.

    That is for those who sit in a game, and `also` these. Whoever has a name already keeps it.
    """
    numbers = {one.number for one in also}
    firsts = numbers if they_go_first else set()
    shown = [one for one in people.every(book) if not one.shown_as]
    shown = [one for one in shown if one.sits or one.number in numbers]
    shown.sort(key=lambda one: (one.number not in firsts, one.name != one.names[-1]))
    taken = set[str]()
    for one in shown:
        wish = one.names[-1]
        tries = (f"{wish[: LONGEST_NAME - 3].rstrip()} {n}" if n > 1 else wish for n in count(1))
        name = next(name for name in tries if fold(name) not in taken)
        taken.add(fold(name))
        if name != one.name:
            players.update(book, one.number, name=name, folded=loosely(name))
