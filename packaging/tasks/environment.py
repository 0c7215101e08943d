"""The project's virtual environment, made from the pinned versions."""

import hashlib
import importlib.util
import runpy
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from tasks import system_libraries

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
REQUIREMENTS = ROOT / "packaging" / "requirements.txt"
SPEC = ROOT / "packaging" / "tableside.spec"
DIST = ROOT / "dist"


def version() -> str:
    return str(runpy.run_path(str(ROOT / "app" / "__init__.py"))["__version__"])


def tool(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def call(*command: object, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    subprocess.run([str(word) for word in command], check=True, cwd=cwd, env=env)


def ensure() -> None:
    """Set up once, and again whenever the pins, the interpreter or the clone's place change."""
    inputs = REQUIREMENTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(inputs + f"{sys.version_info[:2]}{ROOT}".encode()).hexdigest()
    stamp = VENV / "tableside-stamp"
    if stamp.exists() and stamp.read_text() == wanted and tool("python").exists():
        return
    print(f"Setting up {VENV}. The first time takes a minute or two.", file=sys.stderr)
    if not _pip_works():
        if importlib.util.find_spec("ensurepip") is None:
            system_libraries.install(["python3-venv"])
        _quietly(sys.executable, "-m", "venv", "--clear", VENV)
    pip = (tool("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    _quietly(*pip, "--requirement", REQUIREMENTS)
    _quietly(*pip, "--no-deps", "--no-build-isolation", "--editable", ROOT)
    stamp.write_text(wanted)


def _pip_works() -> bool:
    try:
        return subprocess.run([tool("pip"), "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def _quietly(*command: object) -> None:
    # Standard output is the app's own: a script may be reading JSON from it.
    subprocess.run([str(word) for word in command], check=True, stdout=sys.stderr)
