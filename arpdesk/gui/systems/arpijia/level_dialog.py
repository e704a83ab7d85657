"""One level's gains and choices: on reaching it, or on going back to change them."""

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.parts import connect_choices
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController
from arpdesk.gui.widgets.grid import Grid
from arpdesk.gui.widgets.rows import RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.entries import HIGHEST_LEVEL, Ability, Specialty


def level_up(controller: HeroController, parent: QWidget) -> None:
    if controller.character.level < HIGHEST_LEVEL:
        LevelDialog(controller, parent, controller.character.level + 1).open()


def level_down(controller: HeroController, _parent: QWidget) -> None:
    if level := controller.character.level - 1:
        controller.edit(f"level down to {level}", lambda hero: setattr(hero, "level", level))


class LevelDialog(Dialog):
    """Shows what a level brings and asks for its choices, on a draft of the character."""

    FORM = "arpijia/level_up"
    headline: QLabel
    gains: Grid
    new_label: QLabel
    new_abilities: RowList
    pick_label: QLabel
    picks: RowList
    specialty_label: QLabel
    specialties: RowList

    def __init__(self, controller: HeroController, parent: QWidget, level: int) -> None:
        super().__init__(parent)
        self._controller, self._level, self._before = controller, level, controller.sheet
        self._rising = level > controller.character.level
        self._began, self._draft = controller.character, controller.draft()
        if self._rising:
            self._draft.set("level", level)
            beyond = ", past the last level" if level > levels.top_level(self._began) else ""
            self.headline.setText(f"Level {level - 1} → {level}{beyond}")
        else:
            self.setWindowTitle(f"Level {level}")
            self.headline.setText(f"The choices of level {level}")
            self.ok.setText("Change")
        self.gains.setMaximumWidth(px(300))
        self._takes_one = levels.specialty_levels(controller.character).count(level) == 1
        self.specialties.setProperty("one_of", self._takes_one)
        connect_choices(self.picks, self._draft, choices.pick)
        connect_choices(self.specialties, self._draft, self._take_specialty)
        self._draft.changed.connect(self._refresh)
        self.accepted.connect(self._save)
        self._refresh()
        next((r for r in (self.picks, self.specialties) if r.rows), self.ok).setFocus()
        if not self.specialties.rows:
            count = len(self.new_abilities.rows) + len(self.picks.rows)
            needed = self.gains.height() + px(170 + 85 * count)
            self.resize(self.width(), min(self.height(), needed))

    def accept(self) -> None:
        """Take the row that has the focus, then go to a choice that is still open, or close."""
        lists = [rows for rows in (self.picks, self.specialties) if rows.rows]
        undecided = [rows for rows in lists if not any(row.checked for row in rows.rows)]
        if (rows := self.focusWidget()) in undecided and isinstance(rows, RowList):
            rows.chosen.emit(rows.current_id or rows.rows[0].id)
            for other in (other for other in undecided if other is not rows):
                other.setFocus()
                other.setCurrentRow(0)
                return
        super().accept()

    def _taken_here(self, hero: Hero) -> list[str]:
        return [taken.entry for taken in hero.specialties if taken.level == self._level]

    def _take_specialty(self, id: str) -> Edit:
        def take(hero: Hero) -> None:
            here = self._taken_here(hero)
            for dropped in here if self._takes_one else {id} & set(here):
                levels.drop_specialty(hero, dropped)
            if id not in here:
                levels.take_specialty(hero, id, self._level)

        return take

    def _refresh(self) -> None:
        draft, hero, level = self._draft, self._draft.character, self._level
        changes = self._before.changes_to(draft.sheet).values()
        self.gains.show_cells([("", "Before", "After"), *changes] if changes else [])

        words = choices.words_for(draft)
        granted = [hero.entry(id, Ability) for id in levels.class_level(hero, level).grants]
        self.new_abilities.set_rows([choices.row_of(a, words) for a in granted if self._rising])
        self.picks.set_rows(choices.pick_rows(draft, level))

        here = self._taken_here(hero)
        allowed = 0 if hero.is_creature else levels.specialty_levels(hero).count(level)
        elsewhere = {taken.entry for taken in hero.specialties} - set(here)
        offered = [s for s in draft.library.of(Specialty) if s.id not in elsewhere]
        self.specialties.set_rows(choices.rows_of(draft, offered, here) if allowed or here else [])
        self.specialty_label.setText(f"&Specialties: {len(here)} of {allowed} chosen")
        for label, rows in (
            (self.new_label, self.new_abilities),
            (self.pick_label, self.picks),
            (self.specialty_label, self.specialties),
        ):
            label.setVisible(bool(rows.rows))
            rows.setVisible(bool(rows.rows))

    def _save(self) -> None:
        label = "level up to" if self._rising else "change the choices of level"
        self._controller.apply_draft(f"{label} {self._level}", self._began, self._draft.character)
