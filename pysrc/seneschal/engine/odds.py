"""Exact odds: play a rule once for each way that its dice can be read, with whole-number weights."""

from collections.abc import Callable
from typing import Any, TypeVar

from seneschal.engine.dice import Dice, Spread, added
from seneschal.engine.table import Bonuses, Check, Reader, Sum, Table, Trace
from seneschal.engine.text import Refusal, Text, _

T = TypeVar("T")

MOST_PATHS = 200_000
REMAINDER = "remainder"


class OnlyForTheReply:
    """Stands for a value that merged paths no longer have. Deciding on it would give wrong odds, so it refuses."""

    def __bool__(self) -> bool:
        raise TypeError("Check.total and Sum.parts are only for the reply. To decide on a total, use table.roll.")

    def __eq__(self, other: object) -> bool:
        return bool(self)


_UNREAD: Any = OnlyForTheReply()


def _gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return a


class Chance:
    """An exact probability."""

    def __init__(self, ways: int, out_of: int = 1) -> None:
        common = _gcd(ways, out_of)
        self.ways = ways // common
        self.out_of = out_of // common

    def __str__(self) -> str:
        return f"{self.ways}/{self.out_of}"

    def __add__(self, other: "Chance") -> "Chance":
        return Chance(self.ways * other.out_of + other.ways * self.out_of, self.out_of * other.out_of)

    def __mul__(self, other: "Chance") -> "Chance":
        return Chance(self.ways * other.ways, self.out_of * other.out_of)

    def __lt__(self, other: "Chance") -> bool:
        return self.ways * other.out_of < other.ways * self.out_of

    def per_mille(self) -> int:
        return (self.ways * 2000 + self.out_of) // (2 * self.out_of)

    def percent(self) -> str:
        """To a tenth of a percent, and never 0% or 100% unless it is."""
        per_mille = self.per_mille()
        if self.out_of > 1 and per_mille in (0, 1000):
            return ">99.9%" if per_mille else "<0.1%"
        return f"{per_mille // 10}.{per_mille % 10}%" if per_mille % 10 else f"{per_mille // 10}%"


class _Tally:
    """Weights over a common denominator, which grows when a path needs it to."""

    def __init__(self) -> None:
        self.weights: dict[Any, int] = {}
        self.denominator = 1

    def add(self, value: object, weight: int, denominator: int) -> None:
        if denominator != self.denominator:
            growth = denominator // _gcd(denominator, self.denominator)
            if growth > 1:
                self.weights = {seen: seen_weight * growth for seen, seen_weight in self.weights.items()}
                self.denominator *= growth
            weight *= self.denominator // denominator
        self.weights[value] = self.weights.get(value, 0) + weight


def _readings(spread: Spread, reader: Reader[T]) -> dict[T, int]:
    values: dict[T, int] = {}
    if isinstance(reader, dict):
        below = 0
        for highest in sorted(reader):
            up_to = spread.up_to(highest)
            if up_to > below:
                values[reader[highest]] = values.get(reader[highest], 0) + up_to - below
                below = up_to
        if highest < spread.highest:
            raise ValueError(f"The table has no row for a total of {spread.highest}.")
    else:
        for total, weight in spread.weights.items():
            value = reader(total)
            values[value] = values.get(value, 0) + weight
    return values


class _Explorer(Table):
    """Replays the answers of the path so far. At a new question it takes one answer and saves the others for later."""

    def explore(self, play: Callable[..., object], *arguments: object) -> tuple[dict[Any, int], int]:
        tally = _Tally()
        self._unexplored: list[tuple[list[Any], int, int]] = [([], 1, 1)]
        for _path in range(MOST_PATHS):
            if not self._unexplored:
                return tally.weights, tally.denominator
            self._path, self._weight, self._denominator = self._unexplored.pop()
            self._step = 0
            value = play(self, *arguments)
            tally.add(value, self._weight, self._denominator)
        raise Refusal("rule", _("This rule has more than {most} paths, too many for exact odds.", most=MOST_PATHS))

    def roll(self, dice: Dice, label: Text, bonuses: Bonuses = ()) -> int:
        if self._is_new():
            spread = self._spread(dice)
            bonus = sum([amount for _label, amount in bonuses])
            self._fork([(total + bonus, weight) for total, weight in spread.weights.items()], spread.denominator)
        return int(self._path[self._step - 1])

    def check(self, dice: Dice, label: Text, target: int, bonuses: Bonuses = ()) -> Check:
        if self._is_new():
            spread = self._spread(dice)
            bonus = sum([amount for _label, amount in bonuses])
            failing = spread.up_to(target - bonus - 1)
            verdicts = ((True, spread.up_to(spread.highest) - failing), (False, failing))
            answers = [(Check(passed, bonus, target, _UNREAD), weight) for passed, weight in verdicts if weight]
            self._fork(answers, spread.denominator)
        answer: Check = self._path[self._step - 1]
        return answer

    def read(self, dice: Dice, label: Text, reader: Reader[T], names: dict[T, Text] | None = None) -> T:
        if self._is_new():
            spread = self._spread(dice)
            self._fork(list(_readings(spread, reader).items()), spread.denominator)
        answer: T = self._path[self._step - 1]
        return answer

    def add_up(self, count: int, part: Callable[[Table, int], int]) -> Sum:
        if self._is_new():
            totals, denominator = added([self._seat(member).explore(part, member) for member in range(count)])
            self._fork([(Sum(total, _UNREAD), weight) for total, weight in totals.items()], denominator)
        answer: Sum = self._path[self._step - 1]
        return answer

    def fold(self, count: int, state: T, turn: Callable[[Table, int, T], T]) -> T:
        if self._is_new():
            states = _Tally()
            states.add(state, 1, 1)
            for member in range(count):
                before, states, seat = states, _Tally(), self._seat(member)
                for old, old_weight in before.weights.items():
                    weights, denominator = seat.explore(turn, member, old)
                    for new, weight in weights.items():
                        states.add(new, old_weight * weight, before.denominator * denominator)
            self._fork(list(states.weights.items()), states.denominator)
        answer: T = self._path[self._step - 1]
        return answer

    def note(self, label: Text, value: Text | int = "") -> None:
        pass

    def _is_new(self) -> bool:
        self._step += 1
        return self._step > len(self._path)

    def _spread(self, dice: Dice) -> Spread:
        rolled = self._trace.totals
        if rolled and self._place() in rolled:
            return Spread({rolled[self._place()]: 1}, 1)
        return dice.spread()

    def _fork(self, answers: list[tuple[Any, int]], denominator: int) -> None:
        path, so_far = self._path, self._weight
        self._denominator = denominator = denominator * self._denominator
        answer, weight = answers.pop()
        self._unexplored.extend([([*path, other], so_far * ways, denominator) for other, ways in answers])
        path.append(answer)
        self._weight = so_far * weight


_NOTHING_ROLLED = Trace(lambda throw: [])


def chances(play: Callable[[Table], str], so_far: Trace | None = None) -> dict[str, Chance]:
    """The chance of each outcome that `play` can give, counting the dice that `so_far` has already rolled."""
    weights, denominator = _Explorer(so_far or _NOTHING_ROLLED).explore(play)
    weights[REMAINDER] = denominator - sum(weights.values())
    return {outcome: Chance(weight, denominator) for outcome, weight in weights.items() if weight}
