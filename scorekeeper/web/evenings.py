"""Tonight, the scoreboard that follows it, and the evenings before."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ..scoring.evening import games_won, leaders
from ..scoring.sheet import whole
from ..storage import evenings
from ..storage.evenings import Evening
from .access import book
from .recap import highlight_lines, recap, share_text
from .replies import go, notify

pages = Blueprint("evenings", __name__)
pages.add_app_template_global(recap)


@pages.get("/")
def home() -> ResponseReturnValue:
    if not (tonight := evenings.tonight(book())):
        return go("games.new")
    latest = tonight.games[-1]
    return go("rounds.play", number=latest.number) if latest.open else go(".show")


@pages.get("/evening")
@pages.get("/evenings/<number:number>")
def show(number: int | None = None) -> ResponseReturnValue:
    evening = _evening(number)
    if not evening:
        return render_template("evening.html", evening=None)
    told, highlights = recap(evening), highlight_lines(evening)
    return render_template(
        "evening.html",
        evening=evening,
        told=told,
        highlights=highlights,
        share_text=share_text(evening, told, highlights),
    )


@pages.get("/evening.json")
@pages.get("/evenings/<number:number>.json")
def as_json(number: int | None = None) -> ResponseReturnValue:
    evening = _evening(number)
    wins = games_won(evening.games if evening else ())
    return {
        "winners": leaders(wins),
        "games_won": wins,
        "games": [game.number for game in evening.games] if evening else [],
        "number": evening and evening.number,
        "date": evening and evening.date.isoformat(),
        "over": evening.over if evening else False,
    }


@pages.post("/evenings/<number:number>/end")
def end(number: int) -> ResponseReturnValue:
    evenings.set_ended(book(), evenings.get(book(), number).number, True)
    notify(_("The evening is over."), url_for(".reopen", number=number))
    return go(".show", number=number)


@pages.post("/evenings/<number:number>/reopen")
def reopen(number: int) -> ResponseReturnValue:
    evenings.set_ended(book(), number, False)
    if evenings.get(book(), number).over:
        notify(_("It is too late to reopen this evening."))
    return go(".show", number=number)


@pages.get("/evenings")
def history() -> ResponseReturnValue:
    found, more = evenings.page(book(), whole(request.args.get("before", "")))
    return render_template("history.html", evenings=found, more=more)


@pages.get("/board")
def board() -> ResponseReturnValue:
    return render_template("board.html", evening=evenings.latest(book()))


def _evening(number: int | None) -> Evening | None:
    return evenings.get(book(), number) if number else evenings.latest(book())
