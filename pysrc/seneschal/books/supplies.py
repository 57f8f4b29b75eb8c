"""Keeps a card from spending what is gone, when it has been played on records that do not show that."""

from seneschal.books.changes import WORLD, State, amount_of, at_path, shortfall
from seneschal.books.ledger import Ledger
from seneschal.books.record import Draft
from seneschal.stored.shapes import Change


def with_blind_draws(ledger: Ledger, pack: str) -> State | None:
    """What players know, but with the true amount of each supply that a blind roll drew on. None if there is none."""
    if at_path(ledger.truth, [WORLD, pack]) == at_path(ledger.known, [WORLD, pack]):
        return None
    draft = Draft(ledger.known, {})
    for path in ledger.carried["blind_takes"].values():
        draft.stage({"op": "set", "path": path, "value": at_path(ledger.truth, path)})
    return draft.state if draft.changes else None


def _may_overdraw(change: Change) -> bool:
    # A sum on a sheet just stops at its bound.
    is_spending = "low" in change and (change["op"] == "take" or "onto" not in change)
    return is_spending and not (change.get("stopped") or change.get("secret"))


def overdrafts(changes: list[Change], state: State) -> list[tuple[Change, int]]:
    """Each open change that spends more than this state holds, with what there is to spend."""
    draft, found = Draft(state, {}), []
    spenders = {change["path"][0] for change in changes if _may_overdraw(change)}
    for change in [change for change in changes if change["path"][0] in spenders]:
        if _may_overdraw(change):
            held = amount_of(draft.state, change)
            spent = change["value"] if change["op"] == "take" else -change["value"]
            floor = max(0, change["low"]) if change["op"] == "take" else change["low"]
            if held is not None and spent > 0 and held - spent < floor:
                found.append((change, max(0, held - floor)))
        draft.stage(change)
    return found


def spend_own_gains(changes: list[Change], state: State) -> None:
    """The books judge a take by what there was before its card. One that the card itself has paid for is a loss."""
    for change in changes:
        if change["op"] == "take" and shortfall(state, change):
            change["op"], change["value"] = "add", -change["value"]
