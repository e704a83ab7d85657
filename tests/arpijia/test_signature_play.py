"""A forecast uses what sets a character apart, judges it by its effects, and names the rest."""

from random import Random

import pytest

from arpdesk import systems
from arpdesk.core.field_io import with_fields
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.why import parts
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.content.entries import Class
from arpdesk.systems.arpijia.upkeep import UPKEEP
from tests.support import edited, make

PACK = """
format = "arpdesk-pack"
version = 1
id = "ours"
system = "arpijia"
name = "Ours"
[lineage.odd]
name = "Odd"
grants = ["trick"]
[condition.goaded]
name = "Goaded"
ends = "giver_turn"
taunts = true
[ability.trick]
limit = "turn"
"""


def forecast(party, foes, fights=6):
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), party, foes)
    return {part.name: part for part in parts(simulation, simulation.run(1, range(fights)))}


def foe(**fields):
    return make("Foe", kind="npc", **{"health": 300, "damage": 2} | fields)


def breaker(**fields):
    return make("Breaker", class_="Battle Breaker", level=5, **fields)


def test_a_sturdy_character_taunts_to_spare_a_frail_one():
    result = forecast([breaker(health=2000), make("Frail", health=60)], [foe()] * 2, fights=20)
    assert result["Breaker"].uses["Taunt"] > 1
    assert result["Frail"].taken < result["Breaker"].taken / 3  # untaunted, foes pick at random


@pytest.mark.parametrize("friends", [[], [make("Sturdy", health=2000)]], ids=["alone", "frailest"])
def test_nobody_taunts_who_would_spare_no_one_by_it(friends):
    assert "Taunt" in forecast([breaker(health=60), *friends], [foe()] * 2)["Breaker"].never_used


def test_rage_is_used_against_the_elusive_and_not_against_those_who_hit_hard():
    assert "Rage" in forecast([breaker()], [foe(evasion=18, damage=1)])["Breaker"].uses
    assert "Rage" in forecast([breaker()], [foe(evasion=0, damage=12)] * 3)["Breaker"].never_used


@pytest.mark.parametrize("class_", [each.id for each in SYSTEM.library.of(Class)])
def test_every_ability_of_a_starter_class_is_used_or_named_as_unused(class_):
    blank = make("Hero", class_=class_, level=20, weapons="one-handed-sword")
    hero = edited(blank, lambda it: UPKEEP.fill(it, SYSTEM.library, Random(1)))
    gained = (each for at in range(1, 21) for each in levels.gained_at(hero, at))
    held = {each.name for each in gained if each.use != "feature"}
    part = forecast([hero, make("Friend", health=900)], [foe(health=2500, damage=20)] * 2, 3)[
        "Hero"
    ]
    assert held <= {*part.uses, *part.never_used} and len(held & {*part.uses}) > 1


@pytest.mark.parametrize(
    "name, does, is_used",
    [
        ("Whistle", 'effects = [{ do = "apply", condition = "goaded" }]', True),
        ("Sulk", 'target = "self"\neffects = [{ do = "heal", flat = 40 }]', True),
        ("Mend", 'target = "self"\neffects = [{ do = "damage", flat = 40 }]', False),
        ("Taunt", 'effects = [{ do = "heal", flat = 40 }]', False),
        ("Rage", 'gm = "The GM says what happens."', False),
    ],
)
def test_homebrew_is_valued_by_its_effects_and_not_its_name(tmp_path, name, does, is_used):
    (path := tmp_path / "ours.toml").write_text(f'{PACK}name = "{name}"\n{does}', "utf-8")
    import_packs(campaign := Campaign(), [path])
    game = campaign.game("arpijia")
    odd = with_fields(game, game.new("Odd"), {"lineage": "odd", "health": "900", "damage": "5"})
    part = forecast([odd, make("Frail", health=60)], [foe()] * 2)["Odd"]
    assert (name in part.uses, name in part.never_used) == (is_used, not is_used)


def test_five_level_20_dire_wolves_crush_five_level_5_characters():
    party = [each for each in systems.examples(SYSTEM, SYSTEM.options()) if each.kind == "pc"]
    wolves = [make("Wolf", kind="npc", lineage="Dire Wolf", level=20)] * 5
    assert Simulation.between(SYSTEM, SYSTEM.options(), party, wolves).run(1, range(10)).wins == 0


def test_a_creatures_sheet_gives_its_traits_and_not_its_growth():
    [lineage] = SYSTEM.sheet(make(lineage="Werewolf", level=6)).choices
    assert lineage.text.startswith("Take half Blunt damage") and "level" not in lineage.text


def test_a_foe_whose_only_attack_is_dear_still_finishes_off_the_nearly_dropped():
    giant = make("Giant", kind="npc", health=5000, attacks="Slam +30 300 blunt 3 AP")
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [make("Frail", health=1)], [giant])
    assert simulation.run(1, range(10)).mean_rounds <= 3  # by when 1d4 a turn has given it 3 AP
