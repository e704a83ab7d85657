"""The rulings on play in docs/arpijia.md that test_fighting.py does not already hold."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Edit, Flee, Rest, Revive
from arpdesk.engine.solo import SELF
from arpdesk.systems.arpijia.content.entries import Ability, Condition
from tests.arpijia.fights import ScriptedFight, duel_of, foe
from tests.support import edited, make
from tests.table import played

ADVANCED = {"armor_rules": "advanced"}


def hero(**fields):
    return make("Hero", **fields)


def knowing(character, *abilities, conditions=()):
    """Give a character abilities and conditions that are made for one test."""

    def entry(kind, fields):
        name = kind.__name__.lower()
        return kind(kind=name, id=fields["name"].lower(), origin="homebrew", **fields)

    def learn(draft):
        for condition in conditions:
            draft.keep_copy(entry(Condition, condition))
        for ability in (entry(Ability, fields) for fields in abilities):
            draft.keep_copy(ability)
            draft.abilities.append(ability.id)

    return edited(character, learn)


def ward(name, flat, **fields):
    return {"name": name, "target": "self", "effects": [{"do": "shield", "flat": flat}], **fields}


def attack(name, *effects, **fields):
    return {"name": name, "use": "attack", "ap": 1, "effects": effects, **fields}


def curse(name):
    return {
        "name": f"Cast {name}".replace(" ", "-"),
        "effects": [{"do": "apply", "condition": name}],
    }


def can_use(table, who, action):
    actions = table.encounter.rules.actions(table.encounter.fight, table[who])
    return not next(each for each in actions if each.name == action).barred


@pytest.mark.parametrize(
    ("limit", "usable"),
    [("turn", [False, True, True]), ("round", [False, False, True]), ("fight", [False] * 3)],
)
def test_a_limit_renews_with_anyones_turn_or_as_a_round_starts(limit, usable):
    table = duel_of(knowing(hero(), ward("Ward", 5, use="instant", limit=limit))).use("Ward")
    seen = [can_use(table, "Hero", "Ward")]
    seen += [can_use(table.end_turn(1), "Hero", "Ward") for _ in range(2)]
    assert seen == usable


@pytest.mark.parametrize("order", [("Great", "Small"), ("Small", "Great")])
def test_of_two_shieldings_the_higher_stands(order):
    table = duel_of(knowing(hero(), ward("Great", 30), ward("Small", 20)))
    assert table.use(order[0]).use(order[1])["Hero"].body.shielding == 30


def test_a_creature_that_drops_loses_its_conditions_and_shielding():
    table = duel_of(hero()).set("Hero", {"snared": True}, shielding=20)
    table.set("Hero", health=0)
    assert (table.conditions("Hero"), table["Hero"].body.shielding) == ([], 0)
    table = duel_of(hero()).set("Hero", {"snared": True}).type("Hero", "-50")
    assert table.conditions("Hero") == []


def test_drawing_beside_a_shield_leaves_one_hand_for_weapons():
    table = duel_of(hero(weapons="Dagger, One-handed sword", shield="buckler"))
    assert "Drops Dagger" in table.use("Draw One-handed sword").log
    assert (
        "Drops"
        not in duel_of(hero(weapons="Dagger, One-handed sword")).use("Draw One-handed sword").log
    )


def test_an_attack_is_worked_out_again_when_a_condition_comes_or_goes():
    """The same attack, by the same attacker, needs 11, then 6, and then 11 again."""
    table = duel_of(hero(ap_max=20), foe(evasion=10), ap=20).set("Foe", health=499)
    assert table.use("Plain attack", 6, at="Foe").lost("Foe") == 1
    assert table.set("Hero", {"raging": True}).use("Plain attack", 6, at="Foe").lost("Foe") == 11
    table.set("Hero", {"raging": False}).set("Foe", {"knocked-down": True})
    assert table.use("Plain attack", 6, at="Foe").lost("Foe") == 21
    table.set("Foe", {"knocked-down": False}).set("Hero", {"snared": True})
    assert table.use("Plain attack", 6, at="Foe").lost("Foe") == 21


def test_a_latecomer_acts_at_its_place_or_next():
    table = ScriptedFight(hero(evasion=9), foe("Slow", evasion=1)).start(1)
    table.join(foe("Quick", evasion=12))
    table.join(foe("Middling", evasion=5))
    assert [table.end_turn(1).active for _ in range(4)] == ["Quick", "Middling", "Slow", "Quick"]


def test_the_surprised_use_no_instant():
    table = ScriptedFight(hero(), foe(abilities="Brace")).set("Foe", ap=5).start(1, opening="foes")
    assert not can_use(table, "Foe", "Brace") and can_use(table.end_turn(1), "Foe", "Brace")


def test_ap_is_rolled_after_the_conditions_that_end_as_the_turn_starts():
    slow = {"name": "slow", "ends": "giver_turn", "modifiers": [{"stat": "ap_dice", "amount": 2}]}
    caster = knowing(hero(), curse("slow") | {"target": "self"}, conditions=[slow])
    table = duel_of(caster).use("Cast-slow").end_turn(1).end_turn()
    assert table.encounter.state.open.prompt.count == 1


def test_an_attack_on_several_counts_once_and_its_stack_applies_to_each():
    sweep = attack("Sweep", {"do": "damage", "dm": 1}, target="enemies")
    table = duel_of(knowing(hero(damage=2), sweep))
    table.join(foe("Other"))
    table.use("Sweep", 5, 5, at=["Foe", "Other"], stack=1)
    assert (table.lost("Foe"), table.lost("Other"), table["Hero"].ap) == (30, 30, 8)
    assert table.use("Plain attack", 5, at="Foe")["Hero"].ap == 8 - 2


def test_a_doubling_covers_an_attacks_shielding_and_a_stack_does_not():
    guard = attack("Guard", {"do": "shield", "flat": 7, "to": "self"})
    table = duel_of(knowing(hero(), guard))
    assert table.use("Guard", 5, at="Foe", stack=2)["Hero"].body.shielding == 7
    assert table.use("Guard", 20, at="Foe")["Hero"].body.shielding == 14


def test_several_multipliers_multiply_and_round_down_once():
    hide = {"name": "Hide", "use": "feature", "takes": [{"type": "blunt"}]}
    curse = {"name": "Curse", "use": "feature", "takes": [{"type": "all", "percent": 300}]}
    assert ScriptedFight(knowing(foe(), hide, curse)).type("Foe", "-5 blunt").lost("Foe") == 7


def test_under_advanced_rules_a_broken_piece_stops_nothing():
    table = duel_of(hero(), foe(armor="medium"), **ADVANCED).set("Foe", head=0)
    assert table.use("Plain attack", 5, 20, at="Foe").lost("Foe") == 10


def test_the_attacker_rolls_the_location_but_not_for_damage_that_passes_all_armor():
    table = duel_of(hero(abilities="Night Terror"), foe(armor="medium"), **ADVANCED)
    assert table.use("Night Terror", 5, at="Foe").asked is None
    assert table.use("Plain attack", 5, at="Foe").asked == "Hero: location"


def test_damage_without_an_attack_roll_is_neither_evaded_nor_blocked():
    bolt = {"name": "Bolt", "effects": [{"do": "damage", "flat": 4}]}
    target = foe(armor="medium", shield="shield")
    table = duel_of(knowing(hero(), bolt), target, **ADVANCED).set("Foe", ap=5)
    before = sum(table["Foe"].body.armor.values())
    assert table.use("Bolt", at="Foe").asked is None
    assert (before - sum(table["Foe"].body.armor.values()), table["Foe"].ap) == (4, 5)


def test_the_dying_do_not_react_but_may_spend_willpower():
    table = ScriptedFight(hero(willpower=1), foe(evasion=9)).set("Hero", health=0, ap=5).start(1)
    assert table.use("Plain attack", 15, at="Hero").asked is None
    assert table.end_turn(3).take("Reroll Hero's 3", 12)["Hero"].body.health == 1


def test_unholy_decay_on_two_enemies_gives_one_d4():
    table = duel_of(hero(abilities="Unholy Decay", ap_max=20), ap=20)
    table.join(foe("Other"))
    table.use("Unholy Decay", at="Foe").use("Unholy Decay", at="Other", allowed_by_gm=True)
    assert table.end_turn(1).end_turn(1).end_turn().encounter.state.open.prompt.count == 2


BLEED = {
    "name": "bleed",
    "ends": "bearer_turn",
    "turns": 2,
    "triggers": [{"on": "turn_start", "effects": [{"do": "damage", "dm": 1, "to": "self"}]}],
}


def test_a_condition_uses_its_givers_numbers_and_starts_afresh_when_gained_again():
    table = duel_of(knowing(hero(damage=3), curse("bleed"), conditions=[BLEED]))
    assert table.use("Cast-bleed", at="Foe").end_turn(1).lost("Foe") == 30
    table.end_turn(1).use("Cast-bleed", at="Foe")
    for _ in range(8):
        table.end_turn(1)
    assert (table.lost("Foe"), table.conditions("Foe")) == (30 + 2 * 30, [])


def test_the_turn_in_which_a_condition_is_gained_does_not_count():
    caster = knowing(hero(), curse("bleed") | {"target": "self"}, conditions=[BLEED])
    table = duel_of(caster).use("Cast-bleed")
    for _ in range(8):
        table.end_turn(1)
    assert table.lost("Hero") == 2 * 10


def test_a_triggers_effects_set_off_no_other_trigger():
    sting = {"on": "was_hit", "effects": [{"do": "damage", "flat": 3}]}
    thorns = {"name": "Thorns", "use": "feature", "triggers": [sting]}
    table = duel_of(knowing(hero(), thorns), knowing(foe(), thorns))
    table.use("Plain attack", 5, at="Foe")
    assert (table.lost("Foe"), table.lost("Hero")) == (10, 3)


def test_willpower_does_not_return_with_turns_or_a_timed_rest():
    spent = played(hero(willpower=2), Edit(SELF, {"willpower": 0}), Rest(SELF, 600))
    assert ScriptedFight(spent).start(1).end_turn(1)["Hero"].willpower == 0


def test_one_who_is_revived_has_1_health_and_no_ap():
    table = ScriptedFight(hero()).set("Hero", health=0, ap=5).do(Revive(["c1"]))
    assert (table["Hero"].body.health, table["Hero"].ap) == (1, 0)


def test_nobody_targets_one_who_has_fled_or_attacks_one_who_is_out():
    with pytest.raises(Refusal, match="has fled"):
        duel_of(hero()).do(Flee(["c2"], on=True)).use("Plain attack", at="Foe")
    with pytest.raises(Refusal, match="out of the fight"):
        duel_of(hero()).set("Foe", health=0).use("Plain attack", at="Foe")
