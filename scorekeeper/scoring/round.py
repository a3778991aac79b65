"""A round with its whole history: each correction, removal and putting back."""

from dataclasses import dataclass
from typing import Any, Self

from .entry import Entry

REMOVED = "removed"  # in JSON, a revision that stops the round from counting


@dataclass(frozen=True, slots=True)
class Round:
    id: str
    revisions: tuple[Entry | None, ...]  # oldest first; None is a removal
    at: int  # when it was first saved, in milliseconds by that phone's clock
    dealer: int  # the seat that dealt it

    @property
    def entry(self) -> Entry | None:
        """The round as it stands, unless it is removed."""
        return self.revisions[-1]

    @property
    def entries(self) -> list[Entry]:
        """All the numbers that it has ever had."""
        return [revision for revision in self.revisions if revision]

    def to_json(self) -> dict[str, Any]:
        revisions = [
            {"entry": one.to_json(), "typed": one.typed} if one else REMOVED
            for one in self.revisions
        ]
        return {"id": self.id, "at": self.at, "dealer": self.dealer, "revisions": revisions}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        revisions = [
            None if one == REMOVED else Entry.from_json(one["entry"], one["typed"])
            for one in data["revisions"]
        ]
        return cls(data["id"], tuple(revisions), data["at"], data["dealer"])
