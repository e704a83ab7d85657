"""Totals beside their sources, and beside what a choice would make of them."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from arpdesk.core.sheet import BASELINE, Change, Value
from arpdesk.gui.base.forms import discard, without_margins
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.widgets.labels import plain_label


def explain(label: QLabel, value: Value, change: Change | None) -> None:
    """Put a value's sources in a label, or the total that it is about to have."""
    only_baseline = [source.name for source in value.sources] == [BASELINE]
    terms = " ".join(term.replace(" ", "\N{NO-BREAK SPACE}", 3) for term in value.terms())
    usual = "baseline" if only_baseline else terms
    label.setText(f"{change.before} → {change.after}" if change else usual)
    set_role(label, "change" if change else "small")


class ValueTable(QWidget):
    """Shows each total with its sources, or with the change that a preview would make."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.labels: dict[str, tuple[QLabel, QLabel, QLabel]] = {}
        self._values: Mapping[str, Value] = {}
        self._grid = without_margins(QGridLayout(self), px(4))
        self._grid.setHorizontalSpacing(px(10))
        self._grid.setColumnStretch(2, 1)

    def show_values(self, values: Mapping[str, Value]) -> None:
        self._values = values
        if list(values) != list(self.labels):
            self._lay_out()
        for id, (name, total, _) in self.labels.items():
            name.setText(values[id].label)
            total.setText(values[id].text)
        self.show_changes({})

    def show_changes(self, changes: Mapping[str, Change]) -> None:
        for id, (_, _, sources) in self.labels.items():
            explain(sources, self._values[id], changes.get(id))

    def _lay_out(self) -> None:
        """Give each value a row of labels. Those that are there already are used again."""
        rows, wanted = list(self.labels.values()), len(self._values)
        for label in (label for row in rows[wanted:] for label in row):
            discard(label)
        rows = rows[:wanted] + [self._new_row(place) for place in range(len(rows), wanted)]
        self.labels = dict(zip(self._values, rows, strict=True))

    def _new_row(self, place: int) -> tuple[QLabel, QLabel, QLabel]:
        name, total, sources = plain_label(), plain_label("total"), plain_label("small", True)
        total.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for column, label in enumerate((name, total, sources)):
            self._grid.addWidget(label, place, column)
        return name, total, sources
