"""The choices in a spreadsheet's preview, through the real widgets."""

import pytest

from tests.storage.test_workbooks import OLD_AND_NEW, workbook
from tests.support import Key, choose, click, click_row, dialog, drop, make, press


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
