"""What goes to a printer. packaging/check_printing.py tries the same with a real CUPS queue."""

import sys

import pypdfium2
import pytest
from PySide6.QtGui import QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Session
from arpdesk.gui.sharing.printer import print_out, print_pictures
from arpdesk.printing import cups
from arpdesk.printing.document import Document
from arpdesk.printing.page_order import PageOrder
from tests.support import make, pdf_pages

_ = None
SIZES = QPageSize.PageSizeId


@pytest.mark.parametrize(
    ("order", "pages"),
    [
        (PageOrder(copies=2), [0, 1, 2, 0, 1, 2]),
        (PageOrder(copies=2, collated=False), [0, 0, 1, 1, 2, 2]),
        (PageOrder(lambda page: page != 2, last_first=True), [2, 0]),
        # No copy starts on the back of another, or beside it.
        (PageOrder(copies=2, two_sided=True), [0, 1, 2, _, 0, 1, 2]),
        (PageOrder(copies=2, collated=False, two_sided=True), [0, 1, 0, 1, 2, _, 2]),
        (PageOrder(last_first=True, two_sided=True), [_, 2, 1, 0]),
        (PageOrder(last_first=True, pages_per_side=2), [2, _, 0, 1]),
    ],
)
def test_the_order_of_three_pages(order, pages):
    assert order.of(3) == pages


def test_pages_past_the_end_are_refused():
    with pytest.raises(Refusal, match="The last is page 3"):
        PageOrder(lambda page: page > 3).of(3)


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


def test_a_job_is_text_in_the_chosen_order_on_the_chosen_paper(
    parent, campaign, monkeypatch, tmp_path
):
    def choose(dialog):
        printer = dialog.printer()
        printer.setOutputFileName(str(tmp_path / "job.pdf"))
        printer.setCopyCount(2)
        printer.setCollateCopies(True)
        printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
        printer.setPageSize(SIZES.Letter)
        QDialog(dialog).accept()  # as Qt's Properties, which have the paper size on Linux
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    terron = make(notes="Typed into a field", **{"class": "Battle Breaker"})
    assert print_out(Session(campaign), parent, Document([terron], fillable=True))
    job, pdf = (tmp_path / "job.pdf").read_bytes(), Document([terron], paper="letter").pdf()
    assert pdf_pages(job) == pdf_pages(pdf)[::-1] * 2
    assert {page.get_size() for page in pypdfium2.PdfDocument(job)} == {(612, 792)}
    assert len(job) < 5 * len(pdf) and b"EmbeddedFile" not in job


@pytest.mark.parametrize(
    ("paper", "box"),
    [
        (SIZES.A4, (0, 0, 595, 842)),
        (SIZES.Legal, (8.4, 83, 603.6, 925)),  # true size, in the middle of 612 × 1008
        (SIZES.A5, (0, 0, 420, 595)),
    ],
)
def test_pictures_keep_their_size_unless_the_paper_is_too_small(parent, tmp_path, paper, box):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "job.pdf"))
    printer.setPageSize(paper)
    printer.setPageRanges(QPageRanges.fromString("1"))
    print_pictures(printer, parent, Document([make()], sections=["notes"]))
    [page] = pypdfium2.PdfDocument((tmp_path / "job.pdf").read_bytes())
    [picture] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert picture.get_bounds() == pytest.approx(box, abs=1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux prints through lp.")
def test_a_job_that_cups_does_not_get_names_the_cause(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match="cups-client"):
        cups.send(b"", "Attic", "Terron", {})
    (lp := tmp_path / "lp").write_text("#!/bin/sh\necho 'lp: Out of paper.' >&2; exit 1\n")
    lp.chmod(0o755)
    with pytest.raises(Refusal, match=r"Attic did not take the job\. Out of paper"):
        cups.send(b"", "Attic", "Terron", {})
