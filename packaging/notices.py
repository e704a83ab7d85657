"""The licences of others' work in a bundle."""

import json
import os
import re
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib.metadata import Distribution, distributions, version
from pathlib import Path

from arpdesk import __version__
from arpdesk.core.assets import RESOURCES
from arpdesk.gui.preflight import FOR_X11

TEXTS = Path(__file__).parent / "licences"
QT = ("pyside6_essentials", "shiboken6")  # their wheels hold no licence


def text(sources: Collection[Path]) -> str:
    """For a bundle made of these files."""
    notices = dict(_notices(sources))
    listed = "".join(f"  {title}\n" for title in notices)
    head = f"arpdesk {__version__} includes the following, whose licences follow.\n\n{listed}"
    rule = "=" * 79
    return "\n\n".join([head, *(f"{rule}\n{t}\n{rule}\n\n{body}" for t, body in notices.items())])


def _notices(sources: Collection[Path]) -> Iterator[tuple[str, str]]:
    yield "The Inter font", _read(RESOURCES / "fonts" / "OFL.txt")
    yield "Material Design Icons", _read(RESOURCES / "icons" / "LICENSE.txt")
    python = sys.base_prefix if os.name == "nt" else sysconfig.get_path("stdlib")
    yield f"Python {sys.version.split()[0]}", _read(Path(python, "LICENSE.txt"))
    qt = _read(TEXTS / "Qt.txt", TEXTS / "LGPL-3.0.txt", TEXTS / "GPL-3.0.txt")
    yield f"Qt, PySide6 and Shiboken6 {version('shiboken6')}", qt
    for each in _bundled(sources):
        yield f"{each.name} {each.version}", _licence(each) + _crates(each)
    for package in sorted(FOR_X11[path.name] for path in sources if path.name in FOR_X11):
        yield package, _read(Path("/usr/share/doc", package, "copyright"))


def _bundled(sources: Collection[Path]) -> Iterator[Distribution]:
    taken = {path.resolve() for path in sources}
    for each in sorted(distributions(), key=lambda each: each.name.lower()):
        is_taken = any(path.resolve() in taken for path in _files(each, ""))
        if is_taken and each.name.lower() not in ("arpdesk", *QT):
            yield each


def _licence(distribution: Distribution) -> str:
    if not (paths := _files(distribution, r"(?i)\.dist-info/.*(licen[cs]e|copying|notice)")):
        raise SystemExit(f"{distribution.name} would be bundled, but it has no licence file.")
    return _read(*paths)


def _crates(distribution: Distribution) -> str:
    """A wheel that is written in Rust lists what was compiled into it."""
    lines = [
        f"  {crate['name']} {crate['version']}: {_terms(crate)}. {crate.get('author', '')}".rstrip()
        for path in _files(distribution, r"\.dist-info/sboms/.*\.cyclonedx\.json")
        for crate in json.loads(path.read_bytes())["components"]
        if crate.get("scope") != "excluded"
    ]
    return "\n".join(["\nIt is built with these Rust crates:\n", *lines, ""]) if lines else ""


def _terms(crate: dict[str, list[dict[str, str]]]) -> str:
    terms = (each.get("expression", "") for each in crate.get("licenses", ()))
    return ", ".join(terms) or "see its source"


def _files(distribution: Distribution, pattern: str) -> list[Path]:
    files = distribution.files or ()
    return [Path(file.locate()) for file in files if re.search(pattern, str(file))]


def _read(*paths: Path) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)
