"""The aftermath, through its real widgets."""

from PySide6.QtWidgets import QApplication, QCheckBox, QScrollArea, QSpinBox

from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine.commands import ApplyTyped, SetTreasure
from tests.storage.test_aftermath import do, owned
from tests.storage.test_aftermath import start as start_fight
from tests.support import CTRL, Key, choose, click, click_row, make, press, type_in

NAMES = ("Terron", "Maelis", "Wren", "Odile", "Brannoch")


def chip(row, text):
    return next(button for button in row.buttons if button.text().startswith(text))


def test_five_players_settle_up_on_one_screen_and_undo_reopens_the_fight(start, campaign):
    party = [make(name, id=name, armor="medium", willpower=1, money=20) for name in NAMES]
    goblin = make("Goblin", kind="npc", weapons="Dagger", money=0)
    fight = start_fight(campaign, [*party, make("Maur", id="Maur", kind="npc")], [goblin] * 4)
    fight.do(
        "treasure", SetTreasure(Treasure(money=101).with_typed(fight.game, "2 healing potions"))
    )
    do(campaign, fight, ApplyTyped(["c1", "c2", "c4", "c5"], "-15 head"))
    do(campaign, fight, ApplyTyped(["c3", "c7", "c8", "c9", "c10"], "-99 psychic"))
    campaign.save()
    window = start()
    window.resize(1280, 720)
    click(window.show_combat)
    page, campaign = window.combat, window.session.campaign
    click(page.finish)
    screen = page.aftermath
    fates, spoils = screen.fates, screen.spoils

    assert screen.sheets.rows[2].tag == "dying"
    click(fates.roll_dying)
    type_in(fates.die, "21", enter=True)
    assert screen.refusal.text() == "A d20 shows 1 to 20."
    type_in(fates.die, "3", enter=True)
    assert "1 of 3" in fates.title.text() and not screen.finish.isEnabled()
    press(window, Key.Key_Z, CTRL)
    assert "1 of 3" not in fates.title.text()
    type_in(fates.die, "3", enter=True)
    click(fates.choices.buttons[0])  # Willpower rerolls it
    type_in(fates.die, "12", enter=True)
    choose(next(box for name, box in fates.rows if name.text() == "Maur"), "Fled")

    type_in(spoils.count, "1")
    click(chip(spoils.takers, "Wren"))
    click(chip(spoils.takers, "Odile"))
    click(chip(spoils.takers, "Split"))  # the daggers are selected by now
    type_in(spoils.found, "wolf pelt", enter=True)
    click(chip(spoils.takers, "Brannoch"))
    type_in(screen.award_boxes["Level"][0], "1", enter=True)
    click(screen.findChild(QCheckBox, "repair"))
    type_in(screen.findChild(QSpinBox, "repair_price"), "4", enter=True)
    click_row(screen.sheets, "Maelis")
    assert spoils.pot.text() == "101 found makes 25 or 26 each."
    click_row(screen.sheets, "Maelis")
    assert screen.sheets.rows[0].detail == (
        "Gets 21 money, Dagger, Level +1\nPays 4 · Head 0 → 10 · Money 20 → 37"
    )
    QApplication.processEvents()
    assert (window.width(), window.height()) == (1280, 720)
    for area in (screen.sheets, *screen.findChildren(QScrollArea)):
        assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0

    click(screen.back)
    assert page.isVisible() and campaign.character("Wren").life == "dying"
    click(page.finish)
    click(screen.finish)
    wren = campaign.character("Wren")
    assert (wren.life, wren.level, wren.willpower_spent, wren.money) == ("up", 2, 1, 40)
    assert owned(wren)["Healing potion"] == 1 and campaign.character("Maur").status == "fled"
    assert page.isVisible() and page.controller.fight.status == "ended"
    window.action("undo").trigger()
    assert page.turn.isVisible() and campaign.character("Wren").life == "dying"
    click(page.finish)
    assert screen.isVisible() and screen.award_boxes["Level"][0].value() == 1


def test_a_restart_keeps_the_choices_and_an_ended_fight_reopens(start, campaign):
    start_fight(campaign, [make(id="t", money=0)], [make("Goblin", kind="npc")])
    campaign.save()

    def restart(old=None):
        assert not old or old.close()
        click((window := start()).show_combat)
        return window, window.combat

    window, page = restart()
    click(page.finish)
    type_in(page.aftermath.findChild(QSpinBox, "money"), "30", enter=True)
    type_in(page.aftermath.story, "A truce")
    window, page = restart(window)
    click(page.finish)
    assert page.aftermath.story.toPlainText() == "A truce"
    click(page.aftermath.finish)
    click(page.lobby.reopen)
    assert window.session.campaign.character("t").money == 0
    click(page.finish)
    click(page.aftermath.finish)
    window, page = restart(window)
    click(page.lobby.reopen)
    assert page.turn.isVisible() and window.session.campaign.character("t").money == 30
