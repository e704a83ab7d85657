"""Messages across the top of the window. They wait their turn, and block nothing."""

from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QToolButton, QWidget

from arpdesk.gui.base.forms import load_form, shortened
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.session import Notice

MAX_LETTERS = 900


class Banner(QFrame):
    """Shows the latest notice across the top of the window. Dismissing it shows the one before."""

    FORM = "banner"
    message: QLabel
    act: QPushButton
    dismiss_all: QPushButton
    dismiss: QToolButton

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._waiting: list[Notice] = []
        self.setProperty("role", "banner")
        self.hide()

    def post(self, notice: Notice) -> None:
        if not self.layout():  # most starts never need the form
            load_form(self, self.FORM)
            self.act.clicked.connect(self._act)
            self.dismiss.clicked.connect(self._next)
            self.dismiss_all.clicked.connect(self._clear)
        self._waiting = [other for other in self._waiting if other.text != notice.text] + [notice]
        self._show_latest()
        announce(self, notice.text)

    def withdraw(self, notice: Notice | None) -> None:
        if notice in self._waiting:
            self._waiting.remove(notice)
            self._show_latest()

    def _act(self) -> None:
        if act := self._next().act:
            act()

    def _clear(self) -> None:
        self._waiting.clear()
        self._show_latest()

    def _next(self) -> Notice:
        done = self._waiting.pop()
        self._show_latest()
        return done

    def _show_latest(self) -> None:
        self.setVisible(bool(self._waiting))
        if self._waiting:
            text, action, _ = self._waiting[-1]
            self.message.setText(shortened(text, MAX_LETTERS))
            self.dismiss_all.setText(f"Dismiss all {len(self._waiting)}")
            self.dismiss_all.setVisible(len(self._waiting) > 1)
            self.act.setText(action)
            self.act.setVisible(bool(action))
