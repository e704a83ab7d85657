"""The combat helper, through its real widgets."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QScrollArea

from arpdesk.storage.campaign import Campaign
from arpdesk.systems import sheet_of
from tests.support import (
    CTRL,
    LEFT,
    Key,
    choose,
    click,
    click_row,
    dialog,
    edited,
    make,
    press,
    type_in,
)

NAMED_KEYS = {"\n": Key.Key_Return, ">": Key.Key_Right, "v": Key.Key_Down}
GOBLIN = make("Goblin", kind="npc", lineage="Goblin", health=200)


class Gm:
    def __init__(self, window, qtbot):
        self.window, self.page, self._qtbot = window, window.combat, qtbot
        self.turn = self.page.turn

    def keys(self, keys):
        self.window.activateWindow()
        self._qtbot.waitUntil(self.window.isActiveWindow)
        for key in keys:
            press(self.window, NAMED_KEYS.get(key, key))

    def entry(self, name):
        return next(entry for entry in self.page.order.rows if entry.name == name)

    def left(self, name):
        """Health and AP, as the list shows them."""
        life, _, points = self.entry(name).pools
        return life.current, points.current

    def point_at(self, *names):
        order = self.page.order
        order.clearSelection()
        for name in names:
            rect = order.visualItemRect(order.item(order.rows.index(self.entry(name))))
            QTest.mouseClick(order.viewport(), LEFT, CTRL, rect.center())

    def choose(self, name):
        QApplication.processEvents()
        moves = self.turn.cards
        place = [action.name for action in moves.actions_shown].index(name)
        QTest.mouseClick(moves, LEFT, pos=moves.card(place).center())

    def stand(self, question, answer, *names):
        self.point_at(*names)
        menu = self.page.menus.selection_menu
        menu.aboutToShow.emit()
        habit = [each for each in menu.findChildren(type(menu)) if each.title() == question][-1]
        next(action for action in habit.actions() if action.text() == answer).trigger()

    def cell(self, name, column):
        """Return a cell of the open table of an action on several."""
        return self.turn.open_table.placed[self.entry(name).id, column]

    def boxes(self, name, column):
        return list(self.cell(name, column).boxes.values())

    @property
    def question(self):
        return self.turn.question.title.text() if self.turn.question.isVisible() else ""

    @property
    def log(self):
        return self.page.log.lines.toPlainText()


@pytest.fixture
def gm(start, campaign, qtbot):
    """Prepares a fight through the Add dialog. Everybody rolls real dice."""

    def prepare(*characters, copies=1):
        campaign.add("add", characters)
        campaign.save()
        click((window := start()).show_combat)
        gm = Gm(window, qtbot)
        gm.keys("\n")
        add = dialog(window)
        for character in characters:
            click_row(add.roster, character.name)
        type_in(add.copies, str(copies))
        click(add.ok)
        gm.stand("Dice", "Real dice", *(entry.name for entry in gm.page.order.rows))
        gm.page.order.clearSelection()
        return gm

    return prepare


def holding(character, ap):
    return edited(character, lambda h: setattr(h, "ap", ap))


def test_example_1_a_battle_breakers_turn(gm):
    breaker = make(class_="Battle Breaker", level=2, weapons="One-handed sword", evasion=9)
    gm = gm(breaker, holding(GOBLIN, 1), copies=3)
    gm.keys("\n4\n")
    gm.choose("Taunt")
    gm.keys("a\n")
    for ability in ("Rage", "Primal Crush"):
        gm.choose(ability)
        gm.keys("\n")
    gm.choose("Whirl")
    gm.keys("a\n")
    for row, evasion_roll in (("Goblin 1", "15"), ("Goblin 2", "2"), ("Goblin 3", "2")):
        type_in(gm.boxes(row, "Attack roll")[0], "10")
        choose(gm.boxes(row, "Reaction")[0], "Evade 1 AP")
        type_in(gm.boxes(row, "Reaction")[1], evasion_roll, enter=True)
        if row != "Goblin 1":  # it fails to evade, and loses the duel
            gm.keys("15\n5\n")
    gm.keys("\n")
    assert [gm.entry(f"Goblin {n}").tags for n in (1, 2, 3)] == [
        ("Taunted",),
        ("Taunted", "Knocked Down"),
        ("Taunted", "Knocked Down"),
    ]
    assert [gm.left(f"Goblin {n}") for n in (1, 2, 3)] == [(200, 0), (185, 0), (185, 0)]
    assert gm.turn.points_text.text() == "AP: 0"


def test_example_2_hungering_blade(gm):
    necromancer = holding(make(lineage="Human", class_="Necromancer", level=5, evasion=9), 6)
    gm = gm(necromancer, make("Ogre", kind="npc", health=500))
    gm.keys("\n1\n")
    gm.choose("Unholy Decay")  # which injures the Ogre, and leaves 5 AP
    gm.keys("\ne1\ne")
    assert gm.turn.question.roll.text() == "Roll 2d4 (R)"
    gm.keys("5\n")
    assert gm.turn.points_text.text() == "AP: 10"
    gm.choose("Hungering Blade")
    gm.keys(">>>>")
    assert (gm.turn.odds.columns[4]["Roll a d20 at"], gm.turn.odds.columns[4]["Damage"]) == (
        "+12",
        "197",
    )
    gm.keys("\n2\nn")
    assert "99 Blade + 98 Necrotic" in gm.log
    assert (gm.left("Ogre")[0], gm.left("Terron")[1]) == (480 - 197, 5)


def test_example_3_the_shadow_shot_evades(gm):
    shadow_shot = holding(make(lineage="Human", class_="Shadow Shot", level=10), 5)
    gm = gm(shadow_shot, GOBLIN)
    gm.keys("\n1\n\n18\n")
    assert gm.question == "Terron is hit by a roll of 20. Evade?"
    assert gm.turn.question.choices.buttons[4].text() == "5 AP · 70% (5)"
    gm.keys("5" + "11\n")
    assert "d20 (11) + 5 Evasion + 8 stack = 24, succeeds" in gm.log
    assert gm.left("Terron") == (sheet_of(shadow_shot).life.max, 0)


def test_example_4_the_fuse_warrior_moves(gm):
    gm = gm(make(lineage="Human", class_="Fuse Warrior", level=5))
    gm.keys("\n4\n")
    gm.choose("Move")
    QTest.mouseClick(gm.turn.odds, LEFT, pos=gm.turn.odds.place_of(3).center())
    click(gm.turn.do)
    assert "25 ft, stacked to 45 ft" in gm.log
    assert gm.turn.points_text.text() == "AP: 0"


def test_a_routine_attack_takes_three_keys(gm):
    gm = gm(make(evasion=9, abilities="Sure Strike"), holding(GOBLIN, 3), copies=2)
    gm.stand("Dice", "The program rolls", "Terron")
    gm.stand("Evade", "Never", "Goblin 1", "Goblin 2")
    gm.keys("\n")
    gm.keys("2v\n")
    assert "Terron: Plain attack at Goblin 2" in gm.log
    assert gm.question == ""


def test_bad_input_gets_a_reason_in_place_and_the_cost_can_be_overruled(gm):
    gm = gm(make(evasion=9), GOBLIN)
    gm.keys("\n5\n")
    assert (gm.page.refusal.text(), gm.question) == ("A d4 shows 1 to 4.", "Terron rolls for AP")
    gm.keys("1\n>>\n")
    assert (gm.page.refusal.text(), gm.question) == ("That needs 3 AP, and Terron has 1.", "")
    click(gm.page.allow)
    assert gm.question == "Terron rolls Plain attack at Goblin"


def test_digits_go_to_the_die_wherever_the_focus_is(gm):
    gm = gm(make())
    gm.keys("\n")
    gm.point_at("Terron")
    gm.keys("3\n")
    assert gm.left("Terron")[1] == 3


def test_willpower_is_a_button_on_the_latest_step(gm):
    gm = gm(make(willpower=1))
    gm.keys("\n1\n")
    [button] = gm.turn.offers.buttons
    assert button.text() == "Reroll Terron's 1 (W)"
    click(button)
    gm.keys("4\n")
    assert gm.left("Terron")[1] == 4


def test_the_quick_path(gm):
    gm = gm(GOBLIN, copies=3)
    gm.point_at("Goblin 1", "Goblin 3")
    gm.keys("-35 blade\n")
    gm.keys("+20\n")
    assert [gm.left(f"Goblin {n}")[0] for n in (1, 2, 3)] == [185, 200, 185]
    gm.keys("/3d1+2\n")
    assert "Rolled 3d1 (1, 1, 1) + 2 = 5" in gm.log
    assert gm.page.stage.text() == "Not started"


def test_undo_goes_back_one_answer_at_a_time(gm):
    gm = gm(make(evasion=9), holding(GOBLIN, 1))
    gm.keys("\n2\n\n15\n1" + "3\n")
    questions = []
    for _ in range(4):
        press(gm.window, Key.Key_Z, CTRL)
        questions.append(gm.question)
    assert questions == [
        "Goblin's Evasion Roll",
        "Goblin is hit by a roll of 15. Evade?",
        "Terron rolls Plain attack at Goblin",
        "",
    ]
    assert "Plain attack" not in gm.log
    for _ in range(4):
        press(gm.window, Key.Key_Y, CTRL)
    assert gm.left("Goblin") == (190, 0)


def test_killed_in_mid_attack_it_reopens_on_the_same_question(gm, start, qtbot):
    gm = gm(make(evasion=9), holding(GOBLIN, 1), copies=2)
    gm.keys("\n2\nv\n15\n")
    qtbot.waitUntil(lambda: gm.window.session.campaign.is_saved)
    second = Gm(start(), qtbot)  # the first window is never told to close
    assert second.question == "Goblin 2 is hit by a roll of 15. Evade?"
    assert (second.page.order.rows, second.log) == (gm.page.order.rows, gm.log)


def test_improvising_hiding_and_the_players_window(gm):
    gm = gm(make(), GOBLIN)
    click(gm.page.add)
    add = dialog(gm.window)
    type_in(add.name, "Assassin")
    type_in(add.spins["health"], "77")
    type_in(add.spins["evasion"], "12")
    click(add.hidden)
    click(add.ok)
    assert (gm.left("Assassin")[0], gm.entry("Assassin").initiative) == (77, "12")
    gm.keys("\n")
    gm.point_at("Goblin")
    gm.keys("-123\n")
    click(gm.page.log.players)
    players = gm.page.players_window
    assert [entry.text for entry in players.order.rows] == [
        "Goblin, badly hurt",
        "Terron, Health 50/50, AP 0/10",
    ]
    assert "Goblin takes 123" in players.log.toPlainText()
    assert not {"Assassin", "77", "200"} & set(players.log.toPlainText().split())


@pytest.mark.parametrize(
    "command", ["Copy the players' log", "Copy the turn for Discord", "Copy the turn as BBCode"]
)
def test_what_is_copied_for_the_players_lacks_the_encounters_name(gm, command):
    gm = gm(make(), GOBLIN)
    type_in(gm.page.lobby.name, "The butler did it", enter=True)
    gm.keys("\n")
    gm.page.menus.actions["Copy the log as Markdown"].trigger()
    assert "The butler did it" in QApplication.clipboard().text()
    gm.page.menus.actions[command].trigger()
    assert "Goblin" in (copied := QApplication.clipboard().text())
    assert "butler" not in copied


def test_the_gm_can_overrule_anything_even_in_mid_attack(gm):
    gm = gm(make(evasion=9), GOBLIN)
    gm.keys("\n2\n\no")
    gm.keys("8\nc")
    type_in(dialog(gm.window).search, "knock", enter=True)
    assert "d20 +5 against" in gm.turn.question.detail.text()
    gm.keys("2\n")
    assert gm.entry("Goblin").tags == ("Out",)
    assert gm.page.over.isVisible()
    gm.point_at("Goblin")
    gm.page.menus.actions["Revive"].trigger()
    gm.keys("f")
    assert (gm.left("Goblin")[0], gm.entry("Goblin").tags) == (1, ("Fled",))


def test_an_edit_of_a_sheet_in_mid_fight_costs_nobody_the_fights_wounds(gm):
    gm = gm(make(head="medium"), make("Wren"))
    gm.keys("\n2\n")
    gm.point_at("Terron", "Wren")
    gm.keys("-15\n")
    campaign = gm.window.session.campaign
    campaign.edit("", campaign.find("Wren").id, lambda hero: setattr(hero, "ap", 1))
    click(gm.page.finish)
    end = gm.page.aftermath
    assert [(row.title, row.checked) for row in end.sheets.rows] == [
        ("Terron", True),
        ("Wren", True),
    ]
    click(end.findChild(QCheckBox, "repair"))
    assert end.sheets.rows[0].detail == "Head 0 → 10"
    click(end.finish)
    gm.window.close()
    assert [Campaign().find(name).health_lost for name in ("Terron", "Wren")] == [5, 15]


def test_several_encounters_are_kept_and_a_deleted_one_comes_back(gm, start):
    gm = gm(GOBLIN, copies=2)
    type_in(gm.page.lobby.name, "Ambush at the ford", enter=True)
    gm.page.menus.actions["Run it again"].trigger()
    gm.page.menus.actions["Delete it"].trigger()
    assert len(gm.page.controller.summaries()) == 1
    click(gm.window.banner.act)
    gm.window.close()
    assert [each.name for each in start().combat.controller.summaries()] == [
        "Ambush at the ford",
        "Ambush at the ford (copy)",
    ]


def test_the_log_copies_as_markdown_with_names_as_text(gm):
    gm = gm(make("*Bo*"))
    gm.keys("\n2\n")
    click(gm.page.log.copy)
    assert (
        "## Round 1\n\n### \\*Bo\\*\n- AP: 0 held + 1d4 (2) = 2" in QApplication.clipboard().text()
    )


def test_sending_to_combat_dice_and_duels_outside_a_fight(window):
    click(window.characters.editor.to_combat)
    assert [combatant.name for combatant in window.combat.controller.fight.combatants] == ["Terron"]

    window.action("dice").trigger()
    type_in(dialog(window).notation, "2d1+3", enter=True)
    assert dialog(window).outcome.text() == "2d1 (1, 1) + 3 = 5"
    dialog(window).reject()

    next(each for each in window.characters.editor.commands if "uel" in each.text()).trigger()
    duel = dialog(window)  # Terron's Strength 7 against Brakka's 3
    type_in(duel.challenger_die, "6")
    type_in(duel.defender_die, "10", enter=True)
    assert duel.outcome.text().endswith("= 13\nBrakka wins the duel")


@pytest.mark.parametrize("size", [(1280, 720), (960, 540)])
def test_the_page_fits(gm, size):
    gm = gm(make("W" * 80, class_="Battle Breaker", level=20, willpower=1), GOBLIN, copies=6)
    gm.window.resize(*size)
    gm.keys("\n1\n" + "e1\n" * 6 + "8\n")
    QApplication.processEvents()
    assert gm.window.size().toTuple() == size
    assert gm.turn.do.isVisible()
    for area in gm.page.findChildren(QScrollArea):
        assert area.horizontalScrollBar().maximum() == 0


def test_quick_damage_can_be_typed_while_a_die_is_asked_for(gm):
    gm = gm(make(evasion=9), GOBLIN)
    gm.keys("\n2\n\n" + "-35 fire\n" + "+20\n")
    assert (gm.left("Goblin")[0], gm.entry("Goblin").tags) == (185, ())
    assert gm.question == "Terron rolls Plain attack at Goblin"


def test_an_attack_on_a_friend_needs_insisting_and_escape_backs_out(gm):
    gm = gm(make(evasion=9), GOBLIN)
    gm.keys("\n2\n")
    gm.point_at("Terron")
    gm.keys("\n")
    assert (gm.page.refusal.text(), gm.question) == ("Terron is no foe of Terron.", "")
    click(gm.page.allow)
    press(gm.window, Key.Key_Escape)
    assert (gm.question, gm.left("Terron")[1]) == ("", 2)
