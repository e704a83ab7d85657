import platform
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from arpdesk import __version__
from arpdesk.core.errors import Refusal
from arpdesk.core.text import suggest
from arpdesk.storage import error_log

SECRET = "traitor"


@pytest.fixture
def logged(home):
    home.mkdir()
    return lambda: error_log.path().read_text(encoding="utf-8")


def test_a_refused_command_is_logged_with_the_versions(cli, logged):
    cli("import", "100%s.json", fails=True)
    assert "100%s.json" in logged()
    assert f"arpdesk {__version__}, {platform.system()}" in logged()


def test_the_log_rotates_and_stays_small(home, logged):
    for number in range(100):
        error_log.note(f"Message {number}: {'long ' * 10_000}")
    sizes = {file.name: file.stat().st_size for file in home.iterdir()}
    assert set(sizes) == {"errors.log", "errors.log.1"} and max(sizes.values()) <= 250_000
    assert "Message 99:" in logged() and "Message 0:" not in logged()


def test_what_users_wrote_stays_out_of_the_log(logged):
    error_log.note(f"There is no tag “{SECRET}s”. {suggest(f'{SECRET}s', [SECRET])}")
    error_log.note(f"There is no such tag. {suggest('zzz', [SECRET])}")
    error_log.note(f"Could not read {Path.home() / 'hero.json'}.")
    with pytest.raises(Refusal), error_log.refusing("Saving"):
        TypeAdapter(int).validate_python({"gm_notes": SECRET})
    assert "There is no tag" in logged() and "ValidationError" in logged()
    assert SECRET not in logged() and str(Path("~", "hero.json")) in logged()


def test_a_note_does_not_make_a_missing_data_folder(home):
    error_log.note("The drive is unplugged.")
    assert not home.exists()


def test_a_log_that_cannot_be_written_stops_nothing(home, capsys):
    error_log.path().mkdir(parents=True)
    error_log.note("A message.")
    told = error_log.record(KeyError("hero"))
    assert "Could not write" in told and "KeyError('hero')" in told
    assert not capsys.readouterr().err
