"""Getting characters out of the window: as a file or a preview."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QObject, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox, QWidget

from arpdesk.core.character import Character
from arpdesk.core.system import System
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.printing.document import Document, Paper
from arpdesk.printing.journal import JournalDocument
from arpdesk.storage import character_file
from arpdesk.storage.disk import files

Printable = Document | JournalDocument
PREVIEW_PPI = 130
LETTER_COUNTRIES = {
    "BZ",
    "CA",
    "CL",
    "CO",
    "CR",
    "GT",
    "MX",
    "NI",
    "PA",
    "PH",
    "PR",
    "SV",
    "US",
    "VE",
}
_typesetter = ThreadPoolExecutor(1)


def paper(session: Session) -> Paper:
    """Return the paper size last chosen, or else the one used in this country."""
    country = QLocale.territoryToCode(QLocale.system().territory())
    chosen = session.preference("paper", "Letter" if country in LETTER_COUNTRIES else "A4")
    return "letter" if chosen == "Letter" else "a4"


def connect_paper_box(session: Session, box: QComboBox, changed: Callable[[], object]) -> None:
    """Make a drop-down show and set the paper size, which is remembered between starts."""
    box.setCurrentText(paper(session).capitalize())
    box.currentTextChanged.connect(lambda size: session.preferences.setValue("paper", size))
    box.currentTextChanged.connect(lambda _: changed())


def save_json(session: Session, parent: QWidget, character: Character, gm_notes: bool) -> bool:
    """Ask where to write the character's file, and return whether it was written."""
    make = partial(character_file.export, character, gm_notes=gm_notes)
    return save_as(session, parent, f"{files.slug(character.name)}.json", make)


def save_pdf(session: Session, parent: QWidget, document: Printable) -> bool:
    """Ask where to write the PDF, and return whether it was written."""
    make = partial(document.pdf, partial(with_progress, parent, "Making the PDF"))
    saved = save_as(session, parent, f"{files.slug(document.title)}.pdf", make)
    if saved and (warning := document.warning()):
        session.noticed.emit(Notice(warning))
    return saved


def save_blank_pdf(session: Session, parent: QWidget, game: System[Any]) -> None:
    blank = game.new("Blank", session.campaign.options(game))
    save_pdf(session, parent, Document([blank], paper=paper(session), blank=True))


class Previewer(QObject):
    """Typesets the start of a document away from the window's thread. The latest request wins."""

    ready = Signal(list, str)  # pictures of the pages, and any warning

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._rendering: Future[tuple[list[QImage], str]] | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._tell_if_rendered)

    def request(self, document: Document, pixel_ratio: float) -> None:
        if self._rendering:
            self._rendering.cancel()
        self._rendering = _typesetter.submit(_render, document.parts[0], PREVIEW_PPI * pixel_ratio)
        self._poll.start()

    def _tell_if_rendered(self) -> None:
        if self._rendering and self._rendering.done():
            self._poll.stop()
            self.ready.emit(*self._rendering.result())


def _render(document: Document, ppi: float) -> tuple[list[QImage], str]:
    return [QImage.fromData(png) for png in document.pictures(ppi)], document.warning()
