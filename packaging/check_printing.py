"""Print through the window's print dialog to a real CUPS queue, and measure what comes out.

    .venv/bin/python packaging/check_printing.py

It needs Debian's cups-daemon, cups-client and cups-filters. It runs a CUPS server of its own in a
temporary folder, whose one printer is a file, so it touches no real printer.
"""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from screen import running, wait_for

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.gui.app import make_application, open_window
from arpdesk.gui.sharing.printer import print_out
from arpdesk.printing.document import Document

# isort: split
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QSpinBox,
    QWidget,
)

PAPERS = {"A4": (595, 842), "Letter": (612, 792), "Legal": (612, 1008), "A5": (420, 595)}
MARGIN = 17  # points that the printer cannot reach, which is what tempts CUPS to shrink a page


def description() -> str:
    """Return the PPD of a two-sided PDF printer that claims to make copies, and makes none."""
    lines = [
        '*PPD-Adobe: "4.3"',
        '*NickName: "File"',
        "*LanguageEncoding: ISOLatin1",
        "*cupsManualCopies: False",
        '*cupsFilter2: "application/vnd.cups-pdf application/pdf 0 -"',
        "*OpenUI *Duplex: PickOne",
        "*DefaultDuplex: None",
        *(f'*Duplex {mode}: ""' for mode in ("None", "DuplexNoTumble", "DuplexTumble")),
        "*CloseUI: *Duplex",
    ]
    for option in ("PageSize", "PageRegion"):
        lines += [f"*OpenUI *{option}: PickOne", f"*Default{option}: Letter"]
        for name, (width, height) in PAPERS.items():
            lines += [f'*{option} {name}: "<</PageSize[{width} {height}]>>setpagedevice"']
        lines += [f"*CloseUI: *{option}"]
    for name, (width, height) in PAPERS.items():
        lines += [f'*PaperDimension {name}: "{width} {height}"']
        lines += [f'*ImageableArea {name}: "{MARGIN} {MARGIN} {width - MARGIN} {height - MARGIN}"']
    return "\n".join(lines) + "\n"


def cups(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


@contextmanager
def queue(folder: Path) -> Iterator[None]:
    """Run a CUPS server whose printer, called File, writes to `printed` in the folder."""
    folder.chmod(0o755)  # a server that root starts runs its filters as another user
    places = ("ServerRoot", "RequestRoot", "CacheDir", "StateDir", "TempDir")
    for place in places:
        (folder / place).mkdir()
    (folder / "TempDir").chmod(0o1777)
    paths = [f"{place} {folder / place}" for place in places]
    paths += [f"{log} {folder / log}" for log in ("AccessLog", "ErrorLog", "PageLog", "Printcap")]
    (files := folder / "ServerRoot" / "cups-files.conf").write_text(
        "\n".join([*paths, "FileDevice Yes\n"])
    )
    (settings := files.with_name("cupsd.conf")).write_text(
        f"Listen {folder / 'socket'}\nBrowsing No\nPreserveJobFiles Yes\n"
        "<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>\n"
    )
    (ppd := folder / "file.ppd").write_text(description())
    os.environ["CUPS_SERVER"] = str(folder / "socket")
    with running("/usr/sbin/cupsd", "-f", "-c", settings, "-s", files):
        wait_for("the CUPS server", (folder / "socket").exists)
        cups("/usr/sbin/lpadmin", "-p", "File", "-E", "-v", f"file:{folder / 'printed'}", "-P", ppd)
        cups("/usr/sbin/lpadmin", "-p", "File", "-o", "print-scaling-default=fit")
        yield


def fill_in(dialog: QWidget, choices: dict[str, object]) -> None:
    """Set the controls of Qt's dialog, by the names that Qt gives them."""
    for name, value in choices.items():
        match control := dialog.findChild(QWidget, name):
            case QComboBox():
                assert control.findText(value) >= 0, (name, value)
                control.setCurrentText(value)
            case QAbstractButton():
                control.setChecked(value)
            case QSpinBox():
                control.setValue(value)
            case QLineEdit():
                control.setText(value)
            case _:
                raise AssertionError(f"The dialog has no {name}.")


def answer_next_dialog(fill: Callable[[QDialog], None]) -> None:
    def answer() -> None:
        dialog = QApplication.activeModalWidget()
        try:
            fill(dialog)
        except BaseException:
            dialog.reject()
            raise
        dialog.accept()

    QTimer.singleShot(0, answer)


class Printer:
    """The queue, as a user of the window reaches it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.window = folder, open_window()
        self.notices: list[str] = []
        self.window.session.noticed.connect(lambda notice: self.notices.append(notice.text))

    def send(self, document: Document, properties: dict | None = None, **choices: object) -> bool:
        def fill(dialog: QDialog) -> None:
            fill_in(dialog, {"printers": "File", **choices})
            if properties:
                answer_next_dialog(lambda inner: fill_in(inner, properties))
                dialog.findChild(QAbstractButton, "properties").click()

        answer_next_dialog(fill)
        return print_out(self.window.session, self.window, document)

    def print(self, document: Document, **choices) -> pypdfium2.PdfDocument:
        """Return what the printer got, after the filters of CUPS."""
        (printed := self.folder / "printed").unlink(missing_ok=True)
        assert self.send(document, **choices), self.notices
        wait_for("the job's end", lambda: not cups("lpstat", "-o", "File"))
        assert printed.exists(), (self.folder / "ErrorLog").read_text()
        return pypdfium2.PdfDocument(printed.read_bytes())

    def last_job(self) -> bytes:
        """Return what arpdesk sent."""
        return max((self.folder / "RequestRoot").glob("d*")).read_bytes()


def texts(pdf: pypdfium2.PdfDocument) -> list[str]:
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def sizes(pdf: pypdfium2.PdfDocument) -> set[tuple[int, ...]]:
    return {tuple(map(round, page.get_size())) for page in pdf}


def check_text_and_size(printer: Printer, sheet: Document) -> None:
    printed, pdf = printer.print(sheet), sheet.pdf()
    assert texts(printed) == texts(pypdfium2.PdfDocument(pdf))
    job = printer.last_job()
    assert b"/Subtype /Image" not in job and b"/EmbeddedFile" not in job
    print(f"A sheet's PDF has {len(pdf):,} bytes, and its job {len(job):,}.")
    assert len(job) <= 5 * len(pdf)
    printer.print(sheet, copies=10)
    print(f"The job for ten copies has {len(printer.last_job()):,}.")
    assert len(printer.last_job()) <= 5 * len(pdf)


def check_order(printer: Printer, sheets: Document) -> None:
    numbers = {text: n for n, text in enumerate(texts(pypdfium2.PdfDocument(sheets.pdf())), 1)}
    assert len(numbers) >= 6

    def order(pages: str, **choices: object) -> list[int]:
        printed = printer.print(sheets, pagesRadioButton=True, pagesLineEdit=pages, **choices)
        return [numbers[text] if text else 0 for text in texts(printed)]

    assert order("2-3,5") == [2, 3, 5]
    assert order("2-4", reverse=True) == [4, 3, 2]
    assert order("1-2", copies=3, collate=True) == [1, 2, 1, 2, 1, 2]
    assert order("1-2", copies=2, collate=False) == [1, 1, 2, 2]
    assert order("1-3", copies=2, collate=True, duplexLong=True)[:7] == [1, 2, 3, 0, 1, 2, 3]
    assert order("1-5", pageSetCombo="Odd Pages") == [1, 3, 5]
    assert order("2-5", pageSetCombo="Odd Pages") == [3, 5]
    assert order("2-5", pageSetCombo="Even Pages") == [2, 4]
    from_to = {"printRange": True, "from": 2, "to": 5, "pageSetCombo": "Odd Pages"}
    assert [numbers[text] for text in texts(printer.print(sheets, **from_to))] == [3, 5]
    two_up = printer.print(sheets, properties={"pagesPerSheetCombo": "2 (2x1)"})
    assert len(two_up) == (len(numbers) + 1) // 2


def card_size(page: pypdfium2.PdfPage) -> tuple[float, float]:
    """Measure a card on a page of nine, in millimetres, between the outermost marks for cutting."""
    picture = page.render(scale=(per_mm := 10) * 25.4 / 72, grayscale=True)
    dots, stride = bytes(picture.buffer), picture.stride
    rows = (dots[y * stride :][: picture.width] for y in range(picture.height))
    columns = (dots[x::stride] for x in range(picture.width))

    def third_of_the_first_ink(lines: Iterator[bytes]) -> float:
        return len(next(filter(None, (line.strip(b"\xff") for line in lines)))) / per_mm / 3

    return third_of_the_first_ink(rows), third_of_the_first_ink(columns)


def check_paper(printer: Printer, cards: Document) -> None:
    assert sizes(printer.print(cards)) == {PAPERS["A4"]}  # though the queue's own is Letter
    for paper, size in PAPERS.items():
        printed = printer.print(cards, properties={"pageSizeCombo": paper})
        assert sizes(printed) == {size}, (paper, sizes(printed))
        width, height = card_size(printed[0])
        print(f"On {paper}, a card is {width:.1f} × {height:.1f} mm.")
        if paper == "A5":  # which cannot hold nine
            assert width < 148 / 3 and abs(width / height - 2.5 / 3.5) < 0.01
        else:
            assert abs(width - 63.5) < 0.2 and abs(height - 88.9) < 0.2


def check_a_refusal(printer: Printer, sheet: Document) -> None:
    cups("/usr/sbin/cupsreject", "File")
    assert not printer.send(sheet)
    assert "not accepting jobs" in printer.notices[-1], printer.notices


def examples(id: str) -> list[Character]:
    game = systems.system(id)
    return systems.examples(game, game.options())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, queue(folder := Path(scratch)):
        os.environ |= {"ARPDESK_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
        make_application()
        printer, party = Printer(folder), examples("arpijia")
        check_text_and_size(printer, Document(party[:1]))
        check_order(printer, Document(party[:3]))
        check_paper(printer, Document(examples("illevar")[:1], layout="ability-cards"))
        check_a_refusal(printer, Document(party[:1]))
    print("Printing works.")


if __name__ == "__main__":
    main()
