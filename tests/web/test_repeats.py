"""A stale or repeated form never acts on the wrong thing."""

import io
import shutil

import pytest

from scorekeeper.storage import books

from ..support import DATA
from ..support.clients import Forms, hidden_fields, soup, text
from ..support.deals import ANNA_4, BEPPE_4

EXPORT = (DATA / "format-1/export.json").read_bytes()

# For each route that takes a form: the page that has it, and what is typed into it.
FORMS = {
    "games.new": ("games/new", "games/new", {"player-0": "Eva", "player-1": "Ivo"}),
    "rounds.play": ("games/2", "games/2", ANNA_4),
    "rounds.correct": ("games/2/rounds/1", "games/2/rounds/1", ANNA_4),
    "rounds.end": ("games/2", "games/2/end", {"winner": "1"}),
    "evenings.set_date": ("evening", "evenings/1/date", {"date": "2026-06-12"}),
    "players.rename": ("players/1/edit", "players/1/rename", {"name": "Annina"}),
    "players.hide": ("players/1/edit", "players/1/hide", {}),
    "players.merge": ("players/1/edit", "players/1/merge", {"into": "3"}),
    "players.unmerge": ("players/2/edit", "players/2/unmerge", {}),
    "sharing.replace_link": ("link", "link", {}),
    "imports.import_file": ("import", "import", {}),
}
NAMING_NOTHING = ("games.new", "imports.import_file", "sharing.replace_link")


def play(forms):
    forms.finished()
    forms.play(game := forms.start("Carla", "Dino"), ANNA_4)
    forms.post(f"{game}/rounds/1", BEPPE_4)
    forms.abandon(forms.start("Gigi", "Lia"))
    forms.remove(forms.start("Bepe", "Lia"))
    forms.post("players/7/merge", {"into": 2})
    forms.get("evening")  # takes the notice


def form_of(forms, endpoint):
    """A function that sends the same form each time."""
    page, path, typed = FORMS[endpoint]
    found = soup(forms.get(page)).select("main form")
    own = [f for f in found if f.get("action", forms.home + page) == forms.home + path]
    fields = hidden_fields((own or found)[0]) | typed
    upload = lambda: {"file": (io.BytesIO(EXPORT), "a.json")} if path == "import" else {}  # noqa: E731
    return lambda: forms.post(path, fields | upload())


def test_the_walk_has_every_form(app):
    rules = [rule for rule in app.url_map.iter_rules() if "key" in rule.arguments]
    posts = {rule.endpoint for rule in rules if "POST" in rule.methods}
    # In test_phones, test_phone_files and test_access.
    assert posts - FORMS.keys() == {"sync.sync", "sync.upgrade", "sharing.delete"}


@pytest.mark.parametrize("endpoint", FORMS)
def test_a_form_sent_twice_acts_once_and_reports_what_happened(forms, endpoint):
    play(forms)
    send, before = form_of(forms, endpoint), forms.get("export.json").text
    first = send()
    told = text(forms.follow(first), "main")
    if endpoint == "sharing.replace_link":
        forms = Forms(forms.client, first.location.removesuffix("invite"))
    after = forms.get("export.json").text
    assert after != before or endpoint == "sharing.replace_link"
    again = send()
    assert forms.get("export.json").text == after
    if endpoint == "imports.import_file":
        assert "Nothing new came in" in text(forms.follow(again))
    elif endpoint == "sharing.replace_link":
        assert again.location == first.location
    else:
        assert text(forms.follow(again), "main") == told


@pytest.mark.parametrize("endpoint", sorted(FORMS.keys() - set(NAMING_NOTHING)))
def test_a_form_from_before_a_restore_is_refused(make_app, app, forms, tmp_path, endpoint):
    shutil.copytree(app.instance_path, tmp_path / "restored")
    play(forms)
    send, cookie = form_of(forms, endpoint), forms.client.get_cookie("scorekeeper").value
    forms.client = make_app(tmp_path / "restored").test_client()
    forms.client.set_cookie("scorekeeper", cookie)
    play(forms)
    before, refused = forms.get("export.json").text, send()
    assert refused.status_code == 409
    assert text(refused, ".problems").startswith("A backup has been restored")
    assert forms.get("export.json").text == before


def test_the_undo_of_a_rename_that_was_sent_twice_works(forms):
    play(forms)
    send = form_of(forms, "players.rename")
    send()
    forms.play("games/2", ANNA_4)
    page = forms.follow(send())
    undo = soup(page).select_one("#undo")
    forms.post(undo["action"], hidden_fields(undo))
    assert forms.json("games/1.json")["sides"][0] == ["Anna"]


def test_only_the_phone_that_replaced_the_link_can_ask_for_the_new_one(app, forms):
    other = Forms(app.test_client(), forms.home)
    form = hidden_fields(soup(forms.get("link")).select_one("main form"))
    other.token  # noqa: B018
    new = f"/b/{forms.post('link', form) and books.at_home(app.extensions['database']).key}/"
    assert forms.post("link", form).location == forms.get("link").location == f"{new}invite"
    assert [other.post("link", form).status_code, other.post("link").status_code] == [404, 404]


def form_with(page, label):
    [button] = [b for b in soup(page).select("form button") if b.text.strip().startswith(label)]
    form = button.find_parent("form")
    return form["action"], hidden_fields(form)


def swap_seats(forms, game):
    forms.reseat(game, "Beppe", "Anna")


def conflict_page(forms, game):
    basis = forms.basis(game)
    forms.play(game, BEPPE_4)
    return forms.post(game, basis | ANNA_4)


@pytest.mark.parametrize(("choice", "totals"), [("Use mine", [0, 4]), ("Both are right", [4, 4])])
def test_a_conflicts_choices_follow_their_players(forms, choice, totals):
    form = form_with(conflict_page(forms, game := forms.start()), choice)
    swap_seats(forms, game)
    forms.follow(forms.post(*form))
    assert forms.totals(game) == totals


def test_a_conflict_from_before_a_restore_adds_to_no_other_game(make_app, app, forms, tmp_path):
    shutil.copytree(app.instance_path, tmp_path / "restored")
    form = form_with(conflict_page(forms, game := forms.start()), "Both are right")
    cookie = forms.client.get_cookie("scorekeeper").value
    forms.client = make_app(tmp_path / "restored").test_client()
    forms.client.set_cookie("scorekeeper", cookie)
    forms.play(forms.start("Carla", "Dino"), BEPPE_4)
    assert (forms.post(*form).status_code, forms.totals(game)) == (409, [0, 4])


def test_a_refused_round_comes_back_under_its_players_new_columns(forms):
    basis = forms.basis(game := forms.start())
    swap_seats(forms, game)
    page = soup(forms.post(game, basis | {"cards-0": "23"}))
    assert [page.select_one(f"#cards-{side}")["value"] for side in (0, 1)] == ["", "23"]


def test_a_call_follows_its_winner_to_another_seat(forms):
    path, fields = form_with(forms.get(game := forms.start()), "Anna")
    swap_seats(forms, game)
    forms.follow(forms.post(path, fields | {"winner": "0"}))
    assert forms.json("evening.json")["winners"] == ["Anna"]


def test_a_form_about_a_player_who_has_been_merged_says_so(forms):
    play(forms)
    for path, fields in (("1/merge", {"into": 7}), ("7/rename", {"name": "Zio"})):
        assert "Bepe has been merged into Beppe" in text(forms.post(f"players/{path}", fields))


def test_a_program_may_send_one_pages_hidden_fields_with_everything(forms):
    hidden = hidden_fields(soup(forms.get("import")).select_one("main form"))
    game = forms.start()
    forms.play(game, hidden | ANNA_4, hidden | ANNA_4)
    forms.follow(forms.post("evenings/1/date", forms.basis(game) | {"date": "2020-03-03"}))
    assert forms.totals(game) == [8, 0]
