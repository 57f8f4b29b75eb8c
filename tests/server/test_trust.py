"""Replay, differing copies, marks and secrecy."""

from itertools import permutations

import pytest

from support.history import HOUR, NOON, Campaign, petition, roll


def test_replay(players):
    run = petition()["run"]
    players.add(
        petition("honest", formula="2d10 - 2", total=7),
        petition("bad-sum", formula="2d10 + 7", total=20),
        roll("boastful", run={**run, "reply": {**run["reply"], "guilders": 9000}}, verdict="ok", odds={"granted": 1}),
        roll("other-dice", [1, 1], run=run),
        roll("other-version", run={**run, "hash": "0"}),
        roll("other-pack", run={**run, "rule": "house.luck"}),
    )
    assert {each["id"]: (each["verdict"], each.get("odds")) for each in players.rolls()} == {
        "honest.0": ("ok", {"granted": 0.79, "refused": 0.21}),
        "bad-sum.0": ("wrong", None),
        "boastful.0": ("wrong", None),
        "other-dice.0": ("wrong", None),
        "other-version.0": ("unchecked", None),
        "other-pack.0": ("unchecked", None),
    }
    assert players.ids(verdict="wrong") == ["other-dice", "boastful", "bad-sum"]


def totals(gm):
    """The shown copy's, then the others'."""
    return [gm.rolls()[0]["total"], *(copy["total"] for copy in gm.get("/rolls/a.0/copies")["copies"])]


def test_the_earlier_copy_is_shown_and_the_gm_is_told(gm, players):
    players.add(roll(faces=[1]))
    assert gm.add(roll(faces=[2]))["disputed"] == ["a.0"]
    assert gm.add(roll(faces=[2]))["disputed"] == []
    players.add(roll(faces=[3], witnessed=True))
    assert totals(gm) == [1, 2, 3]
    assert (gm.get()["disputed"], gm.ids(disputed="true")) == (1, ["a"])
    assert players.send("GET", "/rolls/a.0/copies").status == 403


def test_the_first_witnessed_copy_is_shown_and_counted(gm, players):
    players.add(roll(faces=[10]))
    gm.add(roll(faces=[1], witnessed=True), roll(faces=[2], witnessed=True))
    assert totals(gm) == [1, 10, 2]
    assert players.get("/stats")["dice"][0]["faces"] == {"1": 1}


def test_forged_copies_cannot_crowd_out_those_that_matter(gm, players):
    players.add(roll(total=100))
    players.add(*(roll(total=total) for total in range(30)))
    gm.add(roll(total=200, witnessed=True))
    gm.add(roll(total=300, witnessed=True))
    shown, *others = totals(gm)
    assert (shown, len(others)) == (200, 10)
    assert {100, 300} <= set(others)


def test_a_mark_on_a_message_reaches_just_its_rolls(gm):
    gm.add(roll(id="m.0"), roll(id="m.1"), roll(id="m2.0"), roll(id="m-.0"))
    gm.mark(id="m", at=5, standing="undone")
    gm.mark(id="m2.0", at=5, standing="void")
    standings = {each["id"]: each.get("standing") for each in gm.rolls()}
    assert standings == {"m.0": "undone", "m.1": "undone", "m2.0": "void", "m-.0": None}


def test_a_player_marks_a_roll_until_the_gm_has_spoken(gm, players):
    players.add(roll(), roll(standing="void", standing_at=NOON + 9, standing_by_gm=True))
    assert gm.rolls()[0]["standing"] == "void"
    gm.mark(id="a", at=NOON + 1, standing="stands")
    players.mark(id="a", at=NOON + 99, standing="void")
    assert "standing" not in gm.rolls()[0]


def test_only_the_gm_key_changes_secrecy(gm, players):
    players.add(roll("hidden", secret=True), roll("open"))
    players.add(roll("hidden", secret_at=NOON + 1), roll("open", secret=True, secret_at=NOON + 1))
    assert "GM key" in players.mark(id="hidden", at=NOON + 1, secret=False)["rejected"][0]["error"]
    assert players.ids() == ["open"]
    gm.add(roll("hidden"), roll("open", secret=True))
    assert players.ids() == ["hidden"]


@pytest.mark.parametrize("last", [True, False])
def test_the_latest_word_on_secrecy_wins_in_any_order(gm, players, last):
    words = [(players, not last, 9), (gm, not last, 1), (gm, last, 2)]
    for number, order in enumerate(permutations(words)):
        for sender, secret, later in order:
            sender.add(roll(str(number), secret=secret, secret_at=NOON + later))
        gm.mark(id=str(number), at=NOON + 1, secret=not last)
    assert [each["secret"] for each in gm.rolls()] == [last] * 6


def all_that_is_seen(client):
    asks = ["/rolls?limit=2", "/rolls?player=spy", "/rolls?disputed=true", "/stats", f"/stats?since={NOON}", "/filters"]
    return [client.send("GET", path).content for path in [*asks, "/export", "/export?format=csv"]]


def test_the_table_cannot_tell_that_there_are_secret_rolls(server, gm, players):
    control = Campaign(server).table
    for client in (players, control):
        client.add(roll("a"), roll("b", at=NOON + 1))
    later = NOON + 48 * HOUR
    gm.add(
        petition("secret", player="Spy", character="The Knight", at=later, secret=True),
        roll("secret", [1], secret=True),
        roll("renamed", user={"id": "ada", "name": "Ada in disguise"}, at=later, secret=True),
        petition("hidden-later", player="Mole", character="The Squire", at=later),
    )
    assert all_that_is_seen(players) != all_that_is_seen(control)
    gm.mark(id="hidden-later", at=later, secret=True)
    assert all_that_is_seen(players) == all_that_is_seen(control)
    assert (players.get()["disputed"], gm.get("/stats")["rolls"]) == (0, 5)


def test_replies_do_not_confirm_a_guess_at_a_secret_roll(gm, players):
    gm.add(roll(total=50, secret=True))
    assert {str(players.add(roll(total=guess))) for guess in range(30, 52)} == {str(players.add(roll("new")))}


def test_the_live_feed_keeps_secrets(gm, players):
    with gm.live() as gm_events, players.live() as table_events:
        gm.add(*(roll(f"secret{n}", secret=True) for n in range(150)))
        assert next(gm_events)["reset"]
        gm.add(roll("x", secret=True))
        assert next(gm_events)["rolls"] == [roll("x", secret=True)]
        players.add(roll())
        assert next(table_events) == {"reset": False, "rolls": [roll()], "hidden": []}
        gm.mark(id="a", at=1, secret=True)
        assert next(table_events) == {"reset": False, "rolls": [], "hidden": ["a.0"]}
        gm.mark(id="x", at=1, secret=False)
        assert next(table_events)["rolls"] == [roll("x", secret_at=1)]
