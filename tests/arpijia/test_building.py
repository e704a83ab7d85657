import pytest
from hypothesis import given
from hypothesis import strategies as st

from arpdesk import systems
from arpdesk.core.sheet import as_json
from arpdesk.engine.commands import Edit
from arpdesk.engine.solo import SELF
from arpdesk.systems import sheet_of
from arpdesk.systems.arpijia import SYSTEM, rules
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.content.custom import Custom
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    Armor,
    Attribute,
    Class,
    DamageType,
    Lineage,
    Specialty,
    Trait,
    Weapon,
)
from tests.support import edited, make, totals
from tests.table import played

LIBRARY = SYSTEM.library


def problems(hero):
    return [problem.text for problem in sheet_of(hero).problems]


def at_level(hero, level):
    return edited(hero, lambda h: setattr(h, "level", level))


def ids(kind):
    return st.sampled_from([entry.id for entry in LIBRARY.of(kind)])


def test_a_bare_character_lists_what_is_still_to_choose():
    assert problems(make()) == ["Choose a Lineage.", "Choose a Class.", "Choose 2 Specialties."]


def test_a_broken_rule_applies_and_is_listed():
    hero = make(
        lineage="Human",
        class_="Ranger",
        specialties="Slippery, Keen Eye, Heavy Hitter",
        weapons="Longbow",
        shield="buckler",
    )
    assert ("Heavy Hitter", 1) in sheet_of(hero).attributes["damage"].sources
    assert problems(hero) == [
        "Level 1 allows 2 Specialties. Remove 1.",
        "The weapons and shield in use need 3 hands. Put one away.",
    ]


def test_levelling_down_and_up_again_loses_nothing():
    hero = make(
        lineage="Dwarf",
        class_="Battle Breaker",
        level=5,
        specialties="Stubborn, Wrestler, Heavy Hitter",
        abilities="Second Wind, Brace",
    )
    low = at_level(hero, 2)
    assert [specialty.name for specialty in low.its_specialties] == ["Stubborn", "Wrestler"]
    assert "Brace" not in [ability.name for ability in sheet_of(low).abilities]
    assert problems(low) == problems(hero) == []
    assert at_level(low, 5) == hero


def test_another_class_and_back_remembers_the_picks():
    hero = make(class_="Battle Breaker", level=3, abilities="Second Wind")
    ranger = edited(hero, lambda h: setattr(h, "class_", "ranger"))
    assert "Choose an ability for level 3." in problems(ranger)
    assert edited(ranger, lambda h: setattr(h, "class_", "battle-breaker")) == hero


def test_a_specialty_taken_early_fills_the_next_level_that_gives_one():
    hero = at_level(make(specialties="Stubborn, Wrestler, Lucky Edge"), 4)
    assert levels.open_specialty_levels(hero) == [8, 12, 16, 20]


def test_a_piece_keeps_its_wear_when_it_is_swapped_and_put_back():
    hero = played(make(armor="medium"), Edit(SELF, {"torso": 13}))
    plated = edited(hero, lambda h: gear.put_on(h, LIBRARY["heavy-torso"]))
    assert sheet_of(plated).pools["torso"].text == "80/80"
    back = edited(plated, lambda h: gear.put_on(h, LIBRARY["medium-torso"]))
    assert sheet_of(back).pools["torso"].text == "13/40"


def test_a_broken_piece_counts_for_evasion_and_stays_broken_when_its_rating_rises():
    hero = played(make(head="heavy"), Edit(SELF, {"head": 0}))
    assert totals(hero)["evasion"] == 3
    armorer = edited(hero, lambda h: levels.take_specialty(h, "armorer"))
    assert sheet_of(armorer).pools["head"].text == "0/25"


@given(
    lineage=ids(Lineage),
    class_=ids(Class),
    level=st.integers(1, 20),
    specialties=st.lists(ids(Specialty), max_size=5),
    weapons=st.lists(ids(Weapon), max_size=2),
    armor=st.lists(ids(Armor), max_size=5),
)
def test_every_total_is_the_sum_of_the_lines_shown(specialties, weapons, armor, **fields):
    lists = {"specialties": specialties, "weapons": weapons, "armor": armor}
    sheet = sheet_of(make(**fields, **{name: ",".join(ids) for name, ids in lists.items()}))
    for id, value in as_json(sheet)["attributes"].items():
        assert sum(source["amount"] for source in value["sources"]) == value["value"]
        written = [
            term.replace("−", "-").replace("+ ", "").replace("- ", "-")
            for term in sheet.attributes[id].terms()
        ]
        assert sum(int(term.split()[0]) for term in written) == value["value"]


def test_the_starter_content_is_large_enough():
    assert len([entry for entry in LIBRARY.of(Lineage) if not entry.creature]) >= 6
    assert len(LIBRARY.of(Class)) >= 6
    assert len(LIBRARY.of(Specialty)) >= 15
    assert len(LIBRARY.of(Weapon)) >= 12
    assert len([armor for armor in LIBRARY.of(Armor) if not armor.ordinary]) >= 8


def test_everything_that_the_rules_name_is_there():
    named = (
        "Dwarf, Battle Breaker, Ranger, Necromancer, Shadow Shot, Fuse Warrior, Goblin, Werewolf, "
        "Mechanin, Taunt, Beckon, Rage, Primal Crush, Whirl, Hungering Blade, Unholy Decay, "
        "Salvific Shield, Lectrus Stone, Primal Fury, Elemental Power, Wounded Frenzy, "
        "Ancestral Stones, Two-handed sword, Two-handed axe, One-handed sword, Adamantine helm"
    )
    for name in named.split(", "):
        entry = next(entry for entry in LIBRARY.values() if entry.name == name)
        assert entry.origin == "published" or entry.published, name


def test_the_packs_refer_only_to_what_exists():
    stats = {
        *rules.ATTRIBUTES,
        *rules.BONUSES,
        *rules.SLOTS,
        *(a.id for a in LIBRARY.of(Attribute)),
    }
    types = {"all", "physical", "magical", *(kind.id for kind in LIBRARY.of(DamageType))}
    words = Describer(LIBRARY, sheet_of(make()).attributes)
    for entry in LIBRARY.of(Trait):
        modifiers = list(entry.modifiers)
        if isinstance(entry, Class):
            modifiers += [m for level in entry.levels.values() for m in level.modifiers]
        assert {modifier.stat for modifier in modifiers} <= stats, entry.id
        assert {takes.type for takes in entry.takes} <= types, entry.id
        assert all(isinstance(LIBRARY.get(id), kind) for id, kind in entry.references()), entry.id
        assert words(entry), entry.id


@pytest.mark.parametrize("class_", LIBRARY.of(Class), ids=lambda entry: entry.id)
def test_every_class_gains_something_of_its_own_at_every_level(class_):
    assert list(class_.levels) == list(range(1, 21))
    assert all(level.grants or level.choose or level.modifiers for level in class_.levels.values())


def test_the_examples_break_no_rule():
    party = systems.examples(SYSTEM, SYSTEM.options())
    assert len(party) >= 5
    assert [problems(hero) for hero in party] == [[]] * len(party)


@pytest.mark.parametrize(
    "fields",
    [
        {"what": "item", "heals": 30, "stat": "evasion", "amount": 2},
        {"what": "weapon", "type": "blade", "reach": 10, "hands": 2, "damage": 15, "ap": 1},
        {"what": "armor", "slot": "legs", "weight": "heavy", "points": 99, "stops_magic": True},
        {
            "what": "attack",
            "ap": 2,
            "dm": 1.5,
            "damage": 5,
            "hit": 3,
            "type": "soul",
            "limit": "round",
        },
        {"what": "instant", "sm": 2, "target": "ally"},
        {"what": "feature", "stat": "health", "amount": -5},
    ],
)
def test_a_custom_entry_reopens_with_the_fields_that_made_it(fields):
    entry = Custom(name="Mine", gm="Glows.", **fields).entry()
    assert entry.origin == "homebrew"
    assert isinstance(entry, Ability) == (fields["what"] in ("attack", "instant", "feature"))
    assert Custom.of(entry).model_dump(include=set(fields)) == fields
    assert Custom.of(entry).entry() == entry


def test_a_weapon_put_away_shows_its_own_numbers_and_not_those_of_the_one_in_hand():
    doom = Custom(what="weapon", name="Doom", stat="damage", amount=2).entry()
    hero = edited(make(weapons="Mace"), lambda h: gear.acquire(h, doom))
    for _ in range(2):
        assert {a.weapon: a.damage.value for a in sheet_of(hero).attacks} == {
            "Mace": 10,
            "Doom": 30,
        }
        hero = edited(hero, lambda h: [gear.use(h, g.id, not g.in_use) for g in h.gear])
