"""Each phone's language, and putting the rules' messages into it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from flask import Flask, g, redirect, request
from flask_babel import Babel, get_translations
from werkzeug.wrappers import Response

from ..scoring.message import Message, Side, Value, Word, say
from ..scoring.presets import DECK_WORDS, preset_of
from ..scoring.rules import RuleSet
from ..scoring.setup import Setup
from .access import set_cookie


class Language(NamedTuple):
    name: str
    locale: str  # for dates, numbers and plurals
    # What its readers most likely play, until they choose otherwise.
    deck: str
    preset: str = "family"


LANGUAGES = {
    "en": Language("English", "en_GB", "french"),  # "12 June", not "June 12"
    "es": Language("Español", "es", "italian", "escoba"),
    "fr": Language("Français", "fr", "french"),
    "it": Language("Italiano", "it", "italian"),
}


def install(app: Flask) -> None:
    Babel(app, locale_selector=language)
    app.add_url_rule("/language", "language", _switch, methods=["POST"])


def language() -> str:
    if "language" not in g:
        asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
        wishes = [request.cookies.get("language"), *asked]
        g.language = next((code for code in wishes if code in LANGUAGES), "en")
    return str(g.language)


def usual() -> Language:
    return LANGUAGES[language()]


def regional_locale() -> Locale:
    """With the browser's country, if it gives one: Mexico writes numbers otherwise than Spain."""
    for tag in request.accept_languages.values():
        if tag[:2].lower() == language():
            with suppress(ValueError, UnknownLocaleError):
                return Locale.parse(tag, sep="-")
    return Locale.parse(language())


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
    return capital(_formatted(day, "full", usual().locale))


def short_date(day: date) -> str:
    return _formatted(day, "long", usual().locale)


@lru_cache(maxsize=256)
def _formatted(day: date, length: str, locale: str) -> str:
    return format_date(day, length, locale)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def isolated(name: str) -> str:
    """Fence in a right-to-left name, or it drags the numbers beside it out of order."""
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return name
    return f"\u2068{name}\u2069"


def linking(word: str, following: str) -> str:
    """A word for "and". Spanish changes its own before the sound of i: "Ana e Isabel"."""
    return "e" if word == "y" and re.match("h?[ií](?![aeo])", following, re.IGNORECASE) else word


class Voice:
    """Says messages in the reader's language, with one game's names and words."""

    def __init__(self, about: Setup | RuleSet | None = None) -> None:
        teams = about.teams if isinstance(about, Setup) else ()
        rules = about.rules if isinstance(about, Setup) else about
        self._team_sizes = [len(team) for team in teams]
        preset = preset_of(rules).for_readers_of(language()) if rules else None
        self._words = {**DECK_WORDS[usual().deck], **(preset.words if preset else {})}
        self._titles = preset.titles if preset else {}
        self._catalog = catalog()
        self.sides = [self._team_name(team) for team in teams]

    def _team_name(self, team: Sequence[str]) -> str:
        joiner = self(say("&"))
        partners = (f" {linking(joiner, name)} {isolated(name)}" for name in team[1:])
        return isolated(team[0]) + "".join(partners)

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
            *most, last = map(self, value)
            joiner = linking(self(say("and")), last)
            return f"{', '.join(most)} {joiner} {last}"
        return str(value)

    def word(self, row: str) -> str:
        return self(self._words.get(row, str(row)))

    def title(self, value: Value) -> str:
        own = self._titles.get(value) if isinstance(value, Word) else None
        return capital(own or self(value))

    def names(self, names: Iterable[str]) -> str:
        return self(tuple(map(isolated, names)))
