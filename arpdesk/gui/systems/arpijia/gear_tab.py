"""Armor piece by piece, weapons, items and money."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QPushButton, QSpinBox, QVBoxLayout

from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import on_pointing
from arpdesk.gui.base.forms import Form, keep_tab_order, tooltip
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.characters.parts import ask_for_entry, connect_choices, secret_of
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController, HeroPanel
from arpdesk.gui.systems.arpijia.custom_dialog import CustomDialog
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Gear, Hero
from arpdesk.systems.arpijia.build.sheet import Carried
from arpdesk.systems.arpijia.content import custom
from arpdesk.systems.arpijia.content.entries import Equipment, Item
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
            widget.setAccessibleName(f"{slot.title()} {name}")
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
        self.points.setToolTip(tooltip(piece.points.explanation) if piece else "")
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
    add: QPushButton
    custom: QPushButton
    things: RowList
    count: QSpinBox
    use: QPushButton
    edit_button: QPushButton
    remove: QPushButton
    purse: Purse

    def wire(self) -> None:
        self.slot_rows = {slot: SlotRow(self.controller, slot, self._preview) for slot in SLOTS}
        for row in self.slot_rows.values():
            self.slots.addWidget(row)
        keep_tab_order(self.heavy, *self.slot_rows.values())
        for button, weight in zip((self.light, self.medium, self.heavy), WEIGHTS, strict=True):
            self._wire_set(button, weight)
        connect_choices(self.things, self.controller, self._toggle, self._toggle_label)
        self.things.currentRowChanged.connect(self._enable_buttons)
        self._count = Binding(self, Gear, lambda _, count: self._set_count("change a count", count))
        self.add.clicked.connect(self._open_catalogue)
        dialog = partial(CustomDialog, self.controller, self)
        self.custom.clicked.connect(lambda: dialog("item").open())
        self.edit_button.clicked.connect(lambda: dialog(self._entry()).open())
        self.use.clicked.connect(self._use)
        self.remove.clicked.connect(lambda: self._set_count(f"remove {self._entry().name}", 0))

    def refresh(self) -> None:
        for row in self.slot_rows.values():
            row.refresh()
        self._show_armor_effect("")
        self.things.set_rows(map(self._row, self.sheet.carried), "Nothing yet")
        self._enable_buttons()

    def _row(self, thing: Carried) -> Row:
        text, secret = thing.text.removesuffix("."), secret_of(self._entry(thing.id))
        return Row(thing.id, thing.title, "", text, secret, origin_tag(thing.origin), thing.in_use)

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
            f"Evasion {evasion.text} = {evasion.explanation}. Armor stays damaged when taken off."
        )
        self.armor_effect.setText(changes or usual)
        set_role(self.armor_effect, "change" if changes else "muted")

    def _enable_buttons(self) -> None:
        selected = next((g for g in self.character.gear if g.id == self.things.current_id), None)
        entry = self.character.content[selected.entry] if selected else None
        if selected:
            self._count.show(selected)
        self.count.setEnabled(isinstance(entry, Item))
        self.use.setEnabled(isinstance(entry, Item) and bool(entry.effects))
        self.edit_button.setEnabled(bool(entry and entry.id.startswith(custom.PREFIX)))
        self.remove.setEnabled(bool(entry))

    def _entry(self, gear_id: str = "") -> Equipment:
        owned = gear.gear_by_id(self.character, gear_id or self.things.current_id)
        return self.character.entry(owned.entry, Equipment)

    def _toggle(self, id: str) -> Edit:
        return lambda hero: gear.use(hero, id, not gear.gear_by_id(hero, id).in_use)

    def _toggle_label(self, id: str) -> str:
        in_use = gear.gear_by_id(self.character, id).in_use
        return f"{'put away' if in_use else 'ready'} {self._entry(id).name}"

    def _set_count(self, label: str, count: int) -> None:
        id = self.things.current_id
        self.controller.edit(label, lambda hero: gear.set_count(hero, id, count), count and id)

    def _use(self) -> None:
        from arpdesk.engine.sheet_commands import (
            UseFromSheet,  # the engine is not needed at the start
        )

        use = UseFromSheet(self.controller.player.me, f"use {self.things.current_id}")
        self.controller.play_and_say(f"use {self._entry().name}", use)

    def _open_catalogue(self) -> None:
        order, words = ["weapon", "item", "armor"], choices.words_for(self.controller)
        found = sorted(self.controller.library.of(Equipment), key=lambda e: order.index(e.kind))
        rows = [choices.row_of(entry, words) for entry in found]
        ask_for_entry(self, "Add a weapon, an item or armor", rows, gear.acquire)
