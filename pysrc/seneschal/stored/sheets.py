"""The shapes of a link to a value on a game system's sheet, and of the mark that is stored beside that value."""

from typing import Any, NotRequired, TypedDict, TypeGuard

from seneschal.stored.checks import has, parsed
from seneschal.stored.versions import Format

MARK = Format()
# How the path of one of Foundry's statuses starts. Its id follows.
STATUSES = "statuses."


class Link(TypedDict):
    """A path in an actor's data or, with an `item`, in that of the actor's item of this name."""

    item: str
    path: str


class SheetValue(Link):
    """What one actor has at a link. `value` is what its sheet shows, and `stored` what its database holds.

    Either is null where there is none, and "" where it is blank. `id` is the item's, and `mark` is JSON.
    The game system's bar of health has a `ceiling`.
    """

    id: str
    value: Any
    stored: Any
    mark: str | None
    ceiling: int | None


class Mark(TypedDict):
    """Written in one update with a `value`: the `total` of the ledger's differences, added to a `base`.

    Its writer knew of so many `edits` by hand and `changes` in the ledger, and that the value `was` this. The last
    `set` that it wrote moved the base by `slip`, to cover an edit. `cell` tells it from a copied actor's.
    """

    v: int
    cell: str
    base: int
    total: int
    value: int
    was: int
    edits: int
    changes: int
    set: list[int]
    slip: int
    by: str
    # Where a write last fell short: after how many `changes`, and the least and the most that their total counts for.
    stop: list[int]
    # Each `PACK/FIELD` whose differences are in the total. An older mark does not say.
    counted: NotRequired[list[str]]


UNMARKED: Mark = {
    "v": MARK.version, "cell": "", "base": 0, "total": 0, "value": 0, "was": 0, "edits": 0, "changes": 0, "set": [],
    "slip": 0, "by": "", "stop": [],
}  # fmt: skip


def read_mark(text: str | None, cell: str) -> Mark | None:
    stored: Mark | None = MARK.upgraded(parsed(text)) if text else None
    if not stored:
        return None
    mark: Mark = {**UNMARKED, **stored}
    sound = has(mark, {name: type(blank) for name, blank in UNMARKED.items()}, {"counted": list})
    sound = sound and all(is_set(part) for part in (mark["set"], mark["stop"]) if part)
    return mark if sound and mark["cell"] == cell else None


def is_set(held: object) -> TypeGuard[list[int]]:
    """A `set` of a linked value is held as its place among those that count, the base that it meant, and its value."""
    return isinstance(held, list) and [type(part) for part in held] == [int, int, int]
