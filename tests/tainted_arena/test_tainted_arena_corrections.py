"""Results that release 1 got wrong, each with the value from the rules or the ruling."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.gui.combat.order_rows import order_rows
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.systems import sheet_of
from arpdesk.systems.tainted_arena.play.combat import RULES
from tests.tainted_arena.fights import card, fight, foe, life, make

SUMMONER = {"primary": "Summoner", "primary_level": 3}


def test_two_summoners_cannot_both_call_one_kind_of_greater_summon():
    table = fight(make(**SUMMONER), foe(**SUMMONER)).use("Call Efreet").end_turn().end_turn()
    with pytest.raises(Refusal, match="One greater summon"):
        table.use("Call Efreet")
    assert table.use("Call Wolf")["B's Wolf"]


def test_a_card_names_the_die_that_is_rolled():
    table = fight(make(primary="Warrior"), foe()).use("Battle Cry")  # Atk 10 + 2 + 4, Acc 5 + 1
    assert "1d16+6" in card(table, "Bare hands").note
    assert "1d16+11" in card(table, "Power Strike").note
    assert table.use("Bare hands", 90, at="B").encounter.state.open.prompt.sides == 16


def test_an_armed_fighter_can_punch_to_stun():
    table = fight(make(right_arm="Broadsword", left_arm="Dirk"), foe()).set("B", ep=5)
    table.use("Bare hands", 90, at="B")
    assert table.encounter.state.open.prompt.sides == 10
    assert list(table.answer(1)["B"].statuses) == ["Critical Stunned"]


def test_the_order_of_turns_shows_ep_and_lp_apart():
    table = fight().type("A", "-35 sharp")
    ep, lp, _ = order_rows(RULES, table.encounter.fight)[0].pools
    assert (ep.label, ep.text, lp.label, lp.text) == ("EP", "0/30", "LP", "6/10")


def struck_priest(standing="ask"):
    table = fight(make(), foe(primary="Priest", primary_level=4, sp=5))
    return table.always("B", "reaction", standing).use("Bare hands", 90, 1, at="B")


def test_a_reaction_that_costs_sp_is_asked_for():
    assert (struck_priest().asked, struck_priest()["B"].left["sp"]) == ("B: reaction", 5)
    declined, taken = struck_priest().answer(0), struck_priest().answer(1, 100)
    assert (declined["B"].left["sp"], life(declined, "A")[0]) == (5, 30)
    assert (taken["B"].left["sp"], life(taken, "A")[0]) == (4, 26)


@pytest.mark.parametrize(("standing", "sp"), [("always", 4), ("never", 5)])
def test_a_reaction_can_be_set_to_always_or_never(standing, sp):
    table = struck_priest(standing)
    assert (table.asked == "B: reaction", table["B"].left["sp"]) == (False, sp)


def test_a_sheet_keeps_its_sp_during_a_fight():
    table = fight(make(primary="Rogue"), foe()).use("Blur")
    assert sheet_of(table.sheet_after("A")).pools["sp"].current == 4 - 2


def test_running_a_fight_again_leaves_out_its_summons(campaign: Campaign):
    table = fight(make(**SUMMONER), foe()).use("Call Wolf")
    campaign.add("add", list(table.encounter.sources.values()))
    again = EncounterSetup(campaign).again(table.encounter)
    assert [each.name for each in again.fight.combatants] == ["A", "B"]
