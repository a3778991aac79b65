"""Adding whole evenings at once, from an export or a simulation.

An export has no history to join by. So it adds games and completes them, and any other difference
is only reported.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from ..scoring.calendar import EveningCopy
from ..scoring.comparison import Difference, differences, goes_further, same_numbers
from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.ids import derived_id
from ..scoring.round import Round
from ..scoring.versions import Part, edited, merge, new_version, parts_of, with_parts
from . import clock, documents, evenings, game_rows, games, older, players
from .books import Book, new_id
from .database import SqlTable
from .game_rows import SavedGame
from .who_is_who import names_here


class SetAside(NamedTuple):
    entry: Entry
    after: int  # so many of the rounds that count
    differs_from: Sequence[int]  # rounds, by number


@dataclass(frozen=True, kw_only=True)
class ArchivedGame(Game):
    played: int
    removed: bool = False
    earlier_sides: tuple[int | None, ...] = ()
    set_aside: Sequence[SetAside] = ()


@dataclass(frozen=True, kw_only=True)
class ArchivedEvening(EveningCopy):
    games: Sequence[ArchivedGame]


@dataclass(frozen=True)
class Archive:
    evenings: Sequence[ArchivedEvening]
    hidden: Collection[str] = ()  # players
    unsent: bool = False  # it is a phone's file of version 2


Placed: TypeAlias = tuple[ArchivedGame, ArchivedEvening]


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    different: dict[int, list[Difference]] = field(default_factory=dict)  # by the game's number


@dataclass
class Plan:
    """What an archive has that the scorebook lacks."""

    archive: Archive
    new: list[Placed]
    further: list[Placed]
    disputed: list[ArchivedGame]
    summary: Summary


def add(book: Book, archive: Archive) -> Summary:
    return carry_out(book, compare(book, archive))


def compare(book: Book, archive: Archive) -> Plan:
    """The long part of an import, during which others can still write."""
    archive = _with_names_here(book, archive)
    new = {game.uid: (game, evening) for evening in archive.evenings for game in evening.games}
    further, disputed, summary = [], [], Summary()
    for evening in evenings.every(book):
        for here in evening.every_game:
            if here.uid not in new:
                continue
            game, its_evening = new.pop(here.uid)
            found = _evening_differences(its_evening, evening)
            if _is_further(game, here):
                further.append((game, its_evening))
                found = found if its_evening.uid == evening.uid else []
            elif archive.unsent and differences(here, game) and not goes_further(game, here):
                disputed.append(game)
            else:
                found += differences(here, game)
                found += [Difference("state")] * (game.removed != here.removed)
                summary.counts["different" if found else "same"] += 1
            if found:
                summary.different[here.number] = found
    return Plan(archive, list(new.values()), further, disputed, summary)


def _with_names_here(book: Book, archive: Archive) -> Archive:
    here = names_here(book, [game for evening in archive.evenings for game in evening.games])

    def renamed(game: ArchivedGame) -> ArchivedGame:
        names = tuple(here[name] for name in game.setup.players)
        return replace(game, setup=replace(game.setup, players=names))

    found = [replace(one, games=list(map(renamed, one.games))) for one in archive.evenings]
    return replace(archive, evenings=found)


def carry_out(book: Book, plan: Plan) -> Summary:
    """All of it or none."""
    counts = plan.summary.counts
    with counting_additions(book, counts):
        # A phone may have sent some of the same games in the meantime.
        known = book.database.rows("SELECT uid FROM games WHERE book_id = ?", book.id)
        known_ids = {row["uid"] for row in known}
        new = [pair for pair in plan.new if pair[0].uid not in known_ids]
        seated = [*(game for game, _ in new), *plan.disputed]
        names = dict.fromkeys(name for game in seated for name in game.setup.players)
        player_ids = players.ids_by_name(book, list(names), plan.archive.hidden)
        needed = {evening.uid for _, evening in [*new, *plan.further]}
        evening_ids = _add_evenings(book, plan.archive, needed, counts)
        for game, evening in plan.further:
            counts["rounds"] += _complete(book, game, evening_ids[evening.uid])
        for chain in _chains(new):
            _add_game(book, [game for game, _ in chain], evening_ids[chain[-1][1].uid], player_ids)
        counts["rounds"] += sum(len(game.entries) for game, _ in new)
        for game in plan.disputed:
            _add_sheet(book, game, player_ids)
        counts["unsettled"] = len(plan.disputed)
        counts["completed"] = len(plan.further)
    return plan.summary


@contextmanager
def counting_additions(book: Book, counts: Counter[str]) -> Iterator[None]:
    """One transaction, whose new evenings, players and games are added to `counts`."""
    tables: tuple[SqlTable, ...] = ("evenings", "players", "games")
    with book.writing():
        before = {table: book.count(table) for table in tables}
        yield
        counts.update({table: book.count(table) - count for table, count in before.items()})


def _evening_differences(theirs: EveningCopy, ours: EveningCopy) -> list[Difference]:
    if theirs.date != ours.date:
        return [Difference("date")]
    if theirs.uid == ours.uid and theirs.ended != ours.ended and not _ends_it(theirs, ours):
        return [Difference("ended")]
    return []


def _ends_it(theirs: EveningCopy, ours: EveningCopy) -> bool:
    """The file has ended an evening that has not been played further here, or reopened."""
    return theirs.ended and not ours.ended and not ours.ended_edits and theirs.played >= ours.played


def _add_evenings(
    book: Book, archive: Archive, needed: Collection[str], counts: Counter[str]
) -> dict[str, str]:
    """Returns the id that each of the archive's evenings has here."""
    now = clock.now()
    playing = evenings.under_way(book, now)
    ids = {}
    for theirs in archive.evenings:
        if ours := evenings.find(book, theirs.uid):
            updated = replace(ours, played=max(ours.played, theirs.played))
            if _ends_it(theirs, ours):
                updated = replace(updated, ended=True, ended_edits=1)
                counts["ended"] += 1
            if updated != ours:
                evenings.write(book, updated)
        elif archive.unsent and theirs.uid in needed:
            evenings.receive(book, replace(theirs, ended_edits=int(theirs.ended)))
        elif theirs.uid in needed:
            # An evening from elsewhere must not take over from the one being played here.
            ended = theirs.ended or bool(playing and theirs.is_on(now))
            evenings.write(book, replace(theirs, ended=ended))
        ids[theirs.uid] = ours.uid if ours else theirs.uid
    return ids


def _chains(new: Sequence[Placed]) -> list[list[Placed]]:
    """Each game's parts, in order."""
    by_id = {pair[0].uid: pair for pair in new}
    links = ({"id": g.uid, "continues": g.continues, "removed": g.removed} for g, _ in new)
    places = {uid: place for place, uid in enumerate(by_id)}
    found = sorted(older.chains(links), key=lambda chain: places[chain[0]["id"]])
    return [[by_id[link["id"]] for link in chain] for chain in found]


def _add_game(
    book: Book, chain: Sequence[ArchivedGame], evening: str, ids: Mapping[str, str]
) -> None:
    """A new game or, if it carries on one that is here, that game's later parts."""
    first, last = chain[0], chain[-1]
    here = game_rows.find(book, first.continues) if first.continues else None
    if here and (here.carried_on or here.winners or here.removed != first.removed):
        here = None
    parts = parts_of(here.versions[0]) if here else []
    others = list(parts)
    for game in chain:
        side_ids: dict[int | None, str] = dict(enumerate(parts[-1]["side_ids"] if parts else ()))
        carried = [side_ids.get(side, "") for side in game.earlier_sides] if parts else []
        parts.append(part := _part(game, ids) | {"carried": carried})
        others.append(_with_those_aside(game, part))
    if here:
        joined = with_parts(here.versions[0] | {"evening": evening}, parts)
        documents.write(book, edited(here.versions, joined, new_id()[:8]), here.versions)
    elif others == parts:
        documents.write(book, [new_version(parts, evening, removed=last.removed)], [])
    else:  # each has an edit that the other lacks, so that players are asked
        sheets = (("imported", parts), ("aside", others))
        versions = [new_version(own, evening, removed=last.removed, edits=[e]) for e, own in sheets]
        documents.write(book, versions, [])


def _part(game: ArchivedGame, ids: Mapping[str, str]) -> Part:
    player_ids = [ids[name] for name in game.setup.players]
    played = {"rounds": _rounds(game), "abandoned": game.abandoned, "called": game.called}
    return game_rows.new_part(game.uid, game.setup, player_ids, game.played, **played)


def _rounds(game: ArchivedGame, first: int = 0) -> list[dict[str, Any]]:
    entries = list(enumerate(game.entries))[first:]
    return [Round(new_id(), (entry,), 0, game.dealer(n)).to_json() for n, entry in entries]


def _with_those_aside(game: ArchivedGame, part: Part) -> Part:
    """The other phone's sheet: its own rounds in place of those that they differ from."""
    rivals = {number for aside in game.set_aside for number in aside.differs_from}
    placed = [(n, 0, one) for n, one in enumerate(part["rounds"], 1) if n not in rivals]
    for order, (entry, after, _) in enumerate(game.set_aside, 1):
        placed.append((after, order, Round(new_id(), (entry,), 0, game.dealer(after)).to_json()))
    return part | {"rounds": [one for *_, one in sorted(placed)]}


def _add_sheet(book: Book, game: ArchivedGame, ids: Mapping[str, str]) -> None:
    """A phone's file of version 2 has no history, so players are asked about what differs in it."""
    if here := game_rows.find(book, game.uid):
        first, edit = here.versions[0], derived_id(game.uid, str(game.entries))
        parts = [_part(game, ids) if one["part"] == game.uid else one for one in parts_of(first)]
        sheet = with_parts(first | {"edits": [edit], "removed": game.removed}, parts)
        saved = [one | {"edits": one["edits"] or ["imported"]} for one in here.versions]
        documents.write(book, merge(saved, [sheet]), here.versions)


def _is_further(game: ArchivedGame, here: SavedGame) -> bool:
    """Not so for an old export, which still has a round or an ending that was taken back here."""
    if game.removed or here.removed or not goes_further(here, game):
        return False
    more = game.entries[len(here.entries) :]
    if not more:
        return game.played > here.played or (game.played == here.played and not _reopened(here))
    gone = (entry for one in here.rounds if not one.entry for entry in one.entries)
    return not any(same_numbers(here.setup.rules, entry, more[0]) for entry in gone)


def _reopened(game: SavedGame) -> bool:
    """It may have had an ending that was taken back, since it has been edited here."""
    return bool(game.versions[0]["edits"])


def _complete(book: Book, game: ArchivedGame, evening_uid: str) -> int:
    """Bring a game as far as the file has it. Returns the number of rounds that this added."""
    here = game_rows.find(book, game.uid)
    if not here or not _is_further(game, here):
        return 0
    more = _rounds(game, first=len(here.entries))
    moved = {"evening": evening_uid, "played": game.played} if game.played > here.played else {}
    games.edit(
        book,
        here,
        rules=game.setup.rules.to_json(),
        usual_target=game.setup.usual_target,
        rounds=[*(one.to_json() for one in here.rounds), *more],
        abandoned=game.abandoned,
        called=game.called,
        **moved,
    )
    return len(more)
