"""Playing on a lone sheet."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import ApplyTyped, Edit, Rest, Use
from arpdesk.engine.solo import SELF, in_brief, play_alone
from arpdesk.systems import sheet_of
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.content.effects import Aid
from arpdesk.systems.arpijia.play.recovery import BankAp
from tests.support import edited, make
from tests.table import ScriptedFight, played

ADVANCED = {"armor_rules": "advanced"}


def typed(hero, *lines, **answers):
    return played(hero, *(ApplyTyped([SELF], line) for line in lines), **answers)


def left(hero, *pools):
    return [sheet_of(hero).pools[pool].current for pool in pools]


def test_example_6_the_helm_breaks_and_health_loses_40():
    hero = typed(make(armor="medium", options=ADVANCED), "-50 blade", dice=[20])
    assert left(hero, "head", "health", "torso") == [0, 10, 40]


def test_basic_armor_drains_torso_arms_legs_head_shield_and_then_health():
    hero = make(armor="light", shield="buckler")
    order = ("torso", "arms", "legs", "head", "shield", "health")
    assert left(typed(hero, "-52"), *order) == [0, 0, 0, 3, 25, 50]
    assert left(typed(hero, "-81"), *order) == [0, 0, 0, 0, 0, 49]


def test_magical_damage_skips_armor_unless_the_piece_stops_it():
    assert left(typed(make(armor="heavy"), "-35 faerie fire"), "torso", "health") == [80, 15]
    warded = make(armor="heavy", head="Warding circlet")
    assert left(typed(warded, "-35 soul"), "head", "torso", "health") == [0, 80, 45]


def test_resistance_halves_rounding_down_before_armor():
    hero = typed(make(lineage="Emberkin", head="medium"), "-35 burning head")
    assert left(hero, "head", "health") == [0, 55 - 7]


@pytest.mark.parametrize(
    "line", ["-35 blade head", " − 35  HEAD Blade ", "-35 bla helm", "-35blade head"]
)
def test_damage_can_be_typed_loosely(line):
    assert left(typed(make(armor="medium"), line), "head", "health") == [0, 25]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("35", "Type −35"),
        ("-3.5", "Type −35"),
        ("-1,200", "Type −35"),
        ("-35 blaed", "Did you mean Blade"),
        ("-35 head legs", "one piece"),
        ("+20 head", "only a number"),
    ],
)
def test_what_cannot_be_read_is_refused(line, message):
    with pytest.raises(Refusal, match=message):
        typed(make(), line)


def test_health_stops_at_0_and_healing_starts_from_there():
    dying = typed(make(), "-500")
    assert (dying.life, left(dying, "health")) == ("dying", [0])
    healed = typed(played(dying, Edit(SELF, {"dying": 2})), "+20")
    assert (healed.life, healed.dying_points, left(healed, "health")) == ("up", 0, [20])
    assert left(typed(healed, "+999"), "health") == [50]


def test_a_new_maximum_neither_starts_nor_ends_dying():
    hero = make(class_="Battle Breaker", level=5)
    hurt = edited(typed(hero, "-200"), lambda h: setattr(h, "level", 1))
    assert (hurt.life, left(hurt, "health")) == ("up", [1])
    assert left(edited(hurt, lambda h: setattr(h, "level", 5)), "health") == [220 - 200]
    dying = edited(typed(hero, "-999"), lambda h: setattr(h, "level", 9))
    assert (dying.life, left(dying, "health")) == ("dying", [0])


def test_an_npc_at_0_is_out_unless_npcs_roll():
    assert typed(make(kind="npc"), "-50").life == "out"
    assert typed(make(kind="npc", options={"npcs_roll_dying": True}), "-50").life == "dying"


def test_three_dying_points_are_death_which_healing_does_not_undo():
    dead = played(typed(make(), "-50"), Edit(SELF, {"dying": 3}))
    with pytest.raises(Refusal, match="dead"):
        typed(dead, "+10")


def test_rest_restores_spirit_a_minute_and_no_armor():
    hero = typed(make(spirit=3, head="light"), "-45")
    assert left(played(hero, Rest(SELF, 10)), "health", "head") == [40, 0]


@pytest.mark.parametrize(("seconds", "roll", "banked"), [(6, 3, 3), (30, 2, 5), (30, 17, 10)])
def test_banking_ap(seconds, roll, banked):
    assert played(make(), BankAp(SELF, seconds), dice=[roll]).ap == banked


def test_a_potion_heals_and_is_used_up():
    hero = typed(make(items="Healing potion, Healing potion"), "-45")
    hero = played(hero, Use(SELF, f"use {hero.gear[0].id}"))
    assert (left(hero, "health"), hero.gear[0].count) == ([45], 1)


def test_no_location_is_rolled_for_one_who_has_only_a_shield():
    hero = make(shield="Shield", options=ADVANCED)
    shield = left(hero, "shield")
    assert in_brief(play_alone(SYSTEM, hero, ApplyTyped([SELF], "-10")), hero) == "Health 50 → 40"
    assert left(hero, "shield") == shield


def test_a_potion_that_heals_more_at_half_health_does_the_same_on_a_sheet_and_in_a_fight():
    """The bonus comes second, and the first 25 have lifted 10 of 50 past half by then."""

    def brew(hero):
        effects = [Aid(do="heal", flat=25), Aid(do="heal", flat=10, when="half_health")]
        potion = hero.content["healing-potion"]
        hero.content[potion.id] = potion.model_copy(update={"effects": effects})

    hero = typed(edited(make("Hero", items="Healing potion"), brew), "-40")
    in_a_fight = ScriptedFight(hero).start(1).use("Healing potion", at="Hero")["Hero"].body.health
    assert left(played(hero, Use(SELF, f"use {hero.gear[0].id}")), "health") == [in_a_fight] == [35]


def test_play_keeps_a_loss_that_a_lowered_maximum_hides():
    hero = typed(make(class_="Battle Breaker", level=5), "-200")
    banked = played(edited(hero, lambda h: setattr(h, "level", 1)), BankAp(SELF, 6))
    assert left(edited(banked, lambda h: setattr(h, "level", 5)), "health") == [220 - 200]
