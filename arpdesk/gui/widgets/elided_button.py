"""A button for text of any length."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from arpdesk.gui.base.theme import px

MAX_LETTERS = 200


class ElidedButton(QPushButton):
    """Asks for room for all its text. With less, it leaves out the middle and clips nothing.

    The end stays because it often holds the button's key, as in "Evade (2)".
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._whole = self._shown = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str) -> None:
        """Show users' text on one line, with no letter taken as a shortcut."""
        self._whole = " ".join(text.split())[:MAX_LETTERS]
        self._fit()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(self._padding() + self._width_of(self._whole), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(60), super().sizeHint().height()))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().size(0, text).width()

    def _padding(self) -> int:
        return super().sizeHint().width() - self._width_of(self._shown)

    def _fit(self) -> None:
        self._show(self._whole)
        if (room := self.width() - self._padding()) < self._width_of(self._whole):
            middle = Qt.TextElideMode.ElideMiddle
            self._show(self.fontMetrics().elidedText(self._whole, middle, room - 1))

    def _show(self, text: str) -> None:
        self._shown = text
        self.setText(text.replace("&", "&&"))
