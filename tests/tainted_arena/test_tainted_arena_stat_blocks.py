"""Stat blocks, summons at the GM's table, and the rewards after a fight."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine.commands import ApplyTyped, SetTreasure, Use
from arpdesk.forecast.whole_turn import PlayWholeTurn
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import stat_edits
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.systems import sheet_of
from arpdesk.systems.tainted_arena import SYSTEM
from tests.storage.test_aftermath import do, owned, start
from tests.support import edited, totals
from tests.tainted_arena.fights import card, fight, foe, life, make

TROLL = {
    "attacks": "Claws +5 1d12+4 sharp, Breath +0 1d16+2 fire 4 SP area once a fight",
    "abilities": "Battle Cry, Power Strike",
    "powers": "Lick wounds (1 SP): Heal 15",
    "phases": "At half EP: Eva +10, and Claws deals +4",
    "resists": "blunt",
    "vulnerable": "sharp",
    "immune": "fire",
    "loot": "Dirk, 2 troll teeth, 12 silver",
    "level": 4,
    "ep": 60,
    "sp": 9,
    "dr": 2,
}


def troll():
    return foe("Troll", **TROLL)


def test_a_stat_blocks_numbers_are_final_and_it_has_nothing_to_choose():
    who = troll()
    assert (totals(who)["ep"], totals(who)["dr"], sheet_of(who).problems, who.money) == (
        60,
        2,
        [],
        12,
    )
    with pytest.raises(Refusal, match="a stat block has none"):
        with_fields(SYSTEM, who, {"race": "Elf"})


def test_its_fields_make_the_same_stat_block_again():
    cells = {name: str(cell) for name, cell in cells_of(SYSTEM, troll()).items()}
    assert cells["phases"] == TROLL["phases"]
    again = with_fields(SYSTEM, SYSTEM.new("Blank"), cells)
    assert list(sheet_of(again).facts()) == list(sheet_of(troll()).facts())


def test_boosts_and_techniques_build_on_its_first_attack():
    table = fight(troll(), make()).use("Battle Cry")
    assert card(table, "Claws").note == "1d16+4 Sharp, +5 to hit"
    assert card(table, "Power Strike").note == "1d16+9 Sharp, −10 to hit"
    assert life(table.use("Claws", 13, 16, at="A"), "A") == (30 - 19, 10)


def test_an_attack_line_has_its_cost_and_its_limit():
    table = fight(troll(), make()).use("Breath", 1, at="A").end_turn().end_turn()
    assert (table["Troll"].left["sp"], card(table, "Breath").barred) == (
        5,
        "Breath works once a fight.",
    )
    assert life(table.set("Troll", ep=40).use("Lick wounds"), "Troll")[0] == 55


@pytest.mark.parametrize(
    ("typed", "lost"), [("-11", 4), ("-3", 2), ("-11 sharp", 18), ("-11 fire", 0)]
)
def test_resistances_apply_after_dr_and_before_the_minimum(typed, lost):
    assert life(fight(troll(), make()).type("Troll", typed), "Troll")[0] == 60 - lost


def test_a_phase_begins_at_its_ep_and_outlasts_a_restart(campaign):
    encounter = start(campaign, [make()], [troll()])
    do(campaign, encounter, ApplyTyped(["c2"], "-29 energy"))
    assert encounter.fight.combatant("c2").value("eva").value == 17
    do(campaign, encounter, ApplyTyped(["c2"], "-1 ep"))
    campaign.save()
    resumed = Campaign().encounters.get(encounter.id).fight.combatant("c2")
    assert (resumed.value("eva").value, resumed.attack("attack-claws").dice) == (27, "1d12+8")


def test_an_npc_becomes_a_stat_block_with_the_same_attacks():
    built = foe(primary="Warrior", primary_level=3, right_arm="Flame brand", left_arm="Targe")
    flat = edited(built, SYSTEM.blocks.convert)

    def figures(who):
        attacks = {each.name: each.text for each in sheet_of(who).attacks.values()}
        return attacks, [totals(who)[id] for id in ("ep", "lp", "eva", "dr")]

    assert figures(flat) == figures(built)


def test_the_tactic_plays_a_stat_block():
    table = fight(troll(), make()).always("Troll", "dice", "program").do(PlayWholeTurn(["c1"]))
    assert "Troll: Battle Cry" in table.log and " at A (Offensive phase)" in table.log


def test_a_summoners_sheet_has_its_summons_stat_blocks():
    [wolf] = (f for f in sheet_of(make(primary="Summoner")).facts() if f.section == "Summons")
    assert wolf.text.startswith("Lesser summon. EP 12, LP 4, Atk 8, Acc 5, Eva 25, DR 0.")


def test_the_gm_reads_and_edits_a_summon_and_not_its_summoner(campaign):
    encounter = start(campaign, [make(primary="Summoner", id="a")], [foe()])
    do(campaign, encounter, Use("c1", "call-wolf"))
    do(campaign, encounter, ApplyTyped(["c3"], "-5"))
    stat_edits.set_fields(campaign, encounter, ["c3"], {"ep": "20"})
    campaign.encounters.touch(encounter)
    campaign.save()
    resumed = Campaign().encounters.get(encounter.id)
    facts = stat_edits.present_facts(resumed, resumed.fight.combatant("c3"))
    assert {fact.label: fact.text for fact in facts}["EP"] == "15/20"
    assert totals(campaign.character("a"))["ep"] == 32


def test_the_aftermath_gives_xp_silver_house_pay_and_plain_loot(campaign):
    party = [make(id="a", house="Ravenmoor", house_pay=15), make("C", id="c")]
    encounter = start(campaign, party, [troll(), foe(primary="Summoner", silver=0)])
    encounter.do("treasure", SetTreasure(Treasure().with_typed(SYSTEM, "odd key")))
    do(campaign, encounter, Use("c4", "call-wolf"))
    do(campaign, encounter, ApplyTyped(["c3", "c4", "c5"], "-999 energy"))
    aftermath = Aftermath(campaign, encounter)
    for id, lot in aftermath.lots().items():
        aftermath.claim(id, ["c"], lot.count)
    aftermath.end()
    a, c = map(campaign.character, "ac")
    # Five levels were beaten, since a summon counts for nothing. The troll's purse held 12.
    assert (a.balance("xp"), a.money, c.money) == (125, 100 + 6 + 25 + 15, 100 + 6 + 25)
    assert owned(c) == {"Odd key": 1, "Dirk": 1, "Troll teeth": 2}
