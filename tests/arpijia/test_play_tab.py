"""The Play tab, through its real widgets. Expected values come from the rules."""

from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from arpdesk.storage.campaign import Campaign
from arpdesk.systems.arpijia.play.creature import Creature
from tests.support import CTRL, LEFT, Key, choose, click, dialog, make, open_tab, press, type_in
from tests.test_formats import FOLDERS

ALT = Qt.KeyboardModifier.AltModifier


class Player:
    """Works the Play tab of the open character. `line` and `keys` use nothing but the keyboard."""

    def __init__(self, window):
        self.window, self.tab = window, open_tab(window, "Play")
        self.side = window.characters.editor.log_panel
        self.vitals = self.tab.vitals
        self.keys(Key.Key_K, modifier=CTRL)

    def keys(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            press(self.window, key, modifier)
        return self

    def line(self, *lines):
        for line in lines:
            QTest.keyClicks(self.window.focusWidget(), line)
            self.keys(Key.Key_Return)
        return self

    def card(self, name):
        QApplication.processEvents()
        for cards in (self.tab.attacks, self.tab.abilities, self.tab.items):
            for place, action in enumerate(cards.actions_shown):
                if action.name == name:
                    center = cards.card(place).center()
                    return action, partial(QTest.mouseClick, cards, LEFT, pos=center)
        raise AssertionError(name)

    def chip(self, row, start):
        return next(each for each in row.buttons if each.text().startswith(start))

    @property
    def health(self):
        return int(self.vitals.health.text())

    @property
    def ap(self):
        return self.vitals.ap.value()

    @property
    def said(self):
        return self.side.say.text()

    @property
    def log(self):
        return self.side.log.toPlainText()

    @property
    def conditions(self):
        return [each.text().removesuffix(" ×") for each in self.tab.conditions.buttons[:-1]]


@pytest.fixture
def play(start):
    def play(options=None, **fields):
        window = start()
        window.session.campaign.add("add", [make("Hero", id="h", options=options, **fields)])
        return Player(window)

    return play


def test_a_finished_character_opens_on_play_with_the_keyboard_in_the_command_box(window, start):
    window.close()
    editor = (again := start()).characters.editor
    assert editor.tabs.tabText(editor.tabs.currentIndex()) == "Play"
    assert again.focusWidget() is editor.log_panel.box and not again.characters.roster.isVisible()


def test_an_unfinished_character_opens_on_its_build(start):
    (window := start()).session.campaign.add("add", [make()])
    tabs = window.characters.editor.tabs
    assert tabs.tabText(tabs.currentIndex()) == "Build"


def test_example_1_by_keyboard(play):
    player = play(abilities="Taunt, Rage, Primal Crush, Whirl", strength=3)
    player.line("turn dice 4", "use taunt", "use rage", "use primal crush")
    player.line("use whirl targets 3 dice 10")
    assert (player.said, player.side.question_title.text()) == (
        "15 to hit, 5 Blunt",
        "Did it hit?",
    )
    player.line("n", "11", "y", "17", "y", "12", "y", "9", "y")  # one evades, and two lose the duel
    assert (
        player.log.count("gains Knocked Down") == 2 and "d20 (17) + 3 Strength = 20" in player.log
    )
    assert (player.ap, player.conditions) == (0, ["Rage, until your next turn"])


def test_example_2_by_keyboard(play):
    player = play(abilities="Unholy Decay, Hungering Blade", damage=5)
    player.line("+6 ap", "turn dice 1", "use unholy decay", "end")
    assert player.vitals.die.placeholderText() == "2d4"
    assert player.line("turn dice 5").ap == 10
    player.line("use hungering blade stack 4 injured dice 5")
    assert (player.said, player.ap) == ("17 to hit, 99 Blade and 98 Necrotic", 5)


def test_example_2_by_the_cards(play):
    player = play(abilities="Hungering Blade", damage=5).line("+6 ap", "turn dice 4")
    player.card("Hungering Blade")[1]()
    stack = player.tab.stack
    choose(stack.target, "Target is injured")
    QTest.mouseClick(stack.table, LEFT, pos=stack.table.place_of(4).center())
    assert stack.table.columns[4] == {
        "Extra AP": "4",
        "To hit": "+12",
        "Damage": "197",
        "Cost": "5 AP",
    }
    type_in(stack.die, "5", enter=True)
    assert (player.said, player.ap) == ("17 to hit, 99 Blade and 98 Necrotic", 5)


def test_example_3_in_the_attacked_row(play):
    player = play().line("+5 ap").keys(Key.Key_F4).line("20")
    row = player.tab.attacked
    QTest.keyClicks(row.damage, "45")
    assert row.outcome.text() == "Hit: 20 beats Evasion 5. 45 Physical."
    assert row.evade.text() == "Evade (1 AP) 30%"  # a 15 or more
    type_in(row.extra_ap, "4")
    assert row.evade.text() == "Evade (5 AP) 70%"  # a 7 or more
    type_in(row.die, "11")
    row.evade.setFocus()
    player.keys(Key.Key_Space)
    assert "d20 (11) + 5 Evasion + 8 stack = 24, succeeds" in player.log
    assert (player.health, player.ap, row.reactions.isVisible()) == (50, 0, False)


def test_example_4_by_keyboard(play):
    player = play().line("turn dice 4", "use move stack 3")
    assert "45 ft" in player.log and player.ap == 0


def test_example_6_is_one_line(play):
    player = play({"armor_rules": "advanced"}, armor="medium").line("17 for 50 blade dice 20")
    assert (
        player.health == 10 and "head broken 0/10" in player.vitals.figure.accessibleDescription()
    )


def test_a_failed_evasion_roll_can_be_followed_by_a_block(play):
    player = play({"armor_rules": "advanced"}, shield="buckler").line("+2 ap")
    row = player.tab.attacked
    for box, text in ((row.total, "17"), (row.damage, "40 blade"), (row.die, "2")):
        type_in(box, text)
    assert row.block.text() == "Block (1 AP) 15 gets through"
    click(row.evade)
    click(player.chip(player.side.choices, "Block"))
    assert (player.health, player.ap) == (35, 0)


def test_a_routine_turn_takes_three_keys_or_three_clicks(play):
    player = play().keys(Key.Key_F5, Key.Key_F6)
    assert "to hit, " in player.said
    player.keys(Key.Key_F7)
    for button in (player.vitals.start_turn, player.tab.stack.roll, player.vitals.end_turn):
        click(button)
    assert player.log.count("Plain attack") == player.log.count("ends the turn") == 2


def test_cards_show_present_values(play):
    player = play(abilities="Rage, Sure Strike", damage=5).line("turn dice 4", "use rage")
    player.keys(Key.Key_1, modifier=ALT).keys(Key.Key_Right, modifier=ALT).keys(Key.Key_F6)
    strike, rage = player.card("Sure Strike")[0], player.card("Rage")[0]
    assert (strike.cost, strike.note, player.ap) == ("doubled: 2 AP", "+10 to hit · 50 Blunt", 1)
    assert "once a round" in rage.barred


def test_what_cannot_be_paid_for_is_used_after_a_warning(play):
    player = play(abilities="Brace")
    player.card("Brace")[1]()
    assert (player.conditions, player.side.refusal.text()) == (
        [],
        "That needs 2 AP, and Hero has 0.",
    )
    click(player.side.allow)
    assert player.conditions == ["Brace, until your next turn"]


def test_willpower_rerolls_the_last_die_and_undo_takes_that_back(play):
    player = play(willpower=1).line("turn dice 4", "use plain attack dice 3")
    click(player.vitals.reroll)
    player.line("18")
    assert (player.said, player.vitals.willpower.value(), player.ap) == (
        "18 to hit, 10 Blunt",
        0,
        3,
    )
    assert not player.vitals.reroll.isEnabled()
    player.keys(Key.Key_Z, modifier=CTRL)
    assert (
        player.vitals.willpower.value() == 1 and "3 to hit" in player.log and "18" not in player.log
    )


def test_each_step_is_undone_and_the_state_lasts_across_a_restart(play, start):
    player = play().line("-10", "gain +2 to hit for 3 turns from Mira", "+9 shielding", "-20")
    click(player.side.undo)
    player.window.close()
    again = Player(start())
    assert (again.health, again.conditions) == (
        40,
        ["Shielding 9", "+2 to hit from Mira, 3 turns left"],
    )
    assert (
        again.card("Plain attack")[0].note.startswith("+2 to hit") and "Health 50 → 40" in again.log
    )


def test_a_question_is_cancelled_with_nothing_spent(play):
    player = play(abilities="Drain Life").line("turn dice 4", "use drain life")
    assert player.side.question.isVisible() and player.ap < 4
    player.keys(Key.Key_Escape)
    assert not player.side.question.isVisible() and player.ap == 4


def test_with_real_dice_on_every_roll_is_asked_for(play):
    player = play(strength=7)
    click(player.side.real_dice)
    click(player.chip(player.vitals.attributes, "Strength"))
    assert player.line("12").said == "1d20 (12) + 7 Strength = 19"


def test_conditions_and_counters_by_mouse(play):
    player = play()
    click(player.chip(player.tab.conditions, "+ Condition"))
    menu = player.tab.conditions.findChild(QMenu)
    next(each for each in menu.actions() if each.text() == "Knocked Down").trigger()
    menu.close()
    assert player.card("Plain attack")[0].note.startswith("−5 to hit")
    click(player.chip(player.tab.conditions, "Knocked Down"))
    click(player.chip(player.tab.counters, "+ Counter"))
    type_in(player.side.box, "counter bolts 6", enter=True)
    click(player.chip(player.tab.counters, "bolts 6"))
    assert player.conditions == [] and player.chip(player.tab.counters, "bolts 5")


@pytest.mark.parametrize(("typed", "health"), [("-30", 20), ("50-35", 15), ("7", 7), ("+999", 50)])
def test_health_takes_a_sum_or_a_change(play, typed, health):
    player = play(armor="heavy")
    type_in(player.vitals.health, typed, enter=True)
    assert player.health == health


def test_the_ap_row_keeps_still(play):
    player = play(abilities="Rage")
    widgets = (
        player.vitals.ap,
        player.vitals.start_turn,
        player.vitals.end_turn,
        player.tab.attacks,
    )

    def places():
        for _ in range(3):
            QApplication.processEvents()
        return [(each.mapTo(player.window, each.rect().topLeft()), each.size()) for each in widgets]

    before = places()
    player.line("+10 ap", "turn", "use rage", "use plain attack", "-20")
    assert places() == before


def test_the_command_box_completes_recalls_and_keeps_a_refused_line(play):
    player = play(abilities="Second Wind").line("-45", "turn dice 4")
    box = player.side.box
    QTest.keyClicks(box, "use sec")
    assert (box.text(), box.selectedText()) == ("use second Wind", "ond Wind")
    assert player.keys(Key.Key_Return).health == 45
    assert player.keys(Key.Key_Up, Key.Key_Up).side.box.text() == "turn dice 4"
    player.keys(Key.Key_Escape).line("gain knoked down")
    assert (
        box.text() == "gain knoked down"
        and "Did you mean Knocked Down?" in player.side.refusal.text()
    )


def test_the_log_copies_for_discord_and_a_forum(play):
    player = play().line("turn dice 4", "use plain attack dice 9")
    for words, wanted in (
        ("turn for Discord", "**Hero: Plain attack"),
        ("log for a forum", "[i]9 to hit"),
    ):
        next(a for a in player.side.copy.menu().actions() if words in a.text()).trigger()
        assert wanted in QApplication.clipboard().text()


def test_the_sheet_and_the_gms_page_show_one_fight(play):
    player = play()
    window = player.window
    click(window.characters.editor.to_combat)
    click(window.show_combat)
    page = window.combat
    click(page.lobby.go)
    click(window.show_characters)
    assert "rolls for AP" in player.side.question_title.text()
    type_in(player.side.box, "3", enter=True)
    player.line("-20")
    click(window.show_combat)
    hero = page.controller.fight.combatant("c1")
    assert (hero.body.health, hero.ap) == (30, 3)
    page.order.select(["c1"])
    type_in(page.box, "-5", enter=True)
    click(window.show_characters)
    assert player.health == 25
    player.keys(Key.Key_K, Key.Key_Z, Key.Key_Z, modifier=CTRL)
    assert player.health == page.controller.fight.combatant("c1").body.health == 50


def test_the_gm_picks_between_the_wounds_of_an_old_fight_and_of_the_sheet(start, cli):
    cli("campaign", "restore", FOLDERS["arpijia"] / "campaign-1.zip")
    campaign = Campaign()
    fight = campaign.encounters.open(campaign.encounters.listed()[0].id).fight
    who = min(
        (c for c in fight.combatants if c.character_id),
        key=lambda c: c.body.health - c.body.max_health,
    )
    campaign.edit("", who.character_id, lambda hero: setattr(hero, "health_lost", 3))
    campaign.save()
    click((window := start()).show_combat)
    bar = window.combat.unsettled
    assert f"{who.name} has two sets of wounds" in bar.text.text()
    click(bar.picks.buttons[1])
    assert window.combat.controller.fight.combatant(who.id).body.health == who.body.max_health - 3
    assert not bar.isVisible()


def test_resting_banking_and_stabilising(window):
    player = Player(window).line("-35 blade head", "+5")
    assert "Head 10 → 0, broken · Health 230 → 205" in player.log and player.health == 210
    player.keys(Key.Key_R, modifier=CTRL)
    type_in(dialog(window).minutes, "12", enter=True)
    assert player.health == 222

    vitals = player.vitals
    QTest.mouseClick(vitals.ap, LEFT, pos=vitals.ap.boxes()[6].center().toPoint())
    assert window.characters.editor.character.ap == 7
    vitals.bank.menu().aboutToShow.emit()
    vitals.bank.menu().actions()[1].trigger()  # at least 5 more, and at most 10 held
    assert player.ap == 10

    type_in(player.side.box, "-999 soul", enter=True)
    assert vitals.state.text() == "Dying, 0 of 3"
    click(vitals.revive)
    assert (player.health, player.ap) == (1, 0)


def test_damage_and_repair_start_from_the_figure(window):
    player = Player(window)
    figure = player.vitals.figure
    QTest.mouseClick(figure, LEFT, pos=figure.line_of("legs").center())
    menu = next(menu for menu in player.vitals.findChildren(QMenu) if menu.isVisible())
    menu.actions()[0].trigger()
    menu.close()
    assert "Legs 20 → 0, broken · Health 230 → 225" in player.line("25").log
    click(player.vitals.repair)
    assert (player.vitals.armor_total.text(), player.health) == ("200/200", 225)


def test_a_sheet_opens_with_its_health_in_sight_and_a_rest_at_hand(window, start):
    window.close()
    player = Player(window := start()).line("-20 soul")
    for _ in range(5):
        QApplication.processEvents()
    health = player.vitals.health
    assert health.visibleRegion().boundingRect() == health.rect()
    click(player.vitals.rest)
    type_in(dialog(window).minutes, "12", enter=True)
    assert player.health == 222


def test_typed_lines_do_just_what_they_say(play):
    player = play(abilities="Drain Life")
    assert player.line("roll d20").said.count("+") == 0  # completion adds no attribute
    player.line("-30", "+6 ap", "turn dice 1", "use drain life", "miss")
    assert (player.health, player.side.question.isVisible()) == (20, False)
    player.line("use plain attack stack 9 Die 3")
    click(player.side.allow)
    assert player.said.startswith("259 to hit")  # nine extra AP give 256


def test_the_attacked_row_drops_nothing_that_was_typed(play):
    player = play().line("+5 ap").keys(Key.Key_F4).line("17", "5 blade")
    player.keys(Key.Key_F4).line("17", "10 blade evade 2")
    assert (player.health, player.tab.attacked.verdict.text()) == (45, "Type only the damage here.")
    type_in(player.tab.attacked.damage, "10 blade nat 20", enter=True)
    assert player.health == 25


def test_no_line_slips_past_an_open_question(play):
    player = play(abilities="Drain Life").line("-30", "turn dice 4", "use drain life", "money +5")
    assert "“Did it hit?” first" in player.side.refusal.text()
    assert player.keys(Key.Key_Escape).line("y").health == 40


def test_a_question_in_the_gms_fight_outlasts_the_window_and_no_one_rests(play, cli):
    player = play(abilities="Drain Life").line("-30")
    window = player.window
    for button in (window.characters.editor.to_combat, window.show_combat):
        click(button)
    click(window.combat.lobby.go)
    click(window.show_characters)
    player.line("4", "use drain life dice 10")  # a natural 20 would double the healing
    window.close()
    assert "“Did it hit?” first. Type 1 for “It hit”" in cli("play", "Hero", "end", fails=True)
    assert "Health 20 → 40" in cli("play", "Hero", "hit")
    for line in ("rest", "bank 30"):
        assert "still running" in cli("play", "Hero", line, fails=True)


def test_an_attack_on_me_can_be_typed_as_sums(play):
    player = play()
    type_in(player.tab.attacked.total, "12+5")
    type_in(player.tab.attacked.damage, "30-10", enter=True)
    assert player.health == 30


def test_a_payment_is_in_the_log_at_once(play):
    player = play(money=42)
    type_in(player.tab.purse.change, "-35 potions", enter=True)
    assert [line.text for line in player.tab.play.sheet.log] == ["Money −35 (potions), now 7"]


def test_play_waits_while_another_tab_is_edited_and_then_catches_up(play, monkeypatch):
    player = play()
    window, made, of = player.window, [], Creature.of
    monkeypatch.setattr(Creature, "of", lambda hero: made.append(hero) or of(hero))
    open_tab(window, "Build")
    window.characters.editor.controller.set("ap", 3)
    assert not made
    open_tab(window, "Play")
    assert player.ap == 3
