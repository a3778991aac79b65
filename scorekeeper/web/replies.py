"""How a form is answered once it has worked: a notice, and a redirect."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from flask import redirect, request, session, url_for
from werkzeug.wrappers import Response

from ..storage import clock


def go(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def notify(text: str, undo: str = "", fields: Mapping[str, object] | None = None) -> None:
    """Say something on the next page, with a button that posts `fields` to `undo`.

    Only the latest is kept: a program that never follows redirects would overfill the cookie.
    """
    session["notice"] = {"text": text, "undo": undo, "fields": dict(fields or {})}


def take_notice() -> Any:
    return session.pop("notice") if "notice" in session else None


def today() -> date:
    """The date at the table: the phone's, if its script has told us, or else the server's."""
    minutes = request.cookies.get("utc-offset", "")
    if minutes.removeprefix("-").isdecimal() and len(minutes) < 5 and abs(int(minutes)) <= 14 * 60:
        return (datetime.fromisoformat(clock.now()) + timedelta(minutes=int(minutes))).date()
    return datetime.fromisoformat(clock.now()).astimezone().date()
