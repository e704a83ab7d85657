"""Stat blocks and rewards in Illevar. The values are worked out from the rulings."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of
from arpdesk.core.roster.rewards import rewards_for
from arpdesk.engine.commands import ApplyTyped
from arpdesk.engine.sheet_commands import NewFight
from arpdesk.engine.solo import SELF
from arpdesk.systems import sheet_of
from arpdesk.systems.illevar import SYSTEM
from tests.illevar.cards import fight, foe, hp, make
from tests.support import edited, totals
from tests.table import played

ATTACKS = "Bite +3 d10+2 (Poison 3 for 4), Spit +1 1d6 2 AP area once a fight"


def spider(**fields):
    return foe("A", **{"attacks": ATTACKS, "hp": 40, "strength": 9} | fields)


def test_an_attack_line_is_final_and_gives_the_statuses_in_its_note():
    table = fight(spider(weapons="Longsword"), make("B", hit_score=8, armor="Leather coat"))
    assert hp(table.use("Bite", 4, at="B").end_turn().end_turn(), "B") == 20
    assert hp(table.use("Bite", 5, 6, at="B"), "B") == 20 - (6 + 2 - 1)
    assert hp(table.end_turn().end_turn(), "B") == 13 - 4


def test_an_attack_can_have_its_own_die_a_cost_and_a_limit():
    table = fight(spider(), make("B")).use("Spit", 9, at=["B"])
    with pytest.raises(Refusal, match="A d6 shows"):
        table.answer(7)
    assert (hp(table.answer(6), "B"), table["A"].left["ability_points"]) == (14, 3)
    with pytest.raises(Refusal, match="once a fight"):
        table.end_turn().end_turn().use("Spit", at=["B"])


def test_silence_stops_only_the_attacks_that_cost_points():
    table = fight(spider(), make("B"), A=["Silence 2"])
    with pytest.raises(Refusal, match="silenced"):
        table.use("Spit", at=["B"])
    assert table.use("Bite", at="B").asked == "A: attack"


@pytest.mark.parametrize(
    ("power", "after"), [("Heal 7", (17, {})), ("Defense 3. It curls up", (10, {"Defense": 3}))]
)
def test_a_power_heals_or_gives_its_user_statuses(power, after):
    table = fight(spider(powers=f"Trick (2 AP): {power}"), make("B")).set("A", hp=10).use("Trick")
    assert (hp(table, "A"), table["A"].statuses) == after


def test_a_phase_changes_the_numbers_until_the_fight_ends():
    boss = spider(hit_score=4, phases="At half HP: attacks deal +5, hit score +2, and regains 3")
    table = fight(boss, make("B")).type("A", "-19")
    assert table["A"].stat("hit_score") == 4
    assert (hp(table.type("A", "-1"), "A"), table["A"].stat("hit_score")) == (23, 6)
    assert hp(table.use("Bite", 9, 1, at="B"), "B") == 20 - (1 + 2 + 5)
    assert hp(table.type("A", "-5"), "A") == 18  # it begins only once
    wounded = played(boss, ApplyTyped([SELF], "-25"))
    assert totals(wounded)["hit_score"] == 6
    assert totals(played(wounded, NewFight(SELF)))["hit_score"] == 4


def test_a_converted_npc_keeps_its_numbers_attacks_and_abilities():
    mage = foe(class_="Mage", level=4, weapons="Rimed staff", armor="Woven robe", strength=2)
    block = edited(mage, SYSTEM.blocks.convert)
    assert totals(block) == totals(mage) and sheet_of(block).problems == []
    cells = cells_of(SYSTEM, block)
    assert cells["attacks"] == "Rimed staff +2 1d10+0 (Weak 1), Bare hands +2 1d10+0"
    assert cells["abilities"] == "Firebolt+, Frost, Thunderclap"


def test_loot_is_carried_and_its_money_is_in_the_purse():
    boss = spider(loot="2 tonics, Ring of might, 3 silk bales, 35 coins")
    assert cells_of(SYSTEM, boss)["loot"] == "Tonic ×2, Ring of might, Silk bales ×3"
    assert (boss.money, totals(boss)["strength"]) == (35, 9)


def test_the_bounty_is_5_for_each_beaten_level_shared_by_the_party():
    party = [make(), make("B")]
    offered = rewards_for(SYSTEM, party, [foe(level=6), spider(level=3)])
    assert [(each.label, each.amount) for each in offered] == [("Level", 0), ("Bounty", 22)]
    assert edited(party[0], lambda who: offered[1].give(who, 22)).money == 22
