"""What the forms share: their hidden ids, and the notice and redirect that follow them."""

from collections.abc import Mapping
from typing import Any, Literal

from flask import redirect, request, session, url_for
from werkzeug.wrappers import Response

from ..scoring.ids import derived_id
from ..storage.books import new_id
from ..storage.errors import NotFound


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


def check_about(field: Literal["game", "evening", "players"], uid: str) -> None:
    """A form lists the ids of what it showed, since a restore can give a number to something else.

    A program may leave that out, and so give up this protection.
    """
    if uid not in request.form.get(field, uid).split():
        raise NotFound


def made_id() -> str:
    """The id of the game or round that a form makes. Sent again, the form makes no second one.

    With other input, as after Back, it is another form. With no `token`, each one is meant.
    """
    fields = sorted(f"{name}={text}" for name, text in request.form.items() if name != "csrf_token")
    return derived_id(*fields) if request.form.get("token") else new_id()
