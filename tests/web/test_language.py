import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from scorekeeper.web.language import LANGUAGES

from ..support import ROOT
from ..support.clients import soup, text
from ..support.deals import ANNA_4

FOLDER = ROOT / "scorekeeper/translations"
ITALIAN = {"Accept-Language": "it-IT,en;q=0.8"}


def gaps(message):
    return {gap.lower() for gap in re.findall(r"%\((\w+)\)s", message)}


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_message_is_translated(code):
    with (FOLDER / "babel.cfg").open() as config:
        methods, options = parse_mapping_cfg(config)
    keywords = DEFAULT_KEYWORDS | {"say": None}
    keywords |= dict.fromkeys(("say_n", "say_of", "sayN", "sayOf"), (1, 2))
    wanted = {found[2] for found in extract_from_dir(ROOT, methods, options, keywords)}
    with (FOLDER / code / "LC_MESSAGES/messages.po").open("rb") as po:
        messages = [message for message in read_po(po) if message.id]

    assert {message.id for message in messages} == wanted, "run scripts/translations"
    for message in messages:
        source = message.id[0] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert form, source
            assert not message.fuzzy, source
            assert gaps(form) == gaps(source), source


def test_no_template_has_unmarked_text():
    for path in (ROOT / "templates").rglob("*.html"):
        jinja = r"{% block class %}.*?{% endblock %}|{{.*?}}|{%.*?%}|{#.*?#}"
        bare = re.sub(jinja, "", path.read_text("utf-8"), flags=re.DOTALL)
        words = re.findall(r"[A-Za-z]{3,}", re.sub(r"<[^>]*>", "", bare))
        assert set(words) <= {"Scorekeeper", "name", "aria", "invalid", "true"}, path


def test_reasons_errors_plurals_and_dates_come_in_the_browsers_language(forms):
    forms.finished()
    game = forms.finished("Anna", "Beppe", "Carla", "Dino", sides=2)
    assert "Anna e Carla hanno più denari, 6 a 4" in text(forms.get(game, headers=ITALIAN))
    refused = forms.post(forms.start(), ANNA_4 | {"cards-0": "24"}, headers=ITALIAN)
    assert "Carte: il totale è 41, ma il mazzo ne ha 40." in text(refused)
    evening = forms.get("evening", headers=ITALIAN)
    assert text(evening, ".hero") == "Anna è in testa partite vinte: 2 su 2"
    assert re.fullmatch(r"(\w+dì|Sabato|Domenica) \d+ [a-z]+ \d{4}", text(evening, "h1"))


def test_the_switch_outranks_the_browser_and_stays_on_this_site(forms):
    back = forms.post("/language", {"language": "en", "back": f"{forms.home}evening"})
    assert back.location == f"{forms.home}evening"
    assert soup(forms.get("evening", headers=ITALIAN)).html["lang"] == "en"
    for elsewhere in ("//example.org", "/\\example.org", "https://example.org", "/\t/example.org"):
        assert forms.post("/language", {"language": "it", "back": elsewhere}).location == "/"


@pytest.mark.parametrize(
    ("code", "heading"),
    [
        ("en", "Friday, 12 June 2026"),
        ("es", "Viernes, 12 de junio de 2026"),
        ("fr", "Vendredi 12 juin 2026"),
        ("it", "Venerdì 12 giugno 2026"),
    ],
)
def test_a_date_is_written_as_its_language_does(forms, code, heading):
    forms.finished()
    forms.post("evenings/1/date", {"date": "2026-06-12"})
    assert text(forms.get("evening", headers={"Accept-Language": code}), "h1") == heading


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_phone_is_sent_anothers_language(forms, code):
    page = forms.get("table", headers={"Accept-Language": code}).text
    words = {
        "en": "Forget this scorebook",
        "es": "Olvidar esta libreta",
        "fr": "Oublier ce carnet",
        "it": "Dimentica questo quaderno",
    }
    assert [its for its, sample in words.items() if sample in page] == [code]
    assert ("Deleting the games" in page) == (code == "en")  # this one is in the script


def test_a_spanish_form_offers_escoba_but_a_programs_default_stays(forms):
    spanish = {"Accept-Language": "es"}
    form = soup(forms.get("games/new", headers=spanish))
    assert form.select_one("#rules [selected]")["value"] == "escoba"
    forms.post("games/new", {"player-0": "Ana", "player-1": "Luis"}, headers=spanish)
    assert forms.json("export.json")["evenings"][0]["games"][0]["rules"]["preset"] == "family"
