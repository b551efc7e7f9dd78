"""What sync programs, kills and damage do to a campaign's file."""

import io
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from PIL import Image

from gmrules import UserError
from gmrules.random_tables import RandomTable, Row
from gmscreen.actions import log, random_tables
from gmscreen.actions.new_campaign import create
from gmscreen.cli import main
from gmscreen.model.opening import open_campaign
from gmscreen.storage import backups, pictures
from gmscreen.storage.database import StorageError, explain, is_database, uri_of
from gmscreen.storage.exporting import write_export
from gmscreen.storage.lineage import Replaced
from tests.helpers import dump, log_text


def other_version(path, text="Theirs."):
    other = Path(shutil.copy(path, path.with_name("other.gmscreen")))
    with open_campaign(other) as campaign:
        log.note(campaign, text)
    return other


@pytest.mark.parametrize("backed_up", [False, True])
@pytest.mark.parametrize("put", [shutil.copyfile, os.replace], ids=["in place", "by rename"])
def test_another_version_is_loaded_and_ours_is_saved(guard, put, backed_up):
    if put is os.replace and os.name == "nt":
        pytest.skip("Windows doesn't let an open file be replaced")
    log.note(guard, "Shared.")
    other = other_version(guard.path)
    if backed_up:
        backups.make(guard.path)
    log.note(guard, "Ours.")
    put(other, guard.path)
    with pytest.raises(Replaced, match="That version is kept") as news:
        log.note(guard, "Stale.")
    log.note(guard, "Afterwards.")
    with open_campaign(guard.path) as again, open_campaign(news.value.ours) as ours:
        assert log_text(again) == log_text(guard) == "Shared.\nTheirs.\nAfterwards."
        assert log_text(ours) == "Shared.\nOurs." and [one.text for one in log.search(ours, "ours")] == [
            "Ours."
        ]
        assert log.search(ours, "theirs") == []
        ours.undo()
        assert log_text(ours) == "Shared."


def test_a_later_version_of_our_own_is_simply_read(guard):
    log.note(guard, "Shared.")
    shutil.copyfile(other_version(guard.path), guard.path)
    log.note(guard, "Ours.")
    assert log_text(guard) == "Shared.\nTheirs.\nOurs." and backups.listed(guard.path) == []


def test_a_half_copied_file_is_not_written_to_and_ours_is_saved(guard):
    other = other_version(guard.path)
    backups.make(guard.path)
    log.note(guard, "Ours.")
    half = other.read_bytes()[:20_000]
    guard.path.write_bytes(half)
    with pytest.raises(StorageError, match="safe in the backup"):
        guard.keep_draft("note", "typing")
    assert guard.path.read_bytes() == half
    with open_campaign(backups.listed(guard.path)[0].path) as ours:
        assert log_text(ours) == "Ours."


KILLED = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM journal; DELETE FROM characters;")
os._exit(9)
"""


@pytest.mark.parametrize("how", ["new", "restored"])
def test_a_dead_namesakes_journal_does_no_harm(new_file, how):
    path, backup = new_file("glorantha", example=True), new_file("dawn-guard")
    subprocess.run([sys.executable, "-c", KILLED, path])
    assert Path(f"{path}-journal").exists()
    path.unlink()
    if how == "new":
        create(path, "dawn-guard")
    else:
        backups.restore(backup, path)
    with open_campaign(path) as campaign:
        assert (campaign.database.pragma("integrity_check"), campaign.game.id) == ("ok", "dawn-guard")


def test_a_network_path_has_no_host_in_its_uri():
    assert (
        uri_of(PureWindowsPath(r"\\nas\games\a #1.gmscreen"))
        == "file:////nas/games/a%20%231.gmscreen?mode=rw"
    )
    assert uri_of(PureWindowsPath(r"C:\a.gmscreen")) == "file:///C:/a.gmscreen?mode=rw"
    assert uri_of(PurePosixPath("/a?.gmscreen")) == "file:///a%3F.gmscreen?mode=rw"


def test_an_unknown_error_is_not_called_damage():
    error = explain(Path("a.gmscreen"), sqlite3.OperationalError("invalid uri authority: nas"))
    assert not error.damaged and "invalid uri authority" in str(error)


def test_any_damage_gives_a_message(new_file, tmp_path, capsys):
    whole, chance = new_file("glorantha", example=True).read_bytes(), random.Random(3)
    places = [found.start() for found in re.finditer(rb'CREATE|"sheet"|"result"|"game"|"members"', whole)]
    path, refusals = tmp_path / "hurt.gmscreen", 0
    for _ in range(int(os.environ.get("GMSCREEN_DAMAGES", "40"))):
        place = chance.choice(places) + chance.randrange(40)
        path.write_bytes(whole[:place] + chance.choice([b"\xff", b"\x00", b'"', b"q"]) + whole[place + 1 :])
        for command in (["log"], ["export", "campaign", str(tmp_path / "out.json")], ["note", "x"], ["undo"]):
            refusals += main([*command, "-c", str(path)]) == 2
    assert refusals > 20 and "damaged" in capsys.readouterr().err


def test_commits_are_fully_synced(guard):
    assert (guard.database.pragma("synchronous"), guard.database.pragma("fullfsync")) == (3, 1)


def test_asking_whether_it_is_a_database_keeps_our_lock(guard):
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with guard.action("Hold the lock"):
        assert is_database(guard.path)
        assert (
            b"locked" in subprocess.run([sys.executable, "-c", other, guard.path], capture_output=True).stderr
        )


def test_what_a_killed_export_left_is_swept_away(tmp_path):
    old, running, foreign = (
        tmp_path / name for name in (".log.pdf.7.part", f".b.pdf.{os.getpid()}.part", ".film.mkv.7.part")
    )
    for path in (old, running, foreign):
        path.write_bytes(b"half")
    for path in (old, foreign):
        os.utime(path, (0, 0))
    write_export(tmp_path / "other.txt", b"whole")
    assert (old.exists(), running.exists(), foreign.exists()) == (False, True, True)


def test_generations_share_their_pages_and_each_restores(new_campaign, tmp_path):
    campaign, states = new_campaign("glorantha", example=True), {}
    for day in range(30):
        log.note(campaign, f"Day {day}.")
        states[backups.make(campaign.path, now=datetime(2020, 1, 1) + timedelta(days=4 * day))] = dump(
            campaign
        )
    kept = backups.listed(campaign.path)
    assert len(kept) >= 9
    assert (
        sum(one.stat().st_size for one in kept[0].path.parent.iterdir()) <= 3 * campaign.path.stat().st_size
    )
    for number, backup in enumerate(kept):
        backups.restore(backup.path, tmp_path / f"{number}.restored")
        with open_campaign(tmp_path / f"{number}.restored") as restored:
            assert dump(restored) == states[backup.path]


def test_editing_one_cell_of_a_long_table_adds_little(guard):
    rows = [Row(((n, n),), f"Result {n * 7919}") for n in range(1, 10_001)]
    [stored] = random_tables.add(guard, [RandomTable("Long", "d10000", tuple(rows))])
    sizes = []
    for place in range(0, 10_000, 1_000):
        rows[place] = Row(rows[place].spans, "Changed")
        random_tables.save(guard, stored.id, RandomTable("Long", "d10000", tuple(rows)))
        sizes.append(guard.path.stat().st_size)
    assert sizes[-1] - sizes[0] < 9 * 5_000
    for _ in sizes:
        guard.undo()
    assert guard.tables[stored.id] == stored


def test_search_ignores_how_accents_are_stored_and_the_order_of_scripts(guard):
    log.note(guard, "Zoe\u0308 met Harrec in 東京.")
    for query in ("zoë", "Zoe\u0308 met", "zoe", "東京 Harrec", "Harrec 東京", "zoe東京"):
        assert len(log.search(guard, query)) == 1, query
    assert log.search(guard, "Grukka 東京") == []


def test_a_sixteen_bit_grey_stays_grey():
    out = io.BytesIO()
    Image.new("I;16", (4, 4), 128 * 257).save(out, "PNG")
    assert Image.open(io.BytesIO(pictures.cleaned(out.getvalue(), "a"))).getpixel((0, 0)) == (128, 128, 128)


def test_a_huge_webp_is_refused_before_it_is_decoded():
    out = io.BytesIO()
    Image.new("1", (5_000, 4_100)).save(out, "WEBP", lossless=True, method=0)
    with pytest.raises(UserError, match=r"20 million pixels\. Save it as JPEG"):
        pictures.cleaned(out.getvalue(), "a")
