"""`gmscreen roll 2d6` beside the d20 package, and `gmscreen note` in a big campaign beside a new one."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, medians
from gmrules.games import GAMES
from gmscreen.actions.new_campaign import create
from gmscreen.model.opening import open_campaign

_GMSCREEN = Path(sys.executable).with_name("gmscreen")


def _note(path: Path, text: str) -> None:
    subprocess.run([_GMSCREEN, "note", "-c", path, text], check=True, stdout=subprocess.DEVNULL)


def _note_rows(folder: Path) -> Iterator[Row]:
    for game, definition in GAMES.items():
        big, empty = campaigns.with_book(folder, game), folder / f"empty-{game}.gmscreen"
        create(empty, game)
        with open_campaign(big) as campaign:
            secret = next(one.name for one in campaign.characters.in_play() if one.sheet.alias)
        notes = [partial(_note, path, f"In the rain, {secret} waits by the gate.") for path in (big, empty)]
        for note in notes:
            note()  # the first makes a backup
        title = definition.title.removesuffix(" by email")
        in_big, in_empty = medians(21, *notes)
        yield at_most(f"{title}: `gmscreen note`, big beside empty", in_big, in_empty, 1.2)


def measure(folder: Path) -> Iterator[Row]:
    yield from _note_rows(folder)
    # d20 needs an old lark, which would replace ours, so it gets a folder of its own.
    apart = folder / "d20"
    subprocess.run([sys.executable, "-m", "pip", "install", "-qq", "--target", apart, "d20"], check=True)
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, cwd=folder)
    ours = partial(run, [_GMSCREEN, "roll", "2d6"])
    theirs = partial(
        run,
        [sys.executable, "-c", "import d20; print(d20.roll('2d6'))"],
        env={**os.environ, "PYTHONPATH": str(apart)},
    )
    our_time, their_time = medians(21, ours, theirs)
    yield at_most("`gmscreen roll 2d6`, beside d20", our_time, their_time, 1)
