"""What each button does. A press changes nothing here: it tells the adapter what to roll, write or open."""

from collections.abc import Callable

from seneschal.engine import Data, Refusal, _
from seneschal.play import book_commands, card_commands, post_commands
from seneschal.play.click import Click
from seneschal.play.seat import Seat

_ANYONES: dict[str, Callable[[Seat, Data, Click], Data]] = {
    "post": post_commands.post,
    "ask": post_commands.ask,
    "roll": card_commands.roll,
    "roll-for": card_commands.roll,
    "offer": card_commands.roll,
    "answer": card_commands.answer,
    "join": card_commands.join,
}
_GMS: dict[str, Callable[[Seat, Data, Click], Data]] = {
    "correct": card_commands.correct,
    "drop": card_commands.correct,
    "undo": book_commands.undo,
    "reveal": book_commands.reveal,
    "unveil": book_commands.unveil,
    "repost": book_commands.repost,
    "save": book_commands.save,
    "restore": book_commands.restore,
}


def press(seat: Seat, command: Data, click: Click) -> Data:
    """One of `roll`, `message`, `log`, `download` or `error`. `next` says where the window goes afterwards."""
    name = command["do"]
    try:
        if name in _GMS and not seat.world.gm:
            raise Refusal("rule", _("Only a GM can do this."))
        return (_GMS.get(name) or _ANYONES[name])(seat, command, click)
    except Refusal as refusal:
        return {"error": {"field": refusal.field, "message": refusal.message}}
