"""An entry in words."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.core.authoring.guide import LabelledText
from arpdesk.core.content import Entry
from arpdesk.core.text import titled
from arpdesk.gui.base.forms import load_form
from arpdesk.gui.widgets.catalogue import provenance
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList


class Preview(QWidget):
    FORM = "content/preview"
    title: ElidedLabel
    whose: QLabel
    lines: RowList

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)

    def show_entry(self, entry: Entry, told: Sequence[LabelledText]) -> None:
        self.title.setText(entry.name)
        self.whose.setText(f"{titled(entry.kind)}. {provenance(entry)}")
        flavour = [("", entry.text)] if entry.text else []
        secret = [("Secret", entry.secret)] if entry.secret else []
        lines = [*flavour, *secret, *told]
        self.lines.set_rows([Row("", label, detail=text) for label, text in lines])
