"""Finding a payload's evenings their places among the scorebook's."""

from ..scoring.message import refusal, say
from . import aliases, documents, evenings
from .books import Book
from .combining import IMPORTED
from .payload import Payload


class Placing:
    """Those that are here are brought up to date at once. Others come only along with a game."""

    def __init__(self, book: Book, payload: Payload) -> None:
        self._book, self._payload = book, payload
        updated = ((uid, evenings.update(book, one)) for uid, one in payload.evenings.items())
        self._were = {uid: was for uid, was in updated if was}
        # A backup says which of its evenings are one. So no date or hour joins two of them, nor
        # one of them and another that its games have been in.
        self._apart = set[str]()
        if payload.source == "backup":
            self._apart = evenings.holding(book, payload.games).union(payload.evenings)
        # An export has all of its scorebook's evenings under their own ids, too.
        self._apart_if_had = self._apart
        if payload.had:
            exported = documents.with_an_edit(book, IMPORTED)
            self._apart_if_had = self._apart | evenings.holding(book, exported)

    def add(self, uid: str, was_had: bool) -> None:
        """`was_had`: by the backup's own scorebook."""
        book, payload = self._book, self._payload
        if uid in self._were or evenings.find(book, uid):
            return
        means = payload.matches.get(uid, uid)
        if means not in payload.evenings:
            raise refusal(say("“%(key)s” is missing.", key="evening"))
        if payload.source == "export":  # it is known by its id alone
            evenings.write(book, payload.evenings[means])
        else:
            apart = self._apart_if_had if was_had else self._apart
            evenings.receive(book, payload.evenings[means], payload.knew.get(means, ()), apart)
        if means != uid:
            aliases.add(book, "evening", uid, aliases.resolve(book, "evening", means))

    def join(self) -> None:
        """Last of all, since two evenings may have changed places."""
        if self._payload.source == "backup":
            self._join_as_the_backup_has_them()
        if not self._payload.is_an_export:
            self._join_those_of_one_date()

    def _join_as_the_backup_has_them(self) -> None:
        book, payload = self._book, self._payload
        for uid, means in payload.matches.items():
            evening = evenings.find(book, uid)
            if not evening or evening.uid != uid:  # it is not here, or has joined another
                continue
            if means in payload.evenings:
                self.add(means, was_had=True)
            if (host := evenings.find(book, means)) and host.uid != uid:
                evenings.join(book, evening, host)

    def _join_those_of_one_date(self) -> None:
        sent_evenings = self._payload.evenings
        new_dates = {one.date for uid, one in sent_evenings.items() if uid not in self._were}
        for uid, was in self._were.items():
            sent = sent_evenings[uid]
            is_redated = sent.date_edits > was.date_edits and sent.date != was.date
            if is_redated or was.date in new_dates:
                evenings.join_to_its_date(self._book, uid, self._apart_if_had)
