"""A change to many files reaches all of them or none, whatever interrupts it."""

import errno
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import ApplyTyped
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import transaction
from arpdesk.storage.disk.transaction import Transaction
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from tests.kills import kill_again_and_again
from tests.support import make

PACK = 'format = "arpdesk-pack"\nversion = 1\nid = "p"\nsystem = "arpijia"\nname = "P"\n'


@pytest.fixture
def campaign(campaign):
    campaign.add("add", [make(id, id=id, notes="old") for id in "abc"])
    campaign.save()
    return campaign


def write_notes(campaign, ids, text):
    campaign.edit_all("edit", ids, lambda character: setattr(character, "notes", text))


def notes():
    campaign = Campaign()
    return [campaign.character(row.id).notes for row in campaign.roster()]


def hidden_files(campaign):
    return [path.name for path in campaign.folder.rglob(".*") if path.name != ".lock"]


class Crash(BaseException):
    pass


@pytest.fixture
def crash_at(monkeypatch):
    """Run some work, and stop it dead at its nth rename. Returns whether it got that far."""

    def crash_at(nth, work):
        renames, replace = count(), os.replace

        def crashing(*paths):
            if next(renames) >= nth:
                raise Crash
            replace(*paths)

        with monkeypatch.context() as patch, suppress(Crash):
            patch.setattr(os, "replace", crashing)
            patch.setattr(Transaction, "clean_up", lambda _: None)  # the dead do not tidy up
            work()
            return False
        return True

    return crash_at


@pytest.fixture
def refuse(monkeypatch):
    """The files in this set cannot be replaced, like those that another program holds open."""
    paths, replace = set(), os.replace

    def refusing(source, target):
        if target in paths:
            raise OSError(errno.EACCES, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    return paths


def test_a_bulk_edit_that_crashes_at_any_rename_is_dropped_or_finished(campaign, crash_at):
    outcomes = []
    for nth in count():
        before, editor = notes(), Campaign()
        write_notes(editor, "abc", f"new {nth}")
        if not crash_at(nth, editor.save):
            break
        assert notes() in (before, [f"new {nth}"] * 3) and not hidden_files(campaign)
        outcomes.append(notes() != before)
    assert outcomes == sorted(outcomes) and set(outcomes) == {False, True}


def test_an_import_of_a_pack_and_two_lists_is_one_change(campaign, crash_at, cli, tmp_path):
    for name, text in {"p.toml": PACK, "1.csv": "name\nD\nE", "2.csv": "name\nF"}.items():
        (tmp_path / name).write_text(text)
    for nth in count():
        assert crash_at(nth, lambda: cli("import", "p.toml", "1.csv", "2.csv"))
        if (state := (len(Campaign().packs.texts), len(Campaign().roster()))) != (0, 3):
            break
    assert state == (1, 6)


@pytest.mark.parametrize("nth", range(6))
def test_a_fight_never_ends_without_its_wounds_on_the_sheets(campaign, crash_at, nth):
    setup = EncounterSetup(campaign)
    setup.join(fight := setup.new(campaign.game("arpijia")), [campaign.character("a")])
    fight.do("", ApplyTyped(["c1"], text="-7 psychic"))
    campaign.encounters.touch(fight)
    campaign.save()
    Aftermath(campaign, fight).end()
    crash_at(nth, campaign.save)
    [summary] = (reopened := Campaign()).encounters.listed()
    assert (summary.status, reopened.character("a").health_lost) in [("prepared", 0), ("ended", 7)]


def test_finishing_a_change_keeps_what_was_edited_after_the_crash(campaign, crash_at):
    write_notes(campaign, "abc", "new")
    assert crash_at(5, campaign.save)  # after three backups, the record, and the first file
    path = campaign.path("c")
    path.write_bytes(path.read_bytes().replace(b'"old"', b'"theirs"'))
    assert notes() == ["new", "new", "new", "theirs"]


def test_a_record_cannot_reach_outside_the_campaign(campaign):
    (outside := campaign.folder.parent / "x.json").write_bytes(b"mine")
    record = '{"writes": [{"name": "../x.json", "old": null, "new": null}]}'
    (campaign.folder / ".change-a1.json").write_text(record)
    assert ".change-a1.json" in Campaign().saver.take_warnings()[0] and outside.exists()


def test_a_file_that_cannot_be_written_holds_up_no_other(campaign, refuse):
    refuse.add(campaign.path("a"))
    for id in "abc":
        write_notes(campaign, id, "new")
    campaign.encounters.touch(EncounterSetup(campaign).new(campaign.game("arpijia")))
    with pytest.raises(Refusal, match=rf"{campaign.path('a').name}: .*[Pp]ermission"):
        campaign.save()
    assert notes() == ["old", "new", "new"] and Campaign().encounters.listed()
    refuse.clear()
    campaign.save()
    assert notes() == ["new"] * 3


def test_a_bulk_edit_with_a_file_that_cannot_be_written_waits_as_a_whole(campaign, refuse):
    refuse.add(campaign.path("c"))
    with campaign.saver.together():
        campaign.add("add", [make("d", notes="new")])
        write_notes(campaign, "abc", "new")
    with pytest.raises(Refusal):
        campaign.save()
    assert notes() == ["old"] * 3 and not hidden_files(campaign)
    refuse.clear()
    campaign.save()
    assert (notes(), campaign.saver.take_warnings()) == (["new"] * 4, [])


@pytest.mark.parametrize("edited", ["a", "c", "ab"])
def test_a_save_that_pauses_shows_nothing_early_and_loses_no_later_edit(campaign, edited):
    write_notes(campaign, "abc", "new")
    campaign.save(seconds=0)
    assert (notes(), campaign.is_saved) == (["old"] * 3, False)
    write_notes(campaign, edited, "newer")
    while not campaign.is_saved:
        campaign.save(seconds=0)
    assert notes() == ["newer" if id in edited else "new" for id in "abc"]
    assert not hidden_files(campaign) and not campaign.saver.take_warnings()


def test_a_campaign_that_another_arpdesk_is_saving_says_so(campaign, monkeypatch):
    monkeypatch.setattr(transaction.locked.__wrapped__, "__defaults__", (0,))
    write_notes(campaign, "a", "new")
    with transaction.locked(campaign.folder), pytest.raises(Refusal, match="another arpdesk"):
        campaign.save()


def test_every_file_is_on_the_disk_before_it_is_renamed_into_place(campaign, monkeypatch):
    """Or else a power cut could leave an empty file where a sound one was."""
    flushed, renamed, fsync, replace = set(), [], os.fsync, os.replace

    def identity(status):
        return status.st_ino, status.st_size, status.st_mtime_ns

    def noting_fsync(descriptor):
        fsync(descriptor)
        flushed.add(identity(os.fstat(descriptor)))

    def noting_replace(source, target):
        renamed.append(identity(source.stat()) in flushed)
        replace(source, target)

    monkeypatch.setattr(os, "fsync", noting_fsync)
    monkeypatch.setattr(os, "replace", noting_replace)
    write_notes(campaign, "abc", "new")
    campaign.save()
    assert renamed == [True] * 7  # three backups, the record, and three characters


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot flush a folder")
def test_the_record_of_a_change_is_on_the_disk_until_all_its_files_are(campaign, monkeypatch):
    """Or else a power cut could keep some of the renames and lose the record of the others."""
    events, fsync, replace = [], os.fsync, os.replace
    folders = {path.stat().st_ino: path for path in (campaign.folder, campaign.characters.folder)}

    def noting_fsync(descriptor):
        fsync(descriptor)
        if folder := folders.get(os.fstat(descriptor).st_ino):
            events.append(("flush", folder, any(campaign.folder.glob(".change-*.json"))))

    def noting_replace(source, target):
        replace(source, target)
        if target.parent == campaign.characters.folder:
            events.append("rename")

    monkeypatch.setattr(os, "fsync", noting_fsync)
    monkeypatch.setattr(os, "replace", noting_replace)
    write_notes(campaign, "ab", "new")
    campaign.save()
    assert events == [
        ("flush", campaign.characters.folder, False),  # the staged files, before the record
        ("flush", campaign.folder, True),
        "rename",
        "rename",
        ("flush", campaign.characters.folder, True),  # while the record is still there
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="100 fresh starts would take minutes")
def test_killed_at_any_moment_the_campaign_is_wholly_before_or_after(tmp_path):
    # From a process of its own: this one has Qt's threads, and is not safe to fork.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as killer:
        left = killer.submit(kill_again_and_again, tmp_path / "killed", 100).result()
    assert left.total(), "no kill landed within a save"
