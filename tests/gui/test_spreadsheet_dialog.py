"""The choices in a spreadsheet's preview, through the real widgets."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.storage.test_workbooks import OLD_AND_NEW, workbook
from tests.support import LEFT, Key, choose, click, click_row, dialog, drop, make, press, type_in


@pytest.fixture
def preview_of(start, tmp_path, qtbot):
    window = start()
    beasts = [make("Moth", id="1", health=4), make("Ogre", id="2", health=150)]
    window.session.campaign.add("add beasts", beasts)

    def preview_of(name, data):
        (tmp_path / name).write_bytes(data)
        drop(window, tmp_path / name)
        qtbot.waitUntil(dialog(window).bar.isHidden)
        return dialog(window)

    return preview_of


@pytest.fixture
def accept(qtbot):
    def accept(preview):
        campaign = preview.parent().session.campaign
        qtbot.waitUntil(preview.ok.isEnabled)
        click(preview.ok)
        return {listing.name: listing.life_max for listing in campaign.roster()}

    return accept


BEASTS = {"Moth": 4, "Ogre": 150}
NUMBERED = b"id,name\n1,Ann\n2,Bob\n"


def test_row_numbers_make_new_characters(preview_of, accept):
    preview = preview_of("town.csv", NUMBERED)
    assert "row numbers" in preview.remarks.text() and preview.headline.text() == "2 to add"
    assert accept(preview) == BEASTS | {"Ann": 50, "Bob": 50}


def test_ids_can_be_trusted_and_each_replacement_declined(preview_of, accept, qtbot):
    preview = preview_of("town.csv", NUMBERED)
    click(preview.trust_ids)
    qtbot.waitUntil(preview.ok.isEnabled)
    assert [row.detail for row in preview.rows.rows] == ["Replaces Moth.", "Replaces Ogre."]
    click_row(preview.rows, "Bob")
    assert preview.headline.text() == "1 to update, 1 to skip"
    assert accept(preview) == {"Ann": 4, "Ogre": 150}


def test_a_declined_row_can_be_a_new_character(preview_of, accept):
    preview = preview_of("town.csv", b"id,name\n2,Bob\n")
    assert not preview.trust_ids.isVisible()
    preview.rows.setFocus()
    preview.rows.setCurrentRow(0)
    press(preview, Key.Key_Space)
    assert not preview.ok.isEnabled()
    click(preview.add_declined)
    assert accept(preview) == BEASTS | {"Bob": 50}


def test_a_replacement_is_shown_however_long_the_list(preview_of):
    preview = preview_of("town.csv", b"id,name\n" + b",Guard\n" * 305 + b"2,Bob\n")
    first, *_, last = preview.rows.rows
    assert (first.title, first.checked, last.title) == ("Bob", True, "and 5 more")


def test_an_encoding_is_named_and_chosen(preview_of, accept):
    preview = preview_of("town.csv", "name\nIşık\n".encode("cp1254"))
    assert "Guessed that the encoding is" in preview.remarks.text()
    assert not preview.sheet.isVisible()
    choose(preview.encoding, "Unicode (UTF-8)")
    assert "line 2 is not in utf-8" in preview.headline.text() and not preview.ok.isEnabled()
    choose(preview.encoding, "Turkish")
    assert not preview.remarks.isVisible()
    assert accept(preview) == BEASTS | {"Işık": 50}


def test_a_sheet_is_chosen(preview_of, accept):
    preview = preview_of("town.xlsm", workbook(OLD_AND_NEW, hidden=["Old"]))
    assert preview.sheet.currentText() == "New" and not preview.encoding.isVisible()
    choose(preview.sheet, "Old (hidden)")
    assert accept(preview) == BEASTS | {"Stale": 50}


def test_another_sheet_can_be_chosen_when_the_first_guess_is_refused(preview_of, accept):
    sheets = {"Map": [["x"] * 300], "People": [["Person"], ["Ann"]]}
    preview = preview_of("town.xlsx", workbook(sheets))
    assert "200 columns" in preview.headline.text() and not preview.ok.isEnabled()
    choose(preview.sheet, "People")
    choose(preview.boxes[0], "name")
    assert accept(preview) == BEASTS | {"Ann": 50}


def tabs_of(preview):
    tabs = preview.tabs
    return [tabs.tabText(n) for n in range(tabs.count()) if tabs.isTabVisible(n)]


def open_part(preview, title):
    bar = preview.tabs.tabBar()
    [index] = [n for n in range(bar.count()) if bar.tabText(n).startswith(title)]
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())


def test_what_is_unknown_is_kept_and_shown_and_a_name_is_matched_for_all_rows(preview_of, accept):
    rows = b"Name,Race,Class,Age\nAnn,Hill folk,Fowler,61\nBob,hill folk,,9\n"
    preview = preview_of("town.csv", rows)
    campaign = preview.parent().session.campaign
    assert "Kept “Age” in the notes" in preview.guesses.text()
    assert "Lineage “Hill folk”; Class “Fowler”" in preview.remarks.text()
    assert preview.rows.rows[0].detail.startswith("Age: 61")
    open_part(preview, "Unknown names (2)")
    assert preview.names.name_list.rows[0].note == "Lineage, in rows 2 and 3"
    choose(preview.names.match, "Dwarf")
    accept(preview)
    summaries = [row.summary for row in campaign.roster()[2:]]
    assert summaries == ["Level 1 Dwarf Fowler", "Level 1 Dwarf"]


STRAY = b"Name,Level,Health\nAdder,2,9\nask Jo about the rest\nCrow,two,5\nEel,1,2d6\nFox,1,7\n"


def test_a_cell_is_mended_and_a_row_skipped_without_leaving_the_preview(preview_of, accept, qtbot):
    preview = preview_of("moor.csv", STRAY)
    cells = preview.cells
    assert cells.isVisible() and not preview.ok.isEnabled() and cells.cell.text() == "two"
    assert [row.tag for row in cells.cell_list.rows] == ["error", "error", "remark"]
    click_row(cells.cell_list, "Row 3, Name")
    click_row(cells.cell_list, "Row 4, Level")
    click_row(cells.cell_list, "Row 5, Health", x=200)
    type_in(cells.cell, "8", enter=True)
    qtbot.waitUntil(lambda: preview.headline.text() == "3 to add, 2 to skip")
    assert preview.isVisible()  # Enter did not import
    click(preview.choose)  # which works every row out again
    assert accept(preview) == BEASTS | {"Adder": 9, "Eel": 8, "Fox": 7}


def test_all_bad_rows_are_skipped_at_once(preview_of, accept):
    preview = preview_of("moor.csv", STRAY)
    click(preview.cells.skip_bad)
    assert accept(preview) == BEASTS | {"Adder": 9, "ask Jo about the rest": 50, "Fox": 7}


def test_mending_an_id_clears_the_fault_of_its_twin(preview_of, accept):
    preview = preview_of("town.csv", b"id,name\nx,Ann\nx,Bob\n")
    type_in(preview.cells.cell, "y", enter=True)
    assert accept(preview) == BEASTS | {"Ann": 50, "Bob": 50}


def test_a_column_that_means_something_else_becomes_notes(preview_of, accept):
    preview = preview_of("foes.csv", b"Name,Damage,Status\nRat,1d4,awake\nOrc,1d8+1,asleep\n")
    campaign = preview.parent().session.campaign
    assert "“Damage” is only notes" in preview.remarks.text() and tabs_of(preview) == ["Characters"]
    accept(preview)
    assert campaign.find("Orc").notes == "Damage: 1d8+1\nStatus: asleep"


def test_the_matching_of_columns_is_remembered(preview_of, accept):
    preview = preview_of("a.csv", b"Name,Vigor\nAnn,9\n")
    choose(preview.boxes[1], "health")
    accept(preview)
    preview = preview_of("b.md", b"|vigor|name|\n|-|-|\n|7|Bob|\n")
    assert "as you chose last time" in preview.guesses.text()
    assert accept(preview) == BEASTS | {"Ann": 9, "Bob": 7}


def test_a_list_without_headers_loses_no_row(preview_of, accept):
    preview = preview_of("foes.csv", b"BOSS;Rat;4\nBOSS;Orc;9\nMOOK;Imp;2\n")
    assert not preview.has_header.isChecked() and preview.headline.text() == "3 to add"
    choose(preview.boxes[2], "health")
    assert accept(preview) == BEASTS | {"Rat": 4, "Orc": 9, "Imp": 2}
    preview = preview_of("town.csv", b"Ann\nBob\n")
    click(preview.has_header)
    assert {"Ann", "Bob"} < set(accept(preview))


def test_a_pasted_table_becomes_templates_of_stat_blocks(start, qtbot):
    window = start()
    QApplication.clipboard().setText("| Monster | HP |\n|---|---|\n| **Boar** | 60 (8d8+24) |\n")
    window.action("paste").trigger()
    preview = dialog(window)
    choose(preview.kind, "NPC, as a stat block")
    click(preview.templates)
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    boar = window.session.campaign.find("Boar")
    assert boar.template and boar.block.numbers["health"] == 60


def test_rolled_hit_points_can_be_averaged(preview_of, accept):
    preview = preview_of("foes.csv", b"Name,HP\nRat,2d6\nOrc,2d8+6\n")
    click(preview.average)
    assert accept(preview) == BEASTS | {"Rat": 7, "Orc": 15}


def test_a_misspelling_is_guessed_last_and_only_if_it_is_close(preview_of, accept):
    accept(preview_of("a.csv", b"Name,Helth,HP,Levle\nRat,1,7,3\n"))
    assert accept(preview_of("b.csv", b"Name,heal\nImp,0\n")) == BEASTS | {"Rat": 7, "Imp": 50}
