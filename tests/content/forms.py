"""Working the Content page and its forms as a user does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QToolButton,
)

from arpdesk.core.authoring import shapes, validation
from arpdesk.core.authoring.guide import IdChoices
from arpdesk.core.text import titled
from arpdesk.gui.content.page import ContentPage
from arpdesk.systems import installed
from tests.support import LEFT, Key, click, type_in


def open_page(window, game):
    click(window.show_content)
    page = window.findChild(ContentPage)
    pick(page.games, installed()[game].name)
    return page


def dialogs(page):
    QApplication.processEvents()
    return [each for each in page.window().findChildren(QDialog) if each.isVisible()]


def top(page):
    return dialogs(page)[-1]


def start_new(page, kind):
    next(a for a in page.new_menu.actions() if a.text() == titled(kind)).trigger()
    return top(page)


def look_up(page, text):
    type_in(page.search, text)
    return {row.title or "does": row.detail for row in page.preview.lines.rows}


def part(widget, kind):
    return widget if isinstance(widget, kind) else widget.findChild(kind)


def field(form, name):
    return form.fields.controls[name].widget


def pick(widget, text):
    box = part(widget, QComboBox)
    QApplication.processEvents()
    assert box.isVisible()
    box.showPopup()
    assert box.findText(text) >= 0, text
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Key.Key_Return)


def type_number(widget, value):
    type_in(part(widget, QAbstractSpinBox), f"{value:g}")


def titles(cells):
    model = cells.model()
    headers = (model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount()))
    return [text.rstrip("↑↓ ") for text in headers]


def column(cells, title):
    return [cells.text(row, titles(cells).index(title)) for row in range(cells.model().rowCount())]


def click_cell(cells, row, title, modifier=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    cells.window().activateWindow()
    QApplication.processEvents()
    cells.scrollTo(index := cells.model().index(row, titles(cells).index(title)))
    cells.setFocus()
    QTest.mouseClick(cells.viewport(), LEFT, modifier, cells.visualRect(index).center())


def type_on(cells, text):
    """Type over the current cell and press Enter, with each key sent to whatever has the focus."""
    for key in (*text, Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget() or cells.window().focusWidget(), key)
    QApplication.processEvents()


def type_cell(cells, row, title, text):
    click_cell(cells, row, title)
    type_on(cells, text)


class Typist:
    """Copies entries from a book into the forms. What they name is made on the way, with New."""

    def __init__(self, page, game, book):
        self.page, self.game, self.book = page, game, book
        self.ids = {}  # of those that it has entered

    def enter(self, id, form=None):
        entry = self.book[id]
        form = form or start_new(self.page, entry.kind)
        values = entry.model_dump(exclude_defaults=True, exclude={"origin", "published"})
        if form.levels:
            self.fill_levels(form, values.pop("levels", {}))
        self.fill(form.fields, validation.shape_of(self.game, entry.kind), values)
        known = set(form.library)
        click(form.ok)
        assert form not in dialogs(self.page), form.error.text()
        [self.ids[id]] = set(self.game.library) - known
        return self.game.library[self.ids[id]]

    def fill_levels(self, form, levels):
        grid = form.levels
        for level, row in levels.items():
            grid.cells.go_to(grid.table.levels.index(level), 0)
            if form.level_tab:
                form.tabs.setCurrentWidget(form.level_tab)
                self.fill(form.level_tab.form, grid.table.record, row)
                form.tabs.setCurrentWidget(grid)
            else:
                type_cell(grid.cells, grid.table.levels.index(level), "Grants", ", ".join(row))
        form.tabs.setCurrentIndex(form.tabs.count() - 1)

    def fill(self, widget, shape, value):
        match shape:
            case shapes.Record():
                for name in (name for name in shape.parts if name in value):
                    self.fill(widget.controls[name].widget, shape.parts[name].shape, value[name])
            case shapes.Variant(tag, cases):
                record = cases[value[tag]]
                self.fill(widget.fields, record, {tag: value[tag]})
                self.fill(widget.fields, record, {k: v for k, v in value.items() if k != tag})
            case shapes.ListOf(shapes.OneOf(words)):
                for each in value:
                    click(
                        next(t for t in widget.findChildren(QCheckBox) if t.text() == words[each])
                    )
            case shapes.ListOf(IdChoices() as refers):
                for id in value:
                    self.add_chip(widget, refers, id)
            case shapes.ListOf(item):
                for each in value:
                    click(widget.add)
                    self.fill(widget.cards[-1].value.widget, item, each)
            case shapes.Table(key, inner):
                for name, each in value.items():
                    click(widget.add)
                    self.fill(widget.cards[-1].key.widget, key, name)
                    self.fill(widget.cards[-1].value.widget, inner, each)
            case shapes.OptionalOf(inner):
                if isinstance(inner, shapes.Number):
                    click(part(widget, QCheckBox))
                self.fill(widget, inner, value)
            case IdChoices() if self.is_to_make(shape, value):
                click(part(widget, QToolButton))
                self.enter(value, top(self.page))
            case IdChoices():
                part(widget, QComboBox).setFocus()
                pick(widget, self.name_of(shape, value))
            case shapes.OneOf(words):
                pick(widget, words[value])
            case shapes.Number():
                type_number(widget, value)
            case shapes.Flag():
                click(widget)
            case shapes.Text():
                QApplication.clipboard().setText(value)
                widget.paste()

    def add_chip(self, chips, refers, id):
        if self.is_to_make(refers, id):
            click(chips.new)
            self.enter(id, top(self.page))
        else:
            name = self.name_of(refers, id)
            click(chips.add)
            catalogue = top(self.page)
            catalogue.entries.setCurrentRow([r.title for r in catalogue.entries.rows].index(name))
            click(catalogue.ok)

    def is_to_make(self, refers, id):
        return id in self.book and id not in self.ids and not self.book[id].is_declaration

    def name_of(self, refers, id):
        return refers.choices(self.game.library)[self.ids.get(id, id)]
