"""Lists of characters as GMs write them: wordy numbers, unknown names and columns, bad rows."""

import json
from pathlib import Path

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.bestiary import template_of
from arpdesk.storage import character_file, home
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.listing import Listing
from arpdesk.storage.spreadsheets.numbers import number_in
from arpdesk.systems import installed
from arpdesk.systems.arpijia.content.custom import Custom
from tests.support import edited, make, totals


@pytest.fixture
def take(cli):
    def take(text, *flags, fails=False):
        Path("list.csv").write_text(text, encoding="utf-8")
        return cli("import", "list.csv", *flags, fails=fails)

    return take


def find(name):
    return Campaign().find(name)


def health():
    return {listing.name: listing.life_max for listing in Campaign().roster()}


def gear(name):
    who = find(name)
    return {who.content[id].name: count for id, count in who.counts().items()}


def only_names(who):
    return [p.field for p in systems.sheet_of(who).problems if "is only a name" in p.text]


# Numbers


@pytest.mark.parametrize(
    "field, cell, number, says_more",
    [
        ("health", "68 (8d10 + 24)", "68", True),
        ("health", "4d8+4 (22 hp)", "22", True),
        ("health", "1,200 HP", "1,200", False),
        ("health", "HP: 45", "45", False),
        ("health", "45/45", "45", False),
        ("health", "~30", "30", True),
        ("health", "30 each", "30", True),
        ("level", "Lvl 4", "4", False),
        ("level", "Lv.12", "12", False),
        ("level", "3rd-level", "3", False),
        ("level", "5+", "5", True),
        ("movement", "30 ft.", "30", False),
        ("movement", "30'", "30", False),
        ("movement", "30 ft., swim 20 ft.", "30", True),
        ("movement", "30 ft./fly 60 ft.", "30", True),
        ("money", "12 gp", "12", False),
        ("money", "5 sp", "5", True),
        ("evasion", "−2 (slow)", "−2", True),
    ],
)
def test_the_plain_number_in_a_cell(field, cell, number, says_more):
    assert number_in(cell, field, "ft" if field == "movement" else "") == (number, says_more)


@pytest.mark.parametrize(
    "cell",
    [
        "10-20",
        "10 to 20",
        "10 ft - 20 ft",
        "2d6",
        "d8+1",
        "2 d6",
        "10\xa0-\xa020",
        "12/30",
        "1/4",
        "2.5 ft",
        "3+4",
        "2k",
        "9 m",
    ],
)
def test_a_cell_that_could_mean_several_numbers_is_refused(cell):
    with pytest.raises(Refusal, match=r"is ambiguous|is not in ft"):
        number_in(cell, "movement", "ft")


def test_numbers_are_taken_from_their_words_and_the_rest_is_kept(take):
    take(
        "Name,Health,Movement,Level,AP dice\nElk,31 (4d10+9),50 feet,Level 2,3d4\n"
        'Gnat,1 hp,"5 ft., fly 30 ft.",1st,\n'
    )
    elk, gnat = find("Elk"), find("Gnat")
    assert [totals(elk)[id] for id in ("health", "movement", "ap_dice")] == [31, 50, 3]
    assert (elk.level, elk.notes) == (2, "Health: 31 (4d10+9)")
    assert (totals(gnat)["health"], totals(gnat)["movement"], gnat.level) == (1, 5, 1)
    assert gnat.notes == "Movement: 5 ft., fly 30 ft."


def test_a_number_that_is_not_plain_is_a_fault(take):
    message = take("name,health\nA,10-20\nB,see page 42\n", fails=True)
    assert "row 2, column health: “10-20” is ambiguous, as it is a range" in message
    assert "row 3, column health: “see page 42” is not a whole number" in message


def test_one_bad_cell_does_not_cost_a_guessed_column_its_other_cells(take, cli):
    take("name,HP\nAnn,7\nBob,2d6\nCy,9\n")
    assert health() == {"Ann": 7, "Bob": 50, "Cy": 9} and find("Bob").notes == "HP: 2d6"
    assert "“HP” of row 3 in the notes" in cli.stderr and "ambiguous" in cli.stderr


def test_rolled_hit_points_are_averaged_on_request(take, cli):
    rolled = "name,health\nAnn,2d8+2\nBob,1D3-4\nCy,3d6\n"
    take(rolled, fails=True)
    assert "--average-hp" in cli.stderr
    take(rolled, "--average-hp")
    assert health() == {"Ann": 11, "Bob": 1, "Cy": 10} and find("Cy").notes == "health: 3d6"


def test_level_zero_is_level_one_and_is_said_to_be(take, cli):
    take("Name,Level\nPage,0\nSquire,1\n")
    assert find("Page").level == 1 and "Read level 0 as level 1 in row 2." in cli.stderr


def test_the_other_games_numbers_come_with_words_too(take):
    take("name,system,xp,points\nAnn,arcanist,120 XP,\nBob,arcanis,,2½\n")
    assert (find("Ann").xp_earned, find("Bob").earned("points")) == (120, 2.5)


# Names that no pack has

PEDLARS = 'Name,Items,Trade\nIvo,"awl, 3 brass pins, Rope, 2 daggers",tinker\nUna,brass pins,-\n'


def test_unknown_gear_and_columns_are_refused_with_the_flag_that_keeps_them(take, cli):
    message = take(PEDLARS, fails=True)
    assert "“awl”" in message and "--keep-unknown" in message.splitlines()[-2] and not health()
    take(PEDLARS, "--keep-unknown")
    assert gear("Ivo") == {"Awl": 1, "Brass pins": 3, "Rope": 1, "Dagger": 2}
    assert {"rope", "dagger"} < set(find("Ivo").counts()) and not only_names(find("Ivo"))
    assert set(find("Una").counts()) < set(find("Ivo").counts())  # the same pins
    assert (find("Ivo").notes, find("Una").notes) == ("Trade: tinker", "")


def test_a_measure_or_a_bracket_is_part_of_a_things_name(take):
    take('name,items\nA,"50 ft chain; net (torn, wet), a lamp, none"\n', "--keep-unknown")
    assert gear("A") == {"50 ft chain": 1, "Net (torn, wet)": 1, "Lamp": 1}


def test_an_unknown_lineage_class_and_weapon_are_names_with_a_problem_each(take, cli):
    take("Name,Lineage,Class,Weapons\nKrrk,Crowfolk,Fowler,Beak axe\n", "--keep-unknown")
    krrk = find("Krrk")
    assert systems.sheet_of(krrk).summary == "Level 1 Crowfolk Fowler"
    assert gear("Krrk") == {"Beak axe": 1} and only_names(krrk) == ["lineage", "class", "gear"]
    assert json.loads(cli("odds", "Krrk", "Krrk", "--json"))["hit"] != "0"
    axe = Custom.of(krrk.content[krrk.gear[0].entry]).model_copy(update={"damage": 5}).entry()
    assert only_names(edited(krrk, lambda draft: draft.keep_copy(axe))) == ["lineage", "class"]


@pytest.mark.parametrize(
    "system, fields",
    [
        ("arpijia", "lineage class weapons armor head shield"),
        ("arcanist", "race weapons armor"),
        ("illevar", "class weapons armor accessories"),
        ("arcanis", "armor"),
        ("tainted-arena", "race primary secondary right_arm body accessories"),
    ],
)
def test_every_game_keeps_one_offs_through_an_export(take, cli, system, fields):
    if system not in installed():
        pytest.skip("not installed")
    names = [f"Odd {field}" for field in fields.split()]
    text = f"name,{fields.replace(' ', ',')}\nA,{','.join(names)}\n"
    take(text, "--system", system, "--keep-unknown")
    before = find("A")
    assert set(names) <= {entry.name for entry in before.content.values()}
    assert len(only_names(before)) == len(names)
    cli("export", "A", "-o", "a.csv")
    cli("import", "a.csv")
    assert find("A") == before


def test_a_name_is_matched_once_for_all_rows(take):
    rows = "name,lineage,armor\nA,Hill folk,chain\nB,hill-folk,\n"
    take(rows, "--match", "Hill Folk=dwarf", "--match", "chain=medium")
    assert find("A").lineage == find("B").lineage == "dwarf" and len(gear("A")) == 4
    assert "no Lineage “Dwraf”" in take(rows, "--match", "Hill folk=Dwraf", fails=True)


def test_an_unknown_ability_is_kept_as_a_note(take):
    take("name,abilities\nA,Smells fear\nB,Taunt\n", "--keep-unknown")
    assert (find("A").notes, find("A").abilities) == ("abilities: Smells fear", [])
    assert find("B").abilities == ["taunt"]


def test_a_refusal_gives_the_catalogue_once(take):
    message = take("name,lineage\n" + "".join(f"A,Xyzzy{n}\n" for n in range(9)), fails=True)
    assert message.count("there is no Lineage") == 9 and message.count("Halfling") <= 1


# Columns


def test_columns_that_join_into_the_notes_keep_their_headings(take):
    take("name,Appearance,notes,Background,Age\nA,tall,Owes us.,a sailor,61\n", "--keep-unknown")
    assert find("A").notes == "Appearance: tall\nOwes us.\nBackground: a sailor\nAge: 61"
    take("name,Description\nB,short\n")
    assert find("B").notes == "short"


def test_kept_columns_add_to_the_notes_of_a_known_character_once(take, cli):
    cli("new", "arpijia", "Ann", "id=ann", "notes=Met at the ford.")
    for _ in range(2):
        take("id,Age\nann,61\n", "--keep-unknown")
    assert find("Ann").notes == "Met at the ford.\nAge: 61"


def test_first_and_last_names_are_one_name(take):
    take("First name,Surname,Max_HP,Speed (ft)\nAda,Reed,9,35\n")
    assert health() == {"Ada Reed": 9} and totals(find("Ada Reed"))["movement"] == 35


def test_a_matched_column_is_remembered_for_the_next_file_with_those_headers(take, cli):
    take("Who,Vigor,Group\nAnn,9,x\n", "--column", "vigor=Health", "--column", "Group=")
    take("group,VIGOR,who\ny,7,Bob\n")
    assert "“VIGOR” as health, as you chose last time" in cli.stderr and not find("Bob").tags
    take("Who,Vigor\nCy,8\n")
    assert health() == {"Ann": 9, "Bob": 7, "Cy": 50}


def test_a_refused_import_remembers_nothing_and_a_damaged_memory_does_no_harm(take):
    take("name,Vigor\nAnn,lots\n", "--column", "Vigor=health", fails=True)
    take("name,Vigor\nAnn,9\n")
    (home.home() / "columns.json").write_text("[1")
    take("name,Vigor\nBob,9\n")
    assert health() == {"Ann": 50, "Bob": 50}


@pytest.mark.parametrize(
    "flag, cause",
    [("Vigour=health", "Did you mean Vigor?"), ("Vigor=helth", "Did you mean health?")],
)
def test_a_wrong_column_flag_is_refused(take, flag, cause):
    assert cause in take("name,Vigor\nAnn,9\n", "--column", flag, fails=True)


def test_a_list_without_headers_is_matched_by_number(take):
    assert "--column 1=name" in take("Rat,4\nOrc,9\n", fails=True)
    take("Rat,4\nOrc,9\n", "--column", "1=name", "--column", "2=health")
    take("Ann\nBob\n", "--no-header", "--column", "1=name")
    assert health() == {"Rat": 4, "Orc": 9, "Ann": 50, "Bob": 50}


# Rows

STRAY = """Name,Level,Health
# moor
Adder,2,9
ask Jo about the rest,,
Crow,two,5
Old Man of the Tor
"""


def test_bad_rows_are_skipped_only_on_request_and_each_is_named(take, cli):
    assert "--skip-bad-rows" in take(STRAY, fails=True) and not health()
    assert "added 3 characters, skipped row 5" in take(STRAY, "--skip-bad-rows")
    assert health() == {"Adder": 9, "ask Jo about the rest": 50, "Old Man of the Tor": 50}
    assert "row 5, column Level: “two”" in cli.stderr
    assert "Check row 4: “ask Jo about the rest”" in cli.stderr


def test_a_list_of_nothing_but_bad_rows_is_refused_even_so(take):
    assert "“two”" in take("name,level\nA,two\n", "--skip-bad-rows", fails=True)


# Stat blocks and templates


def test_rows_become_stat_blocks_with_their_numbers_and_their_kind_in_the_notes(take):
    take(
        "Name,Race,HP,Weapons,Attacks,Loot\nBrute,Bog ogre,140,Spear,,2 tusks\n"
        "Boar,,60,,Gore +3 24 piercing,\n",
        *("--stat-blocks", "--keep-unknown"),
    )
    brute, boar = find("Brute"), find("Boar")
    assert health() == {"Brute": 140, "Boar": 60} and brute.kind == "npc"
    assert [attack.name for attack in (*brute.block.attacks, *boar.block.attacks)] == [
        "Spear",
        "Gore",
    ]
    assert brute.notes == "Race: Bog ogre" and gear("Brute")["Tusks"] == 2
    assert systems.sheet_of(brute).problems == []


@pytest.mark.parametrize("system", list(systems.installed()))
def test_every_game_makes_stat_blocks_of_a_plain_list(take, system):
    take("Monster,HP,Mood\nBoar,17 (2d8+8),sour\n", "--system", system, "--stat-blocks")
    assert health() == {"Boar": 17} and find("Boar").block
    assert systems.sheet_of(find("Boar")).problems == []


def test_rows_become_templates(take, cli):
    take("Name,HP\nBoar,60\n", "--templates", "--stat-blocks")
    boar = find("Boar")
    assert (boar.template, boar.kind) == (True, "npc")
    assert template_of(systems.system("arpijia"), boar).pattern.block.numbers["health"] == 60


# The quicker ways that long lists take


@pytest.mark.parametrize("system", list(systems.installed()))
def test_the_quicker_ways_give_what_the_whole_sheet_does(system):
    game = systems.system(system)
    characters = [game.new("Blank"), *systems.examples(game, game.options())]
    if system == "arpijia":
        hurt = make(class_="Battle Breaker", level=20, lineage="Werewolf", natural_armor=9)
        characters.append(hurt.model_copy(update={"health_lost": totals(hurt)["health"] - 1}))
    for character in characters:
        sheet = game.sheet(character)
        assert json.loads(character_file.encode(character)) == character_file.as_stored(character)
        if game.brief_sheet:
            brief = game.brief_sheet(character)
            assert Listing.of(character, brief) == Listing.of(character, sheet)
        if game.attributes:
            assert game.attributes(character) == sheet.attributes
