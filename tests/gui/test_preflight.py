import sys

import pytest

from arpdesk.gui import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")


@pytest.fixture(autouse=True)
def x11(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)


def test_a_missing_library_is_named_by_its_package(cli, monkeypatch):
    monkeypatch.setattr(preflight, "ALWAYS", {"libc.so.6": "libc6"})
    monkeypatch.setattr(preflight, "FOR_X11", {"libnot-here.so.4": "libnot-here4"})
    assert "sudo apt install libnot-here4\n" in cli(fails=True)


def test_no_display_gets_a_message(cli, monkeypatch):
    monkeypatch.setattr(preflight, "FOR_X11", {})
    assert "DISPLAY is not set" in cli(fails=True)
