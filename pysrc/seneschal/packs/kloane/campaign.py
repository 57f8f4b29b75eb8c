"""The Star Knights' books, put together, and what the end of a mission does to them."""

from seneschal.books import Scene
from seneschal.engine import Data, Flag, Input, _
from seneschal.packs.kloane.apprentice import end_mission, in_training, level_inputs
from seneschal.packs.kloane.knight import is_active, meet_fate
from seneschal.packs.kloane.records import campaign

__all__ = ["campaign"]


def questions(scene: Scene) -> dict[str, Input]:
    asked: dict[str, Input] = {}
    for apprentice in in_training(scene.record):
        inputs = level_inputs(apprentice, scene.typed.get(f"{apprentice.id}/level", ""), apprentice["level"])
        asked.update({f"{apprentice.id}/{name}": spec for name, spec in inputs.items()})
    for mentor in filter(is_active, scene.record["mentors"]):
        asked[mentor.id] = Flag(_("Roll for the fate of {name}", name=mentor["name"]), True)
    return asked


@campaign.mission_end(questions)
def after_a_mission(scene: Scene, success: bool, xp: int, answers: Data) -> None:
    scene.record.add("xp", xp)
    for apprentice in in_training(scene.record):
        own = {key.partition("/")[2]: value for key, value in answers.items() if key.startswith(f"{apprentice.id}/")}
        scene.part(apprentice, end_mission, xp, own)
    for mentor in filter(is_active, scene.record["mentors"]):
        if answers.get(mentor.id):
            scene.part(mentor, meet_fate)
