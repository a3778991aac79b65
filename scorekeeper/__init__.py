"""Scorekeeper scores Scopa. `create_app` is the only public name; see docs/interface.md."""

import atexit
import os
from contextlib import ExitStack, closing
from pathlib import Path

from flask import Flask

from . import web
from .network import read_public_url
from .storage import backups, books, folder, locks, runs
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
    app.config.update(PUBLIC_URL=public_url, HOST="", DEMO=False)
    folder.prepare(path)
    with locks.taking_turns(path):  # each of a server's workers may be starting
        if not locks.is_served(path):
            runs.end_all(path)
        app.config["SECRET_KEY"] = folder.secret(path)
        database, daily = _prepare_database(path, hosted=bool(public_url))

    opened = ExitStack()  # closing it shuts the app down in order
    opened.callback(atexit.unregister, opened.close)
    opened.callback(database.close)
    opened.callback(daily.close)
    atexit.register(opened.close)
    app.extensions.update(database=database, backups=daily, opened=opened)
    app.before_request(daily.resume)
    web.install(app)
    return app


def _prepare_database(path: Path, hosted: bool) -> tuple[Database, backups.DailyBackups]:
    """It is left closed, with no lock held and no thread running, since the server may now fork."""
    with locks.serving(path):
        backups.check_not_lost(path, hosted)
        with closing(Database(path / FILE_NAME, served=True)) as database:
            if hosted:
                database.most_rows = MOST_HOSTED_ROWS
            else:
                books.at_home(database)
            daily = backups.DailyBackups(database)
            daily.catch_up()
    return database, daily
