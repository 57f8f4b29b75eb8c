"""Counts over a set of rolls. A roll can be taken out again exactly, so stored counts follow every change."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
import sqlalchemy as sa

from seneschal_server.database import Query
from seneschal_server.history.roll import Roll, encode
from seneschal_server.history.trust import Role
from seneschal_server.schema import tallies

MAX_COUNTED_SIDES = 1000
HOUR = 3_600_000
BILLION = 10**9

Counts = dict[str, int]
_decode = msgspec.json.Decoder(Counts).decode

_OWN = (tallies.c.campaign == sa.bindparam("of_campaign")) & (tallies.c.role == sa.bindparam("of_role"))
_TOPIC = _OWN & (tallies.c.topic == sa.bindparam("topic"))
_READ = Query(sa.select(tallies.c.subject, tallies.c.counts).where(_TOPIC))
_SUBJECTS = _TOPIC & tallies.c.subject.in_(sa.bindparam("subjects"))
_TAKE = tallies.delete().where(_SUBJECTS).returning(tallies.c.subject, tallies.c.counts)


class Tally:
    """Counts by topic, subject and item:

    topic       subject             item
    player      user id             "rolls"
    character   name                "rolls"
    rule        rule id             outcome, or "" for a roll with none
    hours       week since 1970     hour since 1970
    faces       "SIDES USER_ID"     face
    seen        rule id             outcome, of runs whose odds are known
    expected    rule id             outcome, in billionths of a run
    """

    def __init__(self) -> None:
        self.topics: defaultdict[str, defaultdict[str, Counts]] = defaultdict(lambda: defaultdict(dict))

    def add(self, roll: Roll, times: int = 1) -> None:
        hour = roll.at // HOUR
        self._count("player", roll.user.id, ("rolls",), times)
        self._count("hours", str(hour // 168), (str(hour),), times)
        for group in roll.dice:
            if not group.kind and 2 <= group.sides <= MAX_COUNTED_SIDES and group.faces:
                self._count("faces", f"{group.sides} {roll.user.id}", map(str, group.faces), times)
        if roll.character:
            self._count("character", roll.character, ("rolls",), times)
        if roll.rule:
            self._count("rule", roll.rule, (roll.outcome or "",), times)
        if roll.rule and roll.outcome and roll.odds:
            self._count("seen", roll.rule, (roll.outcome,), times)
            for outcome, chance in roll.odds.items():
                self._count("expected", roll.rule, (outcome,), times * round(chance * BILLION))

    def _count(self, topic: str, subject: str, items: Iterable[str], times: int) -> None:
        counts = self.topics[topic][subject]
        for item in items:
            counts[item] = counts.get(item, 0) + times

    @classmethod
    def load(cls, engine: sa.Engine, campaign: str, role: Role, topics: Iterable[str]) -> "Tally":
        tally = cls()
        for topic in topics:
            for subject, counts in _READ.rows(engine, of_campaign=campaign, of_role=role, topic=topic):
                tally.topics[topic][subject] = _decode(counts)
        return tally

    def add_to_stored(self, connection: sa.Connection, campaign: str, role: Role) -> None:
        """Counts that fall to zero are dropped, so that a roll that was hidden leaves no trace."""
        rows = []
        for topic, subjects in self.topics.items():
            stored: dict[str, bytes] = {}
            names = list(subjects)
            for start in range(0, len(names), 10_000):  # A statement takes only so many parameters.
                which = {"topic": topic, "subjects": names[start : start + 10_000]}
                taken = connection.execute(_TAKE, {"of_campaign": campaign, "of_role": role, **which})
                stored.update((subject, counts) for subject, counts in taken)
            for subject, changes in subjects.items():
                counts = _decode(stored.get(subject, b"{}"))
                counts.update({item: counts.get(item, 0) + change for item, change in changes.items()})
                if counts := {item: count for item, count in sorted(counts.items()) if count}:
                    key = {"campaign": campaign, "role": role, "topic": topic, "subject": subject}
                    rows.append({**key, "counts": encode(counts)})
        if rows:
            connection.execute(tallies.insert(), rows)
