import re
from pathlib import Path

import pytest
from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QDesktopServices

from arpdesk.systems import installed
from tests.support import Key, dialog, press


@pytest.fixture(params=installed())
def playing(request, start, campaign):
    campaign.add("add", [campaign.game(request.param).new("Hero")])
    campaign.save()
    return start(), installed()[request.param]


def test_every_shortcut_is_on_the_page_of_shortcuts(playing):
    window, _ = playing
    for page in ("roster", "combat", "content", "characters"):
        window.action(page).trigger()
    keys = {key.toString() for each in window.findChildren(QAction) for key in each.shortcuts()}
    press(window, Key.Key_F1)
    listed = re.split(r",? |\n", dialog(window).page.toPlainText())
    assert len(keys) > 25 and keys - set(listed) == set()


def test_the_rulings_are_of_the_game_in_view(playing):
    window, game = playing
    window.action("rulings").trigger()
    text = dialog(window).page.toPlainText()
    assert text.startswith(f"{game.name}\n") and "\nRulings" in text and "](" not in text


def test_about_credits_every_game(start):
    (window := start()).action("about").trigger()
    assert all(game.credit in dialog(window).games.text() for game in installed().values())


@pytest.mark.parametrize("has_viewer", [True, False])
def test_the_log_opens_from_help_and_names_qt(start, monkeypatch, has_viewer):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or has_viewer)
    (window := start()).action("log").trigger()
    log = Path(opened[0].toLocalFile())
    assert f"Qt {qVersion()}" in log.read_text(encoding="utf-8")
    assert has_viewer or str(log) in window.banner.message.text()
