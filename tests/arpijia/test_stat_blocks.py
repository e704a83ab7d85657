"""Stat blocks: their lines, their numbers in fights, odds and forecasts, and spreadsheets."""

import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.core.roster import inventory
from arpdesk.core.roster.bestiary import bestiary
from arpdesk.core.roster.npcs import generate
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine import log
from arpdesk.engine.commands import Rest
from arpdesk.engine.rules import rules_of
from arpdesk.printing.document import Document
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import encounter_file
from tests.arpijia.fights import ScriptedFight, duel_of, foe
from tests.support import edited, make, pdf_pages, squeezed, totals

GAME = systems.system("arpijia")
BOAR = "Gore +3 24 piercing, Trample +0 40 blunt 2 AP"
KING = {
    "health": 800,
    "evasion": 0,
    "ap_dice": "2d4",
    "attacks": "Cinder Storm +6 40 burning 3 AP area, Ember Blade +8 70 blade",
    "phases": "At half Health: AP dice become 3d4, and Cinder Storm costs 2 AP. The roof falls.",
    "powers": "Call the Ash (2 AP, once a fight): Heal 60\nAshen: Leaves no tracks",
}


def block(name="Boar", **fields):
    return make(name, **{"kind": "npc", "attacks": BOAR} | fields)


PLAIN_BOAR = block()


def attacks(character):
    sheet = GAME.sheet(character)
    return [(a.name, a.hit.value, a.damage.value, a.types, a.ap.value) for a in sheet.attacks]


def odds(attacker, target, armor_rules="basic", **choices):
    return rules_of(GAME).odds(attacker, target, choices, GAME.options(armor_rules=armor_rules))


def test_the_commands_make_show_and_fight_a_stat_block(cli):
    cli("new", "arpijia", "Boar", f"attacks={BOAR}", "health=120", "natural_armor=30", "damage=9")
    cli("new", "arpijia", "Hero", "health=30")
    shown = json.loads(cli("show", "Boar", "--json"))
    assert (shown["kind"], shown["problems"]) == ("npc", [])
    assert shown["pools"]["natural_armor"]["max"] == 30
    assert "Trample: 2 AP, +0 to hit, 40 Blunt" in cli("show", "Boar")
    # d20 + 3 beats Evasion 5 on 3 to 20, and the 20 doubles 24 past the hero's 30 Health.
    assert json.loads(cli("odds", "Boar", "Hero", "--json")) == {
        "hit": "9/10",
        "loss": {"0": "1/10", "24": "17/20", "30": "1/20"},
    }
    assert json.loads(cli("odds", "Boar", "Hero", "attack=trample", "--json"))["hit"] == "3/4"
    assert cli("simulate", "--party", "Hero", "--foes", "Boar", "--fights", 20, "--seed", 1)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("gore: +3 to hit, 24 Piercing damage, 2AP", "gore +3 24 piercing 2 AP"),
        ("Bite −1 1,200 fire; Claw +0 5 blade.", "Bite -1 1200 burning, Claw +0 5 blade"),
        ("Sword +1 +3 30 blade + 12 necrotic", '"Sword +1" +3 30 blade and 12 necrotic'),
        ("Glow +2 9 faerie fire, area, once per fight", "Glow +2 9 faerie fire area once a fight"),
        ("Web +2 no damage (stuck, until freed)", "Web +2 no damage (stuck, until freed)"),
        ("Jab +1 5 blunt, 2nd jab +0 4 blunt", 'Jab +1 5 blunt, "2nd jab" +0 4 blunt'),
        ("Jab +1 5 blunt, Area Blast +0 4 force", "Jab +1 5 blunt, Area Blast +0 4 force"),
    ],
)
def test_attacks_are_read_as_people_type_them_and_read_back(typed, tidy):
    first = block(attacks=typed)
    assert cells_of(GAME, first)["attacks"] == tidy
    assert block(attacks=tidy).block == first.block


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"attacks": "Gore +3 24 blunt, Kick 12 blunt"}, "“Kick 12 blunt”: .*bonus to hit"),
        ({"attacks": "Gore +3"}, "damage is missing"),
        ({"attacks": "Gore +3 24"}, "needs a type"),
        ({"attacks": "Gore +3 2d6 blunt"}, "average in place of 2d6"),
        ({"attacks": "Gore +3 24 peircing"}, "Did you mean Piercing"),
        ({"attacks": "Gore +3 24 blunt 100 AP"}, "at most 99"),
        ({"attacks": "Gore +3 24 blunt, gore +1 2 blunt"}, "two are named"),
        ({"resists": "blunt, burnin"}, "resists: .*Did you mean Burning"),
        ({"natural_armor": "-3"}, "natural_armor: it must be from 0"),
        ({"phases": "When angry: roars"}, "At half Health"),
        ({"loot": "Rope, +3"}, "needs a count and a short name"),
        ({"kind": "pc", "lineage": "Dwarf"}, "only an NPC"),
    ],
)
def test_what_cannot_be_read_is_quoted_with_its_remedy(fields, message):
    with pytest.raises(Refusal, match=message):
        block(**fields)


def test_the_numbers_are_final():
    numbers = {"health": 120, "evasion": 7, "level": 9}
    boar = block(
        lineage="Dwarf", class_="Ranger", armor="heavy", weapons="Two-handed axe", **numbers
    )
    assert (totals(boar)["health"], totals(boar)["evasion"]) == (120, 7)
    assert attacks(boar)[:2] == [("Gore", 3, 24, "Piercing", 1), ("Trample", 0, 40, "Blunt", 2)]
    assert (boar.lineage, boar.class_, GAME.sheet(boar).problems) == (None, None, [])
    assert totals(with_fields(GAME, boar, {"level": "20", "armor": "light"})) == totals(boar)
    with pytest.raises(Refusal, match="lineage: a stat block has none"):
        with_fields(GAME, boar, {"lineage": "Dwarf"})


@pytest.mark.parametrize("armor_rules", ["basic", "advanced"])
@pytest.mark.parametrize("make_it", [block, foe])
def test_natural_armor_is_one_pool_against_physical_damage(armor_rules, make_it):
    beast = make_it("Beast", health=100, evasion=0, natural_armor=30)
    assert odds(block(), beast, armor_rules, attack="Trample").loss == {
        10: Fraction(19, 20),
        50: Fraction(1, 20),
    }
    fight = ScriptedFight(beast, armor_rules=armor_rules)
    fight.type("Beast", "-20 blade").type("Beast", "-7 psychic")
    assert fight.lost("Beast") == 7
    assert "Natural armor 30 → 10" in fight.log
    later = ScriptedFight(fight.sheet_after("Beast"), armor_rules=armor_rules)
    assert later.type("Beast", "-15 burning").lost("Beast") == 7 + 5


def test_worn_armor_takes_a_blow_before_natural_armor():
    fight = ScriptedFight(foe(torso="light", natural_armor=30)).type("Foe", "-25 blade")
    assert fight["Foe"].body.armor == {"torso": 0, "natural_armor": 25}


def test_an_adjustment_to_a_bare_torso_protects_it():
    tough = edited(foe(), lambda draft: draft.set_total("torso", 25, 0))
    fight = ScriptedFight(tough).type("Foe", "-20 blade")
    assert fight.lost("Foe") == 0
    assert GAME.sheet(fight.sheet_after("Foe")).pools["torso"].text == "5/25"
    # Under advanced rules the torso is hit on 6 faces of 20, and a 20 to hit doubles the 24.
    assert odds(block(), tough, "advanced").loss[0] == Fraction(19, 20) * Fraction(6, 20)


def test_resists_halves_vulnerable_doubles_and_immune_stops():
    slime = block(health=500, resists="blunt, burning", vulnerable="cold", immune="magical")
    for typed, lost in (("-25 blunt", 12), ("-25 freezing", 50), ("-25 soul", 0), ("-9 blade", 9)):
        assert ScriptedFight(slime).type("Boar", typed).lost("Boar") == lost


def test_a_phase_begins_once_changes_the_numbers_and_ends_with_a_rest():
    fight = duel_of(block("King", **KING), make("Foe", health=500, evasion=0))
    fight.type("King", "-399 psychic")
    assert fight["King"].stat("ap_dice") == 2
    fight.type("King", "-1 psychic")
    assert fight["King"].stat("ap_dice") == 3
    assert "AP dice 2d4 → 3d4 · Cinder Storm 3 → 2 AP" in fight.log
    assert "The roof falls" in fight.log
    fight.use("Call the Ash").use("Cinder Storm", at="Foe")
    assert (fight.lost("King"), fight["King"].ap) == (400 - 60, 10 - 2 - 2)
    assert fight.type("King", "-100 psychic").log.count("enters phase 2") == 1
    wounded = fight.sheet_after("King")
    assert (totals(wounded)["ap_dice"], cells_of(GAME, wounded)["ap_dice"]) == (3, 2)
    rested = ScriptedFight(wounded)
    assert rested.do(Rest(rested["King"].id, None))["King"].stat("ap_dice") == 2


def test_one_blow_or_an_edit_begins_every_phase_that_it_passes():
    phases = (
        "At 25%: attacks deal double, immune to blade and blunt | "
        "At 60 Health: Evasion +2, +1 to hit, natural armor becomes 50, gains Spit +1 9 burning"
    )
    fight = ScriptedFight(block(health=100, evasion=4, phases=phases)).set("Boar", health=25)
    assert fight.type("Boar", "-90 blunt").type("Boar", "-20 force").lost("Boar") == 75
    after = fight.sheet_after("Boar")
    assert (totals(after)["evasion"], GAME.sheet(after).pools["natural_armor"].text) == (6, "30/50")
    assert [each[:3] for each in attacks(after)] == [
        ("Gore", 4, 48),
        ("Trample", 1, 80),
        ("Spit", 1, 18),
    ]


def test_a_saved_fight_goes_on_in_its_phase_whose_text_the_players_never_read():
    fight = duel_of(block("King", **KING, natural_armor=50), make()).type("King", "-470")
    encounter = encounter_file.decode(encounter_file.Writer(fight.encounter).encode())
    king = encounter.fight.combatant(fight["King"].id)
    assert (king.stat("ap_dice"), king.body.armor) == (3, {"natural_armor": 0})
    public = " ".join(line.text for line in log.public(encounter.log, encounter.fight))
    assert "enters phase 2" in public and "roof" not in public and "3d4" not in public


def test_a_phase_counts_in_a_forecast(cli):
    """A foe that deals no damage cannot win, and one that is immune to fists cannot lose."""
    cli("new", "arpijia", "Hero")
    fields = "attacks=Peck +0 no damage 0 AP", "health=50", "evasion=0"
    phase = "phases=At 100%: immune to blunt, Peck deals 500 blade"
    cli("new", "arpijia", "Tame", *fields)
    cli("new", "arpijia", "Wild", *fields, phase)

    def wins(name):
        words = "--party", "Hero", "--foes", name, "--fights", 20, "--seed", 1, "--json"
        return json.loads(cli("simulate", *words))

    assert (wins("Tame")["party_wins"], wins("Wild")["party_wins"]) == (1, 0)


def test_loot_is_things_and_money_that_can_be_given():
    boar, hero = block(loot="dagger, 2 boar tusks, Healing potion ×2, 1,200 coins"), make()
    assert cells_of(GAME, boar)["loot"] == "Dagger, Boar tusks ×2, Healing potion ×2"
    inventory.give(GAME, boar, hero, boar.piles())
    inventory.give_money(GAME, boar, hero, boar.money)
    assert (sorted(hero.counts().values()), hero.money) == ([1, 2, 2], 1200)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_spreadsheet_carries_a_stat_block_to_another_campaign(cli, suffix):
    fields = KING | {"natural_armor": 200, "immune": "burning", "loot": "Ash crown, Dagger, 90 gp"}
    cli(
        "new",
        "arpijia",
        "King",
        "abilities=Rage, Werewolf",
        *(f"{k}={v}" for k, v in fields.items()),
    )
    shown = cli("show", "King")
    cli("export", "King", "-o", f"king.{suffix}")
    [before] = map(Campaign().character, Campaign().listings)
    cli("import", f"king.{suffix}")
    assert Campaign().character(before.id) == before
    cli("campaign", "new", "Other")
    cli("campaign", "use", "Other")
    cli("import", f"king.{suffix}")
    assert cli("show", "King") == shown


def npcs_of_every_template():
    for template in bestiary(GAME).templates:
        yield from generate(GAME, template, 6 if template.id == "adventurer" else 1, 3, 16, seed=2)


def test_any_npc_becomes_a_stat_block_with_the_same_numbers():
    """Its odds, given and taken, are compared with those of the NPC that it was."""
    dummy = edited(foe(health=5000, evasion=8), lambda draft: setattr(draft, "health_lost", 3000))
    mixed = block(attacks="All +0 " + " and ".join(f"40 {t}" for t in ("blunt", "divine", "fire")))
    for npc in npcs_of_every_template():
        flat = edited(npc, GAME.blocks.convert)
        before, after = GAME.sheet(npc), GAME.sheet(flat)
        assert (totals(flat), after.pools, after.problems) == (totals(npc), before.pools, [])
        assert odds(mixed, flat, "advanced") == odds(mixed, npc, "advanced"), npc.name
        assert odds(flat, dummy, stack="2") == odds(npc, dummy, stack="2"), npc.name
        for attack in (each for each in before.abilities if each.use == "attack"):
            assert odds(flat, dummy, attack=attack.name) == odds(npc, dummy, attack=attack.name)
        for part in ("triggers", "gm", "alert"):
            had, has = ([getattr(t, part) for t in sheet.traits] for sheet in (before, after))
            assert set(filter(None, has)) == set(filter(None, had))


def test_a_stat_block_is_a_template_whose_copies_are_fresh_and_alike():
    wounded = ScriptedFight(block(**KING, natural_armor=9)).type("Boar", "-500").sheet_after("Boar")
    for copy in generate(GAME, wounded.duplicate(template=True), 2, 2, 4, seed=1):
        assert (copy.block, copy.phase, copy.lineage, copy.level) == (wounded.block, 0, None, 1)
        assert GAME.sheet(copy).pools["natural_armor"].text == "9/9"


@given(st.sampled_from(["attacks", "powers", "phases"]), st.data())
@settings(max_examples=150)
def test_any_text_is_refused_or_reads_back_the_same(field, data):
    starts = {"attacks": "Gore +3 24 blunt", "phases": "At half Health:", "powers": "Roar"}
    words = ["+3", "-1", "24", "1,200", "9999999", "blunt", "and", "2 AP", "area", "once a turn"]
    words += ["Gore", "deals", "Evasion", *'()",;:×']
    text = " ".join([starts[field], *data.draw(st.lists(st.sampled_from(words), max_size=6))])
    try:
        first = with_fields(GAME, PLAIN_BOAR, {field: text})
    except Refusal:
        return
    again = with_fields(GAME, PLAIN_BOAR, {field: cells_of(GAME, first)[field]})
    assert again.block == first.block


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("10 foot pole", "10 foot pole", 1),
        ("50 ft. of rope", "50 ft. of rope", 1),
        ("50 feet of chains", "50 feet of chains", 1),
        ("2 10 foot poles", "10 foot poles", 2),
        ("10 foot pole x2", "10 foot pole", 2),
        ("7 league boots ×1", "7 league boots", 1),
        ("3 pound cakes", "Pound cakes", 3),
    ],
)
def test_a_measure_in_loot_or_treasure_is_no_count(typed, name, count):
    boar = block(loot=typed)
    assert [(each.name, each.count) for each in GAME.sheet(boar).carried] == [(name, count)]
    assert [(p.name, p.count) for p in Treasure().with_typed(GAME, typed).things] == [(name, count)]


def test_the_full_sheet_prints_natural_armor_and_phases():
    king = block("Ash King", **KING, natural_armor=235, resists="blade")
    first = squeezed(pdf_pages(Document([king]).pdf())[0])
    for words in (
        "Natural armor",
        "235",
        "At half Health",
        "400 or less",
        "half Blade",
        "The roof falls",
    ):
        assert squeezed(words) in first
