"""`arpdesk play` in Arpijia. Each call is a process of its own, so the state must last."""

import json

import pytest

from arpdesk.core.character import MAX_LOG_LINES
from arpdesk.storage.campaign import Campaign


@pytest.fixture
def hero(cli, campaign):
    """Makes the character "Hero", and returns a function that plays it and gives the log."""

    def play(*lines, dice="", fails=False):
        said = cli("play", "Hero", *lines, "--json", "--dice", dice, fails=fails)
        return said if fails else "\n".join(json.loads(said)["log"])

    def make(*fields, **options):
        game = campaign.game("arpijia")
        campaign.change("options", campaign.with_options(game, game.options(**options)))
        campaign.save()
        cli("new", "arpijia", "Hero", *fields)
        play.sheet = lambda: json.loads(cli("show", "Hero", "--json"))
        play.left = lambda *pools: [play.sheet()["pools"][pool]["current"] for pool in pools]
        play.conditions = lambda: [each["name"] for each in play.sheet()["conditions"]]
        return play

    return make


def test_example_1_a_battle_breakers_turn(hero):
    play = hero("abilities=Taunt, Rage, Primal Crush, Whirl", "strength=3")
    play("turn", "use taunt", dice="4")
    play("USE RAGE", "use Primal Crush")
    log = play("use Whirl targets 3", dice="10,2,11,3,12,4")
    assert all(f"{total} to hit" in log for total in (15, 16, 17))
    assert "d20 (2) + 3 Strength = 5" in log and "Knocked Down" in log
    assert (play.left("ap"), play.conditions()) == ([0], ["Rage"])


def test_example_2_hungering_blade_on_an_injured_foe(hero):
    play = hero("abilities=Unholy Decay, Hungering Blade", "damage=5")
    play("+6 ap", "turn", "use Unholy Decay", dice="1")
    assert "5 held + 2d4 (2 + 3) = 10" in play("turn", dice="2,3")
    log = play("use Hungering Blade stack 4 injured", dice="5")
    assert "17 to hit, 99 Blade and 98 Necrotic" in log.splitlines()
    assert play.left("ap") == [5]


def test_an_attack_on_a_foe_of_unknown_health_gives_both_damages(hero):
    play = hero("abilities=Hungering Blade", "damage=5")
    log = play("turn", "use Hungering Blade", dice="1,5")
    assert "9 to hit, 50 Blade\nIf the target is injured: 9 to hit, 50 Blade and 50 Necrotic" in log


def test_example_3_an_evasion_roll_with_four_extra_ap(hero):
    play = hero()
    log = play("+5 ap", "20 for 45 blade evade 4", dice="11")
    assert "d20 (11) + 5 Evasion + 8 stack = 24, succeeds" in log
    assert play.left("health", "ap") == [50, 0]


def test_example_4_a_move_of_45_feet(hero):
    play = hero()
    assert "45 ft" in play("turn", "use move stack 3", dice="4") and play.left("ap") == [0]


def test_example_6_the_helm_breaks(hero):
    play = hero("armor=medium", armor_rules="advanced")
    play("17 for 50 blade", dice="20")
    assert play.left("head", "health") == [0, 10]


@pytest.mark.parametrize(("total", "health"), [(5, 50), (6, 40)])
def test_an_attack_must_beat_evasion(hero, total, health):
    play = hero()
    play(f"{total} for 10 blunt")
    assert play.left("health") == [health]


def test_a_block_takes_the_hit_on_the_shield_and_primal_fury_follows(hero):
    play = hero("shield=shield", "abilities=Primal Fury", armor_rules="advanced")
    play("+3 ap", "11 for 15 piercing block")
    assert play.left("shield", "health", "ap") == [35, 50, 3]


def test_a_natural_20_doubles_before_shielding_and_resistance(hero):
    play = hero("lineage=Emberkin")
    play("+5 shielding", "25 for 21 burning natural 20")
    assert play.left("health") == [55 - (21 * 2 // 2 - 5)]


def test_the_second_attack_costs_double_across_commands_and_resets_with_the_turn(hero):
    play = hero()
    play("turn", "use plain attack", dice="4")
    play("use plain attack")
    assert play.left("ap") == [1]
    assert "needs 4 AP, and Hero has 1" in play("use plain attack", fails=True)
    play("turn", "use plain attack", dice="1")
    assert play.left("ap") == [1]


def test_limits_last_until_their_span_ends(hero):
    play = hero("abilities=Rage, Second Wind")
    play("turn", "use Rage", "use Second Wind", dice="4")
    assert "once a round" in play("use Rage", fails=True)
    play("turn", "use Rage", dice="4")
    assert "once a fight" in play("use Second Wind", fails=True)
    play("new fight", "turn", "use Second Wind")


def test_an_attack_needs_a_turn_and_an_item_does_not(hero):
    play = hero("items=Healing potion")
    assert "not Hero's turn" in play("+5 ap", "use plain attack", fails=True)
    play("-45", "use healing potion")
    assert (play.left("health"), play.sheet()["carried"]) == ([45], [])
    assert "to hit" in play("use plain attack anyway")


def test_what_follows_a_hit_does_not_follow_a_miss(hero):
    play = hero("abilities=Drain Life", "health=200", "ap_max=20")
    play("-150", "+15 ap", "turn", "use Drain Life miss", dice="1,10")
    assert play.left("health") == [50]
    play("use Drain Life", dice="10")
    assert play.left("health") == [70]


def test_rage_changes_the_sheet_with_its_source_until_the_next_turn(hero):
    play = hero("abilities=Rage")
    play("turn", "use rage", "end", "-10")
    assert {"name": "Rage", "amount": 5} in play.sheet()["bonuses"]["hit"]["sources"]
    assert play.left("health") == [30]
    play("turn")
    assert (play.conditions(), play.sheet()["bonuses"]["hit"]["value"]) == ([], 0)


def test_a_condition_made_on_the_spot_counts_its_turns(hero):
    play = hero()
    play("gain Blessed: +2 to hit, -1 evasion for 2 turns from Mira")
    [condition] = play.sheet()["conditions"]
    assert (condition["giver"], condition["lasts"]) == ("Mira", "2 turns left")
    assert play.sheet()["attributes"]["evasion"]["value"] == 4
    totals = [play("turn", "use plain attack", dice="4,10") for _ in range(3)]
    assert ["12 to hit" in log for log in totals] == [True, True, False]


def test_conditions_travel_in_the_file(hero, cli, tmp_path):
    play = hero()
    play("gain knocked down", "+2 to hit for 3 turns", "+7 shielding", "counter arrows 12")
    before = play.sheet()
    cli("export", "Hero", "-o", tmp_path / "hero.json")
    cli("campaign", "new", "Elsewhere")
    cli("import", tmp_path / "hero.json")
    assert play.sheet() == before and before["counters"] == {"arrows": 12}
    play("lose Knocked Down")
    assert play.conditions() == ["+2 to hit"]


def test_a_spreadsheet_does_not_make_a_condition_permanent(hero, cli, tmp_path):
    play = hero()
    play("gain +3 evasion")
    cli("export", "Hero", "-o", tmp_path / "hero.csv")
    cli("import", tmp_path / "hero.csv")
    play("lose +3 evasion")
    assert play.sheet()["attributes"]["evasion"]["value"] == 5


def test_the_dying_roll_starts_the_turn(hero):
    play = hero()
    play("-50", "turn", "turn", dice="9,3")
    assert play.sheet()["dying_points"] == 2
    play("turn", dice="10")
    assert "cannot act" in play("use move", fails=True) and play.left("health", "ap") == [1, 0]


@pytest.mark.parametrize(
    ("line", "dice", "left"),
    [
        ("-30 blade 12 necrotic", "", [0, 28]),
        ("-30 blade, 12 necrotic +5", "", [0, 33]),
        ("-2d6+1 psychic", "3,4", [20, 42]),
        ("-d6 blade + 2d4 faerie fire", "6,1,2", [14, 47]),
        ("−5 TORSO", "", [15, 50]),
        ("-5 health", "", [20, 45]),
    ],
)
def test_typed_damage_may_be_mixed_or_rolled(hero, line, dice, left):
    play = hero("torso=light")
    play(line, dice=dice)
    assert play.left("torso", "health") == left


def test_a_roll_adds_attributes_and_willpower_rerolls_it(hero):
    play = hero("strength=7", "willpower=1")
    log = play("roll d20+strength-2", "reroll", dice="3,15,9,9")
    assert "(3) + 7 Strength − 2 = 8" in log and "(15) + 7 Strength − 2 = 20" in log
    assert "Willpower" in play("roll d20", "reroll", fails=True)


def test_counters_count(hero):
    play = hero()
    play("counter Arrows 3", "-1 arrow", "+5 arrows", "-6 arrows")
    assert play.sheet()["counters"] == {"Arrows": 1}
    assert "only 1 Arrows" in play("-2 arrows", fails=True)
    play("counter arrows remove")
    assert play.sheet()["counters"] == {}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tunr", ["“tunr”", "“turn”"]),
        ("use Rgae", ["“Rgae”", "Did you mean Rage"]),
        ("use plain attack stak 2", ["“stak”", "“stack”"]),
        ("use plain attack stack 9", ["needs 10 AP"]),
        ("use plain attack stack -1", ["from 0 to 99"]),
        ("use rage stack 1", ["cannot be stacked"]),
        ("gain knoked down", ["“knoked down”", "Knocked Down"]),
        ("gain +2 to hti", ["“hti”"]),
        ("gain +20 health for 2 turns", ["“health”"]),
        ("lose rage", ["does not have Rage"]),
        ("17 for 45 blaed", ["“blaed”", "Blade"]),
        ("17 for 45 blade evad 2", ["“evad”", "evade"]),
        ("17 for 45 blade evade 9", ["needs 10 AP"]),
        ("17 for 45 blade block", ["advanced"]),
        ("17 for blade", ["17 for 45 blade"]),
        ("roll d20+strenght", ["“strenght”", "Strength"]),
        ("roll 999d6", ["100 dice"]),
        ("money -35 potions", []),
        ("35", ["“-35”"]),
        ("heal 20", ["“heal”", "“+20”"]),
        ("undo", ["Ctrl+Z"]),
        ("turn 3", ["“turn dice 3”"]),
        ("bank 12", ["“bank 6” or “bank 30”"]),
        ("rest a bit", ["“a bit”", "8 hours"]),
        ("use plain attack targets 3", ["not aimed at several"]),
        ("17 for 45 blade evade twice", ["“evade 2”"]),
        ("17 for 45 blade head", ["“dice 20”"]),
        ("gain +1d4 to hit", ["“+1d4 to hit” is not a change"]),
        ("rage", ["“use Rage”"]),
        ("", ["characters"]),
        ("-" + "9" * 500, ["200 characters"]),
    ],
)
def test_a_refused_line_names_its_cause_and_nothing_changes(hero, home, line, words):
    play = hero("abilities=Rage")
    before = {path: path.read_bytes() for path in home.rglob("characters/*.json")}
    message = play("-5", "turn", line, dice="4", fails=True)
    assert all(word in message for word in words), message
    assert before == {path: path.read_bytes() for path in home.rglob("characters/*.json")}


def test_a_face_that_the_die_lacks_is_refused(hero):
    assert "A d4 shows 1 to 4" in hero()("turn", dice="5", fails=True)


def test_the_stored_log_keeps_its_latest_lines(hero):
    play = hero()
    play(*["roll 1"] * MAX_LOG_LINES, "roll 77")
    log = Campaign().find("Hero").log
    assert len(log) == MAX_LOG_LINES and log[-1].endswith("77 = 77")


@pytest.mark.parametrize(
    ("line", "dice", "left"),
    [
        ("17 to hit, 9 Blade and 8 Necrotic", "", [13, 5]),
        ("17 to hit for 9 blade", "", [21, 5]),
        ("25 to hit, 9 Blade, critical on a natural 20", "", [12, 5]),
        ("20 for 9 blade, evade +4", "11", [30, 0]),
        ("20 for 9 blade dodge stack 4", "11", [30, 0]),
        ("+5 hp", "", [35, 5]),
        ("rest 1 hour", "", [50, 5]),
        ("rest for 7 min", "", [37, 5]),
        ("next turn", "2", [30, 7]),
        ("use potion", "", [50, 5]),
    ],
)
def test_lines_as_players_say_them(hero, line, dice, left):
    play = hero("items=Healing potion")
    play("-20", "+5 ap", line, dice=dice)
    assert play.left("health", "ap") == left


def test_a_word_of_a_name_never_picks_the_wrong_thing(hero):
    play = hero("abilities=Sure Strike, Heavy Strike", "weapons=Dagger")
    assert "could be" in play("turn", "use strike", fails=True)
    assert "Did you mean Drop Dagger" in play("use dagger", fails=True)


def test_an_attribute_alone_is_rolled_with_a_d20(hero):
    assert "(12) + 7 Strength = 19" in hero("strength=7")("roll Strength", dice="12")


def test_a_condition_is_described_with_its_givers_damage(hero):
    play = hero("damage=5")
    assert "take 5 (0.5×DM)" in play("gain poisoned")  # an absent giver has Damage 1
    assert "take 5 (0.5×DM)" in play.sheet()["conditions"][0]["text"]
    play("turn")
    assert play.left("health") == [45]


def test_a_condition_made_on_the_spot_can_last_until_the_next_turn(hero):
    play = hero()
    play("turn", "gain +2 evasion until my next turn", "gain Shaken: -1 to hit until next turn")
    play("end")
    assert play.conditions() == ["+2 evasion", "Shaken"]
    play("turn")
    assert play.conditions() == []
