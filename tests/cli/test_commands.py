import subprocess
import sys

import pytest

from tests.helpers import pdf_text


@pytest.fixture
def duel(cli, new_file):
    path = new_file("dawn-guard")
    cli("add", "-c", path, "Ann Ash", "pc=yes", "player=Kim", "body=4", "mind=4", "soul=4", "equipment=gun")
    cli("add", "-c", path, "Vorlag", "alias=the draught", "body=4", "soul=4")
    return path


def test_roll_and_odds(cli):
    assert cli("roll", "2d6+1", "--dice", "3,4")["total"] == 8
    assert cli("roll", "4dF", "--dice", "-1,0,1,-1")["total"] == -1
    assert cli("roll", "100d100", "--seed", 3) == cli("roll", "100d100", "--seed", 3)
    found = cli("odds", "2d20kh1 + 5")
    assert (found["mean"], found["chances"]["6"], found["chances"]["25"]) == ("753/40", "1/400", "39/400")


def test_roll_loads_neither_qt_nor_sqlalchemy():
    code = (
        "import sys; from gmscreen.cli import main; main(['roll', '2d6']); "
        "print(sorted({'PySide6', 'sqlalchemy', 'msgspec'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith(
        "[]\n"
    )


def test_races_and_npc(cli, new_file):
    races = cli("races")
    assert len(races) == 25 and races[0]["name"] == "Baboon" and races[0]["ranges"]["phs"] == [3, 5]
    made = cli("npc", "--game", "glorantha", "--race", "dark troll", "--rank", 5, "--count", 3, "--seed", 1)
    assert [(one["race"], one["stats"]["rank"], one["faults"], one["damage"]) for one in made] == [
        ("Troll: Dark Troll", 5, [], 0)
    ] * 3
    path = new_file("glorantha")
    stored = cli("npc", "-c", path, "--race", "dark troll", "--rank", 5, "--count", 3, "--seed", 1)
    assert [one["name"] for one in stored] == [one["name"] for one in made] and cli(
        "list", "-c", path
    ) == stored


def test_add_takes_a_faulty_character(cli, new_file):
    added = cli(
        "add",
        "-c",
        new_file("glorantha"),
        "Quack",
        "race=duck",
        "pc=yes",
        "phs=2",
        "con=3",
        "prc=3",
        "pow=2",
        "dex=6",
        "cha=4",
        "rank=4",
    )
    assert (added["points"], added["faults"], added["player"]) == (
        23,
        ["Dex 6 is two above a Duck's range"],
        "Quack",
    )
    assert added["derived"] == {"resilience": 5, "battle_credits": 15, "rune_credits": 5, "minimum_age": 25}


def test_fights_undo_and_redo(cli, duel):
    outcomes = [
        cli("fight", "-c", duel, "ann", "VOR", "--dice", dice)["outcome"]
        for dice in ("3,4,6,6", "1,1,1,1", "6,6,1,1", "6,6,5,5")
    ]
    assert outcomes == ["hit", "choice", "counter", "bloodbath"]
    assert cli("fight", "-c", duel, "ann", "vor", "--roll", "lynch", "--dice", "6,1")["outcome"] == "hit"
    before = cli("log", "-c", duel)
    assert [one["damage"] for one in cli("list", "-c", duel)] == [10, 27]
    cli("undo", "-c", duel)
    assert [one["damage"] for one in cli("list", "-c", duel)] == [10, 21]
    cli("redo", "-c", duel)
    assert cli("log", "-c", duel) == before


def test_forecast_changes_nothing(cli, duel):
    before = duel.read_bytes()
    found = cli("forecast", "-c", duel, "Ann", "Vorlag")
    assert found["exchange"] == {
        "hit": "91/216",
        "choice": "65/216",
        "counter": "25/216",
        "bloodbath": "35/216",
    }
    assert found["duel"]["first"] == pytest.approx(0.502524, abs=1e-6) and duel.read_bytes() == before


def test_gloranthan_options(cli, new_file):
    path = new_file("glorantha")
    cli("add", "-c", path, "Ann", "phs=4", "pow=2", "cha=2", "primary=Spear")
    cli("add", "-c", path, "Ben", "pow=1", "primary=Spear, Haggling")
    assert cli("forecast", "-c", path, "Ann", "Ben")["exchange"] == {
        "wins": "1/2",
        "wins-wounded": "1/3",
        "loses-wounding": "0",
        "loses": "1/6",
    }
    plays = [
        ("--skill", "hagg"),
        ("--spell",),
        ("--skill", "spear", "--dice", "3"),
        ("--spirit", "--dice", "6"),
    ]
    assert [cli("fight", "-c", path, "Ann", "Ben", *options)["outcome"] for options in plays] == [
        "loses",
        "wins",
        "wins-wounded",
        "wins",
    ]
    assert [(one["damage"], one["stats"]["pow"]) for one in cli("list", "-c", path)] == [(3, 3), (4, 1)]


def test_audiences_and_exports(cli, duel, tmp_path):
    cli("note", "-c", duel, "Vorlag knocks.")
    cli("note", "-c", duel, "A dream.", "--for", "ann")
    cli("note", "-c", duel, "A plot.", "--for", "gm")
    texts = {
        who: [line["text"] for line in cli("log", "-c", duel, "--for", who)] for who in ("players", "Kim")
    }
    assert texts == {"players": ["The draught knocks."], "Kim": ["The draught knocks.", "A dream. [for you]"]}
    cli("export", "log", "-c", duel, tmp_path / "gm.PDF")
    cli("export", "log", "-c", duel, tmp_path / "p.md", "--for", "players")
    assert "A plot." in pdf_text((tmp_path / "gm.PDF").read_bytes()) and "Vorlag" not in (
        tmp_path / "p.md"
    ).read_text("utf-8")


def test_table(cli, tmp_path):
    (tmp_path / "t.csv").write_text("d6,Sky\n1-2,Rain\n4-6,1d4 suns")
    [shown] = cli("table", tmp_path / "t.csv", "--show")
    assert (shown["die"], [row["chance"] for row in shown["rows"]], shown["warnings"]) == (
        "d6",
        ["1/3", "1/2"],
        ["There is a gap: 3 has no row."],
    )
    assert cli("table", tmp_path / "t.csv", "--dice", "5,2")["text"] == "2 suns"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "2d"], "sides"),
        (["roll", "2d6", "--dice", "3,9"], "can't show 9"),
        (["fight", "Ann", "Nobody"], "no character called"),
        (["fight", "Ann", "Ann"], "both sides"),
        (["fight", "Ann", "Vorlag", "--dice", "1,2,3"], "Too few"),
        (["fight", "Ann", "Vorlag", "--dice", "1,2,3,4,5"], "Too many"),
        (["fight", "Ann", "Vorlag", "--spirit"], "no meaning in Dawn Guard"),
        (["add", "X", "bodi=3"], "Did you mean “body”"),
        (["add", "X", "body=lots"], "whole number"),
        (["add", "X", "body"], "KEY=VALUE"),
        (["add", " "], "no name"),
        (["add", "bad \udcff"], "not valid characters"),
        (["npc", "--count", "0"], "1 to 1,000"),
        (["note", "x", "--for", "Vorlag"], "no player called"),
        (["redo"], "nothing to redo"),
        (["export", "log", "/no/such/folder/log.pdf"], "doesn't exist"),
        (["export", "log", "log.docx"], ".pdf, .md, .txt or .html"),
        (["export", "roster", "r.csv", "--for", "players"], "GM only"),
        (["import", "missing.csv"], "no such file"),
        (["list", "--colour"], "unrecognized"),
        (["log", "--session", "9"], "no session 9"),
    ],
)
def test_bad_input_is_one_message_and_changes_nothing(refusal, duel, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = duel.read_bytes(), set(tmp_path.iterdir())
    assert cause in refusal(*arguments, "-c", duel)
    assert (duel.read_bytes(), set(tmp_path.iterdir())) == before


def test_an_export_never_replaces_a_campaign(refusal, duel):
    assert "it is a campaign" in refusal("export", "campaign", "-c", duel, duel)
    assert "Did you mean “roll”" in refusal("rol", "2d6")
