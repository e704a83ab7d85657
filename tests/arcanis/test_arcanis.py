"""Expected values are the rules' own, or worked out from them by hand."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.text import halves
from arpdesk.engine.rules import rules_of
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanis import SYSTEM
from tests import support
from tests.support import choose, click, dialog, edited, open_tab, totals, type_in
from tests.table import ScriptedFight, losses


def make(name="A", **fields):
    return support.make(name, "arcanis", **fields)


def odds(target, lethal=False, **choices):
    return rules_of(SYSTEM).odds(
        make(), target, {k: str(v) for k, v in choices.items()}, SYSTEM.options(lethal=lethal)
    )


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


@pytest.mark.parametrize(("ac", "hit_on"), [(13, 7), (11, 9)])
def test_example_1_the_defenders_roll(ac, hit_on):
    assert odds(make(ac=ac)).hit == Fraction(hit_on, 20)


def test_example_2_a_heal_wakes_the_unconscious():
    table = ScriptedFight(make(healer="yes"), make("B")).set("B", hp=-2).start()
    assert table["B"].state == "Unconscious"
    assert (table.use("Heal", at="B")["B"].left["hp"], table["B"].state) == (3, "")


def test_example_3_a_hundred_points():
    assert totals(make(actions=5, ac=14, hp=55, armor="Plate")) == {
        "hp": 55,
        "actions": 2,
        "ac": 18,
        "points_spent": 100,
    }


def test_example_4_joined_actions_are_resisted_once():
    assert max(odds(make(resists="Fire"), actions=3, type="fire").loss) == 13


@pytest.mark.parametrize(("resists", "damage"), [("", 4), ("arcane", 3)])
def test_of_arcweave_and_a_declared_resistance_the_higher_counts(resists, damage):
    assert max(odds(make(armor="Arcweave Cloth", resists=resists), type="arcane").loss) == damage


@pytest.mark.parametrize(
    ("fields", "summary"),
    [
        ({"points": "4.5"}, "Off The Docks, 4½ points"),
        ({"points": 5, "hp": 30}, "Established Citizen, 5 points"),
        ({"points": 140}, "City Hero, 140 points"),
        ({"points": 20, "office": "aristocracy"}, "Arcanum Aristocracy, 110 points"),
    ],
)
def test_ranks(fields, summary):
    assert sheet_of(make(**fields)).summary == summary


def test_problems():
    assert "½ more points are spent" in problems(make(points="4½", hp=30))
    assert "at most 14" in problems(make(points=99, ac=15))
    assert "cannot be hit" in problems(make(points=99, ac=15, armor="Starmetal Plate"))
    assert "needs a fighting background" in problems(make(office="elite", fights="no"))
    assert "bars magic" in problems(make(caster="yes", armor="Plate"))


@pytest.mark.parametrize(("lethal", "loss"), [(False, 35), (True, 50)])
def test_hp_stops_at_minus_10_unless_lethal(lethal, loss):
    assert max(odds(make(), lethal, actions=10).loss) == loss


@pytest.mark.parametrize(
    ("opening", "bandaged", "hp"), [("", False, -15), ("", True, -10), ("sparring", False, -10)]
)
def test_bandaging_and_sparring(opening, bandaged, hp):
    table = ScriptedFight(make(), make("B"), lethal=True).start(opening=opening)
    table.use("Bandage", at="B") if bandaged else None
    assert table.type("B", "-40")["B"].left["hp"] == hp


def test_defences_last_until_their_users_next_turn_and_a_block_is_not_added_to_a_shield():
    table = ScriptedFight(
        make(actions=2, shield="yes", caster="yes"), make("B"), make("C", kind="npc", actions=3)
    ).start()
    table.use("Shield", at="B").use("Shield spell", at="B").end_turn().use("Block").end_turn()
    assert table.use("Attack", 13, at="B")["B"].left["hp"] == 25  # AC 8 is hit on 12
    assert table.use("Attack", 12, at="B", stack=1)["B"].left["hp"] == 25 - (10 - 5)
    assert table.end_turn()["B"].statuses == {"block": 1}


def test_no_healing_of_oneself_or_in_a_duel_and_no_more_actions_than_are_left():
    for opening, move, how, reason in (
        ("", "Heal", {"at": "A"}, "someone else"),
        ("duel", "Heal", {"at": "B"}, "in a duel"),
        ("", "Attack", {"at": "B", "stack": 1}, "more than A has left"),
    ):
        with pytest.raises(Refusal, match=reason):
            ScriptedFight(make(healer="yes"), make("B")).start(opening=opening).use(move, **how)


def test_an_airship_evades_next_round_and_shrouds_once_in_five():
    ship = make(hull="Scout", crew="Cap:captain:2, Pia:pilot:1, Odd")
    table = ScriptedFight(ship, make("B", kind="npc", actions=5)).set("A", hp=50).start()
    table.use("Shroud").use("Evasive action").use("Repair").end_turn()
    assert table.use("Attack", 8, at="A", stack=3).use("Attack", 8, at="A")["A"].left["hp"] == 55
    with pytest.raises(Refusal, match="ready in round 6"):
        table.end_turn().use("Shroud")
    assert table.end_turn().use("Attack", 5, at="A").use("Attack", 4, at="A")["A"].left["hp"] == 50
    assert "one captain" in problems(make(hull="Scout", crew="Odd"))


def test_odds_equal_enumerating_the_attack():
    target = make("B", kind="npc", ac=9, armor="Leather", vulnerable="ice")
    table = ScriptedFight(make(actions=3, caster="yes"), target).start()
    assert odds(target, actions=3, type="ice").loss == losses(
        table, "attack", boost=2, **{"with": "ice"}
    )


def test_building_and_advancing_in_the_window(start, campaign):
    rival = edited(make("Rival", player="Sam"), lambda who: who.appoint("elite"))
    campaign.add("add", [make(player="Sam"), rival])
    campaign.save()
    window = start()
    points = open_tab(window, "Points")
    click(points.attend)
    type_in(dialog(window).kills, "9")
    click(dialog(window).ok)
    build = open_tab(window, "Build")
    assert "Kinjita Karedric" in build.notice.text()
    type_in(build.scores["ac"].spin, "7", enter=True)
    assert build.points_left.text() == "½ points left"
    choose(build.office, "Arcanum Royalty")
    assert build.other_officer.text().endswith("also has Rival.")
    assert "Airship" not in map(window.characters.editor.tabs.tabText, range(9))


def test_a_ships_numbers_are_totals_and_no_healer_mends_it():
    ship = make("B", hull="Scout", hp=70, crew="X:Captain")
    assert (totals(ship)["hp"], ship.ledger) == (70, [])
    with pytest.raises(Refusal, match="repaired by its crew"):
        ScriptedFight(make(healer="yes"), ship).start().use("Heal", at="B")


def test_an_appointment_taken_back_takes_its_points_back():
    assert edited(make(points=20, office="royalty"), lambda who: who.appoint("none")).points == 20


def test_the_sheet_points_out_an_ac_that_a_shield_makes_unhittable():
    lines = sheet_of(make(ac=14, armor="Starmetal Plate", shield="yes")).lines
    assert "AC 21, which cannot be hit" in [line.text for line in lines]


@pytest.mark.parametrize(
    ("points", "text"),
    [(0, "0"), (0.5, "½"), (10, "10"), (10.5, "10½"), (-0.5, "−½"), (-2.5, "−2½"), (-10, "−10")],
)
def test_points_are_written_in_halves(points, text):
    assert halves(points) == text


@pytest.mark.parametrize(("caster", "is_told"), [("no", True), ("yes", False)])
def test_only_one_who_can_block_is_told_that_a_block_cannot_be_hit(caster, is_told):
    lines = sheet_of(make(ac=19, caster=caster)).lines
    assert any(line.label == "When defending" for line in lines) == is_told
