"""Sentences that the rules want said, before anyone knows the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias


class Side(int):
    """A side's index, to be shown as its players' names."""


class Word(str):
    """A row's name, to be shown as the word that the game's preset uses for it."""


Value: TypeAlias = "int | str | Message | tuple[Value, ...]"


@dataclass(frozen=True)
class Message:
    """English text with `%(name)s` gaps. `%(Name)s` is the same value, capitalised."""

    text: str
    values: Mapping[str, Value] = field(default_factory=dict)
    plural: str = ""
    number: int | None = None  # chooses the plural; None is the number of players in a side


def say(text: str, **values: Value) -> Message:
    return Message(text, values)


def say_n(singular: str, plural: str, number: int, **values: Value) -> Message:
    return Message(singular, {"num": number, **values}, plural, number)


def say_of(player: str, team: str, **values: Value) -> Message:
    """A sentence whose verb agrees with a side: "Anna has", "Anna & Carla have"."""
    return Message(player, values, team)


@dataclass(frozen=True)
class Problem:
    """Why something typed cannot be accepted, and the form field at which to fix it."""

    message: Message
    field: str = ""
    unfinished: bool = False  # nothing is wrong yet: a blank is still to be filled


class Refused(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def refusal(message: Message, field: str = "") -> Refused:
    return Refused(Problem(message, field))
