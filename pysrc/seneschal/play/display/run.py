"""What a run of a move has to show: its lines, its odds, its advice and its outcome."""

from collections.abc import Sequence

from seneschal.books.campaign import Move
from seneschal.books.changes import WORLD, at_path
from seneschal.books.progress import Progress, Run
from seneschal.books.shared import Clock, Tokens
from seneschal.engine import Chance, Data, Text, _
from seneschal.engine.inputs import Typed, spell
from seneschal.engine.lines import FactLine
from seneschal.engine.rule import named
from seneschal.engine.text import in_english
from seneschal.play.display.blocks import bar, bars, button, fact, text
from seneschal.play.display.changes import is_seen
from seneschal.play.display.odds import odds_of
from seneschal.play.protocol import AdviceBar, Block, Route
from seneschal.play.state.card import Card
from seneschal.play.state.catalogue import Catalogue
from seneschal.stored.facts import LEAD, writer_of
from seneschal.stored.shapes import Bar, MemberBlock, OutcomeBlock, StoredBlock


def lines_of(progress: Progress, *, hurried: bool = False) -> list[StoredBlock]:
    """The move's lines, with each rule's odds under it and each member's lines gathered under their name."""
    lines: list[StoredBlock] = list(progress.lines)
    for run in [] if progress.refusal else progress.runs[::-1]:
        odds = odds_of(run, hurried=hurried)
        under: list[StoredBlock] = [*_counts_of(run), *([odds] if odds else [])]
        for line in under:
            if run.secret:
                line["secret"] = True
            if run.observers_of:
                line["observers_of"] = run.observers_of
        lines[run.ends_at : run.ends_at] = under
    blocks: list[StoredBlock] = []
    groups: dict[str, MemberBlock] = {}
    names = {member["id"]: member["name"] for member in progress.members}
    for line in _without_repeats(lines):
        member = line.get("member")
        if member is None:
            blocks.append(line)
        elif member in groups:
            groups[member]["blocks"].append(line)
        else:
            groups[member] = {"type": "member", "id": member, "name": names[member], "blocks": [line]}
            blocks.append(groups[member])
    return blocks


def _without_repeats(lines: list[StoredBlock]) -> list[StoredBlock]:
    """Equal rolls that are still to be made, such as the rounds of an `add_up`, share one line."""
    shown: list[StoredBlock] = []
    last, count = None, 0
    for line in lines:
        # That two rolls against targets are equal would tell of those targets.
        may_repeat = line["type"] == "throw" and "dice" not in line and "observers_of" not in line
        waiting = {**line, "key": ""} if may_repeat else None
        last, count = waiting, count + 1 if waiting and waiting == last else 1
        if line["type"] == "throw" and count > 1:
            shown[-1] = {**line, "label": _("{label} × {n}", label=line["label"], n=count)}
        else:
            shown.append(line)
    return shown


def _counts_of(run: Run) -> list[FactLine]:
    """A pool has no total, so the numbers that its rule gives with the result are shown, unless it has noted them."""
    lines = [line for _member, line in run.trace.lines]
    if not (run.reply and [line for line in lines if line["type"] == "throw" and "total" not in line]):
        return []
    noted = [in_english(line["label"]).lower() for line in lines if line["type"] == "fact"]
    counts = {name.replace("_", " "): value for name, value in run.reply.items() if type(value) is int}
    return [fact(name.capitalize(), count) for name, count in counts.items() if name not in ("outcome", *noted)]


def standings_of(catalogue: Catalogue, progress: Progress) -> list[StoredBlock]:
    """Where each clock or pool of tokens stands that a move has changed in everyone's sight."""
    lines: dict[str, StoredBlock] = {}
    for change in progress.draft.changes:
        thing = catalogue.field_at(change["path"])
        if isinstance(thing, (Clock, Tokens)) and change["path"][0] == WORLD and is_seen(catalogue, change):
            value = thing.shown(at_path(progress.draft.known, change["path"], thing.default))
            lines["/".join(change["path"])] = text(_("{name} stands at {value}.", name=thing.title, value=value))
    return list(lines.values())


def in_brief(blocks: Sequence[Block]) -> list[StoredBlock]:
    """The one line that says most about a card: what stops it, else its outcome, its odds, or its last word."""
    texts = [block for block in blocks if block["type"] == "text"]
    warnings = [block for block in texts if block["tone"] == "warning" and "key" not in block]
    ranked: list[StoredBlock] = [*warnings[-1:]]
    ranked += [block for block in blocks if block["type"] == "outcome"]
    charts = [block for block in blocks if block["type"] == "bars" and not block["compact"]]
    for chart in charts[-1:]:
        good = [row for row in chart["rows"] if row["tone"] == "good"]
        rows = [] if "mean" in chart else good or sorted(chart["rows"], key=lambda row: -row["share"])[:2]
        ranked.append({**chart, "title": _("Odds"), "rows": rows, "compact": True})
    return [*ranked, *texts[::-1]][:1]


def no_longer_counts(faces: object) -> FactLine:
    return fact(_("Rolled, but no longer counts"), spell(faces), "muted")


def spare_dice(progress: Progress, card: Card | None) -> list[StoredBlock]:
    """Dice that were rolled on the card and play no part in it now."""
    lines: list[StoredBlock] = []
    grows = any(wait.adds for wait in progress.waits)
    for key, faces in progress.spare_dice().items():
        for message in [message for message in card.accepted if key in message.facts] if card else ():
            secret = bool(message.data.get("gm")) and not progress.mover["gm"]
            rolled = message.cards_drawn(key)[-len(faces) :] or faces
            line = fact(_("Rolled so far"), spell(rolled)) if grows else no_longer_counts(rolled)
            lines.append({**line, "secret": secret})
    return lines


def advice_of(progress: Progress, form: Route | None = None, typed: Typed | None = None) -> list[Block]:
    """On a `form`, a row that has values adds them to what is `typed` when it is clicked."""
    if progress.refusal or [key for key in progress.facts if writer_of(key) == LEAD]:
        return []

    def row_of(label: Text, chance: Chance, values: Data | None = None) -> Bar:
        if not (form and values):
            return bar(label, chance)
        filled = {**(typed or {}), **{name: spell(value) for name, value in values.items()}}
        row: AdviceBar = {**bar(label, chance), "pick": button(label, "open", route=form, typed=filled)}
        return row

    return [bars(title, [row_of(*row) for row in rows()]) for title, rows in progress.advice]


def reply_of(move: Move, progress: Progress) -> tuple[Data, bool]:
    """A finished move's reply, and whether it is the GM's alone."""
    result = progress.result
    runs = [run for run in progress.runs if run.reply and (run.rule is move.rule or result is None)]
    if runs:
        return runs[-1].reply or {}, runs[-1].secret
    return ({"outcome": result.outcome, **result.details} if result else {"outcome": "done"}), False


def outcome_of(move: Move, progress: Progress) -> OutcomeBlock:
    if progress.result:
        outcome = named(move.outcomes, progress.result.outcome)
    elif progress.runs and len([run for run in progress.runs if run.against]) < 2:
        outcome = progress.runs[-1].rule.ending(progress.runs[-1].reply or {})
    else:
        return {"type": "outcome", "text": _("Done"), "tone": "muted"}
    block: OutcomeBlock = {"type": "outcome", "text": outcome.label, "tone": outcome.tone}
    return {**block, "secret": True} if not progress.result and progress.runs[-1].secret else block
