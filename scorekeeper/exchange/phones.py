"""Checking what a phone sends. A version is stored just as it came, so all of it is checked."""

import unicodedata
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from ..scoring.calendar import EveningCopy
from ..scoring.message import Message, refusal, say
from ..scoring.names import read_name, tidy
from ..scoring.round import REMOVED
from ..scoring.setup import SEATS, Setup
from ..scoring.versions import GAME_FIELDS, PART_FIELDS, Part, Version, check_count, check_size
from ..storage import people
from ..storage.payload import Payload, Refusal
from ..storage.people import Person
from ..storage.players import MOST_NAMES
from . import shapes
from .game_fields import (
    Unreadable,
    check_rows,
    read_called,
    read_entry,
    read_game_setup,
    read_seat,
    within,
)
from .shapes import count, exactly, flag, get, identifier, identifiers, items, maybe, wrong

LONGEST_TYPING = 20  # characters in a field's name, or in what was typed there


def evening_to_json(evening: EveningCopy) -> dict[str, Any]:
    return {
        "id": evening.uid,
        "date": evening.date.isoformat(),
        "begun": evening.begun,
        "played": evening.played,
        "ended": evening.ended,
        "date_edits": evening.date_edits,
        "ended_edits": evening.ended_edits,
    }


def read_payload(data: dict[str, Any]) -> Payload:
    """A game or an evening that cannot be read is left out, with the reason."""
    evenings, knew, unreadable = {}, {}, {}
    for evening in items(data, "evenings", dict, optional=True):
        uid = identifier(evening, "id")
        try:
            with within():
                knew[uid], evenings[uid] = identifiers(evening, "knew"), _evening(evening, uid)
        except Unreadable as error:
            unreadable[uid] = Refusal(error.message)
    games: dict[str, list[Version]] = {}
    for version in items(data, "games", dict, optional=True):
        games.setdefault(identifier(version, "id"), []).append(version)
    for uid, versions in games.items():
        try:
            with within():
                _check_game(versions)
        except Unreadable as error:
            unreadable[uid] = Refusal(error.message, error.setup, tuple(error.place))
    matches, names = (maybe(data, key, dict) or {} for key in ("matches", "respelled"))
    return Payload(
        {uid: versions for uid, versions in games.items() if uid not in unreadable},
        evenings,
        knew,
        {uid: identifier(matches, uid) for uid in matches},
        {identifier({"id": uid}, "id"): read_name(get(names, uid, str), "") for uid in names},
        unreadable,
    )


def as_backup(payload: Payload, data: dict[str, Any]) -> Payload:
    """With what a phone's file, or its Put back, has beside the games."""
    players: dict[str, Person] = {}
    entries = (items(data, key, dict, optional=True) for key in ("players", "unseated"))
    for entry in chain(*entries):
        listed = _with_merged(entry)
        if players.keys().isdisjoint(listed):  # Put back lists a lost player first
            players |= listed
    # Format 4 does not say what was unsent.
    unsent = identifiers(data, "unsent") if "unsent" in data else payload.games
    return replace(
        payload,
        players=list(players.values()),
        evenings={**payload.evenings, **_missing_evenings(payload)},
        had=payload.games.keys() - set(unsent),
        source="backup",
    )


def _with_merged(entry: dict[str, Any]) -> dict[str, Person]:
    player = _person(entry)
    merged = [_person(old, player) for old in items(entry, "merged", dict, optional=True)]
    _check_each_once([one.id for one in (player, *merged)])
    theirs = people.by_id(merged)
    player.also = [uid for uid in player.also if uid not in theirs]
    for one in merged:
        one.into = one.into if one.into in theirs else player.id
    return {one.id: one for one in (player, *merged)}


def _person(data: dict[str, Any], shown_as: Person | None = None) -> Person:
    """Format 4 has no history, so there a merge or a hiding counts as one edit."""
    name, hidden = read_name(get(data, "name", str), ""), flag(data, "hidden")
    names, others = (items(data, key, str, optional=True) for key in ("names", "is_not"))
    edits = {"hidden_edits": int(hidden), "merge_edits": int(bool(shown_as))} | data
    return Person(
        id=identifier(data, "id"),
        name=name,
        names=[read_name(one, "") for one in names[-MOST_NAMES:]] or [name],
        hidden=hidden,
        hidden_edits=count(edits, "hidden_edits"),
        merge_edits=count(edits, "merge_edits"),
        into=identifier(data, "into", optional=True) if shown_as else "",
        shown_as=shown_as,
        also=list(identifiers(data, "also")),
        is_not=others,
    )


def _missing_evenings(payload: Payload) -> dict[str, EveningCopy]:
    """A phone of format 4 may lack the evening that a game's second sheet was moved to. Its date is
    lost with it, so it takes that of the other sheet.
    """
    missing = {}
    for versions in payload.games.values():
        uids = [payload.matches.get(one["evening"], one["evening"]) for one in versions]
        other = next((payload.evenings[uid] for uid in uids if uid in payload.evenings), None)
        if not other:
            continue
        for uid in set(uids) - payload.evenings.keys():
            missing[uid] = EveningCopy(uid=uid, date=other.date, begun=None, played=other.played)
    return missing


def label_of(version: Version) -> tuple[Message, ...]:
    """A game's date and players, as far as they can be read, to say which one is refused."""
    seats = version.get("players")
    seats = [seat for seat in seats if isinstance(seat, dict)] if isinstance(seats, list) else []
    names = tuple(tidy(str(seat.get("name"))[:30]) for seat in seats[:SEATS])
    played = version.get("played")
    is_time = type(played) is int and 0 <= played < 10**14
    day = (
        datetime.fromtimestamp(version["played"] / 1000, UTC).date().isoformat() if is_time else ""
    )
    return tuple(Message("%(text)s", {"text": text}) for text in (day, names) if text)


def _evening(data: dict[str, Any], uid: str) -> EveningCopy:
    return EveningCopy(
        uid=uid,
        date=shapes.day(data, "date"),
        begun=None if data.get("begun") is None else shapes.milliseconds(data, "begun"),
        played=shapes.milliseconds(data, "played"),
        ended=flag(data, "ended"),
        date_edits=count(data, "date_edits"),
        ended_edits=count(data, "ended_edits"),
    )


def _check_game(versions: list[Version]) -> None:
    check_count(versions)
    for version in versions:
        parts = [*items(version, "earlier", dict), version]
        rounds = [one for part in parts for one in items(part, "rounds", dict)]
        revisions = sum(len(get(one, "revisions", list)) for one in rounds)
        check_size(len(parts), len(rounds), revisions, len(get(version, "edits", list)))

        exactly(version, (*GAME_FIELDS, *PART_FIELDS))
        for part in version["earlier"]:
            exactly(part, PART_FIELDS)
        for key in ("edits", "distinct"):
            identifiers(version, key)
        for key in ("scorer", "seated_by"):
            identifier({key: get(version, key, str)}, key, optional=True)
        identifier(version, "evening")
        shapes.milliseconds(version, "begun")
        get(version, "removed", bool)
        _check_each_once([identifier(part, "part") for part in parts])
        _check_each_once([identifier(one, "id") for one in rounds])
        if parts[0]["part"] != version["id"]:
            raise wrong("part", Message(version["id"]))
        for part in parts:
            _check_part(part)


def _check_each_once(ids: list[str] | tuple[str, ...]) -> None:
    if len(set(ids)) < len(ids):
        [(twice, _)] = Counter(ids).most_common(1)
        raise refusal(say("The id %(id)s is used twice in the file.", id=twice))


def _check_part(part: Part) -> None:
    seats = items(part, "players", dict)
    setup = read_game_setup(part, [get(seat, "name", str) for seat in seats])
    for seat in seats:
        exactly(seat, ("id", "name"))
        identifier(seat, "id")
        seat["name"] = unicodedata.normalize("NFC", seat["name"])  # an editor may split accents off
    if [seat["name"] for seat in seats] != list(setup.players):
        raise wrong("name", say("text"))
    exactly(part["rules"], ("preset", "target", "points"))
    _check_each_once(identifiers(part, "side_ids"))
    carried = identifiers(part, "carried", blanks=True) or part["side_ids"]
    for key, by_side in (
        ("side_ids", part["side_ids"]),
        ("start", part["start"]),
        ("carried", carried),
    ):
        if len(by_side) != setup.sides:
            raise wrong(key, say("a list with a number for each side"))
    read_called(part, setup)
    get(part, "usual_target", int)
    get(part, "abandoned", bool)
    shapes.milliseconds(part, "played")
    number = 1
    for one in part["rounds"]:
        with within(say("round %(number)s", number=number)):
            _check_round(one, setup)
        number += one["revisions"][-1] != REMOVED


def _check_round(one: dict[str, Any], setup: Setup) -> None:
    """Only the numbers that stand must be a real deal's, so that a correction clears a refusal."""
    exactly(one, ("id", "at", "dealer", "revisions"))
    shapes.milliseconds(one, "at")
    read_seat(get(one, "dealer", int), setup)
    if not one["revisions"]:
        raise wrong("revisions", say("an object"))
    for revision in one["revisions"]:
        if revision == REMOVED:
            continue
        if not isinstance(revision, dict):
            raise wrong("revisions", say("an object"))
        exactly(revision, ("entry", "typed"))
        check_rows(get(revision, "entry", dict), setup)
        typed = maybe(revision, "typed", dict) or {}
        if not all(map(_is_typing, [*typed, *typed.values()])):
            raise wrong("typed", say("text"))
    if (newest := one["revisions"][-1]) != REMOVED:
        for row in read_entry(newest["entry"], setup).to_json().keys() - newest["entry"].keys():
            raise refusal(say("“%(key)s” is missing.", key=row))  # a form would have filled it in


def _is_typing(text: object) -> bool:
    return isinstance(text, str) and len(text) <= LONGEST_TYPING and text.isprintable()
