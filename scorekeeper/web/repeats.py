"""A repeated form is answered as it was the first time, and one from before a restore is refused.

Each form says which page it came from: the scorebook's version then, and a one-time id. A program
may leave that out, and so give up this protection.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from flask import Flask, g, make_response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ..scoring.message import say
from ..storage import books, receipts
from ..storage.receipts import Receipt
from .access import book

View = Callable[..., ResponseReturnValue]

# These forms name what they are for, or nothing at all, so they outlast a restore.
SELF_SUFFICIENT = ("rounds.play", "games.new", "imports.import_file")
# These hold their one-time id in `token`. A program that sends none means each one.
WITH_TOKENS = ("rounds.play", "rounds.correct", "games.new")
# An import calls `once` itself, after the long reading. The others take the link with them.
WITHOUT_RECEIPTS = ("imports.import_file", "sharing.replace_link", "sharing.delete")
# What may differ between a form and its repeat.
INCIDENTAL = ("csrf_token", "page", "waited")


def install(app: Flask) -> None:
    """Call once every route is registered."""
    app.add_template_global(page_id)
    for rule in app.url_map.iter_rules():
        if "POST" in (rule.methods or ()) and "key" in rule.arguments:
            view: Any = app.view_functions[rule.endpoint]
            app.view_functions[rule.endpoint] = _guarded(view)


def page_id() -> str | None:
    if "book" not in g:
        return None
    return str(g.setdefault("page", f"{book().version}.{secrets.token_urlsafe(6)}"))


def once(act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """The change and its receipt are one transaction, so no crash or race can part them."""
    field = "token" if request.endpoint in WITH_TOKENS else "page"
    if not (form_id := request.form.get(field, "")[:40]):
        return act()
    digest, version = _digest(), books.new_version()
    with book().writing(version=version):
        receipt = receipts.find(book(), form_id)
        if receipt and receipt.digest == digest:
            return _again(receipt)
        response = make_response(act())
        if response.status_code == 303:
            receipt = Receipt(digest, response.location, session.get("notice"), version)
            receipts.keep(book(), form_id, receipt)
        return response


def _guarded(view: View) -> View:
    @wraps(view)
    def guarded(**values: Any) -> ResponseReturnValue:
        if request.method != "POST":
            return view(**values)
        if _is_from_before_a_restore():
            text = say(
                "A backup has been restored since this page was opened, so it may be about"
                " something else now. Nothing has changed. Open the page again."
            )
            title = say("This page is out of date")
            return render_template("error.html", title=title, text=text), 409
        if request.endpoint in WITHOUT_RECEIPTS:
            return view(**values)
        return once(lambda: view(**values))

    return guarded


def _is_from_before_a_restore() -> bool:
    version = request.form.get("page", "").split(".")[0]
    checked = version and request.endpoint not in SELF_SUFFICIENT
    return bool(checked) and not books.has_been(book(), version)


def _digest() -> str:
    fields = sorted(item for item in request.form.items(multi=True) if item[0] not in INCIDENTAL)
    path = request.full_path.replace(book().key, "")
    digest = sha256(repr((path, fields)).encode())
    for upload in request.files.values():
        upload.seek(0)
        digest.update(upload.read())
    return digest.hexdigest()


def _again(receipt: Receipt) -> ResponseReturnValue:
    session["notice"] = receipt.notice
    found = books.find(book().database, book().key)
    if found and found.version != receipt.version:
        earlier = _("That was sent before, and has not been done again.")
        session["notice"] = (receipt.notice or {"undo": ""}) | {"text": earlier}
    return redirect(receipt.location, 303)
