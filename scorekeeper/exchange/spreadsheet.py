"""Writing the CSV export: a row for each side of each round."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..scoring.entry import TIE
from ..scoring.game import Played
from ..scoring.presets import known_points
from ..storage.evenings import Evening
from ..storage.game_rows import SavedGame

ABOUT = ("date", "evening", "game", "rules", "target", "round", "counted", "side", "players")
RESULT = ("points", "total", "game_result")

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_MONTHS = """january february march april may june july august september october november december
    gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"""
_MONTH = "|".join(name for month in _MONTHS.split() for name in (month, month[:3]))
_NOT_TEXT = re.compile(
    rf"""[=+\-@\d'"] | [.,($€£]\s?\d | (true|false|vero|falso)$ | ({_MONTH}|sept)[\W\d]*\d$""",
    re.IGNORECASE | re.VERBOSE,
)
# A spreadsheet that splits at the other separator would start a new cell here.
_HIDDEN_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"]*[=+\-@])""")


def write(evenings: Iterable[Evening], separator: str = ",") -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel garbles accents
    writer = csv.DictWriter(out, [*ABOUT, *RESULT, *_columns(), "dealer"], delimiter=separator)
    writer.writeheader()
    for evening in evenings:
        for game in evening.games:
            about = {"date": evening.date.isoformat(), "evening": evening.number}
            writer.writerows(about | row for row in _rows(game))
    return out.getvalue()


def _columns() -> list[str]:
    points = known_points()
    entered = [name for p in points for row in p.rows() for name in (row.name, row.verdict)]
    scored = [f"{point.name}-points" for point in points]
    return [name for name in dict.fromkeys(entered + scored) if name]


def _rows(game: SavedGame) -> Iterator[dict[str, object]]:
    rules, winner = game.setup.rules, game.result.winner
    names = [_as_text(" & ".join(team)) for team in game.setup.teams]
    undecided = "abandoned" if game.abandoned or game.carried_on else "unfinished"
    for number, played in enumerate(game.result.rounds, 1):
        for side, players in enumerate(names):
            yield {
                "game": game.number,
                "rules": _as_text(rules.preset),
                "target": rules.target,
                "round": number,
                "counted": int(played.counted),
                "side": side,
                "players": players,
                "dealer": _as_text(game.setup.players[game.dealer(number - 1)]),
                "points": played.points[side],
                "total": played.totals[side],
                "game_result": undecided if winner is None else "won" if side == winner else "lost",
                **_cells(game, played, side),
            }


def _cells(game: SavedGame, played: Played, side: int) -> dict[str, object]:
    counts, picks = played.entry.counts, played.entry.picks
    cells: dict[str, object] = {row: values[side] for row, values in counts.items()}
    for row in game.setup.rules.rows:
        if row.control == "side":
            cells[row.name] = int(picks.get(row.name) == side)
        elif row.control == "length" and picks.get(row.after) == side:
            cells[row.name] = picks[row.name]
        elif (verdict := picks.get(row.verdict)) is not None:
            cells[row.verdict] = "tie" if verdict == TIE else "won" if verdict == side else "lost"
    cells |= {f"{point.name}-points": 0 for point in game.setup.rules.points}
    return cells | {f"{a.point}-points": a.points for a in played.awards if a.side == side}


def _as_text(text: str) -> str:
    text = _HIDDEN_FORMULA.sub("'", text)
    return f"'{text}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", text)) else text
