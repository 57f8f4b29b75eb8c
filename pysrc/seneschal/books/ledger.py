"""The fold: entries in, records out. It knows no pack, so a ledger stays whole when its pack changes or goes.

A change's path is `[subject, pack, field]` or `[subject, pack, list, row, column]`. The subject is an actor's UUID,
or WORLD. Two states are kept: `truth`, and what players have been told, `known`, which a secret change skips.
"""

from typing import Any

from seneschal.engine.jsontext import dumps, loads
from seneschal.engine.text import Data, Text, _

FORMAT = 1
WORLD = "world"
_ENTRY_SHAPE = {"id": str, "card": str, "at": (int, float), "claims": list, "steps": list, "changes": list}


def is_entry(entry: Any) -> bool:
    """Whether this is an entry of a format that this release can fold."""
    if not isinstance(entry, dict) or entry.get("v") != FORMAT:
        return False
    for name, kind in _ENTRY_SHAPE.items():
        if not isinstance(entry.get(name), kind):  # type: ignore[arg-type]
            return False
    return _all_text(entry["claims"] + entry["steps"]) and all(map(_is_change, entry["changes"]))


def _all_text(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _is_change(change: Any) -> bool:
    if not isinstance(change, dict) or not _all_text(change.get("path")) or not _all_text(change.get("needs", [])):
        return False
    op, depth, value = change.get("op"), len(change["path"]), change.get("value")
    if op in ("create", "remove"):
        return depth == 4 and (op == "remove" or isinstance(value, dict))
    if op in ("add", "take"):
        return depth in (3, 5) and isinstance(value, int) and isinstance(change.get("base") or 0, int)
    return depth in (3, 5) and "value" in change if op == "set" else op == "reveal" and 3 <= depth <= 5


def at_path(state: Any, path: list[str], default: Any = None) -> Any:
    for name in path:
        if not isinstance(state, dict) or name not in state:
            return default
        state = state[name]
    return state


def copied(value: Any) -> Any:
    return loads(dumps(value))


def apply(state: Data, change: Data) -> None:
    """Make one change. A change to a row that is not there does nothing."""
    path, op = change["path"], change["op"]
    holder = state
    for depth, name in enumerate(path[:-1]):
        if not isinstance(holder.get(name), dict):
            if depth == 3:
                return
            holder[name] = {}
        holder = holder[name]
    name = path[-1]
    if op == "set":
        holder[name] = change["value"]
    elif op == "create":
        holder[name] = dict(change["value"])
    elif op == "remove":
        holder.pop(name, None)
    else:
        amount = _amount(holder.get(name), change)
        if amount is not None:
            holder[name] = amount + change["value"] if op == "add" else amount - change["value"]


def _amount(stored: Any, change: Data) -> int | None:
    """The number that a change starts from. None is a supply that nobody counts."""
    return stored if isinstance(stored, int) else change.get("base")


def _place(entry: Data) -> tuple[float, str]:
    return entry["at"], entry["id"]


class Ledger:
    """Call `settle` after `put` and `drop`. An entry that comes last, as most do, is folded on its own."""

    def __init__(self) -> None:
        self.entries: dict[str, Data] = {}
        self._arrived: list[Data] = []
        self._stale = False
        self._reset()

    def _reset(self) -> None:
        self.truth: Data = {}
        self.known: Data = {}
        self.sequence: list[Data] = []
        self.by_card: dict[str, list[Data]] = {}
        self.by_subject: dict[str, list[Data]] = {}
        self.claims: dict[str, str] = {}
        self.voided: dict[str, Text] = {}
        self.lost: dict[str, Text] = {}
        self.undone: set[str] = set()
        self.requests: dict[str, Data] = {}

    def put(self, entry: Data) -> None:
        old = self.entries.get(entry["id"])
        if old != entry:
            self.entries[entry["id"]] = entry
            self._arrived.append(entry)
            self._stale |= old is not None or "undo" in entry or "restore" in entry

    def drop(self, entry_id: str) -> None:
        self._stale |= self.entries.pop(entry_id, None) is not None

    def settle(self) -> list[str]:
        """Bring the states up to date, and name the cards whose standing may have changed."""
        arrived, self._arrived = sorted(self._arrived, key=_place), []
        stirred = [entry["card"] for entry in arrived]
        if self._stale or (arrived and self.sequence and _place(arrived[0]) < _place(self.sequence[-1])):
            self._stale = False
            before = {card: self._summary(card) for card in self.by_card}
            self._refold()
            return stirred + [card for card in before if before[card] != self._summary(card)] + list(self.undone)
        for entry in arrived:
            self._fold(entry)
        return stirred

    def _summary(self, card: str) -> tuple[bool, list[str]]:
        return card in self.undone, [e["id"] for e in self.by_card.get(card, []) if e["id"] not in self.voided]

    def _refold(self) -> None:
        self._reset()
        sequence = sorted(self.entries.values(), key=_place)
        self.undone = _undone(sequence)
        restores = [e for e in sequence if "restore" in e and e["gm"] and e["card"] not in self.undone]
        if restores:
            # A restored file stands in for all that came before it. What the file lacks reads as undone.
            cut = [entry["id"] for entry in sequence].index(restores[-1]["id"])
            saved = restores[-1]["restore"]
            lacking = {entry["card"] for entry in sequence[:cut]} - {entry["card"] for entry in saved}
            sequence = saved + sequence[cut:]
            self.undone = _undone(sequence) | lacking
        for entry in sequence:
            self._fold(entry)

    def _fold(self, entry: Data) -> None:
        card = entry["card"]
        self.sequence.append(entry)
        self.by_card.setdefault(card, []).append(entry)
        subjects = {change["path"][0] for change in entry["changes"]}
        for subject in subjects | {entry.get("actor") or WORLD}:
            self.by_subject.setdefault(subject, []).append(entry)
        if card in self.undone:
            return
        steps = [f"{card}/{step}" for step in entry["steps"]]
        if any(step in self.claims for step in steps):
            self.voided[entry["id"]] = _("Void: this had been done already.")
            return
        fault = self.lost.get(card) or self._fault(entry)
        if fault:
            self.voided[entry["id"]] = self.lost[card] = fault
            self.requests.pop(card, None)
            return
        for claim in steps + entry["claims"]:
            self.claims[claim] = card
        if entry.get("request"):
            self.requests[card] = entry
        elif "done" in entry["steps"]:
            self.requests.pop(card, None)
        for change in entry["changes"]:
            self._change(change)

    def _fault(self, entry: Data) -> Text | None:
        if any(self.claims.get(claim, entry["card"]) != entry["card"] for claim in entry["claims"]):
            return _("Void: another card took this turn first.")
        for change in entry["changes"]:
            if change["op"] == "take":
                left = _amount(at_path(self.truth, change["path"]), change)
                if left is not None and left < change["value"]:
                    return _("Void: there was not enough left.")
            own = change["path"][0] == entry.get("actor") and change["op"] != "reveal"
            shared = change["path"][0] == WORLD and change["op"] == "take" and change["value"] >= 0
            if not (entry["gm"] or own or shared):
                return _("Void: only a GM may change that.")
        return None

    def _change(self, change: Data) -> None:
        # `needs` is the row that caused the change, so undoing the row undoes what followed from it.
        if "needs" in change and at_path(self.truth, change["needs"]) is None:
            return
        if change["op"] == "reveal":
            value = copied(at_path(self.truth, change["path"]))
            if value is not None:
                apply(self.known, {"op": "set", "path": change["path"], "value": value})
            return
        apply(self.truth, change)
        if not change.get("secret"):
            apply(self.known, change)


def _undone(sequence: list[Data]) -> set[str]:
    """The latest word on each card counts, so an undo can be taken back, and two GMs' undos agree."""
    verdicts = {e["undo"]["card"]: e["undo"]["undone"] for e in sequence if "undo" in e and e["gm"]}
    return {card for card, undone in verdicts.items() if undone}
