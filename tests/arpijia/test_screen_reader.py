"""What a screen reader is told, and what it finds in painted widgets.

`tests/gui/test_every_screen.py` checks that every control of every game has a name.
"""

import pytest
from PySide6.QtGui import QAccessible

from arpdesk.core.sheet import Pool
from arpdesk.gui.base.session import Notice
from arpdesk.gui.play.action_grid import CardButton
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.widgets.meters import Bar
from tests.arpijia.test_combat_window import GOBLIN, gm  # noqa: F401  (a fixture)
from tests.arpijia.test_play_tab import play  # noqa: F401
from tests.gui.screen_reader import Role, Text, reading
from tests.gui.tour import settle
from tests.support import Key, click, dialog, drop, make, type_in

# ruff: noqa: F811  (each test takes an imported fixture)


@pytest.fixture
def heard(monkeypatch):
    """Returns what has been announced since it was last called."""
    said = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))

    def heard():
        new, said[:] = "\n".join(said), []
        return new

    return heard


def test_a_banner_is_announced(window, heard):
    window.session.noticed.emit(Notice("The disk is <b>full</b>."))
    assert heard() == "The disk is <b>full</b>."


def test_a_roll_of_the_dice_dialog_is_announced_each_time(window, heard):
    window.action("dice").trigger()
    for _ in range(2):
        type_in((roller := dialog(window)).notation, "3d1+2", enter=True)
        assert heard() == roller.outcome.text() and roller.outcome.text().endswith("5")


def test_a_sheet_announces_its_prompt_and_then_the_result_once(play, heard):
    player = play(strength=7)
    click(player.side.real_dice)
    click(player.chip(player.vitals.attributes, "Strength"))
    assert player.side.question_title.text() in heard() != ""
    player.line("12")
    assert heard().count("1d20 (12) + 7 Strength = 19") == 1
    player.side.refresh()
    assert heard() == ""


def test_a_question_is_announced_with_the_keys_of_its_answers(play, heard):
    player = play(abilities="Primal Crush, Whirl")
    player.line("turn dice 4", "use primal crush", "use whirl targets 3 dice 10")
    said = heard()
    assert "10 to hit" in said and said.endswith("Did it hit?\nIt hit (1)\nIt missed (2)")


def test_a_refusal_is_announced(play, heard):
    play(abilities="Brace").card("Brace")[1]()
    assert "That needs 2 AP, and Hero has 0." in heard()


def test_an_old_log_is_not_read_out(play, start, heard):
    play().line("-10").window.close()
    assert "10" in heard()
    start()
    assert heard() == ""


def test_a_fight_announces_each_prompt_and_what_happens(gm, heard):
    gm = gm(make(evasion=9), GOBLIN)
    heard()
    gm.keys("\n")
    assert gm.question in heard() and gm.question
    before = gm.log
    gm.keys("4\n")
    said = heard()
    assert gm.log != before and gm.log.splitlines()[-1] in said
    gm.page.refresh()
    assert heard() == ""


def test_a_card_can_be_read_and_pressed(gm, qtbot):
    gm = gm(make(abilities="Taunt", evasion=9), GOBLIN)
    gm.keys("\n4\n")
    cards = map(reading, gm.turn.cards.findChildren(CardButton))
    [taunt] = [card for card in cards if card.text(Text.Name).startswith("Taunt, 0 AP")]
    assert taunt.role() == Role.Button and "chosen" not in taunt.text(Text.Name)
    taunt.actionInterface().doAction(taunt.actionInterface().actionNames()[0])
    qtbot.waitUntil(lambda: gm.turn.cards.current == "taunt")
    assert taunt.text(Text.Name).endswith(", chosen")


def test_the_arrows_announce_the_card_that_they_reach(play, heard):
    player = play(abilities="Taunt, Rage")
    [grid] = [g for g in player.tab.findChildren(CardGrid) if g.accessibleName() == "Abilities"]
    grid.setFocus()
    assert heard().startswith("Taunt, 0 AP")
    player.keys(Key.Key_Right)
    said = heard()
    assert said.startswith("Rage, 1 AP") and "2 of " in said


def test_the_figure_has_a_role_and_its_armor_as_a_value(play):
    player = play({"armor_rules": "advanced"}, armor="medium").line("17 for 50 blade dice 20")
    figure = reading(player.vitals.figure)
    assert figure.role() == Role.Graphic and "head broken 0/10" in figure.text(Text.Value)


@pytest.mark.parametrize("left", [30, -5, 60])
def test_a_bar_gives_its_name_and_number_even_outside_its_range(qtbot, left):
    qtbot.addWidget(bar := Bar())
    bar.show_pool(Pool("Health", left, 50))
    face = reading(bar)
    assert (face.role(), face.text(Text.Name)) == (Role.ProgressBar, "Health")
    assert face.valueInterface().currentValue() == left


def toggle(button):
    """A screen reader's first action on a button that stays down, for which Qt sends no click."""
    reading(button).actionInterface().doAction("Toggle")


def test_a_screen_reader_can_change_the_page_and_the_filter(window):
    toggle(window.show_roster)
    roster = window.roster
    assert roster.isVisible()
    everyone = roster.table.model().rowCount()
    toggle(roster.filters.pcs)
    pcs = roster.table.model().rowCount()
    toggle(roster.filters.npcs)
    assert 0 < pcs < everyone == pcs + roster.table.model().rowCount()


def test_a_screen_reader_can_say_that_a_list_has_no_headers(window, tmp_path):
    (path := tmp_path / "npcs.csv").write_text("name,system\nGuard,arpijia\nCook,arpijia\n")
    drop(window, path)
    preview = dialog(window)
    settle(lambda: "2 rows" in preview.source.text())
    toggle(preview.has_header)
    settle()
    assert "3 rows" in preview.source.text()
