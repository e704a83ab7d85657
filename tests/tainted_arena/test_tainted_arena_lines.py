"""Play from a lone sheet, through `arpdesk play`. Each call reads the character's file afresh."""

import json

import pytest

from arpdesk.printing.document import Document
from arpdesk.storage.campaign import Campaign
from arpdesk.systems import sheet_of
from tests.tainted_arena.fights import make
from tests.test_fillable import Viewer, read

SUMMONER = {"primary": "Summoner", "primary_level": 3, "sp": 30}


class Player:
    """A character named A, played on the command line."""

    def __init__(self, cli, **fields):
        self.cli = cli
        (campaign := Campaign()).add("add", [make(**fields)])
        campaign.save()

    def __call__(self, *lines, dice="", fails=False):
        return self.cli("play", "A", *lines, *(["--dice", dice] if dice else []), fails=fails)

    @property
    def shown(self):
        return json.loads(self.cli("show", "A", "--json"))

    @property
    def pools(self):
        return tuple(pool["current"] for pool in self.shown["pools"].values())

    @property
    def conditions(self):
        return [each["name"] for each in self.shown["conditions"]]

    def stat(self, id):
        return self.shown["attributes"][id]["value"]


def test_example_1_one_roll_against_five(cli):
    play = Player(cli, primary="Warrior", primary_level=3)
    said = play("use Sweep against 72 80 54 33 65", dice="67")
    assert "misses Eva 72, misses Eva 80, hits Eva 54, hits Eva 33, hits Eva 65" in said


def test_example_2_atk_12_and_acc_4(cli):
    said = Player(cli, atk=12, acc=4)("use Bare hands", dice="50,12")
    assert "1d12 (12) +4 = 16" in said and "50 to hit, 16 Blunt" in said


def test_example_3_two_classless_humans(cli):
    play = Player(cli)
    play("17 for 15")
    assert play.pools == (30, 10, 0)
    play("18 to hit, 15 Blunt", "18 for 6")  # the most and the least that 1d10+5 gives
    assert play.pools == (30 - 14 - 5, 10, 0)


@pytest.mark.parametrize(("d100", "conditions"), [("23", ["Burned"]), ("24", [])])
def test_example_4_fire_on_water(cli, d100, conditions):
    (play := Player(cli, element="water"))("99 for 12 fire", dice=d100)
    assert (play.pools, play.conditions) == ((6, 10, 0), conditions)


def test_a_miss_rolls_no_damage_and_ends_the_offensive_phase(cli):
    play = Player(cli)
    assert "Damage" not in play("turn", "use Bare hands against 40", dice="40")
    assert "Offensive phase is over" in play("use Bare hands", fails=True)
    assert "Damage" not in play("turn", "use Bare hands miss")


def test_sp_and_boosts_last_between_commands_until_a_new_fight(cli):
    play = Player(cli, primary="Rogue", eva=20)
    play("turn", "use Blur")
    play("turn")
    assert (play.pools[2], play.stat("eva"), play.conditions) == (4 - 2 - 1, 20 + 15, ["Blur"])
    play("new fight")
    assert (play.pools[2], play.stat("eva"), play.conditions) == (4, 20, [])


def test_sp_comes_back_from_a_fillable_pdf():
    pdf = Document([make(primary="Priest")], fillable=True).pdf()  # 12 + 4 SP
    assert Viewer(pdf).values()["sp"] == "16"
    [filled], remarks = read(Viewer(pdf).type(sp="7").save())
    assert (sheet_of(filled).pools["sp"].current, remarks) == (7, [])
    assert Viewer(Document([filled], fillable=True).pdf()).values()["sp"] == "7"


def test_filling_lp_by_hand_ends_critical_condition(cli):
    (play := Player(cli))("-35 sharp", "+3 lp")
    assert (play.shown["state"], play.conditions) == ("Wounded", ["Wounded"])
    play("+1 lp")
    assert play.shown["state"] == ""


def test_a_reaction_for_sp_needs_a_word_or_a_standing_answer(cli):
    play = Player(cli, primary="Priest", primary_level=4, sp=9)
    assert "Retribution" not in play("99 for 3")
    assert "Retribution deals 4 Blunt Light" in play("99 for 3 react")
    assert "Retribution" not in play("99 for 3")
    play("reactions always")
    play("interpose 3 sharp")
    assert play.pools[2] == 9 - 2


def test_a_spell_charges_between_commands_and_can_be_countered(cli):
    play = Player(cli, primary="Elementalist", primary_level=5, sp=40, acc=5)
    play("turn", "use Meteor")
    assert play.conditions == ["Charging Meteor"]
    assert "60 to hit, 20 Blunt Fire" in play("turn", dice="60,3")
    assert "to hit" not in play("turn", "use Flame countered", "use Dispel")
    assert "releases" not in play("turn", "use Meteor", "lose charging", "turn")
    assert play.pools[2] == 40 - 14 - 4 - 5 - 14


def test_a_sheet_keeps_its_lesser_summons_and_plays_them(cli):
    play = Player(cli, **SUMMONER)
    play("turn", "use Call Wolf")
    assert "50 to hit, 15 Blunt" in play("wolf use Rend", dice="50,8")  # 8 + 5 Acc + 2
    assert "Offensive phase is over" in play("wolf use Rend", fails=True)
    play("turn", "use Call Wolf", "wolf use Rend", "wolf 2 26 for 5 sharp", "wolf 2 for 9")
    sheet = cli("show", "A")
    assert "Wolf, in the fight" in sheet and "EP 12/12" in sheet and "EP 7/12, LP 4/4" in sheet
    play("wolf -99")
    assert "controls Wolf 2." in play("wolf -1", fails=True)
    play("new fight")
    assert "in the fight" not in cli("show", "A")


def test_a_greater_summon_takes_a_sheets_hits_until_it_breaks_free(cli):
    play = Player(cli, **SUMMONER)
    play("turn", "use Call Efreet")
    play("31 for 8")
    play("31 for 6 ranged")
    assert play.pools == (36 - 5, 10, 30 - 10 - 8)
    assert "breaks free" in play("31 for 12")
    assert "One greater summon" in play("+20 sp", "turn", "use Call Efreet", fails=True)


def test_a_duels_post_holds_the_turns_of_a_summoner_and_its_summon(cli):
    play = Player(cli, **SUMMONER)
    cli("new", "tainted-arena", "B")
    cli("duel", "A", "B")
    post = play("use Call Wolf", "end", "wolf use Rend", "end", "--post", dice="18,8")
    assert post.index("A: Call Wolf") < post.index("A's Wolf: Rend at B") < post.index("B is next")
    assert post.endswith("B: EP 16/30 · LP 10/10 · Eva 17\n")  # 8 + 5 + 2 − 1 DR


def test_a_condition_has_a_giver_and_counts_down(cli):
    play = Player(cli)
    play("gain Slowed: -5 eva for 2 turns from Zed", "gain Poisoned", dice="7")
    slowed, poisoned = play.shown["conditions"]
    assert (slowed["giver"], slowed["lasts"], poisoned["name"]) == (
        "Zed",
        "2 turns left",
        "Poisoned 7",
    )
    play("turn", "end", "turn")
    assert play.stat("eva") == 17 - 5
    play("end")
    assert (play.stat("eva"), play.conditions) == (17, ["Poisoned 7"])


def test_the_shop_readies_what_is_bought_and_pays_half(cli):
    play = Player(cli)
    play("buy targe", "buy short sword", "buy healing draught", "get 3 troll teeth")
    assert (play.stat("atk"), play.stat("eva")) == (10 + 4, 17 + 5)
    play("sell short sword", "-21", "use healing draught")
    [who] = map(Campaign().character, Campaign().listings)
    assert (who.money, play.stat("atk"), play.pools[0]) == (100 - 20 - 35 - 25 + 17, 10, 10 + 15)
    assert [(who.content[pile.entry].name, pile.place) for pile in who.gear] == [
        ("Targe", "left_arm"),
        ("Troll teeth", "pack"),
    ]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("67 for", "67 for 12 sharp fire"),
        ("67 for 12 shrap", "shrap"),
        ("67 for 1.5", "67 for 12 sharp fire"),
        ("interpose", "interpose 12 sharp"),
        ("use Bare hands against 3 4", "not aimed at several"),
        ("use Call Wolf against 3", "Only an attack"),
        ("reactions maybe", "“ask”, “always” or “never”"),
        ("wolf use Rend", "controls no summon"),
        ("gain Odd: +2 luck", "luck"),
        ("gain Wounded 3", "no duration"),
        ("gain Burned secret", "no secret"),
    ],
)
def test_a_bad_line_is_named_and_harmless(cli, line, named):
    play = Player(cli, **SUMMONER)
    before = play.shown
    assert named in play("-5", line, fails=True)
    assert play.shown == before
