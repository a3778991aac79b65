"""Real piles of cards, and what players would enter for them. Shares no code with the scorer."""

from dataclasses import dataclass, field

from hypothesis import strategies as st

from . import DATA

SUITS = ("diamonds", "hearts", "spades", "clubs")
DECK = [(rank, suit) for suit in SUITS for rank in range(1, 11)]
WORTH = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}
COUNTED = {
    "cards": lambda card: True,
    "diamonds": lambda card: card[1] == "diamonds",
    "sevens": lambda card: card[0] == 7,
    "sixes": lambda card: card[0] == 6,
}


@dataclass
class Deal:
    holders: list  # the side that took each card of DECK
    scopas: list
    winners: dict = field(default_factory=dict)
    napola: list = field(default_factory=list)

    @property
    def piles(self):
        return [
            [card for card, holder in zip(DECK, self.holders, strict=True) if holder == side]
            for side in range(len(self.scopas))
        ]

    def counts(self, row):
        return [sum(map(COUNTED[row], pile)) for pile in self.piles]

    def best(self, suit):
        ranks = [[rank for rank, its in pile if its == suit] for pile in self.piles]
        return [max(own, key=WORTH.get, default=0) for own in ranks]

    def diamond(self, rank):
        return self.holders[rank - 1]

    @property
    def run(self):
        return next((n for n in range(10) if self.holders[n] != self.holders[0]), 10)

    def fields(self):
        """Every row that any rules could ask for. A form ignores those it does not have."""
        rows = {row: self.counts(row) for row in COUNTED} | {"scopas": self.scopas}
        rows |= {f"primiera-{suit}": self.best(suit) for suit in SUITS}
        found = spread(rows) | {
            "settebello": self.diamond(7),
            "donna": self.diamond(9),
            "re-bello": self.diamond(10),
        }
        if self.run >= 3:
            found |= {"napola": self.diamond(1), "napola-length": self.run}
        if self.diamond(8) == self.diamond(9) == self.diamond(10):
            found["grande"] = self.diamond(8)
        return {name: str(value) for name, value in found.items()}


def spread(rows):
    """{"cards": [23, 17], "settebello": 0} as form fields; None leaves a blank."""
    fields = {}
    for name, value in rows.items():
        name = name.replace("_", "-")
        if isinstance(value, list):
            fields |= {f"{name}-{side}": n for side, n in enumerate(value)}
        else:
            fields[name] = value
    return {name: str(value) for name, value in fields.items() if value is not None}


def recorded():
    deals = []
    for line in (DATA / "rounds.txt").read_text().splitlines():
        if not line.startswith("#"):
            *suits, winners, scopas, napola = line.split()
            points = ("cards", "diamonds", "settebello", "primiera", "sevens")
            deals.append(
                Deal(
                    [int(side) for side in "".join(suits)],
                    [int(n) for n in scopas.split(",")],
                    {
                        point: None if side == "-" else int(side)
                        for point, side in zip(points, winners, strict=True)
                        if side != "?"
                    },
                    [int(n) for n in napola.split(",")],
                )
            )
    return deals


@st.composite
def deals(draw):
    return any_deal(draw(st.integers(2, 6)), draw(st.randoms(use_true_random=True)))


def any_deal(sides, dice):
    """Any split of the deck, with lopsided and empty piles and long runs far above their odds."""
    weights = [dice.random() ** dice.choice([0, 0, 1, 4]) for _ in range(sides)]
    holders = dice.choices(range(sides), weights, k=40)
    run = dice.choice([0, 0, 0, *range(3, 11)])
    holders[:run] = [holders[0]] * run
    scopas = [dice.choice([0, 0, holders.count(side) // 2]) for side in range(sides)]
    return Deal(holders, scopas)


def sole_top(scores):
    tops = [side for side, score in enumerate(scores) if score == max(scores)]
    return tops[0] if len(tops) == 1 else None


def fourth_point_winner(deal, fourth_point):
    if fourth_point == "primiera":
        hands = zip(*(deal.best(suit) for suit in SUITS), strict=True)
        return sole_top([sum(map(WORTH.get, hand)) if all(hand) else 0 for hand in hands])
    if fourth_point == "sevens":
        return sole_top(deal.counts("sevens"))
    return sole_top(list(zip(deal.counts("sevens"), deal.counts("sixes"), strict=True)))


def points(deal, fourth_point="sevens-sixes", extras=()):
    scored = [
        (sole_top(deal.counts("cards")), 1),
        (sole_top(deal.counts("diamonds")), 1),
        (fourth_point_winner(deal, fourth_point), 1),
        (deal.diamond(7), 1),
        *enumerate(deal.scopas),
    ]
    run = deal.run if deal.run >= 3 else 0
    by_extra = {
        "napola": (deal.diamond(1), run),
        "piccola": (deal.diamond(1), min(run, 7)),
        "grande": (deal.diamond(8), 5 * (len(set(deal.holders[7:10])) == 1)),
        "re-bello": (deal.diamond(10), 1),
        "donna": (deal.diamond(9), 1),
    }
    scored += [by_extra[extra] for extra in extras if extra in by_extra]
    return [sum(n for who, n in scored if who == side) for side in range(len(deal.scopas))]


# Two-sided rounds whose points are easy to remember.
ANNA_4 = spread({"cards": [23, 17], "diamonds": [6, 4], "sevens": [3, 1], "settebello": 0})
BEPPE_4 = spread({"cards": [17, 23], "diamonds": [4, 6], "sevens": [1, 3], "settebello": 1})
TWO_EACH = spread({"cards": [23, 17], "diamonds": [6, 4], "sevens": [1, 3], "settebello": 1})
