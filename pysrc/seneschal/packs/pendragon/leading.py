"""Who should lead. A party of 21 is too many to ask the rule's full odds for each, as the user types.

A check does not depend on who leads, so the rule is asked once for each value, and only the adding up is done here.
"""

from seneschal.engine import Chance, d20
from seneschal.packs.pendragon import assist, offered_bonus

# Up to the first of these values a check always fails, and from the second it never does.
HOPELESS, CERTAIN = 0, 20
_passing_faces: dict[int, int] = {}


def passing_faces(value: int) -> int:
    value = max(HOPELESS, min(CERTAIN, value))
    if value not in _passing_faces:
        chance = assist.chance("critical", "success", skill=value, helpers=[])
        _passing_faces[value] = chance.ways * d20.sides // chance.out_of
    return _passing_faces[value]


def chance_led_by(leader: tuple[int, int], helpers: list[tuple[int, int]], cap: int | None) -> Chance:
    """The chance of a success or a critical. Each member of the party is a skill and a modifier."""
    skill, modifier = leader
    useful = max(0, CERTAIN - skill - modifier)
    most = useful if cap is None else min(cap, useful)
    # The ways to each sum of help short of `most`. All the other ways reach it.
    short_of = [1] + [0] * (most - 1) if most else []
    all_ways = 1
    for helper_skill, helper_modifier in helpers if most else ():
        bonus, hits = offered_bonus(skill, helper_skill)[0], passing_faces(helper_skill + helper_modifier)
        if bonus and hits:
            misses, raised = d20.sides - hits, [0] * bonus + short_of
            short_of = [short_of[total] * misses + raised[total] * hits for total in range(most)]
            all_ways *= d20.sides
    by_total = [*short_of, all_ways - sum(short_of)]
    passing = sum([ways * passing_faces(skill + modifier + total) for total, ways in enumerate(by_total)])
    return Chance(passing, all_ways * d20.sides)


def chances_by_leader(party: list[tuple[int, int]], cap: int | None) -> list[Chance]:
    chances: list[Chance] = []
    for place, leader in enumerate(party):
        twin = party.index(leader)
        chances.append(
            chances[twin] if twin < place else chance_led_by(leader, party[:place] + party[place + 1 :], cap)
        )
    return chances
