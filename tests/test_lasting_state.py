"""What play leaves on a sheet lasts in every game, and is in a copy of the sheet."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from arpdesk import systems
from arpdesk.gui.characters.game_view import plain_play_tab
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.toolkit.ledger import LedgerCharacter
from tests.support import CTRL, Key, click, press, type_in
from tests.test_duels import DUEL, enrol, rivals
from tests.test_fillable import fill

LINES = "turn", "-9", "gain Winded:", "counter arrows 7"


@pytest.fixture(params=systems.installed())
def ann(request):
    enrol(*(both := rivals(request.param)))
    return both[0]


def state(cli):
    shown = json.loads(cli("show", "Ann", "--json"))
    return shown["pools"], [each["name"] for each in shown["conditions"]], shown["counters"]


def test_the_state_of_play_travels_in_the_file_and_merges(ann, cli, monkeypatch, tmp_path):
    unhurt = state(cli)[0]
    cli("export", "Ann", "-o", "before.json")
    cli("play", "Ann", *LINES)
    pools, conditions, counters = played = state(cli)
    assert pools != unhurt and (conditions, counters) == (["Winded"], {"arrows": 7})
    cli("export", "Ann", "-o", "after.json")
    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "gm"))
    cli("import", "before.json")
    cli("play", "Ann", "gain Cursed:")
    for _ in range(2):
        cli("import", "after.json", "--take", "merge")
    told = " ".join(Campaign().find("Ann").log)
    assert told.count("gains Cursed") == told.count("gains Winded") == 1
    assert (state(cli)[0], sorted(state(cli)[1])) == (pools, ["Cursed", "Winded"])
    cli("import", "after.json", "--take", "wear")
    assert state(cli) == played


def test_filling_in_a_pool_keeps_the_rest_of_the_state(ann, cli):
    cli("play", "Ann", *LINES)
    played = Campaign().find("Ann")
    filled, remarks = fill(played, **{next(iter(systems.sheet_of(played).pools)): "3"})
    sheet = systems.sheet_of(filled)
    assert (sheet.life.current, [each.name for each in sheet.conditions]) == (3, ["Winded"])
    assert filled.in_turn and not remarks


def test_a_copy_of_the_sheet_has_its_present_state(ann, cli, start):
    cli("play", "Ann", *LINES)
    sheet, window = systems.sheet_of(Campaign().find("Ann")), start()
    for style in ("markdown", "text", "discord", "bbcode"):
        window.action(f"copy_{style}").trigger()
        copied = QApplication.clipboard().text()
        assert copied.count("Winded") == 1 and "arrows" in copied
        assert all(pool.text in copied for pool in sheet.pools.values() if pool.max)
    assert "Winded" in cli("show", "Ann", "--markdown")


def test_a_fights_end_clears_a_small_games_statuses_and_keeps_its_wounds(ann, cli):
    if not isinstance(ann, LedgerCharacter):
        pytest.skip("its conditions have durations of their own")
    cli("play", "Ann", "gain Winded:", "new fight")
    assert state(cli)[1] == []
    cli("duel", "Ann", "Bob")
    life = next(iter(state(cli)[0]))
    cli("play", "Ann", "gain Winded:", f"-2 {life}")
    assert state(cli)[1] == ["Winded"]
    Aftermath(campaign := Campaign(), campaign.encounters.find(DUEL)).end()
    campaign.save()
    pools, conditions, _ = state(cli)
    assert (pools[life]["max"] - pools[life]["current"], conditions) == (2, [])


def test_the_play_tab_takes_a_line_names_a_bad_one_and_undoes(ann, start):
    window = start()
    press(window, Key.Key_K, CTRL)
    editor, side = window.characters.editor, window.characters.editor.log_panel
    for line in ("gain Winded:", "trun"):
        QTest.keyClicks(window.focusWidget(), line)
        press(window, Key.Key_Return)
    assert [each.name for each in editor.sheet.conditions] == ["Winded"]
    assert "Did you mean “turn”?" in side.refusal.text()
    side.undo.click()
    assert editor.sheet.conditions == []


def test_the_plain_play_tab_serves_any_game(ann, start, qtbot):
    controller = start().characters.editor.controller
    qtbot.addWidget(tab := plain_play_tab(controller, None))
    tab.show()
    click(tab.turn.start_turn)
    assert controller.character.in_turn and tab.turn.end_turn.isEnabled()
    type_in(tab.pools.meters[next(iter(controller.sheet.pools))].points, "3", enter=True)
    assert controller.sheet.life.current == 3
    logged, attack = len(controller.player.sheet.log), tab.cards.panel.action.name
    click(tab.cards.panel.roll)
    assert attack in controller.player.sheet.log[logged].text
