"""Getting a character out of the window: as a file, or on paper."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.gui.session import Notice, Session
from arpdesk.printing.document import Document, Paper
from arpdesk.storage import character_file, files

PRINTER_PPI = 300


def paper(session: Session) -> Paper:
    """The size last chosen, or else the one used in this country."""
    american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    chosen = session.preference("paper", "Letter" if american else "A4")
    return "letter" if chosen == "Letter" else "a4"


def _save(session: Session, parent: QWidget, name: str, make: Callable[[], bytes]) -> bool:
    suffix = Path(name).suffix
    suggested = Path(session.preference("folder", str(Path.home()))) / name
    chosen, _ = QFileDialog.getSaveFileName(parent, "Export", str(suggested), f"*{suffix}")
    if not chosen:
        return False
    path = Path(chosen)
    with session.reporting():
        if path.suffix.lower() != suffix:
            path = path.with_name(path.name + suffix)
            if path.exists():  # the dialog has not asked about this name
                raise Refusal(f"{path} is already there. Choose it by its full name to replace it.")
        files.write(path, make())
        session.preferences.setValue("folder", str(path.parent))
        session.said.emit(f"Wrote {path}")
        return True
    return False


def save_json(session: Session, parent: QWidget, character: Character, gm_notes: bool) -> None:
    name = f"{files.slug(character.name)}.json"
    _save(session, parent, name, lambda: character_file.export(character, gm_notes=gm_notes))


def save_pdf(session: Session, parent: QWidget, document: Document) -> None:
    name = f"{files.slug(document.characters[0].name)}.pdf"
    if _save(session, parent, name, document.pdf) and (warning := document.warning()):
        session.noticed.emit(Notice(warning))


def print_out(session: Session, parent: QWidget, document: Document) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    sizes = QPageSize.PageSizeId
    printer.setPageSize(sizes.Letter if document.paper == "letter" else sizes.A4)
    printer.setDocName(document.characters[0].name)
    if QPrintDialog(printer, parent).exec():
        with session.reporting():
            _print_pages(printer, document)


def _print_pages(printer: QPrinter, document: Document) -> None:
    printer.setFullPage(True)  # the sheet has margins of its own
    pages = document.pictures(PRINTER_PPI)[
        max(0, printer.fromPage() - 1) : printer.toPage() or None
    ]
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer, or the file to print to, could not be opened.")
    for place, png in enumerate(pages):
        if place:
            printer.newPage()
        image, target = QImage.fromData(png), QRectF(painter.viewport())
        target.setSize(
            image.size().toSizeF().scaled(target.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        painter.drawImage(target, image)
    painter.end()
