"""Bringing other phones in, and shutting them out."""

from contextlib import suppress

import segno
from flask import Blueprint, abort, current_app, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from markupsafe import Markup

from ... import network
from ...scoring.message import Problem, say
from ...storage import books
from ...storage.errors import NotFound
from ..access import book, next_key
from ..replies import go, notify

pages = Blueprint("sharing", __name__)


@pages.get("/invite")
def invite() -> ResponseReturnValue:
    links = [origin + url_for("evenings.home") for origin in _origins()]
    return render_template("desk/invite.html", links=[(link, _qr_code(link)) for link in links])


@pages.get("/manifest.webmanifest")
def manifest() -> ResponseReturnValue:
    asset, home = current_app.extensions["asset"], url_for("evenings.home")
    content = {
        "name": "Scorekeeper",
        "short_name": _("Scopa"),
        "start_url": url_for("table.page", _anchor="home"),  # see static/page/history.js
        "scope": home,
        "display": "standalone",
        "background_color": "#14452f",
        "theme_color": "#14452f",
        "icons": [
            {"src": asset("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": asset("icon-192.png"), "sizes": "192x192", "type": "image/png"},
            {"src": asset("icon-512.png"), "sizes": "512x512", "type": "image/png"},
        ],
    }
    return content, {"Content-Type": "application/manifest+json"}


@pages.route("/link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("desk/replace_link.html")
    with suppress(NotFound):  # a second tap may have got there first
        books.replace_key(book(), next_key(book().key))
    g.book = books.find(book().database, next_key(book().key)) or abort(404)
    notify(_("The old link no longer works. This is the new one."))
    return go(".invite")


@pages.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if not current_app.config["PUBLIC_URL"]:
        abort(404)
    if request.method != "POST":
        return render_template("desk/delete.html", problems=())
    if request.form.get("sure") != "1":
        problem = Problem(say("Tick the box if you are sure."), "sure")
        return render_template("desk/delete.html", problems=[problem]), 422
    books.delete(book())
    session["deleted"] = g.pop("book").uid
    notify(_("The scorebook is deleted."))
    return go("door.front", list="")


def _origins() -> list[str]:
    """Where a phone can reach us. The address that this page came by is known to work."""
    if public_url := current_app.config["PUBLIC_URL"]:
        return [public_url]
    port = int(request.environ["SERVER_PORT"])
    found = [network.origin(host, port) for host in network.phone_hosts(current_app.config["HOST"])]
    host = request.host if request.host.endswith("]") else request.host.rsplit(":", 1)[0]
    if not network.is_loopback(host) and host.strip("[]") not in network.EVERY_INTERFACE:
        found.insert(0, f"{request.scheme}://{request.host}"[:300])
    return list(dict.fromkeys(found))


def _qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=4))
