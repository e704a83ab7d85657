"""Results that were once wrong, each with the value that the rules or a ruling give."""

import json

import pytest

from arpdesk.core.field_io import cells_of
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.spoils import Owner, lots_of
from arpdesk.systems.arcanist import SYSTEM
from tests.arcanist.fights import FAIL, PASS, card, foe, health, make, number, to_hit, with_state
from tests.support import open_tab, type_in
from tests.table import ScriptedFight

RIBS, UNCONSCIOUS, MORTAL = 4, 8, 10  # faces of the wound table


def pool(cli, name, id):
    return json.loads(cli("show", name, "--json"))["pools"][id]["current"]


def test_the_sheets_energy_shield_drains_lasts_and_recharges(cli):
    cli("new", "arcanist", "A", "items=Belt shield")  # it absorbs 6, and recharges 2
    cli("play", "A", "-4")
    assert (pool(cli, "A", "energy"), pool(cli, "A", "health")) == (2, 20)
    cli("play", "A", "-4")
    assert (pool(cli, "A", "energy"), pool(cli, "A", "health")) == (0, 18)
    cli("play", "A", "turn")
    assert pool(cli, "A", "energy") == 2


@pytest.mark.parametrize("tab", ["Play", "Build"])
def test_the_sheet_offers_real_dice_for_a_wound_check(start, campaign, tab):
    campaign.add("add", [hero := make(race="Human")])
    campaign.save()
    editor = (window := start()).characters.editor
    open_tab(window, tab)
    type_in(editor.log_panel.box if tab == "Play" else editor.live_sheet.quick, "-5", enter=True)
    assert editor.log_panel.question_title.text() == "A rolls: wound check"
    for dice in ("6 6 6", "6"):
        type_in(editor.log_panel.box, dice, enter=True)
    assert window.session.campaign.character(hero.id).wounds == [6]


@pytest.mark.parametrize(
    ("words", "hit"),
    [
        (["cover=full"], "0"),
        (["cover=heavy"], "35/216"),  # 12 − 5
        (["cover=heavy", "flimsy=no"], "35/216"),
        (["cover=heavy", "flimsy=yes"], "7/27"),  # 12 − 4, which is 56 of 216
        (["cover=full", "flimsy=yes"], "5/108"),  # 12 − 7, which is 10 of 216
        (["cover=heavy", "flimsy=yes", "attack=Slug pistol"], "35/216"),
    ],
)
def test_a_penetrating_weapon_passes_only_flimsy_cover(cli, words, hit):
    cli("new", "arcanist", "A", "weapons=Rail rifle, Slug pistol", "ranged=12")
    cli("new", "arcanist", "B")
    assert json.loads(cli("odds", "A", "B", *words, "--json"))["hit"] == hit


@pytest.mark.parametrize(
    ("distance", "straight", "expected"),
    [(0, "no", 12 - 3), (12, "no", 12 - 3 - 2), (0, "yes", 12)],
)
def test_an_opportunity_attack_asks_the_distance_and_whether_the_mover_came_straight_on(
    distance, straight, expected
):
    table = ScriptedFight(make(), foe(weapons="Slug pistol", ranged=12)).start()
    table.use("Move", stack=3).take("F: opportunity attack", "none", "none")
    assert table.asked == "F: distance"
    assert number(table.answer(distance, straight, "")) == expected


def test_the_unconscious_lose_their_movement_penalty():
    table = ScriptedFight(foe(), make()).start().use("Move", stack=3).end_turn()
    assert to_hit(table, "F") == 7 - 3
    assert to_hit(table.type("F", "-5", FAIL, UNCONSCIOUS), "F") == 7


@pytest.mark.parametrize(("roll", "wounds"), [(11, [2]), (12, [2, MORTAL])])
def test_treating_a_mortal_injury_is_an_intelligence_check(roll, wounds):
    medic = make(talents="Field Medicine", intelligence=12)  # whose check is 11
    table = ScriptedFight(medic, with_state(make("B"), wounds=[2, MORTAL])).start()
    assert table.use("Treat", at="B").asked == "A: treatment"
    assert table.answer(roll)["B"].wounds == wounds


def test_broken_ribs_hurt_for_a_move_and_for_a_declared_defence():
    table = ScriptedFight(with_state(foe(), wounds=[RIBS]), make()).start()
    assert health(table.use("Move", stack=1)) == 19
    assert health(table.end_turn().use("Bare hands", "dodge", FAIL, at="F")) == 18
    assert health(table.use("Bare hands", "", FAIL, at="F", allowed_by_gm=True)) == 18


def test_a_card_shows_the_chance_after_the_penalties_of_defences():
    table = ScriptedFight(make(), foe()).start().use("Bare hands", "dodge", FAIL, at="F")
    assert card(table, "F", "Bare hands").note.startswith("Melee 5 (5%)")  # 10 of 216


def test_adding_and_treating_a_wound_are_steps_of_play(cli):
    cli("new", "arcanist", "A", "talents=Field Medicine")
    cli("play", "A", "gain fractured ribs", "wound 2", "wound dice 10", "treat fractured ribs")
    assert Campaign().find("A").wounds == [2, MORTAL]
    assert "against 9, fails" in cli("play", "A", "treat mortal injury", "--dice", "10")
    cli("play", "A", "turn", "treat mortal injury", "--dice", ",".join("1" * PASS))
    assert Campaign().find("A").wounds == [2]


def test_claws_are_no_loot_and_a_stat_block_keeps_only_their_attack():
    cat = make(kind="npc", race="Beast", weapons="Claws, Sabre")
    block = SYSTEM.edited(cat, SYSTEM.blocks.convert)
    for fallen in (cat, block):
        assert [lot.name for lot in lots_of(SYSTEM, [Owner("Cat", fallen)]).values()] == ["Sabre"]
    assert "Claws" in [attack.name for attack in block.block.attacks]
    assert "Claws" not in cells_of(SYSTEM, block)["loot"]
