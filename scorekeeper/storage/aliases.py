"""Ids that have turned out to mean a player or an evening that the scorebook knows by another."""

from typing import Literal

from .books import Book

Kind = Literal["player", "evening", "round"]  # rounds only from format 3


def resolve(book: Book, kind: Kind, uid: str) -> str:
    return next((row["means"] for row in book.rows("aliases", kind=kind, uid=uid)), uid)


def add(book: Book, kind: Kind, uid: str, means: str) -> None:
    """Whatever meant `uid` moves along with it, so that one look-up is always enough."""
    with book.writing() as db:
        query = "UPDATE aliases SET means = ? WHERE book_id = ? AND kind = ? AND means = ?"
        db.execute(query, [means, book.id, kind, uid])
        alias = {"book_id": book.id, "kind": kind, "uid": uid, "means": means}
        book.database.table("aliases").insert(alias)
        book.note_roster()


def every(book: Book, kind: Kind) -> dict[str, str]:
    return {row["uid"]: row["means"] for row in book.rows("aliases", kind=kind)}
