"""A class's levels in the grid, through the real widgets."""

import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from arpdesk import systems
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.field_io import with_fields
from tests.content import forms
from tests.content.forms import click_cell, column, open_page, pick, start_new, top, type_cell
from tests.gui.tour import settle
from tests.support import CTRL, LEFT, Key, click, press, totals, type_in

pytestmark = pytest.mark.skipif("arpijia" not in systems.installed(), reason="It needs Arpijia.")
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def page(start):
    return open_page(start(), "arpijia")


def new_class(page, name="Squire"):
    form = start_new(page, "class")
    type_in(form.fields.controls["name"].widget, name)
    return form, form.levels.cells


def paste(form, text):
    QApplication.clipboard().setText(text)
    press(form, Key.Key_V, CTRL)


def member(page, name, level):
    game = page.game
    fields = dict(zip(guide_of(game).class_fields, (name, str(level)), strict=True))
    return with_fields(game, game.new("Tester"), fields)


def abilities(page, character):
    return [each.name for each in page.game.sheet(character).abilities]


class Inputs(QObject):
    """Counts the keys and clicks that reach the program."""

    count, last = 0, None

    def eventFilter(self, _watched, event):
        is_key = event.type() == QEvent.Type.KeyPress and event.key() != Key.Key_Control
        if event.spontaneous() and (is_key or event.type() == QEvent.Type.MouseButtonPress):
            self.count += 1
        return False


def test_a_class_of_20_levels_takes_one_paste_and_at_most_10_further_inputs(start):
    window, inputs = start(), Inputs()
    health = [70 + 25 * n + n * n for n in range(20)]
    grants = {1: "Taunt, Lance Charge", 3: "Whirl", 5: "\tRage or Brace", 20: "Last Joust"}
    rows = [
        f"Squire\t{n}\t{health[n - 1]}\t{1 + n // 3}\t{grants.get(n, '')}" for n in range(1, 21)
    ]
    QApplication.clipboard().setText("\n".join(["Name\tLevel\tHP\tDamage\tGrants\tChoose", *rows]))
    QApplication.instance().installEventFilter(inputs)
    try:
        click(window.show_content)
        page, menu = window.content, window.content.new_menu
        click(page.new)
        [item] = [action for action in menu.actions() if action.text() == "Class"]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(item).center())
        press(form := top(page), Key.Key_V, CTRL)
        click(form.ok)
    finally:
        QApplication.instance().removeEventFilter(inputs)
    assert 5 <= inputs.count <= 1 + 10
    for level in range(1, 21):
        numbers = totals(squire := member(page, "Squire", level))
        assert (numbers["health"], numbers["damage"]) == (health[level - 1], 1 + level // 3)
    assert abilities(page, squire) == ["Taunt", "Lance Charge", "Whirl", "Last Joust"]
    assert "Choose an ability for level 5." in [p.text for p in page.game.sheet(squire).problems]
    type_in(page.search, "stub")
    assert [row.title for row in page.entries.rows if row.tag == "stub"] == [
        "Lance Charge",
        "Last Joust",
    ]
    window.action("undo").trigger()
    assert page.game.library == page.game.bundled


def test_gains_are_typed_and_filled_down_and_totals_follow(page):
    form, cells = new_class(page)
    type_cell(cells, 0, "Health", "20")
    forms.type_on(cells, "25")
    click_cell(cells, 1, "Health")
    press(form, Key.Key_D, CTRL)
    pick(form.levels.numbers, "Totals")
    assert column(cells, "Health")[:20] == [str(70 + 25 * n) for n in range(20)]
    type_cell(cells, 1, "Health", "100")
    assert column(cells, "Health")[:4] == ["70", "100", "120", "145"]
    type_cell(cells, 2, "Damage", "2")
    assert column(cells, "Damage")[:5] == ["1", "1", "2", "2", "2"]
    assert form.curve.title == "Damage by level" and form.curve.ours[:4] == [1, 1, 2, 2]
    settle(lambda: len(form.curve.others) == 6)
    breaker = totals(member(page, "Battle Breaker", 20))["damage"]
    assert form.curve.others["Battle Breaker"][19] == breaker
    click(form.ok)
    assert totals(member(page, "Squire", 20))["health"] == 70 + 25 * 19


def test_deleting_a_level_can_be_undone(page):
    page.show_entry("battle-breaker")
    click(page.edit)
    form = top(page)
    cells, before = form.levels.cells, column(form.levels.cells, "Grants")
    click_cell(cells, 8, "Health")
    click_cell(cells, 9, "Health", SHIFT)
    click(form.levels.delete_level)
    assert (column(cells, "Grants")[9], column(cells, "Health")[9]) == ("", "30")
    click(form.levels.undo)
    assert column(cells, "Grants") == before and column(cells, "Health")[9] == "230"
    cells.setFocus()
    press(form, Key.Key_Z, CTRL | SHIFT)
    assert column(cells, "Grants")[9] == ""
    press(form, Key.Key_Z, CTRL)
    click(form.ok)
    assert page.game.library["battle-breaker"].levels == page.game.bundled["battle-breaker"].levels


def test_a_web_pages_table_is_pasted_and_can_be_read_the_other_way(page):
    form, cells = new_class(page)
    data = QMimeData()
    data.setText("The Squire Level Hit Points\n1st 60")  # as a browser may flatten it
    data.setHtml(
        "<table><tr><th colspan=4>The Squire</th></tr>"
        "<tr><th>Level<th>Hit&nbsp;Points<th>Rank<th>Features"
        "<tr><td>1st<td>60<sup>1</sup><td rowspan=2>Page<td><a href=x>Taunt</a><br>Rage"
        "<tr><td>2nd<td><b>75</b><td>&mdash;</table>"
    )
    QApplication.clipboard().setMimeData(data)
    click(form.levels.paste)
    QApplication.clipboard().clear()
    assert "Pasted 2 levels as totals. Ignored the column “Rank”." in form.levels.note.text()
    assert form.curve.ours[:2] == [60, 75] and column(cells, "Grants")[:2] == ["Taunt, Rage", ""]
    click(form.levels.reread)
    assert form.curve.ours[:2] == [50 + 60, 50 + 60 + 75]


def test_a_bad_cell_is_kept_until_it_is_mended_and_a_cancelled_class_comes_back(page):
    form, cells = new_class(page)
    click_cell(cells, 0, "Health")
    paste(form, "10\t1\n2d6\t\n30\t1\n")
    assert column(cells, "Health")[:3] == ["10", "2d6", "30"]
    click(form.ok)
    assert form.isVisible() and "Level 2, Health: “2d6” is ambiguous" in form.error.text()
    type_cell(cells, 1, "Health", "7")
    type_cell(cells, 0, "Grants", "Jousst")
    type_cell(cells, 0, "Grants", "Joust, Taunt")
    click(form.cancel)
    click(page.window().banner.act)
    click(top(page).ok)
    assert totals(squire := member(page, "Squire", 3))["health"] == 50 + 47
    assert abilities(page, squire) == ["Joust", "Taunt"] and "jousst" not in page.game.library


def test_a_modifier_with_a_circumstance_is_kept_beside_the_cells(page):
    form, cells = new_class(page)
    click_cell(cells, 1, "Evasion")
    form.tabs.setCurrentWidget(form.level_tab)
    modifier = {"stat": "evasion", "amount": 2, "gear": "shield"}
    forms.Typist(page, page.game, {}).fill(
        form.level_tab.form, form.levels.table.record, {"modifiers": [modifier]}
    )
    form.tabs.setCurrentWidget(form.levels)
    type_cell(cells, 1, "Evasion", "1")
    assert column(cells, "Also has")[:3] == ["", "1 modifier", ""]
    click(form.ok)
    squire = member(page, "Squire", 2)
    assert totals(squire)["evasion"] == 6
    assert totals(with_fields(page.game, squire, {"shield": "buckler"}))["evasion"] == 8


@pytest.mark.parametrize(
    ("game", "title", "stat"), [("illevar", "HP", "hp"), ("tainted-arena", "EP", "ep")]
)
def test_the_small_games_classes_have_the_grid_too(start, game, title, stat):
    if game not in systems.installed():
        pytest.skip("The game is not installed.")
    page = open_page(start(), game)
    form, _ = new_class(page)
    paste(form, f"Level\t{title}\tAbilities\n1\t40\tJoust\n2\t47\t\n3\t60\t\n")
    click(form.ok)
    assert [totals(member(page, "Squire", n))[stat] for n in (1, 2, 3, 4)] == [40, 47, 60, 60]
    assert "joust" in member(page, "Squire", 1).content


def test_the_keys_of_a_cell_that_is_being_edited(page):
    form, cells = new_class(page)

    def keys(*pressed):
        for key in pressed:
            QTest.keyClick(QApplication.activePopupWidget() or form.focusWidget(), key)
            QApplication.processEvents()

    click_cell(cells, 0, "Health")
    keys("9", Key.Key_Escape)
    assert form.isVisible() and column(cells, "Health")[0] == ""
    keys("7", Key.Key_Tab, "2", Key.Key_Return)
    assert (column(cells, "Health")[0], column(cells, "Damage")[0]) == ("7", "2")
    click_cell(cells, 0, "Grants")
    keys(*"Taunt, second w", Key.Key_Down, Key.Key_Return)
    assert column(cells, "Grants")[0] == "Taunt, Second Wind" and form.isVisible()
    click_cell(cells, 1, "Health")
    keys("5")
    form.ok.click()  # as on macOS, where a click leaves the focus in the cell
    assert totals(member(page, "Squire", 2))["health"] == 50 + 7 + 5
