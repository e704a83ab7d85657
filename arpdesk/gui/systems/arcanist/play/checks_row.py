"""The checks, each with its present chance."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QSpinBox, QWidget

from arpdesk.core.text import number, percent
from arpdesk.engine.actions import AnyAction, Plan
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.arcanist.play.part import RollingPart
from arpdesk.gui.systems.arcanist.play.tiles import CheckTiles, tile
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.flow import let_wrap
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.play import checks
from arpdesk.systems.arcanist.play.fighter import Fighter

WOUND_CHECK = "wound_check"


class ChecksRow(RollingPart):
    """Rolls a check at a click, with any skill and modifier, or makes it a flat check."""

    FORM = "arcanist/checks"
    groups: QWidget
    skill: QComboBox
    modifier: QSpinBox
    flat: QCheckBox
    needs: QSpinBox
    pursuit: QPushButton
    tiles: CheckTiles

    def wire(self) -> None:
        super().wire()
        let_wrap(self.groups)
        self.skill.setFixedWidth(px(150))
        self.skill.activated.connect(self.refresh)
        for signal in (self.modifier.valueChanged, self.flat.toggled, self.needs.valueChanged):
            signal.connect(self.refresh)
        self.tiles.chosen.connect(self._check)
        self.pursuit.clicked.connect(partial(self.play.suggested.emit, "pursue 10", "10"))

    def refresh(self) -> None:
        skills = self.fighter.stats.sheet.skills.items()
        labels = {name.lower(): f"{name[:30]} +{rules.GRADES[grade]}" for name, grade in skills}
        list_choices(self.skill, {checks.NO_SKILL: "No skill"} | labels)
        is_flat = self.flat.isChecked()
        self.skill.setEnabled(bool(labels) and not is_flat)
        self.needs.setEnabled(is_flat)
        self.die.setEnabled(not is_flat)
        self.tiles.show_actions(list(self._tiles()), "")

    def _plan(self, id: str) -> Plan[Fighter]:
        how = {"modifier": str(self.modifier.value())}
        if id == WOUND_CHECK:
            return Plan(self.fighter, id, circumstances=how)
        if self.flat.isChecked():
            action, how["needs"] = "flat", str(self.needs.value())
        else:
            action, how["skill"] = "check", self.skill.currentData()
        return Plan(self.fighter, action, circumstances=how | {"attribute": id})

    def _tiles(self) -> Iterator[AnyAction]:
        for id in (*rules.SIX, WOUND_CHECK):
            name, plan = rules.LABELS[id], self._plan(id)
            if attempt := checks.planned(plan):
                under, chance = attempt.number, percent(attempt.chance(self.equal_succeeds))
                yield tile(id, name, number(under.value), chance, f"3d6 under {under.explanation}")
            else:
                comparison, verdict = checks.flat_verdict(plan)
                yield tile(
                    id, name, self.fighter.stats.sheet.attributes[id].text, verdict, comparison
                )

    def _check(self, id: str) -> None:
        """A skill and a modifier are for one check, so they do not stay for the next."""
        plan = self._plan(id)
        if self.do("a check", UseFromSheet(self.play.me, plan.action, (), 0, plan.circumstances)):
            self.skill.setCurrentIndex(0)
            self.modifier.setValue(0)
            self.flat.setChecked(False)
            self.refresh()
