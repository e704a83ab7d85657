import csv
import io
import json
import zipfile

import pytest
import xlsxwriter

from arpdesk.storage.campaign import Campaign

ROWS = [
    ["name", "kind", "lineage", "level", "health", "tags"],
    ["Zoë d’Arc", "npc", "Dwarf", "5", "1200", "gate, north"],
    ["Old Grik", "npc", "Goblin", "2", "70", ""],
]
EXPECTED = [
    ("Old Grik", "Level 2 Goblin", "70/70", []),
    ("Zoë d’Arc", "Level 5 Dwarf", "1200/1200", ["gate", "north"]),
]


def text(rows=ROWS, **dialect):
    csv.writer(written := io.StringIO(), **dialect).writerows(rows)
    return written.getvalue()


def xlsx(rows=ROWS, before=()):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"strings_to_numbers": True}) as book:
        for each in (*before, rows):
            sheet = book.add_worksheet()
            for place, row in enumerate(each):
                sheet.write_row(place, 0, row)
    return data.getvalue()


def ods(rows=ROWS, more=""):
    def cell(value):
        kind = f'"float" office:value="{value}"' if value.isdigit() else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="NPCs">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def roster():
    return [(row.name, row.summary, row.life, list(row.tags)) for row in Campaign().roster()]


@pytest.fixture
def take(cli, tmp_path):
    def take(data, name="npcs.csv", *words, fails=False):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return cli("import", name, *words, fails=fails)

    return take


AS_SAVED = {
    "clean.csv": text(),
    "semicolons.csv": text(delimiter=";"),
    "tabs.tsv": text(delimiter="\t"),
    "tabs.csv": text(delimiter="\t"),
    "mark.csv": text().encode("utf-8-sig"),
    "windows.csv": text(delimiter=";").encode("cp1252"),
    "unicode.txt": text(delimiter="\t").encode("utf-16"),
    "old-mac.csv": text(lineterminator="\r"),
    "quoted.csv": text(quoting=csv.QUOTE_ALL),
    "reordered.CSV": text([[cell.upper() for cell in ROWS[0][::-1]], *(r[::-1] for r in ROWS[1:])]),
    "spaces.csv": text([[f"  {cell} " for cell in row] for row in ROWS]),
    "empty-rows.csv": text([[], ROWS[0], [""] * 6, ROWS[1], [], ROWS[2], [" "]]),
    "title.csv": "sep=;\nNPCs, north of the gate\n\n" + text(delimiter=";"),
    "numbers.csv": text([ROWS[0], [*ROWS[1][:3], "5.0", "1,200", ROWS[1][5]], ROWS[2]]),
    "exponent.csv": text().replace("1200", "1.2E+03"),
    "totals.csv": text([*ROWS, ["Total", "", "", "7", "1,270", ""]]),
    "types.csv": text([ROWS[0], ["str", "str", "str", "int", "int", "str"], *ROWS[1:]]),
    "dashes.csv": text([[*ROWS[0], "class", "money"], [*ROWS[1], "-", "N/A"], [*ROWS[2], "—", ""]]),
    "fenced.csv": f"```\n{text()}```\n",
    "short-row.csv": text([*ROWS[:2], ROWS[2][:-1]]),
    "book.xlsx": xlsx([["My NPCs"], [], *ROWS], before=[[["Read me"]]]),
    "macros.xlsm": xlsx(),
    "usual.csv": text([["Monster", "kind", "Race", "Lv.", "Hit Points", "Faction"], *ROWS[1:]]),
    "computed.csv": text().replace(",5,", ",4.99999999999999,"),
    "computed.xlsx": xlsx([ROWS[0], [*ROWS[1][:3], 4.999999999999999, *ROWS[1][4:]], ROWS[2]]),
    "book.ods": ods(),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_people_save_them_give_the_same_characters(take, name):
    take(AS_SAVED[name], name)
    assert roster() == EXPECTED


def test_one_column_of_names_is_not_split_at_its_spaces(take):
    take("name\nOld Grik\nBig Bob\n")
    assert [name for name, *_ in roster()] == ["Big Bob", "Old Grik"]


def test_every_fault_is_listed_with_its_row_and_column_and_nothing_is_imported(take):
    message = take(
        "NPCs\nname,lineage,level,weapons,health,id\n"
        "Fine,Dwarf,1,,,x\n"
        'Bad,Dwraf,2.5,"Sper, Dager",1.200,x\n'
        ",Elf,1,,1,200,300\n",
        fails=True,
    )
    for words in (
        "row 4, column lineage: there is no Lineage “Dwraf”. Did you mean Dwarf?",
        "row 4, column level: “2.5” is not a whole number",
        "row 4, column weapons: there is no Weapon “Sper”. Did you mean Spear?",
        "row 4, column weapons: there is no Weapon “Dager”. Did you mean Dagger?",
        "row 4, column health: “1.200” is ambiguous",
        "row 4, column id: row 3 has the id “x” too",
        "row 5, column name: it is empty",
        "row 5, column 7: “300” is under no header",
    ):
        assert f"npcs.csv: {words}" in message
    assert roster() == []


FAR_ROW = (
    '<table:table-row table:number-rows-repeated="999999"><table:table-cell '
    'office:value-type="float" office:value="1"/></table:table-row>'
)


def far_corner():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        (sheet := book.add_worksheet()).write("A1", "name")
        sheet.write("XFD1048576", "x")
    return data.getvalue()


BAD = {
    "empty.csv": ("", "has no characters"),
    "headers.csv": ("name,level\n", "has no characters"),
    "nameless.csv": ("mood,level\nA,1\n", "No column is headed “name”"),
    "twice.csv": ("name,level,Level\nA,1,2\n", "Two columns are both “level”"),
    "quote.csv": ('name,notes\nA,"open\nB,x\n', "row 2 opens a quotation mark"),
    "mixed.csv": ("name,system,lineage\nA,arpijia,Elf\nB,nope,\n", "row 3, column system"),
    "picture.csv": (bytes(range(256)) * 9, "not text"),
    "text.xlsx": ("name\nA\n", "not a workbook"),
    "long.csv": ("name\n" + "A\n" * 20_001, "limit of 20,000 rows"),
    "corner.xlsx": (far_corner(), "limit of 20,000 rows"),
    "repeated.ods": (ods(more=FAR_ROW), "limit of 20,000 rows"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_the_cause(take, name):
    data, cause = BAD[name]
    message = take(data, name, fails=True)
    assert message.startswith(f"{name}: ") and cause in message
    assert roster() == []


def test_what_is_ignored_is_named(take, cli):
    take(xlsx([["name", "Levle", "Mood"], ["A", "3", "sour"]], before=[[["Read me"]]]), "a.xlsx")
    assert "Ignored the column “Levle”. Did you mean level?" in cli.stderr
    assert "“Mood”" in cli.stderr and "sheet “Sheet1”" in cli.stderr


def test_a_known_id_updates_only_the_columns_present(take, cli):
    fields = "lineage=Dwarf", "player=Ann", "tags=a", "armor=heavy", "weapons=Spear, Dagger"
    cli("new", "arpijia", "Terron", "id=t1", "evasion=9", *fields)
    take("id,level,tags,weapons,evasion\nt1,4,,Dagger,7\n")
    terron = Campaign().find("Terron")
    assert (terron.level, terron.lineage, terron.player, terron.tags) == (4, "dwarf", "Ann", [])
    shown = json.loads(cli("show", "Terron", "--json"))
    assert [thing["name"] for thing in shown["carried"]] == ["Dagger"]
    assert shown["pools"]["torso"]["max"] == 80
    assert shown["attributes"]["evasion"]["value"] == 7 and len(terron.adjustments) == 1


TRICKY = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "'=quoted", 'a "b", c; d', "007", "Иван 龍"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_users_text_survives_and_never_runs(cli, tmp_path, monkeypatch, ending):
    for name in TRICKY:
        fields = f"name={name}", f"notes={name}\nmore", "gm_notes=secret", "evasion=-3"
        cli("new", "arpijia", "X", *fields)
    cli("export", "--all", "-o", path := tmp_path / f"all.{ending}")
    if ending == "xlsx":
        parts = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        assert b"<f>" not in parts.read("xl/worksheets/sheet1.xml")
        assert b"secret" not in parts.read("xl/sharedStrings.xml")
    else:
        written = path.read_text(encoding="utf-8-sig")
        rows = csv.reader(io.StringIO(written), delimiter="," if ending == "csv" else "\t")
        assert {c for row in rows for c in row if c.startswith(tuple("=+-@"))} == {"-3"}
        assert "secret" not in written
    cli("export", "--all", "--gm-notes", "-o", path)
    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "elsewhere"))
    cli("import", path)
    back = [Campaign().find(name) for name in TRICKY]
    assert [(c.notes, c.gm_notes) for c in back] == [(f"{n}\nmore", "secret") for n in TRICKY]
