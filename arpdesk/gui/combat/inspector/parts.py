"""The small pieces of which the inspector shows as many as a combatant needs."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from arpdesk.gui.base import icons
from arpdesk.gui.base.forms import set_tip, without_margins
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.in_place import Apply, GrowingText, InPlace
from arpdesk.gui.widgets.labels import plain_label

W = TypeVar("W", bound=QWidget)
Done = Callable[[], object]  # it hands the keyboard back to the page


class Stock(Generic[W]):
    """Keeps the widgets of one grid, so that a step of the fight makes no new ones."""

    def __init__(self, holder: QWidget, make: Callable[[], W]) -> None:
        self._holder, self._make = holder, make
        self._grid, self._columns = without_margins(QGridLayout(holder), px(4)), 1
        self._widgets: list[W] = []
        self.shown: list[W] = []

    def set_columns(self, count: int) -> None:
        if count != self._columns:
            for column in range(max(count, self._columns)):
                self._grid.setColumnStretch(column, column < count)
            self._columns = count
            for place, widget in enumerate(self._widgets):
                self._grid.addWidget(widget, *divmod(place, count))

    def take(self, count: int) -> list[W]:
        """Show this many widgets, and return them to be filled."""
        while len(self._widgets) < count:
            self._grid.addWidget(widget := self._make(), *divmod(len(self._widgets), self._columns))
            self._widgets.append(widget)
        if count != len(self.shown) or not count:
            for place, widget in enumerate(self._widgets):
                widget.setVisible(place < count)
            self._holder.setVisible(bool(count))
            self.shown = self._widgets[:count]
        return self.shown


def flat_button(glyph: str, press: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setProperty("glyph", glyph)
    button.setProperty("role", "flat")
    icons.draw_glyph(button)
    button.clicked.connect(lambda: press())
    return button


def name_button(button: QToolButton, name: str) -> None:
    button.setAccessibleName(name)
    set_tip(button, name)


class NumberBox(QLineEdit):
    """A box for a number, which is as wide as its number needs."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, alignment=Qt.AlignmentFlag.AlignCenter, maxLength=100)
        self.setProperty("role", "cell")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        width = max(px(52), paint.width_of(self.text()[:12]) + px(12))
        return QSize(width, super().sizeHint().height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:  # after the click has set the cursor
            QTimer.singleShot(0, self, self.selectAll)


class Value(QWidget):
    """A box under its label. A value of None means that the selected combatants differ."""

    def __init__(self, box: QLineEdit | GrowingText, done: Done) -> None:
        super().__init__()
        self.label, self.box, self._typing = plain_label("small", True), box, InPlace(box, done)
        self.label.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column = without_margins(QVBoxLayout(self), px(1))
        column.addWidget(self.label, 1)
        column.addWidget(box)

    def show_value(
        self, subject: object, label: str, value: str | None, apply: Apply, remark: str = ""
    ) -> None:
        self.label.setText(f"{label}, {remark}" if remark else label)
        set_role(self.label, "remark" if remark else "small")
        set_name(self.box, label)
        self.box.setPlaceholderText("mixed" if value is None else "")
        self._typing.show(subject, value or "", apply)


class ConditionRow(QWidget):
    """A condition, with who gave it, when it ends, and a button that ends it."""

    def __init__(self) -> None:
        super().__init__()
        self.end: Callable[[], object] = bool
        self.title, self.detail = plain_label("warning", True), plain_label("muted", True)
        self.remove = flat_button("close", lambda: self.end())
        row, words = without_margins(QHBoxLayout(self), 0), without_margins(QVBoxLayout(), 0)
        words.addWidget(self.title)
        words.addWidget(self.detail)
        row.addLayout(words, 1)
        row.addWidget(self.remove, 0, Qt.AlignmentFlag.AlignTop)


class CounterRow(QWidget):
    """One of the GM's counters, with buttons that step it and remove it."""

    def __init__(self, done: Done) -> None:
        super().__init__()
        self._count: Callable[[str | None], bool] = bool
        self.label, self.box = plain_label(wrap=True), NumberBox()
        self.less = flat_button("minus", lambda: self._count("-1"))
        self.more = flat_button("plus", lambda: self._count("+1"))
        self.remove = flat_button("close", lambda: self._count(None))
        self._typing = InPlace(self.box, done)
        row = without_margins(QHBoxLayout(self), 0)
        for widget in (self.label, self.less, self.box, self.more, self.remove):
            row.addWidget(widget, widget is self.label)

    def show_counter(
        self, subject: object, name: str, value: str | None, count: Callable[[str | None], bool]
    ) -> None:
        self._count = count
        self.label.setText(name)
        self.box.setAccessibleName(name)
        self.box.setPlaceholderText("mixed")
        name_button(self.less, f"One less of {name}")
        name_button(self.more, f"One more of {name}")
        name_button(self.remove, f"Remove {name}")
        self._typing.show(subject, value or "", count)


class FactRow(QWidget):
    """A line of the stat block, such as an attack with its numbers worked out."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.detail = plain_label("name", True), plain_label("muted", True)
        column = without_margins(QVBoxLayout(self), 0)
        column.addWidget(self.title)
        column.addWidget(self.detail)


class Section(QWidget):
    """Lines of the stat block under a heading. Its pencil opens the text that they come from."""

    def __init__(self, done: Done) -> None:
        super().__init__()
        self.heading, self._lines = plain_label("section"), QWidget()
        self.facts = Stock(self._lines, FactRow)
        self.pencil = flat_button("pencil-outline", self._edit)
        self.value = Value(GrowingText(), partial(self._close, done))
        column, row = without_margins(QVBoxLayout(self), px(2)), without_margins(QHBoxLayout())
        row.addWidget(self.heading, 1)
        row.addWidget(self.pencil)
        column.addLayout(row)
        column.addWidget(self.value)
        column.addWidget(self._lines)
        self.value.hide()
        self.value.label.hide()

    def _edit(self) -> None:
        self.value.setVisible(self.value.isHidden())
        self.value.box.setFocus()

    def _close(self, done: Done) -> None:
        done()
        self.value.hide()
