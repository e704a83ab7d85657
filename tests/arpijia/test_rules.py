"""Expected values are the rules' own, or worked out from them by hand."""

import pytest

from arpdesk.systems import sheet_of
from arpdesk.systems.arpijia import rules
from tests.support import edited, make, totals


def test_the_stacking_table():
    extra = range(6)
    assert [rules.stack_bonus(k) for k in extra] == [0, 1, 2, 4, 8, 16]
    assert [rules.stack_damage(100, k) for k in extra] == [100, 150, 175, 187, 197, 207]
    assert [rules.stack_feet(25, k) for k in extra] == [25, 35, 40, 45, 50, 55]


def test_an_attack_with_no_damage_gains_none():
    assert rules.stack_damage(0, 4) == 0
    assert rules.stack_parts([0], 4) == [0]


def test_hit_locations():
    expected = ["legs"] * 2 + ["torso"] * 6 + ["arms"] * 11 + ["head"]
    assert [rules.hit_location(face) for face in range(1, 21)] == expected


def test_the_baseline():
    assert totals(make()) == {
        "health": 50,
        "damage": 1,
        "evasion": 5,
        "spirit": 1,
        "willpower": 0,
        "ap_max": 10,
        "movement": 25,
        "ap_dice": 1,
        "strength": 0,
    }


@pytest.mark.parametrize(
    ("weight", "points", "evasion"),
    [
        ("light", [5, 20, 20, 10], 6),
        ("medium", [10, 40, 40, 20], 5),
        ("heavy", [20, 80, 80, 40], 3),
    ],
)
def test_full_sets_of_armor(weight, points, evasion):
    sheet = sheet_of(make(armor=weight))
    assert [sheet.pools[slot].max for slot in ("head", "arms", "torso", "legs")] == points
    assert sheet.attributes["evasion"].value == evasion


@pytest.mark.parametrize(
    ("fields", "evasion"),
    [
        ({"head": "light", "arms": "light", "torso": "light"}, 5),
        ({"armor": "light", "shield": "buckler"}, 6),
        ({"armor": "light", "shield": "shield"}, 5),
        ({"armor": "light", "head": "Adamantine helm"}, 3),
    ],
)
def test_evasion_under_mixed_armor(fields, evasion):
    assert totals(make(**fields))["evasion"] == evasion


@pytest.mark.parametrize(("ap_max", "held"), [(10, 10), (20, 20), (26, 20)])
def test_ap_has_two_limits(ap_max, held):
    assert sheet_of(make(ap_max=ap_max)).pools["ap"].max == held


def test_an_effect_lifts_the_ap_ceiling():
    assert sheet_of(make(items="Ring of haste", ap_max=26)).pools["ap"].max == 22


def stack_row(hero, name, note=""):
    return next(row for row in sheet_of(hero).stacking if row.name == name and note in row.note)


def test_example_2_hungering_blade_with_four_extra_ap():
    necromancer = make(lineage="Human", class_="Necromancer", level=5)
    assert (totals(necromancer)["damage"], totals(necromancer)["ap_dice"]) == (5, 1)
    row = stack_row(necromancer, "Hungering Blade", "against the injured")
    assert (row.costs[0], row.rolls[4], row.results[4]) == (1, "+12", "197")
    assert rules.stack_parts([50, 50], 4) == [99, 98]


def test_example_3_the_shadow_shots_evasion_roll():
    shadow_shot = make(lineage="Human", class_="Shadow Shot", level=10)
    assert totals(shadow_shot)["evasion"] == 5
    assert stack_row(shadow_shot, "Evasion Roll").rolls[4] == "+13"


def test_example_4_the_fuse_warrior_covers_45_feet_for_4_ap():
    move = stack_row(make(lineage="Human", class_="Fuse Warrior", level=5), "Move")
    assert (move.costs, move.results[3]) == ([1, 2, 4], "45 ft")


def test_example_5_heavy_torso_light_rest_and_a_shield():
    sheet = sheet_of(make(armor="light", torso="heavy", shield="shield"))
    assert sheet.armor_total.max == 165
    assert sheet.attributes["evasion"].sources == [
        ("Baseline", 5),
        ("Heavy armor", -2),
        ("Shield", -1),
    ]


def test_a_two_handed_weapon_adds_damage_and_cost():
    row = stack_row(make(weapons="Two-handed axe", damage=3), "Plain attack")
    assert (row.costs, row.results[0]) == ([2, 4, 8], "40")


def test_wounded_frenzy_starts_at_exactly_half_health():
    hero = make(class_="Battle Breaker", level=4, health=100)

    def plain_hit(lost):
        return sheet_of(edited(hero, lambda h: setattr(h, "health_lost", lost))).attacks[0].hit

    assert plain_hit(49).value == 0
    assert plain_hit(50).sources == [("Wounded Frenzy", 10)]
