"""Workbooks as GMs keep them: several sheets, formulas and merged cells."""

import io
from pathlib import Path

import pytest
import xlsxwriter

from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets import survey
from arpdesk.storage.spreadsheets.binary_workbook import survey_xls
from tests.readers.mangling import unzipped, zipped
from tests.storage.test_spreadsheets import ods

# xlwt wrote this file. Its sheets are Old (hidden), NPCs, Errors and Wide.
XLS = Path(__file__).with_name("npcs.xls").read_bytes()
HEADER = ["name", "level", "tags"]


def workbook(sheets, hidden=(), finish=None):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
            sheet.hide() if name in hidden else sheet.activate()
        if finish:
            finish(sheet)
    return data.getvalue()


def cell(text, attributes=""):
    opening = f'<table:table-cell office:value-type="string" {attributes}>'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>"


def row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def then_sheet(name):
    return f'</table:table><table:table table:name="{name}">'


@pytest.fixture
def take(cli):
    def take(name, data, *flags, fails=False):
        Path(name).write_bytes(data)
        return cli("import", name, *flags, fails=fails)

    return take


def imported():
    campaign = Campaign()
    characters = (campaign.character(listing.id) for listing in campaign.roster())
    return [(each.name, each.level, each.tags) for each in characters]


OLD_AND_NEW = {"Old": [HEADER, ["Stale", 1, "a"]], "New": [["Monster", "Lvl"], ["Rook", 2]]}


def test_a_hidden_sheet_is_read_only_when_it_is_chosen(take, cli):
    take("a.xlsx", data := workbook(OLD_AND_NEW, hidden=["Old"]))
    assert imported() == [("Rook", 2, [])]
    assert "Read the sheet “New”. Ignored the hidden sheet “Old”. --sheet" in cli.stderr
    take("a.xlsx", data, "--sheet", "old")
    assert imported() == [("Rook", 2, []), ("Stale", 1, ["a"])]


def test_a_hidden_sheet_of_an_ods_is_not_read(take):
    parts = unzipped(
        ods([HEADER, ["Stale"]], then_sheet("New") + row(cell("name")) + row(cell("Rook")))
    )
    style = (
        b'<office:automatic-styles xmlns:style="s"><style:style style:name="off">'
        b'<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )
    xml = parts["content.xml"].replace(b"<office:body>", style + b"<office:body>")
    parts["content.xml"] = xml.replace(b'"NPCs"', b'"NPCs" table:style-name="off"')
    take("a.ods", zipped(parts))
    assert imported() == [("Rook", 1, [])]


def test_the_only_table_is_read_though_it_is_hidden(take, cli):
    take("a.xlsx", workbook(OLD_AND_NEW | {"New": [["No peeking"]]}, hidden=["Old"]))
    assert imported() == [("Stale", 1, ["a"])] and "Read the hidden sheet “Old”" in cli.stderr


def test_an_unknown_sheet_is_refused_with_those_that_there_are(take):
    message = take("a.xlsx", workbook(OLD_AND_NEW, ["Old"]), "--sheet", "Bosses", fails=True)
    assert "“Bosses”" in message and "Old (hidden), New" in message and imported() == []


FAR = row('<table:table-cell table:number-columns-repeated="16000"/>', cell("x")).replace(
    "<table:table-row>", '<table:table-row table:number-rows-repeated="1000000">'
)
WITH_A_LARGE_SHEET = {
    "wide.xlsx": workbook({"Map": [["x"] * 300] * 2, "NPCs": [HEADER, ["Rook", 2]]}),
    "far.xlsx": workbook(
        {"NPCs": [HEADER, ["Rook", 2]], "Map": []}, finish=lambda s: s.write("XFD1048576", "x")
    ),
    "far.ods": ods([HEADER, ["Rook", "2"]], then_sheet("Map") + FAR),
}


@pytest.mark.parametrize("name", WITH_A_LARGE_SHEET)
def test_a_large_sheet_matters_only_if_it_is_the_one_to_read(take, cli, name):
    take(name, WITH_A_LARGE_SHEET[name])
    assert imported() == [("Rook", 2, [])] and "“Map” (too large)" in cli.stderr
    message = take(name, WITH_A_LARGE_SHEET[name], "--sheet", "Map", fails=True)
    assert "sheet “Map”: it is past the limit of 20,000 rows or 200 columns" in message


def with_formula(header, result):
    sheets = {"NPCs": [["name", header], ["Rook"]]}
    return workbook(sheets, finish=lambda sheet: sheet.write_formula("B2", "=2+3", None, result))


def ods_with_formula(more):
    formula = f'<table:table-cell table:formula="of:=2+3" {more}'
    return ods([HEADER], row(cell("Rook"), formula))


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_a_formula_with_no_stored_result_is_a_fault(take, name):
    data = with_formula("level", "") if name == "a.xlsx" else ods_with_formula("/>")
    message = take(name, data, fails=True)
    assert "row 2, column level: its formula has no stored result" in message
    assert message.count("row 2") == 1 and imported() == []


def test_a_formula_with_a_result_or_in_an_ignored_column_is_no_fault(take):
    parts, sheet = unzipped(with_formula("level", "x")), "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<v>x</v>", b"<v></v>")
    take("empty-text.xlsx", zipped(parts))
    take("empty-text.ods", ods_with_formula("><text:p/></table:table-cell>"))
    take("ignored.xlsx", with_formula("mood", ""))
    take("five.xlsx", with_formula("level", 5))
    take("five.ods", ods_with_formula('office:value-type="float" office:value="5"/>'))
    assert sorted(level for _, level, _ in imported()) == [1, 1, 1, 5, 5]


def test_a_merged_cell_fills_each_of_its_rows(take):
    def merge(sheet):
        sheet.merge_range("A1:C1", "The town")
        sheet.merge_range("C3:C5", "watch")
        sheet.merge_range("A6:A7", "Tall")  # one character, on two rows

    rows = [[], HEADER, ["Ann", 1], ["Bob", 2], ["Cy", 3], ["", 4], [], ["Zed", 5]]
    take("a.xlsx", workbook({"NPCs": rows}, finish=merge))
    watch = [("Ann", 1, ["watch"]), ("Bob", 2, ["watch"]), ("Cy", 3, ["watch"])]
    assert imported() == [*watch, ("Tall", 4, []), ("Zed", 5, [])]


def test_a_merged_cell_of_an_ods_fills_each_of_its_rows(take):
    first = row(cell("Ann"), cell("3", 'table:number-rows-spanned="2"'))
    rest = row(cell("Bob"), "<table:covered-table-cell/>") + row(cell("Cy"))
    take("a.ods", ods([HEADER], first + rest))
    assert imported() == [("Ann", 3, []), ("Bob", 3, []), ("Cy", 1, [])]


def test_an_xls_is_read_as_any_other_workbook(take):
    assert "row 2, column level: “#REF!”" in take("a.xls", XLS, "--sheet", "Errors", fails=True)
    take("a.xls", XLS)
    assert imported() == [("Rook", 2, ["watch"]), ("Şule", 5, ["watch"])]
    assert Campaign().find("Şule").notes == "ğ" * 5000


def test_an_xls_is_measured_before_it_is_read(take, monkeypatch):
    npcs = survey_xls(XLS)[1]
    short_texts = "".join([*HEADER, "notes", "Şule", "watch", "Rook"])
    assert (npcs.height, npcs.width, npcs.letters) == (3, 4, 5000 + 9000 + len(short_texts))
    monkeypatch.setattr(survey, "MAX_LETTERS", 14_000)
    assert "14,000 characters. Save it as .xlsx" in take("a.xls", XLS, fails=True)
