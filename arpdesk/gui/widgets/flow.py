"""A layout that sets its widgets side by side, and wraps them like words."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget
from shiboken6 import delete

GAP = 6


class Flow(QLayout):
    """A layout that sets its widgets side by side, and wraps them like words."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(1, max((item.sizeHint().height() for item in self._items), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places, at, bottom = [], QPoint(), 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, item.sizeHint().height()))
            if at.x() and at.x() + size.width() > width:
                at = QPoint(0, bottom + GAP)
            places.append(QRect(at, size))
            bottom = max(bottom, at.y() + size.height())
            at += QPoint(size.width() + GAP * bool(size.width()), 0)
        return places


def let_wrap(holder: QWidget) -> None:
    """Replace a form's row with a `Flow` of the same widgets. Designer has no such layout."""
    row = holder.layout()
    assert row
    items = list(iter(lambda: row.takeAt(0), None))
    delete(row)
    flow = Flow(holder)
    flow.setContentsMargins(0, 0, 0, 0)
    for widget in filter(None, (item.widget() for item in items)):
        flow.addWidget(widget)
