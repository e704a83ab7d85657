"""Expected values are the rules' own, or worked out from them by hand."""

from fractions import Fraction

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Edit, Reorder
from arpdesk.engine.rules import rules_of
from arpdesk.systems import sheet_of
from arpdesk.systems.arcanist import SYSTEM, rules
from tests import support
from tests.support import choose, click, click_row, edited, open_tab, totals, type_in
from tests.table import ScriptedFight, losses


def make(name="A", **fields):
    return support.make(name, "arcanist", **fields)


def problems(who):
    return " ".join(problem.text for problem in sheet_of(who).problems)


def odds(attacker, target, **choices):
    return rules_of(SYSTEM).odds(
        attacker, target, {k: str(v) for k, v in choices.items()}, attacker.options
    )


def fight(attacker, target, **options):
    """Start a fight in which the attacker goes first, and the target is its foe."""
    table = ScriptedFight(attacker, target, **options).do(Edit("c2", side="foes"))
    return table.do(Reorder("c1", 0)).start()


def test_example_1_strength_14():
    who = make(strength=14)
    assert (totals(who)["fitness"], sheet_of(who).checks["Strength"], totals(who)["xp_spent"]) == (
        4,
        13,
        130,
    )
    assert totals(make(strength=11, options={"price_from": "new"}))["xp_spent"] == 30


def test_example_2_chances():
    assert rules.chance(totals(make())["melee"], True) == Fraction(35, 216)
    assert rules.chance(totals(make())["wound_check"], True) == Fraction(20, 216)
    assert rules.chance(7, False) == Fraction(20, 216)


def test_example_3_range_and_cover():
    shooter = make(dexterity=14, ranged=12, weapons="Slug pistol")
    assert (totals(shooter)["critical_range"], totals(shooter)["range"]) == (5, 14)
    assert odds(shooter, make(), distance=16, cover="light").hit == Fraction(56, 216)  # 8 or less


def test_example_4_two_wound_checks():
    table = ScriptedFight(make(health=40)).set("A", health=35).type("A", "-17")
    assert table.log.count("Health 35 → 18") == 1
    assert [
        rules.wound_checks(*hit, 40) for hit in ((35, 18), (31, 30), (30, 29), (0, 0), (40, 0))
    ] == [2, 1, 0, 1, 4]


def test_example_5_penalties_add_up_and_end_with_the_defenders_turn():
    table = fight(make(), make("B", kind="npc"))
    for defence in ("dodge", "dodge", "block"):
        table.use("Bare hands", defence, 18, at="B", allowed_by_gm=True)
    assert (
        table.end_turn()
        .use("Bare hands", "", at="A")
        .encounter.state.open.question.detail.startswith("Against 2:")
    )
    assert table.answer(18).end_turn()["B"].penalties == []


def test_selling():
    assert totals(make(strength=9))["xp_spent"] == -20
    assert "sold below 6" in problems(make(strength=5))
    played = edited(
        make(), lambda who: (setattr(who, "in_creation", False), who.set_score("strength", 9))
    )
    assert "sold after creation" in problems(played)


def test_a_score_is_bought_after_race_and_before_gear():
    who = make(race="Heavyworlder", strength=13, armor="Powered frame")
    assert (totals(who)["strength"], totals(who)["xp_spent"]) == (16, 35)


def test_prerequisites_and_overspending_are_problems():
    assert "Sharpshooter needs Dexterity 12 and Marksman" in problems(make(talents="Sharpshooter"))
    assert "20 XP more is spent" in problems(make(xp=10, talents="Marksman"))


def test_encumbrance():
    who = make(armor="Marine plate", weapons="Rail rifle")  # 12 against 10
    assert (
        totals(who)["speed"],
        sheet_of(who).checks["Dexterity"],
        sheet_of(who).checks["Willpower"],
    ) == (3, 7, 9)


def test_repulse_exists_only_when_granted():
    assert (totals(make())["repulse"], totals(make(talents="Warding Mind"))["repulse"]) == (0, 3)
    with pytest.raises(Refusal, match="cannot repulse"):
        odds(make(weapons="Force bolt"), make(), defense="repulse")


def test_a_block_then_the_energy_shield_then_armor():
    target = make("B", weapons="Sabre", armor="Flight jacket", items="Belt shield", health=80)
    table = fight(make(weapons="Rail rifle"), target).use("Rail rifle", "block", 7, 7, 12, at="B")
    assert table["B"].left == {"health": 80 - (12 - 2 - 6 - 1), "energy": 0, "protagonist": 0}
    assert table.end_turn()["B"].left["energy"] == 2


def test_a_critical_parry_strikes_back():
    table = fight(make(), make("B")).use("Bare hands", "parry", 7, 3, at="B")
    assert table.asked == "A: defence"


@pytest.mark.parametrize(
    ("weapon", "defence"),
    [("Shock maul", "block"), ("Rail rifle", "dodge"), ("Rail rifle", "block"), ("Force bolt", "")],
)
def test_odds_equal_enumerating_the_attack(weapon, defence):
    attacker = make(weapons=weapon, strength=12, melee=11, ranged=13)
    target = make(
        "B", dexterity=14, weapons="Sabre", armor="Mesh suit", items="Belt shield", health=7
    )
    expected = losses(
        fight(attacker, target),
        weapon.lower().replace(" ", "-"),
        {"defence": defence, "wound_check": 3},
        cover="medium",
    )
    assert (
        odds(attacker, target, cover="medium", **{"defense": defence} if defence else {}).loss
        == expected
    )


def test_wounds_change_the_numbers_and_stay_on_the_sheet():
    table = fight(make(), make("B", health=4)).use("Bare hands", "", 7, 1, 18, 6, at="B")
    assert (table["B"].stat("speed"), table["B"].stat("dodge")) == (2, 5)
    assert totals(table.sheet_after("B"))["speed"] == 2


def test_a_mortal_injury_kills_in_four_turns():
    table = ScriptedFight(make(), make("B")).set("A", {"Mortal injury": True}).start()
    states = [table.end_turn().end_turn()["A"].dead for _ in range(4)]
    assert states == [False, False, False, True]


def test_an_opportunity_attack_suffers_the_move_and_uses_up_the_next_attack():
    table = fight(make(), make("B", kind="npc", weapons="Slug pistol")).use("Move", stack=3)
    table.take("B: opportunity attack", "none", "none", 0, "no", "")
    assert table.encounter.state.open.question.detail.startswith("Against 4:")
    with pytest.raises(Refusal, match="went on an opportunity"):
        table.answer(18).end_turn().use("Slug pistol", at="A")


def test_protagonist_points():
    hero = edited(
        make(options={"protagonist_points": True}),
        lambda who: setattr(who, "protagonist_points", 2),
    )
    table = (
        fight(hero, make("B"), protagonist_points=True)
        .use("Bare hands", "", 12, at="B")
        .take("reroll at +4", 11, 2)
    )
    assert (table["A"].left["protagonist"], table["B"].left["health"]) == (1, 18)
    assert edited(hero, lambda who: who.convert_points(1)).xp_earned == 210


def test_building_and_advancing_in_the_window(start, campaign):
    campaign.add("add", [make()])
    campaign.save()
    window = start()
    build = open_tab(window, "Build")
    choose(build.race.box, "Human")
    type_in(build.scores["strength"].spin, "14", enter=True)
    click_row(build.talents, "Brawler")
    type_in(build.skill, "Knots", enter=True)
    assert build.xp_left.text() == f"{200 - 130 - 30 - 15} XP left"
    ledger = open_tab(window, "XP").ledger
    type_in(ledger.amount, "50")
    click(ledger.add)
    assert [row.aside for row in ledger.postings.rows][:3] == ["+50 XP", "−15 XP", "−30 XP"]
    strength = open_tab(window, "Play").checks.tiles.actions_shown[0]
    assert (strength.cost, strength.note) == ("13", "84%")  # 181 of 216


def test_another_race_during_creation_prices_the_raises_again():
    heavy = edited(
        make(strength=14), lambda who: who.choose("race", SYSTEM.library["heavyworlder"])
    )
    assert (totals(heavy)["strength"], totals(heavy)["xp_spent"]) == (16, 35 + 40 + 45 + 50)


def test_sickness_takes_no_talent_away():
    assert (
        problems(
            edited(
                make(race="Human", constitution=11, talents="Tough"),
                lambda who: setattr(who, "sick", True),
            )
        )
        == ""
    )


def test_a_number_is_the_total_whatever_it_depends_on():
    assert (
        totals(make(armor="Marine plate", weapons="Rail rifle", speed=6, encumbrance_limit=20))[
            "speed"
        ]
        == 6
    )


def test_full_cover_bars_only_a_direct_hit():
    assert odds(make(weapons="Slug pistol", ranged=12), make(), cover="full").hit == 0
    assert odds(make(weapons="Scatter grenade", ranged=12), make(), cover="full").hit == Fraction(
        35, 216
    )


def test_three_points_cancel_all_damage():
    hero = edited(
        make(options={"protagonist_points": True}),
        lambda who: setattr(who, "protagonist_points", 3),
    )
    table = fight(hero, make("B"), protagonist_points=True).use("Cancel all damage")
    assert table.type("A", "-3 direct")["A"].left["health"] == 20
