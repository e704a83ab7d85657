"""Durations and triggers. Expected values are worked out by hand from the rulings."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Hide
from arpdesk.engine.sheet_commands import Gain
from arpdesk.systems import sheet_of
from tests.tainted_arena.fights import fight, foe, knowing, life, make, tags


def next_round(table):
    return table.end_turn().end_turn()


def test_a_boost_ends_with_its_last_turn_and_works_once_a_fight():
    table = next_round(next_round(fight(make(abilities="Frenzy"), foe()).use("Frenzy")))
    assert table["A"].attack("bare-hands").die == 10 + 10  # this is its third turn
    assert next_round(table)["A"].attack("bare-hands").die == 10
    with pytest.raises(Refusal, match="once a fight"):
        table.use("Frenzy")


@pytest.mark.parametrize(("dice", "eva"), [([18, 1], 17 - 15), ([17], 17)])
def test_an_ability_runs_on_its_target_only_if_it_hits(dice, eva):
    table = fight(make(abilities="Hamstring", sp=2), foe()).use("Hamstring", *dice, at="B")
    assert next_round(table).end_turn()["B"].value("eva").value == eva  # in B's second turn
    assert table.end_turn()["B"].value("eva").value == 17


def test_an_allys_sheet_keeps_a_boost_that_it_could_not_cast():
    table = fight(make(abilities="Blessing", sp=3), make("C"), foe()).use("Blessing", at="C")
    sheet = sheet_of(table.sheet_after("C"))
    assert sheet.attributes["acc"].value == 5 + 3
    assert sheet.conditions[0].title == "Blessing from A, 3 turns left"


def test_a_hidden_giver_is_not_named_on_a_sheet():
    table = fight(make(), foe("Zqlurker", abilities="Hamstring", sp=2)).do(Hide(["c2"], on=True))
    table.end_turn().do(Gain("c1", "Burned", giver_id="c2")).use("Hamstring", 90, 1, at="A")
    assert tags(table, "A") == ["Burned", "Hamstring"]
    assert "Zq" not in table.sheet_after("A").model_dump_json()


@pytest.mark.parametrize(
    ("trigger", "after_a_hit", "after_a_miss"),
    [("hit", 26, 30), ("missed", 30, 26), ("critical", 30, 30), ("ally_hit", 30, 30)],
)
def test_a_targets_reaction_fires_on_its_own_trigger(trigger, after_a_hit, after_a_miss):
    def attacked(*dice):
        target = knowing(foe(), use="reaction", trigger=trigger, damage=5)
        return life(fight(make(), target).use("Bare hands", *dice, at="B"), "A")[0]

    assert (attacked(90, 1), attacked(1)) == (after_a_hit, after_a_miss)


def test_the_other_triggers_are_a_hit_of_its_own_a_hit_on_an_ally_and_its_turn():
    def reacting(who, trigger, **effect):
        return knowing(who, use="reaction", trigger=trigger, **effect)

    attacker, friend = reacting(make(), "hits", damage=5), reacting(foe("C"), "ally_hit", damage=7)
    table = fight(attacker, reacting(foe(), "turn", heals=2), friend).use(
        "Bare hands", 90, 1, at="B"
    )
    assert (life(table, "A")[0], life(table, "B")[0]) == (30 - 6, 30 - 5 - 4)
    assert life(table.end_turn(), "B")[0] == 21 + 2


def test_a_reaction_to_critical_condition_fires_even_for_the_stunned():
    table = fight(make(), foe(abilities="Second Wind")).type("B", "-35 blunt")
    assert (life(table, "B"), tags(table, "B"), table["B"].can_act) == ((8, 10), [], True)
    assert not table.type("B", "-9 blunt")["B"].can_act  # it works once a fight


def test_an_attack_that_heals_heals_its_user():
    table = fight(knowing(make(), use="offensive", damage=0, heals=4), foe()).set("A", ep=9)
    assert [life(table.use("Trick", 90, 1, at="B"), "A")[0], life(table, "B")[0]] == [13, 25]


@pytest.mark.parametrize(("standing", "sp", "offers"), [("always", 15, []), ("never", 20, [])])
def test_countering_can_be_set_to_always_or_never(standing, sp, offers):
    table = fight(make(primary="Elementalist"), foe(abilities="Dispel", sp=20))
    table.always("B", "counterspell", standing).use("Flame", at="B")
    assert (table["B"].left["sp"], table.offers) == (sp, offers)
