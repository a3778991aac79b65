"""An evening in words: for its page, for History, and for the family chat."""

from typing import NamedTuple

from ..scoring.evening import Highlight, games_won, highlights, leaders
from ..scoring.game import Game
from ..scoring.message import Message, Word, say, say_n
from ..storage.evenings import Evening
from .language import Voice, long_date

_LABELS = {"round": say("points in a round"), "comeback": say("points made up")}


class Recap(NamedTuple):
    wins: dict[str, int]
    headline: str
    score: str


def recap(evening: Evening) -> Recap:
    wins, voice = games_won(evening.games), Voice()
    winners = leaders(wins)
    if not winners:
        headline = say("No game was finished") if evening.over else say("No game finished yet")
        return Recap(wins, voice(headline), "")
    names, count = voice.names(winners), len(winners)
    teams, best = {frozenset(game.winners) for game in evening.games}, set(winners)
    level = count == len(wins) or not any(team >= best for team in teams)
    if level and evening.over:
        headline = say("%(names)s share the evening", names=names)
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
    if level:
        score = say_n("%(num)s game each", "%(num)s games each", top)
    else:
        behind = max(won for won in wins.values() if won < top)
        score = say_n(
            "%(num)s game to %(behind)s", "%(num)s games to %(behind)s", top, behind=behind
        )
    return Recap(wins, voice(headline), voice(score))


def highlight_tiles(evening: Evening) -> list[dict[str, object]]:
    """Each feat as a figure with a few words, and as a sentence."""
    if not evening.games:
        return []
    presets = {game.setup.rules.preset for game in evening.games}
    voice = Voice(evening.games[0].setup.rules if len(presets) == 1 else None)
    return [
        {
            "kind": found.kind,
            "amount": found.amount,
            "names": voice.names(found.names),
            "label": voice(_LABELS.get(found.kind) or Word(found.kind)),
            "line": voice(_told(found, voice)),
        }
        for found in highlights(evening.games)
    ]


def share_text(evening: Evening, tiles: list[dict[str, object]]) -> str:
    """No link: that would hand the scorebook's key to the whole chat."""
    told, feats = recap(evening), [str(tile["line"]) for tile in tiles]
    scores = [_score_line(game) for game in evening.games if game.winners]
    head = [f"Scopa · {long_date(evening.date)}", f"{told.headline}, {told.score}"]
    return "\n\n".join("\n".join(part) for part in (head, scores, feats) if part)


def _score_line(game: Game) -> str:
    voice, result = Voice(game.setup), game.result
    line = " – ".join(
        f"{'🏆 ' * (side == result.winner)}{names} {result.totals[side]}"
        for side, names in enumerate(voice.sides)
    )
    how = say("called") if result.called else Word("sweep") if result.outright else None
    return f"{line} ({voice(how)})" if how else line


def _told(highlight: Highlight, voice: Voice) -> Message:
    kind, names, amount = highlight.kind, voice.names(highlight.names), highlight.amount
    if kind == "scopas":
        return say("Most %(row)s: %(names)s, %(n)s", row=Word(kind), names=names, n=amount)
    if kind == "settebello":
        return say(
            "%(Row)s most often: %(names)s, %(n)s times", row=Word(kind), names=names, n=amount
        )
    if kind == "round":
        return say("Best round: %(names)s, %(n)s points", names=names, n=amount)
    return say("Biggest comeback: %(names)s, from %(n)s points behind", names=names, n=amount)
