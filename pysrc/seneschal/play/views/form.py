"""A move's form, with a preview of all that it will roll and change, and the advice on it."""

from seneschal.books.campaign import Move
from seneschal.books.progress import Progress
from seneschal.engine import Refusal, _
from seneschal.engine.inputs import Typed
from seneschal.play.display.blocks import button, buttons, heading, text, title, visible
from seneschal.play.display.changes import changes_in_full
from seneschal.play.display.run import advice_of, lines_of, outcome_of
from seneschal.play.forms.post import NOT_NOW, PostForm
from seneschal.play.forms.request import is_for_each
from seneschal.play.protocol import Block, Route
from seneschal.play.state.seat import Seat
from seneschal.play.views.navigation import today_in_words, way_back


def form_view(seat: Seat, route: Route, typed: Typed) -> list[Block]:
    form = PostForm(seat, route, typed)
    move, gms_own = form.move, form.mover["gm"]
    if move.rule and not route.get("actor") and move.rule.id in seat.catalogue.untold_calculators(move.campaign):
        raise Refusal("rule", NOT_NOW)
    about = " · ".join([name for name in (form.name, form.about) if name])
    blocks: list[Block] = [
        title(move.title, about or (today_in_words(seat) if move.on == "world" else move.campaign.pack.title))
    ]
    if route.get("offer"):
        blocks.append(text(_("It has been a while since this table last played. Is this a new game session?")))
    if gms_own and not move.gm:
        blocks.append(text(_("The player has not been told of this, so only GMs will see it."), "secret"))
    blocks += _left_out(seat, form, typed)
    label = _("Post card") if not gms_own else _("Save") if form.inputs and not move.card else move.title
    submit, advice = button(label, "post", primary=True, route=route), []
    try:
        progress = seat.runner.run(move, form.from_form("public"), {})
    except Refusal as refusal:
        preview: list[Block] = [text(refusal.message, "muted")]
    else:
        preview = preview_of(seat, move, progress)
        advice = advice_of(progress, route, typed)
        if gms_own and any(wait.kind == "limit" for wait in progress.waits):
            submit = button(_("Allow it anyway"), "post", route=route, allow=True)
    others = [button(_("Cancel"), "open", route=way_back(route))] if move.gm or route.get("row") else []
    if seat.world.gm and is_for_each(move):
        shared = {f"{move.id}/{name}": value for name, value in typed.items() if name in form.inputs}
        others.append(button(_("Everyone rolls…"), "open", route={"view": "request", "move": move.id}, typed=shared))
    blocks += form.fields.blocks() + ([{"type": "preview", "blocks": preview}] if preview else [])
    return blocks + advice + form.address.blocks() + buttons(submit, *others, style="footer")


def _left_out(seat: Seat, form: PostForm, typed: Typed) -> list[Block]:
    """A link from a GM's form may give what a character's form leaves to the GM or to the record."""
    if not [name for name in typed if name not in form.inputs and not name.startswith("@")]:
        return []
    gms = seat.runner.inputs(form.move, form.mover, typed, as_gm=True)
    others = {**(form.move.rule.inputs if form.move.rule else {}), **gms}
    return [
        {**text(_("“{label}” is left out: the GM or the record gives it.", label=spec.label), "warning"), "key": name}
        for name, spec in others.items()
        if name in typed and name not in form.inputs
    ]


def preview_of(seat: Seat, move: Move, progress: Progress) -> list[Block]:
    if progress.refusal:
        return [text(progress.refusal.message, "warning")]
    # The form's own fields name the targets.
    lines = [line for line in lines_of(progress) if not (line["type"] == "fact" and "about" in line)]
    preview: list[Block] = [*visible(lines, seat.world.gm, seat.world)]
    if progress.finished and progress.runs:
        preview += visible([outcome_of(move, progress)], seat.world.gm)
    if move.gm and progress.draft.changes:
        names = {} if progress.mover["actor"] and not progress.targets else seat.world.names
        preview += [heading(_("Whatever the dice say") if progress.waits else _("What will change"))] if preview else []
        preview += changes_in_full(seat.catalogue, progress.draft.changes, names)
    for wait in progress.waits:
        if wait.kind == "limit":
            preview.append(text(wait.label, "warning"))
            preview += [] if progress.mover["gm"] else [text(_("If you post it, the GM may still allow it."), "muted")]
        elif wait.kind == "target":
            preview.append(text(wait.label, "muted"))
        elif wait.kind == "ruling" and not move.gm:
            preview.append(text(_("The GM rules on this first."), "muted"))
    return preview
