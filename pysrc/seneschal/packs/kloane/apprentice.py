"""The Trial of Legacy: an apprentice's life, from being found to graduation, death, fall or dismissal."""

from seneschal.books import Record, Scene
from seneschal.engine import Chance, Choice, Data, Input, Number, Outcome, Refusal, Result, Text, Words, _
from seneschal.packs import kloane as rules
from seneschal.packs.kloane import ADEPT, APPRENTICE, CLASSES, DUEL, LEVEL, MASTER, MODES, PRE, SAVE, XP
from seneschal.packs.kloane.knight import duel
from seneschal.packs.kloane.records import campaign, save_number

MODE = Choice(_("Training"), MODES, "accompanying")


def in_training(knight: Record) -> list[Record]:
    return [apprentice for apprentice in knight["apprentices"] if apprentice["status"] == "training"]


def is_training(scene: Scene) -> bool:
    return bool(scene.row["status"] == "training")


def is_described(apprentice: Record) -> bool:
    return apprentice["pre"] is not None and apprentice["save"] is not None


@campaign.move(rules.find_apprentice.title, {"mode": MODE}, rule=rules.find_apprentice, private=True)
def find(scene: Scene, mode: str) -> None:
    knight = scene.record
    busy = bool(in_training(knight))
    if busy or knight["tier"] == APPRENTICE:
        scene.limit(False, _("Only an adept or a master takes an apprentice, and one at a time."))
    scene.once_per_session("find", _("One search for an apprentice is allowed in a game session."))
    seeker = {"tier": max(ADEPT, knight["tier"]), "pre": knight["pre"], "save": save_number(scene)}
    reply = scene.run(rules.find_apprentice, seeker)
    if reply["outcome"] == "found":
        knight.add_row("apprentices", {"name": "Apprentice", "class": reply["class"], "mode": mode})


DESCRIPTION: dict[str, Input] = {"name": Words(_("Name")), "pre": PRE, "save": SAVE}


@campaign.move(_("Name an apprentice"), {**DESCRIPTION, "class": Choice(_("Class"), CLASSES), "mode": MODE}, card=False)
def name_apprentice(scene: Scene, **apprentice: object) -> None:
    able = scene.record["tier"] != APPRENTICE and not in_training(scene.record)
    scene.limit(able, _("Only an adept or a master takes an apprentice, and one at a time."))
    scene.one_at_a_time("apprentice")
    scene.record.add_row("apprentices", apprentice)


@campaign.move(
    _("Describe the apprentice"),
    DESCRIPTION,
    on="apprentices",
    card=False,
    due=True,
    when=lambda scene: is_training(scene) and not is_described(scene.row),
)
def describe(scene: Scene, **values: object) -> None:
    for name, value in values.items():
        scene.row.set(name, value)


# Training


def mission_inputs(scene: Scene, apprentice: Record, mode: str, xp: int) -> Data:
    knight = scene.record
    return {
        "mode": mode,
        "xp": xp,
        "mentor_tier": max(ADEPT, knight["tier"]),
        "mentor_pre": knight["pre"],
        "mentor_save": save_number(scene) if mode == "accompanying" else knight["save"] or 0,
        "apprentice_pre": apprentice["pre"] or 0,
        "apprentice_save": apprentice["save"] or 0,
    }


def advise_risks(scene: Scene, inputs: Data) -> None:
    def rows() -> list[tuple[Text, Chance]]:
        risk = rules.apprentice_mission.chance
        return [(label, risk("corrupted", **{**inputs, "mode": mode})) for mode, label in MODES.items()]

    scene.advise(_("Risk of corruption in each mission"), rows)


def advise_career(scene: Scene, level: int) -> None:
    def rows() -> list[tuple[Text, Chance]]:
        chance = rules.solo_trial.chance
        return [
            (rules.SOLO_NAMES[end], chance(end, from_level=level, to_level=LEVEL.high)) for end in ("passed", "killed")
        ]

    if level < LEVEL.high:
        scene.advise(_("Going solo from level {level} to the end", level=level), rows)


@campaign.advice(rules.apprentice_mission)
def compare_modes(scene: Scene, inputs: Data) -> None:
    advise_risks(scene, inputs)


@campaign.move(
    _("Choose the training"),
    lambda scene: {"mode": Choice(MODE.label, MODES, scene.row["mode"])},
    on="apprentices",
    outcomes={mode: Outcome(label) for mode, label in MODES.items()},
    private=True,
    when=is_training,
)
def choose_mode(scene: Scene, mode: str) -> Result:
    apprentice = scene.row
    if is_described(apprentice) and scene.record["save"] is not None:
        advise_risks(scene, mission_inputs(scene, apprentice, mode, 0))
    advise_career(scene, apprentice["level"])
    scene.note(apprentice["name"])
    if mode != apprentice["mode"]:
        scene.limit(scene.between_missions, _("The training changes only between missions."))
        apprentice.set("mode", mode)
    return Result(mode)


def graduate(scene: Scene, apprentice: Record) -> None:
    apprentice.set("status", "graduated")
    if scene.record["tier"] < MASTER:
        scene.record.add_row("trials", {"name": "Trial of Legacy", "tier": MASTER})


def level_inputs(apprentice: Record, typed: object, default: int) -> dict[str, Input]:
    """The apprentice's level, and whatever a new level or a new apprentice leaves unknown."""
    name, level = apprentice["name"], apprentice["level"]
    inputs: dict[str, Input] = {"level": Number(_("{name}’s level", name=name), level, LEVEL.high, default)}
    if apprentice["pre"] is None:
        inputs["pre"] = Number(_("{name}’s Presence modifier", name=name), PRE.low, PRE.high)
    if apprentice["save"] is None or (str(typed).strip() or str(default)) != str(level):
        inputs["save"] = Number(_("{name}’s save number", name=name), SAVE.low, SAVE.high)
    return inputs


def take_level(apprentice: Record, values: Data) -> None:
    for name in ("level", "pre", "save"):
        if values.get(name, apprentice[name]) != apprentice[name]:
            apprentice.set(name, values[name])


def face_trials(scene: Scene, apprentice: Record, from_level: int) -> None:
    if apprentice["mode"] == "solo" and apprentice["level"] > from_level:
        fate = scene.run(rules.solo_trial, {"from_level": from_level, "to_level": apprentice["level"]})["outcome"]
        if fate == "passed":
            graduate(scene, apprentice)
        elif fate == "killed":
            apprentice.set("status", "killed")


def end_mission(scene: Scene, apprentice: Record, xp: int, values: Data) -> None:
    """In order: XP, save, corruption, Shadow, trials."""
    scene.heading(_("{name}, apprentice", name=apprentice["name"]))
    from_level = apprentice["level"]
    take_level(apprentice, values)
    reply = scene.run(rules.apprentice_mission, mission_inputs(scene, apprentice, apprentice["mode"], xp))
    # The Knight was given all the XP, and hands a share back. So undoing the apprentice leaves the Knight whole.
    scene.record.add("xp", reply["mentor_xp"] - xp)
    apprentice.add("xp", reply["apprentice_xp"])
    apprentice.add("corruption", reply["corruption"])
    if reply["outcome"] == "corrupted":
        question = _(
            "{name} has {n} corruption. The Shadow check?", name=apprentice["name"], n=apprentice["corruption"]
        )
        if scene.choose(question, {"held": _("Held"), "fell": _("Fell")}, gm=True) == "fell":
            apprentice.set("status", "fallen")
            return
    face_trials(scene, apprentice, from_level)


@campaign.move(
    _("New level"),
    lambda scene: level_inputs(scene.row, scene.typed.get("level", ""), scene.row["level"] + 1),
    on="apprentices",
    gm=True,
    outcomes=rules.SOLO_FATES,
    when=lambda scene: is_training(scene) and scene.row["level"] < LEVEL.high,
)
def new_level(scene: Scene, **values: int) -> None:
    from_level = scene.row["level"]
    scene.one_at_a_time("level")
    take_level(scene.row, values)
    face_trials(scene, scene.row, from_level)


@campaign.move(
    _("Record the duel"), DUEL, on="apprentices", gm=True, outcomes=rules.trial_of_fire.outcomes, when=is_training
)
def record_duel(scene: Scene, **how: object) -> None:
    scene.limit(scene.row["mode"] == "accompanying", _("A solo apprentice’s trial is rolled, not recorded."))
    scene.one_at_a_time("duel")
    if duel(scene, scene.row, how):
        graduate(scene, scene.row)
    elif how["ending"] == "died":
        scene.row.set("status", "killed")


@campaign.move(_("Dismiss"), on="apprentices", card=False, when=is_training)
def dismiss(scene: Scene) -> None:
    scene.row.set("status", "dismissed")


# For macros: one rule on its own, filled in from the record. The books change at the end of a mission, or a new level.


@campaign.move(
    rules.apprentice_mission.title,
    {"xp": XP},
    rule=rules.apprentice_mission,
    on="apprentices",
    gm=True,
    listed=False,
    when=is_training,
)
def try_a_mission(scene: Scene, xp: int) -> None:
    if not is_described(scene.row):
        raise Refusal("actor", _("Describe the apprentice first."))
    scene.run(rules.apprentice_mission, mission_inputs(scene, scene.row, scene.row["mode"], xp))


@campaign.move(
    rules.solo_trial.title,
    {"to_level": rules.solo_trial.inputs["to_level"]},
    rule=rules.solo_trial,
    on="apprentices",
    gm=True,
    listed=False,
    when=is_training,
)
def try_a_trial(scene: Scene, to_level: int) -> None:
    scene.run(rules.solo_trial, {"from_level": scene.row["level"], "to_level": to_level})
