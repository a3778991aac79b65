"""What an export or a simulation has, and the same as a phone would have sent it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.chains import chains
from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.names import fold
from ..scoring.round import Round
from ..scoring.versions import Part, Version, new_version, parts_of
from . import clock, evenings, game_rows
from .books import Book, new_id
from .combining import imported_edit, with_its_own_edit
from .payload import Payload
from .people import Person

_PARTS_HERE = """SELECT g.uid AS part, d.uid AS game, versions ->> '$[0].begun' AS begun
    FROM games g JOIN documents d ON d.id = document_id WHERE g.book_id = ?"""


class SetAside(NamedTuple):
    """A round that only a game's second sheet has."""

    entry: Entry
    after: int  # so many of the rounds that count
    differs_from: Sequence[int]  # rounds, by number


@dataclass(frozen=True, kw_only=True)
class ArchivedEvening(EveningCopy):
    games: Sequence[Game]


@dataclass(frozen=True)
class Archive:
    evenings: Sequence[ArchivedEvening]
    hidden: Collection[str] = ()  # players
    unsent: bool = False  # it is a phone's file of version 2
    set_aside: Mapping[str, Sequence[SetAside]] = field(default_factory=dict)  # by the game's id


def as_payload(book: Book, archive: Archive) -> Payload:
    """Its players get ids that mean nothing beyond this payload."""
    players = _people(archive)
    here = {row["part"]: row for row in book.database.rows(_PARTS_HERE, book.id)}
    games: dict[str, list[Version]] = {}
    last_begun: dict[str, int] = {}  # by evening: each game comes after the one before it
    for chain, evening, earlier in _chains(book, archive, here):
        first = chain[0]
        begun = max(first.played, last_begun.get(evening, first.played - 1) + 1)
        last_begun[evening] = here[first.uid]["begun"] if first.uid in here else begun
        sheets = _sheets(archive, earlier, chain, players)
        about = {"begun": begun, "removed": first.removed, "edits": [imported_edit()]}
        versions = [new_version(parts, evening, **about) for parts in sheets]
        if len(versions) > 1:
            versions = [_with_edits_apart(one) for one in versions]
        games.setdefault(versions[0]["id"], versions)
    return Payload(
        games,
        {one.uid: _evening(book, one, archive.unsent) for one in archive.evenings},
        players=list(players.values()),
        source="unsent export" if archive.unsent else "export",
    )


def _people(archive: Archive) -> dict[str, Person]:
    """By the folded name, each as they are first spelled."""
    hidden = set(map(fold, archive.hidden))
    names = (name for one in archive.evenings for game in one.games for name in game.setup.players)
    found: dict[str, Person] = {}
    for name in dict.fromkeys(names):
        found.setdefault(fold(name), Person(new_id(), name, [name], fold(name) in hidden))
    return found


def _chains(
    book: Book, archive: Archive, here: Mapping[str, Mapping[str, str]]
) -> Iterator[tuple[list[Game], str, list[Part]]]:
    """In the file's order: each game's parts, its evening, and any parts that are only here."""
    placed = {game.uid: (game, one.uid) for one in archive.evenings for game in one.games}
    firsts = {row["game"] for row in here.values()}  # a game of its own here stays one
    links = (
        {"id": uid, "continues": uid not in firsts and game.continues, "removed": game.removed}
        for uid, (game, _) in placed.items()
    )
    by_first = {chain[0]["id"]: chain for chain in chains(links)}
    for uid in filter(by_first.__contains__, placed):
        chain = [placed[link["id"]][0] for link in by_first[uid]]
        after = uid if uid in here else chain[0].continues
        is_later = uid not in firsts and after in here and (after == uid or after not in placed)
        earlier = _earlier_parts(book, chain[0], after) if is_later else []
        yield chain, placed[chain[-1].uid][1], earlier


def _earlier_parts(book: Book, first: Game, uid: str) -> list[Part]:
    """The file begins in the middle of a game that is here: with this part, or just after it."""
    [saved] = game_rows.select(book, "AND g.uid = ?", uid)
    parts = parts_of(saved.versions[0])
    place = [part["part"] for part in parts].index(uid)
    if uid == first.uid:
        return parts[:place]
    return parts[: place + 1] if saved.removed == first.removed and not saved.winners else []


def _sheets(
    archive: Archive, earlier: Sequence[Part], chain: Sequence[Game], players: Mapping[str, Person]
) -> list[list[Part]]:
    """One, and a second if rounds were set aside."""
    parts, others = list(earlier), list(earlier)
    for game in chain:
        side_ids: dict[int | None, str] = dict(enumerate(parts[-1]["side_ids"] if parts else ()))
        carried = [side_ids.get(side, "") for side in game.earlier_sides] if parts else []
        ids = [players[fold(name)].id for name in game.setup.players]
        rounds = [_round(game, entry, place) for place, entry in enumerate(game.entries)]
        played = {"rounds": rounds, "abandoned": game.abandoned, "called": game.called}
        part = game_rows.new_part(game.uid, game.setup, ids, game.played, carried=carried, **played)
        parts.append(part)
        aside = archive.set_aside.get(game.uid)
        others.append(_with_those_aside(game, part, aside) if aside else part)
    return [parts] if others == parts else [parts, others]


def _round(game: Game, entry: Entry, place: int) -> Version:
    return Round(new_id(), (entry,), 0, game.dealer(place)).to_json()


def _with_those_aside(game: Game, part: Part, aside: Sequence[SetAside]) -> Part:
    """The other phone's sheet: its own rounds in place of those that they differ from."""
    rivals = {number for one in aside for number in one.differs_from}
    placed = [(n, 0, one) for n, one in enumerate(part["rounds"], 1) if n not in rivals]
    for order, (entry, after, _) in enumerate(aside, 1):
        placed.append((after, order, _round(game, entry, after)))
    return part | {"rounds": [one for *_, one in sorted(placed)]}


def _with_edits_apart(sheet: Version) -> Version:
    """The two may have the same numbers, and still be two deals."""
    marked = with_its_own_edit(sheet)
    return marked | {"edits": [*marked["edits"], imported_edit()]}


def _evening(book: Book, archived: ArchivedEvening, unsent: bool) -> EveningCopy:
    """An export can end an evening that is here, and says nothing of when it was begun."""
    copy = EveningCopy(**{one.name: getattr(archived, one.name) for one in fields(EveningCopy)})
    copy, now = replace(copy, ended_edits=int(copy.ended)), clock.now()
    if saved := evenings.find(book, copy.uid):
        return replace(copy, begun=saved.begun)
    # An evening from elsewhere must not take over from the one being played here.
    takes_over = not unsent and copy.is_on(now) and evenings.under_way(book, now)
    return replace(copy, ended=True) if takes_over else copy
