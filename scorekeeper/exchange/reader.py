"""Reading an uploaded file: an export, or what a phone had not sent."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from ..scoring.chains import chains
from ..scoring.game import MOST_ROUNDS, Game
from ..scoring.message import Message, refusal, say
from ..scoring.names import tidy
from ..scoring.setup import Setup
from ..scoring.versions import check_size
from ..storage.archives import Archive, ArchivedEvening, SetAside
from .decode import decode
from .export import FORMAT, VERSION
from .game_fields import read_called, read_entry, read_game_setup, read_seat, within
from .shapes import count, day, flag, get, identifier, items, time, wrong

DEMO_IDS = "demo-"  # how those of its simulated games begin


class PhoneFile(NamedTuple):
    version: int
    content: dict[str, Any]  # still to be checked


def read(data: bytes, in_the_demo: bool = False) -> Archive | PhoneFile:
    with within():
        _refuse_our_other_files(data)
        found = _document(document := decode(data))
        if not in_the_demo and (flag(document, "demo") or _has_only_the_demos_games(found)):
            text = say(
                "This file was saved in the demo. Its games were played by robots, and do not"
                " belong in a real scorebook."
            )
            raise refusal(text)
        return found


def _refuse_our_other_files(data: bytes) -> None:
    if data.startswith(b"SQLite format 3\0"):
        text = say(
            "This is a copy of the computer's database, which is restored and not imported. Stop"
            " Scorekeeper, and on that computer run: scorekeeper restore FILE"
        )
        raise refusal(text)
    # In UTF-16 too, and with whatever separators and quotes a spreadsheet has saved it.
    if re.search(rb"date\W+evening\W+game\W+rules", data[:400].replace(b"\0", b"")):
        text = say(
            "This is the spreadsheet export, which is only for reading. Import a backup instead:"
            " any phone that has this scorebook saves one under More."
        )
        raise refusal(text)


def _has_only_the_demos_games(found: Archive | PhoneFile) -> bool:
    """Earlier releases did not mark the demo's files. One with other games may be a family's."""
    if isinstance(found, PhoneFile):
        ids = [game.get("id") for game in items(found.content, "games", dict, optional=True)]
    else:
        ids = [game.uid for evening in found.evenings for game in evening.games]
    return bool(ids) and all(str(uid).startswith(DEMO_IDS) for uid in ids)


def _document(data: Any) -> Archive | PhoneFile:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise refusal(
            say("This is not a Scorekeeper export. Choose a backup, or the .json export.")
        )
    if (version := get(data, "version", int)) > VERSION:
        message = say(
            "The file comes from a newer Scorekeeper (format version %(version)s;"
            " this one reads up to %(known)s). Upgrade to import it.",
            version=version,
            known=VERSION,
        )
        raise refusal(message)
    if version < 1:
        raise wrong("version", Message(str(VERSION)))
    if "phone" in data:
        return PhoneFile(version, get(data, "phone", dict))
    return _archive(data)


def _archive(data: dict[str, Any]) -> Archive:
    hidden = [tidy(name) for name in items(data, "hidden", str, optional=True)]
    evenings, evening_ids, game_ids = [], set[str](), set[str]()
    set_aside: dict[str, list[SetAside]] = {}
    for number, evening in enumerate(items(data, "evenings", dict), 1):
        with within(say("evening %(number)s", number=number)):
            evenings.append(_evening(evening, _new_id(evening, evening_ids), game_ids, set_aside))
    _check_parts(evenings)
    return Archive(evenings, hidden, flag(data, "unsent"), set_aside)


def _check_parts(evenings: list[ArchivedEvening]) -> None:
    """The limits are for a whole game, however often it was carried on."""
    links = (
        {"id": one.uid, "continues": one.continues, "removed": one.removed, "place": (e, g)}
        for e, evening in enumerate(evenings, 1)
        for g, one in enumerate(evening.games, 1)
    )
    for chain in chains(links):
        e, g = chain[0]["place"]
        with within(say("evening %(number)s", number=e), say("game %(number)s", number=g)):
            check_size(parts=len(chain))


def _evening(
    data: dict[str, Any], uid: str, game_ids: set[str], set_aside: dict[str, list[SetAside]]
) -> ArchivedEvening:
    """Its games are added to `game_ids` and `set_aside`."""
    date, games = day(data, "date"), []
    for number, written in enumerate(items(data, "games", dict), 1):
        with within(say("game %(number)s", number=number)):
            game = _game(written, _new_id(written, game_ids))
            aside = items(written, "aside", dict, optional=True)
            set_aside[game.uid] = [_set_aside(one, game.setup) for one in aside]
            games.append(game)
    played = time(data, "played")
    begun = min([played, *(game.played for game in games)])
    return ArchivedEvening(
        uid=uid, date=date, begun=begun, played=played, ended=flag(data, "ended"), games=games
    )


def _game(data: dict[str, Any], uid: str) -> Game:
    setup = read_game_setup(data, items(data, "players", str))
    if len(rounds := items(data, "rounds", dict)) > MOST_ROUNDS:
        raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))
    check_size(rounds=len(rounds) + len(items(data, "aside", dict, optional=True)))
    entries = []
    for number, entry in enumerate(rounds, 1):
        with within(say("round %(number)s", number=number)):
            entries.append(read_entry(entry, setup))
    if (continues := identifier(data, "continues", optional=True)) == uid:
        raise refusal(say("A game cannot carry on from itself."))
    game = Game(
        setup,
        tuple(entries),
        abandoned=flag(data, "abandoned"),
        called=read_called(data, setup),
        continues=continues,
        uid=uid,
        played=time(data, "played"),
        removed=flag(data, "removed"),
        earlier_sides=_earlier_sides(data, setup),
    )
    return _with_dealers(game, items(data, "dealers", int)) if "dealers" in data else game


def _with_dealers(game: Game, seats: list[int]) -> Game:
    if len(seats) != len(game.entries) + 1:
        raise wrong("dealers", say("a list with a seat for each round, and one for the next"))
    dealers = tuple(read_seat(seat, game.setup) for seat in seats)
    counted_from = (seats[-1] - len(game.counted)) % len(game.setup.players)
    return replace(game, setup=replace(game.setup, dealer=counted_from), dealers=dealers[:-1])


def _earlier_sides(data: dict[str, Any], setup: Setup) -> tuple[int | None, ...]:
    sides = get(data, "carried", list) if "carried" in data else []
    numbers = all(side is None or type(side) is int for side in sides)
    if not numbers or len(sides) not in (0, setup.sides):
        raise wrong("carried", say("a list with a number for each side"))
    return tuple(sides)


def _set_aside(data: dict[str, Any], setup: Setup) -> SetAside:
    entry = read_entry(get(data, "round", dict), setup)
    return SetAside(entry, count(data, "after"), items(data, "differs_from", int, optional=True))


def _new_id(data: dict[str, Any], used: set[str]) -> str:
    if (uid := identifier(data, "id")) in used:
        raise refusal(say("The id %(id)s is used twice in the file.", id=uid))
    used.add(uid)
    return uid
