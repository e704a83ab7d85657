"""The inspector's panel: who is selected, and how they stand just now."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import ConditionLine, Pool
from arpdesk.core.text import counted, named_or_counted
from arpdesk.engine.commands import Edit
from arpdesk.engine.fight import SIDES, AnyCombatant
from arpdesk.gui.base.events import browse_without_choosing, focus_and_select
from arpdesk.gui.base.forms import LiveForm, keep_tab_order
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.inspector.condition_dialog import ConditionDialog
from arpdesk.gui.combat.inspector.parts import (
    ConditionRow,
    CounterRow,
    NumberBox,
    Stock,
    Value,
    name_button,
)
from arpdesk.gui.combat.inspector.selection import Selection, in_common
from arpdesk.gui.combat.inspector.stat_block import Holders, StatBlock
from arpdesk.gui.combat.order_list import OrderList
from arpdesk.gui.combat.position_row import PositionRow
from arpdesk.gui.widgets.in_place import GrowingText, InPlace
from arpdesk.gui.widgets.labels import show_text
from arpdesk.storage.fights import stat_edits


class Inspector(LiveForm):
    """Shows the selected combatants, or else the active one. An edit applies to them all."""

    FORM = "combat/inspector"
    nobody: QLabel
    area: QScrollArea
    body: QWidget
    name: GrowingText
    about: QLabel
    banner: QFrame
    scope: QLabel
    save: QPushButton
    reset: QPushButton
    life_label: QLabel
    life: NumberBox
    most: NumberBox
    pool_tiles: QWidget
    state: QComboBox
    side: QComboBox
    position: PositionRow
    add_condition: QToolButton
    condition_rows: QWidget
    add_counter: QToolButton
    counter_rows: QWidget
    number_tiles: QWidget
    section_rows: QWidget
    note_rows: QWidget
    text_rows: QWidget
    add_field: QPushButton

    done = Signal()  # the GM has finished typing
    suggested = Signal(str, str)  # a line for the command box, and the part of it to type over

    def attach(self, controller: EncounterController, order: OrderList) -> None:
        self._controller, self._order, done = controller, order, self.done.emit
        self.selection = Selection(controller, "", [])
        self._widget_count, self.position.done = 0, done
        self.name.document().setDocumentMargin(1)
        self._name, self._life, self._most = (
            InPlace(box, done) for box in (self.name, self.life, self.most)
        )
        self.pools = Stock(self.pool_tiles, lambda: Value(NumberBox(), done))
        self.conditions = Stock(self.condition_rows, ConditionRow)
        self.counters = Stock(self.counter_rows, partial(CounterRow, done))
        holders = Holders(self.number_tiles, self.section_rows, self.note_rows, self.text_rows)
        self.block = StatBlock(holders, done)
        self.add_field.setMenu(menu := QMenu(self.add_field))
        menu.aboutToShow.connect(partial(self.block.fill_menu, menu))
        self.save.clicked.connect(lambda: self.selection.save_to_roster())
        self.reset.clicked.connect(lambda: self.selection.reset())
        self.add_condition.clicked.connect(self.ask_for_a_condition)
        self.add_counter.clicked.connect(
            lambda: self.suggested.emit("counter Embers 3", "Embers 3")
        )
        for box, choose in ((self.state, self._set_state), (self.side, self._set_side)):
            browse_without_choosing(box)
            box.activated.connect(choose)
        order.itemSelectionChanged.connect(self.refresh_if_shown)

    @property
    def has_the_keys(self) -> bool:
        """Whether the GM is in one of its boxes, and so should stay there after an edit."""
        focused = self.window().focusWidget()
        is_a_box = isinstance(focused, QLineEdit | GrowingText) and focused.isVisible()
        return is_a_box and self.isAncestorOf(focused)

    def start_editing(self) -> None:
        if self.life.isVisible():
            self.area.ensureWidgetVisible(self.life)
            focus_and_select(self.life)

    def ask_for_a_condition(self) -> None:
        if self.selection.ids:
            ConditionDialog(self.selection, self).open()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        for tiles in (self.pools, self.block.numbers):
            tiles.set_columns(max(2, (self.width() - px(30)) // px(64)))

    def refresh(self) -> None:
        controller, fight = self._controller, self._controller.fight
        ids = [id for id in self._order.selected or [fight.active_id] if fight.get(id)]
        self.selection = selection = Selection(controller, controller.encounter.id, ids)
        chosen, campaign = selection.combatants, controller.session.campaign
        sheets = [stat_edits.own_sheet(campaign, who) for who in chosen]
        self.nobody.setVisible(not chosen)
        self.area.setVisible(bool(chosen))
        if not chosen:
            return
        pools = [controller.rules.pools(who) for who in chosen]
        self.block.show(selection, skipped=next(iter(pools[0])))
        self._show_identity(chosen)
        self._show_scope(chosen, [who.name for who, own in zip(chosen, sheets, strict=True) if own])
        self._show_pools(pools)
        parts, positions = controller.rules.position_parts, [who.position for who in chosen]
        self.position.show_positions(selection, parts, positions, selection.place)
        self._show_conditions(chosen)
        self._show_counters(chosen)
        if (count := len(self.body.findChildren(QWidget))) != self._widget_count:
            self._widget_count = count
            keep_tab_order(self.area, self.body)

    def _show_identity(self, chosen: list[AnyCombatant]) -> None:
        rules, [who, *others] = self._controller.rules, chosen
        self.name.setReadOnly(bool(others))
        name = f"{len(chosen)} selected" if others else who.name
        self._name.show(self.selection, name, self.selection.rename)
        names = named_or_counted([each.name for each in chosen], "combatant", max_named=8)
        show_text(self.about, names if others else rules.summarize(who).description)
        sides = {each.side for each in chosen}
        self.side.setCurrentIndex(SIDES.index(who.side) if len(sides) == 1 else -1)
        states = [state.title() for state in rules.life_states]
        if states != [*map(self.state.itemText, range(self.state.count()))]:
            self.state.clear()
            self.state.addItems(states)
        now = in_common(rules.summarize(each).state or states[0] for each in chosen) or "Mixed"
        self.state.setPlaceholderText(now)  # a game may have words of its own for being down
        self.state.setCurrentIndex(self.state.findText(now.partition(",")[0]))

    def _show_scope(self, chosen: list[AnyCombatant], with_sheets: list[str]) -> None:
        """Say where edits go."""
        whose = (
            f"{with_sheets[0]}'s sheet"
            if len(with_sheets) == 1
            else counted(len(with_sheets), "sheet")
        )
        if not with_sheets:
            self.scope.setText("Edits apply to this fight only.")
        elif len(with_sheets) == len(chosen):
            self.scope.setText(f"Edits are saved to {whose}.")
        else:
            self.scope.setText(f"Edits are saved to {whose}. A copy's apply to this fight only.")
        self.save.setVisible(len(chosen) == 1 and bool(chosen[0].original_key))
        self.reset.setVisible(any(who.original_key for who in chosen))

    def _show_pools(self, pools: list[dict[str, Pool]]) -> None:
        selection, (life_id, life), *_ = self.selection, *pools[0].items()
        was = self.block.original(life_id) if self.block.is_total(life_id) else ""
        self.life_label.setText(f"{life.label}, maximum was {was}" if was else life.label)
        self.life.setAccessibleName(life.label)
        self.most.setAccessibleName(f"Maximum {life.label}")
        self.most.setReadOnly(not self.block.is_total(life_id))
        lives = [each[life_id] for each in pools if life_id in each]
        current, most = (in_common(getattr(p, part) for p in lives) for part in ("current", "max"))
        self._life.show(selection, current or "", partial(selection.set_pool, life_id))
        self._most.show(selection, most or "", partial(selection.set_field, life_id))
        ids = dict.fromkeys(id for each in pools for id in each if id != life_id and each[id].max)
        for tile, id in zip(self.pools.take(len(ids)), ids, strict=True):
            held = [each[id] for each in pools if id in each]
            is_bounded = len({pool.max for pool in held}) == 1 and held[0].max < LARGEST
            label = f"{held[0].label} /{held[0].max}" if is_bounded else held[0].label
            value = in_common(pool.current for pool in held)
            tile.show_value((selection, id), label, value, partial(selection.set_pool, id))

    def _show_conditions(self, chosen: list[AnyCombatant]) -> None:
        rules, fight = self._controller.rules, self._controller.fight
        held: dict[str, list[ConditionLine]] = {}
        for line in (line for who in chosen for line in rules.conditions(fight, who)):
            held.setdefault(line.id, []).append(line)
        for row, (id, lines) in zip(self.conditions.take(len(held)), held.items(), strict=True):
            share = f" ({len(lines)} of {len(chosen)})" if len(lines) < len(chosen) else ""
            row.title.setText((in_common(line.title for line in lines) or lines[0].name) + share)
            show_text(row.detail, in_common(line.text for line in lines) or "")
            name_button(row.remove, f"End {lines[0].name}")
            row.end = partial(self.selection.end_condition, id)

    def _show_counters(self, chosen: list[AnyCombatant]) -> None:
        names = dict.fromkeys(name for who in chosen for name in who.counters)
        for row, name in zip(self.counters.take(len(names)), names, strict=True):
            value = in_common(who.counters[name] for who in chosen if name in who.counters)
            count = partial(self.selection.set_counter, name)
            row.show_counter((self.selection, name), name, value, count)

    def _set_state(self, place: int) -> None:
        life = self._controller.rules.life_states[place]
        if not self.selection.do("edit", lambda who: Edit(who.id, life=life)):
            self.refresh()

    def _set_side(self, place: int) -> None:
        if not self.selection.do("edit", lambda who: Edit(who.id, side=SIDES[place])):
            self.refresh()
