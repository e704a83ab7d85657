"""Designer forms, loaded at run time into the classes that annotate their widgets."""

import inspect
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QCoreApplication, QFile, QObject, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTabWidget,
    QToolButton,
    QWidget,
)

from arpdesk.core.assets import FORMS
from arpdesk.gui.base import icons, keys, theme
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.screen_readers import describe, set_name
from arpdesk.gui.base.sum_box import HalvesSumBox, SumBox

L = TypeVar("L", bound=QLayout)
# PySide takes 40 ms over the first plain QWidget that Qt hands to it, so those are made in Python.
_MADE_HERE = {"QSpinBox": SumBox, "QDoubleSpinBox": HalvesSumBox, "QWidget": QWidget}
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def annotated_widgets(form: type) -> dict[str, type[QObject]]:
    """Return the parts of its form that a class uses: its annotations that are Qt classes."""
    return {
        name: kind
        for base in reversed(form.__mro__)  # so that a subclass can narrow a part's class
        for name, kind in inspect.get_annotations(base).items()
        if isinstance(kind, type) and issubclass(kind, QObject)
    }


class _Loader(QUiLoader):
    """Builds a Designer form inside an existing widget, with our own classes for its parts."""

    # Loaders are slow to make, so they are reused. A form within a form needs its own.
    idle: ClassVar[list["_Loader"]] = []

    @classmethod
    def build(cls, root: QWidget, path: Path) -> None:
        loader = cls.idle.pop() if cls.idle else cls()
        loader._root = weakref.ref(root)
        kinds = annotated_widgets(type(root)).values()
        ours = {k.__name__: k for k in kinds if k.__module__.startswith("arpdesk")}
        loader._ours = _MADE_HERE | ours
        loader.load(QFile(path))
        cls.idle.append(loader)

    def __init__(self) -> None:
        paths = QCoreApplication.libraryPaths()
        QCoreApplication.setLibraryPaths([])  # or it loads Designer's plug-ins, and all of Qt Quick
        super().__init__()
        QCoreApplication.setLibraryPaths(paths)
        self._root: Callable[[], Any] = QWidget
        self._ours: dict[str, Any] = {}

    def createWidget(self, kind: str, parent: QWidget | None = None, name: str = "") -> QWidget:
        if parent and kind not in self._ours:
            return super().createWidget(kind, parent, name)
        widget: QWidget = self._ours[kind](parent) if parent else self._root()
        widget.setObjectName(widget.objectName() or name)
        return widget


def load_form(root: QWidget, name: str) -> None:
    """Build ui/<name>.ui inside `root`, and set the attributes that its class annotates."""
    _Loader.build(root, FORMS / f"{name}.ui")
    for attribute, kind in annotated_widgets(type(root)).items():
        setattr(root, attribute, root.findChild(kind, attribute))
    for child in root.findChildren(QWidget):
        if isinstance(child, QLabel):
            child.setTextFormat(Qt.TextFormat.PlainText)  # users' text stays text
            if child.wordWrap():
                child.setMinimumWidth(1)  # or one long word would widen the window
            _name_buddy(child, root)
        elif isinstance(child, QAbstractSpinBox | QComboBox | QTabBar):
            ignore_wheel(child)
        elif isinstance(child, QLineEdit) and (clear := child.findChild(QToolButton)):
            clear.setAccessibleName("Clear")
    for box in root.findChildren(QComboBox):
        set_name(box, box.accessibleName())
    icons.draw_glyphs(root)
    keys.adapt_form(root)


def _name_buddy(label: QLabel, root: QWidget) -> None:
    """Give the control that a label stands for the label's words as its accessible name."""
    if (buddy := label.buddy()) and not root.isAncestorOf(buddy):
        # Qt 6.9 searches the whole window, where another form may use the same name.
        label.setBuddy(buddy := root.findChild(QWidget, buddy.objectName()) or buddy)
    if buddy and not buddy.accessibleName():
        buddy.setAccessibleName(label.text().replace("&", ""))


def without_margins(layout: L, spacing: int = -1) -> L:
    """Return the layout with no margins. By default, the style decides the spacing."""
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return layout


def hide_all(layout: QLayout) -> None:
    """Hide every widget of a layout, and of the layouts within it."""
    for each in (layout, *layout.findChildren(QLayout)):
        for item in filter(None, map(each.itemAt, range(each.count()))):
            if widget := item.widget():
                widget.hide()


def discard(widget: QWidget) -> None:
    """Hide a widget now, and delete it once the present event is handled."""
    widget.hide()
    widget.deleteLater()


def keep_tab_order(after: QWidget, *added: QWidget) -> None:
    """Make Tab go from `after` through widgets that were added to a form. Qt puts them last."""
    stops = (stop for widget in added for stop in in_reading_order(widget))
    for first, second in pairwise([after, *stops]):
        QWidget.setTabOrder(first, second)


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """Yield the widget and those within it that Tab stops at, in the order of their layouts.

    Qt's own order cannot be asked for: PySide6 before 6.12.1 takes what nextInFocusChain returns
    for a child of the widget that was asked, and later crashes.
    """
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if isinstance(widget, QAbstractSpinBox | QComboBox):  # its text box is no stop of its own
        return
    children = widget.findChildren(QWidget, options=_DIRECT)
    if isinstance(widget, QTabWidget):  # it has no layout, and makes its bar after its pages
        children.sort(key=lambda child: not isinstance(child, QTabBar))
    elif (layout := widget.layout()) is not None:
        children.sort(key=partial(_place_in, layout))
    for child in children:
        if not child.isWindow():
            yield from in_reading_order(child)


def _place_in(layout: QLayout, widget: QWidget) -> list[int]:
    """Return a widget's index in each of the nested layouts that hold it, outermost first."""
    if (index := layout.indexOf(widget)) >= 0:
        return [index]
    for inner in layout.findChildren(QLayout, options=_DIRECT):
        if place := _place_in(inner, widget):
            return [layout.indexOf(inner), *place]
    return []


def fit_the_screen(window: QWidget, parent: QWidget) -> None:
    """Resize a window to its form's size, scaled with the font, as far as the screen has room."""
    room = window.screen().availableSize() - QSize(0, theme.px(32))
    wanted = window.size() * (theme.px(100) / 100)
    window.resize(wanted.boundedTo(room.expandedTo(parent.window().size())))


def tooltip(text: str) -> str:
    """Return text escaped for a tooltip, which Qt always reads as markup."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return f"<qt>{escaped}</qt>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    """Give a widget a tooltip, which a screen reader gets without the markup."""
    widget.setToolTip(tooltip(text))
    describe(widget, text)


def caption(text: str, maximum: int = 60) -> str:
    """Return users' text as one short line for a button or menu, where & marks a shortcut."""
    line = " ".join(text.split())
    return (line if len(line) <= maximum else line[: maximum - 1] + "…").replace("&", "&&")


def shortened(text: str, maximum: int) -> str:
    """Return at most this many letters of the text, and an ellipsis if there were more."""
    return f"{text[:maximum]}…" if len(text) > maximum else text


class Form(QFrame):
    """A widget that is built from ui/<FORM>.ui. A subclass annotates the parts that it uses."""

    FORM: ClassVar[str]

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)


class LiveForm(Form):
    """A form that shows changing data. It skips that work while hidden, and catches up when shown.

    Connect the signal that announces a change to `refresh_if_shown`.
    """

    def refresh(self) -> None:
        """Show the present data."""

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh_if_shown()


class Dialog(QDialog):
    """A dialog built from ui/<FORM>.ui, which has an `ok` button and perhaps a `cancel` button.

    Show it with `open()`, which never blocks. It deletes itself when it closes.
    """

    FORM: ClassVar[str]
    ok: QPushButton

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        load_form(self, self.FORM)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_the_screen(self, parent)
        self.ok.pressed.connect(self._finish_sum)
        self.ok.clicked.connect(self.accept)
        if cancel := self.findChild(QPushButton, "cancel"):
            cancel.clicked.connect(self.reject)

    def _finish_sum(self) -> None:
        """Work out a sum being typed, since on macOS a click leaves the focus in its box."""
        if isinstance(box := self.focusWidget(), QAbstractSpinBox):
            box.interpretText()
