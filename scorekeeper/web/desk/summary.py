"""The last import's summary, in words and with a link for each thing that it names."""

from datetime import date
from typing import Any, NamedTuple

from flask import url_for

from ...scoring.message import Message, Word, say
from ...storage import game_rows, summaries
from ..access import book
from ..language import Voice, isolated, short_date

TOLD_OF_A_GAME = 6  # differences
DIFFERENCES = {
    "players": say("The players or teams differ."),
    "parts": say("Somebody joined or left in only one of the two."),
    "dealer": say("The dealer differs."),
    "rules": say("The rules or the target differ."),
    "start": say("The starting score differs."),
    "state": say("It was ended, abandoned or removed in only one of the two."),
    "date": say("The date of its evening differs."),
    "ended": say("Its evening was ended in only one of the two."),
    "length": say("The number of rounds differs."),
    "round": say("Round %(number)s differs in %(rows)s."),
}
CHANGES = {
    "players": say("It has other players or teams."),
    "parts": say("Somebody's joining or leaving has changed."),
    "dealer": say("It has another dealer."),
    "rules": say("It has other rules, or another target."),
    "start": say("It has another starting score."),
    "state": say("It was ended, reopened, removed or put back."),
    "date": say("It is on another date."),
    "length": say("The number of rounds has changed."),
    "round": say("Round %(number)s is corrected in %(rows)s."),
}
EVENINGS = {
    "date": say("The evening of %(old)s is now dated %(new)s."),
    "joined": say("The evening of %(old)s is now part of that of %(new)s."),
    "reopened": say("The evening of %(new)s is open again."),
}
PLAYERS = {
    "renamed": say("%(old)s is now %(new)s."),
    "separated": say("%(new)s and %(old)s are two players again."),
    "hidden": say("%(new)s is now left off the new-game form."),
    "offered": say("%(new)s is on the new-game form again."),
    "matched": say("The file's %(old)s is called %(new)s here."),
}


class Line(NamedTuple):
    text: str
    href: str
    screen: str = ""  # the table's, which takes the place of `href` where scripts run
    note: str = ""


class Summary(NamedTuple):
    has_news: bool
    counts: dict[str, int]
    asked: list[Line]
    changed: list[Line]
    different: list[Line]
    others: list[Line]  # evenings and players
    partial: bool


def last_summary() -> Summary:
    if not (kept := summaries.last(book())):
        return Summary(False, {}, [], [], [], [], False)

    def games(*kinds: str) -> list[Line]:
        told = kept["games"].items()
        return [_game(uid, kind, found) for uid, (kind, found) in told if kind in kinds]

    named = games("unsettled"), games("completed", "changed"), games("different")
    others = [_evening(one) if one["kind"] in EVENINGS else _player(one) for one in kept["others"]]
    return Summary(kept["has_news"], kept["counts"], *named, others, kept["partial"])


def _game(uid: str, kind: str, differences: list[Any]) -> Line:
    """By its last part, which has its players and its result."""
    parts = game_rows.select(book(), "AND d.book_id = ?1 AND d.uid = ?2", uid)
    [game] = (part for part in parts if not part.carried_on)
    voice, has_changed = Voice(game.setup), kind in ("completed", "changed")
    words = CHANGES if has_changed else DIFFERENCES
    notes = [
        Message(words[what].text, {"number": number, "rows": tuple(map(Word, rows))})
        for what, number, rows in differences[:TOLD_OF_A_GAME]
    ]
    if has_changed and game.removed:
        notes.append(say("It is now among the removed games."))
    elif has_changed and game.winners:
        notes.append(say("Won by %(names)s.", names=voice.names(game.winners)))
    title = f"{short_date(game.date)}{voice(say(':'))} {voice.names(game.setup.players)}"
    screen = f"{'sheets' if kind == 'unsettled' else 'sheet'}/{uid}"
    href = url_for("rounds.play", number=game.number)
    return Line(title, href, screen, " ".join(map(voice, notes)))


def _evening(told: dict[str, Any]) -> Line:
    dates = {key: short_date(date.fromisoformat(told[key])) for key in ("old", "new")}
    text = Voice()(Message(EVENINGS[told["kind"]].text, dates))
    return Line(text, f"{url_for('table.page')}#evening/{told['id']}")


def _player(told: dict[str, Any]) -> Line:
    names = {key: isolated(told[key]) for key in ("old", "new")}
    text = Voice()(Message(PLAYERS[told["kind"]].text, names))
    return Line(text, url_for("players.edit", player_id=told["number"]))
