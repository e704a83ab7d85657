"""Folders that are missing, files that only seem to have changed, and what sync programs leave."""

import json
import os
import shutil
import zipfile
from contextlib import suppress

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.storage import archive, character_file
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.disk import folder, index
from arpdesk.storage.fights import encounter_file
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.settings import Settings
from tests.support import make

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows cannot have such files.")


@pytest.fixture
def campaign(campaign):
    campaign.change("add", {"hero": make("One", id="hero"), SETTINGS: Settings(name="Ours")})
    campaign.encounters.touch(EncounterSetup(campaign).new(campaign.game("arpijia"), "Ambush"))
    campaign.save()
    return campaign


def names(campaign):
    return sorted(row.name for row in campaign.roster())


def rename(campaign, name):
    campaign.edit("rename", "hero", lambda hero: setattr(hero, "name", name))
    return campaign


def everything_in(home):
    return {path: path.read_bytes() for path in home.glob("campaigns/**/*") if path.is_file()}


def make_link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("Wine makes no links, and Windows makes them only with leave to do so.")


def unplug(path, drive):
    """Leave a link to a drive that is not there. Returns a function that plugs it back in."""
    path.mkdir(exist_ok=True)
    path.rename(away := drive.with_name("away"))
    make_link(path, drive)
    return lambda: away.rename(drive)


@pytest.mark.parametrize("part", ["characters", "packs", "."])
@pytest.mark.parametrize(
    "command", [["list"], ["new", "arpijia", "Two"], ["campaign", "backup", "all.zip"]]
)
def test_an_unplugged_folder_is_named_and_nothing_is_written(
    campaign, cli, home, tmp_path, part, command
):
    plug_in = unplug(path := campaign.folder / part, tmp_path / "drive")
    before = everything_in(home)
    assert f"{path}: it is a link to {tmp_path / 'drive'}" in cli(*command, fails=True)
    assert everything_in(home) == before and not (tmp_path / "all.zip").exists()
    plug_in()
    assert "One" in cli("list")


def test_a_backup_does_not_leave_out_encounters_that_it_cannot_read(campaign, cli, tmp_path):
    unplug(campaign.folder / "encounters", tmp_path / "drive")
    assert "encounters: it is a link" in cli("campaign", "backup", "all.zip", fails=True)


def test_a_missing_campaign_is_named_and_another_can_be_chosen(campaign, cli, home):
    cli("campaign", "new", "Second")
    shutil.rmtree(missing := Campaign().folder)
    for command in (["list"], ["new", "arpijia", "Two"], ["campaign", "rename", "X"]):
        assert f"folder is missing: {missing}" in cli(*command, fails=True)
    assert not missing.exists()
    cli("campaign", "use", "Ours")
    assert "One" in cli("list")


def test_the_first_campaign_is_missed_though_the_user_never_switched(campaign, cli, tmp_path):
    campaign.folder.rename(tmp_path / "moved")
    assert "folder is missing" in cli("campaign", "backup", "all.zip", fails=True)
    assert "folder is missing" in cli("new", "arpijia", "Two", fails=True)
    assert not campaign.folder.exists() and not (tmp_path / "all.zip").exists()


def test_a_backup_does_not_put_defaults_in_place_of_damaged_settings(campaign, cli, tmp_path):
    (campaign.folder / "campaign.json").write_text("{half")
    assert "Restore or remove it" in cli("campaign", "backup", "all.zip", fails=True)
    assert not (tmp_path / "all.zip").exists()
    campaign.refresh()  # a campaign that was already open still knows its settings
    (tmp_path / "open.zip").write_bytes(archive.back_up(campaign))
    assert Campaign(archive.restore(tmp_path / "open.zip")).settings.name == "Ours"


def test_edits_wait_in_memory_while_the_drive_is_unplugged(campaign, tmp_path):
    plug_in = unplug(campaign.folder / "characters", tmp_path / "drive")
    campaign.refresh()
    assert ([fault.kind for fault in campaign.faults], names(campaign)) == (["folder"], ["One"])
    with pytest.raises(Refusal, match="is a link to"):
        rename(campaign, "Two").save()
    (tmp_path / "rescued.zip").write_bytes(archive.back_up(campaign, skip_unreadable=True))
    assert names(Campaign(archive.restore(tmp_path / "rescued.zip"))) == ["Two"]
    plug_in()
    campaign.save()
    campaign.refresh()
    assert (names(Campaign()), campaign.faults, campaign.saver.take_warnings()) == (["Two"], [], [])


def test_an_unreadable_file_is_not_called_damaged_or_removed(campaign, tmp_path):
    rename(campaign, "Two").save()
    (path := campaign.path("hero")).unlink()
    make_link(path, tmp_path / "gone")
    [fault] = (reopened := Campaign()).faults
    assert (fault.kind, fault.backup, reopened.saver.take_warnings()) == ("unreadable", None, [])


def test_a_new_timestamp_alone_changes_nothing(campaign):
    fight = campaign.encounters.open(campaign.encounters.listed()[0].id)
    for scans in (True, False):
        for path in campaign.folder.rglob("*.json"):
            os.utime(path, (10**9 + scans, 10**9 + scans))
        if scans:
            campaign.refresh()
        fight.name += "!"
        campaign.encounters.touch(fight)
        rename(campaign, f"Two {scans}").save()
    assert [each.name for each in Campaign().encounters.listed()] == ["Ambush!!"]
    assert (names(Campaign()), campaign.saver.take_warnings()) == (["Two False"], [])


def test_new_content_is_noticed_under_the_old_size_and_time(campaign):
    status = (path := campaign.path("hero")).stat()
    path.write_bytes(path.read_bytes().replace(b'"One"', b'"Two"'))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    campaign.refresh()
    assert names(campaign) == names(Campaign()) == ["Two"]


def test_saving_needs_no_timestamps_to_be_set(campaign, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "utime", refuse)
    campaign.add("add", [make("Three"), make("Four")])
    rename(campaign, "Two").save()
    assert names(Campaign()) == ["Four", "Three", "Two"]


def test_an_edit_waits_for_a_file_that_is_half_written(campaign, monkeypatch):
    whole = (path := campaign.path("hero")).read_bytes()
    path.write_bytes(whole[:99])
    with pytest.raises(Refusal, match="another program is writing it"):
        rename(campaign, "Two").save()
    path.write_bytes(whole)
    campaign.save()
    campaign.refresh()
    assert (names(Campaign()), campaign.faults, campaign.saver.take_warnings()) == (["Two"], [], [])


def test_an_edit_does_not_wait_for_ever_and_the_damaged_file_is_kept(campaign, monkeypatch):
    monkeypatch.setattr(folder, "SYNC_SECONDS", 0)
    campaign.path("hero").write_bytes(b"{half")
    rename(campaign, "Two").save()
    [fault] = (reopened := Campaign()).faults
    assert (names(reopened), fault.path.read_bytes()) == (["Two"], b"{half")


def test_an_index_of_another_version_is_not_believed(campaign, monkeypatch):
    path = campaign.folder / "index.json"
    path.write_bytes(path.read_bytes().replace(b'"One"', b'"Stale"'))
    assert names(Campaign()) == ["Stale"]
    monkeypatch.setattr(index, "__version__", "99")
    assert names(Campaign()) == ["One"]


def test_encounters_are_listed_without_being_read(campaign, monkeypatch):
    monkeypatch.delattr(encounter_file, "read_summary")
    assert [each.name for each in Campaign().encounters.listed()] == ["Ambush"]


def test_redo_refuses_to_cover_the_others_edit(campaign):
    rename(campaign, "Two").undo()
    campaign.save()
    rename(Campaign(), "Theirs").save()
    with pytest.raises(Refusal, match="Another program has changed"):
        campaign.redo()
    assert names(campaign) == ["Theirs"]


def test_a_new_edit_leaves_nothing_to_redo(campaign):
    rename(campaign, "Two").undo()
    assert campaign.history.redoable == "rename"
    campaign.add("add", [make("Other")])
    assert campaign.history.redoable == ""


@pytest.mark.parametrize(
    "name",
    [
        "campaign (Zoë's conflicted copy 2026-01-02).json",
        "campaign.sync-conflict-20260102-101010-ABCDEFG.json",
        "campaign-LAPTOP.json",
        "campaign 2.json",
        "Copy of campaign.json",
    ],
)
def test_a_conflict_copy_of_the_campaigns_file_is_named_until_it_is_gone(campaign, cli, name):
    (copy := campaign.folder / name).write_bytes(Settings(name="Theirs").encode())
    cli("list")
    assert f"{name} is another version" in cli.stderr and "differs in its name." in cli.stderr
    assert Campaign().settings.name == "Ours"
    copy.unlink()
    cli("list")
    assert not cli.stderr


@pytest.mark.parametrize("synced", ["campaign", "character"])
def test_options_that_a_sync_has_left_disagreeing_are_named(campaign, cli, synced):
    cli("list")
    assert not cli.stderr
    path = campaign.path("hero") if synced == "character" else campaign.folder / "campaign.json"
    advanced = {"armor_rules": "advanced"}
    options = advanced if synced == "character" else {"arpijia": advanced}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"options": options}))
    cli("list")
    assert "options differ from those of One in: Armor rules." in cli.stderr


def pack(id, lamp):
    head = f'format = "arpdesk-pack"\nversion = 1\nid = "{id}"\nsystem = "arpijia"\nname = "P"\n'
    return f'{head}[item.lamp]\nname = "{lamp}"\n'


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        ("base.toml", "HOUSE.TOML"),
        ("a.toml", "a-2.toml"),
        ("_first.toml", "alpha.toml"),
        ("zebra.toml", "Ёжик.toml"),
        pytest.param("aB.toml", "a|b.toml", marks=not_on_windows),
        pytest.param("c_.toml", "con.toml", marks=not_on_windows),
        pytest.param("x.TOML", "x.toml", marks=not_on_windows),
    ],
)
def test_the_same_pack_wins_after_a_backup_is_restored(campaign, cli, loser, winner):
    campaign.packs.folder.mkdir()
    for id, name in {"loser": loser, "winner": winner}.items():
        (campaign.packs.folder / name).write_text(pack(id, id))
    assert Campaign().game("arpijia").library["lamp"].name == "winner"
    cli("campaign", "backup", "all.zip")
    cli("campaign", "restore", "all.zip")
    restored = Campaign()
    assert restored.folder != campaign.folder and len(restored.packs.texts) == 2
    assert restored.game("arpijia").library["lamp"].name == "winner"


def test_a_backup_holds_a_damaged_file_as_it_is(campaign, cli):
    (campaign.characters.folder / "broken.json").write_bytes(b"{half")
    cli("campaign", "backup", "all.zip")
    with zipfile.ZipFile("all.zip") as zipped:
        assert zipped.read("characters/broken.json") == b"{half"


def test_an_export_onto_a_link_writes_the_file_behind_it(campaign, cli, tmp_path):
    make_link(link := tmp_path / "link.json", real := tmp_path / "real.json")
    for _ in ("is not there yet", "is there"):
        cli("export", "One", "-o", link)
        assert link.is_symlink() and character_file.read_json(real).name == "One"


def test_an_export_onto_a_link_to_a_folder_is_refused(campaign, cli, tmp_path):
    make_link(link := tmp_path / "link.json", tmp_path)
    assert "not a file" in cli("export", "One", "-o", link, fails=True)


def test_a_character_whose_file_is_a_link_is_saved_behind_it(campaign, tmp_path):
    (path := campaign.path("hero")).rename(real := tmp_path / "shared.json")
    make_link(path, real)
    rename(campaign, "Two").save()
    assert path.is_symlink() and character_file.read_json(real).name == "Two"
