"""The base of painted figures, charts and tables, which a screen reader cannot see into."""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import isValid


class _Interface(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        """Give the description as the value too, since Linux passes on only the first."""
        is_value = kind == QAccessible.Text.Value
        return super().text(QAccessible.Text.Description if is_value else kind)


# Qt deletes an interface along with its widget. Until then, Python must not.
_interfaces: list[_Interface] = []


class Picture(QWidget):
    """A painted widget. A subclass puts what it shows into words with `setAccessibleDescription`.

    This needs no factory of interfaces, which Qt would call for widgets that are only half built.
    """

    is_chart = False

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        role = QAccessible.Role.Chart if self.is_chart else QAccessible.Role.Graphic
        _interfaces[:] = [*filter(isValid, _interfaces), _Interface(self, role)]
        QAccessible.registerAccessibleInterface(_interfaces[-1])
