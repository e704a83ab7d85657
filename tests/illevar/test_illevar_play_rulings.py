"""Each ruling on play in docs/illevar.md. The expected values are worked out from it by hand."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.actions import Plan
from arpdesk.engine.commands import ApplyTyped, Flee, Reorder, Rest, Use
from arpdesk.engine.solo import SELF
from arpdesk.engine.targeting import legal_targets
from arpdesk.systems import sheet_of
from arpdesk.systems.illevar.play.combat import RULES
from tests.illevar.cards import fight, foe, hp, make
from tests.support import choose, dialog, type_in
from tests.table import ScriptedFight, played


def pools(who):
    return [pool.current for pool in sheet_of(who).pools.values()]


def test_the_storyteller_breaks_a_remaining_tie_and_that_order_lasts():
    table = ScriptedFight(make(), foe(), foe("C")).start(9, 5, 5)
    assert "Tied with B" in table.log
    table.do(Reorder(table["C"].id, 1))
    assert [table.end_turn().active for _ in range(5)] == ["C", "B", "A", "C", "B"]


@pytest.mark.parametrize(
    ("card", "bonus"),
    [("Bare hands", 1), ("Longsword", 1), ("Shortbow", 2), ("Oak wand", 3), ("Firebolt", 3)],
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_an_attack_is_a_check_against_the_hit_score(card, bonus, short_by):
    who = make(class_="Mage", weapons="Longsword, Shortbow, Oak wand", strength=1, agility=2)
    table = fight(who, foe(hit_score=8)).use(card, 8 - bonus - short_by, at="B")
    assert table.asked == (None if short_by else "A: damage")


def test_a_1_misses_whatever_the_bonus():
    assert fight(make(strength=9), foe()).use("Bare hands", 1, at="B").asked is None


def test_damage_stops_at_0_and_then_leaves_freeze():
    table = fight(make(), foe(armor="Full plate"), B=["Freeze"]).set("B", hp=10)
    table.use("Bare hands", 9, 1, at="B")  # 1 + 2 for Freeze - 4 for armor
    assert (hp(table, "B"), table["B"].statuses) == (10, {"Freeze": 0})
    assert "as damage stops at 0 = 0" in table.log


def test_at_0_hp_a_creature_is_out_and_loses_its_statuses():
    table = fight(B=["Regen 3"]).type("B", "-20")
    assert (RULES.summarize(table["B"]).state, table["B"].statuses) == ("Out", {})
    assert table.end_turn().active == "A"


def test_a_card_that_deals_no_damage_needs_no_check():
    table = fight(make(class_="Acolyte"), foe(hit_score=50)).use("Hex", at="B")
    assert (table.asked, table["B"].statuses) == (None, {"Weak": 3})


@pytest.mark.parametrize(("dice", "statuses"), [([1], {}), ([9, 1], {"Freeze": 0})])
def test_an_attack_gives_its_statuses_only_if_it_hits(dice, statuses):
    table = fight(make(class_="Mage"), foe()).use("Frost", *dice, at="B")
    assert table["B"].statuses == statuses


@pytest.mark.parametrize(("dice", "acts"), [((3, 3), True), ((3, 2), False), ((2, 10), False)])
def test_every_die_must_reach_n_plus_1_against_stun(dice, acts):
    assert ("loses the action" not in fight(A=["Stun 2"]).answer(*dice).log) == acts


def test_the_frozen_have_no_action_and_do_not_thaw_with_time():
    table = fight(A=["Freeze"]).end_turn().end_turn()
    with pytest.raises(Refusal, match="no action left"):
        table.use("Bare hands", at="B")


@pytest.mark.parametrize(("status", "losses"), [("Poison 3", 3 + 2), ("Poison 3 for 5", 5 + 5)])
def test_an_amount_is_the_present_n_unless_the_card_gives_one(status, losses):
    assert hp(fight(A=[status]).end_turn().end_turn().end_turn(), "A") == 20 - losses


@pytest.mark.parametrize(("held", "kept"), [(1, 3), (5, 5)])
def test_a_status_applied_again_keeps_the_higher_n(held, kept):
    table = fight(make(class_="Acolyte"), foe(), B=[f"Weak {held}"]).use("Hex", at="B")
    assert table["B"].statuses == {"Weak": kept}


def test_a_status_gained_on_ones_own_turn_first_falls_in_the_next():
    table = fight().set("A", {"Brawn 2": True}).set("B", {"Brawn 2": True}).end_turn().end_turn()
    assert (table["A"].statuses, table["B"].statuses) == ({"Brawn": 2}, {"Brawn": 1})
    assert table.end_turn()["A"].statuses == {"Brawn": 1}


def test_poison_comes_before_regen():
    assert hp(fight(A=["Poison 2", "Regen 9"]).set("A", hp=2).end_turn(), "A") == 0


def test_a_status_is_shrugged_off_for_one_turn_only():
    table = (
        ScriptedFight(make(), foe(), roll_against_all=True)
        .set("A", {"Weak 1": True})
        .start(10, 1, 2)
    )
    assert hp(table.use("Bare hands", 9, 5, at="B"), "B") == 20 - 5
    table.end_turn().set("A", {"Weak 2": True})
    assert hp(table.use("Bare hands", 9, 5, at="A"), "A") == 20 - (5 + 2)


def test_target_binds_only_cards_that_aim_at_one_enemy():
    table = fight(make(class_="Mage", level=6), foe(), foe("C"), B=["Target 2"])
    with pytest.raises(Refusal, match="must aim at B"):
        table.use("Bare hands", at="C")
    assert table.use("Wildfire", at=["C", "B"]).asked == "A: attack"


def test_the_attacker_picks_among_several_targets_and_one_who_has_fled_binds_nobody():
    def legal():
        found = legal_targets(RULES, table.encounter.fight, table["A"], "bare-hands", "enemy")
        return [each.name for each in found]

    table = fight(make(), foe(), foe("C"), B=["Target 2"], C=["Target 1"])
    assert legal() == ["B", "C"]
    table.set("C", {"Target": False}).do(Flee([table["B"].id], True))
    assert legal() == ["C"]


@pytest.mark.parametrize(("typed", "left"), [("-6", 20 - (6 - 1 - 2)), ("-6 direct", 20 - 6)])
def test_typed_damage_meets_armor_and_statuses_unless_it_is_direct(typed, left):
    table = fight(make(), foe(armor="Leather coat"), B=["Defense 2"])
    assert hp(table.type("B", typed), "B") == left


def test_a_check_is_free_and_its_chance_is_shown():
    table, terms = fight(make(agility=2), foe()), {"stat": "agility", "against": "8"}
    plan = Plan(table["A"], "check", circumstances=terms)
    assert RULES.preview(table.encounter.fight, plan) == {"Chance": "50% (1/2)"}
    assert "= 8 against 8: passes" in table.use("Check", 6, **terms).log
    assert table.use("Bare hands", at="B").asked == "A: attack"


@pytest.mark.parametrize(
    ("ticked", "after"),
    [({}, [14, 6]), ({"hp": True}, [20, 6]), ({"ability_points": True}, [14, 8])],
)
def test_the_storyteller_says_what_returns_after_a_fight(ticked, after):
    worn = played(make(class_="Mage"), ApplyTyped([SELF], "-6"), Use(SELF, "firebolt"))
    assert pools(played(worn, *RULES.recovery(**ticked).commands(worn))) == after


def test_a_rest_refills_both_pools():
    worn = played(make(class_="Mage"), ApplyTyped([SELF], "-20"))
    assert (pools(worn), pools(played(worn, Rest(SELF)))) == ([0, 8], [20, 8])


def test_a_check_is_rolled_on_a_lone_sheet(start, campaign):
    campaign.add("add", [make(speed=3)])
    campaign.save()
    commands = (window := start()).characters.editor.commands
    next(each for each in commands if each.text() == "&Check…").trigger()
    check = dialog(window)
    choose(check.circumstances.controls["stat"], "Speed")
    type_in(check.circumstances.controls["against"], "10", enter=True)
    assert check.chance.text() == "Chance: 40% (2/5)"
    assert "+ 3 Speed" in check.outcome.text() and "against 10" in check.outcome.text()
