"""Stored data may be damaged, or written from a player's console. What these functions give is safe to fold."""

from typing import Any, TypeGuard, cast

from seneschal.engine.jsontext import loads
from seneschal.engine.text import Data
from seneschal.stored.facts import BONUS, fixes, joiners
from seneschal.stored.shapes import BLANK, LATER_PARTS, Checkpoint, Entry, MessageData, Opening
from seneschal.stored.versions import CHECKPOINT, ENTRY, MESSAGE, VOLUME

_MAYBE_TEXT = (str, type(None))
_MESSAGE_PARTS = {
    "open": dict,
    "facts": dict,
    "done": dict,
    "entry": dict,
    "receipt": list,
    "runs": list,
    "outdated": list,
    "shown": list,
}
_OPENING = {"move": str, "by": str, "name": str, "values": dict, "to": list, "mode": str, "seats": int, "gm": bool}
_OPENING_EXTRAS = {"actor": _MAYBE_TEXT, "row": _MAYBE_TEXT, "given": dict, "bonus": str, "rows": list, "ruled": list}
_SET_OFF = {"event": dict, "depth": int, "secret": bool}
_ROW = {"actor": str, "data": str, "whisper": list}
_OUTCOME = {"type": str, "text": (str, dict), "tone": str}
_ENTRY = {"id": str, "card": str, "at": (int, float), "gm": bool, "claims": list, "steps": list, "changes": list}
_ENTRY_EXTRAS = {"actor": _MAYBE_TEXT, "notes": list, "rulings": dict, "unveil": str, "restore": list, "names": dict}
_TIME = (int, float)
_RESTORE_EXTRAS = {"lacks": list, "compared": _TIME}
_CHECKPOINT = {**{name: type(blank) for name, blank in BLANK.items()}, "cut": _TIME}
_LATER = {name: blank for name, blank in BLANK.items() if name in LATER_PARTS}
_VOLUME = {"id": str, "first": _TIME, "last": _TIME}
_REQUEST = {"open": dict, "facts": dict, "whisper": list}


def parsed(text: Any) -> Any:
    """JSON from a flag, a setting or a file. None if it is not JSON."""
    try:
        return loads(text) if isinstance(text, str) else None
    except ValueError:
        return None


def has(value: Any, shape: Data, extras: Data | None = None) -> bool:
    """Whether this is a dict with the types in `shape`, and with those in `extras` where it has them at all."""
    if not isinstance(value, dict):
        return False
    for name in shape:
        if not isinstance(value.get(name), shape[name]):
            return False
    return not extras or not [name for name in extras if name in value and not isinstance(value[name], extras[name])]


def read_message(stored: Any) -> MessageData | None:
    """In today's version. Its opening and its entry are checked when the card is folded."""
    data: MessageData = MESSAGE.upgraded(stored)
    if not has(data, {}, _MESSAGE_PARTS):
        return None
    done, facts = data.get("done"), data.get("facts", {})
    if done is not None and not (_is_ending(done) and has(done, {"blocks": list}) and _are_strings(done.get("saw"))):
        return None
    sound = [has(joiner, {"name": str, "values": dict}) for joiner in joiners(facts).values()]
    sound += [_is_played(run) for run in data.get("runs", ())]
    sound += [_is_place(place) for place in data.get("outdated", ())]
    sound += [has(roll, {}, {"cards": list}) for roll in data.get("shown", ())]
    sound.append(BONUS not in facts or has(facts[BONUS], {"amount": int, "by": str}))
    return data if all(sound + [has(fix, {"who": str, "values": dict}) for fix in fixes(facts)]) else None


def is_opening(opening: Any) -> TypeGuard[Opening]:
    if not has(opening, _OPENING, _OPENING_EXTRAS) or [row for row in opening.get("rows", ()) if not has(row, _ROW)]:
        return False
    if "set_off" in opening and not has(opening["set_off"], _SET_OFF):
        return False
    are_texts = _is_text(opening.get("title")) and _is_text(opening.get("subtitle", ""))
    return _are_strings(opening["to"]) and are_texts and has(opening, {}, {"names": dict})


def read_entry(stored: Any) -> Entry | None:
    """In today's version, with any entries that it restores. It must have been given its place."""
    entry: Entry = ENTRY.upgraded(stored)
    if not has(entry, _ENTRY, _ENTRY_EXTRAS):
        return None
    if "restore" in entry:
        restored = _read_entries(entry["restore"])
        if restored is None or not has(entry, {}, _RESTORE_EXTRAS) or not _are_strings(entry.get("lacks", [])):
            return None
        entry["restore"] = restored
        if "start" in entry:
            start = read_checkpoint(entry["start"])
            if start is None:
                return None
            entry["start"] = start
    request = entry.get("request", entry.get("party"))
    sound = (
        _are_strings(entry["claims"] + entry["steps"])
        and not [change for change in entry["changes"] if not _is_change(change)]
        and ("done" not in entry or _is_ending(entry["done"]))
        and isinstance(entry.get("rights", {}), dict)
        and isinstance(entry.get("cut", 0), _TIME)
        and ("undo" not in entry or has(entry["undo"], {"card": str, "undone": bool}))
        and ("undo" not in entry or _are_strings(entry["undo"].get("rows", [])))
        and ("lost" not in entry or _holds_losses(entry))
        and (request is None or (has(request, _REQUEST) and is_opening(request["open"])))
    )
    return entry if sound else None


def _holds_losses(entry: Any) -> bool:
    heard = entry.get("heard", [0, []])
    has_time = isinstance(heard, list) and len(heard) == 2 and isinstance(heard[0], _TIME) and _are_strings(heard[1])
    return has_time and has(entry, {"lost": dict}) and all(map(_is_text, entry["lost"].values()))


def _read_entries(stored: list[Any]) -> list[Entry] | None:
    entries = [each for each in map(read_entry, stored) if each]
    return entries if len(entries) == len(stored) else None


def read_checkpoint(stored: Any) -> Checkpoint | None:
    checkpoint: Checkpoint = cast(Checkpoint, {**_LATER, **(CHECKPOINT.upgraded(stored) or {})})
    if not has(checkpoint, _CHECKPOINT) or not all(has(v, _VOLUME) for v in checkpoint["volumes"]):
        return None
    kept, records = _read_entries(checkpoint["kept"]), parsed(checkpoint["records"])
    ids = [*checkpoint["undone"], *checkpoint["superseded"], *checkpoint["revealed"], *checkpoint["subjects"]]
    if kept is None or not has(records, {"truth": dict, "known": dict}) or not _are_strings(ids):
        return None
    starts = {restore: start for restore, each in checkpoint["starts"].items() if (start := read_checkpoint(each))}
    return {**checkpoint, "kept": kept, "starts": starts}


def read_volume(text: Any) -> list[Entry] | None:
    volume = VOLUME.upgraded(parsed(text))
    return _read_entries(volume["entries"]) if has(volume, {"entries": list}) else None


def _is_played(run: Any) -> bool:
    return has(run, {"rolls": list}) and _is_place(["", run["rolls"][0]] if run["rolls"] else run.get("of"))


def _is_place(place: Any) -> bool:
    return isinstance(place, list) and len(place) == 2 and isinstance(place[0], str) and isinstance(place[1], int)


def _are_strings(values: Any) -> bool:
    return isinstance(values, list) and not [value for value in values if not isinstance(value, str)]


def _is_text(value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, (str, int, float))
    slots = value.get("slots", {})
    return isinstance(value.get("text"), str) and isinstance(slots, dict) and all(map(_is_text, slots.values()))


def _is_ending(done: Any) -> bool:
    is_sound = has(done, {"reply": dict}) and has(done.get("outcome"), _OUTCOME)
    return is_sound and _are_strings(done.get("observers_of", []))


def _is_on_a_sheet(change: Data) -> bool:
    path, stop = change["path"], change.get("stop", [0, 0, 0])
    is_a_cell = len(path) == 3 and path[0].startswith(("Actor.", "Scene.")) and "@" in path[2]
    is_bounded = "onto" not in change or has(change, {"onto": int, "low": int, "high": int})
    return is_a_cell and is_bounded and isinstance(stop, list) and [type(part) for part in stop] == [int, int, int]


def _is_change(change: Any) -> bool:
    if not isinstance(change, dict) or not _are_strings(change.get("path")):
        return False
    if ("needs" in change or "vital" in change) and not _are_strings(change.get("needs")):
        return False
    if ("onto" in change or "stop" in change) and not _is_on_a_sheet(change):
        return False
    op, depth, value = change.get("op"), len(change["path"]), change.get("value")
    if op in ("create", "remove"):
        return depth == 4 and (op == "remove" or isinstance(value, dict))
    if op in ("add", "take"):
        base = change.get("base")
        if ("low" in change or "high" in change) and not has(change, {"low": int, "high": int}):
            return False
        return depth in (3, 5) and isinstance(value, int) and (base is None or isinstance(base, int))
    return depth in (3, 5) and "value" in change if op == "set" else op == "reveal" and 3 <= depth <= 5
