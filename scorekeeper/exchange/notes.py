"""Checking the notes that a phone sends. One that cannot be read holds up nothing else."""

from typing import Any

from ..scoring.message import Refused, refusal, say
from ..storage.notes import MOST_NOTES, Note
from ..storage.payload import Refusal
from .shapes import exactly, get, identifier, items, wrong

MOST_SCOPAS = 99


def read_notes(data: dict[str, Any]) -> tuple[list[tuple[Note, str]], dict[str, Refusal]]:
    """Each note with the id of the one that it replaces; and why any is left out, by its place."""
    try:
        sent = get(data, "notes", list) if "notes" in data else []
        if len(sent) > MOST_NOTES:
            raise refusal(say("A request holds at most %(most)s notes.", most=MOST_NOTES))
    except Refused as refused:
        return [], {"notes/": Refusal(refused.problems[0].message)}
    notes, unreadable = [], {}
    for place, one in enumerate(sent):
        try:
            notes.append(_note(get({"note": one}, "note", dict)))
        except Refused as refused:
            unreadable[f"notes/{place}"] = Refusal(refused.problems[0].message)
    return notes, unreadable


def _note(data: dict[str, Any]) -> tuple[Note, str]:
    exactly(data, (*Note._fields, "replaces"))
    scopas = items(data, "scopas", int)
    if not all(0 <= count <= MOST_SCOPAS for count in scopas):
        raise wrong("scopas", say("a list with a number for each side"))
    note = Note(
        id=identifier(data, "id"),
        game=identifier(data, "game"),
        phone=identifier(data, "phone"),
        on=identifier(data, "on", optional=True),
        trail=identifier(data, "trail", optional=True),
        scopas=scopas,
    )
    return note, identifier(data, "replaces", optional=True)
