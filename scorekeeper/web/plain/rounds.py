"""The game page and its rounds: saving, correcting, removing and undoing."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...scoring.message import Problem, Refused, say
from ...scoring.numbers import whole_number
from ...scoring.rules import read_round, saved_extras, typed_for
from ...storage import evenings, games, rounds
from ...storage.database import NotFound
from ...storage.game_rows import SavedGame
from ...storage.rounds import Basis, Change, Conflict
from ..access import book
from ..language import Voice
from ..replies import go, moment, notify
from . import stale
from .outcome import outcome_news

pages = Blueprint("rounds", __name__)
pages.add_app_template_global(stale.seats_field)

# What a round form sends besides the round.
BASIS_FIELDS = ("csrf_token", "token", *Basis._fields, "game", "teams", "page", "waited")


@pages.route("/games/<number:number>", methods=["GET", "POST"])
def play(number: int) -> ResponseReturnValue:
    try:
        game = game_for(number, request.form)
    except NotFound:
        return _no_such_game()
    if request.method == "POST":
        return _save(game, basis_of(request.form), correcting=False)
    if game.open:
        return _form(game, Basis(slot=game.next_slot), {}, correcting=False)
    return render_template(
        "plain/game_over.html",
        game=game,
        evening=evenings.get(book(), game.evening),
        following=games.following(book(), game),
    )


@pages.get("/games/<number:number>/rounds")
def listing(number: int) -> ResponseReturnValue:
    return render_template("plain/rounds.html", game=games.get(book(), number))


@pages.route("/games/<number:number>/rounds/<number:position>", methods=["GET", "POST"])
def correct(number: int, position: int) -> ResponseReturnValue:
    game = game_for(number, request.form)
    if request.method == "POST":
        return _save(game, _basis_for(game, position, request.form), correcting=True)
    basis = _basis_for(game, position, {})
    rules, entry = game.setup.rules, game.entries[position - 1]
    typed = {**typed_for(rules, game.setup.sides, entry), **saved_extras(rules, entry)}
    return _form(game, basis, typed, correcting=True)


@pages.post("/games/<number:number>/rounds/<number:position>/remove")
def remove(number: int, position: int) -> ResponseReturnValue:
    game = games.get(book(), number)
    return _done(rounds.correct(book(), number, None, _basis_for(game, position, request.form)))


@pages.post("/games/<number:number>/undo")
def undo(number: int) -> ResponseReturnValue:
    game, back_to = games.get(book(), number), whole_number(request.args.get("to", ""))
    try:
        return _done(rounds.undo(book(), game, basis_of(request.args), back_to))
    except Refused as refused:
        notify(Voice()(refused.problems[0].message))
        return go(".listing", number=number)


@pages.errorhandler(Conflict)
def conflict(found: Conflict) -> ResponseReturnValue:
    page = render_template(
        "plain/conflict.html",
        game=found.game,
        slot=found.slot,
        mine=found.entry,
    )
    return page, 409


@pages.app_template_global()
def undo_url(game: SavedGame, slot: int, back_to: int | None = None) -> str:
    # Not hidden fields: a program that collects a page's would mix these with the round form's.
    seen = game.revision(slot)
    back_to = seen - 1 if back_to is None else back_to
    return url_for("rounds.undo", number=game.number, slot=slot, seen=seen, to=back_to)


def game_for(number: int, fields: Mapping[str, str]) -> SavedGame:
    game = games.get(book(), number)
    if fields.get("game", game.uid) != game.uid:
        raise NotFound  # since a backup was restored, this number belongs to another game
    return game


def typed_in(fields: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in fields.items() if value and name not in BASIS_FIELDS}


def basis_of(fields: Mapping[str, str]) -> Basis:
    slot, seen = whole_number(fields.get("slot", "")), whole_number(fields.get("seen", ""))
    return Basis(slot or None, seen)


def _basis_for(game: SavedGame, position: int, fields: Mapping[str, str]) -> Basis:
    """The form's own slot counts before its URL: a removal since may have moved the numbers."""
    basis = basis_of(fields)
    if basis.slot:
        return basis
    if position > len(game.slots):
        abort(404)
    slot = game.slots[position - 1]
    return Basis(slot, game.revision(slot))


def _no_such_game() -> ResponseReturnValue:
    """A restored backup may lack the game. A round that was waiting for it can still be read."""
    text = say("This game is not in the scorebook.")
    if numbers := ", ".join(f"{name}: {n}" for name, n in typed_in(request.form).items()):
        text = say("%(reason)s This round is not saved: %(numbers)s", reason=text, numbers=numbers)
    return render_template("error.html", title=say("No such page"), text=text), 404


def _save(game: SavedGame, basis: Basis, correcting: bool) -> ResponseReturnValue:
    typed: Mapping[str, str] = typed_in(request.form)
    try:
        rounds.check_sides(game, basis._replace(sides=whole_number(request.form.get("sides", ""))))
        typed = stale.round_as_meant(game, typed, request.form.get("teams", ""))
        entry, problems = read_round(game.setup.rules, game.setup.sides, typed)
        if problems:
            raise Refused(*problems)
        basis = basis._replace(sides=game.setup.sides)
        if correcting:
            return _done(rounds.correct(book(), game.number, entry, basis))
        # Release 1's pages send this with a round that they had to hold back.
        waited = whole_number(request.form.get("waited", "")) or 0
        return _done(rounds.add(book(), game.number, entry, basis, moment(waited)))
    except Refused as refused:
        return _form(game, basis, typed, correcting, refused.problems), 422


def _form(
    game: SavedGame,
    basis: Basis,
    typed: Mapping[str, str],
    correcting: bool,
    problems: Sequence[Problem] = (),
) -> str:
    slot = basis.slot or game.next_slot
    position = game.round_number(slot)
    earlier = game.result.rounds[: position - 1]
    return render_template(
        "plain/round.html",
        game=game,
        basis=basis._replace(slot=slot, sides=game.setup.sides),
        position=position,
        totals=earlier[-1].totals if earlier else game.setup.opening,
        typed=dict(typed),
        correcting=correcting,
        problems=problems,
    )


def _done(change: Change) -> ResponseReturnValue:
    before, after, slot = change
    number = after.round_number(slot)
    news = outcome_news(before, after)
    if not after.entry_in(slot):
        text = _("Round %(number)s removed.", number=number)
    elif after is before:
        notify(_("Round %(number)s is already saved.", number=number))
        return go(".play", number=after.number)
    elif request.endpoint == "rounds.undo":
        text = _("Undone: round %(number)s is as it was.", number=number)
    elif before.entry_in(slot):
        text = _("Round %(number)s corrected.", number=number)
    else:
        text = _("Round %(number)s saved.", number=number)
        if request.endpoint == "rounds.play":
            news = ""  # a win in the ordinary way has the whole page
    notify(f"{text} {news}", undo_url(after, slot))
    return go(".play", number=after.number)
