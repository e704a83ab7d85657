"""Labels that are safe for users' text."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from arpdesk.gui.base.theme import set_role


def plain_label(role: str = "", wrap: bool = False, text: str = "") -> QLabel:
    """Return a label that never reads its text as markup."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setProperty("role", role)
    if wrap:
        label.setMinimumWidth(1)  # or one long word would widen the window
    return label


def show_text(label: QLabel, text: str, role: str = "") -> None:
    """Put the text in a label, in the style of any `role`, or hide the label if there is none."""
    label.setText(text)
    label.setVisible(bool(text))
    if role:
        set_role(label, role)


class ElidedLabel(QLabel):
    """A label of one line, which shortens its text when there is no room for it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        rect = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as painter:
            painter.drawText(rect, self.alignment() | Qt.TextFlag.TextSingleLine, text)
