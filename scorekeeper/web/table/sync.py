"""The table's one route: it takes a phone's unsent games, and answers with a snapshot."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from flask import Blueprint, Flask, Response, abort, g, jsonify, request
from flask.typing import ResponseReturnValue

from ...exchange import phones, shapes
from ...exchange.decode import decode
from ...scoring.message import Refused
from ...storage import books, clock, evenings, games, players, receiving
from ...storage.database import NotWritten
from ..access import book, set_cookie
from ..errors import why_not_written, why_refused
from ..language import LANGUAGES, Voice
from . import page

PROTOCOL = 2
SYNC_BYTES = 1024 * 1024
MOST_UNFINISHED, MOST_UNSETTLED = 3, 5  # games that come unasked, each with its evening
RESUMABLE = 10  # how far back to look for unfinished games; Records has the rest

pages = Blueprint("sync", __name__)


def install(app: Flask) -> None:
    @app.before_request
    def allow_long_games() -> None:
        if request.endpoint == "sync.sync":
            request.max_content_length = SYNC_BYTES


@pages.route("/sync", methods=["GET", "POST"])
def sync() -> ResponseReturnValue:
    """A GET is the poll: asked once a second, it says only whether there is news."""
    if request.method != "POST":
        return _reply()
    # No form on another site can send JSON, so this stands in for a CSRF token.
    asked = decode(request.get_data()) if request.is_json else None
    if not isinstance(asked, dict):
        abort(400)
    if (code := shapes.maybe(asked, "language", str)) in LANGUAGES:
        g.language = code
    # A page of another protocol learns of this release, fetches it, and then sends its play.
    response = _exchange(asked) if asked.get("protocol") == PROTOCOL else _reply()
    if code in LANGUAGES:
        set_cookie(response, "language", str(code))
    return response


@pages.errorhandler(Refused)
def malformed(error: Refused) -> ResponseReturnValue:
    return {"scorekeeper": 400, "trouble": Voice()(error.problems[0].message)}, 400


@pages.errorhandler(NotWritten)
def not_written(error: NotWritten) -> ResponseReturnValue:
    return {"scorekeeper": 507, "trouble": Voice()(why_not_written(error))}, 507


def _exchange(asked: dict[str, Any]) -> Response:
    today, wanted = shapes.day(asked, "today"), shapes.identifiers(asked, "wanted")
    parcel = phones.read_parcel(asked)
    outcome = receiving.receive(book(), parcel)
    snapshot = _snapshot(today, [*wanted, *outcome.before, *parcel.evenings])
    return _reply(
        snapshot=snapshot,
        refused={uid: why_refused(refusal) for uid, refusal in outcome.refused.items()},
        overruled=outcome.overruled,
        became=outcome.became,
    )


def _reply(**rest: object) -> Response:
    about = {"version": str(book().version), "release": page.release(), "now": clock.now().at}
    return jsonify(scorekeeper=200, **about, **rest)


def _snapshot(today: date, wanted: Sequence[str]) -> dict[str, Any]:
    """Whole evenings: the recent ones, those asked for, and those with something left to do."""
    # The version first: a change that slips in after it is then fetched again, not missed.
    g.book = books.find(book().database, book().key) or abort(404)
    unfinished = [game for game in games.recent(book(), RESUMABLE) if game.resumable]
    to_do = unfinished[:MOST_UNFINISHED] + games.unsettled(book(), MOST_UNSETTLED)
    found = evenings.for_phone(book(), today, [*wanted, *(game.uid for game in to_do)])
    every_game = [game for evening in found for game in evening.every_game]
    return {
        "players": _players(),
        "evenings": [phones.evening_to_json(one) for one in found],
        "games": [phones.game_to_json(game) for game in every_game],
    }


def _players() -> list[dict[str, object]]:
    merged, sittings = players.merged_ids(book()), players.recent_sittings(book())
    return [
        {
            "id": player.uid,
            "name": player.name,
            "hidden": player.hidden,
            "merged": merged[player.id],
            "games": sittings[player.id],
        }
        for player in players.every(book())
    ]
