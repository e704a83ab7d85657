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
)

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import counted
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.base.later import later
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.systems import view_of
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.gui.characters.print_tab import PrintTab

SHARED_TABS = {
    "Notes": later("arpdesk.gui", "characters.notes_tab:NotesTab"),
    "Print": later("arpdesk.gui", "characters.print_tab:PrintTab"),
}
choose_portrait = later("arpdesk.gui", "characters.portrait:choose")
portrait_icon = later("arpdesk.gui", "characters.portrait:as_icon")
MAX_PROBLEMS_SHOWN = 3


class Editor(Panel[Character, Sheet]):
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

    def wire(self) -> None:
        self._view = view_of(self.character.system)
        self._kinds = {**self._view.tabs, **SHARED_TABS}
        self._made: dict[str, Panel[Any, Any]] = {}
        for title in self._kinds:
            holder = QScrollArea(widgetResizable=True)
            holder.setFrameShape(QFrame.Shape.NoFrame)
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.tabs.addTab(holder, title)
        self.tabs.currentChanged.connect(lambda index: self.tab(self.tabs.tabText(index)))
        self.tab(self.tabs.tabText(0))

        self.live_sheet = self._view.live_sheet(self.controller, self.sheet_area.viewport())
        self.sheet_area.setWidget(self.live_sheet)
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH))
        self.problems.fit_contents()
        self.problems.chosen.connect(lambda place: self._mend(int(place)))
        self.picture.clicked.connect(lambda: choose_portrait(self.controller, self))

        self.commands = []
        for text, shortcut, run, _ in self._view.commands:
            self.commands.append(action := QAction(text, self))
            action.setShortcut(shortcut)
            action.triggered.connect(lambda _=False, run=run: run(self.controller, self))
        self.advance.setText(self.commands[0].iconText().removesuffix("…"))
        self.advance.setProperty("glyph", self._view.commands[0].glyph)
        icons.draw_glyph(self.advance)
        self.advance.clicked.connect(self.commands[0].trigger)

    def tab(self, title: str) -> Panel[Any, Any]:
        """A tab's form is loaded when it is first needed."""
        if title not in self._made:
            holder = self.tabs.widget(list(self._kinds).index(title))
            assert isinstance(holder, QScrollArea)
            self._made[title] = self._kinds[title](self.controller, holder.viewport())
            holder.setWidget(self._made[title])
            keep_tab_order(self.tabs, self._made[title])
        return self._made[title]

    @property
    def print_tab(self) -> "PrintTab":
        return cast("PrintTab", self.tab("Print"))

    def refresh(self) -> None:
        character, problems = self.character, self.sheet.problems
        whose = "NPC" if character.kind == "npc" else character.player
        self.summary.setText(" · ".join(filter(None, [self.sheet.summary, whose])))
        nobody = icons.icon("account", theme.colors.border)
        picture = (character.portrait and portrait_icon(character.portrait)) or nobody
        if picture.cacheKey() != self.picture.icon().cacheKey():
            self.picture.setIcon(picture)
        self.problem_box.setVisible(bool(problems))
        shown = problems[:MAX_PROBLEMS_SHOWN]
        first = ", starting with" if len(shown) < len(problems) else ""
        self.problem_count.setText(counted(len(problems), "problem") + first)
        self.problems.set_rows([Row(str(n), detail=f"{p.text} →") for n, p in enumerate(shown)])

    def _mend(self, place: int) -> None:
        field = self.sheet.problems[place].field
        title = self._view.problem_tabs.get(field.partition(".")[0], next(iter(self._kinds)))
        self.tabs.setCurrentIndex(list(self._kinds).index(title))
        self.tab(title).go_to(field)
