"""Expected values are the rules' own, or worked out from them by hand."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Join
from arpdesk.engine.rules import rules_of
from arpdesk.systems import sheet_of
from arpdesk.systems.illevar import SYSTEM, rules
from tests import support
from tests.support import choose, click, click_row, open_tab, type_in
from tests.table import ScriptedFight, losses


def make(name="A", **fields):
    return support.make(name, "illevar", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def fight(attacker=None, target=None, a=(), b=(), **options):
    table = ScriptedFight(attacker or make(), target or make("B", kind="npc"), **options)
    return table.set("A", dict.fromkeys(a, True)).set("B", dict.fromkeys(b, True)).start(10, 1)


def test_example_1_stun():
    table = fight(a=["Stun 3"]).answer(4, 3, 6)
    with pytest.raises(Refusal, match="no action left"):
        table.use("Bare hands", at="B")
    assert table.end_turn().end_turn(3, 8).use("Bare hands", 5, 5, at="B")["B"].left["hp"] == 15
    assert table.end_turn()["A"].statuses == {"Stun": 1}


def test_examples_2_and_4_checks():
    assert [rules.passes(die, 6, 15) for die in (8, 9)] == [False, True]
    assert rules.chance(20, 15) == Fraction(9, 10)


@pytest.mark.parametrize(("n", "chance"), [(3, 343), (2, 640), (1, 900)])
def test_example_3_the_chance_to_act(n, chance):
    one_die = Fraction(sum(rules.shakes_off(face, n) for face in range(1, 11)), 10)
    assert one_die**n == Fraction(chance, 1000)


def test_initiative_is_rolled_once_and_speed_breaks_a_tie():
    table = ScriptedFight(make(agility=2), make("B", speed=1)).start(3, 5)
    assert [table.active, table.end_turn().active, table.end_turn().active] == ["B", "A", "B"]


def test_the_damage_sum():
    table = fight(
        make(weapons="Longsword"),
        make("B", kind="npc", armor="Leather coat"),
        ["Brawn 4", "Weak 1"],
        ["Weak 3", "Freeze", "Defense 2"],
    )
    table.use("Longsword", 5, 6, at="B")
    assert table["B"].left["hp"] == 20 - (6 + 3 + 4 - 1 + 3 + 2 - 1 - 2)
    assert "Freeze" not in table["B"].statuses


def test_a_turn_ends_with_poison_regen_and_the_countdown():
    table = fight(make(armor="Full plate"), a=["Poison 3", "Regen 1", "Freeze"]).end_turn()
    assert (table["A"].left["hp"], table["A"].statuses) == (18, {"Poison": 2})


def test_a_status_gained_on_ones_own_turn_does_not_fall_and_target_binds_enemies():
    table = (
        ScriptedFight(make(class_="Knight"), make("B", kind="npc"), make("C"))
        .start(10, 5, 1)
        .use("Challenge")
        .end_turn()
    )
    assert table["A"].statuses == {"Target": 2, "Defense": 2}
    with pytest.raises(Refusal, match="must aim at A"):
        table.use("Bare hands", at="C")


def test_silence_and_the_option_to_shrug_it_off():
    with pytest.raises(Refusal, match="silenced"):
        fight(make(class_="Mage"), a=["Silence 1"]).use("Firebolt", at="B")
    table = fight(make(class_="Mage"), a=["Silence 1"], roll_against_all=True).answer(2)
    assert table.use("Firebolt", 9, 1, at="B")["A"].left["ability_points"] == 8 - 2


def test_an_item_takes_the_action_and_is_gone_from_the_sheet():
    table = fight(make(items="Tonic")).set("A", hp=3).use("Tonic", at="A")
    after = table.sheet_after("A")
    assert (sheet_of(after).life.current, after.gear, table["A"].done) == (13, [], {"action": 1})


def test_a_plus_form_takes_the_old_cards_place():
    assert [[a.name for a in make(class_="Acolyte", level=n).abilities][:2] for n in (3, 4)] == [
        ["Mend", "Hex"],
        ["Mend+", "Hex"],
    ]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"weapons": "Oak wand, Oak wand, Oak wand"}, "room to equip 2 weapon"),
        ({"accessories": "Iron cap, Sage's hat"}, "Only one headgear"),
        ({"armor": "Full plate"}, "cannot equip Full plate"),
        ({"items": "Tonic," * 6, "options": {"item_limit": 5}}, "item limit is 5"),
        (
            {"items": "Sealed letter," * 11, "options": {"quest_items_count": True}},
            "item limit is 10",
        ),
    ],
)
def test_limits(fields, problem):
    assert problem in problems(make(class_="Mage", **fields))
    assert problems(make(class_="Mage", items="Sealed letter," * 11)) == ""


def test_odds_equal_enumerating_the_attack():
    attacker, target = (
        make(weapons="Shortbow", agility=2),
        make("B", kind="npc", armor="Full plate", hit_score=7, hp=6),
    )
    odds = rules_of(SYSTEM).odds(attacker, target, {}, attacker.options)
    assert (odds.hit, odds.loss) == (Fraction(6, 10), losses(fight(attacker, target), "shortbow"))


def test_building_and_advancing_in_the_window(start, campaign):
    campaign.add("add", [make()])
    campaign.save()
    window = start()
    editor = window.characters.editor
    choose(open_tab(window, "Build").class_.box, "Knight")
    click(open_tab(window, "Levels").level_up)
    assert editor.live_sheet.meters["hp"][0].text() == "HP  35 / 35"
    gear = open_tab(window, "Gear")
    type_in(gear.pack.search, "1 shortbow", enter=True)
    assert not editor.problem_box.isVisible()  # a card that the class cannot use is only carried
    click_row(gear.pack.things, "Shortbow")
    assert "cannot equip Shortbow" in editor.problems.rows[0].detail
    click(gear.stash)
    assert not editor.problem_box.isVisible() and gear.character.gear[0].place == "stash"


def test_a_latecomer_rolls_initiative_as_it_joins():
    table = fight()
    table.do(Join([table.encounter.add_source(make("C"))]), 5)
    assert [table.end_turn().active for _ in range(3)] == ["C", "B", "A"]


def test_a_status_from_the_storyteller_follows_the_rulings():
    table = fight().set("A", {"poison 4 for 6": True}).set("A", {"Poison 2": True}).end_turn()
    assert (table["A"].statuses, table["A"].left["hp"]) == ({"Poison": 4}, 14)
