"""Arcanis's stat blocks, whose numbers are final."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.engine.rules import rules_of
from arpdesk.forecast.simulation import Simulation
from arpdesk.printing.document import Document
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanis import SYSTEM
from tests import support
from tests.support import click, dialog, edited, pdf_pages, totals, type_in
from tests.table import ScriptedFight

DRAKE = {
    "attacks": "Claw 7, Breath 15 fire 3 actions area once a fight",
    "hp": 80,
    "actions": 3,
    "ac": 16,
    "resists": "fire",
    "immune": "wind",
    "phases": "At half HP: actions become 4, Claw deals +3, vulnerable to fire",
    "powers": "Lick wounds (2 actions, once a fight): Heal 15",
}


def make(name, **fields):
    return support.make(name, "arcanis", **fields)


def drake(**fields):
    return make("D", kind="npc", **DRAKE | fields)


def hp(table, name):
    return table[name].left["hp"]


def test_its_numbers_are_final_and_cost_no_points():
    assert (totals(drake()), sheet_of(drake()).problems) == ({"hp": 80, "actions": 3, "ac": 16}, [])


@pytest.mark.parametrize("attacks", [DRAKE["attacks"], '"Claw 2" 5 (it grabs), Howl no damage'])
def test_its_fields_read_back(attacks):
    cells = cells_of(SYSTEM, first := drake(attacks=attacks))
    again = with_fields(SYSTEM, SYSTEM.new("D"), {name: str(cell) for name, cell in cells.items()})
    assert (again.block, sheet_of(again)) == (first.block, sheet_of(first))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"attacks": "Claw +3 5"}, "no bonus to hit"),
        ({"attacks": "Claw"}, "a name and its damage"),
        ({"attacks": "Claw 2d6"}, "one final number"),
        ({"attacks": "Claw 5", "hull": "Scout", "kind": "npc"}, "from its class"),
        ({"attacks": "Claw 5", "kind": "pc"}, "only an NPC"),
    ],
)
def test_what_cannot_be_a_stat_block_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        make("D", **fields)


def test_an_npc_keeps_its_totals_and_what_its_armor_resists_when_it_becomes_one():
    mage = make("M", kind="npc", points=15, actions=2, ac=8, armor="Arcweave Cloth", caster="yes")
    block = edited(mage, SYSTEM.blocks.convert)
    assert totals(block) == {"hp": 25, "actions": 2, "ac": 10}
    table = ScriptedFight(block, make("A")).start().type("M", "-5 arcane")
    table.use("Attack", 1, at="A", stack=1, **{"with": "ice"})
    assert (hp(table, "M"), hp(table, "A")) == (21, 15)


def test_its_attacks_are_joined_and_cost_what_they_say_and_each_target_rolls():
    table = ScriptedFight(drake(), make("A", resists="fire"), make("B")).start()
    table.use("Claw", 1, at="B", stack=1)
    with pytest.raises(Refusal, match="only 1 action left"):
        table.use("Breath", at=["A", "B"])
    table.end_turn().end_turn().end_turn().use("Breath", 14, 15, at=["A", "B"])
    assert (hp(table, "A"), hp(table, "B")) == (25 - 13, 25 - 14)
    with pytest.raises(Refusal, match="once a fight"):
        table.end_turn().end_turn().end_turn().use("Breath", at="A")


def test_a_phase_changes_its_numbers_its_attacks_and_its_resistance():
    table = ScriptedFight(drake(), make("A", hp=60)).start().type("D", "-9 wind")
    assert (hp(table.type("D", "-41 fire"), "D"), table["D"].phase) == (41, 0)
    table.type("D", "-1").type("D", "-10 fire").use("Claw", 1, at="A", stack=3)
    assert (hp(table, "D"), hp(table, "A")) == (40 - 12, 60 - 4 * 10)
    assert totals(table.sheet_after("D"))["actions"] == 4


def test_an_ability_heals_it_but_not_in_a_duel():
    table = ScriptedFight(drake(), make("A")).set("D", hp=50).start().use("Lick wounds")
    assert hp(table, "D") == 65
    with pytest.raises(Refusal, match="no healing"):
        ScriptedFight(drake(), make("A")).start(opening="duel").use("Lick wounds")


def test_odds_take_a_named_attack():
    target, choices = make("A", resists="fire"), {"attack": "Breath"}
    odds = rules_of(SYSTEM).odds(drake(), target, choices, SYSTEM.options())
    assert odds.loss == {0: Fraction(6, 20), 13: Fraction(14, 20)}


def test_the_forecast_uses_the_attack_with_the_most_damage_for_an_action():
    """At AC 0 everyone is hit. Two Bites of 13 fell a newcomer, and two Nips would not."""
    biter = make("D", kind="npc", attacks="Nip 1, Bite 13", actions=2)
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [make("A", ac=0)], [biter])
    assert simulation.run(1, range(20)).mean_rounds == 1


@pytest.mark.parametrize("layout", ["sheets", "npc-cards"])
def test_it_prints_with_its_attacks_phases_and_abilities(layout):
    text = "".join(pdf_pages(Document([drake()], layout=layout).pdf()))
    assert all(word in text for word in ("Breath", "At half HP", "Lick wounds"))


def test_the_form_offers_the_games_own_ticks_and_no_loot(start, campaign):
    campaign.add("add", [make("A")])
    campaign.save()
    window = start()
    window.action("stat_block").trigger()
    form = dialog(window)
    assert not form.loot.isVisible() and not form.abilities.isVisible()
    type_in(form.name, "Golem")
    type_in(form.number_boxes["ac"], "15")
    type_in(form.attacks, "Fist 10 2 actions")
    click(form.ticks["shield"])
    click(form.ok)
    golem = window.characters.editor.character
    assert (golem.shield, totals(golem)["ac"], golem.block.attacks[0].cost) == (True, 15, 2)
