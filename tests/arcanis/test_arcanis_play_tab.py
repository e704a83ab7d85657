"""Arcanis in the real window: its Play tab, and a game from the first character to the reward."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from arpdesk.engine import gm_lines
from arpdesk.storage.fights.setup import EncounterSetup
from tests import support
from tests.support import (
    LEFT,
    Key,
    choose,
    choose_game,
    click,
    dialog,
    open_tab,
    press,
    totals,
    type_in,
)
from tests.table import ScriptedFight

ALT = Qt.KeyboardModifier.AltModifier


def make(name, **fields):
    return support.make(name, "arcanis", points=50, **fields)


@pytest.fixture
def playing(start, campaign):
    """Open the first of these characters on its Play tab, and return the window and that tab."""

    def playing(*characters):
        campaign.add("add", characters)
        campaign.save()
        window = start()
        window.open_character(characters[0].id)
        return window, open_tab(window, "Play")

    return playing


def click_card(grid, place):
    QTest.mouseClick(grid, LEFT, pos=grid.card(place).center())


def cards(grid):
    return [f"{each.name}: {each.note}" for each in grid.actions_shown]


def hp(window, name):
    campaign = window.session.campaign
    return campaign.sheet(campaign.find(name)).life.current


def test_a_routine_turn_takes_four_keys_and_ends_on_the_clipboard(playing):
    window, _ = playing(make("A", actions=3))
    for key in (Key.Key_F5, Key.Key_F6, Key.Key_F7, Key.Key_F9):
        press(window, key)
    post = QGuiApplication.clipboard().text()
    assert "15 damage, for 3 actions" in post and "A: HP 25/25 · AC 6" in post
    assert not window.characters.editor.character.in_turn


def test_the_defence_shows_what_a_hit_would_take_and_a_click_gives_the_real_die(playing):
    window, tab = playing(make("A", ac=11, armor="Leather", resists="fire"))
    row = tab.defence
    assert (row.ac.text(), row.odds.text()) == ("AC 13", "Hit on 7 or less (35%)")
    press(window, Key.Key_F4)
    QTest.keyClicks(window.focusWidget(), "15 fire")
    assert row.outcome.text() == "A hit takes 13 HP (15 fire − 2 resisted)"
    for face, left in ((8, 25), (7, 12)):
        QTest.mouseClick(row.faces, LEFT, pos=row.faces.box_of(face).center())
        assert hp(window, "A") == left
    type_in(row.damage, "lots", enter=True)
    assert "“lots”" in window.characters.editor.log_panel.refusal.text()
    window.action("undo").trigger()
    assert hp(window, "A") == 25


def test_the_cards_follow_the_actions_left_the_type_and_a_raised_shield(playing):
    window, tab = playing(make("A", actions=3, shield="yes", caster="yes"))
    press(window, Key.Key_6, ALT)
    choose(tab.attacks.damage_type, "Ice")
    assert cards(tab.attacks.joined)[2] == "Joined ×3: 15 ice damage"
    assert (tab.defence.ac.text(), tab.action_count.text()) == ("AC 8", "2 / 3")
    assert [bool(each.barred) for each in tab.attacks.joined.actions_shown] == [False, False, True]
    click_card(tab.others.grid, 1)
    log = window.characters.editor.log_panel
    assert "one person in a round" in log.refusal.text()
    click_card(tab.attacks.joined, 1)
    assert log.say.text().startswith("10 ice damage")


def test_in_the_gms_fight_a_card_asks_which_teammate_and_no_hidden_foe_is_offered(playing):
    party = [make("A", actions=2, shield="yes"), make("B"), make("C")]
    window, tab = playing(*party)
    campaign = window.session.campaign
    setup = EncounterSetup(campaign)
    encounter = setup.new(campaign.game("arcanis"))
    setup.join(encounter, party)
    setup.join(encounter, [make("Thug", kind="npc", ac=0)], 1)
    setup.join(encounter, [make("Lurker", kind="npc", resists="moonlight")], 1, hidden=True)
    campaign.fights.step(encounter, setup.start)
    window.session.announce_step()
    target = tab.attacks.target
    assert [*map(target.itemText, range(target.count()))] == ["Thug", "Only say it aloud"]
    click_card(tab.others.grid, 1)
    [menu] = tab.others.findChildren(QMenu)
    assert [action.text() for action in menu.actions()] == ["B", "C"]
    menu.actions()[1].trigger()
    menu.close()
    click_card(tab.attacks.joined, 0)
    _, _, guarded, thug, _ = encounter.fight.combatants
    assert thug.left["hp"] == 20
    [shield] = encounter.rules.conditions(encounter.fight, guarded)
    assert shield.title == "Shield 2 from A, until their turn"


def test_a_ship_attacks_crew_by_crew_and_is_repaired_in_the_place_of_a_rest(playing):
    window, tab = playing(make("A", hull="Scout", crew="Cap:captain:2, Pia:pilot:1"))
    log = window.characters.editor.log_panel
    for said in ("10 damage", "5 damage"):
        press(window, Key.Key_F6)
        assert log.say.text().startswith(said)
    press(window, Key.Key_F6)
    assert "no action left" in log.refusal.text()
    type_in(log.box, "-45", enter=True)
    click(tab.repair)
    assert (hp(window, "A"), tab.turn.rest.isVisible()) == (60, False)


def test_the_gms_lines_aim_at_the_selection_and_a_given_shield_ends_at_its_givers_turn():
    table = ScriptedFight(make("A", actions=2), make("B"), make("F", kind="npc")).start()
    gm_lines.run(table.encounter, [table["F"].id], "attack 2 dice 1")
    gm_lines.run(table.encounter, [], "B gain shield from A")
    assert (table["F"].left["hp"], table.end_turn().end_turn()["B"].statuses) == (15, {"shield": 2})
    assert table.end_turn()["B"].statuses == {}


def test_two_characters_are_made_and_fight_and_the_reward_is_spent(start):
    window = start()
    campaign = window.session.campaign
    for name, kind in (("Thug", "NPC"), ("Ana", "Player")):
        window.action("new").trigger()
        choose_game(window, "Arcanis")
        form = dialog(window)
        type_in(form.name, name)
        choose(form.who.findChildren(type(form.build.office))[0], kind)
        choose(form.build.armor.box, "Leather")
        click(form.ok)
    window.action("duel").trigger()
    click(dialog(window).ok)
    window.open_character(campaign.find("Ana").id)
    tab, box = open_tab(window, "Play"), window.characters.editor.log_panel.box

    def play(name, line):
        window.open_character(campaign.find(name).id)
        type_in(box, line, enter=True)

    window.combat.controller.encounter.seed = "a whole game"
    for _ in range(30):
        click_card(tab.attacks.joined, 0)  # the program rolls for an NPC
        if hp(window, "Thug") < 0:
            break
        click(tab.turn.end_turn)
        play("Thug", "attack")
        window.open_character(campaign.find("Ana").id)
        QTest.mouseClick(tab.defence.faces, LEFT, pos=tab.defence.faces.box_of(13).center())
        play("Thug", "end")
        window.open_character(campaign.find("Ana").id)
    assert (hp(window, "Ana"), hp(window, "Thug")) == (25, -5)  # AC 8 is hit on 12
    click(window.show_combat)
    click(window.combat.finish)
    click(window.combat.aftermath.finish)
    assert campaign.find("Ana").points == 1 + 1 / 2
    window.open_character(campaign.find("Ana").id)
    build = open_tab(window, "Build")
    type_in(build.scores["hp"].spin, "26", enter=True)
    assert (totals(campaign.find("Ana"))["hp"], build.points_left.text()) == (26, "½ points left")
