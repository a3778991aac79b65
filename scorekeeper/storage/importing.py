"""Adding whole evenings at once, from an export or a simulation.

An export has no history to join by. So it adds games and completes them, and any other difference
is only reported.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.comparison import Difference, differences, goes_further, same_numbers
from ..scoring.copy import GameCopy
from ..scoring.entry import Entry
from ..scoring.game import Game
from ..scoring.round import Mark, Round
from . import clock, evenings, game_rows, games, players, receiving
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


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    different: dict[int, list[Difference]] = field(default_factory=dict)  # by the game's number


@dataclass
class Plan:
    """What an archive has that the scorebook lacks."""

    archive: Archive
    new: list[tuple[ArchivedGame, ArchivedEvening]]
    further: list[tuple[ArchivedGame, ArchivedEvening]]
    summary: Summary


def add(book: Book, archive: Archive) -> Summary:
    return carry_out(book, compare(book, archive))


def compare(book: Book, archive: Archive) -> Plan:
    """The long part of an import, during which others can still write."""
    archive = _with_names_here(book, archive)
    new = {game.uid: (game, evening) for evening in archive.evenings for game in evening.games}
    further, summary = [], Summary()
    for evening in evenings.every(book):
        for here in evening.every_game:
            if here.uid not in new:
                continue
            game, its_evening = new.pop(here.uid)
            found = _evening_differences(its_evening, evening)
            if _is_further(game, here):
                further.append((game, its_evening))
                found = found if its_evening.uid == evening.uid else []
            else:
                found += differences(here, game)
                found += [Difference("state")] * (game.removed != here.removed)
                summary.counts["different" if found else "same"] += 1
            if found:
                summary.different[here.number] = found
    return Plan(archive, list(new.values()), further, summary)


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
        names = dict.fromkeys(name for game, _ in new for name in game.setup.players)
        player_ids = players.ids_by_name(book, list(names), plan.archive.hidden)
        needed = {evening.uid for _, evening in [*new, *plan.further]}
        evening_ids = _add_evenings(book, plan.archive, needed, counts)
        for game, evening in _earlier_parts_first(new):
            _add_game(book, game, evening_ids[evening.uid], player_ids)
            counts["rounds"] += len(game.entries)
        for game, evening in plan.further:
            counts["rounds"] += _complete(book, game, evening_ids[evening.uid])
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
        elif theirs.uid in needed:
            # An evening from elsewhere must not take over from the one being played here.
            ended = theirs.ended or bool(playing and theirs.is_on(now))
            evenings.write(book, replace(theirs, ended=ended))
        ids[theirs.uid] = ours.uid if ours else theirs.uid
    return ids


def _earlier_parts_first(
    new: Sequence[tuple[ArchivedGame, ArchivedEvening]],
) -> Iterator[tuple[ArchivedGame, ArchivedEvening]]:
    waiting = {pair[0].uid: pair for pair in new}
    for game, _ in new:
        parts, uid = [], game.uid
        while uid in waiting:
            parts.append(waiting.pop(uid))
            uid = parts[-1][0].continues
        yield from reversed(parts)


def _add_game(book: Book, game: ArchivedGame, evening_uid: str, ids: Mapping[str, str]) -> None:
    player_ids = tuple(ids[name] for name in game.setup.players)
    copy = GameCopy(
        game.setup,
        abandoned=game.abandoned,
        called=game.called,
        continues=game.continues,
        uid=game.uid,
        rounds=_rounds_of(game),
        player_ids=player_ids,
        side_ids=player_ids[: game.setup.sides],
        removed=game.removed,
        evening_uid=evening_uid,
        played=game.played,
    )
    receiving.check_earlier_parts(book, copy)
    if game.earlier_sides and (earlier := game_rows.find(book, game.continues)):
        side_ids: dict[int | None, str] = dict(enumerate(earlier.side_ids))
        copy = replace(copy, carried=tuple(side_ids.get(side, "") for side in game.earlier_sides))
    game_rows.write(book, copy, None)


def _rounds_of(game: ArchivedGame) -> tuple[Round, ...]:
    counting = [
        Round(new_id(), (entry,), slot=place + 1, dealer=game.dealer(place))
        for place, entry in enumerate(game.entries)
    ]
    rounds = list(counting)
    for entry, after, numbers in sorted(game.set_aside, key=lambda one: one.after)[::-1]:
        rivals = tuple(one.id for one in counting if one.slot in numbers)
        rounds.insert(after, Round(new_id(), (entry, Mark.ASIDE), differs_from=rivals))
    return tuple(rounds)


def _is_further(game: ArchivedGame, here: SavedGame) -> bool:
    """Not so for an old export, which still has a round or an ending that was taken back here."""
    if game.removed or here.removed or not goes_further(here, game):
        return False
    more = game.entries[len(here.entries) :]
    if not more:
        return game.played >= here.played and not here.edits.get("ending")
    gone = (entry for one in here.rounds if not one.entry for entry in one.entries)
    return not any(same_numbers(here.setup.rules, entry, more[0]) for entry in gone)


def _complete(book: Book, game: ArchivedGame, evening_uid: str) -> int:
    """Bring a game as far as the file has it. Returns the number of rounds that this added."""
    here = game_rows.find(book, game.uid)
    if not here or not _is_further(game, here):
        return 0
    places = range(len(here.entries), len(game.entries))
    more = [Round(new_id(), (game.entries[n],), dealer=game.dealer(n)) for n in places]
    completed = replace(
        here,
        setup=replace(here.setup, rules=game.setup.rules, usual_target=game.setup.usual_target),
        rounds=(*here.rounds, *more),
        abandoned=game.abandoned,
        called=game.called,
    )
    if game.played > here.played:
        completed = replace(completed, evening_uid=evening_uid, played=game.played)
    games.edit(book, here, completed)
    return len(more)
