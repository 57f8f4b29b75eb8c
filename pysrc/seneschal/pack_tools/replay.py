"""What the history asks about a rule that was played. It runs beside the pack, on whichever Python that is.

The server calls these functions in the builds of earlier versions too, so their names and arguments must stay.
"""

from typing import TypedDict

from seneschal.engine.guard import PackInfo
from seneschal.engine.rulebook import Replayable, Rulebook
from seneschal.engine.text import Data, in_english

LARGEST_EXACT = 2**53 - 1


class RuleLabels(TypedDict):
    pack: str
    rule: str
    outcomes: dict[str, str]


def verdict(pack: PackInfo, run: Replayable) -> str:
    reply = {name: _as_sent(value) for name, value in run["reply"].items()}
    return _rulebook(pack).replay({**run, "reply": reply})


def exact_odds(pack: PackInfo, rule: str, inputs: Data) -> dict[str, str] | None:
    return _rulebook(pack).odds({"rule": rule, "input": inputs}).get("odds")


def odds_were(pack: PackInfo, run: Replayable) -> dict[str, str] | None:
    """Given the offers and choices that the run took. Builds up to 0.2.0 lack this."""
    return _rulebook(pack).odds_were(run)


def labels(pack: PackInfo) -> dict[str, RuleLabels]:
    return {
        rule.id: {
            "pack": in_english(rule.pack.title),
            "rule": in_english(rule.title),
            "outcomes": {name: in_english(outcome.label) for name, outcome in rule.outcomes.items()},
        }
        for rule in _rulebook(pack).pack(pack["name"]).rules.values()
    }


def _rulebook(pack: PackInfo) -> Rulebook:
    return Rulebook([pack], lambda throw: [])


class _Rounded:
    """A number too large for JavaScript to keep exact on its way to the history. It equals any that rounds to it."""

    def __init__(self, number: float) -> None:
        self._number = float(number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (int, float)) and float(other) == self._number


def _as_sent(value: object) -> object:
    if isinstance(value, dict):
        return {key: _as_sent(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_sent(item) for item in value]
    return _Rounded(value) if isinstance(value, (int, float)) and abs(value) > LARGEST_EXACT else value
