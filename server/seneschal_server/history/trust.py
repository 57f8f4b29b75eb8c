"""Whose word counts: what each sender may claim, which of two copies is shown, and which mark wins."""

import re
from collections import Counter
from typing import Literal

from msgspec.structs import replace

from seneschal_server.errors import Refused
from seneschal_server.history.roll import Mark, Roll, Run

Role = Literal["gm", "table"]
Sender = Role | Literal["file"]

PLAIN_SUM = re.compile(r"\d+d\d+([+-]\d+)?", re.ASCII)


def admit(roll: Roll, sender: Sender) -> Roll:
    """Takes from a new copy whatever its sender has no right to say. A file is the owner's, so it is believed."""
    roll.v = None
    if roll.run:
        roll.rule = roll.run.rule
    if roll.standing != "stands" and roll.standing_at is None:
        roll.standing_at = roll.at
    if sender == "file":
        return roll
    roll.verdict, roll.odds, roll.disputed, roll.copies = None, None, False, []
    roll.standing_by_gm = sender == "gm" and roll.standing_at is not None
    if sender == "table":
        roll.witnessed, roll.secret_at = False, None
    return roll


def shows(roll: Roll, run: Run) -> bool:
    """Whether the roll has the run's own faces and, if its formula is a plain sum, their total."""
    faces = [face for group in roll.dice for face in group.faces]
    plain = PLAIN_SUM.fullmatch(roll.formula.replace(" ", ""))
    return Counter(faces) <= Counter(run.dice) and (not plain or roll.total == sum(faces) + int(plain[1] or 0))


def reconcile(held: Roll, copy: Roll, sender: Sender) -> tuple[Roll, Roll | None]:
    """The roll to show now that another copy has come, and the copy to set aside if the two differ."""
    shown, other = (copy, held) if copy.witnessed and not held.witnessed else (held, copy)
    differs = not held.agrees_with(copy)
    roll = replace(
        shown,
        disputed=held.disputed or differs,
        secret=held.secret,
        secret_at=held.secret_at,
        standing=held.standing,
        standing_at=held.standing_at,
        standing_by_gm=held.standing_by_gm,
    )
    if copy.secret_at is not None:
        roll = _with_secrecy(roll, copy.secret, copy.secret_at)
    elif sender == "gm" and copy.secret != held.secret:
        roll = _with_secrecy(roll, copy.secret, copy.at)
    if copy.standing_at is not None:
        roll = _with_standing(roll, Mark(copy.id, copy.standing_at, standing=copy.standing), copy.standing_by_gm)
    return roll, other if differs else None


def allow(mark: Mark, role: Role) -> Mark:
    if mark.secret is not None and role != "gm":
        raise Refused("Only the GM key changes a roll's secrecy")
    return mark


def marked(roll: Roll, mark: Mark, role: Role) -> Roll:
    if mark.secret is not None:
        roll = _with_secrecy(roll, mark.secret, mark.at)
    return _with_standing(roll, mark, by_gm=role == "gm") if mark.standing else roll


def _with_secrecy(roll: Roll, secret: bool, at: int) -> Roll:
    # On a tie, the secret is kept.
    if roll.secret_at is not None and (at, secret) <= (roll.secret_at, roll.secret):
        return roll
    return replace(roll, secret=secret, secret_at=at)


def _with_standing(roll: Roll, mark: Mark, by_gm: bool) -> Roll:
    if roll.standing_at is not None and (by_gm, mark.at) <= (roll.standing_by_gm, roll.standing_at):
        return roll
    return replace(roll, standing=mark.standing, standing_at=mark.at, standing_by_gm=by_gm)
