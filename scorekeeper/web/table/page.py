"""The table: one page that holds all it needs, so that a phone can keep it and play on alone."""

import gettext
import json
import re
from functools import cache, lru_cache
from pathlib import Path

import deflate
from flask import Blueprint, Response, current_app, get_template_attribute, render_template, request

from .. import assets
from ..access import book
from ..assets import KEEP
from ..language import LANGUAGES, language, usual
from .rulebook import rulebook

CATALOGS = Path(__file__).parents[2] / "translations"
SCREENS = "table/screens/"  # every template there is in the page
MESSAGE = re.compile(r'\b(say(?:N|Of)?\()"([^"]*)"(?:,"([^"]*)")?')  # in a minified script

pages = Blueprint("table", __name__)


@pages.get("/table")
def page() -> Response:
    """It holds no scores and no CSRF token, and must not come to vary with any cookie."""
    about = {
        "book": book().uid,
        "release": release(),
        "locale": usual().locale.replace("_", "-"),
        "languages": {code: its.name for code, its in LANGUAGES.items() if code != language()},
        "rulebook": rulebook(),
        "icons": get_template_attribute("shared/icons.html", "NAMES"),
    }
    if current_app.config["DEMO"]:
        about["demo"] = True
    script = translated(assets.text_of("table.js"), language())
    templates = sorted(current_app.jinja_env.list_templates())
    screens = [name for name in templates if name.startswith(SCREENS)]
    html = render_template("table/page.html", about=about, script=script, screens=screens)
    response = Response(re.sub(r"(?<=>)\n\s*(?=<)", "", html), headers={"Cache-Control": KEEP})
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = _gzipped(response.data), "gzip"
    return response


@lru_cache(maxsize=8)
def _gzipped(page: bytes) -> bytes:
    """4% smaller than zlib makes it, and the page is nearly all of a first visit."""
    return bytes(deflate.gzip_compress(page, 10))


@pages.get("/worker.js")
def worker() -> Response:
    """Not among the static files: a service worker reaches only the paths below its own."""
    return Response(assets.text_of("worker.js"), mimetype="text/javascript")


def release() -> str:
    """A phone whose page has another fetches this one."""
    return f"{current_app.extensions['release']}-{language()}"


@cache
def translated(script: str, code: str) -> str:
    """With its messages in that language, which weighs less than a catalog beside the English."""
    catalog = gettext.translation("messages", CATALOGS, [code], fallback=True)

    def replaced(found: re.Match[str]) -> str:
        call, one, many = found.groups()
        forms = [catalog.ngettext(one, many, n) for n in (1, 2)] if many else [catalog.gettext(one)]
        return call + ",".join(json.dumps(form, ensure_ascii=False) for form in forms)

    return MESSAGE.sub(replaced, script)
