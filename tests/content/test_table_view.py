"""The Content page's table and the preview of a list of content, through the real widgets."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from arpdesk import systems
from arpdesk.core.text import titled
from tests.content.forms import click_cell, column, dialogs, open_page, pick, titles, top, type_cell
from tests.content.test_tables import SQUIRE, WEAPONS, arpijia, written
from tests.support import CTRL, LEFT, Key, click, drop, make, press, save_to, totals, type_in


def table_of(window, game, kind):
    page = open_page(window, game)
    pick(page.kinds, titled(kind))
    if not page.as_table.isChecked():
        click(page.as_table)
    return page, page.table.cells


def paste(page, text):
    QApplication.clipboard().setText(text)
    press(page.window(), Key.Key_V, CTRL)


def run_item(button, text):
    button.menu().aboutToShow.emit()
    next(each for each in button.menu().actions() if each.text().startswith(text)).trigger()


@pytest.mark.parametrize("game", systems.installed())
def test_every_kind_has_a_table_that_takes_a_new_row_and_an_edit(start, game):
    page, cells = table_of(start(), game, next(iter(systems.system(game).entry_kinds)))
    for n, kind in enumerate(page.game.entry_kinds):
        pick(page.kinds, titled(kind))
        last = len(page.table.entries)
        assert last == sum(entry.kind == kind for entry in page.game.library.values())
        type_cell(cells, last, "Name", str(n))
        assert page.game.library[str(n)].kind == kind
    type_cell(cells, last, "Flavour", "<b>")
    assert page.game.library[str(n)].text == "<b>"


@arpijia
def test_sorting_editing_and_undoing(start):
    page, cells = table_of(window := start(), "arpijia", "weapon")
    header = cells.horizontalHeader()
    for is_descending in (False, True):
        x = header.sectionViewportPosition(titles(cells).index("Price")) + 12
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(x, 8))
        prices = [int(text) for text in column(cells, "Price")[:-1]]
        assert prices == sorted(prices, reverse=is_descending) and len(set(prices)) > 5
    order = column(cells, "Name")
    row, axe = order.index("Two-handed axe"), page.game.library["two-handed-axe"]
    type_cell(cells, row, "Price", "999")
    assert column(cells, "Name") == order  # the row stays under the pointer
    assert page.game.library[axe.id] == axe.model_copy(update={"price": 999, "origin": "homebrew"})
    type_cell(cells, row, "Damage type", "Blunnt")
    assert "Nothing was changed" in page.table.note.text() and "Blunt?" in page.table.note.text()
    click_cell(cells, row, "Reach in feet")
    press(window, Key.Key_Delete)
    assert page.game.library[axe.id].reach == 5
    for _ in range(2):
        press(window, Key.Key_Z, CTRL)
    assert page.game.library[axe.id] == axe and column(cells, "Price")[row] == "36"


@arpijia
def test_a_block_is_pasted_copied_and_filled_down_as_one_step_each(start):
    page, cells = table_of(window := start(), "arpijia", "weapon")
    library, last = page.game.library, len(page.table.entries)
    click_cell(cells, last, "Name")
    paste(page, "Goad\tBlunt\t10\n=Pike\tPiercing\tfar\n")
    assert "=Pike, Reach in feet: “far”" in page.table.note.text() and page.game.library == library
    paste(page, "Goad\tBlunt\t10\n=Pike\tPiercing\t15\n")
    assert [page.game.library[id].reach for id in ("goad", "pike")] == [10, 15]
    click_cell(cells, last, "Name")
    click_cell(cells, last + 1, "Damage type", Qt.KeyboardModifier.ShiftModifier)
    press(window, Key.Key_C, CTRL)
    assert QApplication.clipboard().text().split() == ["Goad", "Blunt", "'=Pike", "Piercing"]
    click_cell(cells, last, "Reach in feet")
    click_cell(cells, last + 1, "Reach in feet", Qt.KeyboardModifier.ShiftModifier)
    press(window, Key.Key_D, CTRL)
    assert page.game.library["pike"].reach == 10 and not dialogs(page)
    for _ in range(2):
        window.action("undo").trigger()
    assert page.game.library == library


@arpijia
def test_an_edit_keeps_hidden_parts_and_offers_the_characters_an_update(start, campaign):
    campaign.add("add", [make("Ann", abilities="Whirl")])
    campaign.save()
    page, cells = table_of(window := start(), "arpijia", "ability")
    type_in(page.search, "whirl")
    row = column(cells, "Name").index("Whirl")
    assert column(cells, "Also has")[row] == "1 effect"
    run_item(page.table.columns, "Movement")
    type_cell(cells, row, "Movement", "5")
    assert page.game.library["whirl"].effects == page.game.bundled["whirl"].effects
    click(page.table.update_copies)
    click(top(page).ok)
    assert totals(window.session.campaign.find("Ann"))["movement"] == 30
    click_cell(cells, row, "Name")
    click(page.table.remove)
    assert page.game.library["whirl"] == page.game.bundled["whirl"]


@arpijia
def test_an_export_is_imported_again_and_changes_nothing(start, tmp_path, monkeypatch):
    page, _ = table_of(start(), "arpijia", "class")
    for item in ("These rows, as Excel", "Their levels' totals, as CSV"):
        save_to(monkeypatch, file := tmp_path / ("a.xlsx" if "Excel" in item else "a.csv"))
        run_item(page.table.export, item)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, f=file: ([str(f)], ""))
        click(page.table.import_button)
        preview = top(page)
        assert preview.headline.text() == "6 unchanged" and not preview.ok.isEnabled()
        click(preview.cancel)


@arpijia
def test_a_dropped_list_of_weapons_is_offered_as_content_and_mended_there(start):
    window = start()
    file = Path(written(WEAPONS.replace("Piercing", "Pointy") + "Club,Blunt,3,1,1\n")).resolve()
    drop(window, file)
    preview = top(window)
    assert preview.kind.currentText() == "Weapons" and not preview.ok.isEnabled()
    type_cell(preview.cells, 1, "Damage type", "Piercing")
    pick(preview.boxes[3], "Added damage")
    click(preview.skip)
    assert preview.headline.text() == "2 to add"
    click(preview.ok)
    spear = window.content.game.library["boar-spear"]
    assert (spear.type, spear.damage, spear.price, spear.text) == ("piercing", 5, 0, "Weight: 18")
    assert window.content.table.current_id == "goad" and not window.session.campaign.roster()

    drop(window, file)
    assert top(window).boxes[3].currentText() == "Added damage"  # as last time
    click(top(window).as_characters)
    assert top(window).FORM == "roster/spreadsheet"


@arpijia
def test_levels_that_are_pasted_as_characters_are_offered_as_a_class(start):
    window = start()
    QApplication.clipboard().setText(SQUIRE)
    window.action("paste").trigger()
    assert top(window).numbers.currentText() == "Totals at each level"
    click(top(window).ok)
    assert window.content.game.library["squire"].levels[2].modifiers[0].amount == 95 - 70


@arpijia
def test_a_column_of_dice_is_flavour_unless_its_field_is_chosen(start):
    rows = "Weapon,Cost,Damage\nGoad,1,1d4 blunt\nPin,2,1\nMaul,9,2d6\n"
    drop(window := start(), Path(written(rows)).resolve())
    preview = top(window)
    assert preview.headline.text() == "3 to add"
    pick(preview.boxes[2], "Added damage")
    assert not preview.ok.isEnabled()
    pick(preview.boxes[2], "A line of the flavour")
    click(preview.ok)
    goad = window.content.game.library["goad"]
    assert (goad.price, goad.damage, goad.text) == (1, 0, "Damage: 1d4 blunt")
