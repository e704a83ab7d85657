"""The open character: a header, its game's tabs, and the live sheet with its problems."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import counted
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import intercept
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.characters.controller import AnyController, AnyPanel, Panel
from arpdesk.gui.characters.game_view import GameView, MakePanel
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.gui.characters.print_tab import PrintTab
    from arpdesk.gui.play.log_panel import LogPanel

MAX_PROBLEMS_SHOWN = 3
PLAY, BUILD = 0, 1  # the places of the first two tabs


def _notes_tab(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.characters.notes_tab import NotesTab

    return NotesTab(controller, parent)


def _print_tab(controller: AnyController, parent: QWidget) -> "PrintTab":
    from arpdesk.gui.characters.print_tab import PrintTab  # printing is slow to import

    return PrintTab(controller, parent)


def _journal_tab(controller: AnyController, parent: QWidget) -> Panel[Any, Any]:
    from arpdesk.gui.characters.journal_tab import JournalTab  # it is not needed at the start

    return JournalTab(controller, parent)


SHARED_TABS: dict[str, MakePanel] = {
    "Notes": _notes_tab,
    "Journal": _journal_tab,
    "Print": _print_tab,
}


class Editor(Panel[Character, Sheet]):
    """Shows the open character. The Characters page keeps one editor for each game."""

    FORM = "characters/editor"
    list_button: QToolButton
    picture: QToolButton
    name: QLineEdit
    summary: ElidedLabel
    advance: QPushButton
    to_combat: QPushButton
    more: QToolButton
    tabs: QTabWidget
    side: QFrame
    sheet_area: QScrollArea
    problem_box: QFrame
    problem_count: QLabel
    problems: RowList
    side_column: QVBoxLayout

    tab_changed = Signal()
    undo_wanted = Signal()

    def __init__(self, controller: AnyController, parent: QWidget, view: GameView) -> None:
        super().__init__(controller, parent)
        self._view, tabs = view, {"Play": view.play_tab, **view.tabs, **SHARED_TABS}
        self._tab_makers = list(tabs.values())
        for title in tabs:
            holder = QScrollArea(widgetResizable=True)
            holder.setViewport(QWidget())  # a plain QWidget of Qt's making is slow to take over
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            holder.setFrameShape(QFrame.Shape.NoFrame)
            self.tabs.addTab(holder, title)
        if view.beside_tabs:
            self.tabs.setCornerWidget(view.beside_tabs(controller, self.tabs))
            intercept(self.tabs, [QEvent.Type.Resize], lambda _: self._fit_corner())
        self.show_first_tab()
        self.tabs.currentChanged.connect(self._show_tab)
        self.problems.chosen.connect(lambda place: self._go_to_problem(int(place)))
        self.picture.clicked.connect(self._choose_portrait)

        self.commands = []
        for text, shortcut, run, _ in self._view.commands:
            self.commands.append(action := QAction(text, self))
            action.setShortcut(shortcut)
            action.triggered.connect(lambda _=False, run=run: run(self.controller, self))
        self.commands.append(
            action := QAction("Type a co&mmand", self, shortcut=QKeySequence("Ctrl+K"))
        )
        action.triggered.connect(self.go_to_command_box)
        controller.asked.connect(self._show_question)
        self.advance.setText(self.commands[0].iconText().removesuffix("…"))
        self.advance.setProperty("glyph", self._view.commands[0].glyph)
        icons.draw_glyph(self.advance)
        self.advance.clicked.connect(self.commands[0].trigger)

    @property
    def is_playing(self) -> bool:
        """Whether the Play tab is in front."""
        return self.tabs.currentIndex() == PLAY

    @cached_property
    def live_sheet(self) -> Panel[Any, Any]:
        self.sheet_area.setWidget(
            sheet := self._view.live_sheet(self.controller, self.sheet_area.viewport())
        )
        return sheet

    @cached_property
    def log_panel(self) -> "LogPanel":
        from arpdesk.gui.play.log_panel import LogPanel

        panel = LogPanel(self.controller.player, self.side)
        self.side_column.insertWidget(0, panel, 1)
        panel.undo_wanted.connect(self.undo_wanted)
        return panel

    def go_to_command_box(self) -> None:
        if self._view.can_play(self.character):
            self.tabs.setCurrentIndex(PLAY)
            self.log_panel.box.setFocus()

    def _show_question(self) -> None:
        if self.isVisible():  # the page keeps an editor for each view
            self.go_to_command_box()

    def show_first_tab(self) -> None:
        """Show the Play tab for a finished character, and otherwise the first tab of its build."""
        can_play = self._view.can_play(self.character)
        self.tabs.setCurrentIndex(PLAY if can_play and not self.sheet.problems else BUILD)
        self._show_tab()

    def _show_tab(self) -> None:
        """Load the tab in front, and put beside it the log for play or the sheet for building."""
        self.tab(self.tabs.currentIndex())
        (self.log_panel if self.is_playing else self.live_sheet).show()
        if not self.is_playing and "log_panel" in vars(self):
            self.log_panel.hide()
        self.sheet_area.setVisible(not self.is_playing)
        self.side.setFixedWidth(
            theme.panel(theme.LOG_WIDTH if self.is_playing else theme.SHEET_WIDTH)
        )
        self.tab_changed.emit()

    def _fit_corner(self) -> None:
        corner, bar = self.tabs.cornerWidget(), self.tabs.tabBar()
        corner.setVisible(
            bar.sizeHint().width() + corner.sizeHint().width() + 24 < self.tabs.width()
        )

    def tab(self, index: int) -> Panel[Any, Any]:
        """Return the tab at this place in the bar, loading its form if that is not yet done."""
        holder = cast(QScrollArea, self.tabs.widget(index))
        if not isinstance(tab := holder.widget(), Panel):
            holder.setWidget(tab := self._tab_makers[index](self.controller, holder.viewport()))
            keep_tab_order(self.tabs, tab)
        return tab

    @property
    def print_tab(self) -> "PrintTab":
        return cast("PrintTab", self.tab(self._tab_makers.index(_print_tab)))

    def refresh(self) -> None:
        character, problems = self.character, self.sheet.problems
        if (can_play := self._view.can_play(character)) != self.tabs.isTabVisible(PLAY):
            self.tabs.setTabVisible(PLAY, can_play)
        whose = "NPC" if character.kind == "npc" else character.player
        self.summary.setText(" · ".join(filter(None, [self.sheet.summary, whose])))
        nobody = icons.icon("account", theme.colors.border)
        picture = (character.portrait and self._portrait()) or nobody
        if picture.cacheKey() != self.picture.icon().cacheKey():
            self.picture.setIcon(picture)
        self.problem_box.setVisible(bool(problems))
        shown = problems[:MAX_PROBLEMS_SHOWN]
        first = ", starting with" if len(shown) < len(problems) else ""
        self.problem_count.setText(counted(len(problems), "problem") + first)
        self.problems.set_rows([Row(str(n), detail=f"{p.text} →") for n, p in enumerate(shown)])

    def _portrait(self) -> QIcon | None:
        from arpdesk.gui.characters import portrait  # Qt's classes for pictures are slow to load

        return portrait.as_icon(self.character.portrait)

    def _choose_portrait(self) -> None:
        from arpdesk.gui.characters import portrait

        portrait.choose(self.controller, self)

    def _go_to_problem(self, place: int) -> None:
        """Go to the tab and the widget in which this problem is fixed."""
        field = self.sheet.problems[place].field
        maker = self._view.problem_tabs.get(field.partition(".")[0])
        self.tabs.setCurrentIndex(index := self._tab_makers.index(maker) if maker else BUILD)
        self.tab(index).go_to(field)
