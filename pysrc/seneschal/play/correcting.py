"""The GM's form for correcting a card's values, and dropping those who joined it."""

from seneschal.books.stage import GM, LEAD
from seneschal.engine import Data, Refusal, Text, _
from seneschal.play.blocks import Form, button, buttons, section, title
from seneschal.play.card import Card
from seneschal.play.seat import Seat
from seneschal.play.standing import move_of, stage_of


def _forms(seat: Seat, card: Card, typed: Data) -> list[tuple[str, Text, Form]]:
    """For the leader and then each member: their id, their name, and their values as they stand."""
    move = move_of(seat, card)
    stage = stage_of(seat, card, move)
    values = stage.fixed(LEAD, card.opening["values"])
    asks = move.rule.joining.asks if move.rule and move.rule.joining else {}
    scene = seat.catalogue.set_scene(move, card.opening, {})[1]
    scene.typed = values
    # The GM is offered what a player's form leaves out, such as a modifier.
    scene.by_gm = True
    inputs = {name: spec for name, spec in move.inputs(scene).items() if name not in asks}
    forms = [(LEAD, card.opening.get("name") or card.opening["title"], Form(inputs, typed, f"{LEAD}/", values))]
    return forms + [(m["id"], m["name"], Form(asks, typed, f"{m['id']}/", m["values"])) for m in stage.members]


def corrections(seat: Seat, card: Card, typed: Data, nonce: str) -> Data:
    """A fact for each form that the GM has typed in."""
    forms = _forms(seat, card, typed)
    touched = [(who, form) for who, _name, form in forms if any(form.scope + name in typed for name in form.inputs)]
    if not touched:
        raise Refusal("card", _("Nothing has been changed."))
    return {f"{GM}|fix|{nonce}/{who}": {"who": who, "values": form.values()} for who, form in touched}


def correction_view(seat: Seat, card: Card, typed: Data) -> list[Data]:
    blocks = [title(_("Correct: {title}", title=card.opening["title"]), _("The dice already rolled are kept."))]
    for who, name, form in _forms(seat, card, typed):
        drop = [] if who == LEAD else [button(_("Drop {name}", name=name), "drop", card=card.id, who=who)]
        blocks.append(section(name, form.blocks() + buttons(*drop)))
    return blocks + buttons(button(_("Apply"), "correct", primary=True, card=card.id))
