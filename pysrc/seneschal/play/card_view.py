"""A card, and the receipts under it, as one viewer may see them."""

from seneschal.books.campaign import Move
from seneschal.books.stage import GM, LEAD, Wait
from seneschal.engine import Choice, Data, Refusal, Text, _
from seneschal.engine.watchdog import logged
from seneschal.play.blocks import Form, button, buttons, link, section, text, title
from seneschal.play.card import GONE, Card, message_of
from seneschal.play.joining import JoinForm, correction_forms
from seneschal.play.lines import advice_of, lines_of, visible
from seneschal.play.seat import Seat
from seneschal.play.world import Message

MOST_BUTTONS = 4
PRIVATE = _("Rolled privately.")
UNDONE = _("Undone by the GM.")
DELETED = _("A roll on this card was deleted from chat. The books still have it.")


def is_shown(seat: Seat, card: Card) -> bool:
    """Whether this viewer may see all that has happened on a card."""
    return all(seat.world.sees(message) for message in card.standing)


def may_read(seat: Seat, entry: Data) -> bool:
    world = seat.world
    return world.gm or (not entry.get("secret") and world.owns(world.me, entry.get("actor") or ""))


def result_of(seat: Seat, card_id: str) -> Data | None:
    card, ending = seat.cards.get(card_id), seat.booked_ending(card_id)
    if card_id in seat.ledger.undone or (card and (seat.why_lost(card) or not is_shown(seat, card))):
        return None
    if card and card.closing and not seat.why_void(card.closing):
        done = (ending if ending and message_of(ending) == card.closing.id else card.closing.data)["done"]
    elif ending and may_read(seat, ending):
        done = ending["done"]
    else:
        return None
    return None if done.get("secret") and not seat.world.gm else done.get("reply")


def obstacle(seat: Seat, card: Card) -> Text | None:
    """Why nothing more can be done on a card."""
    if card.problem or card.root is None:
        return card.problem or GONE
    if card.id in seat.ledger.undone:
        return UNDONE
    missing = [e for e in seat.standing_entries(card.id) if message_of(e) not in seat.messages]
    # A request that was posted again holds the steps of the messages that went before it.
    if [step for entry in missing for step in entry["steps"] if card.root.id == card.id or step not in card.root.facts]:
        return DELETED
    return seat.why_lost(card)


def move_of(seat: Seat, card: Card) -> Move:
    pack = card.opening["move"].partition(".")[0]
    if not seat.catalogue.has(pack):
        raise Refusal("rule", _("This card needs the pack “{pack}”, which is turned off or missing.", pack=pack))
    move = seat.catalogue.move(card.opening["move"], card.actor)
    if not move.card or (move.gm and not card.opening.get("gm")):
        raise Refusal("rule", _("Only a GM can do this."))
    return move


def message_view(seat: Seat, message: Message, typed: Data) -> Data:
    card = seat.cards[message.card]
    if "alert" in message.data:
        return {"blocks": visible(message.data.get("receipt"), True) if seat.world.gm else []}
    if not seat.world.sees(message):
        return {"blocks": [text(PRIVATE, "muted")]}
    if message is card.root:
        return card_view(seat, card, typed)
    fault = UNDONE if card.id in seat.ledger.undone else message.problem or seat.why_void(message)
    blocks = [text(card.opening.get("title") or str(message.data.get("label", "")), "strong")]
    blocks += visible(message.data.get("receipt"), seat.world.gm)
    if fault:
        # A void roll's outcome would only mislead.
        blocks = [block for block in blocks if block["type"] != "outcome"] + [text(fault, "warning")]
    return {"blocks": blocks, "struck": bool(fault)}


def card_view(seat: Seat, card: Card, typed: Data, *, for_the_books: bool = False) -> Data:
    """`for_the_books` is the GM's party window, where a request shows even if it was whispered past this GM."""
    world = seat.world
    if card.problem or card.root is None:
        return {"card": card.id, "blocks": [text(obstacle(seat, card) or "", "warning")]}
    whom = card.opening["name"] if card.actor else ", ".join([world.user_name(user) for user in card.opening["to"]])
    view: Data = {"card": card.id, "blocks": [title(card.opening["title"], world.names.get(card.actor or "", whom))]}
    stopped = obstacle(seat, card)
    if not (for_the_books or is_shown(seat, card)):
        view["blocks"].append(text(UNDONE if stopped is UNDONE else PRIVATE, "muted"))
    elif stopped:
        ending = seat.booked_ending(card.id)
        outcome = [ending["done"].get("outcome")] if stopped is DELETED and ending and may_read(seat, ending) else []
        view["blocks"] += [*visible(outcome, world.gm), text(stopped, "warning"), *_gm_tools(seat, card, stopped)]
    elif card.closing:
        view["blocks"] += _finished(seat, card, card.closing) + _gm_tools(seat, card, None)
    else:
        view["live"] = True
        try:
            view["blocks"] += _under_way(seat, card, typed)
        except Refusal as refusal:
            view["blocks"].append(text(refusal.message, "warning"))
        except Exception as error:
            # A move is run on whatever its messages hold. The window around this card must outlive that.
            failure = _("This card is damaged, or its rule failed: {cause}", cause=logged(error))
            view["blocks"].append(text(failure, "warning"))
        view["blocks"] += _gm_tools(seat, card, None)
    return view


def waits_for_gm(seat: Seat, card: Card) -> bool:
    if card.closing or obstacle(seat, card):
        return False
    try:
        stage = seat.catalogue.perform(move_of(seat, card), card.opening, card.facts, card.id)
    except Exception:
        # The card itself says what is wrong with it.
        return False
    return bool([wait for wait in stage.waits if wait.who == GM])


def _finished(seat: Seat, card: Card, closing: Message) -> list[Data]:
    done, ending = closing.data["done"], seat.booked_ending(card.id)
    booked = ending["done"] if ending and message_of(ending) == closing.id else done
    if (booked["reply"], booked["outcome"]) != (done["reply"], done["outcome"]):
        edited = text(_("This roll was edited afterwards. The books keep the original."), "warning")
        return [*visible([booked["outcome"]], seat.world.gm), edited]
    gone = card.actor and card.actor not in seat.world.actors
    notes = [text(_("This character no longer exists."), "muted")] if gone else []
    return visible(done["blocks"], seat.world.gm) + notes


def _under_way(seat: Seat, card: Card, typed: Data) -> list[Data]:
    world, move = seat.world, move_of(seat, card)
    stage = seat.catalogue.perform(move, card.opening, card.facts, card.id)
    blocks = visible(lines_of(stage), world.gm)
    if stage.refusal:
        return [*blocks, text(stage.refusal.message, "warning")]
    advice = advice_of(stage)
    if advice:
        blocks.append(section(_("Advice"), advice, folded=True))
    if move.rule and move.rule.joining and card.free_seats() > 0 and not any(run.reply for run in stage.runs):
        blocks += _join(seat, card, move, move.rule.joining.label, typed)
    rollers: list[str] = []
    for wait in stage.waits:
        if wait.kind != "throw":
            blocks += _question(seat, card, wait, typed)
        elif wait.who not in rollers:
            rollers.append(wait.who)
            blocks += _roll(seat, card, move, wait.who, wait.label)
    return blocks if stage.waits else blocks + _roll(seat, card, move, LEAD, "")


def _roll(seat: Seat, card: Card, move: Move, who: str, name: Text) -> list[Data]:
    world = seat.world
    if not card.may_write(world.me, who):
        leaders = ", ".join([world.user_name(user) for user in card.leaders() or []])
        awaited = name if who != LEAD else world.names.get(card.actor or "") or leaders or _("the leader")
        return [text(_("Waiting for {name} to roll.", name=awaited), "muted")]
    if who != LEAD:
        return buttons(button(_("Roll for {name}", name=name), "roll-for", card=card.id, who=who))
    offers = move.rule.offers if move.rule else {}
    others = [button(label, "offer", card=card.id, offer=offer) for offer, label in offers.items()]
    return buttons(button(_("Roll"), "roll", primary=True, card=card.id), *others)


def answer_form(wait: Wait, typed: Data) -> Form:
    inputs = wait.inputs or {"choice": Choice(wait.label, wait.options, next(iter(wait.options), None))}
    return Form(inputs, typed, f"{wait.key}/")


def _question(seat: Seat, card: Card, wait: Wait, typed: Data) -> list[Data]:
    mine = card.may_write(seat.world.me, wait.who)
    if wait.kind == "company":
        return [text(_("Waiting for someone to join."), "muted")]
    if wait.kind == "limit":
        allow = [button(_("Allow it anyway"), "answer", card=card.id, key=wait.key)] if mine else []
        return [text(wait.label, "warning"), *buttons(*allow)]
    if not mine:
        return [text(_("Waiting for the GM.") if wait.who == GM else _("Waiting for a decision."), "muted")]
    if wait.kind == "choice" and len(wait.options) <= MOST_BUTTONS:
        picks = [button(label, "answer", card=card.id, key=wait.key, choice=o) for o, label in wait.options.items()]
        return [text(wait.label, "strong"), *buttons(*picks)]
    answer = button(
        _("Give the ruling") if wait.kind == "ruling" else _("Go on"),
        "answer",
        primary=True,
        card=card.id,
        key=wait.key,
    )
    asked = [text(wait.label, "strong")] if wait.kind == "ruling" else []
    return asked + answer_form(wait, typed).blocks() + buttons(answer)


def _join(seat: Seat, card: Card, move: Move, label: Text, typed: Data) -> list[Data]:
    join = JoinForm(seat, card, move, typed)
    blocks = join.form.blocks()
    try:
        who, facts = join.facts()
    except Refusal as refusal:
        blocks.append(text(refusal.message, "muted"))
    else:
        preview = lines_of(seat.catalogue.perform(move, card.opening, {**card.facts, **facts}, card.id))
        for block in visible(preview, seat.world.gm):
            if block["type"] == "bars":
                blocks.append({**block, "title": _("Odds with you"), "compact": True})
            elif block["type"] == "member" and block["id"] == who:
                blocks += block["blocks"]
    blocks += buttons(button(_("Join and roll"), "join", primary=join.in_person, card=card.id))
    return [section(label, blocks, folded=not join.in_person)]


def can_correct(seat: Seat, card: Card) -> bool:
    """A card that has touched the books is undone, not corrected."""
    entries = seat.standing_entries(card.id)
    booked = any(entry["changes"] or (entry["claims"] and card.closing) for entry in entries)
    return bool(card.opening["values"]) and not booked and not card.opening.get("gm")


def _gm_tools(seat: Seat, card: Card, stopped: Text | None) -> list[Data]:
    if not seat.world.gm:
        return []
    if stopped is UNDONE:
        tools = [button(_("Redo"), "undo", card=card.id, undone=False)]
    else:
        tools = [button(_("Undo") if card.closing or stopped else _("Cancel"), "undo", card=card.id, undone=True)]
    if not stopped and can_correct(seat, card):
        tools.insert(0, link(_("Correct…"), "correct", card=card.id))
    return [{**buttons(*tools)[0], "quiet": True}]


def correction_view(seat: Seat, card: Card, typed: Data) -> list[Data]:
    move = move_of(seat, card)
    stage = seat.catalogue.perform(move, card.opening, card.facts, card.id)
    blocks = [title(_("Correct: {title}", title=card.opening["title"]), _("The dice already rolled are kept."))]
    for who, name, form in correction_forms(seat, card, move, stage, typed):
        drop = [] if who == LEAD else [button(_("Drop {name}", name=name), "drop", card=card.id, who=who)]
        blocks.append(section(name, form.blocks() + buttons(*drop)))
    return blocks + buttons(button(_("Apply"), "correct", primary=True, card=card.id))
