"""New character: the choices one at a time, with the numbers beside them."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QSpinBox, QStackedWidget, QWidget

from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.characters.browser import Browser, Options
from arpdesk.gui.characters.new_character import NewCharacterDialog
from arpdesk.gui.characters.parts import connect_choices
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.gui.widgets.rows import RowList
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.entries import Class, Lineage, Weapon
from arpdesk.systems.arpijia.rules import BODY, WEIGHTS

WHO, LINEAGE, CLASS, SPECIALTIES, PICKS, GEAR = range(6)


class Wizard(NewCharacterDialog):
    """Leads the user through a new character's choices, a page at a time."""

    FORM = "arpijia/wizard"
    progress: QLabel
    headline: QLabel
    steps: QStackedWidget
    level: QSpinBox
    lineages: Browser
    classes: Browser
    specialties: RowList
    picks: RowList
    armor: QComboBox
    shield: EntryBox
    weapons: RowList
    skip: QPushButton
    back: QPushButton
    _draft: HeroController

    def __init__(self, draft: HeroController, parent: QWidget) -> None:
        super().__init__(draft, parent)
        self._browsers = {LINEAGE: self.lineages, CLASS: self.classes}
        for browser, options in (
            (self.lineages, Options(draft, "lineage", Lineage)),
            (self.classes, Options(draft, "class_", Class)),
        ):
            browser.attach(options, partial(choices.explain, draft))
            connect_choices(browser.entries, draft, options.choosing)
        connect_choices(self.specialties, draft, choices.toggle_specialty)
        connect_choices(self.picks, draft, choices.pick)
        connect_choices(self.weapons, draft, self._toggle_weapon)
        self.armor.activated.connect(lambda index: draft.edit("", self._wear_set(index)))
        self.armor.highlighted.connect(lambda index: draft.preview(self._wear_set(index)))
        self.shield.chosen.connect(lambda id: draft.edit("", self._carry_shield(id)))
        self.shield.pointed.connect(lambda id: draft.preview(self._carry_shield(id)))
        self.shield.closed.connect(lambda: draft.preview(None))

        self.ok.clicked.disconnect()
        self.ok.clicked.connect(self._next)
        self.back.clicked.connect(lambda: self._turn(-1))
        self.skip.clicked.connect(self.accept)
        self.refresh()
        focus_and_select(self.name)

    def _route(self) -> list[int]:
        """Return the pages that this character needs, in order."""
        hero = self._draft.character
        if hero.its_lineage and hero.its_lineage.creature:
            return [WHO, LINEAGE, GEAR]
        picks = [PICKS] if self._pick_levels() else []
        return [WHO, LINEAGE, CLASS, SPECIALTIES, *picks, GEAR]

    def _pick_levels(self) -> list[int]:
        hero = self._draft.character
        return [n for n in range(1, hero.level + 1) if levels.class_level(hero, n).choose]

    def _next(self) -> None:
        """Go to the next page. In a list of Lineages or Classes, first take the current row."""
        step = self.steps.currentIndex()
        browser = self._browsers.get(step)
        if browser and browser.isAncestorOf(self.focusWidget()) and browser.entries.current_id:
            browser.entries.chosen.emit(browser.entries.current_id)
        if step == GEAR:
            self.accept()
        else:
            self._turn(1)

    def _turn(self, by: int) -> None:
        route = self._route()
        self.steps.setCurrentIndex(route[route.index(self.steps.currentIndex()) + by])
        self.refresh()
        lists = [self.lineages.entries, self.classes.entries, self.specialties, self.picks]
        firsts = [self.name, *lists, self.armor]
        (first := firsts[self.steps.currentIndex()]).setFocus()
        if isinstance(first, RowList) and not first.current_id:
            first.setCurrentRow(0)

    def refresh(self) -> None:
        super().refresh()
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
        armor = {"armor_total": draft.sheet.values()["armor_total"]}
        self.values.show_values(draft.sheet.attributes | armor)
        self._show_choices(step)

    def _show_choices(self, step: int) -> None:
        draft, hero, library = self._draft, self._draft.character, self._draft.library
        if browser := self._browsers.get(step):
            browser.refresh()
        elif step == SPECIALTIES:
            self.specialties.set_rows(choices.specialty_rows(draft))
        elif step == PICKS:
            self.picks.set_rows(
                row._replace(aside=f"Level {level}")
                for level in self._pick_levels()
                for row in choices.pick_rows(draft, level)
            )
        elif step == GEAR:
            owned = (each.entry for each in hero.gear)
            self.weapons.set_rows(choices.rows_of(draft, library.of(Weapon), owned))
            shields = choices.armor_choices(draft, "shield")
            self.shield.show_choices(shields, choices.worn_id(hero, "shield"))

    def _wear_set(self, index: int) -> Edit:
        def wear(hero: Hero) -> None:
            slots = {id: getattr(entry, "slot", "") for id, entry in hero.content.items()}
            hero.gear = [g for g in hero.gear if slots[g.entry] not in BODY]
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
