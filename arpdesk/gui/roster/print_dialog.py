"""Printing a selection of characters: the layout, a preview, and then a PDF or the printer."""

from collections.abc import Sequence

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QScrollArea, QWidget

from arpdesk.core.text import counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing import exporting
from arpdesk.gui.widgets.pages import Pages
from arpdesk.gui.widgets.progress import watched
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import LAYOUTS, Layout, check_count
from arpdesk.storage import secret_tags

DESCRIBED: dict[Layout, tuple[str, str]] = {
    "sheets": ("Sheets", "A full sheet for each character."),
    "npc-cards": ("NPC cards", "Ready to run, several to a page."),
    "ability-cards": ("Ability cards", "A card for each ability, to cut out."),
    "party": ("Party summary", "Everyone at a glance, on one page."),
}


class PrintDialog(Dialog):
    """Making one is refused if there are too many characters, or none."""

    FORM = "roster/print"
    headline: QLabel
    layouts: RowList
    paper: QComboBox
    wear: QCheckBox
    gm_notes: QCheckBox
    warning: QLabel
    area: QScrollArea
    preview: Pages
    shown: QLabel
    export_pdf: QPushButton

    def __init__(self, session: Session, parent: QWidget, ids: Sequence[str]) -> None:
        check_count(len(ids))
        steps = watched(parent, "Opening the characters", ids, len(ids))
        characters = list(
            secret_tags.marked(session.campaign, map(session.campaign.character, steps))
        )
        super().__init__(parent)
        self._session, self._characters = session, characters
        self._previewer = exporting.Previewer(self)
        self._previewer.ready.connect(self._show)
        self.headline.setText(f"Print {counted(len(ids), 'character')}")
        self.paper.setCurrentText(exporting.paper(session).capitalize())
        self.paper.currentTextChanged.connect(lambda p: session.preferences.setValue("paper", p))
        for signal in (self.paper.currentTextChanged, self.wear.toggled, self.gm_notes.toggled):
            signal.connect(self._refresh)
        self.export_pdf.clicked.connect(self._export)
        session.noticed.connect(self._notice)  # the window's banner is behind this dialog
        self.warning.hide()
        self.layouts.one_of = True
        self.layouts.chosen.connect(self._choose)
        self._choose("npc-cards" if all(c.kind == "npc" for c in characters) else "sheets")
        self.layouts.select(self._layout)
        self.layouts.setFocus()

    def document(self) -> Document:
        return Document(
            self._characters,
            self._session.campaign.settings.name,
            exporting.paper(self._session),
            wear=self.wear.isChecked(),
            gm_notes=self.gm_notes.isChecked(),
            layout=self._layout,
        )

    def accept(self) -> None:
        if exporting.print_out(self._session, self, self.document()):
            super().accept()

    def _export(self) -> None:
        if exporting.save_pdf(self._session, self, self.document()):
            super().accept()

    def _choose(self, layout: Layout) -> None:
        self._layout = layout
        self.layouts.set_rows(
            [
                Row(id, DESCRIBED[id][0], detail=DESCRIBED[id][1], checked=id == layout)
                for id in LAYOUTS
            ]
        )
        self.area.verticalScrollBar().setValue(0)
        self._refresh()

    def _refresh(self) -> None:
        self.shown.setText("Laying out…")
        self._previewer.request(self.document(), self.devicePixelRatio())

    def _show(self, images: list[QImage], warning: str) -> None:
        self.preview.show_images(images)
        first, *rest = self.document().parts
        start = f"The preview shows the first {len(first.characters)} characters."
        self.shown.setText(start if rest else counted(len(images), "page"))
        self._notice(Notice(warning))

    def _notice(self, notice: Notice) -> None:
        self.warning.setText(notice.text)
        self.warning.setVisible(bool(notice.text))
