"""The table: one page that holds all it needs, so that a phone can keep it and play on alone."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from babel.messages.mofile import read_mo
from flask import Blueprint, Response, current_app, get_template_attribute, render_template

from .. import assets
from ..access import book
from ..assets import KEEP
from ..language import LANGUAGES, date_locale, language
from .rulebook import rulebook

CATALOGS = Path(__file__).parents[2] / "translations"

pages = Blueprint("table", __name__)


@pages.get("/table")
def page() -> Response:
    """It holds no scores and no CSRF token, and must not come to vary with any cookie."""
    about = {
        "book": book().uid,
        "release": release(),
        "locale": date_locale().replace("_", "-"),
        "languages": {code: name for code, name in LANGUAGES.items() if code != language()},
        "rulebook": rulebook(),
        "icons": get_template_attribute("parts/icons.html", "NAMES"),
        "catalog": translations(language()),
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


@cache
def translations(code: str) -> dict[str, list[str]]:
    """The catalog's messages that the script has, by their English: a singular, and any plural."""
    if code == "en":
        return {}
    script = assets.text_of("table.js")
    with (CATALOGS / code / "LC_MESSAGES/messages.mo").open("rb") as file:
        messages = [message for message in read_mo(file) if message.id]
    every = {_forms(message.id)[0]: _forms(message.string) for message in messages}
    return {english: forms for english, forms in every.items() if f'"{english}"' in script}


def _forms(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())
