"""The builder, through its real widgets."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from arpdesk.storage import character_file
from tests.support import (
    CTRL,
    LEFT,
    Key,
    choose,
    choose_game,
    click,
    click_row,
    dialog,
    open_tab,
    pdf_pages,
    press,
    row_point,
    save_to,
    type_in,
)


def live(window):
    return window.characters.editor.live_sheet


def shown(window, stat):
    """The total and its sources, as the live sheet shows them."""
    _, total, sources = live(window).values.labels[stat]
    return total.text(), sources.text().replace("\N{NO-BREAK SPACE}", " ")


def test_the_story_of_a_dwarf_battle_breaker(start, monkeypatch, tmp_path):
    window = start()
    click(window.characters.welcome_new)
    choose_game(window, "Arpijia")
    wizard = dialog(window)
    type_in(wizard.name, "Terron")
    for rows, titles in (
        (wizard.lineages.entries, ["Dwarf"]),
        (wizard.classes.entries, ["Battle Breaker"]),
        (wizard.specialties, ["Heavy Hitter", "Stubborn"]),
        (wizard.weapons, ["One-handed sword"]),
    ):
        click(wizard.ok)
        for title in titles:
            click_row(rows, title)
    click(wizard.ok)

    editor = window.characters.editor
    for level, pick, specialty in (
        (2, "", ""),
        (3, "Second Wind", ""),
        (4, "", "Wrestler"),
        (5, "Brace", ""),
    ):
        click(editor.advance)
        up = dialog(window)
        assert up.headline.text() == f"Level {level - 1} → {level}"
        assert ("Health", str(50 + level * 30), str(80 + level * 30)) in up.gains.cells
        assert (up.picks.isVisible(), up.specialties.isVisible()) == (bool(pick), bool(specialty))
        if pick or specialty:
            click_row(up.picks if pick else up.specialties, pick or specialty)
        click(up.ok)

    gear = open_tab(window, "Gear")
    click(gear.light)
    choose(gear.slot_rows["head"].piece, "Leather helm")
    choose(gear.slot_rows["torso"].piece, "Plate cuirass")
    choose(gear.slot_rows["shield"].piece, "Shield")
    click(gear.slot_rows["head"].break_button)
    window.close()

    window = start()
    editor = window.characters.editor
    assert (editor.name.text(), editor.summary.text()) == ("Terron", "Level 5 Dwarf Battle Breaker")
    assert not editor.problem_box.isVisible() and editor.is_playing
    open_tab(window, "Build")
    assert live(window).max_health.text() == "/ 230"  # 50 + 10 + 20 + 5 × 30
    assert shown(window, "evasion") == ("2", "5 base − 2 Heavy armor − 1 Shield")
    assert live(window).armor_total.text() == "160/170"
    assert "head broken 0/10" in live(window).figure.accessibleDescription()

    save_to(monkeypatch, pdf := tmp_path / "terron.pdf")
    click(open_tab(window, "Print").export_pdf)
    first_page = pdf_pages(pdf.read_bytes())[0]
    for text in (
        "Terron",
        "Level 5 Dwarf Battle Breaker",
        "Plate cuirass",
        "broken",
        "Brace",
        "9–19",
    ):
        assert text in first_page
    assert character_file.read(pdf) == [editor.character]


def test_a_character_can_be_made_by_keyboard_alone(start):
    window = start()
    press(window, Key.Key_N, CTRL)
    choose_game(window, "Arpijia")
    wizard = dialog(window)
    QTest.keyClicks(wizard.focusWidget(), "Wren")
    down, enter, space = Key.Key_Down, Key.Key_Return, Key.Key_Space
    for key in (enter, down, enter, down, enter, space, down, space, enter, enter):
        press(wizard, key)
    editor = window.characters.editor
    assert (editor.name.text(), editor.summary.text()) == ("Wren", "Level 1 Elf Ranger")
    assert editor.sheet.problems == []


def test_the_wizard_can_be_skipped_and_problems_lead_to_their_fields(start):
    window = start()
    click(window.characters.welcome_new)
    choose_game(window, "Arpijia")
    click(dialog(window).skip)
    editor = window.characters.editor
    open_tab(window, "Notes")
    assert editor.problem_count.text() == "3 problems"
    QTest.mouseClick(editor.problems.viewport(), LEFT, pos=QPoint(20, 8))
    assert window.focusWidget() is editor.tab(1).lineage.box
    choose(editor.tab(1).lineage.box, "Orc")
    assert editor.problem_count.text() == "2 problems"


def test_cancelling_the_wizard_adds_nobody(start):
    window = start()
    click(window.characters.welcome_new)
    choose_game(window, "Arpijia")
    press(dialog(window), Key.Key_Escape)
    assert window.session.campaign.roster() == []


def test_a_choice_shows_its_effect_before_it_is_made(window):
    build = open_tab(window, "Build")
    QTest.mouseMove(build.specialties.viewport(), row_point(build.specialties, "Juggernaut"))
    assert build.specialties.hint == "Health 230 → 270, Movement 20 ft → 15 ft"
    assert shown(window, "movement") == ("20 ft", "20 ft → 15 ft")

    build.lineage.box.showPopup()
    QTest.keyClick(build.lineage.box.view(), Key.Key_Down)  # from Dwarf to Elf
    assert "Movement 20 ft → 30 ft" in build.lineage.effect.text()
    build.lineage.box.hidePopup()
    assert shown(window, "movement") == ("20 ft", "25 base − 5 Dwarf")
    assert len(window.session.campaign.history.done) == 1  # only the adding of the examples


def test_an_adjustment_gets_its_own_line(window):
    build = open_tab(window, "Build")
    choose(build.adjustments.stat, "Evasion")
    type_in(build.adjustments.amount, "-120")  # a spin box on its own would stop at 0 and 99
    type_in(build.adjustments.reason, "Cursed", enter=True)
    assert shown(window, "evasion") == ("−118", "5 base − 2 Heavy armor − 1 Shield − 120 Cursed")
    click(build.adjustments.remove)
    assert shown(window, "evasion")[0] == "2"


def test_an_earlier_choice_can_be_changed_and_levels_come_back(window):
    tab = open_tab(window, "Levels")
    assert [row.dim for row in tab.history.rows] == [False] * 5 + [True] * 15
    click_row(tab.history, "Level 3")
    click(tab.change)
    click_row(dialog(window).picks, "Shield Bash")
    click(dialog(window).ok)
    type_in(tab.level, "1")
    assert live(window).max_health.text() == "/ 110"
    type_in(tab.level, "5")
    assert "Shield Bash" in tab.history.rows[2].detail
    assert window.characters.editor.sheet.problems == []


def test_a_piece_taken_off_keeps_its_wear(window):
    arms = open_tab(window, "Gear").slot_rows["arms"]
    type_in(arms.points, "22")
    choose(arms.piece, "Nothing")
    assert live(window).armor_total.text() == "160/160"
    choose(arms.piece, "Leather bracers")
    assert arms.points.text() == "22 / 40"
    click(arms.repair)
    assert arms.points.text() == "40 / 40"


def test_gear_from_the_catalogue_and_custom_gear(window):
    gear = open_tab(window, "Gear")
    click(gear.pack.shop)
    type_in(dialog(window).search, "cloak")
    click(dialog(window).take)
    dialog(window).reject()
    assert shown(window, "evasion")[0] == "3"
    click_row(gear.pack.things, "Cloak of mist")
    assert shown(window, "evasion")[0] == "2"

    click(gear.pack.custom)
    custom = dialog(window)
    type_in(custom.name, "<b>Boots</b>")
    choose(custom.stat, "Movement")
    type_in(custom.findChild(QSpinBox, "amount"), "15")
    click(custom.ok)
    assert shown(window, "movement") == ("35 ft", "25 base − 5 Dwarf + 15 <b>Boots</b>")
    click_row(gear.pack.things, "<b>Boots</b>", x=200)
    click(gear.pack.edit_button)
    type_in(dialog(window).name, "Boots", enter=True)
    assert shown(window, "movement")[1].endswith("+ 15 Boots")
    click(gear.pack.remove)
    assert shown(window, "movement")[0] == "20 ft"

    type_in(gear.purse.change, "12000", enter=True)
    assert window.characters.editor.character.money == 12000


def test_a_custom_attack_joins_the_stacking_table(window):
    tab = open_tab(window, "Abilities")
    click(tab.custom)
    type_in(dialog(window).name, "Headbutt", enter=True)
    [row] = [row for row in tab.stacking.cells if row[0].startswith("Headbutt")]
    assert row[1:3] == ["+0 / 50", "+1 / 75"]
    click_row(tab.abilities, "Headbutt")
    click(tab.remove)
    assert "Headbutt" not in [row.title for row in tab.abilities.rows]


def test_the_count_stops_at_one(window):
    gear = open_tab(window, "Gear")
    click_row(gear.pack.things, "Healing potion ×2", x=200)
    gear.pack.count.setFocus()
    for _ in range(4):
        press(window, Key.Key_Down)
    assert [row.title for row in gear.pack.things.rows][2:] == [
        "Lectrus Stone",
        "Healing potion",
        "Rope",
    ]


def test_enter_in_level_up_takes_the_highlighted_choice(window):
    for _ in range(2):
        click(window.characters.editor.advance)
        press(dialog(window), Key.Key_Return)
    assert "Earthsplitter" in [ability.name for ability in window.characters.editor.sheet.abilities]
