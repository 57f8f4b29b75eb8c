"""A character's record, the GM's lists, and who changed what and when."""

from typing import Any

from seneschal.books import Campaign, Derived, Record, Rows
from seneschal.books.ledger import WORLD, at_path
from seneschal.books.record import Draft, stored
from seneschal.books.scene import shown
from seneschal.books.stage import calendar
from seneschal.engine import Data, Flag, Text, _
from seneschal.play.blocks import button, buttons, fact, link, section, text, title
from seneschal.play.card_view import UNDONE, may_read
from seneschal.play.lines import changes_of, visible
from seneschal.play.posting import moment
from seneschal.play.seat import Seat

PAGE = 20


def form_link(seat: Seat, label: Text, move: str, actor: str | None = None, row: str | None = None) -> Data:
    at = {"moment": moment(seat)} if move.startswith("seneschal.") else {}
    return link(label, "form", move=move, actor=actor, row=row, **at)


def move_links(seat: Seat, campaign: Campaign, actor: str | None, on: str, row: str | None = None) -> list[Data]:
    return [form_link(seat, m.title, m.id, actor, row) for m in seat.catalogue.offered(campaign, actor, on, row)]


def record_data(seat: Seat, actor: Any) -> Data | None:
    """For macros: the record as far as this user may see it."""
    world, catalogue = seat.world, seat.catalogue
    if not isinstance(actor, str) or actor not in world.actors:
        return None
    today = calendar(seat.ledger)
    data: Data = {"actor": actor, "name": world.names[actor], "mission": today["mission"], "session": today["session"]}
    for campaign in catalogue.campaigns() if world.owns(world.me, actor) else ():
        if campaign.record and catalogue.is_member(campaign, actor):
            record = catalogue.record(campaign, actor, truth=world.gm)
            data[campaign.pack.name] = _plain(record, catalogue.hidden(campaign, actor))
    return data


def _plain(record: Record, hidden: list[str]) -> Data:
    fields = {name: field for name, field in record.fields.items() if name not in hidden and field.label}
    return {
        name: [{"id": row.id, **_plain(row, [])} for row in record[name]] if isinstance(field, Rows) else record[name]
        for name, field in fields.items()
    }


def facts_of(seat: Seat, record: Record, skip: list[str]) -> list[Data]:
    """A record's or a row's values. The GM sees which of them the player does not know, and can reveal each."""
    facts, reveals = [], []
    known = Record(Draft(seat.ledger.known, {}), record.path, record.fields)
    for name, field in record.fields.items():
        if name in skip or isinstance(field, Rows) or not field.label:
            continue
        value = record[name]
        if seat.world.gm and name in stored(record.fields) and value != known[name]:
            told = shown(stored(record.fields)[name], known[name])
            both = _("{value} (players see {told})", value=shown(stored(record.fields)[name], value), told=told)
            facts.append(fact(field.label, both, "secret"))
            reveals.append(_reveal(_("Reveal: {what}", what=field.label), record, [*record.path, name]))
        elif value not in ("", None) and not (isinstance(field, Flag) and not value):
            facts.append(fact(field.label, value if isinstance(field, Derived) else shown(field, value)))
    return [{"type": "facts", "blocks": facts}, *buttons(*reveals)]


def _reveal(label: Text, record: Record, path: list[str]) -> Data:
    return button(label, "reveal", path=path, about=record["name"] if len(record.path) == 4 else "")


def lists_of(seat: Seat, campaign: Campaign, record: Record, skip: list[str]) -> list[Data]:
    gm, pack = seat.world.gm, campaign.pack.name
    actor = None if record.path[0] == WORLD else record.path[0]
    blocks = []
    for name, field in record.fields.items():
        if not isinstance(field, Rows) or name in skip or not (gm or record[name]):
            continue
        items = []
        for row in record[name]:
            tools = move_links(seat, campaign, actor, name, row.id)
            if gm:
                tools.append(form_link(seat, _("Edit"), f"{pack}.edit:{name}", actor, row.id))
                tools.append(form_link(seat, _("Remove"), f"{pack}.remove:{name}", actor, row.id))
            if gm and at_path(seat.ledger.known, row.path) is None:
                tools.append(_reveal(_("Reveal"), row, row.path))
            items.append(
                {"type": "item", "title": row["name"], "blocks": facts_of(seat, row, ["name"]) + _quiet(tools)}
            )
        if gm:
            add, paste = f"{pack}.add:{name}", f"{pack}.paste:{name}"
            items += _quiet([form_link(seat, _("Add…"), add, actor), form_link(seat, _("Paste…"), paste, actor)])
        blocks.append(section(field.label, items, folded=not record[name], note=str(len(record[name]))))
    return blocks


def _quiet(tools: list[Data]) -> list[Data]:
    return [{**block, "quiet": True} for block in buttons(*tools)]


def record_view(seat: Seat, actor: str, shown_entries: int) -> list[Data]:
    world, catalogue = seat.world, seat.catalogue
    if actor not in world.actors or not world.owns(world.me, actor):
        return [text(_("This record is not yours to see, or its character no longer exists."), "warning")]
    blocks, enrol = [title(world.names[actor], today_in_words(seat))], []
    for campaign in catalogue.campaigns():
        edit = f"{campaign.pack.name}.correct:actor"
        if not catalogue.is_member(campaign, actor):
            enrol.append({**form_link(seat, _("Make a {member}…", member=campaign.member or ""), edit, actor)})
            enrol[-1]["command"]["typed"] = {"member": "true"}
        elif campaign.record:
            record, hidden = catalogue.record(campaign, actor, truth=world.gm), catalogue.hidden(campaign, actor)
            moves = move_links(seat, campaign, actor, "actor")
            if world.gm and edit in campaign.moves:
                moves.append(form_link(seat, _("Edit values…"), edit, actor))
            inside = facts_of(seat, record, [*hidden, "member"]) + buttons(*moves)
            blocks.append(
                section(campaign.member or campaign.pack.title, inside + lists_of(seat, campaign, record, hidden))
            )
    if len(blocks) == 1:
        blocks.append(text(_("Nothing is recorded for this character yet."), "muted"))
    blocks += buttons(*enrol) if world.gm else []
    return blocks + log_of(seat, actor, shown_entries, {"view": "record", "actor": actor})


def today_in_words(seat: Seat) -> Text:
    today = calendar(seat.ledger)
    if today["between_missions"]:
        return _(
            "Before mission {mission} · game session {session}", mission=today["mission"], session=today["session"]
        )
    return _("Mission {mission} · game session {session}", mission=today["mission"], session=today["session"])


def log_of(seat: Seat, actor: str | None, most: int, route: Data) -> list[Data]:
    """The latest entries that touch an actor, or, with None, all of them."""
    ledger = seat.ledger
    items: list[Data] = []
    entries = ledger.by_subject.get(actor, []) if actor else ledger.sequence
    hidden = {c.pack.name: seat.catalogue.hidden(c, actor) for c in seat.catalogue.campaigns()} if actor else {}
    for index in range(len(entries) - 1, -1, -1):
        if len(items) == most:
            items += buttons(button(_("Show older"), "open", route={**route, "entries": most * 5}))
            break
        item = _log_item(seat, entries[index], actor, hidden)
        items += [item] if item else []
    if seat.unreadable:
        note = _("Entries that are damaged, or from a newer version, and are left out: {n}", n=len(seat.unreadable))
        items.insert(0, text(note, "warning"))
    return [section(_("Changes"), items, folded=False)] if items else []


def _log_item(seat: Seat, entry: Data, actor: str | None, hidden: dict[str, list[str]]) -> Data | None:
    world, ledger = seat.world, seat.ledger
    changes = [change for change in entry["changes"] if actor in (None, change["path"][0])]
    if not world.gm:
        # With its pack gone, nothing says which fields were secret, so they all are.
        changes = [
            c for c in changes if not c.get("secret") and c["path"][2] not in hidden.get(c["path"][1], c["path"])
        ]
    readable = may_read(seat, entry)
    notes = entry.get("notes") if readable and isinstance(entry.get("notes"), list) else []
    outcome = [entry["done"].get("outcome")] if readable and isinstance(entry.get("done"), dict) else []
    if not (changes or notes or outcome or (readable and (entry["claims"] or "undo" in entry or "restore" in entry))):
        return None
    blocks = [text(note, "warning") for note in notes or []]
    blocks += [fact(_("Outcome"), block["text"], block["tone"]) for block in visible(outcome, world.gm)]
    blocks += changes_of(seat.catalogue, changes, {} if actor or entry.get("actor") else world.names)
    undone = entry["card"] in ledger.undone
    fault = UNDONE if undone else ledger.voided.get(entry["id"])
    blocks += [text(fault, "warning")] if fault else []
    if world.gm and "undo" not in entry and (undone or not fault):
        blocks += _quiet([button(_("Redo") if undone else _("Undo"), "undo", card=entry["card"], undone=not undone)])
    name = "" if actor else world.names.get(entry.get("actor") or "", "")
    what = entry.get("title", "") if readable or not entry.get("actor") else _("Changed by the GM")
    note = _("{by}, mission {mission}", by=str(entry.get("by")), mission=str(entry.get("mission")))
    heading = _("{name}: {title}", name=name, title=what) if name else what
    return {"type": "item", "title": heading, "note": note, "at": entry["at"], "struck": bool(fault), "blocks": blocks}
