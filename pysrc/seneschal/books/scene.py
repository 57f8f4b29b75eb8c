"""What a move works with: the records, the rules, the limits, and the people at the table."""

from collections.abc import Callable
from typing import Any, TypeVar

from seneschal.books.campaign import Campaign
from seneschal.books.ledger import WORLD
from seneschal.books.record import Record
from seneschal.books.stage import GM, LEAD, Run, Stage, Wait, calendar
from seneschal.engine.inputs import REQUIRED, Choice, Flag, Input, ListOf, Number, checked
from seneschal.engine.odds import Chance
from seneschal.engine.rule import Rule
from seneschal.engine.table import Throw, Trace, Waiting
from seneschal.engine.text import Data, Refusal, Text, _
from seneschal.engine.typed import spell

T = TypeVar("T")


def shown(spec: Input, value: Any) -> Text:
    """A value in words."""
    if isinstance(spec, Flag):
        return _("Yes") if value else _("No")
    names: Any = spec.options if isinstance(spec, Choice) else spec.names if isinstance(spec, Number) else None
    return names[value] if names and value in list(names) else spell(value) or "–"


class Scene:
    """A move is run again from its start each time something is added to its card, so it must only use the scene."""

    def __init__(self, stage: Stage, campaign: Campaign, actor: str | None, scope: str = "") -> None:
        self._stage = stage
        self._campaign = campaign
        self._scope = scope
        self._asked: dict[str, int] = {}
        self.actor = actor
        self.name = stage.draft.names.get(actor or WORLD, "")
        self.world = Record(stage.draft, [WORLD, campaign.pack.name], campaign.world)
        self.record = Record(stage.draft, [actor, campaign.pack.name], campaign.record) if actor else self.world
        # The row that a move on a list is about.
        self.row = self.record
        # The form's values so far, for inputs that depend on one another.
        self.typed: Data = {}
        # What the form's fields start with.
        self.prefilled: Data = {}
        self.given: Data = stage.opening.get("given", {})
        self.by_gm = stage.by_gm
        today = calendar(stage.ledger)
        self.mission: int = today["mission"]
        self.session: int = today["session"]
        self.between_missions: bool = today["between_missions"]

    @property
    def sheet(self) -> list[Data]:
        """The items on the actor's sheet, if the campaign reads this game system."""
        return self._stage.sheet_of(self.actor or WORLD)

    @property
    def company(self) -> list[str]:
        """The names of those who roll beside the leader."""
        return [member["name"] for member in self._stage.members]

    # Rules

    def run(self, rule: Rule, inputs: Data, *, secret: bool = False) -> Data:
        """Play a rule, and give its reply. With `secret`, only the GM sees its lines and its reply."""
        stage = self._stage
        inputs = self._with_given(rule, inputs, secret)
        members = stage.company(rule, inputs) if rule.joining else []
        if rule.joining:
            stage.members = members
            inputs = {**inputs, **{name: [m["values"][name] for m in members] for name in rule.joining.asks}}
            lists = [rule.inputs[name] for name in rule.joining.asks]
            if any(isinstance(spec, ListOf) and len(members) < spec.least for spec in lists):
                raise self._wait(Wait("company", f"{LEAD}|company"))
        step = self._key(rule.id)

        def draw(throw: Throw) -> list[int]:
            member = (
                members[throw.member] if members and throw.member is not None else {"who": LEAD, "id": throw.member}
            )
            key = f"{member['who']}|{step}/{member['id']}/{throw.place}"
            run.trace.lines[-1].setdefault("key", key)
            if key not in stage.facts:
                wait = Wait("throw", key, str(member.get("name", "")))
                wait.formula = throw.formula
                raise self._wait(wait)
            run.keys.append(key)
            return _faces(stage.facts[key], throw)

        taken = [offer for offer in rule.offers if f"{LEAD}|offer|{offer}" in stage.facts]
        run = Run(rule, checked(rule.inputs, inputs), Trace(draw, taken), secret)
        stage.runs.append(run)
        try:
            run.reply = rule.reply(run.values, run.trace)
        finally:
            for line in run.trace.lines:
                member = line.pop("member")
                self._show(
                    {**line, "member": members[member]["id"]} if members and member is not None else line, secret
                )
            self._show({"type": "odds", "run": run}, secret)
            if stage.waits and rule.id in self._campaign.advisers:
                self._campaign.advisers[rule.id](self, run.values)
        return run.reply

    def _with_given(self, rule: Rule, inputs: Data, secret: bool) -> Data:
        """A macro's inputs replace the record's, openly, but never a ruling."""
        inputs = dict(inputs)
        for name, value in self.given.items():
            if name in rule.inputs and name not in self._stage.ruled:
                spec = rule.inputs[name]
                if inputs.get(name, spec.default) not in (value, REQUIRED):
                    was = shown(spec, inputs.get(name, spec.default))
                    mark = _("{value}, given in place of {was}", value=shown(spec, value), was=was)
                    self._show({"type": "fact", "label": spec.label, "value": mark, "tone": "warning"}, secret)
                inputs[name] = value
        return inputs

    # Limits

    def limit(self, within: bool, reason: Text) -> bool:
        """Stop here unless `within`, or until a GM overrides it. Gives whether the limit held without that."""
        key = f"{GM}|allow|{self._key(reason)}"
        if within:
            return True
        if key not in self._stage.facts:
            raise self._wait(Wait("limit", key, reason))
        note = _("The GM allowed it all the same: {reason}", reason=reason)
        self._stage.overridden[key] = note
        self._show({"type": "text", "text": note, "tone": "warning", "key": key})
        return False

    def once_per_mission(self, what: str, reason: Text) -> None:
        """A limit of one try. The first die spends it."""
        self._once(f"{what}/mission {self.mission}", reason)

    def once_per_session(self, what: str, reason: Text) -> None:
        self._once(f"{what}/session {self.session}", reason)

    def one_at_a_time(self, what: str) -> None:
        """If two cards do this in the same instant, each unaware of the other, void the later."""
        number = 0
        while not self._is_free(f"{what}/{number}"):
            number += 1
        self._once(f"{what}/{number}", "")

    def _claim(self, what: str) -> str:
        return "/".join([*self.record.path, what])

    def _is_free(self, what: str) -> bool:
        return self._stage.ledger.claims.get(self._claim(what), self._stage.card) == self._stage.card

    def _once(self, what: str, reason: Text) -> None:
        if self.limit(self._is_free(what), reason):
            self._stage.claims.append(self._claim(what))

    # People

    def choose(self, question: Text, options: dict[str, Text], *, gm: bool = False) -> str:
        """Wait for the roller, or the GM, to pick an option."""
        key = f"{GM if gm else LEAD}|choice|{self._key(question)}"
        if key not in self._stage.facts:
            wait = Wait("choice", key, question)
            wait.options = options
            raise self._wait(wait)
        chosen: str = Choice(question, options).checked("choice", self._stage.facts[key])
        self._show({"type": "fact", "label": question, "value": options[chosen], "key": key})
        return chosen

    def ruling(self, question: Text, inputs: dict[str, Input], *, secret: bool = False) -> Data:
        """Wait for the GM to fill in a form. A GM's macro may have answered it already."""
        stage, key = self._stage, f"{GM}|ruling|{self._key(question)}"
        stage.ruled.extend(inputs)
        answers = stage.facts.get(key)
        open_questions = [name for name, spec in inputs.items() if self.given.get(name, spec.default) is REQUIRED]
        if answers is None and self.by_gm and "given" in stage.opening and not open_questions:
            answers = {name: value for name, value in self.given.items() if name in inputs}
        if answers is None:
            wait = Wait("ruling", key, question, secret=secret)
            wait.inputs = inputs
            raise self._wait(wait)
        answers = checked(inputs, {name: value for name, value in answers.items() if name in inputs})
        for name, spec in inputs.items():
            if answers[name] not in ("", None):
                self._show(
                    {"type": "fact", "label": spec.label, "value": shown(spec, answers[name]), "key": key}, secret
                )
        return answers

    # The card

    def note(self, label: Text, value: Text | int = "", *, secret: bool = False) -> None:
        self._show({"type": "fact", "label": label, "value": value}, secret)

    def heading(self, text: Text) -> None:
        self._show({"type": "heading", "text": text})

    def advise(self, title: Text, rows: Callable[[], list[tuple[Text, Chance]]]) -> None:
        """Offer a small chart until the roller has rolled. `rows` is called only when the chart is drawn."""
        self._show({"type": "advice", "title": title, "rows": rows})

    def keep(self, name: str, value: T) -> T:
        """A value as it stood at the first die, for a card that takes several clicks."""
        key = f"{LEAD}|keep|{self._scope}{name}"
        if key not in self._stage.facts:
            self._stage.kept[key] = value
        kept: T = self._stage.facts.get(key, value)
        return kept

    def part(self, row: Record, play: Callable[..., object], *arguments: object) -> None:
        """Call `play(scene, row, *arguments)` without holding up the rest. Undoing the row undoes its changes."""
        draft = self._stage.draft
        outer, draft.cause = draft.cause, row.path
        try:
            play(self.aside(self._campaign, self.actor, row.id), row, *arguments)
        except Waiting:
            return
        finally:
            draft.cause = outer

    def aside(self, campaign: Campaign, actor: str | None, name: str = "") -> "Scene":
        """The scene of another pack or character, on the same card."""
        return Scene(self._stage, campaign, actor, f"{self._scope}{campaign.pack.name}/{actor}/{name}/")

    def _key(self, text: Text) -> str:
        """Tells steps apart by their wording without its slots, which a correction leaves alone."""
        name = self._scope + (text["text"] if isinstance(text, dict) else f"'{text}'")
        self._asked[name] = self._asked.get(name, 0) + 1
        return f"{name}#{self._asked[name]}"

    def _show(self, line: Data, secret: bool = False) -> None:
        self._stage.lines.append({**line, "secret": True} if secret else line)

    def _wait(self, wait: Wait) -> Waiting:
        self._stage.waits.append(wait)
        return Waiting()


def _faces(fact: Any, throw: Throw) -> list[int]:
    faces = ListOf("", Number("", 1, throw.sides), throw.count, throw.count).accept(fact)
    if faces is None:
        raise Refusal("dice", _("This card holds dice that {formula} cannot give.", formula=throw.formula))
    return faces
