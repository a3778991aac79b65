"""Writing the CSV export: a row for each side of each round."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from babel.dates import get_month_names

from ..scoring.entry import TIE
from ..scoring.game import Played
from ..scoring.presets import known_points
from ..storage.evenings import Evening
from ..storage.game_rows import SavedGame

ABOUT = ("date", "evening", "game", "rules", "target", "round", "counted", "side", "players")
RESULT = ("points", "total", "game_result")

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_MONTH = "|".join(
    name
    for language in ("en", "es", "fr", "it")
    for month in get_month_names(locale=language).values()
    for name in (month, month[:3], month[:4])
)
_TRUTH = "true|false|verdadero|falso|vrai|faux|vero"
_NOT_TEXT = re.compile(
    rf"""[=+\-@\d'"] | [.,($€£]\s?\d | ({_TRUTH})$ | ({_MONTH})[\W\d]*\d$""",
    re.IGNORECASE | re.VERBOSE,
)
# A spreadsheet that splits at the other separator would start a new cell here.
_HIDDEN_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"]*[=+\-@])""")


def write(evenings: Iterable[Evening], separator: str = ",") -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel garbles accents
    columns = [*ABOUT, *RESULT, *_columns(), "dealer", "win", "whole_game"]
    writer = csv.DictWriter(out, columns, delimiter=separator)
    writer.writeheader()
    for evening in evenings:
        about = {"date": evening.date.isoformat(), "evening": evening.number}
        numbers = {game.uid: game.number for game in evening.games}
        for game in evening.games:
            whole = about | {"whole_game": numbers[game.whole_uid]}
            writer.writerows(whole | row for row in _rows(game))
    return out.getvalue()


def _columns() -> list[str]:
    points = known_points()
    entered = [name for p in points for row in p.rows() for name in (row.name, row.verdict)]
    scored = [f"{point.name}-points" for point in points]
    return [name for name in dict.fromkeys(entered + scored) if name]


def _rows(game: SavedGame) -> Iterator[dict[str, object]]:
    """A game that was won with no round, from paper or by a call, has its start as round 0."""
    rounds = game.result.rounds
    if game.winners and not rounds:
        for side, total in enumerate(game.setup.opening):
            yield _about(game, side, 0) | {"counted": 1, "points": 0, "total": total}
    for number, played in enumerate(rounds, 1):
        for side in range(game.setup.sides):
            yield {
                **_about(game, side, number),
                "counted": int(played.counted),
                "dealer": _as_text(game.setup.players[game.dealer(number - 1)]),
                "points": played.points[side],
                "total": played.totals[side],
                **_cells(game, played, side),
            }


def _about(game: SavedGame, side: int, number: int) -> dict[str, object]:
    rules, winner = game.setup.rules, game.result.winner
    undecided = "abandoned" if game.abandoned or game.carried_on else "unfinished"
    return {
        "game": game.number,
        "rules": _as_text(rules.preset),
        "target": rules.target,
        "round": number,
        "side": side,
        "players": _as_text(" & ".join(game.setup.teams[side])),
        "game_result": undecided if winner is None else "won" if side == winner else "lost",
        "win": int(side == winner and number == len(game.result.rounds)),
    }


def _cells(game: SavedGame, played: Played, side: int) -> dict[str, object]:
    counts, picks = played.entry.counts, played.entry.picks
    cells: dict[str, object] = {row: values[side] for row, values in counts.items()}
    if "points" in counts:  # nothing but its scopas says what they were for
        return cells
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
