"""The printed sheet: a live preview, and the ways to get it onto paper or into a file."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QScrollArea

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.sharing import exporting, printer
from arpdesk.gui.sharing.print_choices import LAYOUT_WORDS
from arpdesk.gui.widgets.labels import tell_if_new
from arpdesk.gui.widgets.pages import Pages
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import SECTIONS, USUAL_SECTIONS, WHOLE_SHEETS, Layout, Section
from arpdesk.storage import secret_tags


class PrintTab(Panel[Character, Sheet]):
    """Previews the open character's sheet, and exports or prints it."""

    FORM = "characters/print"
    layouts: QComboBox
    paper: QComboBox
    pages_only: QCheckBox
    area: QScrollArea
    present_state: QCheckBox
    gm_notes: QCheckBox
    blank: QCheckBox
    fillable: QCheckBox
    export_json: QPushButton
    export_pdf: QPushButton
    print_button: QPushButton
    warning: QLabel
    preview: Pages
    section_pools: QCheckBox
    section_attributes: QCheckBox
    section_attacks: QCheckBox
    section_abilities: QCheckBox
    section_build: QCheckBox
    section_gear: QCheckBox
    section_notes: QCheckBox
    section_rules: QCheckBox
    section_journal: QCheckBox

    def wire(self) -> None:
        for layout, (name, _) in LAYOUT_WORDS.items():
            self.layouts.addItem(name, layout)
        self.layouts.currentIndexChanged.connect(self._choose_layout)
        self.section_boxes: dict[Section, QCheckBox] = {
            id: getattr(self, f"section_{id}") for id in SECTIONS
        }
        for id, box in self.section_boxes.items():
            box.setChecked(id in USUAL_SECTIONS)
            box.toggled.connect(self.refresh)
        exporting.connect_paper_box(self.controller.session, self.paper, self.refresh)
        for box in (self.present_state, self.gm_notes, self.blank, self.fillable):
            box.toggled.connect(self.refresh)
        self.export_pdf.clicked.connect(self.save_pdf)
        self.export_json.clicked.connect(self.save_json)
        self.print_button.clicked.connect(self.print_out)
        self.warning.hide()
        self._character_id = self.character.id
        self._previewer = exporting.Previewer(self)
        self._previewer.ready.connect(self._show)

    def _choose_layout(self) -> None:
        self.area.verticalScrollBar().setValue(0)
        self.refresh()

    @property
    def _layout(self) -> Layout:
        """The chosen layout. A blank sheet has only one."""
        return "sheets" if self.blank.isChecked() else self.layouts.currentData()

    def _enable_what_applies(self) -> None:
        self.layouts.setEnabled(not self.blank.isChecked())
        self.paper.setEnabled(self._layout != "phone")
        for control in (*self.section_boxes.values(), self.fillable):
            control.setEnabled(self._layout in WHOLE_SHEETS)

    def document(self) -> Document:
        blank = self.blank.isChecked()
        return Document(
            [self.controller.game.new("Blank", self.character.options) if blank else self._marked],
            self.controller.session.campaign.settings.name,
            exporting.paper(self.controller.session),
            present_state=self.present_state.isChecked(),
            gm_notes=self.gm_notes.isChecked(),
            blank=blank,
            layout=self._layout,
            sections=[id for id, box in self.section_boxes.items() if box.isChecked()],
            pages_only=self.pages_only.isChecked(),
            fillable=self.fillable.isChecked() and self._layout in WHOLE_SHEETS,
        )

    def save_pdf(self) -> None:
        if exporting.save_pdf(self.controller.session, self, self.document()):
            self.gm_notes.setChecked(False)

    def save_json(self) -> None:
        session, with_notes = self.controller.session, self.gm_notes.isChecked()
        if exporting.save_json(session, self, self._marked, with_notes):
            self.gm_notes.setChecked(False)

    def print_out(self) -> None:
        if printer.print_out(self.controller.session, self, self.document()):
            self.gm_notes.setChecked(False)

    @property
    def _marked(self) -> Character:
        """The character, with the tags that are secret in this campaign marked as secret."""
        return next(secret_tags.marked(self.controller.session.campaign, [self.character]))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._untick()

    def _untick(self) -> None:
        """Untick “GM notes” and “Blank sheet”, so that they cannot affect a later export."""
        for box in (self.gm_notes, self.blank):
            with QSignalBlocker(box):
                box.setChecked(False)

    def refresh(self) -> None:
        if self._character_id != self.character.id:
            self._character_id = self.character.id
            self._untick()
        self._enable_what_applies()
        self._previewer.request(self.document(), self.devicePixelRatio())

    def _show(self, images: list[QImage], warning: str) -> None:
        self.preview.show_images(images)
        tell_if_new(self.warning, warning)
