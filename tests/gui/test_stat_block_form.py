"""A stat block through the window: its form, its tabs, its template and its card."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from arpdesk.core.field_io import cells_of
from arpdesk.printing.document import Document
from tests.support import Key, choose, click, dialog, open_tab, pdf_pages, squeezed, type_in

ATTACKS = [
    "Cinder Storm +6 40 burning 3 AP area",
    "Ember Blade +8 70 blade",
    "Dread Gaze +5 50 psychic 2 AP",
]


def type_lines(box, lines):
    type_in(box, lines[0])
    for line in lines[1:]:
        QTest.keyClick(box, Key.Key_Return)
        QTest.keyClicks(box, line)


def open_dialogs(window):
    return [each for each in window.findChildren(QDialog) if each.isVisible()]


def test_a_boss_is_entered_in_one_dialog_and_a_bad_line_loses_nothing(window):
    campaign = window.session.campaign
    window.action("stat_block").trigger()
    form = dialog(window)
    type_in(form.name, "Ash King")
    for field, text in {"health": "800", "natural_armor": "200", "ap_dice": "2d4"}.items():
        type_in(form.number_boxes[field], text)
    type_in(form.immune, "fire")
    type_lines(form.attacks, [ATTACKS[0], "Ember Blade 70 blade", ATTACKS[2]])
    type_in(form.phases, "At half Health: AP dice become 3d4, and Cinder Storm costs 2 AP.")
    choose(form.add_ability, "Rage")
    type_in(form.powers, "Call the Ash (2 AP, once a fight): Heal 60")
    type_in(form.loot, "Ash crown, 90 coins")
    type_in(form.gm_notes, "Wants the stone")
    click(form.ok)

    assert open_dialogs(window) == [form]
    assert form.attacks_fault.isVisible() and "bonus to hit" in form.attacks_fault.text()
    marks = form.attacks.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == ["Ember Blade 70 blade"]
    assert "Dread Gaze" in [row.title for row in form.preview.rows]
    assert form.focusWidget() is form.attacks
    for _ in "70 blade":  # the cursor waits at the end of the bad line
        QTest.keyClick(form.attacks, Key.Key_Backspace)
    QTest.keyClicks(form.attacks, "+8 70 blade")
    click(form.ok)

    assert not open_dialogs(window)
    editor = window.characters.editor
    wanted = {
        "name": "Ash King",
        "kind": "npc",
        "health": 800,
        "natural_armor": 200,
        "ap_dice": 2,
        "immune": "burning",
        "attacks": ", ".join(ATTACKS),
        "loot": "Ash crown",
        "money": 90,
        "gm_notes": "Wants the stone",
    }
    assert wanted.items() <= cells_of(editor.controller.game, editor.character).items()
    shown = {row.title: row.detail for row in open_tab(window, "Stat block").lines.rows}
    assert "Rage" in shown
    assert "Cinder Storm 3 → 2 AP" in shown["At half Health (400)"]
    [card] = pdf_pages(Document([editor.character], layout="npc-cards").pdf())
    for words in ("Natural armor", "Dread Gaze", "At half Health", "Ash crown", "no Burning"):
        assert squeezed(words) in squeezed(card)
    assert "Wants" not in card

    # An edit that is dropped by a slip comes back, and one Undo takes back the saved one.
    click(editor.advance)
    type_in(dialog(window).number_boxes["health"], "900")
    click(dialog(window).template)
    notices = []
    window.session.noticed.connect(notices.append)
    QTest.keyClick(dialog(window), Key.Key_Escape)
    notices[0].act()
    click(dialog(window).ok)
    king = campaign.find("Ash King")
    assert (king.block.numbers["health"], king.template) == (900, True)
    window.action("npcs").trigger()
    type_in(dialog(window).search, "2 ash king")
    assert [row.title for row in dialog(window).preview.rows] == ["Ash King 1", "Ash King 2"]
    dialog(window).reject()
    window.action("undo").trigger()
    assert campaign.find("Ash King").block.numbers["health"] == 800


def test_the_roster_turns_npcs_into_stat_blocks_and_leaves_players_alone(window):
    campaign = window.session.campaign
    before = campaign.sheet(campaign.find("Werewolf"))
    click(window.show_roster)
    window.roster.table.selectAll()
    window.roster.selection.actions["stat_block"].trigger()
    assert not campaign.find("Terron").block
    window.open_character(campaign.find("Werewolf").id)
    editor = window.characters.editor
    assert editor.character.block and editor.sheet.pools == before.pools
    assert "Maul (starter)" in [row.title for row in open_tab(window, "Stat block").lines.rows]
    window.action("undo").trigger()
    assert open_tab(window, "Build").character.lineage == "werewolf"
