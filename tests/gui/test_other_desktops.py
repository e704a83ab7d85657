"""What Wayland and macOS need. A Mac is imitated by a switch, since none runs these tests."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenuBar, QPushButton, QWidget

from arpdesk.gui.base import keys
from arpdesk.gui.content.cell_table import CellTable
from tests.support import CTRL, Key, click, dialog, press

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _bar: True)
    return request.getfixturevalue("window")


def test_the_app_id_is_the_name_of_the_menu_entry(qapp):
    [entry] = (Path(__file__).parents[2] / "packaging" / "linux").glob("*.desktop")
    assert qapp.desktopFileName() == entry.stem


def test_a_mac_has_the_campaign_button_in_the_status_bar(mac):
    [button] = [
        each for each in mac.findChildren(QPushButton) if each.property("role") == "campaign"
    ]
    assert button.isVisible() and mac.statusBar().isAncestorOf(button)
    assert mac.session.campaign.settings.name in button.text()


def test_backspace_deletes_on_a_mac_except_in_a_text_box(mac):
    def count():
        return len(mac.session.campaign.roster())

    before = count()
    press(mac, Key.Key_Backspace, CTRL | SHIFT)
    assert count() == before - 1
    click(mac.show_roster)
    mac.roster.table.setFocus()
    press(mac, Key.Key_Space)
    assert len(mac.roster.ticked) == 1
    mac.roster.search.setFocus()
    press(mac, Key.Key_Backspace)
    assert count() == before - 1
    mac.roster.table.setFocus()
    press(mac, Key.Key_Backspace)
    assert count() == before - 2


def test_a_table_takes_a_macs_arrows_and_backspace(mac):
    table, ran = CellTable(mac), []
    table.add_command("Sort", "Ctrl+Shift+Up", lambda: ran.append("sort"))
    table.add_command("Delete level", "Ctrl+Del", lambda: ran.append("delete"))
    table.show()
    table.setFocus()
    press(mac, Key.Key_Up, CTRL | SHIFT | Qt.KeyboardModifier.KeypadModifier)
    press(mac, Key.Key_Backspace, CTRL)
    assert ran == ["sort", "delete"]


def test_hints_name_a_macs_keys(mac):
    tips = " ".join(each.toolTip() for each in mac.findChildren(QWidget))
    assert "(⌘R)" in tips and "⌥←" in tips and not re.search(r"Ctrl\+|Alt\+", tips)
    mac.action("shortcuts").trigger()
    page = dialog(mac).page.toPlainText()
    assert "⌘⇧⌫" in page and "Ctrl+" not in page
