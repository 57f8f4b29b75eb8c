"""A card is the fold of its messages, in the server's order. Each is checked against its real author."""

from collections.abc import Container

from seneschal.books.ledger import is_entry
from seneschal.books.stage import GM, LEAD, writer_of
from seneschal.engine.text import Data, Text, _
from seneschal.play.world import DAMAGED, Message, World

NOT_ALLOWED = _("Void: its author was not allowed to do this.")
REPEATED = _("Void: this had been done already.")
TOO_LATE = _("Void: the card had closed.")
_OPENING_SHAPE = {"move": str, "by": str, "values": dict, "to": list, "mode": str, "seats": int, "title": (str, dict)}


def _is_opening(opening: Data) -> bool:
    typed = all(isinstance(opening.get(name), kind) for name, kind in _OPENING_SHAPE.items())  # type: ignore[arg-type]
    return typed and isinstance(opening.get("actor") or "", str)


class Card:
    """`booked` holds the ids of messages whose entries are written. Those stand, whoever owns what by now."""

    def __init__(self, card_id: str, messages: list[Message], world: World, booked: Container[str]) -> None:
        self.id = card_id
        self._world = world
        self.root: Message | None = None
        self.opening: Data = {}
        self.actor: str | None = None
        self.facts: Data = {}
        self.standing: list[Message] = []
        self.voided: dict[str, Text] = {}
        self.closing: Message | None = None
        self.problem: Text | None = None
        messages = sorted(messages, key=lambda message: (message.at, message.id != card_id, message.id))
        self._open(messages, any(message.id in booked for message in messages))
        if self.root is None or self.problem:
            return
        for message in [self.root] + [message for message in messages if message is not self.root]:
            fault = message.problem or self._fault(message, message.id in booked)
            if fault:
                self.voided[message.id] = fault
            else:
                self._accept(message)
        self.problem = self.voided.get(self.root.id)

    def _open(self, messages: list[Message], booked: bool) -> None:
        world = self._world
        # A GM may post a request again, under its old id, after chat has been flushed.
        roots = [m for m in messages if m.id == self.id or ("open" in m.data and world.is_gm(m.author))]
        if not roots:
            return
        self.root = root = roots[0]
        opening = root.data.get("open", {})
        if root.problem or not _is_opening(opening):
            self.problem = root.problem or DAMAGED
            return
        self.opening, self.actor = opening, opening.get("actor")
        if not (booked or world.is_gm(root.author) or root.author not in world.users):
            owns = self.actor not in world.actors or world.owns(root.author, self.actor or "")
            if opening["by"] != root.author or opening.get("gm") or opening["to"] or not owns:
                self.problem = NOT_ALLOWED

    # Who may do what

    def leaders(self) -> list[str] | None:
        """The players whom the card is for. None if it is for whoever clicks first."""
        if self.opening.get("gm"):
            return []
        if self.actor:
            return self._world.players_of(self.actor)
        if self.opening["to"]:
            return list(self.opening["to"])
        return None if self._world.is_gm(self.opening["by"]) else [self.opening["by"]]

    def selves(self, user: str) -> list[str]:
        """The ids under which a user would be helping in person."""
        return [f"user:{user}", self._world.character(user) or ""]

    def is_leader(self, who: str) -> bool:
        leaders = self.leaders() or []
        return who == self.actor or (not self.actor and len(leaders) == 1 and who in self.selves(leaders[0]))

    def may_write(self, user: str, who: str) -> bool:
        world = self._world
        if world.is_gm(user):
            return True
        if who == LEAD:
            leaders = self.leaders()
            if leaders is None or (len(leaders) > 1 and not self.actor):
                helps = any(f"{me}|join" in self.facts for me in self.selves(user))
                return not helps and (leaders is None or user in leaders)
            return user in leaders
        if who.startswith(("user:", "named:")):
            return who.split(":")[1] == user
        return who != GM and world.owns(user, who)

    def free_seats(self) -> int:
        joined = len([key for key in self.facts if key.endswith("|join")])
        dropped = len([key for key in self.facts if key.startswith(f"{GM}|drop|")])
        return int(self.opening["seats"]) - joined + dropped

    # The fold

    def _fault(self, message: Message, booked: bool) -> Text | None:
        done = message.data.get("done")
        if done is not None and not (isinstance(done.get("blocks"), list) and isinstance(done.get("saw"), list)):
            return DAMAGED
        if not booked and not self._is_allowed(message):
            return NOT_ALLOWED
        if any(key in self.facts for key in message.facts):
            return REPEATED
        if self.closing and not (done and done.get("revises") and self._world.is_gm(message.author)):
            return REPEATED if done else TOO_LATE
        for key, fact in message.facts.items():
            if key.endswith("|join"):
                if not (isinstance(fact, dict) and isinstance(fact.get("values"), dict) and "name" in fact):
                    return DAMAGED
                if self.is_leader(writer_of(key)) or self.free_seats() < 1:
                    return NOT_ALLOWED
        return None

    def _is_allowed(self, message: Message) -> bool:
        world = self._world
        writers = {writer_of(key) for key in message.facts}
        if "done" in message.data or "entry" in message.data:
            writers.add(LEAD)
        if message.author not in world.users:
            # The user has been deleted. What they rolled stays on show, but books nothing new.
            return True
        gone = self.actor if self.actor not in world.actors else None
        vanished = {
            who
            for who in writers
            if (who == LEAD and gone) or ("." in who and ":" not in who and who not in world.actors)
        }
        return all(self.may_write(message.author, who) for who in writers - vanished)

    def _accept(self, message: Message) -> None:
        if "done" in message.data:
            # Whatever the closing click had not yet seen played no part in the result.
            saw = message.data["done"]["saw"]
            for late in [m for m in self.standing if m is not self.root and m.id not in saw]:
                self.standing.remove(late)
                self.voided[late.id] = TOO_LATE
                self.facts = {key: fact for key, fact in self.facts.items() if key not in late.facts}
            self.closing = message
        self.standing.append(message)
        self.facts.update(message.facts)

    def entries(self) -> list[Data]:
        """What the card's messages put in the books. Place, actor and authority come from Foundry, not from them."""
        world, entries = self._world, []
        if self.problem or (self.actor and self.actor not in world.actors):
            return []
        for message in self.standing:
            if "entry" in message.data and message.author in world.users:
                known = {"id": message.id, "card": self.id, "at": message.at, "actor": self.actor}
                entry = {**message.data["entry"], **known, "gm": world.is_gm(message.author)}
                if is_entry(entry) and (entry["gm"] or self.actor):
                    entries.append(entry)
        return entries
