"""The link itself, and an evening: who won it, and its date."""

from collections.abc import Sequence
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...exchange import shapes
from ...scoring.evening import games_won, leaders
from ...scoring.message import Problem, Refused
from ...storage import clock, evenings
from ...storage.evenings import Evening
from ..access import book
from ..assets import KEEP
from ..language import long_date
from ..recap import recap
from ..replies import check_about, go, notify

FIRST_LIKELY_DATE = date(1900, 1, 1)  # a date box turns "26" into the year 26

pages = Blueprint("evenings", __name__)
pages.add_app_template_global(recap)


@pages.get("/")
def home() -> ResponseReturnValue:
    # Only a browser opening the link sends this. It may keep the reply, so that the link opens
    # with the server away; without scripts, the table sends it back here with "plain".
    if "Upgrade-Insecure-Requests" in request.headers and "plain" not in request.args:
        return go("table.page"), {"Cache-Control": KEEP, "Vary": "Upgrade-Insecure-Requests"}
    if not (tonight := evenings.tonight(book())):
        return go("games.new")
    latest = max(tonight.games, key=lambda game: (game.played, game.number))
    return go("rounds.play", number=latest.number) if latest.open else go(".show")


@pages.get("/evening")
@pages.get("/evenings/<number:number>")
def show(number: int | None = None, problems: Sequence[Problem] = ()) -> ResponseReturnValue:
    page = render_template("plain/evening.html", evening=_evening(number), problems=problems)
    return page, 422 if problems else 200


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


@pages.post("/evenings/<number:number>/date")
def set_date(number: int) -> ResponseReturnValue:
    check_about("evening", uid := evenings.uid_of(book(), number))
    before = evenings.get(book(), number)
    try:
        day = shapes.day(request.form.to_dict(), "date")
    except Refused as refused:
        return show(number, refused.problems)
    if evenings.set_date(book(), number, day):
        notify(_("There was already an evening on that date. The two are now one."))
    elif not FIRST_LIKELY_DATE <= day <= clock.now().date:
        doubt = _("The date is now %(date)s. Is that right?", date=long_date(day))
        notify(doubt, request.path, {"date": before.date.isoformat(), "evening": uid})
    return go(".show", number=number)


def _evening(number: int | None) -> Evening | None:
    return evenings.get(book(), number) if number else evenings.latest(book())
