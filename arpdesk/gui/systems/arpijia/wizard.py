"""New character: the choices one at a time, with the numbers beside them."""

from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from arpdesk.gui.base import theme
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.characters.parts import offer
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import RowList
from arpdesk.gui.widgets.values import ValueTable
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.entries import Class, Lineage, Weapon
from arpdesk.systems.arpijia.rules import BODY, WEIGHTS

WHO, LINEAGE, CLASS, SPECIALTIES, PICKS, GEAR = range(6)


class Wizard(Dialog):
    FORM = "arpijia/wizard"
    progress: QLabel
    headline: QLabel
    steps: QStackedWidget
    name: QLineEdit
    level: QSpinBox
    lineages: RowList
    classes: RowList
    specialties: RowList
    picks: RowList
    armor: QComboBox
    shield: EntryBox
    weapons: RowList
    skip: QPushButton
    back: QPushButton
    side: QFrame
    summary: ElidedLabel
    values: ValueTable

    def __init__(self, draft: HeroController, parent: QWidget) -> None:
        super().__init__(parent)
        self._draft = draft
        self._binding = Binding(self, Hero, draft.set)
        self.side.setFixedWidth(theme.panel(theme.SHEET_WIDTH - 50))
        self.lineages.one_of = self.classes.one_of = self.picks.one_of = True
        offer(self.lineages, draft, lambda id: lambda hero: setattr(hero, "lineage", id))
        offer(self.classes, draft, lambda id: lambda hero: setattr(hero, "class_", id))
        offer(self.specialties, draft, choices.toggle_specialty)
        offer(self.picks, draft, choices.pick)
        offer(self.weapons, draft, self._toggle_weapon)
        self.armor.activated.connect(lambda index: draft.edit("", self._wear_set(index)))
        self.armor.highlighted.connect(lambda index: draft.preview(self._wear_set(index)))
        self.shield.chosen.connect(lambda id: draft.edit("", self._carry_shield(id)))
        self.shield.pointed.connect(lambda id: draft.preview(self._carry_shield(id)))
        self.shield.closed.connect(lambda: draft.preview(None))

        self.ok.clicked.disconnect()
        self.ok.clicked.connect(self._next)
        self.back.clicked.connect(lambda: self._turn(-1))
        self.skip.clicked.connect(self.accept)
        draft.changed.connect(self._refresh)
        draft.previewed.connect(self.values.show_changes)
        self._refresh()
        self.name.setFocus()
        self.name.selectAll()

    def _route(self) -> list[int]:
        hero = self._draft.character
        if hero.its_lineage and hero.its_lineage.creature:
            return [WHO, LINEAGE, GEAR]
        picks = [PICKS] if self._pick_levels() else []
        return [WHO, LINEAGE, CLASS, SPECIALTIES, *picks, GEAR]

    def _pick_levels(self) -> list[int]:
        hero = self._draft.character
        return [n for n in range(1, hero.level + 1) if levels.class_level(hero, n).choose]

    def _next(self) -> None:
        """Enter takes the row that the arrow keys are on, where one row is to be chosen."""
        step = self.steps.currentIndex()
        rows = {LINEAGE: self.lineages, CLASS: self.classes}.get(step)
        if rows and self.focusWidget() is rows and rows.current_id:
            rows.chosen.emit(rows.current_id)
        if step == GEAR:
            self.accept()
        else:
            self._turn(1)

    def _turn(self, by: int) -> None:
        route = self._route()
        self.steps.setCurrentIndex(route[route.index(self.steps.currentIndex()) + by])
        self._refresh()
        firsts = [self.name, self.lineages, self.classes, self.specialties, self.picks, self.armor]
        (first := firsts[self.steps.currentIndex()]).setFocus()
        if isinstance(first, RowList) and not first.current_id:
            first.setCurrentRow(0)

    def _refresh(self) -> None:
        draft, hero = self._draft, self._draft.character
        route, step = self._route(), self.steps.currentIndex()
        chosen = f"{len(hero.its_specialties)} of {levels.specialties_allowed(hero)}"
        headlines = [
            "Who is it?",
            "Choose a Lineage",
            "Choose a Class",
            f"Choose Specialties: {chosen}",
            "Choose one ability for each level",
            "Choose gear",
        ]
        self.progress.setText(f"Step {route.index(step) + 1} of {len(route)}")
        self.headline.setText(headlines[step])
        self.back.setEnabled(step != WHO)
        self.skip.setVisible(step != GEAR)
        self.ok.setText("Create" if step == GEAR else "Next")
        self._binding.show(hero)
        self.summary.setText(draft.sheet.summary)
        armor = {"armor_total": draft.sheet.values()["armor_total"]}
        self.values.show_values(draft.sheet.attributes | armor)
        self._show_choices(step)

    def _show_choices(self, step: int) -> None:
        draft, hero, library = self._draft, self._draft.character, self._draft.library
        if step == LINEAGE:
            self.lineages.set_rows(choices.rows_of(draft, library.of(Lineage), [hero.lineage]))
        elif step == CLASS:
            self.classes.set_rows(choices.rows_of(draft, library.of(Class), [hero.class_]))
        elif step == SPECIALTIES:
            self.specialties.set_rows(choices.specialty_rows(draft))
        elif step == PICKS:
            self.picks.set_rows(
                [
                    row._replace(aside=f"Level {level}")
                    for level in self._pick_levels()
                    for row in choices.pick_rows(draft, level)
                ]
            )
        elif step == GEAR:
            owned = (each.entry for each in hero.gear)
            self.weapons.set_rows(choices.rows_of(draft, library.of(Weapon), owned))
            shields = choices.armor_choices(draft, "shield")
            self.shield.show_choices(shields, choices.worn_id(hero, "shield"))

    def _wear_set(self, index: int) -> Edit:
        def wear(hero: Hero) -> None:
            hero.gear = [
                g for g in hero.gear if getattr(hero.content[g.entry], "slot", "") not in BODY
            ]
            if index:
                gear.put_on_set(hero, WEIGHTS[index - 1], self._draft.library)

        return wear

    def _carry_shield(self, id: str) -> Edit:
        def carry(hero: Hero) -> None:
            hero.gear = [g for g in hero.gear if g.entry != choices.worn_id(hero, "shield")]
            choices.wear(self._draft, "shield", id)(hero)

        return carry

    def _toggle_weapon(self, id: str) -> Edit:
        def toggle(hero: Hero) -> None:
            owned = [weapon for _, weapon in gear.owned(hero, Weapon)]
            wanted = [w for w in owned if w.id != id]
            if wanted == owned:
                wanted.append(self._draft.library.find(id, Weapon))
            hero.gear = [g for g in hero.gear if not isinstance(hero.content[g.entry], Weapon)]
            for weapon in wanted:  # afresh, so that the first is in hand
                gear.acquire(hero, weapon)

        return toggle
