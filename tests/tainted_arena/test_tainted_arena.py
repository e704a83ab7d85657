"""Expected values are the rules' own, or worked out from them by hand."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.rules import rules_of
from arpdesk.systems import sheet_of
from arpdesk.systems.tainted_arena import SYSTEM
from tests.support import choose, click, dialog, open_tab, totals, type_in
from tests.table import ScriptedFight, losses
from tests.tainted_arena.fights import foe, make


def odds(attacker, target, **choices):
    return rules_of(SYSTEM).odds(attacker, target, choices, attacker.options)


def life(table, name):
    return table[name].left["ep"], table[name].left["lp"], list(table[name].statuses)


def test_example_1_one_roll_against_all():
    foes = [foe(str(eva), eva=eva) for eva in (72, 80, 54, 33, 65)]
    table = ScriptedFight(make(primary="Warrior", primary_level=3), *foes).start()
    table.use("Sweep", 67, 1, at=[each.name for each in foes])
    assert [table[each.name].left["ep"] < 30 for each in foes] == [False, False, True, True, True]


def test_example_2_the_damage_die():
    assert set(odds(make(atk=12, acc=4), foe(dr=0)).loss) == {0, *range(5, 17)}


def test_example_3_two_classless_humans():
    assert (totals(make())["eva"], totals(make())["dr"]) == (17, 1)
    assert odds(make(), make()).hit == Fraction(83, 100)
    assert set(odds(make(), make()).loss) == {0, *range(5, 15)}


@pytest.mark.parametrize(("d100", "statuses"), [(23, ["Burned"]), (24, [])])
def test_example_4_fire_on_water(d100, statuses):
    table = ScriptedFight(make(), foe(element="water")).type("B", "-12 fire", d100)
    assert life(table, "B") == (6, 10, statuses)


def test_halves_round_down_and_the_minimum_comes_last():
    assert set(odds(make(atk=2, acc=2), foe(element="sky"), element="lightning").loss) == {0, 2}
    assert set(odds(make(atk=1), foe(element="energy"), element="energy").loss) == {0, 6}


def test_critical_condition():
    table = ScriptedFight(make(), foe()).start().type("B", "-34 blunt")
    assert life(table, "B") == (0, 7, ["Critical Stunned"])
    assert table.end_turn().active == "A"
    table.type("B", "-3 sharp").end_turn().end_turn()
    assert life(table, "B") == (0, 3, ["Critical Stunned", "Wounded"])
    assert life(table.type("B", "+6"), "B")[2] != []
    assert life(table.type("B", "+3"), "B") == (2, 10, [])


@pytest.mark.parametrize(("dual_wield", "atk"), [("both", 15), ("swung", 14)])
def test_option_dual_wield(dual_wield, atk):
    assert (
        totals(make(right_arm="Short sword", left_arm="Dirk", options={"dual_wield": dual_wield}))[
            "atk"
        ]
        == atk
    )


def test_classes_gear_and_slots():
    who = make(
        race="Human",
        primary="Priest",
        primary_level=2,
        secondary="Elementalist",
        secondary_level=1,
        body="Chain mail",
        left_arm="Kite shield",
    )
    assert [totals(who)[stat] for stat in ("sp", "eva", "dr", "atk")] == [
        12 + 8 + 5,
        15 + 4 + 10,
        4,
        10,
    ]
    rings = make(accessories="Ring of aim, Ring of aim, Ring of spheres")
    assert "ring slot holds 2" in " ".join(problem.text for problem in sheet_of(rings).problems)


def test_boosting_comes_first_and_there_is_one_offensive_action():
    table = (
        ScriptedFight(make(primary="Warrior"), foe())
        .start()
        .use("Battle Cry")
        .use("Bare hands", 90, at="B")
    )
    assert table.encounter.state.open.prompt.sides == 10 + 2 + 4
    with pytest.raises(Refusal, match="Offensive phase is over"):
        table.answer(1).use("Bare hands", at="B")
    with pytest.raises(Refusal, match="Boosting phase is over"):
        ScriptedFight(make(primary="Warrior"), foe()).start().use("Bare hands", 1, at="B").use(
            "Battle Cry"
        )


def test_an_interposer_is_hit_automatically_with_its_own_dr():
    table = (
        ScriptedFight(make(), foe(), foe("C", dr=4))
        .start()
        .use("Bare hands", at="B")
        .take("C interposes for B", 5)
    )
    assert (life(table, "B")[0], life(table, "C")[0]) == (30, 24)


def test_a_reaction_fires_from_no_reaction():
    fencers = {"primary": "Warrior", "primary_level": 5, "dr": 0, "ep": 50}
    table = ScriptedFight(make(**fencers), foe(**fencers)).start().use("Bare hands", 90, 1, at="B")
    assert (life(table, "A")[0], life(table, "B")[0]) == (46, 50 - 11)


def test_a_spell_can_be_countered_as_it_is_cast_or_while_it_charges():
    def duel():
        return ScriptedFight(
            make(primary="Elementalist", primary_level=5),
            foe(primary="Elementalist", primary_level=2, sp=20),
        ).start()

    table = duel().use("Flame", at="B").take("B counters")
    assert (table.asked, table["B"].left["sp"]) == (None, 15)
    assert duel().use("Meteor", at="B").end_turn().end_turn().asked == "A: hit_roll"
    assert (
        duel().use("Meteor", at="B").use("Counter A's spell", by="B").end_turn().end_turn().asked
        is None
    )


def test_a_lesser_summon_has_its_own_turn():
    table = ScriptedFight(make(primary="Summoner"), foe()).start().use("Call Wolf").end_turn()
    assert table.active == "A's Wolf"


def test_a_greater_summon_stands_in_drains_sp_and_breaks_free():
    table = (
        ScriptedFight(make(primary="Summoner", primary_level=3, sp=20), foe())
        .start()
        .use("Call Efreet")
        .end_turn()
        .end_turn()
    )
    with pytest.raises(Refusal, match="Only a ranged ability"):
        table.use("Bare hands", at="A")
    table.type("A's Efreet", "-6 water", 100)  # not doubled
    assert (table["A"].left["sp"], life(table, "A's Efreet")[0]) == (4, 60)
    assert life(table.type("A's Efreet", "-4", 1), "A's Efreet")[2] == ["broken_free"]
    with pytest.raises(Refusal, match="One greater summon"):
        table.end_turn().set("A", sp=20).use("Call Efreet")


def test_odds_equal_enumerating_the_attack():
    attacker, target = (
        make(right_arm="Flame brand", left_arm="Dirk"),
        foe(element="water", body="Leather armor"),
    )
    assert odds(attacker, target).loss == losses(
        ScriptedFight(attacker, target).start(), "flame-brand", {"status": 100}
    )


def test_building_and_advancing_in_the_window(start, campaign):
    campaign.add("add", [make()])
    campaign.save()
    window = start()
    editor, build = window.characters.editor, open_tab(window, "Build")
    for box, name in ((build.race, "Elf"), (build.primary, "Warrior"), (build.secondary, "Rogue")):
        choose(box.box, name)
    type_in(build.levels["primary"].spin, "2", enter=True)
    assert editor.problems.rows[0].detail.startswith("200 more XP is spent")
    ledger = open_tab(window, "Ledger").ledger
    type_in(ledger.amount, "200")
    click(ledger.add)
    gear = open_tab(window, "Gear")
    click(gear.pack.shop)
    type_in(dialog(window).search, "broad", enter=True)
    dialog(window).reject()
    assert gear.purse.money.text() == "30"
    assert (editor.sheet.problems, editor.sheet.attributes["atk"].value) == ([], 10 + 4 + 6)


def test_a_summoner_who_spends_the_last_sp_cannot_hold_the_summon():
    table = (
        ScriptedFight(make(primary="Summoner", primary_level=3, sp=10), foe())
        .start()
        .use("Call Efreet", 1)
    )
    assert (table["A's Efreet"].side, life(table, "A's Efreet")[2]) == ("foes", ["broken_free"])


def test_a_weapon_adds_nothing_to_a_spell():
    casters = make(primary="Elementalist"), make(primary="Elementalist", right_arm="Broadsword")
    assert [set(odds(who, foe(), attack="Flame").loss) for who in casters] == [
        {0, *range(9, 19)}
    ] * 2


def test_a_pack_may_declare_a_further_stat():
    (who := make()).keep_copy(
        SYSTEM.entry_kinds["stat"](
            kind="stat", id="luck", name="Luck", origin="homebrew", baseline=3
        )
    )
    assert totals(who)["luck"] == 3


def test_the_last_sp_is_spent_even_on_a_spell_that_is_countered():
    summoner = make(primary="Summoner", primary_level=3, sp=14)
    table = ScriptedFight(summoner, foe(primary="Elementalist", primary_level=2, sp=20)).start()
    while table.active != "A":
        table.end_turn()
    table.use("Call Efreet").end_turn()
    while table.active != "A":
        table.end_turn()
    table.use("Gloom", at="B", allowed_by_gm=True).take("B counters")
    assert "can hold A's Efreet no longer" in table.encounter.state.open.question.title
