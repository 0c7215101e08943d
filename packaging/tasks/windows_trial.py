"""Under Wine: install, use, upgrade and uninstall. What it makes stays in build/windows-trial."""

import shutil
import subprocess
import sys
from pathlib import Path

from tasks import system_libraries, wine
from tasks.environment import ROOT

_MADE = ROOT / "build" / "windows-trial"
_SYSTEMS = ("ringworld", "mythic", "1pd6")
# A window with nothing drawn in it makes a far smaller picture.
_PICTURE_BYTES = 30_000


def run(installer: Path) -> None:
    if sys.platform != "linux":
        raise SystemExit("This trial runs under Wine, on Linux.")
    system_libraries.ensure(also=["poppler-utils"])
    shutil.rmtree(_MADE, ignore_errors=True)
    _MADE.mkdir(parents=True)
    wine.run(installer, "/S")
    (program,) = _in_profile("AppData/Local/Programs/Tableside/tableside.exe")
    _require(_in_profile("**/Start Menu/Programs/Tableside.lnk"), "a Start menu entry")
    _require("tablesidew.exe" in _opener(), "the file type")
    for system in _SYSTEMS:
        _play(program, system)

    (local,) = _in_profile("AppData/Local")
    backup = local / "Tableside" / "backups" / "kept.tableside"
    backup.parent.mkdir(parents=True, exist_ok=True)
    backup.touch()
    wine.run(installer, "/S")
    wine.run(program, "verify", wine.windows_path(_campaign("ringworld")))
    # Run in place, or it hands over to a copy of itself and returns before that is done.
    wine.run(program.with_name("uninstall.exe"), "/S", f"_?={wine.windows_path(program.parent)}")
    _require(
        [each.name for each in program.parent.iterdir()] == ["uninstall.exe"], "a clean folder"
    )
    _require(not _in_profile("**/Tableside.lnk") and not _opener(), "no entry and no file type")
    _require(backup.exists(), "the backups to stay")
    print(f"It all worked. The pictures and PDFs are in {_MADE}.")


def _play(program: Path, system: str) -> None:
    file = _campaign(system)
    campaign, picture, pdf = (file.with_suffix(end) for end in (".tableside", ".png", ".pdf"))
    opened = wine.windows_path(campaign)
    wine.run(program, "new", opened, "--system", system, "--sample")
    name = wine.run(program, "random", opened, "--seed", 1).partition("\n")[0]
    wine.run(
        program.with_name("tablesidew.exe"), opened, "--screenshot", wine.windows_path(picture)
    )
    _require(picture.stat().st_size > _PICTURE_BYTES, f"a drawn window for {system}")
    wine.run(program, "export", opened, wine.windows_path(pdf))
    printed = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    _require(name and name in printed, f"{name!r} in the PDF")


def _campaign(system: str) -> Path:
    return _MADE / f"Łucja's {system}.tableside"


def _opener() -> str:
    """The command that a double-click runs, if there is one."""
    try:
        return wine.run("reg", "query", r"HKCU\Software\Classes\Tableside.Campaign\shell", "/s")
    except subprocess.CalledProcessError:
        return ""


def _in_profile(pattern: str) -> list[Path]:
    return list(wine.PREFIX.glob(f"drive_c/users/*/{pattern}"))


def _require(found: object, expected: str) -> None:
    if not found:
        raise SystemExit(f"The Windows trial failed: it expected {expected}.")
