"""A stale or repeated form never acts on the wrong thing.

Each form says which page it came from: the scorebook's version then, and a one-time id. A program
may leave that out, and so give up this protection.
"""

import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import wraps
from hashlib import sha256
from typing import Any

from flask import Flask, g, make_response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ..scoring.message import say
from ..storage import books
from .access import book

REMEMBERED = 2000  # pages, across all scorebooks
# These forms name what they are for, or nothing at all, so they outlast a restore.
SELF_SUFFICIENT = ("rounds.play", "games.new", "transfer.import_file")
# These carry a `token`, by which storage knows a repeat. A program that sends none means each one.
WITH_TOKENS = ("rounds.play", "rounds.correct", "games.new")


@dataclass
class Receipt:
    """The last form that worked from one page, and how it was answered."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    form: bytes = b""
    location: str = ""
    notice: Any = None
    version: int | None = None


class Receipts:
    def __init__(self) -> None:
        self._lock, self._kept = threading.Lock(), OrderedDict[tuple[int, str], Receipt]()

    def of(self, page: str) -> Receipt:
        with self._lock:
            if len(self._kept) > REMEMBERED:
                self._kept.popitem(last=False)
            return self._kept.setdefault((book().id, page[:40]), Receipt())


def _digest() -> bytes:
    digest = sha256(repr((request.full_path, sorted(request.form.items(multi=True)))).encode())
    for upload in request.files.values():
        while chunk := upload.read(1 << 20):
            digest.update(chunk)
        upload.seek(0)
    return digest.digest()


def install(app: Flask) -> None:
    """Call once every route is registered."""
    receipts = Receipts()
    app.add_template_global(page_id)
    for rule in app.url_map.iter_rules():
        if "POST" in (rule.methods or ()) and "key" in rule.arguments:
            app.view_functions[rule.endpoint] = _guarded(
                app.view_functions[rule.endpoint], receipts
            )


def page_id() -> str | None:
    if "book" not in g:
        return None
    return str(g.setdefault("page", f"{book().version}.{secrets.token_urlsafe(6)}"))


def _guarded(view: Any, receipts: Receipts) -> Any:
    @wraps(view)
    def guarded(**values: Any) -> ResponseReturnValue:
        if request.method != "POST" or not (page := request.form.get("page")):
            return view(**values)  # type: ignore[no-any-return]
        if request.endpoint not in SELF_SUFFICIENT and not books.has_been(
            book(), page.split(".")[0]
        ):
            text = say(
                "A backup has been restored since this page was opened, so it may be about"
                " something else now. Nothing has changed. Open the page again."
            )
            return render_template(
                "error.html", title=say("This page is out of date"), text=text
            ), 409
        if request.endpoint in WITH_TOKENS:
            return view(**values)  # type: ignore[no-any-return]
        form = _digest()
        with (receipt := receipts.of(page)).lock:
            if receipt.form == form:
                return _again(receipt)
            response = make_response(view(**values))
            if response.status_code == 303:
                receipt.location, receipt.notice = response.location, session.get("notice")
                receipt.form, receipt.version = form, _version()
            return response

    return guarded


def _again(receipt: Receipt) -> ResponseReturnValue:
    session["notice"] = receipt.notice
    if receipt.version != _version():
        told = receipt.notice or {"text": "", "undo": ""}
        earlier = _("That was sent before, and has not been done again.")
        session["notice"] = told | {"text": f"{earlier} {told['text']}"}
    return redirect(receipt.location, 303)


def _version() -> int | None:
    found = books.find(book().database, book().key) if "book" in g else None
    return found.version if found else None
