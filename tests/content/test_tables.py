"""Entries and the levels of classes, imported and exported as tables."""

import csv
import json
from pathlib import Path

import pytest

from arpdesk import systems
from arpdesk.core.authoring.guide import guide_of
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content_tables import matching
from arpdesk.storage.content_tables.entry_table import EntryTable
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.spreadsheets import grid

GAMES = list(systems.installed())
WITH_LEVELS = [id for id in ("arpijia", "illevar", "tainted-arena") if id in GAMES]
arpijia = pytest.mark.skipif("arpijia" not in GAMES, reason="Its lists are for Arpijia.")

WEAPONS = "Name,Damage type,Hands,Price,Weight\nGoad,Blunt,1,10,2\nBoar spear,Piercing,2,5,18\n"
SQUIRE = (
    "Name,Level,Health,Damage,Evasion,Grants\n"
    "Squire,1,70,1,5,Taunt\nSquire,2,95,1,5,\nSquire,3,120,2,6,Whirl\n"
)


def written(text, name="list.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def library(game="arpijia"):
    return Campaign().game(game).library


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def rewrite(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def sheet(cli, game, *fields):
    name = f"Tester {len(Campaign().roster())}"
    cli("new", game, name, *fields)
    return json.loads(cli("show", name, "--json"))


def numbers(cli, game, stats, *fields):
    attributes = sheet(cli, game, *fields)["attributes"]
    return [attributes[stat]["value"] for stat in stats.split()]


# Every game


@pytest.mark.parametrize("game", GAMES)
def test_an_export_that_is_imported_again_changes_nothing(cli, game):
    kinds = {entry.kind for entry in systems.system(game).bundled.values()}
    for n, kind in enumerate(sorted(kinds)):
        file = f"{kind}.{'csv' if n % 3 else 'xlsx'}"
        cli("export", "--as", kind, "--system", game, "-o", file)
        assert "added 0" in (said := cli("import", file, "--as", kind)) and "updated" not in said
        assert not cli.stderr
    assert f"Give --as {kind}" in cli("import", file, fails=True)
    assert not Campaign().packs.texts


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_reads_back_as_the_value_that_it_shows(campaign, game):
    """An entry made afresh from its cells lacks only what the table says that it cannot show."""
    names = Names(PackEditor(campaign, campaign.game(game)))
    for kind in names.game.entry_kinds:
        table = EntryTable(names, kind)
        for entry in (each for each in names.game.bundled.values() if each.kind == kind):
            columns = table.columns_for([entry])
            texts = dict(
                zip((c.key for c in columns), map(str, table.row(entry, columns)), strict=True)
            )
            made, faults = table.edited(None, entry.id, texts)
            assert not faults
            for name, value in entry:
                if name == "modifiers" and not table.hidden_parts(entry):
                    assert sorted(map(repr, made.modifiers)) == sorted(map(repr, value))
                elif getattr(made, name) != value:
                    assert name not in texts and table.hidden_parts(entry), (entry.id, name)


@pytest.mark.parametrize("numbers", ["--gains", "--totals"])
@pytest.mark.parametrize("game", WITH_LEVELS)
def test_exported_levels_change_nothing_and_make_an_equal_class(cli, game, numbers):
    cli("export", "--as", "class", "--system", game, numbers, "-o", "levels.csv")
    assert "updated" not in cli("import", "levels.csv", "--as", "class")
    assert not Campaign().packs.texts

    rows = rows_of("levels.csv")
    first = [row for row in rows if row["id"] == rows[0]["id"]]
    rewrite("levels.csv", [row | {"Name": "Twin", "id": ""} for row in first])
    cli("import", "levels.csv", "--as", "class")
    class_, level = guide_of(systems.system(game)).class_fields
    for at in ("1", first[-1]["Level"]):
        old, new = (
            sheet(cli, game, f"{class_}={id}", f"{level}={at}") for id in (rows[0]["id"], "twin")
        )
        stats = [id for id in old["attributes"] if numbers == "--totals" or id != "sp"]
        assert [new["attributes"][id]["value"] for id in stats] == [
            old["attributes"][id]["value"] for id in stats
        ]


@pytest.mark.parametrize(
    ("game", "table", "stats", "wanted"),
    [
        ("illevar", "Level,HP,Strength\n1,24,1\n2,29,1\n3,31,3", "hp strength", [29, 1]),
        ("tainted-arena", "Level,EP,Atk\n1,36,11\n2,44,14", "ep atk", [44, 14]),
    ],
)
def test_the_small_games_take_a_class_as_totals(cli, game, table, stats, wanted):
    if game not in GAMES:
        pytest.skip("The game is not installed.")
    cli("import", written(table, "Warden.csv"), "--as", "class", "--totals", "--system", game)
    class_, level = guide_of(systems.system(game)).class_fields
    assert numbers(cli, game, stats, f"{class_}=Warden", f"{level}=2") == wanted


# Lists as GMs write them


@arpijia
def test_a_list_of_weapons_is_refused_as_characters_and_taken_as_weapons(cli):
    assert "it holds weapons, and not characters. Give --as weapon." in cli(
        "import", written(WEAPONS), fails=True
    )
    assert not Campaign().roster()
    assert cli("import", "list.csv", "--as", "weapon") == "list.csv: added 2 weapons\n"
    assert "Ignored the column “Weight”. --keep-unknown" in cli.stderr
    spear = library()["boar-spear"]
    assert (spear.type, spear.hands, spear.price, spear.origin) == ("piercing", 2, 5, "homebrew")
    for said in ("updated 2", "left 2 unchanged"):
        assert said in cli("import", "list.csv", "--as", "Weapons", "--keep-unknown")
        assert library()["goad"].text == "Weight: 2"
    assert "added 2 characters" in cli("import", "list.csv", "--as", "character")


@arpijia
def test_a_class_goes_in_as_totals_or_as_gains(cli):
    assert "Give --as class, and --totals" in cli("import", written(SQUIRE), fails=True)
    assert cli("import", "list.csv", "--as", "class", "--totals") == "list.csv: added 1 class\n"
    for level, wanted in ((1, [70, 1, 5]), (2, [95, 1, 5]), (3, [120, 2, 6])):
        fields = "class=Squire", f"level={level}"
        assert numbers(cli, "arpijia", "health damage evasion", *fields) == wanted
    assert [each["name"] for each in sheet(cli, "arpijia", *fields)["abilities"]] == [
        "Taunt",
        "Whirl",
    ]

    assert "keep their own copies" in cli("import", "list.csv", "--as", "class")
    assert "look like totals. --totals" in cli.stderr
    assert numbers(cli, "arpijia", "health", *fields) == [50 + 70 + 95 + 120]


@arpijia
def test_totals_allow_for_what_a_granted_feature_adds(cli):
    cli("import", written("Name,Used as,Health\nStout,feature,15\n"), "--as", "ability")
    table = "Class,Lvl,HP,AP dice,Features\nOx,1st,80,1d4,—\n,2nd,110,2d4,Stout; Gore\n"
    cli("import", written(table), "--as", "class", "--totals")
    assert "New, as stubs to finish later: Gore." in cli.stderr
    assert numbers(cli, "arpijia", "health ap_dice", "class=Ox", "level=2") == [110, 2]
    assert guide_of(systems.system("arpijia")).is_stub(library()["gore"])


@arpijia
@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("Item,Cost,Weight\nTent,2 gp,20 lb.", "item"),
        ("Name,Price\nTent,2", "item"),
        ("Weapon,Damage,Properties\nGoad,1d6,light", "weapon"),
        ("Name,Slot,Points\nCap,head,4", "armor"),
        ("Level,HP,Features\n1,60,Rage\n2,70,", "class"),
        ("Name,Level,Health\n" + "".join(f"Ox,{n},{n}0\n" for n in range(1, 7)), "class"),
        ("Name,Level,Health\nGoblin,1,20\nGoblin,2,30\nGoblin,3,40", None),
        ("Name,Level,Features\nAnn,1,tall\nBo,2,scar", None),
        ("Name,HP,Damage,To hit,Reach\nOgre,90,3,2,10", None),
        ("Name,Class,Cost\nGuide,Archon,5", None),
        ("Name,Type,Weight\nBear,beast,400", None),
        ("Name,Weapon,Gold\nAnn,Goad,4", None),
    ],
)
def test_only_a_list_that_is_plainly_of_content_is_recognised(campaign, table, kind):
    found = matching.recognised(
        campaign, campaign.game("arpijia"), grid.from_text("a", table, ["name", "level"])
    )
    assert (found and found.kind) == kind


@arpijia
def test_cells_are_read_as_people_write_them(cli):
    table = (
        "Weapon,Cost (gp),Type,Hands,Reach,Evasion,Damage,Damage bonus,Damage taken\n"
        'Goad,"1,200 gp",slashing,Two-handed,10 ft.,−1,+3,"2, 1 every 4 levels","fire 0, Blunt"\n'
        "Switch,—,,,,,,,\n"
    )
    cli("import", written(table), "--as", "weapon")
    assert "“1,200 gp” as 1200" in cli.stderr
    goad, switch = library()["goad"], library()["switch"]
    assert (goad.price, goad.type, goad.hands, goad.reach, goad.damage) == (1200, "blade", 2, 10, 3)
    modifiers = [(m.stat, m.amount, m.every) for m in goad.modifiers]
    assert modifiers == [("evasion", -1, 0), ("damage", 2, 0), ("damage", 1, 4)]
    assert [(t.type, t.percent) for t in goad.takes] == [("burning", 0), ("blunt", 50)]
    assert (switch.price, switch.reach, switch.modifiers) == (0, 5, ())


@arpijia
def test_every_bad_cell_is_named_and_nothing_is_imported(cli):
    rows = [
        "A,1d8,,",
        "B,many,,",
        "C,,Blunnt,",
        "D,,,10-20",
        "E,,,-5",
        "Good,1,,",
        "good,2,,",
        ",3,,",
    ]
    file = written("\n".join(["Name,Damage,Damage type,Price", *rows]))
    wanted = [
        "row 2, column Damage: “1d8” is ambiguous, as it is a roll. Give one number.",
        "row 3, column Damage: “many” is not a whole number of at most nine digits.",
        "row 4, column Damage type: there is no damage type “Blunnt”. Did you mean Blunt?",
        "row 5, column Price: “10-20” is ambiguous, as it is a range. Give one number.",
        "row 6, column Price: it must be a whole number from 0 to 999,999.",
        "row 8: row 7 is the same entry. Rename one of them.",
        "row 9: it needs a name.",
    ]
    said = cli("import", file, "--as", "weapon", fails=True)
    assert [line.partition("list.csv: ")[2] for line in said.splitlines()[:-1]] == wanted
    assert not Campaign().packs.texts
    assert "added 1 weapon" in cli("import", file, "--as", "weapon", "--skip-bad-rows")
    assert all(f"Skipped {line}" in cli.stderr for line in wanted)


@arpijia
@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        (WEAPONS, "--as wepon", "Did you mean weapon?"),
        (WEAPONS, "--as weapon --totals", "no column is headed “Level”"),
        (WEAPONS, "--totals", "Give --as KIND too"),
        (WEAPONS, "--as weapon --column Weight", "HEADER=FIELD"),
        (WEAPONS, "--as weapon --column Weight=price", "Two columns are both “Price”"),
        (WEAPONS, "--as armor", "row 2: Worn on: it is missing."),
        ("Name,id\nA,rage", "--as weapon", "is that of Rage, of the kind ability"),
        ("Name,kind\nA,armor", "--as weapon", "it is “armor”, and not weapon"),
        ("id,Weight\nlight-head,heavy", "--as armor", "must stay the ordinary light piece"),
        ("Level,Health\n1,5\n1,6", "--as class", "row 3: row 2 is level 1 too."),
        ("Name,To hit\nA,1-", "--as weapon", "“1-” has a minus sign at its end."),
        ("Level,Health\n,5", "--as class", "row 2, column Level: it needs a level."),
        ("Level,Health\n101,5", "--as class", "a level must be from 1 to 100."),
        ("Level,Health\n1,5000000", "--as class", "at most 999,999"),
        ("Name\n" + "\n".join(f"a{n}" for n in range(2001)), "--as item", "limit of 2,000 rows"),
    ],
    ids=range(15),
)
def test_a_refusal_names_its_cause(cli, table, flags, message):
    assert message in cli("import", written(table), *flags.split(), fails=True)
    assert not Campaign().packs.texts


@arpijia
def test_an_edited_export_changes_only_its_edited_cells(cli):
    before = library()["whirl"]
    cli("export", "--as", "ability", "-o", "list.csv")
    rows = rows_of("list.csv")
    next(row for row in rows if row["id"] == "whirl").update({"AP cost": "3", "Name": "=Spin"})
    rewrite("list.csv", rows)
    assert "updated 1" in cli("import", "list.csv", "--as", "ability", "--pack", "Ours")
    changed = {"ap": 3, "name": "=Spin", "origin": "homebrew", "published": ""}
    assert before.effects and library()["whirl"] == before.model_copy(update=changed)
    assert "updated" not in cli("import", "list.csv", "--as", "ability")

    cli("export", "--as", "ability", "--pack", "ours", "-o", "ours.csv")
    assert [row["Name"] for row in rows_of("ours.csv")] == ["'=Spin"]  # which no spreadsheet runs
    assert "left 1 unchanged" in cli("import", "ours.csv", "--as", "ability")


@arpijia
def test_row_numbers_are_no_ids_and_a_column_can_be_matched(cli):
    for name in ("Tent", "Torch pole"):
        file = written(f"id,Thing,Coins\n1,{name},4\n")
        cli("import", file, "--as", "item", "--column", "Thing=name", "--column", "Coins=Price")
    assert [library()[id].price for id in ("tent", "torch-pole")] == [4, 4]
    assert len(Campaign().packs.texts) == 1
