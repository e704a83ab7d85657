"""Cover, concealment and distance in a fight, and grappling and pursuit."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine import gm_lines, log
from arpdesk.engine.commands import Flee, Hide, PlayOutDying
from arpdesk.engine.positions import Place, PlaceWave
from arpdesk.engine.waves import BringIn
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.whole_turn import PlayWholeTurn
from arpdesk.printing.encounter import EncounterDocument
from arpdesk.storage.fights import encounter_file
from arpdesk.storage.fights.setup import EncounterSetup
from tests.arcanist.fights import FAIL, card, foe, make, number, to_hit, with_state
from tests.support import edited, pdf_pages, squeezed
from tests.table import ScriptedFight


def typed(table, *lines):
    for line in lines:
        gm_lines.run(table.encounter, [], line)
    return table


def shooters():
    return ScriptedFight(*(each(weapons="Slug pistol", ranged=12) for each in (make, foe)))


def test_a_position_counts_for_every_attack_and_distance_counts_both_ways():
    table = typed(
        shooters(), "F cover medium concealment light distance 9", "A distance -3"
    ).start()
    assert [to_hit(table, "F", "Slug pistol") for _ in range(2)] == [12 - 3 - 1 - 2] * 2
    assert to_hit(table.end_turn(), "A", "Slug pistol") == 12 - 2


@pytest.mark.parametrize(
    ("line", "distance", "number"),
    [
        ("move 4 at F", 4, 12 - 2),
        ("move 4 from F", -4, 12 - 4 - 10),
        ("move 4", 0, 12 - 4 - 6),
        ("move 4 at F into light cover", 4, 12 - 2 - 2),
        ("move 0", 0, 12 - 5 - 6),
    ],
)
def test_a_move_changes_the_distance_and_leaves_cover(line, distance, number):
    table = typed(shooters(), "F distance 16", "A cover heavy").start()
    assert typed(table, line)["A"].distance == distance
    assert to_hit(table.end_turn(), "A", "Slug pistol") == number


@pytest.mark.parametrize(("weapon", "reach"), [("Sabre", 1), ("Boarding pike", 2)])
def test_melee_needs_an_adjacent_target_and_a_mover_stops_beside_it(weapon, reach):
    table = typed(ScriptedFight(make(weapons=weapon), foe()), f"F distance {reach + 1}").start()
    with pytest.raises(Refusal, match=f"F is {reach + 1} m away"):
        table.use(weapon, at="F")
    assert typed(table, f"F distance {reach}").use(weapon, at="F").asked == "F: defence"
    assert typed(table.answer("", FAIL), "F distance 3", "move 5 at F")["A"].distance == 2


def test_full_cover_is_taken_from_medium_or_heavy_and_left_by_moving():
    table = typed(shooters(), "A cover light").start()
    assert card(table, "A", "Take full cover").barred
    typed(table, "A cover medium").use("Take full cover").end_turn()
    with pytest.raises(Refusal, match="A is in full cover"):
        table.use("Slug pistol", at="A")
    assert "out of full cover" in card(table.end_turn(), "A", "Slug pistol").barred
    assert (typed(table, "move 0")["A"].cover, card(table, "A", "Slug pistol").barred) == (
        "medium",
        "",
    )


def test_an_opportunity_attack_starts_from_the_kept_position():
    table = typed(shooters(), "F distance 16").start()
    typed(table, "move 4 at F into light cover").take("F: opportunity attack")
    assert number(typed(table, "n", "n", "n", "n", "n")) == 12 - 2 - 2


def test_the_gm_adds_a_modifier_while_a_defence_waits_for_its_dice():
    table = shooters().start().use("Slug pistol", "dodge", 7, at="F")
    assert number(typed(table, "F gain +2 to the next roll")) == 9
    assert table["F"].modifiers == {}


@pytest.mark.parametrize("line", ["F cover thick", "F distance 1000", "F distance far", "F cover"])
def test_a_bad_position_is_refused(line):
    with pytest.raises(Refusal, match=r"[Tt]ype (none, light|a number from -999)"):
        typed(shooters(), line)


def test_prepared_positions_last_through_saving_a_changed_sheet_and_running_it_again(campaign):
    campaign.add("add", party := [make(), foe()])
    setup = EncounterSetup(campaign)
    setup.join(encounter := setup.new(campaign.game("arcanist")), party)
    setup.add_to_wave(encounter, [foe("G")])
    encounter.do("place", Place(["c2"], prepared := {"cover": "heavy", "distance": "16"}))
    encounter.do("place", PlaceWave(2, {"distance": "30"}))
    campaign.add("raise", [edited(party[1], lambda who: who.set_score("strength", 11))])
    encounter = encounter_file.decode(encounter_file.Writer(encounter).encode())
    setup.start(encounter)
    assert encounter.fight.combatant("c2").position == prepared
    encounter.do("place", Place(["c2"], {"cover": "none"}))
    for each in (encounter, again := setup.again(encounter)):
        if each is again:
            setup.start(again)
        each.do("bring in", BringIn(2))
    assert [c.position for c in again.fight.combatants] == [{}, prepared, {"distance": "30"}]
    assert [c.distance for c in encounter.fight.combatants] == [0, 16, 30]


def test_a_forecast_uses_the_prepared_positions():
    def wins(*lines):
        return Simulation.of(typed(shooters(), *lines).encounter).run(1, range(20)).wins

    assert (
        wins("A cover heavy concealment light")
        > 0.8
        > 0.2
        > wins("F cover heavy concealment light")
    )


def test_the_tactic_closes_in_and_then_strikes():
    table = typed(ScriptedFight(foe(weapons="Sabre"), make()), "F distance 9")
    table.always("F", "dice", "program").start().do(PlayWholeTurn(["c1"]))
    assert (table["F"].distance, table.active) == (4, "A")
    assert table.end_turn().do(PlayWholeTurn(["c1"])).asked == "A: defence"
    assert table["F"].distance == 1


def test_a_hidden_foe_is_in_no_heading_and_gives_its_name_to_no_grapple():
    table = ScriptedFight(foe("Lurker"), make()).do(Hide(["c1"], True)).start()
    assert list(card(table, "A", "Move").circumstances["heading"].choices) == ["across"]
    typed(table, "Lurker cover heavy").use("Grapple", "", 7, at="A")
    table.do(Hide(["c1"], True))
    seen = log.public(table.encounter.log, table.encounter.fight)
    held = table.encounter.rules.conditions(table.encounter.fight, table["A"])
    assert [line.title for line in held] == ["Grappled"]
    assert "A is grappled" in str(seen) and "Lurker" not in str(seen) and "cover" not in str(seen)


def grappled():
    table = ScriptedFight(make(), foe()).start().use("Grapple", at="F")
    assert table.encounter.state.open.question.values == ["dodge", "parry", ""]
    return table.answer("", 7)


def test_a_grapple_is_a_melee_attack_that_stops_moves_and_dodges_until_it_is_broken():
    table = grappled().use("Bare hands", at="F", allowed_by_gm=True)
    assert table.encounter.state.open.question.values == ["block", "parry", ""]
    assert (table["F"].left["health"], table["F"].givers) == (20, {"grappled": "A"})
    assert "grappled" in card(table.answer("", FAIL).end_turn(), "F", "Move").barred
    assert "grappled" in table.use("Break free", 8)["F"].statuses
    assert table.use("Break free", 7, allowed_by_gm=True)["F"].statuses == {}


@pytest.mark.parametrize("line", ["move 1", "A gain unconscious"])
def test_a_holder_who_moves_or_falls_lets_go(line):
    assert typed(grappled(), line)["F"].statuses == {}


@pytest.mark.parametrize(("constitution", "has_fled"), [(12, False), (11, True)])
def test_pursuit_is_a_flat_check_of_constitution(constitution, has_fled):
    table = ScriptedFight(make(constitution=constitution), foe(constitution=12)).start()
    assert table.do(Flee(["c2"], True)).use("Pursue")["F"].fled == has_fled
    assert "12" not in str(log.public(table.encounter.log, table.encounter.fight))


@pytest.mark.parametrize(("rolls", "dead"), [([FAIL, FAIL, FAIL, 9], False), ([FAIL] * 4, True)])
def test_after_a_fight_a_medic_has_a_try_for_each_turn_that_is_left(rolls, dead):
    table = ScriptedFight(
        make(talents="Field Medicine"), with_state(make("B"), wounds=[10])
    ).start()
    table.do(PlayOutDying(["c2"]), *rolls)
    assert (table.asked, table["B"].dead, 10 in table["B"].wounds) == (None, dead, dead)


def test_a_printed_encounter_says_where_everyone_stands(campaign):
    setup, foes = EncounterSetup(campaign), [*map(foe, ("Guard 1", "Guard 2", "Cat"))]
    setup.join(encounter := setup.new(campaign.game("arcanist")), foes)
    setup.add_to_wave(encounter, [foe("G")])
    encounter.do("place", Place(["c2"], {"cover": "heavy", "distance": "16"}))
    encounter.do("place", Place(["c3"], {"concealment": "light"}))
    encounter.do("place", PlaceWave(2, {"distance": "30"}))
    text = squeezed(pdf_pages(EncounterDocument.of(encounter, "", "a4", True).pdf())[0])
    for words in ("Guard 2: At 16 m, Heavy cover", "Light concealment", "At 30 m"):
        assert squeezed(words) in text
