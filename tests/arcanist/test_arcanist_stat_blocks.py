"""NPCs whose numbers are typed as they are."""

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.engine.rules import rules_of
from arpdesk.printing.document import Document
from arpdesk.systems.arcanist import SYSTEM
from tests.arcanist.fights import FAIL, PASS, card, foe, health, make, to_hit, with_state
from tests.support import edited, pdf_pages, squeezed, totals
from tests.table import ScriptedFight

CANNON = "Cannon 11 2d6+1 ranged penetrating"


def drone(**fields):
    return foe(**{"health": 40, "attacks": f"{CANNON}, Claw 10 1d8 melee reach"} | fields)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (CANNON, CANNON),
        ("Cannon: 11 to hit, 2D6 + 1 Ranged, penetrating", CANNON),
        (
            "Mk 2 9 d8 spell area once a fight (blinds)",
            '"Mk 2" 9 1d8 cast area once a fight (blinds)',
        ),
    ],
)
def test_an_attack_line_reads_back(typed, stored):
    assert cells_of(SYSTEM, foe(attacks=typed))["attacks"] == stored
    assert foe(attacks=stored).block == foe(attacks=typed).block


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Gore +3 24 piercing", "Gore 10 1d12\\+4 melee"),
        ("Gore 10 1d8", "a type"),
        ("Gore 10 1d8 blade", "“blade”"),
        ("Gore 10 21d8 melee", "up to 20 dice"),
    ],
)
def test_a_bad_line_is_named(line, named):
    with pytest.raises(Refusal, match=named):
        foe(attacks=line)


def test_a_plain_number_for_attacks_is_still_the_modifier_of_the_first_release():
    assert (totals(who := make(attacks=2))["attacks"], who.block) == (2, None)
    assert cells_of(SYSTEM, who)["attacks"] == 2


def test_its_numbers_are_final_but_wounds_count():
    block = drone(strength=18, dexterity=18, dodge=9, energy=8, armor="Marine plate", dr=1)
    numbers = totals(block)
    assert [numbers[id] for id in ("dodge", "dr", "energy", "strength")] == [9, 1, 8, 18]
    table = ScriptedFight(with_state(block, wounds=[2, 5]), make()).start()
    assert to_hit(table, "A", "Cannon") == 11 - 1 - 4
    assert health(table.use("Claw", "", PASS, 4, at="A", allowed_by_gm=True), "A") == 16


def test_a_converted_npc_has_the_same_odds_both_ways():
    party = systems.examples(SYSTEM, options := SYSTEM.options())
    for built in (with_state(each, kind="npc") for each in party):
        block = edited(built, SYSTEM.blocks.convert)
        assert SYSTEM.sheet(block).is_medic == (built.name == "Ilu")
        for other in party[:2]:
            how = {"defense": "block", "cover": "light", "flimsy": "yes", "distance": "13"}
            both = [
                (rules_of(SYSTEM).odds(a, b, how, options) for a, b in ((who, other), (other, who)))
                for who in (built, block)
            ]
            assert list(both[0]) == list(both[1])


def test_a_row_of_a_spreadsheet_brings_it_back():
    block = drone(
        abilities="Field Medicine", loot="2 medkits, 35 coins", resists="cast", strength=13
    )
    cells = cells_of(SYSTEM, block)
    back = with_fields(SYSTEM, SYSTEM.new("X"), {name: str(cell) for name, cell in cells.items()})
    assert (cells_of(SYSTEM, back), back.money, cells["loot"]) == (cells, 35, "Medkit ×2")


@pytest.mark.parametrize(("typed", "loss"), [("-5 cast", 2), ("-4 melee", 8), ("-9", 0)])
def test_resistances_go_by_the_kind_of_attack(typed, loss):
    table = ScriptedFight(drone(resists="cast", vulnerable="melee", immune="ranged"))
    assert health(table.type("F", typed)) == 40 - loss


def test_a_phase_changes_its_numbers_until_the_fight_ends():
    block = drone(
        phases="At half Health: Cannon gets +2 to hit, Claw deals double and Dodge becomes 10"
    )
    table = ScriptedFight(block, make()).start().type("F", "-19", PASS)
    assert to_hit(table, "A", "Cannon") == 11
    assert to_hit(table.type("F", "-1", PASS), "A", "Cannon") == 13
    assert "2d8" in card(table, "F", "Claw").note
    assert totals(table.sheet_after("F"))["dodge"] == 10
    table.encounter.close()
    assert totals(table.sheet_after("F"))["dodge"] == 7


def test_limits_and_powers():
    block = drone(
        attacks="Flak 9 2d4 ranged once a fight", powers="Mend (0 actions, once a round): Heal 3"
    )
    table = ScriptedFight(block, make()).start().type("F", "-9")
    assert health(table.use("Mend").use("Flak", "", FAIL, at="A")) == 34
    assert card(table, "F", "Mend").barred == "That is once a round."
    table.end_turn().end_turn()
    assert [card(table, "F", name).barred for name in ("Mend", "Flak")] == [
        "",
        "That is once a fight.",
    ]


@pytest.mark.parametrize("layout", ["sheets", "phone", "npc-cards"])
def test_it_prints(layout):
    block = drone(phases="At half Health: It screams", powers="Hover: Ignores pits")
    text = squeezed("".join(pdf_pages(Document([block], layout=layout).pdf())))
    assert all(
        squeezed(part) in text for part in ("Ranged 11 (62%), 2d6+1", "It screams", "Ignores pits")
    )
