"""One test for each ruling in docs/illevar.md on building a character, and on its sheet."""

import pytest

from arpdesk.systems import sheet_of
from tests import support
from tests.support import edited, totals


def make(**fields):
    return support.make("A", "illevar", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def lines(who, section):
    return {line.label: line.text for line in sheet_of(who).lines if line.section == section}


def test_the_class_card_sets_the_stats_by_level():
    knight = totals(make(class_="Knight", level=4))
    assert (knight["hp"], knight["strength"], knight["hit_score"]) == (
        20 + 5 + 20,
        2 + 2,
        2 + 3 + 1,
    )


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("Longsword", 4), ("Bare hands", 4), ("Shortbow", 7), ("Oak wand", 3)]
)
def test_a_score_is_its_own_bonus_to_the_weapons_that_use_it(weapon, bonus):
    who = make(strength=4, agility=7, weapons="Longsword, Shortbow, Oak wand")
    assert lines(who, "Attacks")[weapon].startswith(f"d10+{bonus} to hit")


@pytest.mark.parametrize(
    ("worn", "type"), [("Iron cap, Sage's hat", "headgear"), ("Heart locket ×2", "necklace")]
)
def test_only_one_headgear_and_one_necklace_may_be_worn(worn, type):
    assert f"Only one {type}" in problems(make(class_="Knight", accessories=worn))


def test_two_rings_may_be_worn():
    assert problems(make(class_="Knight", accessories="Iron cap, Ring of might ×2")) == ""


def test_a_plus_form_takes_the_place_of_its_card():
    assert list(lines(make(class_="Mage", level=4), "Abilities")) == [
        "Firebolt+",
        "Frost",
        "Thunderclap",
    ]


@pytest.mark.parametrize(("options", "limit"), [({}, 10), ({"item_limit": 5}, 5)])
def test_the_item_limit_is_the_options(options, limit):
    assert problems(make(class_="Knight", items=f"Tonic ×{limit}", options=options)) == ""
    over = make(class_="Knight", items=f"Tonic ×{limit + 1}", options=options)
    assert f"The item limit is {limit}" in problems(over)


@pytest.mark.parametrize("count", [False, True])
def test_quest_items_take_a_slot_only_with_the_option(count):
    who = make(items="Tonic ×10, Sealed letter", options={"quest_items_count": count})
    assert ("The item limit" in problems(who)) == count


@pytest.mark.parametrize("place", ["carried", "stash"])
@pytest.mark.parametrize("entering", [False, True])
def test_spare_equipment_is_a_problem_only_if_carried_into_a_dungeon(entering, place):
    def pack(who):
        who.gear[0].place, who.entering_dungeon = place, entering

    who = edited(make(class_="Knight", weapons="Mace"), pack)
    assert ("Spare equipment" in problems(who)) == (entering and place == "carried")
