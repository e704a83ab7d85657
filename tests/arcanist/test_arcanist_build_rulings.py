"""One test for each ruling in docs/arcanist.md on building a character, and on its sheet."""

import pytest

from arpdesk.systems import sheet_of
from arpdesk.systems.arcanist import SYSTEM
from tests import support
from tests.support import edited, totals


def make(**fields):
    return support.make("A", "arcanist", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def changed(who, **fields):
    return edited(who, lambda draft: [setattr(draft, *field) for field in fields.items()])


def differences(before, after):
    old = totals(before)
    return {id: total - old[id] for id, total in totals(after).items() if total != old[id]}


def test_fitness_and_mental_sum_the_modifiers():
    who = make(strength=12, dexterity=9, constitution=13, intelligence=8, perception=11)
    assert (totals(who)["fitness"], totals(who)["mental"]) == (2 - 1 + 3, -2 + 1)


def test_fitness_and_mental_cannot_be_bought():
    who = make(fitness=3, mental=2)
    assert who.ledger == []
    assert [adjustment.stat for adjustment in who.adjustments] == ["fitness", "mental"]


@pytest.mark.parametrize(("price_from", "price"), [("current", 25), ("new", 30)])
def test_a_raise_is_priced_from_the_score_that_the_option_names(price_from, price):
    assert totals(make(strength=11, options={"price_from": price_from}))["xp_spent"] == price


def test_selling_refunds_what_buying_back_costs():
    sold = make(strength=8)
    assert totals(sold)["xp_spent"] == -(20 + 15)
    in_play = changed(sold, in_creation=False)
    assert totals(edited(in_play, lambda who: who.set_score("strength", 10)))["xp_spent"] == 0


def test_a_raise_costs_at_least_5():
    assert totals(make(race="Beast", intelligence=6))["xp_spent"] == 5 + 5  # from 4


def test_selling_below_6_is_a_problem():
    assert problems(make(race="Human", strength=6)) == problems(make(race="Beast")) == ""
    assert "Strength is sold below 6" in problems(make(race="Human", strength=5))


def test_selling_after_creation_is_a_problem():
    in_play = changed(make(race="Human", strength=9), in_creation=False)
    assert problems(in_play) == ""
    sold = edited(in_play, lambda who: who.set_score("dexterity", 9))
    assert "sold after creation" in problems(sold)


@pytest.mark.parametrize(("in_creation", "spent"), [(True, 35), (False, 25)])
def test_another_race_prices_the_raises_again_only_during_creation(in_creation, spent):
    who = changed(make(strength=11), in_creation=in_creation)
    heavy = edited(who, lambda draft: draft.choose("race", SYSTEM.library["heavyworlder"]))
    assert (totals(heavy)["strength"], totals(heavy)["xp_spent"]) == (13, spent)


def test_wounds_and_sickness_take_no_talent_away():
    who = make(race="Human", constitution=11, intelligence=11, talents="Tough, Field Medicine")
    ill = changed(who, sick=True, wounds=[9])  # brain trauma
    assert (totals(ill)["constitution"], totals(ill)["intelligence"]) == (9, 10)
    assert (problems(ill), totals(ill)["health"]) == ("", 26)


def test_a_trained_skill_is_plus_2_and_a_mastered_one_plus_4():
    lines = sheet_of(make(skills="Piloting, Stealth, Stealth")).lines
    skills = {line.label: line.text for line in lines if line.section == "Skills"}
    assert skills["Piloting"].startswith("Trained: +2")
    assert skills["Stealth"].startswith("Mastered: +4")


def test_the_options_give_the_starting_xp_and_the_prices_of_skills():
    assert sheet_of(make(skills="Piloting, Stealth, Stealth")).xp_left == 200 - 15 - 15 - 30
    options = {"starting_xp": 90, "trained_price": 7, "mastered_price": 11}
    assert sheet_of(make(skills="Stealth, Stealth", options=options)).xp_left == 90 - 7 - 11


def test_repulse_starts_at_3_only_for_those_who_are_granted_it():
    assert totals(make(talents="Iron Ward"))["repulse"] == 0  # its +5 grants nothing
    assert totals(make(talents="Warding Mind"))["repulse"] == 3
    assert totals(make(talents="Warding Mind", items="Ward amulet"))["repulse"] == 3 + 2


@pytest.mark.parametrize(("knives", "check"), [(10, 9), (11, 7), (18, 7)])
def test_encumbrance_is_a_flat_minus_2(knives, check):
    assert sheet_of(make(weapons=f"Knife ×{knives}")).checks["Strength"] == check


@pytest.mark.parametrize(("knives", "speed"), [(14, 1), (15, 0), (18, 0)])
def test_encumbered_speed_stops_at_0(knives, speed):
    assert totals(make(weapons=f"Knife ×{knives}"))["speed"] == speed


def test_sickness_takes_2_from_the_physical_attributes_and_skills():
    lost = differences(make(), changed(make(), sick=True))
    physical = ("strength", "dexterity", "constitution", "ranged", "melee", "block", "dodge")
    assert [lost.get(id) for id in physical] == [-2] * 7
    assert not lost.keys() & {"cast", "intelligence", "perception", "willpower"}


def test_wounds_add_up_on_the_physical_rolls():
    hurt = changed(make(), wounds=[2, 4])  # fractured ribs and broken ribs
    rolls = ("ranged", "melee", "block", "dodge", "physical_checks", "cast")
    assert differences(make(), hurt) == dict.fromkeys(rolls, -3)
    assert list(sheet_of(hurt).checks.values()) == [6, 6, 6, 9, 9, 9]


def test_bare_hands_are_a_melee_attack_for_1d4():
    [line] = [line for line in sheet_of(make()).lines if line.section == "Attacks"]
    assert (line.label, line.text) == ("Bare hands", "Melee 7 (16%), 1d4")


def test_an_energy_shield_is_full_outside_a_fight():
    assert sheet_of(make(items="Belt shield")).pools["energy"].text == "6/6"
