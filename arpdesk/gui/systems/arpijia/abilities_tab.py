"""Abilities, features, attacks and the stacking table."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from arpdesk.core.content import CUSTOM_PREFIX
from arpdesk.core.text import signed
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.systems.arpijia.custom_dialog import CustomDialog
from arpdesk.gui.widgets.catalogue import Catalogue, origin_tag
from arpdesk.gui.widgets.grid import Grid
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.attacks import STACKS
from arpdesk.systems.arpijia.build.sheet import Attack, StackRow
from arpdesk.systems.arpijia.content.entries import Ability


def _attack_row(place: int, attack: Attack) -> Row:
    numbers = f"{attack.ap.text} AP · {signed(attack.hit.value)} to hit · {attack.damage.text}"
    detail = f"{attack.sources}. {attack.text}".strip()
    return Row(str(place), attack.name, attack.weapon, numbers, detail, origin_tag(attack.origin))


def _stack_cells(row: StackRow) -> list[str]:
    cells = (" / ".join(filter(None, pair)) for pair in zip(row.rolls, row.results, strict=True))
    return [f"{row.name} · {row.note}" if row.note else row.name, *cells]


class AbilitiesTab(HeroPanel):
    """Lists a character's abilities and attacks, and lets the user add or remove abilities."""

    FORM = "arpijia/abilities"
    abilities: RowList
    add: QPushButton
    custom: QPushButton
    edit_button: QPushButton
    remove: QPushButton
    attacks: RowList
    stacking: Grid

    def wire(self) -> None:
        self.abilities.currentRowChanged.connect(self._enable_buttons)
        self.add.clicked.connect(self._open_catalogue)
        dialog = partial(CustomDialog, self.controller, self)
        self.custom.clicked.connect(lambda: dialog("attack").open())
        self.edit_button.clicked.connect(lambda: dialog(self._entry()).open())
        self.remove.clicked.connect(self._remove)

    def refresh(self) -> None:
        hero, words = self.character, choices.words_for(self.controller)
        rows = [
            choices.row_of(hero.entry(ability.id, Ability), words)._replace(aside=ability.source)
            for ability in self.sheet.abilities
        ]
        self.abilities.set_rows(rows or [Row("", "None yet", "A Class brings them", dim=True)])
        self.attacks.set_rows([_attack_row(*each) for each in enumerate(self.sheet.attacks)])
        head = ["", *(f"+{extra} AP" if extra else "No extra" for extra in STACKS)]
        self.stacking.show_cells([head, *map(_stack_cells, self.sheet.stacking)])
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        id = self.abilities.current_id
        self.remove.setVisible(id in self.character.abilities)
        self.edit_button.setVisible(id.startswith(CUSTOM_PREFIX))

    def _entry(self) -> Ability:
        return self.character.entry(self.abilities.current_id, Ability)

    def _remove(self) -> None:
        id, name = self.abilities.current_id, self._entry().name
        self.controller.edit(f"remove {name}", lambda hero: hero.abilities.remove(id))

    def _open_catalogue(self) -> None:
        def add(id: str) -> None:
            self.controller.edit(f"add {library[id].name}", lambda hero: levels.learn(hero, id))
            self.abilities.select(id)

        library, words = self.controller.library, choices.words_for(self.controller)
        known = {ability.id for ability in self.sheet.abilities}
        rows = [choices.row_of(a, words) for a in library.of(Ability) if a.id not in known]
        Catalogue(self, "Add an ability", sorted(rows, key=lambda row: row.title), add).open()
