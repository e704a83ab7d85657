"""Reading about a class before choosing it, and about a level before reaching it."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from arpdesk.gui.widgets.rows import place_row
from arpdesk.systems import installed
from tests.gui.tour import on_top, settle
from tests.support import (
    LEFT,
    Key,
    choose,
    choose_game,
    click,
    click_row,
    dialog,
    open_tab,
    press,
    row_point,
    type_in,
)


def needs(game):
    return pytest.mark.skipif(game not in installed(), reason=f"{game} is not installed")


def titles(rows):
    return [row.title for row in rows.rows]


def items(box):
    return [box.itemText(n) for n in range(box.count())]


def begin(window, game):
    window.action("new").trigger()
    choose_game(window, installed()[game].name)
    return dialog(window)


@needs("arpijia")
def test_the_wizard_explains_lineages_and_classes_and_keeps_monsters_back(start):
    wizard = begin(start(), "arpijia")
    click(wizard.ok)
    lineages, classes = wizard.lineages, wizard.classes
    assert len(lineages.entries.rows) == 6 and "Goblin" not in titles(lineages.entries)
    click(lineages.creatures)
    assert len(lineages.entries.rows) == 6 + 17
    spider = lineages.entries.viewport().mapTo(wizard, row_point(lineages.entries, "Giant Spider"))
    QTest.mouseMove(wizard.windowHandle(), spider)
    settle()
    assert titles(lineages.about)[0] == "Giant Spider" and len(lineages.about.rows) > 1
    click(lineages.creatures)
    click_row(lineages.entries, "Dwarf")
    click(wizard.ok)

    about = {row.title: row for row in classes.about.rows}
    assert titles(classes.about)[0] == "Battle Breaker"
    assert about["Heavy Strike"].tag == "Level 1"
    assert about["Heavy Strike"].detail.startswith("1 AP. +2 to hit")
    assert about["Shield Bash"].tag == "Level 3, one of 2"
    press(wizard, Key.Key_Down)
    assert titles(classes.about)[0] == "Ranger" and "Aimed Shot" in titles(classes.about)
    assert wizard.summary.text() == "Level 1 Dwarf"  # reading has chosen nothing

    click(wizard.back)
    click(wizard.back)
    choose(wizard.findChild(type(wizard.armor), "kind"), "NPC")
    click(wizard.ok)
    assert "Goblin" in titles(lineages.entries) and lineages.creatures.isHidden()
    wizard.reject()


@pytest.mark.parametrize(
    ("game", "part", "monster"),
    [
        pytest.param(*case, marks=needs(case[0]))
        for case in (
            ("arpijia", "lineage", "Goblin"),
            ("arcanist", "race", "Beast"),
            ("illevar", "class_", "Vermin"),
            ("tainted-arena", "race", "Imp"),
        )
    ],
)
def test_a_player_is_a_monster_only_on_request(start, game, part, monster):
    window = start()
    first = begin(window, game)
    click(getattr(first, "skip", first.ok))
    choice = getattr(open_tab(window, "Build"), part)
    assert monster not in items(choice.box)
    click(choice.browse)
    browser = (asking := dialog(window)).browser
    assert monster not in titles(browser.entries)
    click(browser.creatures)
    click_row(browser.entries, monster)
    assert asking.ok.text() == f"Choose {monster}"
    click(asking.ok)
    assert choice.box.currentText() == monster
    window.action("undo").trigger()
    assert monster not in items(choice.box)


@pytest.mark.parametrize(
    ("game", "part", "name"),
    [
        pytest.param(*case, marks=needs(case[0]))
        for case in (("illevar", "class_", "Knight"), ("tainted-arena", "primary", "Priest"))
    ],
)
def test_a_small_games_class_is_read_in_full_before_and_after_it_is_chosen(start, game, part, name):
    window = start()
    build = begin(window, game).build
    library = build.controller.library
    abilities = [library[id] for ids in library[name.lower()].levels.values() for id in ids]
    click(getattr(build, part).browse)
    browser = (asking := on_top(window)).browser
    click_row(browser.entries, name)
    assert [(r.title, r.detail) for r in browser.about.rows[1:]] == [
        (a.name, a.words) for a in abilities
    ]
    assert not getattr(build.character, part)
    click(asking.ok)
    click(on_top(window).ok)
    tabs = window.characters.editor.tabs
    has_levels = "Levels" in map(tabs.tabText, range(tabs.count()))
    history = open_tab(window, "Levels" if has_levels else "Build").history
    lines = [line for row in history.rows for line in row.detail.splitlines()]
    assert lines == [f"{a.name}: {a.words}" for a in abilities] and len(lines) > 2


@needs("arpijia")
def test_a_level_ahead_gives_the_cost_and_effect_of_each_option(window):
    tab = open_tab(window, "Levels")
    hero = tab.character
    ahead = {n: level for n, level in hero.its_class.levels.items() if n > 5 and level.choose}
    assert ahead
    settle()
    rows = tab.history
    for n, row in enumerate(rows.rows):  # none runs into the next
        needed = place_row(row, rows.viewport().width(), False).height
        assert rows.visualItemRect(rows.item(n)).height() == needed
    for n, level in ahead.items():
        lines = tab.history.rows[n - 1].detail.splitlines()
        for ability in (hero.content[id] for id in level.choose):
            [line] = [line for line in lines if line.startswith(f"• {ability.name}")]
            assert line.endswith(".") and (ability.use == "feature" or f"({ability.ap} AP" in line)
    assert "Heavy Strike (1 AP): +2 to hit, deal 100 (" in tab.history.rows[0].detail


@needs("arpijia")
def test_the_ap_row_keeps_still_through_play(window):
    tab, box = open_tab(window, "Play"), window.characters.editor.log_panel.box
    ap = tab.vitals.ap

    def place():
        settle()
        return ap.mapTo(window, QPoint()), ap.boxes()

    first = place()
    for line in (
        "bank 30",
        "turn dice 4",
        "use Rage",
        "use Heavy Strike dice 14",
        "nonsense",
        "end",
        "-130",
        "-900",
        "revive",
    ):
        type_in(box, line, enter=True)
        assert place() == first, line
    QTest.mouseClick(ap, LEFT, pos=ap.boxes()[4].center().toPoint())
    assert ap.value() == 5 and place() == first
    press(window, Key.Key_2, Qt.KeyboardModifier.AltModifier)
    assert tab.stack.action.name == "Heavy Strike" and place() == first
