"""`arpdesk play` in Illevar. Each call starts afresh from the saved files.

Quill is a level 6 Mage in a Woven robe: 30 HP, 25 ability points, hit score 5, 1 less damage.
"""

import json

import pytest

from arpdesk.storage.campaign import Campaign
from tests.support import edited


class Player:
    """Types lines for Quill, and reads the sheet that they leave."""

    def __init__(self, cli):
        self.cli = cli

    def __call__(self, *lines, dice=""):
        output = self.cli("play", "Quill", *lines, "--dice", dice, "--json")
        return "\n".join(json.loads(output)["log"])

    def refused(self, *lines):
        before = Campaign().find("Quill")
        message = self.cli("play", "Quill", *lines, fails=True)
        assert Campaign().find("Quill") == before
        return message

    @property
    def sheet(self):
        return json.loads(self.cli("show", "Quill", "--json"))

    @property
    def pools(self):
        return [pool["current"] for pool in self.sheet["pools"].values()]

    @property
    def statuses(self):
        return [condition["name"] for condition in self.sheet["conditions"]]

    def place_of(self, card):
        return [pile.place for pile in Campaign().find("Quill").gear if pile.entry == card]


@pytest.fixture
def play(cli):
    gear = "weapons=Oak wand", "armor=Woven robe", "items=Tonic x2", "abilities=Mend, Rally"
    cli("new", "illevar", "Quill", "class=Mage", "level=6", "money=200", *gear)
    return Player(cli)


def test_example_1_stun_loses_one_action_and_then_counts_down(play):
    play("gain Stun 3")
    assert "Stun 3: 4, 3, 6: it holds\nQuill loses the action" in play("turn", dice="4,3,6")
    assert "no action left" in play.refused("use Firebolt")
    assert play("turn", dice="3,8").endswith("Stun 2: 3, 8: shaken off")
    assert play.statuses == ["Stun 2"]
    play("use Firebolt", "end", dice="5,5")
    assert play.statuses == ["Stun 1"]


@pytest.mark.parametrize(
    ("strength", "die", "said"),
    [
        (6, 9, "Strength check 15 against 15: passes"),
        (6, 8, "Strength check 14 against 15: fails"),
        (20, 1, "Strength check 21 against 15: it fails, as the die is a 1"),
        (20, 2, "Strength check 22 against 15: passes"),
    ],
)
def test_examples_2_and_4_checks_against_15(cli, strength, die, said):
    cli("new", "illevar", "Quill", f"strength={strength}")
    assert said in Player(cli)("check strength against 15", dice=die)


@pytest.mark.parametrize(("n", "chance"), [(3, "34.3%"), (2, "64%"), (1, "90%")])
def test_example_3_the_sheet_gives_the_chance_to_act(play, n, chance):
    play(f"gain Stun {n}")
    assert chance in play.sheet["conditions"][0]["text"]


def test_a_check_needs_no_number_and_initiative_adds_agility(play):
    assert "Speed check 7" in play("roll speed", dice=4)
    assert "= 5" in play("grant Ring of grace", "initiative", dice=4)


def test_an_attack_is_rolled_paid_for_and_called_out(play):
    log = play("gain Brawn 2", "gain Weak 1", "use Thunderclap", dice="6,3")
    assert f"{6 + 3} to hit, {3 + 2 + 2 - 1} damage, gives Stun 3" in log
    assert (play.pools, log.count("25 → 22"), play.statuses) == ([30, 22], 1, ["Brawn 2", "Weak 1"])


@pytest.mark.parametrize(("line", "die"), [("use Frost", 1), ("use Frost miss", 9)])
def test_a_miss_is_paid_for_and_rolls_no_damage(play, line, die):
    log = play(line, dice=die)
    assert "misses" in log and "amage" not in log and play.pools == [30, 22]


def test_a_card_for_all_enemies_is_rolled_for_each_and_paid_for_once(play):
    log = play("use Wildfire targets 2", dice="7,5,4,8")
    assert "Enemy 1: 10 to hit, 8 damage" in log and "Enemy 2: 7 to hit, 11 damage" in log
    assert play.pools == [30, 19]


@pytest.mark.parametrize(
    ("line", "pools"),
    [("use Mend", [28, 23]), ("use Mend on ally", [20, 23]), ("use Tonic", [30, 25])],
)
def test_a_card_for_an_ally_heals_its_holder_unless_it_is_for_another(play, line, pools):
    play("-10 direct", line)
    assert play.pools == pools


def test_a_card_for_all_allies_includes_its_holder(play):
    assert "Each ally: gives Brawn 2" in play("use Rally")
    assert play.statuses == ["Brawn 2"]


def test_a_tonic_heals_in_full_after_the_maximum_has_fallen(play):
    campaign = Campaign()
    campaign.add("wound", [edited(campaign.find("Quill"), lambda who: who.lost.update(hp=35))])
    campaign.save()
    play("use Tonic anyway")
    assert play.pools[0] == 10


def test_actions_are_counted_only_in_a_turn(play):
    play("use Mend", "use Tonic", "use Frost", "turn", "use Tonic")
    assert "no action left" in play.refused("use Oak wand")
    play("check agility", "use Oak wand anyway", "end", "use Mend")
    assert play.place_of("tonic") == []


def test_the_frozen_play_no_card_even_between_turns(play):
    assert "frozen" in play.refused("gain Freeze", "use Tonic")


@pytest.mark.parametrize(
    ("line", "hp", "statuses"),
    [
        ("4 for 7 Poison 3", 30, []),
        ("5 for 7", 24, []),
        ("8 to hit, 7 damage, gives Poison 3 for 2, Weak 1", 24, ["Poison 3", "Weak 1"]),
        ("5 for 40 stun 2", 0, []),
    ],
)
def test_an_attack_on_the_sheet_meets_its_hit_score_and_armor(play, line, hp, statuses):
    play(line)
    assert (play.pools[0], play.statuses) == (hp, statuses)


def test_being_attacked_ends_a_turn_that_was_left_open(play):
    play("turn", "9 for 1 Poison 3", "turn")
    assert (play.pools[0], play.statuses) == (30, ["Poison 3"])
    play("end")
    assert (play.pools[0], play.statuses) == (27, ["Poison 2"])


def test_a_fixed_amount_and_a_fresh_status_last_between_commands(play):
    for line in ("turn", "gain Poison 2 for 5", "turn", "turn", "turn", "end"):
        play(line)
    assert (play.pools[0], play.statuses) == (30 - 3 * 5, [])


def test_ability_points_return_only_when_they_are_refilled(play):
    play("-4 direct", "use Wildfire", "-2 ap", "gain Poison 4", "new fight", "turn")
    assert (play.pools, play.statuses) == ([26, 17], [])
    play("refill")
    assert play.pools == [26, 25]


def test_the_store_equips_what_has_a_free_slot_and_pays_half(play):
    play("buy rimed staff", "buy oak wand", "buy mace", "sell oak wand")
    assert [play.place_of(id) for id in ("rimed-staff", "oak-wand", "mace")] == [
        ["equipped"],
        ["equipped"],
        ["carried"],
    ]
    assert Campaign().find("Quill").money == 200 - 44 - 30 - 24 + 15


def test_a_worn_status_comes_and_goes_with_its_card(play):
    play("-10 direct", "grant Mending band", "turn", "turn", "end")
    assert (play.pools[0], play.statuses) == (22, ["Regen 1"])
    assert "Mending band is equipped" in play.refused("lose Regen")
    play("stash band", "turn", "end")
    assert (play.pools[0], play.statuses, play.place_of("mending-band")) == (22, [], ["stash"])
    play("equip band")
    assert play.statuses == ["Regen 1"]


def test_any_ability_can_be_granted_and_taken_back(play):
    play("grant Cleave", "grant Frost+", "use Cleave", "use Frost+")
    assert play.pools == [30, 25 - 2 - 2]
    play("revoke Frost+", "use Frost")
    assert play.pools == [30, 25 - 2 - 2 - 3]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("use Firebalt", "Firebolt"),
        ("gain Poisn 3", "Poison"),
        ("gain Stun 21", "at most 20"),
        ("gain Stun 21 for 2", "at most 20"),
        ("8 for lots", "8 for 7"),
        ("2 for 7 fire", "fire"),
        ("-6 blade", "blade"),
        ("check luck", "luck"),
        ("check speed 0", "from 1 to 99"),
        ("check", "check agility 8"),
        ("refil", "refill"),
        ("equip tonic", "cannot be equipped"),
        ("equip wand", "no Oak wand to equip"),
        ("unequip", "unequip mace"),
        ("grant Firebolt", "has Firebolt+ already"),
        ("grant Fireball", "Firebolt"),
        ("revoke Frost", "Frost"),
        ("buy 2 full plate", "80 more"),
    ],
)
def test_a_bad_line_is_named_and_harmless(play, line, named):
    assert named in play.refused("-3", line)


def test_equipping_keeps_to_the_slots_and_the_class(play):
    assert "cannot equip Mace" in play.refused("grant Mace", "equip mace")
    assert "Only one headgear" in play.refused("grant Iron cap", "grant Sage's hat", "equip hat")
