"""The benchmark's mechanics in icepool, as its documentation teaches: vectors for counts, and evaluators for pools."""

from collections.abc import Callable
from functools import partial
from typing import Any

from icepool import Deck, Die, Pool, Vector, d, highest, lowest, map_function, multiset_function

Mechanic = Callable[..., Any]


def savage_worlds(die: int, modifier: int, target: int) -> Any:
    def grade(trait: int, wild: int) -> str:
        margin = max(trait, wild) + modifier - target
        return "critical" if trait == wild == 1 else "raise" if margin >= 4 else "success" if margin >= 0 else "failure"

    need = target + 4 - modifier
    return map_function(grade)(d(die).explode(depth=need // die), d(6).explode(depth=need // 6))


def blades(dice: int) -> Any:
    return highest_two(dice).map(
        lambda a, b: "critical" if a == 6 else {6: "success", 5: "partial", 4: "partial"}.get(b, "bad"), star=True
    )


def highest_two(dice: int) -> Any:
    return d(6).pool(dice)[-2:].expand()


def year_zero(base: int, skill: int, gear: int) -> Any:
    return ((base + skill + gear) @ (d(6) == 6)).map(lambda sixes: "success" if sixes else "failure")


def vampire(dice: int, hunger: int, needed: int) -> Any:
    def grade(hits: int, tens: int, hungry_tens: int, hungry_ones: int) -> str:
        if hits + tens // 2 * 2 < needed:
            return "bestial" if hungry_ones else "failure"
        return ("messy" if hungry_tens else "critical") if tens >= 2 else "win"

    plain = d(10).map(lambda face: Vector([int(face >= 6), int(face == 10), 0, 0]))
    hungry = d(10).map(lambda face: Vector([int(face >= 6), int(face == 10), int(face == 10), int(face == 1)]))
    return ((dice - hunger) @ plain + hunger @ hungry).map(grade, star=True)


def ten_again(dice: int, again: int) -> Any:
    one = Die([0])
    for _level in range(5):
        one = Die([0 if face < 8 else 1 + one if face >= again else 1 for face in range(1, 11)])
    return (dice @ one).map(lambda hits: "exceptional" if hits >= 5 else "success" if hits else "failure")


def cthulhu(skill: int, bonus: int) -> Any:
    def best(units: int) -> Any:
        tens = Die(range(0, 100, 10) if units else range(10, 101, 10))
        return units + (tens.highest if bonus < 0 else tens.lowest)(1 + abs(bonus))

    def grade(roll: int) -> str:
        if roll > skill:
            return "fumble" if roll >= (96 if skill < 50 else 100) else "failure"
        return (
            "critical"
            if roll == 1
            else "extreme"
            if roll <= skill // 5
            else "hard"
            if roll <= skill // 2
            else "regular"
        )

    return Die(range(10)).map(best).map(grade)


def fate(skill: int, opposition: int) -> Any:
    shifts = 4 @ Die([-1, 0, 1]) + skill - opposition
    return shifts.map(lambda n: "style" if n >= 3 else "success" if n > 0 else "failure" if n else "tie")


def check(bonus: int, difficulty: int, edge: str) -> Any:
    roll = (highest if edge == "advantage" else lowest)(d(20), d(20))
    return (roll + bonus >= difficulty).if_else("success", "failure")


def death_saves() -> Any:
    def step(state: tuple[int, int], roll: int) -> tuple[int, int]:
        saves, failures = state
        if saves >= 3 or failures >= 3:
            return state
        return (9, 0) if roll == 20 else (saves + 1, failures) if roll >= 10 else (saves, failures + 1 + (roll == 1))

    ends = Die([(0, 0)]).map(step, d(20), repeat=5, star=False)
    return ends.map(lambda saves, _failures: "up" if saves == 9 else "stable" if saves == 3 else "dead", star=True)


def roll_and_keep(rolled: int, kept: int, target: int) -> Any:
    return (d(10).explode(depth=target // 10).highest(rolled, kept) >= target).if_else("success", "failure")


def contest(skill: int, rival: list[int]) -> Any:
    def score(skill: int, face: int) -> int:
        roll = face + max(0, skill - 20)
        return 21 if roll == skill or roll >= 20 <= skill else roll if roll < skill else 0

    def grade(ours: int, theirs: int) -> str:
        return (
            ("tie" if ours else "missed")
            if ours == theirs
            else "won"
            if ours > theirs
            else "partial"
            if ours
            else "lost"
        )

    return map_function(grade)(d(20).map(partial(score, skill)), d(20).map(partial(score, rival[0])))


def card_draw(cards: int) -> Any:
    def counts(hand: Any) -> Any:
        return hand.keep_outcomes(["joker"]).size(), hand.keep_outcomes(["court"]).size()

    drawn = multiset_function(counts)(Deck({"joker": 2, "court": 12, "other": 40}).deal(cards))
    return drawn.map(
        lambda joker, court: "joker" if joker else "great" if court >= 2 else "good" if court else "none", star=True
    )


def spread(dice: int, sides: int) -> Any:
    return d(sides).pool(dice)[-1, ..., 1].sum()


def mixed(each: int) -> Any:
    def read(pool: Any) -> Any:
        return pool.keep_outcomes([1]).size(), pool.highest(2).sum()

    return multiset_function(read)(Pool({d(6): each, d(8): each, d(12): each})).map(
        lambda ones, best: "botch" if ones >= 2 else str(best), star=True
    )


def glitch(dice: int) -> Any:
    pool = dice @ d(6).map(lambda face: Vector([int(face == 1), int(face >= 5)]))
    return pool.map(lambda ones, hits: "glitch" if 2 * ones > dice else str(hits), star=True)


def pushed(base: int, gear: int) -> Any:
    die = d(6).reroll(range(2, 6), depth=1)
    own = die.map(lambda face: Vector([int(face == 6), int(face == 1), 0]))
    tools = die.map(lambda face: Vector([int(face == 6), 0, int(face == 1)]))
    return (base @ own + gear @ tools).map(lambda *counts: " ".join(map(str, counts)), star=True)


def sweep_of_checks() -> list[Any]:
    totals = [d(20) + bonus for bonus in range(-5, 16)]
    return [(total >= difficulty).if_else("success", "failure") for total in totals for difficulty in range(10, 21)]


def sweep_of_pushes() -> list[Any]:
    def grade(sixes: int, harm: int) -> str:
        return ("costly" if harm else "success") if sixes else ("harm" if harm else "failure")

    risky = d(6).reroll(range(2, 6), depth=1).map(lambda face: Vector([int(face == 6), int(face == 1)]))
    safe = 2 @ d(6).reroll(range(1, 6), depth=1).map(lambda face: Vector([int(face == 6), 0]))
    return [((base + 1) @ risky + safe).map(grade, star=True) for base in range(1, 11)]


MECHANICS: dict[str, Mechanic] = {
    "savage_worlds.trait": savage_worlds,
    "blades.action": blades,
    "year_zero.attempt": year_zero,
    "vampire.attempt": vampire,
    "ten_again.attempt": ten_again,
    "cthulhu.attempt": cthulhu,
    "fate.overcome": fate,
    "twenty.check": check,
    "twenty.death_saves": death_saves,
    "twenty.damage": lambda dice, sides: dice @ d(sides),
    "roll_and_keep.trait": roll_and_keep,
    "knightly_contest.contest": contest,
    "card_draw.luck": card_draw,
    "mechanics.highest": lambda dice, sides, keep: d(sides).highest(dice, keep),
    "mechanics.lowest": lambda dice, sides, keep: d(sides).lowest(dice, keep),
    "mechanics.spread": spread,
    "mechanics.mixed": mixed,
    "mechanics.glitch": glitch,
    "mechanics.rerolled": lambda dice, sides: dice @ d(sides).reroll([1, 2], depth=1),
    "mechanics.spoilt": lambda dice: dice @ d(6).map({1: -2}),
    "mechanics.versus": lambda dice: (dice @ (d(6) >= 4) - (dice - 1) @ (d(6) >= 5)).clip(0, None),
    "mechanics.hand": lambda cards: Deck(range(1, 14), times=4).deal(cards).sum(),
    "mechanics.pushed": pushed,
    "mechanics.sets": lambda dice: d(10).pool(dice).largest_count(),
    "mechanics.flurry": lambda attacks: attacks @ (d(20) >= 10).if_else(d(8) + 3, 0),
}
