"""The open character: a header, its game's tabs, and the live sheet with its problems."""

from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import counted
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.characters import portrait
from arpdesk.gui.characters.controller import AnyController, Panel
from arpdesk.gui.characters.game_view import GameView, MakePanel
from arpdesk.gui.characters.notes_tab import NotesTab
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.gui.characters.print_tab import PrintTab

MAX_PROBLEMS_SHOWN = 3


def _print_tab(controller: AnyController, parent: QWidget) -> "PrintTab":
    from arpdesk.gui.characters.print_tab import PrintTab  # printing is slow to import

    return PrintTab(controller, parent)


SHARED_TABS: dict[str, MakePanel] = {"Notes": NotesTab, "Print": _print_tab}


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

    def __init__(self, controller: AnyController, parent: QWidget, view: GameView) -> None:
        super().__init__(controller, parent)
        self._view, tabs = view, {**view.tabs, **SHARED_TABS}
        self._tab_makers = list(tabs.values())
        for title in tabs:
            holder = QScrollArea(widgetResizable=True)
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            holder.setFrameShape(QFrame.Shape.NoFrame)
            self.tabs.addTab(holder, title)
        self.tabs.currentChanged.connect(self.tab)
        self.tab(0)

        self.live_sheet = self._view.live_sheet(self.controller, self.sheet_area.viewport())
        self.sheet_area.setWidget(self.live_sheet)
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH))
        self.problems.chosen.connect(lambda place: self._go_to_problem(int(place)))
        self.picture.clicked.connect(lambda: portrait.choose(self.controller, self))

        self.commands = []
        for text, shortcut, run, _ in self._view.commands:
            self.commands.append(action := QAction(text, self))
            action.setShortcut(shortcut)
            action.triggered.connect(lambda _=False, run=run: run(self.controller, self))
        self.advance.setText(self.commands[0].iconText().removesuffix("…"))
        self.advance.setProperty("glyph", self._view.commands[0].glyph)
        icons.draw_glyph(self.advance)
        self.advance.clicked.connect(self.commands[0].trigger)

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
        whose = "NPC" if character.kind == "npc" else character.player
        self.summary.setText(" · ".join(filter(None, [self.sheet.summary, whose])))
        nobody = icons.icon("account", theme.colors.border)
        picture = (character.portrait and portrait.as_icon(character.portrait)) or nobody
        if picture.cacheKey() != self.picture.icon().cacheKey():
            self.picture.setIcon(picture)
        self.problem_box.setVisible(bool(problems))
        shown = problems[:MAX_PROBLEMS_SHOWN]
        first = ", starting with" if len(shown) < len(problems) else ""
        self.problem_count.setText(counted(len(problems), "problem") + first)
        self.problems.set_rows([Row(str(n), detail=f"{p.text} →") for n, p in enumerate(shown)])

    def _go_to_problem(self, place: int) -> None:
        """Go to the tab and the widget in which this problem is fixed."""
        field = self.sheet.problems[place].field
        maker = self._view.problem_tabs.get(field.partition(".")[0])
        self.tabs.setCurrentIndex(index := self._tab_makers.index(maker) if maker else 0)
        self.tab(index).go_to(field)
