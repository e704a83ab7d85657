"""Each ruling on fights in docs/arcanist.md. A plain character has Health 20 and skills of 7."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import ApplyTyped, Reorder, Rest
from arpdesk.engine.positions import Place
from arpdesk.engine.rules import rules_of
from arpdesk.engine.solo import SELF
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanist import SYSTEM
from tests import support
from tests.arcanist.fights import FAIL, PASS, foe, health, make, number, to_hit, with_state
from tests.table import ScriptedFight, played


def test_the_order_is_by_dexterity_until_the_gm_changes_it():
    table = ScriptedFight(make(), foe(dexterity=12), make("B", dexterity=11)).start()
    assert [table.active, table.end_turn().active, table.end_turn().active] == ["F", "B", "A"]
    table.do(Reorder(table["A"].id, 0))
    assert [table.end_turn().active for _ in range(6)] == ["A", "F", "B"] * 2


def test_a_turn_is_one_move_and_one_action():
    table = ScriptedFight(make(), foe()).start()
    for _ in range(2):
        table.use("Move", stack=1).use("Bare hands", "", FAIL, at="F")
        with pytest.raises(Refusal, match="move is used"):
            table.use("Move")
        with pytest.raises(Refusal, match="action is used"):
            table.use("Take full cover")
        table.end_turn().end_turn()


@pytest.mark.parametrize(
    ("weapon", "skill", "roll", "is_critical"),
    [
        ("Knife", 7, 5, True),
        ("Knife", 7, 6, False),
        ("Knife", 4, 5, False),
        ("Force bolt", 7, 3, False),
    ],
)
def test_a_critical_is_a_success_within_the_critical_range(weapon, skill, roll, is_critical):
    table = ScriptedFight(make(dexterity=14, melee=skill, weapons=weapon), foe()).start()
    assert ("A critical!" in table.use(weapon, "", roll, at="F").log) == is_critical


def test_a_critical_attack_does_only_its_usual_damage():
    assert health(ScriptedFight(make(), foe()).start().use("Bare hands", "", 3, 2, at="F")) == 18


def test_a_parry_costs_1_except_against_the_attacker_who_was_parried():
    table = ScriptedFight(make(), foe(), make("B")).start().use("Bare hands", "parry", FAIL, at="F")
    assert (to_hit(table.end_turn(), "B"), to_hit(table, "A")) == (6, 7)


def test_a_penalty_applies_to_every_attack_until_the_end_of_the_next_turn():
    table = ScriptedFight(make(), foe()).start().use("Bare hands", "dodge", FAIL, at="F").end_turn()
    assert (to_hit(table, "A"), to_hit(table, "A")) == (5, 5)
    assert to_hit(table.end_turn().end_turn(), "A") == 7


def test_a_penalty_from_ones_own_turn_lasts_through_the_next_one():
    table = (
        ScriptedFight(make(), foe()).start().use("Bare hands", "parry", 7, 3, "dodge", FAIL, at="F")
    )
    assert to_hit(table.end_turn().end_turn(), "F") == 5
    assert to_hit(table.end_turn().end_turn(), "F") == 7


@pytest.mark.parametrize(("staggered", "expected"), [(False, 6), (True, 4)])
def test_a_block_costs_1_or_3_when_staggered(staggered, expected):
    table = ScriptedFight(make(), foe()).set("F", {"staggered": staggered}).start()
    assert to_hit(table.use("Bare hands", "block", FAIL, at="F").end_turn(), "A") == expected


def test_the_unaware_declare_no_defence_until_they_focus():
    table = ScriptedFight(make(), foe()).set("F", {"unaware": True}).start()
    assert table.use("Bare hands", at="F").asked == "A: attack"
    table.answer(FAIL).use("Move", stack=1).take("F: focus")
    assert table.encounter.rules.summarize(table["F"]).conditions == ["Watching A"]
    assert table.end_turn()["F"].statuses == {}
    assert table.end_turn().use("Bare hands", at="F").asked == "F: defence"


@pytest.mark.parametrize(
    ("weapons", "armor", "loss"),
    [
        ("Sabre, Riot shield", "Flight jacket", 12 - 2 * 4 - 1),
        ("Sabre", "Marine plate", 12 - 2 * 4),  # the armor blocked, so it does not count again
        ("Shock maul", "Mesh suit", 12 - 2 * 2 - 2),
    ],
)
def test_a_block_uses_the_ready_thing_with_the_highest_dr(weapons, armor, loss):
    table = ScriptedFight(
        make(weapons="Shock maul"), foe(weapons=weapons, armor=armor, health=80)
    ).start()
    assert health(table.use("Shock maul", "block", 7, 7, 12, at="F")) == 80 - loss


def test_a_critical_block_stops_all_the_damage():
    table = ScriptedFight(make(), foe()).start().use("Bare hands", "block", 7, 3, at="F")
    assert (table.asked, health(table)) == (None, 20)


def test_a_dodge_of_an_area_attack_is_left_to_the_gm_and_out_of_the_odds():
    attacker, target = make(weapons="Scatter grenade"), foe(dodge=17)
    odds = rules_of(SYSTEM).odds(attacker, target, {"defense": "dodge"}, attacker.options)
    assert odds.hit == Fraction(35, 216)
    table = ScriptedFight(attacker, target).start().use("Scatter grenade", "dodge", 7, 7, at="F")
    assert (table.asked, health(table)) == (None, 20)


def test_full_cover_counts_as_heavy_against_an_area_attack():
    table = ScriptedFight(foe(), make(weapons="Scatter grenade"))
    table.do(Place(["c1"], {"cover": "medium"})).start().use("Take full cover")
    assert to_hit(table.end_turn(), "F", "Scatter grenade") == 7 - 5


def test_the_movement_penalty_lasts_until_the_movers_next_turn():
    table = ScriptedFight(foe(), make()).start().use("Move", stack=3).end_turn()
    assert (to_hit(table, "F"), to_hit(table, "F", straight="yes")) == (4, 7)
    assert to_hit(table.end_turn().end_turn(), "F") == 7


@pytest.mark.parametrize(("weapon", "cover"), [("Slug pistol", -3), ("Rail rifle", -2)])
def test_cover_and_concealment_add_up_and_penetrated_cover_only_conceals(weapon, cover):
    table = ScriptedFight(make(weapons=weapon), foe()).start()
    assert (
        to_hit(table, "F", weapon, cover="medium", flimsy="yes", concealment="light") == 6 + cover
    )


@pytest.mark.parametrize(
    ("typed", "energy", "loss"),
    [("-5", 1, 0), ("-9", 0, 1), ("-9 melee", 6, 7), ("-9 direct", 6, 9)],
)
def test_damage_meets_the_energy_shield_before_armor(typed, energy, loss):
    table = ScriptedFight(foe(armor="Mesh suit", items="Belt shield", health=80)).type("F", typed)
    assert (table["F"].left["energy"], health(table)) == (energy, 80 - loss)


def test_an_energy_shield_recharges_as_its_owners_turn_starts():
    table = ScriptedFight(make(), make("B"), foe(items="Belt shield")).start().type("F", "-3")
    assert [table.end_turn()["F"].left["energy"] for _ in range(5)] == [3, 5, 5, 5, 6]


@pytest.mark.parametrize(
    ("maximum", "before", "damage", "checks"),
    [(20, 20, 4, 0), (20, 20, 5, 1), (20, 20, 25, 4), (20, 0, 1, 1), (10, 10, 2, 0), (10, 8, 1, 1)],
)
def test_a_hit_calls_for_a_wound_check_at_each_exact_mark(maximum, before, damage, checks):
    table = ScriptedFight(foe(health=maximum)).set("F", health=before)
    assert table.type("F", f"-{damage}", *[PASS] * checks).asked is None


def test_a_mark_counts_again_after_healing():
    table = ScriptedFight(foe()).type("F", "-5", PASS).type("F", "+1")
    assert table.type("F", "-1").asked == "F: wound_check"


def test_wounds_add_up_and_outlast_healing_and_rest():
    hits = [ApplyTyped([SELF], "-10"), ApplyTyped([SELF], "+1"), Rest(SELF)]
    after = played(make(), *hits, dice=[6, 6, 6, 2] * 2)  # both checks fail, for fractured ribs
    assert (after.wounds, support.totals(after)["melee"]) == ([2, 2], 5)
    assert sheet_of(after).life.current == 20


def test_the_dead_cannot_rest():
    with pytest.raises(Refusal, match="dead"):
        played(with_state(make(), dead=True), Rest(SELF))


@pytest.mark.parametrize(("face", "barred"), [(1, ["Bare hands", "Move"]), (3, ["Move"])])
def test_stunned_and_knocked_down_pass_with_the_next_turn(face, barred):
    def what_is_barred():
        actions = table.encounter.rules.actions(table.encounter.fight, table["F"])
        return [a.name for a in actions if a.barred and a.id in ("move", "bare-hands")]

    table = ScriptedFight(make(), foe()).start().type("F", "-5", FAIL, face).end_turn()
    assert (what_is_barred(), table["F"].wounds) == (barred, [])
    table.end_turn().end_turn()
    assert what_is_barred() == []


def test_broken_ribs_do_1_damage_for_each_action():
    table = ScriptedFight(with_state(foe(), wounds=[4]), make()).start()
    assert health(table.use("Bare hands", "", FAIL, at="A")) == 19


@pytest.mark.parametrize(("skill", "expected"), [("none", 11), ("knots", 13), ("sums", 15)])
def test_a_check_adds_2_when_trained_and_4_when_mastered(skill, expected):
    table = ScriptedFight(make(perception=12, skills="Knots, Sums, Sums")).start()
    assert number(table.use("Check", attribute="perception", skill=skill)) == expected


@pytest.mark.parametrize(("skill", "can_buy"), [("none", False), ("knots", True)])
def test_five_points_buy_success_only_at_a_trained_skill(skill, can_buy):
    hero = make(options={"protagonist_points": True}, skills="Knots")
    table = ScriptedFight(with_state(hero, protagonist_points=5), protagonist_points=True).start()
    assert ("A: succeed · 5 pt" in table.use("Check", FAIL, skill=skill).offers) == can_buy


def test_each_reaction_can_be_had_once_between_ones_own_turns():
    table = ScriptedFight(make(), make("B"), foe()).start().use("Move", stack=1).take("F: focus")
    assert "F: focus" not in table.end_turn().use("Move", stack=1).offers
    assert "F: focus" in table.end_turn().end_turn().use("Move", stack=1).offers


def test_an_opportunity_attack_uses_up_only_the_next_turns_attack():
    table = ScriptedFight(make(), foe(weapons="Slug pistol")).start().use("Move", stack=1)
    table.take("F: opportunity attack", "none", "none", 0, "no", "", FAIL).end_turn()
    assert table.end_turn().end_turn().use("Slug pistol", at="A").asked == "A: defence"
