"""Writing the JSON export."""

from collections.abc import Iterable

from ..scoring.entry import Entry
from ..scoring.presets import DECLARED_SCOPAS
from ..scoring.round import Round
from ..scoring.versions import parts_of
from ..storage import clock
from ..storage.documents import compact
from ..storage.evenings import Evening
from ..storage.game_rows import SavedGame
from ..storage.players import Player

FORMAT = "scorekeeper"
VERSION = 6


def write(evenings: Iterable[Evening], players: Iterable[Player], demo: bool = False) -> str:
    """Compact, but with a line for each game, so that an editor or a diff can cope."""
    hidden, lines, version = [player.name for player in players if player.hidden], [], 1
    for evening in evenings:
        if evening.every_game:
            lines.append(_evening(evening))
            version = max(version, *map(_version, evening.every_game))
    head = {"format": FORMAT, "version": version, "hidden": hidden}
    if demo:
        head["demo"] = True
    return _with_list(head, "evenings", lines) + "\n"


def _version(game: SavedGame) -> int:
    """The oldest that can say all of it, so that older releases read what they can."""
    setup = game.setup
    if written := [entry for entry in game.entries if "points" in entry.counts]:
        return 6 if any("scopas" in entry.counts for entry in written) else 5
    if _dealers(game):
        return 4
    if game.earlier_sides or max(setup.opening) >= setup.rules.target or _set_aside(game):
        return 3
    uneven = len(setup.players) % setup.sides
    newer = setup.start or game.called is not None or game.continues or uneven
    return 2 if newer or DECLARED_SCOPAS in setup.rules.points else 1


def _evening(evening: Evening) -> str:
    head = {
        "id": evening.uid,
        "date": evening.date.isoformat(),
        "played": clock.stamp(evening.played),
        "ended": evening.ended,
    }
    return _with_list(head, "games", map(_game, evening.every_game))


def _game(game: SavedGame) -> str:
    rare = {
        "start": game.setup.start or None,
        "called": game.called,
        "continues": game.continues or None,
        "carried": game.earlier_sides or None,
        "usual_target": game.setup.usual_target or None,
        "dealers": _dealers(game),
        "aside": _set_aside(game) or None,
    }
    return compact(
        {
            "id": game.uid,
            "played": clock.stamp(game.played),
            "players": game.setup.players,
            "sides": game.setup.sides,
            "dealer": game.dealer(0),
            "abandoned": game.abandoned,
            "removed": game.removed,
            **{key: value for key, value in rare.items() if value is not None},
            "rules": game.setup.rules.to_json(),
            "rounds": [_in_order(entry, game) for entry in game.entries],
        }
    )


def _in_order(entry: Entry, game: SavedGame) -> dict[str, object]:
    """Counts and then picks, each in the order of the rules, however a phone had them."""
    rows, data = game.setup.rules.for_round(entry.counts).rows, entry.to_json()
    counts = [row.name for row in rows if row.per_side]
    picks = [name for row in rows for name in (row.verdict, row.name)]
    return {name: data[name] for name in counts + picks if name in data}


def _dealers(game: SavedGame) -> list[int] | None:
    """Each round's and the next one's, unless the deal has simply gone round the table."""
    seats = len(game.setup.players)
    dealt = [game.dealer(place) for place in range(len(game.entries))]
    in_turn = [(game.setup.dealer + place) % seats for place in range(len(dealt))]
    return None if dealt == in_turn else [*dealt, game.dealer()]


def _set_aside(game: SavedGame) -> list[dict[str, object]]:
    """The rounds that another version has, and this one has not."""
    ours = [(one.id, one.entry) for one in game.rounds if one.entry]
    place = [part["part"] for part in parts_of(game.versions[0])].index(game.uid)
    found: list[dict[str, object]] = []
    for parts in map(parts_of, game.versions[1:]):
        part = parts[min(place, len(parts) - 1)]
        if len(parts) <= place or sorted(part["side_ids"]) != sorted(game.side_ids):
            continue
        if part["rules"]["points"] != game.setup.rules.to_json()["points"]:
            continue
        order = [part["side_ids"].index(uid) for uid in game.side_ids]
        rounds = map(Round.from_json, part["rounds"])
        theirs = [(one.id, one.entry.moved(order)) for one in rounds if one.entry]
        rivals = [number for number, one in enumerate(ours, 1) if one not in theirs]
        after = 0
        for uid, entry in theirs:
            if (uid, entry) in ours:
                after = ours.index((uid, entry)) + 1
            else:
                numbers = _in_order(entry, game)
                found.append({"after": after, "differs_from": rivals, "round": numbers})
    return found


def _with_list(head: object, name: str, items: Iterable[str]) -> str:
    lines = ",\n".join(items)
    return f'{compact(head)[:-1]},"{name}":[\n{lines}]}}'
