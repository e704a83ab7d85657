"""Printing a selection of characters: the layout, a preview, and then a PDF or the printer."""

from collections.abc import Sequence

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QScrollArea, QWidget

from arpdesk.core.text import counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing import exporting, printer
from arpdesk.gui.sharing.print_choices import LAYOUT_WORDS
from arpdesk.gui.widgets.labels import show_text, tell_if_new
from arpdesk.gui.widgets.pages import Pages
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import Layout, check_count
from arpdesk.storage import secret_tags


class PrintDialog(Dialog):
    """Previews and prints several characters. It refuses to open for none, or for too many."""

    FORM = "roster/print"
    headline: QLabel
    layouts: RowList
    paper: QComboBox
    present_state: QCheckBox
    gm_notes: QCheckBox
    pages_only: QCheckBox
    warning: QLabel
    area: QScrollArea
    preview: Pages
    shown: QLabel
    export_pdf: QPushButton

    def __init__(self, session: Session, parent: QWidget, ids: Sequence[str]) -> None:
        check_count(len(ids))
        steps = with_progress(parent, "Opening the characters", ids)
        campaign = session.campaign
        characters = list(secret_tags.marked(campaign, map(campaign.character, steps)))
        super().__init__(parent)
        self._session, self._characters = session, characters
        self._previewer = exporting.Previewer(self)
        self._previewer.ready.connect(self._show)
        self.headline.setText(f"Print {counted(len(ids), 'character')}")
        exporting.connect_paper_box(session, self.paper, self._refresh)
        for box in (self.present_state, self.gm_notes):
            box.toggled.connect(self._refresh)
        self.export_pdf.clicked.connect(self._export)
        session.noticed.connect(self._notice)  # the window's banner is behind this dialog
        self.warning.hide()
        self.layouts.chosen.connect(self._choose)
        self._choose("npc-cards" if all(c.kind == "npc" for c in characters) else "sheets")
        self.layouts.select(self._layout)
        self.layouts.setFocus()

    def document(self) -> Document:
        return Document(
            self._characters,
            self._session.campaign.settings.name,
            exporting.paper(self._session),
            present_state=self.present_state.isChecked(),
            gm_notes=self.gm_notes.isChecked(),
            layout=self._layout,
            pages_only=self.pages_only.isChecked(),
        )

    def accept(self) -> None:
        if printer.print_out(self._session, self, self.document()):
            super().accept()

    def _export(self) -> None:
        if exporting.save_pdf(self._session, self, self.document()):
            super().accept()

    def _choose(self, layout: Layout) -> None:
        self._layout = layout
        self.paper.setEnabled(layout != "phone")
        self.layouts.set_rows(
            Row(id, title, detail=text, checked=id == layout)
            for id, (title, text) in LAYOUT_WORDS.items()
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
        tell_if_new(self.warning, warning)

    def _notice(self, notice: Notice) -> None:
        show_text(self.warning, notice.text)
