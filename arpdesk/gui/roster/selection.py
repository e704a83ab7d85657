"""What can be done to the characters that are ticked. Each is one undo step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMenu

from arpdesk.core.character import Character, Status
from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted, named_or_counted
from arpdesk.engine.rules import rules_of
from arpdesk.gui.base.later import later
from arpdesk.gui.roster.tag_dialog import Retagging, TagDialog
from arpdesk.gui.sharing.saving_as import save_as
from arpdesk.gui.widgets.progress import watched
from arpdesk.storage import character_file, secret_tags
from arpdesk.storage.disk import files
from arpdesk.storage.fights.setup import EncounterSetup

if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter
    from arpdesk.gui.roster.page import RosterPage


class Selection:
    def __init__(self, page: "RosterPage", within: QMenu) -> None:
        self._page, self._session, self._campaign = page, page.session, page.session.campaign
        self.actions: dict[str, QAction] = {}
        self.menu = menu = within.addMenu("&Selected")
        self._add(menu, "&Tag…", self._tag, "Ctrl+T")
        marks = menu.addMenu("&Mark as")
        for status in ("alive", "dead", "fled"):
            self._add(marks, f"&{status.title()}", partial(self._mark, status))
        menu.addSeparator()
        self._add(menu, "&Level…", self._elsewhere("upkeep:level"))
        self._add(menu, "&Rest…", self._elsewhere("upkeep:rest"))
        self._add(menu, "Re&pair", self._elsewhere("upkeep:repair"))
        self._add(menu, "&Award money or items…", self._elsewhere("upkeep:award"))
        menu.addSeparator()
        self._add(menu, "D&uplicate", self._duplicate, "Ctrl+D")
        self._add(menu, "Copy as templat&es", partial(self._duplicate, template=True))
        self._add(menu, "&Delete", self._delete, "Del")
        menu.addSeparator()
        self._add(menu, "Pr&int…", self._print, "Ctrl+P")
        exports = menu.addMenu("E&xport")
        self._add(exports, "&Excel workbook…", partial(self._export, ".xlsx"))
        self._add(exports, "&CSV…", partial(self._export, ".csv"))
        self._add(exports, "A &JSON file for each…", self._export_files)
        exports.addSeparator()
        self.gm_notes = exports.addAction("With &GM notes")
        self.gm_notes.setCheckable(True)
        self._add(menu, "Send to &combat", self.send_to_combat, "Ctrl+B")

    def offer(self, enabled: bool) -> None:
        for action in self.actions.values():
            action.setEnabled(enabled)

    def send_to_combat(self, more_foes: Sequence[Character] = ()) -> None:
        self._page.sent_to_combat.emit(self._ids, list(more_foes))

    def line_up(self) -> "Encounter":
        """The PCs against the NPCs, for a forecast."""
        from arpdesk.forecast.simulation import line_up

        if not (ids := self._ids):
            raise Refusal("Select the party's PCs, and the NPCs that they will face.")
        game, characters = EncounterSetup(self._session.campaign).muster(ids)
        party, foes = ([c for c in characters if c.kind == kind] for kind in ("pc", "npc"))
        return line_up(game, self._campaign.options(game), party, foes)

    @property
    def _ids(self) -> list[str]:
        return [row.id for row in self._page.ticked]

    @property
    def _who(self) -> str:
        rows = self._page.ticked
        return named_or_counted([each.name for each in rows], "character")

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], shortcut: str = "") -> None:
        self.actions[text.replace("&", "").removesuffix("…")] = self._session.command(
            menu, text, run, shortcut
        )

    def _elsewhere(self, name: str) -> Callable[[], Any]:
        return lambda: later(__package__, name)(self._session, self._page, self._ids)

    def _each(self, doing: str) -> Iterator[Character]:
        ids = self._ids
        return map(self._campaign.character, watched(self._page, doing, ids, len(ids)))

    def _edit(self, label: str, change: Callable[[Any], object]) -> None:
        ids = self._ids
        with self._session.reporting():
            self._campaign.edit_all(label, watched(self._page, "Working…", ids, len(ids)), change)

    def _tag(self) -> None:
        def retag(change: Retagging) -> None:
            ids = change.affected(self._campaign.listings.values())
            steps = watched(self._page, "Working…", ids, len(ids))
            with self._session.reporting():
                self._campaign.edit_all(f"tag {self._who}", steps, change.apply)

        everyone = list(self._campaign.listings.values())
        TagDialog(self._page, self._page.ticked, everyone, retag).open()

    def _mark(self, status: Status) -> None:
        def mark(character: Character) -> None:
            character.status, game = status, self._campaign.game(character.system)
            if status != "dead" and game.sheet(character).dead:
                rules_of(game).revive(character)

        self._edit(f"mark {self._who} as {status}", mark)

    def _duplicate(self, template: bool = False) -> None:
        copies = [character.duplicate(template) for character in self._each("Copying…")]
        self._campaign.add(f"duplicate {self._who}", copies)
        self._page.show_only([copy.id for copy in copies])

    def _delete(self) -> None:
        who = self._who
        self._edit(f"delete {who}", lambda character: setattr(character, "in_trash", True))
        if not self._ids:
            self._session.said.emit(f"Moved {who} to the trash, on the Campaign page")

    def _print(self) -> None:
        self._elsewhere("print_dialog:PrintDialog")().open()

    def _take_gm_notes(self) -> bool:
        """Return whether “With GM notes” is ticked, and clear it: it counts for one export."""
        is_ticked = self.gm_notes.isChecked()
        self.gm_notes.setChecked(False)
        return is_ticked

    def _export(self, suffix: str) -> None:
        from arpdesk.storage.spreadsheets.export import export

        def table() -> bytes:
            return export(self._campaign, self._each("Exporting…"), suffix, with_notes)

        with_notes = self._take_gm_notes()
        save_as(self._session, self._page, files.slug(self._campaign.settings.name) + suffix, table)

    def _export_files(self) -> None:
        start, with_notes = self._session.preference("folder"), self._take_gm_notes()
        if not (folder := QFileDialog.getExistingDirectory(self._page, "Export into", start)):
            return
        characters = secret_tags.marked(self._campaign, self._each("Exporting…"))
        made = [(c, character_file.export(c, gm_notes=with_notes)) for c in characters]
        for character, data in made:
            files.write(files.unused(Path(folder) / f"{files.slug(character.name)}.json"), data)
        self._session.preferences.setValue("folder", folder)
        self._session.said.emit(f"Wrote {counted(len(made), 'file')} in {folder}")
