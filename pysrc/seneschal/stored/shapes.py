"""The shapes of a card's messages, of ledger entries and checkpoints, and of a records file."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from seneschal.engine.lines import Line, Marks
from seneschal.engine.rulebook import Replayable
from seneschal.engine.text import Data, Text, Tone
from seneschal.stored.versions import CHECKPOINT

# Earlier than any entry, and later than any.
BEGINNING, END = -1e18, 1e18

RollMode: TypeAlias = Literal["public", "gm", "blind", "self"]
# "blind" is hidden only because its roll was, and lapses when the GM unveils it, by showing it in chat.
Secrecy: TypeAlias = bool | Literal["blind"]
# Values by the keys of `seneschal.stored.facts`, which says what each kind holds.
Facts: TypeAlias = dict[str, Any]


# What a finished card shows


class OutcomeBlock(Marks):
    type: Literal["outcome"]
    text: Text
    tone: Tone


class Bar(TypedDict):
    """One chance. Its `share` is out of 1,000."""

    label: Text
    share: int
    percent: str
    exact: str
    tone: Tone
    at_least: NotRequired[str]
    rolls: NotRequired[str]


class BarsBlock(Marks):
    """With a `mean`, its rows are numbers from the lowest. A `note` says that it is an estimate."""

    type: Literal["bars"]
    title: Text
    rows: Sequence[Bar]
    compact: bool
    mean: NotRequired[str]
    # A long random table's further rows, each a line with its rolls, its percentage and its text between tabs.
    more: NotRequired[str]
    note: NotRequired[Text]


class MemberBlock(Marks):
    """The lines of one who rolls beside the leader, or if it is `folded`, those that led to a table's text."""

    type: Literal["member"]
    id: str
    name: Text
    blocks: "list[StoredBlock]"
    folded: NotRequired[bool]


# Nothing here can be clicked. Buttons are made afresh, on the viewer's own seat.
StoredBlock: TypeAlias = Line | OutcomeBlock | BarsBlock | MemberBlock


# Cards


class SetOff(TypedDict):
    """The `event` at which a card was posted, and its place in a chain of triggers. A `secret` one is the GMs'."""

    event: Data
    depth: int
    secret: bool


class Mover(TypedDict):
    """Who makes a move, and for which character. With `gm`, only GMs see it, and it reads the truth."""

    by: str
    gm: bool
    actor: NotRequired[str | None]
    row: NotRequired[str | None]
    # A macro's inputs that the form would not ask for, and the mission in which it gave them.
    given: NotRequired[Data]
    mission: NotRequired[int]
    # The inputs that the GM was to rule on when it did.
    ruled: NotRequired[list[str]]
    set_off: NotRequired[SetOff]
    # The id of the click that posted its card. The id of each row that it adds starts with this.
    nonce: NotRequired[str]


class PartyRow(TypedDict):
    """The message that would have opened one character's card, had it been posted alone."""

    actor: str
    data: str
    whisper: list[str]


class Opening(Mover):
    """What a card was posted with. It is for its actor's players, or else those in `to`, `anyone`, or its poster."""

    move: str
    title: Text
    name: str
    values: Data
    to: list[str]
    anyone: NotRequired[bool]
    mode: RollMode
    # What its move may call each of its targets.
    names: NotRequired[dict[str, str]]
    # How many may join.
    seats: int
    # The version of the pack that it was posted under.
    hash: NotRequired[str | None]
    # The input to which its roller may add a `Bonus`.
    bonus: NotRequired[str]
    # A party card has these, and no facts of its own.
    rows: NotRequired[list[PartyRow]]
    # The title of a party card's move, if the GM has given the card another.
    subtitle: NotRequired[Text]


class Bonus(TypedDict):
    """What the user `by` added before the first die."""

    amount: int
    by: str


class Joiner(TypedDict):
    """One who has joined a card. `sheet` has the values that their form was filled in with."""

    name: str
    actor: NotRequired[str | None]
    values: Data
    sheet: NotRequired[Data]


class Fix(TypedDict):
    """The GM's correction of the leader or of a joiner."""

    who: str
    values: Data
    sheet: NotRequired[Data]
    dropped: NotRequired[bool]


class Ending(TypedDict):
    """What came of a card. With `secret`, the reply is the GM's alone."""

    reply: Data
    outcome: OutcomeBlock
    secret: NotRequired[bool]
    # The targets whose values may be in the reply.
    observers_of: NotRequired[list[str]]


class Closing(Ending):
    """An ending as chat has it. `saw` names the messages that it counted, and one that `revises` is a correction."""

    blocks: list[StoredBlock]
    saw: list[str]
    revises: NotRequired[bool]
    hash: NotRequired[str | None]


class Labels(TypedDict):
    pack: str
    rule: str
    outcome: str


class ShownRoll(TypedDict):
    """One of a message's rolls, in English, as its card shows it. A pool may have no `total`."""

    label: str
    formula: str
    total: NotRequired[int]
    # The total is not the faces plus the bonus, though the formula may look so, as 2d66 does.
    scored: NotRequired[bool]
    cards: NotRequired[list[str]]
    # For each die, if any has faces of its own: "fate", "other", or blank for a numbered one.
    kinds: NotRequired[list[str]]


# A message's id, and the index of one of its rolls.
RollPlace: TypeAlias = tuple[str, int]


class PlayedRule(Replayable):
    """A rule that a message finished, for the history server to replay.

    `rolls` index the message's own, and it goes with the first. With none, `of` is the earlier roll that it goes with.
    """

    rolls: list[int]
    of: NotRequired[RollPlace]
    # It came after a secret ruling or secret dice, which its inputs may give away.
    secret_input: NotRequired[bool]
    labels: NotRequired[Labels]


class MessageData(TypedDict, total=False):
    """One click. It opens a card or adds `facts` to one, or else it is an `alert` for the GM about one `deed`."""

    v: int
    label: str
    rule: str
    # Its dice are the GM's alone, even if the message is shown to all.
    gm: bool
    # It is a secret ruling, which leaves the card as visible as it was.
    secret: bool
    nonce: str
    open: Opening
    facts: Facts
    runs: list[PlayedRule]
    # Earlier rolls whose rule a correction has moved to other dice, opened again or left out.
    outdated: list[RollPlace]
    shown: list[ShownRoll]
    # The same for the GM, once the move has read a target.
    in_full: list[ShownRoll]
    labels: Labels
    receipt: list[StoredBlock]
    done: Closing
    entry: "NewEntry"
    alert: bool
    deed: str


# The ledger


class Change(TypedDict):
    """Its path is `[subject, pack, field]`, `[subject, pack, list, row]`, or that and a column."""

    op: Literal["set", "add", "take", "create", "remove", "reveal"]
    path: list[str]
    value: NotRequired[Any]
    # The name of its row.
    about: NotRequired[str]
    secret: NotRequired[Secrecy]
    # The row that caused it. Undoing the row undoes what followed from it.
    needs: NotRequired[list[str]]
    # Whether its whole entry is void without that row. With this, it seems to count while players know of the row.
    vital: NotRequired[bool]
    # For a reveal: the undone cards that have secret changes there. If one is redone, only `value` has been told.
    without: NotRequired[list[str]]
    # For a sum: what a blank counts as, its bounds, and whether it reached one when it was made.
    base: NotRequired[int | None]
    low: NotRequired[int]
    high: NotRequired[int]
    stopped: NotRequired[bool]
    # The same on the records that players know, where that differs.
    seems_stopped: NotRequired[bool]
    # For a target: the amount that the move gave, whatever a bound made of it.
    asked: NotRequired[int]
    # A number that is past a bound already is not pulled back to it, and a value that is no number counts as `base`.
    lenient: NotRequired[bool]
    # It is not shown, for it creates a row that was there already, or counts a number that is blank.
    again: NotRequired[bool]
    # For a linked field: what to add to `value` to have it as the sheet does, or why the sheet is left alone.
    shift: NotRequired[int]
    unwritten: NotRequired[Literal["derived", "missing"]]
    # For a set of one, and for a sum or a take: the base that it was made on. See `seneschal.books.cells`.
    meant: NotRequired[int]
    onto: NotRequired[int]
    # Where the sheet last stopped the differences before this one, as its mark has it.
    stop: NotRequired[list[int]]


class OpenCard(TypedDict):
    """An open card, kept whole so that it outlives the chat."""

    open: Opening
    facts: Facts
    whisper: list[str]


class Undo(TypedDict):
    """For a party card, its `rows` go with it."""

    card: str
    undone: bool
    rows: NotRequired[list[str]]


class NewEntry(TypedDict):
    """`steps` can be taken once on a card, and `claims`, such as one try in a mission, by one card."""

    v: int
    steps: list[str]
    claims: list[str]
    changes: list[Change]
    title: NotRequired[Text]
    actor: NotRequired[str | None]
    by: NotRequired[str]
    mission: NotRequired[int]
    session: NotRequired[int]
    secret: NotRequired[Secrecy]
    # A secret has set its card off, so the cards that it puts back in a deck wait for Reveal, as after a blind roll.
    untold: NotRequired[bool]
    notes: NotRequired[list[Text]]
    done: NotRequired[Ending]
    request: NotRequired[OpenCard]
    party: NotRequired[OpenCard]
    rulings: NotRequired[Facts]
    undo: NotRequired[Undo]
    # For an undo or a restore: the entries that had lost a race, which are void for good, each with its reason.
    lost: NotRequired[dict[str, Text]]
    # For an undo: a time, and the entries since then that its author had heard of. Any other may have lost too.
    heard: NotRequired[tuple[float, list[str]]]
    # The card whose blind roll the GM has shown in chat.
    unveil: NotRequired[str]
    # Whether each of these rights of players holds from here on. See `seneschal.books.rights`.
    rights: NotRequired[dict[str, bool]]
    # For an undo or an unveil: the cut of the checkpoint that its author's records began from.
    cut: NotRequired[float]
    # A records file's latest entries, the checkpoint of any before those, and its characters' names.
    restore: "NotRequired[list[Entry]]"
    start: "NotRequired[Checkpoint]"
    names: NotRequired[dict[str, str]]
    # The cards that the file lacks, of those that had entries by the time `compared`.
    lacks: NotRequired[list[str]]
    compared: NotRequired[float]


class Entry(NewEntry):
    """An entry in its place. These four come from where and when Foundry stored it."""

    id: str
    card: str
    at: float
    gm: bool


class Volume(TypedDict):
    """Some entries in the archive: the id of their document, and the times of the first and the last."""

    id: str
    first: float
    last: float


class Checkpoint(TypedDict):
    """The fold of every entry up to the time `cut`. Those entries are in its `volumes`.

    A part that is named here and in `BLANK` is checked, given to the fold as `carried`, and stored again.
    """

    v: int
    cut: float
    # One more than that of the checkpoint from which it was made.
    number: int
    # It has taken in a late entry or undo, so a click on its way may have read other records.
    revises: bool
    volumes: list[Volume]
    # The later undos and unveils that it has allowed for.
    saw: list[str]
    # Messages up to the cut whose entries did not count.
    unbooked_messages: list[str]
    # For each later restore, the cards in the volumes that its file lacks.
    lacking: dict[str, list[str]]
    # For each later restore whose own checkpoint was folded under other names, the one that takes its place.
    starts: "dict[str, Checkpoint]"
    # The entries of cards that are still in use. They are folded already.
    kept: list[Entry]
    # The truth and what players know, as JSON. As text it keeps its order, whoever parses the rest.
    records: str
    # The new names under which it was folded, as `Renames` takes them.
    renamed: dict[str, dict[str, str]]
    # Each claim, with the card that holds it. Those of archived cards are `spent`, in short.
    claims: dict[str, str]
    spent: dict[str, str]
    # The steps that each thread has taken.
    steps: dict[str, list[str]]
    # The entries that keep a card open.
    requests: list[str]
    # Why an entry is void, and why a whole thread is, whatever is added to it.
    voided: dict[str, Text]
    void_threads: dict[str, Text]
    # The entries that stay void though what they lost to is undone. Their players have been told, and moved on.
    lost: dict[str, Text]
    # The cards that are undone, those of them that a restored file lacks, and those that are unveiled.
    undone: list[str]
    superseded: list[str]
    revealed: list[str]
    # The rights that the world log holds, each with the entry that booked it, and the time of each other's first use.
    booked: dict[str, str]
    unbooked: dict[str, float]
    # The rest note what has ever been done, even if it is undone: whose records were touched, the names of the
    # characters in restored files, and the links that a GM made.
    subjects: list[str]
    names: dict[str, str]
    links: list[object]
    # For each cell of a sheet: how many changes it has had, and the path of the last.
    cell_changes: dict[str, tuple[int, list[str]]]
    # The path of each supply that was drawn on in secret.
    blind_takes: dict[str, list[str]]


BLANK: Checkpoint = {
    "v": CHECKPOINT.version, "cut": BEGINNING, "number": 0, "volumes": [], "saw": [], "unbooked_messages": [],
    "lacking": {}, "kept": [], "records": '{"truth":{},"known":{}}', "claims": {}, "spent": {}, "steps": {},
    "requests": [], "voided": {}, "void_threads": {}, "undone": [], "superseded": [], "revealed": [], "booked": {},
    "unbooked": {}, "subjects": [], "names": {}, "links": [], "cell_changes": {}, "blind_takes": {},
    "revises": False, "lost": {}, "renamed": {}, "starts": {},
}  # fmt: skip
# The parts that a sound checkpoint may lack, because they are newer than it.
LATER_PARTS = ("revises", "lost", "renamed", "starts")


class RecordsFile(TypedDict):
    format: str
    v: int
    actors: dict[str, str]
    # Stands in for older entries that the archive has lost.
    start: NotRequired[Checkpoint]
    # The text of each entry that was damaged or from a newer release, by where it was stored.
    unreadable: NotRequired[dict[str, str | None]]
    entries: list[Entry]
