"""Failed saves, other programs, earlier versions and unexpected errors, in the window."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from arpdesk.gui import app
from arpdesk.gui.base import session
from arpdesk.storage import archive, character_file, character_store
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import backups
from arpdesk.storage.fights.setup import EncounterSetup
from tests.support import CTRL, Key, click, click_row, dialog, make, press, save_to, type_in


@pytest.fixture
def disk(window, monkeypatch, home):
    """Once `is_full` is set, no file in the data folder reaches the disk."""
    window.session.save()
    open_path = Path.open

    def disk(path, mode="r", *rest, **named):
        if disk.is_full and "w" in mode and home in path.parents:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return open_path(path, mode, *rest, **named)

    disk.is_full = False
    monkeypatch.setattr(Path, "open", disk)
    return disk


def names(campaign):
    return {row.name for row in campaign.roster()}


def test_a_full_disk_keeps_the_edits_and_offers_to_save_elsewhere(
    window, disk, monkeypatch, tmp_path
):
    disk.is_full = True
    type_in(window.characters.editor.name, "Newer")
    window.action("add_to_combat").trigger()
    window.action("save").trigger()
    assert os.strerror(errno.ENOSPC) in window.banner.message.text()
    assert (window.status.saved.text(), window.banner.act.text()) == (
        "Not saved",
        "Save elsewhere…",
    )
    assert "Terron" in names(Campaign())
    save_to(monkeypatch, path := tmp_path / "rescued.zip")
    click(window.banner.act)
    disk.is_full = False
    rescued = Campaign(archive.restore(path))
    assert names(rescued) == names(Campaign()) - {"Terron"} | {"Newer"}
    assert [each.character_ids for each in rescued.encounters.listed()] == [
        (rescued.find("Newer").id,)
    ]


def test_an_unwritable_folder_is_tried_again_until_it_works(start, monkeypatch, qtbot):
    monkeypatch.setattr(session, "TRY_AGAIN_MS", 10)
    window = start()
    (blocker := window.session.campaign.folder / "characters").parent.mkdir(parents=True)
    blocker.write_text("a file where the folder should be")
    window.characters.welcome_examples.click()
    window.action("save").trigger()
    assert "Your changes are still here" in window.banner.message.text()
    blocker.unlink()
    qtbot.waitUntil(window.banner.isHidden)
    assert len(Campaign().roster()) == 9


@pytest.mark.parametrize(
    ("answer", "closes", "rescues"),
    [("Cancel", False, False), ("Discard", True, False), ("Save", True, True)],
)
def test_closing_with_unsaved_edits_asks(
    window, disk, monkeypatch, tmp_path, answer, closes, rescues
):
    disk.is_full = True
    type_in(window.characters.editor.name, "Newer")
    save_to(monkeypatch, path := tmp_path / "rescued.zip")
    QTimer.singleShot(0, lambda: dialog(window).button(QMessageBox.StandardButton[answer]).click())
    closed, disk.is_full = window.close(), False
    assert (closed, path.exists()) == (closes, rescues)


def test_a_change_from_the_command_line_during_an_edit_is_told_of(window, cli, tmp_path):
    window.session.save()
    cli("export", "Terron", "-o", path := tmp_path / "terron.json")
    path.write_text(path.read_text(encoding="utf-8").replace('"Terron"', '"Theirs"'), "utf-8")
    type_in(window.characters.editor.name, "Ours")
    cli("import", path)
    window.action("save").trigger()
    assert "Both versions are kept" in window.banner.message.text()
    assert {"Ours", "Theirs (other version)"} <= names(window.session.campaign)


def test_a_fight_that_a_second_window_has_moved_on_is_followed(window):
    window.action("add_to_combat").trigger()
    window.session.save()
    encounter = (theirs := Campaign()).encounters.open(window.combat.controller.encounter.id)
    EncounterSetup(theirs).join(encounter, [make("Orc")], copies=1)
    theirs.encounters.touch(encounter)
    theirs.save()
    window.session.look_for_outside_changes()
    assert {combatant.name for combatant in window.combat.controller.fight.combatants} == {
        "Terron",
        "Orc",
    }


@pytest.mark.parametrize(
    ("button", "left"), [("ok", {"Terron"}), ("as_a_copy", {"Newer", "Terron (copy)"})]
)
def test_restoring_an_earlier_version(window, button, left):
    window.session.save()
    others = names(window.session.campaign) - {"Terron"}
    type_in(window.characters.editor.name, "Newer")
    window.action("versions").trigger()
    versions = dialog(window)
    click_row(versions.saves, versions.saves.rows[0].title)
    assert [row.aside for row in versions.changes.rows] == ["Newer → Terron"]
    click(getattr(versions, button))
    assert names(window.session.campaign) == others | left
    assert window.characters.editor.name.text().startswith("Terron")
    window.action("undo").trigger()
    assert names(window.session.campaign) == others | {"Newer"}


def test_a_character_with_no_earlier_version_says_so(window):
    window.action("versions").trigger()
    assert "none yet" in dialog(window).advice.text() and not dialog(window).ok.isEnabled()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_saves_logs_and_says_where(window, monkeypatch, home):
    monkeypatch.setattr(sys, "excepthook", app.on_error)
    monkeypatch.setattr(Campaign, "duplicate", lambda *_: 1 / 0)
    type_in(window.characters.editor.name, "Newer")
    for _ in range(3):
        press(window, Key.Key_D, CTRL)
    log = home / "errors.log"
    assert window.banner.message.text().endswith(f"Your work is saved. The details are in {log}.")
    assert log.read_text(encoding="utf-8").count("ZeroDivisionError") == 1
    assert "Newer" in names(Campaign())


def test_a_character_that_breaks_the_rules_code_does_not_stop_the_others(
    campaign, monkeypatch, home
):
    campaign.add("add", [make("Cursed"), make("Sound")])
    campaign.save()
    (campaign.folder / "index.json").unlink()
    sheet_of = character_store.sheet_of
    monkeypatch.setattr(
        character_store, "sheet_of", lambda c: sheet_of(c) if c.name == "Sound" else 1 / 0
    )
    [fault] = (reopened := Campaign()).faults
    assert names(reopened) == {"Sound"} and str(home / "errors.log") in fault.message


def test_the_command_line_logs_an_unexpected_error_too(home):
    script = "from arpdesk import __main__, cli; cli.main = lambda: 1 / 0; __main__.main()"
    root = Path(__file__).parents[2]
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], cwd=root, capture_output=True
    )
    assert run.returncode == 1 and str(home / "errors.log") in run.stderr.decode()
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")


def notices(window):
    """Each in turn, as the user dismisses them."""
    texts = []
    while window.banner.isVisible():
        texts.append(window.banner.message.text())
        click(window.banner.dismiss)
    return " ".join(texts)


@pytest.fixture
def synced(window):
    """Terron's file and what it held, before he was renamed Mine."""
    window.session.save()
    path = window.session.campaign.path(window.characters.editor.character.id)
    old = path.read_bytes()
    type_in(window.characters.editor.name, "Mine")
    window.session.save()
    return path, old


def test_a_save_that_a_sync_program_replaces_is_told_of_and_can_be_restored(window, synced):
    path, old = synced
    path.write_bytes(old.replace(b'"Terron"', b'"Theirs"'))
    window.session.look_for_outside_changes()
    assert f"replaced or removed {path.name}" in notices(window)
    for name in ("Later", "Later still"):  # which thin out that minute's backups
        type_in(window.characters.editor.name, name)
        window.session.save()
    window.action("versions").trigger()
    dialog(window).saves.setCurrentRow(1)
    click(dialog(window).ok)
    assert window.characters.editor.name.text() == "Mine"


def test_a_save_that_is_replaced_just_before_closing_is_kept(window, synced):
    path, old = synced
    path.write_bytes(old)
    window.close()
    assert character_file.read_json(backups.of(path)[0].path).name == "Mine"


def test_removed_files_are_told_of_and_our_saves_are_kept(window, synced):
    path, _ = synced
    shutil.rmtree(path.parent)
    window.session.look_for_outside_changes()
    told = notices(window)
    assert "removed 9 characters" in told and "replaced or removed 9 files" in told
    assert character_file.read_json(backups.of(path)[0].path).name == "Mine"


def test_a_vanished_campaign_is_not_made_anew_and_can_be_saved_elsewhere(
    window, synced, monkeypatch, tmp_path
):
    shutil.rmtree(folder := window.session.campaign.folder)
    window.session.look_for_outside_changes()
    assert "folder is missing" in window.banner.message.text()
    save_to(monkeypatch, path := tmp_path / "rescued.zip")
    click(window.banner.act)
    assert not folder.exists() and "Mine" in names(Campaign(archive.restore(path)))


def test_a_file_whose_time_alone_has_changed_needs_no_word(window, synced):
    os.utime(synced[0], (10**9, 10**9))
    window.session.look_for_outside_changes()
    assert not notices(window)


def test_the_backup_offered_for_a_damaged_file_is_our_last_save(window, synced):
    path, old = synced
    path.write_bytes(old[:99])
    window.session.look_for_outside_changes()
    while window.banner.act.text() != "Restore its backup":
        click(window.banner.dismiss)
    click(window.banner.act)
    assert "Mine" in names(window.session.campaign)


@pytest.mark.parametrize("looks", [False, True])
def test_a_backup_is_not_restored_over_a_file_that_was_only_half_written(window, synced, looks):
    path, old = synced
    path.write_bytes(old[:99])
    window.session.look_for_outside_changes()
    while window.banner.act.text() != "Restore its backup":
        click(window.banner.dismiss)
    path.write_bytes(old.replace(b'"Terron"', b'"Theirs"'))
    window.session.look_for_outside_changes() if looks else click(window.banner.act)
    assert "damaged" not in notices(window) and "Theirs" in names(Campaign())


def test_a_character_too_large_to_read_back_is_not_saved(window, monkeypatch):
    window.session.save()
    monkeypatch.setattr(character_store.CharacterStore, "max_megabytes", 1)
    portrait = "A" * 1_000_000
    window.characters.editor.controller.set("portrait", portrait)
    window.characters.editor.controller.set("notes", "n" * 100_000)
    assert not window.session.save() and "limit of 1 MB" in window.banner.message.text()
    assert not Campaign().faults
    window.action("undo").trigger()
    assert window.session.save() and Campaign().find("Terron").portrait == portrait


def test_an_unexpected_error_in_saving_is_a_failed_save(window, monkeypatch, home):
    window.session.save()
    type_in(window.characters.editor.name, "Newer")
    with monkeypatch.context() as broken:
        broken.setattr(character_file, "encode", lambda _: 1 / 0)
        QTimer.singleShot(0, lambda: dialog(window).reject())
        assert not window.close() and not window.session.save()
    assert window.status.saved.text() == "Not saved" and "errors.log" in notices(window)
    assert (home / "errors.log").read_text(encoding="utf-8").count("ZeroDivisionError") == 1


def test_an_error_in_the_file_given_at_the_start_leaves_the_window_open():
    script = """if True:
        from PySide6.QtCore import QTimer
        def fail(window, paths):
            QTimer.singleShot(0, lambda: (print(window.banner.message.text()), window.close()))
            1 / 0
        from arpdesk import cli
        from arpdesk.gui.window import Window
        Window.import_any_files = fail
        raise SystemExit(cli.main(["hero.json"]))
    """
    command = [sys.executable, "-X", "utf8", "-c", "import arpdesk.gui\n" + script]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, timeout=60)
    assert run.returncode == 0 and b"errors.log" in run.stdout
