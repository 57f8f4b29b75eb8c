"""What the Seneschal window shows for each route: the launcher, a form, a record, the party, the lists, or a card."""

from seneschal.books import Campaign
from seneschal.books.changes import CALENDAR
from seneschal.engine import Choice, Refusal, Rule, Text, Words, _
from seneschal.engine.inputs import Typed
from seneschal.play.display.blocks import button, buttons, go_to, section, text, title
from seneschal.play.display.form import Form
from seneschal.play.forms.correct import correction_view
from seneschal.play.protocol import Block, Button, Route, SectionBlock, View
from seneschal.play.state.card import NO_OPENING
from seneschal.play.state.seat import Seat
from seneschal.play.views.card import card_view
from seneschal.play.views.form import form_view
from seneschal.play.views.navigation import form_button, move_button, move_buttons, today_in_words
from seneschal.play.views.party import party_view
from seneschal.play.views.record import lists_view, record_view
from seneschal.play.views.request import request_view
from seneschal.play.views.shared import seen_things, shared_view
from seneschal.play.views.sheet_links import links_view


def window_view(seat: Seat, route: Route, typed: Typed) -> View:
    world, name = seat.world, route["view"]
    mine = world.my_actors()
    chosen = typed.get("as", route.get("actor") or ("" if world.gm or not mine else mine[0]))
    actor = chosen if chosen in mine else None
    try:
        blocks = _body(seat, route, typed, actor, mine)
    except Refusal as refusal:
        blocks = [text(refusal.message, "warning")]
    tabs = [go_to(_("Rules"), "launcher", actor=actor)]
    tabs += [go_to(_("Record"), "record", actor=actor)] if actor else []
    if any(seen_things(seat, campaign) for campaign in seat.catalogue.campaigns()):
        tabs.append(go_to(_("Shared"), "shared", actor=actor))
    tabs += [go_to(_("Party"), "party", actor=actor), go_to(_("Lists"), "lists", actor=actor)] if world.gm else []
    tabs += [go_to(_("Editor"), "editor", actor=actor)] if world.gm else []
    tabs = [{**tab, "current": tab["command"]["route"]["view"] == name} for tab in tabs]
    return {"blocks": [{"type": "tabs", "items": [*tabs, button(_("Roll history"), "history")]}, *blocks], "live": True}


def _body(seat: Seat, route: Route, typed: Typed, actor: str | None, mine: list[str]) -> list[Block]:
    name = route["view"]
    if name == "form":
        return form_view(seat, route, typed)
    if name == "record":
        return record_view(seat, route)
    if name == "shared":
        return shared_view(seat, actor, _character(seat, actor, mine) if len(mine) > 1 else [])
    if name == "launcher" or not seat.world.gm:
        return _launcher(seat, actor, mine, str(typed.get("search", "")))
    if name == "editor":
        # The adapter puts the editor under the tabs.
        return []
    if name == "request":
        return request_view(seat, route, typed)
    if name == "links":
        return links_view(seat, route, typed)
    if name == "lists":
        return lists_view(seat, route)
    card = seat.cards.get(route.get("card", ""))
    if card and name == "card":
        blocks = card_view(seat, card, typed, for_the_books=True)["blocks"]
        onward = [go_to(_("Open record"), "record", actor=card.actor)] if card.actor else []
        return [{"type": "card", "scope": "", "blocks": blocks}, *buttons(*onward)]
    return (
        correction_view(seat, card, typed)
        if card and card.opening is not NO_OPENING
        else party_view(seat, route, typed)
    )


def _listed(campaign: Campaign) -> list[Rule]:
    return [rule for rule in campaign.pack.rules.values() if rule.listed]


def _calculators(seat: Seat, campaign: Campaign) -> list[Button]:
    untold = seat.catalogue.untold_calculators(campaign)
    return [form_button(seat, rule.title, rule.id) for rule in _listed(campaign) if rule.id not in untold]


def _moves(seat: Seat, campaign: Campaign, actor: str) -> list[Button]:
    """A member's moves, and the pack's rules that have none."""
    catalogue = seat.catalogue
    plain = [catalogue.move(rule.id, actor) for rule in _listed(campaign) if rule.id not in campaign.moves]
    others = [move_button(seat, move, actor) for move in plain if seat.world.gm or not catalogue.is_untold(move, actor)]
    return move_buttons(seat, campaign, actor, "actor") + others


def _character(seat: Seat, actor: str | None, mine: list[str]) -> list[Block]:
    options: dict[str, Text] = {"-": _("No character"), **{uuid: seat.world.label(uuid) for uuid in mine}}
    return Form({"as": Choice(_("Character"), options, actor or "-")}, {}).blocks() if mine else []


def _launcher(seat: Seat, actor: str | None, mine: list[str], query: str) -> list[Block]:
    catalogue = seat.catalogue
    blocks: list[Block] = [title(_("Rules"), today_in_words(seat)), *_character(seat, actor, mine)]
    blocks += Form({"search": Words(_("Search"), "")}, {"search": query}).blocks()
    own, calculators = [], []
    for campaign in catalogue.campaigns():
        moves = _moves(seat, campaign, actor) if actor and catalogue.is_member(campaign, actor) else []
        own += [section(campaign.pack.title, buttons(*moves, style="grid"))] if moves else []
        rules = _calculators(seat, campaign)
        calculators += [section(campaign.pack.title, buttons(*rules, style="grid"))] if rules else []
    apart = section(
        _("Calculators"), calculators, folded=None if query.strip() else True, note=_("no record, no limits")
    )
    sections = [*own, apart] if actor else calculators
    if not query.strip():
        return [*blocks, *sections]
    # The renderer does the matching, for only it has the user's language.
    return [*blocks, {"type": "found", "query": query, "sections": sections + _gms_moves(seat)}]


def _gms_moves(seat: Seat) -> list[SectionBlock]:
    campaigns = [seat.catalogue.campaign(CALENDAR), *seat.catalogue.campaigns()]
    return [section(c.pack.title, buttons(*move_buttons(seat, c, None, "world"), style="grid")) for c in campaigns]
