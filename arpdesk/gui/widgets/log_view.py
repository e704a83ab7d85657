"""The log. Only the lines that changed are written, so a long fight is as quick as a short one."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtGui import QColor, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from arpdesk.engine.log import Line
from arpdesk.gui.base import theme


class LogView(QPlainTextEdit):
    """Shows the lines of a log, each in the style of its kind."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setUndoRedoEnabled(False)
        self.size_of_text = 12
        self._lines: Sequence[Line] = []
        self._starts = [0]  # where each line begins in the document, and where the last ends
        self._colors = theme.colors

    def show_lines(self, lines: Sequence[Line]) -> None:
        same = min(len(lines), len(self._lines)) if self._colors is theme.colors else 0
        if lines[:same] != self._lines[:same]:
            same = next(place for place in range(same) if lines[place] != self._lines[place])
        if same == len(lines) == len(self._lines):
            return
        self._lines, self._colors = lines, theme.colors
        del self._starts[same + 1 :]
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(self._starts[same])
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for place in range(same, len(lines)):
            self._write(cursor, lines[place], lines[place - 1] if place else None)
            self._starts.append(cursor.position())
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()  # a question below it must not cover the latest lines

    def _write(self, cursor: QTextCursor, line: Line, previous: Line | None) -> None:
        colors, size = theme.colors, self.size_of_text
        if previous:
            if line.kind != "note" and previous.kind != "section":  # a little air above
                cursor.insertText("\n ", _style(colors.muted, 9 if line.kind == "section" else 3))
            cursor.insertText("\n")
        if line.kind == "section":
            cursor.insertText(
                line.text, _style(colors.accent, size if line.about else size + 2, 600)
            )
        else:
            looks = {"head": (colors.text, 600), "say": (colors.accent, 600)}
            color, weight = looks.get(line.kind, (colors.muted, 400))
            cursor.insertText(line.text, _style(color, size, weight))


@cache
def _style(color: str, size: int, weight: int = 400) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(theme.font(size, weight))
    style.setForeground(QColor(color))
    return style
