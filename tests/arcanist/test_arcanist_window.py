"""The Play tab, the Combat page and the aftermath, through their real widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from arpdesk.systems import sheet_of
from arpdesk.systems.arcanist import SYSTEM
from tests.arcanist.fights import foe, make, with_state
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
    totals,
    type_in,
)

ALT = Qt.KeyboardModifier.AltModifier


@pytest.fixture
def opened(start, campaign):
    """Opens the window on the first of some characters, and returns it with the Play tab."""

    def opened(*characters):
        campaign.add("add", characters)
        campaign.save()
        window = start()
        window.characters.open(characters[0].id)
        return window, open_tab(window, "Play")

    return opened


def pick(box, text):
    """Choose from a drop-down, and give the window back the keys that its list has taken."""
    choose(box, text)
    box.window().activateWindow()
    assert QTest.qWaitForWindowActive(box.window())


def log_of(window):
    return "\n".join(line.text for line in window.characters.editor.controller.player.sheet.log)


def click_tile(grid, name):
    QApplication.processEvents()
    place = [each.name for each in grid.actions_shown].index(name)
    QTest.mouseClick(grid, LEFT, pos=grid.card(place).center())
    QApplication.processEvents()


def tile(grid, name):
    return next((each.cost, each.note) for each in grid.actions_shown if each.name == name)


def test_a_routine_turn_takes_four_keys_even_with_another_weapon(opened):
    window, _ = opened(make(race="Human", weapons="Slug pistol, Sabre"))
    keys = [(Key.Key_F5,), (Key.Key_2, ALT), (Key.Key_F6,), (Key.Key_F7,)]
    for key in keys:
        press(window, *key)
    assert "A: Sabre\nA, attack: 3d6" in log_of(window) and log_of(window).endswith("ends the turn")
    assert len(keys) <= 5


def test_a_defence_is_declared_then_rolled_and_every_chance_follows(opened):
    window, tab = opened(make(race="Human", weapons="Riot shield", items="Belt shield", health=40))
    row, box = tab.attacked, window.characters.editor.log_panel.box
    assert tab.pools.meters["health"].label.text() == "Health · checks at 30, 20, 10 and 0"
    assert row.dodge.text() == "Dodge 16%\n−2 to hit" and not row.parry.isEnabled()
    click(row.dodge)
    type_in(box, "miss", enter=True)
    type_in(row.die, "7")
    click(row.block)
    assert "block: 3d6 (7) against 7, succeeds" in log_of(window)
    type_in(row.damage, "12", enter=True)  # the block takes 8, and the energy shield the rest
    assert [meter.points.value() for meter in tab.pools.meters.values()][:2] == [40, 2]
    assert tile(tab.cards.grids["Attacks"], "Riot shield")[1].startswith("Melee 4 (2%)")
    click_tile(tab.wounds.tiles, "Broken leg")
    assert row.dodge.text().startswith("Dodge 5%") and tile(tab.checks.tiles, "Strength") == (
        "7",
        "16%",
    )


def test_a_bad_amount_of_damage_is_named_and_kept(opened):
    window, tab = opened(make(race="Human"))
    type_in(tab.attacked.damage, "lots", enter=True)
    assert "“lots” is no amount" in window.characters.editor.log_panel.refusal.text()
    assert (tab.attacked.damage.text(), log_of(window)) == ("lots", "")


def test_the_targets_circumstances_stay_when_the_weapon_changes(opened):
    window, tab = opened(
        make(race="Human", dexterity=14, ranged=12, weapons="Slug pistol, Rail rifle")
    )
    panel = tab.cards.panel
    pick(panel.circumstances.controls["cover"], "Light")
    type_in(panel.circumstances.controls["distance"], "16", enter=True)
    assert panel.figures.text() == "Needs: 8 (26%) = 12 Ranged − 2 cover − 2 range"
    press(window, Key.Key_2, ALT)
    pick(panel.circumstances.controls["flimsy"], "Yes")
    assert panel.figures.text().startswith("Needs: 9 (38%)")


def test_checks_take_a_skill_a_modifier_and_real_dice_or_are_flat(opened):
    window, tab = opened(make(race="Human", skills="Knots"))
    row = tab.checks
    choose(row.skill, "Knots +2")
    type_in(row.modifier, "1", enter=True)
    assert tile(row.tiles, "Dexterity") == ("12", "74%")  # 160 of 216
    type_in(row.die, "4 4 4")
    click_tile(row.tiles, "Dexterity")
    assert log_of(window).endswith("The Dexterity check succeeds")
    assert tile(row.tiles, "Dexterity") == ("9", "38%")
    click(row.flat)
    type_in(row.needs, "11", enter=True)
    click_tile(row.tiles, "Strength")
    assert log_of(window).endswith("Strength 10 against 11\nThe flat check fails")


def test_adding_and_treating_a_wound_are_steps_of_the_running_fight(opened):
    window, tab = opened(hero := make(race="Human"), other := foe())
    window.combat.lobby.prepare([hero.id, other.id])
    click(window.show_combat)
    click(window.combat.lobby.go)
    click(window.show_characters)
    encounter = window.combat.controller.encounter

    def treat(name):
        click_tile(tab.wounds.tiles, name)
        (menu := QApplication.activePopupWidget()).actions()[0].trigger()
        menu.close()

    click_tile(tab.wounds.tiles, "Broken arm")
    assert (encounter.step.command.kind, encounter.fight.combatant("c1").wounds) == ("gain", [5])
    treat("Broken arm")
    assert (encounter.step.command.kind, encounter.fight.combatant("c1").wounds) == (
        "arcanist_treat",
        [],
    )
    click_tile(tab.wounds.tiles, "Mortal injury")
    for answer, wounds in (("n", [10]), ("y", [])):
        treat("Mortal injury")
        type_in(window.characters.editor.log_panel.box, answer, enter=True)
        assert window.session.campaign.character(hero.id).wounds == wounds


def test_points_beyond_ten_become_xp_and_shields_recharge_after_a_fight(opened, campaign):
    options = SYSTEM.options(protagonist_points=True)
    campaign.change("options", campaign.with_options(SYSTEM, options))
    hero = make(race="Human", items="Belt shield", options={"protagonist_points": True})
    hero = with_state(hero, protagonist_points=9, lost={"energy": 5, "health": 3}, wounds=[5, 9])
    window, _ = opened(hero, other := foe())
    (page := window.combat).lobby.prepare([hero.id, other.id])
    click(window.show_combat)
    click(page.lobby.go)
    click(page.finish)
    type_in(page.aftermath.award_boxes["Protagonist points"][0], "3", enter=True)
    click(page.aftermath.findChild(QCheckBox, "treat"))
    click(page.aftermath.finish)
    after = window.session.campaign.character(hero.id)
    assert (after.protagonist_points, after.xp_earned) == (10, 200 + 2 * 10)
    assert (after.lost, after.wounds) == ({"health": 3}, [9])


def test_the_gm_can_spare_someone_who_is_dying_on_their_feet(opened):
    window, _ = opened(hero := with_state(make(race="Human"), wounds=[10]), other := foe())
    (page := window.combat).lobby.prepare([hero.id, other.id])
    for button in (window.show_combat, page.lobby.go, page.finish):
        click(button)
    choose(next(box for name, box in page.aftermath.fates.rows if name.text() == "A"), "Back up")
    click(page.aftermath.finish)
    assert sheet_of(window.session.campaign.character(hero.id)).conditions == []


def new_character(window, name, weapon):
    window.action("new").trigger()
    choose_game(window, "Arcanist")
    type_in(dialog(window).name, name)
    click(dialog(window).ok)
    choose((build := open_tab(window, "Build")).race.box, "Human")
    click_row(build.talents, "Marksman")
    type_in(open_tab(window, "Gear").pack.search, f"1 {weapon}", enter=True)
    return window.characters.editor.character.id


def test_two_characters_fight_to_the_end_and_the_winner_spends_the_reward(start):
    window = start()
    ids = [new_character(window, name, "Rail rifle") for name in ("Vesna", "Corsair")]
    (page := window.combat).lobby.prepare(ids)
    click(window.show_combat)
    page.order.select(["c2"])
    pick(page.inspector.side, "Foes")
    pick(page.inspector.position.boxes["cover"], "Light")
    type_in(page.lobby.preparation.cards[0].position.boxes["distance"], "11", enter=True)
    click(page.lobby.go)

    def dice(*totals):
        for total in totals:
            type_in(page.turn.question.die, str(total), enter=True)

    assert "Needs: 7 (16%) = 10 Ranged − 2 cover − 1 range" in page.turn.action_text.text()
    press(window, Key.Key_Return)
    press(window, "2")  # the corsair dodges
    dice(7, 8, 4)  # a hit, a failed dodge, and 4 damage
    press(window, "e")
    assert "Needs: 7 (16%) = 10 Ranged − 2 dodge − 1 range" in page.turn.action_text.text()
    press(window, Key.Key_Return)
    press(window, "n")
    dice(8)
    press(window, "e")
    press(window, Key.Key_Return)
    press(window, "n")
    dice(6, 6, 5, 7, 8)  # 16 to 10 crosses two marks, and the second check fails: unconscious
    click(page.finish_now)
    type_in((screen := page.aftermath).award_boxes["XP"][0], "40", enter=True)
    type_in(screen.spoils.money, "100", enter=True)
    click(screen.finish)

    click(window.show_characters)
    window.characters.open(ids[0])
    click(window.characters.editor.advance)
    build = open_tab(window, "Build")
    assert build.xp_left.text() == f"{200 - 30 + 40} XP left"
    click_row(build.talents, "Nimble")
    click(open_tab(window, "Gear").pack.shop)
    type_in(dialog(window).search, "mesh")
    click(dialog(window).ok)
    vesna, corsair = map(window.session.campaign.character, ids)
    assert (vesna.xp_left, vesna.money, totals(vesna)["dodge"], totals(vesna)["dr"]) == (
        180,
        0,
        10,
        2,
    )
    assert (sheet_of(corsair).life.current, corsair.wounds, corsair.play.penalties) == (10, [8], [])


def test_a_one_off_thing_is_made_and_changed_on_the_gear_tab(opened):
    window, _ = opened(make())
    click((pack := open_tab(window, "Gear").pack).custom)
    click((form := dialog(window)).ok)
    assert form.refusal.text() == "Name must not be empty."
    type_in(form.fields.controls["name"].widget, "Old plate")
    choose(form.kind, "Armor")
    type_in(form.fields.controls["dr"].widget, "4")
    click(form.ok)
    assert totals(window.characters.editor.character)["dr"] == 4
    pack.things.setCurrentRow(0)
    click(pack.edit_button)
    type_in(dialog(window).fields.controls["dr"].widget, "6", enter=True)
    who = window.characters.editor.character
    assert (totals(who)["dr"], [who.content[p.entry].name for p in who.gear]) == (6, ["Old plate"])
