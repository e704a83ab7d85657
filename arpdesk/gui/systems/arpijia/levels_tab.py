"""What each level brought, and what lies ahead."""

from collections import Counter

from PySide6.QtWidgets import QPushButton, QSpinBox

from arpdesk.core.text import signed
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.systems.arpijia.level_dialog import LevelDialog
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.totals import gains_by_level
from arpdesk.systems.arpijia.content.describe import Describer


class LevelsTab(HeroPanel):
    """Lists what each level brings, and lets the user change the choices of a past one."""

    FORM = "arpijia/levels"
    level: QSpinBox
    change: QPushButton
    history: RowList

    def wire(self) -> None:
        self.history.chosen.connect(self._change)
        self.history.currentRowChanged.connect(self._offer_change)
        self.change.clicked.connect(lambda: self._change(self.history.current_id))

    def refresh(self) -> None:
        hero = self.character
        gains = gains_by_level(hero, max(hero.level, levels.top_level(hero)))
        self.history.set_rows([self._row(level, gained) for level, gained in gains.items()])
        if not self.history.current_id:
            self.history.select(str(hero.level))
        self._offer_change()

    def go_to(self, field: str) -> None:
        if level := field.partition(".")[2]:
            self.history.select(level)
            self._change(level)
        else:
            super().go_to(field)

    def _row(self, level: int, gains: Counter[str]) -> Row:
        hero = self.character
        words = Describer(hero.content, self.sheet.attributes)
        parts = [ability.name for ability in levels.gained_at(hero, level)]
        parts += [f"Specialty: {words.name(t.entry)}" for t in hero.specialties if t.level == level]
        to_choose = ["a Specialty"] * levels.open_specialty_levels(hero).count(level)
        if (options := levels.class_level(hero, level).choose) and not levels.picked(hero, level):
            to_choose.insert(0, " or ".join(map(words.name, options)))
        if hero.is_creature:
            to_choose = []
        detail = ", ".join(parts + [f"choose {choice}" for choice in to_choose])
        numbers = ", ".join(f"{words.name(stat)} {signed(n)}" for stat, n in gains.items() if n)
        ahead = level > hero.level
        tag = "to choose" if to_choose and not ahead else "now" if level == hero.level else ""
        detail = detail[:1].upper() + detail[1:]
        return Row(str(level), f"Level {level}", numbers, "", detail, tag, dim=ahead)

    def _can_change(self, id: str) -> bool:
        hero = self.character
        return bool(id) and int(id) <= hero.level and levels.has_choices(hero, int(id))

    def _offer_change(self) -> None:
        self.change.setEnabled(self._can_change(self.history.current_id))

    def _change(self, id: str) -> None:
        if self._can_change(id):
            LevelDialog(self.controller, self, int(id)).open()
