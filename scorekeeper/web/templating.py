"""Jinja's settings, and the names that every template can use."""

import secrets
from typing import Any

from flask import Flask, current_app, g, session, url_for
from flask_wtf.csrf import generate_csrf
from jinja2 import FileSystemLoader

from ..scoring import presets
from ..scoring.message import Word
from . import assets, language, replies


def install(app: Flask) -> None:
    app.jinja_loader = FileSystemLoader(assets.bundled("templates"))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    # The table lists the presets and their points in the order that it is given them.
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False, "ensure_ascii": False}
    app.jinja_env.globals.update(
        LANGUAGES=language.LANGUAGES,
        Voice=language.Voice,
        Word=Word,
        form_token=_form_token,
        language=language.language,
        linking=language.linking,
        usual=language.usual,
        assets=assets,
        one_time_id=lambda: secrets.token_urlsafe(9),
        presets=presets,
        take_notice=replies.take_notice,
    )
    for shown in (language.isolated, language.long_date, language.short_date):
        app.add_template_filter(shown)
    app.context_processor(_scorebook)


def _scorebook() -> dict[str, Any]:
    """`home` is the scorebook's link, which every other link in it extends."""
    book = g.get("book")
    return {"book": book, "home": url_for("evenings.home" if book else "door.front")}


def _form_token() -> Any:
    # Or the token would die with the browser, as the demo's should.
    if not session.permanent and not current_app.config["DEMO"]:
        session.permanent = True
    return generate_csrf()
