"""Preparing an encounter and finding it again, through the real widgets."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from arpdesk.engine import groups
from arpdesk.storage.campaign import Campaign
from tests.support import Key, click, click_row, dialog, drop, make, press, save_to, type_in


def trigger(menu, words):
    next(each for each in menu.actions() if words in each.text().replace("&", "")).trigger()


def add(window, button, search):
    click(button)
    type_in(dialog(window).search, search, enter=True)


def titles(rows):
    return [row.title for row in rows.rows]


def test_an_encounter_with_a_boss_and_a_wave(start, campaign, monkeypatch, tmp_path):
    campaign.add("add", [make(id="t"), make("Lord Maur", id="maur", kind="npc", health=10)])
    campaign.save()
    click((window := start()).show_combat)
    page, campaign = window.combat, window.session.campaign
    form = page.lobby.preparation
    type_in(page.lobby.name, "Room 10", enter=True)
    for search in ("terron", "lord maur", "4 goblins, levels 2 to 4"):
        add(window, page.add, search)
    add(window, form.add_wave, "three dire wolves")
    first, wave = form.cards
    assert {row.title: row.note for row in first.members.rows}["Goblin ×4"] == "Level 2 to 4"
    assert (titles(wave.members), len(campaign.roster())) == (["Dire Wolf ×3"], 2)
    click_row(wave.members, "Dire Wolf ×3")
    trigger(menu := QApplication.activePopupWidget(), "One fewer")
    menu.close()
    type_in(wave.round, "4", enter=True)
    form.notes.setFocus()
    for letter in "He bargains":  # the box must keep the focus, though each letter is saved
        QTest.keyClicks(window.focusWidget(), letter)
    type_in(form.money, "100+20", enter=True)
    type_in(form.new_things, "2 potions", enter=True)
    assert "Healing potion" in form.problem.text() and form.new_things.text() == "2 potions"
    type_in(form.new_things, "2 daggers, ruby", enter=True)
    click(form.things.buttons[1])

    click(window.show_characters)
    campaign.add("edit", [make("Ash King", id="maur", kind="npc", health=90)])
    click(window.show_combat)
    assert "Ash King" in titles(first.members)

    click(page.chooser)
    click((library := dialog(window)).duplicate)
    save_to(monkeypatch, path := tmp_path / "room.json")
    trigger(library.more_menu, "Export it with GM notes")
    click(library.cancel)
    type_in(page.lobby.name, "Room 9", enter=True)
    drop(window, path)
    click(page.chooser)
    library = dialog(window)
    assert titles(library.encounters) == ["Room 9", "Room 10", "Room 10 (copy)"]
    type_in(library.search, "bargains wolves copy")
    assert titles(library.encounters) == ["Room 10 (copy)"]
    type_in(library.search, "room 9")
    QTest.keyClick(library.search, Key.Key_Return)
    window.close()

    stored = Campaign().encounters.find("Room 9")
    assert (stored.notes, stored.fight.treasure.money) == ("He bargains", 120)
    assert [*map(str, stored.fight.treasure.things)] == ["Dagger ×2"]
    click((window := start()).show_combat)
    click((page := window.combat).lobby.go)
    shown = page.next_wave.title.text(), page.next_wave.due.text()
    assert shown == ("Wave 2: Dire Wolf ×2", "Due in round 4")
    click(page.next_wave.bring_in)
    assert len(page.controller.fight.combatants) == 8 and not page.next_wave.isVisible()


def test_send_to_combat_offers_to_join_a_running_fight(start, campaign):
    campaign.add("add", [make(id="t"), make("Wren", id="w")])
    campaign.save()
    window = start()

    def send(*ids):
        click(window.show_roster)
        window.roster.show_only(list(ids))
        click(window.roster.to_combat)

    send("t")
    click(window.combat.lobby.go)
    running = (controller := window.combat.controller).encounter
    send("t", "w")
    assert "Wren can join" in dialog(window).advice.text()
    click(dialog(window).ok)
    assert {each.character_id for each in running.fight.combatants} == {"t", "w"}
    assert window.combat.isVisible() and len(controller.summaries()) == 1
    send("w")
    assert not dialog(window).ok.isEnabled()
    click(dialog(window).prepare)
    assert [each.status for each in controller.summaries()] == ["running", "prepared"]


def test_treasure_edits_are_undone_one_by_one(start):
    click((window := start()).show_combat)
    add(window, window.combat.add, "goblin")
    form = window.combat.lobby.preparation
    type_in(form.money, "120", enter=True)
    type_in(form.new_things, "2 daggers, ruby", enter=True)
    click(form.things.buttons[0])
    window.close()
    click((window := start()).show_combat)
    form, seen = window.combat.lobby.preparation, []
    for _ in range(3):
        window.action("undo").trigger()
        seen.append((form.money.value(), len(window.combat.controller.fight.treasure.things)))
    assert seen == [(120, 2), (120, 0), (0, 0)] and len(window.combat.order.rows) == 1


def test_six_goblins_of_any_level_can_join_as_one_group_and_enter_starts(start, campaign):
    campaign.add("add", [make(evasion=6, health=9999)])
    campaign.save()
    click((window := start()).show_combat)
    page = window.combat
    add(window, page.add, "terron")
    click(page.add)
    click(dialog(window).together)
    type_in(dialog(window).search, "6 goblins, levels 1 to 20", enter=True)
    first = page.controller.encounter
    page.controller.show_new("arpijia")
    type_in(page.lobby.preparation.notes, "Another room")
    page.controller.open(first.id)
    press(window, Key.Key_Return)
    assert first.fight.status == "running"
    assert sorted(map(len, groups.runs(first.fight))) == [1, 6]
    assert all(each.group for each in first.fight.combatants if not each.is_pc)
