"""A stale or repeated form never acts on the wrong thing."""

import io
import shutil
from pathlib import Path

import pytest

from scorekeeper.storage import books

from .clients import Forms, hidden_fields, soup, text
from .deals import ANNA_4, BEPPE_4

EXPORT = (Path(__file__).parent / "data/format-1/export.json").read_bytes()

# For each route that takes a form: the page that has it, and what is typed into it.
FORMS = {
    "games.new": ("games/new", "games/new", {"player-0": "Eva", "player-1": "Ivo"}),
    "games.again": ("games/1", "games/1/again", {}),
    "games.settings": (
        "games/2/settings",
        "games/2/settings",
        {"player-0": "Carla", "player-1": "Eva"},
    ),
    "games.target": ("games/2/settings", "games/2/target", {"target": "31"}),
    "games.end": ("games/2/settings", "games/2/end", {"winner": "1"}),
    "games.abandon": ("games/2/settings", "games/2/abandon", {}),
    "games.remove": ("games/2/settings", "games/2/remove", {}),
    "games.resume": ("games/3", "games/3/resume", {}),
    "games.restore": ("removed", "games/4/restore", {}),
    "rounds.play": ("games/2", "games/2", ANNA_4),
    "rounds.correct": ("games/2/rounds/1", "games/2/rounds/1", ANNA_4),
    "rounds.remove": ("games/2/rounds/1", "games/2/rounds/1/remove", {}),
    "rounds.undo": ("games/2/rounds", "games/2/undo?slot=1&seen=2&to=1", {}),
    "evenings.end": ("evening", "evenings/1/end", {}),
    "evenings.reopen": ("evening", "evenings/1/reopen", {}),
    "evenings.set_date": ("evening", "evenings/1/date", {"date": "2026-06-12"}),
    "players.rename": ("players/1/edit", "players/1/rename", {"name": "Annina"}),
    "players.hide": ("players/1/edit", "players/1/hide", {}),
    "players.merge": ("players/1/edit", "players/1/merge", {"into": "3"}),
    "players.unmerge": ("players/2/edit", "players/2/unmerge", {}),
    "sharing.replace_link": ("link", "link", {}),
    "imports.import_file": ("import", "import", {}),
}
NAMING_NOTHING = ("games.new", "imports.import_file")


def play(forms, endpoint):
    forms.finished()
    forms.play(game := forms.start("Carla", "Dino"), ANNA_4)
    forms.post(f"{game}/rounds/1", BEPPE_4)
    forms.post(f"{forms.start('Gigi', 'Lia')}/abandon")
    forms.post(f"{forms.start('Bepe', 'Lia')}/remove")
    forms.post("players/7/merge", {"into": 2})
    if endpoint == "evenings.reopen":
        forms.post("evenings/1/end")
    forms.get("help")  # takes the notice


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
    assert posts - FORMS.keys() == {"sync.sync", "sharing.delete"}  # in test_phones and test_access


@pytest.mark.parametrize("endpoint", FORMS)
def test_a_form_sent_twice_acts_once_and_reports_what_happened(forms, endpoint):
    play(forms, endpoint)
    send, before = form_of(forms, endpoint), forms.get("export.json").text
    first = send()
    told = text(forms.follow(first), "main")
    if endpoint == "sharing.replace_link":
        forms = Forms(forms.client, first.location.removesuffix("invite"))
    after = forms.get("export.json").text
    assert after != before or endpoint == "sharing.replace_link"
    again = send()
    assert (again.location, forms.get("export.json").text) == (first.location, after)
    if not endpoint.startswith(("rounds.", "sharing.")):  # a round says that it is already saved
        assert text(forms.follow(again), "main") == told


@pytest.mark.parametrize("endpoint", sorted(FORMS.keys() - set(NAMING_NOTHING)))
def test_a_form_from_before_a_restore_is_refused(make_app, app, forms, tmp_path, endpoint):
    shutil.copytree(app.instance_path, tmp_path / "restored")
    play(forms, endpoint)
    send, cookie = form_of(forms, endpoint), forms.client.get_cookie("scorekeeper").value
    forms.client = make_app(tmp_path / "restored").test_client()
    forms.client.set_cookie("scorekeeper", cookie)
    play(forms, endpoint)
    before, refused = forms.get("export.json").text, send()
    assert refused.status_code in (404, 409)
    assert text(refused, ".problems").startswith(("A backup has been restored", "This game is not"))
    assert forms.get("export.json").text == before


def test_the_undo_of_a_rename_that_was_sent_twice_works(forms):
    play(forms, "players.rename")
    send = form_of(forms, "players.rename")
    send()
    forms.play("games/2", ANNA_4)
    page = forms.follow(send())
    assert "sent before, and has not been done again." in text(page, "#notice")
    undo = soup(page).select_one("#undo")
    forms.post(undo["action"], hidden_fields(undo))
    assert forms.json("games/1.json")["sides"][0] == ["Anna"]


def test_a_stale_settings_form_keeps_what_others_have_changed(forms):
    game = forms.start("Ana", "Beppe")
    form = hidden_fields(soup(forms.get(f"{game}/settings")).select_one("#seating"))
    form |= {"player-0": "Ana", "player-1": "Beppe", "target": "21"}
    forms.post("players/1/rename", {"name": "Anna"})
    forms.post(f"{game}/target", {"target": "31"})
    forms.follow(forms.post(f"{game}/settings", form | {"dealer": "1"}))
    found = forms.json(f"{game}.json")
    assert (found["sides"], found["target"], found["dealer"]) == (
        [["Anna"], ["Beppe"]],
        31,
        "Beppe",
    )
    forms.post(f"{game}/settings", {"player-0": "Anna", "player-1": "Carla"})
    assert "Another phone has changed this game" in text(forms.post(f"{game}/settings", form))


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
    forms.follow(forms.post(f"{game}/settings", {"player-0": "Beppe", "player-1": "Anna"}))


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
    assert (forms.post(*form).status_code, forms.totals(game)) == (404, [0, 4])


def test_a_refused_round_comes_back_under_its_players_new_columns(forms):
    basis = forms.basis(game := forms.start())
    swap_seats(forms, game)
    page = soup(forms.post(game, basis | {"cards-0": "23"}))
    assert [page.select_one(f"#cards-{side}")["value"] for side in (0, 1)] == ["", "23"]


def test_a_stale_call_names_no_other_winner(forms):
    form = form_with(forms.get(f"{(game := forms.start())}/settings"), "Anna")
    swap_seats(forms, game)
    assert "Another phone has changed this game" in text(forms.post(*form), ".problems")
    assert forms.json(f"{game}.json")["winner"] is None


def test_a_stale_settings_form_that_is_refused_comes_back_up_to_date(forms):
    def boxes(page):
        return {i["name"]: i.get("value", "") for i in soup(page).select("#seating input[name]")}

    form = boxes(forms.get(f"{(game := forms.start('Ana', 'Beppe'))}/settings"))
    forms.post("players/1/rename", {"name": "Anna"})
    forms.post(f"{game}/settings", {"player-0": "Anna", "player-1": "Beppe", "dealer": 1})
    again = boxes(forms.post(f"{game}/settings", form | {"target": "310"}))
    assert (again["player-0"], again["target"]) == ("Anna", "310")
    forms.follow(forms.post(f"{game}/settings", form | {"target": "31"}))
    assert forms.json(f"{game}.json")["dealer"] == "Beppe"


def test_a_form_about_a_player_who_has_been_merged_says_so(forms):
    play(forms, "players.merge")
    for path, fields in (("1/merge", {"into": 7}), ("7/rename", {"name": "Zio"})):
        assert "Bepe has been merged into Beppe" in text(forms.post(f"players/{path}", fields))


def test_a_program_may_send_one_pages_hidden_fields_with_everything(forms):
    hidden = hidden_fields(soup(forms.get("import")).select_one("main form"))
    game = forms.start()
    forms.play(game, hidden | ANNA_4, hidden | ANNA_4)
    for action in ("abandon", "resume", "abandon"):
        forms.post(f"{game}/{action}", hidden)
    found = forms.json(f"{game}.json")
    assert (found["totals"], found["abandoned"]) == ([8, 0], True)
