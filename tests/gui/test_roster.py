"""The roster, spreadsheets and campaigns, through the real widgets."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from arpdesk import systems
from arpdesk.core.field_io import with_fields
from arpdesk.gui import app
from arpdesk.gui.base import session
from arpdesk.gui.campaign import page as campaign_page
from arpdesk.gui.widgets import progress
from arpdesk.storage import character_file
from tests.support import (
    CTRL,
    LEFT,
    Key,
    choose,
    click,
    click_row,
    dialog,
    drop,
    make,
    press,
    save_to,
    type_in,
)


@pytest.fixture
def page(window):
    click(window.show_roster)
    return window.roster


def names(page):
    return [row.name for row in page.table.rows]


def tick(page, *wanted):
    for name in wanted:
        y = page.table.rowViewportPosition(names(page).index(name)) + 5
        QTest.mouseClick(page.table.viewport(), LEFT, pos=QPoint(20, y))


def titles(page):
    model = page.table.model()
    return [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]


def from_menu(menu, text):
    menu.aboutToShow.emit()
    next(a for a in menu.actions() if a.text().replace("&", "").startswith(text)).trigger()
    QApplication.processEvents()


def test_sorting_and_choosing_columns(page):
    header = page.table.horizontalHeader()
    x = header.sectionViewportPosition(titles(page).index("Level")) + 20
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(x, 8))
    assert names(page)[:2] == ["Kestrel", "Werewolf"]  # levels 10 and 6: not in text's order
    from_menu(page.columns_button.menu(), "Money")
    from_menu(page.columns_button.menu(), "Kind")
    assert "Money" in titles(page) and "Kind" not in titles(page) and "Level ↓" in titles(page)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("NECRO", ["Maelis"]),
        ("foundry", ["Mechanin"]),
        ("lectrus", ["Terron"]),
        ("ánvil", ["Terron"]),
    ],
)
def test_search_finds_class_tags_gear_and_notes(page, query, found):
    page.search.setText(query)
    assert names(page) == found


def test_ticks_outlast_a_search_and_go_to_combat(window, page):
    tick(page, "Terron")
    type_in(page.search, "goblin")
    tick(page, "Goblin")
    assert page.selected.text() == "1 PC, 1 NPC selected"
    click(page.to_combat)
    combatants = window.combat.controller.fight.combatants
    assert {f.name: f.side for f in combatants} == {"Terron": "party", "Goblin": "foes"}
    assert window.combat.isVisible() and len(window.session.campaign.encounters.listed()) == 1


def test_tagging_marking_and_filtering(window, page):
    tick(page, "Wren", "Goblin")
    click(page.tag)
    click_row(dialog(window).tags, "forest")
    type_in(dialog(window).typed, "North, PARTY", enter=True)
    assert window.session.campaign.find("Goblin").tags == ["ambush", "forest", "North", "party"]
    page.selection.actions["fled"].trigger()
    choose(page.filters.status, "Fled")
    click(page.filters.npcs)
    assert names(page) == ["Goblin"]
    page.filters.clear()
    choose(page.filters.tag, "forest")
    assert names(page) == ["Wren", "Goblin", "Werewolf"]


@pytest.mark.parametrize("command", ["dead", "duplicate", "template", "delete"])
def test_each_command_is_one_undo_step(window, page, command):
    before = window.session.campaign.roster()
    press(window, "a", CTRL)
    page.selection.actions[command].trigger()
    assert len([row for row in window.session.campaign.roster() if row not in before]) == (
        0 if command == "delete" else len(before)
    )
    assert window.session.campaign.roster() != before
    press(window, "z", CTRL)
    assert window.session.campaign.roster() == before


def test_marking_the_dead_alive_revives_them(window, page):
    campaign = window.session.campaign
    campaign.edit("die", campaign.find("Wren").id, lambda hero: setattr(hero, "life", "dead"))
    choose(page.filters.status, "Dead")
    tick(page, "Wren")
    page.selection.actions["alive"].trigger()
    assert names(page) == [] and campaign.find("Wren").life == "up"


def test_by_keyboard(window, page):
    press(window, Key.Key_Space)
    press(window, Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert [row.name for row in page.ticked] == ["Brakka", "Maelis"]
    press(window, Key.Key_Return)
    assert window.characters.editor.isVisible() and window.characters.editor.name.text() == "Maelis"
    assert not page.selection.actions["delete"].isEnabled()


def test_exports_leave_gm_notes_out_unless_asked(window, page, tmp_path, monkeypatch):
    campaign = window.session.campaign
    campaign.edit("note", campaign.find("Wren").id, lambda c: setattr(c, "gm_notes", "a spy"))
    tick(page, "Wren")
    save_to(monkeypatch, path := tmp_path / "out.csv")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for asked, name in ((False, "wren.json"), (True, "wren-2.json")):
        for export in ("csv", "json"):
            page.selection.gm_notes.setChecked(asked)
            page.selection.actions[export].trigger()
        assert (b"a spy" in path.read_bytes()) == (b"a spy" in (tmp_path / name).read_bytes())
        assert (b"a spy" in path.read_bytes()) == asked


def test_a_messy_spreadsheet_is_previewed_matched_mended_and_imported(window, qtbot, tmp_path):
    (path := tmp_path / "npcs.csv").write_text("Bandits\nName;Folk;Lvl\nRook;Dwraf;3.0\n")
    drop(window, path)
    preview = dialog(window)
    click(preview.keep_unknown)
    qtbot.waitUntil(lambda: "Ignored the column “Folk”" in preview.remarks.text())
    choose(preview.boxes[1], "lineage")
    qtbot.waitUntil(lambda: "Did you mean Dwarf?" in preview.cells.cell_list.rows[0].detail)
    assert not preview.ok.isEnabled()
    path.write_text(path.read_text().replace("Dwraf", "Dwarf"))
    click(preview.again)
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    assert [(r.name, r.kind, r.summary) for r in window.roster.ticked] == [
        ("Rook", "npc", "Level 3 Dwarf")
    ]


def paste(window, qtbot, *lines):
    QApplication.clipboard().setText("\n".join(lines).replace("|", "\t"))
    window.action("paste").trigger()
    preview = dialog(window)
    qtbot.waitUntil(preview.bar.isHidden)
    return preview


def test_the_gms_own_headers_are_guessed_and_the_guesses_shown(window, qtbot):
    header = "|NPC|Race|Lvl|Faction|Location|Armour|Age|Mood|Who|Secret"
    preview = paste(
        window, qtbot, "|Foes", header, "|Rook|Elf|3|watch|Ashford|light|40|shield|x|spy"
    )
    assert "“Lvl” as level, “Faction” as tags" in preview.guesses.text()
    assert preview.guesses.text().endswith("Kept “Age”, “Mood”, “Who” in the notes.")
    assert not preview.boxes[0].isVisible()  # an empty margin
    choose(preview.boxes[6], "Ignore")
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    rook = window.session.campaign.find("Rook")
    assert (rook.level, rook.lineage, rook.tags) == (3, "elf", ["watch", "Ashford"])
    assert (rook.gm_notes, rook.notes, rook.gear) == ("spy", "Age: 40\nMood: shield\nWho: x", [])


def test_a_fault_names_the_column_as_the_file_does(window, qtbot):
    preview = paste(window, qtbot, "Name|Race", "Rook|Dwraf")
    click(preview.keep_unknown)
    qtbot.waitUntil(lambda: "Did you mean Dwarf?" in preview.remarks.text())
    choose(preview.boxes[1], "lineage")
    qtbot.waitUntil(preview.bar.isHidden)
    [fault] = preview.cells.cell_list.rows
    assert (fault.title, fault.note, fault.tag) == ("Row 2, Race", "Rook", "error")


def test_imported_npcs_can_have_their_choices_made_and_keep_their_totals(window, qtbot):
    preview = paste(window, qtbot, "name|kind|level|HP", "Rook|npc|5|90", "Pip|pc|5|")
    click(preview.choose)
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    pip, rook = window.roster.ticked
    assert (rook.problems, rook.life_max) == (0, 90) and pip.summary == "Level 5"


def test_cells_are_pasted(window, qtbot):
    QApplication.clipboard().setText("name\tlevel\nA\t2\nB\t3\n")
    window.action("paste").trigger()
    qtbot.waitUntil(dialog(window).ok.isEnabled)
    click(dialog(window).ok)
    assert [row.summary for row in window.roster.ticked] == ["Level 2", "Level 3"]


def test_long_work_can_be_cancelled_and_changes_nothing(window, page, monkeypatch):
    monkeypatch.setattr(progress, "SHOW_AFTER", -1)
    monkeypatch.setattr(progress.Progress, "showEvent", lambda shown, _: shown.ok.click())
    before = window.session.campaign.roster()
    press(window, "a", CTRL)
    page.selection.actions["delete"].trigger()
    assert window.session.campaign.roster() == before
    assert "Cancelled" in window.banner.message.text()


def test_making_switching_backing_up_and_restoring_campaigns(window, tmp_path, monkeypatch):
    def now():
        QApplication.processEvents()
        return app.windows[0]

    monkeypatch.setattr(type(window), "deleteLater", lambda _: None)  # the test owns the first
    save_to(monkeypatch, tmp_path / "all.zip")
    from_menu(window.campaign_menu, "Back up")
    from_menu(window.campaign_menu, "New campaign")
    type_in(dialog(window).name, "Ash & Ember", enter=True)
    assert now().windowTitle() == "Ash & Ember · arpdesk" and not now().session.campaign.roster()
    assert not window.isVisible()
    drop(now(), tmp_path / "all.zip")
    assert now().windowTitle() == "My campaign (restored) · arpdesk"
    assert len(now().session.campaign.roster()) == 9
    from_menu(now().campaign_menu, "Ash")
    assert now().windowTitle() == "Ash & Ember · arpdesk"
    now().close()


def test_a_long_save_leaves_the_account_of_what_was_done(window, page, qtbot, monkeypatch):
    monkeypatch.setattr(session, "SAVE_SLICE", 1e-9)  # one file at a time
    press(window, "a", CTRL)
    page.selection.actions["delete"].trigger()
    with qtbot.waitSignal(window.session.saved):
        pass
    assert window.status.saved.text().startswith("Saving: ")
    qtbot.waitUntil(lambda: window.status.saved.text().startswith("✓"))
    assert window.status.said.text().startswith("Moved 9 characters")


def test_a_full_trash_is_capped_searched_and_restored_in_one_step(window, page, monkeypatch):
    monkeypatch.setattr(campaign_page, "MAX_SHOWN", 3)
    press(window, "a", CTRL)
    page.selection.actions["delete"].trigger()
    click(window.show_campaign)
    shown, campaign = window.campaign, window.session.campaign
    assert [row.title for row in shown.trash.rows] == ["Brakka", "Maelis", "Odile", "and 6 more"]
    type_in(shown.search, "party")
    assert not shown.empty.isEnabled()
    click(shown.restore_all)
    assert [row.kind for row in campaign.roster()] == ["pc"] * 5
    press(window, "z", CTRL)
    assert not campaign.roster()


def test_the_bestiary_is_searched_in_the_plural(window):
    window.action("npcs").trigger()
    type_in(dialog(window).search, "Goblins")
    assert dialog(window).templates.rows[0].title == "Goblin"


def test_a_hand_off_shows_what_is_new_gone_and_added_to_the_notes(window, tmp_path):
    campaign = window.session.campaign
    game, story = campaign.game("arpijia"), "Once upon a time there was a dwarf. " * 20
    campaign.add("add", [ours := make("Rook", notes=story, weapons="Mace")])
    theirs = with_fields(game, ours, {"notes": f"{story}He met a witch.", "weapons": "Spear"})
    (tmp_path / "rook.json").write_bytes(character_file.export(theirs))
    drop(window, tmp_path / "rook.json")
    rows = {row.title.removesuffix(" (starter)"): row for row in dialog(window).changes.rows}
    assert (rows["Mace"].tag, rows["Spear"].tag) == ("gone", "new")
    assert [*rows][:2] == ["Mace", "Spear"]  # before the attacks that follow from them
    assert rows["Notes"].aside == "“…was a dwarf.” → “…was a dwarf. He met a witch.”"


@pytest.mark.parametrize("game", systems.installed())
def test_the_life_column_has_the_name_that_the_sheet_gives_the_pool(start, game):
    window = start()
    window.characters.add_examples(window.session.campaign.game(game))
    click(window.show_roster)
    model = window.roster.table.model()
    headings = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]
    sheet = window.characters.editor.sheet
    assert " and ".join(pool.label for pool in (sheet.life, sheet.inner_life) if pool) in headings
