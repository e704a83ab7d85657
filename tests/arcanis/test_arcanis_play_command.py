"""Arcanis's lines, through `arpdesk play`. A plain character has 25 HP, and is hit on 14."""

import json

import pytest

CREW = "crew=Cap:captain:2, Pia:pilot:1, Odd"


@pytest.fixture
def new(cli):
    return lambda name, *fields: cli("new", "arcanis", name, *fields)


@pytest.fixture
def sheet(cli):
    return lambda name="A": json.loads(cli("show", name, "--json"))


@pytest.fixture
def hp(sheet):
    return lambda name="A": sheet(name)["pools"]["hp"]["current"]


@pytest.fixture
def held(sheet):
    return lambda name="A": [each["name"] for each in sheet(name)["conditions"]]


@pytest.mark.parametrize(("ac", "hit_on"), [(13, 7), (11, 9)])
def test_example_1_the_defenders_roll(cli, new, hp, ac, hit_on):
    new("A", f"ac={ac}")
    cli("play", "A", "defend 5, 10", "--dice", f"{hit_on},{hit_on + 1}")
    assert hp() == 20


def test_example_2_a_heal_wakes_the_unconscious(cli, new, sheet, hp):
    new("A"), new("B", "healer=yes")
    assert "Unconscious" in cli("play", "A", "-27") and hp() == -2
    assert "5 HP of healing for A." in cli("play", "B", "turn", "use heal on A")
    cli("play", "A", "+5")
    assert (hp(), sheet()["state"]) == (3, "")


def test_example_3_a_hundred_points_in_plate(cli, new, sheet, hp):
    new("A", "points=100", "actions=5", "ac=14", "hp=55", "armor=Plate")
    assert sheet()["attributes"]["points_spent"]["value"] == 100
    assert "10 damage, for 2 actions" in cli("play", "A", "turn", "attack all")
    cli("play", "A", "defend 5 x2", "--dice", "2,3")
    assert hp() == 50


def test_example_4_three_joined_actions_against_a_resistant_target(cli, new, hp):
    new("A", "actions=3", "caster=yes"), new("B", "resists=fire")
    cli("duel", "A", "B")
    cli("play", "A", "attack 3 fire", "--dice", "1")
    assert hp("B") == 25 - 13


@pytest.mark.parametrize(
    "line", ["attack 2", "Attack 2 actions", "use attack stack 1", "use attack at Bo stack 1"]
)
def test_actions_are_spent_until_the_next_turn_and_across_commands(cli, new, line):
    new("A", "actions=3")
    assert "10 damage" in cli("play", "A", "turn", line)
    assert "more than A has left" in cli("play", "A", line, fails=True)
    assert "15 damage" in cli("play", "A", "turn", "attack 3")


def test_my_shield_lasts_until_my_next_turn_and_defends_nobody_else(cli, new, hp, held):
    new("A", "actions=2", "shield=yes")
    cli("play", "A", "turn", "use shield")
    assert "one person in a round" in cli("play", "A", "use shield on B", fails=True)
    cli("play", "A", "end", "defend 5", "--dice", "13")
    assert (hp(), held()) == (25, ["Shield 2"])
    assert "Shield for B: AC +2" in cli("play", "A", "turn", "use shield on B")
    assert held() == []


def test_a_teammates_shield_spell_outlasts_one_turn_of_mine_and_not_two(cli, new, hp, held):
    new("A")
    cli("play", "A", "gain shield spell", "turn", "defend 3", "--dice", "1")
    assert (hp(), held()) == (25, ["Shield spell 2"])
    cli("play", "A", "turn")
    assert held() == []


def test_a_lone_ship_evades_next_round_and_shrouds_once_in_five(cli, new, hp, held):
    new("A", "hull=Scout", CREW)
    cli("play", "A", "turn", "use shroud", "use evasive action by Pia", "attack by Odd")
    cli("play", "A", "defend 30", "--dice", "8")
    assert hp() == 60 - 5
    cli("play", "A", "turn")
    assert held() == ["Evasive 4"]
    for turns_to_go in (4, 3, 2, 1):
        assert f"ready in {turns_to_go} turn" in cli("play", "A", "use shroud", fails=True)
        cli("play", "A", "turn")
    cli("play", "A", "use shroud", "use repair by Odd")
    assert (hp(), held()) == (60, ["Shroud 25"])


def test_a_lone_sheets_post_has_its_defence_its_turn_and_its_state(cli, new):
    new("A", "actions=2")
    cli("play", "A", "turn", "attack 2", "end")
    cli("play", "A", "defend 15 ice", "--dice", "14")
    post = cli("play", "A", "turn", "attack", "use block", "end", "--post")
    wanted = ["15 ice damage", "rolls 14", "5 damage, for 1 action", "HP 10/25 · AC 7 · Block 1"]
    assert [post.index(each) for each in wanted] == sorted(map(post.index, wanted))
    assert "10 damage" not in post


def test_a_spar_between_two_players_is_one_step_and_its_post_has_both_states(cli, new):
    new("A", "actions=2", "healer=yes"), new("B", "shield=yes")
    cli("duel", "A", "B", "--mode", "sparring")
    assert "no healing" in cli("play", "A", "use heal", fails=True)
    post = cli("play", "A", "attack", "attack", "end", "--dice", "3,20", "--post")
    for part in ("rolls 3", "rolls 20", "B is next", "A: HP 25/25 · AC 6", "B: HP 20/25 · AC 6"):
        assert part in post


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("defend", "Say what damage"),
        ("defend lots", "“lots” is not an attack's damage"),
        ("defend 5 x0", "from 1 to 20"),
        ("defend 5 x21", "from 1 to 20"),
        ("defend 9999999999", "not an attack's damage"),
        ("defend 10 fier", "Did you mean “fire”"),
        ("defned 10", "Did you mean “defend”"),
        ("17 for 15 fire", "Type “defend 15 fire”"),
        ("attack 0", "from 1 to 99"),
        ("attack 2", "more than A has left"),
        ("attack ice", "Only a caster"),
        ("attack by Odd", "Odd"),
        ("attack at me", "no foe"),
        ("use heal on B", "cannot do that"),
        ("gain shroud", "shroud"),
    ],
)
def test_a_bad_line_is_named_and_changes_nothing(cli, new, sheet, line, cause):
    new("A", "resists=fire")
    before = sheet()
    assert cause in cli("play", "A", "-5", line, fails=True)
    assert sheet() == before
