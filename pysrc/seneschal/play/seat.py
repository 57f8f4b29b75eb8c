"""One browser's share of the table: it takes in what Foundry has, and keeps the cards and the books folded."""

from seneschal.books.ledger import Ledger, is_entry
from seneschal.engine.jsontext import dumps
from seneschal.engine.rulebook import Rulebook
from seneschal.engine.text import Data, Text
from seneschal.play.card import Card
from seneschal.play.catalogue import Catalogue
from seneschal.play.world import Message, World, parsed


class Seat:
    def __init__(self, rulebook: Rulebook, me: str) -> None:
        self.world = World(me)
        self.ledger = Ledger()
        self.catalogue = Catalogue(rulebook, self.world, self.ledger)
        self.messages: dict[str, Message] = {}
        self.cards: dict[str, Card] = {}
        # Entries that this release cannot read, by where they are stored.
        self.unreadable: set[str] = set()
        self._threads: dict[str, dict[str, Message]] = {}
        self._written: dict[str, Data] = {}
        self._unwritten: dict[str, Data] = {}

    def update(self, news: Data) -> Data:
        """Take in changed `users`, `actors`, `entries` and `messages`, and the ids of `deleted` messages.

        Gives the cards to draw again, and whether the books have changed. With `more`, the rest is still to come.
        """
        world, stirred = self.world, set()
        # Who may do what is part of every card's fold.
        rights = _rights(world) if "users" in news or "actors" in news else None
        if "users" in news:
            world.users = {user["id"]: user for user in news["users"]}
        for uuid, actor in news.get("actors", ()):
            world.set_actor(uuid, actor)
        if rights is not None and rights != _rights(world):
            stirred |= set(self.cards)
        for stored in news.get("entries", ()):
            stirred |= self._store(stored)
        for message_id in list(news.get("deleted", ())) + [source["id"] for source in news.get("messages", ())]:
            if message_id in self.messages:
                card = self.messages.pop(message_id).card
                del self._threads[card][message_id]
                stirred.add(card)
        for source in news.get("messages", ()):
            message = self.messages[source["id"]] = Message(source)
            self._threads.setdefault(message.card, {})[message.id] = message
            stirred.add(message.card)
        for card in stirred:
            self._fold(card)
        if news.get("more"):
            return {}
        booked = self.ledger.settle()
        cards = sorted([card for card in stirred | set(booked) if card in self._threads or card in booked])
        return {
            "cards": cards,
            "books": bool(booked) or any(kind in news for kind in ("users", "actors", "entries", "deleted")),
            "unwritten": bool(self.unwritten()),
        }

    def _store(self, stored: Data) -> set[str]:
        """An entry on an `actor`, or in the world log if that is null. Its `text` is null once it is removed."""
        entry_id, actor = stored["id"], stored["actor"]
        entry, old = parsed(stored["text"]), self._written.get(entry_id)
        if isinstance(entry, dict):
            entry = {"at": stored.get("at"), **entry, "id": entry_id, "gm": actor is None}
        self.unreadable.discard(f"{actor}/{entry_id}")
        if stored["text"] is not None and not is_entry(entry):
            self.unreadable.add(f"{actor}/{entry_id}")
        # A duplicated actor carries copies of the original's entries, and those are not its own.
        usable = is_entry(entry) and actor in (None, entry.get("actor"))
        replaces = old is not None and (old["gm"] if actor is None else not old["gm"] and old["actor"] == actor)
        if usable and (old is None or replaces or actor is None):
            self._written[entry_id] = entry
            self._unwritten.pop(entry_id, None)
            self.ledger.put(entry)
            return {entry["card"]}
        if old is not None and replaces:
            del self._written[entry_id]
            self.ledger.drop(entry_id)
            return {old["card"]}
        return set()

    def _fold(self, card_id: str) -> None:
        messages = list(self._threads.get(card_id, {}).values())
        entries: dict[str, Data] = {}
        if messages:
            self.cards[card_id] = Card(card_id, messages, self.world, self._written)
            entries = {e["id"]: e for e in self.cards[card_id].entries() if e["id"] not in self._written}
        else:
            self.cards.pop(card_id, None)
            self._threads.pop(card_id, None)
        for entry_id in [e["id"] for e in self._unwritten.values() if e["card"] == card_id and e["id"] not in entries]:
            del self._unwritten[entry_id]
            self.ledger.drop(entry_id)
        for entry_id, entry in entries.items():
            self._unwritten[entry_id] = entry
            self.ledger.put(entry)

    def unwritten(self) -> list[Data]:
        """Entries that so far exist only in chat, and that this user may write. A GM's go in the world log."""
        world, writes = self.world, []
        for entry_id, entry in self._unwritten.items():
            if world.gm if entry["gm"] else world.owns(world.me, entry["actor"]):
                actor, mine = None if entry["gm"] else entry["actor"], self.messages[entry_id].author == world.me
                writes.append({"id": entry_id, "actor": actor, "text": dumps(entry), "mine": mine})
        return writes

    def standing_entries(self, card_id: str) -> list[Data]:
        return [entry for entry in self.ledger.by_card.get(card_id, ()) if entry["id"] not in self.ledger.voided]

    def booked_ending(self, card_id: str) -> Data | None:
        """The entry that closed a card. It outranks whatever chat says."""
        endings = [entry for entry in self.standing_entries(card_id) if isinstance(entry.get("done"), dict)]
        return endings[-1] if endings else None

    def why_void(self, message: Message) -> Text | None:
        card = self.cards[message.card]
        return (
            card.problem
            or card.voided.get(message.id)
            or self.ledger.voided.get(message.id)
            or self.ledger.lost.get(card.id)
        )

    def standing_of(self, message_id: str) -> str:
        message = self.messages.get(message_id)
        if message is None:
            return "stands"
        return "undone" if message.card in self.ledger.undone else "void" if self.why_void(message) else "stands"


def _rights(world: World) -> object:
    users = {user: (about["gm"], about["character"]) for user, about in world.users.items()}
    return users, {uuid: actor["owners"] for uuid, actor in world.actors.items()}
