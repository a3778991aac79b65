"""The list of evenings, and the games that were removed."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring.message import Problem, Refused
from ...scoring.numbers import whole_number
from ...storage import evenings, games
from ..access import book
from ..replies import check_about, go

pages = Blueprint("history", __name__)


@pages.get("/evenings")
def listing() -> ResponseReturnValue:
    found, more = evenings.page(book(), whole_number(request.args.get("before", "")))
    return render_template("records/history.html", evenings=found, more=more)


@pages.get("/removed")
def removed(problems: Sequence[Problem] = ()) -> ResponseReturnValue:
    gone = games.removed(book())
    page = render_template("records/removed.html", games=gone, problems=problems)
    return page, 422 if problems else 200


@pages.post("/removed/<number:number>")
def put_back(number: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    check_about("game", game.uid)
    try:
        games.put_back(book(), game)
    except Refused as refused:
        return removed(refused.problems)
    return go("rounds.play", number=number)
