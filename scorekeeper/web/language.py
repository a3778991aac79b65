"""Each phone's language, and putting the rules' messages into it."""

import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from gettext import NullTranslations

from babel.dates import format_date
from flask import Flask, g, redirect, request
from flask_babel import Babel, get_translations
from werkzeug.wrappers import Response

from ..scoring.message import Message, Side, Value, Word, say
from ..scoring.presets import DECK_WORDS, preset_of
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from .access import set_cookie

LANGUAGES = {"en": "English", "it": "Italiano"}
_DATE_LOCALES = {"en": "en_GB"}  # "Friday 12 June"


def install(app: Flask) -> None:
    Babel(app, locale_selector=language)
    app.add_url_rule("/language", "language", _switch, methods=["POST"])


def language() -> str:
    if "language" not in g:
        asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
        wishes = [request.cookies.get("language"), *asked]
        g.language = next((code for code in wishes if code in LANGUAGES), "en")
    return str(g.language)


def usual_deck() -> str:
    """The suits that this language's readers most likely play with. The table lets them choose."""
    return "italian" if language() == "it" else "french"


def catalog() -> NullTranslations:
    translations: NullTranslations = g.get("catalog") or g.setdefault("catalog", get_translations())
    return translations


def _switch() -> Response:
    back = request.form.get("back", "")
    local = back.startswith("/") and back[1:2] != "/" and "\\" not in back
    response = redirect(back if local and back.isascii() and back.isprintable() else "/", 303)
    if (code := request.form.get("language", "")) in LANGUAGES:
        set_cookie(response, "language", code)
    return response


def long_date(day: date) -> str:
    return capital(_formatted(day, "EEEE d MMMM y", date_locale()))


def short_date(day: date) -> str:
    return _formatted(day, "d MMMM y", date_locale())


def date_locale() -> str:
    return _DATE_LOCALES.get(language(), language())


@lru_cache(maxsize=256)
def _formatted(day: date, pattern: str, locale: str) -> str:
    return format_date(day, pattern, locale)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def isolated(name: str) -> str:
    """Fence in a right-to-left name, or it drags the numbers beside it out of order."""
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return name
    return f"\u2068{name}\u2069"


class Voice:
    """Says messages in the reader's language, with one game's names and words."""

    def __init__(self, about: Setup | RuleSet | None = None) -> None:
        teams = about.teams if isinstance(about, Setup) else ()
        rules = about.rules if isinstance(about, Setup) else about
        self._team_sizes = [len(team) for team in teams]
        own_words = preset_of(rules).words if rules else {}
        self._words = {**DECK_WORDS[usual_deck()], **own_words}
        self._titles = preset_of(rules).titles if rules else {}
        self._catalog = catalog()
        joiner = self(say("&"))
        self.sides = [f" {joiner} ".join(map(isolated, team)) for team in teams]

    def __call__(self, value: Value) -> str:
        if isinstance(value, Message):
            if value.plural:
                side = value.values.get("side")
                number = self._team_sizes[side] if isinstance(side, Side) else value.number or 0
                text = self._catalog.ngettext(value.text, value.plural, number)
            else:
                text = self._catalog.gettext(value.text)
            gaps = {name: self(gap) for name, gap in value.values.items()}
            return text % (gaps | {capital(name): capital(gap) for name, gap in gaps.items()})
        if isinstance(value, Side):
            return self.sides[value]
        if isinstance(value, Word):
            return self.word(value)
        if isinstance(value, tuple):
            if len(value) < 2:
                return "".join(map(self, value))
            most = ", ".join(map(self, value[:-1]))
            return self(say("%(most)s and %(last)s", most=most, last=value[-1]))
        return str(value)

    def word(self, row: str) -> str:
        return self(self._words.get(row, str(row)))

    def title(self, value: Value) -> str:
        own = self._titles.get(value) if isinstance(value, Word) else None
        return capital(own or self(value))

    def names(self, names: Iterable[str]) -> str:
        return self(tuple(map(isolated, names)))
