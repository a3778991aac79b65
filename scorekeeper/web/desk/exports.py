"""The page about the scorebook's data, and its downloads."""

from babel.numbers import get_group_symbol
from flask import Blueprint, Response, current_app, render_template, request
from flask.typing import ResponseReturnValue

from ...exchange import export, spreadsheet
from ...storage import clock, evenings, players
from .. import turns
from ..access import book
from ..language import regional_locale

pages = Blueprint("exports", __name__)


@pages.get("/scorebook")
def scorebook() -> ResponseReturnValue:
    # Spreadsheets expect commas where numbers are written as 1,234.5, and semicolons elsewhere.
    separator = None if get_group_symbol(regional_locale()) == "," else "semicolon"
    at_home = not (current_app.config["PUBLIC_URL"] or current_app.config["DEMO"])
    backups = at_home and current_app.extensions["backups"].folder
    return render_template("desk/scorebook.html", separator=separator, backups=backups)


@pages.get("/export.json")
@turns.reading
def export_json() -> ResponseReturnValue:
    everyone = players.every(book(), removed_too=True)
    text = export.write(evenings.every(book()), everyone, demo=current_app.config["DEMO"])
    return _download(text, "application/json", "json")


@pages.get("/export.csv")
@turns.reading
def export_csv() -> ResponseReturnValue:
    separator = ";" if request.args.get("separator") == "semicolon" else ","
    return _download(spreadsheet.write(evenings.every(book()), separator), "text/csv", "csv")


def _download(text: str, mimetype: str, suffix: str) -> Response:
    disposition = f'attachment; filename="scorebook-export-{clock.now().date}.{suffix}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
