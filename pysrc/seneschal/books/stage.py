"""One run of a move over a card's facts: what it showed, what it would change, and what it waits for.

A fact is written once, under the key `WHO|WHAT`. WHO says who may write it: "gm", "lead" (whoever the card is for),
or the id of one who joined. Dice, rulings, choices and overrides are all facts, so a run can always start afresh.
"""

from collections.abc import Callable

from seneschal.books.ledger import CALENDAR, Ledger, at_path
from seneschal.books.record import Draft
from seneschal.engine.inputs import Input
from seneschal.engine.rule import Result, Rule
from seneschal.engine.table import Trace
from seneschal.engine.text import Data, Refusal, Text

GM, LEAD = "gm", "lead"


def writer_of(key: str) -> str:
    return key.partition("|")[0]


def calendar(ledger: Ledger) -> Data:
    return {"mission": 1, "session": 1, "between_missions": False, **at_path(ledger.truth, CALENDAR, {})}


class Wait:
    """What a run stopped for. Its kind is "throw", "choice", "ruling", "limit" or "company"."""

    def __init__(self, kind: str, key: str, label: Text = "") -> None:
        self.kind = kind
        self.key = key
        self.who = writer_of(key)
        self.label = label
        self.formula = ""
        self.options: dict[str, Text] = {}
        self.inputs: dict[str, Input] = {}
        self.prefilled: Data = {}


class Run:
    """One rule, played within a move. It has a reply once all its dice are in."""

    def __init__(self, rule: Rule, values: Data, trace: Trace, secret: bool) -> None:
        self.rule = rule
        self.values = values
        self.trace = trace
        self.secret = secret
        # The facts that hold its dice, and the formula of each.
        self.keys: dict[str, str] = {}
        self.reply: Data | None = None


class Stage:
    """`opening` is what the card was posted with: its actor, row, values, and the inputs `given` by a macro."""

    def __init__(
        self, ledger: Ledger, draft: Draft, opening: Data, facts: Data, sheet_of: Callable[[str], list[Data]]
    ) -> None:
        self.ledger = ledger
        self.draft = draft
        self.opening = opening
        self.facts = facts
        self.sheet_of = sheet_of
        self.card = ""
        self.by_gm = False
        self.lines: list[Data] = []
        self.waits: list[Wait] = []
        self.runs: list[Run] = []
        self.members: list[Data] = []
        self.claims: list[str] = []
        self.kept: Data = {}
        self.ruled: list[str] = []
        self.overridden: Data = {}
        self.result: Result | None = None
        self.refusal: Refusal | None = None

    @property
    def finished(self) -> bool:
        return not self.waits and self.refusal is None

    def fixed(self, who: str, values: Data) -> Data:
        """Values, with the GM's corrections to them."""
        for key, fact in self.facts.items():
            if key.startswith(f"{GM}|fix|") and fact["who"] == who:
                values = {**values, **fact["values"]}
        return values

    def company(self, rule: Rule, inputs: Data) -> list[Data]:
        """Those who roll beside the leader: the ones typed in, then the ones who joined, less any that were dropped."""
        assert rule.joining
        asks = rule.joining.asks
        everyone: list[Data] = []
        for index in range(max([len(inputs.get(name) or ()) for name in asks])):
            values = {name: inputs[name][index] for name in asks if index < len(inputs.get(name) or ())}
            everyone.append({"id": f"typed{index}", "who": LEAD, "name": f"#{index + 1}", "values": values})
        for key, fact in self.facts.items():
            if key.endswith("|join"):
                everyone.append({**fact, "id": writer_of(key), "who": writer_of(key)})
        defaults = {name: spec.default for name, spec in asks.items()}
        return [
            {**member, "values": {**defaults, **self.fixed(member["id"], member["values"])}}
            for member in everyone
            if f"{GM}|drop|{member['id']}" not in self.facts
        ]
