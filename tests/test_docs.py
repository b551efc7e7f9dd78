import doctest
import re
import shlex
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from gmscreen.cli import main
from gmscreen.cli.parsing import COMMANDS
from gmscreen.documents.catalogue import DOCUMENTS
from scripts import rulings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def test_the_api_examples_run():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("api.md", "pycon")), {}, "api", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 20 and not outcome.failed


def test_the_command_line_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks("command-line.md", "sh")).splitlines()
    assert [main(shlex.split(line)[1:]) for line in lines] == [0] * len(lines)
    assert (tmp_path / "log.pdf").read_bytes().startswith(b"%PDF")


def test_the_command_line_page_has_each_command_once_with_its_flags(capsys):
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    table = page.partition("| Command |")[2].partition("\n\n")[0]
    listed = re.findall(r"(?m)^\| `(\w+)", table.replace("`undo`, ", "`undo`\n| "))
    assert sorted(listed) == sorted([*COMMANDS, "gmscreen"])
    for name in COMMANDS:
        with suppress(SystemExit):
            main([name, "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help", "--campaign"}
    assert flags - set(re.findall(r"--[a-z-]+", page)) == set()
    assert [what for what in DOCUMENTS if f"`{what}`" not in page] == []


def test_the_tutorials_evening_can_be_played(tmp_path, new_file, cli):
    (tmp_path / "mill.md").write_text(blocks("tutorial.md", "markdown")[0], encoding="utf-8")
    path = new_file("lantern-and-loam")
    hero, _ = cli("npc", "-c", path, "2 player characters")
    assert cli("npc", "-c", path, "a nervous old innkeeper called Bram")[0]["name"] == "Bram"
    found = cli("import", "-c", path, tmp_path / "mill.md")
    assert (found["pages"], found["templates"], found["warnings"]) == (3, ["Mill Rat"], [])
    rat = cli("npc", "-c", path, "1d4 Mill Rats")[0]
    assert cli("fight", "-c", path, f"#{hero['id']}", f"#{rat['id']}")["outcome"]
    assert "2 candles" in cli("give", "-c", path, "-", "party", "rope, 2 candles and 3d6 gold")["text"]


def test_the_books_example_has_a_clue_to_give(new_file, cli):
    path = new_file("dawn-guard")
    cli("add", "-c", path, "Mara", "pc=yes")
    cli("page", "-c", path, "Dusk", "--kind", "scene", "--text", blocks("book.md", "markdown")[0])
    assert cli("reveal", "-c", path, "Dusk", "--clue", "Wet boots")["to"] == ["Mara"]


def test_the_example_rulebook_plays_as_its_page_says(tmp_path, cli):
    rulebook, path = tmp_path / "knights.toml", tmp_path / "knights.gmscreen"
    rulebook.write_text("\n".join(blocks("rulebooks.md", "toml")), encoding="utf-8")
    assert cli("rules", rulebook)["warnings"] == []
    cli("new", path, "--game", rulebook)
    for words in ("Robber Baron", "Wat: Arm 3, Wind 6, spear (d6)"):
        cli("npc", "-c", path, words)
    assert Fraction(cli("forecast", "-c", path, "Wat", "Robber")["exchange"]["struck"]) == Fraction(21, 36)


def test_the_example_pack_imports(tmp_path, new_file, cli):
    (tmp_path / "pack.toml").write_text(blocks("importing.md", "toml")[0], encoding="utf-8")
    path = new_file("glorantha")
    assert cli("import", "-c", path, tmp_path / "pack.toml") == {"items": 3}
    assert cli("npc", "-c", path, "--race", "heron")[0]["race"] == "Heron folk"


def test_the_rulings_page_is_current():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page()


def links(page):
    text = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    return [link.partition("#")[::2] for link in re.findall(r"\]\((?!https:)([^)]+)\)", text)]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {(page.parent / name).resolve() for page in PAGES for name, _ in links(page)}
    assert {path.resolve() for path in (*PAGES[1:], *(ROOT / "docs" / "images").iterdir())} - linked == set()
