"""How each game's cards are played, for the help. Scoring never looks at it."""

from typing import NamedTuple

from .message import Message, say


class Example(NamedTuple):
    played: str  # a card, as in deck.py
    taken: tuple[str, ...]
    left: tuple[str, ...]
    caption: Message


class Play(NamedTuple):
    deal: Message = say(
        "Deal three cards each and lay four face up. When hands are empty, deal three more,"
        " until the deck runs out. If three or four tens lie face up, deal afresh. With three"
        " players, some tables deal four cards each."
    )
    capture: Message = say(
        "In turn, play one card. It takes a table card of the same value, or several that add"
        " up to it. If a single card matches, you must take that one."
    )
    examples: tuple[Example, ...] = (
        Example("7s", ("3h", "4c"), ("2s",), say("The 7 takes the 3 and the 4. The 2 stays.")),
        Example("5h", ("2c", "3d"), (), say("The 5 clears the table, which is worth a point.")),
    )


_FIFTEEN = Example("7s", ("3h", "5c"), ("2s",), say("7, 3 and 5 make 15. The 2 stays."))

SCOPA = Play()
SCOPONE = Play(
    deal=say(
        "Four play, in two teams. Deal all the cards at once: nine each and four face up, or ten"
        " each and none."
    )
)
ESCOBA = Play(
    deal=say(
        "Deal three cards each and lay four face up. When hands are empty, deal three more,"
        " until the deck runs out."
    ),
    capture=say("In turn, play one card. It takes table cards that add up to 15 with it."),
    examples=(
        _FIFTEEN,
        Example("5h", ("4c", "6d"), (), say("5, 4 and 6 clear the table, which is worth a point.")),
    ),
)
CIRULLA = Play(
    deal=ESCOBA.deal,
    capture=say(
        "In turn, play one card. It takes a table card of the same value, several that add up to"
        " it, or those that make 15 with it. Before your first card, you may declare a hand"
        " that adds up to less than 10, for 3 points, or three of a kind, for 10. Enter those as"
        " scopas or as extra points."
    ),
    examples=(_FIFTEEN, SCOPA.examples[1]),
)
