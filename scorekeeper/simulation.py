"""Evenings played by simple robots, for the demo and the benchmark."""

import random
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import combinations

from .exchange.reader import DEMO_IDS
from .scoring.deck import GROUPS, SUITS, card
from .scoring.entry import Entry
from .scoring.game import Game
from .scoring.points.primiera import PRIMIERA
from .scoring.presets import rule_set
from .scoring.rules import read_round
from .scoring.setup import Setup
from .storage import clock
from .storage.archives import Archive, ArchivedEvening

NAMES = ("Anna", "Beppe", "Carla", "Dino", "Nonna Pia")
SEATINGS = ((2, 2), (2, 2), (3, 3), (4, 2), (4, 2), (4, 4))  # players, sides
GAMES_AN_EVENING = 4
ROUNDS_PLAYED = 400  # for each seating; after that they are drawn again, for speed


def evenings(games: int, seed: int = 21, prefix: str = "robots-") -> Archive:
    """A game night each week, the last of them yesterday. Every id begins with `prefix`."""
    dice = random.Random(seed)
    played: dict[tuple[object, ...], list[Entry]] = {}

    def new_id() -> str:
        return f"{prefix}{dice.getrandbits(64):016x}"

    def next_round(setup: Setup) -> Entry:
        known = played.setdefault((setup.rules, len(setup.players), setup.sides), [])
        if len(known) == ROUNDS_PLAYED:
            return dice.choice(known)
        fields = play_round(len(setup.players), setup.sides, dice)
        known.append(read_round(setup.rules, setup.sides, fields).entry)
        return known[-1]

    found = []
    yesterday = datetime.now().replace(hour=20, minute=0, second=0) - timedelta(days=1)
    for first in range(0, games, GAMES_AN_EVENING):
        start = yesterday - timedelta(weeks=(games - first - 1) // GAMES_AN_EVENING)
        players, sides = dice.choice(SEATINGS)
        rules = rule_set(dice.choice(("family", "family", "family", "classic")))
        setup = Setup(tuple(dice.sample(NAMES, players)), sides, 0, rules)
        night = []
        for index in range(min(GAMES_AN_EVENING, games - first)):
            game = Game(setup)
            while game.open:
                game = Game(setup, (*game.entries, next_round(setup)))
            when = clock.milliseconds(start + timedelta(minutes=40 * index))
            night.append(replace(game, uid=new_id(), played=when))
            setup = game.rematch()
        evening = ArchivedEvening(
            uid=new_id(),
            date=start.date(),
            begun=night[0].played,
            played=night[-1].played,
            ended=True,
            games=night,
        )
        found.append(evening)
    return Archive(found)


def demo() -> Archive:
    """Past evenings, and tonight's with a game under way."""
    past = list(evenings(games=68, prefix=DEMO_IDS).evenings)
    kinds = [(len(one.games[0].setup.players), one.games[0].setup.rules.preset) for one in past]
    last = past.pop(kinds.index((2, "family")))
    now, half_hour = clock.now(), 30 * 60_000
    games = [
        replace(game, played=now.at - half_hour * (len(last.games) - index))
        for index, game in enumerate(last.games, 1)
    ]
    games[-1] = replace(games[-1], entries=games[-1].entries[:-2])
    tonight = replace(
        last, date=now.date, begun=games[0].played, played=now.at, ended=False, games=games
    )
    return Archive([*past, tonight])


def play_round(players: int, sides: int, dice: random.Random) -> dict[str, str]:
    """Play out one deck, and return the round form's fields."""
    deck = dice.sample(sorted(GROUPS["cards"]), 40)
    face_up, deck = deck[:4], deck[4:]
    piles: list[set[str]] = [set() for _ in range(sides)]
    scopas, last, first = [0] * sides, 0, dice.randrange(players)
    while deck:
        hands = [[deck.pop() for _ in range(3)] for _ in range(players)]
        for turn in range(3 * players):
            seat = (first + turn) % players
            played, taken = max(((c, _capture(c, face_up)) for c in hands[seat]), key=_worth)
            hands[seat].remove(played)
            face_up = [c for c in face_up if c not in taken] if taken else [*face_up, played]
            if taken:
                last = seat % sides
                piles[last] |= {played, *taken}
                scopas[last] += not face_up and bool(deck or any(hands))
    piles[last] |= set(face_up)

    fields: dict[str, int] = {}
    for side, pile in enumerate(piles):
        fields |= {f"{row}-{side}": len(pile & group) for row, group in GROUPS.items()}
        fields[f"scopas-{side}"] = scopas[side]
        for suit in SUITS:
            best = next((rank for rank in PRIMIERA if card(rank, suit) in pile), 0)
            fields[f"primiera-{suit}-{side}"] = best
        if "7d" in pile:
            fields["settebello"] = side
    return {name: str(value) for name, value in fields.items()}


def _capture(played: str, face_up: list[str]) -> tuple[str, ...]:
    """The fewest cards that add up to it, since a single match comes before a sum."""
    for size in range(1, 5):
        for cards in combinations(face_up, size):
            if sum(int(c[:-1]) for c in cards) == int(played[:-1]):
                return cards
    return ()


def _worth(move: tuple[str, tuple[str, ...]]) -> int:
    played, taken = move
    worth = sum(c in group for c in (played, *taken) for group in GROUPS.values())
    return worth if taken else -worth
