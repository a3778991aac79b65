"""The forty cards. A card is its rank and its suit's initial: "7d" is the settebello."""

from .message import Message, Word, say

SUITS = ("diamonds", "hearts", "spades", "clubs")
RANKS = range(1, 11)


def card(rank: int, suit: str) -> str:
    return f"{rank}{suit[0]}"


def card_name(name: str) -> Message:
    suit = next(Word(suit) for suit in SUITS if suit[0] == name[-1])
    rank = name[:-1]
    return say("%(rank)s of %(suit)s", rank=say("ace") if rank == "1" else Word(rank), suit=suit)


def cards_of(suit: str) -> frozenset[str]:
    return frozenset(card(rank, suit) for rank in RANKS)


DECK = frozenset(card(rank, suit) for rank in RANKS for suit in SUITS)
# The cards that each counted row counts.
GROUPS = {
    "cards": DECK,
    "diamonds": cards_of("diamonds"),
    "sevens": frozenset(card(7, suit) for suit in SUITS),
    "sixes": frozenset(card(6, suit) for suit in SUITS),
}
