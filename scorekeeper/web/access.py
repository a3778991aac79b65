"""The link is the key: finding a request's scorebook, and the front door for those without."""

import hmac
from base64 import urlsafe_b64encode
from typing import Any
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Flask,
    Request,
    Response,
    abort,
    current_app,
    g,
    make_response,
    render_template,
    request,
    session,
    url_for,
)
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter, IntegerConverter
from werkzeug.wrappers import Response as BaseResponse

from ..storage import books
from ..storage.books import Book
from ..storage.database import Database
from . import assets
from .hourly import HourlyLimit
from .replies import go

FORM_BYTES = 64 * 1024
COOKIE_DAYS = 400  # the most that browsers allow
NEW_BOOKS_PER_ADDRESS, NEW_BOOKS_IN_ALL = 20, 200  # in any hour

# Scripts and styles come from this site, or stand in the page and are named by their hash.
POLICY = (
    "default-src 'none'; script-src 'self'{script}; style-src 'self'{style}; img-src 'self' blob:;"
    " connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'"
)
# Earlier releases left the key in this, and a cookie goes to every port. See static/page/door.js.
LEAKING_COOKIE = "scorekeeper-link"
# A phone asks for a page with this header to be rid of its copy. See static/page/kept.js.
FORGETTING = "Scorekeeper-Forget"

pages = Blueprint("door", __name__)


class KeyConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{22}"

    def to_url(self, value: str) -> str:
        return value


class NumberConverter(IntegerConverter):
    regex = r"[1-9][0-9]{0,8}"  # short enough for SQLite


class Sessions(SecureCookieSessionInterface):
    """Flask refuses a cookie signed in the future, as all are once the clock is set back."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer, cookie = (
            self.get_signing_serializer(app),
            request.cookies.get(self.get_cookie_name(app)),
        )
        try:
            return self.session_class(signer.loads(cookie) if signer and cookie else None)
        except BadSignature:
            return self.session_class()


def install(app: Flask) -> None:
    app.url_map.converters.update(key=KeyConverter, number=NumberConverter)
    app.extensions["new-book-limit"] = HourlyLimit(NEW_BOOKS_PER_ADDRESS, NEW_BOOKS_IN_ALL)
    app.url_value_preprocessor(_load_book)
    app.url_defaults(_fill_key)
    app.after_request(_protect)
    app.register_blueprint(pages)
    if app.config["PUBLIC_URL"]:
        _serve_as(app, app.config["PUBLIC_URL"])


def book() -> Book:
    found: Book = g.book
    return found


def database() -> Database:
    opened: Database = current_app.extensions["database"]
    return opened


def next_key(key: str) -> str:
    """The key that this browser, and no other, replaces that one with: it can always ask again."""
    proof = f"{key} {session.get('csrf_token') or books.new_id()}".encode()
    digest = hmac.digest(current_app.config["SECRET_KEY"].encode(), proof, "sha256")
    return urlsafe_b64encode(digest).decode()[:22]


def set_cookie(response: BaseResponse, name: str, value: str) -> None:
    secure = current_app.config["SESSION_COOKIE_SECURE"]
    response.set_cookie(
        name, value, COOKIE_DAYS * 86400, secure=secure, httponly=True, samesite="Lax"
    )


@pages.get("/")
def front() -> ResponseReturnValue:
    """It gives no key to a stranger, who behind a proxy looks like the computer's own browser."""
    if current_app.config["DEMO"]:
        return go("evenings.home", key=books.at_home(database()).key)
    found = books.find(database(), request.cookies.get(LEAKING_COOKIE, ""))
    if found:
        return go("evenings.home", key=found.key)
    deleted = session.pop("deleted", "")  # the phone that did so now forgets it
    return render_template("front.html", limit=NEW_BOOKS_PER_ADDRESS, deleted=deleted)


@pages.post("/")
def start_book() -> ResponseReturnValue:
    if not current_app.config["PUBLIC_URL"]:
        abort(404)
    if wait := current_app.extensions["new-book-limit"].seconds_to_wait(request.remote_addr or ""):
        page = render_template("front.html", limit=NEW_BOOKS_PER_ADDRESS, refused=True)
        return page, 429, {"Retry-After": str(wait)}
    return go("evenings.home", key=books.create(database()).key)


@pages.get("/robots.txt")
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")


def _load_book(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "key" in values:
        found = books.find(database(), key := values.pop("key"))
        if not found and endpoint == "sharing.replace_link":
            abort(_to_new_link(key))
        if not found and endpoint == "sync.sync":
            abort(_link_is_gone(key))
        g.book = found or abort(404)


def _to_new_link(old_key: str) -> BaseResponse:
    """For the phone that replaced the link, and tapped twice or lost the reply."""
    found = books.find(database(), next_key(old_key)) or abort(404)
    return go("sharing.invite", key=found.key)


def _link_is_gone(old_key: str) -> BaseResponse:
    """The phone that replaced the link is told the new one. Any other has to scan it."""
    found = books.find(database(), next_key(old_key))
    link = {"link": url_for("evenings.home", key=found.key)} if found else {}
    return make_response({"scorekeeper": 404, **link}, 404)


def _fill_key(endpoint: str, values: dict[str, Any]) -> None:
    if "key" not in values and "." in endpoint and not endpoint.startswith("door."):
        values["key"] = g.book.key


def _protect(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Content-Type-Options", "nosniff")
    headers.add("X-Robots-Tag", "noindex, nofollow")
    # Back to a refused form is a browser error unless the browser could keep it.
    headers.setdefault(
        "Cache-Control", "private, no-cache" if response.status_code == 422 else "no-store"
    )
    if current_app.config["DEMO"] or FORGETTING in request.headers:
        headers["Cache-Control"] = "no-store"
    if response.mimetype == "text/html":
        policy = "default-src 'none'" if response.location else POLICY.format(**assets.inlined())
        headers.add("Content-Security-Policy", policy)
        # Keeps the key from other sites, while the CSRF check under HTTPS needs a Referer.
        headers.add("Referrer-Policy", "same-origin")
    if LEAKING_COOKIE in request.cookies:
        response.delete_cookie(LEAKING_COOKIE)
    return response


def _serve_as(app: Flask, public_url: str) -> None:
    """The proxy names the visitor. The scheme and the host are the operator's, whatever it says."""
    url, inner = urlsplit(public_url), ProxyFix(app.wsgi_app, x_for=1, x_proto=0)

    def outer(environ: dict[str, Any], start_response: Any) -> Any:
        environ["wsgi.url_scheme"], environ["HTTP_HOST"] = url.scheme, url.netloc
        return inner(environ, start_response)

    app.wsgi_app = outer  # type: ignore[method-assign]
