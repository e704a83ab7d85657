"""The cells of a web page's table, which a browser puts on the clipboard as HTML."""

import csv
import io
from html.parser import HTMLParser

from arpdesk.core.errors import Refusal
from arpdesk.storage.spreadsheets.survey import MAX_COLUMNS, MAX_ROWS, TOO_LARGE

MAX_LETTERS = 5_000_000
_UNSEEN = ("script", "style", "sup")  # a <sup> holds the mark of a footnote
_BREAKS = ("br", "p", "div", "li")


def as_text(html: str) -> str:
    """Return the rows of the tables in some HTML with tabs between their cells, or else ""."""
    if len(html) > MAX_LETTERS:
        return ""
    parser, text = _TableParser(), io.StringIO()
    parser.feed(html)
    parser.close()
    rows = ([_tidied(row.get(n, [])) for n in range(max(row) + 1)] for row in parser.rows if row)
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue()


def _tidied(pieces: list[str]) -> str:
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


class _TableParser(HTMLParser):
    """Collects the text of each cell. One that spans several rows is repeated in each of them."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[dict[int, list[str]]] = []  # the pieces of text, by column
        self._spans: dict[int, tuple[int, list[str]]] = {}  # the last row of a cell, by column
        self._cell: list[str] | None = None
        self._column = 0
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr" or (tag in ("td", "th") and not self.rows):
            spanning = {
                n: cell for n, (last, cell) in self._spans.items() if last >= len(self.rows)
            }
            self.rows.append(spanning)
            self._column, self._cell = 0, None
        if tag in ("td", "th"):
            spans = {name: int(n) for name, n in attrs if n and n.isdecimal() and len(n) < 6}
            while self._column in self.rows[-1]:
                self._column += 1
            self.rows[-1][self._column] = self._cell = []
            self._spans[self._column] = len(self.rows) + spans.get("rowspan", 1) - 2, self._cell
            self._column += spans.get("colspan") or 1
        elif tag in _BREAKS and self._cell is not None:
            self._cell.append("\n")
        self._is_unseen = self._is_unseen or tag in _UNSEEN
        if len(self.rows) > MAX_ROWS or self._column > MAX_COLUMNS:
            raise Refusal(TOO_LARGE)

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = self._is_unseen and tag not in _UNSEEN
        if tag in ("td", "th", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None and not self._is_unseen:
            self._cell.append(data.replace("\n", " "))
