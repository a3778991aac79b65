"""The table: one page that holds all it needs, so that a phone can keep it and play on alone."""

import re
from functools import cache

from flask import Blueprint, Response, current_app, get_template_attribute, render_template

from .. import assets, bundling
from ..access import book
from ..assets import KEEP
from ..language import LANGUAGES, catalog, date_locale, language
from .menu import menu

pages = Blueprint("table", __name__)


@pages.get("/table")
def page() -> Response:
    """It holds no scores and no CSRF token, and must not come to vary with any cookie."""
    about = {
        "book": book().uid,
        "release": release(),
        "locale": date_locale().replace("_", "-"),
        "languages": {code: name for code, name in LANGUAGES.items() if code != language()},
        "menu": menu(),
        "icons": get_template_attribute("parts/icons.html", "NAMES"),
        "catalog": translations(),
    }
    html = render_template("table/page.html", about=about)
    return Response(re.sub(r"(?<=>)\n\s*(?=<)", "", html), headers={"Cache-Control": KEEP})


@pages.get("/worker.js")
def worker() -> Response:
    """Not among the static files: a service worker reaches only the paths below its own."""
    return Response(assets.text_of("worker.js"), mimetype="text/javascript")


def release() -> str:
    """A phone whose page has another fetches this one."""
    return f"{current_app.extensions['release']}-{language()}"


def translations() -> dict[str, list[str]]:
    """The script's messages by their English, each with its singular and any plural."""
    found = {}
    for message in _messages() if language() != "en" else ():
        if isinstance(message, str):
            found[message] = [catalog().gettext(message)]
        else:
            one, many = message
            found[one] = [catalog().ngettext(one, many, number) for number in (1, 2)]
    return found


@cache
def _messages() -> list[str | tuple[str, ...]]:
    return bundling.messages_in(assets.text_of("table.js"))
