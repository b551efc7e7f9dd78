"""What keeping secrets costs: a player's log beside the GM's, and masking as a text grows."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, medians
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.ids import PlayerId
from gmscreen.model.opening import open_campaign
from gmscreen.visibility.gate import Viewer, view_for


def _write_log(source: Path, viewer: Viewer) -> None:
    with open_campaign(source) as campaign:
        render(campaign, Job("log", viewer), ".txt")


def measure(folder: Path) -> Iterator[Row]:
    big = campaigns.big(folder, "dawn-guard")
    ours, gms = medians(3, partial(_write_log, big, PlayerId(1)), partial(_write_log, big, "gm"))
    yield at_most("A player's whole log, beside the GM's", ours, gms, 1.5)

    with open_campaign(big) as campaign:
        view = view_for(campaign, "players")
        names = " and then ".join(one.name for one in campaign.roster() if one.sheet.alias) + ". "
        serial = count()

        def mask(copies: int) -> None:
            # A reader remembers what it has masked, so each text must be new.
            view.words(f"{names * copies}{next(serial)}")

        short, long = medians(5, partial(mask, 2), partial(mask, 20))
    yield at_most("Masking 10,000 secret names, beside 1,000", long, short, 12)
