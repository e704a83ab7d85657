"""What can be done to the characters that are ticked. Each is one undo step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu, QWidget

from arpdesk.core.character import Character, Status
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import bulk_edits
from arpdesk.core.text import counted, named_or_counted
from arpdesk.engine.commands import Revive
from arpdesk.engine.solo import SELF, play_alone
from arpdesk.gui.base.session import Session
from arpdesk.gui.roster import upkeep
from arpdesk.gui.roster.print_dialog import PrintDialog
from arpdesk.gui.roster.tag_dialog import Retagging, TagDialog
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.storage import character_file, secret_tags
from arpdesk.storage.disk import files
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.listing import Listing

if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter


class Selection(QObject):
    """The Selected menu of the Roster page, whose commands act on the ticked characters."""

    sent_to_combat = Signal(list, list)  # their ids, and more foes who are not in the roster
    copied = Signal(list)  # the ids of the copies

    def __init__(
        self, session: Session, page: QWidget, ticked: Callable[[], list[Listing]]
    ) -> None:
        super().__init__(page)
        self._page, self._ticked = page, ticked
        self._session, self._campaign = session, session.campaign
        self.actions: dict[str, QAction] = {}  # by id
        self.menu = menu = QMenu("&Selected", page)

        def add(menu: QMenu, id: str, text: str, run: Callable[[], object], keys: str = "") -> None:
            self.actions[id] = session.command(menu, text, run, keys)

        add(menu, "tag", "&Tag…", self._tag, "Ctrl+T")
        marks = menu.addMenu("&Mark as")
        for status in ("alive", "dead", "fled"):
            add(marks, status, f"&{status.title()}", partial(self._mark, status))
        menu.addSeparator()
        add(menu, "level", "&Level…", partial(self._ask, upkeep.LevelDialog))
        add(menu, "rest", "&Rest…", partial(self._ask, upkeep.RestDialog))
        add(menu, "repair", "Re&pair", lambda: upkeep.repair(session, page, self._ids))
        add(menu, "award", "&Award money or items…", partial(self._ask, upkeep.AwardDialog))
        menu.addSeparator()
        add(menu, "duplicate", "D&uplicate", self._duplicate, "Ctrl+D")
        add(menu, "template", "Copy as templat&es", partial(self._duplicate, template=True))
        add(menu, "stat_block", "Turn into stat &blocks", self._to_stat_blocks)
        add(menu, "delete", "&Delete", self._delete, "Del")
        menu.addSeparator()
        add(menu, "print", "Pr&int…", partial(self._ask, PrintDialog), "Ctrl+P")
        exports = menu.addMenu("E&xport")
        add(exports, "xlsx", "&Excel workbook…", partial(self._export, ".xlsx"))
        add(exports, "csv", "&CSV…", partial(self._export, ".csv"))
        add(exports, "json", "A &JSON file for each…", self._export_files)
        exports.addSeparator()
        self.gm_notes = exports.addAction("With &GM notes")
        self.gm_notes.setCheckable(True)
        add(menu, "combat", "Send to &combat", self.send_to_combat, "Ctrl+B")

    def set_enabled(self, enabled: bool) -> None:
        """Enable or disable every command."""
        for action in self.actions.values():
            action.setEnabled(enabled)

    def send_to_combat(self, more_foes: Sequence[Character] = (), instead_of: str = "") -> None:
        self.sent_to_combat.emit([id for id in self._ids if id != instead_of], list(more_foes))

    def line_up(self) -> "Encounter":
        """Return an encounter of the ticked PCs against the ticked NPCs, for a forecast."""
        from arpdesk.forecast.simulation import line_up

        if not (ids := self._ids):
            raise Refusal("Select the party's PCs, and the NPCs that they will face.")
        game, characters = EncounterSetup(self._session.campaign).gather(ids)
        party, foes = ([c for c in characters if c.kind == kind] for kind in ("pc", "npc"))
        return line_up(game, self._campaign.options(game), party, foes)

    @property
    def _ids(self) -> list[str]:
        return [row.id for row in self._ticked()]

    @property
    def _who(self) -> str:
        return named_or_counted([each.name for each in self._ticked()], "character")

    def _ask(self, dialog: Callable[[Session, QWidget, list[str]], QDialog]) -> None:
        dialog(self._session, self._page, self._ids).open()

    def _each(self, doing: str) -> Iterator[Character]:
        """Yield the ticked characters, and show the progress if that is slow."""
        return map(self._campaign.character, with_progress(self._page, doing, self._ids))

    def _edit(self, label: str, ids: list[str], change: Callable[[Character], object]) -> None:
        with self._session.reporting():
            self._campaign.edit_all(label, with_progress(self._page, "Working…", ids), change)

    def _tag(self) -> None:
        def retag(change: Retagging) -> None:
            ids = change.affected(self._campaign.listings.values())
            self._edit(f"tag {self._who}", ids, change.apply)

        everyone = list(self._campaign.listings.values())
        TagDialog(self._page, self._ticked(), everyone, retag).open()

    def _mark(self, status: Status) -> None:
        def mark(character: Character) -> None:
            character.status, game = status, self._campaign.game(character.system)
            if status != "dead" and game.sheet(character).dead:
                play_alone(game, character, Revive([SELF]))

        self._edit(f"mark {self._who} as {status}", self._ids, mark)

    def _duplicate(self, template: bool = False) -> None:
        copies = [character.duplicate(template) for character in self._each("Copying…")]
        self._campaign.add(f"duplicate {self._who}", copies)
        self.copied.emit([copy.id for copy in copies])

    def _to_stat_blocks(self) -> None:
        report = bulk_edits.BulkEditReport()
        for character in self._each("Working…"):
            report.apply(bulk_edits.to_stat_block, self._campaign.game(character.system), character)
        if report.changed:
            changed = {character.id: character for character in report.changed}
            self._campaign.change(f"turn {report.who} into stat blocks", changed)
        self._session.said.emit(report.summary("Made stat blocks of"))

    def _delete(self) -> None:
        who = self._who
        self._edit(f"delete {who}", self._ids, lambda each: setattr(each, "in_trash", True))
        if not self._ids:
            self._session.said.emit(f"Moved {who} to the trash, on the Campaign page")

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
