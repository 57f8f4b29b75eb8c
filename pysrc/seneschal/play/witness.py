"""Foundry lets an author rewrite their own messages and ledgers. A seat that saw the original tells the GM."""

from seneschal.books.ledger import FORMAT
from seneschal.engine import Data, _
from seneschal.engine.jsontext import dumps
from seneschal.play.blocks import text
from seneschal.play.lines import visible
from seneschal.play.seat import Seat
from seneschal.play.world import parsed


def report(seat: Seat, culprit: str, deed: str, original: str, online: list[str]) -> Data | None:
    """The whisper to send, if it falls to this seat: the first other one that is online, GMs before players."""
    world = seat.world
    online = [user for user in online if user != culprit]
    if world.is_gm(culprit) or not online or min(online, key=lambda user: (not world.is_gm(user), user)) != world.me:
        return None
    data = parsed(original)
    if not isinstance(data, dict) or (deed == "deleted" and "open" in data and not data.get("facts")):
        return None
    name = world.user_name(culprit)
    headlines = {
        "edited": _("{name} edited one of Seneschal’s messages.", name=name),
        "deleted": _("{name} deleted one of Seneschal’s rolls.", name=name),
        "ledger": _("{name} changed or removed an entry in a character’s ledger.", name=name),
    }
    # A player who reports can read their own whisper, so the original in it is marked as the GM's.
    was = visible(data.get("receipt"), True)
    quoted = [text(_("It said:"), "muted"), *was] if was else []
    receipt = [text(headlines[deed], "warning"), *[{**block, "secret": True} for block in quoted]]
    alert = dumps({"v": FORMAT, "alert": True, "receipt": receipt})
    return {
        "card": None,
        "data": alert,
        "whisper": world.gms(),
        "blind": False,
        "speaker": None,
        "content": [headlines[deed]],
    }
