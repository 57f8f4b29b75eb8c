"""What a pack remembers between game nights, and the moves that read and change it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict, Unpack

from seneschal.books.changes import WORLD
from seneschal.books.links import PackLinks, checked_links, is_linkable
from seneschal.books.record import Draft, Fields, Record, Rows
from seneschal.books.scene import Advice, Scene
from seneschal.books.shared import Shared
from seneschal.books.sheets import MISSING, starting_at
from seneschal.books.triggers import SET_OFF_BY, Trigger
from seneschal.engine.guard import guarded, guarded_or
from seneschal.engine.inputs import REQUIRED, Flag, Input
from seneschal.engine.rule import Outcome, Pack, Result, Rule
from seneschal.engine.rulebook import load
from seneschal.engine.text import Data, Mistake, Refusal, Text, _

Inputs: TypeAlias = Mapping[str, Input] | Callable[[Scene], Mapping[str, Input]]
Play: TypeAlias = Callable[..., Result | None]
MissionEnd: TypeAlias = Callable[[Scene, bool, int, Data], None]


class MoveOptions(TypedDict, total=False):
    # The rule that the move stands for, when it is asked for with an actor.
    rule: Rule | None
    # The names of the outcomes that it returns, if they are not the rule's.
    outcomes: dict[str, Outcome] | None
    # "actor", "world", or the name of a list: the move is then offered on each of its rows.
    on: str
    # Only a GM makes it, and only GMs see it. It reads the truth, not what players have been told.
    gm: bool
    # False for a GM's move that rolls nothing and asks nothing: it is booked at once.
    card: bool
    # Its card goes to the character's players and the GM, unless they choose otherwise.
    private: bool
    # Whether it is offered.
    when: Callable[[Scene], bool] | None
    # While it is offered, it waits in the GM's party window.
    due: bool
    # False to leave it to macros, or to its trigger. That is the default for a move that has one.
    listed: bool
    # The event at which it is posted unasked.
    trigger: Trigger | None
    # For a rule that others join: their defaults, from the items on their sheet and the form's values.
    joiner: Callable[[list[Data], Data], Data] | None


class Move:
    """Something that a character or the GM does: a form, then a function of a `Scene` and the form's values."""

    def __init__(
        self, campaign: "Campaign", name: str, play: Play, title: Text, inputs: Inputs, **options: Unpack[MoveOptions]
    ) -> None:
        self.campaign = campaign
        self.id = f"{campaign.pack.name}.{name}"
        self.name = name
        self.function = play
        self.title = title
        self.asks = inputs
        self.rule = options.pop("rule", None)
        self.outcomes = options.pop("outcomes", None) or (self.rule.outcomes if self.rule else {})
        self.on = options.pop("on", "actor")
        self.card = options.pop("card", True)
        self.gm = options.pop("gm", False) or not self.card or self.on == "world"
        self.private = options.pop("private", False) or campaign.pack.secret
        self.due = options.pop("due", False)
        self.trigger = options.pop("trigger", None)
        self.listed = options.pop("listed", not self.trigger)
        self._when = options.pop("when", None)
        self._joiner = options.pop("joiner", None)
        if options:
            raise Mistake(f'A move has no option "{min(options)}".')
        if self.trigger is not None:
            self._check_trigger(self.trigger)

    def _check_trigger(self, trigger: object) -> None:
        if not isinstance(trigger, Trigger):
            raise Mistake(
                "A trigger is one of OnRoll(20, 1), OnTurn(), OnValue(field, at_most=0), OnRest() and OnDay()."
            )
        if self.on != "actor" or not self.card:
            raise Mistake('A trigger posts a card for a character, so its move takes neither "on" nor "card".')
        for name, spec in () if callable(self.asks) else self.asks.items():
            if spec.default is REQUIRED:
                raise Mistake(f'Nobody fills in a form for a trigger. Give "{name}" a default, or use scene.choose.')
        trigger.check(self.campaign.record)

    def _with_event(self, scene: Scene) -> Scene:
        if self.trigger:
            scene.event = self.trigger.event(scene.set_off["event"] if scene.set_off else {})
        return scene

    def inputs(self, scene: Scene) -> dict[str, Input]:
        inputs = self.unlinked_inputs(scene)
        for name, value in self.on_sheet(scene.record.draft, scene.actor, inputs).items():
            inputs[name] = starting_at(inputs[name], value)
            scene.prefilled.pop(name, None)
        return inputs

    def on_sheet(self, draft: Draft, actor: str | None, inputs: dict[str, Input]) -> Data:
        """An actor's value for each of these inputs that is linked, or None where its sheet has none."""
        sheets, pack = draft.sheets, self.campaign.pack.name
        if not (sheets and actor):
            return {}
        names = {name: f"{self.name}.{name}" for name in inputs}
        linked = [name for name, full in names.items() if sheets.link(pack, full) and is_linkable(full, inputs[name])]
        return {name: sheets.reading(actor, pack, names[name], inputs[name], draft.state) for name in linked}

    def mark_typed(self, scene: Scene, values: Data) -> None:
        """Show each value that is not the sheet's, as that stood at the first die."""
        sheets = scene.record.draft.sheets
        if not (sheets and [name for name in values if sheets.link(self.campaign.pack.name, f"{self.name}.{name}")]):
            return
        form = scene.aside(self.campaign, scene.actor)
        form.typed, form.row = values, scene.row
        asked = guarded_or({}, self.campaign.pack.name, f"{self.name}.inputs", lambda: self.unlinked_inputs(form))
        inputs = {name: spec for name, spec in asked.items() if name in values}
        for name, now in self.on_sheet(scene.record.draft, scene.actor, inputs).items():
            spec, held = inputs[name], scene.keep(f"@sheet/{name}", now)
            if held is None:
                scene.note(spec.label, _("{value} ({why})", value=spec.shown(values[name]), why=MISSING))
            elif held != values[name]:
                both = _("{value}, but the sheet has {n}", value=spec.shown(values[name]), n=spec.shown(held))
                scene.note(spec.label, both)

    def unlinked_inputs(self, scene: Scene) -> dict[str, Input]:
        asks, pack = self.asks, self.campaign.pack.name
        return dict(
            guarded(pack, f"{self.name}.inputs", None, lambda: asks(self._with_event(scene)))
            if callable(asks)
            else asks
        )

    def joiners_inputs(self) -> dict[str, Input]:
        """What each who joins is asked for. Empty if nobody can join."""
        return self.rule.joining.asks if self.rule and self.rule.joining else {}

    def seats(self, values: Data) -> tuple[int, int]:
        """How many must still join a card that has these values, and how many may."""
        name = next(iter(self.joiners_inputs()), "")
        least, most = self.rule.inputs[name].lengths() if self.rule and name else (0, 0)
        typed = len(values.get(name, ()))
        return max(0, least - typed), most - typed

    def when(self, scene: Scene) -> bool:
        try:
            return self.tested(scene)
        except Refusal:
            return False

    def tested(self, scene: Scene) -> bool:
        """Its `when`, with a `Refusal` if that goes wrong."""
        test, pack = self._when, self.campaign.pack.name
        return not test or guarded(pack, f"{self.name}.when", None, lambda: test(self._with_event(scene)))

    def joiner(self, sheet: list[Data], values: Data) -> Data:
        fill, pack = self._joiner, self.campaign.pack.name
        return guarded_or({}, pack, f"{self.name}.joiner", lambda: fill(sheet, values)) if fill else {}

    def play(self, scene: Scene, /, **values: object) -> Result | None:
        def work() -> Result | None:
            self._with_event(scene)
            if self.trigger and scene.set_off:
                scene.note(SET_OFF_BY, self.trigger.cause(self.campaign.record, scene.event))
            result = self.function(scene, **values)
            if not (result is None or isinstance(result, Result)):
                raise Mistake(f"The move {self.id} must return a Result or nothing.", self.function)
            return result

        return guarded(self.campaign.pack.name, self.name, [scene.actor, _as_data(list(values.values()))], work)


def _as_data(value: object) -> object:
    """A target's record stands for itself by its path."""
    if isinstance(value, list):
        return [_as_data(each) for each in value]
    return value.path if isinstance(value, Record) else value


def _checked_renames(renamed: dict[str, str], fields: Fields) -> dict[str, str]:
    """As `Renames` takes them. A name that has changed twice leads to its last."""
    if not isinstance(renamed, dict) or [name for name in [*renamed, *renamed.values()] if not isinstance(name, str)]:
        raise Mistake('Give each old name with its new one, as in: renamed={"gold": "coins"}')
    checked: dict[str, str] = {}
    for old in sorted(renamed, key=lambda name: "/" in name):
        new = old
        for _step in renamed:
            new = renamed.get(new, new)
        rows, slash, name = old.rpartition("/")
        rows, new = checked.get(rows, rows), new.rpartition("/")[2]
        holder = fields.get(rows)
        among = fields if not slash else holder.columns if isinstance(holder, Rows) else {}
        if name in among or new not in among:
            raise Mistake(f'"{old}" is renamed "{new}", so the pack must have the second, and no longer the first.')
        checked[rows + slash + name] = new
        if isinstance(holder, Rows):
            holder.former_names.setdefault(new, []).append(name)
    return checked


class Campaign:
    """A pack's books.

    record    The fields of each character's record.
    world     The fields that belong to no character: the GM's lists, supplies, and clocks, tokens and decks.
    member    Names those who have a record, once the GM has enrolled them. Without it, every character has one.
    hidden    Names the parts of a record, and the rules, that its player has not been told of.
    editable  The fields of the record that its own player may edit.
    renamed   The new name of each field, or `LIST/column`, that an earlier version of the pack had.
    sheets    For a game system's id, the values to read from the items on an actor's sheet.
    links     For a game system's id, the value on the sheet that each of these fields and inputs follows.
    """

    def __init__(
        self,
        pack: Pack,
        record: Fields | None = None,
        world: Fields | None = None,
        *,
        member: Text | None = None,
        hidden: Callable[[Record], Sequence[str]] | None = None,
        sheets: dict[str, list[str]] | None = None,
        links: PackLinks | None = None,
        renamed: dict[str, str] | None = None,
        editable: Sequence[str] = (),
    ) -> None:
        self.pack = pack
        self.member = member
        self.record: Fields = {"member": Flag(member, False), **(record or {})} if member else record or {}
        self.world = world or {}
        self._hidden = hidden or (lambda record: ())
        self.may_hide = hidden is not None
        self.renamed = _checked_renames(renamed or {}, {**self.world, **self.record})
        self.sheets = sheets or {}
        self.links = checked_links(links or {}, self.record)
        self.moves: dict[str, Move] = {}
        self.editable = list(editable)
        # What the targets of moves that this seat does not have may change.
        self.changeable: list[str] = []
        # The title and the trigger of each move that has one. A pack's stand-in has these too.
        self.triggers: dict[str, tuple[Text, Trigger]] = {}
        self.advisers: dict[str, Advice] = {}
        self.on_enrolment: Callable[[Scene], None] = lambda scene: None
        self.on_mission_end: MissionEnd | None = None
        self.mission_inputs: Callable[[Scene], dict[str, Input]] = lambda scene: {}

    def fields_of(self, subject: str) -> Fields:
        return self.world if subject == WORLD else self.record

    def record_in(self, draft: Draft, subject: str) -> Record:
        return Record(draft, [subject, self.pack.name], self.fields_of(subject))

    def hides_anything(self) -> bool:
        fields = [*self.record.values(), *self.world.values()]
        return self.may_hide or any(field.hidden for field in fields if isinstance(field, (Rows, Shared)))

    def hidden(self, record: Record) -> list[str]:
        """Fields, ids of rules and moves, and `LIST/NAME` for rows. If the pack cannot say what is hidden, all is."""
        names = guarded_or(
            None, self.pack.name, "hidden", lambda: [name.partition("/") for name in self._hidden(record)]
        )
        if names is None:
            return [*self.record, *self.pack.rules, *self.moves]
        return [self.renamed.get(name, name) + slash + row for name, slash, row in names]

    def move(self, title: Text, inputs: Inputs | None = None, **options: Unpack[MoveOptions]) -> Callable[[Play], Move]:
        """Make a move of a function, which gets a `Scene` and then each input by name."""
        if callable(title):
            raise Mistake('A move needs its title, as in: @campaign.move("Rest")')

        def register(play: Play) -> Move:
            rule = options.get("rule")
            move = Move(self, rule.name if rule else play.__name__, play, title, inputs or {}, **options)
            self.moves[move.id] = move
            if move.trigger:
                self.triggers[move.id] = title, move.trigger
            return move

        return register

    def advice(self, rule: Rule) -> Callable[[Advice], Advice]:
        """Call a function with the scene and the rule's inputs whenever the rule waits for its dice."""

        def register(advise: Advice) -> Advice:
            self.advisers[rule.id] = advise
            return advise

        return register

    def enrolment(self, welcome: Callable[[Scene], None]) -> None:
        """Call a function when the GM makes a character a member."""
        self.on_enrolment = lambda scene: guarded(self.pack.name, "enrolment", None, lambda: welcome(scene))

    def mission_end(self, inputs: Callable[[Scene], dict[str, Input]]) -> Callable[[MissionEnd], MissionEnd]:
        """Call a function for each member who took part, with their scene, success, XP and the answers to `inputs`."""

        def register(end: MissionEnd) -> MissionEnd:
            pack = self.pack.name
            self.on_mission_end = lambda *report: guarded(pack, "mission_end", None, lambda: end(*report))
            self.mission_inputs = lambda scene: guarded(pack, "mission_end.inputs", None, lambda: inputs(scene))
            return end

        return register


def campaign_in(module: Any) -> Campaign | None:
    """A pack's books: its `campaign`, or that of its submodule of the same name."""
    found, submodule = getattr(module, "campaign", None), f"{module.__name__}.campaign"
    if not isinstance(found, Campaign) and hasattr(module, "__path__"):
        try:
            found = getattr(load(submodule), "campaign", None)
        except ModuleNotFoundError as error:
            if error.name != submodule:
                raise
    return found if isinstance(found, Campaign) else None
