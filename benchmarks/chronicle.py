"""The players' log of one evening with two maps, and of ten times as long a one."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, duration, medians
from gmscreen.actions.book import maps
from gmscreen.documents.export import render_file
from gmscreen.documents.jobs import Job
from gmscreen.model.opening import open_campaign

_ENTRIES = 300
_LIMIT = 2  # seconds


def _evening(folder: Path, entries: int) -> Path:
    path = campaigns.build(folder / f"evening-{entries}.gmscreen", "dawn-guard", entries, entries // 20)
    with open_campaign(path) as campaign, campaign.action("Maps"):
        for roughness in (40, 60):
            picture = Image.effect_noise((250, 200), roughness).convert("RGB").resize((2_500, 2_000))
            picture.save(data := io.BytesIO(), "JPEG")
            target = maps.from_picture(campaign, campaign.pictures.keep(data.getvalue())).target
            maps.brush(campaign, target, [(300, 300), (1_500, 900), (2_000, 400)], 200)
    return path


def measure(folder: Path) -> Iterator[Row]:
    job = Job("log", "players", summarise=True, paper="a4")
    short, long = (
        partial(render_file, _evening(folder, count), job, ".pdf") for count in (_ENTRIES, 10 * _ENTRIES)
    )
    once, tenfold = medians(3, short, long)
    yield Row("An evening's log, with two maps", duration(once), "", "", f"≤ {_LIMIT} s", once <= _LIMIT)
    yield at_most("Ten times the entries", tenfold, once, 11)
