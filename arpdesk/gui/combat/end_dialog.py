"""Ending a fight: what goes back to each sheet, with rest and repair."""

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QWidget

from arpdesk.gui.base.binding import bind_draft, control_for
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.fights import aftermath
from arpdesk.storage.fights.aftermath import WriteBack


class EndDialog(Dialog):
    """Shows what each sheet will become, and ends the fight."""

    FORM = "combat/end"
    sheets: RowList
    recovery: QHBoxLayout

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._recovery = controller, controller.rules.recovery()
        self._chosen: dict[str, bool] = {}
        self._campaign = controller.session.campaign
        before: QWidget = self.sheets
        for name, field in type(self._recovery).model_fields.items():
            control = control_for(name, field)
            if isinstance(control, QCheckBox):
                control.setText(field.title or name)
            else:
                self.recovery.addWidget(QLabel(field.title or name))
            self.recovery.addWidget(control)
            QWidget.setTabOrder(before, before := control)
        self.recovery.addStretch()
        bind_draft(self, self._recovery, self._refresh)
        self.sheets.chosen.connect(self._flip)
        self.accepted.connect(self._end)
        self._refresh()

    def _plan(self) -> list[WriteBack]:
        return list(aftermath.plan(self._campaign, self._controller.encounter, self._recovery))

    def _is_chosen(self, each: WriteBack) -> bool:
        """Return whether to write this sheet. One edited during the fight starts unticked."""
        return self._chosen.get(each.after.id, not each.edited)

    def _flip(self, id: str) -> None:
        self._chosen[id] = not next(row.checked for row in self.sheets.rows if row.id == id)
        self._refresh()

    def _refresh(self) -> None:
        nobody = Row("", "No sheet changes", "Everyone in this fight is a copy", dim=True)
        self.sheets.set_rows([self._row(each) for each in self._plan()] or [nobody])

    def _row(self, each: WriteBack) -> Row:
        detail = " · ".join(map(str, each.changes)) or "No change"
        if each.edited:
            edits = ", ".join(map(str, each.edited))
            warning = f"Its sheet was edited during the fight: {edits}."
            detail = f"{warning}\nTick it to write over that: {detail}"
        tag = "edited meanwhile" if each.edited else ""
        after = each.after
        return Row(after.id, after.name, detail=detail, tag=tag, checked=self._is_chosen(each))

    def _end(self) -> None:
        chosen = [each for each in self._plan() if self._is_chosen(each)]
        self._controller.change(lambda encounter: aftermath.end(self._campaign, encounter, chosen))
