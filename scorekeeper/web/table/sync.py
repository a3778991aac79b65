"""How the table syncs: it sends its unsent games, and is told what has changed."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Flask, Response, abort, g, make_response, request
from flask.typing import ResponseReturnValue

from ...exchange import phones, shapes
from ...exchange.decode import decode
from ...exchange.game_fields import Unreadable
from ...exchange.notes import read_notes
from ...exchange.older import leftovers
from ...scoring.message import Refused, say
from ...storage import aliases, books, clock, importing, news, notes, receiving, roster
from ...storage.errors import NotWritten
from ...storage.payload import Refusal
from ..access import book, set_cookie
from ..errors import why_not_written, why_refused
from ..language import LANGUAGES, Voice
from . import page

PROTOCOL = 3
SYNC_BYTES = 1024 * 1024
OLD_STORAGE_BYTES = 16 * 1024 * 1024  # more than any browser keeps

pages = Blueprint("sync", __name__)


def install(app: Flask) -> None:
    @app.before_request
    def allow_long_games() -> None:
        if request.endpoint == "sync.sync":
            request.max_content_length = SYNC_BYTES
        if request.endpoint == "sync.upgrade":
            request.max_content_length = OLD_STORAGE_BYTES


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
    protocol = asked.get("protocol")
    response = _exchange(asked) if protocol == PROTOCOL else _ask_to_renew(protocol)
    if code in LANGUAGES:
        set_cookie(response, "language", str(code))
    return response


@pages.post("/upgrade")
def upgrade() -> ResponseReturnValue:
    """What earlier releases left in a phone's storage comes back in today's form."""
    left = decode(request.get_data()) if request.is_json else abort(400)
    return _reply(**leftovers.convert(book(), left))


@pages.errorhandler(Refused)
def malformed(error: Refused) -> ResponseReturnValue:
    return {"scorekeeper": 400, "trouble": Voice()(error.problems[0].message)}, 400


@pages.errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    why = why_refused(Refusal(error.message, error.setup, tuple(error.place)))
    return {"scorekeeper": 400, "trouble": why}, 400


@pages.errorhandler(NotWritten)
def not_written(error: NotWritten) -> ResponseReturnValue:
    return {"scorekeeper": 507, "trouble": Voice()(why_not_written(error))}, 507


def _exchange(asked: dict[str, Any]) -> Response:
    """`place` is absent while a phone reads its own storage, and empty before its first page."""
    today, text = shapes.day(asked, "today"), shapes.maybe(asked, "place", str)
    payload = phones.read_payload(asked)
    refused = dict(payload.unreadable)
    if "players" in asked:  # Put back
        refused = importing.take(book(), phones.as_backup(payload, asked))[0].refused
    elif payload.games or payload.evenings or payload.respelled:
        refused = receiving.receive(book(), payload).refused
    sent_notes, unreadable_notes = read_notes(asked)
    with suppress(NotWritten):  # their scopas are still on the phone, which needs its reply
        for note, replaces in sent_notes:
            notes.take(book(), note, replaces)
    with book().database.reading():
        g.book = books.find(book().database, book().key) or abort(404)
        place = news.known_place(book(), text or "")
        found = news.since(book(), place, text is not None, today, payload)
        roster = _roster() if found.roster_changed or shapes.flag(asked, "roster") else None
        in_play = notes.every(book())
    return _reply(
        games=found.games,
        notes=in_play,
        evenings=[phones.evening_to_json(one) for one in found.evenings],
        roster=roster,
        place=".".join(map(str, found.place)),
        afresh=text is not None and not place,
        more=found.more,
        refused={
            uid: why_refused(refusal) for uid, refusal in (refused | unreadable_notes).items()
        },
    )


def _ask_to_renew(protocol: object) -> Response:
    """A page of another protocol learns of this release, fetches it, and then sends its play.

    The page of protocol 1 takes any status but 200 to mean that the computer is away. That of
    protocol 2 throws on a 200 that has no games. Neither would then renew itself.
    """
    trouble = say(
        "Scorekeeper has been upgraded. If this message stays, save the unsent play as a file,"
        " and import that."
    )
    return _reply(200 if protocol == 1 else 426, trouble=Voice()(trouble))


def _reply(status: int = 200, **rest: object) -> Response:
    version = f"{book().run}.{book().version}"
    about = {"version": version, "release": page.release(), "now": clock.now().at}
    return make_response({"scorekeeper": status, **about, **rest}, status)


def _roster() -> dict[str, object]:
    return {**roster.listed(book()), "matches": aliases.every(book(), "evening")}
