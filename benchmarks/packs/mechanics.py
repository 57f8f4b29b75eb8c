"""Mechanics from outside the cookbook, for the benchmark of dice."""

from seneschal.engine import Dice, Number, Pack, Result, Table

pack = Pack("mechanics", "Mechanics")
N = Number("Number", 0, 200)


@pack.rule("Highest few", {"dice": N, "sides": N, "keep": N})
def highest(table: Table, dice: int, sides: int, keep: int) -> Result:
    return Result(table.pool(Dice(dice, sides), "Pool").highest(keep))


@pack.rule("Lowest few", {"dice": N, "sides": N, "keep": N})
def lowest(table: Table, dice: int, sides: int, keep: int) -> Result:
    return Result(table.pool(Dice(dice, sides), "Pool").lowest(keep))


@pack.rule("Highest less lowest", {"dice": N, "sides": N})
def spread(table: Table, dice: int, sides: int) -> Result:
    pool = table.pool(Dice(dice, sides), "Pool")
    return Result(pool.highest() - pool.lowest())


@pack.rule("Best two of mixed dice, with hitches", {"each": N})
def mixed(table: Table, each: int) -> Result:
    pool = table.pool(Dice(each, 6), "d6") + table.pool(Dice(each, 8), "d8") + table.pool(Dice(each, 12), "d12")
    return Result("botch" if pool.count(1) >= 2 else pool.highest(2))


@pack.rule("Hits and glitches", {"dice": N})
def glitch(table: Table, dice: int) -> Result:
    pool = table.pool(Dice(dice, 6), "Pool")
    return Result("glitch" if 2 * pool.count(1) > dice else pool.count([5, 6]))


@pack.rule("Damage, with ones and twos rerolled", {"dice": N, "sides": N})
def rerolled(table: Table, dice: int, sides: int) -> Result:
    return Result(table.pool(Dice(dice, sides), "Damage").reroll([1, 2], "Again").total)


@pack.rule("A total that each one spoils", {"dice": N})
def spoilt(table: Table, dice: int) -> Result:
    pool = table.pool(Dice(dice, 6), "Pool")
    return Result(pool.total - 3 * pool.count(1))


@pack.rule("Hits against hits", {"dice": N})
def versus(table: Table, dice: int) -> Result:
    attack, defence = table.pool(Dice(dice, 6), "Attack"), table.pool(Dice(dice - 1, 6), "Defence")
    return Result(max(0, attack.count([4, 5, 6]) - defence.count([5, 6])))


@pack.rule("A hand's total", {"cards": N})
def hand(table: Table, cards: int) -> Result:
    return Result(table.draw(dict.fromkeys(range(1, 14), 4), cards, "Hand").total)


@pack.rule("Push the roll", {"base": N, "gear": N})
def pushed(table: Table, base: int, gear: int) -> Result:
    own = table.pool(Dice(base, 6), "Base").reroll(range(2, 6), "Base")
    tools = table.pool(Dice(gear, 6), "Gear").reroll(range(2, 6), "Gear")
    return Result(f"{(own + tools).count(6)} {own.count(1)} {tools.count(1)}")


@pack.rule("Largest set", {"dice": N})
def sets(table: Table, dice: int) -> Result:
    faces = table.pool(Dice(dice, 10), "Pool").faces
    return Result(max([faces.count(face) for face in faces]))


@pack.rule("Largest set, by its own question", {"dice": N})
def sets_asked(table: Table, dice: int) -> Result:
    return Result(table.pool(Dice(dice, 10), "Pool").largest_set())


def _attack(table: Table, _number: int) -> int:
    return table.roll(Dice(1, 8), "Damage") + 3 if table.check(Dice(1, 20), "Attack", 10).passed else 0


@pack.rule("Attacks in a loop", {"attacks": N})
def flurry(table: Table, attacks: int) -> Result:
    return Result(sum([_attack(table, number) for number in range(attacks)]))


@pack.rule("Attacks, added up by the table", {"attacks": N})
def flurry_asked(table: Table, attacks: int) -> Result:
    return Result(table.add_up(attacks, _attack).total)
