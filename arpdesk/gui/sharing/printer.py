"""Printing on paper: as a PDF where the system takes one, and otherwise as pictures."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPageLayout, QPageRanges, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing.exporting import Printable
from arpdesk.gui.widgets.progress import Cancelled, with_progress
from arpdesk.printing import cups
from arpdesk.printing.document import Paper
from arpdesk.printing.page_order import PageOrder, Placement, Size, arranged, is_same_size
from arpdesk.storage.disk import files

PICTURE_PPI = 300
PAPERS: dict[Paper, QPageSize] = {
    "a4": QPageSize(QPageSize.PageSizeId.A4),
    "letter": QPageSize(QPageSize.PageSizeId.Letter),
}
# Where Qt's dialog on Linux leaves the choices that QPrinter has no method for.
_CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
_SIDES = {
    QPrinter.DuplexMode.DuplexNone: "one-sided",
    QPrinter.DuplexMode.DuplexAuto: "two-sided-long-edge",
    QPrinter.DuplexMode.DuplexLongSide: "two-sided-long-edge",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}


def print_out(session: Session, parent: QWidget, document: Printable) -> bool:
    """Ask for a printer and print the document. Return whether it was printed."""
    if not (printer := _ask(parent, document)):
        return False
    with session.reporting():
        paper = _size(printer.pageLayout().pageSize())
        matching = (name for name, size in PAPERS.items() if is_same_size(_size(size), paper))
        document = document.for_printer(next(matching, document.paper))
        if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
            files.write(path := Path(printer.outputFileName()), _job(printer, parent, document))
            session.said.emit(f"Wrote {path}")
        else:
            (_print_pdf if sys.platform == "linux" else print_pictures)(printer, parent, document)
            session.said.emit(f"Sent {document.title} to {printer.printerName()}")
        if warning := document.warning():
            session.noticed.emit(Notice(warning))
        return True
    return False


def _ask(parent: QWidget, document: Printable) -> QPrinter | None:
    """Show the system's print dialog. Return the printer as it was set up there, if accepted."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(PAPERS[document.paper])
    printer.setDocName(document.title)
    dialog = QPrintDialog(printer, parent)
    is_accepted = dialog.exec()
    # On Linux, Qt changes to the queue's usual paper, which it shows only under Properties.
    if sys.platform == "linux" and not any(map(QDialog.result, dialog.findChildren(QDialog))):
        printer.setPageSize(PAPERS[document.paper])
    dialog.deleteLater()
    return printer if is_accepted else None


def _size(paper: QPageSize) -> Size:
    size = paper.size(QPageSize.Unit.Point)
    return size.width(), size.height()


def _cups_options(printer: QPrinter) -> dict[str, str]:
    words = printer.printEngine().property(_CUPS_OPTIONS) or []
    return dict(zip(words[::2], words[1::2], strict=True))


def _order(printer: QPrinter) -> PageOrder:
    options = _cups_options(printer)
    listed = options.get("page-ranges")
    ranges = QPageRanges.fromString(listed) if listed else printer.pageRanges()
    # Qt swaps odd and even if "Pages from" starts on an even page.
    swapped = printer.printRange() == QPrinter.PrintRange.PageRange and printer.fromPage() % 2 == 0
    left_out = {"odd": int(swapped), "even": int(not swapped)}.get(options.get("page-set", ""))
    return PageOrder(
        lambda page: page % 2 != left_out and (ranges.isEmpty() or ranges.contains(page)),
        printer.copyCount(),
        printer.collateCopies(),
        printer.pageOrder() == QPrinter.PageOrder.LastPageFirst,
        printer.duplex() != QPrinter.DuplexMode.DuplexNone,
        int(options.get("number-up", 1)),
    )


def _job(printer: QPrinter, parent: QWidget, document: Printable) -> bytes:
    pdf = document.pdf(partial(with_progress, parent, "Laying out the pages"))
    paper = _size(printer.pageLayout().pageSize())
    return arranged(pdf, _order(printer), paper, partial(with_progress, parent, "Printing"))


def _print_pdf(printer: QPrinter, parent: QWidget, document: Printable) -> None:
    options = _cups_options(printer)
    for applied in ("page-ranges", "page-set"):
        options.pop(applied, None)
    options["copies"] = "1"
    options["media"] = printer.pageLayout().pageSize().key()
    options["sides"] = _SIDES[printer.duplex()]
    if options.get("number-up", "1") == "1":
        options["print-scaling"] = "none"  # or a queue may shrink each page to its margins
    if printer.colorMode() == QPrinter.ColorMode.GrayScale:
        options["print-color-mode"] = "monochrome"
    cups.send(_job(printer, parent, document), printer.printerName(), document.title, options)


def print_pictures(printer: QPrinter, parent: QWidget, document: Printable) -> None:
    """Draw each page as a picture. On Windows and macOS, the dialog's choices need Qt to draw."""
    printer.setFullPage(True)  # the sheet has margins of its own
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    pages = document.pictures(PICTURE_PPI, partial(with_progress, parent, "Laying out the pages"))
    order = _order(printer)
    if printer.supportsMultipleCopies():  # which spares sending each picture many times
        order = replace(order, copies=1)
    indexes = order.of(len(pages))
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer could not be opened.")
    try:
        for place, at in enumerate(with_progress(parent, "Printing", indexes)):
            if place:
                printer.newPage()
            if at is not None:
                _draw(painter, printer, QImage.fromData(pages[at]))
    except Cancelled:
        printer.abort()
        raise Refusal("Cancelled. Pages that the printer already has may still print.") from None
    finally:
        painter.end()


def _draw(painter: QPainter, printer: QPrinter, picture: QImage) -> None:
    width, height = (side * 72 / PICTURE_PPI for side in (picture.width(), picture.height()))
    scale, x, y = Placement.of((width, height), _size(printer.pageLayout().pageSize()))
    painter.resetTransform()
    painter.scale(printer.logicalDpiX() / 72, printer.logicalDpiY() / 72)
    painter.drawImage(QRectF(x, y, scale * width, scale * height), picture)
