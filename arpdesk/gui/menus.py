"""What the window's menus do. Each command imports its dialog late, to keep the start quick."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.system import System
from arpdesk.gui.characters.editor import Editor
from arpdesk.gui.characters.game_view import RosterCommand
from arpdesk.gui.crash_handler import open_log
from arpdesk.gui.sharing.file_dialogs import choose_files, open_externally
from arpdesk.gui.systems import view_of
from arpdesk.gui.window import Window
from arpdesk.storage.disk import files

COPY_STYLES = ("markdown", "text", "discord", "bbcode")


class Menus(QObject):
    """Connects the actions of ui/window.ui. The Roster and Combat pages add their own."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        for name, run in self._general_commands().items():
            self._connect(name, run)
        commands = self._character_commands()
        for name, run_on in commands.items():
            self._connect(name, lambda run_on=run_on: run_on(window.characters.editor))
        self._character_actions = [window.action(name) for name in commands]
        self._game_actions: list[QAction] = []
        self._separator = window.character_menu.insertSeparator(window.action("duplicate"))
        window.action_redo.setShortcuts([window.action_redo.shortcut(), QKeySequence("Ctrl+Y")])
        window.campaign_menu.aboutToShow.connect(self._fill_campaign_menu)
        self._roster_actions: dict[str, list[QAction]] = {}  # by game
        window.roster_menu.aboutToShow.connect(self._fill_roster_menu)
        window.session.save_elsewhere_requested.connect(self._save_elsewhere)
        window.session.creation_requested.connect(self._create_from)
        window.page_changed.connect(self._show_character_commands)
        window.characters.editor_changed.connect(self._show_character_commands)
        self._show_character_commands()
        themes = QActionGroup(window)
        for choice in ("system", "light", "dark"):
            themes.addAction(action := window.action(choice))
            action.setChecked(choice == window.session.preference("theme", "system"))
            self._connect(choice, partial(window.choose_theme, choice))

    def _connect(self, name: str, run: Callable[..., object]) -> None:
        self._window.action(name).triggered.connect(self._session.reported(run))

    def _show_character_commands(self) -> None:
        """Offer the commands of the character that is in view, and of its game."""
        window = self._window
        editor = window.characters.editor if window.show_characters.isChecked() else None
        for action in self._character_actions:
            action.setEnabled(bool(editor))
        for action in self._game_actions:
            window.character_menu.removeAction(action)
        self._game_actions = editor.commands if editor else []
        window.character_menu.insertActions(self._separator, self._game_actions)

    def _general_commands(self) -> dict[str, Callable[[], object]]:
        window, session = self._window, self._session
        return {
            "new": window.new_character,
            "import": self._import_files,
            "examples": partial(window.characters.choose_game, window.characters.add_examples),
            "npcs": self._make_npcs,
            "stat_block": self._new_stat_block,
            "paste": self._paste_cells,
            "save": session.save,
            "blank": partial(window.characters.choose_game, self._export_blank),
            "quit": window.close,
            "undo": partial(window.undo_or_redo, back=True),
            "redo": partial(window.undo_or_redo, back=False),
            "find": window.focus_search,
            **{page: button.click for page, button in window.page_buttons.items()},
            "forecast": window.toggle_forecast,
            "dice": self._roll_dice,
            "folder": lambda: open_externally(files.make_folder(session.campaign.folder)),
            "log": open_log,
            **{name: partial(self._show_help, name) for name in ("shortcuts", "rulings", "about")},
        }

    def _character_commands(self) -> dict[str, Callable[[Editor], object]]:
        window, campaign = self._window, self._session.campaign
        return {
            "export_pdf": lambda editor: editor.print_tab.save_pdf(),
            "export_json": lambda editor: editor.print_tab.save_json(),
            "print": lambda editor: editor.print_tab.print_out(),
            **{f"copy_{style}": partial(self._copy_sheet, style) for style in COPY_STYLES},
            "duplicate": lambda e: window.open_character(campaign.duplicate(e.character.id).id),
            "versions": self._show_versions,
            "add_to_combat": lambda editor: window.combat.lobby.bring_in(editor.character),
            "duel": self._set_up_a_duel,
            "delete": lambda editor: campaign.set_trashed(editor.character.id, True),
        }

    def _fill_campaign_menu(self) -> None:
        from arpdesk.gui.campaign.campaign_menu import fill

        window = self._window
        fill(self._session, window, window.campaign_menu, window.show_campaign.click)

    def _fill_roster_menu(self) -> None:
        """Offer the Roster page's commands, and those of each game that the campaign plays."""
        window, page = self._window, self._window.roster

        def run(command: RosterCommand) -> None:
            ticked = [row.id for row in page.ticked] if page.isVisible() else []
            command.run(self._session, window, ticked)

        played = {window.game.id, *(row.system for row in self._session.campaign.roster())}
        for game in sorted(played - self._roster_actions.keys()):
            self._roster_actions[game] = [
                self._session.command(window.roster_menu, command.text, partial(run, command))
                for command in view_of(game).roster_commands
            ]
            window.roster_menu.insertActions(window.action("paste"), self._roster_actions[game])
        for game, actions in self._roster_actions.items():
            for action in actions:
                action.setVisible(game in played)

    def _create_from(self, new: Character) -> None:
        self._window.show_characters.click()
        self._window.characters.create_from(new)

    def _save_elsewhere(self) -> None:
        from arpdesk.gui.campaign.campaign_menu import save_elsewhere

        save_elsewhere(self._session, self._window)

    def _import_files(self) -> None:
        from arpdesk.storage.spreadsheets import grid

        endings = ".json", ".pdf", *grid.SUFFIXES, ".toml"
        kinds = "Characters, spreadsheets and packs"
        self._window.import_any_files(choose_files(self._session, self._window, kinds, endings))

    def _make_npcs(self) -> None:
        from arpdesk.gui.roster.npc_dialog import NpcDialog

        window = self._window
        NpcDialog(self._session, window, window.characters.usual_game, window.show_in_roster).open()

    def _new_stat_block(self) -> None:
        from arpdesk.gui.characters.stat_block_dialog import new_stat_block

        window = self._window
        new_stat_block(self._session, window, window.characters.usual_game, window.open_character)

    def _paste_cells(self) -> None:
        from arpdesk.gui.sharing.list_source import of_clipboard

        self._window.import_list(of_clipboard())

    def _export_blank(self, game: System[Any]) -> None:
        from arpdesk.gui.sharing.exporting import save_blank_pdf

        save_blank_pdf(self._session, self._window, game)

    def _roll_dice(self) -> None:
        from arpdesk.gui.combat.dice_dialog import DiceDialog

        DiceDialog(self._window).open()

    def _show_help(self, name: str) -> None:
        from arpdesk.gui.help import show_help

        show_help(self._window, name, self._window.game)

    def _copy_sheet(self, style: str, editor: Editor) -> None:
        from arpdesk.gui.sharing.posting import copy_sheet

        copy_sheet(self._session, systems.sheet_of(editor.character.for_players()), style)

    def _set_up_a_duel(self, editor: Editor) -> None:
        from arpdesk.gui.combat.duel_dialog import NewDuelDialog

        NewDuelDialog(self._session, self._window, editor.character, self._window.show_duel).open()

    def _show_versions(self, editor: Editor) -> None:
        from arpdesk.gui.characters.versions_dialog import VersionsDialog

        window = self._window
        VersionsDialog(self._session, window, editor.character, window.open_character).open()
