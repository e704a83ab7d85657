"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from arpdesk.core.errors import Refusal
from arpdesk.storage.spreadsheets.binary_workbook import SIGNATURE, survey_xls
from arpdesk.storage.spreadsheets.survey import MAX_CELLS, Place, SheetSurvey, shared_limit_error
from arpdesk.storage.spreadsheets.zipped_workbook import ZippedWorkbook

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

Lines = list[list[str]]
_DECIMALS = 9  # what lies past these is the error of a computer's arithmetic


class Workbook:
    """Lists the sheets that hold anything, and reads those that are asked for."""

    def __init__(self, raw: bytes) -> None:
        from python_calamine import SheetVisibleEnum

        self._raw = raw
        self._zipped = None if raw.startswith(SIGNATURE) else ZippedWorkbook(raw)
        in_order = list(self._zipped.sheets.values()) if self._zipped else survey_xls(raw)
        if not in_order:
            raise Refusal("it has no sheet. Save it as an .xlsx or an .ods workbook.")
        with self._opened([]) as book:
            listed = list(zip(book.sheets_metadata, in_order, strict=True))
        self._surveys = {sheet.name: survey for sheet, survey in listed if survey.height}
        self.sheets = list(self._surveys)
        self.hidden = {s.name for s, _ in listed if s.visible != SheetVisibleEnum.Visible}
        self.skipped: dict[str, str] = {}  # the limit that each sheet is past

    def read(self, names: Iterable[str]) -> dict[str, Lines]:
        """Read as many of these sheets as the limits allow, and note the others in `skipped`."""
        taken: dict[str, SheetSurvey] = {}
        for name in names:
            survey = self._surveys[name]
            if error := survey.limit_error or shared_limit_error([*taken.values(), survey]):
                self.skipped[name] = error
            else:
                taken[name] = survey
        with self._opened(list(taken)) as book:
            is_ods = bool(self._zipped and self._zipped.is_ods)
            return {name: _lines(book, name, survey, is_ods) for name, survey in taken.items()}

    @contextmanager
    def _opened(self, wanted: list[str]) -> Iterator["CalamineWorkbook"]:
        """Open the workbook in calamine, and turn its errors into refusals."""
        from python_calamine import CalamineError, CalamineWorkbook

        raw = self._zipped.readable(wanted) if self._zipped else self._raw
        try:
            yield CalamineWorkbook.from_filelike(io.BytesIO(raw))
        except BaseException as error:
            panicked = type(error).__name__ == "PanicException"  # which cannot be imported
            if panicked or isinstance(error, CalamineError | ValueError | OSError):
                raise Refusal(f"it is damaged, locked, or not a workbook ({error}).") from error
            raise


def _lines(book: "CalamineWorkbook", name: str, survey: SheetSurvey, is_ods: bool) -> Lines:
    """Return a sheet's cells as text, with those that calamine misses filled in."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)  # it has none for an .ods
    lines = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    lines += [[] for _ in range(survey.height - len(lines))]
    for cells in lines:
        cells += [""] * (survey.width - len(cells))
    for (row, column), text in survey.missed.items():
        if row >= 0:
            lines[row][column] = lines[row][column] or text
    _fill_merged(lines, survey.merged if is_ods else sheet.merged_cell_ranges)
    if error := SheetSurvey(letters=sum(len(cell) for row in lines for cell in row)).limit_error:
        raise Refusal(error)
    return lines


def _fill_merged(lines: Lines, merged: list[tuple[Place, Place]]) -> None:
    """Give a merged cell's value to each row that it spans, unless the row holds nothing else."""
    spans = [(top, min(bottom + 1, len(lines)), left) for (top, left), (bottom, _) in merged]
    if sum(max(0, end - top) for top, end, _ in spans) > MAX_CELLS:
        raise ValueError("its merged cells overlap")
    filled = [any(cells) for cells in lines]
    for top, end, column in spans:
        for row in range(top + 1, end):
            if filled[row] and 0 <= column < len(lines[row]):
                lines[row][column] = lines[top][column]


def _text(value: object) -> str:
    if isinstance(value, float):
        value = round(value, _DECIMALS)
        return str(int(value)) if value.is_integer() else str(value)
    return str(value).replace("\r\n", "\n")
