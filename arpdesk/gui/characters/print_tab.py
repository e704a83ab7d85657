"""The printed sheet: a live preview, and the ways to get it onto paper or into a file."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.sharing import exporting
from arpdesk.gui.widgets.pages import Pages
from arpdesk.printing.document import Document
from arpdesk.storage import secret_tags


class PrintTab(Panel[Character, Sheet]):
    FORM = "characters/print"
    paper: QComboBox
    wear: QCheckBox
    gm_notes: QCheckBox
    blank: QCheckBox
    export_json: QPushButton
    export_pdf: QPushButton
    print_button: QPushButton
    warning: QLabel
    preview: Pages

    def wire(self) -> None:
        session = self.controller.session
        self.paper.setCurrentText(exporting.paper(session).capitalize())
        self.paper.currentTextChanged.connect(lambda p: session.preferences.setValue("paper", p))
        for signal in (
            self.paper.activated,
            self.wear.toggled,
            self.gm_notes.toggled,
            self.blank.toggled,
        ):
            signal.connect(self.refresh)
        self.export_pdf.clicked.connect(self.save_pdf)
        self.export_json.clicked.connect(self.save_json)
        self.print_button.clicked.connect(self.print_out)
        self.warning.hide()
        self._for_whom = self.character.id
        self._previewer = exporting.Previewer(self)
        self._previewer.ready.connect(self._show)

    def document(self) -> Document:
        blank = self.blank.isChecked()
        return Document(
            [self.controller.game.new("Blank", self.character.options) if blank else self._marked],
            self.controller.session.campaign.settings.name,
            exporting.paper(self.controller.session),
            wear=self.wear.isChecked(),
            gm_notes=self.gm_notes.isChecked(),
            blank=blank,
        )

    def save_pdf(self) -> None:
        if exporting.save_pdf(self.controller.session, self, self.document()):
            self.gm_notes.setChecked(False)

    def save_json(self) -> None:
        if exporting.save_json(
            self.controller.session, self, self._marked, self.gm_notes.isChecked()
        ):
            self.gm_notes.setChecked(False)

    def print_out(self) -> None:
        if exporting.print_out(self.controller.session, self, self.document()):
            self.gm_notes.setChecked(False)

    @property
    def _marked(self) -> Character:
        return next(secret_tags.marked(self.controller.session.campaign, [self.character]))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._untick()

    def _untick(self) -> None:
        """Out of sight, or for another character, these would be a nasty surprise."""
        for box in (self.gm_notes, self.blank):
            with QSignalBlocker(box):
                box.setChecked(False)

    def refresh(self) -> None:
        if self._for_whom != self.character.id:
            self._for_whom = self.character.id
            self._untick()
        self._previewer.request(self.document(), self.devicePixelRatio())

    def _show(self, images: list[QImage], warning: str) -> None:
        self.preview.show_images(images)
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
