"""A round with its whole history: each correction, removal and putting back."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Self, TypeAlias

from .entry import Entry


class Mark(Enum):
    """A revision that stops the round from counting."""

    REMOVED = "removed"  # by a player
    ASIDE = "aside"  # by a join, until a player puts the round back or removes it


Revision: TypeAlias = Entry | Mark


@dataclass(frozen=True, slots=True)
class Round:
    id: str
    revisions: tuple[Revision, ...]  # oldest first
    at: int = 0  # when it was first saved, in milliseconds by that phone's clock
    other_ids: tuple[str, ...] = ()  # under which other phones saved the same round
    differs_from: tuple[str, ...] = ()  # the rounds that it was set aside against
    slot: int = 0  # its place in the order of arrival, by which release 1's drafts name it
    dealer: int | None = None  # the seat that dealt it; earlier releases did not keep that

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.other_ids}

    @property
    def entry(self) -> Entry | None:
        """The round as it stands, unless it is removed or set aside."""
        newest = self.revisions[-1]
        return newest if isinstance(newest, Entry) else None

    @property
    def entries(self) -> list[Entry]:
        """All the numbers that it has ever had."""
        return [revision for revision in self.revisions if isinstance(revision, Entry)]

    @property
    def removed(self) -> bool:
        return self.revisions[-1] is Mark.REMOVED

    @property
    def aside(self) -> bool:
        return self.revisions[-1] is Mark.ASIDE

    def revised(self, revision: Revision) -> Self:
        return replace(self, revisions=(*self.revisions, revision))

    def moved(self, order: tuple[int, ...]) -> Self:
        """The same round for sides in another order: side `s` was side `order[s]`."""
        revisions = (one.moved(order) if isinstance(one, Entry) else one for one in self.revisions)
        return replace(self, revisions=tuple(revisions))
