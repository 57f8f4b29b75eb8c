"""This seat's copy of the parts of the Foundry world that Seneschal reads.

A character is kept under a key: an actor's UUID, or the UUID of a token that is not linked to its actor.
"""

from seneschal.books.cells import Cell, cells_of
from seneschal.engine.text import Data, Text, _, in_english
from seneschal.play.protocol import ActorSource, Sight, TokenSource, UserSource
from seneschal.play.state.chat import Message
from seneschal.stored.checks import parsed
from seneschal.stored.sheets import SheetValue

UNNAMED = _("Unnamed token")


def is_token(uuid: str) -> bool:
    return uuid.startswith("Scene.")


class World:
    def __init__(self, me: str) -> None:
        self.me = me
        self.users: dict[str, UserSource] = {}
        self.actors: dict[str, ActorSource] = {}
        # Those of the scene in view, and any other that a card, the books or a macro has mentioned.
        self.tokens: dict[str, TokenSource] = {}
        self.sight: Sight = {"seen": [], "targeted": []}
        # What this user may call each character, and what every player may. They differ only for tokens.
        self.names: dict[str, str] = {}
        self.public_names: dict[str, str] = {}
        # The linked values of each actor. Empty in a world with no links.
        self.cells: dict[str, list[Cell]] = {}
        self.sample: list[SheetValue] = []
        # Goes up with each change to a user, an actor or a token.
        self.revision = 0
        # What `targetable` last gave, and for which tokens in sight. A change to a sheet leaves it as it is.
        self._targetable: tuple[list[str], dict[str, Text]] | None = None

    @property
    def gm(self) -> bool:
        return self.is_gm(self.me)

    def is_gm(self, user: str) -> bool:
        return user in self.users and self.users[user]["gm"] is True

    def gms(self) -> list[str]:
        return [user for user in self.users if self.is_gm(user)]

    def players(self) -> list[str]:
        return [user for user in self.users if not self.is_gm(user)]

    def user_name(self, user: str) -> str:
        return self.users[user]["name"] if user in self.users else "?"

    def character(self, user: str) -> str | None:
        """The actor that a user plays."""
        uuid = self.users[user]["character"] if user in self.users else None
        return uuid if uuid in self.actors else None

    def players_of(self, actor: str) -> list[str]:
        return list(self.actors[actor]["owners"]) if actor in self.actors else []

    def owns(self, user: str, actor: str) -> bool:
        return self.is_gm(user) or user in self.players_of(actor)

    def party(self) -> list[str]:
        """The players' characters. A token that a player has summoned is not one."""
        return [key for key in self.actors if self.players_of(key) and not is_token(key)]

    def my_actors(self) -> list[str]:
        """Mine first, then the players' characters, then the rest. The tokens of other scenes are left out."""
        mine, seen = self.character(self.me), set(self.sight["seen"])
        owned = [key for key in self.actors if self.owns(self.me, key) and (key in seen or not is_token(key))]
        return sorted(owned, key=lambda actor: (actor != mine, not self.players_of(actor), self.names[actor].lower()))

    def key_of(self, uuid: object) -> str | None:
        """The character that the UUID of an actor, a token or a token's actor stands for, if any."""
        if not isinstance(uuid, str):
            return None
        place = _without_actor(uuid)
        token = self.tokens.get(place)
        if token and uuid not in (place, f"{place}.{token['actor']}"):
            return None
        key = token["actor"] if token and token["linked"] else place
        return key if key in self.actors else None

    def observes(self, user: str, key: str) -> bool:
        """Whether a user may read a character's values."""
        return self.owns(user, key) or (key in self.actors and user in self.actors[key].get("observers", ()))

    def may_target(self, user: str, uuid: str) -> bool:
        """Whether a user may know that there is such a character."""
        key = self.key_of(uuid)
        if key is None:
            return False
        is_listed = not is_token(_without_actor(uuid)) and self._is_listed(user, key)
        return self.is_gm(user) or is_listed or bool(self._tokens_shown(user, uuid, key))

    def name_for(self, user: str | None, uuid: str) -> Text:
        """A character's name as Foundry would show it to a user or, with None, to every player."""
        key = self.key_of(uuid)
        if key is None:
            return UNNAMED
        token = self.tokens.get(_without_actor(uuid))
        if user and self.is_gm(user):
            return token["name"] if token else self.actors[key]["name"]
        if not token and self._is_listed(user, key):
            return self.actors[key]["name"]
        is_known = self.players_of(key) or self._all_observe(user, key)
        names = [each["name"] for each in self._tokens_shown(user, uuid, key) if each["named"] or is_known]
        return names[0] if names else UNNAMED

    def _all_observe(self, user: str | None, key: str) -> bool:
        users = [user] if user else self.players()
        return bool(users) and all(self.observes(each, key) for each in users)

    def _is_listed(self, user: str | None, key: str) -> bool:
        """Whether an actor is a player's character, or is in the sidebar of this user or, with None, of all."""
        limited, users = self.actors[key].get("limited", ()), [user] if user else self.players()
        in_sidebar = bool(users) and all(each in limited or self.observes(each, key) for each in users)
        return in_sidebar or bool(self.players_of(key))

    def _tokens_of(self, uuid: str, key: str) -> list[TokenSource]:
        """The token of this UUID, or an actor's linked tokens in sight."""
        place = _without_actor(uuid)
        places = [place] if is_token(place) else [each for each in self.sight["seen"] if self.key_of(each) == key]
        return [self.tokens[each] for each in places if each in self.tokens]

    def _tokens_shown(self, user: str | None, uuid: str, key: str) -> list[TokenSource]:
        """Those that the GM does not keep from a player."""
        tokens = self._tokens_of(uuid, key)
        return [each for each in tokens if not each["hidden"] and (not each["secret"] or self._all_observe(user, key))]

    def is_hidden_npc(self, key: str) -> bool:
        """Whether nobody plays a character, and it has tokens but the GM has hidden them all."""
        return not self.players_of(key) and {each["hidden"] for each in self._tokens_of(key, key)} == {True}

    def targetable(self) -> dict[str, Text]:
        """The characters that this user may pick, with their names: the tokens in sight, and then the actors."""
        if self._targetable is None or self._targetable[0] != self.sight["seen"]:
            self._targetable = self.sight["seen"], told_apart(self._names_to_pick())
        return self._targetable[1]

    def _names_to_pick(self) -> dict[str, Text]:
        tokens = [uuid for uuid in self.sight["seen"] if self.may_target(self.me, uuid)]
        # A hidden token comes last, so that the GM's numbers are those of the players.
        tokens.sort(key=lambda uuid: self.tokens[uuid]["hidden"])
        # Beside its tokens, the actor that they came from would pass for one more of them.
        originals = {self.tokens[uuid]["actor"] for uuid in tokens}
        actors = [key for key in self.actors if not is_token(key) and (key not in originals or self.players_of(key))]
        actors = [key for key in actors if self._is_listed(self.me, key)]
        actors.sort(key=lambda key: (not self.players_of(key), self.names[key].lower()))
        names: dict[str, Text] = {}
        for uuid in tokens + actors:
            names.setdefault(self.key_of(uuid) or uuid, self.name_for(self.me, uuid))
        return names

    def label(self, key: str, otherwise: str = "") -> Text:
        """A character's name for this user, where a token has the number that it has as a target.

        One who is gone or out of sight keeps the name that a card has, `otherwise`. A hidden token does not.
        """
        in_sight = is_token(key) and self.targetable().get(key)
        if in_sight or key not in self.actors:
            return in_sight or otherwise
        if self.gm or self._is_listed(self.me, key) or (is_token(key) and not self.may_target(self.me, key)):
            return self.names[key]
        return otherwise or self.name_for(self.me, key)

    def disguise(self, key: str | None) -> str | None:
        """What every player may call an actor whose linked token in sight goes by another name."""
        names = [self.tokens[uuid]["name"] for uuid in self.sight["seen"] if key and self.key_of(uuid) == key]
        return in_english(self.name_for(None, key)) if key and names and self.names[key] not in names else None

    @property
    def targeted(self) -> list[str]:
        """The characters whose tokens this user has targeted."""
        keys = [self.key_of(uuid) for uuid in self.sight["targeted"] if self.may_target(self.me, uuid)]
        return [key for key in dict.fromkeys(keys) if key]

    def sheet(self, actor: str) -> list[Data]:
        return parsed(self.actors[actor].get("sheet") if actor in self.actors else None) or []

    def sees(self, message: Message) -> bool:
        audience = message.audience()
        return audience is None or self.me in audience

    def users_roles(self) -> object:
        """The facts about users that decide who may do what on a card."""
        return {user: (about["gm"], about["character"]) for user, about in self.users.items()}

    def role_of(self, uuid: str) -> object:
        """The same for an actor or a token."""
        return self.tokens.get(uuid), uuid in self.actors, self.players_of(uuid)

    def become(self, other: "World") -> None:
        self.users, self.actors = other.users, dict(other.actors)
        self.names, self.cells = dict(other.names), dict(other.cells)
        self.tokens, self.sight, self.public_names = dict(other.tokens), other.sight, dict(other.public_names)
        self._targetable = None
        self.revision += 1

    def set_users(self, users: list[UserSource]) -> None:
        self.revision += 1
        self.users, self._targetable = {user["id"]: user for user in users}, None
        for uuid in self.tokens:
            self._name(uuid)

    def set_token(self, uuid: str, token: TokenSource | None) -> None:
        self.revision += 1
        if token is None:
            self.tokens.pop(uuid, None)
        else:
            self.tokens[uuid] = token
        self._name(uuid)

    def _name(self, key: str) -> None:
        self._targetable = None
        if key not in self.actors:
            self.names.pop(key, None)
            self.public_names.pop(key, None)
        elif is_token(key):
            self.names[key] = in_english(self.name_for(self.me, key))
            self.public_names[key] = in_english(self.name_for(None, key))
        else:
            self.names[key] = self.public_names[key] = self.actors[key]["name"]

    def set_actor(self, uuid: str, actor: ActorSource | None) -> None:
        self.revision += 1
        before = _apart_from_sheet(self.actors.get(uuid))
        if actor is None:
            self.actors.pop(uuid, None)
            self.cells.pop(uuid, None)
        else:
            self.actors[uuid] = actor
            if "linked" in actor:
                self.cells[uuid] = cells_of(uuid, actor["linked"], self.cells.get(uuid, []))
            else:
                self.cells.pop(uuid, None)
        if before != _apart_from_sheet(actor):
            self._name(uuid)


def _apart_from_sheet(actor: ActorSource | None) -> object:
    return actor and (actor["name"], list(actor["owners"]), actor.get("observers"), actor.get("limited"))


def _without_actor(uuid: str) -> str:
    """A token's UUID, from that of its actor. Any other is left as it is."""
    return uuid.partition(".Actor.")[0]


def told_apart(names: dict[str, Text]) -> dict[str, Text]:
    """Namesakes are numbered, in order."""
    namesakes: dict[str, list[str]] = {}
    for key, name in names.items():
        namesakes.setdefault(in_english(name), []).append(key)
    numbers = {key: place + 1 for keys in namesakes.values() if len(keys) > 1 for place, key in enumerate(keys)}
    return {key: _("{name} {n}", name=name, n=numbers[key]) if key in numbers else name for key, name in names.items()}
