"""An old phone's copies, as the next versions of the games that the scorebook has.

Format 3 removed and put back each part of a game by itself, so the phone may group them otherwise
than the scorebook. If Carla joined and the part before that was then removed, one game here becomes
two. If it was put back, two become one, and the second stays behind as an empty removed game, since
no phone ever lets go of a game. A part that moves to another game takes a new id there.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...scoring.chains import chains
from ...scoring.ids import derived_id
from ...scoring.versions import MOST_PARTS, Version, parts_of
from ...storage import aliases, documents, game_rows, older, players
from ...storage.books import Book
from ...storage.game_rows import SavedGame
from ...storage.older import Copy

EMPTIED: Copy = {"rounds": [], "start": [], "called": None, "removed": True}


class Copies:
    def __init__(self, book: Book, held: Iterable[Copy], named: Iterable[str] = ()) -> None:
        """Each of `held` also has `edited`: what was changed in it since it was last sent. `named`
        are the ids of any other parts that the phone refers to.
        """
        self._book, self._known = book, _other_ids(book)
        self._held = {copy["id"]: self._with_known_rounds(copy) for copy in held}
        self._old_ids = {_moved(uid): uid for uid in self._held}
        self._all = older.with_starts(self._with_missing_parts(named))
        self.chains = chains(self._all.values())

    def resolve(self, uid: str) -> str:
        """The scorebook's own id for a player, an evening or a round."""
        return self._known.get(uid, uid)

    def game_id(self, chain: Sequence[Copy]) -> str:
        uid = chain[0]["id"]
        if documents.read(self._book, uid):
            return str(uid)
        saved = self._saved(uid)
        if not saved or saved.uid == saved.whole_uid:
            return saved.uid if saved else str(uid)
        return _moved(uid)

    def versions(self, chain: Sequence[Copy]) -> Iterator[Version]:
        """None, unless something that bears on the game is unsent."""
        uid = self.game_id(chain)
        later = [copy | {"id": self._part_id(copy["id"], uid)} for copy in chain[1:]]
        yield from self._next(chain, [chain[0] | {"id": uid}, *later])
        for copy in chain[1:]:
            for left in (copy["id"], _moved(copy["id"])):
                if documents.read(self._book, left):
                    yield from self._next([copy], [copy | EMPTIED | {"id": left}])

    def _next(self, chain: Sequence[Copy], parts: Sequence[Copy]) -> list[Version]:
        """The game of these parts, with the scorebook's edits too if it has grown from its game."""
        saved = documents.read(self._book, parts[0]["id"])
        saved_edits = {edit for version in saved for edit in version["edits"]}
        were = [copy for version in saved for copy in self._as_copies(version)]
        own = self._among_held(copy["id"] for copy in [*chain, *were])
        # Their totals are its start, and their removal is what sets it apart from them.
        earlier = self._among_held(self._earlier_ids(chain[0]))
        if not any(copy["edited"] for copy in own + earlier):
            return []
        edits = [edit for copy in own for edit in self._edits(copy, copy["edited"], saved_edits)]
        edits += [edit for copy in earlier for edit in self._edits(copy, (), saved_edits)]
        if all(self._has_grown_from(copy, saved_edits) for copy in were):
            edits += sorted(filter(older.is_derived, saved_edits))
        return older.versions_of(parts, edits)

    def _edits(self, copy: Copy, edited: Sequence[str], saved_edits: set[str]) -> list[str]:
        """A setting that has only been changed elsewhere is no edit of this phone's."""
        counts = older.counts_in(saved_edits, copy["id"]).items()
        stale = {setting for setting, count in counts if count > copy["edits"].get(setting, 0)}
        return older.edits_of(copy, self.resolve, left_out=stale.difference(edited))

    def _has_grown_from(self, saved: Copy, saved_edits: set[str]) -> bool:
        if saved["id"] in self._held:
            return older.has_grown(self._held[saved["id"]], saved, saved_edits, self.resolve)
        return saved["id"] in self._all

    def _among_held(self, ids: Iterable[str]) -> list[Copy]:
        return [self._held[uid] for uid in dict.fromkeys(ids) if uid in self._held]

    def _earlier_ids(self, copy: Copy) -> Iterator[str]:
        for _ in range(MOST_PARTS):
            if copy["continues"] not in self._all:
                return
            copy = self._all[copy["continues"]]
            yield copy["id"]

    def _part_id(self, uid: str, game_id: str) -> str:
        if not (saved := self._saved(uid)):
            return uid
        if saved.whole_uid == game_id:
            return saved.uid
        return _moved(uid) if saved.uid == uid else uid

    def _with_missing_parts(self, named: Iterable[str]) -> list[Copy]:
        """A phone held only some evenings, and its file only what was unsent. The parts that it
        knew of and lacked are taken from the scorebook.
        """
        found = {copy["id"]: copy for uid in named for copy in self._saved_copies(uid)[:1]}
        found |= self._held
        continued = {copy["continues"] for copy in self._held.values() if not copy["removed"]}
        for copy in (waiting := list(found.values())):
            missing = (
                [] if copy["continues"] in found else self._saved_copies(copy["continues"])[:1]
            )
            lacks_later = copy.get("carried_on") and copy["id"] not in continued
            later = self._saved_copies(copy["id"])[1:2]
            if lacks_later and not later:
                later = self._later_game(copy["id"])
            missing += [one for one in later if lacks_later or one["removed"]]
            for one in missing:
                if one["id"] not in found:
                    found[one["id"]] = one
                    waiting.append(one)
        return list(found.values())

    def _later_game(self, uid: str) -> list[Copy]:
        """The later part that is a game of its own here. Its id followed from the earlier one's."""
        later_id = derived_id(uid, "carried")
        while copies := self._saved_copies(later_id):
            if not copies[0]["removed"]:
                return [copies[0] | {"continues": uid}]
            later_id = derived_id(later_id)
        return []

    def _saved(self, uid: str) -> SavedGame | None:
        return game_rows.find(self._book, _moved(uid)) or game_rows.find(self._book, uid)

    def _saved_copies(self, uid: str) -> list[Copy]:
        """That part as the scorebook has it, and those after it."""
        if not (saved := self._saved(uid)):
            return []
        place = [part["part"] for part in parts_of(saved.versions[0])].index(saved.uid)
        first, *later = self._as_copies(saved.versions[0])[place:]
        return [first | {"id": uid}, *(one | {"continues": uid} for one in later[:1])]

    def _as_copies(self, version: Version) -> list[Copy]:
        parts = parts_of(version)
        ids = [self._old_ids.get(part["part"], part["part"]) for part in parts]
        whole = {"removed": version["removed"], "evening": version["evening"], "edits": {}}
        return [
            part | whole | {"id": uid, "continues": before, "carried_on": uid != ids[-1]}
            for part, uid, before in zip(parts, ids, ["", *ids], strict=False)
        ]

    def _with_known_rounds(self, copy: Copy) -> Copy:
        def known(one: dict[str, Any]) -> dict[str, Any]:
            rivals = [self.resolve(uid) for uid in one.get("differs_from", ())]
            return one | {"id": self.resolve(one["id"]), "differs_from": rivals}

        return copy | {"rounds": [known(one) for one in copy["rounds"]]}


def _moved(uid: str) -> str:
    return derived_id(uid, "moved")


def _other_ids(book: Book) -> dict[str, str]:
    uid_of = {one.id: one.uid for one in players.every(book, removed_too=True)}
    known = {
        uid: uid_of.get(row, uid) for row, ids in players.other_ids(book).items() for uid in ids
    }
    return known | aliases.every(book, "evening") | aliases.every(book, "round")
