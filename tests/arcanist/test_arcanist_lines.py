"""The lines of `arpdesk play`. A plain character has Health 20, skills of 7 and checks of 9."""

import json
from pathlib import Path

import pytest

from arpdesk.storage.campaign import Campaign
from tests.arcanist.fights import make, with_state
from tests.test_fillable import Viewer


@pytest.fixture
def play(cli, campaign):
    """Runs lines for A, who is made from the fields of the first call. Dice are single faces."""

    def play(*lines, dice="", fails=False, points=0, **fields):
        if not campaign.roster():
            options = {"protagonist_points": bool(points)}
            hero = with_state(make(options=options, **fields), protagonist_points=points)
            campaign.change(
                "options", campaign.with_options(campaign.game("arcanist"), hero.options)
            )
            campaign.add("add", [hero])
            campaign.save()
        return cli("play", "A", *lines, "--dice", ",".join(dice), fails=fails)

    play.shown = lambda: json.loads(cli("show", "A", "--json"))
    play.pool = lambda id: play.shown()["pools"][id]["current"]
    play.conditions = lambda: [each["name"] for each in play.shown()["conditions"]]
    return play


def test_example_1_strength_14_checks_at_13_and_costs_130(play):
    assert "(13) against 13, succeeds" in play("check strength", dice="661", strength=14)
    assert "(14) against 13, fails" in play("check str", dice="662")
    assert play.shown()["xp_left"] == 200 - 130


def test_example_2_skill_7_and_a_wound_check_of_6(play):
    assert "(7) against 7, succeeds" in play("use bare hands", dice="1241")
    assert "(7) against 6, fails" in play("wound check", dice="1245")
    assert play.conditions() == ["Broken arm"]


@pytest.mark.parametrize(
    "words", ["distance 16 cover light", "distance=16 cover=light", "light cover, distance 16 m"]
)
def test_example_3_skill_12_at_16_m_against_light_cover_needs_8(play, words):
    log = play(
        f"use Slug pistol {words}", dice="1223", dexterity=14, ranged=12, weapons="Slug pistol"
    )
    assert "(5) against 8 (12 Ranged − 2 cover − 2 range), succeeds" in log
    assert "A critical!" in log and "A hit for 3 damage, ranged" in log


def test_example_4_from_35_to_18_of_40_is_two_wound_checks(play):
    assert play("-5", health=40).count("wound check") == 0
    assert play("-17", dice="111111").count("wound check") == 2
    assert (play.pool("health"), play.conditions()) == (18, [])


def test_example_5_two_dodges_and_a_block_put_the_next_attack_at_minus_5(play):
    for defence in ("dodge", "dodge", "block"):
        play(f"{defence} miss", melee=12)
    assert play.conditions() == ["Attacks −5"]
    assert "against 7 (12 Melee − 2 dodge − 2 dodge − 1 block)" in play("turn", "use bare hands")
    assert "against 12," in play("turn", "use bare hands")


def test_a_defence_counts_for_the_next_turn_even_if_this_one_was_not_ended(play):
    assert "against 5 (" in play("turn", "dodge miss", "turn", "use bare hands")


@pytest.mark.parametrize(
    ("words", "number"),
    [("cover heavy", 7), ("cover=heavy flimsy=yes", 8), ("heavy cover flimsy +1", 9)],
)
def test_flimsy_cover_on_a_sheet(play, words, number):
    assert f"against {number} (" in play(f"use rail {words}", weapons="Rail rifle", ranged=12)


@pytest.mark.parametrize(
    ("line", "dice", "energy", "health"),
    [
        ("hit for 12", "", 0, 80 - (12 - 6 - 2)),
        ("hit for 12 melee", "", 6, 80 - (12 - 2)),
        ("9 for 12 evade", "124", 6, 80),
        ("hit for 12 dodge", "125", 0, 76),
        ("hit for 12 dodge +1", "125", 6, 80),
        ("hit for 12 melee block", "124", 6, 80 - (12 - 2 * 4 - 2)),
        ("hit for 12 melee block", "111", 6, 80),
        ("hit for 2d6+1 parry", "66634", 6, 80 - (8 - 2)),
        ("-12 melee blocked", "", 6, 78),
        ("-2d4+1", "12", 2, 80),
        ("-4 energy", "", 2, 80),
    ],
)
def test_an_attack_on_me(play, line, dice, energy, health):
    play(line, dice=dice, health=80, weapons="Riot shield", armor="Mesh suit", items="Belt shield")
    assert (play.pool("energy"), play.pool("health")) == (energy, health)


def test_a_block_that_works_waits_for_the_damage(play):
    assert "takes 8 off" in play("block", dice="124", weapons="Riot shield")
    play("-10")
    play("-1")
    assert play.pool("health") == 20 - 2 - 1


def test_a_critical_parry_strikes_back_without_its_penalty(play):
    log = play("parry", dice="1111244")
    assert "(7) against 7, succeeds" in log and "A hit for 4 damage, melee" in log
    assert "against 6 (" in play("use bare hands")
    assert "against 7," in play("use bare hands parried anyway")


def test_miss_means_that_the_defence_worked(play):
    assert "Damage" not in play("use bare hands miss", dice="112")


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("check dexterity", 9),
        ("roll dexterity", 9),
        ("check dex old maps", 13),
        ("CHECK Perception Knots -3", 8),
    ],
)
def test_a_check_with_a_skill_and_a_modifier(play, line, number):
    assert f"against {number}" in play(line, skills="Knots, Old maps, Old maps")


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("flat strength 12", "succeeds"),
        ("flat strength 13", "fails"),
        ("flat strength 13 +1", "succeeds"),
        ("pursue 10", "succeeds"),
        ("pursue 11", "fails"),
    ],
)
def test_a_flat_check_compares_a_score_and_rolls_nothing(play, line, verdict):
    log = play(line, strength=12)
    assert f"The flat check {verdict}" in log and "3d6" not in log


def test_a_situational_modifier_lasts_for_a_roll_or_for_some_turns(play):
    play("gain +3 to the next roll", "gain Smoke: -2 to attacks, +1 to dodge for 2 turns")
    assert "wound check: 3d6 (9) against 9" in play("-5", dice="333")
    assert "against 8 (7 base + 1 Smoke)" in play("dodge", dice="111")
    assert "against 3 (7 Melee − 2 dodge − 2 Smoke)" in play("turn", "use bare hands", "turn")
    assert play.conditions() == ["Smoke"]
    assert "against 7," in play("turn", "use bare hands")


def test_a_condition_has_a_giver_and_a_duration(play):
    play("gain grappled from Ridge cat", "gain staggered 1")
    shown = [(c["name"], c["giver"], c["lasts"]) for c in play.shown()["conditions"]]
    assert shown == [("Grappled", "Ridge cat", ""), ("Staggered", "", "1 turn left")]
    assert "cannot step aside" in play("dodge", fails=True)
    play("turn", "use break free", "move 2", "end", dice="124")
    assert play.conditions() == ["Moved 2 m"]


def test_sickness_is_a_condition(play):
    assert "against 7" in play("gain sick", "check strength")
    assert Campaign().find("A").sick
    assert "against 9" in play("lose sick", "check strength")


def test_a_mortal_injury_counts_down_between_commands(play):
    play("wound mortal injury", "turn")
    assert "Treat it first" in play("rest", fails=True)
    for _ in range(3):
        play("turn")
    assert not play.shown()["dead"]
    assert "dies of the mortal injury" in play("end")


def test_half_an_hour_wakes_the_unconscious(play):
    play("wound 8", "rest 29")
    assert play.conditions() == ["Unconscious"]
    play("rest 30")
    assert play.conditions() == []


def test_an_opportunity_attack_from_a_sheet_uses_up_the_next_attack(play):
    log = play("turn", "use opportunity moved 3", weapons="Slug pistol")
    assert "against 4 (7 Ranged − 3 its move)" in log
    assert "went on an opportunity" in play("turn", "use slug", fails=True)
    assert "against 7," in play("turn", "turn", "use slug")


def test_protagonist_points(play):
    assert "(13) against 13" in play("check strength", "reroll", dice="666661", points=10)
    play("-4", "cancel")
    assert "spends 5 to succeed" in play("use bare hands -20", "succeed")
    play("convert 2")
    assert (play.pool("health"), play.pool("protagonist"), play.shown()["xp_left"]) == (20, 1, 220)


def test_gear_is_bought_readied_and_stowed(play):
    play(
        "money +200",
        "buy mesh suit",
        "buy sabre",
        "stow sabre",
        "ready mesh suit",
        armor="Flight jacket",
    )
    assert (Campaign().find("A").money, play.shown()["load"]) == (200 - 100 - 40, 4)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("check", "attribute"),
        ("check strenght", "Did you mean strength?"),
        ("check knots", "check dexterity knots"),
        ("check strength sums", "“sums”"),
        ("check strength +99", "from -20 to 20"),
        ("flat strength", "flat strength 12"),
        ("pursue", "pursue 11"),
        ("move", "move 3"),
        ("move 6", "Speed is 5 m"),
        ("hit", "hit for 7"),
        ("hit for 7 mele", "Did you mean melee?"),
        ("hit for 7 ranged parry", "Only a melee attack"),
        ("dodge block", "“block”"),
        ("repulse", "grants Repulse"),
        ("-3 melee ranged", "both melee and ranged"),
        ("-3 blade", "“blade”"),
        ("use slug cover thick", "“thick”"),
        ("use slug cover", "After “cover”"),
        ("use slug cover full", "full cover"),
        ("use slug distance -4", "from 0 to 999"),
        ("cover light", "Only a fight keeps positions"),
        ("wound 11", "“11”"),
        ("treat broken arm", "does not have"),
        ("treat brain trauma", "for good"),
        ("gain broken arm 3", "takes no number"),
        ("gain +2 to luck", "“luck”"),
        ("cancel", "protagonist points"),
        ("reroll", "protagonist point"),
        ("convert 1", "no protagonist points"),
        ("ready sabre", "“sabre”"),
    ],
)
def test_a_bad_line_is_named_and_harmless(play, line, named):
    play("wound 9", weapons="Slug pistol", skills="Knots")
    before = Campaign().find("A")
    assert named in play("-1", line, fails=True)
    assert Campaign().find("A") == before


@pytest.mark.parametrize("layout", ["sheets", "phone"])
def test_the_energy_shield_lasts_in_a_file_and_in_a_form(play, cli, layout, monkeypatch, tmp_path):
    play("-4", items="Belt shield")
    cli("export", "A", "-o", "a.json")
    cli("export", "A", "--fillable", "--layout", layout, "-o", "a.pdf")
    form = Viewer(Path("a.pdf").read_bytes())
    assert form.values()["energy"] == "2"
    for path, left in (("a.json", 2), (form.type(energy="5").save(), 5)):
        monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / f"home {left}"))
        cli("import", path)
        assert play.pool("energy") == left
