"""An attack on several, through the real widgets."""

from PySide6.QtWidgets import QApplication

from tests.arpijia.test_combat_window import GOBLIN, Gm, gm, holding  # noqa: F401
from tests.gui.test_every_screen import cut_off, out_of_reach
from tests.support import CTRL, Key, choose, click, make, press, type_in

GOBLINS = [f"Goblin {n}" for n in range(1, 6)]


def words(gm, name, column):  # noqa: F811
    return [label.text() for label in gm.cell(name, column).labels]


def pick(button, text):
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if text in action.text()).trigger()


def test_an_area_attack_on_five_takes_four_inputs(gm):  # noqa: F811
    gm = gm(holding(make(abilities="Whirl", damage=2, evasion=9), 3), holding(GOBLIN, 1), copies=5)
    gm.stand("Dice", "The program rolls", "Terron")
    gm.keys("\n")
    place = [action.name for action in gm.turn.cards.actions_shown].index("Whirl")
    inputs, ap = f"{place + 1}a\n\n", gm.left("Terron")[1]
    gm.keys(inputs[:-1])
    shown = [words(gm, name, "Result")[0] for name in GOBLINS]
    assert [gm.left(name)[0] for name in GOBLINS] == [200] * 5
    gm.keys(inputs[-1])
    assert (len(inputs), gm.turn.open_table, gm.left("Terron")[1]) == (4, None, ap - 1)
    assert all(f"{name}'s Evasion" in gm.log for name in GOBLINS)
    left = [gm.left(name)[0] for name in GOBLINS]
    assert shown == ["No change" if n == 200 else f"Health 200 → {n}" for n in left]
    press(gm.window, Key.Key_Z, CTRL)
    assert [gm.left(name)[0] for name in GOBLINS] == [200] * 5
    assert [words(gm, name, "Result")[0] for name in GOBLINS] == shown
    press(gm.window, Key.Key_Escape)
    assert gm.turn.plan.isVisible() and gm.left("Terron")[1] == ap


def test_the_table_takes_real_dice_and_outlasts_a_restart(gm, start, qtbot):  # noqa: F811
    hero = holding(make(abilities="Whirl", damage=2, evasion=9, willpower=1), 3)
    gm = gm(hero, holding(GOBLIN, 1), copies=5)
    gm.keys("\n1\n")
    gm.choose("Whirl")
    click(gm.turn.aim_all)
    gm.keys("\n" + "2\n" + "25\n")
    table = gm.turn.open_table
    assert "A d20 shows 1 to 20." in table.hint.text() and not table.apply.isEnabled()
    gm.keys("20\n" + "12\n" + "12\n" + "1\n")
    assert table.apply.hasFocus() and words(gm, "Goblin 2", "Damage") == ["20", "Blunt"]
    choose(gm.boxes("Goblin 3", "Reaction")[0], "Evade 1 AP")
    type_in(gm.boxes("Goblin 3", "Reaction")[1], "19")
    pick(gm.cell("Goblin 1", "…"), "Reroll Terron's 2")
    type_in(gm.boxes("Goblin 1", "Attack roll")[1], "15")
    QApplication.processEvents()
    area = table.rows_area
    assert gm.window.size().toTuple() == (1280, 720)
    assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)
    assert [*cut_off(gm.window, (1280, 720)), *out_of_reach(gm.window)] == []
    table.apply.setFocus()

    gm.window.close()
    click((window := start()).show_combat)
    gm = Gm(window, qtbot)
    assert [int(box.text()) for box in gm.turn.open_table.dice] == [2, 15, 20, 12, 19, 12, 1]
    assert gm.page.order.selected == [gm.entry(name).id for name in GOBLINS]
    pick(gm.turn.open_table.targets, "Goblin 4")
    gm.turn.open_table.apply.setFocus()
    gm.keys(">\n")  # one stacked AP makes 10 damage 20
    assert [gm.left(name) for name in GOBLINS] == [(180, 1), (160, 1), (200, 0), (200, 1), (200, 1)]


def test_the_keyboard_answers_each_rows_decision(gm):  # noqa: F811
    hero = holding(make(abilities="Whirl", damage=2, evasion=9, willpower=1), 3)
    gm = gm(hero, holding(GOBLIN, 2), copies=3)
    gm.keys("\n1\n")
    gm.choose("Whirl")
    gm.keys("a\n" + "12\n" * 3)
    table = gm.turn.open_table
    assert (gm.turn.points_text.text(), gm.turn.points.spent) == ("AP: 4 → 3", 1)
    gm.keys("v" + "2" + "20\n" + "n" + "1" + "1\n")  # they evade, take the hit, and fail to evade
    assert table.apply.hasFocus()
    press(gm.window, Key.Key_Up)
    gm.keys("w")
    offers = QApplication.activePopupWidget()
    assert offers is gm.cell("Goblin 3", "…").menu()
    offers.close()
    gm.keys("\n\n")
    assert [gm.left(name) for name in GOBLINS[:3]] == [(200, 0), (190, 2), (190, 1)]
