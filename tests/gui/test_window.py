import os
import struct
import subprocess
import sys

import pytest
from PySide6.QtCore import QByteArray, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QScrollArea,
    QWidget,
)

from arpdesk.gui.app import open_window
from arpdesk.gui.base import theme
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from tests.support import (
    CTRL,
    LEFT,
    Key,
    choose,
    choose_game,
    click,
    dialog,
    drop,
    edited,
    make,
    open_tab,
    pdf_pages,
    press,
    save_to,
    type_in,
)

TABS = ["Build", "Gear", "Abilities", "Levels", "Notes", "Journal", "Print"]


def listed(window):
    return [row.name for row in window.characters.roster.listings]


def test_the_first_start_offers_the_examples_and_adds_none(start, qtbot):
    window = start()
    qtbot.waitUntil(lambda: len(window.characters.examples.rows) == 5)
    assert window.focusWidget() is window.characters.welcome_new
    assert Campaign().roster() == []


def test_typing_is_saved_by_itself_and_undone_as_one_step(window, qtbot):
    editor = window.characters.editor
    type_in(editor.name, "Terron the Loud")
    qtbot.waitUntil(lambda: window.status.saved.text().startswith("✓ Saved"))
    assert Campaign().find("Terron the Loud")
    assert window.status.next_undo.text() == "Undo: change name"
    press(window, Key.Key_Z, CTRL)
    assert editor.name.text() == "Terron"
    press(window, Key.Key_Y, CTRL)
    assert "Terron the Loud" in listed(window)


def test_an_emptied_name_comes_back(window):
    editor = window.characters.editor
    type_in(editor.name, " ")
    window.characters.search.setFocus()
    assert editor.name.text() == "Terron"


def test_every_field_of_the_notes_tab_is_there_after_a_restart(window, start):
    notes = open_tab(window, "Notes")
    type_in(notes.player, "Sam Lee")
    type_in(notes.tags, "north, old guard")
    type_in(notes.notes, "Hates boats. ")
    type_in(notes.gm_notes, "A spy")
    choose(notes.kind, "NPC")
    window.close()
    hero = start().characters.editor.character
    assert (hero.player, hero.tags, hero.kind) == ("Sam Lee", ["north", "old guard"], "npc")
    assert (hero.notes, hero.gm_notes) == ("Hates boats. ", "A spy")


def test_undo_brings_the_changed_character_into_view(window):
    type_in(window.characters.editor.name, "Renamed")
    roster = window.characters.roster
    wren = roster.index_of(window.session.campaign.find("Wren").id)
    QTest.mouseClick(roster.viewport(), LEFT, pos=roster.visualRect(wren).center())
    assert window.characters.editor.name.text() == "Wren"
    press(window, Key.Key_Z, CTRL)
    assert window.characters.editor.name.text() == "Terron"


def test_search_duplicate_delete_and_restore(window):
    type_in(window.characters.search, "longbow", enter=True)
    assert listed(window) == ["Wren"]
    press(window, Key.Key_D, CTRL)
    assert listed(window) == ["Wren", "Wren (copy)"]
    window.action("delete").trigger()
    assert listed(window) == ["Wren"]
    click(window.show_campaign)
    assert [row.title for row in window.campaign.trash.rows] == ["Wren (copy)"]
    click(window.campaign.restore)
    click(window.show_characters)
    assert listed(window) == ["Wren", "Wren (copy)"]


def test_the_options_page_changes_how_damage_lands(window):
    click(window.show_campaign)
    type_in(window.campaign.name, "Ash & Road")
    choose(window.campaign.findChild(QComboBox, "armor_rules"), "Advanced")
    click(window.show_characters)
    side = window.characters.editor.log_panel
    type_in(side.box, "-5", enter=True)
    assert "Location " in side.log.toPlainText()
    window.close()
    assert Campaign().settings.name == "Ash & Road"


def test_dropping_a_pdf_brings_the_character_back(start, tmp_path):
    hero = make("Lost", class_="Ranger", level=4)
    (path := tmp_path / "lost.pdf").write_bytes(Document([hero]).pdf())
    drop(window := start(), path)
    assert window.characters.editor.character == hero


@pytest.mark.parametrize(
    ("take", "levels"), [("Build and present state", [2]), ("Keep both", [1, 2])]
)
def test_importing_again_shows_the_differences(start, campaign, tmp_path, take, levels):
    campaign.add("add", [hero := make()])
    campaign.save()
    newer = edited(hero, lambda h: setattr(h, "level", 2))
    (path := tmp_path / "newer.json").write_bytes(character_file.export(newer))
    window = start()
    drop(window, path)
    choose(dialog(window).take, take)
    assert "Level 1 → Level 2" in [row.aside for row in dialog(window).changes.rows]
    click(dialog(window).ok)
    campaign = window.session.campaign
    assert sorted(campaign.character(row.id).level for row in campaign.roster()) == levels


def test_a_file_given_at_the_start_that_is_bad_gets_a_message(start, tmp_path):
    (path := tmp_path / "&lt;bad.json").write_text("{}")
    window = start(path)
    assert window.banner.message.text().startswith("&lt;bad.json: it is not an arpdesk character")


def test_a_damaged_file_offers_its_backup(window, start):
    window.session.save()
    type_in(window.characters.editor.name, "Newer")
    window.close()
    [path] = window.session.campaign.folder.glob("characters/terron*.json")
    path.write_text("")
    window = start()
    assert path.name in window.banner.message.text()
    assert len(listed(window)) == 8
    click(window.banner.act)
    assert "Terron" in listed(window)


def test_a_portrait_is_kept_in_the_file_and_printed(window, tmp_path):
    picture = QImage(900, 1400, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(path := tmp_path / "me.png"))
    drop(window, path)
    page = QImage.fromData(Document([window.characters.editor.character]).pictures(72)[0])
    assert page.pixelColor(60, 60).getRgb()[:3] == pytest.approx((255, 0, 0), abs=4)
    (path := tmp_path / "not.jpg").write_text("hello")
    drop(window, path)
    assert window.banner.message.text().startswith("not.jpg: it cannot be read as a picture")


def test_the_preview_follows_edits_and_paper(window, qtbot):
    tab = open_tab(window, "Print")
    qtbot.waitUntil(lambda: len(tab.preview.images) == 2)
    first = tab.preview.images[0]
    type_in(window.characters.editor.name, "Other")
    qtbot.waitUntil(lambda: tab.preview.images[0] != first)
    for paper, shape in (("Letter", 8.5 / 11), ("A4", 210 / 297)):
        choose(tab.paper, paper)
        qtbot.waitUntil(
            lambda shape=shape: (
                abs(tab.preview.images[0].width() / tab.preview.images[0].height() - shape) < 0.01
            )
        )


def test_printing_sends_every_page(window, monkeypatch, tmp_path):
    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    press(window, Key.Key_P, CTRL)
    assert len(pdf_pages((tmp_path / "printed.pdf").read_bytes())) == 2


def test_the_pdf_is_the_same_in_either_theme(window, monkeypatch, tmp_path):
    for name in ("dark", "light"):
        window.action(name).trigger()
        assert theme.colors.name == name
        save_to(monkeypatch, tmp_path / name)
        window.action("export_pdf").trigger()
    assert (tmp_path / "dark.pdf").read_bytes() == (tmp_path / "light.pdf").read_bytes()


def test_an_export_to_a_folder_that_cannot_be_written_says_so(window, monkeypatch, tmp_path):
    save_to(monkeypatch, tmp_path / "absent" / "a.json")
    window.action("export_json").trigger()
    assert window.banner.message.text().startswith("Could not write")


def test_copying_a_stat_block(window):
    window.action("copy_markdown").trigger()
    assert QApplication.clipboard().text().startswith("## Terron\n")
    window.action("copy_text").trigger()
    assert "  Evasion: 2\n" in QApplication.clipboard().text()


def test_the_wheel_does_not_change_what_is_under_it(window):
    gear = open_tab(window, "Gear")
    for widget in (
        gear.count,
        gear.slot_rows["head"].piece,
        window.characters.editor.tab(0).vitals.willpower,
    ):
        point, nothing = QPointF(5, 5), Qt.MouseButton.NoButton
        wheel = QWheelEvent(
            point,
            point,
            QPoint(),
            QPoint(0, -120),
            nothing,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, wheel)
        assert not wheel.isAccepted()
    assert len(window.session.campaign.history.done) == 1


@pytest.mark.parametrize("title", TABS)
def test_each_tab_fits_is_named_and_can_be_reached_by_keyboard(window, title):
    type_in(window.characters.editor.name, "W" * 40)
    tab = open_tab(window, title)
    assert window.size().toTuple() == (1280, 720)
    for area in window.findChildren(QScrollArea):
        assert not area.isVisible() or area.horizontalScrollBar().maximum() == 0
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in tab.findChildren(QLabel))

    controls = [
        widget
        for widget in tab.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget.parent(), QAbstractSpinBox)
    ]
    assert all(
        w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in controls
    )
    window.characters.editor.tabs.setFocus()
    reached = []
    for _ in range(len(controls) + 3):  # a control may come alive on the way
        press(window, Key.Key_Tab)
        reached.append(window.focusWidget())
    assert set(reached) >= set(controls)


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_the_window_and_its_dialogs_fit_when_scaled(scale):
    script = """
from PySide6.QtWidgets import QApplication, QDialog
from arpdesk.gui.app import open_window
app = QApplication([])
window = open_window()
window.characters.welcome_examples.click()
for action in (window.action("new"), *window.characters.editor.commands):
    action.trigger()
app.processEvents()
for widget in (window, *window.findChildren(QDialog)):
    print(*widget.minimumSizeHint().toTuple(), flush=True)
import os; os._exit(0)
"""
    environment = os.environ | {"QT_SCALE_FACTOR": scale}
    sizes = subprocess.check_output([sys.executable, "-c", script], env=environment).splitlines()
    assert len(sizes) >= 5
    for size in sizes:  # a 1920×1080 screen at 200 %
        width, height = map(int, size.split())
        assert width <= 960 and height <= 540


def test_gm_notes_are_not_exported_by_a_tick_that_is_out_of_sight(window, monkeypatch, tmp_path):
    type_in(open_tab(window, "Notes").gm_notes, "Doppelganger")
    click(open_tab(window, "Print").gm_notes)
    open_tab(window, "Build")
    save_to(monkeypatch, path := tmp_path / "out.json")
    window.action("export_json").trigger()
    assert b"Doppelganger" not in path.read_bytes()


def test_a_file_damaged_while_it_is_open_is_named(window):
    window.session.save()
    [path] = window.session.campaign.folder.glob("characters/terron*.json")
    path.write_text("{")
    window.session.look_for_outside_changes()
    assert path.name in window.banner.message.text()
    assert window.characters.editor.name.text() == "Terron"


@pytest.mark.parametrize("title", TABS)
def test_a_narrow_window_swaps_the_list_for_the_sheet_and_cuts_nothing_off(window, title):
    window.resize(960, 540)
    open_tab(window, title)
    editor = window.characters.editor
    editor.list_button.setChecked(False)
    QApplication.processEvents()
    for area in window.findChildren(QScrollArea):
        assert not area.isVisible() or area.horizontalScrollBar().maximum() == 0
    assert (window.characters.roster.isVisible(), editor.side.isVisible()) == (False, True)
    click(editor.list_button)
    assert (window.characters.roster.isVisible(), editor.side.isVisible()) == (True, False)


def test_a_character_given_up_by_a_slip_of_esc_can_be_kept(window):
    window.action("new").trigger()
    choose_game(window, "Arpijia")
    type_in(dialog(window).name, "Nearly")
    press(dialog(window), Key.Key_Escape)
    assert "Nearly" not in listed(window)
    click(window.banner.act)
    assert "Nearly" in listed(window)


def test_many_bad_files_are_counted_and_dismissed_together(start, campaign):
    (folder := campaign.folder / "characters").mkdir(parents=True)
    for name in "abc":
        (folder / f"{name}.json").write_text("{")
    banner = start().banner
    assert banner.dismiss_all.text() == "Dismiss all 3"
    click(banner.dismiss_all)
    assert banner.isHidden()


def test_the_size_and_the_last_folder_are_remembered(window, monkeypatch, tmp_path):
    save_to(monkeypatch, tmp_path / "terron.json")
    window.action("export_json").trigger()
    window.setGeometry(0, 60, 900, 500)
    window.close()
    again = open_window()
    assert (again.y(), again.height()) == (window.y(), 500)
    assert again.session.preference("folder") == str(tmp_path)
    again.close()


@pytest.mark.parametrize("old_width", [3840, 900])
def test_the_window_reopens_on_a_smaller_display(window, old_width):
    # What saveGeometry writes for a large window at the far corner of another display.
    place = struct.pack(">4i", 2000, 1000, 3799, 2099)
    head, screen = struct.pack(">IHH", 0x1D9D0CB, 3, 0), struct.pack(">i??i", 1, 0, 0, old_width)
    window.close()
    window.session.preferences.setValue("geometry", QByteArray(head + place * 2 + screen + place))
    window.session.preferences.sync()
    again = open_window()
    room = again.screen().availableGeometry()
    assert room.contains(again.geometry().topLeft()) and again.geometry().bottom() <= room.bottom()
    assert again.width() <= max(room.width(), again.minimumSizeHint().width())
    again.close()
