"""The Windows installer: built natively on Windows, and through Wine elsewhere."""

import os
import shutil
import sys
from pathlib import Path

from tasks import wine
from tasks.environment import DIST, ROOT, SPEC, call, tool, version

_BUILD = ROOT / "build" / "windows"


def make_installer() -> Path:
    options = [
        "--noconfirm",
        "--log-level=WARN",
        f"--distpath={_BUILD / 'dist'}",
        f"--workpath={_BUILD / 'work'}",
        str(SPEC),
    ]
    if sys.platform == "win32":
        call(tool("pyinstaller"), *options)
    else:
        wine.python("-m", "PyInstaller", *options)
    DIST.mkdir(exist_ok=True)
    installer = DIST / f"tableside-{version()}-windows-setup.exe"
    values = {
        "VERSION": version(),
        "SOURCE": _BUILD / "dist" / "tableside",
        "ICON": _BUILD / "work" / "tableside" / "icons" / "tableside.ico",
        "OUTPUT": installer,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    if sys.platform != "win32":
        # A 64-bit installer spares Wine its 32-bit half. NSIS for Windows makes only 32-bit ones.
        defines.append("-DAMD64")
    call(_makensis(), "-V2", *defines, ROOT / "packaging" / "windows" / "tableside.nsi")
    return installer


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit("The installer is made with NSIS 3. Install it, and run this again.")
