"""One test for each ruling in docs/arpijia.md on building a character, and on its sheet."""

import pytest

from arpdesk.systems import sheet_of
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.totals import gains_by_level
from arpdesk.systems.arpijia.content.effects import health_states
from tests.support import edited, make, totals


def problems(hero):
    return [problem.text for problem in sheet_of(hero).problems]


def changed(hero, **fields):
    return edited(hero, lambda draft: [setattr(draft, *field) for field in fields.items()])


def attack(hero, name="Plain attack"):
    return next(line for line in sheet_of(hero).attacks if line.name == name)


def dwarf_ranger(**fields):
    return make(lineage="Dwarf", class_="Ranger", specialties="Stubborn, Wrestler", **fields)


def with_helm_damage(hero, wear, broken=False):
    def damage(draft):
        draft.gear[0].wear, draft.gear[0].broken = wear, broken

    return edited(hero, damage)


def test_a_character_needs_one_lineage_one_class_and_its_specialties():
    assert problems(make()) == ["Choose a Lineage.", "Choose a Class.", "Choose 2 Specialties."]
    assert problems(dwarf_ranger()) == []


@pytest.mark.parametrize(("level", "allowed"), [(1, 2), (3, 2), (4, 3), (7, 3), (8, 4), (20, 7)])
def test_two_specialties_come_at_level_1_and_one_at_every_fourth_level(level, allowed):
    assert f"Choose {allowed} Specialties." in problems(make(level=level))


def test_a_creature_grows_by_level_and_needs_no_class():
    young, old = make(lineage="Goblin"), make(lineage="Goblin", level=3)
    assert problems(young) == problems(old) == []
    assert (totals(young)["health"], totals(old)["health"]) == (50 - 20 + 25, 50 - 20 + 75)


def test_strength_starts_at_0():
    assert totals(make())["strength"] == 0


def test_damage_5_is_a_multiplier_of_50():
    assert attack(make(damage=5)).damage.value == 50


@pytest.mark.parametrize(("ap_max", "held"), [(12, 12), (25, 20)])
def test_ap_held_out_of_combat_obeys_both_ap_max_and_the_ceiling(ap_max, held):
    assert sheet_of(changed(make(ap_max=ap_max), ap=30)).pools["ap"].current == held


@pytest.mark.parametrize(("weapons", "type"), [("", "Blunt"), ("One-handed sword", "Blade")])
def test_the_plain_attack_is_plus_0_for_1_dm_of_the_weapons_type_or_blunt(weapons, type):
    line = attack(make(weapons=weapons, damage=2))
    assert (line.hit.value, line.damage.value, line.types) == (0, 20, type)


def test_a_weapons_extra_damage_is_stacked_with_the_rest():
    [row, *_] = sheet_of(make(weapons="Two-handed axe", damage=3)).stacking
    assert row.results[:3] == ["40", "60", "70"]


@pytest.mark.parametrize("shield", ["shield", "buckler"])
def test_a_shield_or_buckler_takes_one_of_two_hands(shield):
    assert problems(dwarf_ranger(weapons="One-handed sword", shield=shield)) == []
    assert problems(dwarf_ranger(weapons="Two-handed sword")) == []
    assert problems(dwarf_ranger(weapons="Two-handed sword", shield=shield)) == [
        "The weapons and shield in use need 3 hands. Put one away."
    ]


def test_an_ability_gained_twice_counts_once():
    hero = make(class_="Battle Breaker", level=4)  # which has Wounded Frenzy
    hurt = changed(hero, abilities=["wounded-frenzy"], health_lost=totals(hero)["health"] - 1)
    assert attack(hurt).hit.sources == [("Wounded Frenzy", 10)]


def test_hungering_blade_starts_with_blade_and_takes_nothing_from_a_weapon():
    hero = make(abilities="Hungering Blade", weapons="Warhammer")
    lines = [line for line in sheet_of(hero).attacks if line.name == "Hungering Blade"]
    assert [(line.types, line.hit.value, line.damage.value) for line in lines] == [
        ("Blade", 4, 10),
        ("Blade and Necrotic", 4, 20),
    ]


def test_injured_means_below_full_health():
    assert "injured" in health_states(49, 50)
    assert "injured" not in health_states(50, 50)


def test_heavy_armor_costs_2_evasion_however_many_pieces_are_worn():
    assert totals(make(head="heavy"))["evasion"] == totals(make(armor="heavy"))["evasion"] == 3


def test_a_buckler_costs_no_evasion():
    assert totals(make(shield="buckler"))["evasion"] == 5


def test_a_broken_piece_counts_for_evasion_while_it_is_worn():
    assert totals(with_helm_damage(make(head="heavy"), 20, broken=True))["evasion"] == 3


def test_the_armor_pool_holds_the_shield_too():
    assert sheet_of(make(torso="medium", shield="shield")).armor_total.max == 40 + 50


def test_a_higher_rating_does_not_mend_a_piece():
    broken = with_helm_damage(make(head="heavy"), 20, broken=True)
    armorer = edited(broken, lambda hero: levels.take_specialty(hero, "armorer"))
    assert sheet_of(armorer).pools["head"].text == "0/25"


def test_a_lower_rating_does_not_break_a_piece():
    dented = with_helm_damage(make(head="heavy", specialties="Armorer"), 23)
    assert sheet_of(dented).pools["head"].text == "2/25"
    plain = edited(dented, lambda hero: levels.drop_specialty(hero, "armorer"))
    assert sheet_of(plain).pools["head"].text == "1/20"


def test_a_lower_maximum_leaves_a_character_up_with_1_health():
    hurt = changed(make(lineage="Orc"), health_lost=60)  # of 65
    sheet = sheet_of(changed(hurt, lineage="halfling"))
    assert (sheet.life.text, sheet.state) == ("1/40", "up")


def test_a_higher_maximum_does_not_end_dying():
    dying = changed(make(), health_lost=50, life="dying")
    sheet = sheet_of(changed(dying, lineage="orc"))
    assert (sheet.life.text, sheet.state) == ("0/65", "dying")


def test_the_whole_evasion_score_is_the_evasion_rolls_bonus():
    row = next(row for row in sheet_of(make(evasion=8)).stacking if row.name == "Evasion Roll")
    assert row.rolls[0] == "+8"


@pytest.mark.parametrize(("block_roll", "bonus"), [(False, 0), (True, 5)])
def test_a_shields_bonus_to_block_counts_only_when_blocks_are_rolled(block_roll, bonus):
    hero = make(shield="shield", options={"armor_rules": "advanced", "block_roll": block_roll})
    assert sheet_of(hero).bonuses["block"].value == bonus


def test_a_specialty_adds_to_no_level_before_the_one_at_which_it_was_taken():
    hero = make(lineage="Dwarf", class_="Battle Breaker", level=5)
    hero = edited(hero, lambda it: levels.take_specialty(it, "juggernaut", 4))
    gains = gains_by_level(hero, 5)
    assert [gains[level]["health"] for level in (3, 4, 5)] == [30, 30 + 15 + 4 * 5, 30 + 5]
    assert [gains[level]["movement"] for level in (3, 4, 5)] == [0, -5, 0]
