"""The table's one route: it takes a phone's log, and answers with a snapshot."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, abort, g, get_template_attribute, jsonify, request
from flask.typing import ResponseReturnValue

from ..exchange import operations, shapes, snapshot
from ..scoring.message import Refused
from ..storage import books, evenings, games, players
from ..storage.database import NotWritten
from ..storage.evenings import Evening
from . import table
from .access import book, set_cookie
from .errors import why_not_written
from .language import LANGUAGES, Voice
from .recap import highlight_tiles, share_text

# A phone may hold last month's page and log: a new version must go on answering the old ones.
PROTOCOL = 1
MOST_OPERATIONS, MOST_WANTED, MOST_UNFINISHED = 100, 120, 3
RESUMABLE = 10  # how far back to look for unfinished games; Records has the rest

pages = Blueprint("sync", __name__)


@pages.route("/sync", methods=["GET", "POST"])
def sync() -> ResponseReturnValue:
    """A GET is the poll: asked once a second, it says only whether there is news."""
    if request.method != "POST":
        return _reply()
    # No form on another site can send JSON, so this stands in for a CSRF token.
    asked = request.get_json(silent=True)
    if not isinstance(asked, dict) or asked.get("protocol") != PROTOCOL:
        abort(400)
    log, seen = shapes.items(asked, "log", dict, optional=True), shapes.maybe(asked, "seen", dict)
    wanted = shapes.items(asked, "wanted", str, optional=True)
    if len(log) > MOST_OPERATIONS or len(wanted) > MOST_WANTED:
        abort(413)
    if (code := shapes.maybe(asked, "language", str)) in LANGUAGES:
        g.language = code
    outcome = operations.apply(book(), log, seen or {}) if log else operations.Outcome()
    refused = {uid: Voice(setup)(message) for uid, (message, setup) in outcome.refused.items()}
    told = _snapshot(wanted, shapes.maybe(asked, "showing", str))
    response = _reply(done=outcome.done, refused=refused, snapshot=told)
    if code in LANGUAGES:
        set_cookie(response, "language", str(code))
    return response


@pages.errorhandler(Refused)
def malformed(error: Refused) -> ResponseReturnValue:
    return {"scorekeeper": 400}, 400


@pages.errorhandler(NotWritten)
def not_written(error: NotWritten) -> ResponseReturnValue:
    return {"scorekeeper": 507, "trouble": Voice()(why_not_written(error))}, 507


def _reply(**rest: object) -> Response:
    return jsonify(scorekeeper=200, version=str(book().version), release=table.release(), **rest)


def _snapshot(wanted: Sequence[str], showing: str | None) -> dict[str, Any]:
    """Tonight, the latest evening, those of unfinished games, and any that were asked for."""
    # The version first: a change that slips in after it is then fetched again, not missed.
    g.book = books.find(book().database, book().key) or abort(404)
    recent = games.recent(book(), RESUMABLE)
    unfinished = [game.uid for game in recent if game.open][:MOST_UNFINISHED]
    found = evenings.holding(book(), [*wanted, *unfinished, *(one.uid for one in recent[:1])])
    every_game = [game for evening in found for game in evening.every_game]
    now, started = book().database.clock(), book().database.clock.started
    chart = get_template_attribute("parts/chart.html", "race")
    return {
        "players": [
            {"id": p.uid, "name": p.name, "hidden": p.hidden} for p in players.every(book())
        ],
        "evenings": [snapshot.evening(one, now, started) | _recap(one) for one in found],
        "games": [snapshot.game(game, now) for game in every_game],
        "charts": {one.uid: chart(one) for one in every_game if one.uid == showing and one.counted},
    }


def _recap(evening: Evening) -> dict[str, Any]:
    tiles = highlight_tiles(evening)
    return {"highlights": tiles, "text": share_text(evening, tiles)}
