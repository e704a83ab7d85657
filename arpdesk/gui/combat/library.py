"""The campaign's encounters: finding one, and copying, printing, exporting or importing it."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QWidget

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog, shortened
from arpdesk.gui.base.menus import set_context_menu
from arpdesk.gui.base.session import Notice
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.sharing.file_dialogs import choose_files, save_as
from arpdesk.gui.sharing.posting import send_duel
from arpdesk.gui.widgets.labels import show_text, tell
from arpdesk.gui.widgets.rows import Row, RowList, and_more
from arpdesk.storage.disk import files
from arpdesk.storage.fights import exchange
from arpdesk.storage.fights.summary import EncounterSummary

if TYPE_CHECKING:
    from arpdesk.printing.encounter import EncounterDocument

MAX_LISTED = 200  # a search finds the rest


class Sharing:
    """The ways in which an encounter comes and goes. The library and the menu both offer them."""

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        self._controller, self._session, self._parent = controller, controller.session, parent

    def ways_out(self) -> dict[str, Callable[[Encounter], object]]:
        """Return each way by its text in a menu."""
        return {
            "Prin&t it with GM notes…": self._print,
            "Save a PD&F with GM notes…": self._save_pdf,
            "E&xport it with GM notes…": partial(self._export, gm_notes=True),
            "Export the pla&yers' copy…": partial(self._export, gm_notes=False),
            "&Send the duel to the other player…": self.send,
        }

    def import_files(self, paths: Iterable[Path] = ()) -> None:
        """Import these files, or else ask which, and show the last."""
        session = self._session
        for path in paths or choose_files(session, self._parent, "Encounters", [".json"]):
            encounter, what = exchange.import_encounter(session.campaign, path)
            self._controller.show(encounter)
            session.said.emit(what)
            if encounter.fight.is_duel and ". " in what.rpartition("”")[2]:  # it has advice too
                session.noticed.emit(Notice(f"{what}."))

    def send(self, duel: Encounter) -> None:
        send_duel(self._session, self._parent, duel)

    def _document(self, encounter: Encounter) -> "EncounterDocument":
        from arpdesk.gui.sharing.exporting import paper
        from arpdesk.printing.encounter import EncounterDocument

        campaign = self._session.campaign
        whole = exchange.shared(campaign, encounter, gm_notes=True)
        return EncounterDocument.of(whole, campaign.settings.name, paper(self._session), True)

    def _print(self, encounter: Encounter) -> None:
        from arpdesk.gui.sharing.printer import print_out

        print_out(self._session, self._parent, self._document(encounter))

    def _save_pdf(self, encounter: Encounter) -> None:
        from arpdesk.gui.sharing.exporting import save_pdf

        save_pdf(self._session, self._parent, self._document(encounter))

    def _export(self, encounter: Encounter, gm_notes: bool) -> None:
        campaign = self._session.campaign
        name = f"{files.slug(exchange.shared(campaign, encounter, gm_notes).name)}.json"
        make = partial(exchange.export, campaign, encounter, gm_notes=gm_notes)
        save_as(self._session, self._parent, name, make)


class LibraryDialog(Dialog):
    """Lists the encounters that a search finds, and opens the chosen one."""

    FORM = "combat/library"
    search: QLineEdit
    encounters: RowList
    message: QLabel
    new_button: QPushButton
    import_button: QPushButton
    duplicate: QPushButton
    more: QPushButton

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._sharing = controller, Sharing(controller, self)
        self.new_menu, self.more_menu = QMenu(self), QMenu(self)
        for id, about in systems.installed().items():
            self.new_menu.addAction(about.name, partial(self._new, id))
        for text, run in (self._sharing.ways_out() | {"&Delete it": controller.delete}).items():
            self.more_menu.addAction(text, partial(self._on_chosen, run))
        self.new_button.setMenu(self.new_menu)
        self.more.setMenu(self.more_menu)
        set_context_menu(self.encounters, self.more_menu)
        self.duplicate.clicked.connect(lambda: self._on_chosen(self._duplicate))
        self.import_button.clicked.connect(lambda: self._attempt(self._sharing.import_files))
        self.encounters.chosen.connect(self.accept)
        connect_search(self.search, self.encounters, self._search)
        controller.changed.connect(self._refresh)
        controller.session.said.connect(self._say)  # the window's own places are behind this dialog
        controller.session.noticed.connect(self._notice)
        self.message.hide()
        self._refresh()

    def accept(self) -> None:
        if id := self.encounters.current_id:
            super().accept()
            if id != self._controller.encounter.id:
                self._controller.open(id)

    def _search(self) -> None:
        self._list()
        self.encounters.setCurrentRow(0)

    def _refresh(self) -> None:
        self._list()
        self.encounters.select(self._controller.encounter.id)

    def _list(self) -> None:
        found = self._controller.summaries(self.search.text())
        rows = [*map(_row, found[:MAX_LISTED]), *and_more(len(found) - MAX_LISTED)]
        self.encounters.set_rows(rows, "No encounter has these words")
        for button in (self.ok, self.duplicate, self.more):
            button.setEnabled(bool(found))

    def _new(self, game: str) -> None:
        self.reject()
        self._controller.show_new(game)

    def _duplicate(self, encounter: Encounter) -> None:
        self._controller.keep(self._controller.setup.again(encounter))

    def _on_chosen(self, run: Callable[[Encounter], object]) -> None:
        if id := self.encounters.current_id:
            shown, store = self._controller.encounter, self._controller.encounters
            self._attempt(lambda: run(shown if id == shown.id else store.open(id)))

    def _attempt(self, run: Callable[[], object]) -> None:
        self.message.hide()
        try:
            run()
        except Refusal as refusal:
            tell(self.message, shortened(str(refusal), 400), "danger")

    def _say(self, text: str) -> None:
        tell(self.message, shortened(text, 400), "muted")

    def _notice(self, notice: Notice) -> None:
        show_text(self.message, shortened(notice.text, 400), "warning")


def _row(summary: EncounterSummary) -> Row:
    lines = (shortened(" ".join(text[:400].split()), 90) for text in (summary.foes, summary.notes))
    return Row(
        summary.id,
        summary.name,
        systems.installed()[summary.system].name,
        detail="\n".join(filter(None, lines)),
        tag="" if summary.status == "prepared" else summary.status,
        dim=summary.status == "ended",
    )
