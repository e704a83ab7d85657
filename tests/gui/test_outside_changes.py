"""A sync program changes the campaign while the user is at work in the window."""

import json
import shutil

import pytest
from PySide6.QtTest import QTest

from arpdesk.gui.base import session
from arpdesk.storage.campaign import Campaign
from tests.support import Key, click, dialog, drop, open_tab, type_in


@pytest.fixture
def terron(window):
    """Terron is open and saved, and the cursor is in his notes."""
    window.session.save()
    open_tab(window, "Notes").notes.setFocus()
    return window.characters.editor.character


def everyones_notes():
    campaign = Campaign()
    return {row.name: campaign.character(row.id).notes for row in campaign.roster()}


def edit_outside(id, **fields):
    other = Campaign()
    other.change("edit", {id: other.character(id).model_copy(update=fields)})
    other.save()


@pytest.mark.parametrize("looks", [True, False])
@pytest.mark.parametrize("what", ["half written", "trashed", "removed"])
def test_typing_never_changes_its_subject(window, terron, what, looks):
    before, path = everyones_notes(), window.session.campaign.path(terron.id)
    whole = path.read_bytes()
    if what == "trashed":
        edit_outside(terron.id, in_trash=True)
    else:
        path.unlink() if what == "removed" else path.write_bytes(whole[:99])
    if looks:
        window.session.look_for_outside_changes()
    QTest.keyClicks(window.focusWidget(), "Typed. ")
    if what == "half written":
        path.write_bytes(whole)
    assert window.session.save()
    assert everyones_notes() == before | {"Terron": f"Typed. {terron.notes}"}


def test_a_character_that_was_trashed_outside_can_be_kept_or_left(window, terron):
    edit_outside(terron.id, in_trash=True)
    window.session.look_for_outside_changes()
    assert "has deleted Terron" in window.banner.message.text()
    click(window.banner.act)
    window.session.save()
    assert "Terron" in everyones_notes() and window.banner.isHidden()
    edit_outside(terron.id, in_trash=True)
    window.session.look_for_outside_changes()
    window.open_character(Campaign().find("Wren").id)
    assert window.characters.editor.name.text() == "Wren" and window.banner.isHidden()


def test_a_file_that_is_damaged_for_a_moment_is_tried_again(window, terron, qtbot, monkeypatch):
    monkeypatch.setattr(session, "FIRST_RETRY_MS", 5)
    path = window.session.campaign.path(Campaign().find("Wren").id)
    whole = path.read_bytes()
    path.write_bytes(whole[:99])
    window.session.look_for_outside_changes()
    assert path.name in window.banner.message.text()
    qtbot.wait(20)
    path.write_bytes(whole)
    qtbot.waitUntil(window.banner.isHidden)
    assert "Wren" in [row.name for row in window.characters.roster.listings]


@pytest.mark.parametrize("what", ["half written", "removed"])
def test_a_note_never_lands_in_another_fight(window, terron, what):
    page, campaign = window.combat, window.session.campaign
    for name in ("Wren", "Odile"):
        page.lobby.prepare([campaign.find(name).id])
    window.show_combat.click()
    window.session.save()
    path = campaign.encounters.path(id := page.controller.encounter.id)
    whole = path.read_bytes()
    path.unlink() if what == "removed" else path.write_bytes(whole[:99])
    window.session.look_for_outside_changes()
    type_in(page.box, "note a trap", enter=True)
    if what == "half written":
        path.write_bytes(whole)
    assert window.session.save()
    fights = Campaign().encounters
    assert [each for each in fights.summaries if fights.open(each).log] == [id]


def level_up(window):
    window.characters.editor.commands[0].trigger()
    return dialog(window)


def finish(level_dialog):
    level_dialog.ok.setFocus()
    QTest.keyClick(level_dialog.ok, Key.Key_Return)


def test_a_level_dialog_keeps_an_outside_change_to_what_it_does_not_set(window, terron):
    asking = level_up(window)
    edit_outside(terron.id, specialties=[], notes="Theirs")
    window.session.look_for_outside_changes()
    finish(asking)
    now = window.characters.editor.character
    assert (now.level, now.specialties, now.notes) == (terron.level + 1, [], "Theirs")


def test_a_level_dialog_does_not_overwrite_a_level_from_outside(window, terron):
    asking = level_up(window)
    edit_outside(terron.id, level=terron.level + 3)
    finish(asking)
    assert "changed Terron's level while the dialog was open" in window.banner.message.text()
    assert window.characters.editor.character.level == terron.level + 3


def test_an_import_dialog_does_not_overwrite_what_it_did_not_show(window, terron, cli, tmp_path):
    cli("export", "Terron", "-o", path := tmp_path / "terron.json")
    drop(window, path)
    edit_outside(terron.id, notes="Theirs")
    click(dialog(window).ok)
    assert "while the dialog was open" in window.banner.message.text()
    assert window.session.campaign.character(terron.id).notes == "Theirs"


def test_options_that_disagree_after_a_sync_are_mended_by_one_click(window, terron):
    settings = {"format": "arpdesk-campaign", "version": 1}
    settings["options"] = {"arpijia": {"armor_rules": "advanced"}}
    (window.session.campaign.folder / "campaign.json").write_text(json.dumps(settings))
    window.session.look_for_outside_changes()
    assert "those of 9 characters in: Armor rules" in window.banner.message.text()
    click(window.banner.act)
    window.session.save()
    assert Campaign().find("Wren").options.armor_rules == "advanced" and window.banner.isHidden()


def test_the_window_names_a_missing_campaign_and_opens_it_once_it_is_back(start, cli, tmp_path):
    cli("campaign", "new", "Second")
    cli("new", "arpijia", "Terron")
    shutil.move(folder := Campaign().folder, tmp_path / "away")
    window = start()
    assert f"folder is missing: {folder}" in window.banner.message.text()
    assert not window.characters.welcome_new.isEnabled()
    assert window.session.save() and not folder.exists()
    shutil.move(tmp_path / "away", folder)
    window.session.look_for_outside_changes()
    assert window.characters.editor.name.text() == "Terron" and window.banner.isHidden()
