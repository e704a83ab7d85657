"""Labels that are safe for users' text."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from arpdesk.gui.base.screen_readers import announce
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


def tell(label: QLabel, text: str, role: str = "") -> None:
    """Show the result of what the user has just done, and have a screen reader say it."""
    show_text(label, text, role)
    announce(label, text)


def tell_if_new(label: QLabel, text: str, role: str = "") -> None:
    """Do as `tell` for a label that is set again at every key, but say the same text only once."""
    (tell if text != label.text() else show_text)(label, text, role)


class ElidedLabel(QLabel):
    """A label of one line, which shortens its text when there is no room for it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        rect = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as painter:
            painter.drawText(rect, self.alignment() | Qt.TextFlag.TextSingleLine, text)
