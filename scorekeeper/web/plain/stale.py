"""What a game's plain forms showed, so that one that is out of date does what it seemed to."""

from collections.abc import Mapping
from dataclasses import replace

from ...scoring.entry import moved_fields
from ...scoring.message import refusal, say
from ...scoring.setup import SEATS
from ...storage.game_rows import SavedGame


def seats_field(game: SavedGame) -> str:
    """`teams`, in a form: who sat where."""
    return " ".join(game.player_ids)


def check_seats(game: SavedGame, form: Mapping[str, str]) -> None:
    """For a form that has `teams` and `was_sides`, and cannot follow a change of either."""
    now = {"teams": seats_field(game), "was_sides": str(game.setup.sides)}
    if any(form.get(name, value) != value for name, value in now.items()):
        raise refusal(
            say("Another phone has changed this game. Check it, and make your change again.")
        )


def round_as_meant(game: SavedGame, typed: Mapping[str, str], teams: str) -> Mapping[str, str]:
    """A round's columns follow their players to today's seats."""
    names = dict(zip(game.player_ids, game.setup.players, strict=True))
    seated = tuple(names.get(uid, uid) for uid in teams.split()[:SEATS])
    if not seated or seated == game.setup.players:
        return typed
    return moved_fields(typed, game.setup.sides_from(replace(game.setup, players=seated)))


def settings_fields(game: SavedGame) -> dict[str, str]:
    """What the settings form's boxes start with."""
    names = {f"player-{seat}": name for seat, name in enumerate(game.setup.players)}
    return names | {"dealer": str(game.dealer()), "target": str(game.setup.rules.target)}


def settings_basis(game: SavedGame) -> dict[str, str]:
    """The settings form's hidden fields."""
    shown = {f"was_{name.replace('-', '_')}": text for name, text in settings_fields(game).items()}
    played = {"rounds": str(len(game.counted)), "was_sides": str(game.setup.sides)}
    return shown | played | {"teams": seats_field(game)}


def settings_as_meant(game: SavedGame, form: Mapping[str, str]) -> dict[str, str]:
    """What was left as the form showed it means what it has since become."""
    check_seats(game, form)
    typed, now = dict(form), settings_fields(game)
    renamed = {form.get(f"was_player_{seat}"): n for seat, n in enumerate(game.setup.players)}
    typed |= {key: renamed.get(n, n) for key, n in form.items() if key.startswith("player-")}
    if "was_target" in form and form.get("target") == form["was_target"]:
        typed["target"] = now["target"]
    dealer_left_alone = (form.get("dealer") or "0") == form.get("was_dealer")
    if dealer_left_alone and form["was_dealer"] != now["dealer"]:
        typed |= {"dealer": now["dealer"], "rounds": str(len(game.counted))}
    return typed
