"""Taking in what a phone holds, whether it comes by sync or as a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..scoring.calendar import EveningCopy
from ..scoring.copy import GameCopy
from ..scoring.ids import derived_id
from ..scoring.join import DoesNotFit, join, overruled
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.setup import Setup
from . import aliases, evenings, game_rows, players
from .books import Book
from .game_rows import SavedGame

MOST_PARTS = 30  # of a game that is carried on again and again


class Refusal(NamedTuple):
    message: Message
    setup: Setup | None = None  # has the names and the words for the message
    place: tuple[Message, ...] = ()  # such as "round 3"


@dataclass(frozen=True)
class Parcel:
    """A phone's copies, and what only that phone knows about them."""

    games: Sequence[GameCopy]  # a carried-on game comes after the one that it continues
    evenings: Mapping[str, EveningCopy]
    knew: Mapping[str, Sequence[str]] = field(default_factory=dict)  # see `evenings.receive`
    respelled: Mapping[str, str] = field(default_factory=dict)  # players' names, by id
    unreadable: Mapping[str, Refusal] = field(default_factory=dict)  # why, by the game's id


@dataclass
class Outcome:
    before: dict[str, SavedGame | None] = field(default_factory=dict)  # each game that was taken
    refused: dict[str, Refusal] = field(default_factory=dict)  # by game
    overruled: dict[str, list[str]] = field(default_factory=dict)  # see `join.overruled`
    became: dict[str, str] = field(default_factory=dict)  # the ids that are others here


def receive(book: Book, parcel: Parcel) -> Outcome:
    """A game that is refused leaves nothing behind, and holds up no other."""
    outcome = Outcome(refused=dict(parcel.unreadable))

    def receive_evening(uid: str) -> str:
        known_as = evenings.receive(book, parcel.evenings[uid], parcel.knew.get(uid, ()))
        if known_as != uid:
            outcome.became[uid] = known_as
        return known_as

    with book.writing():
        for uid in parcel.evenings:
            if evenings.find(book, uid):  # a new one is only added along with a game
                receive_evening(uid)
        for game in parcel.games:
            try:
                with book.writing():
                    sent = replace(game, evening_uid=receive_evening(game.evening_uid))
                    sent = _as_known_part(book, _with_known_players(book, sent), outcome.became)
                    before, joined = _join_and_write(book, sent)
            except Refused as refused:
                outcome.refused[game.uid] = Refusal(refused.problems[0].message, game.setup)
                continue
            outcome.before[joined.uid] = before
            if lost := overruled(sent, joined):
                outcome.overruled[game.uid] = lost
            ids = zip((game.uid, *game.player_ids), (joined.uid, *sent.player_ids), strict=True)
            outcome.became |= {theirs: ours for theirs, ours in ids if theirs != ours}
        for uid, name in parcel.respelled.items():
            players.respell(book, uid, name)
    return outcome


def summarise(book: Book, outcome: Outcome) -> Counter[str]:
    """What came in, as an import reports it. Only inside the transaction that took it in."""
    counts = Counter[str]()
    for uid, before in outcome.before.items():
        [after] = game_rows.select(book, "AND g.uid = ?", uid)
        counts["rounds"] += max(0, len(after.entries) - len(before.entries if before else ()))
        counts["unsettled"] += any(one.aside for one in after.rounds)
        if before:
            same = (before.entries, before.parts()) == (after.entries, after.parts())
            counts["same" if same else "completed"] += 1
    return counts


def _with_known_players(book: Book, game: GameCopy) -> GameCopy:
    """The scorebook's ids and names in place of the phone's."""
    seated = players.identify(book, game.player_ids, game.setup.players, game.removed)

    def known(side_ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(aliases.resolve(book, "player", uid) for uid in side_ids)

    player_ids = tuple(player.uid for player in seated)
    side_ids = known(game.side_ids)
    if len(set(side_ids)) != game.setup.sides:  # an older file names none
        side_ids = player_ids[: game.setup.sides]
    setup = replace(game.setup, players=tuple(player.name for player in seated))
    return replace(
        game, setup=setup, player_ids=player_ids, side_ids=side_ids, carried=known(game.carried)
    )


def _as_known_part(book: Book, game: GameCopy, became: Mapping[str, str]) -> GameCopy:
    """A game has one later part, under whichever id it first came."""
    game = replace(game, continues=became.get(game.continues, game.continues))
    if game.removed or not game.continues or game_rows.find(book, game.uid):
        return game
    parts = game_rows.later_parts(book, game.continues)
    return replace(game, uid=parts[0].uid) if parts else game


def _join_and_write(book: Book, sent: GameCopy) -> tuple[SavedGame | None, GameCopy]:
    """Returns the game that took the copy, as it was and as it is."""
    saved = game_rows.find(book, sent.uid)
    try:
        joined = join(saved or _unplayed(book, sent), sent)
    except DoesNotFit:
        # It is a game of its own. Sent again, it comes to the same id.
        uid = derived_id(sent.uid, "apart", *sent.player_ids)
        return _join_and_write(book, replace(sent, uid=uid, continues="", carried=()))
    game_rows.write(book, joined, saved)
    return saved, joined


def _unplayed(book: Book, sent: GameCopy) -> GameCopy:
    """What a game that the scorebook lacks is joined with: itself, before its first round."""
    check_earlier_parts(book, sent)
    unplayed = replace(sent, rounds=())
    if not sent.carried:
        return unplayed
    if not (earlier := game_rows.find(book, sent.continues)):
        raise refusal(say("The game that it carries on is not in the scorebook."))
    return unplayed.following(earlier)


def check_earlier_parts(book: Book, game: GameCopy) -> None:
    earlier = game.continues
    for _ in range(MOST_PARTS):
        if earlier == game.uid:
            raise refusal(say("A game cannot carry on from itself."))
        if not earlier or not (rows := book.rows("games", uid=earlier)):
            return
        earlier = rows[0]["continues"]
    raise refusal(say("A game can be carried on at most %(most)s times.", most=MOST_PARTS))
