"""What the round form's script asks about a draft. Nothing here changes anything."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ..scoring.entry import Entry
from ..scoring.game import score
from ..scoring.rules import read_round
from ..scoring.setup import Setup
from ..storage import games
from . import tables
from .access import book
from .language import Voice
from .rounds import basis_of, game_for, typed_in

pages = Blueprint("preview", __name__)


@pages.get("/games/<number:number>/preview")
def preview(number: int) -> ResponseReturnValue:
    """The scorer's view of a round so far."""
    game = games.get(book(), number)
    setup, voice = game.setup, Voice(game.setup)
    entry, problems = read_round(setup.rules, setup.sides, request.args)
    earlier = game.round_number(basis_of(request.args).slot or game.next_slot) - 1
    html = render_template(
        "parts/preview.html",
        voice=voice,
        game=replace(game, entries=(*game.entries[:earlier], entry)),
        entry=entry,
        problems=problems,
    )
    marks = tables.marks(setup, entry)
    return {
        "html": html,
        "wrong": any(not problem.unfinished for problem in problems),
        "gains": score(setup, entry)[1],
        "marks": sorted(marks),
        "notes": _notes(setup, entry, marks, voice),
    }


@pages.get("/games/<number:number>/compare")
def compare(number: int) -> ResponseReturnValue:
    """How a phone's draft differs from the round that was saved in its place."""
    game, basis = game_for(number, request.args), basis_of(request.args)
    setup, slot = game.setup, game.slot_for(basis.slot)
    saved = game.entry_in(slot)
    mine = typed_in(request.args)
    entry, problems = read_round(setup.rules, setup.sides, mine)
    if problems and saved:
        mine = _laid_over(setup, saved, mine)
        entry, problems = read_round(setup.rules, setup.sides, mine)
    if not problems and game.slot_that_had(basis.token, entry):
        return {"settled": True, "html": ""}
    same = bool(saved and not problems and saved.agrees_with(entry))
    html = render_template(
        "parts/late_draft.html",
        game=game,
        slot=slot,
        basis=basis,
        elsewhere="elsewhere" in request.args,
        same=same,
        mine=mine if problems else entry.fields(),
    )
    return {"settled": same, "still_next": game.open and not saved, "html": html}


def _laid_over(setup: Setup, saved: Entry, draft: dict[str, str]) -> dict[str, str]:
    """The saved round, with whatever an unfinished draft says instead."""
    merged = saved.fields() | draft
    if read_round(setup.rules, setup.sides, merged).problems:
        for row in setup.rules.rows:  # counts on one phone may contradict a verdict on the other
            cells = [f"{row.name}-{side}" for side in range(setup.sides)]
            if row.verdict in draft:
                merged = {name: value for name, value in merged.items() if name not in cells}
            elif all(cell in draft for cell in cells):
                merged.pop(row.verdict, None)
    return merged


def _notes(setup: Setup, entry: Entry, marks: set[str], voice: Voice) -> dict[str, str]:
    """A few words to go under each row's title, in place of its hint."""
    notes = {}
    for point in setup.rules.points:
        if not (reason := point.reason(entry)):
            continue
        awards = point.awards(entry)
        for row in setup.rules.rows_of[point.name]:
            if row.control == "best":
                notes[point.name] = voice(reason)
            elif row.control == "count" and not awards:
                notes[row.name] = _("no point")
            elif awards and f"{row.name}-{awards[0].side}" in marks:
                notes[row.name] = f"+{awards[0].points} {voice.sides[awards[0].side]}"
    return notes
