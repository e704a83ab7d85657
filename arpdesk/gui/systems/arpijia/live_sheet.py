"""The sheet that is beside the tabs for building: every total, with its sources."""

from collections.abc import Mapping

from PySide6.QtWidgets import QLabel

from arpdesk.core.sheet import Change
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.systems.arpijia.figure import ArmorFigure
from arpdesk.gui.widgets.labels import ElidedLabel, show_text
from arpdesk.gui.widgets.meters import Bar
from arpdesk.gui.widgets.values import ValueTable, explain
from arpdesk.systems.arpijia.rules import NATURAL


class LiveSheet(HeroPanel):
    """Shows an Arpijia character's Health, totals and armor, and what a choice would change."""

    FORM = "arpijia/sheet"
    state: QLabel
    health: QLabel
    max_health: QLabel
    health_bar: Bar
    health_sources: QLabel
    conditions: QLabel
    values: ValueTable
    armor_total: ElidedLabel
    figure: ArmorFigure

    def wire(self) -> None:
        self.controller.previewed.connect(self._show_changes)

    def refresh(self) -> None:
        sheet = self.sheet
        self.health.setText(str(sheet.life.current))
        self.max_health.setText(f"/ {sheet.life.max}")
        self.health_bar.show_pool(sheet.life)
        self.state.setText(sheet.state_text)
        show_text(self.conditions, "; ".join(condition.title for condition in sheet.conditions))
        attributes = {id: value for id, value in sheet.attributes.items() if id != "health"}
        bonuses = {id: bonus for id, bonus in sheet.bonuses.items() if bonus.sources}
        natural = {NATURAL: sheet.natural_armor} if NATURAL in sheet.pools else {}
        self.values.show_values(attributes | natural | bonuses)
        self.figure.show_sheet(sheet)
        self._show_changes({})

    def _show_changes(self, changes: Mapping[str, Change]) -> None:
        self.values.show_changes(changes)
        explain(self.health_sources, self.sheet.attributes["health"], changes.get("health"))
        total, change = self.sheet.armor_total, changes.get("armor_total")
        self.armor_total.setText(f"{total.max} → {change.after}" if change else total.text)
        set_role(self.armor_total, "change" if change else "muted")
