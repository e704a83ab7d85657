"""Getting characters out of the window: as a file, a preview, or on paper."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.gui.widgets.progress import Cancelled, with_progress
from arpdesk.printing.document import Document, Paper
from arpdesk.printing.journal import JournalDocument
from arpdesk.storage import character_file
from arpdesk.storage.disk import files

Printable = Document | JournalDocument
PRINTER_PPI, PREVIEW_PPI = 300, 130
_typesetter = ThreadPoolExecutor(1)


def paper(session: Session) -> Paper:
    """Return the paper size last chosen, or else the one used in this country."""
    american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    chosen = session.preference("paper", "Letter" if american else "A4")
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


def print_out(session: Session, parent: QWidget, document: Printable) -> bool:
    """Ask for a printer and print the document. Return whether it was printed."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    sizes = QPageSize.PageSizeId
    printer.setPageSize(sizes.Letter if document.paper == "letter" else sizes.A4)
    printer.setDocName(document.title)
    if QPrintDialog(printer, parent).exec():
        with session.reporting():
            _print_pages(printer, parent, document)
            return True
    return False


def _print_pages(printer: QPrinter, parent: QWidget, document: Printable) -> None:
    printer.setFullPage(True)  # the sheet has margins of its own
    pages = document.pictures(PRINTER_PPI, partial(with_progress, parent, "Laying out the pages"))
    wanted = pages[max(0, printer.fromPage() - 1) : printer.toPage() or None]
    if not wanted:
        raise Refusal(f"There is no page {printer.fromPage()}: the last is {len(pages)}.")
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer, or the file to print to, could not be opened.")
    try:
        for place, png in enumerate(with_progress(parent, "Printing", wanted)):
            if place:
                printer.newPage()
            _draw(painter, QImage.fromData(png))
    except Cancelled:
        printer.abort()
        raise Refusal("Cancelled. Pages that the printer already has may still print.") from None
    finally:
        painter.end()


def _draw(painter: QPainter, page: QImage) -> None:
    target = QRectF(painter.viewport())
    target.setSize(page.size().toSizeF().scaled(target.size(), Qt.AspectRatioMode.KeepAspectRatio))
    painter.drawImage(target, page)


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
