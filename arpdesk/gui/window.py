"""The main window: its page buttons, pages and status bar."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu, QPushButton, QStackedWidget, QToolButton

from arpdesk.core.character import Character
from arpdesk.core.system import System
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.base.forms import caption, load_form
from arpdesk.gui.base.session import Session
from arpdesk.gui.characters.page import CharactersPage
from arpdesk.gui.systems import view_of
from arpdesk.gui.widgets.banner import Banner
from arpdesk.gui.widgets.status import Status

if TYPE_CHECKING:
    from arpdesk.core.history import History
    from arpdesk.engine.encounter import Encounter
    from arpdesk.gui.campaign.page import CampaignPage
    from arpdesk.gui.combat.page import CombatPage
    from arpdesk.gui.content.page import ContentPage
    from arpdesk.gui.play.play_controller import PlayController
    from arpdesk.gui.roster.page import RosterPage
    from arpdesk.gui.sharing.list_source import ListSource


class Window(QMainWindow):
    """The main window, which shows one campaign.

    It makes each page when that is first needed, and passes requests from one page to another.
    `Menus` connects its menus, and `app.py` makes a new window for another campaign.
    """

    FORM = "window"
    banner: Banner
    pages: QStackedWidget
    show_characters: QToolButton
    show_roster: QToolButton
    show_combat: QToolButton
    show_content: QToolButton
    show_campaign: QToolButton
    campaign_menu: QMenu
    character_menu: QMenu
    roster_menu: QMenu
    combat_menu: QMenu
    action_undo: QAction
    action_redo: QAction

    page_changed = Signal()

    def __init__(self, session: Session) -> None:
        theme.apply(session.preference("theme"))
        super().__init__()
        self.session, self._campaign = session, session.campaign
        with session.reporting():
            self._campaign.settle_old_fights()
        load_form(self, self.FORM)
        self.setWindowIcon(icons.icon("arpdesk", theme.colors.accent))
        self.characters = CharactersPage(session, self.character_menu, self.pages, view_of)
        self.pages.addWidget(self.characters)
        self.status = Status()
        self.statusBar().addWidget(self.status, 1)
        self._campaign_name = QPushButton(self.windowIcon(), "")
        self._campaign_name.setProperty("role", "campaign")
        self._campaign_name.setMenu(self.campaign_menu)
        if self.menuBar().isNativeMenuBar():  # as on a Mac, where it shows no corner widget
            self.statusBar().insertWidget(0, self._campaign_name)
        # Each page is the attribute of its name, made when it is first wanted.
        self.page_buttons = {
            "characters": self.show_characters,
            "roster": self.show_roster,
            "combat": self.show_combat,
            "content": self.show_content,
            "campaign": self.show_campaign,
        }
        self._wire()
        self._refresh()
        session.report_faults()
        geometry = session.preferences.value("geometry")
        # Qt moves a saved window onto the screen, but refuses one from a very different one.
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize() - QSize(0, theme.px(32))  # less the title bar
            self.resize(self.size().boundedTo(room))
        if session.preference("page") == "combat":  # a fight reopens on its question
            self.show_combat.click()

    def action(self, name: str) -> QAction:
        """Return the action that ui/window.ui calls `action_<name>`."""
        action = self.findChild(QAction, f"action_{name}")
        assert action
        return action

    @property
    def game(self) -> System[Any]:
        """The game of whatever is in view."""
        if self.show_combat.isChecked():
            return self.combat.controller.encounter.game
        return self.content.game if self.show_content.isChecked() else self.characters.game

    # Pages

    @cached_property
    def roster(self) -> "RosterPage":
        from arpdesk.gui.roster.page import RosterPage

        adding = QMenu(self)
        adding.addActions([*map(self.action, ("npcs", "stat_block", "new", "import", "paste"))])
        self.pages.addWidget(page := RosterPage(self.session, self.roster_menu, adding, self.pages))
        page.selection.set_enabled(False)
        page.opened.connect(self.open_character)
        page.selection.sent_to_combat.connect(self._prepare_encounter)
        return page

    @cached_property
    def combat(self) -> "CombatPage":
        from arpdesk.gui.combat.controller import EncounterController
        from arpdesk.gui.combat.page import CombatPage

        controller = EncounterController(self.session, self.characters.usual_game)
        self.pages.addWidget(page := CombatPage(controller, self.combat_menu, self.pages))
        controller.changed.connect(self._refresh)
        return page

    @cached_property
    def content(self) -> "ContentPage":
        from arpdesk.gui.content.page import ContentPage

        self.pages.addWidget(
            page := ContentPage(self.session, self.characters.usual_game, self.pages)
        )
        return page

    @cached_property
    def campaign(self) -> "CampaignPage":
        from arpdesk.gui.campaign.page import CampaignPage

        self.pages.addWidget(page := CampaignPage(self.session))
        return page

    # Commands

    def import_any_files(self, paths: Sequence[Path]) -> None:
        """Import each file by its ending. A picture becomes the open character's portrait."""
        from arpdesk.gui.campaign import campaign_menu
        from arpdesk.gui.characters import portrait
        from arpdesk.gui.content.packs_panel import import_pack
        from arpdesk.gui.sharing import list_source
        from arpdesk.gui.sharing.import_dialog import import_files
        from arpdesk.storage.fights.exchange import is_encounter_file
        from arpdesk.storage.spreadsheets import grid

        session, editor, characters = self.session, self.characters.editor, []
        if packs := [path for path in paths if path.suffix.lower() == ".toml"]:  # as one undo step
            import_pack(session, self, *packs)
        for path in (path for path in paths if path not in packs):
            with session.reporting():
                if (suffix := path.suffix.lower()) in portrait.SUFFIXES and editor:
                    portrait.set_from(editor.controller, path)
                elif suffix in grid.SUFFIXES:
                    self.import_list(list_source.of_file(path))
                elif suffix == ".zip":
                    campaign_menu.restore(session, self, path)
                elif is_encounter_file(path):
                    self.combat.menus.sharing.import_files([path])
                    self.show_combat.click()
                else:
                    characters.append(path)
        if characters:
            import_files(session, self, characters, lambda first: self.open_character(first.id))

    def import_list(self, source: "ListSource") -> None:
        """Preview a list as characters or, if it is plainly of content, as that."""
        from arpdesk.gui.content.table_dialog import TableDialog
        from arpdesk.gui.roster.spreadsheet_dialog import SpreadsheetDialog
        from arpdesk.storage.content_tables.matching import recognised
        from arpdesk.storage.spreadsheets import grid
        from arpdesk.storage.spreadsheets.spreadsheet_import import fields_of

        def as_characters() -> None:
            SpreadsheetDialog(session, self, source, first, self.show_in_roster).open()

        session, game = self.session, self.session.campaign.main_game
        first: grid.Grid | grid.SheetRefusal
        try:
            first = source.read(fields_of(game), "", "", None)
        except grid.SheetRefusal as refusal:  # the preview offers the other sheets
            first = refusal
        game = self.content.game if self.show_content.isChecked() else game
        if isinstance(first, grid.Grid) and (content := recognised(session.campaign, game, first)):
            TableDialog(
                session, self, source, game, content.kind, self._show_entry, as_characters
            ).open()
        else:
            as_characters()

    def _show_entry(self, game: System[Any], id: str) -> None:
        self.show_content.click()
        self.content.show_in_table(game, id)

    def open_character(self, id: str) -> None:
        self.show_characters.click()
        self.characters.open(id)

    def show_duel(self, duel: "Encounter") -> None:
        self.combat.controller.keep(duel)
        self.show_combat.click()

    def show_in_roster(self, ids: Sequence[str]) -> None:
        self.show_roster.click()
        self.roster.show_only(ids)

    def new_character(self) -> None:
        self.show_characters.click()
        self.characters.create_character()

    def focus_search(self) -> None:
        """Put the cursor in the search box of the page in view, or of the Characters page."""
        if self.show_content.isChecked():
            focus_and_select(self.content.search)
        elif self.show_roster.isChecked():
            focus_and_select(self.roster.search)
        else:
            self.show_characters.click()
            self.characters.find_character()

    def toggle_forecast(self) -> None:
        """Show or hide the forecast: the roster's if that is in view, or else the encounter's."""
        if self.show_roster.isChecked():
            self.roster.forecast_button.click()
        else:
            is_in_view = self.show_combat.isChecked() and self.combat.forecast_button.isChecked()
            self.show_combat.click()
            self.combat.forecast_button.setChecked(not is_in_view)

    def undo_or_redo(self, back: bool) -> None:
        """Undo or redo, and bring the character that changed into view."""
        if self.show_combat.isChecked():
            self.combat.controller.undo_or_redo(back)
            return
        if (player := self._player()) and player.sheet.is_alone and player.sheet.waiting:
            player.cancel()
            return
        if fight := self._fight_in_play():
            self._campaign.fights.undo_or_redo(fight, back)
            self.session.announce_step()
            return
        step = self._campaign.undo() if back else self._campaign.redo()
        changed = list((step.before if back else step.after).values())
        if len(changed) == 1 and isinstance(one := changed[0], Character) and not one.in_trash:
            self.characters.open(one.id)

    def choose_theme(self, choice: str) -> None:
        self.session.preferences.setValue("theme", choice)
        self._apply_theme()

    def _prepare_encounter(self, ids: list[str], more_foes: list[Character]) -> None:
        with self.session.reporting():
            self.combat.lobby.receive(ids, more_foes, self.show_combat.click)

    # Showing

    def _wire(self) -> None:
        session, characters = self.session, self.characters
        self.show_characters.setChecked(True)
        for name, button in self.page_buttons.items():
            button.clicked.connect(partial(self._show_page, name))
            button.toggled.connect(partial(self._follow_toggle, name))
        characters.sent_to_combat.connect(self.action("add_to_combat").trigger)
        characters.focus_for_keys()
        characters.tab_changed.connect(self._refresh)
        characters.undo_wanted.connect(self.action_undo.trigger)
        session.stepped.connect(self._refresh)
        session.noticed.connect(self.banner.post)
        session.withdrawn.connect(self.banner.withdraw)
        session.saved.connect(self.status.show_saved)
        session.said.connect(self.status.say)
        session.changed.connect(self._refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _show_page(self, name: str, _checked: bool = False) -> None:
        self.pages.setCurrentWidget(getattr(self, name))
        self.session.preferences.setValue("page", name)
        if name == "combat":
            self.combat.lobby.follow(self.characters.usual_game)
        self.page_changed.emit()
        self._refresh()

    def _follow_toggle(self, name: str, is_on: bool) -> None:
        """Show a page whose button a screen reader has toggled, which sends no click."""
        if is_on:
            self._show_page(name)

    def _refresh(self) -> None:
        name, history = self._campaign.settings.name, self._history()
        self.setWindowTitle(f"{name} · arpdesk")
        if self._campaign_name.text() != (shown := f"{caption(name, 30)}  ▾"):
            self._campaign_name.setText(shown)
            if not self.menuBar().isNativeMenuBar():  # set again, it is measured again
                self.menuBar().setCornerWidget(self._campaign_name, Qt.Corner.TopLeftCorner)
        for action, verb, label in (
            (self.action_undo, "&Undo", history.undoable),
            (self.action_redo, "&Redo", history.redoable),
        ):
            action.setEnabled(bool(label))
            action.setText(f"{verb} {caption(label)}".strip())
        self.status.next_undo.setText(history.undoable and f"Undo: {history.undoable}")

    def _history(self) -> "History[Any] | Encounter":
        """Return what Undo acts on: the encounter in view, or else the campaign's history."""
        if self.show_combat.isChecked():
            return self.combat.controller.encounter
        return self._fight_in_play() or self._campaign.history

    def _fight_in_play(self) -> "Encounter | None":
        """Return the Play tab's running fight, unless an edit has come since its last step."""
        player = self._player()
        if player and not player.sheet.is_alone and self._campaign.fights.is_latest:
            return player.sheet.encounter
        return None

    def _player(self) -> "PlayController | None":
        """Return what plays the open character, if its Play tab is in view."""
        editor = self.characters.editor
        is_playing = self.show_characters.isChecked() and editor and editor.is_playing
        return editor.controller.player if editor and is_playing else None

    def _apply_theme(self) -> None:
        theme.apply(self.session.preference("theme"))
        icons.draw_glyphs(self)
        self.session.changed.emit()
        if self.characters.editor:
            self.characters.editor.refresh()

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.import_any_files(paths)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.look_for_outside_changes()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.setFocus()  # a number that is still being typed is taken
        self.session.preferences.setValue("geometry", self.saveGeometry())
        self.session.preferences.sync()
        if not self.session.save():
            from arpdesk.gui.campaign.campaign_menu import may_close_unsaved

            event.setAccepted(may_close_unsaved(self.session, self))
