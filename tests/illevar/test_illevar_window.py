"""Illevar in the real window. Quill is a level 6 Mage with 30 HP and 25 ability points."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.tour import settle
from tests.illevar.cards import make
from tests.support import (
    CTRL,
    Key,
    choose,
    choose_game,
    click,
    click_row,
    dialog,
    open_tab,
    press,
    type_in,
)

ALT, SHIFT = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ShiftModifier
QUILL = {"class_": "Mage", "level": 6, "abilities": "Mend, Take Cover", "money": 100}
QUILL |= {"weapons": "Oak wand, Rimed staff", "armor": "Woven robe"}
QUILL |= {"items": "Tonic ×2, Fire flask, Sealed letter"}


@pytest.fixture
def window(start, campaign):
    campaign.add("add", [make("Quill", **QUILL)])
    campaign.save()
    return start()


@pytest.fixture
def tab(window):
    assert window.characters.editor.is_playing
    return open_tab(window, "Play")


def names(row):
    return [button.accessibleName() for button in row.buttons]


def tile(row, name):
    return next(button for button in row.buttons if button.accessibleName().startswith(name))


def pick(*texts):
    """Choose an item of the open menu, or of a menu within it."""
    menu = top = QApplication.activePopupWidget()
    for text in texts[:-1]:
        menu = next(each for each in menu.findChildren(QMenu) if each.title() == text)
    action = next(each for each in menu.actions() if each.text().startswith(texts[-1]))
    assert action.isEnabled()
    top.hide()
    action.trigger()


def type_line(window, line):
    type_in(window.characters.editor.log_panel.box, line, enter=True)


def said(window):
    return window.characters.editor.log_panel.say.text()


def pools(tab):
    return tab.vitals.hp.value(), tab.vitals.points.value()


def test_a_routine_turn_takes_four_keys_or_three_with_a_weapon(window, tab):
    for keys in ([Key.Key_F5], [Key.Key_3, ALT], [Key.Key_F6], [Key.Key_F7]):
        press(window, *keys)
    assert (pools(tab), tab.turn.title.text(), tab.character.in_turn) == ((30, 22), "Turn 1", False)
    for keys in ([Key.Key_F5], [Key.Key_F8, SHIFT], [Key.Key_F7]):
        press(window, *keys)
    assert (tab.turn.title.text(), tab.character.in_turn) == ("Turn 2", False)
    assert "# Quill: Rimed staff" in tab.character.log
    press(window, Key.Key_Z, CTRL)
    assert tab.turn.state.text() == "· no action left"


def test_the_whole_table_fits_1280_by_720_and_nothing_moves_in_play(window, tab):
    def places():
        settle()
        return [each.geometry() for each in (tab.slots, tab.hand, tab.items, tab.hand.play_card)]

    before = places()
    for line in ("gain Poison 3", "gain Stun 1", "gain Brawn 2", "turn", "use Mend anyway", "end"):
        type_line(window, line)
        assert places() == before
    assert window.characters.editor.tabs.widget(0).verticalScrollBar().maximum() == 0


def test_cards_show_present_numbers_and_what_they_lack(window, tab):
    type_in(tab.vitals.points, "5", enter=True)
    click(tile(tab.vitals.statuses, "+ Status"))
    pick("Brawn", "Brawn 1")
    hand = tab.hand
    assert names(hand.cards)[0] == "Firebolt+, 2 points: d10 + 4 to hit, d10 + 9 damage, chosen"
    assert names(tab.slots.weapon)[0] == "Oak wand: d10 + 3 to hit, d10 + 2 damage"
    assert hand.outlook.text() == "Damage is d10 + 8 + 1 Brawn. Leaves 3 ability points."
    assert tab.vitals.diamonds.cost == 2
    assert "Needs 1 more point" in tile(hand.cards, "Wildfire").toolTip()
    click(tile(hand.cards, "Wildfire"))
    click(hand.play_card)
    log = window.characters.editor.log_panel
    assert "needs 6 ability points" in log.refusal.text() and pools(tab) == (30, 5)
    click(log.allow)
    assert pools(tab) == (30, 0) and len(names(hand.cards)) == 6  # it stays in the hand
    click(tile(tab.vitals.statuses, "Brawn 1"))
    click(window.characters.editor.advance)
    assert (pools(tab), tab.sheet.conditions) == ((30, 25), [])


def test_every_roll_takes_a_real_die(window, tab):
    type_in(tab.hand.hit_die, "6")
    type_in(tab.hand.damage_die, "3", enter=True)
    assert said(window) == "10 to hit, 11 damage"
    type_in(tab.hand.hit_die, "2")
    click(tile(tab.items.cards, "Fire flask"))
    type_line(window, "5")  # it asks for the die that was left out
    assert said(window) == "6 to hit, 9 damage" and tab.items.count.text() == "2 of 10"
    tab.play.sheet.encounter.seed = "a hit"
    type_in(tab.hand.damage_die, "7")
    click(tile(tab.slots.weapon, "Oak wand"))
    assert said(window).endswith(" to hit, 8 damage")
    type_in(tab.checks.die, "4")
    click(tile(tab.checks.stats, "Speed"))
    assert said(window) == "Speed check 7"
    type_line(window, "gain Stun 3")
    type_in(tab.turn.die, "4 3 6", enter=True)
    assert tab.turn.state.text() == "· no action left"


def test_a_card_for_an_ally_or_for_all_enemies_asks_in_the_bar(window, tab):
    press(window, Key.Key_F4)
    QTest.keyClicks(window.focusWidget(), "9 for 21\r")
    click(tile(tab.hand.cards, "Mend"))
    choose(tab.hand.receiver, "On an ally")
    click(tab.hand.play_card)
    assert (pools(tab), said(window)) == ((10, 23), "The ally: regains 8 HP")
    click(tile(tab.items.cards, "Tonic"))
    click(tile(tab.hand.cards, "Wildfire"))
    type_in(tab.hand.enemies, "3", enter=True)
    click(tab.hand.play_card)
    assert pools(tab) == (20, 17) and said(window).count("Enemy ") == 3


def test_slots_are_filled_from_the_store_and_emptied_into_the_stash(window, tab):
    click(tab.slots.accessory.buttons[0])
    pick("Go to the store")
    type_in((store := dialog(window)).search, "mending", enter=True)
    store.reject()
    assert (tab.character.money, tab.slots.accessory_count.text()) == (10, "1 of 3")
    assert names(tab.vitals.statuses)[0] == "Regen 1 from Mending band, while worn"
    click(tile(tab.slots.armor, "Woven robe"))
    pick("Put in the stash")
    assert window.characters.editor.tabs.cornerWidget().reduction.text() == "0"
    click(tile(tab.slots.armor, "Empty armor slot"))
    pick("Equip Woven robe from the stash")
    click(tile(tab.slots.accessory, "Mending band"))
    pick("Sell")
    click(dialog(window).ok)
    assert (tab.character.money, tab.sheet.conditions, pools(tab)) == (10 + 45, [], (30, 25))


def test_the_storyteller_grants_a_card_and_takes_it_back(window):
    cards = open_tab(window, "Cards")
    click(cards.grant)
    type_in(dialog(window).search, "shield slam", enter=True)
    assert names(open_tab(window, "Play").hand.cards)[-1].startswith("Shield Slam, 3 points")
    click(tile(open_tab(window, "Cards").cards, "Shield Slam"))
    pick("Take this card back")
    assert cards.note.text() == "6 cards, 2 granted"


def test_a_stat_block_is_entered_and_given_a_status_at_the_table(window):
    click(window.show_roster)
    window.action("stat_block").trigger()
    form = dialog(window)
    type_in(form.name, "Spider")
    type_in(form.number_boxes["hp"], "40")
    type_in(form.number_boxes["agility"], "1")  # so it beats Quill's roll of 1
    type_in(form.attacks, "Bite +3 d10+2 (Poison 3)")
    assert not form.resists.isVisible()
    click(form.ok)
    click(window.show_roster)
    window.roster.table.selectAll()
    click(window.roster.to_combat)
    page = window.combat
    click(page.lobby.go)
    type_in(page.turn.question.die, "1", enter=True)  # Quill's initiative; a foe's is rolled
    assert [each.name for each in page.turn.cards.actions_shown] == ["Bite", "Check"]
    click(page.inspector.add_condition)
    type_in((asking := dialog(window)).search, "brawn")
    assert not asking.giver.isVisible()
    type_in(asking.turns, "3", enter=True)
    assert page.inspector.conditions.shown[0].title.text() == "Brawn 3, 3 turns left"


def test_two_characters_are_made_fight_to_the_end_and_spend_the_reward(start):
    window = start()
    for name, class_, weapon in (("Pike", "Scout", "shortbow"), ("Hale", "Knight", "longsword")):
        window.action("new").trigger()
        if hasattr(dialog(window), "games"):
            choose_game(window, "Illevar")
        type_in((new := dialog(window)).name, name)
        choose(new.build.class_.box, class_)
        type_in(new.build.level, "2")
        click(new.ok)
        type_line(window, f"get {weapon}")
    window.action("duel").trigger()
    click(dialog(window).ok)
    page = window.combat

    def enter(*dice):
        for die in dice:
            type_in(page.turn.question.die, str(die), enter=True)

    # Pike has 26 HP. The Longsword deals d10 + 3, and the Shortbow d10 + 2.
    if page.controller.fight.active.name == "Pike":  # the program has rolled initiative
        click(page.turn.end_turn)
    for dice in ((9, 10), (9, 4)):  # Hale, and then Pike
        click(page.turn.do)
        enter(*dice)
        click(page.turn.end_turn)
    click(page.turn.do)
    enter(9, 10)
    assert [page.controller.fight.combatant(id).left["hp"] for id in ("c1", "c2")] == [35 - 6, 0]
    click(page.finish)
    assert page.aftermath.award_boxes["Bounty"][0].value() == 2 * 5
    type_in(page.aftermath.award_boxes["Level"][0], "1", enter=True)
    click(page.aftermath.finish)

    click(window.show_characters)
    tab = open_tab(window, "Play")
    assert names(tab.hand.cards)[-1].startswith("Rally") and tab.character.money == 10
    click(tile(tab.items.cards, "Empty item slot"))
    click_row((store := dialog(window)).entries, "Tonic")
    click(store.ok)
    store.reject()
    assert (names(tab.items.cards)[0], tab.character.money) == ("Tonic: Heals 10 HP", 0)
