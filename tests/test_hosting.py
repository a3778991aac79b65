"""The proxies in docs/hosting.md, before our own command."""

import pytest

from scorekeeper.web.access import NEW_BOOKS_PER_ADDRESS

from .support.clients import Direct, Forms, soup, text
from .support.hosting import proxy, spare_port, start_a_scorebook


@pytest.mark.parametrize("program", ["nginx", pytest.param("caddy", marks=pytest.mark.slow)])
def test_a_family_plays_through_the_documented_proxy(serve, tmp_path, program):
    origin = f"https://127.0.0.1:{(port := spare_port())}"
    server = serve(tmp_path / "data", "--public-url", origin)
    with proxy(program, tmp_path, port, to=server.port) as client:
        path = start_a_scorebook(client, origin).headers["Location"]
        forms = Forms(client, origin + path)

        assert forms.totals(forms.finished()) == [4, 0]
        assert soup(forms.get("invite")).select_one("#link")["href"] == origin + path
        assert [cookie.secure for cookie in client.cookies] == [True]
        export = forms.get("export.json").content + b" " * 2_000_000  # over nginx's usual limit
        assert forms.post("import", files={"file": export}).status_code == 303
        assert Direct().get(server.origin).status_code == 200  # no way in from the computer itself

        elsewhere = forms.post("games/new", headers={"Referer": "https://www.example.org/"})
        assert f"can be sent only from {origin}/" in text(elsewhere)

        made_up = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(NEW_BOOKS_PER_ADDRESS)]
        replies = [start_a_scorebook(client, origin, headers=one) for one in made_up]
        assert [reply.status_code for reply in replies[-2:]] == [303, 429]
        server.kill()
        assert forms.get("evening").status_code == 502
    assert path.split("/")[2] not in server.output + (tmp_path / "proxy.log").read_text()
