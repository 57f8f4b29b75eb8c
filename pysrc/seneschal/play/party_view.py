"""The GM's window on the whole party: the calendar, what waits for a ruling, the characters and the lists."""

from seneschal.books import Rows
from seneschal.books.ledger import WORLD
from seneschal.books.stage import GM
from seneschal.engine import Data, Refusal, _
from seneschal.play.blocks import button, buttons, link, section, text, title
from seneschal.play.card_view import card_view, move_of, obstacle
from seneschal.play.catalogue import CALENDAR
from seneschal.play.record_view import facts_of, form_link, lists_of, log_of, move_links, today_in_words
from seneschal.play.seat import Seat


def _requests(seat: Seat, typed: Data) -> list[Data]:
    blocks = []
    for card_id, entry in seat.ledger.requests.items():
        card = seat.cards.get(card_id)
        if card is None or card.root is None:
            name = seat.world.names.get(entry.get("actor") or "", "")
            again = button(_("Post it again"), "repost", card=card_id)
            tools = buttons(again, button(_("Cancel"), "undo", card=card_id, undone=True))
            gone = text(_("Its card is no longer in chat."), "muted")
            blocks.append({"type": "item", "title": entry.get("title", ""), "note": name, "blocks": [gone, *tools]})
        elif not card.closing and not obstacle(seat, card):
            try:
                stage = seat.catalogue.perform(move_of(seat, card), card.opening, card.facts, card_id)
            except Refusal:
                continue
            if any(wait.who == GM for wait in stage.waits):
                own = {name.removeprefix(card_id): value for name, value in typed.items() if name.startswith(card_id)}
                view = card_view(seat, card, own, for_the_books=True)
                blocks.append({"type": "card", "scope": card_id, "blocks": view["blocks"]})
    return blocks


def _due(seat: Seat) -> list[Data]:
    catalogue, blocks = seat.catalogue, []
    for actor, campaigns in catalogue.party():
        for campaign in campaigns:
            record = catalogue.record(campaign, actor, truth=True)
            for move in [move for move in campaign.moves.values() if move.due]:
                listed = isinstance(campaign.record.get(move.on), Rows)
                for row in record[move.on] if listed else [None]:
                    if catalogue.is_offered(move, actor, row and row.id):
                        go = buttons(form_link(seat, move.title, move.id, actor, row and row.id))
                        about = row["name"] if row else move.title
                        blocks.append({"type": "item", "title": about, "note": seat.world.names[actor], "blocks": go})
    return blocks


def party_view(seat: Seat, typed: Data, shown_entries: int) -> list[Data]:
    world, catalogue = seat.world, seat.catalogue
    calendar = move_links(seat, catalogue.campaign(CALENDAR), None, "world")
    calendar.append(form_link(seat, _("Set the numbers…"), f"{CALENDAR}.correct:world"))
    waiting = _requests(seat, typed) + _due(seat)
    blocks = [title(_("The party"), today_in_words(seat)), *buttons(*calendar)]
    blocks.append(section(_("Waiting for you"), waiting or [text(_("Nothing."), "muted")]))
    characters = []
    for actor, campaigns in catalogue.party():
        roles = [text(campaign.member, "muted") for campaign in campaigns if campaign.member]
        tools = {**buttons(link(_("Open record"), "record", actor=actor))[0], "quiet": True}
        characters.append({"type": "item", "title": world.names[actor], "blocks": [*roles, tools], "inline": True})
    blocks.append(section(_("Characters"), characters or [text(_("No player owns an actor yet."), "muted")]))
    for campaign in catalogue.campaigns():
        if campaign.world:
            record, edit = catalogue.record(campaign, WORLD, truth=True), f"{campaign.pack.name}.correct:world"
            moves = move_links(seat, campaign, None, "world")
            moves += [form_link(seat, _("Edit values…"), edit)] if edit in campaign.moves else []
            inside = facts_of(seat, record, []) + lists_of(seat, campaign, record, []) + buttons(*moves)
            blocks.append(section(campaign.pack.title, inside, folded=False))
    files = buttons(button(_("Save records to a file"), "save"), button(_("Restore from a file…"), "restore"))
    return blocks + files + log_of(seat, None, shown_entries, {"view": "party"})
