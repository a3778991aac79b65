"""Nobody where they do not belong, and no input that gives a 500."""

import re
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import ifaddr
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.storage import books, evenings
from scorekeeper.web import access

from ..support.clients import Forms, soup, text
from ..support.deals import ANNA_4, BEPPE_4, recorded

PUBLIC = "https://scopa.example.org"


def routes(app):
    """Each rule with each of its methods."""
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule.rule, method


def fill(rule, key, number="1"):
    return re.sub(r"<.*?>", lambda _: number, rule.replace("<key:key>", key))


def rows_of(book):
    own = "SELECT id FROM games WHERE book_id = ?"
    queries = [
        f"SELECT * FROM {name} WHERE book_id = ?" for name in ("players", "evenings", "games")
    ]
    queries.append(f"SELECT * FROM seats WHERE game_id IN ({own})")
    with book.database.reading() as db:
        queries.append("SELECT * FROM books WHERE id = ?")
        return [db.execute(query, [book.id]).fetchall() for query in queries]


@pytest.mark.parametrize("has_games", [False, True])
def test_no_route_reads_or_changes_another_scorebook(make_app, tmp_path, has_games):
    app = make_app(tmp_path, "http://localhost")
    theirs = books.create(app.extensions["database"])
    victim = Forms(app.test_client(), f"/b/{theirs.key}/")
    victim.finished("Segreta", "Nascosto")
    victim.play(victim.start("Segretina", "Nascosto"), ANNA_4)
    before = rows_of(theirs)
    fields = BEPPE_4 | {"player-0": "X", "player-1": "Y", "name": "Z", "into": "3", "target": "9"}
    fields |= {"hidden": "1", "sure": "1", "seen": "1", "was": "X"}

    for rule, method in routes(app):
        for number in "12":
            ours = books.create(app.extensions["database"])
            forms = Forms(app.test_client(), f"/b/{ours.key}/")
            if has_games:
                forms.finished()
            path = fill(rule, ours.key, number)
            reply = (
                forms.post(path, fields, query_string=fields)
                if method == "POST"
                else forms.get(path)
            )
            assert reply.status_code < 500
            assert not re.search(f"Segret|Nascosto|{theirs.key}", f"{reply.text} {reply.headers}")
            if "<number:" in rule and not has_games:
                assert reply.status_code == 404, path
        if "<key:key>" in rule:
            assert victim.client.open(fill(rule, "x" * 22), method=method).status_code == 404
    assert rows_of(theirs) == before


def test_every_change_needs_a_csrf_token_and_no_get_changes_anything(app, forms, book):
    forms.finished()
    before = rows_of(book)
    for rule, method in routes(app):
        reply = forms.client.open(fill(rule, book.key), method=method, data=ANNA_4)
        assert (reply.status_code == 400) == (method == "POST"), rule
        assert reply.headers["X-Robots-Tag"] == "noindex, nofollow"
        if reply.mimetype == "text/html":
            assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert rows_of(book) == before


def test_a_replaced_link_locks_out_the_old_one(forms):
    game = forms.finished()
    new = forms.post("link").location.removesuffix("invite")
    assert forms.get().status_code == 404
    assert Forms(forms.client, new).totals(game) == [4, 0]


def test_no_cookie_holds_the_key(app, forms, book):
    forms.finished()
    sessions = app.session_interface.get_signing_serializer(app)
    fields = ANNA_4 | {"name": "Annina", "date": "1850-01-01"}
    for rule, method in sorted(routes(app), key=lambda route: route[0].endswith("link")):
        path = fill(rule, book.key)
        reply = forms.post(path, fields) if method == "POST" else forms.get(path)
        session = forms.client.get_cookie("scorekeeper")
        assert (
            book.key not in f"{reply.headers.getlist('Set-Cookie')} {sessions.loads(session.value)}"
        )


def test_the_cookie_that_an_earlier_release_left_leads_on_once_and_is_taken_back(forms, book):
    forms.client.set_cookie("scorekeeper-link", book.key)
    assert forms.get("/").location == forms.home
    assert forms.client.get_cookie("scorekeeper-link") is None


def test_invite_looks_up_the_address_afresh_and_never_offers_localhost(forms, monkeypatch):
    def links(adapters, **request):
        found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
        page = soup(forms.get("invite", **{"base_url": "http://localhost:8021"} | request))
        assert len(page.select(".qr svg")) == len(page.select(".address"))
        return [a["href"].removesuffix(f":8021{forms.home}") for a in page.select(".address a")]

    wifi = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.5")]
    assert links(wifi) == ["http://10.0.0.5", "http://172.17.0.1", "http://laptop.local"]
    assert links([("wlan0", "192.168.1.9")])[0] == "http://192.168.1.9"
    assert links(wifi, base_url="http://scopa.home:8021")[0] == "http://scopa.home"
    assert links(wifi[:1]) == []


def test_a_home_screen_icon_opens_the_scorebook(forms):
    manifest = forms.json(soup(forms.get("evening")).select_one("[rel=manifest]")["href"])
    assert manifest["start_url"] == f"{forms.home}table#home"
    assert [forms.get(icon["src"]).status_code for icon in manifest["icons"]] == [200] * 3


def test_static_files_are_compressed_versioned_and_cached(forms):
    url = soup(forms.get("evening")).select_one("[rel=stylesheet]")["href"]
    headers = forms.get(url, headers={"Accept-Encoding": "gzip"}).headers
    assert re.fullmatch(r"/static/[0-9a-f]{8}/desk.css", url)
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_error_pages_explain_themselves_and_log_no_key(forms, book, monkeypatch, caplog):
    too_big = forms.post("games/new", {"player-0": "x" * 70_000})
    monkeypatch.setattr(evenings, "latest", lambda book: 1 / 0)
    for reply, status, words in [
        (forms.get("games/9"), 404, "No such page"),
        (too_big, 413, "at most 64 kB"),
        (forms.get("evening"), 500, "Something went wrong"),
    ]:
        assert (reply.status_code, words in text(reply)) == (status, True)
    assert "/b/<key>/evening" in caplog.text
    assert book.key not in caplog.text


@pytest.fixture
def visitor(make_app, tmp_path):
    client = make_app(tmp_path, PUBLIC).test_client()
    client.environ_base["HTTP_REFERER"] = f"{PUBLIC}/"
    return Forms(client, "/")


def test_hosting_limits_new_scorebooks(visitor, wait):
    def start():
        return visitor.press(visitor.get(), "Start a scorebook").status_code

    visitor._token = soup(visitor.get()).select_one("[name=csrf_token]")["value"]
    limit = access.NEW_BOOKS_PER_ADDRESS
    assert f"can start {limit} scorebooks an hour" in text(visitor.get())
    assert [start() for _ in range(limit + 1)] == [303] * limit + [429]
    visitor.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    assert start() == 303
    visitor.client.environ_base["REMOTE_ADDR"] = "127.0.0.1"
    wait(hours=1.1)
    assert start() == 303


def test_a_hosted_scorebook_can_be_deleted_for_good(visitor):
    app = visitor.client.application
    forms = Forms(visitor.client, f"/b/{books.create(app.extensions['database']).key}/")
    forms.finished("Segreta", "Nascosto")
    assert forms.post("delete").status_code == 422
    assert "The scorebook is deleted." in text(forms.follow(forms.post("delete", {"sure": "1"})))
    assert forms.get().status_code == 404
    assert b"Segreta" not in Path(app.instance_path, "scorekeeper.db").read_bytes()


def test_at_home_nobody_starts_or_deletes_a_scorebook(forms):
    assert forms.post("/").status_code == forms.post("delete", {"sure": "1"}).status_code == 404


odd = st.one_of(
    st.sampled_from(["", "0", "1", "2", "-1", "tie", "1e9", "²", "٣", "\0", "%s", "9" * 5000]),
    st.integers(-(2**70), 2**70).map(str),
    st.text(max_size=40),
)
SENSIBLE = recorded()[0].fields() | {"player-0": "A", "player-1": "B", "name": "C", "into": "3"}
FIELDS = [
    *SENSIBLE,
    *"after round columns seen token game".split(),
    *"sides dealer target rules fourth-point with-napola hidden was".split(),
    *"cards-winner sevens-winner primiera-winner napola napola-length grande extra-0".split(),
    *"evening players called winner date start-0".split(),
    *"year before separator back language file player-2 games".split(),
]


@settings(max_examples=25)
@given(
    fields=st.dictionaries(st.sampled_from(FIELDS), odd, min_size=1, max_size=8),
    number=st.sampled_from("1122") | odd,
    cookie=st.sampled_from(["", "²", "it"]),
)
@pytest.mark.slow
def test_junk_in_any_form_or_url_never_gives_a_500(app, fields, number, cookie):
    key = books.create(app.extensions["database"]).key
    forms = Forms(app.test_client(), f"/b/{key}/")
    forms.finished()
    forms.play(forms.start("C", "D", rules="cirulla"), SENSIBLE)
    for name in ("scorekeeper-link", "language"):
        forms.client.set_cookie(name, cookie)
    # Replacing the link first would turn the rest into 404s.
    for rule, method in sorted(routes(app), key=lambda route: route[0].endswith("link")):
        path, sent = fill(rule, key, quote(number)), SENSIBLE | fields
        reply = (
            forms.post(path, sent, query_string=sent)
            if method == "POST"
            else forms.get(path, query_string=sent, data=sent)
        )
        assert reply.status_code < 500, (method, path)
