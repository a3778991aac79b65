"""How a form is answered once it has worked: a notice, and a redirect."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any

from flask import redirect, request, session, url_for
from werkzeug.wrappers import Response

from ..scoring.calendar import Moment
from ..storage import clock


def go(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def notify(text: str, undo: str = "", fields: Mapping[str, object] | None = None) -> None:
    """Say something on the next page, with a button that posts `fields` to `undo`.

    Only the latest is kept: a program that never follows redirects would overfill the cookie.
    And `undo` is kept without the key, since a cookie goes to every port of the computer.
    """
    path = undo and undo.removeprefix(url_for("evenings.home"))
    session["notice"] = {"text": text, "undo": path, "fields": dict(fields or {})}


def take_notice() -> Any:
    return session.pop("notice") if "notice" in session else None


def moment(seconds_ago: int = 0) -> Moment:
    at = clock.now().at - 1000 * seconds_ago
    return Moment(_players_date(datetime.fromtimestamp(at / 1000, UTC)), at)


def _players_date(then: datetime) -> date:
    """By the phone's time zone, if its script has told us, or else by the server's."""
    minutes = request.cookies.get("utc-offset", "")
    if minutes.removeprefix("-").isdecimal() and len(minutes) < 5 and abs(int(minutes)) <= 14 * 60:
        return (then + timedelta(minutes=int(minutes))).date()
    return then.astimezone().date()
