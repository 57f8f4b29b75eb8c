"""King Arthur Pendragon: a house rule by which helpers raise the leader's skill."""

from seneschal.engine import (
    Joining,
    ListOf,
    Number,
    Outcome,
    Pack,
    Refusal,
    Result,
    Table,
    Text,
    _,
    bad,
    d20,
    good,
    signed,
)

pack = Pack("pendragon", _("Pendragon"))

MOST_HELPERS = 20
RESULTS = {
    "critical": good(_("Critical success")),
    "success": good(_("Success")),
    "failure": bad(_("Failure")),
    "fumble": bad(_("Fumble")),
}
RESULT_NAMES = {result: outcome.label for result, outcome in RESULTS.items()}

# The widest gap of each column, its name, and the bonus from a lower or equal helper and from a higher one.
GAPS = (
    (0, "0", 4, 4),
    (2, "1–2", 4, 1),
    (4, "3–4", 3, 2),
    (7, "5–7", 2, 3),
    (10, "8–10", 1, 4),
    (1000, "11+", 0, 5),
)


def check(table: Table, label: Text, value: int) -> str:
    """A d20 against a value. Beyond 1 to 19, the excess or the shortfall is added to the die."""
    if value >= 20:
        rows = {19 - (value - 20): "success", 20: "critical"}
    elif value <= 0:
        rows = {19 + value: "failure", 20: "fumble"}
    else:
        rows = {19: "failure", value - 1: "success", value: "critical", 20: "fumble"}
    return table.read(d20, label, rows, RESULT_NAMES)


def offered_bonus(leader: int, helper: int) -> tuple[int, Text]:
    """What a helper's success is worth, and the row of the table that says so."""
    _widest, gap, if_lower, if_higher = next(column for column in GAPS if abs(helper - leader) <= column[0])
    if helper > leader:
        return if_higher, _("Higher by {gap}", gap=gap)
    return if_lower, _("Lower by {gap}", gap=gap) if helper < leader else _("Equal skill")


SKILL = Number(_("Skill"), 0, 100)
MODIFIER = Number(_("Modifier"), -100, 100, 0)


@pack.rule(
    _("Assisted roll"),
    {
        "skill": Number(_("Leader’s skill"), SKILL.low, SKILL.high),
        "modifier": Number(_("Leader’s modifier"), MODIFIER.low, MODIFIER.high, 0),
        "helpers": ListOf(_("Helpers’ skills"), SKILL, 0, MOST_HELPERS, hint=_("Such as 12, 9. Players join later.")),
        "helper_modifiers": ListOf(_("Helpers’ modifiers"), MODIFIER, 0, MOST_HELPERS, []),
        "cap": Number(_("Cap on the help"), 0, 1000, None),
    },
    {**RESULTS, "bonus": Outcome(_("Add the bonus to your own roll"))},
    joining=Joining(_("Help"), {"helpers": SKILL, "helper_modifiers": MODIFIER}),
    offers={"bonus": _("Take the bonus alone")},
)
def assist(
    table: Table, skill: int, modifier: int, helpers: list[int], helper_modifiers: list[int], cap: int | None
) -> Result:
    if helper_modifiers and len(helper_modifiers) != len(helpers):
        raise Refusal("helper_modifiers", _("Give no helpers’ modifiers, or one for each helper."))

    def lend_a_hand(seat: Table, helper: int) -> int:
        bonus, row = offered_bonus(skill, helpers[helper])
        value = helpers[helper] + (helper_modifiers[helper] if helper_modifiers else 0)
        seat.note(row, _("{bonus} on a success", bonus=signed(bonus)))
        return bonus if check(seat, _("Check against {value}", value=value), value) in ("critical", "success") else 0

    help_given = table.add_up(len(helpers), lend_a_hand)
    bonus = help_given.total if cap is None else min(cap, help_given.total)
    effective = skill + bonus + modifier
    table.note(_("Leader’s skill"), skill)
    table.note(_("Help") if bonus == help_given.total else _("Help, capped"), signed(bonus))
    if modifier:
        table.note(MODIFIER.label, signed(modifier))
    if table.took("bonus"):
        table.note(_("Effective skill"), effective)
        return Result("bonus", bonuses=help_given.parts, bonus=bonus, effective=effective)
    outcome = check(table, _("Check against {value}", value=effective), effective)
    return Result(outcome, bonuses=help_given.parts, effective=effective)
