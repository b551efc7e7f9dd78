import pytest

from gmscreen.cli import main


@pytest.fixture
def table(new_file, cli):
    path = new_file("dawn-guard")
    cli("add", "-c", path, "Mara", "pc=yes", "player=Ann", "address=ann@example.org")
    cli("add", "-c", path, "Tam", "pc=yes")
    cli("add", "-c", path, "Vorlag", "alias=the pedlar")
    return path


def read(cli, path, reader):
    return [entry["text"] for entry in cli("log", "-c", path, "--for", reader)]


def test_a_scene_has_those_who_are_in_it(table, cli):
    cli("note", "-c", table, "The cellar", "--scene", "--with", "mara")
    cli("note", "-c", table, "Damp.")
    cli("roll", "-c", table, "d6", "--dice", "4")
    cli("fight", "-c", table, "mara", "vorlag", "--dice", "3,4,6,6")
    cli("note", "-c", table, "Thunder.", "--for", "players")
    cli("note", "-c", table, "Morning", "--scene")
    assert read(cli, table, "tam") == ["Thunder.", "Scene: Morning"] and len(read(cli, table, "ann")) == 6


def test_reveal_goes_to_those_named_or_present(table, cli):
    cli("note", "-c", table, "Vorlag waves.")
    assert cli("reveal", "-c", table, "vorlag", "--to", "Tam")["known"] == {"Ann": "met", "Tam": "named"}
    assert (read(cli, table, "ann")[0], read(cli, table, "tam")[0]) == ("The pedlar waves.", "Vorlag waves.")
    cli("note", "-c", table, "Alone", "--scene", "--with", "Ann")
    assert cli("reveal", "-c", table, "vorlag", "--level", "open")["known"] == {"Ann": "open", "Tam": "named"}


def test_set_edits_as_one_step(table, cli, refusal):
    mara = cli("set", "-c", table, "mara", "name=Marah", "body=6", "damage=5", "player=Anne")
    assert (mara["name"], mara["stats"]["body"], mara["damage"]) == ("Marah", 6, 5)
    assert (mara["player"], mara["address"]) == ("Anne", "")
    cli("undo", "-c", table)
    assert cli("list", "-c", table)[0]["player"] == "Ann"
    assert "not a player character" in refusal("set", "-c", table, "vorlag", "address=v@example.org")
    assert "Did you mean “body”" in refusal("set", "-c", table, "vorlag", "bdy=3")
    assert "needs --scene" in refusal("note", "-c", table, "Hello", "--with", "Ann")


def test_set_says_what_a_handover_leaves_behind(table, capsys):
    assert main(["set", "-c", str(table), "mara", "player=Tam"]) == 0
    assert "not Ann's private notes" in capsys.readouterr().err
