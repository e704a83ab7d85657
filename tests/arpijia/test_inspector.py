"""The inspector and the command box, through their real widgets."""

from math import ceil

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from arpdesk.gui.widgets.painting import metrics, width_of
from arpdesk.storage.campaign import Campaign
from arpdesk.systems import sheet_of
from tests.arpijia.test_combat_window import GOBLIN, gm  # noqa: F401
from tests.support import CTRL, Key, choose, click, dialog, make, press, type_in

# ruff: noqa: F811


def box(gm, label):
    """Return the box of a field of the stat block."""
    block = gm.page.inspector.block
    values = (*block.numbers.shown, *block.notes.shown, *block.texts.shown)
    return next(each for each in values if each.box.accessibleName() == label).box


def test_the_three_faults_of_the_old_dialog(gm):
    gm = gm(make(evasion=9), make("Rat", kind="npc", health=70), copies=2)
    inspector = gm.page.inspector
    gm.point_at("Rat 1", "Rat 2")
    gm.keys("o12\n")
    assert [gm.left(f"Rat {n}")[0] for n in (1, 2)] == [12, 12]  # and not only the first
    gm.keys("o90\n")
    assert (gm.left("Rat 1")[0], inspector.life.text()) == (70, "70")  # and not 9
    press(gm.window, Key.Key_Z, CTRL)
    assert [gm.left(f"Rat {n}")[0] for n in (1, 2)] == [12, 12]
    gm.keys("\n1\n")
    for name in ("raging", "rage", "whirl"):  # these are ids in the packs
        gm.point_at("Terron")
        gm.keys("c")
        type_in(dialog(gm.window).search, name, enter=True)
    assert gm.entry("Terron").tags == ("Rage", "whirl")
    held = sheet_of(gm.window.session.campaign.find("Terron")).conditions
    assert tuple(each.name for each in held) == gm.entry("Terron").tags


def test_an_action_card_has_room_for_all_its_words(gm):
    gm = gm(make(class_="Ranger", level=10, evasion=20), GOBLIN)
    gm.keys("\n1\n")
    cards = gm.turn.cards
    notes = [(cards.card(n), action.note) for n, action in enumerate(cards.actions_shown)]
    assert any(width_of(note, 11) > card.width() for card, note in notes)
    for card, note in notes:
        lines = ceil(width_of(note, 11) / (card.width() - 38))
        assert card.height() >= 22 + lines * metrics(11).height()


def test_a_copy_is_edited_for_this_fight_only_and_can_be_reset(gm):
    boss = make("King", kind="npc", attacks="Bite +6 40 blade", health=700, gm_notes="He lies")
    gm = gm(boss, copies=2)
    inspector, campaign = gm.page.inspector, gm.window.session.campaign
    gm.keys("\n1\n")
    gm.point_at("King 2")
    assert inspector.scope.text() == "Edits apply to this fight only."
    assert (box(gm, "GM notes").text(), inspector.reset.isVisible()) == ("He lies", False)
    type_in(inspector.life, "-90", enter=True)
    type_in(inspector.most, "800", enter=True)
    type_in(box(gm, "Evasion"), "lots", enter=True)
    assert "whole number" in gm.page.refusal.text() and box(gm, "Evasion").text() == "lots"
    type_in(box(gm, "Evasion"), "11")
    press(gm.window, Key.Key_Tab)
    assert gm.window.focusWidget() is box(gm, "Movement")
    [attacks] = [
        each for each in inspector.block.sections.shown if each.heading.text() == "Attacks"
    ]
    click(attacks.pencil)
    type_in(attacks.value.box, "Gore +9 55 piercing", enter=True)
    assert [row.title.text() for row in attacks.facts.shown] == ["Gore"]
    assert (gm.entry("King 2").pools[0].text, gm.entry("King 2").initiative) == ("710/800", "11")
    assert gm.entry("King 1").pools[0].text == "700/700"
    assert inspector.life_label.text() == "Health, maximum was 700"
    gm.window.session.save()
    assert Campaign().find("King").block == boss.block
    again = Campaign().encounters.open(gm.page.controller.encounter.id)
    assert again.fight == gm.page.controller.fight
    assert max(each.stat("evasion") for each in again.fight.combatants) == 11
    twins = gm.page.controller.setup.again(again).fight.combatants
    assert [each.body.max_health for each in twins] == [700, 700]
    click(inspector.reset)
    assert gm.entry("King 2").pools[0].text == "610/700" and not inspector.reset.isVisible()
    assert [row.title.text() for row in attacks.facts.shown] == ["Bite"]
    assert campaign.find("King").block == boss.block


def test_an_edit_of_a_sheet_says_so_and_one_undo_takes_it_back(gm):
    gm = gm(make(evasion=9), GOBLIN, copies=2)
    inspector, campaign = gm.page.inspector, gm.window.session.campaign
    gm.keys("\n1\n")
    before = [row.initiative for row in gm.page.order.rows]
    gm.point_at("Terron", "Goblin 2")
    assert inspector.scope.text().startswith("Edits are saved to Terron's sheet.")
    assert (box(gm, "Evasion").text(), box(gm, "Evasion").placeholderText()) == ("", "mixed")
    type_in(box(gm, "Evasion"), "4", enter=True)
    assert [row.initiative for row in gm.page.order.rows] == ["4", before[1], "4"]
    assert sheet_of(campaign.find("Terron")).attributes["evasion"].value == 4
    press(gm.window, Key.Key_Z, CTRL)
    gm.keys("-1\n")
    assert [row.initiative for row in gm.page.order.rows] == before
    assert sheet_of(campaign.find("Terron")).attributes["evasion"].value == 9

    gm.point_at("Terron")
    type_in(box(gm, "GM notes"), "Owes the duke")
    gm.page.order.select([gm.entry("Goblin 1").id])  # as a new turn does, without taking the focus
    QApplication.processEvents()
    assert (campaign.find("Terron").gm_notes, box(gm, "GM notes").text()) == ("Owes the duke", "")


def test_conditions_counters_and_the_command_box(gm):
    gm = gm(make(evasion=9), GOBLIN, copies=2)
    inspector, page = gm.page.inspector, gm.page
    gm.keys("\n1\n")
    gm.point_at("Goblin 1", "Goblin 2")
    click(inspector.add_condition)
    form = dialog(gm.window)
    assert form.giver.currentText() == "Terron"
    type_in(form.search, "Dazzled")
    type_in(form.turns, "3")
    click(form.secret)
    type_in(form.effect, "-2 evasoin", enter=True)
    assert form.isVisible() and "Did you mean Evasion" in form.refusal.text()
    type_in(form.effect, "-2 evasion", enter=True)
    [row] = inspector.conditions.shown
    assert row.title.text() == "Dazzled from Terron, 3 turns left, secret"
    assert gm.entry("Goblin 2").tags == ("Dazzled (secret)",)
    click(page.log.players)
    players = page.players_window
    assert "Dazzled" not in players.log.toPlainText() + str(players.order.rows)
    players.close()
    click(row.remove)
    assert gm.entry("Goblin 1").tags == gm.entry("Goblin 2").tags == ()

    click(inspector.add_counter)
    gm.keys("Fury 2\n")
    click(inspector.counters.shown[0].more)
    assert [each.counters for each in page.controller.fight.combatants[1:]] == [{"Fury": 3}] * 2
    gm.keys("/gob")
    assert page.box.text() == "goblin 1"
    gm.keys("lin 2 -30 blade\n/")
    QTest.keyClick(page.box, Key.Key_Up)
    gm.keys("\n/note It's a trap\n")
    assert [gm.left(f"Goblin {n}")[0] for n in (1, 2)] == [200, 140]
    assert "Note: It's a trap" in gm.log
    choose(inspector.state, "Out")
    assert gm.entry("Goblin 1").tags == gm.entry("Goblin 2").tags == ("Out",)
    type_in(inspector.most, "900", enter=True)
    assert (gm.left("Goblin 1")[0], gm.entry("Goblin 1").tags) == (0, ("Out",))


def test_a_copys_edits_can_be_saved_to_its_npc_without_its_wounds(gm):
    gm = gm(make("King", kind="npc", health=700, attacks="Bite +1 5 blade"), copies=2)
    campaign, inspector = gm.window.session.campaign, gm.page.inspector
    gm.keys("\n")
    campaign.edit("notes", campaign.find("King").id, lambda npc: setattr(npc, "notes", "Later"))
    gm.point_at("King 2")
    assert not inspector.save.isVisible()
    gm.keys("o-90\n")
    type_in(inspector.most, "800", enter=True)
    notices = []
    gm.window.session.noticed.connect(notices.append)
    click(inspector.save)
    king = campaign.find("King")
    assert (sheet_of(king).life.text, king.notes) == ("800/800", "Later")
    notices[-1].act()
    assert sheet_of(campaign.find("King")).life.text == "700/700"


def test_a_phase_shows_its_dice_and_a_fallen_boss_has_no_turn_to_play(gm):
    phases = "At half Health: AP dice become 3d4"
    gm = gm(make("King", kind="npc", health=70, attacks="Bite +1 5 blade", phases=phases))
    gm.keys("\n1\n")
    gm.point_at("King")
    gm.keys("o-35\n")
    assert "AP dice, now 3d4" in [
        each.label.text() for each in gm.page.inspector.block.numbers.shown
    ]
    assert gm.turn.whole_turn.isVisible()
    gm.keys("o0\n")
    type_in(gm.page.box, "-99", enter=True)
    assert not gm.turn.whole_turn.isVisible()
