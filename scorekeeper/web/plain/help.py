"""How to play and score, without the table's pictures."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring.presets import PRESETS, rule_set
from ...storage import games
from ..access import book

pages = Blueprint("help", __name__)


@pages.get("/help")
@pages.get("/games/<number:number>/help")
def how_to_play(number: int | None = None) -> ResponseReturnValue:
    game = games.get(book(), number) if number else None
    asked = request.args.get("rules", "")
    if game:
        rules = game.setup.rules
    elif asked in PRESETS:
        rules = rule_set(asked)
    else:
        rules = next((last.setup.rules for last in games.recent(book(), 1)), rule_set())
    return render_template(
        "plain/help.html", rules=rules, game=game, asked=asked in PRESETS and asked
    )
