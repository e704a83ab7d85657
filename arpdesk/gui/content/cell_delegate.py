"""How one cell of a `CellTable` is painted and edited."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index

Role = Qt.ItemDataRole
LOOK, SUGGESTIONS = Role.UserRole + 1, Role.UserRole + 2
MAX_LETTERS = 100_000
_STEPS: dict[int, int] = {**dict.fromkeys(ENTER, 1), Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class _Completer(QCompleter):
    """Completes the last name in a list that commas separate."""

    def __init__(self, words: Sequence[str], box: QLineEdit) -> None:
        super().__init__(list(words), box)
        self._box = box
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].lstrip()]

    def pathFromIndex(self, index: Index) -> str:
        start = self._box.text().rpartition(",")[0]
        return f"{start}, {index.data()}" if start else str(index.data())


class CellDelegate(QStyledItemDelegate):
    """Paints a cell, and edits it in a text box. Enter, Up and Down apply it and move on."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, rect, look = theme.colors, option.rect, index.data(LOOK)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colors.selection))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(colors.divider))
        painter.fillRect(rect.right(), rect.top(), 1, rect.height(), QColor(colors.divider))
        inner = rect.adjusted(px(6), 0, -px(7), 0)
        if look == "bad":
            paint.draw_problem_mark(painter, inner.left() - px(3), inner.center().y() - px(6))
            inner.setLeft(inner.left() + px(13))
        ink = {"": colors.text, "bad": colors.danger}.get(look, colors.muted)
        text = " ".join(index.data()[:200].splitlines())
        align = Qt.AlignmentFlag(index.data(Role.TextAlignmentRole))
        paint.draw_text(painter, inner, text, ink, 12, 400 if look else 500, align)
        if index == self._table.currentIndex() and self._table.hasFocus():
            painter.save()
            paint.draw_box(painter, rect, line=colors.accent, radius=0)
            painter.restore()

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QLineEdit(parent, maxLength=MAX_LETTERS)
        box.setProperty("role", "cell")
        set_name(box, index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        if words := index.data(SUGGESTIONS):
            box.setCompleter(_Completer(words, box))
        box.returnPressed.connect(lambda: self._move_on(box, 1))  # while names are being offered
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != index.data(Role.EditRole):
            model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and event.key() in _STEPS:
            self._move_on(editor, _STEPS[event.key()])
            return True
        return super().eventFilter(editor, event)

    def _move_on(self, editor: QObject, step: int) -> None:
        at = self._table.currentIndex()
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, self.EndEditHint.NoHint)
        if (following := at.siblingAtRow(at.row() + step)).isValid():
            self._table.setCurrentIndex(following)
