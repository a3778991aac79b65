"""The players as phones have them, and taking them back from a phone's backup."""

from collections.abc import Mapping, Sequence
from typing import Any

from . import aliases, players
from .books import Book


def listed(book: Book) -> list[dict[str, Any]]:
    also, rows = players.other_ids(book), book.rows("players")
    return [
        {"id": one.uid, "number": one.id, "name": one.name, "hidden": bool(one.hidden)}
        | {"also": also[one.id], "merged": _merged_into(one.id, rows)}
        for one in players.every(book)
    ]


def _merged_into(player_id: int, rows: Sequence[Mapping[str, Any]]) -> list[dict[str, str]]:
    own = (row for row in rows if row["shown_as"] == player_id != row["id"])
    return [{"id": row["uid"], "name": row["name"]} for row in own]


def restore(book: Book, roster: Sequence[Mapping[str, Any]]) -> None:
    """Add the players that the scorebook lacks, with their merges. Its own stay as they are."""
    in_file = {one["id"] for one in roster}
    with book.writing() as db:
        for one in roster:
            if players.with_uid(db, book, one["id"]):
                continue
            player = players.named(db, book, one["name"])
            if player and player.uid not in in_file:
                aliases.add(book, "player", one["id"], player.uid)
            else:
                player = players.add(db, book, one["name"], one["id"], one["hidden"])
            for old in one["merged"]:
                if not players.with_uid(db, book, old["id"]):
                    merged = players.add(db, book, old["name"], old["id"])
                    players.put_under(book, merged.id, player.id, 1)
            for uid in one["also"]:
                if not players.with_uid(db, book, uid):
                    aliases.add(book, "player", uid, player.uid)
