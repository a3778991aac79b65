"""The recipe in docs/hosting.md, through a real nginx on loopback."""

import re
import shutil
import socket
import subprocess
import time

import pytest

from scorekeeper.web.access import NEW_BOOKS_PER_ADDRESS

from .support import ROOT, missing
from .support.clients import Direct, Forms, soup

DOC = ROOT / "docs/hosting.md"


@pytest.fixture
def hosted(serve, tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        missing("No nginx. Install it: apt-get install nginx-light openssl")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    origin = f"https://127.0.0.1:{port}"
    server = serve(tmp_path / "data", "--public-url", origin)
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    certificate += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    recipe = re.search(r"```nginx\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)[1]
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace("8021", server.port)
    recipe = recipe.replace("/etc/ssl/scopa", str(tmp_path))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{{scratch}{recipe}}}")
    nginx = subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"])
    try:
        while not (tmp_path / "pid").exists():
            assert nginx.poll() is None
            time.sleep(0.05)
        client = Direct()
        client.verify = str(tmp_path / "fullchain.pem")
        client.headers["Referer"] = f"{origin}/"
        yield server, client, origin
    finally:
        nginx.terminate()
        nginx.wait()


def test_a_family_plays_through_the_documented_proxy(hosted):
    server, client, origin = hosted
    form = {"csrf_token": soup(client.get(origin)).select_one("[name=csrf_token]")["value"]}
    path = client.post(origin, data=form).headers["Location"]
    forms = Forms(client, origin + path)

    assert forms.totals(forms.finished()) == [4, 0]
    assert soup(forms.get("invite")).select_one("#link")["href"] == origin + path
    assert [cookie.secure for cookie in client.cookies] == [True]
    export = forms.get("export.json").content + b" " * 2_000_000  # over nginx's usual limit
    assert forms.post("import", files={"file": export}).status_code == 303
    assert Direct().get(server.origin).status_code == 200  # no way in from the computer itself

    made_up = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(NEW_BOOKS_PER_ADDRESS)]
    assert [client.post(origin, data=form, headers=h).status_code for h in made_up][-2:] == [
        303,
        429,
    ]
    server.kill()
    assert path.split("/")[2] not in server.output
