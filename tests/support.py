"""What the tests share: making characters, and working the real widgets."""

import io

import pypdf
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from arpdesk import systems
from arpdesk.core.field_io import with_fields

LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier


def make(name="Terron", system="arpijia", options=None, **fields):
    game = systems.system(system)
    blank = game.new(name, game.options(**options or {}))
    character = with_fields(game, blank, {field.rstrip("_"): str(v) for field, v in fields.items()})
    character.start_journal()
    return character


def edited(character, change):
    return systems.system(character.system).edited(character, change)


def totals(character):
    return {id: value.value for id, value in systems.sheet_of(character).attributes.items()}


def pdf_pages(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def squeezed(text):
    return "".join(text.split())


def click(widget):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
    QApplication.processEvents()


def type_in(widget, text, enter=False):
    widget.setFocus()
    widget.selectAll()
    QTest.keyClicks(widget, text)
    if enter:
        QTest.keyClick(widget, Key.Key_Return)


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    """A key, sent to whatever has the focus."""
    if not QApplication.activeWindow():  # or else no shortcut works
        window.activateWindow()
    QApplication.processEvents()
    QTest.keyClick(window.focusWidget() or window, key, modifier)
    QApplication.processEvents()


def row_point(rows, title, x=20):
    QApplication.processEvents()
    index = rows.model().index([row.title for row in rows.rows].index(title), 0)
    rows.scrollTo(index)
    return QPoint(x, rows.visualRect(index).top() + 10)


def click_row(rows, title, x=20):
    QTest.mouseClick(rows.viewport(), LEFT, pos=row_point(rows, title, x))


def choose(box, text):
    """Open a drop-down and pick the item that starts with the text."""
    index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, text
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(index, 0))
    QTest.keyClick(box.view(), Key.Key_Return)
    QApplication.processEvents()


def open_tab(window, title):
    editor = window.characters.editor
    bar = editor.tabs.tabBar()
    index = [bar.tabText(n) for n in range(bar.count())].index(title)
    QApplication.processEvents()
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
    QApplication.processEvents()
    return editor.tab(index)


def dialog(window):
    QApplication.processEvents()
    [shown] = [each for each in window.findChildren(QDialog) if each.isVisible()]
    return shown


def choose_game(window, name):
    if games := getattr(dialog(window), "games", None):  # with one game there is no choice
        click_row(games, name)
        click(dialog(window).ok)


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(300, 300), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(300, 300), *rest))


def save_to(monkeypatch, path):
    """Stand in for the system's own file dialog."""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
