"""Exact odds of the cookbook and of other mechanics, small and large, and of sweeps, on CPython beside icepool.

Both sides keep caches, so each timing runs in a process of its own, after a warm-up on every rule's smallest inputs.
"""

import gc
import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from benchmarks import dice_peer, games_peer
from benchmarks.dice_cases import CASES, GAMES, LONGHAND
from benchmarks.harness import Row, same_answer
from seneschal.library import Library

HERE = Path(__file__).parent
LIBRARY = Library(HERE.parent / "examples", HERE / "packs")

PEERS = dice_peer.MECHANICS | {f"games.{name}": getattr(games_peer, name) for name in GAMES}


# For each: the rule, the options that it prefers, the inputs that vary, and icepool's loop.
SWEEPS = {
    "21 × 11 inputs of a check": (
        "twenty.check",
        [],
        {"bonus": range(-5, 16), "difficulty": range(10, 21)},
        dice_peer.sweep_of_checks,
    ),
    "10 pool sizes with a push": (
        "year_zero.attempt",
        ["push"],
        {"base": range(1, 11)},
        dice_peer.sweep_of_pushes,
    ),
}

Odds = dict[str, Fraction]


def _fractions(die: Any) -> Odds:
    return {str(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def _odds(side: str, rule: str, inputs: dict[str, Any]) -> Odds:
    return LIBRARY.odds(rule, **inputs) if side == "ours" else _fractions(PEERS[rule.removesuffix("_asked")](**inputs))


def _inputs(rule: str, typed: str) -> dict[str, Any]:
    return {name: value for name, value in LIBRARY.read(rule, typed).items() if f"{name}=" in typed}


def _warm_up(side: str) -> None:
    for rule, (smallest, *_sizes) in CASES.items():
        if smallest:
            _odds(side, rule, _inputs(rule, smallest))
    # Otherwise the warm-up's garbage is collected during one side's timing, and may take longer than its odds.
    gc.collect(1)


def _timed(side: str, rule: str, typed: str) -> tuple[float, Odds]:
    _warm_up(side)
    given, start = _inputs(rule, typed), time.process_time()
    odds = _odds(side, rule, given)
    return (time.process_time() - start) * 1000, odds


def _timed_sweep(side: str, name: str) -> tuple[float, list[Odds]]:
    _warm_up(side)
    (rule, prefer, inputs, theirs), start = SWEEPS[name], time.process_time()
    if side == "ours":
        odds = [row.odds for row in LIBRARY.sweep(rule, inputs, prefer=prefer).rows]
    else:
        odds = [_fractions(die) for die in theirs()]
    return (time.process_time() - start) * 1000, odds


def _mean(what: str, rows: list[Row], target: str) -> Row:
    ours, theirs = [row.ours for row in rows], [row.theirs or 0 for row in rows]
    means = statistics.geometric_mean(ours), statistics.geometric_mean(theirs)
    return Row(f"The geometric mean of {what}, {len(rows)} cases", means[0], "ms", "icepool", means[1], target)


def run(quick: bool) -> Iterator[Row]:
    LIBRARY.rules()
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as processes:

        def race(what: str, target: str, timed: Callable[..., tuple[float, object]], *arguments: str) -> Row:
            turns = [(side, *arguments) for _ in range(1 if quick else 7) for side in ("ours", "icepool")]
            times, answers = zip(*processes.starmap(timed, turns, chunksize=1), strict=True)
            same_answer({"ours": answers[0], "icepool": answers[1]})
            return Row(what, statistics.median(times[0::2]), "ms", "icepool", statistics.median(times[1::2]), target)

        for longhand, what, target, overall in ((False, "those", "2×", "4×"), (True, "those in longhand", "", "")):
            rows = []
            for rule in [each for each in CASES if (each in LONGHAND) == longhand]:
                for typed in CASES[rule][1:]:
                    rows.append(race(f"Odds of {rule} {typed}", target, _timed, rule, typed))
                    yield rows[-1]
            yield _mean(what, rows, overall)
        for name in SWEEPS:
            yield race(f"A sweep of {name}", "4×", _timed_sweep, name)
