"""Plays a draft in the sandbox, at a table of its own: one GM, two characters with new records, and no chat."""

from seneschal.books.campaign import Campaign, Move
from seneschal.books.changes import State
from seneschal.books.progress import Progress, Wait
from seneschal.editor.pretend import Pretence, listening
from seneschal.editor.protocol import Preview
from seneschal.engine import Choice, Refusal, Text, _
from seneschal.engine.inputs import Typed
from seneschal.engine.rulebook import Rulebook
from seneschal.pack_tools.advice import advised
from seneschal.pack_tools.load_checks import checked_pack
from seneschal.pack_tools.sample_plays.cases import Picker
from seneschal.play import calculator
from seneschal.play.display.blocks import heading, text
from seneschal.play.display.changes import changes_in_full
from seneschal.play.display.form import Form
from seneschal.play.display.odds import odds_shown
from seneschal.play.forms.post import PostForm
from seneschal.play.protocol import Block
from seneschal.play.state.seat import Seat
from seneschal.play.views.form import preview_of
from seneschal.stored.shapes import Facts, Opening

MOST_STEPS_ON_A_CARD = 500
AUTHOR, CHARACTER, TARGET = "author", "Actor.sample", "Actor.target"
# The field that picks what is tried. A move may have the id of a rule, so it is picked by a word before its id.
PICKED, MOVE = "@rule", "move "
ASK_THE_POOL = _(
    "The odds are estimated because the rule reads a pool’s faces. "
    "For exact odds, ask the pool with count, highest, largest_set, longest_run or scan."
)
MERGE_THE_LOOP = _(
    "The odds are estimated because the rule has too many paths. "
    "If it decides something after each roll of a loop, table.add_up or table.fold gives exact odds."
)


def preview(name: str, picked: str | None, typed: Typed, seed: int | None) -> Preview:
    """As much as can be shown before the first error."""
    shown: Preview = {"error": None, "rule": None, "form": [], "blocks": [], "trial": []}
    try:
        checked_pack(name, name)
        seat = _seat(name)
        _fill(shown, seat, seat.catalogue.campaign(name), picked or "", typed, seed)
    except Refusal as refusal:
        shown["blocks"] = [text(refusal.message, "muted")]
    except BaseException as error:
        shown["error"] = advised(error, name)
    return shown


def _seat(name: str) -> Seat:
    seat = Seat(Rulebook([{"name": name, "module": name, "hash": ""}], calculator.rulebook.draw), AUTHOR)
    seat.update({"users": [{"id": AUTHOR, "name": "GM", "gm": True, "character": None}]})
    seat.world.set_actor(CHARACTER, {"name": "The roller", "owners": []})
    seat.world.set_actor(TARGET, {"name": "A target", "owners": []})
    seat.world.sight = {"seen": [], "targeted": [TARGET]}
    if seat.catalogue.campaign(name).member:
        enrolled: State = {each: {name: {"member": True}} for each in (CHARACTER, TARGET)}
        seat.ledger.start_with(enrolled, enrolled)
    return seat


def _fill(shown: Preview, seat: Seat, campaign: Campaign, picked: str, typed: Typed, seed: int | None) -> None:
    options: dict[str, Text] = {rule.id: rule.title for rule in campaign.pack.rules.values()}
    for move in campaign.moves.values():
        # Those with a colon are the GM's edits. A list's move needs a row, and a new record has none.
        if ":" not in move.id and move.on in ("actor", "world"):
            options[MOVE + move.id] = _("{title} (a move)", title=move.title)
    if not options:
        raise Refusal("rule", _("The pack has no rule yet."))
    picked = picked if picked in list(options) else next(iter(options))
    shown["form"] = Form({PICKED: Choice(_("Rule"), options, picked)}, {}).blocks()
    move_id = picked.removeprefix(MOVE)
    shown["rule"] = picked if picked == move_id else None
    actor = CHARACTER if picked != move_id and campaign.moves[move_id].on == "actor" else None
    if actor and (trigger := campaign.moves[move_id].trigger):
        move = campaign.moves[move_id]
        pretence = Pretence(move, trigger, typed)
        shown["form"] += pretence.blocks()
        opening = pretence.opening(seat, actor)
    else:
        form = PostForm(seat, {"move": move_id, "actor": actor}, typed)
        shown["form"] += listening(campaign) + form.fields.blocks()
        move, opening = form.move, form.from_form("public")
    progress = seat.runner.run(move, opening, {})
    shown["blocks"] = _card(seat, move, progress)
    estimates = [odds for odds in map(odds_shown, progress.runs) if odds and odds.trials]
    if estimates:
        shown["blocks"].append(text(ASK_THE_POOL if estimates[0].reads_faces else MERGE_THE_LOOP, "muted"))
    if seed is not None:
        played = _card(seat, move, _played(seat, move, opening, Picker(seed)))
        # The odds are in view already.
        shown["trial"] = [block for block in played if block["type"] != "bars"]


def _card(seat: Seat, move: Move, progress: Progress) -> list[Block]:
    blocks = preview_of(seat, move, progress)
    if progress.finished and progress.draft.changes and not move.gm:
        names = seat.world.names if progress.targets else {}
        blocks += [heading(_("What would change")), *changes_in_full(seat.catalogue, progress.draft.changes, names)]
    if [wait for wait in progress.waits if wait.kind == "company"]:
        blocks.append(text(_("The card waits for others to join. To try it, type their values above."), "muted"))
    return blocks


def _played(seat: Seat, move: Move, opening: Opening, picker: Picker) -> Progress:
    """As far as dice and choices take the card."""
    facts: Facts = {}
    for _step in range(MOST_STEPS_ON_A_CARD):
        progress = seat.runner.run(move, opening, dict(facts))
        waits = [wait for wait in progress.waits if wait.throw or wait.kind == "choice"]
        if not waits:
            break
        facts |= {**progress.kept, waits[0].key: _answer(waits[0], picker)}
    return progress


def _answer(wait: Wait, picker: Picker) -> object:
    if wait.throw:
        return [picker.below(sides) + 1 for sides in wait.throw.sides]
    return list(wait.options)[picker.below(len(wait.options))]
