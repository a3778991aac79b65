"""Starting a game, changing its players or target, and putting it aside."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...scoring.message import Problem, Refused
from ...scoring.numbers import whole_number
from ...scoring.presets import preset_of
from ...scoring.setup import read_setup, read_target, rule_fields
from ...storage import games, players
from ...storage.game_rows import SavedGame
from ..access import book
from ..records.history import removed
from ..replies import go, moment, notify
from . import stale
from .outcome import outcome_news

pages = Blueprint("games", __name__)

RESUMABLE = 20  # how far back the form looks for unfinished games; History has the rest


@pages.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    if request.method == "POST":
        try:
            return go("rounds.play", number=games.start(book(), read_setup(request.form), moment()))
        except Refused as refused:
            problems = refused.problems
    recent = games.recent(book(), RESUMABLE)
    typed: Mapping[str, str] = request.form
    if recent and not problems:
        typed = rule_fields(recent[0].setup.rules) | _teams_field(recent[0])
    page = render_template(
        "plain/new_game.html",
        typed=typed,
        problems=problems,
        known=_known_names(),
        unfinished=[game for game in recent if game.resumable],
    )
    return page, 422 if problems else 200


@pages.post("/games/<number:number>/again")
def again(number: int) -> ResponseReturnValue:
    return go("rounds.play", number=games.play_again(book(), number, moment()))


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


@pages.route("/games/<number:number>/settings", methods=["GET", "POST"])
def settings(number: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    if request.method != "POST":
        return _settings_page(game, {}, ())
    typed: Mapping[str, str] = {}
    try:
        with book().writing():
            game = games.get(book(), number)
            typed = stale.settings_as_meant(game, request.form)
            setup, rounds = (
                read_setup(typed, game.setup.rules),
                whole_number(typed.get("rounds", "")),
            )
            games.reseat(book(), number, setup, len(game.counted) if rounds is None else rounds)
            if typed.get("target", "").strip():
                games.set_target(book(), number, read_target(typed["target"]))
    except Refused as refused:
        return _settings_page(game, typed, refused.problems), 422
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/target")
def target(number: int) -> ResponseReturnValue:
    before = games.get(book(), number)
    try:
        games.set_target(book(), number, read_target(request.form.get("target", "")))
    except Refused as refused:
        return _settings_page(before, request.form, refused.problems), 422
    after = games.get(book(), number)
    news = _("The game is to %(target)s.", target=after.setup.rules.target)
    notify(f"{news} {outcome_news(before, after)}")
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/abandon")
def abandon(number: int) -> ResponseReturnValue:
    games.abandon(book(), number)
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/end")
def end(number: int) -> ResponseReturnValue:
    try:
        with book().writing():
            stale.check_seats(games.get(book(), number), request.form)
            games.call(book(), number, whole_number(request.form.get("winner", "")), moment())
    except Refused as refused:
        return _settings_page(games.get(book(), number), {}, refused.problems), 422
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/resume")
def resume(number: int) -> ResponseReturnValue:
    try:
        games.resume(book(), number, moment())
    except Refused as refused:
        return _settings_page(games.get(book(), number), {}, refused.problems), 422
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/remove")
def remove(number: int) -> ResponseReturnValue:
    games.set_removed(book(), number, True)
    notify(_("Game removed."), url_for(".restore", number=number))
    return go("evenings.show", number=games.get(book(), number).evening)


@pages.post("/games/<number:number>/restore")
def restore(number: int) -> ResponseReturnValue:
    try:
        games.set_removed(book(), number, False)
    except Refused as refused:
        return removed(refused.problems)
    return go("rounds.play", number=number)


def _settings_page(game: SavedGame, typed: Mapping[str, str], problems: Sequence[Problem]) -> str:
    return render_template(
        "plain/settings.html",
        game=game,
        basis=stale.settings_basis(game),
        typed=stale.settings_fields(game) | _teams_field(game) | dict(typed),
        problems=problems,
        known=_known_names(),
    )


def _teams_field(game: SavedGame) -> dict[str, str]:
    setup = game.setup
    if setup.sides < len(setup.players):
        return {"sides": str(setup.sides)}
    return {"sides": "alone" if preset_of(setup.rules).teams else ""}


def _known_names() -> list[str]:
    return [player.name for player in players.every(book()) if not player.hidden]
