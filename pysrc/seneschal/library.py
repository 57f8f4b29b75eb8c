"""The rules for notebooks and bots. It takes the same inputs as a request, and gives Python's own types."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from seneschal.discovery import rulebook
from seneschal.engine import Data, Refusal, Rule


class Library:
    """The built-in and installed packs, and those in `folders`. A bad input raises `Refusal`."""

    def __init__(self, *folders: str | Path) -> None:
        self._book = rulebook([Path(folder) for folder in folders])

    def rules(self) -> list[Rule]:
        return [rule for name in self._book.sources for rule in self._book.pack(name).rules.values()]

    def rule(self, rule_id: str) -> Rule:
        return self._book.rule(rule_id)

    def roll(self, rule_id: str, /, dice: Sequence[int] | None = None, **inputs: object) -> Data:
        """Play a rule on these dice, or on random ones."""
        return _answer(self._book.resolve({"rule": rule_id, "input": inputs, "dice": dice}))

    def odds(self, rule_id: str, /, **inputs: object) -> dict[str, Fraction]:
        odds = _answer(self._book.odds({"rule": rule_id, "input": inputs}))["odds"]
        return {outcome: Fraction(chance) for outcome, chance in odds.items()}


def _answer(reply: Data) -> Data:
    if "outcome" not in reply and "error" in reply:
        raise Refusal(reply["error"]["field"], reply["error"]["message"])
    return reply
