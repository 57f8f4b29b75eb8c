"""Answers requests. A pack is imported only when one of its rules is first asked for."""

from collections.abc import Sequence
from typing import Any, TypedDict

from seneschal.engine.guard import PackInfo
from seneschal.engine.inputs import checked
from seneschal.engine.rule import MOST_WORK, Pack, Rule
from seneschal.engine.script import Script
from seneschal.engine.text import Data, Refusal, _
from seneschal.engine.trace import Draw, Trace, unrolled

# How a played rule lists a choice among the offers that were `taken`.
CHOSE = "chose "


class Replayable(TypedDict):
    """A rule that was played, with all that is needed to play it again."""

    rule: str
    hash: str
    input: Data
    dice: list[int]
    taken: Sequence[str]
    reply: Data


def load(module: str) -> Any:
    """`importlib.import_module`, which the browser would have to fetch."""
    return __import__(module, None, None, ["__name__"])


def preferred(ids: object) -> Sequence[str]:
    if not (ids is None or (isinstance(ids, (list, tuple)) and all(isinstance(each, str) for each in ids))):
        raise Refusal("prefer", _("The options to prefer must be a list of their ids."))
    return ids or ()


class Rulebook:
    """`draw` rolls for a request that brings no dice."""

    def __init__(self, sources: Sequence[PackInfo], draw: Draw) -> None:
        self.sources = {source["name"]: source for source in sources}
        self.draw = draw
        self.work = MOST_WORK
        self._modules: dict[str, Any] = {}

    def module(self, name: str) -> Any:
        """A pack's module as it was first loaded, though another of that name may have been imported since."""
        if name not in self._modules:
            self._modules[name] = load(self.sources[name]["module"])
        return self._modules[name]

    def pack(self, name: str) -> Pack:
        pack: Pack = self.module(name).pack
        return pack

    def rule(self, rule_id: object) -> Rule:
        if not isinstance(rule_id, str):
            raise Refusal("rule", _("A request needs the id of a rule, as text."))
        name = rule_id.partition(".")[0]
        if name not in list(self.sources):
            packs = ", ".join(self.sources)
            raise Refusal("rule", _("There is no rule “{id}”. The packs are: {packs}.", id=rule_id, packs=packs))
        rules = self.pack(name).rules
        if rule_id not in rules:
            raise Refusal("rule", _("There is no rule “{id}”. Try: {rules}.", id=rule_id, rules=", ".join(rules)))
        return rules[rule_id]

    def resolve(self, request: Any) -> Data:
        try:
            rule, values = self._read(request)
            choices = () if request.get("choices") is None else request["choices"]
            if request.get("dice") is None:
                return rule.reply(values, Trace(self.draw, (), Script((), choices).decide))
            return rule.on_dice(values, request["dice"], choices)[0]
        except Refusal as refusal:
            return refusal.reply()

    def odds(self, request: Any) -> Data:
        try:
            rule, values = self._read(request)
            odds = rule.odds(values, unrolled(preferred(request.get("prefer"))), self.work)
        except Refusal as refusal:
            return refusal.reply()
        if not odds.trials:
            return {"odds": {outcome: str(chance) for outcome, chance in odds.chances.items()}}
        shares = {outcome: chance.per_mille() / 1000 for outcome, chance in odds.chances.items()}
        return {"estimate": shares, "margin": odds.margin / 1000, "trials": odds.trials}

    def replay(self, run: Replayable) -> str:
        """Whether a card's reply follows from its dice: "ok", "wrong", or "unchecked" without that very rule."""
        source = self.sources.get(run["rule"].partition(".")[0])
        if source is None or source["hash"] != run["hash"]:
            return "unchecked"
        try:
            return "ok" if self._played(run)[2] == run["reply"] else "wrong"
        except Refusal:
            return "wrong"

    def odds_were(self, run: Replayable) -> dict[str, str] | None:
        """The exact odds that a played rule had, given its offers and choices, as its card tells them."""
        rule, values, _reply, trace = self._played(run)
        odds = rule.exact_odds(values, trace.without_dice(), self.work)
        return {outcome: str(chance) for outcome, chance in odds.chances.items()} if odds else None

    def _played(self, run: Replayable) -> tuple[Rule, Data, Data, Trace]:
        rule, values = self._read({"rule": run["rule"], "input": run["input"]})
        choices = [each.removeprefix(CHOSE) for each in run["taken"] if each.startswith(CHOSE)]
        return rule, values, *rule.on_dice(values, run["dice"], choices, run["taken"])

    def _read(self, request: Any) -> tuple[Rule, Data]:
        if not isinstance(request, dict):
            raise Refusal("request", _("A request must be an object with a rule and its input."))
        unknown = [name for name in request if name not in ("rule", "input", "dice", "choices", "prefer")]
        if unknown:
            raise Refusal(
                "request", _("A request has rule, input, dice, choices and prefer, but no “{name}”.", name=min(unknown))
            )
        rule = self.rule(request.get("rule"))
        given = request.get("input", {})
        if not isinstance(given, dict):
            raise Refusal("request", _("The input must be an object."))
        return rule, checked(rule.inputs, given)
