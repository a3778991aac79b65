"""An evening in words, for its plain page."""

from typing import NamedTuple

from ..scoring.evening import games_won, is_shared, leaders
from ..scoring.message import say, say_n
from ..storage.evenings import Evening
from .language import Voice


class Recap(NamedTuple):
    headline: str
    score: str


def recap(evening: Evening) -> Recap:
    wins, voice = games_won(evening.games), Voice()
    winners = leaders(wins)
    if not winners:
        headline = say("No game was finished") if evening.over else say("No game finished yet")
        return Recap(voice(headline), "")
    names, count = voice.names(winners), len(winners)
    level = is_shared(evening.games)
    if level and evening.over:
        headline = say("%(names)s tie for the evening", names=names)
    elif level:
        headline = say("%(names)s are level", names=names)
    elif evening.over:
        headline = say_n(
            "%(names)s wins the evening", "%(names)s win the evening", count, names=names
        )
    else:
        headline = say_n(
            "%(names)s leads the evening", "%(names)s lead the evening", count, names=names
        )
    top = wins[winners[0]]
    finished = [game.setup for game in evening.games if game.winners]
    played, *others = {sum(name in setup.players for setup in finished) for name in winners}
    if level or others:  # the score has to be true of every winner
        score = say_n("%(num)s game won each", "%(num)s games won each", top)
    elif len({frozenset(team) for setup in finished for team in setup.teams}) > 2:
        score = say_n(
            "%(won)s of %(num)s game won", "%(won)s of %(num)s games won", played, won=top
        )
    else:
        behind = played - top
        score = say_n(
            "%(num)s game to %(behind)s", "%(num)s games to %(behind)s", top, behind=behind
        )
    return Recap(voice(headline), voice(score))
