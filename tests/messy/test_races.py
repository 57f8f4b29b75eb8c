"""Clicks that cross, and tabs that die between two writes."""

from itertools import permutations

import pytest

from messy.company import BALANCE, KNIGHT, campaign, guilders, money, newest, settle
from support.hall import PLAYERS, Refused


def lag(hall):
    hall.instant, hall.lagging = False, True


def test_five_players_click_one_card_in_the_same_instant():
    hall = campaign()
    gm, *players = hall.seats("gm", *PLAYERS)
    card = gm.ask("kloane.buy_razor", {"pre": 0})
    lag(hall)
    for face, player in enumerate(players, 1):
        player.click(card, dice=[face, face])
    settle(hall)
    rolls = [message for message in hall.messages if message != card]
    (standing,) = [roll for roll in rolls if gm.worker.standing_of([roll]) == ["stands"]]
    face = int(hall.messages[standing]["author"][-1])
    assert [seat.result(card)["dice"] for seat in hall.tabs] == [[face, face]] * 6
    assert all("Void: this had been done already." in gm.reads(roll) for roll in rolls if roll != standing)


def test_five_helpers_join_in_the_same_instant_and_all_count():
    hall = campaign()
    gm, *players = hall.seats("gm", *PLAYERS)
    card = gm.ask("pendragon.assist", {"skill": 10})
    lag(hall)
    for player in players:
        player.click(card, "Join and roll", dice=[3], fields={"helpers": "10"})
    settle(hall)
    gm.click(card, dice=[1])
    settle(hall)
    assert [seat.result(card)["dice"] for seat in hall.tabs] == [[3, 3, 3, 3, 3, 1]] * 6


def test_a_helper_whom_the_leader_had_not_seen_is_left_out():
    hall = campaign()
    leader, early, late = hall.seats("player3", "player4", "player5")
    card = leader.ask("pendragon.assist", {"skill": 10})
    early.click(card, "Join and roll", dice=[3], fields={"helpers": "10"})
    hall.instant = False
    late.click(card, "Join and roll", dice=[4], fields={"helpers": "10"})
    too_late = newest(hall)["id"]
    leader.click(card, dice=[1])
    settle(hall)
    assert late.result(card)["dice"] == [3, 1]
    assert "Void: the card had closed." in late.reads(too_late)


@pytest.mark.parametrize("users", [("player1", "player1"), ("player1", "gm"), ("gm", "gm"), ("gm", "gm2")])
@pytest.mark.parametrize("seed", range(4))
def test_two_clicks_on_one_card_pay_once(users, seed):
    hall = campaign(seed)
    first, second = hall.seats(*users)
    card = money(first)
    lag(hall)
    first.click(card, dice=[9, 9])
    second.click(card, dice=[10, 10])
    settle(hall)
    assert first.result(card) == second.result(card) == hall.seat("gm2").result(card)
    hall.flush()
    settle(hall)
    assert [guilders(seat) for seat in hall.tabs] == [250] * 3


def test_two_money_cards_rolled_at_once_spend_one_turn():
    hall = campaign()
    one, other = hall.seats("player1", "player1")
    cards = [money(one, 50), money(other, 100)]
    hall.instant = False
    one.click(cards[0], dice=[9, 9])
    other.click(cards[1], dice=[9, 9])
    settle(hall)
    assert [guilders(one), guilders(other), other.result(cards[1])] == [50, 50, None]
    assert "Void: another card took this turn first." in one.reads(cards[1])


def test_two_knights_cannot_overdraw_a_sanctuary():
    hall = campaign()
    gm, first, second = hall.seats("gm", "player1", "player3")
    cards = [money(first), money(second, actor=second.actor)]
    hall.instant = False
    first.click(cards[0], dice=[9, 9])
    second.click(cards[1], dice=[9, 9])
    settle(hall)
    assert (guilders(gm), guilders(gm, second.actor)) == (250, 0)
    assert "Void: there was not enough left." in second.reads(cards[1])
    assert f"Left this year {BALANCE - 250} " in gm.reads({"view": "lists"})


@pytest.mark.parametrize("users", [("gm", "gm"), ("gm", "gm2")])
def test_two_gms_count_a_session_and_end_a_mission_once(users):
    hall = campaign()
    gms = hall.seats(*users)
    lag(hall)
    for gm in gms:
        gm.post("seneschal.new_session")
        gm.post("seneschal.end_mission", {"Actor.player2": False})
    settle(hall)
    for gm in gms:
        record = gm.record(KNIGHT)
        assert (record["session"], record["mission"], record["kreuzritter"]["missions"]) == (2, 2, 48)


@pytest.mark.parametrize("rescuer", ["player1", "gm"])
def test_an_entry_that_a_dead_tab_never_wrote_counts_and_is_written_by_the_next_owner(rescuer):
    hall = campaign()
    player = hall.seat("player1")
    card = money(player)
    lag(hall)
    player.click(card, dice=[9, 9])
    player.send()
    hall.tabs.remove(player)
    assert not hall.seat("player4").worker.unwritten()
    seat = hall.seat(rescuer)
    assert guilders(seat) == 250
    settle(hall)
    hall.flush()
    assert guilders(hall.seat("gm2")) == 250


def test_news_heard_in_any_order_ends_the_same():
    hall = campaign()
    player, gm = hall.seats("player1", "gm")
    watcher = hall.seat("gm2")
    hall.tabs.remove(watcher)
    before = set(hall.entries)
    card = money(player)
    hall.instant = False
    player.click(card, dice=[9, 9])
    gm.click(card, dice=[1, 1])
    settle(hall)
    news = [{"messages": [message]} for message in hall.messages.values()]
    news += [{"entries": [entry]} for place, entry in hall.entries.items() if place not in before]
    for order in permutations(news):
        late = campaign().seat("gm2")
        late.inbox = list(order)
        while late.inbox:
            late.hear()
        assert (late.view(card), guilders(late)) == (gm.view(card), 250)


def test_a_click_on_a_card_that_has_moved_on_is_refused():
    hall = campaign()
    one, other = hall.seats("player1", "player1")
    card = money(one)
    ((_label, roll),) = other.buttons(card)
    one.click(card, dice=[9, 9])
    with pytest.raises(Refused, match="moved on"):
        other.press(roll)


def test_redoing_a_calculator_draws_it_again():
    hall = campaign()
    gm, player = hall.seats("gm", "player4")
    card = gm.ask("kloane.buy_razor", {"pre": 0})
    gm.click(card, "Cancel")
    hall.instant = False
    gm.click(card, "Redo")
    assert card in player.hear()["cards"]


def test_the_history_hears_of_an_undo_after_a_flush():
    hall = campaign()
    gm, player = hall.seats("gm", "player1")
    player.click(money(player), dice=[9, 9])
    roll = newest(hall)["id"]
    hall.flush()
    hall.instant = False
    gm.click({"view": "record", "actor": KNIGHT}, "Undo")
    assert player.hear()["messages"] == [roll]
    assert player.worker.standing_of([roll]) == ["undone"]
