"""Making one game of the scorebook's copy and a phone's. docs/development.md works an example.

A join drops no round, refuses no copy for being old, and does nothing the second time.
"""

from dataclasses import replace
from typing import TypeVar

from .copy import PARTS, GameCopy
from .join_rounds import RoundsJoin

Saved = TypeVar("Saved", bound=GameCopy)


class DoesNotFit(Exception):
    """The copies have other sides or rules, and the one that would give way has rounds."""


def join(saved: Saved, sent: GameCopy) -> Saved:
    def standing(part: str) -> GameCopy:
        """The copy that has edited this part more often. On a tie, the scorebook's."""
        return sent if sent.edits.get(part, 0) > saved.edits.get(part, 0) else saved

    seating, ruling = standing("seating"), standing("rules")
    for copy, other in ((saved, sent), (sent, saved)):
        if _has_own_rounds(copy, other) and not _fits(copy, seating, ruling):
            raise DoesNotFit

    aiming = sent if _claim_to_target(sent) > _claim_to_target(saved) else saved
    rules = ruling.setup.rules.to_target(aiming.setup.rules.target)
    counted_for_sender = _counting_ids(sent)
    saved = saved.seated_as(seating).ruled_by(rules)
    sent = sent.seated_as(seating).ruled_by(rules)
    rounds = RoundsJoin(rules, saved.rounds, sent.rounds)

    # Ending or removing a game without having seen its later rounds is not taken.
    blind = sent.shut and rounds.unseen_at_end
    ending = saved if blind else standing("ending")
    removal = saved if blind else standing("removal")
    starting = standing("start")
    joined = replace(
        saved,
        setup=replace(
            saved.setup, start=starting.setup.start, usual_target=aiming.setup.usual_target
        ),
        carried=starting.carried,
        abandoned=ending.abandoned,
        called=ending.called,
        removed=removal.removed,
        evening_uid=standing("evening").evening_uid,
        played=max(saved.played, sent.played),
        distinct=saved.distinct or sent.distinct,
        edits=_highest_edits(saved, sent, not_taken=("ending", "removal") if blind else ()),
    )

    if sent.played_on and not saved.played_on:
        rounds.set_aside_unseen_at_end()  # the sender's players had moved on to the later part
    ended_unknown = (joined.shut and not sent.shut) or (saved.played_on and not sent.played_on)
    with_new = replace(joined, rounds=rounds.joined(set_new_aside=False))
    won_unknown = (rounds.new_ids & counted_for_sender) - _counting_ids(with_new)
    if rounds.have_parted or ended_unknown or won_unknown:
        return replace(joined, rounds=rounds.joined(set_new_aside=True))
    return with_new


def _claim_to_target(copy: GameCopy) -> tuple[int, int]:
    """Of two targets that were edited equally often, the higher cuts no play short."""
    return copy.edits.get("target", 0), copy.setup.rules.target


def _has_own_rounds(copy: GameCopy, other: GameCopy) -> bool:
    """It has a round that neither of the two has removed."""
    removed = {uid for one in other.rounds if one.removed for uid in one.ids}
    return any(not one.removed and not one.ids & removed for one in copy.rounds)


def _fits(copy: GameCopy, seating: GameCopy, ruling: GameCopy) -> bool:
    people = {*copy.player_ids, *copy.side_ids} & {*seating.player_ids, *seating.side_ids}
    same_points = copy.setup.rules.points == ruling.setup.rules.points
    return bool(people) and copy.setup.sides == seating.setup.sides and same_points


def _counting_ids(game: GameCopy) -> set[str]:
    """The rounds up to the deciding one."""
    standing = [one.id for one in game.rounds if one.entry]
    return set(standing[: len(game.counted)])


def _highest_edits(saved: GameCopy, sent: GameCopy, not_taken: tuple[str, ...]) -> dict[str, int]:
    taken = {part: count for part, count in sent.edits.items() if part not in not_taken}
    counts = {part: max(saved.edits.get(part, 0), taken.get(part, 0)) for part in PARTS}
    return {part: count for part, count in counts.items() if count}


def overruled(sent: GameCopy, joined: GameCopy) -> list[str]:
    """The parts that are not as the sender had them, and the rounds that it removed in vain."""
    wanted, standing = sent.seated_as(joined).parts(), joined.parts()
    wanted["seating"] = sent.parts()["seating"]
    counting = {uid for one in joined.rounds if one.entry for uid in one.ids}
    rounds = [one.id for one in sent.rounds if one.removed and one.ids & counting]
    return [part for part in PARTS if wanted[part] != standing[part]] + rounds
