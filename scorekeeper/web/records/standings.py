"""The standings, each player's record and their games, for all time or for a period."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import MAXYEAR, date
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring.numbers import whole_number
from ...scoring.records import Records, decided_between, records, talking_points
from ...storage import evenings, players
from ...storage.evenings import Evening
from ...storage.game_rows import SavedGame
from .. import turns
from ..access import book

GAMES_A_PAGE = 20

pages = Blueprint("standings", __name__)


class Period(NamedTuple):
    """A year, or else a range of dates that may be open at either end."""

    year: int | None
    first: date | None
    last: date | None

    @property
    def query(self) -> dict[str, object]:
        """For links that keep to it."""
        return {"year": self.year, "from": self.first, "to": self.last}

    def evenings(self) -> Iterator[Evening]:
        if self.year:
            return evenings.every(book(), date(self.year, 1, 1), date(self.year, 12, 31))
        return evenings.every(book(), self.first or date.min, self.last or date.max)

    def records(self) -> Records:
        return records((evening.games, evening.over) for evening in self.evenings())


@pages.get("/standings")
@turns.reading
def ranking() -> ResponseReturnValue:
    found, bests = _period().records()
    finishers = {name: record for name, record in found.items() if record.games.played}
    return _page("standings", records=finishers, bests=bests, talk=talking_points(finishers))


@pages.get("/players/<number:player_id>")
@turns.reading
def player(player_id: int) -> ResponseReturnValue:
    shown = players.get(book(), player_id)
    return _page("player", player=shown, record=_period().records().players.get(shown.name))


@pages.get("/players/<number:player_id>/games")
@turns.reading
def games(player_id: int) -> ResponseReturnValue:
    """Their finished games, the latest first; with `against`, those behind a rivalry."""
    shown = players.get(book(), player_id)
    rival_id = whole_number(request.args.get("against", ""))
    rival = players.get(book(), rival_id) if rival_id else None
    skip = whole_number(request.args.get("skip", "")) or 0

    def is_listed(game: SavedGame) -> bool:
        if rival:
            return decided_between(game, shown.name, rival.name)
        return bool(game.winners) and shown.uid in game.player_ids

    every_game = (game for evening in _period().evenings() for game in evening.games)
    latest = deque(filter(is_listed, every_game), maxlen=skip + GAMES_A_PAGE + 1)
    listed = list(reversed(latest))[skip:]
    older = skip + GAMES_A_PAGE if len(listed) > GAMES_A_PAGE else None
    return _page("games", player=shown, rival=rival, games=listed[:GAMES_A_PAGE], older=older)


def _page(name: str, **values: object) -> str:
    return render_template(
        f"records/{name}.html",
        period=_period(),
        years=evenings.years(book()),
        players={one.name: one for one in players.every(book())},
        **values,
    )


def _period() -> Period:
    year = whole_number(request.args.get("year", ""))
    first, last = _date_in("from"), _date_in("to")
    if first and last and last < first:
        first, last = last, first
    return Period(year and min(year, MAXYEAR), first, last)


def _date_in(field: str) -> date | None:
    """One that cannot be read leaves its end open, and the page says which period it shows."""
    with suppress(ValueError):
        return date.fromisoformat(request.args.get(field, ""))
    return None
