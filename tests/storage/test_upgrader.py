import copy
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from gmscreen.model.opening import open_campaign
from gmscreen.storage import backups, upgrader
from gmscreen.storage.upgrader import upgrade
from tests.helpers import dump

FORMAT_1 = Path(__file__).parent / "released" / "format-1"
# Dies, as a kill would, once the records are rewritten and before the history is.
DYING = """
import os, sys
from pathlib import Path
from gmscreen.model.opening import open_campaign
from gmscreen.storage import migration
def die(database, version):
    database.sql("PRAGMA cache_size = 1")  # so that changed pages reach the file itself
    database.sql("UPDATE entries SET data = data || '     '")
    os._exit(9)
migration._upgrade_history = die
open_campaign(Path(sys.argv[1]))
"""


def entry(**result):
    return {"id": 1, "result": {"kind": "fight", **result}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (entry(twist=True), entry(prompt="twist")),
        (entry(sides=[{}], working="ahead by 2"), entry(sides=[{}], margin=2)),
        (entry(sides=[{}], working="behind by 11"), entry(sides=[{}], margin=-11)),
        (entry(sides=[{}], working="level"), entry(sides=[{}], margin=0)),
        (entry(working="level"), entry(working="level")),  # an encounter of that name
    ],
)
def test_an_entry_of_format_1(old, new):
    before = copy.deepcopy(old)
    assert upgrade("entries", 1, old) == new
    assert old == before and upgrade("entries", 2, old) == old


def test_a_record_of_the_wrong_shape_is_named():
    with pytest.raises(ValueError, match="one of its reports"):
        upgrade("reports", 1, {"id": 1})


def history_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return [zlib.decompress(row[0]) for row in connection.execute("SELECT changes FROM journal")]


def test_the_undo_history_is_upgraded_and_the_old_file_kept(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "glorantha.gmscreen", tmp_path))
    before = history_of(path)
    assert not any(b"margin" in step for step in before)
    open_campaign(path).close()
    after = history_of(path)
    assert len(after) == len(before) and any(b"margin" in step for step in after)
    [backup] = backups.listed(path)
    backups.restore(backup.path, tmp_path / "old.gmscreen")
    assert backup.reason == "format-1" and history_of(tmp_path / "old.gmscreen") == before


def test_a_migration_killed_half_way_loses_nothing(tmp_path):
    killed = Path(shutil.copy(FORMAT_1 / "glorantha.gmscreen", tmp_path / "killed.gmscreen"))
    spared = Path(shutil.copy(killed, tmp_path / "spared.gmscreen"))
    assert subprocess.run([sys.executable, "-c", DYING, killed]).returncode == 9
    assert Path(f"{killed}-journal").exists() and killed.read_bytes() != spared.read_bytes()
    with open_campaign(killed) as recovered, open_campaign(spared) as whole:
        assert dump(recovered) == dump(whole)
    assert history_of(killed) == history_of(spared)


def test_a_recovery_that_did_not_say_what_it_ended_is_mended():
    dazed = {"text": "dazed", "modifier": -1}
    entries = [
        {"id": 1, "position": 1, "result": {"kind": "condition", "conditions": [[7, dazed]]}},
        {"id": 2, "position": 2, "result": {"kind": "recovered", "actors": [7], "said": "dazed"}},
        {"id": 3, "position": 3, "result": {"kind": "recovered", "actors": [8], "said": "dazed"}},
    ]
    assert upgrader.mended_recoveries(entries) == {2: {"lifted": [[7, dazed | {"entry": 1}]]}}
