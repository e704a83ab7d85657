"""What each level brought, and what lies ahead."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtWidgets import QPushButton, QSpinBox

from arpdesk.core.text import signed
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.systems.arpijia.level_dialog import LevelDialog
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.totals import gains_by_level
from arpdesk.systems.arpijia.content.describe import Describer, cost_of, remembering
from arpdesk.systems.arpijia.content.entries import Ability, Specialty, Trait


class _LevelRows:
    """Words each level of one character as a row."""

    def __init__(self, hero: Hero, words: Describer) -> None:
        self._hero, self._name, self._text_of = hero, words.name, remembering(words)
        self._open_specialties = levels.open_specialty_levels(hero)

    def row(self, level: int, gains: Counter[str]) -> Row:
        hero = self._hero
        lines = [self._in_full(ability) for ability in levels.gained_at(hero, level)]
        for taken in (taken for taken in hero.specialties if taken.level == level):
            lines.append(f"Specialty {self._in_full(hero.entry(taken.entry, Specialty))}")
        to_choose = [] if hero.is_creature else list(self._open_choices(level))
        numbers = ", ".join(f"{self._name(stat)} {signed(n)}" for stat, n in gains.items() if n)
        ahead = level > hero.level
        tag = "to choose" if to_choose and not ahead else "now" if level == hero.level else ""
        detail = "\n".join(lines + to_choose)
        return Row(str(level), f"Level {level}", "", numbers, detail, tag, dim=ahead)

    def _open_choices(self, level: int) -> Iterator[str]:
        """Yield lines for what is still to be chosen at a level."""
        hero = self._hero
        if options := levels.left_to_pick(hero, level):
            yield "Choose one:"
            yield from (f"• {self._in_full(hero.entry(id, Ability))}" for id in options)
        if count := self._open_specialties.count(level):
            yield "Choose a Specialty." if count == 1 else f"Choose {count} Specialties."

    def _in_full(self, entry: Trait) -> str:
        """Return an entry's name, its cost if it has one, and all that it does."""
        cost = cost_of(entry) if isinstance(entry, Ability) else ""
        return f"{entry.name}{f' ({cost})' if cost else ''}: {self._text_of(entry)}"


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
        rows = _LevelRows(hero, Describer(hero.content, self.sheet.attributes))
        self.history.set_rows([rows.row(level, gained) for level, gained in gains.items()])
        if not self.history.current_id:
            self.history.select(str(hero.level))
        self._offer_change()

    def go_to(self, field: str) -> None:
        if level := field.partition(".")[2]:
            self.history.select(level)
            self._change(level)
        else:
            super().go_to(field)

    def _can_change(self, id: str) -> bool:
        hero = self.character
        return bool(id) and int(id) <= hero.level and levels.has_choices(hero, int(id))

    def _offer_change(self) -> None:
        self.change.setEnabled(self._can_change(self.history.current_id))

    def _change(self, id: str) -> None:
        if self._can_change(id):
            LevelDialog(self.controller, self, int(id)).open()
