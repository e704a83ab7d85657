"""Each ruling on play in docs/tainted-arena.md. Expected values are worked out from it by hand."""

import pytest

from arpdesk.core.content import Modifier
from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import ApplyTyped, Finish, Reorder, Rest
from arpdesk.engine.solo import SELF
from arpdesk.systems import sheet_of
from arpdesk.systems.tainted_arena.content import Status
from arpdesk.systems.tainted_arena.play.combat import RULES
from tests.table import ScriptedFight, played
from tests.tainted_arena.fights import fight, foe, life, make, tags

BREAKS_FREE, LOSES = 1, 0
EFREET = "A's Efreet"


def meteor():
    """Return a fight in which A has just begun to charge a spell at B."""
    return fight(make(primary="Elementalist", primary_level=5), foe()).use("Meteor", at="B")


def efreet(*foes):
    """Return a fight in which A has just called a greater summon, and has 10 SP left."""
    summoner = make(primary="Summoner", primary_level=3, sp=20)
    return fight(summoner, *foes or [foe()]).use("Call Efreet")


def test_turns_go_in_the_order_of_joining_until_the_gm_changes_it():
    table = fight(make(eva=1), foe(eva=90), foe("C"))
    assert [table.active, *(table.end_turn().active for _ in range(2))] == ["A", "B", "C"]
    table.do(Reorder(table["C"].id, 0))
    assert [table.end_turn().active for _ in range(4)] == ["C", "A", "B", "C"]


@pytest.mark.parametrize(("d100", "asked"), [(17, None), (18, "A: damage")])
def test_the_hit_roll_must_be_above_eva(d100, asked):
    assert fight().use("Bare hands", d100, at="B").asked == asked


def test_there_is_one_boosting_ability_a_turn():
    table = fight(make(primary="Warrior", secondary="Rogue", secondary_level=1, sp=9), foe())
    with pytest.raises(Refusal, match="Boosting phase is over"):
        table.use("Battle Cry").use("Blur")
    assert tags(table.end_turn().end_turn().use("Blur"), "A") == ["Battle Cry", "Blur"]


def test_a_boost_runs_until_its_upkeep_cannot_be_paid():
    table = fight(make(primary="Rogue", sp=3, eva=20), foe()).use("Blur").end_turn().end_turn()
    assert (table["A"].left["sp"], table["A"].value("eva").value) == (0, 20 + 15)
    assert (tags(table.end_turn().end_turn(), "A"), table["A"].value("eva").value) == ([], 20)


def test_a_boost_that_is_ended_costs_no_more():
    table = fight(make(primary="Rogue"), foe()).use("Blur").use("End Blur").end_turn().end_turn()
    assert (tags(table, "A"), table["A"].left["sp"]) == ([], 4 - 2)


def test_the_gm_can_start_a_boost_by_its_name():
    table = fight(make(primary="Warrior", atk=10), foe()).set("A", {"Battle Cry": True})
    assert (tags(table, "A"), table["A"].value("atk").value) == (["Battle Cry"], 14)


def test_sp_refills_and_boosts_end_between_fights():
    table = fight(make(primary="Rogue"), foe()).use("Blur").type("A", "-6").do(Finish())
    again = ScriptedFight(table.sheet_after("A"))
    assert (again["A"].left, tags(again, "A")) == ({"ep": 33 - 5, "lp": 10, "sp": 4}, [])


@pytest.mark.parametrize(
    ("sp", "dice", "ep"), [(1, [90, 1, 1, 100], 26), (0, [90, 1], 30), (1, [1], 30)]
)
def test_a_reaction_fires_when_its_bearer_is_hit_and_can_pay(sp, dice, ep):
    table = fight(make(), foe(primary="Priest", primary_level=4)).set("B", sp=sp)
    assert (life(table.use("Bare hands", *dice, at="B"), "A")[0], table.asked) == (ep, None)


def test_a_charged_spell_takes_the_next_turns_offensive_action():
    table = meteor().end_turn().end_turn(1)
    assert "A releases Meteor" in table.log
    with pytest.raises(Refusal, match="Offensive phase is over"):
        table.use("Bare hands", at="B")


def test_being_stunned_loses_a_charged_spell():
    table = meteor().end_turn().type("A", "-41 blunt").type("A", "+9").end_turn()
    assert (table.active, table.asked) == ("A", None)


@pytest.mark.parametrize(("technique", "sides"), [("Backstab", 10 + 6), ("Thrown Knife", 10)])
def test_a_technique_uses_the_first_weapon_unless_it_is_ranged(technique, sides):
    arms = {"right_arm": "Broadsword", "left_arm": "Dirk", "options": {"dual_wield": "swung"}}
    table = fight(make(primary="Rogue", primary_level=5, **arms), foe()).use(technique, 90, at="B")
    assert table.encounter.state.open.prompt.sides == sides


def test_an_attack_on_several_targets_rolls_its_damage_once():
    table = fight(make(primary="Warrior", primary_level=3, acc=5), foe(), foe("C", dr=4))
    table.use("Sweep", 90, 7, at=["B", "C"])  # 7 + 5 Acc - 2 for Sweep
    assert (life(table, "B")[0], life(table, "C")[0], table.asked) == (30 - 9, 30 - 6, None)


def test_half_damage_rounds_down():
    assert life(fight(make(), foe(element="fire")).type("B", "-9 fire", 100), "B") == (26, 10)


def test_0_lp_is_death_and_the_dead_are_past_healing():
    table = fight().type("B", "-41").type("B", "+5")
    assert (life(table, "B"), RULES.summarize(table["B"]).state) == ((0, 0), "Dead")
    with pytest.raises(Refusal, match="slain"):
        table.use("Bare hands", at="B")


@pytest.mark.parametrize(
    ("typed", "statuses"), [("-30", []), ("-31", ["Critical Stunned"]), ("-31 sharp", ["Wounded"])]
)
def test_critical_condition_starts_on_the_hit_that_leaves_ep_at_0(typed, statuses):
    assert played(make(), ApplyTyped([SELF], typed)).critical == statuses


def test_a_spell_is_blunt_even_with_a_sword_in_hand():
    table = fight(make(primary="Elementalist", right_arm="Broadsword"), foe()).set("B", ep=8)
    assert list(table.use("Flame", 90, 1, 100, at="B")["B"].statuses) == ["Critical Stunned"]


def test_the_wounded_act_and_bleed_as_their_turn_ends():
    table = fight().type("A", "-37 sharp").use("Bare hands", 1, at="B")
    assert (life(table, "A"), life(table.end_turn(), "A")) == ((0, 4), (0, 2))
    assert RULES.is_dead(table.end_turn().end_turn()["A"])


def test_a_side_that_is_all_dead_or_stunned_has_nobody_standing():
    table = fight(make(), foe(), foe("C")).type("A", "-31 sharp").type("B", "-31").type("C", "-99")
    assert [each.name for each in RULES.standing(table.encounter.fight)] == ["A"]


def test_a_rest_refills_the_pools_and_ends_critical_condition():
    rested = played(played(make(), ApplyTyped([SELF], "-35 sharp")), Rest(SELF))
    assert (rested.lost, sheet_of(rested).state) == ({}, "")


def test_interposing_is_offered_before_the_hit_roll_and_not_to_the_stunned():
    table = fight(make(), foe(), foe("C"), foe("D")).type("D", "-31").use("Bare hands", at="B")
    assert (table.asked, table.offers) == ("A: hit_roll", ["C interposes for B"])
    assert table.answer(90).offers == []


def test_an_interposer_meets_the_damage_with_its_own_element():
    table = fight(make(primary="Elementalist", acc=5), foe(), foe("C", element="water"))
    table.use("Flame", at="B").take("C interposes", 1, 100)
    assert (life(table, "B")[0], life(table, "C")[0]) == (30, 30 - 2 * (1 + 5 + 2))


def test_an_elements_status_is_tracked_with_its_roll_until_it_is_removed():
    table = fight().type("B", "-5 water", 4, 7).end_turn().end_turn()
    assert (tags(table, "B"), life(table, "B")) == (["Poisoned 7"], (25, 10))
    assert tags(table.set("B", {"Poisoned": False}), "B") == []


def test_a_packs_status_entry_gives_an_elements_status_its_modifiers():
    dazzled = [Modifier(stat="eva", amount=-10)]
    entry = Status(kind="status", id="dazzle", name="Blinded", origin="homebrew", modifiers=dazzled)
    (target := foe()).keep_copy(entry)
    table = fight(make(), target)
    assert table["B"].value("eva").value == 17
    assert table.type("B", "-5 light", 4)["B"].value("eva").value == 7


def test_a_greater_summon_leaves_its_summoner_open_to_ranged_abilities_and_unable_to_attack():
    table = efreet(foe(primary="Rogue")).end_turn().end_turn().use("Thrown Knife", at="A")
    assert table.asked == "B: hit_roll"
    with pytest.raises(Refusal, match="has taken A's place"):
        table.answer(1).end_turn().use("Bare hands", at="B")


def test_a_greater_summon_breaks_free_when_its_summoner_dies_and_attacks_at_random():
    table = efreet().type("A", "-99", BREAKS_FREE).end_turn()
    assert (table[EFREET].side, tags(table, EFREET)) == ("foes", ["Broken free"])
    assert table.use("Attack at random").asked == f"{EFREET}: hit_roll"
    assert "on B" in table.log  # the only one who is left


def test_the_gm_may_say_instead_that_the_summoner_loses():
    table = efreet().type(EFREET, "-10", LOSES)
    assert [each.name for each in RULES.standing(table.encounter.fight)] == ["B"]
