"""Obsidian's own Markdown, and importing a vault again."""

import pytest

from gmrules.dice import SeededDice
from gmrules.random_tables import RandomTable, Row
from gmscreen.actions import log, random_tables
from gmscreen.actions.book import finding, pages, running
from gmscreen.documents.blocks import Grid, Run
from gmscreen.documents.book.page_body import PageBody
from gmscreen.documents.html import Html, Look
from gmscreen.documents.log_book import line_block
from gmscreen.model.book.index import Book
from gmscreen.model.book.memory import Memory
from gmscreen.transfer.vault.vault_import import import_folder
from gmscreen.visibility.gate import view_for


def write(campaign, title, text):
    return pages.write(campaign, pages.add(campaign, title).target, text)


def blocks(campaign, page):
    return PageBody(Book(campaign), Memory(campaign), page, on_screen=True).all()


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("It is ==*very* old==.<br>Dust lies. ^dust", "It is very old.\nDust lies."),
        ("Ash.^[A lie.] Soot.[^1]\n>\n> [^1]: Another lie.", "Ash. Soot."),
        ("Ask [[Folk/Hob]] at [[Kiln#Yard#Well]].", "Ask Hob at Kiln."),
        ("![[Kiln#^top]]", "A tall kiln."),
        ("![[Kiln#Yard#Well]]", "Well\nIt is dry."),
        ("![[Kiln]]", "A tall kiln.\nYard\nCobbles.\nWell\nIt is dry.\nShed\nLocked."),
        ("Hm. ![[Nowhere]]", "Hm."),
    ],
)
def test_players_get_words_and_no_markup(guard, written, given):
    text = "A tall kiln. ^top\n\n# Yard\nCobbles. %%gold%%\n"
    text += "## Well\nIt is dry.\n> [!gm]\n> Gold.\n\n# Shed\nLocked."
    write(guard, "Kiln", text)
    page = write(guard, "Here", f"> [!read]\n> {written}")
    assert running.give(guard, page.target, Book(guard).passages(page)[0]).text == given


def test_the_gm_sees_footnotes_headings_every_cell_and_live_addresses(guard):
    write(guard, "Kiln", "Hot.")
    text = "Ash.^[A lie.] [[Kiln#Yard#Well]] https://example.org/a.\n\n![[Here]]\n\n"
    text += "|A|B|\n|-|-|\n|[[Kiln|the kiln]]|2|"
    found = blocks(guard, write(guard, "Here", text))
    assert "".join(run.text for run in found[0].text).startswith("Ash. [A lie.] Kiln > Yard > Well")
    assert '<a href="https://example.org/a"' in Html(found, Look()).text
    assert isinstance(found[-1], Grid) and found[-1].rows[1] == ("the kiln", "2")


def test_a_tables_result_is_rendered_in_the_log(guard):
    random_tables.roll_on(
        guard, RandomTable("T", "d1", (Row(((1, 1),), "A **big** [owl](x)"),)), SeededDice()
    )
    [line] = view_for(guard, "gm").lines()
    assert line.story == "A big owl" and Run("big", bold=True) in line_block(line).text


def test_importing_again_updates_and_asks_only_where_both_sides_changed(guard, tmp_path):
    vault = tmp_path / "vault"
    vault.mkdir()
    for name in ("Both", "File", "Neither", "Page"):
        (vault / f"{name}.md").write_text("old")
    both, _, _, page = import_folder(guard, vault).pages
    for edited in (both, page):
        pages.write(guard, edited.target, "mine")
    for name in ("Both", "File"):
        (vault / f"{name}.md").write_text("theirs")
    assert import_folder(guard, vault).conflicts == ("Both.md",)
    assert [one.text for one in guard.pages] == ["mine", "theirs", "old", "mine"]
    assert import_folder(guard, vault, ["Both.md"]).conflicts == ()
    assert [one.text for one in guard.pages] == ["theirs", "theirs", "old", "mine"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Αθήνα", "αθηνα"),
        ("зелёный", "зеленый"),
        ("Hauptstraße", "hauptstrasse"),
        ("Hob’s", "hob's"),
        ("Łódź", "lodz"),
    ],
)
def test_pages_and_the_log_are_searched_alike(guard, written, typed):
    write(guard, "Here", written)
    log.note(guard, written)
    assert [hit.kind for hit in finding.find(guard, typed)] == ["note", "log"]


def test_a_straight_apostrophe_links_to_a_curly_one(guard):
    assert write(guard, "Hob’s hut", "").target == Book(guard).named("Hob's hut")
