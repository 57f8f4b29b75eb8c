"""The dice that a card holds for one throw. A pool that is corrected keeps its first dice, and adds any that it lacks.

A throw's key ends in its size, as in `…:2d6`. Dice that are added to those two go under a key such as `…:1d6+2`.
"""

from seneschal.engine.inputs import ListOf, Number
from seneschal.engine.text import Refusal, _
from seneschal.engine.trace import Throw
from seneschal.stored.shapes import Facts

MOST_FACES = 10_000


class Thrown:
    """`chains` has each die's faces, with its explosions, by the key of the fact that holds them."""

    def __init__(self, facts: Facts, key: str, throw: Throw) -> None:
        self._stem, self._throw = key.rpartition(":")[0], throw
        self.chains: dict[str, list[list[int]]] = {}
        self.count = 0
        for other in [key] if key in facts else facts:
            stem, _colon, size = other.rpartition(":")
            count, _d, kind = size.partition("d")
            if stem == self._stem and count.isdecimal():
                if kind == throw.dice.kind:
                    self.chains, self.count = {}, 0
                if other == self.key_for(int(count)) and self.count < throw.count:
                    self.chains[other] = self._read(facts[other], int(count))
                    self.count += int(count)

    def key_for(self, count: int) -> str:
        """Where so many more dice would go."""
        return f"{self._stem}:{count}d{self._throw.dice.kind}" + (f"+{self.count}" if self.count else "")

    def faces(self) -> list[int]:
        """As if they had been rolled together: the dice, and then each wave of their explosions."""
        chains = [chain for held in self.chains.values() for chain in held][: self._throw.count]
        waves = max([len(chain) for chain in chains])
        return [chain[wave] for wave in range(waves) for chain in chains if wave < len(chain)]

    def spare(self) -> dict[str, list[int]]:
        """The faces that a pool has no room for, by their key."""
        key, extra = list(self.chains)[-1], self.count - self._throw.count
        return {key: [face for chain in self.chains[key][-extra:] for face in chain]} if extra else {}

    def _read(self, fact: object, count: int) -> list[list[int]]:
        throw, dice = self._throw, self._throw.dice
        faces = ListOf("", Number("", 1, dice.sides), count, MOST_FACES).accept(fact)
        if faces is None or [die for die in range(count) if faces[die] > dice.sides_of(self.count + die)]:
            raise Refusal("dice", _("This card holds dice that {formula} cannot give.", formula=throw.formula))
        chains = [[face] for face in faces[:count]]
        top = dice.explodes_on() if dice.numbered and (dice.explode or dice.again) else dice.sides + 1
        exploding = [chain for chain in chains if chain[0] >= top]
        for face in faces[count:]:
            if exploding:
                exploding[0].append(face)
                exploding = exploding[1:] + exploding[:1] * (face >= top)
        return chains
