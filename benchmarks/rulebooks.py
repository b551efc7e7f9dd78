"""A rulebook's game beside Dawn Guard, and its odds beside icepool's."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most
from benchmarks.window import PROBES, key_times

_ROUNDS = 5


def measure(folder: Path) -> Iterator[Row]:
    paths = (
        campaigns.build(folder / f"small-{game}.gmscreen", game, 0, 10)
        for game in ("cold-orbit", "dawn-guard")
    )
    ours, theirs = (median(times["exchange"]) for times in key_times(*paths))
    yield at_most("A rulebook's exchange, beside Dawn Guard's", ours, theirs, 1.2)
    rounds = [subprocess.check_output([sys.executable, PROBES / "pools.py"]).split() for _ in range(_ROUNDS)]
    ours, theirs = (median(map(float, side)) for side in zip(*rounds, strict=True))
    yield at_most("Odds of two 10-dice pools, beside icepool", ours, theirs, 1)
