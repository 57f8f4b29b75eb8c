"""An opposed roll: one player posts a challenge, and one other takes it up and rolls from their own seat."""

from seneschal.engine import Dice, Joining, ListOf, Number, Outcome, Pack, Result, Table, bad, good

pack = Pack("opposed", "Opposed rolls")

SKILL = Number("Skill", -5, 20, default=0)


def effort(table: Table, label: str, skill: int) -> int:
    return table.roll(Dice(2, 6), label, [("Skill", skill)])


@pack.rule(
    "Contest",
    inputs={
        "skill": SKILL,
        # A list of exactly one: the card waits for one player to join, and then has no room for another.
        "rival": ListOf("Rival’s skill", SKILL, 1, 1, hint="Leave it blank for a player to take up"),
    },
    outcomes={"won": good("The challenger wins"), "draw": Outcome("A draw"), "lost": bad("The rival wins")},
    joining=Joining("Take up the challenge", {"rival": SKILL}),
)
def contest(table: Table, skill: int, rival: list[int]) -> Result:
    theirs = table.rival(lambda seat: effort(seat, "Rival", rival[0]))
    margin = effort(table, "Challenger", skill) - theirs
    table.note("Margin", abs(margin))
    return Result("won" if margin > 0 else "lost" if margin < 0 else "draw", margin=margin)
