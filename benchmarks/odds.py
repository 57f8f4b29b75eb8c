"""Exact odds on CPython, beside icepool. Each round has new inputs, so neither side can answer from a cache."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import icepool

from benchmarks.harness import Row, race
from seneschal.library import Library
from seneschal.packs.pendragon import offered_bonus

Inputs = dict[str, Any]
Odds = dict[str, Fraction]

TWO_D10 = 2 @ icepool.d10


def fractions(die: Any) -> Odds:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def resource(missions: int, items_lost: int, tn: int) -> Odds:
    bonus = min(15, missions // 5) - 2 * items_lost
    return fractions((tn - bonus <= TWO_D10).if_else("granted", "refused"))


def career(from_level: int, to_level: int) -> Odds:
    def trial(level: int, face: int) -> str:
        return "killed" if face == 6 else "passed" if face < level else "pending"

    fate = icepool.Die(["pending"])
    for level in range(from_level + 1, to_level + 1):
        fate = fate.map({"pending": icepool.d6.map(partial(trial, level))})
    return fractions(fate)


def check(value: int, face: int) -> str:
    if value >= 20:
        return "critical" if face + value - 20 >= 20 else "success"
    if face - min(value, 0) >= 20:
        return "fumble"
    return "critical" if face == value else "success" if face < value else "failure"


def assist(skill: int, helpers: list[int]) -> Odds:
    total = icepool.Die([skill])
    for helper in helpers:
        total += (icepool.d20 <= helper) * offered_bonus(skill, helper)[0]
    return fractions(total.map(lambda value: icepool.d20.map(partial(check, value))))


def a_petition() -> Inputs:
    return {"missions": random.randint(0, 90), "items_lost": random.randint(0, 3), "tn": random.randint(10, 25)}


def a_career() -> Inputs:
    return {"from_level": random.randint(1, 3), "to_level": random.randint(7, 10)}


def a_party(helpers: int) -> Inputs:
    return {"skill": random.randint(5, 19), "helpers": [random.randint(1, 24) for _ in range(helpers)]}


CASES: list[tuple[str, str, Callable[[], Inputs], Callable[..., Odds]]] = [
    ("a Resource Roll", "kreuzritter.resource", a_petition, resource),
    ("a solo career", "kloane.solo_trial", a_career, career),
    ("3 helpers", "pendragon.assist", partial(a_party, 3), assist),
    ("20 helpers", "pendragon.assist", partial(a_party, 20), assist),
]


def _answer_all(odds: Callable[..., Odds], rounds: Iterator[list[Inputs]]) -> list[Odds]:
    return [odds(**inputs) for inputs in next(rounds)]


def run(quick: bool) -> Iterator[Row]:
    library, rounds, batch = Library(), 3 if quick else 21, 20
    for what, rule, make, theirs in CASES:
        inputs = [[make() for _ in range(batch)] for _ in range(rounds)]
        sides: dict[str, Callable[..., Odds]] = {"ours": partial(library.odds, rule), "icepool": theirs}
        times = race({name: partial(_answer_all, odds, iter(inputs)) for name, odds in sides.items()}, rounds)
        yield Row(f"Odds on CPython, {what}", times["ours"] / batch, "ms", "icepool", times["icepool"] / batch, "2×")
