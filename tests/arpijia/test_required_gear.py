"""Modifiers and abilities that require gear, and choices that have nothing left to pick."""

import json
import random

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.systems.arpijia.upkeep import UPKEEP
from tests.arpijia.fights import duel_of
from tests.arpijia.test_homebrew import pack
from tests.support import totals

BODY = """
[ability.slam]
name = "Slam"
use = "attack"
ap = 1
gear = "shield"
weapon = false
effects = [{ do = "damage", flat = 30 }]

[ability.bulwark]
name = "Bulwark"
use = "feature"
gear = "shield"
modifiers = [{ stat = "willpower", amount = 2 }]
takes = [{ type = "all" }]
grants = ["taunt"]

[ability.heft]
name = "Heft"
use = "feature"
modifiers = [{ stat = "hit", amount = 3, gear = "two_handed" }]

[ability.stance]
name = "Stance"
target = "self"
effects = [{ do = "apply", condition = "planted" }]

[condition.planted]
name = "Planted"
modifiers = [{ stat = "evasion", amount = 4, gear = "one-handed-sword" }]

[class.brawler]
name = "Brawler"
levels = { 1 = { choose = ["rage", "whirl"] }, 2 = { choose = ["rage", "whirl"] }, 3 = { choose = ["rage", "whirl"] } }
"""  # noqa: E501


@pytest.fixture
def game(campaign, tmp_path):
    import_packs(campaign, [pack(tmp_path, BODY)])
    return campaign.game("arpijia")


def hero(game, **fields):
    return with_fields(game, game.new("Hero"), fields)


@pytest.mark.parametrize(
    ("gear", "having", "lacking"),
    [
        ("shield", {"shield": "buckler"}, {}),
        ("weapon", {"weapons": "Two-handed axe"}, {"shield": "shield"}),
        ("no_weapon", {}, {"weapons": "Two-handed axe"}),
        ("one_handed", {"weapons": "One-handed sword"}, {"weapons": "Two-handed axe"}),
        ("two_handed", {"weapons": "Two-handed axe"}, {"weapons": "One-handed sword"}),
        ("no_armor", {"shield": "shield"}, {"head": "light"}),
        ("light_armor", {"armor": "light"}, {"armor": "light", "head": "medium"}),
        ("heavy_armor", {"armor": "light", "head": "heavy"}, {"armor": "medium"}),
        ("two-handed-axe", {"weapons": "Two-handed axe"}, {"weapons": "Two-handed sword"}),
    ],
)
def test_a_modifier_counts_only_with_its_gear(campaign, tmp_path, gear, having, lacking):
    modifier = f'{{ stat = "spirit", amount = 2, gear = "{gear}" }}'
    import_packs(campaign, [pack(tmp_path, f'[lineage.x]\nname = "X"\nmodifiers = [{modifier}]')])
    game = campaign.game("arpijia")
    assert totals(hero(game, lineage="X", **having))["spirit"] == 1 + 2
    assert totals(hero(game, lineage="X", **lacking))["spirit"] == 1


def test_a_feature_does_nothing_without_its_gear(game):
    for shield, willpower, lost, names in (("", 0, 20, []), ("buckler", 2, 10, ["Taunt"])):
        who = hero(game, abilities="Bulwark", shield=shield)
        assert totals(who)["willpower"] == willpower
        bulwark, *given = game.sheet(who).abilities
        assert "Only while holding a shield." in bulwark.text
        assert [each.name for each in given] == names
        assert duel_of(who).type("Hero", "-20 psychic").lost("Hero") == lost


def test_an_attack_is_barred_without_its_gear(game):
    with pytest.raises(Refusal, match="Slam can be used only while holding a shield"):
        duel_of(hero(game, abilities="Slam")).use("Slam", 10, at="Foe")
    armed = duel_of(hero(game, abilities="Slam", shield="buckler"))
    assert armed.use("Slam", 9, at="Foe").lost("Foe") == 30


def test_the_forecast_uses_no_attack_whose_gear_is_lacking(game, campaign, cli):
    fists = {"health": "60", "damage": "0"}
    campaign.add("add", [with_fields(game, game.new("Dummy"), fists | {"kind": "npc"})])
    for name, shield in (("Bare", ""), ("Armed", "buckler")):
        fields = fists | {"abilities": "Slam", "shield": shield}
        campaign.add("add", [with_fields(game, game.new(name), fields)])
    campaign.save()

    def wins(name):
        flags = "--fights", 5, "--seed", 1, "--cores", 1, "--json"
        return json.loads(cli("simulate", "--party", name, "--foes", "Dummy", *flags))["party_wins"]

    assert (wins("Bare"), wins("Armed")) == (0, 1)


def test_the_bonus_follows_the_weapon_in_hand(game):
    who = hero(game, abilities="Heft, Stance", weapons="One-handed sword, Two-handed axe")
    plain = {line.weapon: line.hit.value for line in game.sheet(who).attacks}
    assert plain == {"One-handed sword": 0, "Two-handed axe": 3}
    fight = duel_of(who).use("Stance")
    assert (fight["Hero"].stat("hit"), fight["Hero"].stat("evasion")) == (0, 5 + 4)
    fight.use("Draw Two-handed axe")
    assert (fight["Hero"].stat("hit"), fight["Hero"].stat("evasion")) == (3, 5)


def test_unknown_gear_is_named(campaign, tmp_path):
    with pytest.raises(Refusal, match=r"there is no gear “sheild”\. Did you mean shield"):
        import_packs(campaign, [pack(tmp_path, '[ability.x]\nname = "X"\ngear = "sheild"')])


def test_a_choice_with_nothing_left_to_pick_is_no_problem(game):
    def open_levels(who):
        return [p.text[-2] for p in game.sheet(who).problems if "an ability" in p.text]

    brawler = hero(game, **{"class": "Brawler", "level": "3"})
    assert open_levels(brawler) == ["1", "2", "3"]
    assert open_levels(with_fields(game, brawler, {"abilities": "Rage, Whirl"})) == []
    for seed in range(6):
        chance = random.Random(seed)
        filled = game.edited(brawler, lambda who, c=chance: UPKEEP.fill(who, game.library, c))
        assert sorted(filled.picks["brawler"].values()) == ["rage", "whirl"]


def test_the_author_of_such_a_choice_is_warned(cli, tmp_path):
    warnings = [line for line in cli("import", pack(tmp_path, BODY)).splitlines() if "pick" in line]
    assert warnings == [
        "Brawler: Level 3 has nothing left to pick, as earlier levels give all that it offers."
    ]


def test_a_typed_total_of_natural_armor_allows_for_a_modifier(campaign, tmp_path):
    modifier = '{ stat = "natural_armor", amount = 10, gear = "no_armor" }'
    import_packs(campaign, [pack(tmp_path, f'[lineage.x]\nname = "X"\nmodifiers = [{modifier}]')])
    game = campaign.game("arpijia")
    assert game.sheet(hero(game, lineage="X", natural_armor="30")).natural_armor.value == 30
