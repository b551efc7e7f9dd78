"""Launch, memory, key to paint, and search, in a ten-year campaign of each game."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, in_frames, percentile_95
from gmrules.games import GAMES

_PROBES = Path(__file__).parent / "probes"
_LAUNCHES = 9
_ACTIONS = ("roll", "exchange", "new NPC", "undo")


def _launch(probe: str, *arguments: Path) -> tuple[float, int]:
    """Seconds until the probe is ready, and its resident memory then."""
    began = perf_counter()
    command: list[str | Path] = [sys.executable, _PROBES / probe, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout and process.stdout.readline() == "ready\n"
        found = perf_counter() - began, psutil.Process(process.pid).memory_info().rss
        process.communicate("\n")
    return found


def _key_times(campaign: Path) -> dict[str, list[float]]:
    return dict(json.loads(subprocess.check_output([sys.executable, _PROBES / "keys.py", campaign])))


def _launch_rows(title: str, big: Path) -> Iterator[Row]:
    # The first round only fills the caches.
    rounds = [(*_launch("launch.py", big), *_launch("empty.py")) for _ in range(_LAUNCHES + 1)][1:]
    our_time, our_memory, their_time, their_memory = map(median, zip(*rounds, strict=True))
    yield at_most(f"{title}: launch to first roll", our_time, their_time, 1.5)
    yield at_most(f"{title}: memory", our_memory, their_memory, 2, lambda size: f"{size / 1e6:.0f} MB")


def measure(folder: Path) -> Iterator[Row]:
    for game in GAMES:
        title = GAMES[game].title.removesuffix(" by email")
        big = campaigns.build(folder / f"big-{game}.gmscreen", game, 100_000, 5_000)
        new = campaigns.build(folder / f"new-{game}.gmscreen", game, 0, 10)
        yield from _launch_rows(title, big)
        in_big, in_new = _key_times(big), _key_times(new)
        for action in _ACTIONS:
            yield in_frames(f"{title}: {action}, 95th percentile", percentile_95(in_big[action]), 1)
            yield at_most(
                f"{title}: {action}, big beside new", median(in_big[action]), median(in_new[action]), 1.5
            )
        yield in_frames(f"{title}: search, slowest", max(in_big["search"]), 3)
