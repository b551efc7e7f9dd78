"""Ten foes' turns for one key, against four characters who are too hardy to fall."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measuring import Row, duration
from gmscreen.actions import characters, encounters
from gmscreen.actions.new_campaign import create
from gmscreen.model.opening import open_campaign
from gmscreen.transfer.rosters.roster_import import newcomer

_LONGEST = 0.1
# Each game's foe and hero.
_GAMES = {
    "lantern-and-loam": ({"gear": "Spear"}, {"hp": "30", "str": "20"}),
    "ten-foot-pole": ({"gear": "claw (1d4, 2 attacks), bite (1d6, 1 attack)"}, {"hp": "200"}),
    "glorantha": ({"phs": "1", "dex": "1"}, {"phs": "5", "dex": "5", "rank": "5"}),
}


def measure(folder: Path) -> Iterator[Row]:
    for game, (foe, hero) in _GAMES.items():
        create(path := folder / f"foes-{game}.gmscreen", game)
        with open_campaign(path) as campaign:
            cells = [{"name": f"Foe {n}", **foe} for n in range(10)]
            cells += ({"name": f"Hero {n}", "pc": "yes", **hero} for n in range(4))
            added = characters.add(campaign, [newcomer(campaign.game, one) for one in cells])
            encounters.join(campaign, [one.id for one in added])
            title = campaign.game.title
        times = json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.probes.foes", path]))
        spread = f"{duration(median(times))} ({duration(min(times))} to {duration(max(times))})"
        yield Row(
            f"Ten foes' turns in {title}", spread, "", "", f"< {duration(_LONGEST)}", median(times) < _LONGEST
        )
