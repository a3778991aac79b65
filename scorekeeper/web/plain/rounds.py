"""A game's page: saving a round, correcting one, and calling the game."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...scoring.entry import Entry, moved_fields
from ...scoring.message import Problem, Refused, Side, refusal, say, say_of
from ...scoring.numbers import whole_number
from ...scoring.round import Round
from ...scoring.rules import read_round, saved_extras, typed_for
from ...storage import games, rounds
from ...storage.errors import NotFound
from ...storage.game_rows import SavedGame
from ..access import book
from ..language import Voice
from ..replies import check_about, go, made_id, notify

pages = Blueprint("rounds", __name__)


@pages.before_request
def leave_waiting_rounds_to_the_table() -> None:
    """The page of format 1 posts each waiting round again and again, and here a round that was
    already saved would count twice. That page soon reloads, and the table then hands them over.
    """
    if "waited" in request.form:
        abort(409)


@pages.route("/games/<number:number>", methods=["GET", "POST"])
def play(number: int) -> ResponseReturnValue:
    game = _game(number)
    if request.method != "POST":
        return _page(game)
    try:
        rounds.add(book(), game, made_id(), _entry(game), request.form.get("after"))
    except Refused as refused:
        return _page(game, _typed(game), refused.problems)
    notify(_("The round is saved."))
    return go(".play", number=number)


@pages.route("/games/<number:number>/rounds/<number:position>", methods=["GET", "POST"])
def correct(number: int, position: int) -> ResponseReturnValue:
    game = _game(number)
    old = _round(game, position)
    if request.method != "POST":
        rules, saved = game.setup.rules, old.entries[-1]
        typed = {**typed_for(rules, game.setup.sides, saved), **saved_extras(rules, saved)}
        return _page(game, typed, correcting=old)
    try:
        seen = whole_number(request.form.get("seen", ""))
        rounds.correct(book(), game, old.id, _entry(game), seen)
    except Refused as refused:
        return _page(game, _typed(game), refused.problems, correcting=old)
    corrected = _("Round %(number)s corrected.", number=game.round_number(old))
    notify(f"{corrected} {_outcome(game, games.get(book(), number))}")
    return go(".play", number=number)


@pages.post("/games/<number:number>/end")
def end(number: int) -> ResponseReturnValue:
    game = _game(number)
    try:
        _check_columns(game)
        games.call(book(), game, whole_number(_typed(game).get("winner", "")))
    except Refused as refused:
        return _page(game, problems=refused.problems)
    return go(".play", number=number)


@pages.errorhandler(rounds.Conflict)
def conflict(found: rounds.Conflict) -> ResponseReturnValue:
    return render_template("plain/conflict.html", **vars(found)), 409


def _page(
    game: SavedGame,
    typed: Mapping[str, str] | None = None,
    problems: Sequence[Problem] = (),
    correcting: Round | None = None,
) -> ResponseReturnValue:
    page = render_template(
        "plain/game.html", game=game, typed=typed or {}, problems=problems, correcting=correcting
    )
    return page, 422 if problems else 200


def _game(number: int) -> SavedGame:
    game = games.get(book(), number)
    check_about("game", game.uid)
    return game


def _round(game: SavedGame, position: int) -> Round:
    """The form's own id counts before its URL: a removal since may have moved the numbers."""
    if uid := request.form.get("round"):
        return rounds.find(game, uid)
    counting = [one for one in game.rounds if one.entry]
    if position > len(counting):
        raise NotFound
    return counting[position - 1]


def _columns(game: SavedGame) -> list[str]:
    """The ids of the sides, as the form showed them."""
    return request.form.get("columns", "").split() or list(game.side_ids)


def _check_columns(game: SavedGame) -> None:
    if sorted(_columns(game)) != sorted(game.side_ids):
        raise refusal(say("The sides of this game have just changed. Check the round again."))


def _typed(game: SavedGame) -> Mapping[str, str]:
    """What was typed follows its sides, if they have changed seats since the form was made."""
    if sorted(columns := _columns(game)) != sorted(game.side_ids):
        return request.form
    return moved_fields(request.form, [columns.index(uid) for uid in game.side_ids])


def _entry(game: SavedGame) -> Entry:
    _check_columns(game)
    entry, problems = read_round(game.setup.rules, game.setup.sides, _typed(game))
    if problems:
        raise Refused(*problems)
    return entry


def _outcome(before: SavedGame, after: SavedGame) -> str:
    was, now = before.result.winner, after.result.winner
    if was == now:
        return ""
    if now is None:
        news = say("The game is open again.")
    elif was is None:
        news = say_of("%(side)s now wins the game.", "%(side)s now win the game.", side=Side(now))
    else:
        news = say("The winner changes from %(was)s to %(now)s.", was=Side(was), now=Side(now))
    return Voice(after.setup)(news)
