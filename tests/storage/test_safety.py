import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from gmrules import UserError
from gmscreen.actions import characters, log
from gmscreen.actions.new_campaign import create
from gmscreen.model.opening import open_campaign
from gmscreen.storage import backups, migration, schema
from gmscreen.storage.database import StorageError
from gmscreen.transfer import archive
from tests.helpers import add, damage, dump, log_text, picture
from tests.random_play import play_randomly

KILLS = int(os.environ.get("GMSCREEN_KILLS", "5"))
WRITER = """
import sys
from pathlib import Path
from gmscreen.actions import health, log
from gmscreen.model.opening import open_campaign
campaign = open_campaign(Path(sys.argv[1]))
while True:
    with campaign.action("Two changes that belong together"):
        health.adjust(campaign, 1, 1)
        log.note(campaign, "word " * 300)
    print(campaign.characters[1].track("damage"), flush=True)
"""


def test_killed_at_any_instant_it_keeps_all_that_it_had_shown(new_file):
    path, chance = new_file("dawn-guard"), random.Random(1)
    with open_campaign(path) as campaign:
        add(campaign, "A")
    mid_write = 0
    for _ in range(KILLS):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE, text=True
        ) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.random() * 0.02)
            writer.kill()
            shown = int((first + writer.stdout.read()).split()[-1])
        mid_write += Path(f"{path}-journal").exists()
        with open_campaign(path) as campaign:
            assert campaign.database.pragma("integrity_check") == "ok"
            assert damage(campaign, 1) in (shown, shown + 1)
            assert campaign.database.sql("SELECT count(*) FROM entries")[0][0] == 2 * damage(campaign, 1)
    print(f"{KILLS} kills, {mid_write} of them in the middle of a write")


@pytest.mark.filterwarnings("ignore:Skipped unsupported reflection of expression-based index")
def test_the_migrations_make_the_declared_schema(guard):
    context = MigrationContext.configure(
        migration.connection_of(guard.database),
        opts={"include_name": lambda name, *_: "entry_words" not in (name or "")},
    )
    assert compare_metadata(context, schema.metadata) == []


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def install(body):
        scripts = shutil.copytree(migration.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions" / "next.py").write_text(
            "from alembic import op\nrevision, down_revision = 'next', "
            f"'{schema.FORMAT_VERSION:04}'\ndef upgrade():\n    {body}\n"
        )
        monkeypatch.setattr(migration, "SCRIPTS", scripts)
        monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)

    return install


def test_a_migration_is_backed_up_first(new_file, next_format):
    path = new_file("glorantha", example=True)
    next_format("op.execute('CREATE TABLE extra (x)')")
    with open_campaign(path) as campaign:
        assert campaign.database.sql("SELECT * FROM extra") == []
        assert campaign.database.pragma("user_version") == schema.FORMAT_VERSION
    assert [backup.reason for backup in backups.listed(path)] == [f"format-{schema.FORMAT_VERSION - 1}"]


def test_a_failed_migration_leaves_the_file_as_it_was(new_file, next_format):
    path = new_file("glorantha", example=True)
    before = path.read_bytes()
    next_format("op.execute('DROP TABLE handouts'); op.execute('nonsense')")
    with pytest.raises(StorageError):
        open_campaign(path)
    assert path.read_bytes() == before


def spoil(path, how):
    data = path.read_bytes()
    if how in ("newer", "foreign"):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 99" if how == "newer" else "PRAGMA application_id = 1")
    else:
        path.write_bytes(
            {
                "text": b"hello",
                "empty": b"",
                "cut": data[: len(data) // 2],
                "scribbled": data[:8192] + b"\xff" * 20_000 + data[28_192:],
            }[how]
        )


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("text", "not a gmscreen"),
        ("empty", "not a gmscreen"),
        ("foreign", "not a gmscreen"),
        ("cut", "damaged"),
        ("scribbled", "damaged"),
        ("newer", "newer version"),
    ],
)
def test_a_bad_file_is_named_and_untouched(new_file, refusal, how, cause):
    path = new_file("dawn-guard", example=True)
    backup = backups.make(path)
    spoil(path, how)
    before = path.read_bytes()
    message = refusal("note", "-c", path, "hello")
    assert cause in message and path.read_bytes() == before
    assert (str(backup) in message) == (how not in ("newer", "foreign"))


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_write_that_the_disk_refuses(guard, pragma, cause):
    who = add(guard, "A")
    before = dump(guard), guard.path.read_bytes()
    guard.database.sql(f"PRAGMA {pragma}")
    with pytest.raises(StorageError, match=cause), guard.action("Too much"):
        characters.delete(guard, [who])
        log.note(guard, "x " * 40_000)
    assert (dump(guard), guard.path.read_bytes()) == before


def test_backups_keep_generations_and_restore_to_a_new_file(guard, tmp_path):
    log.note(guard, "Kept.")
    now = datetime(2030, 6, 30, 23, 0)
    for when in [
        *(now - timedelta(days=days) for days in (200, 100, 40, 39, 9, 2)),
        *(now - timedelta(minutes=m) for m in range(90, -1, -10)),
    ]:
        backups.make(guard.path, now=when)
    ages = [now - backup.when for backup in backups.listed(guard.path)]
    assert ages == [
        *(timedelta(minutes=m) for m in range(0, 60, 10)),
        *(timedelta(days=days) for days in (2, 9, 39, 40, 100, 200)),
    ]
    backups.restore(backups.listed(guard.path)[0].path, tmp_path / "back.gmscreen")
    with open_campaign(tmp_path / "back.gmscreen") as restored:
        assert log_text(restored) == "Kept."
    with pytest.raises(UserError, match="never overwritten"):
        backups.restore(backups.listed(guard.path)[0].path, guard.path)


def test_a_damaged_file_never_becomes_a_backup(new_file):
    path = new_file("dawn-guard", example=True)
    spoil(path, "scribbled")
    with pytest.raises(StorageError):
        backups.make(path)
    assert backups.listed(path) == []


def test_new_never_overwrites(new_file):
    with pytest.raises(UserError, match="already exists"):
        create(new_file("glorantha"), "dawn-guard")


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha"])
def test_a_whole_campaign_goes_to_json_and_back_equal(new_campaign, tmp_path, game):
    campaign = new_campaign(game, example=True)
    characters.set_portrait(campaign, 1, campaign.pictures.keep(picture()))
    campaign.keep_draft("note", "half a thought")
    play_randomly(campaign, 4, 200)
    archive.export(campaign, tmp_path / "a.json")
    archive.restore(tmp_path / "a.json", tmp_path / "b.gmscreen")
    with open_campaign(tmp_path / "b.gmscreen") as copy:
        archive.export(copy, tmp_path / "b.json")
        assert dump(copy) == dump(campaign) and log.search(copy, "they say")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(
    ("old", "new"),
    [('"who": 1', '"who": 999'), ('"version": 4', '"version": 99'), ('"body": 4', '"bod": 4'), ("{", "[")],
)
def test_a_broken_archive_makes_no_file(new_campaign, tmp_path, old, new):
    archive.export(new_campaign("dawn-guard", example=True), tmp_path / "a.json")
    (tmp_path / "a.json").write_text(
        (tmp_path / "a.json").read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    with pytest.raises(UserError, match=r"a\.json"):
        archive.restore(tmp_path / "a.json", tmp_path / "b.gmscreen")
    assert not list(tmp_path.glob("*b.gmscreen*"))


def test_pictures_are_stored_once_and_lose_their_metadata(guard, tmp_path):
    (tmp_path / "p.jpg").write_bytes(picture(kind="JPEG", comment=b"the traitor"))
    assert guard.pictures.add(tmp_path / "p.jpg") == (key := guard.pictures.add(tmp_path / "p.jpg"))
    assert b"traitor" not in guard.pictures.read(key) and guard.pictures.read(key).startswith(b"\xff\xd8")


def test_a_backup_ends_although_the_gm_writes_between_its_steps(guard, monkeypatch):
    steps = []

    class Typing(backups._RestartWatch):
        def __call__(self, *progress):
            steps.append(log.note(guard, "A key"))
            assert len(steps) < 10
            super().__call__(*progress)

    monkeypatch.setattr(backups, "_PAGES_AT_ONCE", 2)
    monkeypatch.setattr(backups, "_RestartWatch", Typing)
    with open_campaign(backups.make(guard.path)) as copy:
        assert copy.log.last_id() == len(steps)
