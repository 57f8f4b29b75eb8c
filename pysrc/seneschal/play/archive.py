"""The books as a file. Restoring one is a single entry that stands in for all before it, so it can be undone."""

from typing import Any

from seneschal.books.shapes import FORMAT, is_entry
from seneschal.engine import Data, Refusal, _
from seneschal.engine.jsontext import dumps
from seneschal.play.seat import Seat
from seneschal.play.world import NEWER, parsed

KIND = "seneschal-records"
LARGEST_FILE = 20_000_000


def saved(seat: Seat) -> str:
    # The sequence already holds whatever an earlier restore brought.
    entries = [{k: v for k, v in entry.items() if k != "restore"} for entry in seat.ledger.sequence]
    subjects = [actor for actor in seat.ledger.by_subject if actor in seat.world.names]
    return dumps(
        {"format": KIND, "v": FORMAT, "actors": {a: seat.world.names[a] for a in subjects}, "entries": entries}
    )


def _read(text: str) -> tuple[list[Data], Data]:
    """A file's entries, and its characters' names by UUID."""
    if len(text) > LARGEST_FILE:
        raise Refusal("file", _("A records file can be 20 MB at most."))
    file: Any = parsed(text.removeprefix("\ufeff"))
    if not isinstance(file, dict) or file.get("format") != KIND:
        raise Refusal("file", _("This is not a whole records file, as “Save records to a file” writes it."))
    if isinstance(file.get("v"), int) and file["v"] > FORMAT:
        raise Refusal("file", NEWER)
    entries, actors = file.get("entries"), file.get("actors")
    if not isinstance(entries, list) or not isinstance(actors, dict):
        raise Refusal("file", _("This records file has no list of entries or of actors."))
    for number, entry in enumerate(entries, 1):
        if not is_entry(entry) or "restore" in entry or not isinstance(entry.get("gm"), bool):
            raise Refusal("file", _("Entry {n} of this records file is damaged.", n=number))
    return entries, actors


def restoring(seat: Seat, text: str) -> Data:
    """What a restore puts in its entry. A character whom this world has under another id is found by name."""
    entries, actors = _read(text)
    text, notes = dumps(entries), []
    strangers = {uuid: name for uuid, name in seat.world.names.items() if uuid not in actors}
    missing = {uuid: str(name) for uuid, name in actors.items() if uuid not in seat.world.actors}
    for uuid, name in missing.items():
        namesakes = _called(name, strangers)
        if not namesakes:
            notes.append(_("No actor here is called “{name}”, so that record is left out.", name=name))
        elif len(namesakes) > 1 or len(_called(name, missing)) > 1 or not uuid.startswith("Actor."):
            raise Refusal("file", _("More than one character is called “{name}”. Rename all but one.", name=name))
        else:
            text = text.replace(uuid, namesakes[0])
    for pack in sorted({change["path"][1] for entry in entries for change in entry["changes"]}):
        if not seat.catalogue.has(pack):
            notes.append(_("The records of “{pack}” will show once that pack is installed and on.", pack=pack))
    return {"restore": parsed(text), "notes": notes}


def _called(name: str, names: dict[str, str]) -> list[str]:
    return [uuid for uuid, other in names.items() if other.strip().lower() == name.strip().lower()]
