"""Records as a pack sees them. Reading is immediate; a change is staged, and becomes part of a ledger entry."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from seneschal.books.cells import Cell
from seneschal.books.changes import State, apply, at_path, shortfall
from seneschal.books.links import is_linkable
from seneschal.books.sheets import Sheets
from seneschal.engine.guard import guarded_or
from seneschal.engine.inputs import Input, Number
from seneschal.engine.rule import as_json
from seneschal.engine.text import Data, Mistake, Text
from seneschal.stored.shapes import Change

MOST_ROWS = 2000
# The first argument of each is the `Scene`.
Adding: TypeAlias = Callable[[Any, list[Data]], None]
Editing: TypeAlias = Callable[[Any, "Record", Data], None]
Removing: TypeAlias = Callable[[Any, "Record"], None]


class Derived:
    """A field that is worked out from the rest of its record or row."""

    def __init__(self, label: Text, value: Callable[["Record"], Text | int]) -> None:
        self.label = label
        self.value = value


class Rows:
    """A list in a record. Its first column is `name`.

    A value for which `secret(column, value)` is true stays the GM's until it is revealed. Until then players see
    the value before it, or the column's default.

    A row for which `hidden(record, row)` is true is one that the player has not been told of.

    With `unique`, the GM cannot give two rows one name. That is the default for the world's lists alone.
    """

    def __init__(
        self,
        label: Text,
        columns: dict[str, Input | Derived],
        secret: Callable[[str, Any], bool] = lambda column, value: False,
        *,
        hidden: Callable[["Record", "Record"], bool] | None = None,
        unique: bool | None = None,
    ) -> None:
        self.label = label
        self.columns: Fields = dict(columns)
        self._secret = secret
        # Those of each column that has been renamed.
        self.former_names: dict[str, list[str]] = {}
        self.hidden = hidden
        self.unique = unique
        self.on_add: Adding | None = None
        self.on_edit: Editing | None = None
        self.on_remove: Removing | None = None

    def secret(self, column: str, value: object) -> bool:
        return any(self._secret(name, value) for name in [column, *self.former_names.get(column, ())])

    def adding(self, add: Adding) -> Adding:
        """Have a function make the rows that the GM adds or pastes. It gets the scene, and each row's values."""
        self.on_add = add
        return add

    def editing(self, edit: Editing) -> Editing:
        """Have a function change each row that the GM edits or pastes over. It gets the row, and what is to change."""
        self.on_edit = edit
        return edit

    def removing(self, remove: Removing) -> Removing:
        """Have a function take out each row that the GM removes."""
        self.on_remove = remove
        return remove


Fields: TypeAlias = dict[str, Input | Derived | Rows]


def inputs_among(fields: Fields) -> dict[str, Input]:
    return {name: field for name, field in fields.items() if isinstance(field, Input)}


def _fitted(name: str, field: Input, value: object) -> object:
    return None if value is None else field.checked(name, field.nearest(value))


class Draft:
    """A state, and the changes staged on it. `names` gives each actor's name, and `nonce` makes new rows' ids.

    It has `sheets` only in a world with links.
    """

    def __init__(
        self,
        state: State,
        names: dict[str, str],
        nonce: str = "",
        sheets: Sheets | None = None,
        known: State | None = None,
    ) -> None:
        self.sheets = sheets
        self.state = dict(state)
        # What players have been told. It differs where `state` is the truth, and by the secret changes that are staged.
        self.known = dict(state if known is None else known)
        self.names = names
        self.nonce = nonce
        self.changes: list[Change] = []
        # The row that a move is on, and the one that causes the next change, which differs within a `Scene.part`.
        self.row: list[str] | None = None
        self.cause: list[str] | None = None
        # Is told whose record a pack is about to read.
        self.on_read: Callable[[str], None] | None = None
        self._copied: set[str] = set()
        self._rows_made: dict[str, int] = {}

    def new_row_id(self, subject: str, name: str) -> str:
        """Counted for each list, or an id would tell how many secret changes came before it."""
        count = self._rows_made[f"{subject}/{name}"] = self._rows_made.get(f"{subject}/{name}", 0) + 1
        return f"{self.nonce}-{name}-{count}"

    def _copy_holders(self, path: list[str]) -> None:
        """A draft shares each of the books' dicts until a change reaches it."""
        key = "\n".join(path)
        if path and key not in self._copied:
            self._copied.add(key)
            self._copy_holders(path[:-1])
            for state in (self.state, self.known):
                if isinstance(shared := at_path(state, path), dict):
                    at_path(state, path[:-1])[path[-1]] = shared.copy()

    def stage(self, change: Change) -> None:
        self._copy_holders(change["path"][:-1])
        self.changes.append(change)
        if self.cause and not (change["op"] == "create" and change["path"] == self.cause):
            change["needs"], change["vital"] = self.cause, self.cause == self.row
            if at_path(self.state, self.cause) is None:
                # The fold skips a change whose cause has gone, so a row that the move has removed goes last.
                self.changes.sort(key=lambda each: each["op"] == "remove" and each["path"] == self.cause)
        if change["op"] == "take" and (short := shortfall(self.state, change)):
            # The rest of the move reads what there will be if the GM allows it.
            apply(self.state, {**change, "op": "add", "value": min(0, short - change["value"])})
        else:
            apply(self.state, change)
        if not change.get("secret"):
            apply(self.known, change)


class Record:
    """One pack's record of a character or of the world, or one row of a list in it."""

    def __init__(self, draft: Draft, path: list[str], fields: Fields, rows: Rows | None = None) -> None:
        self.draft = draft
        self.path = path
        self.fields = fields
        self.id = path[-1]
        self._rows = rows
        # A viewer's record lists only the fields that they may know. What is derived from the others finds them blank.
        self.declared = fields

    def __getitem__(self, name: str) -> Any:
        if self.draft.on_read:
            self.draft.on_read(self.path[0])
        return self._value(name)

    def _value(self, name: str) -> Any:
        field = self._field(name)
        if isinstance(field, Derived):
            return guarded_or("?", self.path[1], name, lambda: as_json(field.value(self), field.value))
        if isinstance(field, Rows):
            return self.rows(name)
        sheets = self.draft.sheets
        if sheets and (cell := cell_of(self, name)):
            return sheets.read(cell, self.draft.state, field)
        value = field.retyped(at_path(self.draft.state, [*self.path, name]))
        return field.blank if value is None else value

    def as_told(self) -> "Record":
        """The same record or row, less the secrets that wait for Reveal."""
        sheets = self.draft.sheets
        draft = Draft(self.draft.known, self.draft.names, sheets=sheets and Sheets(sheets.links_of, sheets.cells))
        draft.on_read = self.draft.on_read
        return Record(draft, self.path, self.fields)

    def _stored(self, path: list[str]) -> object:
        if self.draft.on_read:
            self.draft.on_read(path[0])
        return at_path(self.draft.state, path)

    def rows(self, name: str) -> list["Record"]:
        """The rows of a list."""
        rows = self._list(name)
        found = self._stored([*self.path, name])
        ids = found if isinstance(found, dict) else {}
        return [Record(self.draft, [*self.path, name, row], rows.columns, rows) for row in ids]

    def row(self, name: str, row_id: str) -> "Record | None":
        """One row of a list by its id, or None."""
        rows, path = self._list(name), [*self.path, name, row_id]
        return None if self._stored(path) is None else Record(self.draft, path, rows.columns, rows)

    def everyone(self, fields: Fields) -> list[tuple[str, "Record"]]:
        """Each actor's name, and their record in this pack. Unlinked tokens are left out."""
        state, pack = self.draft.state, self.path[1]
        names = [(uuid, name) for uuid, name in self.draft.names.items() if pack in state.get(uuid, ())]
        names = [(uuid, name) for uuid, name in names if not uuid.startswith("Scene.")]
        return [(name, Record(self.draft, [uuid, pack], fields)) for uuid, name in names]

    def set(self, name: str, value: object, *, secret: bool | None = None) -> None:
        """Give a field a new value."""
        self._stage(
            name, {"op": "set", "path": [*self.path, name], "value": _fitted(name, self._input(name), value)}, secret
        )

    def add(self, name: str, amount: int, *, secret: bool | None = None) -> None:
        """Add to a number, or subtract with a negative amount. The sum stops at the field's bounds."""
        if not amount:
            return
        change = self._counting("add", name, amount)
        before, low, high = self._value(name), change["low"], change["high"]
        # A pack may have narrowed the range since the value was stored.
        if before is not None and (before > high if amount > 0 else before < low):
            return

        def stops(value: int | None) -> bool:
            return value is not None and (value + amount > high if amount > 0 else value + amount < low)

        if stops(before):
            change["stopped"] = True
        if stops(before) != stops(self.as_told()._value(name)):
            change["seems_stopped"] = not stops(before)
        self._stage(name, change, secret)

    def take(self, name: str, amount: int, *, start: int | None = None) -> None:
        """Draw on a supply, or on a number of a character's. If it runs out before this card's turn, the card is void.

        `start` is what the supply holds while it has no stored value, in place of the field's default.
        """
        change = self._counting("take", name, amount)
        if amount < 0:
            raise Mistake(f'A negative amount cannot be taken from "{name}". Use add.')
        if amount or start is not None:
            self._stage(name, change if start is None else {**change, "base": start}, False)

    def add_row(self, name: str, values: Data, *, row_id: str = "") -> "Record":
        """Add a row to a list. Cards that give one `row_id` make it once, and it stays while one of them stands."""
        rows = self._list(name)
        path = [*self.path, name, row_id or self.draft.new_row_id(self.path[0], name)]
        row = Record(self.draft, path, rows.columns, rows)
        values = {column: _fitted(column, row._input(column), value) for column, value in values.items()}
        listed = self.row(name, row_id) if row_id else None
        told = {column: value for column, value in values.items() if not rows.secret(column, value)}
        change: Change = {"op": "create", "path": path, "value": told, "about": values["name"]}
        if listed:
            self.draft.stage({**change, "again": True})
            return listed
        self.draft.stage(change)
        for column, value in values.items():
            if column not in told and value != row[column]:
                row.set(column, value)
        return row

    def remove(self) -> None:
        """Take this row out of its list."""
        self.draft.stage({"op": "remove", "path": self.path, "about": self["name"]})

    def _field(self, name: str) -> Input | Derived | Rows:
        if name not in self.declared:
            raise Mistake(f'The record has no field "{name}". It has: {", ".join(self.declared) or "none"}.')
        return self.declared[name]

    def _list(self, name: str) -> Rows:
        field = self._field(name)
        if not isinstance(field, Rows):
            raise Mistake(f'The field "{name}" is not a list of Rows.')
        return field

    def _input(self, name: str) -> Input:
        field = self._field(name)
        if not isinstance(field, Input):
            raise Mistake(f'The field "{name}" is a list or is derived, so it cannot be set or added to.')
        return field

    def _counting(self, op: Literal["add", "take"], name: str, amount: int) -> Change:
        field = self._input(name)
        if not isinstance(field, Number):
            raise Mistake(f'The field "{name}" is not a Number, so it cannot be added to or taken from.')
        # The ledger would skip the whole entry.
        if not isinstance(amount, int):
            raise Mistake(f'Only a whole number can be added to or taken from "{name}", not {amount!r}.')
        path = [*self.path, name]
        held = at_path(self.draft.state, path)
        base = self._value(name) if isinstance(held, str) else field.blank
        cell = cell_of(self, name)
        low, high = cell.bounds(field) if cell else (field.low, field.high)
        # Even from a sheet that is below the field's range, nothing can be taken that is not there.
        low = field.low if op == "take" else low
        return {"op": op, "path": path, "value": amount, "base": base, "low": low, "high": high, "lenient": True}

    def _stage(self, name: str, change: Change, secret: bool | None) -> None:
        if self._rows:
            change["about"] = self["name"]
        elif self.draft.sheets and (cell := cell_of(self, name)):
            change = self.draft.sheets.difference(cell, self.draft.state, self._input(name), change)
        elif is_linked(self, name):
            change["unwritten"] = "missing"
        if change["op"] != "set" and change.get("base", 0) is None and self._value(name) is None:
            # Nobody counts it, so no card says that it has changed.
            change["again"] = True
        if secret or (secret is None and self._rows and self._rows.secret(name, change["value"])):
            change["secret"] = True
        self.draft.stage(change)


def is_linked(record: Record, name: str) -> bool:
    sheets, (subject, pack) = record.draft.sheets, record.path[:2]
    if not (sheets and len(record.path) == 2 and subject in sheets.cells and sheets.link(pack, name)):
        return False
    return is_linkable(name, record.fields.get(name))


def cell_of(record: Record, name: str) -> Cell | None:
    """The value on the sheet that a field follows, if it is linked and this character's sheet has one."""
    sheets, field = record.draft.sheets, record.fields.get(name)
    if sheets and isinstance(field, Input) and is_linked(record, name):
        return sheets.cell(record.path[0], record.path[1], name, field)
    return None


def has_secrets(record: Record) -> bool:
    return bool(at_path(record.draft.state, record.path) != at_path(record.draft.known, record.path))


def plain(record: Record, *, ids: bool = False) -> Data:
    """The fields that have labels, as JSON. With `ids`, each row has its id."""
    values: Data = {"id": record.id} if ids and len(record.path) > 2 else {}
    for name, field in record.fields.items():
        if field.label:
            values[name] = [plain(row, ids=ids) for row in record[name]] if isinstance(field, Rows) else record[name]
    return values
