"""Tainted Arena through the window's real widgets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QScrollArea

from arpdesk import systems
from tests.support import (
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
from tests.tainted_arena.fights import make

ALT = Qt.KeyboardModifier.AltModifier
WARRIOR = {"race": "Human", "primary": "Warrior", "secondary": "Rogue"}


def opened(start, campaign, **fields):
    campaign.add("add", [make(**WARRIOR | fields)])
    campaign.save()
    window = start()
    return window, open_tab(window, "Play")


def chip(row, text):
    return next(button for button in row.buttons if button.text().startswith(text))


def pools(window):
    return tuple(pool.current for pool in window.characters.editor.sheet.pools.values())


def test_a_boost_an_attack_and_the_post_take_five_keys(start, campaign):
    window, tab = opened(start, campaign, right_arm="Broadsword")
    assert list(tab.cards.grids) == ["Boosting phase", "Offensive phase"]
    for key in [(Key.Key_F5,), (Key.Key_1, ALT), (Key.Key_F6,), (Key.Key_F7,), (Key.Key_F9,)]:
        press(window, *key)
    post = QGuiApplication.clipboard().text()
    assert "[b]A: Battle Cry (Boosting phase)[/b]" in post
    assert "[b]A: Broadsword (Offensive phase)[/b]" in post and "1d22 (" in post  # 10 + 2 + 6 + 4
    assert post.endswith("A: EP 35/35 · LP 10/10 · Eva 17 · Battle Cry\n")


def test_the_example_warriors_turn_needs_no_scrolling(start, campaign):
    game = campaign.game("tainted-arena")
    campaign.add("add", systems.examples(game, game.options())[:1])
    campaign.save()
    window = start()
    roll = open_tab(window, "Play").cards.panel.roll
    [area] = (each for each in window.findChildren(QScrollArea) if each.isAncestorOf(roll))
    assert area.viewport().rect().contains(roll.mapTo(area.viewport(), roll.rect().bottomRight()))


def test_a_posted_attack_is_previewed_taken_and_heads_the_next_post(start, campaign):
    window, tab = opened(start, campaign, primary="Priest", primary_level=4, sp=5, ep=30)
    row = tab.attacked
    type_in(row.total, "17", enter=True)
    assert row.outcome.text() == "It misses A's Eva of 17."
    type_in(row.total, "18")
    type_in(row.damage, "9")
    assert row.outcome.text() == "A takes 9 − 1 DR = 8."
    press(window, Key.Key_Return)
    click(chip(window.characters.editor.log_panel.choices, "React for 1 SP"))
    choose(tab.reaction, "Never")
    type_in(row.damage, "3")
    click(row.interpose)
    assert pools(window) == (30 - 8 - 2, 14, 4)
    click(tab.turn.start_turn)
    click(tab.turn.copy_post)
    assert "A is attacked: 18 for 9 Sharp" in QGuiApplication.clipboard().text()


def test_a_summon_is_played_from_its_card(start, campaign):
    window, tab = opened(start, campaign, primary="Summoner")
    tab.cards.choose("call-wolf")
    [card] = tab.summons.cards
    assert (card.ep.text(), card.lp.text()) == ("EP 12/12", "LP 4/4")
    click(chip(card.chips, "Rend: 1d8+7"))
    assert "A's Wolf: Rend" in "".join(window.characters.editor.character.log)
    click(chip(card.chips, "Dismiss"))
    assert not tab.summons.isVisible()


def test_gear_is_moved_made_and_sold_and_the_house_pays(start, campaign):
    fields = {"right_arm": "Dirk", "left_arm": "Targe", "house": "Crow & Key", "house_pay": 15}
    window, tab = opened(start, campaign, **fields)
    click(tab.house_pay)
    editor, gear = window.characters.editor, open_tab(window, "Gear")
    click(gear.pack.custom)
    type_in(dialog(window).numbers["atk"], "7")
    type_in(dialog(window).name, "Old fang", enter=True)
    choose(gear.right_arm, "Old fang")
    assert editor.sheet.attributes["atk"].value == 10 + 2 + 7
    click_row(gear.pack.things, "Dirk", 14)  # its tick box: it takes the other weapon's place
    assert (gear.right_arm.currentText(), gear.left_arm.currentText()) == ("Dirk", "Targe")
    click(gear.pack.sell)
    click(dialog(window).ok)
    assert editor.character.money == 100 + 15 + 7


def new_fighter(window, name, weapon):
    window.action("new").trigger()
    if dialog(window).FORM == "characters/games":
        choose_game(window, "Tainted Arena")
    page = dialog(window)
    type_in(page.name, name)
    for field, entry in WARRIOR.items():
        choose(getattr(page.build, field).box, entry)
    click(page.ok)
    buy(window, weapon)
    return window.characters.editor.character.id


def buy(window, name):
    click(open_tab(window, "Gear").pack.shop)
    type_in(dialog(window).search, name, enter=True)
    dialog(window).reject()


def attack(window, id, dice):
    click(window.show_characters)
    window.characters.open(id)
    tab = open_tab(window, "Play")
    type_in(tab.cards.panel.die, dice, enter=True)
    return tab


def test_two_new_fighters_duel_to_the_end_and_the_winner_spends_the_reward(start):
    window = start()
    bo, ada = new_fighter(window, "Bo", "Short sword"), new_fighter(window, "Ada", "Cudgel")
    campaign = window.session.campaign
    window.action("duel").trigger()
    click(dialog(window).ok)
    for id, dice in ((ada, "90 15"), (bo, "17"), (ada, "18 15")):  # 15 + 6 Acc − 1 DR, twice
        tab = attack(window, id, dice)
        click(tab.turn.copy_post)
        post = QGuiApplication.clipboard().text()
        if "Victory" not in post:
            click(tab.turn.end_turn)
    assert "Victory goes to Ada." in post
    assert "Bo: EP 0/35 · LP 5/10 · Eva 17 · Critical Stunned" in post

    click(window.show_combat)
    click(window.combat.finish)
    screen = window.combat.aftermath
    assert screen.award_boxes["XP"][0].value() == 50
    type_in(screen.award_boxes["XP"][0], "100", enter=True)
    click(screen.finish)
    assert (campaign.character(ada).money, campaign.character(bo).money) == (90 + 10, 65)

    click(window.show_characters)
    window.characters.open(ada)
    type_in(open_tab(window, "Build").levels["secondary"].spin, "1", enter=True)
    buy(window, "Chain mail")
    editor = window.characters.editor
    assert (editor.character.balance("xp"), editor.character.money) == (0, 10)
    assert (editor.sheet.problems, editor.sheet.attributes["eva"].value) == ([], 15 + 4 + 4)
