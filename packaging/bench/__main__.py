"""Measures every row in one run, and prints it against its target."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import Any

from bench import campaigns, report

LAUNCHES = 9


def launch_seconds(target: str) -> float:
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "bench.launch", target], stdout=subprocess.PIPE
    ) as probe:
        assert probe.stdout is not None
        if probe.stdout.readline().strip() != b"drawn":
            raise SystemExit(f"The window did not open for {target}.")
        return time.perf_counter() - started


def in_play(path: Path, *options: str) -> dict[str, Any]:
    figures: dict[str, Any] = json.loads(
        subprocess.check_output([sys.executable, "-m", "bench.play", path, *options])
    )
    return figures


def main() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        if not shutil.which("xvfb-run"):
            raise SystemExit("The benchmark needs a display, or xvfb-run.")
        screen = "--server-args=-screen 0 1600x900x24"
        os.execvp(
            "xvfb-run", ["xvfb-run", "-a", screen, sys.executable, "-m", "bench", *sys.argv[1:]]
        )
    # Beside the checkout, as the system's temporary folder may be in memory, where saving is free.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[2], prefix=".bench-") as folder:
        os.environ["TABLESIDE_HOME"] = folder
        usual, large = (campaigns.make(Path(folder), scale) for scale in (1, 10))
        # Taken in turns, so that a busy moment slows all three alike. The first turn warms up.
        turns = [
            [launch_seconds(str(t)) for t in ("empty", usual, large)] for _ in range(LAUNCHES + 1)
        ]
        launches = [median(column) for column in zip(*turns[1:], strict=True)]
        rows = report.rows(launches, in_play(usual, "--long"), in_play(large))
    print(
        json.dumps([asdict(row) for row in rows], indent=2)
        if "--json" in sys.argv
        else report.table(rows)
    )


main()
