"""Files restore everything, and never take anything back."""

import csv
import io
import json
import random
import shutil

import pytest

from scorekeeper import simulation
from scorekeeper.storage import books, importing

from ..book.test_phones import ANNA_4_OF_THREE
from ..support import DATA
from ..support.clients import Forms, soup, text
from ..support.damage import ODD, changed, paths
from ..support.deals import ANNA_4, BEPPE_4
from ..support.phones import entries, hand, hands, stored, sync
from ..support.wire import game, joined, phone_file, send

JUNE_12, JUNE_5 = "2026-06-12", "2026-06-05"


@pytest.fixture
def source(server):
    """The scorebook that phones play in. `forms` is the new computer's."""
    return server.forms()


@pytest.fixture
def export(a, source):
    def saved():
        a.sync()
        return source.get("export.json").text

    return saved


@pytest.fixture
def backup(a):
    def saved():
        a.sync()
        return a.file()

    return saved


def bring(forms, *files):
    """Returns the last one's summary."""
    return [forms.follow(forms.upload(file)) for file in files][-1]


def wins(forms):
    return forms.json("evening.json")["games_won"]


def names(forms):
    return [one["name"] for one in forms.roster()]


def asked(forms):
    return [uid for uid, sheets in forms.whole_book()[0].items() if len(sheets) > 1]


def links(summary):
    return [link["data-table"] for link in soup(summary).select("a.line[data-table]")]


def won(phone, *players, **choices):
    """By the first."""
    phone.save(uid := phone.start(*players, target=4, **choices), ANNA_4)
    return uid


def rename(forms, old, new):
    forms.follow(forms.post(f"{forms.player(old)}/rename", {"name": new}))


def merge(forms, name, into):
    number = forms.player(into).split("/")[-1]
    forms.follow(forms.post(f"{forms.player(name)}/merge", {"into": number}))


def keep(forms, place):
    """Answer each question without a phone."""
    for uid in asked(forms):
        sheets = forms.whole_book()[0][uid]
        edits = list(dict.fromkeys(edit for one in sheets for edit in one["edits"]))
        assert not forms.sync(games=[sheets[place] | {"edits": [*edits, "answer"]}])["refused"]


@pytest.mark.parametrize("others", [[], ["Beppe"], ["Carla"], ["Beppe", "Carla"]])
def test_an_old_backup_does_not_undo_a_corrected_seat(a, forms, export, backup, others):
    for name in others:
        won(a, "Dino", name)
    uid = won(a, "Beppe", "Anna")
    old = backup()
    a.reseat(uid, ["Carla", "Anna"], 2)
    summary = bring(forms, export(), old)
    assert (wins(forms)["Carla"], wins(forms).get("Beppe", 0)) == (1, 0)
    assert "completed" not in text(summary)


@pytest.mark.parametrize("others", [[], ["Beppe"], ["Carla"], ["Beppe", "Carla"]])
def test_a_seat_that_was_corrected_after_an_export_is_asked_about(a, forms, export, backup, others):
    for name in others:
        won(a, "Dino", name)
    uid = won(a, "Beppe", "Anna")
    old = export()
    a.reseat(uid, ["Carla", "Anna"], 2)
    assert links(bring(forms, old, backup())) == [f"sheets/{uid}"]
    keep(forms, 1)
    assert (wins(forms)["Carla"], wins(forms).get("Beppe", 0)) == (1, 0)


@pytest.mark.parametrize("rounds", [1, 2])
def test_an_old_backup_asks_before_a_round_a_target_and_a_win_return(
    a, source, forms, export, backup, rounds
):
    a.save(uid := a.start(target=4 * rounds), *[ANNA_4] * rounds)
    old = backup()
    a.correct(uid, rounds, None)
    a.sync()
    source.retarget("games/1", 21)
    summary = bring(forms, export(), old)
    found = forms.json("games/1.json")
    assert (len(found["rounds"]), found["target"], found["winner"]) == (rounds - 1, 21, None)
    assert links(summary) == [f"sheets/{uid}"]
    keep(forms, 1)
    assert wins(forms) == {"Anna": 1, "Beppe": 0}


@pytest.mark.parametrize("has_edits", [True, False])
def test_a_backup_of_a_scorebook_that_had_a_later_export_completes_the_game(
    a, forms, other_forms, export, has_edits
):
    """Earlier releases gave an imported game no edits."""
    a.save(uid := a.start(), hand(1))
    bring(forms, export())
    a.save(uid, *hands(2, 3))
    bring(other_forms, export())
    games, evenings = other_forms.whole_book()
    [theirs] = games[uid]
    if not has_edits:
        theirs["edits"] = []
        with forms.client.application.extensions["database"].writing() as db:
            db.execute(
                "UPDATE documents SET versions = json_set(versions, '$[0].edits', json('[]'))"
            )
    summary = bring(forms, phone_file(theirs, evenings=evenings))
    assert (len(forms.points("games/1")), links(summary)) == (3, [f"sheet/{uid}"])
    assert "Nothing new" in text(bring(forms, phone_file(theirs, evenings=evenings)))


@pytest.fixture
def moved_sheet(a, b):
    a.save(uid := a.start(), hand(1))
    sync(a, b)
    a.save(uid, hand(2))
    b.move(uid, JUNE_12)
    sync(a, b)
    return uid


def test_a_third_phones_backup_has_a_sheet_that_was_moved(forms, new_phone, moved_sheet):
    (third := new_phone("C")).sync()
    assert links(bring(forms, third.file())) == [f"sheets/{moved_sheet}"]
    keep(forms, 1)
    assert (forms.json("evening.json")["date"], len(forms.points("games/1"))) == (JUNE_12, 1)


def test_a_backup_that_lacks_a_moved_sheets_evening_still_has_both(b, forms, moved_sheet):
    file = json.loads(b.file())
    file["phone"]["evenings"] = [one for one in file["phone"]["evenings"] if one["date"] != JUNE_12]
    bring(forms, json.dumps(file))
    assert [len(one["rounds"]) for one in forms.whole_book()[0][moved_sheet]] == [2, 1]


@pytest.mark.parametrize("first", ["export", "backup"])
def test_a_new_marco_is_not_the_one_who_was_renamed(a, source, forms, export, backup, first):
    won(a, "Marco", "Anna")
    bring(forms, export() if first == "export" else backup())
    rename(source, "Marco", "Marcolino")
    a.sync()
    won(a, "Marcolino", "Anna")
    won(a, "Marco", "Anna")
    summary = bring(forms, export())
    assert wins(forms) == {"Marco": 2, "Marco 2": 1, "Anna": 0}
    assert "The file's Marco is called Marco 2 here." in text(summary)
    bring(forms, export(), backup())
    assert (wins(forms), asked(forms)) == ({"Marcolino": 2, "Marco": 1, "Anna": 0}, [])


@pytest.mark.parametrize("newer", ["export", "backup"])
def test_an_old_backup_takes_no_name_back(a, source, forms, export, backup, newer):
    won(a)
    a.sync()
    rename(source, "Anna", "Annina")
    old = backup()
    rename(source, "Annina", "Nina")
    bring(forms, export() if newer == "export" else backup(), old)
    assert (wins(forms), asked(forms)) == ({"Nina": 1, "Beppe": 0}, [])


def test_a_later_backup_brings_names_merges_and_dates_and_says_so(a, source, forms, backup):
    uids = [won(a, name, "Beppe", date=JUNE_12) for name in ("Anna", "Annie", "Carla", "Dino")]
    bring(forms, backup())
    merge(source, "Annie", "Anna")
    rename(source, "Carla", "Carlotta")
    source.post(f"{source.player('Beppe')}/hide", {"hidden": 1})
    a.redate(uids[0], JUNE_5)
    a.change(uids[3], {"removed": True})
    summary = bring(forms, backup())
    assert wins(forms) == {"Anna": 2, "Carlotta": 1, "Beppe": 0}
    assert forms.json("export.json")["hidden"] == ["Beppe"]
    assert links(summary) == [f"sheet/{uids[3]}"]
    for line in (
        "Annie is now Anna.",
        "Carla is now Carlotta.",
        "Beppe is now left off the new-game form.",
        "The evening of 12 June 2026 is now dated 5 June 2026.",
        "It is now among the removed games.",
    ):
        assert line in text(summary)


def test_a_phones_unsent_play_does_not_make_its_old_names_the_later(a, source, forms):
    won(a, "Anna", "Beppe"), won(a, "Annie", "Beppe")
    a.sync()
    merge(source, "Annie", "Anna")
    rename(source, "Beppe", "Peppe")
    won(a, "Anna", "Beppe")
    bring(forms, source.get("export.json").text, a.file())
    assert (wins(forms), asked(forms)) == ({"Anna": 3, "Peppe": 0}, [])


def test_a_later_backup_separates_players_again_and_says_so(a, source, forms, backup):
    won(a, "Anna", "Beppe"), won(a, "Annie", "Beppe")
    a.sync()
    merge(source, "Annie", "Anna")
    bring(forms, merged := backup())
    source.post(f"{source.player('Anna')}/unmerge", {"was": "Annie"})
    summary = text(bring(forms, backup()))
    assert "What came in Games already here 2 " in summary
    assert "Annie and Anna are two players again." in summary
    assert "Nothing new" in text(bring(forms, merged))
    assert wins(forms) == {"Anna": 1, "Annie": 1, "Beppe": 0}


@pytest.mark.parametrize("older", ["export", "backup"])
@pytest.mark.parametrize("newcomer", ["Marco", "Dino"])
def test_a_later_backup_of_format_4_brings_its_names(
    a, source, forms, export, backup, older, newcomer
):
    def of_format_4(file):
        found = json.loads(file)
        for one in found["phone"]["players"]:
            for key in ("names", "is_not", "merge_edits", "hidden_edits"):
                one.pop(key, None)
        del found["phone"]["unsent"], found["phone"]["unseated"]
        return json.dumps(found)

    won(a, "Marco", "Anna")
    old = export() if older == "export" else of_format_4(backup())
    rename(source, "Marco", "Marcolino")
    a.sync()
    won(a, "Anna", newcomer)
    bring(forms, old, of_format_4(backup()), old)
    assert (wins(forms), asked(forms)) == ({"Marcolino": 1, "Anna": 1, newcomer: 0}, [])


def test_a_backup_puts_right_a_corrected_seat_that_two_exports_took_for_a_rename(
    a, forms, export, backup
):
    uid = won(a, "Beppe", "Anna")
    old = export()
    a.reseat(uid, ["Carla", "Anna"], 2)
    won(a, "Carla", "Anna"), won(a, "Beppe", "Carla")
    assert "The file's Carla is called Beppe here." in text(bring(forms, old, export()))
    bring(forms, backup())
    keep(forms, 1)
    assert wins(forms) == {"Carla": 2, "Beppe": 1, "Anna": 0}


def test_an_old_export_gives_no_win_back_to_a_game_that_is_empty_again(a, source, forms, export):
    uid = won(a)
    old = export()
    a.correct(uid, 1, None)
    a.sync()
    source.retarget("games/1", 21)
    assert "Games that differ 1" in text(bring(forms, export(), old))
    assert wins(forms) == {}


def test_a_question_is_still_named_when_its_file_is_imported_again(b, forms, moved_sheet):
    summary = bring(forms, b.file(), b.file())
    assert ("Nothing new" in text(summary), links(summary)) == (True, [f"sheets/{moved_sheet}"])


def test_paper_games_keep_their_order_through_an_export(a, server, source, new_phone, export):
    for winner in (0, 0, 1, 0, 1, 1, 1, 0):
        a.start(target=21, start=[21, 3][:: 1 - 2 * winner], date=JUNE_12)
    file, before = export(), a.standings()
    assert [own["bestStreak"] for _, own in before["players"]] == [2, 3]
    server.empty()
    bring(source, file)
    (elsewhere := new_phone("C")).sync()
    assert (elsewhere.standings(), source.get("export.json").text) == (before, file)


def test_a_paper_game_that_a_later_export_adds_comes_after_those_of_a_backup(
    a, forms, export, backup
):
    a.start(target=21, start=[21, 3], date=JUNE_12)
    bring(forms, backup())
    a.start(target=21, start=[3, 21], date=JUNE_12)
    bring(forms, export())
    assert forms.json("evening.json")["games"] == [1, 2]


def test_a_game_that_is_moved_is_counted_where_it_is_listed(a, source):
    moved = won(a, "Beppe", "Anna")
    paper = [a.start(target=21, start=[21, 3], date=JUNE_12) for _ in range(2)]
    a.move(moved, JUNE_12)
    a.sync()
    found = a.standings()
    assert found["evenings"] == [[JUNE_12, [moved, *paper]]]
    assert {name: own["streak"] for name, own in found["players"]} == {"Anna": 2, "Beppe": 0}
    [evening] = source.json("export.json")["evenings"]
    assert [one["id"] for one in evening["games"]] == [moved, *paper]


def test_a_resumed_game_comes_after_tonights_others(a):
    old = a.start(date=JUNE_12)
    tonights = won(a)
    a.resume(old)
    assert a.standings()["evenings"][0][1] == [tonights, old]


@pytest.fixture
def disputed(a, b, export, backup):
    """Anna and Annie have each won. A third game has two sheets, and the first is the longer."""
    won(a, "Anna", "Beppe"), won(a, "Annie", "Beppe")
    a.save(uid := a.start("Annie", "Beppe"), hand(1))
    sync(a, b)
    a.save(uid, *hands(2, 3))
    b.correct(uid, 1, None)
    b.revise(uid, a.game(uid)["ids"][0], {"entry": a.game(uid)["rounds"][0], "typed": None})
    sync(a, b)
    b.sync()
    return uid


@pytest.mark.parametrize("begins_with", ["nothing", "a backup", "an export"])
@pytest.mark.parametrize("kept", [0, 1])
def test_old_files_unsettle_no_merge_and_no_answer(
    a, source, forms, export, backup, disputed, begins_with, kept
):
    old = export(), backup()
    a.keep(disputed, kept)
    merge(source, "Annie", "Anna")
    a.sync()
    here = source if begins_with == "nothing" else forms
    if here is forms:
        bring(forms, backup() if begins_with == "a backup" else export())
    # Between two exports nothing tells that the shorter sheet is the later: see the next test.
    files = old[1:] if begins_with == "an export" and kept else old
    bring(here, *files)
    assert (names(here), asked(here)) == (["Anna", "Beppe"], [])
    last = here.json("evening.json")["games"][-1]
    assert len(here.points(f"games/{last}")) == (3, 1)[kept]


def test_an_old_export_that_completes_a_newer_one_says_so(a, forms, export, disputed):
    old = export()
    a.keep(disputed, 1)
    summary = bring(forms, export(), old)
    assert (links(summary), "Games completed 1" in text(summary)) == ([f"sheet/{disputed}"], True)


@pytest.mark.parametrize("place", [0, 1])
def test_a_question_that_came_in_an_export_stays_answered(a, b, forms, export, backup, place):
    won(a, "Anna", "Beppe")
    a.save(uid := a.start("Annie", "Beppe"), hand(1))
    sync(a, b)
    a.save(uid, hand(2))
    b.save(uid, hand(3))
    sync(a, b)
    old = export(), backup()
    bring(forms, old[0])
    keep(forms, place)
    merge(forms, "Annie", "Anna")
    assert "two sheets" not in text(bring(forms, *old))
    assert (stored(forms, 2), asked(forms)) == (entries(1, 2 + place), [])
    assert names(forms) == ["Anna", "Beppe"]


@pytest.mark.parametrize("version", [2, 3, 4])
@pytest.mark.parametrize("begins_with", ["scorekeeper.db", "export.json"])
def test_an_earlier_releases_files_unsettle_no_merge_and_no_answer(
    make_app, tmp_path, version, begins_with
):
    folder = DATA / f"format-{version}"
    if begins_with == "scorekeeper.db":
        shutil.copy(folder / begins_with, tmp_path)
    app = make_app(tmp_path)
    forms = Forms(app.test_client(), f"/b/{books.at_home(app.extensions['database']).key}/")
    files = [(folder / name).read_bytes() for name in ("export.json", "unsent.json")]
    bring(forms, *files)
    keep(forms, -1)
    forms.finished("Nonno", "Nonna")
    forms.finished("Zio", "Zia")
    for name, into in (("Beppe", "Nonno"), ("Anna", "Zia")):
        merge(forms, name, into)
    before = forms.get("export.json").text, names(forms)
    for file in files:
        assert "Nothing new" in text(bring(forms, file))
    assert (forms.get("export.json").text, names(forms), asked(forms)) == (*before, [])


def test_an_export_and_a_backup_of_an_open_question_ask_it_once(a, b, forms, export, backup):
    a.save(uid := a.start(), hand(1))
    sync(a, b)
    a.save(uid, *hands(2, 3))
    b.save(uid, hand(2))
    sync(a, b)
    bring(forms, export(), backup())
    assert [len(one["rounds"]) for one in forms.whole_book()[0][uid]] == [3, 2]


def test_an_old_export_brings_back_no_latecomer_who_was_undone(a, source, export):
    a.save(uid := a.start(), ANNA_4)
    a.carry(uid, ["Anna", "Beppe", "Carla"], [0, 1, None])
    old = export()
    a.uncarry(uid)
    before = export()
    assert "Somebody joined or left" in text(bring(source, old))
    assert export() == before


def test_an_export_completes_a_game_that_was_only_resumed_here(a, source, other_forms, export):
    a.save(uid := a.start(date=JUNE_12), hand(1))
    bring(other_forms, export())
    other_forms.play("games/1", hand(2))
    a.resume(uid)
    a.sync()
    bring(source, other_forms.get("export.json").text)
    assert (stored(source), source.json("evening.json")["date"] != JUNE_12) == (entries(1, 2), True)


def test_a_game_that_someone_joined_is_completed_and_counts_once(a, forms, other_forms, export):
    a.save(uid := a.start(target=8), ANNA_4)
    bring(forms, export())
    a.carry(uid, ["Anna", "Beppe", "Carla"], [0, 1, None])
    a.save(uid, ANNA_4_OF_THREE)
    summary = bring(forms, export())
    assert text(summary, ".facts") == "New rounds 1 New players 1 Games completed 1"
    assert "Won by Anna." in text(summary, "a.line")
    forms.post("games/1/rounds/1", BEPPE_4)
    assert forms.totals("games/2") == [4, 4, 0]
    assert "New games 1 " in text(bring(other_forms, export()))


def test_a_backup_after_an_export_that_completed_an_older_one_asks_nothing(
    a, forms, export, backup
):
    a.save(uid := a.start(), hand(1))
    bring(forms, backup())
    a.save(uid, hand(2))
    bring(forms, export(), backup())
    a.correct(uid, 1, hand(3))
    assert "Round 1 is corrected" in text(bring(forms, backup()))
    assert asked(forms) == []


def test_the_summary_leads_to_a_game_that_two_phones_each_began(a, b, forms):
    for phone in (a, b):
        phone.save(uid := phone.start(), hand(1))
    b.save(b.start("Carla", "Dino"), hand(1))
    assert links(bring(forms, a.file(), b.file())) == [f"sheets/{uid}"]


def test_the_summary_names_every_game_however_many(forms):
    games = [game(f"g{number}", ANNA_4) for number in range(150)]
    send(forms, *games)
    removed = [one | {"removed": True, "edits": [*one["edits"], "x"]} for one in games]
    assert len(links(bring(forms, phone_file(*removed)))) == 150


def test_a_file_with_a_refused_game_still_names_those_that_it_changed(forms):
    send(forms, first := game("g", BEPPE_4))
    removed = first | {"removed": True, "edits": [*first["edits"], "x"]}
    file = phone_file(game("h", ANNA_4), removed).replace("[23, 17]", "[24, 17]")
    reply = forms.upload(file)
    assert (reply.status_code, links(reply)) == (422, ["sheet/g"])


def test_a_backup_with_any_one_of_its_players_values_damaged_is_refused_or_usable(
    a, app, source, export, backup, sweep
):
    for name in ("Anna", "Annie", "Carla"):
        won(a, name, "Beppe")
    older = export()
    merge(source, "Annie", "Anna")
    rename(source, "Carla", "Carlotta")
    file, dice = json.loads(backup()), random.Random(1)
    places = [path for path in paths(file) if path[1:2] in (("players",), ("unsent",))]
    ids = [uid for one in file["phone"]["players"] for uid in (one["id"], *one["also"])]
    for _ in range(sweep(40, 600)):
        forms = Forms(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")
        bring(forms, older)
        path, value = dice.choice(places), dice.choice([*ODD, *ids, ids, "Beppe", ["Beppe"]])
        status = forms.upload(json.dumps(changed(file, path, value))).status_code
        assert status in (303, 422), (path, value)
        assert len({*names(forms)}) == len(names(forms)), (path, value)
        assert [forms.get(page).status_code for page in ("imported", "export.json")] == [200, 200]


def test_the_csv_says_which_rows_are_one_game(forms):
    send(forms, joined(game("g", ANNA_4), "later", ANNA_4_OF_THREE), game("h", ANNA_4))
    rows = csv.DictReader(io.StringIO(forms.get("export.csv").text))
    assert {(row["game"], row["whole_game"]) for row in rows} == {
        ("1", "1"),
        ("2", "1"),
        ("3", "3"),
    }


@pytest.mark.parametrize("separator", ["", "semicolon"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_our_own_csv_is_refused_as_what_it_is(forms, separator, encoding):
    forms.finished("Nicolò", "Beppe")
    sheet = forms.get(f"export.csv?separator={separator}").text.removeprefix("\ufeff")
    reply = forms.upload(sheet.encode(encoding))
    assert reply.status_code == 422
    assert "spreadsheet export, which is only for reading. Import a backup" in text(reply)


def test_a_database_copy_is_refused_as_what_it_is(forms):
    reply = forms.upload((DATA / "format-4/scorekeeper.db").read_bytes())
    assert reply.status_code == 422
    assert "on that computer run: scorekeeper restore" in text(reply, ".problems")


def test_the_demos_files_are_refused_but_not_those_of_a_family_that_has_its_games(
    app, book, forms, other_forms
):
    importing.add(book, simulation.demo())
    unmarked = forms.get("export.json").text
    forms.finished()
    of_a_family = forms.get("export.json").text
    app.config["DEMO"] = True
    marked = forms.get("export.json").text
    assert "Nothing new" in text(bring(forms, marked))
    app.config["DEMO"] = False
    for file in (marked, unmarked):
        reply = other_forms.upload(file)
        assert (reply.status_code, other_forms.roster()) == (422, [])
        assert "saved in the demo" in text(reply, ".problems")
    assert "New games 69" in text(bring(other_forms, of_a_family))
