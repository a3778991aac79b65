"""Error pages. A form that could not be saved comes back, ready to send again."""

import logging
import re

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from ..scoring.message import Message, say
from ..storage.errors import NotFound, NotWritten
from ..storage.payload import Refusal
from .access import FORM_BYTES
from .language import Voice

WORDS = {
    404: (
        say("No such page"),
        say("The link may be mistyped or replaced. Ask someone at the table to tap Invite."),
    ),
    413: (
        say("Too much to take"),
        say(
            "A form can hold at most %(size)s kB. Go back and shorten it.", size=FORM_BYTES // 1024
        ),
    ),
    503: (say("Busy just now"), say("Other scorebooks are being read. Try again in a moment.")),
    507: (
        say("Not saved yet"),
        say("The computer's temporary folder is full. Free some space, then try again."),
    ),
    500: (
        say("Something went wrong"),
        say("The fault is Scorekeeper's. Every round that was saved is safe. Try again."),
    ),
}
ABOUT = ("game", "evening", "players")
HIDDEN = (*ABOUT, "csrf_token", "token", "columns", "after", "round", "seen")
OTHER = (say("That did not work"), say("Scorekeeper cannot answer that request."))


class _NoRoom(HTTPException):
    code = 507


class _HideKeys(logging.Filter):
    """Flask and the servers name the path of a failed request, and a path holds its key."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(r"/b/[\w-]{22}", "/b/<key>", record.getMessage()), ()
        return True


_HIDE_KEYS = _HideKeys()


def install(app: Flask) -> None:
    for logger in (app.logger, logging.getLogger("waitress"), logging.getLogger("gunicorn.error")):
        logger.addFilter(_HIDE_KEYS)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotFound, _not_found)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(NotWritten, lambda error: _send_again(why_not_written(error), 507))


def why_not_written(error: NotWritten) -> Message:
    if error.full == "scorebook":
        return say("Not saved: this scorebook is full. Save a backup, and start another.")
    if error.full:
        return say("Not saved: the computer's disk is full. Free some space, then try again.")
    return say("Not saved: the computer cannot write to its disk, which may be full. Try again.")


def why_refused(refusal: Refusal) -> str:
    cause, place = Voice(refusal.setup)(refusal.message), ", ".join(map(Voice(), refusal.place))
    return Voice()(say("%(Place)s: %(cause)s", place=place, cause=cause)) if place else cause


def refuse_if_not_received() -> None:
    """A large upload waits in the temporary folder, which may be full."""
    try:
        request.form  # noqa: B018
    except OSError:
        raise _NoRoom from None


def _page(status: int) -> tuple[str, int]:
    title, text = WORDS.get(status, OTHER)
    return render_template("error.html", title=title, text=text), status


def _not_found(error: NotFound) -> ResponseReturnValue:
    """A form that says what it is about was made when that was there. See `check_about`."""
    if not any(field in request.form for field in ABOUT):
        return _page(404)
    text = say(
        "A backup has been restored since this page was opened, so it may be about"
        " something else now. Nothing has changed. Open the page again."
    )
    typed = {name: value for name, value in request.form.items() if value and name not in HIDDEN}
    title = say("This page is out of date")
    return render_template("error.html", title=title, text=text, typed=typed), 409


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if request.blueprint == "sync":  # a phone must be able to tell this from a sign-in page
        return {"scorekeeper": error.code}, error.code or 500
    headers = [(name, value) for name, value in error.get_headers() if name == "Allow"]
    return *_page(error.code or 500), headers


def _stale_form(error: CSRFError) -> ResponseReturnValue:
    if "referrer" in error.description:  # under HTTPS, as when the host has a second name
        text = say(
            "This form can be sent only from %(address)s, by a browser that says so."
            " Open it there.",
            address=request.host_url,
        )
        return _send_again(text, 400)
    return _send_again(
        say("This form has lost its cookie. Allow cookies, then send it again."), 400
    )


def _send_again(text: Message, status: int) -> ResponseReturnValue:
    # An upload cannot be put back in a form, so its page is offered instead.
    fields = None if request.files else {k: v for k, v in request.form.items() if k != "csrf_token"}
    return render_template(
        "error.html", title=say("Not saved yet"), text=text, fields=fields
    ), status
