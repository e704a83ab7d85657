"""One test for each ruling in docs/arcanis.md on building a character, and on its sheet."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import updated
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanis import SYSTEM
from tests import support
from tests.support import edited, totals


def make(**fields):
    return support.make("A", "arcanis", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def rank(who):
    return sheet_of(who).summary.split(",")[0]


def state_at(hp, who):
    lost = totals(who)["hp"] - hp
    return sheet_of(edited(who, lambda draft: draft.lost.update(hp=lost))).state


def test_rank_follows_the_points_earned_whether_or_not_they_are_spent():
    assert rank(make(points=15)) == rank(make(points=15, hp=40)) == "Valued Citizen"


def test_4_and_a_half_points_are_still_the_first_rank():
    assert rank(make(points="4.5")) == "Off The Docks"
    assert rank(make(points=5)) == "Established Citizen"


def test_100_points_without_an_appointment_are_still_city_hero():
    assert rank(make(points=100)) == rank(make(points=120)) == "City Hero"
    assert rank(make(points=100, office="elite")) == "Arcanum Elite"


def test_the_limit_of_ac_14_is_before_armor():
    plated = make(points=99, ac=14, armor="Plate")
    assert (totals(plated)["ac"], problems(plated)) == (18, "")
    assert "at most 14, before armor" in problems(make(points=99, ac=15))


def test_the_sheet_points_out_that_ac_20_cannot_be_hit():
    assert "cannot be hit" not in problems(make(points=99, ac=14, armor="Starmetal Plate"))
    assert "AC 20 cannot be hit" in problems(make(points=99, ac=15, armor="Starmetal Plate"))


def test_without_armor_5_actions_and_magic_are_allowed():
    who = make(points=99, actions=5, caster="yes")
    assert (totals(who)["actions"], problems(who)) == (5, "")
    assert totals(make(points=99, actions=6))["actions"] == 5


@pytest.mark.parametrize(
    ("armor", "bars"), [("Leather", False), ("Chain/Scale", True), ("Plate", True)]
)
def test_chain_and_plate_bar_magic(armor, bars):
    assert ("bars magic" in problems(make(caster="yes", armor=armor))) == bars


@pytest.mark.parametrize(("bought", "actions"), [(2, 2), (3, 3), (5, 3)])
def test_actions_are_the_lower_of_those_bought_and_the_armors_limit(bought, actions):
    assert totals(make(actions=bought, armor="Chain/Scale"))["actions"] == actions


def test_0_hp_is_conscious():
    assert [state_at(hp, make()) for hp in (0, -1)] == ["", "Unconscious"]


@pytest.mark.parametrize(("lethal", "state"), [(False, "Unconscious"), (True, "Past healing")])
def test_below_minus_10_is_past_healing_only_if_fights_are_lethal(lethal, state):
    who = make(options={"lethal": lethal})
    assert [state_at(hp, who) for hp in (-10, -11)] == ["Unconscious", state]


def test_a_ship_is_out_at_0_hp():
    assert [state_at(hp, make(hull="Scout")) for hp in (1, 0)] == ["", "Out"]


@pytest.mark.parametrize("build", [{}, {"points": 20}, {"armor": "Plate"}, {"healer": "yes"}])
def test_a_hull_does_not_turn_a_character_into_a_ship(build):
    with pytest.raises(Refusal, match="A is a character"):
        updated(SYSTEM, make(**build), {"hull": "Scout"})


def test_a_list_that_is_imported_again_gives_a_newcomer_no_hull(cli, tmp_path):
    cli("new", "arcanis", "Ana", "id=ana")
    (file := tmp_path / "list.csv").write_text("system,id,name,hull\narcanis,ana,Ana,Scout\n")
    assert "Ana is a character" in cli("import", file, fails=True)


def test_a_ship_changes_its_class_and_one_from_release_1_keeps_its_points():
    ship = updated(SYSTEM, make(points=20, hull="Scout"), {"hull": "Frigate"})
    assert (totals(ship)["hp"], ship.points) == (80, 20)
