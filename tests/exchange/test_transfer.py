import csv
import io
import json
import re
import shutil
from collections import Counter
from itertools import count, takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import simulation
from scorekeeper.exchange import reader
from scorekeeper.storage import books, importing
from scorekeeper.web.desk import imports

from ..support import DATA
from ..support.clients import Forms, soup, text
from ..support.deals import ANNA_4, BEPPE_4

EXPORT = (DATA / "format-1/export.json").read_text("utf-8")


def open_folder(make_app, folder):
    app = make_app(folder)
    return Forms(app.test_client(), f"/b/{books.at_home(app.extensions['database']).key}/")


def results(forms):
    """Of each evening that has a game, the latest first."""
    paths = (f"evenings/{number}.json" for number in count(1))
    evenings = map(forms.json, takewhile(lambda path: forms.get(path).status_code == 200, paths))
    by_number = {one["number"]: one for one in evenings if one["games"]}
    found = []
    for evening in sorted(by_number.values(), key=lambda one: one["date"])[::-1]:
        games = [forms.json(f"games/{number}.json") for number in evening["games"]]
        for game in games:
            game["points"] = [[*one["points"], one["counted"]] for one in game["rounds"]]
        keys = ("sides", "target", "totals", "winner", "points")
        found.append({key: evening[key] for key in ("date", "winners", "games_won")})
        found[-1]["games"] = [{key: game[key] for key in keys} for game in games]
    return found


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5, 6])
def test_a_released_database_and_export_still_open_whole(make_app, tmp_path, forms, version):
    released = DATA / f"format-{version}"
    expected = json.loads((released / "expected.json").read_text("utf-8"))
    shutil.copy(released / "scorekeeper.db", tmp_path)
    opened = open_folder(make_app, tmp_path)
    assert results(opened) == expected
    forms.follow(forms.upload((released / "export.json").read_bytes()))
    assert results(forms) == expected
    assert forms.json("export.json") == opened.json("export.json")


def test_export_import_export_is_the_same_and_holds_no_key(forms, other_forms, book):
    importing.add(book, simulation.evenings(games=10))
    forms.remove(forms.finished("Zoë", "李明"))
    forms.abandon(forms.start(rules="cirulla"))
    export = forms.get("export.json").text
    assert book.key not in export
    assert "New games 12" in text(other_forms.follow(other_forms.upload(export)))
    assert other_forms.get("export.json").text == export
    assert results(other_forms) == results(forms)


def test_importing_twice_adds_nothing_and_a_changed_game_is_left_alone(forms):
    first = forms.finished()
    forms.finished()
    export = forms.get("export.json").text
    forms.post(f"{first}/rounds/1", BEPPE_4)
    before = forms.get("export.json").text
    summary = text(forms.follow(forms.upload(export)))
    for fact in (
        "Nothing new came in Games",
        "already here 1",
        "differ 1",
        "Anna and Beppe Round 1 differs in cards,",
    ):
        assert fact in summary
    assert forms.get("export.json").text == before


def test_a_newer_export_brings_an_evenings_end_and_reports_its_date(forms, other_forms):
    forms.finished()
    other_forms.follow(other_forms.upload(forms.get("export.json").text))
    forms.end_evening()
    forms.post("evenings/1/date", {"date": "2026-06-12"})
    summary = other_forms.follow(other_forms.upload(forms.get("export.json").text))
    assert "Evenings ended 1" in text(summary)
    assert "Anna and Beppe The date of its evening differs." in text(summary, "a.line")
    assert other_forms.json("evening.json")["over"]


def test_an_import_does_not_take_over_the_evening_being_played(forms, other_forms):
    game = forms.start("anna", "Zio")
    other_forms.finished()
    summary = forms.follow(forms.upload(other_forms.get("export.json").text))
    assert "New players 1" in text(summary)
    assert forms.get().location.endswith(game)


@pytest.mark.parametrize(
    "saved",
    [
        EXPORT.encode("utf-8-sig"),
        EXPORT.replace("\n", "\r\n").encode(),
        EXPORT.encode("utf-16"),
        b"\xfe\xff" + EXPORT.encode("utf-16-be"),
        EXPORT.encode("utf-16-le"),
        json.dumps(json.loads(EXPORT), indent="\t", sort_keys=True).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "utf-16-bare", "reordered"],
)
def test_the_file_reads_the_same_after_an_editor_has_saved_it(saved):
    assert reader.read(saved) == reader.read(EXPORT.encode())


def edited(old, new):
    """The last occurrence, so that there is much to roll back."""
    assert old in EXPORT
    return new.join(EXPORT.rsplit(old, 1))


BAD_FILES = {
    "not valid JSON at line 1, column 1.": "",
    "or not be an export.": "date,game\n",
    "not a Scorekeeper export. Choose": '{"games": []}',
    "Choose an export": b"PK\3\4\xf0\x80 and so on",
    "at line 3, column": EXPORT[:400],
    "It may be cut off": "\n".join(EXPORT.splitlines()[:4]),
    "not valid JSON at line 1, column 25": EXPORT.replace(",", ",,", 1),
    "nested too deeply": "[" * 100_000,
    "over 5000000 lists and objects": "[" + "{}," * 5_000_000,
    "“hidden[0]” must be text": EXPORT.replace('"hidden":', f'"hidden":{"[" * 50}{"]" * 50},"x":'),
    "not Unicode text": EXPORT.encode("cp1252", "ignore"),
    "“version” must be a whole number": json.dumps(json.loads(EXPORT, parse_int=float)),
    "format version 7; this one reads up to 6": edited('"version":1', '"version":7'),
    "a seat for each round": edited('"dealer":', '"dealers":[],"dealer":'),
    "“date” must be a date such as": re.sub(r'"date":"....', '"date":"0001', EXPORT),
    "“played” must be a time such as": re.sub(r'"played":"....', '"played":"9999', EXPORT),
    "A game cannot carry on from itself.": re.sub(
        r'"id":(".*?")', r'"id":\1,"continues":\1', EXPORT
    ),
    "“version” twice": edited('"version":1', '"version":1,"version":1'),
    "Evening 2: “date” must be a date": edited('"date":"', '"date":"x'),
    "Evening 2, game 4: “sides” is missing.": edited('"sides"', '"sites"'),
    "a number that is too long": edited('"dealer":', '"dealer":' + "9" * 5000),
    "game 4: Point 1 of the rules is not a known one.": edited('"name":"cards"', '"name":"x"'),
    "game 4: Anna is in the game twice.": edited('"Beppe"', '"ANNA"'),
    "game 4, round 1: Cards add up to 41; the deck has 40": edited("[23,17]", "[24,17]"),
    "round 1: “cards” must be a list with a number for each side": edited("[23,17]", "[23,17,0]"),
    "round 1: “donna” is not a row of this game's rules.": edited(
        '"cards":[', '"donna":0,"cards":['
    ),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_gets_its_cause_and_place_and_adds_nothing(forms, message):
    reply = forms.upload(BAD_FILES[message])
    assert reply.status_code == 422
    assert message in text(reply, ".problems")
    assert forms.json("export.json")["evenings"] == []


def test_a_file_over_the_limit_is_refused_by_size(forms, monkeypatch):
    forms.follow(forms.upload(EXPORT + " " * 200_000))  # more than a form may hold
    monkeypatch.setattr(imports, "IMPORT_BYTES", 1 << 20)
    reply = forms.upload(EXPORT + " " * (2 << 20))
    assert reply.status_code == 413
    assert "too large: the most is 1 MB" in text(reply)


def test_an_import_that_fills_the_disk_adds_nothing(forms, other_forms, book):
    importing.add(book, simulation.evenings(games=40))
    with book.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    assert other_forms.upload(forms.get("export.json").text).status_code == 507
    assert other_forms.json("export.json")["evenings"] == []
    assert not soup(other_forms.get("games/new")).select("#known option")


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=40),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(dice=st.randoms(use_true_random=True), value=junk)
@pytest.mark.slow
def test_a_file_with_any_one_value_replaced_is_refused_or_usable(app, dice, value):
    document = holder = json.loads(EXPORT)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or not holder[key] or dice.random() < 0.1:
            break
        holder = holder["evenings"] if holder is document else holder[key]
    holder[key] = value
    forms = Forms(app.test_client(), f"/b/{books.create(app.extensions['database']).key}/")
    status = forms.upload(json.dumps(document)).status_code
    assert status in (303, 422)
    for path in ("evening", "export.json", "export.csv") if status == 303 else ():
        assert forms.get(path).status_code == 200


@pytest.mark.parametrize(
    ("change", "wins"),
    [
        ("renamed", {"Annina": 2, "Beppe": 0}),
        ("renamed in the file", {"Anna": 2, "Beppe": 0}),
        ("merged", {"Carla": 3, "Beppe": 0}),
        ("replaced in that game", {"Carla": 1, "Anna": 1, "Beppe": 0}),
    ],
)
def test_the_games_that_both_have_say_who_is_who(forms, server, change, wins):
    here = server.forms()
    forms.finished()
    here.post("import", files={"file": forms.get("export.json").data})
    forms.finished()
    if change.startswith("renamed"):
        home = forms if "file" in change else here
        home.post(f"{home.player('Anna')}/rename", {"name": "Annina"})
    elif change == "merged":
        here.finished("Carla", "Beppe")
        here.post(f"{here.player('Anna')}/merge", {"into": here.player("Carla").split("/")[-1]})
    else:
        here.reseat("games/1", "Carla", "Beppe")
    here.post("import", files={"file": forms.get("export.json").data})
    assert here.json("evening.json")["games_won"] == wins


def test_a_seat_that_the_file_has_given_to_someone_else_does_not_make_two_people_one(
    forms, other_forms
):
    forms.finished()
    forms.finished()
    other_forms.upload(forms.get("export.json").text)
    forms.finished("Carla", "Beppe")
    other_forms.upload(forms.get("export.json").text.replace('"Anna"', '"Carla"', 1))
    assert other_forms.json("evening.json")["games_won"] == {"Anna": 2, "Carla": 1, "Beppe": 0}


def sheet(forms, query="", **options):
    data = forms.get(f"export.csv{query}").data
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), **options))


def test_the_csv_has_a_row_for_each_side_of_each_round(forms):
    game = forms.start("Nicolò", 'Beppe, "Jr"', target=5)
    forms.play(game, ANNA_4, ANNA_4 | {"cards-0": "", "cards-1": "", "cards-winner": "1"})
    columns = ("round", "players", "cards", "cards-winner", "settebello", "points", "game_result")
    assert [[row[column] for column in columns] for row in sheet(forms)] == [
        ["1", "Nicolò", "23", "", "1", "4", "won"],
        ["1", 'Beppe, "Jr"', "17", "", "0", "0", "lost"],
        ["2", "Nicolò", "", "lost", "1", "3", "won"],
        ["2", 'Beppe, "Jr"', "", "won", "0", "1", "lost"],
    ]
    assert [row["dealer"] for row in sheet(forms)[::2]] == ["Nicolò", 'Beppe, "Jr"']
    assert sheet(forms, "?separator=semicolon", delimiter=";") == sheet(forms)


@pytest.mark.parametrize(
    "name", ["=1+1", "+39", "-A1", "@SUM(A1)", "＝1", "007", "1/2", "TRUE", "May 5"]
)
def test_a_name_stays_text_in_a_spreadsheet(forms, name):
    forms.finished(name, "Beppe")
    assert [row["players"] for row in sheet(forms)] == [f"'{name}", "Beppe"]


def test_the_wins_in_the_csv_are_those_of_the_standings(forms):
    forms.play(forms.start(target=8), ANNA_4, ANNA_4)
    forms.post(f"{forms.start()}/end", {"winner": "1"})
    forms.start()
    export = forms.json("export.json")
    [evening] = export["evenings"]
    evening["games"] = [evening["games"][-1] | {"id": "paper", "start": [21, 17]}]
    forms.upload(json.dumps(export))
    wins = Counter()
    for row in (rows := sheet(forms)):
        wins[row["players"]] += int(row["win"])
    assert wins == forms.json("evening.json")["games_won"] == {"Anna": 2, "Beppe": 1}
    paper = [(row["round"], row["total"], row["game_result"]) for row in rows if row["game"] == "4"]
    assert paper == [("0", "21", "won"), ("0", "17", "lost")]


def test_no_formula_appears_if_the_csv_is_split_at_the_wrong_separator(forms):
    forms.finished("x;=1+1", "Beppe")
    assert sheet(forms)[0]["players"] == "x;'=1+1"


def test_the_export_is_version_1_until_it_has_more_to_say(forms, other_forms):
    forms.finished()
    assert forms.json("export.json")["version"] == 1
    forms.post(f"{forms.start('A', 'B', 'C', sides=2, start_1=5)}/end", {"winner": 1})
    export = forms.get("export.json").text
    assert json.loads(export)["version"] == 2
    other_forms.follow(other_forms.upload(export))
    assert (other_forms.get("export.json").text, results(other_forms)) == (export, results(forms))


def test_an_old_export_brings_back_no_round_that_was_removed(forms):
    forms.play(game := forms.start(), ANNA_4, BEPPE_4)
    export = forms.get("export.json").text
    forms.remove_round(game, 2)
    assert "The number of rounds differs." in text(forms.follow(forms.upload(export)))
    assert forms.points(game) == [[4, 0]]


def test_what_format_1_let_in_still_opens_and_imports(make_app, tmp_path, forms):
    """Both D'Amico and D’Amico, a pile that no cards can fill, and two merged players."""
    shutil.copy(DATA / "format-1-oddities/scorekeeper.db", tmp_path)
    opened = open_folder(make_app, tmp_path)
    forms.follow(forms.upload((DATA / "format-1-oddities/export.json").read_bytes()))
    for one in (opened, forms):
        assert one.json("evenings/1.json")["games_won"] == {
            "D'Amico": 1,
            "D’Amico": 0,
            "Beppe": 2,
            "Zio": 0,
        }
        assert one.json("games/1.json")["sides"] == [["D'Amico"], ["D’Amico"]]
    opened.post(f"{opened.player('Beppe')}/unmerge", {"was": "Bepe"})
    assert opened.json("evenings/1.json")["games_won"]["Bepe"] == 1


def test_each_visitor_gets_the_separator_of_their_own_language(forms):
    def gets_semicolons(code):
        return "semicolon" in forms.get("scorebook", headers={"Accept-Language": code}).text

    codes = "it en it it-CH es es-ES es-AR es-MX es-419 en-US fr fr-CA fr-XYZW9 de".split()
    assert [code for code in codes if not gets_semicolons(code)] == [
        "en",
        "es-MX",
        "es-419",
        "en-US",
        "de",
    ]
