"""What the window's menus do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from arpdesk.gui.base.later import later
from arpdesk.gui.characters.editor import Editor

if TYPE_CHECKING:
    from arpdesk.gui.window import Window

COPY_STYLES = ("markdown", "text", "discord", "bbcode")
part = partial(later, "arpdesk.gui")


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        for name, run in self._always().items():
            self._connect(name, run)
        commands = self._on_the_open_character()
        for name, run_on in commands.items():
            self._connect(name, lambda run_on=run_on: run_on(window.characters.editor))
        self._character_actions = [window.action(name) for name in commands]
        self._game_actions: list[QAction] = []
        self._separator = window.character_menu.insertSeparator(window.action("duplicate"))
        redo = window.action("redo")
        redo.setShortcuts([redo.shortcut(), QKeySequence("Ctrl+Y")])
        campaigns = window.campaign_menu
        campaigns.aboutToShow.connect(
            lambda: part("campaign.campaign_menu:fill")(window, campaigns)
        )
        window.roster_menu.aboutToShow.connect(lambda: window.roster)  # which adds its commands
        themes = QActionGroup(window)
        for choice in ("system", "light", "dark"):
            themes.addAction(action := window.action(choice))
            action.setChecked(choice == window.session.preference("theme", "system"))
            self._connect(choice, partial(window.choose_theme, choice))

    def offer_for(self, editor: Editor | None) -> None:
        """The commands of the character that is in view."""
        menu = self._window.character_menu
        for action in self._character_actions:
            action.setEnabled(bool(editor))
        for action in self._game_actions:
            menu.removeAction(action)
        self._game_actions = editor.commands if editor else []
        menu.insertActions(self._separator, self._game_actions)

    def _connect(self, name: str, run: Callable[..., object]) -> None:
        self._window.action(name).triggered.connect(self._window.session.reported(run))

    def _always(self) -> dict[str, Callable[[], object]]:
        window = self._window
        session, choose_game = window.session, window.characters.choose_game

        def make_npcs() -> None:
            game = window.characters.game
            part("roster.npc_dialog:NpcDialog")(session, window, game, window.show_in_roster).open()

        return {
            "new": window.new_character,
            "import": partial(part("sharing.file_commands:choose_files"), window),
            "examples": partial(choose_game, window.characters.add_examples),
            "npcs": make_npcs,
            "paste": partial(
                part("roster.spreadsheet_dialog:import_clipboard"),
                *(session, window, window.show_in_roster),
            ),
            "save": session.save,
            "blank": partial(
                choose_game, partial(part("sharing.file_commands:export_blank"), window)
            ),
            "quit": window.close,
            "undo": partial(window.travel, back=True),
            "redo": partial(window.travel, back=False),
            "find": window.find_something,
            **{page: button.click for page, button in window.rail.items()},
            "forecast": window.toggle_forecast,
            "dice": lambda: part("combat.dice_dialog:DiceDialog")(window).open(),
            "folder": partial(part("sharing.file_commands:open_folder"), window),
            "log": part("crash_handler:open_log"),
            "shortcuts": lambda: part("help:shortcuts")(window).open(),
            "rulings": lambda: part("help:rulings")(window, window.game).open(),
            "about": lambda: part("help:About")(window).open(),
        }

    def _on_the_open_character(self) -> dict[str, Callable[[Editor], object]]:
        window, campaign = self._window, self._window.session.campaign

        def copy(style: str, editor: Editor) -> None:
            part("sharing.posting:copy_sheet")(window.session, editor.sheet, style)

        return {
            "export_pdf": lambda editor: editor.print_tab.save_pdf(),
            "export_json": lambda editor: editor.print_tab.save_json(),
            "print": lambda editor: editor.print_tab.print_out(),
            **{f"copy_{style}": partial(copy, style) for style in COPY_STYLES},
            "duplicate": lambda editor: window.open_character(
                campaign.duplicate(editor.character.id).id
            ),
            "versions": lambda editor: part("characters.versions_dialog:VersionsDialog")(
                window.session, window, editor.character, window.open_character
            ).open(),
            "add_to_combat": lambda editor: window.combat.bring_in(editor.character),
            "delete": lambda editor: campaign.set_trashed(editor.character.id, True),
        }
