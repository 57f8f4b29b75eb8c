import pytest

from support.history import Campaign, Client, roll

READS = ["", "/rolls", "/stats", "/filters", "/live", "/export", "/rolls/a.0/copies"]


@pytest.fixture
def owner(server):
    return Client(server, server.owner_key, "/api/v1/campaigns")


def test_the_pairing_link_holds_both_keys(server, campaign, gm, players):
    assert campaign.link == f"{server.url}/campaigns/{campaign.id}#gm={gm.key}&table={players.key}"
    assert (gm.get()["role"], players.get()["role"], players.get()["name"]) == ("gm", "table", campaign.name)


def test_no_key_reaches_another_campaign(server, campaign):
    other = Campaign(server)
    campaign.gm.add(roll())
    for key in (other.gm.key, other.table.key, "guess", None):
        stranger = Client(server, key, campaign.path)
        assert {stranger.send("GET", path).status for path in READS} == {401}
        assert {stranger.send("POST", f"/{what}", {what: []}).status for what in ("rolls", "marks")} == {401}
    other.gm.add(roll(faces=[1]))
    other.gm.mark(id="a", at=1, secret=True)
    assert campaign.table.rolls() == [roll()]


def test_only_the_owner_manages_campaigns(server, campaign, gm):
    asks = [("GET", ""), ("POST", ""), *((method, f"/{campaign.id}") for method in ("PATCH", "DELETE"))]
    for method, path in [*asks, ("POST", f"/{campaign.id}/keys")]:
        assert Client(server, gm.key, "/api/v1/campaigns").send(method, path, {"name": "Mine"}).status == 401
    assert gm.get()["name"] == campaign.name


def test_the_owner_may_look_but_not_roll(campaign):
    campaign.gm.add(roll(secret=True))
    assert campaign.owner.ids() == ["a"]
    assert campaign.owner.send("POST", "/rolls", {"rolls": []}).status == 401


def test_names_are_unique(server, owner, campaign):
    assert owner.send("POST", "", {"name": f" {campaign.name} "}).status == 409
    assert Campaign(server).owner.send("PATCH", "", {"name": campaign.name}).status == 409


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "a\0b", "\ud800", 7, None])
def test_a_bad_name_is_refused(owner, name):
    response = owner.send("POST", "", {"name": name})
    assert response.status == 400
    assert "name" in response.json["error"]


def test_renaming_keeps_keys_and_rolls(owner, campaign, gm):
    gm.add(roll())
    campaign.owner.call("PATCH", "", {"name": "مملكة '; --"})
    assert {"id": campaign.id, "name": "مملكة '; --", "rolls": 1} in owner.get()["campaigns"]
    assert gm.ids() == ["a"]


def test_new_keys_shut_out_the_old_ones_and_end_their_streams(server, campaign, gm, players):
    gm.add(roll())
    with gm.live() as events:
        made = campaign.owner.call("POST", "/keys")
        assert list(events) == []
    assert (gm.send("GET").status, players.send("GET").status) == (401, 401)
    assert Client(server, made["table_key"], campaign.path).ids() == ["a"]


def test_deleting_a_campaign(server, campaign, gm):
    gm.add(roll(), roll(faces=[1]))
    with gm.live() as events:
        campaign.owner.call("DELETE")
        assert list(events) == []
    assert (gm.send("GET").status, campaign.owner.send("DELETE").status) == (404, 404)
    assert Campaign(server, campaign.name).gm.get("/stats")["rolls"] == 0


def test_any_origin_may_call_and_read_refusals(server, campaign):
    anyone = Client(server, None, campaign.path)
    preflight, refusal = anyone.send("OPTIONS", "/rolls"), anyone.send("GET", "/rolls")
    assert (preflight.status, preflight.headers["Access-Control-Allow-Headers"]) == (204, "Authorization, Content-Type")
    assert preflight.headers["Access-Control-Allow-Origin"] == refusal.headers["Access-Control-Allow-Origin"] == "*"
    assert refusal.headers["Referrer-Policy"] == "no-referrer"
