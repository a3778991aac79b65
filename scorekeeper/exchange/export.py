"""Writing the JSON export."""

from collections.abc import Iterable

from ..storage.evenings import Evening
from ..storage.players import Player
from ..storage.saved import SavedGame, compact

FORMAT = "scorekeeper"
VERSION = 1


def write(evenings: Iterable[Evening], players: Iterable[Player]) -> str:
    """Compact, but with a line for each game, so that an editor or a diff can cope."""
    hidden = [player.name for player in players if player.hidden]
    head = {"format": FORMAT, "version": VERSION, "hidden": hidden}
    return _with_list(head, "evenings", (_evening(e) for e in evenings if e.every_game)) + "\n"


def _evening(evening: Evening) -> str:
    head = {
        "id": evening.uid,
        "date": evening.date.isoformat(),
        "played": evening.played,
        "ended": evening.ended,
    }
    return _with_list(head, "games", map(_game, evening.every_game))


def _game(game: SavedGame) -> str:
    return compact(
        {
            "id": game.uid,
            "played": game.played,
            "players": game.setup.players,
            "sides": game.setup.sides,
            "dealer": game.setup.dealer,
            "abandoned": game.abandoned,
            "removed": game.removed,
            "rules": game.setup.rules.to_json(),
            "rounds": [entry.to_json() for entry in game.entries],
        }
    )


def _with_list(head: object, name: str, items: Iterable[str]) -> str:
    lines = ",\n".join(items)
    return f'{compact(head)[:-1]},"{name}":[\n{lines}]}}'
