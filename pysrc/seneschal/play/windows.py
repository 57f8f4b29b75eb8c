"""What the Seneschal window shows for each route: the launcher, a form, a record, the party, or a card."""

from seneschal.books import Campaign
from seneschal.engine import Choice, Data, Refusal, Text, _
from seneschal.play.blocks import Form, button, buttons, link, section, text, title
from seneschal.play.card_view import card_view, correction_view
from seneschal.play.lines import advice_of, changes_of, lines_of, outcome_of, visible
from seneschal.play.party_view import party_view
from seneschal.play.posting import Posting, moment
from seneschal.play.record_view import PAGE, form_link, move_links, record_view, today_in_words
from seneschal.play.seat import Seat

STALE = _("The mission or the session has moved on since this form was opened.")


def window_view(seat: Seat, route: Data, typed: Data) -> Data:
    world, name = seat.world, route["view"]
    mine = world.my_actors()
    chosen = typed.get("as", route.get("actor") or ("" if world.gm or not mine else mine[0]))
    actor = chosen if chosen in mine else None
    try:
        blocks = _body(seat, route, typed, actor, mine)
    except Refusal as refusal:
        blocks = [text(refusal.message, "warning")]
    tabs = [link(_("Rules"), "launcher", actor=actor)]
    tabs += [link(_("Record"), "record", actor=actor)] if actor else []
    tabs += [link(_("Party"), "party")] if world.gm else []
    tabs = [{**tab, "current": tab["command"]["route"]["view"] == name} for tab in tabs]
    return {"blocks": [{"type": "tabs", "items": [*tabs, button(_("Roll history"), "history")]}, *blocks], "live": True}


def _body(seat: Seat, route: Data, typed: Data, actor: str | None, mine: list[str]) -> list[Data]:
    name, entries = route["view"], route.get("entries", PAGE)
    if name == "form":
        return _form(seat, route, typed)
    if name == "record":
        return record_view(seat, route["actor"], entries)
    if name == "launcher" or not seat.world.gm:
        return _launcher(seat, actor, mine)
    card = seat.cards.get(route.get("card", ""))
    if card and name == "card":
        return [{"type": "card", "scope": "", "blocks": card_view(seat, card, typed, for_the_books=True)["blocks"]}]
    return correction_view(seat, card, typed) if card and card.opening else party_view(seat, typed, entries)


def _calculators(seat: Seat, campaign: Campaign, mine: list[str]) -> list[Data]:
    """Once a campaign has members, a player is offered only the rules that one of their own has been told of."""
    catalogue, rules = seat.catalogue, list(campaign.pack.rules.values())
    if not seat.world.gm and any(campaign in campaigns for _actor, campaigns in catalogue.party()):
        untold = [catalogue.hidden(campaign, actor) for actor in mine or [""]]
        rules = [rule for rule in rules if any(rule.id not in hidden for hidden in untold)]
    return [form_link(seat, rule.title, rule.id) for rule in rules]


def _launcher(seat: Seat, actor: str | None, mine: list[str]) -> list[Data]:
    world, catalogue = seat.world, seat.catalogue
    options: dict[str, Text] = {"-": _("No character"), **{uuid: world.names[uuid] for uuid in mine}}
    blocks = [title(_("Rules"), today_in_words(seat))]
    blocks += Form({"as": Choice(_("Character"), options, actor or "-")}, {}).blocks() if mine else []
    calculators = []
    for campaign in catalogue.campaigns():
        if actor and catalogue.is_member(campaign, actor):
            moves = move_links(seat, campaign, actor, "actor")
            plain = [rule for rule in campaign.pack.rules.values() if rule.id not in campaign.moves]
            moves += [
                form_link(seat, r.title, r.id, actor) for r in plain if r.id not in catalogue.hidden(campaign, actor)
            ]
            blocks += [section(campaign.pack.title, buttons(*moves))] if moves else []
        rules = _calculators(seat, campaign, mine)
        calculators += [section(campaign.pack.title, buttons(*rules))] if rules else []
    if not actor:
        return blocks + calculators
    return [*blocks, section(_("Calculators"), calculators, folded=True, note=_("no record, no limits"))]


def _form(seat: Seat, route: Data, typed: Data) -> list[Data]:
    if route.get("moment", moment(seat)) != moment(seat):
        raise Refusal("rule", STALE)
    posting = Posting(seat, route, typed)
    move, opening = posting.move, posting.opening
    about = " · ".join([name for name in (opening["name"], posting.about) if name])
    blocks = [title(move.title, about or (today_in_words(seat) if move.on == "world" else move.campaign.pack.title))]
    if route.get("offer"):
        blocks.append(text(_("It has been a while since this table last played. Is this a new game session?")))
    blocks += posting.form.blocks()
    label = _("Post card") if not move.gm else move.title if move.card else _("Save")
    submit, advice = [button(label, "post", primary=True, route=route)], []
    try:
        stage = seat.catalogue.perform(move, posting.from_form("public"), {})
    except Refusal as refusal:
        preview = [text(refusal.message, "muted")]
    else:
        preview = visible(lines_of(stage), seat.world.gm)
        advice = advice_of(stage)
        if stage.refusal:
            preview = [text(stage.refusal.message, "warning")]
        elif stage.finished and stage.runs:
            preview += visible([outcome_of(move, stage)], seat.world.gm)
        if move.gm and not stage.refusal:
            preview += changes_of(seat.catalogue, stage.draft.changes, {} if opening["actor"] else seat.world.names)
        for wait in stage.waits:
            if wait.kind == "limit":
                preview.append(text(wait.label, "warning"))
                if move.gm:
                    submit = [button(_("Allow it anyway"), "post", route=route, allow=True)]
            elif wait.kind == "ruling" and not move.gm:
                preview.append(text(_("The GM rules on this first."), "muted"))
    blocks += [{"type": "preview", "blocks": preview}] if preview else []
    return blocks + posting.address.blocks() + buttons(*submit) + advice
