"""A group check: everyone rolls, and half must pass. Once a session, the leader may spend Luck to reroll the misses."""

from seneschal.books import Campaign, Scene
from seneschal.engine import Joining, ListOf, Number, Pack, Result, Table, bad, d20, good

pack = Pack("group_check", "Group checks")

SKILL = Number("Skill", -5, 15, default=0)
DIFFICULTY = Number("Difficulty", 2, 30, default=12)
OUTCOMES = {"success": good("The group gets through"), "failure": bad("The group fails")}


def passes(table: Table, label: str, difficulty: int, skill: int) -> int:
    return int(table.check(d20, label, difficulty, [("Skill", skill)]).passed)


@pack.rule(
    "Group check",
    inputs={
        "difficulty": DIFFICULTY,
        "skill": SKILL,
        "others": ListOf("Others’ skills", SKILL, 0, 8, hint="Such as 2, 0. Players join later."),
    },
    outcomes=OUTCOMES,
    joining=Joining("Come along", {"others": SKILL}),
)
def together(table: Table, difficulty: int, skill: int, others: list[int]) -> Result:
    group = table.add_up(len(others), lambda seat, member: passes(seat, "Check", difficulty, others[member]))
    leader = passes(table, "Leader", difficulty, skill)
    needed = (len(others) + 2) // 2
    short = max(0, needed - group.total - leader)
    table.note("Passed", f"{group.total + leader}, with {needed} needed")
    return Result("failure" if short else "success", short=short, leader=leader, passed=group.parts, others=others)


@pack.rule(
    "Reroll the misses",
    inputs={"difficulty": DIFFICULTY, "skills": ListOf("Skills", SKILL, 1, 9), "needed": Number("Passes needed", 1, 5)},
    outcomes=OUTCOMES,
    listed=False,
)
def reroll(table: Table, difficulty: int, skills: list[int], needed: int) -> Result:
    again = table.add_up(len(skills), lambda seat, member: passes(seat, "Reroll", difficulty, skills[member]))
    return Result("success" if again.total >= needed else "failure", passed=again.parts)


# The rules above know only their inputs. What follows joins them to the character's record.

campaign = Campaign(pack, record={"luck": Number("Luck", 0, 10, default=3)})


@campaign.move(together.title, together.form_inputs(), rule=together)
def lead(scene: Scene, difficulty: int, skill: int, others: list[int]) -> None:
    first = scene.run(together, {"difficulty": difficulty, "skill": skill, "others": others})
    if not first["short"] or scene.record["luck"] < 1 or scene.used_this_session("luck"):
        return
    everyone = [(skill, first["leader"]), *zip(first["others"], first["passed"], strict=True)]
    misses = {"difficulty": difficulty, "skills": [s for s, passed in everyone if not passed], "needed": first["short"]}
    chance = reroll.chance("success", **misses).percent()
    if scene.choose("Reroll the misses?", {"spend": f"Spend 1 Luck ({chance})", "accept": "Let it stand"}) == "spend":
        scene.once_per_session("luck", "Luck has been spent already in this session.")
        scene.record.add("luck", -1)
        scene.run(reroll, misses)
