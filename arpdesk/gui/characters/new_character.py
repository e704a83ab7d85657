"""Choosing the game of a new character, and the one-page start that small games need."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QVBoxLayout, QWidget

from arpdesk import systems
from arpdesk.gui.base import theme
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.characters.game_view import GameView
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.values import ValueTable


class GameChooser(Dialog):
    FORM = "characters/games"
    games: RowList

    def __init__(self, parent: QWidget, usual: str, then: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.games.set_rows(
            [
                Row(id, about.name, about.blurb, detail=f"{about.credit} {about.notice}".strip())
                for id, about in systems.installed().items()
            ]
        )
        self.games.select(usual)
        self.games.chosen.connect(self.accept)
        self.accepted.connect(lambda: then(self.games.current_id))


class FirstPage(Dialog):
    """A name, and the game's first tab."""

    FORM = "characters/first_page"
    who: QFrame
    name: QLineEdit
    holder: QVBoxLayout
    side: QFrame
    summary: ElidedLabel
    values: ValueTable

    def __init__(self, draft: AnyController, parent: QWidget, view: GameView) -> None:
        super().__init__(parent)
        self._draft = draft
        self._binding = Binding(self.who, draft.game.character, draft.set)
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH - 50))
        self.build = next(iter(view.tabs.values()))(draft, self)
        self.holder.addWidget(self.build)
        keep_tab_order(self.who.findChildren(QComboBox)[0], self.build)
        draft.changed.connect(self._refresh)
        draft.previewed.connect(self.values.show_changes)
        self._refresh()
        self.name.setFocus()
        self.name.selectAll()

    def _refresh(self) -> None:
        self._binding.show(self._draft.character)
        self.summary.setText(self._draft.sheet.summary)
        self.values.show_values(
            {id: v for id, v in self._draft.sheet.attributes.items() if v.sources}
        )
