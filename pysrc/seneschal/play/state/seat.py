"""One browser's share of the table: it takes in what Foundry has, and keeps the cards and the books folded."""

from seneschal.engine.rulebook import Rulebook
from seneschal.play.protocol import Changed, News
from seneschal.play.state.card import Card, message_of
from seneschal.play.state.catalogue import Catalogue
from seneschal.play.state.chat import Chat, Message
from seneschal.play.state.store import Store
from seneschal.play.state.world import World, is_token
from seneschal.stored.facts import party_id
from seneschal.stored.shapes import Entry

ENTRIES_PER_FOLD = 2000
SHOWN_WITH_THE_BOOKS = ("users", "actors", "tokens", "sight", "entries", "deleted")


class Seat:
    def __init__(self, rulebook: Rulebook, me: str) -> None:
        self.world = World(me)
        self.catalogue = Catalogue(rulebook, self.world)
        self.ledger, self.runner = self.catalogue.ledger, self.catalogue.runner
        self.store = Store(self.ledger)
        self.chat = Chat()
        self.messages = self.chat.messages
        self.cards: dict[str, Card] = {}
        self.ever_void_or_undone: set[str] = set()
        # The cards that were drawn while one of their changes was on its way to a sheet.
        self.awaiting_sheets: set[str] = set()
        # The characters that have gone since this seat joined, each with the time of the news before that.
        self.gone_after: dict[str, int] = {}
        # The game system's id.
        self.system = ""
        # The restore that stands, and the messages whose entries its file holds.
        self._restore: Entry | None = None
        self._restored: set[str] = set()

    @property
    def heard_until(self) -> int:
        """The server's time of the latest news."""
        return max(self.chat.latest, self.store.latest)

    def update(self, news: News) -> Changed | None:
        """There is no answer until the last of the news has come."""
        checkpoint = self.ledger.checkpoint
        changed = self._take_in_people(news) if "users" in news or "actors" in news or "tokens" in news else set()
        changed |= {card for stored in news.get("entries", ()) for card in self.store.take_in(stored)}
        changed |= self.chat.take_in(news.get("messages", []), news.get("deleted", []))
        if checkpoint is not self.ledger.checkpoint:
            changed.update(self.cards)
        refolded = {card for card in changed if card in self.chat.by_card}
        for card in refolded:
            self._fold(card)
        self.world.sight = news.get("sight", self.world.sight)
        self.world.sample = news.get("sample", self.world.sample)
        if news.get("fold"):
            self.ledger.advance(ENTRIES_PER_FOLD)
        return None if news.get("more") else self._settle(news, refolded)

    def _take_in_people(self, news: News) -> set[str]:
        """Gives the cards to fold again. Roles are part of each card's fold, but tokens come and go all evening."""
        world, roles = self.world, self.world.users_roles()
        before = {uuid: world.role_of(uuid) for uuid, _source in [*news.get("tokens", ()), *news.get("actors", ())]}
        if "users" in news:
            world.set_users(news["users"])
        for uuid, token in news.get("tokens", ()):
            if token is None and world.gm and uuid in world.tokens:
                self.store.adopt_draws(uuid)
            world.set_token(uuid, token)
        for uuid, actor in news.get("actors", ()):
            # A token keeps its ledger when it loses its own actor, as it does by being linked.
            if actor is None and world.gm and not is_token(uuid):
                self.store.adopt_draws(uuid)
            if actor is None and uuid in world.actors:
                self.gone_after[uuid] = self.heard_until
            world.set_actor(uuid, actor)
        changed = [uuid for uuid in before if before[uuid] != world.role_of(uuid)] if self.cards else []
        if roles != world.users_roles() or not all(map(is_token, changed)):
            return set(self.cards)
        messages = [each for each in self.messages.values() if "Scene." in str(each.stored)] if changed else []
        return {each.card for each in messages if [uuid for uuid in changed if uuid in str(each.stored)]}

    def _fold(self, card_id: str) -> None:
        messages = list(self.chat.by_card[card_id].values())
        if messages:
            self.cards[card_id] = self.card_of(card_id, messages)
        else:
            self.cards.pop(card_id, None)
            del self.chat.by_card[card_id]
        self.store.follow_chat(card_id, self.cards[card_id].unwritten() if messages else [])

    def _settle(self, news: News, refolded: set[str]) -> Changed:
        ledger = self.ledger
        booked = set(ledger.settle())
        if ledger.plan.restore is not self._restore:
            refolded = refolded | self._follow_restore(ledger.plan.restore)
            booked.update(ledger.settle())
        # An entry that counts, and always has, is no news to anyone who does not show its card.
        self.ever_void_or_undone |= booked & ledger.undone | booked & set(ledger.void_entries)
        judged = booked & self.ever_void_or_undone
        cards = refolded | judged | {card for card in booked if card in self.cards}
        if "actors" in news or booked:
            cards, self.awaiting_sheets = cards | self.awaiting_sheets, set()
        return {
            "cards": sorted(cards | {party_id(card) for card in cards}),
            "messages": [message_of(entry) for card in judged for entry in ledger.by_card.get(card, ())],
            "ledger": bool(booked),
            "books": bool(booked or [part for part in SHOWN_WITH_THE_BOOKS if part in news]),
        }

    def _follow_restore(self, restore: Entry | None) -> set[str]:
        """A file may hold only the later of two clicks that raced. The card must then agree with the books."""
        entries = [*self.ledger.start["kept"], *restore["restore"]] if restore else []
        self._restore, self._restored = restore, {message_of(entry) for entry in entries}
        raced = {card.id for card in self.cards.values() if card.voided}
        for card in raced:
            self._fold(card)
        return raced

    def card_of(self, card_id: str, messages: list[Message]) -> Card:
        written, archived = self.store.written, self._archived(card_id, messages)
        return Card(card_id, messages, self.world, lambda place: place in written or place in archived, self._restored)

    def _archived(self, card_id: str, messages: list[Message]) -> list[str]:
        """The ids of a card's entries in the archive. No seat has a list of them all, for it would grow without end."""
        checkpoint, cut = self.ledger.checkpoint, self.store.cut
        early = [message for message in messages if message.at <= cut]
        if not early:
            return []
        kept = [entry["id"] for entry in checkpoint["kept"] if party_id(entry["card"]) == party_id(card_id)]
        if kept or not [message for message in early if "open" in message.data]:
            return kept
        # A row's opening is booked with its party card.
        party = self.messages.get(party_id(card_id))
        early += [party] if party and party.id != card_id else []
        return [each.id for each in early if "entry" in each.data and each.id not in checkpoint["unbooked_messages"]]

    def untouched_cards(self) -> list[Card]:
        return [card for card in self.cards.values() if card.actor and len(card.accepted) == 1 and not card.closing]
