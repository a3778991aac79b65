"""A phone's file of version 2: an export, with no ids for its players or rounds, and no counts."""

from dataclasses import replace

from ...scoring.copy import GameCopy
from ...scoring.ids import derived_id
from ...scoring.round import Round
from ...storage.importing import Archive, ArchivedGame
from ...storage.receiving import Parcel


def as_parcel(archive: Archive) -> Parcel:
    games = [_copy(game, evening.uid) for evening in archive.evenings for game in evening.games]
    evenings = {one.uid: replace(one, ended_edits=int(one.ended)) for one in archive.evenings}
    return Parcel(games, evenings)


def _copy(game: ArchivedGame, evening_uid: str) -> GameCopy:
    """The ids are derived, so that importing the file again changes nothing."""
    rounds = [
        Round(derived_id(game.uid, str(place), str(entry.fields())), (entry,), game.played)
        for place, entry in enumerate(game.entries)
    ]
    ended = game.abandoned or game.called is not None
    return GameCopy(
        game.setup,
        abandoned=game.abandoned,
        called=game.called,
        continues=game.continues,
        uid=game.uid,
        rounds=tuple(rounds),
        player_ids=tuple(derived_id(game.uid, name) for name in game.setup.players),
        side_ids=(),
        removed=game.removed,
        evening_uid=evening_uid,
        played=game.played,
        edits={part: 1 for part, done in (("ending", ended), ("removal", game.removed)) if done},
    )
