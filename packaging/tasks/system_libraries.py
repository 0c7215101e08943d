"""The Linux libraries that Qt needs: installed on Debian and Ubuntu, and named elsewhere."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable

# Each library, with its Debian package.
FOR_ANY_QT = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
}


def ensure(*, window: bool = False, also: Iterable[str] = ()) -> None:
    """`also` names Debian packages of tools, which other systems are trusted to have."""
    if sys.platform != "linux":
        return
    wanted = FOR_ANY_QT | (FOR_A_WINDOW if window else {})
    missing = {library: package for library, package in wanted.items() if not _loads(library)}
    if shutil.which("apt-get"):
        install([*missing.values(), *(package for package in also if not _is_installed(package))])
    elif missing:
        print(
            f"Qt needs these libraries, which are missing: {', '.join(missing)}.\n"
            "Install them with your system's package manager.",
            file=sys.stderr,
        )


def install(packages: list[str]) -> None:
    if sys.platform != "linux" or not packages:
        return
    print(f"Installing system packages with apt-get: {' '.join(packages)}", file=sys.stderr)
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    try:
        # One unreachable source fails the update, and the install may still work.
        subprocess.run([*apt, "update"], stdout=sys.stderr)
        command = [*apt, "install", "--yes", "--no-install-recommends", *packages]
        subprocess.run(command, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"That failed. As root, run: apt-get install {' '.join(packages)}")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout.startswith("installed")
