"""What each button does. A press changes nothing here: it tells the adapter what to roll, write or open."""

from collections.abc import Callable

from seneschal.books.ledger import BLIND, FORMAT, WORLD
from seneschal.books.stage import GM, LEAD, writer_of
from seneschal.engine import Data, Refusal, _
from seneschal.engine.jsontext import dumps
from seneschal.engine.text import in_english
from seneschal.play import archive
from seneschal.play.action import ANYONE, MOVED_ON, Action, Click, new_entry
from seneschal.play.card import Card
from seneschal.play.card_view import answer_form, can_correct, is_shown, move_of, obstacle
from seneschal.play.form_view import STALE
from seneschal.play.joining import JoinForm, correction_forms, corrections
from seneschal.play.links import way_back
from seneschal.play.posting import Posting, moment
from seneschal.play.seat import Seat

GM_ONLY = _("Only a GM can do this.")


def _logged(click: Click, entry: Data) -> Data:
    return {"log": {"id": click.id, "text": dumps({**entry, "card": click.id})}}


# Posting


def _post(seat: Seat, command: Data, click: Click) -> Data:
    route = command["route"]
    if route.get("moment", moment(seat)) != moment(seat):
        raise Refusal("rule", STALE)
    posting = Posting(seat, route, click.typed)
    move, opening = posting.move, posting.from_form(click.mode)
    facts: Data = {}
    stage = seat.catalogue.perform(move, opening, facts, nonce=click.id)
    while move.gm and any(wait.kind == "limit" for wait in stage.waits):
        limit = next(wait for wait in stage.waits if wait.kind == "limit")
        if not command.get("allow"):
            raise Refusal("rule", limit.label)
        facts[limit.key] = True
        stage = seat.catalogue.perform(move, opening, facts, nonce=click.id)
    if move.card:
        # The GM's own moves roll at once, and go on in the window.
        action = Action(seat, click, move, opening, None, facts, LEAD if move.gm else None)
        return {**action.outcome(), "next": "card" if move.gm else "close"}
    if stage.refusal or not stage.draft.changes:
        raise stage.refusal or Refusal("rule", _("Nothing has been changed."))
    entry = new_entry(seat, move.title, opening["actor"])
    entry.update(claims=stage.claims, changes=stage.draft.changes, notes=list(stage.overridden.values()), secret=True)
    return {**_logged(click, entry), "next": way_back(route)}


def _ask(seat: Seat, command: Data, click: Click) -> Data:
    request = command["request"]
    if not isinstance(request, dict) or not isinstance(request.get("input", {}), dict):
        raise Refusal("request", _("A request must be an object with a rule and its input."))
    unknown = [name for name in request if name not in ("rule", "input", "actor", "to")]
    if unknown:
        raise Refusal("request", _("A request has rule, input, actor and to, but no “{name}”.", name=min(unknown)))
    given, to = request.get("input", {}), request.get("to") or []
    if to and (request.get("actor") or not seat.world.gm):
        raise Refusal("to", _("Only a GM can address a card, and only one that has no actor."))
    if not isinstance(to, list) or any(user not in seat.world.players() for user in to):
        raise Refusal("to", _("Address a card to a list of players’ user ids."))
    typed = {**given, **{f"@to/{user}": "true" for user in to}}
    posting = Posting(seat, {"move": request.get("rule"), "actor": request.get("actor")}, typed)
    if not posting.move.card:
        raise Refusal("rule", _("This is done in the Seneschal window, not on a card."))
    return Action(seat, click, posting.move, posting.from_request(given, click.mode), None, {}, None).outcome()


# On a card


def _open_card(seat: Seat, command: Data, who: str | None, *, finished_too: bool = False) -> Card:
    card = seat.cards.get(command["card"])
    if card is None or (card.closing and not finished_too):
        raise Refusal("card", MOVED_ON)
    stopped = obstacle(seat, card)
    if stopped:
        raise Refusal("card", stopped)
    if not (seat.world.gm or is_shown(seat, card)) or (who and not card.may_write(seat.world.me, who)):
        raise Refusal("card", _("This is not yours to do."))
    return card


def _act(seat: Seat, click: Click, card: Card, facts: Data, roller: str | None) -> Data:
    if any(key in card.facts for key in facts):
        raise Refusal("card", MOVED_ON)
    return Action(seat, click, move_of(seat, card), card.opening, card, facts, roller).outcome()


def _roll(seat: Seat, command: Data, click: Click) -> Data:
    who = command.get("who", LEAD)
    facts = {f"{LEAD}|offer|{command['offer']}": True} if "offer" in command else {}
    return _act(seat, click, _open_card(seat, command, who), facts, who)


def _answer(seat: Seat, command: Data, click: Click) -> Data:
    key = command["key"]
    card = _open_card(seat, command, writer_of(key))
    stage = seat.catalogue.perform(move_of(seat, card), card.opening, card.facts, card.id)
    wait = next((wait for wait in stage.waits if wait.key == key), None)
    if wait is None:
        raise Refusal("card", MOVED_ON)
    answer: object = True
    if wait.kind == "ruling":
        answer = answer_form(wait, click.typed).values()
    elif wait.kind == "choice":
        answer = command.get("choice") or answer_form(wait, click.typed).values()["choice"]
    # After a ruling on a player's card, the dice are still the player's to roll.
    return _act(seat, click, card, {key: answer}, LEAD if wait.who == LEAD or card.opening["gm"] else None)


def _join(seat: Seat, command: Data, click: Click) -> Data:
    card = _open_card(seat, command, None)
    if card.free_seats() < 1:
        raise Refusal("card", _("This card is full."))
    who, facts = JoinForm(seat, card, move_of(seat, card), click.typed).facts()
    return _act(seat, click, card, facts, who)


def _correct(seat: Seat, command: Data, click: Click) -> Data:
    card = _open_card(seat, command, GM, finished_too=True)
    if not can_correct(seat, card):
        raise Refusal("card", _("This correction would change the books. Undo the card, and post it again."))
    if command["do"] == "drop":
        facts: Data = {f"{GM}|drop|{command['who']}": True}
    else:
        move = move_of(seat, card)
        stage = seat.catalogue.perform(move, card.opening, card.facts, card.id)
        facts = corrections(correction_forms(seat, card, move, stage, click.typed), click.typed, click.id)
    return {**_act(seat, click, card, facts, ANYONE if card.closing else None), "next": "card"}


# The GM's own


def _undo(seat: Seat, command: Data, click: Click) -> Data:
    card_id = command["card"]
    entries, card = seat.standing_entries(card_id), seat.cards.get(card_id)
    about = entries[-1] if entries else card.opening if card else {}
    what = about.get("title", "?")
    title = _("Undo: {title}", title=what) if command["undone"] else _("Redo: {title}", title=what)
    entry = new_entry(seat, title, about.get("actor"))
    entry.update(undo={"card": card_id, "undone": command["undone"]}, secret=about.get("secret", True))
    return _logged(click, entry)


def _reveal(seat: Seat, command: Data, click: Click) -> Data:
    path = command["path"]
    entry = new_entry(seat, _("Revealed"), None if path[0] == WORLD else path[0])
    return _logged(click, {**entry, "changes": [{"op": "reveal", "path": path, "about": command["about"]}]})


def _unveil(seat: Seat, command: Data, click: Click) -> Data:
    """The GM has revealed a roll in chat, so the record need no longer hide what came of it."""
    card, ending = seat.cards.get(command["card"]), seat.booked_ending(command["card"])
    if not (card and ending and ending.get("secret") == BLIND) or [m for m in card.standing if m.blind]:
        return {}
    return _logged(click, {**new_entry(seat, _("Revealed"), card.actor), "unveil": card.id})


def _repost(seat: Seat, command: Data, click: Click) -> Data:
    card_id = command["card"]
    entry, card = seat.ledger.requests.get(card_id), seat.cards.get(card_id)
    if entry is None or (card and card.root):
        raise Refusal("card", MOVED_ON)
    request, actor = entry["request"], entry.get("actor")
    opening, facts = {**request["open"], "actor": actor}, dict(request["facts"])
    if not entry["gm"]:
        # A player wrote this entry, so nothing in it may speak for the GM, or for another character.
        opening.update(gm=False, by="" if seat.world.is_gm(opening["by"]) else opening["by"])
        facts = {key: fact for key, fact in facts.items() if writer_of(key) == LEAD}
    earlier = [each for each in seat.standing_entries(card_id) if each.get("actor") == actor]
    for each in earlier:
        facts.update(each.get("rulings", {}) if each["gm"] else {})
    # A step whose dice left with chat is not taken again.
    if [step for each in earlier for step in each["steps"] if step not in facts and writer_of(step) in (GM, LEAD)]:
        raise Refusal("card", _("Part of this card is lost with the chat. Cancel it, and have it posted afresh."))
    data = {"v": FORMAT, "label": in_english(opening["title"]), "open": opening, "facts": facts}
    whisper = [user for user in seat.world.users if user in request["whisper"]] or seat.world.gms()
    message = {"card": card_id, "data": dumps(data), "books": "request", "blind": False, "speaker": actor}
    return {"message": {**message, "whisper": whisper if request["whisper"] else [], "content": [opening["title"]]}}


def _save(seat: Seat, command: Data, click: Click) -> Data:
    return {"download": archive.saved(seat)}


def _restore(seat: Seat, command: Data, click: Click) -> Data:
    entry = new_entry(seat, _("Restored from a file"), None)
    return _logged(click, {**entry, "secret": True, **archive.restoring(seat, command["text"])})


_ANYONES: dict[str, Callable[[Seat, Data, Click], Data]] = {
    "post": _post,
    "ask": _ask,
    "roll": _roll,
    "roll-for": _roll,
    "offer": _roll,
    "answer": _answer,
    "join": _join,
}
_GMS: dict[str, Callable[[Seat, Data, Click], Data]] = {
    "correct": _correct,
    "drop": _correct,
    "undo": _undo,
    "reveal": _reveal,
    "unveil": _unveil,
    "repost": _repost,
    "save": _save,
    "restore": _restore,
}


def press(seat: Seat, command: Data, click: Click) -> Data:
    """One of `roll`, `message`, `log`, `download` or `error`. `next` says where the window goes afterwards."""
    try:
        if command["do"] in _GMS and not seat.world.gm:
            raise Refusal("rule", GM_ONLY)
        return {**_ANYONES, **_GMS}[command["do"]](seat, command, click)
    except Refusal as refusal:
        return {"error": {"field": refusal.field, "message": refusal.message}}
