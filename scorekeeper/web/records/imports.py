"""Importing a file, and saying what came in."""

import math
from collections import Counter
from contextlib import suppress

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...exchange import phones, reader, shapes
from ...exchange.game_parts import Unreadable
from ...exchange.older import leftovers, release3
from ...exchange.reader import PhoneFile
from ...scoring.message import Message, Problem, Refused, Value, Word, say, say_n
from ...scoring.numbers import whole_number
from ...scoring.presets import WORDS
from ...storage import games, importing, receiving, roster
from ...storage.database import NotFound
from ...storage.receiving import Refusal
from .. import turns
from ..access import FORM_BYTES, book
from ..errors import why_refused
from ..hourly import HourlyLimit
from ..language import Voice
from ..replies import go

IMPORT_BYTES = 64 * 1024 * 1024
HOSTED_IMPORTS = 10  # by one scorebook in any hour
TOLD, TOLD_OF_A_GAME = 60, 6  # differences; the other games that differ are only counted
DIFFERENCES = {
    "players": say("The players or teams differ."),
    "dealer": say("The dealer differs."),
    "rules": say("The rules or the target differ."),
    "start": say("The starting score differs."),
    "state": say("It was ended, abandoned or removed in only one of the two."),
    "date": say("The date of its evening differs."),
    "ended": say("Its evening was ended in only one of the two."),
    "length": say("The number of rounds differs."),
    "round": say("Round %(number)s differs in %(rows)s."),
}

pages = Blueprint("imports", __name__)


def install(app: Flask) -> None:
    app.extensions["import-limit"] = HourlyLimit(HOSTED_IMPORTS)

    @app.before_request
    def allow_large_import() -> None:
        if request.endpoint == "imports.import_file":
            request.max_content_length = IMPORT_BYTES + FORM_BYTES


@pages.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("records/import.html", problems=())
    limit = current_app.extensions["import-limit"]
    if current_app.config["PUBLIC_URL"] and (wait := limit.seconds_to_wait(book().uid)):
        message = say_n(
            "A scorebook can import %(most)s files an hour. Try again in %(num)s minute.",
            "A scorebook can import %(most)s files an hour. Try again in %(num)s minutes.",
            math.ceil(wait / 60),
            most=HOSTED_IMPORTS,
        )
        return *_refuse(message, 429), {"Retry-After": str(wait)}
    return _take_file()


@turns.importing
def _take_file() -> ResponseReturnValue:
    if not (upload := request.files.get("file")):
        return _refuse(say("Choose a file to import."))
    try:
        found = reader.read(upload.read())
        if isinstance(found, PhoneFile):
            return _take_phone_file(found)
        return _report(importing.add(book(), found))
    except MemoryError:
        return _refuse(say("The file needs more memory than this computer has free."), 413)
    except Unreadable as error:
        return _refuse(_said(Refusal(error.message, error.setup, tuple(error.place))))
    except Refused as refused:
        return _refuse(refused.problems[0].message)


def _take_phone_file(file: PhoneFile) -> ResponseReturnValue:
    """As sync would take it: a game that is refused holds up no other."""
    version, content = file
    if "leftovers" in content:  # the phone was upgraded, and then lost the computer at once
        left = leftovers.convert(book(), content["leftovers"])
        for key in ("games", "evenings"):
            content[key] = [*shapes.items(content, key, dict), *left[key]]
    parcel = phones.read_parcel(content) if version > 3 else release3.from_file(book(), content)
    counts = Counter(partial=int(shapes.flag(content, "partial")))
    with importing.counting_additions(book(), counts):
        roster.restore(book(), phones.read_roster(content))
        outcome = receiving.receive(book(), parcel)
    if not outcome.refused:
        return _report(importing.Summary(counts + outcome.counts))
    sent = {game["id"]: game for game in content.get("games", ())}
    problems = [
        Problem(_said(why._replace(place=phones.label_of(sent.get(uid, {})) + why.place)), "file")
        for uid, why in list(outcome.refused.items())[:TOLD]
    ]
    partly = bool(parcel.games.keys() - outcome.refused.keys())
    return render_template("records/import.html", problems=problems, partly=partly), 422


def _said(refusal: Refusal) -> Message:
    return Message("%(text)s", {"text": why_refused(refusal)})


def _report(summary: importing.Summary) -> ResponseReturnValue:
    told = [
        " ".join(map(str, (number, what, position, *rows)))
        for number, found in summary.different.items()
        for what, position, rows in found[:TOLD_OF_A_GAME]
    ]
    return go(".imported", **summary.counts, game=told[:TOLD])


@pages.get("/imported")
def imported() -> ResponseReturnValue:
    """The summary travels in the URL, so that reloading it does not send the file again."""
    counts = {name: whole_number(text) or 0 for name, text in request.args.items()}
    different: dict[int, list[Message]] = {}
    told = (text.split() for text in request.args.getlist("game"))  # as `_report` writes them
    for number, what, position, *rows in (words for words in told if len(words) >= 3):
        if (game := whole_number(number)) and what in DIFFERENCES:
            words = tuple(Word(row) for row in rows if row in WORDS)
            values: dict[str, Value] = {"number": whole_number(position) or 0, "rows": words}
            different.setdefault(game, []).append(Message(DIFFERENCES[what].text, values))
    named = []
    for game, messages in list(different.items())[:TOLD]:
        with suppress(NotFound):
            named.append((games.get(book(), game), " ".join(map(Voice(), messages))))
    return render_template("records/imported.html", counts=counts, different=named)


@pages.errorhandler(RequestEntityTooLarge)
def too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    message = say("The file is too large: the most is %(size)s MB.", size=IMPORT_BYTES >> 20)
    return _refuse(message, 413)


def _refuse(message: Message, status: int = 422) -> tuple[str, int]:
    return render_template("records/import.html", problems=[Problem(message, "file")]), status
