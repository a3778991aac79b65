"""The games on offer, and the choices that players can change in any of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from . import play
from .message import Message, Value, Word, say
from .play import Play
from .point import Point
from .points.all_diamonds import AllDiamonds
from .points.each import Each
from .points.holder import Holder
from .points.most import Most
from .points.napola import Run
from .points.primiera import Primiera
from .rules import RuleSet

FOURTH_POINTS: dict[str, Point] = {
    "sevens-sixes": Most("sevens", tiebreak="sixes"),
    "sevens": Most("sevens"),
    "primiera": Primiera("primiera"),
}
FOURTH_POINT_TITLES = {
    "sevens-sixes": say("sevens, then sixes"),
    "sevens": say("sevens with no tie-break"),
    "primiera": say("primiera"),
}
EXTRAS: dict[str, Point] = {
    point.name: point
    for point in (
        Run("napola"),
        Run("piccola", longest=7),
        Holder("grande", ("8d", "9d", "10d"), points=5),
        Holder("re-bello", ("10d",)),
        Holder("donna", ("9d",)),
        Each("extra"),
    )
}
SCOPAS = Each("scopas", cards_each=2)
DECLARED_SCOPAS = Each("scopas")  # marked for declarations too, so the pile sets no limit

WORDS = {
    "cards": say("cards"),
    "diamonds": say("diamonds"),
    "hearts": say("hearts"),
    "spades": say("spades"),
    "clubs": say("clubs"),
    "sevens": say("sevens"),
    "sixes": say("sixes"),
    "settebello": say("settebello"),
    "scopas": say("scopas"),
    "scopa": say("scopa"),
    "primiera": say("primiera"),
    "primiera-diamonds": say("best diamond"),
    "primiera-hearts": say("best heart"),
    "primiera-spades": say("best spade"),
    "primiera-clubs": say("best club"),
    "napola": say("napola"),
    "napola-length": say("length of the run"),
    "piccola": say("piccola"),
    "grande": say("grande"),
    "re-bello": say("re bello"),
    "donna": say("donna"),
    "extra": say("extra points"),
    "sweep": say("all ten diamonds"),
    "points": say("points"),
}
# WORDS are for French suits. The rules and the form fields always use those suits' names.
# The Spanish deck has the Italian suits, so in Spanish these are that deck's words.
ITALIAN_SUITS = {
    "diamonds": say("coins"),
    "hearts": say("cups"),
    "spades": say("swords"),
    "clubs": say("batons"),
    "primiera-diamonds": say("best coin"),
    "primiera-hearts": say("best cup"),
    "primiera-spades": say("best sword"),
    "primiera-clubs": say("best baton"),
    "sweep": say("all ten coins"),
    "8": say("fante"),
    "9": say("cavallo"),
    "10": say("re"),
}
DECK_WORDS = {"french": WORDS, "italian": WORDS | ITALIAN_SUITS}
# For tables that have never heard of a settebello or a scopa.
PLAIN_WORDS = {
    "settebello": say("%(rank)s of %(suit)s", rank=7, suit=Word("diamonds")),
    "scopas": say("sweeps"),
    "scopa": say("sweep"),
}


@dataclass(frozen=True)
class Preset:
    title: Message
    summary: Message  # one line on how it differs
    play: Play = play.SCOPA
    target: int = 21
    fourth_point: str = "sevens-sixes"
    extras: tuple[str, ...] = ()
    also: tuple[Point, ...] = ()  # points of its own, which are not a choice
    scopas: Point = SCOPAS
    titles: Mapping[str, str] = field(default_factory=dict)  # its rows, in its own language
    words: Mapping[str, Value] = field(default_factory=dict)  # for sentences, in the reader's
    cry: str = "Scopa!"  # on clearing the table
    teams: int = 0  # how many, where the players divide evenly
    # By language, what its own tables say. Those readers get it in sentences as well as titles.
    native_words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def for_readers_of(self, language: str) -> "Preset":
        own = self.native_words.get(language, {})
        return replace(self, titles={**self.titles, **own}, words={**self.words, **own})


PRESETS = {
    "family": Preset(
        say("Family Scopa"),
        say("Most sevens takes the fourth point, and sixes break a tie. To 21."),
    ),
    "classic": Preset(
        say("Classic Scopa"),
        say("Primiera in place of the sevens. To 11. Scopa d'assi and di quindici score the same."),
        target=11,
        fourth_point="primiera",
    ),
    "scopone": Preset(
        say("Scopone"),
        say("Two teams of two, with primiera. To 21."),
        play.SCOPONE,
        fourth_point="primiera",
        teams=2,
    ),
    "escoba": Preset(
        say("Escoba"),
        say("From Spain: captures make 15, and tied sevens score nothing. To 21."),
        play.ESCOBA,
        fourth_point="sevens",
        cry="¡Escoba!",
        words=PLAIN_WORDS,
        titles={
            "cards": "cartas",
            "diamonds": "oros",
            "sevens": "sietes",
            "sixes": "seises",
            "settebello": "siete de oros",
            "scopas": "escobas",
            "primiera": "setenta",
            "primiera-diamonds": "mejor oro",
            "primiera-hearts": "mejor copa",
            "primiera-spades": "mejor espada",
            "primiera-clubs": "mejor basto",
        },
        native_words={"es": {"settebello": "velo"}},
    ),
    "chkobba": Preset(
        say("Chkobba"),
        say("From Tunisia: scored like Family Scopa, in its own words. To 21."),
        cry="Chkobba!",
        words=PLAIN_WORDS,
        titles={
            "cards": "carta",
            "diamonds": "dinari",
            "sevens": "bermila",
            "settebello": "sabaa el haya",
            "scopas": "chkobbas",
        },
        native_words={
            "fr": {
                "diamonds": "dinari",
                "settebello": "sabaa el haya",
                "scopas": "chkobbas",
                "scopa": "chkobba",
            }
        },
    ),
    "cirulla": Preset(
        say("Cirulla"),
        say("From Liguria: primiera, piccola, grande and declarations. To 51."),
        play.CIRULLA,
        target=51,
        fourth_point="primiera",
        extras=("piccola", "grande", "extra"),
        also=(AllDiamonds("sweep"),),
        scopas=DECLARED_SCOPAS,
    ),
}


def rule_set(
    name: str = "family",
    *,
    target: int | None = None,
    fourth_point: str | None = None,
    extras: Iterable[str] | None = None,
) -> RuleSet:
    """A preset's rules, with whatever the players changed."""
    preset = PRESETS[name]
    chosen = set(preset.extras if extras is None else extras)
    points = (
        Most("cards"),
        Most("diamonds"),
        FOURTH_POINTS[fourth_point or preset.fourth_point],
        Holder("settebello", ("7d",)),
        *(point for extra, point in EXTRAS.items() if extra in chosen),
        *preset.also,
        preset.scopas,
    )
    return RuleSet(name, target or preset.target, points)


def preset_of(rules: RuleSet) -> Preset:
    return PRESETS.get(rules.preset) or Preset(say("House rules"), say("House rules"))


def known_points() -> list[Point]:
    """Every point that the new-game form can put in a rule set."""
    in_presets = (point for name in PRESETS for point in rule_set(name).points)
    return list(dict.fromkeys([*in_presets, *FOURTH_POINTS.values(), *EXTRAS.values()]))
