"""Rolls for harm, with and without targets."""

from seneschal.books import Campaign, Record, Scene, Target
from seneschal.engine import Number, Pack, Result, Table, d6

pack = Pack("volley", "Volleys")
campaign = Campaign(
    pack,
    {"hp": Number("Hit points", 0, 999, 10), "bruises": Number("Bruises", 0, 999, 0)},
    links={"practice": {"hp": "system.hp.value"}},
)


@pack.rule("Harm")
def harm(table: Table) -> Result:
    return Result(table.roll(d6, "Harm"))


@campaign.move("Stumble")
def stumble(scene: Scene) -> None:
    scene.record.add("bruises", scene.run(harm, {})["outcome"])


@campaign.move("Shoot", {"foes": Target("Foes", changes=["hp"], most=20)})
def shoot(scene: Scene, foes: list[Record]) -> None:
    amount = scene.run(harm, {})["outcome"]
    for foe in foes:
        foe.add("hp", -amount)


@campaign.move("Spray", {"foes": Target("Foes", changes=["hp"], most=20)})
def spray(scene: Scene, foes: list[Record]) -> None:
    for foe in foes:
        foe.add("hp", -scene.run(harm, {})["outcome"])
