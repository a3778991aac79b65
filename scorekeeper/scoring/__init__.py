"""The rules of Scopa. Standard library only, and no I/O.

A game has three shapes here, and one more in storage/:

    Version    versions.py   A whole game as JSON: what is stored, sent and merged.
    Game       game.py       One part of it, with only the rounds that count. It works out the
                             totals and the winner. An export is read into these too.
    Sheet      sheets.py     A version with a `Game` for each part, to be compared with another.
    SavedGame  game_rows.py  A `Game` with its number, evening and history, for the plain pages,
                             the desk and the exports.
"""
