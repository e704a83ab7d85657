"""The Campaign page: its name, each game's options, the GM's journal, and the trash."""

from functools import partial
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from arpdesk import systems
from arpdesk.core.system import System
from arpdesk.core.text import counted
from arpdesk.gui.base import theme
from arpdesk.gui.base.binding import Binding, control_for
from arpdesk.gui.base.events import connect_search, leave_undo_to_the_window
from arpdesk.gui.base.forms import Form, LiveForm, keep_tab_order, without_margins
from arpdesk.gui.base.session import Session
from arpdesk.gui.sharing.journal_view import JournalView
from arpdesk.gui.widgets.entry_box import list_main_games
from arpdesk.gui.widgets.labels import plain_label
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.gui.widgets.rows import Row, RowList, and_more
from arpdesk.storage.campaign import SETTINGS
from arpdesk.storage.listing import Listing, matching
from arpdesk.storage.settings import Settings

MAX_SHOWN = 200


class OptionRow(Form):
    """Shows one of a game's options, with its description and its control."""

    FORM = "campaign/option"
    title: QLabel
    description: QLabel
    control: QHBoxLayout

    def __init__(self, name: str, field: FieldInfo) -> None:
        super().__init__()
        self.title.setText(field.title or name)
        self.description.setText(field.description or "")
        self.control.addWidget(control_for(name, field))


class CampaignPage(LiveForm):
    """Lets the GM name the campaign, set options, keep a journal, and restore from the trash."""

    FORM = "campaign/page"
    tabs: QTabWidget
    journal: JournalView
    name: QLineEdit
    main_game: QComboBox
    games: QVBoxLayout
    side: QFrame
    search: QLineEdit
    trash: RowList
    restore: QPushButton
    restore_all: QPushButton
    empty: QPushButton

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._campaign = session, session.campaign
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH))
        self._settings = Binding(self, Settings, self._set)
        self._options: dict[str, Binding] = {}
        self.main_game.activated.connect(self._name_main_game)
        self.journal.attach(session)
        self.restore.clicked.connect(session.reported(self._restore))
        self.trash.chosen.connect(self.restore.click)
        self.restore_all.clicked.connect(session.reported(self._restore_all))
        connect_search(self.search, self.trash, self._show_trash)
        leave_undo_to_the_window(self.search)
        self.empty.clicked.connect(self._campaign.empty_trash)
        session.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        # Only the games in play are loaded, and the main one.
        played = {row.system for row in self._campaign.roster()}
        if (named := self._campaign.named_game) or not played:
            played.add(self._campaign.main_game.id)
        list_main_games(self.main_game, named)
        for id in (id for id in systems.installed() if id in played and id not in self._options):
            self._options[id] = self._add_game(systems.system(id))
        self._settings.show(self._campaign.settings)
        with self._session.reporting():
            for id, binding in self._options.items():
                binding.show(self._campaign.options(systems.system(id)))
        self.journal.show_journal(SETTINGS)
        self._show_trash()

    @property
    def _found(self) -> list[Listing]:
        return matching(self._campaign.roster(in_trash=True), self.search.text())

    def _show_trash(self) -> None:
        found = self._found
        rows = [Row(row.id, row.name, detail=row.summary) for row in found[:MAX_SHOWN]]
        self.trash.set_rows(rows + and_more(len(found) - MAX_SHOWN))
        if not self.trash.current_id:
            self.trash.setCurrentRow(0)
        self.restore.setEnabled(bool(found))
        self.restore_all.setEnabled(bool(found))
        self.restore_all.setText(f"Restore all {len(found):,}" if len(found) > 1 else "Restore all")
        # It would take those that a search hides, too.
        self.empty.setEnabled(bool(found) and not self.search.text())

    def _add_game(self, game: System[Any]) -> Binding:
        layout = without_margins(QVBoxLayout(section := QWidget()))
        layout.addWidget(plain_label("subtitle", text=f"{game.name} options"))
        for name, field in game.options.model_fields.items():
            layout.addWidget(OptionRow(name, field))
        self.games.addWidget(section)
        keep_tab_order(self.main_game, section)
        return Binding(section, game.options, partial(self._set_option, game))

    def _set(self, field: str, value: object) -> None:
        settings = self._campaign.settings.model_copy(update={field: value})
        with self._session.reporting():
            self._campaign.change(f"change the campaign's {field}", {SETTINGS: settings}, field)

    def _name_main_game(self) -> None:
        with self._session.reporting():
            self._campaign.name_main_game(self.main_game.currentData())
        self.refresh()

    def _set_option(self, game: System[Any], name: str, value: object) -> None:
        label = f"change “{game.options.model_fields[name].title}”"
        with self._session.reporting():
            options = self._campaign.options(game).model_copy(update={name: value})
            self._campaign.change(label, self._campaign.with_options(game, options))
        self.refresh()

    def _restore(self) -> None:
        if id := self.trash.current_id:
            self._campaign.set_trashed(id, False)

    def _restore_all(self) -> None:
        ids = [row.id for row in self._found]
        self._campaign.edit_all(
            f"restore {counted(len(ids), 'character')}",
            with_progress(self, "Restoring…", ids),
            lambda character: setattr(character, "in_trash", False),
        )
