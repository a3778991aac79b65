"""Reading a JSON export, through the same checks as the forms."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, TypeVar

from ..scoring.entry import Entry, as_fields
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.names import read_name, tidy
from ..scoring.presets import known_points
from ..scoring.rules import RuleSet, point_to_json, read_round
from ..scoring.setup import SEATS, Setup, read_setup, read_target
from ..storage import clock
from ..storage.archive import Archive, ArchivedEvening, ArchivedGame
from .decode import decode, not_an_export, printable, too_deep
from .export import FORMAT, VERSION

T = TypeVar("T")
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_EXPECTED = {
    str: say("text"),
    int: say("a whole number"),
    bool: say("true or false"),
    list: say("a list"),
    dict: say("an object"),
}


class BadFile(Exception):
    """What is wrong and where. `setup` has the names for a message about one of its rounds."""

    def __init__(self, message: Message, setup: Setup | None = None) -> None:
        self.message, self.setup = message, setup
        self.place: list[Message] = []


def read(data: bytes) -> Archive:
    with _within():
        document = decode(data)
    try:
        with _within():
            return _Reader().archive(document)
    except BadFile:
        if deep := too_deep(data):
            raise BadFile(deep.problems[0].message) from None
        raise


@contextmanager
def _within(*place: Message) -> Iterator[None]:
    try:
        try:
            yield
        except Refused as refused:
            raise BadFile(refused.problems[0].message) from None
    except BadFile as bad:
        bad.place[:0] = place
        raise


class _Reader:
    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._points = [(point_to_json(point), point) for point in known_points()]
        self._rule_sets: dict[RuleSet, RuleSet] = {}

    def archive(self, data: Any) -> Archive:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise not_an_export()
        if (version := _get(data, "version", int)) > VERSION:
            message = say(
                "The file comes from a newer Scorekeeper (format version %(version)s;"
                " this one reads up to %(known)s). Upgrade to import it.",
                version=version,
                known=VERSION,
            )
            raise refusal(message)
        if version < 1:
            raise _wrong("version", Message(str(VERSION)))
        hidden = [tidy(name) for name in _list(data, "hidden", str, optional=True)]
        evenings = []
        for number, evening in enumerate(_list(data, "evenings", dict), 1):
            with _within(say("evening %(number)s", number=number)):
                evenings.append(self._evening(evening))
        return Archive(evenings, hidden)

    def _evening(self, data: dict[str, Any]) -> ArchivedEvening:
        uid, day = self._id(data), _get(data, "date", str)
        try:
            when = date.fromisoformat(day)
        except ValueError:
            raise _wrong("date", say("a date such as %(example)s", example="2026-06-12")) from None
        games = []
        for number, game in enumerate(_list(data, "games", dict), 1):
            with _within(say("game %(number)s", number=number)):
                games.append(self._game(game))
        return ArchivedEvening(uid, when, _time(data), _flag(data, "ended"), games)

    def _game(self, data: dict[str, Any]) -> ArchivedGame:
        uid, names = self._id(data), _list(data, "players", str)
        typed = {f"player-{n}": read_name(name, "") for n, name in enumerate(names[: SEATS + 1])}
        typed |= {key: str(_get(data, key, int)) for key in ("sides", "dealer")}
        setup = read_setup(typed, self._rules(_get(data, "rules", dict)))
        rounds = _list(data, "rounds", dict)
        if len(rounds) > MOST_ROUNDS:
            raise refusal(say("A game holds at most %(most)s rounds.", most=MOST_ROUNDS))
        shapes = {row.name: row.per_side for row in setup.rules.rows}
        shapes |= {row.verdict: False for row in setup.rules.rows if row.verdict}
        entries = []
        for number, entry in enumerate(rounds, 1):
            with _within(say("round %(number)s", number=number)):
                entries.append(_round(entry, setup, shapes))
        return ArchivedGame(
            setup,
            tuple(entries),
            _flag(data, "abandoned"),
            uid=uid,
            played=_time(data),
            removed=_flag(data, "removed"),
        )

    def _rules(self, data: dict[str, Any]) -> RuleSet:
        preset, target = _get(data, "preset", str), read_target(str(_get(data, "target", int)))
        if not _ID.fullmatch(preset):
            raise _wrong("preset", say("1 to 64 letters, digits, - or _"))
        points = []
        for number, point in enumerate(_list(data, "points", dict), 1):
            known = [known for written, known in self._points if written == point]
            if not known:
                message = say("Point %(number)s of the rules is not a known one.", number=number)
                raise refusal(message)
            points += known
        rules = RuleSet(preset, target, tuple(points))
        rules = self._rule_sets.setdefault(rules, rules)  # games share one, and its rows
        rows = [row.name for row in rules.rows]
        if not rows or len(set(rows)) < len(rows) or len(set(points)) < len(points):
            raise refusal(say("The rules must have points, and each of them only once."))
        return rules

    def _id(self, data: dict[str, Any]) -> str:
        if not _ID.fullmatch(uid := _get(data, "id", str)):
            raise _wrong("id", say("1 to 64 letters, digits, - or _"))
        if uid in self._ids:
            raise refusal(say("The id %(id)s is used twice in the file.", id=uid))
        self._ids.add(uid)
        return uid


def _round(data: dict[str, Any], setup: Setup, shapes: dict[str, bool]) -> Entry:
    for key, value in data.items():
        if key not in shapes:
            raise refusal(say("“%(key)s” is not a row of this game's rules.", key=printable(key)))
        if shapes[key]:
            if len(_list(data, key, int)) != setup.sides:
                raise _wrong(key, say("a list with a number for each side"))
        elif value != "tie":
            _get(data, key, int)
    entry, problems = read_round(setup.rules, setup.sides, as_fields(data))
    if problems:
        raise BadFile(problems[0].message, setup)
    return entry


def _time(data: dict[str, Any]) -> str:
    try:
        moment = datetime.fromisoformat(_get(data, "played", str))
        if moment.tzinfo:
            return clock.stamp(moment)
    except (ValueError, OverflowError):
        pass
    raise _wrong("played", say("a time such as %(example)s", example="2026-06-12T19:30:00Z"))


def _get(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise refusal(say("“%(key)s” is missing.", key=key))
    if type(value := data[key]) is not kind:
        raise _wrong(key, _EXPECTED[kind])
    return value


def _flag(data: dict[str, Any], key: str) -> bool:
    return key in data and _get(data, key, bool)


def _list(data: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> list[T]:
    items = [] if optional and key not in data else _get(data, key, list)
    for index, item in enumerate(items):
        if type(item) is not kind:
            raise _wrong(f"{key}[{index}]", _EXPECTED[kind])
    return items


def _wrong(key: str, expected: Message) -> Refused:
    return refusal(say("“%(key)s” must be %(expected)s.", key=key, expected=expected))
