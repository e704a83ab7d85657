"""Choosing the game of a new character, and the one-page start that small games need."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QVBoxLayout, QWidget

from arpdesk import systems
from arpdesk.gui.base import theme
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.characters.game_view import GameView
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.values import ValueTable


class GameChooser(Dialog):
    """Asks which game is meant, and passes its id to `then`."""

    FORM = "characters/games"
    games: RowList

    def __init__(self, parent: QWidget, usual: str, then: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.games.set_rows(
            Row(id, about.name, about.blurb, detail=f"{about.credit} {about.notice}".strip())
            for id, about in systems.installed().items()
        )
        self.games.select(usual)
        self.games.chosen.connect(self.accept)
        self.accepted.connect(lambda: then(self.games.current_id))


class NewCharacterDialog(Dialog):
    """The base of the dialogs that fill in a new character, with its totals at the side."""

    name: QLineEdit
    side: QFrame
    summary: ElidedLabel
    values: ValueTable

    def __init__(self, draft: AnyController, parent: QWidget) -> None:
        super().__init__(parent)
        self._draft = draft
        self._binding = Binding(self, draft.game.character, draft.set)
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH - 50))
        draft.changed.connect(self.refresh)
        draft.previewed.connect(self.values.show_changes)

    def refresh(self) -> None:
        self._binding.show(self._draft.character)
        self.summary.setText(self._draft.sheet.summary)


class FirstPage(NewCharacterDialog):
    """Asks for a name above the game's first tab. It serves the games that have no wizard."""

    FORM = "characters/first_page"
    who: QFrame
    holder: QVBoxLayout

    def __init__(self, draft: AnyController, parent: QWidget, view: GameView) -> None:
        super().__init__(draft, parent)
        self.build = next(iter(view.tabs.values()))(draft, self)
        self.holder.addWidget(self.build)
        keep_tab_order(self.who.findChildren(QComboBox)[0], self.build)
        self.refresh()
        focus_and_select(self.name)

    def refresh(self) -> None:
        super().refresh()
        attributes = self._draft.sheet.attributes
        self.values.show_values({id: value for id, value in attributes.items() if value.sources})
