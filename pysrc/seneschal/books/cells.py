"""A value on an actor's sheet, and the differences that the ledger has made to it.

The ledger never holds the value. It folds the differences alone, under the name `FIELD@CELL`, so Undo, a void and a
secret work on them as on any number. The sheet should show their total added to a base, which an edit by hand moves.
A `set` also leaves the base that it meant, under `FIELD@CELL=`, so that an edit which it crossed is not added to it.

Where a write falls short, as at a maximum that only the game system knows, the mark keeps a `stop`: a bound on the
total of the differences so far. Each later change carries it into the books, and leaves it under `FIELD@CELL<`.
"""

from seneschal.books.changes import ZERO, State, places_of, total_at
from seneschal.engine.inputs import Flag, Input, Number, as_count
from seneschal.stored.sheets import STATUSES, UNMARKED, Link, Mark, SheetValue, is_set, read_mark

# In place of a mark's count of changes, while its value must be written again.
OWED = -1


def field_name(name: str) -> str:
    """The field that a change's path names, whether it is linked or not."""
    return name.partition("@")[0]


def is_derived(source: SheetValue) -> bool:
    return as_count(source["value"]) != as_count(source["stored"])


class Cell:
    """`earlier` are the actor's cells before the latest change. Make them anew with each, in the server's order."""

    def __init__(self, actor: str, source: SheetValue, earlier: "list[Cell]") -> None:
        self.actor = actor
        self.source = source
        self.value = source["value"]
        # Not the UUID, which a restore may exchange for that of an actor whose sheet has had these differences already.
        self.id = f"{actor.partition('.')[2]}/{source['id']}/{source['path']}"
        self.stored = as_count(source["stored"])
        self.is_derived = is_derived(source)
        mark = read_mark(source["mark"], self.id)
        self.mark = mark and self._landed(mark, mark["value"])
        # How the value came to be: by the sheet alone, and by all that this seat has heard.
        self.seen = self._edited(self.mark or UNMARKED)
        self.heard: Mark = next((self._after(each) for each in earlier if each.id == self.id), self.seen)

    def _landed(self, mark: Mark, value: int) -> Mark:
        """The mark of a write that has left this value."""
        total = value - mark["base"]
        if total == mark["total"] or isinstance(self.value, bool):
            return {**mark, "value": value}
        least, most = (total, ZERO) if total > mark["total"] else (-ZERO, total)
        return {**mark, "value": value, "total": total, "stop": [mark["changes"], least, most]}

    def _edited(self, mark: Mark) -> Mark:
        value = self.stored or 0
        if value == mark["value"]:
            return mark
        return {**mark, "value": value, "base": value - mark["total"], "edits": mark["edits"] + 1}

    def _after(self, before: "Cell") -> Mark:
        """Foundry lets the last write win, and leaves out a value that its writer takes to be unchanged.

        The seats that heard a write cross another keep what they knew, and put the value right. Any other value that
        lands with a mark is the game system's last word: a stop if it is on the way to ours, and otherwise an edit.
        """
        mark, heard, value = self.mark, before.heard, self.stored or 0
        if not mark or self.source["mark"] == before.source["mark"]:
            # A typed value stands for all that the sheet had been given.
            given = mark if mark and value != heard["value"] and heard["changes"] == OWED else heard
            return self._edited({**given, "value": heard["value"], "edits": heard["edits"]})
        if mark["edits"] < heard["edits"]:
            return {**heard, "value": value, "changes": OWED}
        if value != mark["value"] and mark["was"] != heard["value"]:
            return {**mark, "value": value, "changes": OWED}
        is_on_the_way = min(mark["was"], mark["value"]) <= value <= max(mark["was"], mark["value"])
        return self._landed(mark, value) if is_on_the_way else self.seen

    def is_at(self, link: Link) -> bool:
        return self.source["path"] == link["path"] and self.source["item"].lower() == link["item"].lower()

    def places(self, state: State) -> list[tuple[str, str]]:
        return places_of(state.get(self.actor, {}), self.id)

    def has_had(self, pack: str, name: str) -> bool:
        """Whether the sheet's value counts the differences at one of its `places`."""
        counted = self.mark.get("counted") if self.mark else []
        return counted is None or f"{pack}/{field_name(name)}" in counted

    def due(self, state: State, places: list[tuple[str, str]] | None = None) -> Mark:
        """The base and the total that the sheet should have, in this state of the books."""
        records, mark = state.get(self.actor, {}), self.heard
        places = self.places(state) if places is None else places
        total = total_at(records, places, mark["stop"])
        sets = [held for pack, name in places if is_set(held := records[pack].get(f"{name}="))]
        last = max(sets) if sets else []
        base, slip = mark["base"], mark["slip"]
        if last[1:] != mark["set"][1:]:
            # A new set covers the edits that it had not heard of, and they come back if it is undone.
            base, slip = (base - slip, 0) if last[:1] < mark["set"][:1] else (last[1], last[1] - base)
        return {**mark, "base": base, "total": total, "set": last, "slip": slip}

    def bounds(self, field: Number) -> tuple[int, int]:
        """One that the sheet is past already does not hold."""
        shown = self.stored or 0
        highs = [high for high in (field.high, self.source["ceiling"]) if high is not None and shown <= high]
        return field.low if shown >= field.low else -ZERO, min([ZERO, *highs])

    def within(self, field: object, number: int) -> int:
        if not (isinstance(field, Number) or self.is_flag(field)):
            return number
        low, high = self.bounds(field) if isinstance(field, Number) else (0, 1)
        return max(low, min(number, high))

    def is_flag(self, field: object) -> bool:
        return isinstance(field, Flag) or isinstance(self.value, bool)

    def count(self, state: State, field: Input | None) -> int:
        """The value in this state of the books, with whatever has yet to be written."""
        due = self.due(state)
        if self.is_derived or (due == self.heard and due["changes"] != OWED):
            return as_count(self.value) or 0
        return self.within(field, due["base"] + due["total"])


class StatusCell(Cell):
    """A status is an effect or an item, so it cannot be written in one update with its mark. The mark comes second.

    What a seat finds between the two must not pass for an edit by hand, so edits are not counted. A new `set` gives its
    own value, and an undo takes its difference from whatever is there. Either comes to the same if it is done twice.
    """

    def _edited(self, mark: Mark) -> Mark:
        value = self.stored or 0
        return {**mark, "value": value, "base": value - mark["total"], "slip": 0}

    def _after(self, before: Cell) -> Mark:
        mark, value = self.mark, self.stored or 0
        if not mark or self.source["mark"] == before.source["mark"]:
            return before.heard if mark and value == before.stored else self.seen
        # Its writer saw nothing to change, for it had not heard of the write before.
        is_left_out = value != mark["value"] and mark["was"] != before.stored
        return {**mark, "value": value, "slip": 0, "changes": OWED} if is_left_out else self.seen

    def due(self, state: State, places: list[tuple[str, str]] | None = None) -> Mark:
        """A later set counts even if it is just like the mark's, for one between them may be half written."""
        due = super().due(state, places)
        return {**due, "base": due["set"][1]} if due["set"][:1] > self.heard["set"][:1] else due


def cells_of(actor: str, values: list[SheetValue], earlier: list[Cell]) -> list[Cell]:
    return [(StatusCell if each["path"].startswith(STATUSES) else Cell)(actor, each, earlier) for each in values]
