"""The list in a spreadsheet's preview: what each row would do, and which updates are declined."""

from collections import Counter
from collections.abc import Iterator

from arpdesk import systems
from arpdesk.core.field_io import cells_of
from arpdesk.core.text import counted, sentence
from arpdesk.gui.base.forms import shortened
from arpdesk.gui.widgets.rows import Row, and_more
from arpdesk.storage.spreadsheets.columns import field_label
from arpdesk.storage.spreadsheets.row_import import RowOutcome
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport

MAX_SHOWN = 300  # of the rows that replace nobody, of the cells to check, and of unknown names
MAX_NOTES = 240  # characters of a row's notes


class Preview:
    """Describes an import for the dialog. Every row that changes a character has a tick box."""

    def __init__(self, plan: SpreadsheetImport, declined: set[str], skipped: set[int]) -> None:
        self._plan = plan
        # The dialog changes these: characters' ids, and the numbers of rows.
        self._declined, self._skipped = declined, skipped
        self.adds_declined = False  # whether a declined row is a new character, or is skipped
        self.skips_bad_rows = False
        self._replacements: list[tuple[RowOutcome, Row]] = []
        self._others: list[RowOutcome] = []
        self._other_rows: list[Row] = []
        self._as_new: dict[str, RowOutcome] = {}

    def prepare(self) -> Iterator[int]:
        """Describe the checked rows one at a time, as that is slow, and yield their number."""
        outcomes = [outcome for outcome in self._plan.outcomes if outcome.after]
        for outcome in sorted(outcomes, key=lambda outcome: not outcome.renames):
            if outcome.before and outcome.before != outcome.after:
                self._replacements.append((outcome, self._row(outcome)))
            else:
                self._others.append(outcome)
                if len(self._others) <= MAX_SHOWN:
                    self._other_rows.append(self._row(outcome))
            yield len(self._plan.outcomes)

    @property
    def has_replacements(self) -> bool:
        return bool(self._replacements)

    def is_skipped(self, outcome: RowOutcome) -> bool:
        return outcome.row.number in self._skipped or (self.skips_bad_rows and not outcome.after)

    @property
    def errors(self) -> int:
        """How many faults are left that keep the list from being imported."""
        kept = (outcome for outcome in self._plan.outcomes if not self.is_skipped(outcome))
        return len(self._plan.columns.faults) + sum(len(outcome.faults) for outcome in kept)

    def accepted(self) -> list[RowOutcome]:
        """Return what Import would do."""
        decided = (self._decided(outcome, row.id) for outcome, row in self._replacements)
        return [each for each in (*decided, *self._others) if each and not self.is_skipped(each)]

    def headline(self) -> str:
        if faults := self._plan.columns.faults:
            return f"{faults[0]} Choose each column's field on the left."
        if errors := self.errors:
            return f"{counted(errors, 'error')} to mend or skip before importing"
        counts = Counter(_tag(outcome) for outcome in self.accepted())
        counts["skip"] = len(self._plan.outcomes) - counts.total()
        words = {"new": "to add", "update": "to update", "same": "unchanged", "skip": "to skip"}
        return ", ".join(f"{counts[tag]:,} {words[tag]}" for tag in words if counts[tag])

    def rows(self) -> list[Row]:
        rows = [
            *((outcome, self._ticked(outcome, row)) for outcome, row in self._replacements),
            *zip(self._others, self._other_rows, strict=False),
        ]
        shown = [row for outcome, row in rows if not self.is_skipped(outcome)]
        return shown + and_more(len(self._others) - MAX_SHOWN)

    def _decided(self, outcome: RowOutcome, id: str) -> RowOutcome | None:
        """Return what a row that would replace a character does, or None if it is skipped."""
        if id not in self._declined:
            return outcome
        if not self.adds_declined:
            return None
        if id not in self._as_new:
            self._as_new[id] = self._plan.as_new(outcome.row)
        return None if self._as_new[id].faults else self._as_new[id]

    def _ticked(self, outcome: RowOutcome, row: Row) -> Row:
        decided = self._decided(outcome, row.id)
        if decided is outcome or not outcome.before:
            return row._replace(checked=True)
        detail = f"{outcome.before.name} stays unchanged."
        if decided:
            return self._row(decided)._replace(id=row.id, detail=detail, checked=False)
        if self.adds_declined:
            detail += f" It cannot be added: {self._as_new[row.id].messages[0]}"
        return row._replace(detail=detail, tag="skip", checked=False, dim=True)

    def _row(self, outcome: RowOutcome) -> Row:
        before, after, tag = outcome.before, outcome.after, _tag(outcome)
        assert after
        sheet = systems.sheet_of(after)
        row = Row("", sheet.name, sheet.summary, f"{sheet.life.label} {sheet.life.max}", tag=tag)
        if not before:
            notes = shortened(" · ".join(after.notes.splitlines()), MAX_NOTES)
            lines = [notes, " ".join(problem.text for problem in sheet.problems)]
            return row._replace(detail="\n".join(filter(None, lines)))
        if tag == "same":
            return row._replace(dim=True)
        game = self._plan.campaign.game(sheet.system)
        old, new = cells_of(game, before), cells_of(game, after)
        changes = "; ".join(
            f"{field_label(name)}: {_shown(old.get(name, ''))} → {_shown(value)}"
            for name, value in new.items()
            if old.get(name) != value and name != "name"
        )
        lines = [
            f"Replaces {before.name}." if outcome.renames else "",
            "Comes back from the trash." if before.in_trash else "",
            sentence(changes[:400]),
        ]
        return row._replace(id=before.id, detail=" ".join(filter(None, lines)))


def _tag(outcome: RowOutcome) -> str:
    if not outcome.before:
        return "new"
    return "same" if outcome.before == outcome.after else "update"


def _shown(value: object) -> object:
    return "none" if value == "" else value
