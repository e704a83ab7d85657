# PyInstaller's recipe, which bundle.py runs. Its arguments are the ids of the games to leave out.
# ruff: noqa: F821 - PyInstaller provides SPECPATH, workpath and its own classes

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import get_package_paths

sys.path.append(SPECPATH)
import contents
import identity
import notices

from arpdesk import __version__

HERE, WORK = Path(SPECPATH), Path(workpath)
PACKAGE = Path(get_package_paths("arpdesk")[1])

modules, data = contents.of_package(PACKAGE, left_out=sys.argv[1:])
found = Analysis(
    [str(HERE / "start.py")],
    hiddenimports=modules + contents.compiled_parts(PACKAGE.parent),
    datas=data,
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.CARRIED_LIBRARIES)
found.binaries, found.datas, found.scripts = (
    [entry for entry in entries if contents.is_used(entry[0])]
    for entries in (found.binaries, found.datas, found.scripts)
)

sources = [Path(source) for _, source, _ in found.pure + found.binaries + found.scripts]
licences = WORK / "THIRD-PARTY-NOTICES.txt"
licences.write_text(notices.text(sources), encoding="utf-8")
code = PYZ(found.pure)


def program(name, **settings):
    return EXE(code, found.scripts, name=name, exclude_binaries=True, upx=False, **settings)


def folder(*programs, beside):
    made = COLLECT(*programs, found.binaries, found.datas, name="arpdesk", upx=False)
    for path in beside:
        shutil.copy(path, made.name)
    return made


if sys.platform == "win32":
    icon = identity.icon(WORK, "ico")
    looks = {"icon": str(icon), "version": identity.windows_version()}
    window = program("arpdesk", console=False, **looks)
    folder(window, program("arpdesk-cli", **looks), beside=[licences, icon])
elif sys.platform == "darwin":
    BUNDLE(
        folder(program("arpdesk", console=False), beside=[]),
        [(licences.name, str(licences), "DATA")],
        name="arpdesk.app",
        icon=str(identity.icon(WORK, "icns")),
        version=__version__,
        info_plist={"LSMinimumSystemVersion": "12.0"},  # that of the locked PySide6
    )
else:
    folder(program("arpdesk"), beside=[licences, identity.icon(WORK, "png"), *HERE.glob("linux/*")])
