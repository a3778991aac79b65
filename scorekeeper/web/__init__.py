"""The pages: a blueprint for each subject, and what they share."""

from datetime import timedelta

from flask import Flask
from flask_compress import Compress
from flask_wtf import CSRFProtect

from . import access, assets, errors, language, templating
from .desk import exports, imports, players, sharing
from .plain import evenings, games, rounds
from .table import page, sync

TABLE = (page, sync)
PLAIN_FORMS = (games, rounds, evenings)
DESK = (players, sharing, exports, imports)


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=access.FORM_BYTES,
        # A form left open overnight must still save.
        WTF_CSRF_TIME_LIMIT=None,
        PERMANENT_SESSION_LIFETIME=timedelta(days=access.COOKIE_DAYS),
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=app.config["PUBLIC_URL"].startswith("https:"),
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_MIN_SIZE=300,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    app.session_interface = access.Sessions()
    Compress(app)
    for module in (templating, language, assets, errors, access, imports, sync):
        module.install(app)
    app.before_request(errors.refuse_if_not_received)
    # After the others: it reads the body, whose limit they set.
    CSRFProtect(app).exempt(sync.pages)
    for subject in (*TABLE, *PLAIN_FORMS, *DESK):
        app.register_blueprint(subject.pages, url_prefix="/b/<key:key>")
