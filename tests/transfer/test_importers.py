"""Which importer takes a file, and that a doubt is never settled in silence."""

import zipfile

import pytest

from gmscreen.transfer.importers import IMPORTERS, importers_for
from gmscreen.transfer.incoming import Incoming
from tests.helpers import picture

STAT_LINES = "Rat: 2 HP, 6 STR, 12 DEX, 4 WIL, bite (d4)\nEel: 3 HP, 9 STR, 14 DEX, 3 WIL, bite (d6)\n"
WEATHER = "d6,Weather\n1-2,Rain\n3-4,Fog\n5-6,Sun\n"


@pytest.fixture
def path(new_file):
    return new_file("lantern-and-loam")


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("weather.csv", WEATHER, "tables"),
        ("weather.csv", "1-2,Rain\n3-4,Fog\n5-6,Sun\n", "tables"),
        ("folk.csv", "d4,Name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n", "tables"),
        ("lists.md", "# Lists\n## Weather\n1. Rain\n2. Sun\n## Finds\n- A key\n- A cup\n", "tables"),
        ("foes.md", "# Foes\n## Cave (d4)\n1:Bat(1d8)\n2:Rat(1d8)\n3:Eel(1d6)\n4:Imp(1d4)\n", "tables"),
        ("rat.md", "# Rat\n\n2 HP, 6 STR, 12 DEX, 4 WIL, bite (d4)\n\n- Squeaks.\n", "creatures"),
        ("foes.txt", STAT_LINES, "creatures"),
        ("beasts.md", "# Beasts\n## Rat\n2 HP, 6 STR\n- Bites.\n## Eel\n3 HP, 9 STR\n", "adventure"),
        ("mill.md", "# Mill\n\n## 1. Yard\n\nMud.\n\n## 2. Loft\n\nDust.\n", "adventure"),
        ("party.csv", "Name,HP,STR,DEX,WIL\nMara,4,9,12,10\n", "roster"),
        ("cast.csv", "Name,Role\nMara,smith\nOdo,cook\n", "roster"),
        ("fight.csv", "Rat1,2\nRat2,2\nKeeper,5\n", "roster"),
        ("party.md", "| Name | HP | STR |\n|---|---|---|\n| Mara | 4 | 9 |\n", "roster"),
        ("mara.txt", "Name: Mara\nHP: 4\nSTR: 9\nDEX: 12\nWIL: 10\n", "character"),
    ],
)
def test_a_clear_file_has_one_importer(new_campaign, saved, name, text, kind):
    file = Incoming(new_campaign("lantern-and-loam").game, saved(name, text))
    assert importers_for(file) == ([IMPORTERS[kind]], True)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Ann\nBo\nCy\n", "roster"),
        ("The miller is afraid of his own cellar, and will not say why.\n", "adventure"),
        (STAT_LINES.partition("\n")[0], "creatures"),
        (
            "Cellars\n\n1 An arch of crates. Porters doze here.\n2 A vat room. The floor is slick.\n",
            "adventure",
        ),
    ],
)
def test_an_unclear_file_is_refused_with_its_choices(cli, refusal, path, saved, text, choice):
    file = saved("it.txt", text)
    assert f"--as {choice}" in refusal("import", "-c", path, file)
    assert cli("list", "-c", path) == []
    assert cli("import", "-c", path, file, "--as", choice)


def test_tables_and_creatures_make_no_characters(cli, path, saved):
    assert cli("import", "-c", path, saved("weather.csv", WEATHER))["tables"] == ["Weather"]
    added = cli("import", "-c", path, saved("foes.txt", STAT_LINES))
    assert (added["templates"], added["pages"]) == (["Rat", "Eel"], 0)
    assert cli("table", "-c", path, "--name", "weather", "--dice", 4)["text"] == "Fog"
    assert cli("list", "-c", path) == []


def test_a_roster_needs_no_header_and_survives_a_stray_cell(cli, new_file, saved):
    path = new_file("rules-free")
    added = cli("import", "-c", path, saved("a.csv", "# Friday\nRat1,2\nRat2,2\nKeeper,5\n"))
    added += cli(
        "import", "-c", path, saved("b.csv", "id,name,image\na,Ward,a.png\nb,Clerk,b.png\n,,c.png\n")
    )
    assert [one["name"] for one in added] == ["Rat1", "Rat2", "Keeper", "Ward", "Clerk"]


@pytest.mark.parametrize(("suffix", "kind"), [("tif", "TIFF"), ("avif", "AVIF")])
def test_a_picture_is_a_map(cli, refusal, path, saved, suffix, kind):
    file = saved(f"cave.{suffix}", picture(kind=kind))
    assert "gmscreen map" in refusal("import", "-c", path, file)
    assert cli("map", "-c", path, "Cave", "--picture", file)["title"] == "Cave"


def test_a_word_file_is_an_adventure_and_another_word_processors_is_named(
    cli, refusal, path, saved, tmp_path
):
    with zipfile.ZipFile(tmp_path / "well.docx", "w") as packed:
        packed.writestr(
            "word/document.xml",
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
            '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>The Well</w:t></w:r></w:p>'
            "<w:p><w:r><w:t>It is dry.</w:t></w:r></w:p></w:body></w:document>",
        )
    cli("import", "-c", path, tmp_path / "well.docx")
    assert "It is dry." in cli("page", "-c", path, "The Well")["text"]
    assert "as docx, PDF or HTML" in refusal("import", "-c", path, saved("well.odt", b"PK\x03\x04"))


def test_an_unknown_game_is_answered_with_them_all(refusal, tmp_path):
    for arguments in (("new", tmp_path / "x.gmscreen"), ("npc",)):
        said = refusal(*arguments, "--game", "chess")
        assert all(game in said for game in ("dawn-guard", "thin-ice", "cold-orbit", "rules-free"))


def test_a_link_with_a_bar_shifts_no_column(cli, path, saved):
    table = "| Name | HP | STR |\n|---|---|---|\n| [[Rats\\|Rat]] | 2 | 6 |\n| Eel | 3 | 9 |\n"
    cli("import", "-c", path, saved("a.md", table), "--as", "creatures")
    [rat] = cli("npc", "-c", path, "Rat")
    assert (rat["stats"]["hp"], rat["stats"]["str"]) == (2, 6)


def test_a_no_break_space_leaves_a_heading_whole(cli, path, saved):
    text = "#\xa0Mill\n\n##\xa01. Yard\n\nMud.\n\n##\xa02. Loft\n\nDust.\n"
    assert cli("import", "-c", path, saved("a.md", text))["pages"] == 3


def test_a_wrapped_row_keeps_a_real_hyphen(cli, saved):
    [table] = cli(
        "table", saved("a.txt", "d2 Folk\n1 A well-\noff miller\n2 A wan-\ndering monk\n"), "--show"
    )
    assert [row["text"] for row in table["rows"]] == ["A well-off miller", "A wandering monk"]


def test_titled_lists_and_a_list_of_contents(cli, saved):
    lists = "skies\nMist,3\nHail,1\n\nroads\nA stone\nA gibbet (empty, swinging)\n"
    skies, roads = cli("table", saved("a.txt", lists), "--show")
    assert [row["chance"] for row in skies["rows"]] == ["3/4", "1/4"] and len(roads["rows"]) == 2
    text = "Contents\n- [[#Quay|Quay]]\n\t- [[#Quay#Dusk|Dusk]]\n\n"
    text += "## Quay\n\n| d2 | Event |\n|-|-|\n| 1 | A |\n| 2 | B |\n"
    assert [one["name"] for one in cli("table", saved("b.md", text), "--show")] == ["Quay"]


def test_a_web_page_is_read_as_it_declares_and_its_text_stays_text(cli, path, saved):
    saved("a.png", picture())
    page = (
        '<meta charset="iso-8859-2"><h1>Młyn</h1><p>Źdźbło</p><p>&gt; no quote</p><p># no heading</p>'
        '<table><tr><th>A</th></tr><tr><td><img src="a.png"></td></tr></table>'
    )
    cli("import", "-c", path, saved("a.html", page.encode("iso-8859-2")))
    text = cli("page", "-c", path, "Młyn")["text"]
    assert all(part in text for part in ("Źdźbło", "\\> no quote", "\\# no heading", "](picture:"))


def test_a_table_with_no_header_takes_its_die_from_the_heading_above(cli, path, saved):
    text = "# Thief\n\n## Your last job? Roll 1d2:\n\n| | |\n|-|-|\n| **1** | A bank |\n| **2** | A barge |\n"
    assert len(cli("import", "-c", path, saved("a.md", text), "--as", "adventure")["tables"]) == 1
