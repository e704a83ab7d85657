"""One test for each ruling in docs/tainted-arena.md on building a character, and on its sheet."""

import pytest

from arpdesk.core.roster import inventory
from arpdesk.systems import sheet_of
from arpdesk.systems.tainted_arena import SYSTEM
from arpdesk.systems.tainted_arena.content import Stat
from tests import support
from tests.support import edited, totals


def make(**fields):
    return support.make("A", "tainted-arena", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def attacks(who):
    return {line.label: line.text for line in sheet_of(who).lines if line.section == "Attacks"}


def test_every_level_of_both_classes_adds_to_the_stats():
    who = make(primary="Warrior", primary_level=4, secondary="Rogue", secondary_level=2)
    assert (totals(who)["ep"], totals(who)["acc"]) == (30 + 4 * 5 + 2 * 3, 5 + 4 + 2)


def test_only_the_primary_classs_starting_sp_is_added_to_the_races():
    who = make(race="Elf", primary="Rogue", secondary="Summoner")
    assert totals(who)["sp"] == 8 + 4


def test_what_a_race_gains_by_level_follows_the_primary_class():
    who = make(race="Imp", primary="Rogue", primary_level=6, secondary="Priest", secondary_level=3)
    assert totals(who)["atk"] - totals(make())["atk"] == -1 + 2 * (6 // 3)


def test_dr_is_the_seventh_stat():
    assert list(totals(make()))[:7] == ["ep", "lp", "sp", "atk", "acc", "eva", "dr"]


def test_a_stat_entry_declares_a_further_stat():
    luck = Stat(kind="stat", id="luck", name="Luck", origin="homebrew", baseline=3)
    assert totals(edited(make(), lambda who: who.keep_copy(luck)))["luck"] == 3


@pytest.mark.parametrize(("body", "dr", "eva"), [("Clothing", 1, 17), ("Leather armor", 2, 20)])
def test_armor_replaces_clothing(body, dr, eva):
    assert (totals(make(body=body))["dr"], totals(make(body=body))["eva"]) == (dr, eva)


def test_one_accessory_of_each_kind_is_worn_besides_two_rings():
    assert "slot" not in problems(make(accessories="Grey cloak, Feathered hat, Ring of aim ×2"))
    assert "The cloak slot holds 1" in problems(make(accessories="Grey cloak ×2"))


def test_a_shields_atk_counts_only_when_it_bashes_and_then_no_weapons_does():
    armed = attacks(make(right_arm="Cudgel", left_arm="Targe"))
    assert "1d13+5" in armed["Cudgel"]
    assert "1d11+5" in armed["Targe"]


@pytest.mark.parametrize(("dual_wield", "dice"), [("both", "1d17+6"), ("swung", "1d13+5")])
def test_the_option_says_whether_both_weapons_bonuses_count(dual_wield, dice):
    who = make(right_arm="Short sword", left_arm="Cudgel", options={"dual_wield": dual_wield})
    assert dice in attacks(who)["Cudgel"]


def test_removing_a_purchase_from_the_ledger_refunds_it():
    armed = edited(make(), lambda who: inventory.buy(SYSTEM, who, SYSTEM.library["dirk"]))
    assert armed.balance("silver") == 100 - 15
    assert edited(armed, lambda who: who.ledger.pop()).balance("silver") == 100


@pytest.mark.parametrize(("lost", "dead"), [(9, False), (10, True)])
def test_0_lp_is_death(lost, dead):
    assert sheet_of(edited(make(), lambda who: who.lost.update(ep=30, lp=lost))).dead == dead
