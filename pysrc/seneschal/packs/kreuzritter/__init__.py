"""Die Kreuzritter (7th Sea, first edition): a Knight asks the Order for aid."""

from seneschal.engine import (
    Check,
    Data,
    Dice,
    Flag,
    Input,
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
    good,
)

pack = Pack("kreuzritter", _("Die Kreuzritter"), secret=True)

TWO_D10 = Dice(2, 10)
LOWEST_ROLL, HIGHEST_ROLL = 2, 20
TN_PER_STEP = 3
TRAIT_COST = (1, 3, 5, 10, 15, 20)
KNACK_COST = (1, 2, 4, 6, 8, 10)

STANDING: dict[str, Input] = {
    "missions": Number(_("Successful missions"), 0, 10_000),
    "items_lost": Number(_("Items not returned"), 0, 1000, 0),
    "artifacts_lost": Number(_("Artifacts lost"), 0, 1000, 0),
}
MODIFIER = Number(_("GM’s modifier"), -100, 100, 0)
TN = Number(_("Target number"), -100, 1000)
GUILDERS = Number(_("Guilders"), 50, 100_000, step=50)
RANK = Number(_("Rank"), 0, 5)
ANSWERS = {"granted": good(_("Granted")), "refused": bad(_("Refused"))}


def bonuses(standing: Data) -> list[tuple[Text, int]]:
    missions = standing["missions"]
    return [
        (_("Successful missions: {n}", n=missions), min(15, missions // 5)),
        (_("Items not returned: {n}", n=standing["items_lost"]), -2 * standing["items_lost"]),
        (_("Artifacts lost: {n}", n=standing["artifacts_lost"]), -5 * standing["artifacts_lost"]),
        (MODIFIER.label, standing["modifier"]),
    ]


def resource_roll(table: Table, label: Text, tn: int, standing: Data) -> Check:
    return table.check(TWO_D10, label, tn, bonuses(standing))


def answer(roll: Check, **details: int) -> Result:
    return Result(
        "granted" if roll.passed else "refused", bonus=roll.bonus, tn=roll.target, total=roll.total, **details
    )


@pack.rule(_("Resource Roll"), {"tn": TN, **STANDING, "modifier": MODIFIER}, ANSWERS)
def resource(table: Table, tn: int, **standing: int) -> Result:
    return answer(resource_roll(table, _("Resource Roll"), tn, standing))


@pack.rule(_("Ask for money"), {"guilders": GUILDERS, **STANDING, "modifier": MODIFIER}, ANSWERS)
def money(table: Table, guilders: int, **standing: int) -> Result:
    roll = resource_roll(table, _("{n} Guilders", n=guilders), guilders // GUILDERS.step * TN_PER_STEP, standing)
    return answer(roll, guilders=guilders if roll.passed else 0)


def ranks(trait: int, knack: int) -> Text:
    return _("Trait {trait}, Knack {knack}", trait=trait, knack=knack)


def layman_tn(trait: int, knack: int) -> int:
    return TRAIT_COST[trait] + KNACK_COST[knack]


LADDER = ListOf(_("Tries"), ListOf("", RANK, 2, 2), 1, 6, hint=_("Trait/Knack for each day, such as 3/4, 2/3"))


@pack.rule(
    _("Find a Layman"),
    {"ladder": LADDER, **STANDING, "modifier": MODIFIER},
    {"found": good(_("Found")), "not_found": bad(_("Nobody found"))},
)
def layman(table: Table, ladder: list[list[int]], **standing: int) -> Result:
    for rung in range(1, len(ladder)):
        if ladder[rung][0] >= ladder[rung - 1][0] or ladder[rung][1] >= ladder[rung - 1][1]:
            raise Refusal("ladder", _("Try {n} must lower both ranks by at least one.", n=rung + 1))
    tries = []
    for day, (trait, knack) in enumerate(ladder, 1):
        label = _("Day {day}: {ranks}", day=day, ranks=ranks(trait, knack))
        roll = resource_roll(table, label, layman_tn(trait, knack), standing)
        tries.append({"tn": roll.target, "total": roll.total})
        if roll.passed:
            table.note(_("Days to reach the Layman"), day)
            return Result("found", bonus=roll.bonus, tries=tries, days=day, trait=trait, knack=knack)
    return Result("not_found", bonus=roll.bonus, tries=tries)


CRITICAL = Flag(_("The mission is critical to the Order"))
EXTRAORDINARY = Flag(_("Extraordinary need for a second loan"), False)


@pack.rule(
    _("Ask for an artifact"),
    {
        "tn": TN,
        "critical": CRITICAL,
        "on_loan": Number(_("Artifacts on loan"), 0, 100, 0),
        "extraordinary": EXTRAORDINARY,
        **STANDING,
        "modifier": MODIFIER,
    },
    {**ANSWERS, "not_allowed": Outcome(_("Not allowed"))},
)
def artifact(table: Table, tn: int, critical: bool, on_loan: int, extraordinary: bool, **standing: int) -> Result:
    if not critical:
        table.note(_("The Order lends artifacts only for a critical mission."))
        return Result("not_allowed")
    if on_loan and not extraordinary:
        table.note(_("The Order lends one artifact at a time."))
        return Result("not_allowed")
    return answer(resource_roll(table, _("Resource Roll"), tn, standing))
