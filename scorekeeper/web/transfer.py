"""Export and import."""

from flask import Blueprint, Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ..exchange import export, reader, spreadsheet
from ..scoring.message import Message, Problem, say
from ..scoring.sheet import whole
from ..storage import archive, evenings, players
from .access import FORM_BYTES, book
from .language import Voice
from .replies import go, today

IMPORT_BYTES = 64 * 1024 * 1024
NAMED_GAMES = 100  # of those that differ; the rest are only counted

pages = Blueprint("transfer", __name__)


def install(app: Flask) -> None:
    @app.before_request
    def allow_large_import() -> None:
        if request.endpoint == "transfer.import_file":
            request.max_content_length = IMPORT_BYTES + FORM_BYTES


@pages.get("/scorebook")
def scorebook() -> ResponseReturnValue:
    return render_template("scorebook.html")


@pages.get("/export.json")
def export_json() -> Response:
    text = export.write(evenings.every(book()), players.every(book()))
    return _download(text, "application/json", "json")


@pages.get("/export.csv")
def export_csv() -> Response:
    separator = ";" if request.args.get("separator") == "semicolon" else ","
    return _download(spreadsheet.write(evenings.every(book()), separator), "text/csv", "csv")


@pages.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("import.html", problems=())
    if not (upload := request.files.get("file")):
        return _refuse(say("Choose a file to import."))
    try:
        summary = archive.add(book(), reader.read(upload.read()))
    except reader.BadFile as bad:
        cause = Voice(bad.setup)(bad.message)
        place = ", ".join(map(Voice(), bad.place))
        return _refuse(
            say("%(Place)s: %(cause)s", place=place, cause=cause) if place else bad.message
        )
    return go(".imported", **summary.counts, game=summary.different[:NAMED_GAMES])


@pages.get("/imported")
def imported() -> ResponseReturnValue:
    """The summary travels in the URL, so that reloading it does not send the file again."""
    counts = {name: whole(text) or 0 for name, text in request.args.items()}
    different = [number for text in request.args.getlist("game") if (number := whole(text))]
    return render_template("imported.html", counts=counts, different=different)


@pages.errorhandler(RequestEntityTooLarge)
def too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    message = say("The file is too large: the most is %(size)s MB.", size=IMPORT_BYTES >> 20)
    return _refuse(message, 413)


def _refuse(message: Message, status: int = 422) -> ResponseReturnValue:
    return render_template("import.html", problems=[Problem(message, "file")]), status


def _download(text: str, mimetype: str, suffix: str) -> Response:
    disposition = f'attachment; filename="scorebook-{today()}.{suffix}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
