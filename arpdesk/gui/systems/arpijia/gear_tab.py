"""Armor piece by piece, weapons, items and money."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QPushButton, QSpinBox, QVBoxLayout

from arpdesk.gui.base.events import browse_without_choosing, on_pointing
from arpdesk.gui.base.forms import Form, keep_tab_order, set_tip
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController, HeroPanel
from arpdesk.gui.systems.arpijia.pack import HeroPack
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.rules import SLOTS, WEIGHTS, Slot, Weight


class SlotRow(Form):
    """Chooses the armor in one slot, and sets, breaks or repairs its points."""

    FORM = "arpijia/slot"
    label: QLabel
    piece: EntryBox
    points: QSpinBox
    break_button: QPushButton
    repair: QPushButton

    def __init__(
        self, controller: HeroController, slot: Slot, preview: Callable[[Edit | None], None]
    ) -> None:
        super().__init__()
        self._controller, self._slot = controller, slot
        self.label.setText(slot.title())
        self.label.setFixedWidth(px(44))
        self.points.setFixedWidth(px(104))
        for widget, name in (
            (self.piece, "armor"),
            (self.points, "points left"),
            (self.break_button, "is broken"),
            (self.repair, "is repaired"),
        ):
            set_name(widget, f"{slot.title()} {name}")
        browse_without_choosing(self.piece)
        self.piece.chosen.connect(self._wear)
        self.piece.pointed.connect(lambda id: preview(choices.wear(controller, slot, id)))
        self.piece.closed.connect(lambda: preview(None))
        self.points.valueChanged.connect(self._set_points)
        self.break_button.clicked.connect(lambda: choices.break_piece(controller, slot))
        self.repair.clicked.connect(lambda: choices.repair_piece(controller, slot))

    def refresh(self) -> None:
        controller, slot = self._controller, self._slot
        pool, piece = controller.sheet.pools[slot], controller.sheet.armor.get(slot)
        worn = choices.worn_id(controller.character, slot)
        self.piece.show_choices(choices.armor_choices(controller, slot), worn)
        with QSignalBlocker(self.points):
            if self.points.maximum() != pool.max or self.points.value() != pool.current:
                self.points.setRange(0, pool.max)
                self.points.setSuffix(f" / {pool.max}")
                self.points.setValue(pool.current)
        self.points.setEnabled(bool(piece))
        set_tip(self.points, piece.points.explanation if piece else "")
        self.break_button.setEnabled(pool.current > 0)
        self.repair.setEnabled(pool.current < pool.max)

    def _wear(self, id: str) -> None:
        library, slot = self._controller.library, self._slot
        label = f"put on {library[id].name}" if id else f"take off the {slot} armor"
        self._controller.edit(label, choices.wear(self._controller, slot, id))

    def _set_points(self, points: int) -> None:
        self._controller.set_pool(f"set {self._slot} armor", self._slot, points, self._slot)


class GearTab(HeroPanel):
    """Lets the user change a character's armor, weapons, items and money."""

    FORM = "arpijia/gear"
    light: QPushButton
    medium: QPushButton
    heavy: QPushButton
    slots: QVBoxLayout
    armor_effect: QLabel
    pack: HeroPack
    purse: Purse

    def wire(self) -> None:
        self.slot_rows = {slot: SlotRow(self.controller, slot, self._preview) for slot in SLOTS}
        for row in self.slot_rows.values():
            self.slots.addWidget(row)
        keep_tab_order(self.heavy, *self.slot_rows.values())
        for button, weight in zip((self.light, self.medium, self.heavy), WEIGHTS, strict=True):
            self._wire_set(button, weight)

    def refresh(self) -> None:
        for row in self.slot_rows.values():
            row.refresh()
        self._show_armor_effect("")

    def _wire_set(self, button: QPushButton, weight: Weight) -> None:
        def put_on(hero: Hero) -> None:
            gear.put_on_set(hero, weight, self.controller.library)

        button.clicked.connect(lambda: self.controller.edit(f"put on {weight} armor", put_on))
        on_pointing(button, lambda inside: self._preview(put_on if inside else None))

    def _preview(self, edit: Edit | None) -> None:
        self._show_armor_effect(self.controller.preview(edit))

    def _show_armor_effect(self, changes: str) -> None:
        evasion = self.sheet.attributes["evasion"]
        usual = (
            f"Evasion {evasion.text} = {evasion.explanation}. What you take off goes in the pack."
        )
        self.armor_effect.setText(changes or usual)
        set_role(self.armor_effect, "change" if changes else "muted")
