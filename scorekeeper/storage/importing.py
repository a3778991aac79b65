"""The one way in, for every file and for Put back. docs/data.md has the steps."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..scoring.names import fold
from ..scoring.versions import Version, parts_of, with_parts
from . import archives, documents, people, receiving, roster, summaries
from .archives import Archive
from .books import Book
from .combining import IMPORTED, have_history_in_common
from .matching import Age, Matching, Table
from .payload import Payload
from .people import Person
from .receiving import Outcome


def add(book: Book, archive: Archive) -> None:
    take_file(book, archives.as_payload(book, archive))


def take_file(book: Book, payload: Payload, partial: bool = False) -> Outcome:
    """What it did is kept as the scorebook's last summary."""
    with book.writing():
        before = summaries.State.of(book)
        outcome, found = take(book, payload)
        summaries.keep(book, before, outcome, found, partial)
    return outcome


def take(book: Book, payload: Payload) -> tuple[Outcome, Mapping[Person, Person]]:
    """Who is who, and then each game. Also returns who each of the payload's people is here."""
    with book.writing():
        theirs, ours = _with_all_who_sit(payload), people.every(book)
        tables = Counter(_tables(book, payload, theirs, ours))
        matching = Matching(theirs, ours, tables, _age(book, payload))
        if payload.is_an_export:
            found = roster.take_names(book, theirs, matching)
            ids = {one.id: player.id for one, player in found.items()}
            games = {uid: [_seated(one, ids) for one in own] for uid, own in payload.games.items()}
            payload = replace(payload, games=games)
        else:
            found = roster.take_people(book, theirs, matching, payload.games)
        outcome = receiving.receive(book, payload)
        roster.tell_apart(book)  # a corrected seat may have freed a name
    return outcome, found


def _with_all_who_sit(payload: Payload) -> list[Person]:
    """A phone lists only the players whom its scorebook had. It knew any others by their names."""
    found = list(payload.players)
    by_id = people.by_id(found)
    by_name = {fold(one.name): one for one in reversed(found) if not one.shown_as}
    versions = (version for own in payload.games.values() for version in own)
    for seats in (part["players"] for version in versions for part in parts_of(version)):
        for uid, name in ((seat["id"], seat["name"]) for seat in seats if seat["id"] not in by_id):
            namesake = by_name.get(fold(name))
            if namesake and all(by_id.get(seat["id"]) is not namesake for seat in seats):
                namesake.also.append(uid)
                by_id[uid] = namesake
            else:
                found.append(by_id.setdefault(uid, Person(uid, name, [name])))
                by_name.setdefault(fold(name), by_id[uid])
    return found


def _tables(
    book: Book, payload: Payload, theirs: Sequence[Person], ours: Sequence[Person]
) -> Iterator[Table]:
    """Not a backup's removed games, where an export may have put merged players' old names."""
    their_ids, our_ids = people.by_id(theirs), people.by_id(ours)
    for uid, versions in payload.games.items():
        saved = documents.read(book, uid)
        for version in (one for one in versions if payload.is_an_export or not one["removed"]):
            kin = [one for one in saved if have_history_in_common(one, version)]
            here = {part["part"]: part for one in (kin or saved)[:1] for part in parts_of(one)}
            for part in parts_of(version):
                our_seats = here[part["part"]]["players"] if part["part"] in here else ()
                yield Table(
                    tuple(their_ids[seat["id"]] for seat in part["players"]),
                    tuple(our_ids[seat["id"]] for seat in our_seats),
                    has_history=bool(kin),
                    removed=version["removed"],
                )


def _age(book: Book, payload: Payload) -> Age:
    """A backup has every game that any earlier file had. An export is taken for older, since it
    changes no player.
    """
    if payload.is_an_export or not documents.with_an_edit(book, IMPORTED) <= payload.games.keys():
        return "older"
    here = documents.ids(book)
    # Unsent play says nothing of how old the phone's list of players is. Format 4 does not mark it.
    played = {uid for uid in payload.had or payload.games if payload.games[uid][0]["rounds"]}
    return "later" if here <= payload.games.keys() and played - here else "unknown"


def _seated(version: Version, ids: Mapping[str, str]) -> Version:
    parts = [
        part | {"players": [seat | {"id": ids[seat["id"]]} for seat in part["players"]]}
        for part in parts_of(version)
    ]
    return with_parts(version, parts)
