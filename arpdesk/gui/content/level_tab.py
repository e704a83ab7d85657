"""The form of one level of a class, for what its row of the grid cannot say."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget

from arpdesk.gui.content.level_grid import LevelGrid
from arpdesk.gui.widgets.fields.controls import ControlHost
from arpdesk.gui.widgets.fields.groups import RecordEditor


class LevelTab(QScrollArea):
    """A tab that follows the grid's current level. Its form is made afresh each time it opens."""

    def __init__(self, tabs: QTabWidget, grid: LevelGrid, host: ControlHost) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._tabs, self._grid, self._host = tabs, grid, host
        self.form: RecordEditor | None = None  # while the tab is open
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportMargins(24, 12, 16, 20)
        tabs.insertTab(1, self, "")
        tabs.currentChanged.connect(self._open_or_close)
        grid.cells.moved.connect(self._show_title)
        self._show_title()

    def applied_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Return a class's fields with the level that the form shows, if it is open."""
        if not self.form:
            return fields
        row = {name: value for name, value in self.form.read().items() if value}
        levels = {**fields["levels"], self._grid.level: row}
        return fields | {"levels": {at: levels[at] for at in sorted(levels) if levels[at]}}

    def _show_title(self) -> None:
        self._tabs.setTabText(self._tabs.indexOf(self), f"Level {self._grid.level} in full")

    def _open_or_close(self) -> None:
        self.form, record = None, self._grid.table.record
        if record and self._tabs.currentWidget() is self:
            row = self._grid.read("levels").get(self._grid.level, {})
            self.form = RecordEditor(record, row, self._host, roomy=True)
            self.setWidget(self.form)
        self._host.rearranged()
