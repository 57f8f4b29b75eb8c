"""This world's packs: the moves that they offer and to whom, and their books as each user may know them."""

from seneschal.books import Campaign, Derived, Record, Rows, Scene
from seneschal.books.campaign import Move, campaign_in
from seneschal.books.cells import Cell, field_name
from seneschal.books.changes import CALENDAR, LINKS, WORLD, State, at_path
from seneschal.books.ledger import Ledger
from seneschal.books.renames import Renames
from seneschal.books.shared import shared_in
from seneschal.books.targets import rights_to_targets
from seneschal.books.told import Told
from seneschal.engine import Input, Refusal, Rule
from seneschal.engine.rulebook import Rulebook
from seneschal.play.moves.calendar import calendar_campaign
from seneschal.play.moves.edit_records import add_editing_moves, add_players_edit
from seneschal.play.moves.shared import add_shared_moves
from seneschal.play.state.runner import Runner
from seneschal.play.state.world import World, is_token
from seneschal.stored.facts import pack_of
from seneschal.stored.shapes import Change

# Stands for a character with a blank record.
NOBODY = "nobody"


class Catalogue:
    def __init__(self, rulebook: Rulebook, world: World) -> None:
        self.rulebook = rulebook
        self._world = world
        self.ledger = Ledger(self)
        self.runner = Runner(world, self.ledger, self.told_books)
        self.is_member = self.runner.is_member
        # The fields of the packs that run in the sandbox, and those of their cards that it says wait for the GM.
        self.stand_ins: dict[str, Campaign] = {}
        self.waiting_in_sandbox: list[str] = []
        self._rights: dict[str, dict[str, list[str]]] = {}
        self._renames: Renames | None = None
        # What `told` and `told_books` have picked, and from which revisions of the ledger and the world.
        self._picked: tuple[object, dict[str, Told], State] = None, {}, {}
        self._campaigns = {CALENDAR: calendar_campaign(self.ledger, self.party)}
        add_editing_moves(self._campaigns[CALENDAR])

    def has(self, pack: str) -> bool:
        return pack == CALENDAR or pack in self.rulebook.sources

    def hash_of(self, move: str) -> str | None:
        """The version of a move's pack."""
        source = self.rulebook.sources.get(pack_of(move))
        return source["hash"] if source else None

    def is_on(self, pack: str) -> bool:
        """Whether this seat has a pack, or its stand-in."""
        return self.has(pack) or pack in self.stand_ins

    def declaration(self, pack: str) -> Campaign:
        """The campaign of a pack that is on. It has the fields and links, but perhaps no moves."""
        return self.stand_ins.get(pack) or self.campaign(pack)

    def declarations(self) -> list[Campaign]:
        return [*self.campaigns(), *self.stand_ins.values()]

    def campaign(self, pack: str) -> Campaign:
        """A pack that keeps no books gets blank ones."""
        if pack not in self._campaigns:
            self._campaigns[pack] = campaign_in(self.rulebook.module(pack)) or Campaign(self.rulebook.pack(pack))
            add_editing_moves(self._campaigns[pack])
            add_players_edit(self._campaigns[pack], self.untold)
            add_shared_moves(self._campaigns[pack])
        return self._campaigns[pack]

    def rights(self, pack: str) -> dict[str, list[str]]:
        if pack not in self._rights:
            things = shared_in(self.declaration(pack).world) if self.is_on(pack) else {}
            self._rights[pack] = {
                name: [right for verb in thing.players for right in thing.rights(pack, name, verb)]
                for name, thing in things.items()
            }
            self._rights[pack].update(rights_to_targets(self.declaration(pack)) if self.is_on(pack) else {})
        return self._rights[pack]

    def renames(self) -> Renames:
        if self._renames is None:
            self._renames = Renames({each.pack.name: each.renamed for each in self.declarations() if each.renamed})
        return self._renames

    def campaigns(self) -> list[Campaign]:
        return [self.campaign(pack) for pack in self.rulebook.sources]

    def party(self) -> list[tuple[str, list[Campaign]]]:
        """The players' characters and any other actor with a record, each with the campaigns that they are in."""
        world, party = self._world, []
        for actor in world.actors:
            if (world.players_of(actor) or actor in self.ledger.truth) and not is_token(actor):
                party.append((actor, [c for c in self.campaigns() if self.is_member(c, actor)]))
        return sorted(party, key=lambda member: (world.names[member[0]].lower(), member[0]))

    def _record_in(self, state: State, campaign: Campaign, subject: str) -> Record:
        return campaign.record_in(self.runner.draft(state), subject)

    def untold(self, campaign: Campaign, actor: str | None) -> list[str]:
        """What a pack hides from an actor's players, of its record and its rules."""
        return (
            campaign.hidden(self._record_in(self.ledger.known, campaign, actor)) if actor and campaign.may_hide else []
        )

    def _picks(self) -> tuple[dict[str, Told], State]:
        revisions = self.ledger.revision, self._world.revision
        if self._picked[0] != revisions:
            self._picked = revisions, {}, {}
        return self._picked[1], self._picked[2]

    def _told(self, pack: str, subject: str) -> Told:
        told, key = self._picks()[0], f"{subject}/{pack}"
        if key not in told:
            campaign = self.campaign(pack)
            hidden = self.untold(campaign, None if subject == WORLD else subject)
            told[key] = Told(self._record_in(self.ledger.known, campaign, subject), hidden)
        return told[key]

    def told_books(self) -> State:
        """The books as players may know them. Their records, forms and macros read nothing else."""
        books = self._picks()[1]
        for subject, records in () if books else self.ledger.known.items():
            if is_token(subject) and subject not in self._world.actors:
                # Nothing that this seat can show is about it, and a campaign leaves thousands behind.
                continue
            books[subject] = dict(records)
            for pack in filter(self.has, records) if subject != LINKS else ():
                books[subject][pack] = self._told(pack, subject).values()
            for cell in self._world.cells.get(subject, ()):
                for pack, name in [place for place in cell.places(books) if self.is_stranded(cell, *place)]:
                    books[subject][pack] = {key: held for key, held in books[subject][pack].items() if key != name}
        return books

    def field_at(self, path: list[str]) -> Input | Derived | Rows | None:
        """The field of a record that a path starts with. None if it is gone, or its pack is."""
        if path[0] == LINKS or not self.is_on(path[1]):
            return None
        return self.declaration(path[1]).fields_of(path[0]).get(field_name(path[2]))

    def is_stranded(self, cell: Cell, pack: str, name: str) -> bool:
        """Once a field is gone, nothing says whether it was hidden. So what the sheet has not had of it stays off."""
        return self.field_at([cell.actor, pack, name]) is None and not cell.has_had(pack, name)

    def told_changes(self, actor: str | None, changes: list[Change], before: State) -> dict[int, Change]:
        """Those that an actor's players may read in its record, by their places. A pack that is off tells nothing."""
        told: dict[int, Change] = {}
        for pack in {change["path"][1] for change in changes if change["path"][0] == actor}:
            told.update(self._told(pack, actor).changes(changes, before) if actor and self.has(pack) else {})
        return {place: told[place] for place in sorted(told)}

    def players_record(self, campaign: Campaign, subject: str) -> Record:
        record = self._record_in(self.told_books(), campaign, subject)
        record.fields = self._told(campaign.pack.name, subject).fields
        return record

    def record(self, campaign: Campaign, subject: str) -> Record:
        """As this seat's user may know it."""
        if self._world.gm:
            return self._record_in(self.ledger.truth, campaign, subject)
        return self.players_record(campaign, subject)

    def is_untold(self, move: Move, actor: str | None, row: str | None = None) -> bool:
        """Whether an actor's players have not been told of a move, or of what it is about."""
        untold = self.untold(move.campaign, actor)
        if move.id in untold or move.on in untold:
            return True
        if not (actor and row and move.on in move.campaign.record):
            return False
        return at_path(self.told_books(), [actor, move.campaign.pack.name, move.on, row]) is None

    def kept_from(self, move: Move) -> list[str]:
        """The players who have characters in the move's campaign, of whom none has been told of it."""
        told: set[str] = set()
        untold: set[str] = set()
        for actor, about in self._world.actors.items():
            if about["owners"] and self.is_member(move.campaign, actor):
                (untold if self.is_untold(move, actor) else told).update(about["owners"])
        return sorted(untold - told)

    def untold_calculators(self, campaign: Campaign) -> list[str]:
        """Once a campaign has members, a player is offered only the rules that one of their own has been told of.

        A campaign that hides no rules offers them all, members or none, so the launcher does not tell which it is.
        """
        world = self._world
        if world.gm or not (campaign.may_hide and any(campaign in campaigns for _actor, campaigns in self.party())):
            return []
        first, *others = [self.untold(campaign, actor) for actor in world.my_actors() or [NOBODY]]
        return [name for name in first if all(name in untold for untold in others)]

    def move(self, move_id: object, actor: str | None) -> Move:
        """With no actor, or with one whose pack keeps no books for it, a rule is a calculator."""
        pack = pack_of(move_id)
        move = self.campaign(pack).moves.get(str(move_id)) if self.has(pack) else None
        if move and (actor or not move.rule):
            return move
        return self._calculator(self.rulebook.rule(move_id))

    def _calculator(self, rule: Rule) -> Move:
        def play(scene: Scene, /, **inputs: object) -> None:
            scene.run(rule, inputs)

        return Move(self.campaign(rule.pack.name), rule.name, play, rule.title, rule.form_inputs(), rule=rule)

    def is_offered(self, move: Move, actor: str | None, row: str | None = None) -> bool:
        world, gms_own = self._world, move.gm or self.is_untold(move, actor, row)
        if gms_own and not world.gm:
            return False
        if actor and ":" not in move.id and not self.is_member(move.campaign, actor):
            return False
        try:
            return self.runner.is_possible(move, {"actor": actor, "row": row, "by": world.me, "gm": gms_own})
        except Refusal:
            return False

    def offered(self, campaign: Campaign, actor: str | None, on: str, row: str | None = None) -> list[Move]:
        moves = [move for move in campaign.moves.values() if move.on == on and move.listed]
        return [move for move in moves if self.is_offered(move, actor, row)]
