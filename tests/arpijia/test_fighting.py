"""The rules of a fight. Expected values are worked out from the rules by hand."""

from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.actions import Plan
from arpdesk.engine.commands import ApplyTyped, Flee, Hide, Join, Remove, SetStandingAnswer
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.content.entries import Ability, Item
from tests.arpijia.fights import ScriptedFight, duel_of, foe
from tests.support import make

ADVANCED = {"armor_rules": "advanced"}


def hero(**fields):
    return make("Hero", **fields)


# Turns and AP


def test_order_is_by_evasion_then_player_characters_then_joining():
    table = ScriptedFight(
        foe("Early", evasion=5), foe("Late", evasion=5), hero(), foe("Quick", evasion=9)
    )
    table.start(1)
    order = []
    for _ in range(5):
        order.append(table.active)
        table.end_turn(1)
    assert order == ["Quick", "Hero", "Early", "Late", "Quick"]


def test_the_order_is_worked_out_again_each_round():
    table = ScriptedFight(hero(), foe(evasion=4)).start(1).set("Hero", {"snared": True})
    assert table.end_turn(1).active == "Foe"
    assert (table.end_turn(1).active, table.encounter.fight.round) == ("Foe", 2)


def test_the_surprised_take_no_turn_and_neither_evade_nor_block():
    table = ScriptedFight(hero(), foe(evasion=9, shield="buckler"), **ADVANCED).set("Foe", ap=5)
    table.start(1, opening="foes")
    assert (table.encounter.fight.stage, table.active) == ("Surprise round", "Hero")
    assert table.use("Plain attack", 15, at="Foe").asked is None
    assert (table.end_turn(1).active, table.encounter.fight.stage) == ("Foe", "Round 1")


def test_the_watchful_may_evade_when_surprised():
    table = (
        ScriptedFight(hero(), foe(specialties="Watchful")).set("Foe", ap=1).start(1, opening="foes")
    )
    assert table.use("Plain attack", 15, at="Foe").asked == "Foe: evade"


@pytest.mark.parametrize(("ap_max", "held", "after"), [(10, 3, 7), (10, 8, 10), (30, 18, 20)])
def test_ap_carries_over_within_both_limits(ap_max, held, after):
    assert ScriptedFight(hero(ap_max=ap_max)).set("Hero", ap=held).start(4)["Hero"].ap == after


def test_the_incapacitated_roll_no_ap():
    table = ScriptedFight(hero()).set("Hero", {"frozen": True}).start()
    assert (table.asked, table["Hero"].ap) == (None, 0)


def test_costs_double_moves_and_attacks_apart_and_reset_each_turn():
    table = duel_of(hero(ap_max=20, weapons="Two-handed axe"), ap=20)
    spent = []
    for move, stack in [
        ("Move", 0),
        ("Plain attack", 0),
        ("Move", 0),
        ("Plain attack", 3),
        ("Move", 0),
    ]:
        before = table["Hero"].ap
        table.use(move, *[1] * (move != "Move"), at="Foe", stack=stack)
        spent.append(before - table["Hero"].ap)
    assert spent == [1, 2, 2, 4 + 3, 4]
    assert table.end_turn(1).end_turn(1).use("Move")["Hero"].ap == 4 + 1 - 1


def test_what_cannot_be_paid_for_is_refused_unless_overruled():
    table = duel_of(hero(), ap=2)
    before = table.encounter.fight
    with pytest.raises(Refusal, match="needs 3 AP, and Hero has 2"):
        table.use("Plain attack", at="Foe", stack=2)
    assert table.encounter.fight is before
    table.use("Plain attack", 10, at="Foe", stack=2, allowed_by_gm=True)
    assert (table["Hero"].ap, table.lost("Foe")) == (0, 30)


def test_drawing_costs_1_and_drops_what_there_is_no_hand_for():
    table = duel_of(hero(weapons="Dagger, Two-handed axe")).use("Draw Two-handed axe")
    assert "Drops Dagger" in table.log
    table.use("Plain attack", 10, at="Foe")
    assert (table["Hero"].ap, table.lost("Foe")) == (10 - 1 - 2, 20)


# Hitting


@pytest.mark.parametrize(("natural", "lost"), [(8, 0), (9, 10), (18, 10), (20, 20)])
def test_the_roll_must_be_above_evasion_and_only_a_20_doubles(natural, lost):
    assert (
        duel_of(hero(), foe(evasion=8)).use("Plain attack", natural, at="Foe").lost("Foe") == lost
    )


@pytest.mark.parametrize(("natural", "lost"), [(17, 10), (18, 20)])
def test_option_margin_doubles(natural, lost):
    table = duel_of(hero(), foe(evasion=8), margin_doubles=True)
    assert table.use("Plain attack", natural, at="Foe").lost("Foe") == lost


def test_a_20_is_no_automatic_hit_and_a_1_no_automatic_miss():
    assert duel_of(hero(), foe(evasion=20)).use("Plain attack", 20, at="Foe").lost("Foe") == 0
    assert duel_of(hero(), foe(evasion=0)).use("Plain attack", 1, at="Foe").lost("Foe") == 10


def test_the_gm_can_overrule_a_doubling():
    table = duel_of(hero()).use("Plain attack", 20, at="Foe").take("Do not double")
    assert table.lost("Foe") == 10


@pytest.mark.parametrize(("evasion_die", "lost"), [(11, 0), (10, 10)])
def test_the_defender_wins_a_tied_evasion_roll(evasion_die, lost):
    table = duel_of(hero(), foe(evasion=4)).set("Foe", ap=1)
    table.use("Plain attack", 15, 1, evasion_die, at="Foe")
    assert (table.lost("Foe"), table["Foe"].ap) == (lost, 0)


def test_the_margin_is_over_the_higher_of_evasion_and_the_roll():
    table = duel_of(hero(), margin_doubles=True).set("Foe", ap=1)
    assert table.use("Plain attack", 15, 1, 6, at="Foe").lost("Foe") == 10


def test_the_defender_sees_the_chance_for_each_amount():
    table = duel_of(hero(), foe(evasion=5)).set("Foe", ap=10).use("Plain attack", 19, at="Foe")
    labels = [choice.label for choice in table.encounter.state.open.question.choices]
    # It needs 14 on the die, less the stack: 0, 1, 2, 4, 8, 16.
    assert labels == [f"{ap} AP · {p}%" for ap, p in enumerate([35, 40, 45, 55, 75, 100], 1)]


@pytest.mark.parametrize(
    ("habit", "asked", "ap"), [("never", None, 6), ("always", "Foe: evasion_roll", 2)]
)
def test_standing_answers_to_evading(habit, asked, ap):
    table = duel_of(hero(), foe(evasion=5)).set("Foe", ap=6).use("Plain attack", 19, at="Foe")
    table.do(SetStandingAnswer([table["Foe"].id], prompt="evade", answer=habit))
    assert (table.asked, table["Foe"].ap) == (asked, ap)


def test_damage_is_stacked_then_doubled_then_multiplied_then_shielded_then_armored():
    table = duel_of(hero(damage=3, weapons="Ember rod"), foe(lineage="Emberkin", head="light"))
    table.set("Foe", shielding=7).use("Plain attack", 20, at="Foe", stack=2)
    assert table.lost("Foe") == (30 + 15 + 10) * 2 // 2 - 7 - 5


def test_immunity():
    caster = hero(abilities="Night Terror")
    assert (
        duel_of(caster, foe(lineage="Mechanin")).use("Night Terror", 10, at="Foe").lost("Foe") == 0
    )


# Armor


def test_example_6_in_a_fight():
    table = duel_of(hero(damage=5, weapons="One-handed sword"), foe(armor="medium"), **ADVANCED)
    table.use("Plain attack", 10, 20, at="Foe")
    assert (table["Foe"].body.armor["head"], table.lost("Foe")) == (0, 40)


def test_a_block_takes_the_physical_part_on_the_shield_with_no_location():
    table = duel_of(
        hero(abilities="Hungering Blade", damage=3),
        foe(armor="heavy", shield="buckler"),
        **ADVANCED,
    )
    table.set("Foe", ap=1, health=400).use("Hungering Blade", 10, 0, 1, at="Foe")
    body = table["Foe"].body
    assert (table.asked, table["Foe"].ap, body.armor["shield"], body.health) == (
        None,
        0,
        0,
        400 - 5 - 30,
    )


@pytest.mark.parametrize(("die", "shield"), [(10, 40), (9, 50)])
def test_option_block_roll(die, shield):
    table = duel_of(hero(), foe(shield="shield", evasion=0), block_roll=True, **ADVANCED)
    table.set("Foe", ap=1).use("Plain attack", 15, 0, 1, die, at="Foe")
    assert table["Foe"].body.armor["shield"] == shield


def test_basic_rules_ask_for_no_block_and_no_location():
    table = duel_of(hero(), foe(armor="light", shield="shield")).set("Foe", ap=1)
    assert table.use("Plain attack", 15, 0, at="Foe").asked is None


# Published abilities


def test_rage_is_once_a_round_and_ends_as_the_next_turn_starts():
    table = duel_of(hero(abilities="Rage"), foe(evasion=4)).use("Rage")
    with pytest.raises(Refusal, match="once a round"):
        table.use("Rage")
    assert "+ 5 Rage = 6 beats" in table.use("Plain attack", 1, at="Foe").log
    table.end_turn(1).use("Plain attack", 10, 0, at="Hero")
    assert table.lost("Hero") == 20
    assert table.end_turn(1).conditions("Hero") == []


def test_primal_crush_is_spent_on_a_miss_and_the_defender_wins_a_tied_duel():
    table = duel_of(hero(abilities="Primal Crush", strength=2), foe(evasion=5))
    assert table.use("Primal Crush").use("Plain attack", 1, at="Foe").conditions("Hero") == []
    assert (
        table.use("Primal Crush").use("Plain attack", 9, 10, 12, at="Foe").conditions("Foe") == []
    )


def test_knocked_down_changes_both_rolls_until_it_stands():
    table = duel_of(hero(), foe(evasion=5)).set("Foe", {"knocked-down": True})
    assert table.use("Plain attack", 1, at="Foe").lost("Foe") == 10
    assert table.end_turn(4).use("Plain attack", 10, at="Hero").lost("Hero") == 0
    assert (table.use("Stand up").conditions("Foe"), table["Foe"].ap) == ([], 2)


def test_primal_fury_needs_a_hit():
    table = duel_of(hero(), foe(abilities="Primal Fury", evasion=5))
    assert table.use("Plain attack", 3, at="Foe")["Foe"].ap == 0
    assert table.use("Plain attack", 9, at="Foe")["Foe"].ap == 1
    assert table.use("Plain attack", 9, 1, 20, at="Foe")["Foe"].ap == 0  # evaded


@pytest.mark.parametrize(("natural", "lost"), [(8, 45), (9, 45 + 30), (20, 90 + 30)])
def test_elemental_power_is_neither_stacked_nor_doubled(natural, lost):
    table = duel_of(hero(abilities="Elemental Power", damage=3))
    assert table.use("Plain attack", natural, at="Foe", stack=1).lost("Foe") == lost


@pytest.mark.parametrize(("health", "lost"), [(26, 0), (25, 20)])
def test_wounded_frenzy(health, lost):
    table = duel_of(hero(abilities="Wounded Frenzy"), foe(evasion=25)).set("Hero", health=health)
    assert table.use("Plain attack", 19, at="Foe").lost("Foe") == lost


def test_unholy_decay_gives_a_d4_while_it_lasts():
    table = duel_of(hero(abilities="Unholy Decay")).use("Unholy Decay", at="Foe")
    dice = []
    for _ in range(3):
        table.end_turn(1).end_turn()
        dice.append(count := table.encounter.state.open.prompt.count)
        table.answer(count)
    assert dice == [2, 2, 1]


def test_the_lectrus_stone_is_told_to_the_gm_with_taunt():
    table = duel_of(hero(abilities="Taunt, Rage", items="Lectrus Stone")).use("Rage")
    assert "Lectrus" not in table.log
    assert (
        "For the GM: Lectrus Stone: Taunt and Beckon also pull" in table.use("Taunt", at="Foe").log
    )


def test_healing_is_by_spirit_and_a_20_doubles_it():
    table = duel_of(hero(abilities="Drain Life", spirit=2, health=200)).set("Hero", health=10)
    assert table.use("Drain Life", 10, at="Foe", stack=2)["Hero"].body.health == 10 + 40
    assert table.use("Drain Life", 20, at="Foe")["Hero"].body.health == 50 + 80


# Willpower and Instants


def test_willpower_rerolls_once_and_the_new_roll_stands():
    table = duel_of(hero(willpower=2), foe(evasion=5)).use("Plain attack", 9, at="Foe")
    assert (table.asked, table.lost("Foe")) == (None, 10)
    table.take("Reroll Hero's 9", 2)
    assert (table.lost("Foe"), table["Hero"].willpower, table.offers) == (0, 1, [])


def test_willpower_rerolls_the_lowest_of_several_dice():
    table = ScriptedFight(hero(willpower=1, ap_dice=2)).start("4 1").take("Reroll Hero's 1", 3)
    assert table["Hero"].ap == 7


def test_a_reroll_is_only_straight_after_the_roll():
    table = duel_of(hero(willpower=1)).set("Foe", ap=1).use("Plain attack", 9, at="Foe")
    assert table.offers == ["Reroll Hero's 9"]
    assert table.answer(0).offers == []


def test_an_instant_in_response_comes_before_the_damage():
    table = duel_of(hero(damage=4), foe(abilities="Brace")).set("Foe", ap=2)
    assert table.use("Plain attack", 9, 0, at="Foe").lost("Foe") == 40
    assert (table.take("Foe: Brace").lost("Foe"), table["Foe"].ap) == (20, 0)


def test_the_latest_instant_resolves_first():
    table = duel_of(hero(abilities="Steal Breath", spirit=30), foe(abilities="Sidestep")).set(
        "Foe", ap=4
    )
    table.use("Plain attack", 3, at="Foe").take("Foe: Sidestep").take("Hero: Steal Breath", 10, 10)
    assert table.log.index("Steal Breath: Foe has AP 3 → 0") < table.log.index("Foe gains Sidestep")
    assert table.lost("Foe") == 0


def test_only_instants_work_out_of_turn():
    table = duel_of(hero(), foe(abilities="Brace, Rage")).set("Foe", ap=5)
    assert table.use("Brace", by="Foe").conditions("Foe") == ["Brace"]
    with pytest.raises(Refusal, match="not Foe's turn"):
        table.use("Rage", by="Foe")


@pytest.mark.parametrize("leave", [partial(Flee, on=True), Remove], ids=["flees", "removed"])
def test_an_attack_comes_to_nothing_if_its_target_leaves_before_the_roll(leave):
    table = duel_of(hero())
    table.do(Join([table["Foe"].source_key], copies=1))
    copy = table.encounter.fight.combatant("c3")
    table.use("Plain attack", at=copy.name).do(leave([copy.id])).answer(19)
    assert f"The attack on {copy.name} comes to nothing" in table.log and "Damage" not in table.log


# Dying


def dying(**options):
    return ScriptedFight(hero(), foe(), **options).set("Hero", health=0, ap=5)


def test_example_7_left_alone_a_dying_character_dies_with_chance_0_45_cubed():
    def dies(rolls):
        table = dying().do(Remove(["c2"])).start(rolls[0])
        for roll in rolls[1:]:
            if table["Hero"].body.life == "dying":
                table.end_turn(roll)
        return table["Hero"].body.life == "dead"

    fails = [face for face in range(1, 21) if dying().start(face)["Hero"].body.life == "dying"]
    assert Fraction(len(fails), 20) ** 3 == Fraction(91125, 1_000_000)
    assert [rolls for rolls in product((9, 10), repeat=3) if dies(rolls)] == [(9, 9, 9)]


def test_the_stabilised_have_1_health_no_ap_and_no_actions_that_turn():
    table = dying().start(10)
    assert (table["Hero"].body.health, table["Hero"].ap, table.asked) == (1, 0, None)
    with pytest.raises(Refusal, match="cannot act"):
        table.use("Duel", at="Foe")


@pytest.mark.parametrize(("option", "points"), [(False, 1), (True, 2)])
def test_option_hits_add_dying(option, points):
    table = dying(hits_add_dying=option).start(1).end_turn(1).use("Plain attack", 15, at="Hero")
    assert (table.asked, table["Hero"].body.dying_points) == (None, points)


@pytest.mark.parametrize(("option", "asked"), [(False, "Hero: ap_roll"), (True, "Foe: dying_roll")])
def test_option_npcs_roll_dying(option, asked):
    table = duel_of(hero(), foe(health=10), npcs_roll_dying=option).use("Plain attack", 9, at="Foe")
    assert table.end_turn().asked == asked


def test_healing_clears_the_dying_points():
    table = dying().start(1).do(ApplyTyped(["c1"], text="+5"))
    assert (table["Hero"].body.life, table["Hero"].body.dying_points) == ("up", 0)


# The whole pack


def state_of(table):
    return [(f.body, f.ap, f.willpower, f.conditions) for f in table.encounter.fight.combatants]


USABLE = [a for a in SYSTEM.library.of(Ability) if a.use != "feature"]
USABLE += [item for item in SYSTEM.library.of(Item) if item.effects]


@pytest.mark.parametrize("entry", USABLE, ids=lambda entry: entry.id)
def test_every_ability_and_item_does_something_in_a_fight(entry):
    field = "abilities" if isinstance(entry, Ability) else "items"
    user = hero(
        health=900, willpower=5, ap_max=20, strength=30, spirit=30, evasion=30, **{field: entry.id}
    )
    table = (
        duel_of(user, ap=10)
        .set("Hero", {"poisoned": True}, health=300, willpower=3)
        .set("Foe", ap=3)
    )
    table.do(SetStandingAnswer(["c1", "c2"], prompt="evade", answer="never"))
    expected = table.encounter.fight.copy()  # if it did nothing but cost
    expected.combatant("c1").ap -= getattr(entry, "ap", 0)
    expected.combatant("c1").willpower -= getattr(entry, "willpower", 0)

    table.use(entry.name, at="Foe" if "enem" in getattr(entry, "target", "") else "Hero")
    while table.asked:
        table.answer(15)
    assert state_of(table) != [
        (f.body, f.ap, f.willpower, f.conditions) for f in expected.combatants
    ]


def test_willpower_rerolls_one_die_of_a_total():
    table = ScriptedFight(hero(willpower=1, ap_dice=2)).start(5).take("Reroll Hero's 5", 2, 4)
    assert table["Hero"].ap == 3 + 4


def test_what_the_gm_has_made_impossible_does_not_go_on():
    assert ScriptedFight(hero()).start().do(ApplyTyped(["c1"], text="-999"), 4)["Hero"].ap == 0
    for command in (ApplyTyped(["c1"], "-999"), Flee(["c2"], on=True)):
        assert duel_of(hero()).use("Plain attack", at="Foe").do(command, 15).lost("Foe") == 0


# What the defender knows


@pytest.mark.parametrize(
    ("natural", "options", "at_stake"),
    [
        (9, {}, "10 Blunt."),
        (10, {}, "10 Blunt + 10 Lightning, as the hit is critical."),
        (10, {"margin_doubles": True}, "20 Blunt + 10 Lightning, as the hit is critical."),
        (20, {}, "20 Blunt + 10 Lightning, as the hit is critical."),
    ],
)
def test_the_prompt_to_evade_counts_a_known_critical(natural, options, at_stake):
    table = duel_of(hero(abilities="Elemental Power"), **options).set("Foe", ap=1)
    detail = table.use("Plain attack", natural, at="Foe").encounter.state.open.question.detail
    assert detail == f"Holds 1 AP. Otherwise takes {at_stake}"
    assert table.answer(0).lost("Foe") == sum(int(n) for n in at_stake.split() if n.isdecimal())


def test_an_unnoticed_attacker_denies_the_evasion_roll_unless_the_gm_allows_it():
    table = duel_of(hero()).set("Foe", ap=2).do(Hide(["c1"], on=True))
    assert table.encounter.fight.round == 1
    plan = Plan(table["Hero"], next(iter(table["Hero"].stats.techniques)), [table["Foe"]])
    odds = table.encounter.rules.preview(table.encounter.fight, plan)
    assert odds["… if it evades for 1 AP"] == "–"
    assert (table.use("Plain attack", 5, at="Foe").asked, table.lost("Foe")) == (None, 10)
    assert table.take("Let Foe evade").asked == "Foe: evade"
    assert table.answer(1, 20).lost("Foe") == 0
    assert table.do(Hide(["c1"], on=False)).use("Plain attack", 5, at="Foe").asked == "Foe: evade"


def test_the_watchful_may_evade_an_unnoticed_attacker():
    table = duel_of(hero(), foe(specialties="Watchful")).set("Foe", ap=1).do(Hide(["c1"], on=True))
    assert table.use("Plain attack", 9, at="Foe").asked == "Foe: evade"


def test_a_hidden_attacker_is_revealed_unless_the_gm_keeps_it_hidden():
    table = duel_of(hero()).set("Foe", ap=2).do(Hide(["c1"], on=True))
    assert table.use("Move")["Hero"].hidden
    assert not table.use("Plain attack", 5, at="Foe")["Hero"].hidden
    assert table.take("Keep Hero hidden")["Hero"].hidden and table.lost("Foe") == 10
    table.always("Hero", "hiding", "stays").use("Plain attack", 5, at="Foe")
    assert table["Hero"].hidden and "comes out" not in table.log
