"""Each ruling on fights in docs/arcanis.md. A plain character has 25 HP, and is hit on 14."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Reorder, Rest, Use
from arpdesk.engine.solo import SELF
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanis.play.combat import RestAndRepair
from tests import support
from tests.table import ScriptedFight, played

CREW = "Cap:captain:2, Pia:pilot:1, Odd"


def make(name="A", **fields):
    return support.make(name, "arcanis", **fields)


def foe(**fields):
    return make("F", kind="npc", **{"actions": 5} | fields)


def hp(table, name="A"):
    return table[name].left["hp"]


def wounded(who, lost):
    return who.model_copy(update={"lost": {"hp": lost}})


def test_the_order_of_turns_is_that_of_joining_until_the_gm_changes_it():
    table = ScriptedFight(make(), make("B", actions=5, ac=14), foe()).start()
    assert [table.active, table.end_turn().active, table.end_turn().active] == ["A", "B", "F"]
    table.do(Reorder(table["F"].id, 0))
    assert [table.end_turn().active for _ in range(6)] == ["F", "A", "B"] * 2


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("Heal", {"healer": "yes"}),
        ("Shield", {"shield": "yes"}),
        ("Shield spell", {"caster": "yes"}),
        ("Block", {}),
        ("Bandage", {}),
    ],
)
def test_each_action_costs_one_and_mixes_with_an_attack(action, fields):
    table = ScriptedFight(make(actions=2, **fields), make("B"), foe()).start()
    table.use(action, at="B").use("Attack", 1, at="F")
    with pytest.raises(Refusal, match="no action left"):
        table.use("Attack", at="F")
    assert hp(table.end_turn().end_turn().end_turn().use("Attack", 1, at="F"), "F") == 15


def test_joined_actions_are_all_spent():
    table = ScriptedFight(make(actions=3), foe()).start().use("Attack", 1, at="F", stack=2)
    assert hp(table, "F") == 10
    with pytest.raises(Refusal, match="no action left"):
        table.use("Block")


@pytest.mark.parametrize("fields", [{"shield": "yes"}, {"caster": "yes"}])
def test_only_those_with_no_shield_and_no_spells_can_block(fields):
    with pytest.raises(Refusal, match="cannot do that"):
        ScriptedFight(make(**fields)).start().do(Use("c1", "block"))


def test_a_weapons_damage_has_no_type():
    table = ScriptedFight(make(actions=2, caster="yes"), foe(resists="weapon, fire")).start()
    assert hp(table.use("Attack", 1, at="F", **{"with": "weapon"}), "F") == 20
    assert hp(table.use("Attack", 1, at="F", **{"with": "fire"}), "F") == 17


def test_vulnerability_counts_once_for_a_joined_attack():
    table = ScriptedFight(make(actions=3, caster="yes"), foe(vulnerable="ice")).start()
    assert hp(table.use("Attack", 1, at="F", stack=2, **{"with": "ice"}), "F") == 25 - 17


@pytest.mark.parametrize(
    ("fields", "typed", "left"), [({"resists": "fire"}, 6, 1), ({"vulnerable": "fire"}, 2, 1)]
)
def test_resistance_and_vulnerability_come_before_a_shield_spell(fields, typed, left):
    table = ScriptedFight(make(caster="yes", **fields)).start().use("Shield spell", at="A")
    table.type("A", f"-{typed} fire")
    assert (hp(table), table["A"].statuses) == (25, {"shield_spell": left})


def test_resistance_comes_before_a_shroud():
    table = ScriptedFight(make(hull="Scout", crew=CREW, resists="fire")).start().use("Shroud")
    assert table.type("A", "-10 fire")["A"].statuses == {"shroud": 25 - 8}


def test_damage_stops_at_0():
    assert hp(ScriptedFight(make(resists="fire")).set("A", hp=10).type("A", "-1 fire")) == 10


def test_a_defence_does_not_add_to_another_of_its_kind():
    table = ScriptedFight(make(actions=4, shield="yes", caster="yes")).start().use("Shield", at="A")
    with pytest.raises(Refusal, match="one person in a round"):
        table.use("Shield", at="A")
    table.use("Shield", at="A", allowed_by_gm=True)
    table.use("Shield spell", at="A").use("Shield spell", at="A", allowed_by_gm=True)
    assert table["A"].statuses == {"shield": 2, "shield_spell": 5}


def test_two_shields_do_not_defend_one_person():
    table = ScriptedFight(make(shield="yes"), make("B", shield="yes")).start().use("Shield", at="A")
    with pytest.raises(Refusal, match="does not add up"):
        table.end_turn().use("Shield", at="A")


def test_a_block_adds_1_to_ac():
    table = ScriptedFight(make(), foe()).start().use("Block").end_turn()
    assert [hp(table.use("Attack", face, at="A")) for face in (14, 13)] == [25, 20]


def test_the_defence_of_a_user_who_is_down_ends_with_the_round():
    table = ScriptedFight(make(shield="yes"), make("B"), foe()).start().use("Shield", at="B")
    assert table.end_turn().set("A", hp=-1).end_turn()["B"].statuses == {"shield": 2}
    assert table.end_turn()["B"].statuses == {}


def test_ac_20_cannot_be_hit():
    table = ScriptedFight(foe(), make(ac=14, armor="Starmetal Plate")).start()
    assert hp(table.use("Attack", 1, at="A")) == 20
    assert hp(table.end_turn().use("Block").end_turn().use("Attack", 1, at="A")) == 20


@pytest.mark.parametrize(("left", "next_to_act"), [(0, "B"), (-1, "F")])
def test_a_character_takes_turns_at_0_hp_but_not_below(left, next_to_act):
    table = ScriptedFight(make(), make("B"), foe()).set("B", hp=left).start()
    assert table.end_turn().active == next_to_act


def test_healing_stops_at_full_hp():
    table = ScriptedFight(make(healer="yes"), make("B")).set("B", hp=23).start()
    assert hp(table.use("Heal", at="B"), "B") == 25


@pytest.mark.parametrize(("before", "after"), [(-10, -5), (-11, -11)])
def test_below_minus_10_is_past_healing(before, after):
    table = ScriptedFight(make(healer="yes"), make("B"), lethal=True).set("B", hp=before).start()
    assert hp(table.use("Heal", at="B"), "B") == after


def test_nobody_bleeds():
    table = ScriptedFight(make(), make("B"), lethal=True).set("B", hp=-3).start()
    assert hp(table.end_turn().end_turn().end_turn(), "B") == -3


def test_a_ship_stops_at_0_hp_and_is_out():
    table = (
        ScriptedFight(foe(), make(hull="Scout", crew=CREW), lethal=True).start().type("A", "-99")
    )
    assert (hp(table), table["A"].state, table.end_turn().active) == (0, "Out", "F")


def test_one_evasive_action_counts_each_round():
    table = ScriptedFight(make(hull="Scout", crew=CREW)).start().use("Evasive action")
    with pytest.raises(Refusal, match="One evasive action"):
        table.use("Evasive action")


def test_an_evasive_action_counts_for_the_whole_of_the_next_round_and_no_longer():
    table = (
        ScriptedFight(foe(), make(hull="Scout", crew=CREW)).start().end_turn().use("Evasive action")
    )
    assert hp(table.end_turn().use("Attack", 5, at="A")) == 60  # AC 12 + 4 is hit on 4
    assert hp(table.end_turn().use("Attack", 5, at="A", by="F")) == 60
    assert hp(table.end_turn().use("Attack", 8, at="A")) == 55


def test_a_manoeuvre_takes_the_whole_turn_of_a_crew_member_who_may_do_it():
    table = (
        ScriptedFight(make(hull="Scout", crew=CREW), foe()).start().use("Cap attacks", 20, at="F")
    )
    with pytest.raises(Refusal, match="whole turn left"):
        table.use("Shroud")
    table.use("Pia attacks", 20, at="F")
    with pytest.raises(Refusal, match="whole turn left"):
        table.use("Evasive action")
    table.end_turn().end_turn().use("Shroud")
    with pytest.raises(Refusal, match="cannot do that"):
        table.do(Use("c1", "attack cap", ["c2"]))


def test_a_shroud_ends_with_the_ships_next_turn_and_is_ready_in_round_6():
    table = ScriptedFight(make(hull="Scout", crew=CREW)).start().use("Shroud")
    assert hp(table.end_turn().type("A", "-5")) == 55
    with pytest.raises(Refusal, match="ready in round 6"):
        table.end_turn().end_turn().end_turn().use("Shroud")
    assert hp(table.end_turn().use("Shroud").type("A", "-5")) == 55


def test_rest_restores_all_hp_but_not_to_a_ship_or_to_someone_past_healing():
    assert sheet_of(played(wounded(make(), 30), Rest(SELF))).life.current == 25
    with pytest.raises(Refusal, match="repaired, not rested"):
        played(make(hull="Scout"), Rest(SELF))
    with pytest.raises(Refusal, match="past healing"):
        played(wounded(make(options={"lethal": True}), 36), Rest(SELF))


@pytest.mark.parametrize(("ticked", "left"), [(True, 60), (False, 30)])
def test_a_full_recovery_after_a_fight_repairs_a_ship(ticked, left):
    ship = wounded(make(hull="Scout"), 30)
    after = played(ship, *RestAndRepair(refill=ticked).commands(ship))
    assert sheet_of(after).life.current == left


@pytest.mark.parametrize(("defence", "gear"), [("Shield", "shield"), ("Shield spell", "caster")])
@pytest.mark.parametrize(("first", "second"), ["AB", "BA"])
def test_one_shield_defends_its_bearer_or_a_teammate_and_never_both(defence, gear, first, second):
    table = ScriptedFight(make(actions=3, **{gear: "yes"}), make("B")).start()
    table.use(defence, at=first)
    with pytest.raises(Refusal, match="one person in a round"):
        table.use(defence, at=second)
    assert table.end_turn().end_turn().use(defence, at=second)[second].statuses


def test_a_shield_spell_that_is_used_up_is_not_cast_again_in_that_round():
    table = ScriptedFight(make(actions=2, caster="yes")).start().use("Shield spell", at="A")
    with pytest.raises(Refusal, match="one person in a round"):
        table.type("A", "-5").use("Shield spell", at="A")


@pytest.mark.parametrize("opening", ["duel", "sparring"])
def test_sparring_is_a_kind_of_duel_and_allows_no_healing(opening):
    table = ScriptedFight(make(healer="yes"), make("B")).set("B", hp=9).start(opening=opening)
    with pytest.raises(Refusal, match="no healing in a duel or in sparring"):
        table.use("Heal", at="B")
