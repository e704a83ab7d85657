"""Wrap the Windows bundle in dist/ in an installer. This needs NSIS, on Windows or on Linux."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))
from bundle import DIST, VERSION  # noqa: E402

INSTALLER = DIST / f"arpdesk-{VERSION}-windows-setup.exe"


def main() -> None:
    bundle = DIST / "arpdesk"
    if not (bundle / "arpdesk.exe").is_file():
        sys.exit("There is no Windows bundle in dist/. Run packaging/bundle.py on Windows first.")
    if any(path.stem == "arcanis" for path in bundle.rglob("*")):
        sys.exit("The installer leaves Arcanis out. Build the bundle without --with-arcanis.")
    values = {"VERSION": VERSION, "BUNDLE": bundle, "INSTALLER": INSTALLER}
    # Debian's Wine runs only 64-bit programs, and NSIS for Windows makes only 32-bit installers.
    values["TARGET"] = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run(["makensis", "-V2", "-WX", *defines, HERE / "installer.nsi"], check=True)


if __name__ == "__main__":
    main()
