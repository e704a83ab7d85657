"""What differs on Windows. The tests that need its own ways with files run only there."""

import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from arpdesk.cli import main
from arpdesk.core.errors import Refusal
from arpdesk.storage import archive, character_file
from arpdesk.storage import home as homes
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files
from arpdesk.storage.settings import Settings
from tests.support import make

on_windows = pytest.mark.skipif(os.name != "nt", reason="Only Windows refuses this.")
STORE_PYTHON = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.11_x64"


def rename(campaign, name):
    campaign.edit("rename", "hero", lambda hero: setattr(hero, "name", name))
    campaign.save()


@pytest.fixture
def saved(campaign):
    campaign.change("add", {"hero": make("One", id="hero")})
    campaign.save()
    return next(campaign.characters.folder.glob("*.json"))


@on_windows
def test_a_save_waits_for_a_scanner_to_let_go(campaign, saved):
    threading.Timer(0.3, saved.open("rb").close).start()
    rename(campaign, "Two")
    assert character_file.read_json(saved).name == "Two"


@on_windows
def test_a_save_that_is_held_up_names_the_cause_and_is_made_later(campaign, saved):
    with saved.open("rb"), pytest.raises(Refusal, match="another program has it open"):
        rename(campaign, "Two")
    assert character_file.read_json(saved).name == "One"
    campaign.save()
    assert character_file.read_json(saved).name == "Two"


@on_windows
@pytest.mark.parametrize("name", ["one.pdf", "one.xlsx"])
def test_an_export_onto_an_open_file_names_the_cause(cli, saved, tmp_path, name):
    (path := tmp_path / name).write_bytes(b"old")
    with path.open("rb"):
        assert "another program has it open" in cli("export", "One", "-o", name, fails=True)
    assert path.read_bytes() == b"old" and not list(tmp_path.glob(".*.tmp"))


@on_windows
@pytest.mark.parametrize("name", ["con.json", "NUL.json", "what?.json", "one:two.json"])
def test_an_export_to_a_name_that_windows_reserves_is_refused(cli, saved, tmp_path, name):
    before = set(tmp_path.iterdir())
    assert "Windows does not allow" in cli("export", "One", "-o", name, fails=True)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("name", ["CON", "nul", "Com1", "LPT¹", "Aux."])
def test_a_character_named_like_a_device_gets_an_ordinary_file_name(name):
    assert files.slug(name).startswith("character-")


def test_the_longest_names_leave_room_for_a_data_folder_within_260_characters(home, tmp_path):
    """Windows allows 259 characters, and the usual data folder has 31 and the user's name."""
    with zipfile.ZipFile(backup := tmp_path / "backup.zip", "w") as zipped:
        zipped.writestr("campaign.json", Settings(name="c" * 500).encode())
        hero = character_file.encode(make("One", id="hero"))
        zipped.writestr(f"characters/{'h' * 240}.json", hero)
    homes.make_current(archive.restore(backup))
    rename(Campaign(), "n" * 200)
    assert list(home.glob("campaigns/*/characters/backups/*/*"))
    assert max(len(str(path.relative_to(home))) for path in home.rglob("*")) <= 259 - 31 - 20


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.delenv("ARPDESK_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_: tmp_path / "AppData")
    return tmp_path / "AppData"


def test_store_python_keeps_files_where_every_other_copy_finds_them(usual, tmp_path, monkeypatch):
    assert homes.home() == usual
    with monkeypatch.context() as store:
        store.setattr(sys, "base_prefix", STORE_PYTHON)
        assert homes.create("Ours").parents[1] == tmp_path / "arpdesk data"
    assert homes.home() == tmp_path / "arpdesk data"


def test_store_python_still_opens_the_campaigns_that_it_kept_hidden(usual, monkeypatch):
    (usual / "campaigns").mkdir(parents=True)
    monkeypatch.setattr(sys, "base_prefix", STORE_PYTHON)
    assert homes.home() == usual


def test_a_command_prints_utf_8_whatever_the_code_page_is(cli):
    cli("new", "arpijia", "Żaneta 龍")
    settings = {"PYTHONIOENCODING": "cp437", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "arpdesk", "list"]
    assert "Żaneta 龍".encode() in subprocess.check_output(command, env=os.environ | settings)


def test_a_command_works_in_the_program_that_has_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["new", "arpijia", "Terron"]) == 0 and main(["show", "Nobody"]) == 1
    assert [row.name for row in Campaign().roster()] == ["Terron"]
