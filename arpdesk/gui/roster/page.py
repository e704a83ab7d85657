"""The Roster page: everyone in a table, and a bar of commands for those who are ticked."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QMenu, QPushButton, QWidget

from arpdesk.core.text import counted
from arpdesk.gui.base import icons
from arpdesk.gui.base.events import connect_search, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import LiveForm, caption
from arpdesk.gui.base.menus import add_checkable, set_context_menu, set_menu_filler
from arpdesk.gui.base.session import Session
from arpdesk.gui.roster import columns
from arpdesk.gui.roster.filters import Filters
from arpdesk.gui.roster.selection import Selection
from arpdesk.gui.roster.table import RosterTable
from arpdesk.gui.widgets.labels import ElidedLabel, show_text
from arpdesk.storage.listing import Listing, matching

if TYPE_CHECKING:
    from arpdesk.gui.forecast.panel import ForecastPanel


class RosterPage(LiveForm):
    """Shows every character in a table to filter and sort. `Selection` acts on the ticked ones."""

    FORM = "roster/page"
    across: QHBoxLayout
    total: ElidedLabel
    search: QLineEdit
    columns_button: QPushButton
    forecast_button: QPushButton
    add: QPushButton
    filters: Filters
    table: RosterTable
    nobody: QLabel
    selected: ElidedLabel
    clear: QPushButton
    tag: QPushButton
    print_button: QPushButton
    more: QPushButton
    to_combat: QPushButton

    opened = Signal(str)

    def __init__(self, session: Session, menu: QMenu, adding: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self._everyone: Sequence[Listing] = ()
        self._columns: dict[str, columns.Column] = {}
        self._usual: list[str] = []
        self._sort, self._descending = "", False
        QHBoxLayout(self.table.viewport()).addWidget(self.nobody)
        self.selection = Selection(session, self, lambda: self.ticked)
        self.selection.copied.connect(self.show_only)
        menu.addMenu(self.selection.menu)
        self.more.setMenu(self.selection.menu)
        self.add.setMenu(adding)
        set_menu_filler(self.columns_button, self._fill_columns_menu)
        icons.add_magnifier(self.search)
        connect_search(self.search, self.table, self._show_rows)
        on_enter(self.search, self.table.setFocus)
        leave_undo_to_the_window(self.search)
        set_context_menu(self.table, self.selection.menu)
        buttons = {"tag": self.tag, "print": self.print_button, "combat": self.to_combat}
        for command, button in buttons.items():
            button.clicked.connect(self.selection.actions[command].trigger)
        self.clear.clicked.connect(self._clear_or_tick_all)
        self.filters.changed.connect(self._show_rows)
        self.table.sort_wanted.connect(self._sort_by)
        self.table.ticks_changed.connect(self._show_selection)
        self.table.opened.connect(self.opened)
        self.forecast_button.toggled.connect(lambda on: self.forecast.setVisible(on))
        session.changed.connect(self.refresh_if_shown)

    @cached_property
    def forecast(self) -> "ForecastPanel":
        from arpdesk.gui.forecast.panel import ForecastPanel

        self.across.addWidget(panel := ForecastPanel(self.session, self.selection.line_up, self))
        panel.foes_found.connect(self.selection.send_to_combat)
        return panel

    @property
    def ticked(self) -> list[Listing]:
        """The ticked characters in the table's order. Those that a search hides come last."""
        rows = {row.id: row for row in (*self.table.rows, *self._everyone)}
        return [row for id, row in rows.items() if id in self.table.ticked]

    def show_only(self, ids: Sequence[str]) -> None:
        """Tick these, and bring them into view."""
        self.filters.clear()
        self.search.clear()
        self.refresh_if_shown()
        self.table.tick(frozenset(ids))
        first = next((n for n, row in enumerate(self.table.rows) if row.id in self.table.ticked), 0)
        self.table.setCurrentIndex(self.table.model().index(first, 0))

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()
        self.table.setFocus()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.selection.set_enabled(False)

    def refresh(self) -> None:
        self._everyone = self.session.campaign.roster()
        self._columns = columns.available(self._everyone)
        self._usual = columns.usual(self._everyone)
        self.filters.count(self._everyone)
        self.table.tick(self.table.ticked & {row.id for row in self._everyone})
        self._show_rows()
        self._show_selection()

    def _titles(self) -> list[str]:
        return self.session.preference("columns").splitlines() or self._usual

    def _show_rows(self) -> None:
        rows = matching(self.filters.passing(self._everyone), self.search.text())
        if column := self._columns.get(self._sort):
            rows.sort(key=column.key, reverse=self._descending)
        titles = {columns.NAME, *self._titles()}
        shown = [column for title, column in self._columns.items() if title in titles]
        self.table.show_rows(rows, shown, self._sort, self._descending)
        of = f"{len(rows):,} of " if len(rows) < len(self._everyone) else ""
        self.total.setText(of + counted(len(self._everyone), "character"))
        advice = "Nobody matches." if self._everyone else "Add NPCs, or drop a spreadsheet here."
        show_text(self.nobody, "" if rows else advice)

    def _show_selection(self) -> None:
        ticked = self.ticked
        pcs = sum(row.kind == "pc" for row in ticked)
        counts = {"PC": pcs, "NPC": len(ticked) - pcs}
        kinds = ", ".join(counted(count, kind) for kind, count in counts.items() if count)
        self.selected.setText(f"{kinds} selected" if ticked else "Click rows to select them")
        self.clear.setText("Clear" if ticked else "Select all")
        for button in (self.tag, self.print_button, self.more, self.to_combat):
            button.setEnabled(bool(ticked))
        self.selection.set_enabled(bool(ticked))
        if self.forecast_button.isChecked():
            self.forecast.start_over()

    def _clear_or_tick_all(self) -> None:
        if self.table.ticked:
            self.table.tick(frozenset())
        else:
            self.table.selectAll()

    def _sort_by(self, title: str) -> None:
        """Sort by a column, or reverse the order. A column of numbers starts with the highest."""
        again = title == self._sort
        self._descending = not self._descending if again else bool(self._columns[title].number)
        self._sort = title
        self._show_rows()
        self.table.scrollToTop()

    def _fill_columns_menu(self, menu: QMenu) -> None:
        sorts, titles = menu.addMenu("&Sort by"), self._titles()
        menu.addSeparator()
        for title, column in self._columns.items():
            text = caption(column.heading)
            if title == columns.NAME or title in titles:
                add_checkable(sorts, text, title == self._sort, partial(self._sort_by, title))
            if title != columns.NAME:
                add_checkable(menu, text, title in titles, partial(self._toggle_column, title))

    def _toggle_column(self, title: str) -> None:
        titles = {columns.NAME, *self._titles()} ^ {title}
        self.session.preferences.setValue("columns", "\n".join(sorted(titles)))
        self._show_rows()
