"""An entry in words."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel

from arpdesk.core.authoring.guide import LabelledText
from arpdesk.core.content import Entry
from arpdesk.core.text import titled
from arpdesk.gui.base.forms import Form
from arpdesk.gui.widgets.catalogue import source_of
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row, RowList


class Preview(Form):
    """Describes an entry in words, and says where its numbers come from."""

    FORM = "content/preview"
    title: ElidedLabel
    source: QLabel
    lines: RowList

    def show_entry(self, entry: Entry, described: Sequence[LabelledText]) -> None:
        self.title.setText(entry.name)
        self.source.setText(f"{titled(entry.kind)}. {source_of(entry)}")
        flavour = [("", entry.text)] if entry.text else []
        secret = [("Secret", entry.secret)] if entry.secret else []
        lines = [*flavour, *secret, *described]
        self.lines.set_rows([Row("", label, detail=text) for label, text in lines])
