"""Saying what a change did to a game's result."""

from ...scoring.game import Game
from ...scoring.message import Side, say, say_of
from ..language import Voice


def outcome_news(before: Game, after: Game) -> str:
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
