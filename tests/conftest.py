import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# With either set, pytest explains a failed == by a full diff, which stalls on a picture or a whole file.
os.environ.pop("CI", None)
os.environ.pop("BUILD_NUMBER", None)

import json
import shutil
from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from gmscreen.actions.new_campaign import create
from gmscreen.cli import main
from gmscreen.model.opening import open_campaign

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Seed the dice and NPCs that a test leaves unseeded, so that it can't fail by chance."""
    seeds = Random(0)

    def seeded(seed=None):
        return Random(seeds.getrandbits(64) if seed is None else seed)

    monkeypatch.setattr("gmrules.dice.sources.Random", seeded)
    monkeypatch.setattr("gmrules.generation.Random", seeded)


@pytest.fixture(scope="session")
def masters(tmp_path_factory):
    """Return a function that gives a game's campaign file, made once, for tests to copy."""

    @cache
    def master(game, example):
        create(path := tmp_path_factory.mktemp("master") / "Test.gmscreen", game, example)
        return path

    return master


@pytest.fixture
def new_file(masters, tmp_path):
    def make(game, example=False):
        path = tmp_path / f"campaign-{len(list(tmp_path.glob('*.gmscreen')))}.gmscreen"
        shutil.copy(masters(game, example), path)
        return path

    return make


@pytest.fixture
def new_campaign(new_file):
    opened = []

    def make(game, example=False):
        opened.append(open_campaign(new_file(game, example)))
        return opened[-1]

    yield make
    for campaign in opened:
        campaign.close()


@pytest.fixture
def guard(new_campaign):
    return new_campaign("dawn-guard")


@pytest.fixture
def runes(new_campaign):
    return new_campaign("glorantha")


@pytest.fixture
def cli(capsys):
    """Runs a command that must succeed, and returns its JSON."""

    def run(*arguments):
        code = main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        assert code == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def refusal(capsys):
    """Runs a command that must be refused, and returns its message."""

    def run(*arguments):
        code = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert (code, out) == (2, "")
        assert err.startswith("gmscreen: ") and "Traceback" not in err
        return err

    return run
