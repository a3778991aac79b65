"""Macs, Windows and old Linux, with their values mocked."""

import re
import resource
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from scorekeeper import cli, network, server
from scorekeeper.storage.database import Database
from scorekeeper.storage.errors import Unusable

from .support import ROOT, missing
from .support.clients import run

DEFAULT_ROUTE = network._default_route  # before conftest.py replaces it


@pytest.mark.parametrize(
    ("adapters", "route"),
    [
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.5"}, "10.0.0.5"),
        ({"WireGuard Tunnel": "192.168.2.2", "Intel Wi-Fi": "10.0.0.5"}, "192.168.2.2"),
        ({"Ethernet": "192.168.0.7", "Intel Wi-Fi": "10.0.0.5"}, "10.0.0.5"),
        ({"Unplugged": "192.168.9.9", "Intel Wi-Fi": "10.0.0.5"}, ""),
    ],
)
def test_the_qr_code_is_for_the_wi_fi(monkeypatch, adapters, route):
    found = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    class Probe(nullcontext):
        """A UDP socket that can send nothing, as the system would answer it."""

        def connect(self, address):
            if not route:
                raise OSError("Network is unreachable")

        def bind(self, address):
            if address[0] == "192.168.9.9":
                raise OSError("The requested address is not valid in its context")

        def getsockname(self):
            return route, 50_000

        def __enter__(self):
            return self

    monkeypatch.setattr(network, "_default_route", DEFAULT_ROUTE)
    monkeypatch.setattr(socket, "socket", lambda family, kind: {socket.SOCK_DGRAM: Probe()}[kind])
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: "Annas-MacBook\n")
    hosts = network.phone_hosts("0.0.0.0")
    assert (hosts[0], hosts[-1]) == ("10.0.0.5", "annas-macbook.local")


def test_every_ipv6_address_serves_the_ipv4_link_too(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda address, **options: options)
    assert [server.listen(host, 0)["dualstack_ipv6"] for host in ("::", "::1")] == [True, False]


@pytest.mark.parametrize("code", [8, -2, 11001], ids=["macOS", "Linux", "Windows"])
def test_a_mistyped_host_gets_plain_words(monkeypatch, code):
    def fail(*_):
        raise socket.gaierror(code, "")

    monkeypatch.setattr(socket, "getaddrinfo", fail)
    with pytest.raises(server.CannotListen, match="loclhost is not an address of this computer"):
        server.listen("loclhost", 0)


def test_the_terminals_qr_code_is_black_on_white():
    lines = cli._qr_code("link").splitlines()
    assert all(line.startswith("\x1b[30;107m") for line in lines)
    tops = [[char in "▀█" for char in re.sub(r"\x1b.*?m", "", line)] for line in lines]
    assert tops == [list(row) for row in segno.make("link", micro=False).matrix_iter(border=4)][::2]


@pytest.mark.parametrize(
    ("flags", "environment", "opens"),
    [
        ([], {"DISPLAY": ":0"}, True),
        (["--no-browser"], {"DISPLAY": ":0"}, False),
        ([], {"DISPLAY": ":0", "SSH_CONNECTION": "x"}, False),
        ([], {}, False),
    ],
)
def test_a_person_at_a_desktop_gets_the_invite_page(tmp_path, flags, environment, opens):
    script = (
        "import sys, time, webbrowser; from scorekeeper import cli, server;"
        "sys.stdout.isatty = lambda: True; webbrowser.open = lambda url: print('opened', url);"
        "server.run = lambda *_: time.sleep(0.2);"
        f"cli.main({['--host', '127.0.0.1', '--port', '0', '--data', str(tmp_path), *flags]})"
    )
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert bool(re.search(r"opened http\S+/invite", output)) == opens


def test_idle_connections_beyond_a_macs_limit_of_files_make_no_noise(serve, tmp_path):
    served = serve(
        tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    )
    forms = served.forms()
    game = forms.start()
    with ExitStack() as idle:
        for _ in range(260):
            idle.enter_context(socket.create_connection(("127.0.0.1", served.port)))
        assert forms.totals(game) == [0, 0]
    assert served.forms().totals(game) == [0, 0]
    served.kill()
    assert "Too many open files" not in served.output


def test_a_save_goes_past_a_macs_drive_cache(book):
    assert book.database.rows("PRAGMA fullfsync") == [{"fullfsync": 1}]


def test_an_old_sqlite_is_named(monkeypatch, book):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Unusable, match=r"SQLite 3\.34\.1, and Scorekeeper needs 3\.38"):
        Database(book.database.path)


def test_a_bad_option_exits_with_2():
    assert run("--port", "x").returncode == 2


def test_the_documented_systemd_unit_is_sound(tmp_path):
    if not shutil.which("systemd-analyze"):
        missing("No systemd-analyze. Install it: apt-get install systemd")
    doc = (ROOT / "docs/home.md").read_text("utf-8")
    unit = re.search(r"```ini\n(.*?)```", doc, re.DOTALL)[1]
    path = tmp_path / "scorekeeper.service"
    path.write_text(unit.replace("/home/pi/.local/bin", str(Path(sys.executable).parent)))
    checked = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (checked.returncode, "scorekeeper" in checked.stderr) == (0, False), checked.stderr
