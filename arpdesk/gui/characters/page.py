"""The Characters page: the list, and the editor of the one that is open."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QMenu, QPushButton, QStackedWidget, QWidget

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.base.forms import Form, caption, keep_tab_order
from arpdesk.gui.base.menus import set_context_menu
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.characters.controller import AnyController, CharacterController
from arpdesk.gui.characters.editor import Editor
from arpdesk.gui.characters.game_view import GameView
from arpdesk.gui.characters.new_character import FirstPage, GameChooser
from arpdesk.gui.widgets.roster_list import RosterList
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import matching

ROOM_FOR_BOTH = 1080


class CharactersPage(Form):
    """Lists the characters beside the editor of the open one, or welcomes a new user."""

    FORM = "characters/page"
    side: QFrame
    search: QLineEdit
    roster: RosterList
    no_match: QLabel
    new_button: QPushButton
    editors: QStackedWidget
    welcome: QFrame
    welcome_new: QPushButton
    examples: RowList
    welcome_examples: QPushButton

    editor_changed = Signal()
    sent_to_combat = Signal()
    tab_changed = Signal()
    undo_wanted = Signal()

    def __init__(
        self, session: Session, menu: QMenu, parent: QWidget, view_of: Callable[[str], GameView]
    ) -> None:
        super().__init__(parent)
        self._session, self._menu, self._view_of = session, menu, view_of
        self._open_id = session.preference("character")
        self._editors: dict[int, Editor] = {}  # by the identity of their view
        self._deleted_notice: Notice | None = None
        self._listed: str | None = None  # the main game when the welcome listed its examples
        self.setMinimumWidth(theme.panel(740))
        self.side.setFixedWidth(theme.panel(theme.LIST_WIDTH))
        icons.add_magnifier(self.search)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._open_first_match)
        self.roster.opened.connect(self.open)
        set_context_menu(self.roster, menu)
        self.new_button.clicked.connect(self.create_character)
        self.welcome_new.clicked.connect(self.create_character)
        self.welcome_examples.clicked.connect(lambda: self.add_examples())
        self.examples.setFixedWidth(theme.px(460))
        session.changed.connect(self.refresh)
        self.refresh()

    @property
    def editor(self) -> Editor | None:
        current = self.editors.currentWidget()
        return current if isinstance(current, Editor) else None

    @property
    def game(self) -> System[Any]:
        """The game of the open character."""
        if self.editor:
            return self.editor.controller.game
        return self._session.campaign.main_game

    @property
    def usual_game(self) -> System[Any]:
        """The game that a dialog starts from: the campaign's main one, if it names one."""
        campaign = self._session.campaign
        return campaign.main_game if campaign.named_game else self.game

    def open(self, id: str) -> None:
        if id != self._open_id:
            self._open_id = id
            self._session.preferences.setValue("character", id)
            self.refresh()

    def create_character(self) -> None:
        self.choose_game(self._create_character)

    def choose_game(self, then: Callable[[System[Any]], object]) -> None:
        """Ask which game is meant, if there are several, and pass it to `then`."""
        if len(systems.installed()) == 1:
            then(self.game)
        else:
            game_of = self._session.campaign.game
            GameChooser(self, self.usual_game.id, lambda id: then(game_of(id))).open()

    def _create_character(self, game: System[Any]) -> None:
        with self._session.reporting():
            self.create_from(game.new("New character", self._session.campaign.options(game)))

    def create_from(self, new: Character) -> None:
        """Open the dialog that fills in a new character, which is added if it is accepted."""

        def add() -> None:
            campaign.add(f"add {draft.character.name}", [draft.character])
            self.search.clear()
            self.open(draft.character.id)
            if self.editor:
                self.editor.show_first_tab()

        def offer_it_back() -> None:  # Esc is easily pressed
            if draft.character != new:
                text = f"{draft.character.name} was not created."
                self._session.noticed.emit(Notice(text, "Keep it after all", add))

        campaign = self._session.campaign
        draft: AnyController = CharacterController(self._session, new, is_draft=True)
        view = self._view_of(new.system).of(new)
        wizard = view.wizard(draft, self) if view.wizard else FirstPage(draft, self, view)
        wizard.accepted.connect(add)
        wizard.rejected.connect(offer_it_back)
        wizard.open()

    def add_examples(self, game: System[Any] | None = None) -> None:
        campaign, game = self._session.campaign, game or self.usual_game
        with self._session.reporting():
            party = systems.examples(game, campaign.options(game))
            campaign.add("add the example party", party)
            self.open(party[0].id)
            if self.editor:  # to show that there are several
                self.editor.list_button.setChecked(self.editor.is_playing)
            self.focus_for_keys()

    def refresh(self) -> None:
        campaign, character = self._session.campaign, None
        with suppress(Refusal):  # the cause is among the campaign's faults, which are reported
            character = self._character_to_show()
        self._show(character)
        self.welcome.setEnabled(not campaign.characters.folder_fault)
        everyone, query = campaign.roster(), self.search.text()
        found = matching(everyone, query)
        self.roster.show_listings(found, self._open_id)
        self.no_match.setVisible(bool(everyone) and not found)
        self._fit()

    def find_character(self) -> None:
        if self.editor:
            self.editor.list_button.setChecked(True)
        focus_and_select(self.search)

    def focus_for_keys(self) -> None:
        """Put the keyboard where work starts: in the command box, in the list, or on New."""
        if self.editor and self.editor.is_playing:
            self.editor.log_panel.box.setFocus()
        else:
            (self.roster if self.editor else self.welcome_new).setFocus()

    def _on_tab_changed(self) -> None:
        self._fit()
        self.tab_changed.emit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _character_to_show(self) -> Character | None:
        """Return the open character or, once the user has deleted that, the first in the list."""
        campaign, shown = self._session.campaign, self.editor and self.editor.character
        character = campaign.get(self._open_id)
        if character and not character.in_trash:
            self._show_deleted_notice(None)
            return character
        if shown and shown.id == self._open_id and shown.id in campaign.characters.changed_outside:
            self._show_deleted_notice(shown)  # it stays open, as the user may be typing in it
            return character or shown
        self._show_deleted_notice(None)
        for first in campaign.roster()[:1]:
            self._open_id = first.id
            return campaign.get(first.id)
        return None

    def _show_deleted_notice(self, gone: Character | None) -> None:
        """Say that another program has deleted the open character, for as long as that is so."""
        if self._deleted_notice and not gone:
            self._session.withdrawn.emit(self._deleted_notice)
            self._deleted_notice = None
        elif gone and not self._deleted_notice and (editor := self.editor):
            text = f"Another program has deleted {gone.name}. Any edit here undoes that."
            bring_back = partial(editor.controller.edit, f"restore {gone.name}", lambda _: None)
            self._deleted_notice = Notice(text, f"Keep {caption(gone.name)}", bring_back)
            self._session.noticed.emit(self._deleted_notice)

    def _fit(self) -> None:
        """Show what there is room for. In a narrow window, a button swaps list and sheet."""
        editor, is_narrow = self.editor, self.width() < theme.panel(ROOM_FOR_BOTH)
        needs_room = is_narrow or bool(editor and editor.is_playing)  # play has no use for the list
        self.side.setVisible(bool(editor and (editor.list_button.isChecked() or not needs_room)))
        if editor:
            editor.list_button.setVisible(needs_room)
            editor.side.setVisible(not (is_narrow and editor.list_button.isChecked()))
            editor.to_combat.setText("" if self.width() < theme.panel(1190) else "Add to combat")

    def _show(self, character: Character | None) -> None:
        page = self._editor_for(character) if character else self.welcome
        if page is self.welcome and self._listed != (named := self._session.campaign.named_game):
            self._listed = named
            QTimer.singleShot(0, self, self._list_examples)  # once the window is up
        if page is not self.editors.currentWidget():
            self.editors.setCurrentWidget(page)
            self.editor_changed.emit()

    def _list_examples(self) -> None:
        party = [c for c in systems.examples(self.game, self.game.options()) if c.kind == "pc"]
        sheets = map(self.game.sheet, party)
        rows = (Row(s.name, s.name, s.summary, f"{s.life.label} {s.life.max}") for s in sheets)
        self.examples.set_rows(rows)

    def _editor_for(self, character: Character) -> Editor:
        view = self._view_of(character.system).of(character)
        if not (editor := self._editors.get(key := id(view))):
            editor = Editor(CharacterController(self._session, character), self.editors, view)
            self._editors[key] = editor
            editor.to_combat.clicked.connect(self.sent_to_combat)
            editor.list_button.toggled.connect(self._fit)
            editor.tab_changed.connect(self._on_tab_changed)
            editor.undo_wanted.connect(self.undo_wanted)
            editor.more.setMenu(self._menu)
            self.editors.addWidget(editor)
            keep_tab_order(self.new_button, editor)
        elif editor.character is not character:
            editor.controller.show(character)
        return editor

    def _open_first_match(self) -> None:
        for listing in self.roster.listings[:1]:
            self.open(listing.id)
