"""The presets, their choices and their help, in the reader's language, as the table gets them."""

from typing import Any

from ...scoring import presets
from ...scoring.presets import Preset
from ...scoring.rules import point_to_json
from ..language import Voice, language, usual


class _LeavingWords(Voice):
    """Leaves a gap for each row's word, which the phone fills for its own deck and preset."""

    def word(self, row: str) -> str:
        return f"%({row})s" if row in presets.DECK_WORDS["italian"] else str(row)


def rulebook() -> dict[str, Any]:
    voice = _LeavingWords()
    return {
        "decks": {
            deck: {row: voice(word) for row, word in words.items()}
            for deck, words in presets.DECK_WORDS.items()
        },
        "usualDeck": usual().deck,
        "usualPreset": usual().preset,
        "fourth": {name: point_to_json(point) for name, point in presets.FOURTH_POINTS.items()},
        "fourthTitles": {name: voice(text) for name, text in presets.FOURTH_POINT_TITLES.items()},
        "extras": {name: point_to_json(point) for name, point in presets.EXTRAS.items()},
        "presets": {
            name: _preset(preset.for_readers_of(language()), voice)
            for name, preset in presets.PRESETS.items()
        },
        "explained": [
            {"point": point_to_json(point), "rule": voice(point.explain())}
            for point in presets.known_points()
        ],
    }


def _preset(preset: Preset, voice: Voice) -> dict[str, Any]:
    play = preset.play
    return {
        "title": voice(preset.title),
        "summary": voice(preset.summary),
        "words": {row: voice(word) for row, word in preset.words.items()},
        "titles": preset.titles,
        "cry": preset.cry,
        "teams": preset.teams,
        "target": preset.target,
        "fourth": preset.fourth_point,
        "extras": preset.extras,
        "last": [point_to_json(point) for point in (*preset.also, preset.scopas)],
        "deal": voice(play.deal),
        "capture": voice(play.capture),
        "examples": [one._asdict() | {"caption": voice(one.caption)} for one in play.examples],
    }
