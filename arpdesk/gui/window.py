"""The one window: its menus, rail, pages and status bar."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QMainWindow,
    QMenu,
    QPushButton,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.gui import icons, theme
from arpdesk.gui.characters_page import CharactersPage
from arpdesk.gui.editor import Editor
from arpdesk.gui.forms import caption, load_form
from arpdesk.gui.later import later
from arpdesk.gui.session import Session
from arpdesk.gui.status import Status
from arpdesk.gui.widgets.banner import Banner

if TYPE_CHECKING:
    from arpdesk.core.combat.encounter import Encounter
    from arpdesk.core.history import History
    from arpdesk.gui.combat.page import CombatPage


COPY_STYLES = ("markdown", "text", "discord", "bbcode")


def file_command(name: str) -> Callable[..., Any]:
    return later("arpdesk.gui", f"file_commands:{name}")


class Window(QMainWindow):
    FORM = "window"
    banner: Banner
    pages: QStackedWidget
    show_characters: QToolButton
    show_combat: QToolButton
    show_campaign: QToolButton
    combat_menu: QMenu
    character_menu: QMenu
    theme_menu: QMenu
    action_undo: QAction
    action_redo: QAction
    action_duplicate: QAction

    def __init__(self, session: Session) -> None:
        theme.apply(session.preference("theme"))
        super().__init__()
        self.session, self._campaign = session, session.campaign
        load_form(self, self.FORM)
        self.setWindowIcon(icons.icon("arpdesk", theme.colors.accent))
        self.characters = CharactersPage(session, self.character_menu, self.pages)
        self.pages.addWidget(self.characters)
        self.status = Status()
        self.statusBar().addWidget(self.status, 1)
        self._campaign_name = QPushButton(self.windowIcon(), "")
        self._campaign_name.setProperty("role", "campaign")
        self.menuBar().setCornerWidget(self._campaign_name, Qt.Corner.TopLeftCorner)

        self._wire_menus()
        self._wire_themes()
        self._wire_pages()
        session.noticed.connect(self.banner.post)
        session.saved.connect(self.status.show_saved)
        session.said.connect(self.status.say)
        session.changed.connect(self._refresh)
        self._refresh()
        session.report(self._campaign.faults, self._campaign.refresh)
        if isinstance(geometry := session.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        else:
            self.resize(self.size().boundedTo(self.screen().availableSize()))
        if session.preference("page") == "combat":
            self.show_combat.click()

    def action(self, name: str) -> QAction:
        action = self.findChild(QAction, f"action_{name}")
        assert action
        return action

    @cached_property
    def campaign_page(self) -> QWidget:
        from arpdesk.gui.campaign_page import CampaignPage

        self.pages.addWidget(page := CampaignPage(self.session))
        return page

    @cached_property
    def combat(self) -> "CombatPage":
        from arpdesk.gui.combat.desk import Desk
        from arpdesk.gui.combat.page import CombatPage

        desk = Desk(self.session, self.characters.game)
        self.pages.addWidget(page := CombatPage(desk, self.combat_menu, self.pages))
        desk.changed.connect(self._refresh)
        return page

    def take_files(self, paths: Sequence[Path]) -> None:
        file_command("take_files")(self, paths)

    def open_character(self, id: str) -> None:
        self.show_characters.click()
        self.characters.open(id)

    # Wiring

    def _wire_menus(self) -> None:
        always: dict[str, Callable[[], object]] = {
            "new": self._new,
            "import": lambda: file_command("choose_files")(self),
            "examples": lambda: self.characters.choose_game(self.characters.add_examples),
            "save": self.session.save,
            "blank": lambda: self.characters.choose_game(
                partial(file_command("export_blank"), self)
            ),
            "quit": self.close,
            "undo": lambda: self._travel(back=True),
            "redo": lambda: self._travel(back=False),
            "find": self._find,
            "characters": self.show_characters.click,
            "combat": self.show_combat.click,
            "dice": lambda: later("arpdesk.gui", "combat.dice_dialog:DiceDialog")(self).open(),
            "campaign": self.show_campaign.click,
            "folder": lambda: file_command("open_folder")(self),
            "about": lambda: later("arpdesk.gui", "about:About")(self).open(),
        }
        on_the_open_character: dict[str, Callable[[Editor], object]] = {
            "export_pdf": lambda editor: editor.print_tab.save_pdf(),
            "export_json": lambda editor: editor.print_tab.save_json(),
            "print": lambda editor: editor.print_tab.print_out(),
            **{f"copy_{style}": partial(self._copy, style) for style in COPY_STYLES},
            "duplicate": lambda editor: self.open_character(
                self._campaign.duplicate(editor.character.id).id
            ),
            "add_to_combat": lambda editor: self.combat.bring_in(editor.character),
            "delete": lambda editor: self._campaign.set_trashed(editor.character.id, True),
        }
        for name, run in always.items():
            self._connect(name, run)
        for name, run_on in on_the_open_character.items():
            self._connect(name, lambda run_on=run_on: run_on(self.characters.editor))
        self._character_actions = [self.action(name) for name in on_the_open_character]
        self._game_actions: list[QAction] = []
        self._separator = self.character_menu.insertSeparator(self.action_duplicate)
        self.action_redo.setShortcuts([self.action_redo.shortcut(), QKeySequence("Ctrl+Y")])

    def _connect(self, name: str, run: Callable[..., object]) -> None:
        def triggered() -> None:
            with self.session.reporting():
                run()

        self.action(name).triggered.connect(triggered)

    def _wire_themes(self) -> None:
        group = QActionGroup(self)
        for choice in ("system", "light", "dark"):
            group.addAction(self.action(choice))
            self.action(choice).setChecked(choice == self.session.preference("theme", "system"))
            self._connect(choice, lambda choice=choice: self._choose_theme(choice))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _wire_pages(self) -> None:
        self.show_characters.setChecked(True)
        self.show_characters.clicked.connect(lambda: self.pages.setCurrentWidget(self.characters))
        self.show_campaign.clicked.connect(lambda: self.pages.setCurrentWidget(self.campaign_page))
        self.show_combat.clicked.connect(lambda: self.pages.setCurrentWidget(self.combat))
        self.pages.currentChanged.connect(self._on_page_change)
        self._campaign_name.clicked.connect(self.show_campaign.click)
        self.characters.sent_to_combat.connect(self.action("add_to_combat").trigger)
        self.characters.editor_changed.connect(self._offer_character_commands)
        self._offer_character_commands()
        (
            self.characters.roster if self.characters.editor else self.characters.welcome_new
        ).setFocus()

    # Showing

    def _refresh(self) -> None:
        name, history = self._campaign.settings.name, self._history()
        self.setWindowTitle(f"{name} · arpdesk")
        if self._campaign_name.text() != (shown := caption(name, 30)):
            self._campaign_name.setText(shown)
            self.menuBar().setCornerWidget(self._campaign_name, Qt.Corner.TopLeftCorner)
        for action, verb, label in (
            (self.action_undo, "&Undo", history.undoable),
            (self.action_redo, "&Redo", history.redoable),
        ):
            action.setEnabled(bool(label))
            action.setText(f"{verb} {caption(label)}".strip())
        self.status.next_undo.setText(history.undoable and f"Undo: {history.undoable}")

    def _history(self) -> "History[Any] | Encounter":
        """Each encounter has its own."""
        return (
            self.combat.desk.encounter if self.show_combat.isChecked() else self._campaign.history
        )

    def _on_page_change(self) -> None:
        self.session.preferences.setValue("page", "combat" if self.show_combat.isChecked() else "")
        if self.show_combat.isChecked():
            self.combat.follow(self.characters.game)
        self._offer_character_commands()
        self._refresh()

    def _offer_character_commands(self) -> None:
        editor = self.characters.editor if self.pages.currentWidget() is self.characters else None
        for action in self._character_actions:
            action.setEnabled(bool(editor))
        for action in self._game_actions:
            self.character_menu.removeAction(action)
        self._game_actions = editor.commands if editor else []
        self.character_menu.insertActions(self._separator, self._game_actions)

    def _choose_theme(self, choice: str) -> None:
        self.session.preferences.setValue("theme", choice)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(self.session.preference("theme"))
        icons.draw_glyphs(self)
        self.session.changed.emit()
        if self.characters.editor:
            self.characters.editor.refresh()

    # Commands

    def _new(self) -> None:
        self.show_characters.click()
        self.characters.create_character()

    def _find(self) -> None:
        self.show_characters.click()
        self.characters.find_character()

    def _travel(self, back: bool) -> None:
        """Undo or redo, and bring the character that changed into view."""
        if self.show_combat.isChecked():
            self.combat.desk.change(
                lambda encounter: encounter.undo() if back else encounter.redo()
            )
            return
        step = self._campaign.undo() if back else self._campaign.redo()
        changed = list((step.before if back else step.after).values())
        if len(changed) == 1 and isinstance(one := changed[0], Character) and not one.in_trash:
            self.characters.open(one.id)

    def _copy(self, style: str, editor: Editor) -> None:
        later("arpdesk.gui", "posting:copy_sheet")(self.session, editor.sheet, style)

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.take_files(paths)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.look_for_outside_changes()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.setFocus()  # a number that is still being typed is taken
        self.session.preferences.setValue("geometry", self.saveGeometry())
        self.session.preferences.sync()
        event.setAccepted(self.session.save() or file_command("agrees_to_lose_changes")(self))
