"""`gmscreen roll 2d6`, beside importing the d20 package and rolling."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Row, at_most, medians


def measure(folder: Path) -> Iterator[Row]:
    # d20 needs an old lark, which would replace ours, so it gets a folder of its own.
    apart = folder / "d20"
    subprocess.run([sys.executable, "-m", "pip", "install", "-qq", "--target", apart, "d20"], check=True)
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, cwd=folder)
    ours = partial(run, [Path(sys.executable).with_name("gmscreen"), "roll", "2d6"])
    theirs = partial(
        run,
        [sys.executable, "-c", "import d20; print(d20.roll('2d6'))"],
        env={**os.environ, "PYTHONPATH": str(apart)},
    )
    our_time, their_time = medians(21, ours, theirs)
    yield at_most("`gmscreen roll 2d6`, beside d20", our_time, their_time, 1)
