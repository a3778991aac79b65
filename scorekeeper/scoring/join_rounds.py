"""The rounds' share of a join: which are one round, and which a player must be asked about."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from .comparison import same_numbers
from .entry import Entry
from .ids import derived_id
from .round import Mark, Revision, Round
from .rules import RuleSet

SECOND_OPINION = "versus-"  # begins the id of a round that a join made from a rival correction


class RoundsJoin:
    """Both lists are for the same sides, in the same order."""

    def __init__(self, rules: RuleSet, saved: Sequence[Round], sent: Sequence[Round]) -> None:
        self._rules = rules
        self._saved = list(saved)
        self._sent = sent
        self._places = self._pair_up()

    @property
    def new_ids(self) -> set[str]:
        """The rounds that only the sender has."""
        return {one.id for one in self._sent if one.id not in self._places}

    @property
    def have_parted(self) -> bool:
        return bool(self._disputed)

    @property
    def unseen_at_end(self) -> list[int]:
        """Where the scorebook counts rounds that the sender lacks, after all that both count."""
        shared = [place for place, (_, after) in self._outcomes().items() if after.entry]
        places = range(max(shared, default=-1) + 1, len(self._saved))
        return [p for p in places if self._saved[p].entry and p not in self._places.values()]

    def set_aside_unseen_at_end(self) -> None:
        for place in self.unseen_at_end:
            if Mark.ASIDE not in self._saved[place].revisions:  # or a player has put it back
                self._saved[place] = self._saved[place].revised(Mark.ASIDE)

    def joined(self, set_new_aside: bool) -> tuple[Round, ...]:
        rounds = list(self._saved)
        place = 0
        for sent in self._sent:
            if sent.id in self._places:
                twin = self._saved[self._places[sent.id]]
                place = rounds.index(twin)
                del rounds[place]
                outcome = self._join_pair(twin, sent)
                put_back = outcome[0].entry and not twin.entry
                if put_back and (rivals := self._rivals_in_dispute(twin)):
                    outcome[0] = _set_aside(outcome[0], rivals)  # or both would count unasked
            else:
                place = self._place_by_time(rounds, place, sent)
                outcome = [
                    _set_aside(sent, self._disputed) if set_new_aside and sent.entry else sent
                ]
            for one in outcome:
                if all(other.id != one.id for other in rounds):
                    rounds.insert(place, one)
                    place += 1
        return tuple(rounds)

    def _pair_up(self) -> dict[str, int]:
        """The place of the saved round that each sent one is: by id, or else by its numbers."""
        place_of = {uid: place for place, one in enumerate(self._saved) for uid in one.ids}
        by_id: dict[str, int] = {}
        for sent in self._sent:
            free = {place_of[uid] for uid in sent.ids if uid in place_of} - set(by_id.values())
            if free:
                by_id[sent.id] = min(free)
        places, start = dict(by_id), 0
        for index, sent in enumerate(self._sent):
            if sent.id not in by_id:
                later = (by_id[one.id] for one in self._sent[index:] if one.id in by_id)
                between = range(start, next(later, len(self._saved)))
                twins = (p for p in between if p not in by_id.values() and self._is_twin(p, sent))
                if (twin := next(twins, None)) is not None:
                    places[sent.id] = twin
            start = max(start, places.get(sent.id, -1) + 1)
        return places

    def _is_twin(self, place: int, sent: Round) -> bool:
        saved = self._saved[place]
        if saved.id.startswith(SECOND_OPINION):
            return False
        return any(self._has_had(saved, entry) for entry in sent.entries)

    def _outcomes(self) -> dict[int, tuple[Round, Round]]:
        """By place, for each round that both have: the sender's, and what the two make."""
        pairs = ((self._places[one.id], one) for one in self._sent if one.id in self._places)
        return {
            place: (sent, self._join_pair(self._saved[place], sent)[0]) for place, sent in pairs
        }

    @cached_property
    def _disputed(self) -> tuple[str, ...]:
        """The ids of the rounds that the sender lacks, unless removed, or has removed in vain."""
        outcomes = self._outcomes()

        def is_disputed(place: int, saved: Round) -> bool:
            if place not in outcomes:
                return not saved.removed
            sent, after = outcomes[place]
            return bool(after.entry) and not sent.entry

        return tuple(one.id for place, one in enumerate(self._saved) if is_disputed(place, one))

    def _rivals_in_dispute(self, one: Round) -> tuple[str, ...]:
        """Of those that count, the ones that this was set aside against, or the other way round."""
        disputed = (other for other in self._saved if other.entry and other.id in self._disputed)
        return tuple(
            other.id
            for other in disputed
            if other.id in one.differs_from or one.id in other.differs_from
        )

    def _place_by_time(self, rounds: Sequence[Round], place: int, sent: Round) -> int:
        """A new round goes after those that only the scorebook has, if they were saved earlier."""
        shared = {self._saved[twin].id for twin in self._places.values()}
        while (
            place < len(rounds) and rounds[place].id not in shared and rounds[place].at <= sent.at
        ):
            place += 1
        return place

    def _join_pair(self, saved: Round, sent: Round) -> list[Round]:
        """One round, and after it the sender's numbers if the two corrected it differently."""
        saved = replace(saved, other_ids=tuple(sorted((saved.ids | sent.ids) - {saved.id})))
        ours, theirs = saved.revisions, sent.revisions
        newest = theirs[-1]
        if self._starts_with(ours, theirs):
            return [saved]
        if self._starts_with(theirs, ours):
            return [replace(saved, revisions=ours + theirs[len(ours) :])]
        if self._same(newest, ours[-1]):
            return [saved]
        if len(ours) == 1 and saved.entry and self._has_had(sent, saved.entry):
            return [replace(saved, revisions=theirs)]  # an import brought it without its history
        if saved.aside and self._starts_with(theirs, ours[:-1]):
            # The sender has changed its round before hearing that it was set aside.
            return [replace(saved, revisions=(*theirs, Mark.ASIDE) if sent.entry else theirs)]
        if theirs[-2:] == (Mark.ASIDE, Mark.REMOVED):
            return [saved]  # of two answers to one question, putting back beats removing
        if self._is_putting_back(saved, sent):
            return [saved.revised(newest)]
        # The histories differ. One that has stood as the other does now, and moved on, is later.
        sender_moved_on = self._has_had(sent, ours[-1])
        scorebook_moved_on = self._has_had(saved, newest)
        if sender_moved_on and not scorebook_moved_on:
            return [saved.revised(newest)]
        if not sent.entry or (scorebook_moved_on and not sender_moved_on):
            return [saved]
        uid = SECOND_OPINION + derived_id(saved.id, str(sorted(sent.entry.fields().items())))
        return [saved, _set_aside(Round(uid, (sent.entry,), sent.at), (saved.id,))]

    def _is_putting_back(self, saved: Round, sent: Round) -> bool:
        """Not if the scorebook has taken that answer once, and the round was then removed."""
        both_asked = Mark.ASIDE in saved.revisions and Mark.ASIDE in sent.revisions
        if not both_asked or not sent.entry or not saved.removed:
            return False
        since = saved.revisions[saved.revisions.index(Mark.ASIDE) :]
        return not any(self._same(revision, sent.entry) for revision in since)

    def _same(self, one: Revision, other: Revision) -> bool:
        if isinstance(one, Entry) and isinstance(other, Entry):
            return same_numbers(self._rules, one, other)
        return one is other

    def _starts_with(self, revisions: Sequence[Revision], start: Sequence[Revision]) -> bool:
        return len(revisions) >= len(start) and all(map(self._same, revisions, start))

    def _has_had(self, one: Round, revision: Revision) -> bool:
        return any(self._same(earlier, revision) for earlier in one.revisions)


def _set_aside(one: Round, differs_from: tuple[str, ...]) -> Round:
    return replace(one.revised(Mark.ASIDE), differs_from=differs_from)
