"""Importing a file, and saying what came in."""

import math

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...exchange import phones, reader, shapes
from ...exchange.game_fields import Unreadable
from ...exchange.older import format3, leftovers
from ...exchange.reader import PhoneFile
from ...scoring.message import Message, Problem, Refused, say, say_n
from ...storage import importing
from ...storage.payload import Refusal
from .. import turns
from ..access import FORM_BYTES, book
from ..errors import why_refused
from ..hourly import HourlyLimit
from ..replies import go
from .summary import last_summary

IMPORT_BYTES = 64 * 1024 * 1024
HOSTED_IMPORTS = 10  # by one scorebook in any hour
TOLD = 60  # of the games that are refused

pages = Blueprint("imports", __name__)


def install(app: Flask) -> None:
    app.extensions["import-limit"] = HourlyLimit(HOSTED_IMPORTS)

    @app.before_request
    def allow_large_import() -> None:
        if request.endpoint == "imports.import_file":
            request.max_content_length = IMPORT_BYTES + FORM_BYTES


@pages.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("desk/import.html", problems=())
    limit = current_app.extensions["import-limit"]
    if current_app.config["PUBLIC_URL"] and (wait := limit.seconds_to_wait(book().uid)):
        message = say_n(
            "A scorebook can import %(most)s files an hour. Try again in %(num)s minute.",
            "A scorebook can import %(most)s files an hour. Try again in %(num)s minutes.",
            math.ceil(wait / 60),
            most=HOSTED_IMPORTS,
        )
        return *_refuse(message, 429), {"Retry-After": str(wait)}
    return _take_file()


@turns.importing
def _take_file() -> ResponseReturnValue:
    if not (upload := request.files.get("file")):
        return _refuse(say("Choose a file to import."))
    try:
        found = reader.read(upload.read(), in_the_demo=current_app.config["DEMO"])
        if isinstance(found, PhoneFile):
            return _take_phone_file(found)
        importing.add(book(), found)
        return go(".imported")
    except MemoryError:
        return _refuse(say("The file needs more memory than this computer has free."), 413)
    except Unreadable as error:
        return _refuse(_said(Refusal(error.message, error.setup, tuple(error.place))))
    except Refused as refused:
        return _refuse(refused.problems[0].message)


def _take_phone_file(file: PhoneFile) -> ResponseReturnValue:
    """As sync would take it: a game that is refused holds up no other."""
    version, content = file
    if "leftovers" in content:  # the phone was upgraded, and then lost the computer at once
        left = leftovers.convert(book(), content["leftovers"])
        for key in ("games", "evenings"):
            content[key] = [*shapes.items(content, key, dict), *left[key]]
    payload = phones.read_payload(content) if version > 3 else format3.from_file(book(), content)
    partial = shapes.flag(content, "partial")
    outcome = importing.take_file(book(), phones.as_backup(payload, content), partial)
    if not outcome.refused:
        return go(".imported")
    sent = {game["id"]: game for game in content.get("games", ())}
    problems = [
        Problem(_said(why._replace(place=phones.label_of(sent.get(uid, {})) + why.place)), "file")
        for uid, why in list(outcome.refused.items())[:TOLD]
    ]
    taken = last_summary() if outcome.changes else None
    return render_template("desk/import.html", problems=problems, summary=taken), 422


def _said(refusal: Refusal) -> Message:
    return Message("%(text)s", {"text": why_refused(refusal)})


@pages.get("/imported")
@turns.reading
def imported() -> ResponseReturnValue:
    return render_template("desk/imported.html", summary=last_summary())


@pages.errorhandler(RequestEntityTooLarge)
def too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    message = say("The file is too large: the most is %(size)s MB.", size=IMPORT_BYTES >> 20)
    return _refuse(message, 413)


def _refuse(message: Message, status: int = 422) -> tuple[str, int]:
    return render_template("desk/import.html", problems=[Problem(message, "file")]), status
