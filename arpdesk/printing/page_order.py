"""Which pages a printer gets, in what order, and where each lies on the paper."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from arpdesk.core.errors import Refusal
from arpdesk.printing.document import Watch

T = TypeVar("T")
Size = tuple[float, float]  # the width and height, in points
ROUNDING = 1.5  # printers give the same paper's size a point apart


@dataclass(frozen=True)
class PageOrder:
    """What the user has chosen in the print dialog. We apply it, since drivers often do not."""

    is_wanted: Callable[[int], bool] = lambda _number: True  # pages are numbered from 1
    copies: int = 1
    collated: bool = True
    last_first: bool = False
    two_sided: bool = False
    pages_per_side: int = 1

    def of(self, count: int) -> list[int | None]:
        """Return the indexes of the pages to print. None is a blank, which fills up a sheet."""
        pages: list[int | None] = [at for at in range(count) if self.is_wanted(at + 1)]
        if not pages:
            raise Refusal(f"None of the pages that you chose exists. The last is page {count}.")
        per_sheet = self.pages_per_side * (2 if self.two_sided else 1)
        pages += [None] * (-len(pages) % per_sheet)
        if self.last_first:
            pages = _joined(_split(pages, self.pages_per_side)[::-1])
        if self.collated:
            pages *= self.copies
        else:
            pages = _joined([sheet * self.copies for sheet in _split(pages, per_sheet)])
        while pages[-1] is None:
            pages.pop()
        return pages


def _split(pages: list[T], size: int) -> list[list[T]]:
    return [pages[at : at + size] for at in range(0, len(pages), size)]


def _joined(groups: list[list[T]]) -> list[T]:
    return [page for group in groups for page in group]


class Placement(NamedTuple):
    """Where a page lies on the paper: in the middle, and at its true size if it fits."""

    scale: float
    x: float
    y: float

    @classmethod
    def of(cls, page: Size, paper: Size) -> "Placement":
        fits = all(side <= room + ROUNDING for side, room in zip(page, paper, strict=True))
        scale = 1 if fits else min(paper[0] / page[0], paper[1] / page[1])
        return cls(scale, (paper[0] - scale * page[0]) / 2, (paper[1] - scale * page[1]) / 2)


def is_same_size(one: Size, other: Size) -> bool:
    return all(abs(a - b) <= ROUNDING for a, b in zip(one, other, strict=True))


def arranged(pdf: bytes, order: PageOrder, paper: Size, watch: Watch) -> bytes:
    """Return a PDF of just the pages to print, in order, each of the paper's size."""
    import pypdf

    source, job = pypdf.PdfWriter(io.BytesIO(pdf)), pypdf.PdfWriter()
    indexes = order.of(len(source.pages))
    for page in (source.pages[at] for at in set(indexes) if at is not None):
        if not is_same_size(size := (page.mediabox.width, page.mediabox.height), paper):
            scale, x, y = Placement.of(size, paper)
            page.add_transformation((scale, 0, 0, scale, x, y))
            page.mediabox = pypdf.generic.RectangleObject((0, 0, *paper))
            page.compress_content_streams()
    for at in watch(indexes, len(indexes)):
        if at is None:
            job.add_blank_page(*paper)
        else:
            job.add_page(source.pages[at], excluded_keys=["/Annots"])  # copies share their content
    job.pdf_header = source.pdf_header
    job.write(output := io.BytesIO())
    return output.getvalue()
