"""Keeping the list of players tidy: renaming, merging and hiding."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...scoring.message import Problem, Refused, refusal, say
from ...scoring.names import read_name
from ...scoring.numbers import whole_number
from ...storage import games, players
from ...storage.game_rows import SavedGame
from ..access import book
from ..replies import check_about, go, notify

pages = Blueprint("players", __name__)


@pages.before_request
def check_player() -> None:
    check_about("players", players.uid_of(book(), (request.view_args or {})["player_id"]))


@pages.get("/players/<number:player_id>/edit")
def edit(
    player_id: int, problems: Sequence[Problem] = (), about: SavedGame | None = None
) -> ResponseReturnValue:
    player = players.get(book(), player_id)
    page = render_template(
        "desk/edit_player.html",
        player=player,
        others=[one for one in players.every(book(), removed_too=True) if one.id != player.id],
        merged=sorted({one.name for one in players.merged_into(book(), player)}),
        typed={"name": player.name} | request.form.to_dict(),
        problems=problems,
        about=about,
    )
    return page, 422 if problems else 200


@pages.errorhandler(Refused)
def refused(error: Refused) -> ResponseReturnValue:
    return edit((request.view_args or {})["player_id"], error.problems)


@pages.errorhandler(players.SatTogether)
def sat_together(error: players.SatTogether) -> ResponseReturnValue:
    message = say(
        "%(one)s and %(other)s both sat in this game, so they are two people.",
        one=error.one,
        other=error.other,
    )
    player_id = (request.view_args or {})["player_id"]
    return edit(player_id, [Problem(message, "into")], games.get(book(), error.game))


@pages.app_errorhandler(players.Merged)
def merged(error: players.Merged) -> ResponseReturnValue:
    text = say("%(old)s has been merged into %(new)s. Nothing else has changed.", **vars(error))
    return render_template("error.html", title=say("This page is out of date"), text=text), 404


@pages.post("/players/<number:player_id>/rename")
def rename(player_id: int) -> ResponseReturnValue:
    player = players.get(book(), player_id)
    old, new = player.name, read_name(request.form.get("name", ""), "name")
    was = request.form.get("called", old)  # as the form showed it
    if old not in (was, new):
        message = say(
            "Another phone has renamed %(was)s to %(old)s meanwhile.", was=was[:30], old=old
        )
        raise refusal(message, "name")
    players.rename(book(), player_id, new)
    undo = {"name": was[:30], "called": new, "players": player.uid}
    notify(_("%(old)s is now %(new)s.", old=undo["name"], new=new), request.path, undo)
    return go(".edit", player_id=player_id)


@pages.post("/players/<number:player_id>/hide")
def hide(player_id: int) -> ResponseReturnValue:
    players.set_hidden(book(), player_id, request.form.get("hidden") == "1")
    return go(".edit", player_id=player_id)


@pages.post("/players/<number:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    into_id = whole_number(request.form.get("into", ""))
    if not into_id or into_id == player_id:
        raise refusal(say("Choose the player to merge with."), "into")
    into = players.get(book(), into_id)
    check_about("players", into.uid)
    player = players.merge(book(), player_id, into_id)
    news = _("%(old)s is now %(new)s.", old=player.name, new=into.name)
    undo = {"was": player.name, "who": player.uid, "players": into.uid}
    notify(news, url_for(".unmerge", player_id=into_id), undo)
    return go(".edit", player_id=into_id)


@pages.post("/players/<number:player_id>/unmerge")
def unmerge(player_id: int) -> ResponseReturnValue:
    players.unmerge(book(), player_id, request.form.get("was", ""), request.form.get("who", ""))
    return go(".edit", player_id=player_id)
