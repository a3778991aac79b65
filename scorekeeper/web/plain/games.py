"""Starting a game, and its score as JSON."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring.message import Problem, Refused
from ...scoring.setup import read_setup
from ...storage import games, players
from ..access import book
from ..replies import go, made_id

pages = Blueprint("games", __name__)


@pages.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    if request.method == "POST":
        try:
            setup = read_setup(request.form)
            return go("rounds.play", number=games.start(book(), made_id(), setup))
        except Refused as refused:
            problems = refused.problems
    known = [player.name for player in players.every(book()) if not player.hidden]
    page = render_template("plain/new_game.html", problems=problems, known=known)
    return page, 422 if problems else 200


@pages.get("/games/<number:number>.json")
def as_json(number: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    return {
        "sides": game.setup.teams,
        "target": game.setup.rules.target,
        "start": game.setup.opening,
        "called": game.result.called,
        "totals": game.result.totals,
        "winner": game.result.winner,
        "rounds": [
            {"points": played.points, "counted": played.counted, "entry": played.entry.to_json()}
            for played in game.result.rounds
        ],
        "dealer": game.setup.players[game.dealer()],
        "abandoned": game.abandoned or game.carried_on,
        "removed": game.removed,
        "evening": game.evening,
    }
