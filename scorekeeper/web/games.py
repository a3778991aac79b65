"""Starting a game, changing its players or target, and putting it aside."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ..scoring.message import Problem, Refused
from ..scoring.presets import PRESETS, preset_of, rule_set
from ..scoring.setup import read_setup, read_target, rule_fields
from ..scoring.sheet import whole
from ..storage import games, players
from ..storage.saved import SavedGame
from .access import book
from .outcome import outcome_news
from .replies import go, notify, today

pages = Blueprint("games", __name__)

RESUMABLE = 20  # how far back the form looks for unfinished games; History has the rest


@pages.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    if request.method == "POST":
        try:
            setup = read_setup(request.form)
        except Refused as refused:
            problems = refused.problems
        else:
            number = games.start(book(), setup, request.form.get("token", "")[:40], today())
            return go("rounds.play", number=number)
    recent = games.recent(book(), RESUMABLE)
    typed: Mapping[str, str] = request.form
    if recent and not problems:
        typed = rule_fields(recent[0].setup.rules) | _teams_field(recent[0])
    page = render_template(
        "new_game.html",
        typed=typed,
        problems=problems,
        known=_known_names(),
        unfinished=[game for game in recent if game.open],
    )
    return page, 422 if problems else 200


@pages.post("/games/<number:number>/again")
def again(number: int) -> ResponseReturnValue:
    return go("rounds.play", number=games.play_again(book(), number, today()))


@pages.get("/games/<number:number>.json")
def as_json(number: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    return {
        "sides": game.setup.teams,
        "target": game.setup.rules.target,
        "totals": game.result.totals,
        "winner": game.result.winner,
        "rounds": [
            {"points": played.points, "counted": played.counted, "entry": played.entry.to_json()}
            for played in game.result.rounds
        ],
        "dealer": game.setup.players[game.dealer()],
        "abandoned": game.abandoned,
        "removed": game.removed,
        "evening": game.evening,
    }


@pages.route("/games/<number:number>/settings", methods=["GET", "POST"])
def settings(number: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    if request.method != "POST":
        return _settings_page(game, {}, ())
    seen = whole(request.form.get("rounds", ""))
    try:
        setup = read_setup(request.form, game.setup.rules)
        games.reseat(book(), number, setup, len(game.counted) if seen is None else seen)
    except Refused as refused:
        return _settings_page(game, request.form, refused.problems), 422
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


@pages.post("/games/<number:number>/resume")
def resume(number: int) -> ResponseReturnValue:
    games.resume(book(), number, today())
    return go("rounds.play", number=number)


@pages.post("/games/<number:number>/remove")
def remove(number: int) -> ResponseReturnValue:
    games.set_removed(book(), number, True)
    notify(_("Game %(number)s removed.", number=number), url_for(".restore", number=number))
    return go("evenings.show", number=games.get(book(), number).evening)


@pages.post("/games/<number:number>/restore")
def restore(number: int) -> ResponseReturnValue:
    games.set_removed(book(), number, False)
    return go("rounds.play", number=number)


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
    return render_template("help.html", rules=rules, game=game)


def _settings_page(game: SavedGame, typed: Mapping[str, str], problems: Sequence[Problem]) -> str:
    current = {f"player-{seat}": name for seat, name in enumerate(game.setup.players)}
    current |= {"dealer": str(game.dealer()), "target": str(game.setup.rules.target)}
    return render_template(
        "settings.html",
        game=game,
        typed=current | _teams_field(game) | dict(typed),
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
