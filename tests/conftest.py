import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper import create_app, network
from scorekeeper.storage import books
from scorekeeper.storage.database import FILE_NAME, Database

from .support import ROOT, missing, node, releases
from .support.clients import Forms, Server
from .support.phones import Phone

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also the slow tests and the long sweeps")


def pytest_xdist_auto_num_workers():
    return min((os.cpu_count() or 1) + 1, 8)  # one more, since many tests wait for a poll


def is_slow(test):
    """One in a browser is, unless it is among the few that are marked as quick."""
    is_in_a_browser = test.path.parent.name == "page"
    return "slow" in test.keywords or (is_in_a_browser and "quick" not in test.keywords)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[one for one in items if is_slow(one)])
        items[:] = [one for one in items if not is_slow(one)]


@pytest.fixture
def sweep(request):
    """The first of two sizes, or with --all the second."""
    return lambda short, long: long if request.config.getoption("--all") else short


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(network, "_default_route", lambda: "")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def make_app(compiled_templates):
    made = []

    def make(data, public_url=None):
        made.append(create_app(data, public_url))
        made[-1].jinja_env.bytecode_cache = compiled_templates
        return made[-1]

    yield make
    for app in made:
        app.extensions["opened"].close()


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """With no scorebook yet. Copying it is quicker than running the migrations."""
    Database(path := tmp_path_factory.mktemp("migrated") / FILE_NAME).close()
    return path


@pytest.fixture
def app(make_app, migrated_database, tmp_path):
    (tmp_path / "data").mkdir(mode=0o700)
    shutil.copy(migrated_database, tmp_path / "data")
    return make_app(tmp_path / "data")


@pytest.fixture
def book(app):
    return books.at_home(app.extensions["database"])


@pytest.fixture
def forms(app, book):
    return Forms(app.test_client(), f"/b/{book.key}/")


@pytest.fixture
def other_forms(app):
    """Another family's scorebook in the same database."""
    return Forms(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on."""

    def move(hours):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + hours * 3600)

    return move


@pytest.fixture
def dates():
    """The dates that it may have been so many hours ago, since midnight can pass during a test."""
    began = datetime.now()

    def hours_ago(hours=0, zone=None):
        moments = (moment.astimezone(zone) for moment in (began, datetime.now()))
        return {str((moment - timedelta(hours=hours)).date()) for moment in moments}

    return hours_ago


@pytest.fixture
def to_noon():
    """How many hours ago today's noon was, for phones that must agree on the date."""
    now = datetime.now()
    return now.hour + now.minute / 60 - 12


@pytest.fixture
def serve():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """Gives the folder of the release that first stored a format. A server started there is its."""

    @cache
    def folder_of(version):
        folder = tmp_path_factory.mktemp(f"release-{version}")
        if not releases.unpack(version, folder):
            missing("The earlier releases are not here. Fetch them: git fetch --unshallow")
        return folder

    return folder_of


@pytest.fixture(scope="session")
def installed_wheel(tmp_path_factory):
    """A folder outside the checkout that has the package, built by way of the sdist."""
    folder = tmp_path_factory.mktemp("wheel")

    def python(*arguments):
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

    python("-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    python("-m", "pip", "install", "--no-deps", "--target", folder / "site", *folder.glob("*.whl"))
    return folder / "site"


@pytest.fixture(scope="session")
def lasting_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("served"))
    yield server
    server.kill()


@pytest.fixture
def server(lasting_server):
    """A real server with an empty scorebook. Emptying one is much quicker than starting one."""
    server = lasting_server
    if server.process.returncode is not None:
        server.start()
    server.replace_key()  # the last test's final save may still be on its way
    server.empty()
    return server


@pytest.fixture(scope="session")
def lasting_node():
    """Gives a Node that runs a script. Starting one takes longer than most tests."""
    with ExitStack() as stack:
        yield cache(lambda script, language: stack.enter_context(node.running(script, language)))


@pytest.fixture
def node_with_phones(lasting_node):
    """As `lasting_node`, and its phones go at the end of the test."""
    used = set()

    def order_for(script, language="en"):
        used.add(order := lasting_node(script, language))
        return order

    yield order_for
    for order in used:
        order("", "discard")


@pytest.fixture
def new_phone(server, node_with_phones):
    """Phones without pages. Names that begin with the same letter are tabs of one phone."""
    return lambda name, computer=server: Phone(node_with_phones("phones.js"), name, computer)


@pytest.fixture
def a(new_phone):
    return new_phone("A")


@pytest.fixture
def b(new_phone):
    return new_phone("B")
