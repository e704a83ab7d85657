"""Tables in Markdown notes, headings among the rows, and lists that have no headers."""

from pathlib import Path

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.markdown import plain_text

FIELDS = ["name", "health", "level", "notes", "shield"]
TABLE = "| Name | HP |\n|---|--:|\n| Ann | 8 |\n| Bob | |\n"
CELLS = [["Name", "HP"], ["Ann", "8"], ["Bob", ""]]


def cells(text, name="notes.md", **choices):
    found = grid.from_text(name, text, FIELDS, **choices)
    return [found.header, *(row.cells for row in found.rows)]


def test_a_table_in_notes_is_imported_without_its_markup(cli):
    table = "|Name|Health|Notes|\n|-|-|-|\n|[[Captain Ila]]|70|*hoarse*|\n|**Drummer**|35||\n"
    Path("gate.md").write_text(f"## The gate\n\nThey change at dusk.\n\n{table}", encoding="utf-8")
    cli("import", "gate.md")
    campaign = Campaign()
    assert {c.name: c.life_max for c in campaign.roster()} == {"Captain Ila": 70, "Drummer": 35}
    assert campaign.find("Captain Ila").notes == "hoarse"


@pytest.mark.parametrize("name", ["notes.md", "notes.txt", "The clipboard"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\n\n"),
        TABLE.replace("\n|", "\n  |"),
        "Name | HP\n:--- | ---\nAnn | 8\nBob | |\n",
        f'---\ntags: [npc]\n---\n# Town, "Old" part\nThe watch:\n{TABLE}\nEither | or, later.\n',
        "> [!note] Watch\n> " + TABLE.replace("\n", "\n> "),
        f"```\n{TABLE}```\n",
        TABLE.replace("| Bob", "\n## Docks\n| name | hp |\n|-|-|\n| Bob"),
        TABLE.replace("| Bob", "|---|---|\n| | |\n| Bob"),
    ],
    ids=range(10),
)
def test_tables_as_people_write_them_give_the_same_cells(text, name):
    assert cells(text, name) == CELLS


@pytest.mark.parametrize(
    "written, seen",
    [
        ("[[People/Oda#Stats|the sergeant]]", "the sergeant"),
        (r"[[Oda\|the sergeant]]", "the sergeant"),
        ("[[People/Oda]]", "Oda"),
        ("**tall *and* grey**", "tall and grey"),
        ("[Oda](people/oda_(guard).md) ![face](oda.png)", "Oda"),
        ("***Oda*** _the_ `old` ~~young~~ ==one==[^1]", "Oda the old young one"),
        ("tall<br>thin <b>and</b> grey &amp; <unknown>", "tall\nthin and grey & <unknown>"),
        (r"\*Bob\* a\|b", "*Bob* a|b"),
        ("2*3*4, 2 * 3 * 4, snake_case_name, R&D", "2*3*4, 2 * 3 * 4, snake_case_name, R&D"),
    ],
)
def test_a_cell_is_read_as_a_reader_sees_it(written, seen):
    assert plain_text(written) == seen
    assert cells(f"|Name|HP|\n|-|-|\n|{written}|3|")[1] == [seen, "3"]


def test_the_table_of_characters_is_read_and_the_others_are_named():
    notes = f"# Weather\n|Level|Notes|\n|-|-|\n|1|rain|\n\n# Watch\n{TABLE}"
    found = grid.from_text("notes.md", notes, FIELDS)
    assert [remark.text for remark in found.remarks] == [
        "Read the table “Watch”. Ignored “Weather”."
    ]
    assert [row.number for row in found.rows] == [9, 10]
    assert cells(notes, sheet="weather")[1] == ["1", "rain"]


def test_a_table_inside_a_cell_of_a_list_is_only_text():
    assert cells(f'name,notes\nCy,"\n{TABLE}"\n', "list.csv")[1] == ["Cy", TABLE.strip()]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("# Notes\nAnn | Bob\n", "notes.md: it has no table"),
        (TABLE + "| A | 1 |\n" * 20_000, "limit of 20,000 rows"),
        (TABLE + "| A " * 201, "200 columns"),
        (TABLE + "| " + "*a " * 50_000, "limit of 131,072 characters"),
        ("".join(f"|{n}|\n|-|\n|a|\n\n" for n in range(51)), "limit of 50 different tables"),
    ],
    ids=range(5),
)
def test_notes_that_cannot_be_read_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        cells(text)


def test_only_a_row_that_holds_nothing_but_a_heading_is_one():
    text = "level,name\n# swamp\n1,Eel\n,## deep caves\n2,# Boss\n,#7\n"
    found = grid.from_text("list.csv", text, FIELDS)
    assert [row.cells[1] for row in found.rows] == ["Eel", "# Boss", "#7"]
    assert [remark.text for remark in found.remarks] == [
        "Ignored rows 2 and 4, which are headings."
    ]


@pytest.mark.parametrize(
    "text, first",
    [
        ("# by Ann, in May\nRat,4\nOrc,9\n", ["Rat", "4"]),
        ("Mayor,person\nSmith,person\nBear,monster\n", ["Mayor", "person"]),
        ("Rat,teeth,4\nOrc,shield,9\n", ["Rat", "teeth", "4"]),
    ],
)
def test_a_list_without_headers_keeps_its_first_row(text, first):
    header, row, *_ = cells(text, "list.csv")
    assert header[:2] == ["Column 1", "Column 2"] and row == first
    assert cells(text, "list.csv", has_header=True)[0] == first
