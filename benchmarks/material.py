"""Making NPCs, what their word list adds to launch, and importing ten times as much."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import FRAME, Row, at_most, duration, medians, timed
from benchmarks.window import LAUNCHES, launch
from gmrules.games import GAMES
from gmrules.generation import Randomness, Request
from gmrules.npcs import lexicon
from gmscreen.actions.new_campaign import create
from gmscreen.model.game_setup import build_game
from gmscreen.model.opening import open_campaign
from gmscreen.transfer.rosters import roster_import, roster_reader
from gmscreen.transfer.tables import table_reader

_ROWS = (900, 9_000)


def _import_roster(source: Path) -> None:
    path = source.with_suffix(".gmscreen")
    path.unlink(missing_ok=True)
    create(path, "glorantha")
    with open_campaign(path) as campaign:
        roster_import.add_all(campaign, roster_reader.read_file(campaign.game, source))


def _tenfold(what: str, path: Path, head: str, line: str, read: Callable[[Path], object]) -> Row:
    paths = [path.with_stem(f"{path.stem}-{rows}") for rows in _ROWS]
    for own, rows in zip(paths, _ROWS, strict=True):
        own.write_text(head + "".join(line.format(n=n) for n in range(1, rows + 1)), encoding="utf-8")
    small, large = medians(7, *(partial(read, own) for own in paths))
    return at_most(f"{what} of {_ROWS[1]:,} rows, beside {_ROWS[0]:,}", large, small, 11)


def _word_list(folder: Path) -> Row:
    path, empty = folder / "words.gmscreen", folder / "no-words.tsv.gz"
    create(path, "dawn-guard")
    empty.write_bytes(gzip.compress(b""))
    rounds = [
        [launch("launch.py", path, words)[1] for words in (lexicon.PATH, empty)] for _ in range(LAUNCHES + 1)
    ]
    ours, theirs = map(median, zip(*rounds[1:], strict=True))
    return at_most("Launch to every dock drawn, with the word list beside an empty one", ours, theirs, 1.05)


def measure(folder: Path) -> Iterator[Row]:
    yield _word_list(folder)
    for game in map(build_game, GAMES):
        for kind in game.definition.content_kinds:  # as the window does after launch
            game.content.all(kind)
        generate = partial(game.generator.generate, Request(), Randomness(1))
        times = [timed(generate) for _ in range(1_000)]
        what, slowest = f"1,000 NPCs for {game.title}", max(times)
        yield Row(
            what, duration(sum(times)), "", f"slowest {duration(slowest)}", "≤ 1 frame", slowest <= FRAME
        )
    line = "Guard {n},Duck,2,3,3,3,4,3,2,Sword\n"
    head = "Name,Race,Phs,Con,Prc,Pow,Dex,Cha,Rank,Primary\n"
    yield _tenfold("Roster", folder / "roster.csv", head, line, _import_roster)
    yield _tenfold(
        "CSV table", folder / "table.csv", "Roll,Result\n", "{n},Omen {n}\n", table_reader.read_file
    )
    yield _tenfold(
        "Pasted table", folder / "pasted.txt", "Omens\n", "{n} An omen\nthat wraps\n", table_reader.read_file
    )
