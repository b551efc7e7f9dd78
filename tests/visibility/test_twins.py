"""Two campaigns that differ only in what a player may not know give that player the same of everything."""

import difflib
import os

import pytest

from gmscreen.actions import log
from tests.helpers import GAMES_PLAYED, log_text
from tests.visibility.outputs import documents, windows
from tests.visibility.twins import ANN, BEN, TwinGm


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr(log, "now", lambda: "2020-01-01T00:00:00+00:00")


@pytest.mark.parametrize("game", GAMES_PLAYED)
@pytest.mark.parametrize("seed", range(int(os.environ.get("GMSCREEN_TWINS", "4"))))
def test_what_ann_may_not_know_changes_nothing_that_she_gets(new_campaign, qapp, game, seed):
    worlds = [TwinGm(new_campaign(game), seed * 2, world) for world in (0, 1)]

    def same(output):
        first, second = ("\n".join(output(gm.campaign)).splitlines() for gm in worlds)
        assert first == second, "\n".join(difflib.unified_diff(first, second, n=0))

    for gm in worlds:
        gm.campaign.database.sql("PRAGMA synchronous = OFF")
    for _ in range(8):
        for gm in worlds:
            for _ in range(12):
                gm.step()
        same(lambda campaign: documents(campaign, ANN, (".txt", ".eml")))
        same(lambda campaign: windows(campaign, ANN))
    same(lambda campaign: documents(campaign, ANN))
    same(lambda campaign: documents(campaign, "players", (".md",)))
    # The worlds do differ, to those who may know.
    assert log_text(worlds[0].campaign, BEN) != log_text(worlds[1].campaign, BEN)
