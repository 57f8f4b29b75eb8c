"""The GM's moves that every campaign gets: correct a record, and add to, paste into, edit or trim its lists."""

from seneschal.books import Campaign, Record, Rows, Scene
from seneschal.books.campaign import Inputs, Move, Play
from seneschal.books.ledger import Ledger
from seneschal.books.record import MOST_ROWS, Fields, as_known, stored
from seneschal.engine import Data, Input, Refusal, Text, Words, _
from seneschal.play.pasted import name_key, read_rows

LONGEST_PASTE = 500_000


def editable(fields: Fields) -> dict[str, Input]:
    """A field with no label is the pack's own."""
    return {name: field for name, field in stored(fields).items() if field.label}


def _current(scene: Scene) -> dict[str, Input]:
    inputs = editable(scene.row.fields)
    scene.prefilled = {name: scene.row[name] for name in inputs}
    return inputs


def _correct(ledger: Ledger, record: Record, values: Data) -> None:
    known = as_known(ledger, record)
    for name, value in values.items():
        if value != record[name]:
            # To go back to what the player believes is no news, and in their log it would give the secret away.
            record.set(name, value, secret=True if value == known[name] else None)


def _add(scene: Scene, name: str, rows: list[Data]) -> None:
    if len(scene.record[name]) + len(rows) > MOST_ROWS:
        raise Refusal("name", _("A list holds {most} rows at most.", most=MOST_ROWS))
    for values in rows:
        scene.record.add_row(name, values)


def _listing(labels: list[Text]) -> Text:
    return _("{first}, {rest}", first=labels[0], rest=_listing(labels[1:])) if len(labels) > 1 else labels[0]


def _register(campaign: Campaign, name: str, title: Text, inputs: Inputs, play: Play, on: str) -> None:
    move = Move(campaign, name, play, title, inputs, on=on, card=False, listed=False)
    campaign.moves[move.id] = move


def _keep_list(campaign: Campaign, ledger: Ledger, name: str, rows: Rows, on: str) -> None:
    columns = editable(rows.columns)

    def paste(scene: Scene, /, text: str) -> None:
        # A name that is on the list already updates its row, so pasting twice adds nothing.
        listed = {name_key(row["name"]): row for row in scene.record[name]}
        pasted, passed_over = read_rows(text, columns)
        for words in passed_over:
            scene.note(_("Passed over"), words)
        new = []
        for values in pasted:
            row = listed.get(name_key(values["name"]))
            if row:
                _correct(ledger, row, values)
            else:
                new.append(values)
        _add(scene, name, new)

    hint = _("A row a line: {columns}", columns=_listing([spec.label for spec in columns.values()]))
    text: dict[str, Input] = {"text": Words(rows.label, most=LONGEST_PASTE, lines=True, hint=hint)}
    add, edit = _("Add to {list}", list=rows.label), _("Edit {list}", list=rows.label)
    _register(campaign, f"add:{name}", add, columns, lambda scene, /, **values: _add(scene, name, [values]), on)
    _register(campaign, f"paste:{name}", _("Paste into {list}", list=rows.label), text, paste, on)
    _register(campaign, f"edit:{name}", edit, _current, lambda s, /, **values: _correct(ledger, s.row, values), name)
    _register(campaign, f"remove:{name}", _("Remove from {list}", list=rows.label), {}, lambda s: s.row.remove(), name)


def add_keeping(campaign: Campaign, ledger: Ledger) -> None:
    def correct(scene: Scene, /, **values: object) -> None:
        enrols = scene.actor and campaign.member and values["member"] and not scene.record["member"]
        _correct(ledger, scene.record, values)
        if enrols:
            campaign.on_enrolment(scene)

    for on, fields in (("actor", campaign.record), ("world", campaign.world)):
        if editable(fields):
            _register(campaign, f"correct:{on}", _("Edit: {pack}", pack=campaign.pack.title), _current, correct, on)
        for name, field in fields.items():
            if isinstance(field, Rows):
                _keep_list(campaign, ledger, name, field, on)
