"""A journal on pages of its own."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from arpdesk.core.assets import RESOURCES
from arpdesk.core.timeline import Happening
from arpdesk.printing import fonts
from arpdesk.printing.document import Format, Paper, Watch, printable


@dataclass(frozen=True)
class JournalDocument:
    """A print job for the rows of a journal. It is used as a `Document` is."""

    owner: str
    rows: Sequence[Happening]
    paper: Paper = "a4"
    search: str = ""  # what chose these rows, if they are not all

    @property
    def title(self) -> str:
        return f"{self.owner} journal"

    def pdf(self, watch: Watch | None = None) -> bytes:
        return self._compile("pdf")[0]

    def pictures(self, ppi: float, watch: Watch | None = None) -> list[bytes]:
        return self._compile("png", ppi)

    def for_printer(self, paper: Paper) -> "JournalDocument":
        return replace(self, paper=paper)

    def warning(self) -> str:
        return fonts.warning(self._text)

    @cached_property
    def _text(self) -> str:
        job = {name: getattr(self, name) for name in ("owner", "title", "paper", "search")}
        job["rows"] = [row.printed() for row in self.rows]
        return json.dumps(printable(job), ensure_ascii=False)

    def _compile(self, format: Format, ppi: float | None = None) -> list[bytes]:
        return fonts.typeset(
            RESOURCES / "print" / "journal.typ",
            system_fonts=not fonts.BUNDLED.fullmatch(self._text),
            format=format,
            ppi=ppi,
            sys_inputs={"job": self._text, "needs": json.dumps({"rtl": True})},
            pdf_tags=False,
        )
