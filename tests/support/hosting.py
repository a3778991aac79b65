"""The recipes in docs/hosting.md, run by the real programs on loopback."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests

from . import ROOT, missing, wait_until
from .clients import Direct, Forms, soup

DOC = (ROOT / "docs/hosting.md").read_text("utf-8")
EXAMPLE = "https://scopa.example.org"
WORKERS = 3


def block(language):
    return re.search(f"```{language}\n(.*?)```", DOC, re.DOTALL)[1]


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def start_a_scorebook(client, origin, **options):
    form = {"csrf_token": soup(client.get(origin)).select_one("[name=csrf_token]")["value"]}
    return client.post(origin, data=form, **options)


class Workers:
    """Gunicorn or uWSGI. `public_url` is by default its own address; "" serves a home."""

    def __init__(self, folder, command, public_url=None, **environment):
        self.data, self.log, self.port = folder / "scorekeeper-data", folder / "log", spare_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        public_url = self.origin if public_url is None else public_url
        (folder / "wsgi.py").write_text(block("python").replace(EXAMPLE, public_url))
        program, *options = command.split()
        documented = re.search(f"^{program} (.*)", DOC.replace("\\\n", ""), re.MULTILINE)[1]
        self._command = [Path(sys.executable).with_name(program), *options]
        self._command += shlex.split(documented.replace("8021", str(self.port)))
        self._environment = os.environ | environment | {"HOME": str(folder)}
        if program == "gunicorn":
            self._environment["SCOREKEEPER_DATA"] = str(self.data)
            self._environment["SCOREKEEPER_PUBLIC_URL"] = public_url

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self.log.parent,
                env=self._environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.wait_for_every_worker()
        return self

    def wait_for_every_worker(self):
        wait_until(self._have_all_answered)

    def _have_all_answered(self):
        """A worker opens the database at its first request."""
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError):
            assert Direct().get(self.origin).status_code == 200
        return sum(map(self.has_data_open, self.workers())) == WORKERS

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def has_data_open(self, process):
        with suppress(psutil.Error):
            return any(Path(file.path).parent == self.data for file in process.open_files())
        return False

    def new_scorebook(self):
        self.path = start_a_scorebook(Direct(), self.origin).headers["Location"]
        return self.forms()

    def forms(self):
        return Forms(Direct(), self.origin + self.path)

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@contextmanager
def proxy(program, folder, port, to):
    """HTTPS at 127.0.0.1 and localhost. Gives a client that trusts its certificate."""
    if not (shutil.which(program) and shutil.which("openssl")):
        missing(f"No {program}. Install it: apt-get install caddy nginx-light openssl")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    certificate += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    command, settings = {"nginx": _nginx, "caddy": _caddy}[program](folder, port)
    (folder / "proxy.conf").write_text(settings.replace("127.0.0.1:8021", f"127.0.0.1:{to}"))
    with (folder / "proxy.log").open("w") as log:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        process = subprocess.Popen([*command, folder / "proxy.conf"], stderr=log, env=environment)
    try:
        wait_until(lambda: process.poll() is not None or is_listening(port))
        assert process.poll() is None, (folder / "proxy.log").read_text()
        client = Direct()
        client.verify = str(folder / "fullchain.pem")
        client.headers["Referer"] = f"https://127.0.0.1:{port}/"
        yield client
    finally:
        process.terminate()
        process.wait()


def _nginx(folder, port):
    recipe = block("nginx").replace("listen 443", f"listen 127.0.0.1:{port}")
    recipe = recipe.replace("/etc/ssl/scopa", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return ["nginx", "-e", "stderr", "-c"], f"{alone} http {{{scratch}{recipe}}}"


def _caddy(folder, port):
    """It is given the certificate, so that it asks nobody for one."""
    recipe = block("caddyfile").replace("{\n", "{\nadmin off\nauto_https off\n", 1)
    own = f"bind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    recipe = recipe.replace("scopa.example.org {", f"https://127.0.0.1:{port} {{\n{own}")
    return ["caddy", "run", "--adapter", "caddyfile", "--config"], recipe
