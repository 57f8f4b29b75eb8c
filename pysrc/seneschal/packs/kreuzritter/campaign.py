"""A Knight's standing with the Order, what the Order has to give, and the requests that pass between them."""

from seneschal.books import Campaign, Derived, Record, Rows, Scene
from seneschal.engine import Chance, Choice, Data, Flag, Input, Number, Refusal, Result, Text, Words, _, bad, good
from seneschal.packs import kreuzritter as rules
from seneschal.packs.kreuzritter import CRITICAL, EXTRAORDINARY, GUILDERS, MODIFIER, STANDING, TN, layman_tn, ranks

NAME = Words(_("Name"))
NOTES = Words(_("Notes"), "", most=500)
USED_UP = Flag(_("Meant to be used up"), False)
KINDS = {"gear": _("Bag of Tricks gear"), "artifacts": _("Major artifact")}


def standing(knight: Record, modifier: int = 0) -> Data:
    return {**{name: knight[name] for name in STANDING}, "modifier": modifier}


def holders(item: Record) -> str:
    knights = item.everyone(campaign.record)
    return ", ".join([name for name, knight in knights for loan in knight["loans"] if loan["source"] == item.id])


campaign: Campaign = Campaign(
    rules.pack,
    member=_("Knight of the Order"),
    record={
        "missions": Number(STANDING["missions"].label, 0, 10_000, 0),
        "items_lost": STANDING["items_lost"],
        "artifacts_lost": STANDING["artifacts_lost"],
        "bonus": Derived(
            _("Resource Roll bonus"), lambda knight: sum([n for _why, n in rules.bonuses(standing(knight))])
        ),
        "guilders": Number(_("Guilders received"), 0, 1_000_000_000, 0),
        "loans": Rows(
            _("On loan"),
            {"name": NAME, "kind": Choice(_("Kind"), KINDS, "gear"), "used_up": USED_UP, "source": Words("", "")},
        ),
        "laymen": Rows(
            _("Laymen reached"),
            {"name": NAME, "ranks": Words(_("Trait/Knack"), ""), "days": Number(_("Days"), 1, 6, 1)},
        ),
    },
    world={
        "sanctuaries": Rows(
            _("Sanctuaries"),
            {
                "name": NAME,
                "balance": Number(_("Left this year"), 0, 1_000_000_000, None, hint=_("Blank if it is not counted")),
                "income": Number(_("Yearly income"), 0, 1_000_000_000, None, hint=_("A new year refills it to this")),
            },
        ),
        "named_laymen": Rows(_("Named Laymen"), {"name": NAME, "tn": TN, "notes": NOTES}),
        "artifacts": Rows(
            _("Major artifacts"),
            {
                "name": NAME,
                "tn": TN,
                "stock": Number(_("In store"), 0, 10_000, 1),
                "notes": NOTES,
                "holders": Derived(_("Held by"), holders),
            },
        ),
        "gear": Rows(
            _("Bag of Tricks"),
            {
                "name": NAME,
                "tn": Number(TN.label, TN.low, TN.high, None, hint=_("Blank if it takes no roll")),
                "stock": Number(_("In store"), 0, 10_000, None, hint=_("Blank if it is not counted")),
                "used_up": USED_UP,
                "notes": NOTES,
                "holders": Derived(_("Held by"), holders),
            },
        ),
    },
)


@campaign.enrolment
def stock_the_vault(scene: Scene) -> None:
    if not scene.world["artifacts"]:
        scene.world.add_row("artifacts", {"name": "Cloak of Shadows", "tn": 22})


def adjustable(scene: Scene, inputs: dict[str, Input]) -> dict[str, Input]:
    return {**inputs, "modifier": MODIFIER} if scene.by_gm else inputs


def pick(label: Text, rows: list[Record], otherwise: Text | None = None) -> Choice:
    options: dict[str, Text] = {row.id: row["name"] for row in rows}
    if otherwise:
        options["other"] = otherwise
    return Choice(label, options, next(iter(options), None))


def picked(scene: Scene, name: str, row_id: str) -> Record:
    row = scene.world.row(name, row_id)
    if row is None:
        raise Refusal("which", _("That is no longer on the GM’s list."))
    return row


@campaign.move(rules.resource.title, lambda scene: adjustable(scene, {"tn": TN}), rule=rules.resource)
def ask_for_anything(scene: Scene, tn: int, modifier: int = 0) -> None:
    scene.run(rules.resource, {**standing(scene.record, modifier), "tn": tn})


# Money


def money_inputs(scene: Scene) -> dict[str, Input]:
    sanctuaries = scene.world["sanctuaries"]
    where = {"sanctuary": pick(_("Sanctuary"), sanctuaries)} if sanctuaries else {}
    return adjustable(scene, {"guilders": GUILDERS, **where})


@campaign.move(rules.money.title, money_inputs, rule=rules.money)
def ask_for_money(scene: Scene, guilders: int, sanctuary: str = "", modifier: int = 0) -> None:
    scene.once_per_mission("money", _("Money has been asked for already in this mission."))
    purse = picked(scene, "sanctuaries", sanctuary) if sanctuary else None
    balance = purse["balance"] if purse else None
    if purse and balance is not None:
        scene.note(purse["name"], _("{n} Guilders left", n=balance))
        scene.limit(guilders <= balance, _("{name} has only {n} Guilders left.", name=purse["name"], n=balance))
    paid = scene.run(rules.money, {**standing(scene.record, modifier), "guilders": guilders})["guilders"]
    scene.record.add("guilders", paid)
    if purse and paid and balance is not None:
        purse.take("balance", min(paid, balance))


@campaign.advice(rules.money)
def chance_of_each_sum(scene: Scene, inputs: Data) -> None:
    def rows() -> list[tuple[Text, Chance]]:
        bonus = sum([amount for _why, amount in rules.bonuses(inputs)])
        # From the largest certain sum to the largest possible one.
        steps = range(max(1, (bonus + 2) // 3), max(1, min(GUILDERS.high // 50, (bonus + 20) // 3)) + 1)
        asks = [{**inputs, "guilders": step * 50} for step in steps]
        return [(_("{n} Guilders", n=ask["guilders"]), rules.money.chance("granted", **ask)) for ask in asks]

    scene.advise(_("The chance of each sum"), rows)


@campaign.move(_("New year"), on="world", card=False, when=lambda scene: bool(scene.world["sanctuaries"]))
def new_year(scene: Scene) -> None:
    for sanctuary in scene.world["sanctuaries"]:
        if sanctuary["income"] is not None:
            sanctuary.set("balance", sanctuary["income"])
        elif sanctuary["balance"] is not None:
            raise Refusal("income", _("Give {name} a yearly income first.", name=sanctuary["name"]))


# Laymen


def best_ladder(trait: int, knack: int, days: int) -> list[list[int]]:
    """More tries never hurt and higher ranks never help, so climb down to the need one rank a day."""
    return [[trait + above, knack + above] for above in range(min(days, 6 - max(trait, knack)) - 1, -1, -1)]


def layman_inputs(scene: Scene) -> dict[str, Input]:
    return adjustable(
        scene,
        {
            "wanted": Words(_("Knack"), "", hint=_("Such as Lockpicking")),
            "trait": Number(_("Trait rank"), 0, 5, 3),
            "knack": Number(_("Knack rank"), 0, 5, 3),
            "days": Number(_("Days available"), 1, 365, 3, hint=_("For the advice")),
        },
    )


def retries(asking: Data, trait: int, knack: int) -> dict[str, Text]:
    options: dict[str, Text] = {}
    for lower in [(t, k) for t in range(trait - 1, -1, -1) for k in range(knack - 1, -1, -1)]:
        tn = layman_tn(*lower)
        chance = rules.resource.chance("granted", tn=tn, **asking).percent()
        options[f"{lower[0]}/{lower[1]}"] = _("{ranks}: TN {tn}, {chance}", ranks=ranks(*lower), tn=tn, chance=chance)
    return {**options, "stop": _("Give up")}


@campaign.move(rules.layman.title, layman_inputs, rule=rules.layman)
def search(scene: Scene, wanted: str, trait: int, knack: int, days: int, modifier: int = 0) -> Result:
    if wanted:
        scene.note(_("Knack"), wanted)
    reason = _("This Knack has been searched for already in this mission.")
    scene.once_per_mission("layman " + " ".join(wanted.lower().split()), reason)
    asking = scene.keep("standing", standing(scene.record, modifier))
    if "ladder" in scene.given:
        reply = scene.run(rules.layman, asking)
    else:
        advise_ladder(scene, asking, trait, knack, days)
        reply = search_by_day(scene, asking, trait, knack)
    if reply["outcome"] == "found":
        found = {"name": wanted or "?", "ranks": f"{reply['trait']}/{reply['knack']}", "days": reply["days"]}
        scene.record.add_row("laymen", found)
    return Result(**reply)


def search_by_day(scene: Scene, asking: Data, trait: int, knack: int) -> Data:
    """Each day is a roll of its own, because the Knight picks the next ranks only after seeing it fail."""
    ladder, dice = [], []
    while True:
        ladder.append([trait, knack])
        scene.heading(_("Day {day}: {ranks}", day=len(ladder), ranks=ranks(trait, knack)))
        roll = scene.run(rules.resource, {**asking, "tn": layman_tn(trait, knack)})
        dice += roll["dice"]
        if roll["outcome"] == "granted" or not (trait and knack):
            break
        retry = scene.choose(_("Try again?"), retries(asking, trait, knack))
        if retry == "stop":
            break
        trait, knack = [int(rank) for rank in retry.split("/")]
    scene.note(_("Days spent"), len(ladder))
    given = {name: value for name, value in scene.given.items() if name in asking}
    return rules.layman.resolve(dice, ladder=ladder, **{**asking, **given})


def advise_ladder(scene: Scene, asking: Data, trait: int, knack: int, days: int) -> None:
    def rows() -> list[tuple[Text, Chance]]:
        longest = best_ladder(trait, knack, days)
        ladders = [longest[-tries:] for tries in range(len(longest), 0, -1)]
        named = [(" → ".join([f"{t}/{k}" for t, k in ladder]), ladder) for ladder in ladders]
        return [(name, rules.layman.chance("found", ladder=ladder, **asking)) for name, ladder in named]

    scene.advise(_("Best ladders to at least {ranks}, a try a day", ranks=ranks(trait, knack)), rows)


@campaign.move(
    _("Call on a named Layman"),
    lambda scene: adjustable(scene, {"which": pick(_("Layman"), scene.world["named_laymen"])}),
    outcomes=rules.ANSWERS,
    when=lambda scene: bool(scene.world["named_laymen"]),
)
def named_layman(scene: Scene, which: str, modifier: int = 0) -> None:
    layman = picked(scene, "named_laymen", which)
    scene.note(layman["name"], layman["notes"])
    if scene.run(rules.resource, {**standing(scene.record, modifier), "tn": layman["tn"]})["outcome"] == "granted":
        scene.note(_("Days spent"), 1)
        scene.record.add_row("laymen", {"name": layman["name"]})


# Loans


def ask_for(scene: Scene, item: Record) -> None:
    scene.note(item["name"], item["notes"])
    scene.limit(item["stock"] != 0, _("{name} is not to be had just now.", name=item["name"]))


def lend(scene: Scene, kind: str, item: Record, used_up: bool = False) -> None:
    if item["stock"]:
        item.take("stock", 1)
    scene.record.add_row("loans", {"name": item["name"], "kind": kind, "used_up": used_up, "source": item.id})


def artifact_inputs(scene: Scene) -> dict[str, Input]:
    listed = [] if "tn" in scene.typed else scene.world["artifacts"]
    return adjustable(scene, {"which": pick(_("Artifact"), listed, _("Another, at the GM’s TN"))})


@campaign.move(rules.artifact.title, artifact_inputs, rule=rules.artifact)
def ask_for_an_artifact(scene: Scene, which: str, modifier: int = 0) -> None:
    item = None if which == "other" else picked(scene, "artifacts", which)
    if item:
        ask_for(scene, item)
    scene.once_per_mission(f"artifact {which}", _("This artifact has been asked for already in this mission."))
    on_loan = len([loan for loan in scene.record["loans"] if loan["kind"] == "artifacts"])
    questions: dict[str, Input] = {"critical": CRITICAL}
    if not item:
        questions["tn"] = TN
    if on_loan or "extraordinary" in scene.given:
        questions["extraordinary"] = EXTRAORDINARY
    ruling = scene.ruling(_("Will the Order consider it?"), questions)
    asking = {**standing(scene.record, modifier), "tn": item["tn"] if item else 0, "on_loan": on_loan, **ruling}
    if scene.run(rules.artifact, asking)["outcome"] == "granted":
        scene.one_at_a_time("artifact loan")
        if item:
            lend(scene, "artifacts", item)
        else:
            scene.record.add_row("loans", {"name": f"TN {ruling['tn']}", "kind": "artifacts"})


@campaign.move(
    _("Ask for Bag of Tricks gear"),
    lambda scene: adjustable(scene, {"which": pick(_("Gear"), scene.world["gear"])}),
    outcomes=rules.ANSWERS,
    when=lambda scene: bool(scene.world["gear"]),
)
def gear(scene: Scene, which: str, modifier: int = 0) -> Result:
    item = picked(scene, "gear", which)
    ask_for(scene, item)
    outcome = "granted"
    if item["tn"] is not None:
        outcome = scene.run(rules.resource, {**standing(scene.record, modifier), "tn": item["tn"]})["outcome"]
    if outcome == "granted":
        lend(scene, "gear", item, item["used_up"])
    return Result(outcome)


def fates_of(loan: Record, label: Text) -> Choice:
    fates = {"returned": _("Returned"), "lost": _("Lost"), "kept": _("Not due back yet")}
    if loan["used_up"]:
        return Choice(label, {"used": _("Used up"), "returned": fates["returned"], "kept": fates["kept"]}, "used")
    return Choice(label, fates, "returned")


def settle(scene: Scene, loan: Record, fate: str) -> None:
    if fate == "kept":
        return
    item = scene.world.row(loan["kind"], loan["source"])
    if fate == "returned" and item and item["stock"] is not None:
        item.add("stock", 1)
    if fate == "lost":
        scene.record.add("artifacts_lost" if loan["kind"] == "artifacts" else "items_lost", 1)
    loan.remove()


@campaign.move(_("Settle"), lambda scene: {"fate": fates_of(scene.row, scene.row["name"])}, on="loans", card=False)
def settle_loan(scene: Scene, fate: str) -> None:
    settle(scene, scene.row, fate)


@campaign.mission_end(lambda scene: {loan.id: fates_of(loan, loan["name"]) for loan in scene.record["loans"]})
def report_to_the_order(scene: Scene, success: bool, xp: int, fates: Data) -> None:
    scene.record.add("missions", int(success))
    for loan in scene.record["loans"]:
        scene.part(loan, settle, fates.get(loan.id, "kept"))


# Other Knights


@campaign.move(
    _("Ask for other Knights"),
    {"need": Words(_("What for"), "", most=500)},
    outcomes={"granted": good(_("They come")), "refused": bad(_("Nobody comes"))},
)
def knights(scene: Scene, need: str) -> Result:
    if need:
        scene.note(_("What for"), need)
    caution = _("Apart from Acolytes they are full Heroes: they may spoil a plan, be noticed, or steal the scene.")
    ruling = scene.ruling(
        _("Does the Order send anyone?"),
        {"come": Flag(_("Other Knights come"), hint=caution), "who": Words(_("Who, and when"), "")},
    )
    return Result("granted" if ruling["come"] else "refused")
