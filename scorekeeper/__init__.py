"""Scorekeeper scores Scopa. `create_app` is the only public name; see docs/interface.md."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

from flask import Flask

from . import web
from .network import read_public_url
from .storage import backups, books, folder, locks
from .storage.database import FILE_NAME, Database

__all__ = ["create_app"]

MOST_HOSTED_ROWS = 2_500_000  # written to one scorebook; docs/hosting.md has it in games


def create_app(data: str | os.PathLike[str] | None = None, public_url: str | None = None) -> Flask:
    """The WSGI app. Arguments left out come from SCOREKEEPER_DATA and SCOREKEEPER_PUBLIC_URL."""
    if public_url is None:
        public_url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "")
    public_url = public_url and read_public_url(public_url)
    chosen = data or os.environ.get("SCOREKEEPER_DATA") or folder.default_folder()
    path = Path(chosen).expanduser().resolve()

    app = Flask(__name__, static_folder=None, instance_path=str(path))
    app.config.update(SECRET_KEY=folder.prepare(path), PUBLIC_URL=public_url, HOST="", DEMO=False)
    backups.check_not_lost(path, hosted=bool(public_url))
    opened = app.extensions["opened"] = ExitStack()  # closing it shuts the app down in order
    opened.enter_context(locks.serving(path))
    database = app.extensions["database"] = opened.enter_context(
        closing(Database(path / FILE_NAME))
    )
    if public_url:
        database.most_rows = MOST_HOSTED_ROWS
    else:
        books.at_home(database)
    app.extensions["backups"] = opened.enter_context(closing(backups.DailyBackups(database)))
    web.install(app)
    return app
