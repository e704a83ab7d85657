"""Groups in the order of turns, and whole turns, through the real widgets."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.arpijia.test_combat_window import Gm, gm, holding  # noqa: F401
from tests.support import LEFT, click, make

GOBLINS = [f"Goblin {n}" for n in range(1, 7)]


def test_six_goblins_fold_into_a_row_and_play_with_one_input(gm, start, qtbot):  # noqa: F811
    wren = holding(make("Wren", health=5000, evasion=0), 2)
    gm = gm(wren, make("Goblin", kind="npc", health=50, evasion=9), copies=6)
    gm.page.controller.encounter.seed = "six"
    gm.stand("Dice", "The program rolls", *GOBLINS)
    gm.keys("\n")
    order = gm.page.order

    def shown():
        return [row.name for place, row in enumerate(order.rows) if not order.isRowHidden(place)]

    def click_heading(x):
        QApplication.processEvents()
        top = order.visualItemRect(order.item(0)).top()
        QTest.mouseClick(order.viewport(), LEFT, pos=QPoint(x, top + 12))

    click_heading(10)
    assert (shown(), order.rows[0].group.title) == (["Goblin 1", "Wren"], "Goblin ×6")
    click_heading(100)
    gm.keys("-5\n")
    assert [gm.left(name)[0] for name in GOBLINS] == [45] * 6
    gm.keys("z")
    assert shown() == [*GOBLINS, "Wren"]

    for way, first in (("down", "Wren"), ("up", "Goblin 1")):  # they move as one
        gm.page.menus.actions[f"Move {way}"].trigger()
        assert (shown()[0], len(order.selected)) == (first, 6)
    gm.point_at("Goblin 1")
    assert len(order.selected) == 1
    gm.keys("g")
    assert len(order.selected) == 6

    before = order.rows, gm.log
    assert gm.turn.whole_turn.text() == "Play all 6 turns (P)"
    click(gm.turn.whole_turn)  # the one input
    assert gm.turn.whole_turn.text() == "Take over (P)"
    asked = gm.question
    gm.window.close()
    gm = Gm(start(), qtbot)
    assert gm.question == asked
    while gm.question.endswith("Evade?"):  # the player's decisions
        assert gm.question.startswith("Wren is hit")
        gm.keys("n")
    assert gm.question == "Wren rolls for AP" and not gm.turn.whole_turn.isVisible()
    assert all(f"{name}: " in gm.log for name in GOBLINS)
    assert "In all: Wren's Health 5000 → " in gm.log

    assert gm.window.action_undo.text().startswith("&Undo the whole turn of Goblin ×6")
    gm.window.action_undo.trigger()
    assert (gm.page.order.rows, gm.log) == before
    gm.keys("ppn")  # play, take over, and take the hit
    assert not gm.question and gm.turn.actor.text() in GOBLINS
