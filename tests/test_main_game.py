"""A campaign names its main game, and commands and dialogs start from it."""

from pathlib import Path

import pytest

from arpdesk import systems
from arpdesk.storage.campaign import Campaign
from tests.support import choose, click, dialog, type_in

FIRST, *_, LAST = [*systems.installed()] * 2
NAME = systems.installed()[LAST].name
pytestmark = pytest.mark.skipif(FIRST == LAST, reason="there is only one game")


def test_commands_start_from_the_main_game(cli):
    cli("campaign", "new", "Ours", "--game", LAST)
    assert cli("campaign", "game") == f"The main game is {NAME}.\n"
    cli("new", FIRST, "Guest")
    cli("new", "Ann")
    cli("new", "Bob", "player=Sam", "tags=new")
    Path("list.csv").write_text("name,player\nCat,Kim\n")
    cli("import", "list.csv")
    games = {row.name: row.system for row in Campaign().roster()}
    assert games == {"Guest": FIRST, "Ann": LAST, "Bob": LAST, "Cat": LAST}
    assert (Campaign().find("Bob").player, Campaign().find("Bob").tags) == ("Sam", ["new"])


def test_a_mistake_is_not_taken_for_a_name(cli):
    assert "supported game" in cli("new", "Ann", fails=True)
    assert "supported game" in cli("campaign", "game", "chess", fails=True)
    cli("campaign", "game", LAST)
    assert "Give a name" in cli("new", FIRST, fails=True)
    assert "supported game" in cli("new", FIRST + "x", "Ann", fails=True)
    assert cli("campaign", "game", "none") == "The campaign names no main game.\n"
    assert not Campaign().roster()


def test_a_main_game_that_was_removed_is_passed_over(campaign):
    campaign.change("set", {"": campaign.settings.model_copy(update={"main_game": "chess"})})
    assert campaign.main_game.id == FIRST


def test_dialogs_start_from_the_main_game_and_not_the_open_character(window):
    click(window.show_campaign)
    choose(window.campaign.main_game, NAME)
    click(window.show_characters)
    assert window.characters.game.id == FIRST
    for action in ("new", "examples", "blank"):
        window.action(action).trigger()
        assert dialog(window).games.current_id == LAST
        dialog(window).reject()
    window.action("npcs").trigger()
    assert dialog(window).games.currentData() == LAST
    dialog(window).reject()
    for page in (window.show_content, window.show_combat):
        click(page)
        assert window.game.id == LAST
    click(window.show_campaign)
    window.action("undo").trigger()
    assert window.campaign.main_game.currentData() == ""


def test_a_new_campaign_names_its_game_and_welcomes_with_its_examples(start, qtbot):
    window, folders = start(), []
    window.session.switch_requested.disconnect()
    window.session.switch_requested.connect(folders.append)
    window.campaign_menu.aboutToShow.emit()
    next(each for each in window.campaign_menu.actions() if "New" in each.text()).trigger()
    type_in(dialog(window).name, "Ours")
    choose(dialog(window).main_game, NAME)
    click(dialog(window).ok)
    assert Campaign(folders[0]).named_game == LAST
    window.session.campaign.name_main_game(LAST)
    first = systems.examples(game := systems.system(LAST), game.options())[0]
    qtbot.waitUntil(lambda: first.name in [row.title for row in window.characters.examples.rows])
