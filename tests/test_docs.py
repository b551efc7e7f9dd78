import doctest
import re
import shlex
from pathlib import Path

import pytest

from gmscreen.cli import main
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


def test_the_example_pack_imports(tmp_path, new_file, cli):
    (tmp_path / "pack.toml").write_text(blocks("importing.md", "toml")[0], encoding="utf-8")
    path = new_file("glorantha")
    assert cli("import", "-c", path, tmp_path / "pack.toml") == {"items": 3}
    assert cli("npc", "-c", path, "--race", "heron")[0]["race"] == "Heron folk"


def test_the_rulings_page_is_current():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r'(?:\]\(|src=")([^)"#]+)', text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
