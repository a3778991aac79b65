import os
import time

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper import create_app
from scorekeeper.storage import books

from .tables import Server, Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def make_app():
    made = []

    def make(data, public_url=None):
        made.append(create_app(data, public_url))
        return made[-1]

    yield make
    for app in made:
        app.extensions["database"].close()


@pytest.fixture
def app(make_app, tmp_path):
    return make_app(tmp_path / "data")


@pytest.fixture
def book(app):
    return books.at_home(app.extensions["database"])


@pytest.fixture
def table(app, book):
    return Table(app.test_client(), f"/b/{book.key}/")


@pytest.fixture
def other_table(app):
    """Another family's scorebook in the same database."""
    return Table(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on."""

    def move(hours):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + hours * 3600)

    return move


@pytest.fixture
def serve():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture
def server(serve, tmp_path):
    return serve(tmp_path / "served")


def missing(what):
    """A missing program is a skip on a contributor's machine, and a failure in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(what)
    pytest.skip(what)
