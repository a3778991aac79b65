"""The presets and their choices, as the table gets them."""

from typing import Any

from ...scoring import presets
from ...scoring.rules import point_to_json
from ..language import Voice


def menu() -> dict[str, Any]:
    """The presets and their choices, in the reader's language, for static/scoring/presets.js."""
    voice = Voice()
    return {
        "words": {row: voice(word) for row, word in presets.WORDS.items()},
        "fourth": {name: point_to_json(point) for name, point in presets.FOURTH_POINTS.items()},
        "fourthTitles": {name: voice(text) for name, text in presets.FOURTH_POINT_TITLES.items()},
        "extras": {name: point_to_json(point) for name, point in presets.EXTRAS.items()},
        "presets": {
            name: {
                "title": voice(preset.title),
                "summary": voice(preset.summary),
                "words": preset.words,
                "teams": preset.teams,
                "target": preset.target,
                "fourth": preset.fourth_point,
                "extras": preset.extras,
                "last": [point_to_json(point) for point in (*preset.also, preset.scopas)],
            }
            for name, preset in presets.PRESETS.items()
        },
    }
