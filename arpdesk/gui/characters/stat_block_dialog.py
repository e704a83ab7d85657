"""The one form in which a stat block is entered. Each box is one of the game's fields, as text."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from arpdesk import systems
from arpdesk.core.block_fields import BlockRules, block_of
from arpdesk.core.blocks.lines import attack_line, quote_in
from arpdesk.core.character import Character
from arpdesk.core.field_io import cells_of, try_fields, with_fields
from arpdesk.core.system import System
from arpdesk.core.text import join_list, sentence, split_list
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import Dialog, hide_all, keep_tab_order
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.characters.stat_block_tab import stat_block_rows
from arpdesk.gui.widgets.labels import ElidedLabel, plain_label, tell_if_new
from arpdesk.gui.widgets.rows import RowList, scroll_into_view

NUMBERS_IN_A_ROW = 6
PAUSE = 400  # milliseconds without typing, after which the form is checked
MAX_FAULTS_SHOWN = 4  # under one box
Box = QLineEdit | QPlainTextEdit
Save = Callable[[Mapping[str, str]], object]


def new_stat_block(
    session: Session, parent: QWidget, game: System[Any], then: Callable[[str], object]
) -> None:
    """Open an empty form, for this game or else for the first one that has stat blocks."""
    campaign = session.campaign
    game = next(each for each in (game, *map(campaign.game, systems.installed())) if each.blocks)
    npc = game.new("New stat block", campaign.options(game)).model_copy(update={"kind": "npc"})
    blank = game.edited(npc, cast(BlockRules[Any], game.blocks).convert)

    def save(fields: Mapping[str, str]) -> None:
        made = with_fields(game, blank, fields)
        made.start_journal()
        campaign.add(f"add {made.name}", [made])
        then(made.id)

    StatBlockDialog(session, parent, blank, save, is_new=True).open()


def edit_stat_block(controller: AnyController, parent: QWidget) -> None:
    """Open the form for a stat block. Only the boxes that were changed are saved."""
    campaign, opened = controller.session.campaign, controller.character

    def save(fields: Mapping[str, str]) -> None:
        latest = campaign.get(opened.id) or opened
        edited = with_fields(controller.game, latest, fields)
        campaign.change(f"edit {edited.name}", {edited.id: edited})

    StatBlockDialog(controller.session, parent, opened, save).open()


class StatBlockDialog(Dialog):
    """Takes a whole stat block, previews it, and points out in place what cannot be read."""

    FORM = "characters/stat_block"
    fields: QWidget
    name: QLineEdit
    numbers: QGridLayout
    types_row: QHBoxLayout
    resists: QLineEdit
    vulnerable: QLineEdit
    immune: QLineEdit
    attacks: QPlainTextEdit
    phases: QPlainTextEdit
    abilities: QLineEdit
    add_ability: QComboBox
    powers: QPlainTextEdit
    loot: QLineEdit
    money: QLineEdit
    gm_notes: QPlainTextEdit
    notes: QPlainTextEdit
    template: QCheckBox
    preview: RowList
    name_fault: QLabel
    numbers_fault: QLabel
    types_fault: QLabel
    attacks_fault: QLabel
    phases_fault: QLabel
    abilities_fault: QLabel
    loot_fault: QLabel
    notes_fault: QLabel
    attacks_hint: ElidedLabel
    resists_hint: ElidedLabel
    vulnerable_hint: ElidedLabel

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        character: Character,
        save: Save,
        is_new: bool = False,
    ) -> None:
        super().__init__(parent)
        self._session, self._character, self._save, self._is_new = session, character, save, is_new
        self._game = session.campaign.game(character.system)
        self._rules = cast(BlockRules[Any], self._game.blocks)
        self._was_refused = False
        self._labels = self._rules.numbers(character)
        self.number_boxes = self._make_number_boxes()
        self._groups: dict[QLabel, Mapping[str, Box]] = {
            self.name_fault: {"name": self.name},
            self.numbers_fault: self.number_boxes,
            self.types_fault: self._named(self.resists, self.vulnerable, self.immune),
            self.attacks_fault: self._named(self.attacks),
            self.phases_fault: self._named(self.phases),
            self.abilities_fault: self._named(self.abilities, self.powers),
            self.loot_fault: {"loot": self.loot, character.currency: self.money},
            self.notes_fault: self._named(self.gm_notes, self.notes),
        }
        self._leave_out_unknown()
        self.ticks = self._make_ticks() | {"template": self.template}
        self._boxes = {name: box for group in self._groups.values() for name, box in group.items()}
        self._size_boxes()
        self._show_examples()
        self._offer_abilities()
        self._fill(self._stored_texts())
        self._at_first = self._texts()

        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._check)
        for box in self._boxes.values():
            box.textChanged.connect(lambda *_: self._pause.start())
        for tick in self.ticks.values():
            tick.toggled.connect(lambda _: self._pause.start())
        self._check()
        self.fields.adjustSize()  # or a form that has to scroll is first laid out squeezed
        self.name.setFocus()

    def accept(self) -> None:
        """Save the stat block, or else stay open with the cursor on the first fault."""
        self._was_refused = True
        if faulty := self._check():
            self._go_to(self._boxes[faulty[0]])
            return
        with self._session.reporting():
            self._save(self._changes())
            super().accept()

    def reject(self) -> None:
        """Close the form. Esc is easily pressed, so offer back what was typed."""
        if (texts := self._texts()) != self._at_first:
            window = cast(QWidget, self.parentWidget())
            parts = self._session, window, self._character, self._save, self._is_new

            def reopen() -> None:
                again = StatBlockDialog(*parts)
                again._fill(texts)
                again.open()

            text = f"{texts['name'] or 'The stat block'} was not saved."
            self._session.noticed.emit(Notice(text, "Go back to the form", reopen))
        super().reject()

    # Building the form

    @staticmethod
    def _named(*boxes: Box) -> dict[str, Box]:
        return {box.objectName(): box for box in boxes}

    def _make_number_boxes(self) -> dict[str, QLineEdit]:
        boxes = {}
        for place, (field, text) in enumerate(self._labels.items()):
            row, column = divmod(place, NUMBERS_IN_A_ROW)
            label = plain_label("muted", text=text)
            boxes[field] = box = QLineEdit()
            box.setAccessibleName(text)
            self.numbers.addWidget(label, 2 * row, column)
            self.numbers.addWidget(box, 2 * row + 1, column)
        keep_tab_order(self.name, *boxes.values())
        return boxes

    def _make_ticks(self) -> dict[str, QCheckBox]:
        ticks = {field: QCheckBox(text) for field, text in self._rules.flags.items()}
        for place, tick in enumerate(ticks.values(), len(self.number_boxes)):
            row, column = divmod(place, NUMBERS_IN_A_ROW)
            self.numbers.addWidget(tick, 2 * row + 1, column)
        keep_tab_order([*self.number_boxes.values()][-1], *ticks.values())
        return ticks

    def _leave_out_unknown(self) -> None:
        """Hide the boxes of what this game lacks, such as loot in a game that has no things."""
        for field, fault in (("abilities", self.abilities_fault), ("loot", self.loot_fault)):
            if field not in self._game.fields:
                self._groups[fault] = boxes = dict(self._groups[fault])
                (box := boxes.pop(field)).hide()
                for label in (each for each in self.findChildren(QLabel) if each.buddy() is box):
                    label.hide()
                [column] = (c for c in self.findChildren(QVBoxLayout) if c.indexOf(box) >= 0)
                cast(QHBoxLayout, column.parent()).setStretchFactor(column, 0)
        self.add_ability.setVisible("abilities" in self._game.fields)
        if "resists" not in self._game.fields:
            self._groups[self.types_fault] = {}
            hide_all(self.types_row)

    def _size_boxes(self) -> None:
        rows = {self.attacks: 4, self.phases: 2, self.powers: 3, self.gm_notes: 2, self.notes: 2}
        for box, count in rows.items():
            box.setFixedHeight(box.fontMetrics().lineSpacing() * count + theme.px(16))

    def _show_examples(self) -> None:
        for name, text in self._rules.examples.items():
            if name.endswith("_hint"):
                (hint := getattr(self, name)).setText(text)
                hint.setToolTip(text)
            else:
                self._boxes[name].setPlaceholderText(text)

    def _offer_abilities(self) -> None:
        entries = self._rules.abilities(self._character.available_entries(self._game.library))
        self.add_ability.addItems(["Add an ability…", *sorted({each.name for each in entries})])
        self.add_ability.activated.connect(self._add_ability)

    def _add_ability(self, index: int) -> None:
        if index:
            names = [*split_list(self.abilities.text()), self.add_ability.itemText(index)]
            self.abilities.setText(join_list(dict.fromkeys(names)))
            self.add_ability.setCurrentIndex(0)

    def _stored_texts(self) -> dict[str, str]:
        """Return the text for each box. A number has its unit, as in 2d4."""
        texts = {name: str(cell) for name, cell in cells_of(self._game, self._character).items()}
        words, attacks = self._rules.vocabulary(self._character), block_of(self._character).attacks
        for stat, (_, pattern) in words.stats.items():
            texts[stat] = pattern.format(texts.get(stat) or 0)
        texts["attacks"] = "\n".join(attack_line(attack, words) for attack in attacks)
        return texts | ({"name": "", "attacks": ""} if self._is_new else {})

    def _fill(self, texts: Mapping[str, str]) -> None:
        for name, box in self._boxes.items():
            (box.setText if isinstance(box, QLineEdit) else box.setPlainText)(texts[name])
        for name, tick in self.ticks.items():
            tick.setChecked(texts[name] == "yes")

    # Reading it

    def _texts(self) -> dict[str, str]:
        return {name: "yes" if tick.isChecked() else "no" for name, tick in self.ticks.items()} | {
            name: (box.text() if isinstance(box, QLineEdit) else box.toPlainText()).strip()
            for name, box in self._boxes.items()
        }

    def _changes(self) -> dict[str, str]:
        """Return the fields that were changed. A number that was rubbed out is 0."""
        changed = {n: text for n, text in self._texts().items() if text != self._at_first[n]}
        numbers = (*self._labels, self._character.currency)
        return changed | {
            n: "0" for n in numbers if changed.get(n) == "" and not self._at_first[n].isalpha()
        }

    def _check(self) -> list[str]:
        """Show every fault and the preview, and return the names of the faulty fields."""
        self._pause.stop()
        texts, changes, faults = self._texts(), self._changes(), dict[str, list[str]]()
        draft, refusals = try_fields(self._game, self._character, changes)
        for line in (line for refusal in refusals for line in refusal.splitlines()):
            field, _, text = line.partition(" ")
            field, text = (field[:-1], text) if field.endswith(":") else (field, f"it {text}")
            faults.setdefault(field if field in self._boxes else "name", []).append(text)
        for field, wanted in (("name", "a name"), ("attacks", "at least one attack")):
            if self._was_refused and not texts[field]:
                faults[field] = [f"Give it {wanted}."]
        self._show_faults(faults)
        readable = {
            box.objectName(): self._mark_lines(box, faults.get(box.objectName(), []))
            for box in (self.attacks, self.phases, self.powers)
        }
        if faults.keys() & readable:  # the preview goes on with the lines that can be read
            draft, _ = try_fields(self._game, draft, readable)
        self._show_preview(draft, has_attacks=bool(readable["attacks"].strip()))
        return [field for field in self._boxes if field in faults]

    def _show_preview(self, draft: Character, has_attacks: bool) -> None:
        """A stat block always has an attack, so leave out the one that only fills the gap."""
        left_out = () if has_attacks else [attack.name for attack in block_of(draft).attacks]
        rows = (
            row for row in stat_block_rows(self._game.sheet(draft)) if row.title not in left_out
        )
        self.preview.set_rows(rows, "What you type appears here.")

    def _show_faults(self, faults: Mapping[str, list[str]]) -> None:
        for label, group in self._groups.items():
            lines = [
                f"{box.accessibleName()}: {text}" if len(group) > 1 else sentence(text)
                for field, box in group.items()
                for text in faults.get(field, ())
            ]
            role = "danger" if self._was_refused else "warning"
            tell_if_new(label, "\n".join(lines[:MAX_FAULTS_SHOWN]), role)

    def _mark_lines(self, box: QPlainTextEdit, faults: list[str]) -> str:
        """Underline each line that a fault quotes, and return the other lines."""
        look, marks = QTextCharFormat(), []
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(theme.colors.danger))
        look.setForeground(QColor(theme.colors.danger))
        lines = [" ".join(line.split()) for line in box.toPlainText().split("\n")]
        for quote in (quote_in(fault) for fault in faults):
            # A good line may start with the words of a bad one, so an exact match comes first.
            holding = [n for n, line in enumerate(lines) if quote and quote in line]
            for number in [n for n in holding if lines[n] == quote] or holding[:1]:
                cursor = QTextCursor(box.document().findBlockByNumber(number))
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor, mark.format, lines[number] = cursor, look, ""
        box.setExtraSelections(marks)
        return "\n".join(lines)

    def _go_to(self, box: Box) -> None:
        box.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(box, QPlainTextEdit):
            for mark in box.extraSelections()[:1]:
                cursor = QTextCursor(mark.cursor)
                cursor.clearSelection()
                box.setTextCursor(cursor)
        scroll_into_view(box)
