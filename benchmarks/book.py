"""The big campaign, with 5,000 pages and 50,000 links added."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, duration, in_frames, medians, percentile_95
from benchmarks.window import PROBES, launch
from gmrules.content import PhraseList
from gmscreen.actions.new_campaign import create
from gmscreen.model.game_setup import build_game
from gmscreen.model.opening import open_campaign
from gmscreen.transfer.vault.vault_import import import_folder

_GAME = "dawn-guard"
_PAGES = 5_000
_LINKS_A_PAGE = 10
_LAUNCHES = 7


def _vault(folder: Path, pages: int) -> Path:
    """A hundred pages to a folder. Each has ten paragraphs with a link in each; one in ten has a clue."""
    random, root = Random(1), folder / f"vault-{pages}"
    lines = [line for phrases in build_game(_GAME).content.all(PhraseList) for line in phrases.lines]
    for number in range(pages):
        others = random.sample(range(pages), _LINKS_A_PAGE)
        parts = [f"{' '.join(random.sample(lines, 2))} See [[Page {other}]]." for other in others]
        parts += [] if number % 10 else [f"> [!clue] Sign {number}\n> {random.choice(lines)}"]
        path = root / f"Part {number // 100}" / f"Page {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("---\ntype: place\n---\n" + "\n\n".join(parts), encoding="utf-8")
    return root


def _import_afresh(vault: Path) -> None:
    path = vault.with_suffix(".gmscreen")
    path.unlink(missing_ok=True)
    create(path, _GAME)
    with open_campaign(path) as campaign:
        import_folder(campaign, vault)


def measure(folder: Path) -> Iterator[Row]:
    plain, vault = campaigns.big(folder, _GAME), _vault(folder, _PAGES)
    with_book = Path(shutil.copy(plain, folder / "with-book.gmscreen"))
    with open_campaign(with_book) as campaign:
        import_folder(campaign, vault)
    rounds = [[launch("launch.py", path)[0] for path in (with_book, plain)] for _ in range(_LAUNCHES + 1)][1:]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield at_most("Launch to first roll, with the book beside without", ours, theirs, 1.05)
    times = json.loads(subprocess.check_output([sys.executable, PROBES / "book.py", with_book]))
    for action in ("opening a page", "typing a key"):
        yield in_frames(f"Book: {action}, 95th percentile", percentile_95(times[action]), 1)
    yield in_frames("Book: a key in Ctrl+K, 95th percentile", percentile_95(times["search"]), 3)
    for action in ("first showing the dock", "first search"):
        yield Row(f"Book: {action}", duration(times[action][0]), "", "once a launch")
    small, large = medians(
        3, partial(_import_afresh, _vault(folder, _PAGES // 10)), partial(_import_afresh, vault)
    )
    yield at_most(f"Importing {_PAGES:,} pages, beside {_PAGES // 10}", large, small, 12)
