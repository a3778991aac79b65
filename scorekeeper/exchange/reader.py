"""Reading a JSON export, through the same checks as the forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from ..scoring.entry import Entry, as_fields
from ..scoring.game import MOST_ROUNDS
from ..scoring.message import Message, Refused, refusal, say
from ..scoring.names import read_name, tidy
from ..scoring.presets import known_points
from ..scoring.rules import RuleSet, point_to_json, read_round
from ..scoring.setup import SEATS, Setup, read_setup, read_target
from ..storage import clock
from ..storage.importing import Archive, ArchivedEvening, ArchivedGame
from .decode import decode, not_an_export, printable, too_deep
from .export import FORMAT, VERSION
from .shapes import day, flag, get, identifier, items, maybe, wrong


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
        self._rule_sets: dict[str, RuleSet] = {}  # games share one, and its rows

    def archive(self, data: Any) -> Archive:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise not_an_export()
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
        hidden = [tidy(name) for name in items(data, "hidden", str, optional=True)]
        evenings = []
        for number, evening in enumerate(items(data, "evenings", dict), 1):
            with _within(say("evening %(number)s", number=number)):
                evenings.append(self._evening(evening))
        return Archive(evenings, hidden, flag(data, "unsent"))

    def _evening(self, data: dict[str, Any]) -> ArchivedEvening:
        uid, when = self._id(data), day(data, "date")
        games = []
        for number, game in enumerate(items(data, "games", dict), 1):
            with _within(say("game %(number)s", number=number)):
                games.append(self._game(game))
        return ArchivedEvening(uid, when, _time(data), flag(data, "ended"), games)

    def _game(self, data: dict[str, Any]) -> ArchivedGame:
        uid, rules = self._id(data), get(data, "rules", dict)
        if (written := repr(rules)) not in self._rule_sets:
            self._rule_sets[written] = read_rules(rules)
        setup = read_table(data, self._rule_sets[written])
        called = maybe(data, "called", int)
        if called is not None and not 0 <= called < setup.sides:
            raise wrong("called", say("one of the sides"))
        rounds = items(data, "rounds", dict)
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
            flag(data, "abandoned"),
            called,
            identifier(data, "continues", optional=True),
            uid=uid,
            played=_time(data),
            removed=flag(data, "removed"),
        )

    def _id(self, data: dict[str, Any]) -> str:
        uid = identifier(data, "id")
        if uid in self._ids:
            raise refusal(say("The id %(id)s is used twice in the file.", id=uid))
        self._ids.add(uid)
        return uid


def read_rules(data: dict[str, Any]) -> RuleSet:
    preset, target = identifier(data, "preset"), read_target(str(get(data, "target", int)))
    offered, points = [(point_to_json(point), point) for point in known_points()], []
    for number, point in enumerate(items(data, "points", dict), 1):
        known = [known for written, known in offered if written == point]
        if not known:
            message = say("Point %(number)s of the rules is not a known one.", number=number)
            raise refusal(message)
        points += known
    rules = RuleSet(preset, target, tuple(points))
    rows = [row.name for row in rules.rows]
    if not rows or len(set(rows)) < len(rows) or len(set(points)) < len(points):
        raise refusal(say("The rules must have points, and each of them only once."))
    return rules


def read_table(data: dict[str, Any], rules: RuleSet) -> Setup:
    """A game's players, sides, dealer and start, by way of the new-game form's checks."""
    names, start = items(data, "players", str), items(data, "start", int, optional=True)
    typed = {f"player-{n}": read_name(name, "") for n, name in enumerate(names[: SEATS + 1])}
    typed |= {key: str(get(data, key, int)) for key in ("sides", "dealer")}
    setup = read_setup(typed | as_fields({"start": start}), rules)
    if len(start) not in (0, setup.sides):
        raise wrong("start", say("a list with a number for each side"))
    usual = maybe(data, "usual_target", int)
    return replace(setup, usual_target=read_target(str(usual))) if usual else setup


def _round(data: dict[str, Any], setup: Setup, shapes: dict[str, bool]) -> Entry:
    for key, value in data.items():
        if key not in shapes:
            raise refusal(say("“%(key)s” is not a row of this game's rules.", key=printable(key)))
        if shapes[key]:
            if len(items(data, key, int)) != setup.sides:
                raise wrong(key, say("a list with a number for each side"))
        elif value != "tie":
            get(data, key, int)
    entry, problems = read_round(setup.rules, setup.sides, as_fields(data), as_stored=True)
    if problems:
        raise BadFile(problems[0].message, setup)
    return replace(entry, typed=None)


def _time(data: dict[str, Any]) -> str:
    try:
        moment = datetime.fromisoformat(get(data, "played", str))
        if moment.tzinfo:
            return clock.stamp(moment)
    except (ValueError, OverflowError):
        pass
    raise wrong("played", say("a time such as %(example)s", example="2026-06-12T19:30:00Z"))
