"""The conflicts of a merge, side by side."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from arpdesk.core.merging.merge import Conflict, Path, Pick
from arpdesk.core.merging.wording import Worded

SIDES: dict[int, Pick] = {1: "ours", 2: "theirs"}  # by column


class ConflictTable(QTableWidget):
    """Shows each conflict with both versions, and a tick on the one to keep."""

    picked = Signal(tuple, str)  # a conflict's path, and the `Pick` for it

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(0, 3, parent)
        self._conflicts: list[Conflict] = []
        self.setHorizontalHeaderLabels(["What differs", "Yours", "The file's"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeading)
        self.verticalHeader().hide()
        self.itemChanged.connect(self._pick)

    def show_conflicts(self, conflicts: list[tuple[Conflict, Worded]]) -> None:
        self._conflicts = [conflict for conflict, _ in conflicts]
        with QSignalBlocker(self):
            self.setRowCount(len(conflicts))
            for row, (_, words) in enumerate(conflicts):
                for column, text in enumerate(words):
                    self.setItem(row, column, QTableWidgetItem(text))
        self.resizeRowsToContents()

    def show_picks(self, picks: Mapping[Path, Pick]) -> None:
        with QSignalBlocker(self):
            for row, conflict in enumerate(self._conflicts):
                for column, side in SIDES.items():
                    is_kept = picks.get(conflict.path, "theirs") in (side, "both")
                    state = Qt.CheckState.Checked if is_kept else Qt.CheckState.Unchecked
                    self._cell(row, column).setCheckState(state)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resizeRowsToContents()

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        cell = self.item(row, column)
        assert cell
        return cell

    def _pick(self, cell: QTableWidgetItem) -> None:
        """Keep exactly one side ticked, or both where both can be kept."""
        conflict, column = self._conflicts[cell.row()], cell.column()
        if cell.checkState() != Qt.CheckState.Checked:
            self.picked.emit(conflict.path, SIDES[3 - column])
        else:
            self.picked.emit(conflict.path, "both" if conflict.can_keep_both else SIDES[column])
