"""Designer forms, loaded at run time into the classes that annotate their widgets."""

import inspect
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QCoreApplication, QFile, QObject, QSize, Qt
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QLabel,
    QLayout,
    QPushButton,
    QTabBar,
    QTabWidget,
    QWidget,
)

from arpdesk.core.assets import FORMS
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import leave_the_wheel

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def annotated_widgets(form: type) -> dict[str, type[QObject]]:
    """The parts of its form that a class uses: its annotations that are Qt classes."""
    return {
        name: kind
        for base in form.__mro__
        for name, kind in inspect.get_annotations(base).items()
        if isinstance(kind, type) and issubclass(kind, QObject)
    }


class _Loader(QUiLoader):
    # Loaders are slow to make, so they are reused. A form within a form needs its own.
    idle: ClassVar[list["_Loader"]] = []

    @classmethod
    def build(cls, root: QWidget, path: Path) -> None:
        loader = cls.idle.pop() if cls.idle else cls()
        loader._root = weakref.ref(root)
        kinds = annotated_widgets(type(root)).values()
        loader._ours = {k.__name__: k for k in kinds if k.__module__.startswith("arpdesk")}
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
            if (buddy := child.buddy()) and not buddy.accessibleName():
                buddy.setAccessibleName(child.text().replace("&", ""))
        elif isinstance(child, QAbstractSpinBox | QComboBox | QTabBar):
            leave_the_wheel(child)
    icons.draw_glyphs(root)


def keep_tab_order(after: QWidget, added: QWidget) -> None:
    """Qt puts widgets added to a built form last. Move them to follow `after` instead."""
    for first, second in pairwise([after, *in_reading_order(added)]):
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
    """The form's size, grown with the font, as far as there is room under a title bar."""
    room = window.screen().availableSize() - QSize(0, theme.px(32))
    wanted = window.size() * (theme.px(100) / 100)
    window.resize(wanted.boundedTo(room.expandedTo(parent.window().size())))


def tooltip(text: str) -> str:
    """Tooltips are always read as markup."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return f"<qt>{escaped}</qt>" if text else ""


def caption(text: str, most: int = 60) -> str:
    """Users' text for a button or menu, where & marks a shortcut."""
    line = " ".join(text.split())
    return (line if len(line) <= most else line[: most - 1] + "…").replace("&", "&&")


class Dialog(QDialog):
    """A form with `ok` and perhaps `cancel`. It is opened with open(), and never blocks."""

    FORM: ClassVar[str]
    ok: QPushButton

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        load_form(self, self.FORM)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_the_screen(self, parent)
        self.ok.clicked.connect(self.accept)
        if cancel := self.findChild(QPushButton, "cancel"):
            cancel.clicked.connect(self.reject)
