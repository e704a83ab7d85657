"""Armor piece by piece, weapons, items and money."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QPushButton, QSpinBox, QVBoxLayout, QWidget

from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import on_pointing
from arpdesk.gui.base.forms import keep_tab_order, load_form, tooltip
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.characters.parts import offer, secret_of
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import (
    Edit,
    HeroController,
    HeroPanel,
    break_piece,
    play_out,
    repair_piece,
)
from arpdesk.gui.systems.arpijia.custom_dialog import CustomDialog
from arpdesk.gui.widgets.catalogue import Catalogue, tag_of
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Gear, Hero
from arpdesk.systems.arpijia.content import custom
from arpdesk.systems.arpijia.content.entries import Equipment, Item
from arpdesk.systems.arpijia.play import on_sheet
from arpdesk.systems.arpijia.rules import SLOTS, WEIGHTS, Slot, Weight


class SlotRow(QWidget):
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
        load_form(self, self.FORM)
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
        self.break_button.clicked.connect(lambda: break_piece(controller, slot))
        self.repair.clicked.connect(lambda: repair_piece(controller, slot))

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
        slot = self._slot
        self._controller.edit(
            f"set {slot} armor", lambda hero: on_sheet.set_armor(hero, slot, points), slot
        )


class GearTab(HeroPanel):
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
    money: QSpinBox

    def wire(self) -> None:
        self.slot_rows = {slot: SlotRow(self.controller, slot, self._preview) for slot in SLOTS}
        after: QWidget = self.heavy
        for row in self.slot_rows.values():
            self.slots.addWidget(row)
            keep_tab_order(after, row)
            after = row.repair
        for weight in WEIGHTS:
            self._wire_set(getattr(self, weight), weight)

        self.things.fit_contents()
        self.things.only_the_box_ticks = True
        offer(self.things, self.controller, self._toggle, self._toggle_label)
        self.things.currentRowChanged.connect(self._offer_commands)
        self._count = Binding(self, Gear, lambda _, count: self._set_count("change a count", count))
        self.add.clicked.connect(self._open_catalogue)
        self.custom.clicked.connect(lambda: CustomDialog(self.controller, self, "item").open())
        self.edit_button.clicked.connect(
            lambda: CustomDialog(self.controller, self, self._entry()).open()
        )
        self.use.clicked.connect(self._use)
        self.remove.clicked.connect(lambda: self._set_count(f"remove {self._entry().name}", 0))

    def refresh(self) -> None:
        for row in self.slot_rows.values():
            row.refresh()
        self._show_armor_effect("")
        self.things.set_rows(
            [
                Row(
                    t.id,
                    t.title,
                    aside=t.text.removesuffix("."),
                    detail=secret_of(self._entry(t.id)),
                    tag=tag_of(t.origin),
                    checked=t.in_use,
                )
                for t in self.sheet.carried
            ]
            or [Row("", "Nothing yet", dim=True)]
        )
        self._offer_commands()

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
            f"Evasion {evasion.text} = {evasion.explanation}. Armor keeps its wear when taken off."
        )
        self.armor_effect.setText(changes or usual)
        set_role(self.armor_effect, "change" if changes else "muted")

    def _offer_commands(self) -> None:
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
        id = self.things.current_id
        play_out(
            self.controller, f"use {self._entry().name}", lambda hero: on_sheet.use_up(hero, id)
        )

    def _open_catalogue(self) -> None:
        def acquire(id: str) -> Edit:
            return lambda hero: gear.acquire(hero, entries[id])

        def add(id: str) -> None:
            self.controller.edit(f"add {entries[id].name}", acquire(id))

        order = ["weapon", "item", "armor"]
        found = sorted(self.controller.library.of(Equipment), key=lambda e: order.index(e.kind))
        entries, words = {entry.id: entry for entry in found}, choices.words_for(self.controller)
        rows = [choices.row_of(entry, words) for entry in found]
        dialog = Catalogue(self, "Add a weapon, an item or armor", rows, add)
        dialog.entries.offer(lambda id: self.controller.preview(acquire(id) if id else None))
        dialog.rejected.connect(lambda: self.controller.preview(None))
        dialog.open()
